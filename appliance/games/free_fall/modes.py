"""Defines the four modes of time, a turn's pool, and who declares and acts first."""

from collections.abc import Iterator
from dataclasses import replace
from enum import IntEnum

from appliance.games.free_fall.character import FULL_POOL, Attribute, Character
from appliance.games.game import Refusal
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.party.definition import Moves
from appliance.games.kit.party.fields import dice_thrown
from appliance.games.kit.party.roll import Result
from appliance.games.kit.party.sheet import Party
from appliance.games.kit.party.turns import (
    TurnOrder,
    next_round_button,
    next_turn_button,
    turn_row,
    without_fight,
)
from appliance.games.kit.wording import listed
from appliance.games.roles import GM_OR_KIOSK, Actor
from appliance.games.views import Fill, Section, Stat

TURN_TRACKS = "dice", "defence", "counter"

moves = Moves[Character]()


class Mode(IntEnum):
    NARRATIVE = 1
    MONTAGE = 2
    OPERATIONAL = 4
    BULLET_TIME = 16

    @property
    def label(self) -> str:
        return f"{self.value}x {self.name.replace('_', ' ').title()}"

    @property
    def shares_pool(self) -> bool:
        return self >= Mode.OPERATIONAL


def mode_of(party: Party[Character]) -> Mode:
    return Mode(party.scene.get("mode", Mode.OPERATIONAL))


def in_hand(party: Party[Character], sheet: Character) -> Character:
    """Outside Bullet Time there are no rounds, so a spent pool simply begins a new turn."""
    if mode_of(party) is not Mode.BULLET_TIME and not sheet.dice_left:
        return sheet.restored(*TURN_TRACKS).a_turn_later()
    return sheet


def using_dice(party: Party[Character], sheet: Character, dice: int) -> Character:
    sheet = in_hand(party, sheet)
    if not mode_of(party).shares_pool:
        return sheet
    sheet = sheet.spend("dice", dice)
    # Dice that were set aside go on defending until their owner next acts.
    return sheet if sheet.defence or sheet.counter else in_hand(party, sheet)


def ask_dice(
    form: FormBuilder,
    party: Party[Character],
    sheet: Character,
    name: str = "dice",
    usual: int = FULL_POOL,
) -> int:
    """Ask how many of a character's remaining dice go into this."""
    sheet.must_be_able()
    left = in_hand(party, sheet).dice_left
    if not left:
        raise Refusal(f"{sheet.name} has no dice left this round.")
    label = "Dice" if name == "dice" else f"{sheet.name}'s dice"
    return form.number(name, f"{label}, of {left}", dice_thrown(form) or usual, 1, left)


def declaration_order(party: Party[Character], *, surprised: bool) -> list[Character]:
    """NPCs declare first, then players, then reflex gear. Surprised players go before NPCs."""

    def place(sheet: Character) -> tuple[bool, bool]:
        reflexes = any(item.reflex and item.works for item in sheet.gear)
        return (sheet.npc, reflexes) if surprised else (reflexes, not sheet.npc)

    return sorted((sheet for sheet in party.sheets if not sheet.inactive), key=place)


@moves.action("mode", "Mode of time", by=GM_OR_KIOSK, submit="Shift", moves_on=True)
def shift(party: Party[Character], form: FormBuilder) -> Result[Character]:
    modes = {str(each.value): each.label for each in Mode}
    mode = Mode(int(form.pick("mode", "Mode", modes, str(mode_of(party).value))))
    surprised = mode is Mode.BULLET_TIME and form.switch("surprised", "Players are surprised")
    party = (
        without_fight(party)
        .with_scene(mode=mode.value)
        .replace(round=int(mode is Mode.BULLET_TIME))
    )
    return _new_round(Result(party, mode.label), surprised=surprised)


@moves.action("rest", "Rest", by=GM_OR_KIOSK, submit="Rest", moves_on=True)
def rest(party: Party[Character], form: FormBuilder) -> Result[Character]:
    downtime = form.switch("downtime", "Downtime")
    form.preview("Attributes refill to their maximum, temporary harm heals, and hacks end.")
    form.preview("Null programs come back." if downtime else "")
    active = (sheet for sheet in party.sheets if not sheet.inactive)
    rested = (
        sheet.restored(*Attribute, "temporary", *TURN_TRACKS).without_hacks() for sheet in active
    )
    mended = (sheet.replace(burnt=()) if downtime else sheet for sheet in rested)
    return Result(party.with_sheets(*mended), "Downtime" if downtime else "Everyone rests")


def turn_page(party: Party[Character], actor: Actor) -> Iterator[Section]:
    change = Fill(label="Change mode", action="mode")
    if not party.order:
        buttons = change, next_round_button(party, "New turn")
        text = "Only 16x Bullet Time has a turn order. A new turn refills every pool."
        yield Section(title=mode_of(party).label, text=text, buttons=buttons)
        return
    yield Section(
        text=_declaring(party), buttons=(next_turn_button(party), next_round_button(party), change)
    )
    rows = (
        turn_row(party, each, actor, Stat(label="Dice", value=each.dice_left))
        for each in party.order
    )
    yield Section(title=f"Round {party.round}: the last to declare acts first", rows=tuple(rows))


def _new_round(result: Result[Character], *, surprised: bool = False) -> Result[Character]:
    party = result.party
    party = party.with_sheets(
        *(sheet.restored(*TURN_TRACKS).replace(rank=()) for sheet in party.sheets)
    )
    if mode_of(party) is not Mode.BULLET_TIME:
        return replace(result, party=party)
    order = declaration_order(party, surprised=surprised)
    party = party.with_sheets(*(sheet.replace(rank=(place,)) for place, sheet in enumerate(order)))
    return replace(result, party=party).with_notes(_declaring(party) if order else "")


def _declaring(party: Party[Character]) -> str:
    return f"Declare in order: {listed(sheet.name for sheet in reversed(party.order))}"


def _count_down_blasts(result: Result[Character], sheet: Character) -> Result[Character]:
    return result.with_sheets(sheet.a_turn_later())


TURN_ORDER = TurnOrder(turn_ends=_count_down_blasts, round_begins=_new_round, sections=turn_page)

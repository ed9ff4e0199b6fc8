"""Sharing out the pool: the forms of each roll, active defence, and the Push."""

from appliance.games.free_fall.character import (
    FULL_POOL,
    HARM_TO,
    Attribute,
    Character,
    Gear,
    Harm,
    Program,
)
from appliance.games.free_fall.modes import Mode, ask_dice, in_hand, mode_of
from appliance.games.free_fall.pool import BASE_TN, EFFECTS, Action, Attack, Clash, Hack, Push, d20s
from appliance.games.free_fall.tables import TABLES
from appliance.games.game import Refusal
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.party.definition import Moves
from appliance.games.kit.party.fields import ask_difficulty, ask_opponent, named_character
from appliance.games.kit.party.privacy import is_hidden, private_if_npc, refuse_if_hidden
from appliance.games.kit.party.roll import Card, Result, Roll, itemised
from appliance.games.kit.party.sheet import Party
from appliance.games.kit.party.state import ShownRoll
from appliance.games.kit.wording import counted
from appliance.games.views import Term, Tone

OBSCURED = 5
MANUAL = "Manual"

moves = Moves[Character]()


@moves.roll("action", "Action", main=True, claims=True)
def action(party: Party[Character], sheet: Character, form: FormBuilder) -> Roll[Character]:
    dice = ask_dice(form, party, sheet)
    tn = itemised(("Base", _base_tn(form)))
    push = _push(form, sheet)
    mode = mode_of(party)
    if mode is Mode.NARRATIVE:
        form.preview("At 1x, the right gear or specialty succeeds with no roll.")
    doing = "Montage" if mode is Mode.MONTAGE else "Action"
    return Action(doing=doing, dice=d20s(dice), tn=tn, push=push)


@moves.roll("attack", "Attack", main=True, claims=True)
def attack(party: Party[Character], sheet: Character, form: FormBuilder) -> Roll[Character]:
    target = ask_opponent(form, party, sheet)
    dice = ask_dice(form, party, sheet)
    ranges = {"optimal": "Optimal", "outside": "Outside it", "far": "Long or obscured"}
    distance = form.pick("range", "Range", ranges)
    more = form.switch("more", "Harm, TN and Push")
    harm = form.choose("harm", "Harm", Harm) if more else Harm.PHYSICAL
    tn = itemised(
        ("Base", _base_tn(form) if more else BASE_TN),
        ("Active defence", target.defence if target else 0),
        (ranges["far"], OBSCURED * (distance == "far")),
    )
    return Attack(
        target=target.id if target else "",
        doing=f"Attack on {target.name}" if target else "Attack",
        dice=d20s(dice),
        tn=tn,
        optimal=distance == "optimal",
        push=_push(form, sheet) if more else None,
        harm=harm,
    )


@moves.roll("hack", "Hack", sheetless=False)
def hack(party: Party[Character], sheet: Character, form: FormBuilder) -> Roll[Character]:
    loaded = {item.name: item for item in sheet.programs(*EFFECTS)}
    program = loaded.get(form.pick("program", "Program", [*loaded, MANUAL]))
    push = None
    if program is None:
        program = Gear(name="Manual hack", program=form.choose("type", "Type", EFFECTS))
        push = _priced(form, sheet, Attribute.MIND)
    target = ask_opponent(form, party, sheet)
    dice = ask_dice(form, party, sheet)
    return Hack(
        target=target.id if target else "",
        doing=program.name + (f" on {target.name}" if target else ""),
        dice=d20s(dice),
        terms=itemised(("on each die", program.bonus)),
        tn=itemised(("Base", _base_tn(form)), ("Counter", target.counter if target else 0)),
        push=push,
        program=program.program,
        family=program.family,
    )


@moves.roll("clash", "Clash")
def clash(party: Party[Character], sheet: Character, form: FormBuilder) -> Roll[Character]:
    rival = ask_opponent(form, party, sheet, "Against")
    dice = ask_dice(form, party, sheet)
    return Clash(
        target=rival.id if rival else "",
        doing=f"Clash with {rival.name}" if rival else "Clash",
        dice=d20s(dice),
        their_dice=ask_dice(form, party, rival, "their_dice")
        if rival
        else form.number("their_dice", "Their dice", 3, 1, FULL_POOL),
    )


@moves.action("defend", "Active defence", submit="Set aside", moves_on=True)
def defend(party: Party[Character], form: FormBuilder) -> Result[Character]:
    sheet = in_hand(party, named_character(form, party))
    dice = ask_dice(form, party, sheet, usual=1)
    countering = bool(sheet.programs(Program.COUNTER)) and form.switch("counter", "Counter hacks")
    sheet = sheet.spend("dice", dice).spend("counter" if countering else "defence", dice)
    against, added = ("Hacks", sheet.counter) if countering else ("Attacks", sheet.defence)
    headline = f"{sheet.name} sets aside {counted(dice, 'die', 'dice')}"
    note = f"{against} on {sheet.name} need TN {BASE_TN + added} this round"
    return Result(
        party.with_sheets(sheet),
        headline,
        notes=(private_if_npc(sheet, note) if countering else note,),
    )


@moves.amendment("push", "Push: one more success")
def push_for_a_success(
    party: Party[Character], shown: ShownRoll, form: FormBuilder
) -> Result[Character]:
    """Not a re-roll: a point buys one success."""
    had = shown.facts.get("successes")
    if not can_push(party, shown) or not isinstance(had, int):
        raise Refusal("Only a character's own open roll can be pushed, for 1 attribute point.")
    sheet = party.get(shown.who)
    refuse_if_hidden(sheet, form.seat)
    form.expect("successes", had, "That Push has already been made.")
    attribute = form.choose("attribute", "Spend 1", filter(sheet.left, Attribute))
    form.preview(f"{attribute.capitalize()} falls to {sheet.left(attribute) - 1}")
    party = party.with_sheets(sheet.after_paying(attribute))
    harm, target = shown.facts.get("harm"), party.find(str(shown.facts.get("victim")))
    if target and not target.inactive:
        party = party.with_sheets(target.spend(str(harm)))
    unit = (Attack if harm else Action).unit
    bought = Term(label=f"Push ({attribute.capitalize()})", amount=1)

    def pushed(card: Card) -> Card:
        terms = (*card.terms, bought)
        return card.replace(figure=str(had + 1), caption=unit[had > 0], tone=Tone.GOOD, terms=terms)

    headline = f"{shown.doing}: pushed to {counted(had + 1, *unit)}"
    public = shown.public.card if shown.public else Card(figure="", caption="")
    result = Result(party, headline, pushed(shown.card), public_card=pushed(public))
    return result.with_facts(successes=had + 1, success=True)


def can_push(party: Party[Character], shown: ShownRoll) -> bool:
    sheet = party.find(shown.who)
    able = sheet is not None and not sheet.inactive and any(map(sheet.left, Attribute))
    return able and "successes" in shown.facts and not shown.unclaimed


def _base_tn(form: FormBuilder) -> int:
    return ask_difficulty(form, "TN", TABLES.difficulties, BASE_TN)


def _push(form: FormBuilder, sheet: Character) -> Push | None:
    if not sheet.id or not form.switch("push", "No gear or specialty: Push"):
        return None
    return _priced(form, sheet, form.choose("attribute", "With", Attribute))


def _priced(form: FormBuilder, sheet: Character, attribute: Attribute) -> Push:
    if is_hidden(sheet, form.seat):
        return Push(attribute=attribute, as_harm=not sheet.left(attribute))
    prices = {"point": f"Spend 1 {attribute.capitalize()}"} if sheet.left(attribute) else {}
    prices["harm"] = f"Take 1 {HARM_TO[attribute].capitalize()}"
    return Push(attribute=attribute, as_harm=form.pick("price", "Push", prices) == "harm")

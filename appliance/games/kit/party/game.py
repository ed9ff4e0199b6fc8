"""Implements the `Game` interface from a `GameDefinition`, and checks `zerotray resolve`."""

from collections.abc import Sequence
from typing import Generic, assert_never

from pydantic import JsonValue

from appliance.games.forms import Entries, Form
from appliance.games.game import (
    Acted,
    Ask,
    Character,
    Choice,
    Move,
    Outcome,
    Purpose,
    Query,
    Refusal,
    Threw,
    Waived,
)
from appliance.games.kit.digital_dice import Roller
from appliance.games.kit.party import state as states
from appliance.games.kit.party.checks import Plain
from appliance.games.kit.party.definition import GameDefinition
from appliance.games.kit.party.fight_view import portrait_of
from appliance.games.kit.party.later_dice import dice_along
from appliance.games.kit.party.move_handler import REAL_DICE, MoveHandler
from appliance.games.kit.party.outcome_builder import PartyOutcomeBuilder
from appliance.games.kit.party.phone_picks import PhonePick, next_pick
from appliance.games.kit.party.roll import PLAIN, FaceValues, Roll, check_faces, notation
from appliance.games.kit.party.screens import MainScreen, add_pages, alarm_of
from appliance.games.kit.party.sheet import Party, S, Sheet
from appliance.games.kit.party.state import Event, Owed, State
from appliance.games.kit.party.turn_attack import TurnAttack, turn_attack
from appliance.games.kit.resolve_options import ResolveOptions
from appliance.games.roles import GM, Actor
from appliance.games.values import Dice, Origin
from appliance.games.views import Button, Light, Page, Spotlight

NEW_ROLL = "roll"
_AS_READIED, _AS_PLAIN, _NOT_THIS = "as:readied", "as:plain", "as:nothing"


class PartyGame(Generic[S]):
    def __init__(self, definition: GameDefinition[S]) -> None:
        self.key, self.title = definition.key, definition.title
        self._definition = definition
        self._handler = MoveHandler(definition)
        self._registry = self._handler.registry()
        add_pages(self._registry, definition)
        self._main_screen = MainScreen(definition, self._handler, self._registry)

    def start(self) -> State[S]:
        # Pydantic needs the sheet's own class to read a snapshot back; mypy cannot follow that.
        return State[self._definition.sheet](party={})  # type: ignore[name-defined]

    def parse_event(self, stored: JsonValue) -> Event:
        return states.EVENT.validate_python(stored)

    def apply(self, state: State[S], event: Event) -> State[S]:
        return states.apply(state, event)

    def wants(self, state: State[S]) -> Sequence[Ask]:
        party = state.party
        owed = [
            self._owed_ask(state, owed, roll)
            for owed in state.owed
            if (roll := self._definition.parse_owed(owed)).stands(party)
        ]
        if pick := next_pick(self._handler, state):
            return [*owed, _ask(party, pick.roll, NEW_ROLL, Purpose.ROLL)]
        attack = turn_attack(self._definition, state)
        called = self._handler.turn_roll(state, attack) if attack else self._handler.readied(state)
        ask = _ask(party, called or self._plain(state, state.picked), NEW_ROLL, Purpose.ROLL)
        # Nobody's phone is told to pick up dice for a plain throw.
        return [*owed, ask if called else ask.replace(who="")]

    def decide(self, state: State[S], move: Move) -> Outcome[Event] | Query:
        match move:
            case Acted():
                return self._registry.decide(state, move)
            case Threw() if move.ask == NEW_ROLL:
                return self._new_roll(state, move)
            case Threw() | Waived():
                return self._follow_up(state, move)
            case _:
                assert_never(move)

    def offer(self, state: State[S], action: str, entries: Entries, actor: Actor) -> Form:
        return self._registry.offer(state, action, entries, actor)

    def spotlight(self, state: State[S], actor: Actor) -> Spotlight:
        return self._main_screen.spotlight(state, actor)

    def page(self, state: State[S], path: str, actor: Actor) -> Page:
        return self._registry.show(state, path, actor)

    def allows(self, state: State[S], button: Button, actor: Actor) -> bool:
        return self._registry.allows(state, button, actor)

    def characters(self, state: State[S]) -> Sequence[Character]:
        return [_character(sheet) for sheet in state.party.sheets]

    def light(self, state: State[S]) -> Light:
        return Light.BAD if alarm_of(state, GM) else Light.OFF

    def _owed_ask(self, state: State[S], owed: Owed, roll: Roll[S]) -> Ask:
        lacking = roll.dice.replace(count=roll.dice.count - len(owed.thrown))
        ask = _ask(state.party, roll.replace(dice=lacking), owed.id, Purpose.FOLLOW_UP)
        return ask.replace(along=dice_along(self._definition, state, roll, owed.key))

    def _plain(self, state: State[S], who: str) -> Roll[S]:
        sheet = state.party.find(who) or self._definition.sheet()
        return self._definition.plain(state.party, sheet).replace(who=sheet.id)

    def _new_roll(self, state: State[S], move: Threw) -> Outcome[Event] | Query:
        pick = next_pick(self._handler, state, move.owner)
        if pick and move.choice != _AS_PLAIN:
            return self._phone_pick(state, move, pick)
        attack = None if pick else turn_attack(self._definition, state)
        if attack and (turn_roll := self._handler.turn_roll(state, attack)):
            return self._turn_attack(state, move, attack, turn_roll)
        readied = self._handler.readied(state)
        if readied and readied.who and move.owner not in (None, readied.who):
            if move.choice not in (_AS_READIED, _AS_PLAIN):
                return _readied_or_plain(state.party, readied, move.owner or "")
            if move.choice == _AS_PLAIN:
                readied = None
        roll = readied or self._plain(state, move.owner or state.picked)
        by_hand = state.ready is not None and REAL_DICE in state.ready.entries
        by_hand = by_hand and move.origin is not Origin.DIGITAL
        out = PartyOutcomeBuilder(self._definition, state, Roller(move.seed), by_hand=by_hand)
        out.clear_screen()
        out.throw_with_follow_ups(roll, move.faces, out.key)
        if readied is None and out.state.shown:
            unclaimed = out.state.shown.replace(unclaimed=move.faces)
            out.state = out.state.replace(shown=unclaimed, picked=roll.who)
        return out.outcome(roll.who)

    def _phone_pick(
        self, state: State[S], move: Threw, pick: PhonePick[S]
    ) -> Outcome[Event] | Query:
        who = pick.roll.who
        if move.owner not in (None, who) and move.choice != _AS_READIED:
            return _readied_or_plain(state.party, pick.roll, move.owner or "")
        out = PartyOutcomeBuilder(self._definition, state, Roller(move.seed))
        out.clear_screen()
        out.state = out.state.with_pick(who, None)
        if pick.passed:
            out.pass_turns(pick.passed)
        self._handler.remember(out, who, pick.saved)
        out.throw(pick.roll, move.faces, out.key)
        return out.outcome(who)

    def _turn_attack(
        self, state: State[S], move: Threw, attack: TurnAttack[S], roll: Roll[S]
    ) -> Outcome[Event] | Query:
        """Book a throw that only the turn order calls for. An open target is asked about."""
        own = roll.own(move.faces)[0]
        roll.read(own)
        by_hand = attack.attacker.npc and move.origin is not Origin.DIGITAL
        out = PartyOutcomeBuilder(self._definition, state, Roller(move.seed), by_hand=by_hand)
        out.clear_screen()
        if move.choice == _AS_PLAIN:
            out.throw(Plain(dice=roll.dice, ladder=()), own, out.key)
            return out.outcome()
        target = attack.target or next((t.id for t in attack.targets if t.id == move.choice), "")
        if not target:
            choices = [Choice(key=each.id, label=each.name) for each in attack.targets]
            return Query(
                prompt=f"Who does {attack.attacker.name} attack?",
                choices=(*choices, Choice(key=_AS_PLAIN, label="Not an attack")),
                unanswered=_AS_PLAIN,
            )
        out.pass_turns(attack.passed)
        saved = self._handler.fitted(out.state, attack.at(target))
        aimed = self._handler.prepared(out.state, saved)
        assert aimed is not None, "an attack that fits one opponent fits any"
        self._handler.remember(out, aimed.who, saved)
        out.throw_with_follow_ups(aimed, move.faces, out.key)
        return out.outcome(aimed.who)

    def _follow_up(self, state: State[S], move: Threw | Waived) -> Outcome[Event] | Query:
        owed = _owed(state, move.ask)
        roll = self._definition.parse_owed(owed)
        if isinstance(move, Threw) and roll.who and move.owner not in (None, roll.who):
            if move.choice == _NOT_THIS:
                raise Refusal(
                    f"Nothing was booked. {state.party.name(roll.who)} is still to throw."
                )
            if move.choice != _AS_READIED:
                other = Choice(key=_NOT_THIS, label="Not this roll")
                return _whose_throw(state.party, roll, move.owner or "", other)
        out = PartyOutcomeBuilder(self._definition, state, Roller(move.seed), by_hand=owed.by_hand)
        out.state = out.state.replace(owed=tuple(each for each in state.owed if each != owed))
        if isinstance(move, Waived):
            out.headlines.append(f"{roll.doing} waived")
        else:
            out.announce()
            faces, digital = (*owed.thrown, *move.faces), move.origin is Origin.DIGITAL
            out.throw_with_follow_ups(roll, faces, owed.key, digital=digital)
        return out.outcome(roll.who)


def _readied_or_plain(party: Party[S], roll: Roll[S], owner: str) -> Query:
    theirs = Choice(key=_AS_PLAIN, label=f"{party.name(owner)}: {PLAIN}")
    return _whose_throw(party, roll, owner, theirs)


def _whose_throw(party: Party[S], roll: Roll[S], owner: str, otherwise: Choice) -> Query:
    return Query(
        prompt=f"These are {party.name(owner)}'s dice. Whose roll is it?",
        choices=(Choice(key=_AS_READIED, label=f"{party.name(roll.who)}: {roll.doing}"), otherwise),
        unanswered=otherwise.key,
    )


def _character(sheet: Sheet) -> Character:
    if sheet.npc:
        return Character(id=sheet.id, name=sheet.name)
    return Character(
        id=sheet.id,
        name=sheet.name,
        page=f"character:{sheet.id}",
        portrait=portrait_of(sheet),
        blank_sheet=f"sheet:{sheet.id}",
    )


def _owed(state: State[S], ask: str) -> Owed:
    owed = next((owed for owed in state.owed if owed.id == ask), None)
    if owed is None:
        raise Refusal("That roll is no longer owed.")
    return owed


def _ask(party: Party[S], roll: Roll[S], ask: str, purpose: Purpose) -> Ask:
    name = party.name(roll.who)
    title = f"{name}: {roll.doing}" if name else roll.doing
    dice = notation(roll.dice) if roll.exact else f"up to {notation(roll.dice)}"
    order = f"{name}, throw {dice}" if name else f"Throw {dice}"
    return Ask(
        id=ask,
        purpose=purpose,
        title=title,
        who=name,
        prompt=order if roll.doing == PLAIN else f"{order}: {roll.doing}",
        dice=(roll.dice,),
        along=roll.later_dice(),
        exact=roll.exact,
    )


def faces_and_target(
    roll: ResolveOptions, game: str, dice: Dice, *options: str, fewest: int | None = None
) -> tuple[FaceValues, int]:
    """Refuse faces that are not those dice, and any option but these."""
    roll.takes_only(game, "faces", "target", *options)
    if roll.faces is None:
        raise Refusal(f"{game} needs --faces, the dice as they fell")
    check_faces(f"--faces in {game}", roll.faces, dice, fewest)
    if roll.target is None:
        raise Refusal(f"{game} needs --target, the figure to meet")
    figures = {"bonus": roll.bonus, "penalty": roll.penalty, "equipment": (roll.equipment or 0,)}
    for option, amounts in figures.items():
        if amounts and min(amounts) < 0:
            raise Refusal(f"--{option} takes positive numbers, not {min(amounts)}")
    return roll.faces, roll.target


def plain_sum(roll: ResolveOptions) -> int:
    """Add up the options, for a game in which they all count in full."""
    adjusted = sum(roll.bonus or ()) - sum(roll.penalty or ())
    return (roll.attribute or 0) + (roll.skill or 0) + adjusted

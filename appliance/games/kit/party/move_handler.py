"""Turns a game's declared moves into actions, each with a form and an outcome."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Generic, assert_never

from appliance.games.forms import Entries, Number
from appliance.games.game import Outcome, Refusal
from appliance.games.kit.action_registry import Registry, named_by_who
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.party.definition import ActionMove, AmendMove, GameDefinition, RollMove
from appliance.games.kit.party.fields import NO_SHEET, ROLL, THROWN
from appliance.games.kit.party.fight_view import TARGET
from appliance.games.kit.party.outcome_builder import PartyOutcomeBuilder
from appliance.games.kit.party.privacy import texts
from appliance.games.kit.party.roll import Roll
from appliance.games.kit.party.roster import roster_moves
from appliance.games.kit.party.sheet import Party, S, SavedForm
from appliance.games.kit.party.state import Event, State
from appliance.games.kit.party.turn_attack import TurnAttack, to_next_action, usual_attack
from appliance.games.kit.wording import listed
from appliance.games.roles import GM_OR_KIOSK, KIOSK, OWNER, TRAY

REAL_DICE = "real_dice"
UNPICK = "unpick"
CANCELS = "cancels"
"""In a pick, this entry names the readied roll that it drops."""

_ROLL_IS_GONE = "That roll is no longer on screen."


@dataclass(frozen=True, slots=True)
class MoveHandler(Generic[S]):
    definition: GameDefinition[S]

    def registry(self) -> Registry[State[S], Event]:
        registry = Registry[State[S], Event]()
        registry.action("pick", "Pick", by=GM_OR_KIOSK)(self._pick)
        registry.action(TARGET, "Target", by=OWNER)(self._target)
        registry.action(UNPICK, "Cancel the pick", by=OWNER)(self._unpick)
        for move in (*roster_moves(self.definition).declared, *self.definition.declared):
            match move:
                case RollMove():
                    registry.action(
                        move.key, move.title, by=move.by, whose=_whose_roll, submit="Roll"
                    )(partial(self._roll, move))
                case ActionMove():
                    add = registry.action(
                        move.key,
                        move.title,
                        by=move.by,
                        whose=partial(_whose_action, move),
                        submit=move.submit,
                        edits=move.edits,
                    )
                    add(partial(self._act, move))
                case AmendMove():
                    registry.action(move.key, move.title, by=move.by)(partial(self._amend, move))
                case _:
                    assert_never(move)
        return registry

    def roll_moves(self) -> list[RollMove[S]]:
        declared = (move for moves in self.definition.moves for move in moves.declared)
        return [move for move in declared if isinstance(move, RollMove)]

    def readied(self, state: State[S]) -> Roll[S] | None:
        """Return the roll that waits for its dice, worked out from the sheets as they now stand."""
        return self.prepared(state, state.ready) if state.ready else None

    def prepared(self, state: State[S], saved: SavedForm) -> Roll[S] | None:
        move = self._move(saved.action)
        form = FormBuilder(move.title, saved.entries, TRAY, submitted=True)
        try:
            return self._prepare(move, state, form)
        except Refusal:
            return None

    def is_action(self, saved: SavedForm, roll: Roll[S] | None) -> bool:
        """Return whether a fighter makes this roll on their turn, as they do not a save."""
        return self._move(saved.action).main or roll is None or roll.uses_action

    def fitted(self, state: State[S], saved: SavedForm) -> SavedForm:
        """Put defaults in place of entries that no longer fit, such as a weapon that is gone."""
        move = self._move(saved.action)
        form = FormBuilder(move.title, saved.entries, TRAY, submitted=False)
        with suppress(Refusal):
            self._prepare(move, state, form)
        entries: Entries = {field.name: field.value for field in form.fields}
        return saved.replace(entries=entries | {"who": saved.entries["who"]})

    def turn_roll(self, state: State[S], attack: TurnAttack[S]) -> Roll[S] | None:
        """Return the roll that the turn order calls for. It names no target while that is open."""
        then = state.replace(party=attack.passed.party)
        roll = self.prepared(then, self.fitted(then, attack.at(attack.targets[0].id)))
        if roll is None or attack.target:
            return roll
        return roll.replace(doing=f"{self._move(attack.saved.action).title}, with no target yet")

    def remember(self, out: PartyOutcomeBuilder[S], who: str, saved: SavedForm) -> None:
        """Pick the roller, and keep their roll to be made again."""
        party, attack = out.state.party, self.definition.attack
        if sheet := party.find(who):
            is_attack = attack is not None and saved.action == attack.key
            last_attack = saved if is_attack else sheet.last_attack
            party = party.with_sheets(sheet.replace(last=saved, last_attack=last_attack))
        out.state = out.state.replace(party=party, picked=who, again=saved)

    def _move(self, key: str) -> RollMove[S]:
        move = {move.key: move for move in self.roll_moves()}.get(key)
        if move is None:
            raise ValueError(f"the stored roll {key!r} is no roll of this game")
        return move

    def _target(self, state: State[S], form: FormBuilder) -> Outcome[Event]:
        """Ready someone's usual attack, or the one that they have set up, at this target."""
        rules = self.definition.attack
        if rules is None:
            raise Refusal("This game has no attack.")
        attacker, target = (state.party.get(form.given(name)) for name in ("who", TARGET))
        saved = usual_attack(rules, attacker)
        ready = state.picks.get(attacker.id) if form.actor.is_player else state.ready
        if ready and (ready.action, ready.entries["who"]) == (rules.key, attacker.id):
            saved = ready
        aimed: Entries = {TARGET: target.id}
        entries = self.fitted(state, saved.replace(entries=saved.entries | aimed)).entries
        move, actor = self._move(rules.key), TRAY if saved.private else KIOSK
        entries |= aimed | {REAL_DICE: True}
        filled = FormBuilder(move.title, entries, actor, submitted=True)
        if form.actor.is_player:
            return self._join_line(move, state, filled)
        return self._roll(move, state, filled)

    def _join_line(self, move: RollMove[S], state: State[S], form: FormBuilder) -> Outcome[Event]:
        """Keep a player's pick. Another's result stays on screen until the next throw."""
        roll, party = self._prepare(move, state, form), state.party
        form.preview(*texts(roll.preview(party), form.actor))
        out = PartyOutcomeBuilder(self.definition, state, form.dice)
        is_alone = _screen_is_free_for(roll.who, state) and set(state.picks) <= {roll.who}
        if is_alone:
            out.clear_screen()
        saved = _saved_form(move, roll, party, form)
        if not self._keeps_place(state, saved, roll):
            out.state = out.state.with_pick(roll.who, None)
        out.state = out.state.with_pick(roll.who, saved).replace(expects_attack=True)
        out.headlines.append(f"{party.name(roll.who)} picks {roll.doing}")
        return out.outcome(roll.who, closes_roll=is_alone and state.shown is not None)

    def _keeps_place(self, state: State[S], saved: SavedForm, roll: Roll[S]) -> bool:
        """Others may have been told to throw while the old pick was impossible or not yet due."""
        old = state.picks.get(roll.who)
        old_roll = self.prepared(state, old) if old else None
        if old is None or old_roll is None:
            return False
        takes_turns = any(sheet.id == roll.who for sheet in state.party.order)
        return not takes_turns or self.is_action(old, old_roll) == self.is_action(saved, roll)

    def _unpick(self, state: State[S], form: FormBuilder) -> Outcome[Event]:
        sheet = state.party.get(form.given("who"))
        if sheet.id not in state.picks:
            raise Refusal(f"{sheet.name} has picked no roll.")
        out = PartyOutcomeBuilder(self.definition, state, form.dice)
        out.state = out.state.with_pick(sheet.id, None)
        out.headlines.append(f"{sheet.name}'s pick is cancelled")
        return out.outcome(sheet.id)

    def _pick(self, state: State[S], form: FormBuilder) -> Outcome[Event]:
        who = form.given("who", "")
        readied = state.ready.action if state.ready and state.ready.entries["who"] == who else ""
        form.expect(CANCELS, readied, "That roll is no longer waiting for its dice.")
        sheet = state.party.get(who) if who else self.definition.sheet()
        out = PartyOutcomeBuilder(self.definition, state, form.dice)
        out.clear_screen()
        out.state = out.state.replace(
            picked=who, again=sheet.last, expects_attack=form.has(CANCELS)
        )
        out.headlines.append(f"{sheet.name or 'Nobody'} picked")
        return out.outcome(who, closes_roll=True)

    def _act(self, move: ActionMove[S], state: State[S], form: FormBuilder) -> Outcome[Event]:
        result = move.act(state.party, form)
        form.preview(*texts(result.notes, form.actor))
        out = PartyOutcomeBuilder(self.definition, state, form.dice)
        may_clear = not form.actor.is_player or _screen_is_free_for(form.actor.character, state)
        moves_on = (move.moves_on and may_clear) or result.party.turn != state.party.turn
        if moves_on:
            out.clear_screen()
            out.announce(result.headline, *result.notes)
        elif result.notes:
            out.announce(*result.notes)
        out.act(result)
        out.state = _with_saved_rolls_updated(state.party, out.state)
        return out.outcome(form.given("who", ""), closes_roll=moves_on)

    def _amend(self, move: AmendMove[S], state: State[S], form: FormBuilder) -> Outcome[Event]:
        shown = state.shown
        if shown is None:
            raise Refusal(f"{move.title}: there is no open roll.")
        form.expect(ROLL, shown.subject, _ROLL_IS_GONE)
        form.expect("who", shown.who, _ROLL_IS_GONE)
        result = move.amend(state.party, shown, form)
        out = PartyOutcomeBuilder(self.definition, state, form.dice)
        out.amend(shown, result)
        return out.outcome(shown.who, amends_roll=True)

    def _roll(self, move: RollMove[S], state: State[S], form: FormBuilder) -> Outcome[Event]:
        if form.actor.is_player and not form.has(THROWN):
            return self._join_line(move, state, form)
        roll = self._prepare(move, state, form)
        party, claimed = state.party, form.has(THROWN)
        by_hand = not roll.is_the_gms(party) or claimed or form.switch(REAL_DICE, "Real dice")
        form.preview(*texts(roll.preview(party), form.actor))

        saved = _saved_form(move, roll, party, form)
        out = PartyOutcomeBuilder(
            self.definition, state, form.dice, by_hand=by_hand and roll.is_the_gms(party)
        )
        out.clear_screen()
        if not claimed and (move.main or roll.uses_action):
            roll = self._on_their_turn(out, roll, saved)
        self.remember(out, roll.who, saved)
        if claimed:
            if state.shown is None or not state.shown.unclaimed:
                raise Refusal("There is no plain throw to use.")
            form.expect(ROLL, state.shown.subject, _ROLL_IS_GONE)
            faces = state.shown.unclaimed
            form.preview(f"Uses the throw: {listed(face.value for face in faces)}")
            out.subject = state.shown.subject
            out.throw(roll, faces, out.key)
            return out.outcome(roll.who, amends_roll=True)
        if by_hand:
            out.state = out.state.replace(ready=saved)
            out.headlines.append(f"Next throw: {roll.doing}")
        else:
            out.roll_digitally(roll, out.key)
        return out.outcome(roll.who, closes_roll=True)

    def _on_their_turn(
        self, out: PartyOutcomeBuilder[S], roll: Roll[S], saved: SavedForm
    ) -> Roll[S]:
        """If the roller is next and the acting fighter has finished, pass the turn first."""
        passed = to_next_action(self.definition, out.state)
        if passed is None or passed.party.turn != roll.who:
            return roll
        then = self.prepared(out.state.replace(party=passed.party), saved)
        if then is None:
            return roll
        out.pass_turns(passed)
        return then

    def _prepare(self, move: RollMove[S], state: State[S], form: FormBuilder) -> Roll[S]:
        sheet = self._roller(move, state, form)
        if sheet.name:
            form.title = f"{sheet.name}: {move.title}"
        return move.prepare(state.party, sheet, form).replace(who=sheet.id)

    def _roller(self, move: RollMove[S], state: State[S], form: FormBuilder) -> S:
        party = state.party
        if form.has("who") or not party.sheets:
            who = form.given("who", "")
        else:
            names = {sheet.id: sheet.name for sheet in party.sheets}
            names |= {NO_SHEET: "No sheet"} if move.sheetless else {}
            who = form.pick("roller", "Who", names, state.picked or NO_SHEET)
        if who and who != NO_SHEET:
            return party.get(who)
        if not move.sheetless:
            raise Refusal(f"{move.title} needs a character: add one first.")
        return self.definition.sheet()


def _whose_action(move: ActionMove[S], state: State[S], entries: Entries) -> str | None:
    return move.whose(state.party, entries)


def _whose_roll(state: State[S], entries: Entries) -> str | None:
    """A player may give a purpose to a plain throw only if it was theirs."""
    who = named_by_who(state, entries)
    return who if THROWN not in entries or (state.shown and state.shown.who == who) else None


def _screen_is_free_for(who: str, state: State[S]) -> bool:
    """Return False if the screen holds another's roll, result or alarm."""
    readied = state.ready.entries["who"] if state.ready else who
    shown = state.shown.who if state.shown else who
    return readied == shown == who and (state.alarm is None or state.alarm.who == who)


def _saved_form(move: RollMove[S], roll: Roll[S], party: Party[S], form: FormBuilder) -> SavedForm:
    entries: Entries = {field.name: field.value for field in form.fields if field.name != "roller"}
    has_npc = party.is_npc(roll.who) or party.is_npc(roll.target)
    has_figures = any(isinstance(field, Number) and field.value for field in form.fields)
    private = form.actor.sees_npc_figures and has_npc and has_figures
    return SavedForm(action=move.key, entries=entries | {"who": roll.who}, private=private)


def _with_saved_rolls_updated(before: Party[S], state: State[S]) -> State[S]:
    """A readied roll follows its roller's saved one, which changes if a belonging is renamed."""
    older, newer = before.find(state.picked), state.party.find(state.picked)
    if not (older and newer and older.last and newer.last):
        return state
    return state.replace(
        ready=newer.last if state.ready == older.last else state.ready,
        again=newer.last if state.again == older.last else state.again,
    )

"""Works out whose attack the next throw is in a fight, and at whom, with no tap.

A turn ends when the next fighter's die is entered, so a result stays on screen until then.
"""

from dataclasses import dataclass
from typing import Generic

from appliance.games.forms import Entries
from appliance.games.kit.party.definition import AttackRules, GameDefinition
from appliance.games.kit.party.fight_view import TARGET
from appliance.games.kit.party.roll import Result
from appliance.games.kit.party.sheet import S, SavedForm, Sheet
from appliance.games.kit.party.state import State


@dataclass(frozen=True, slots=True)
class TurnAttack(Generic[S]):
    passed: Result[S]
    """This holds the party as it will be once the attacker's turn has come."""
    attacker: S
    targets: list[S]
    """With more than one, the attacker has yet to choose."""
    saved: SavedForm

    @property
    def target(self) -> str:
        return self.targets[0].id if len(self.targets) == 1 else ""

    def at(self, target: str) -> SavedForm:
        return self.saved.replace(entries=self.saved.entries | {TARGET: target})


def turn_attack(definition: GameDefinition[S], state: State[S]) -> TurnAttack[S] | None:
    """Return None unless the turn order alone says what the next throw is."""
    passed = to_next_action(definition, state)
    if passed is None or definition.attack is None or state.ready or not state.expects_attack:
        return None
    attacker = passed.party.acting
    if attacker is None or not (opponents := passed.party.opponents_of(attacker)):
        return None
    saved = usual_attack(definition.attack, attacker)
    last_target = [each for each in opponents if each.id == saved.entries.get(TARGET)]
    return TurnAttack(passed, attacker, last_target or opponents, saved)


def to_next_action(definition: GameDefinition[S], state: State[S]) -> Result[S] | None:
    rules, turns = definition.attack, definition.turns
    if not (rules and rules.follows_turns and turns and state.party.turn) or state.owed:
        return None
    return turns.to_next_action(state.party)


def usual_attack(rules: AttackRules, sheet: Sheet) -> SavedForm:
    """Return their last attack, without what applied to that one alone."""
    last = sheet.last_attack or SavedForm(action=rules.key, entries={})
    kept: Entries = {name: each for name, each in last.entries.items() if name not in rules.one_off}
    return last.replace(entries=kept | {"who": sheet.id})

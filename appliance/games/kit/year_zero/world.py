"""Reads a game's state under its rule set, and gathers the events of one move."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from appliance.games.game import Refusal
from appliance.games.kit.year_zero.rolling import Counts
from appliance.games.kit.year_zero.rule_file import RuleFile
from appliance.games.kit.year_zero.rule_set import MOST_ON_A_TRACK, Check, RuleSet
from appliance.games.kit.year_zero.state import (
    Affected,
    Due,
    Effect,
    Event,
    Moved,
    Pick,
    Player,
    Roll,
    Settled,
    State,
    apply,
)


@dataclass(frozen=True, slots=True)
class World:
    file: RuleFile
    state: State

    def find(self, who: str | None) -> Player | None:
        return self.state.players.get(who or "")

    def player(self, who: str) -> Player:
        if (player := self.find(who)) is None:
            raise Refusal("That player is no longer at the table.")
        return player

    def name(self, who: str | None) -> str:
        player = self.find(who)
        return player.name if player else ""

    def rules(self, who: str | None = None, variants: Iterable[str] = ()) -> RuleSet:
        """Return the rules with the table's variants on, the player's, and these."""
        player = self.find(who)
        return self.file.rules(
            (*self.state.variants, *(player.variants if player else ()), *variants)
        )

    def rules_of(self, roll: Roll) -> RuleSet:
        return self.rules(roll.who, roll.variants)

    def level(self, rules: RuleSet, who: str | None, track: str) -> int | None:
        """Return where a track stands, or None if nobody here has it."""
        if track not in rules.tracks:
            return None
        holder = self.state if rules.tracks[track].shared else self.find(who)
        return holder.tracks.get(track, 0) if holder else None

    def dice_from_tracks(self, rules: RuleSet, who: str | None) -> Counts:
        """Return the dice that a player's tracks give them, such as their Stress dice."""
        giving = ((name, track.die) for name, track in rules.tracks.items() if track.die)
        return Counter({die: self.level(rules, who, name) or 0 for name, die in giving})

    def pool_of(self, pick: Pick) -> Counts:
        return Counter({name: n for name, n in pick.pool.items() if name in self.rules().dice})

    def owed_checks(self) -> Iterator[tuple[Due, Check]]:
        """A check that the rule set no longer has is not owed."""
        for due in self.state.owed:
            if check := self.rules(due.who, due.variants).check:
                yield due, check

    def claimant(self) -> Player | None:
        """Return whoever was tapped while the open roll was nobody's. It may have been theirs."""
        roll, first = self.state.roll, next(iter(self.state.picks), None)
        if roll is None or self.find(roll.who) or first is None or first.by_phone:
            return None
        return self.find(first.who)


class Changes:
    """Each event is applied as it is added, so that the next rule sees its effect."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.events: list[Event] = []
        self.retraction: list[Moved | Affected | Settled] = []
        """These take back the moves of tracks and the effects so far, the latest first."""

    def add(self, *events: Event) -> None:
        for event in events:
            self.events.append(event)
            self.world = World(self.world.file, apply(self.world.state, event))

    def move(self, rules: RuleSet, who: str | None, track: str, by: int) -> None:
        """Move a track as far as it goes. Nothing happens if nobody here has it."""
        now = self.world.level(rules, who, track)
        if now is None:
            return
        rule = rules.tracks[track]
        by = min(max(now + by, 0), max(rule.most or MOST_ON_A_TRACK, now)) - now
        if by:
            moved = Moved(who=None if rule.shared else who, track=track, by=by)
            self.add(moved)
            self.retraction.insert(0, moved.replace(by=-by))

    def take_back(self, roll: Roll) -> list[Moved]:
        """Undo what a roll caused, and return the moves that spend again what was spent of it."""
        spent = []
        for event in roll.retraction:
            if isinstance(event, Moved):
                holder = self.world.find(event.who) if event.who else self.world.state
                if holder and (left := holder.tracks.get(event.track, 0) + event.by) < 0:
                    spent.append(event.replace(by=left))
            self.add(event)
        return spent

    def affect(self, player: Player, effect: Effect | None) -> None:
        self.add(Affected(who=player.id, effect=effect))
        self.retraction.insert(0, Affected(who=player.id, effect=player.effect))

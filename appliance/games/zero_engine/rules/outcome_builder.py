"""Collects the events of one move, and keeps the state as they would leave it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from pydantic import JsonValue
from pydantic_core import to_jsonable_python

from appliance.games.game import Outcome
from appliance.games.kit.digital_dice import Roller
from appliance.games.kit.wording import signed
from appliance.games.values import Face
from appliance.games.zero_engine.rules.world import World, lost
from appliance.games.zero_engine.state import events as e
from appliance.games.zero_engine.state.campaign import CEILINGS, Sheet, State, apply, count_carried
from appliance.games.zero_engine.state.sheets import Effect, Injury, Item, Operative
from appliance.games.zero_engine.state.waiting_rolls import Due, InjuryDue, Source
from appliance.games.zero_engine.tables.durations import Span, Until, until
from appliance.games.zero_engine.tables.schema import EffectRule
from appliance.games.zero_engine.tables.vocabulary import BROKEN, Account, Track

_LOSSES: dict[Track, e.Figure] = {Track.HEALTH: "wounds", Track.RESOLVE: "strain"}


class OutcomeBuilder:
    """A builder lasts for one decision, so the game stays a pure function of state and move."""

    def __init__(self, world: World, dice: Roller) -> None:
        self.world = world
        self.dice = dice
        self.events: list[e.Event] = []
        self.notes: list[str] = []
        self.facts: dict[str, JsonValue] = {}
        self.health_lost: Counter[str] = Counter()
        """This is for the headline. It counts damage beyond 0 too, so it tells no NPC's Health."""
        self.hits: list[e.Hit] = []
        self.sound = ""
        self.figure = ("", "")
        """This large figure and its caption are shown with the notes."""
        self.mob = ""
        """This names the mob whose attack is being booked."""
        self.cause: str | None = None
        """New dues take their ids from this one, which is the roll or follow-up being decided."""
        self._reversal: list[e.Reversible] = []
        self._checked = world
        self._before = world.state

    @property
    def state(self) -> State:
        return self.world.state

    @property
    def damage(self) -> int | None:
        dealt = self.facts.get("damage")
        return dealt if isinstance(dealt, int) else None

    def add(self, event: e.Event) -> None:
        self._reversal.extend(_inverse(self.state, event))
        self.events.append(event)
        self.world = World(self.world.rules, apply(self.state, event))

    def note(self, line: str) -> None:
        self.notes.append(line)

    def checkpoint(self) -> tuple[e.Reversal, tuple[str, ...]]:
        """Return the notes since the last checkpoint, and the events that would undo that part."""
        self.owe_criticals()
        part = tuple(reversed(self._reversal)), tuple(self.notes)
        self._reversal, self.notes = [], []
        return part

    def reverse(self, reversal: Iterable[e.Reversible]) -> None:
        for event in reversal:
            self.add(event)
        self._reversal, self._checked = [], self.world

    def outcome(
        self,
        headline: str,
        *,
        who: str | None = None,
        rolled: tuple[Face, ...] = (),
        amends_roll: bool = False,
        subject: str = "",
        secret: bool = False,
    ) -> Outcome[Any]:
        """Finish the move. Notes that no checkpoint has taken go to the main screen."""
        self.owe_criticals()
        if self.notes and not secret:
            figure, caption = self.figure
            lines = tuple(self.notes)
            said = e.Reported(lines=lines, figure=figure, caption=caption, who=who, subject=subject)
            said = said.replace(hits=tuple(self.hits), cause=self.cause or "")
            self.add(
                said.replace(mob=self.mob, damage=self.damage, health_lost=dict(self.health_lost))
            )
        if not secret:
            self._retire_old_crisis()
        return Outcome(
            events=tuple(self.events),
            headline=headline,
            who=self.mob or self.world.name(who),
            facts=self.facts,
            rolled=rolled,
            amends_roll=amends_roll,
            subject=subject,
            closes_roll=self.state.roll is None and e.Closed() in self.events,
            secret=secret,
            sound=self.sound,
        )

    def _retire_old_crisis(self) -> None:
        """An earlier crisis leaves the screen when something else takes it, or is owed."""
        now, before = self.state, self._before
        if now.crisis is None or now.crisis.passed or now.crisis is not before.crisis:
            return
        report = now.report if now.report is not before.report else None
        replaced = report is not None and (
            report.figure or report.who not in (None, now.crisis.who)
        )
        asked = any(call.source is Source.GM and call not in before.calls for call in now.calls)
        if replaced or asked or any(due not in before.owed for due in now.owed):
            self.add(e.Alarmed(crisis=now.crisis.replace(passed=True)))

    def next_serial(self) -> int:
        self.add(e.Numbered(serial=self.state.serial + 1))
        return self.state.serial

    def new_id(self) -> str:
        """Make an id. It is partly random, since taught dice name their owner across campaigns."""
        return f"{self.next_serial()}-{self.dice.between(0, 0xFFFF):04x}"

    def until(self, span: Span) -> Until:
        turn = self.state.fight.turn if self.state.fight else None
        return until(span, self.dice, minute=self.state.minute, round_=self.state.round, turn=turn)

    def owe(self, due: Due) -> None:
        """Queue a follow-up. Its id comes from its cause, so it is the same if decided again."""
        if self.cause is None:
            self.cause = f"a{self.next_serial()}"
        id_ = f"{self.cause}/{due.type}"
        while any(each.id == id_ for each in self.state.owed):
            id_ += "+"
        self.add(e.Owed(due=due.replace(id=id_)))

    def join(self, sheet: Sheet) -> None:
        self.add(e.Joined(combatant=sheet))

    def leave(self, who: str) -> None:
        self.add(e.Left(who=who))

    def edit(self, who: str, **fields: object) -> None:
        sheet = self.world.combatant(who)
        changed = {name: value for name, value in fields.items() if getattr(sheet, name) != value}
        if changed:
            self.add(e.Edited(who=who, fields=to_jsonable_python(changed)))

    def change(self, who: str, figure: e.Figure, by: int) -> int:
        """Move a figure as far as its limits allow, and say how far that was."""
        now: int = getattr(self.world.combatant(who), figure)
        by = max(0, min(now + by, CEILINGS.get(figure, now + by))) - now
        if by:
            self.add(e.Changed(who=who, figure=figure, by=by))
        return by

    def stress(self, who: str, by: int, why: str = "") -> None:
        if moved := self.change(who, "stress", by):
            self.note(f"{self.world.name(who)}: {signed(moved)} Stress {why}".strip())

    def set_track(self, who: str, track: Track, current: int) -> None:
        sheet = self.world.combatant(who)
        most = self.world.most(sheet, track)
        current = min(max(current, 0), most)
        if current != self.world.current(sheet, track):
            self.change(who, _LOSSES[track], most - current - lost(sheet, track))

    def heal(self, who: str, track: Track, amount: int) -> None:
        """Heal up to the maximum (§6). Any healing of Health stops Bleeding (§8)."""
        sheet = self.world.combatant(who)
        before = self.world.current(sheet, track)
        self.set_track(who, track, before + amount)
        gained = self.world.current(self.world.combatant(who), track) - before
        if isinstance(sheet, Operative):
            self.note(f"{sheet.name}: {signed(gained)} {track.label}")
            if gained and track is Track.HEALTH:
                self.health_lost[who] -= gained
        else:
            # The true gain would tell the players its Health.
            self.note(f"{sheet.name} is healed by up to {amount}")
        if track is Track.HEALTH:
            self.end_conditions(who, "healing")
        if before == 0 and gained:
            self.recover_from(who, BROKEN)

    def recover_from(self, who: str, condition: str) -> bool:
        """Clear a condition unless an injury holds it, and say whether it went.

        An effect that gives it for a set time runs on.
        """
        sheet = self.world.combatant(who)
        held = any(condition in injury.conditions for injury in sheet.all(Injury))
        if held or condition not in sheet.conditions:
            return False
        self.add(e.Marked(who=who, condition=condition, on=False))
        return True

    def mark(self, who: str, condition: str, on: bool = True) -> None:
        sheet = self.world.combatant(who)
        if on != (condition in sheet.conditions):
            self.add(e.Marked(who=who, condition=condition, on=on))
        if on:
            return
        for effect in sheet.all(Effect):
            if effect.does.condition == condition:
                self.drop(who, effect)
        known = self.world.rules.conditions.get(condition)
        if known and len(known.harm) > 1:
            self.change(who, "burning", -sheet.burning)

    def end_conditions(self, who: str, by: str) -> None:
        """Clear the conditions that a turn, a round, healing or a Stamina roll ends (§8)."""
        sheet = self.world.combatant(who)
        for name, condition in self.world.rules.conditions.items():
            if condition.ends == by and name in sheet.conditions:
                self.mark(who, name, on=False)
                if not sheet.hidden:
                    self.note(f"{sheet.name} is no longer {name}")

    def put(self, who: str, item: Item) -> None:
        if isinstance(item, e.Kit):
            self._carry(who, item, item.count)
        else:
            self.add(e.Put(who=who, item=item))

    def drop(self, who: str, item: Item) -> None:
        if isinstance(item, e.Kit):
            self._carry(who, item, 0)
        else:
            self.add(e.Dropped(who=who, key=item.key))

    def use_one(self, who: str, kind: type[e.Kit], name: str) -> None:
        """Use up one of something, if it is carried. Natural weapons are not."""
        if isinstance(kit := self.world.combatant(who).one(kind, name), e.Kit):
            self._carry(who, kit.replace(count=max(kit.count - 1, 1)), kit.count - 1)

    def _carry(self, who: str, kit: e.Kit, count: int) -> None:
        """Book the change in count, so that taking it back leaves what was gained since."""
        by = count - count_carried(self.world.combatant(who), kit)
        self.add(e.Carried(who=who, item=kit, by=by))

    def add_effect(self, who: str, name: str, text: str, lasting: EffectRule) -> None:
        name = lasting.name or name
        if name not in self.world.morph(self.world.combatant(who)).immune:
            self.put(
                who, Effect(name=name, text=text, does=lasting, until=self.until(lasting.lasts))
            )

    def post(self, who: str, account: Account, amount: int, note: str = "") -> None:
        """Book income, or below zero an expense. What credits cannot cover becomes debt (§24)."""
        if amount:
            paid = max(amount, -self.world.operative(who).credits)
            self.add(
                e.Posted(who=who, account=account, credits=paid, debt=paid - amount, note=note)
            )

    def emptied_tracks(self) -> Iterator[tuple[Operative, Track]]:
        """Yield each track that has fallen to 0 since the last checkpoint."""
        before = self._checked
        for operative in self.world.squad:
            was = before.state.operatives.get(operative.id)
            if was is not None and was is not operative:
                for track in self.world.empty_tracks(operative):
                    if track not in before.empty_tracks(was):
                        yield operative, track

    def owe_criticals(self) -> None:
        """A critical is rolled when a track falls to 0, whatever took it there (§6)."""
        for operative, track in self.emptied_tracks():
            self.note(f"{operative.name} is Broken: {track.label} 0")
            self.owe(InjuryDue(who=operative.id, track=track))
            self.sound = "alarm"
        self._checked = self.world


def _inverse(state: State, event: e.Event) -> list[e.Reversible]:
    """Return the events that undo an event that is about to happen."""
    match event:
        case e.Changed():
            return [event.replace(by=-event.by)]
        case e.Marked():
            return [event.replace(on=not event.on)]
        case e.Put() | e.Dropped() if sheet := state.find(event.who):
            key = event.item.key if isinstance(event, e.Put) else event.key
            old = next((item for item in sheet.items if item.key == key), None)
            return [e.Put(who=event.who, item=old) if old else e.Dropped(who=event.who, key=key)]
        case e.Carried(item=kit) if sheet := state.find(event.who):
            return [event.replace(item=sheet.one(type(kit), kit.name) or kit, by=-event.by)]
        case e.Posted():
            note = f"Refund: {event.note}"
            return [event.replace(credits=-event.credits, debt=-event.debt, note=note)]
        case e.Edited() if sheet := state.find(event.who):
            return [event.replace(fields=sheet.model_dump(mode="json", include=set(event.fields)))]
        case e.Owed():
            return [e.Settled(id=event.due.id)]
        case e.Scored():
            return [event.replace(successes=None)]
        case e.Alarmed():
            return [e.Alarmed(crisis=None)]
        case e.Placed() if state.fight:
            places = (place for place in state.fight.order if place.who == event.who)
            return [next(places, e.Placed(who=event.who, score=None))]
        case _:
            return []

"""Defines a character, and the party that a game's rules work on."""

from typing import Generic, NamedTuple, Self, TypeVar

from appliance.games.forms import Entries
from appliance.games.game import Refusal
from appliance.games.values import Value
from appliance.games.views import Stat, Tone


class SavedForm(Value):
    """Holds a roll's form as it was filled in, so that the roll can be made again."""

    action: str
    entries: Entries
    private: bool = False
    """The GM entered figures for a roll with an NPC in it, so players are not shown the entries."""


class Crisis(NamedTuple):
    """A crisis lights the GM's LED whenever its `depth` grows."""

    depth: int
    heading: str
    effect: str
    """Players read this of an NPC too, so it holds no figure from the sheet."""


class Sheet(Value):
    """Every game's character has these fields. The defaults stand for a roller with no sheet."""

    id: str = ""
    name: str = ""
    npc: bool = False
    used: dict[str, int] = {}
    """This much of each track is gone, overkill included. The journal holds changes to it."""
    rank: tuple[int, ...] = ()
    """The highest acts first. It is empty outside the turn order."""
    last: SavedForm | None = None
    last_attack: SavedForm | None = None

    def spent(self, track: str) -> int:
        return self.used.get(track, 0)

    def with_spent(self, track: str, amount: int) -> Self:
        used = self.used | {track: amount}
        return self.replace(used={name: gone for name, gone in used.items() if gone > 0})

    def spend(self, track: str, amount: int = 1) -> Self:
        return self.with_spent(track, self.spent(track) + amount)

    def restored(self, *tracks: str) -> Self:
        return self.replace(
            used={name: gone for name, gone in self.used.items() if name not in tracks}
        )

    def fresh(self) -> Self:
        """Return the same figures and belongings, without what play has done to them."""
        return self.replace(used={}, rank=(), last=None, last_attack=None)

    def after_fight(self) -> Self:
        return self.replace(rank=())

    def with_entry_renamed(self, entry: str, old: str, new: str) -> Self:
        """Keep the saved rolls that name a belonging, when its name changes."""

        def renamed(saved: SavedForm | None) -> SavedForm | None:
            if saved is None or saved.entries.get(entry) != old:
                return saved
            return saved.replace(entries=saved.entries | {entry: new})

        return self.replace(last=renamed(self.last), last_attack=renamed(self.last_attack))

    def as_played(self) -> Self:
        """Return the sheet with calculated figures in place of stored ones."""
        return self

    def after_edit(self, changes: dict[str, object]) -> Self:
        """Return the sheet with the fields that someone has changed in a form."""
        return self.updated(changes)

    def most(self, track: str) -> int:
        """Return the full length of a track."""
        raise KeyError(track)

    def left(self, track: str) -> int:
        return max(0, self.most(track) - self.spent(track))

    def with_left(self, track: str, amount: int) -> Self:
        return self.with_spent(track, self.most(track) - max(0, amount))

    def track(self, track: str, label: str = "") -> Stat:
        left, most = self.left(track), self.most(track)
        tone = Tone.PLAIN if left * 2 > most else Tone.WARNING if left else Tone.BAD
        return Stat(label=label or track.capitalize(), value=left, most=most, tone=tone)

    def stats(self) -> tuple[Stat, ...]:
        """Return the figures that change in play, the three that matter most first."""
        return ()

    def stats_at_a_glance(self) -> tuple[Stat, ...]:
        """Return the figures for a name key. The first is drawn as a bar."""
        return self.stats()

    def tags(self) -> tuple[str, ...]:
        return ()

    def public_tags(self) -> tuple[str, ...]:
        """Return what players are told of an NPC's state, which holds no figure."""
        state = self.helpless()
        return (state.capitalize(),) if state else ()

    def share_unhurt(self) -> float:
        """Return how much of their worst track is left, from 0 to 1."""
        return 1.0

    def share_left(self, *tracks: str) -> float:
        return min(self.left(track) / self.most(track) for track in tracks)

    def crisis(self) -> Crisis | None:
        return None

    def helpless(self) -> str:
        """Return the state that keeps them from acting, such as `down`, if there is one."""
        return ""

    def takes_turns(self) -> bool:
        return not self.helpless()

    def must_be_able(self) -> None:
        if state := self.helpless():
            raise Refusal(f"{self.name} is {state} and cannot act.")


S = TypeVar("S", bound=Sheet)


class Party(Value, Generic[S]):
    """Holds everyone in the game, NPCs too, and the scene that they are in."""

    sheets: tuple[S, ...] = ()
    round: int = 0
    """It is 0 outside a fight."""
    turn: str = ""
    """It is empty while initiative is being rolled."""
    acted: tuple[str, ...] | None = None
    """Use `finished`, because this is None until a fight records it."""
    begun: tuple[str, ...] = ()
    """Their turn in this round has begun."""
    used_action: tuple[str, ...] = ()
    """They have taken their action for this round, on their turn or out of it."""
    scene: dict[str, int] = {}
    """A game keeps its own figures for the scene here, such as a clock."""

    def find(self, who: str) -> S | None:
        return next((sheet for sheet in self.sheets if sheet.id == who), None)

    def get(self, who: str) -> S:
        sheet = self.find(who)
        if sheet is None:
            raise Refusal(f"There is no character “{who}”.")
        return sheet

    def name(self, who: str) -> str:
        sheet = self.find(who)
        return sheet.name if sheet else ""

    def is_npc(self, who: str) -> bool:
        sheet = self.find(who)
        return sheet is not None and sheet.npc

    def opponents_of(self, sheet: S) -> list[S]:
        """List those of the other side who are still up, and in the fight if there is one."""
        present = self.order or self.sheets
        return [each for each in present if each.npc != sheet.npc and not each.helpless()]

    def with_sheets(self, *changed: S) -> Self:
        """Replace the sheets that have the same ids as these."""
        newer = {sheet.id: sheet for sheet in changed}
        return self.replace(sheets=tuple(newer.get(sheet.id, sheet) for sheet in self.sheets))

    def without(self, who: str) -> Self:
        return self.replace(sheets=tuple(sheet for sheet in self.sheets if sheet.id != who))

    def with_action_used(self, who: str) -> Self:
        if not self.round or who in self.used_action:
            return self
        return self.replace(used_action=(*self.used_action, who))

    def with_scene(self, **figures: int) -> Self:
        return self.replace(scene=self.scene | figures)

    @property
    def order(self) -> list[S]:
        ranked = (sheet for sheet in self.sheets if sheet.rank)
        return sorted(ranked, key=lambda sheet: sheet.rank, reverse=True)

    @property
    def finished(self) -> tuple[str, ...]:
        """List those whose turn in this round is over.

        A fight that was stored without `acted` counts everyone above the one who is acting.
        """
        if self.acted is not None:
            return self.acted
        ids = [sheet.id for sheet in self.order]
        return tuple(ids[: ids.index(self.turn)]) if self.turn in ids else ()

    @property
    def waiting(self) -> list[S]:
        """List those who can still take a turn in this round, the next first."""
        finished = self.finished
        return [sheet for sheet in self.order if sheet.id not in finished and sheet.takes_turns()]

    @property
    def acting(self) -> S | None:
        """Return whose turn it is, or would be if no more initiative were rolled."""
        return self.find(self.turn) or next(iter(self.waiting), None)

"""The table as kiosk and board see it."""

from typing import Self

from pydantic import JsonValue

from appliance.games.game import Ask
from appliance.games.values import Face, Kind, Origin, Value
from appliance.games.views import Light, Spotlight, Tone


class Place(Value):
    """Where a die lies, as fractions of its picture's width (x, width) and height (y)."""

    x: float
    y: float
    width: float


class Mark(Value):
    """One die of the throw on screen, or a doubtful spot."""

    id: int
    """What `Correct.die` names."""
    value: int | None
    kind: Kind
    sides: int = 6
    place: Place | None = None
    """None for a die that is typed, digital, or remembered and no longer in the tray."""
    colour: tuple[int, int, int] | None = None
    doubt: str = ""
    """Why it is ringed."""
    spot: bool = False
    """A doubtful place where no die could be made out."""
    stays: bool | None = None
    """While a push is possible: whether this die stays or is picked up."""


class Answer(Value):
    key: str
    label: str
    colour: tuple[int, int, int] | None = None


class Question(Value):
    prompt: str
    answers: tuple[Answer, ...]
    die: int | None = None
    """The ringed die that it is about, whose value may be tapped instead."""


class Notice(Value):
    id: int
    """Rises with each notice, so that one is shown once."""
    text: str
    tone: Tone = Tone.WARNING


class Cue(Value):
    id: int
    sound: str


class TableView(Value):
    revision: int
    seen: str = ""
    """Names this view. An input sends it back, so that a late or repeated one can be told."""
    log_id: str = ""
    """Changes whenever the log of rolls is replaced: by another campaign, or by a restore."""
    stored: bool = True
    """False while moves that were shown have not reached the disk."""
    game: str
    campaign: str
    spotlight: Spotlight
    next_throw: str
    """One plain line: what the next throw will answer, or what to do now."""
    expected: Ask | None = None
    """The ask that typed or digital dice would answer, less any batch already thrown."""
    again: Ask | None = None
    owed: tuple[Ask, ...] = ()
    roll: int | None = None
    marks: tuple[Mark, ...] = ()
    origin: Origin | None = None
    picture: str | None = None
    """A key for `TableClient.picture`."""
    question: Question | None = None
    taken_as: str = ""
    retakes: tuple[Answer, ...] = ()
    undo: str | None = None
    redo: str | None = None
    light: Light = Light.OFF
    acknowledged: bool = True
    """False while the spotlight's alarm waits for the GM."""
    faults: tuple[str, ...] = ()
    """Standing troubles, each with its remedy."""
    notice: Notice | None = None
    cue: Cue | None = None


class FollowUp(Value):
    """Dice that a roll made owed, as they fell."""

    title: str
    faces: tuple[Face, ...]
    origin: Origin
    sure: bool = True


class RollRecord(Value):
    """One roll or push, in its final form."""

    id: int
    at: str | float
    game: str
    headline: str
    who: str = ""
    faces: tuple[Face, ...]
    origin: Origin
    sure: bool
    facts: dict[str, JsonValue] = {}
    gm_facts: dict[str, JsonValue] | None = None
    """Keys that tell an NPC's figures. They reach a line only through `for_gm`."""
    marks: tuple[Mark, ...] = ()
    follow_ups: tuple[FollowUp, ...] = ()
    kept: int = 0
    """How many of the first `faces` were locked, and so belong to the roll before."""
    dice_set: str | None = None
    picture: str | None = None
    secret: bool = False

    def for_gm(self) -> Self:
        return self.model_copy(update={"facts": self.facts | (self.gm_facts or {})})

    def line(self) -> dict[str, JsonValue]:
        """Its line in `zerotray log` and `zerotray replay`."""
        by_kind: dict[str, JsonValue] = {
            kind.value: [*sorted(face.value for face in self.faces if face.kind is kind)]
            for kind in Kind
        }
        about = self.model_dump(mode="json", include={"game", "who", "origin", "headline"})
        if self.follow_ups:
            about["follow_ups"] = [
                {
                    "title": each.title,
                    "dice": [face.value for face in each.faces],
                    "sure": each.sure,
                    "origin": each.origin.value,
                }
                for each in self.follow_ups
            ]
        head: dict[str, JsonValue] = {"id": self.id, "at": self.at, "pushed": False}
        return {**head, **by_kind, "sure": self.sure, **self.facts, **about}

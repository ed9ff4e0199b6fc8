"""The table as kiosk and board see it."""

from appliance.games.game import Ask
from appliance.games.values import Origin, Value
from appliance.games.views import Light, Spotlight, Tone
from appliance.table.marks import Mark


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

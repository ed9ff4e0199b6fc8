"""Defines the table as the kiosk and the board see it."""

from typing import Literal

from appliance.games.die_types import BASE_AND_STRESS, DieType
from appliance.games.game import Ask, Character
from appliance.games.values import Dice, Origin, Value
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
    """It is about this ringed die, whose value may be tapped instead."""


class Notice(Value):
    id: int
    """It rises with each notice, so that each is shown once."""
    text: str
    tone: Tone = Tone.WARNING


class Cue(Value):
    id: int
    sound: str


class OwnRoll(Value):
    """Tells a player which dice to pick up, and when."""

    when: Literal["now", "after", "on-turn"]
    doing: str
    dice: tuple[Dice, ...] = ()
    words: str = ""
    """This names the dice, as in "5 base dice and 2 Stress dice". If they are not known, as with a
    paper sheet, it says what is.
    """
    after: tuple[str, ...] = ()
    """These others throw first."""


class OwnCharacter(Value):
    """Holds what only a player's own phone is told."""

    character: Character
    roll: OwnRoll | None = None
    push: Ask | None = None
    """The open roll is theirs, and can be thrown again."""
    owed: tuple[Ask, ...] = ()
    """They owe these follow-ups, which the next throw would not answer."""


class TableView(Value):
    revision: int
    seen: str = ""
    """This names the view. An input sends it back, so that a late or repeated one can be told."""
    log_id: str = ""
    """It is the campaign's id, a hyphen, and a part that a restore or a restart changes."""
    stored: bool = True
    """It is false while moves that were shown have not reached the disk."""
    game: str
    die_types: tuple[DieType, ...] = BASE_AND_STRESS
    campaign: str
    spotlight: Spotlight
    next_throw: str
    """This line says what the next throw will answer, or what to do now."""
    expected: Ask | None = None
    """Typed or digital dice would answer this ask. Any batch already thrown is taken off it."""
    again: Ask | None = None
    owed: tuple[Ask, ...] = ()
    request: str | None = None
    """This is the id of another program's request for dice, while that has the screen."""
    roll: int | None = None
    marks: tuple[Mark, ...] = ()
    origin: Origin | None = None
    picture: str | None = None
    """This is a key for `TableClient.picture`."""
    tray_empty: bool = False
    """The camera sees no dice in the tray."""
    question: Question | None = None
    taken_as: str = ""
    retakes: tuple[Answer, ...] = ()
    as_a_push: Answer | None = None
    """This one of the `retakes` is likely enough to have a large key."""
    undo: str | None = None
    redo: str | None = None
    light: Light = Light.OFF
    acknowledged: bool = True
    """It is false while the spotlight's alarm waits for the GM."""
    faults: tuple[str, ...] = ()
    """Each of these names a lasting fault and its remedy."""
    notice: Notice | None = None
    cue: Cue | None = None
    own: OwnCharacter | None = None


class Roster(Value):
    """Lists the characters that a phone can claim."""

    campaign: str
    """This is the campaign's identity. With `game`, it says where a claim holds."""
    game: str
    characters: dict[str, Character]
    can_make: bool

"""Defines the events. They are stored, so a field may be added but never changed."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, JsonValue

from appliance.games.values import Face, Value
from appliance.games.views import Term
from appliance.games.zero_engine.state.gm import GmEvent
from appliance.games.zero_engine.state.papers import PaperEvent
from appliance.games.zero_engine.state.sheets import (
    CarriedArmour,
    CarriedWeapon,
    Item,
    Npc,
    Operative,
    Stock,
)
from appliance.games.zero_engine.state.waiting_rolls import Due, Intent
from appliance.games.zero_engine.tables.schema import TableRow, Weapon
from appliance.games.zero_engine.tables.vocabulary import Account, Attribute, Skill

Kit = CarriedWeapon | CarriedArmour | Stock

Figure = Literal[
    "wounds", "strain", "stress", "flux_spent", "instability", "showing_off", "burning", "flux"
]

_NPC_ARMOUR_DICE = re.compile(r"(Armour stops (\d+)) \(\d+ digital dic?e\)")


def _without_npc_armour(notes: tuple[str, ...]) -> tuple[str, ...]:
    """The first release stored an NPC's number of armour dice in a note that players see."""
    found = ((note, _NPC_ARMOUR_DICE.fullmatch(note)) for note in notes)
    return tuple(old[1] if old else note for note, old in found if not old or old[2] != "0")


Notes = Annotated[tuple[str, ...], AfterValidator(_without_npc_armour)]


class Changed(Value):
    type: Literal["changed"] = "changed"
    who: str
    figure: Figure
    by: int


class Marked(Value):
    type: Literal["marked"] = "marked"
    who: str
    condition: str
    on: bool


class Put(Value):
    type: Literal["put"] = "put"
    who: str
    item: Item


class Dropped(Value):
    type: Literal["dropped"] = "dropped"
    who: str
    key: str


class Carried(Value):
    """Kit is gained, changed or lost. Its count changes `by` so many, whatever `item` says."""

    type: Literal["carried"] = "carried"
    who: str
    item: Annotated[Kit, Field(discriminator="kind")]
    by: int


class Posted(Value):
    """Money moved. `credits` and `debt` are the changes to each."""

    type: Literal["posted"] = "posted"
    who: str
    account: Account
    credits: int
    debt: int = 0
    note: str = ""


class Edited(Value):
    type: Literal["edited"] = "edited"
    who: str
    fields: dict[str, JsonValue]


class Owed(Value):
    type: Literal["owed"] = "owed"
    due: Due


class Settled(Value):
    type: Literal["settled"] = "settled"
    id: str


class Crisis(Value):
    heading: str
    who: str | None
    working: str = ""
    name: str
    text: str = ""
    bad: bool = True
    fatal: bool = False
    allies_stress: int = 0
    others: TableRow | None = None
    """The players have still to pick who else takes this row."""
    choices: tuple[TableRow, ...] = ()
    subject: str = ""
    """This is the id of the follow-up whose dice brought it."""
    passed: bool = False
    """Something else has taken the screen. Its choices are still on offer."""


class Alarmed(Value):
    type: Literal["alarmed"] = "alarmed"
    crisis: Crisis | None


class Placed(Value):
    """Someone takes a place in the turn order or, with no score, gives it up."""

    type: Literal["placed"] = "placed"
    who: str
    score: int | None
    tie_break: int = 0


class Contest(Value):
    """Holds a group roll or an opposed roll, and the successes of those who have rolled."""

    id: str
    members: tuple[str, ...]
    """Of two who are opposed, the first acts and the second resists."""
    opposed: bool = False
    scores: dict[str, int] = {}


class ContestBegan(Value):
    type: Literal["contest"] = "contest"
    contest: Contest


class Scored(Value):
    """Someone has rolled in a contest or, with no successes given, that roll is taken back."""

    type: Literal["scored"] = "scored"
    contest: str
    who: str
    successes: int | None


Reversible = (
    Changed
    | Marked
    | Put
    | Dropped
    | Carried
    | Posted
    | Edited
    | Owed
    | Settled
    | Alarmed
    | Placed
    | Scored
)
Reversal = tuple[Annotated[Reversible, Field(discriminator="type")], ...]


class Answer(Value):
    """Records how a follow-up was settled. With no faces, it was waived."""

    faces: tuple[int, ...] = ()
    choice: str | None = None
    seed: int = 0


class Roll(Value):
    """Holds what it takes to book a roll afresh when it is pushed or changes hands."""

    id: str
    intent: Intent
    faces: tuple[Face, ...]
    seed: int = 0
    terms: tuple[Term, ...] = ()
    attribute: Attribute | None = None
    weapon: Weapon | None = None
    pushes: int = 0
    answers: dict[str, Answer] = {}
    cost_notes: tuple[str, ...] = ()
    result_notes: Notes = ()
    damage: int | None = None
    """This is an attack's damage before armour, which is 0 for a miss."""
    health_lost: dict[str, int] = {}
    """This is the damage that got through to each victim. Healing is below zero."""
    refund: Reversal = ()
    """These events take back what making the roll cost."""
    retraction: Reversal = ()
    """These events take back what its successes and Banes caused."""


class Rolled(Value):
    """Opens a roll, or replaces the open one that has its id."""

    type: Literal["rolled"] = "rolled"
    roll: Roll


class Closed(Value):
    type: Literal["closed"] = "closed"


class Claimed(Value):
    """A closed roll no longer waits for an owner."""

    type: Literal["claimed"] = "claimed"
    id: str


class Called(Value):
    type: Literal["called"] = "called"
    intent: Intent


class Dismissed(Value):
    type: Literal["dismissed"] = "dismissed"
    key: str


class Hit(Value):
    """Holds one hit, before armour."""

    who: str
    damage: int
    ap: int = 0


class Reported(Value):
    """Tells the main screen what something other than a roll did."""

    type: Literal["reported"] = "reported"
    lines: Notes
    figure: str = ""
    caption: str = ""
    who: str | None = None
    subject: str = ""
    """This is the `Outcome.subject` of its dice, if it has any."""
    mob: str = ""
    """It tells of this mob's attack. `who` is then its first member."""
    damage: int | None = None
    health_lost: dict[str, int] = {}
    """This and `damage` are as in a `Roll`."""
    hits: tuple[Hit, ...] = ()
    cause: str = ""
    """The ids of the follow-ups that it raised begin with this."""


class Joined(Value):
    type: Literal["joined"] = "joined"
    combatant: Annotated[Operative | Npc, Field(discriminator="kind")]


class Left(Value):
    type: Literal["left"] = "left"
    who: str


class Recruit(Value):
    """Holds an unfinished operative. `attributes` and `skills` are the points spent (§9)."""

    name: str = ""
    race: str
    package: str | None = None
    attributes: dict[Attribute, int] = {}
    skills: dict[Skill, int] = {}


class Drafted(Value):
    type: Literal["drafted"] = "drafted"
    recruit: Recruit | None
    player: str = ""
    """Each player's phone has a draft of its own. The kiosk and the GM share the one with none."""


class Planned(Value):
    """Keeps the roll that a player has picked for their next turn in the fight, or drops it."""

    type: Literal["planned"] = "planned"
    who: str
    intent: Intent | None


class FightChanged(Value):
    type: Literal["fight"] = "fight"
    on: bool


class TurnBegan(Value):
    type: Literal["turn"] = "turn"
    who: str


class TurnUsed(Value):
    """An NPC has acted. An operative's roll says so by itself."""

    type: Literal["turn-used"] = "turn-used"
    who: str


class Aimed(Value):
    """An NPC will use this attack on this target, until it is aimed again."""

    type: Literal["aimed"] = "aimed"
    who: str
    target: str | None = None
    attack: str | None = None
    tapped: bool = False
    """Someone has chosen the target by touch since the NPC last attacked."""


class TimePassed(Value):
    type: Literal["time"] = "time"
    minutes: int = 0
    rounds: int = 0


class Numbered(Value):
    type: Literal["numbered"] = "numbered"
    serial: int


Event = (
    Reversible
    | Rolled
    | Closed
    | Claimed
    | Called
    | Dismissed
    | Reported
    | Joined
    | Left
    | Drafted
    | Planned
    | FightChanged
    | TurnBegan
    | TurnUsed
    | Aimed
    | ContestBegan
    | TimePassed
    | Numbered
    | GmEvent
    | PaperEvent
)

"""Defines stored operatives and NPCs. Derived figures are in `rules.world`."""

from typing import Annotated, ClassVar, Literal, TypeVar

from pydantic import Field

from appliance.games.values import Value
from appliance.games.zero_engine.tables.durations import Span, Until
from appliance.games.zero_engine.tables.schema import (
    Armour,
    Count,
    Drug,
    DrugPhase,
    EffectRule,
    Name,
    Note,
    Price,
    TableRow,
    Weapon,
)
from appliance.games.zero_engine.tables.vocabulary import (
    BASE_FORM,
    MOST_INSTABILITY,
    MOST_STRESS,
    Account,
    Attribute,
    Skill,
    Track,
)

MOST_RATING = 12
MOST_CREDITS = 999_999_999
MOST_STOCK = 999
MOST_ITEMS = 300
MOST_MORALE = 5
MOST_NPC_HEALTH = 999

Rating = Annotated[int, Field(ge=0, le=MOST_RATING)]
Tally = Annotated[int, Field(ge=0, le=MOST_CREDITS)]


class _Item(Value):
    kind: str
    name: Name

    @property
    def key(self) -> str:
        """A sheet holds one item of each key."""
        return f"{self.kind}/{self.name}"


class CarriedWeapon(_Item):
    kind: Literal["weapon"] = "weapon"
    figures: Weapon
    """Unless it is `custom`, the tables' figures replace these while they list it."""
    custom: bool = False
    count: Annotated[int, Field(ge=1, le=MOST_STOCK)] = 1
    equipped: bool = True
    dry: bool = False
    broken: bool = False
    blunted: bool = False
    jammed: bool = False


class CarriedArmour(_Item):
    kind: Literal["armour"] = "armour"
    figures: Armour
    custom: bool = False
    count: Annotated[int, Field(ge=1, le=MOST_STOCK)] = 1


class Stock(_Item):
    """Stock is gear, or doses not yet taken."""

    kind: Literal["stock"] = "stock"
    count: Annotated[int, Field(ge=1, le=MOST_STOCK)] = 1
    drug: Drug | None = None


class Dose(_Item):
    kind: Literal["dose"] = "dose"
    drug: Drug
    until: Until
    withdrawing: bool = False

    @property
    def phase(self) -> DrugPhase:
        return (self.drug.withdrawal or DrugPhase()) if self.withdrawing else self.drug.active


class Effect(_Item):
    kind: Literal["effect"] = "effect"
    text: Note = ""
    does: EffectRule = EffectRule()
    until: Until = Until()


class Injury(_Item):
    kind: Literal["injury"] = "injury"
    track: Track
    text: Note = ""
    conditions: tuple[Name, ...] = ()
    """It brought these conditions, which go when it heals."""
    until: Until = Until()
    limit: Span | None = None
    """While it is lethal and untreated, this is the time between Stamina rolls."""
    due: Until = Until()
    tended: bool = False
    """A Healer has already halved its time."""
    does: EffectRule = EffectRule()
    trigger: TableRow | None = None
    dosed_today: bool = False


Item = Annotated[
    CarriedWeapon | CarriedArmour | Stock | Dose | Effect | Injury, Field(discriminator="kind")
]
Held = TypeVar("Held", bound=_Item)


class Combatant(Value):
    id: str
    name: Name
    attributes: dict[Attribute, Rating] = {}
    skills: dict[Skill, Rating] = {}
    wounds: Tally = 0
    """This is Health lost. Storing the loss lets maximum and current move together (§22)."""
    conditions: tuple[Name, ...] = ()
    burning: Tally = 0
    """This counts the turns spent On Fire so far."""
    items: tuple[Item, ...] = ()

    def all(self, kind: type[Held]) -> tuple[Held, ...]:
        return tuple(item for item in self.items if isinstance(item, kind))

    @property
    def effects_and_injuries(self) -> tuple[Effect | Injury, ...]:
        return tuple(item for item in self.items if isinstance(item, Effect | Injury))

    def one(self, kind: type[Held], name: str) -> Held | None:
        return next((item for item in self.all(kind) if item.name == name), None)


class LedgerLine(Value):
    minute: int
    account: Account
    amount: int
    note: Note = ""


class Weekly(Value):
    """These standing orders are settled as each week ends."""

    salary: Price = 0
    rent: Price = 0
    subscriptions: Price = 0
    other: Price = Field(default=0, title="Living costs")


class Operative(Combatant):
    hidden: ClassVar[bool] = False
    kind: Literal["operative"] = "operative"
    race: Name | None = None
    """It is None for a paper sheet, of which only name, Stress and conditions count."""
    package: Name | None = None
    specialties: tuple[Name, ...] = ()
    formulae: tuple[Name, ...] = ()
    strain: Tally = 0
    """This is Resolve lost."""
    stress: Annotated[int, Field(ge=0, le=MOST_STRESS)] = 0
    flux_spent: Tally = 0
    form: Name = BASE_FORM
    instability: Annotated[int, Field(ge=0, le=MOST_INSTABILITY)] = 0
    showing_off: Tally = 0
    worn: Name | None = None
    dead: bool = False
    scl: Annotated[int, Field(ge=1, le=10, title="SCL")] = 10
    credits: Tally = 500
    debt: Tally = 0
    lad: bool = False
    weekly: Weekly = Weekly()
    bills_chosen: bool = False
    """Someone has chosen their rent and LAD, even if it was to have neither."""
    ledger: tuple[LedgerLine, ...] = ()
    """Only the latest lines are kept. `totals` counts them all."""
    totals: dict[Account, int] = {}
    bpn: Note = ""

    @property
    def on_paper(self) -> bool:
        return self.race is None


class NpcAttack(Value):
    name: Name
    dice: Count
    damage: Count
    ap: Count = 0
    skill: Skill = Skill.MELEE


class Npc(Combatant):
    on_paper: ClassVar[bool] = False
    kind: Literal["npc"] = "npc"
    species: Note = ""
    """It is the archetype or group that it was made from, and decides the portrait's look."""
    threat: Count = 1
    most_health: Annotated[int, Field(ge=1, le=MOST_NPC_HEALTH, title="Full Health")]
    armour: Count = 0
    """It is a number of dice, with no Auto (§29)."""
    attacks: tuple[NpcAttack, ...] = ()
    note: Note = Field(default="", title="Notes")
    hidden: bool = False
    """The players have not met it: it is in no list of theirs, and joins no fight."""
    flux: Count = 0
    """This is the Flux that it has left."""
    mob: Note = Field(default="", title="Mob")
    """NPCs of one mob act together. Without one, a name such as "Carrien 2" gives the mob."""
    secret_roll: str = ""
    """This is the result of its latest secret roll. Only the GM sees it."""
    morale: Annotated[int, Field(ge=0, le=MOST_MORALE)] = MOST_MORALE
    stance: Note = ""
    intent: Note = ""
    """Only the GM sees this, `note` and `morale`."""

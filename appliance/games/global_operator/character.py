"""Defines an operator's stats, zones, armour and status."""

from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field

from appliance.games.game import Refusal
from appliance.games.global_operator.tables import (
    LEGS,
    LIMBS,
    TABLES,
    VITALS,
    ArmourDamage,
    Family,
    Zone,
)
from appliance.games.kit.party.definition import Part
from appliance.games.kit.party.fields import Belonging
from appliance.games.kit.party.sheet import Crisis, Sheet
from appliance.games.kit.wording import capitalised
from appliance.games.values import Value
from appliance.games.views import Stat

Modifier = Annotated[int, Field(ge=-5, le=5)]

STATS = {
    "strength": "STR",
    "dexterity": "DEX",
    "constitution": "CON",
    "intelligence": "INT",
    "wisdom": "WIS",
    "charisma": "CHA",
}
PARTS = (
    Part("Stats", tuple(STATS)),
    Part("Training", ("specialty", "secondary", "recoil_control")),
    Part("Supplies", ("spare_magazines", "keep_slots")),
)

THORAX_CRITICAL = 15
SAVES_TO_DECIDE = 3
TURNS_TO_COLLAPSE = 2
MOVE_METRES = 5
LONGEST_ITEM = 30


class Status(StrEnum):
    FIT = "fit"
    INJURED = "injured"
    OUT = "out of action"
    KILLED = "killed"


class Armour(Value):
    rating: int = Field(ge=1, le=6)
    """The book calls this its class."""
    wear: int = 0

    @property
    def durability(self) -> int:
        return TABLES.durability[self.rating] - self.wear

    def worn(self, by: int) -> "Armour | None":
        """At 0 it drops a class, with half of that class's durability. Class 1 is destroyed."""
        if by < self.durability:
            return Armour(rating=self.rating, wear=self.wear + by)
        if self.rating == 1:
            return None
        full = TABLES.durability[self.rating - 1]
        return Armour(rating=self.rating - 1, wear=full - full // 2)

    def __str__(self) -> str:
        return f"class {self.rating}, DUR {self.durability}"


class Item(Belonging):
    name: str = Field(default="", max_length=LONGEST_ITEM)
    kept: bool = Field(default=False, title="In the Keep Case")

    def summary(self) -> str:
        return "in the Keep Case" if self.kept else "in the pack"


class Operator(Sheet):
    """The tracks are each zone, turns of heavy `bleeding`, saves `passed` and `failed`, and for
    each weapon the rounds gone from its `magazine` and from its `spares`.
    """

    strength: Modifier = Field(default=0, title="STR")
    dexterity: Modifier = Field(default=0, title="DEX")
    constitution: Modifier = Field(default=0, title="CON")
    intelligence: Modifier = Field(default=0, title="INT")
    wisdom: Modifier = Field(default=0, title="WIS")
    charisma: Modifier = Field(default=0, title="CHA")

    specialty: Family = Field(default=Family.RIFLES, title="Specialty +3")
    secondary: Family = Field(default=Family.PISTOLS, title="Secondary +2")
    recoil_control: int = Field(default=0, ge=0, le=3)

    weapon: str = "M4"
    armour_damage: ArmourDamage = Field(default=ArmourDamage.MEDIUM, title="Ammo A-DMG")
    helmet: Armour | None = None
    vest: Armour | None = None
    disarmed: bool = False
    spare_magazines: int = Field(default=3, ge=0, le=12)
    keep_slots: int = Field(default=3, ge=3, le=6, title="Keep Case slots")
    items: tuple[Item, ...] = ()
    dragging: str = ""
    """This is the name of whoever they drag."""

    jammed: tuple[str, ...] = ()
    light_bleed: Zone | None = None
    heavy_bleed: Zone | None = None
    stable: bool = False
    unplaced: tuple[int, ...] = ()
    """Each is the damage of a hit that waits for the GM to pick a limb."""

    def stat(self, name: str) -> tuple[str, int]:
        return STATS[name], int(getattr(self, name))

    def proficiency(self, family: Family) -> int:
        return 3 if family is self.specialty else 2 if family is self.secondary else 0

    def fresh(self) -> Self:
        unhurt = super().fresh().replace(light_bleed=None, heavy_bleed=None)
        return unhurt.replace(
            jammed=(),
            stable=False,
            unplaced=(),
            dragging="",
            vest=self.vest.replace(wear=0) if self.vest else None,
            helmet=self.helmet.replace(wear=0) if self.helmet else None,
        )

    def loaded(self, weapon: str) -> int:
        return max(0, TABLES.weapons[weapon].magazine - self.spent(f"{weapon} magazine"))

    def spare_rounds(self, weapon: str) -> int:
        carried = self.spare_magazines * TABLES.weapons[weapon].magazine
        return max(0, carried - self.spent(f"{weapon} spares"))

    def must_have_free_hands(self) -> None:
        self.must_be_able()
        if self.dragging:
            raise Refusal(f"{self.name} is dragging {self.dragging} with both hands: let go first.")

    def most(self, track: str) -> int:
        return TABLES.zone_hp[Zone(track)]

    @property
    def blacked(self) -> list[Zone]:
        return [limb for limb in LIMBS if not self.left(limb)]

    @property
    def move(self) -> float:
        """Return the metres moved in a turn."""
        metres = MOVE_METRES * (10 - sum(leg in self.blacked for leg in LEGS)) / 10
        return metres / 2 if self.dragging else metres

    @property
    def status(self) -> Status:
        if not all(map(self.left, VITALS)) or self.spent("failed") >= SAVES_TO_DECIDE:
            return Status.KILLED
        if (
            not self.left(Zone.STOMACH)
            or len(self.blacked) >= 2
            or self.left(Zone.THORAX) < THORAX_CRITICAL
            or self.spent("bleeding") >= TURNS_TO_COLLAPSE
        ):
            return Status.OUT
        return Status.INJURED if self.blacked else Status.FIT

    @property
    def dying(self) -> bool:
        return self.status is Status.OUT and not self.stable

    def stats(self) -> tuple[Stat, ...]:
        zones = (self.track(zone) for zone in Zone if zone not in LIMBS or self.spent(zone))
        magazine = TABLES.weapons[self.weapon].magazine
        return (*zones, Stat(label="Loaded", value=self.loaded(self.weapon), most=magazine))

    def stats_at_a_glance(self) -> tuple[Stat, ...]:
        return self.track(min(Zone, key=self.share_left)), self.stats()[-1]

    def tags(self) -> tuple[str, ...]:
        if self.status is Status.KILLED:
            return ("KIA",)
        saves = f"saves {self.spent('passed')} passed, {self.spent('failed')} failed"
        tags = {
            self.status.value: self.status is not Status.FIT,
            saves: self.dying,
            "stable": self.status is Status.OUT and self.stable,
            f"heavy bleed: {self.heavy_bleed}": self.heavy_bleed is not None,
            f"light bleed: {self.light_bleed}": self.light_bleed is not None,
            f"dragging {self.dragging}": bool(self.dragging),
            "no weapon": self.disarmed,
            f"{self.weapon} empty": not self.loaded(self.weapon),
            f"moves {self.move:g} m": self.move < MOVE_METRES,
        } | {f"{weapon} jammed": True for weapon in self.jammed}
        return tuple(capitalised(tag) for tag, holds in tags.items() if holds)

    def public_tags(self) -> tuple[str, ...]:
        """Wounds, bleeds and jams can be seen, and death saves are thrown in the open."""
        return self.tags()

    def share_unhurt(self) -> float:
        return self.share_left(*Zone)

    def helpless(self) -> str:
        return self.status if self.status in (Status.OUT, Status.KILLED) else ""

    def takes_turns(self) -> bool:
        """Those out of action still bleed, and make death saves."""
        return self.status is not Status.KILLED

    def crisis(self) -> Crisis | None:
        if self.status is Status.KILLED:
            return Crisis(2, "Killed in action", "Nothing more can be done for them.")
        if self.status is Status.OUT:
            return Crisis(1, "Out of action", "A death save each turn, until they are stabilised.")
        return None

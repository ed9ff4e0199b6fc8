"""Checks and loads the files in `tables/`."""

from enum import StrEnum
from typing import Self

from pydantic import JsonValue, model_validator

from appliance.games.kit.party.checks import Difficulty
from appliance.games.kit.table_files import load_tables
from appliance.games.values import Value


class Zone(StrEnum):
    HEAD = "head"
    THORAX = "thorax"
    STOMACH = "stomach"
    LEFT_ARM = "left arm"
    RIGHT_ARM = "right arm"
    LEFT_LEG = "left leg"
    RIGHT_LEG = "right leg"


LEGS = (Zone.LEFT_LEG, Zone.RIGHT_LEG)
LIMBS = (Zone.LEFT_ARM, Zone.RIGHT_ARM, *LEGS)
VITALS = (Zone.HEAD, Zone.THORAX)


class Range(StrEnum):
    POINT_BLANK = "point blank"
    CLOSE = "close"
    MID = "mid"
    LONG = "long"
    EXTREME = "extreme"


class Family(StrEnum):
    PISTOLS = "pistols"
    RIFLES = "rifles"
    SHOTGUNS = "shotguns"
    DMRS = "DMRs"
    HEAVY = "heavy"


class ArmourDamage(StrEnum):
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"


class Round(Value):
    pen: int
    damage: int
    blunt: int
    frag: int
    """This is the percentage chance of spall."""


class Weapon(Value):
    round: str
    family: Family
    magazine: int
    bursts: bool = False
    close_only: bool = False
    long_prone: int = 0


class Door(Value):
    name: str
    force: int | None = None
    pick: int | None = None


class Tables(Value):
    difficulties: tuple[Difficulty, ...]
    doors: tuple[Door, ...]
    range_dc: dict[Range, int]
    zone_hp: dict[Zone, int]
    durability: dict[int, int]
    armour_damage: dict[ArmourDamage, int]
    rounds: dict[str, Round]
    weapons: dict[str, Weapon]
    ready_made: tuple[JsonValue, ...]
    """These are checked later, because `Operator` is built on these tables."""

    @model_validator(mode="after")
    def _every_weapon_has_its_round(self) -> Self:
        for name, weapon in self.weapons.items():
            if weapon.round not in self.rounds:
                raise ValueError(f"{name} fires {weapon.round}, which is not among the rounds")
        return self


TABLES = load_tables(__package__, Tables)

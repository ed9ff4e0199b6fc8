"""Defines a FREE/FALL character, their gear and the game's tables."""

from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field

from appliance.games.kit.party.definition import Part, PartyTables
from appliance.games.kit.party.fields import Belonging
from appliance.games.kit.party.sheet import Crisis, Sheet
from appliance.games.kit.table_files import load_tables
from appliance.games.kit.wording import counted, signed
from appliance.games.views import Stat

Permanent = Annotated[int, Field(ge=0, le=30)]

FULL_POOL, LEAST_POOL = 5, 2
SLOTS = 3
PER_DEFENCE_DIE = 5


class Attribute(StrEnum):
    BODY = "body"
    MIND = "mind"
    GHOST = "ghost"


class Harm(StrEnum):
    PHYSICAL = "physical"
    PSYCHIC = "psychic"
    COMPROMISE = "compromise"


RESISTED_BY = dict(zip(Harm, Attribute, strict=True))
HARM_TO = dict(zip(Attribute, Harm, strict=True))

PARTS = (Part("Attributes", (*Attribute, "specialty")),)


class Program(StrEnum):
    NONE = "none"
    SPIKE = "spike"
    BLAST = "blast"
    PWN = "pwn"
    COUNTER = "counter"


class Gear(Belonging):
    bound_to: Attribute = Attribute.BODY
    binding: int = Field(default=1, ge=0, le=20)
    program: Program = Program.NONE
    family: str = ""
    bonus: int = Field(default=0, ge=0, le=20)
    fused: bool = Field(default=False, title="Cybernetic or bioware")
    reflex: bool = Field(default=False, title="Reflex gear")
    equipped: bool = True
    broken: bool = False
    spiked: bool = False
    blasted: int = 0
    """It is out for this many of its owner's turns."""
    pwned_by: str = ""
    """This is the name of the hacker who controls it."""

    @property
    def hack(self) -> str:
        """Say which hack keeps its owner from using it, if any."""
        if self.spiked:
            return "spiked"
        if self.pwned_by:
            return f"pwned by {self.pwned_by}"
        return f"out for {counted(self.blasted, 'turn')}" if self.blasted else ""

    @property
    def works(self) -> bool:
        return self.equipped and not self.broken and not self.hack

    def summary(self) -> str:
        binding = f"Binds {self.binding} {self.bound_to.capitalize()}"
        if self.program is Program.NONE:
            return binding
        return f"{binding}. {self.family} {self.program.capitalize()} {signed(self.bonus)}"


class Character(Sheet):
    """A character has these tracks: each attribute, each type of harm that waits to be taken,
    `temporary` and `permanent` harm, and this turn's `dice`, `defence` and `counter`.
    """

    body: Permanent = 10
    mind: Permanent = 10
    ghost: Permanent = 10
    specialty: str = ""
    gear: tuple[Gear, ...] = ()
    burnt: tuple[str, ...] = ()
    """These program families are null until downtime."""
    inactive: bool = False

    def fresh(self) -> Self:
        return super().fresh().without_hacks().replace(burnt=(), inactive=False)

    def without_hacks(self) -> Self:
        gear = (item.replace(spiked=False, blasted=0, pwned_by="") for item in self.gear)
        return self.replace(gear=tuple(gear))

    def a_turn_later(self) -> Self:
        gear = (item.replace(blasted=max(0, item.blasted - 1)) for item in self.gear)
        return self.replace(gear=tuple(gear))

    def permanent(self, attribute: str) -> int:
        return int(getattr(self, attribute))

    def binding(self, attribute: str) -> int:
        """Broken gear still binds."""
        worn = (item for item in self.gear if item.equipped and item.bound_to == attribute)
        return sum(item.binding for item in worn)

    def most(self, track: str) -> int:
        return max(0, self.permanent(track) - self.binding(track))

    def left(self, track: str) -> int:
        return max(0, min(self.most(track), self.permanent(track) - self.spent(track)))

    def with_left(self, track: str, amount: int) -> Self:
        return self.with_spent(track, self.permanent(track) - amount)

    def after_paying(self, attribute: Attribute) -> Self:
        return self.with_left(attribute, self.left(attribute) - 1)

    def with_gear(self, gear: tuple[Gear, ...]) -> Self:
        """Taking gear off raises a maximum, but only rest brings the points back."""
        sheet = self.replace(gear=gear)
        for attribute in Attribute:
            if sheet.left(attribute) > self.left(attribute):
                sheet = sheet.with_left(attribute, self.left(attribute))
        return sheet

    def programs(self, *types: Program) -> list[Gear]:
        """Return the programs of these types that can be run."""
        loaded = (item for item in self.gear if item.works and item.program in types)
        return [item for item in loaded if not self.is_null(item)]

    def is_null(self, item: Gear) -> bool:
        return item.program is not Program.NONE and item.family.casefold() in self.burnt

    @property
    def slots_filled(self) -> int:
        return self.spent("temporary") + self.spent("permanent")

    @property
    def pool(self) -> int:
        return max(LEAST_POOL, FULL_POOL - self.slots_filled)

    @property
    def dice_left(self) -> int:
        return max(0, self.pool - self.spent("dice"))

    @property
    def defence(self) -> int:
        """Return what attacks on them add to the TN."""
        return PER_DEFENCE_DIE * self.spent("defence")

    @property
    def counter(self) -> int:
        """Return what hacks on them add to the TN."""
        bonus = max((item.bonus for item in self.programs(Program.COUNTER)), default=None)
        if bonus is None or not self.spent("counter"):
            return 0
        return PER_DEFENCE_DIE * self.spent("counter") + bonus

    @property
    def harm_due(self) -> Harm | None:
        return next((harm for harm in Harm if self.spent(harm) and not self.inactive), None)

    def stats(self) -> tuple[Stat, ...]:
        return (
            *map(self.track, Attribute),
            Stat(label="Dice", value=self.dice_left, most=self.pool),
        )

    def tags(self) -> tuple[str, ...]:
        if self.inactive:
            return ("Inactive",)
        figures = {
            f"Harm {self.spent('temporary')} of {SLOTS}": self.spent("temporary"),
            counted(self.spent("permanent"), "Scar"): self.spent("permanent"),
            f"Defence +{self.defence}": self.defence,
            f"Counter +{self.counter}": self.counter,
        } | {f"{self.spent(harm)} {harm.capitalize()} to take": self.spent(harm) for harm in Harm}
        null = (f"{family.capitalize()} is null" for family in self.burnt)
        return (*(tag for tag, figure in figures.items() if figure), *null, *self._hacked_gear())

    def public_tags(self) -> tuple[str, ...]:
        if self.inactive:
            return ("Inactive",)
        tags = {"Harmed": self.slots_filled, "Defending": self.defence or self.counter}
        return (*(tag for tag, holds in tags.items() if holds), *self._hacked_gear())

    def _hacked_gear(self) -> list[str]:
        return [f"{item.name} {item.hack}" for item in self.gear if item.hack]

    def share_unhurt(self) -> float:
        return max(0, 1 - self.slots_filled / SLOTS)

    def helpless(self) -> str:
        return "Inactive" if self.inactive else ""

    def crisis(self) -> Crisis | None:
        if self.inactive:
            return Crisis(2 * SLOTS + 1, "Inactive", "Dead, comatose or burned: out of the game.")
        if self.slots_filled < SLOTS:
            return None
        heading = "Third harm slot" if self.slots_filled == SLOTS else "Deeper harm"
        effect = f"{self.slots_filled} slots are filled. The pool is down to {self.pool} dice."
        return Crisis(
            self.slots_filled, heading, "Its pool is at its least." if self.npc else effect
        )


TABLES = load_tables(__package__, PartyTables[Character])

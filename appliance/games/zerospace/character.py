"""Defines a ZeroSpace character and the game's tables."""

from typing import Annotated, Self

from pydantic import Field

from appliance.games.game import Refusal
from appliance.games.kit.party.definition import Part, PartyTables
from appliance.games.kit.party.fields import Belonging
from appliance.games.kit.party.roll import Terms, itemised
from appliance.games.kit.party.sheet import Crisis, Sheet
from appliance.games.kit.table_files import load_tables
from appliance.games.views import Stat
from appliance.games.zerospace.rules import Harm, armour_resistance

Attribute = Annotated[int, Field(ge=1, le=15)]
Rating = Annotated[int, Field(ge=0, le=15)]
Level = Annotated[int, Field(ge=0, le=5)]

ATTRIBUTES = {
    "agility": "Agility",
    "brawn": "Brawn",
    "presence": "Presence",
    "reason": "Reason",
    "power_level": "Power Level",
}

PARTS = (
    Part("Attributes", tuple(ATTRIBUTES)),
    Part("Combat skills", ("ranged_combat", "hand_to_hand", "mental_combat")),
    Part("Equipment", ("ranged_weapon", "melee_weapon", "defence_gear", "armour", "shield")),
    Part(
        "Resistances",
        ("natural_resistance", "resistance_bonus", "mental_resistance", "alteration_resistance"),
    ),
)


class Skill(Belonging):
    """This is any skill but the three for combat, with its usual attribute and equipment."""

    attribute: str = "reason"
    level: Rating = 1
    equipment: Rating = 0

    def summary(self) -> str:
        equipment = f", equipment {self.equipment}" if self.equipment else ""
        return f"level {self.level} with {ATTRIBUTES[self.attribute]}{equipment}"


class Character(Sheet):
    agility: Attribute = 2
    brawn: Attribute = 2
    presence: Attribute = 2
    reason: Attribute = 2
    power_level: Rating = Field(default=0, title="Power Level")

    ranged_combat: Rating = 0
    hand_to_hand: Rating = Field(default=0, title="Hand-to-hand")
    mental_combat: Rating = 0
    skills: tuple[Skill, ...] = ()

    ranged_weapon: Rating = 0
    melee_weapon: Rating = 0
    defence_gear: Rating = 0
    armour: Level = 0
    shield: Level = 0

    natural_resistance: Rating = Field(default=0, title="Natural DR")
    resistance_bonus: Rating = Field(default=0, title="Other DR bonus")
    mental_resistance: Rating = Field(default=0, title="Mental")
    alteration_resistance: Rating = Field(default=0, title="Alteration")

    forced: bool = False
    """They have forced an action, and owe their next turn for it."""
    forced_bonus: int = 0

    def fresh(self) -> Self:
        return super().fresh().after_sitting_out()

    def after_sitting_out(self) -> Self:
        return self.replace(forced=False, forced_bonus=0)

    def must_be_able(self) -> None:
        super().must_be_able()
        if self.forced:
            raise Refusal(f"{self.name} forced an action, and must sit out a turn first.")

    def rating(self, name: str) -> int:
        """Return an attribute, a skill or a piece of equipment, by its field's name."""
        return int(getattr(self, name))

    def attribute(self, name: str) -> tuple[str, int]:
        return ATTRIBUTES[name], self.rating(name)

    def most(self, track: str) -> int:
        return {
            "health": self.agility + self.brawn,
            "endurance": self.brawn + self.presence,
            "shield": self.shield,
        }[track]

    def resistance(self, harm: Harm) -> Terms:
        """Of Damage Resistance, only the best source and the best bonus count."""
        if harm is Harm.MENTAL:
            return itemised(("Mental Resistance", self.mental_resistance))
        if harm is Harm.ALTERATION:
            return itemised(("Alteration Resistance", self.alteration_resistance))
        sources = (
            ("Armour", armour_resistance(self.armour)),
            ("Natural DR", self.natural_resistance),
        )
        bonuses = ("Shield", self.left("shield")), ("DR bonus", self.resistance_bonus)
        return itemised(*(max(rivals, key=lambda each: each[1]) for rivals in (sources, bonuses)))

    def stats(self) -> tuple[Stat, ...]:
        tracks = ("health", "endurance", "shield")
        return tuple(self.track(track) for track in tracks if self.most(track))

    def share_unhurt(self) -> float:
        return self.share_left("health", "endurance")

    def helpless(self) -> str:
        return "" if self.left("health") and self.left("endurance") else "down"

    def tags(self) -> tuple[str, ...]:
        if self.helpless():
            return ("Down",)
        return ("Loses next turn",) if self.forced else ()

    def public_tags(self) -> tuple[str, ...]:
        return self.tags()

    def crisis(self) -> Crisis | None:
        if not self.left("health"):
            return Crisis(2, "Down", "No Health is left. They cannot act until they recover.")
        if not self.left("endurance"):
            return Crisis(1, "Down", "No Endurance is left. They cannot act until they recover.")
        return None


TABLES = load_tables(__package__, PartyTables[Character])

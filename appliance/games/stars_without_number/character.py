"""Defines a Stars Without Number character, their weapons and the game's tables."""

from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field

from appliance.games.kit.party.checks import Difficulty
from appliance.games.kit.party.definition import Part, PartyTables
from appliance.games.kit.party.fields import Belonging
from appliance.games.kit.party.roll import notation
from appliance.games.kit.party.sheet import Crisis, Sheet
from appliance.games.kit.table_files import load_tables
from appliance.games.kit.wording import signed
from appliance.games.values import Dice
from appliance.games.views import Stat

Modifier = Annotated[int, Field(ge=-3, le=3)]
SaveScore = Annotated[int, Field(ge=1, le=20)]

LAST_ROUND = 6
NPC_SAVE = 15
TOTAL_DEFENCE_AC = 2
"""This is a house figure: the book names total defence but gives it no effect."""


class Attribute(StrEnum):
    STRENGTH = "strength"
    DEXTERITY = "dexterity"
    CONSTITUTION = "constitution"
    INTELLIGENCE = "intelligence"
    WISDOM = "wisdom"
    CHARISMA = "charisma"


class Save(StrEnum):
    PHYSICAL = "physical"
    EVASION = "evasion"
    MENTAL = "mental"


class Condition(StrEnum):
    WELL = "well"
    UNCONSCIOUS = "unconscious"
    DYING = "mortally wounded"
    STABILISED = "stabilised"
    FRAGILE = "fragile"
    DEAD = "dead"


class Stance(StrEnum):
    """A stance costs a Main Action, and lasts until the character's turn in the next round."""

    DEFENDING = "total defence"
    DISENGAGED = "disengaged"


PARTS = (
    Part("Basics", ("level", "hit_points", "armour_class", "attack_bonus")),
    Part("Modifiers", tuple(Attribute)),
    Part("Saves", tuple(Save)),
    Part("NPC skill", ("skill_bonus",)),
)


class Weapon(Belonging):
    skill: str = "Shoot"
    uses: tuple[Attribute, ...] = (Attribute.DEXTERITY,)
    """The wielder takes the best of these."""
    count: int = Field(default=1, ge=1, le=8, title="Damage dice")
    sides: int = 6
    plus: int = Field(default=0, ge=0, le=20)
    shock: int = Field(default=0, ge=0, le=20)
    shock_ac: int = Field(default=15, ge=1, le=30, title="Shock harms AC")

    @property
    def dice(self) -> Dice:
        return Dice(count=self.count, sides=self.sides)

    def summary(self) -> str:
        damage = notation(self.dice) + (signed(self.plus) if self.plus else "")
        shock = f", Shock {self.shock}/AC {self.shock_ac}" if self.shock else ""
        return f"{self.skill}, {damage}{shock}"


UNARMED = Weapon(name="Unarmed", skill="Punch", uses=("strength", "dexterity"), sides=2)


class Character(Sheet):
    """The tracks are `hp` lost, `rounds` since a fall, and `nights` before healing can begin."""

    level: int = Field(default=1, ge=1, le=30, title="Level or HD")
    hit_points: int = Field(default=6, ge=1, le=200)
    armour_class: int = Field(default=10, ge=1, le=30, title="AC")
    attack_bonus: int = Field(default=0, ge=0, le=20)

    strength: Modifier = 0
    dexterity: Modifier = 0
    constitution: Modifier = 0
    intelligence: Modifier = 0
    wisdom: Modifier = 0
    charisma: Modifier = 0

    physical: SaveScore = 15
    evasion: SaveScore = 15
    mental: SaveScore = 15

    own_saves: tuple[Save, ...] = ()
    """These saves were edited. An NPC's others follow from its hit dice while they are 15."""

    skill_bonus: int = Field(default=1, ge=0, le=6, title="When good at it")
    skills: dict[str, int] = {}
    """A skill that is not here is lacking altogether, which is worse than level 0."""
    weapons: tuple[Weapon, ...] = ()
    condition: Condition = Condition.WELL
    stance: Stance | None = None

    def modifier(self, *attributes: Attribute) -> tuple[str, int]:
        """Return the best of these, with its name."""
        rated = ((each.capitalize(), int(getattr(self, each))) for each in attributes)
        return max(rated, key=lambda each: each[1])

    def save_score(self, save: Save) -> int:
        stored = int(getattr(self, save))
        if self.npc and stored == NPC_SAVE and save not in self.own_saves:
            return max(1, NPC_SAVE - self.level // 2)
        return stored

    def as_played(self) -> Self:
        return self.updated({save: self.save_score(save) for save in Save})

    def after_edit(self, changes: dict[str, object]) -> Self:
        own = tuple(save for save in Save if save in changes or save in self.own_saves)
        return self.updated(changes).replace(own_saves=own)

    def fresh(self) -> Self:
        return super().fresh().replace(condition=Condition.WELL, stance=None)

    def after_fight(self) -> Self:
        return super().after_fight().replace(stance=None)

    @property
    def defending(self) -> bool:
        return self.stance is Stance.DEFENDING and not self.helpless()

    @property
    def effective_ac(self) -> int:
        return self.armour_class + (TOTAL_DEFENCE_AC if self.defending else 0)

    def most(self, track: str) -> int:
        return self.hit_points

    def stats(self) -> tuple[Stat, ...]:
        return self.track("hp", "HP"), Stat(label="AC", value=self.effective_ac)

    def tags(self) -> tuple[str, ...]:
        tags = list(self.public_tags())
        if self.condition is Condition.DYING:
            tags.append(f"Round {self.spent('rounds')} of {LAST_ROUND}")
        elif self.spent("nights") and self.condition is not Condition.DEAD:
            tags.append(f"Nights until healing: {self.spent('nights')}")
        if bool(self.left("hp")) == bool(self.helpless()):
            # An old roll was corrected, or the sheet edited, and later rolls stood.
            tags.append("HP and condition disagree")
        return tuple(tags)

    def public_tags(self) -> tuple[str, ...]:
        condition = None if self.condition is Condition.WELL else self.condition
        stance = None if self.helpless() else self.stance
        return tuple(each.capitalize() for each in (condition, stance) if each)

    def share_unhurt(self) -> float:
        return self.share_left("hp")

    def helpless(self) -> str:
        if self.condition is Condition.STABILISED:
            return "still out cold"
        return "" if self.condition in (Condition.WELL, Condition.FRAGILE) else self.condition

    def crisis(self) -> Crisis | None:
        if self.condition is Condition.DEAD:
            return Crisis(2, "Dead", "Nothing more can be done for them.")
        if self.condition is Condition.DYING:
            effect = f"Stabilise them within {LAST_ROUND} rounds. Each round makes it 1 harder."
            return Crisis(1, "Mortally wounded", effect)
        return None


class Tables(PartyTables[Character]):
    medical_tools: tuple[Difficulty, ...]
    skills: dict[str, Attribute]
    weapons: tuple[Weapon, ...]


TABLES = load_tables(__package__, Tables)

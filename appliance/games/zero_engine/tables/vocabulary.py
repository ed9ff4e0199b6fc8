"""The game's fixed vocabulary."""

from enum import StrEnum
from typing import Self

MOST_STRESS = 10
MOST_INSTABILITY = 12
BROKEN = "Broken"
BASE_FORM = "Base"
UNARMED = "Unarmed"


class Word(StrEnum):
    """Read in any letter case, since people type these into files."""

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        return next((word for word in cls if word.value == str(value).strip().lower()), None)

    @property
    def label(self) -> str:
        return self.capitalize()


class Attribute(Word):
    STRENGTH = "strength"
    AGILITY = "agility"
    WITS = "wits"
    EMPATHY = "empathy"

    @property
    def short(self) -> str:
        return self.name[:3]

    @property
    def skills(self) -> tuple["Skill", ...]:
        return _SKILLS[self]


class Skill(Word):
    FORCE = "force"
    MELEE = "melee"
    STAMINA = "stamina"
    MARKSMANSHIP = "marksmanship"
    MOBILITY = "mobility"
    STEALTH = "stealth"
    CRAFTING = "crafting"
    OBSERVATION = "observation"
    SURVIVAL = "survival"
    HEALING = "healing"
    INSIGHT = "insight"
    PERSUASION = "persuasion"
    EBB = "ebb"

    @property
    def attribute(self) -> Attribute:
        """§3."""
        return next(attribute for attribute, skills in _SKILLS.items() if self in skills)


_SKILLS = {
    Attribute.STRENGTH: (Skill.FORCE, Skill.MELEE, Skill.STAMINA),
    Attribute.AGILITY: (Skill.MARKSMANSHIP, Skill.MOBILITY, Skill.STEALTH),
    Attribute.WITS: (Skill.CRAFTING, Skill.OBSERVATION, Skill.SURVIVAL),
    Attribute.EMPATHY: (Skill.HEALING, Skill.INSIGHT, Skill.PERSUASION, Skill.EBB),
}


class Trait(Word):
    """What a roll can be besides its attribute and skill. Dice modifiers name any of the three."""

    ALL = "all"
    SKILLS = "skills"
    """Any roll but a save."""
    ATTACK = "attack"
    RANGED = "ranged"
    CLOSE = "close"
    """A shot at point blank or Short range."""
    FAR = "far"
    """A shot at Long or Extreme range."""
    STRIKE = "strike"
    """A melee attack."""
    ARMED = "armed"
    """A melee attack with a weapon, natural ones included."""
    BLADED = "bladed"
    INITIATIVE = "initiative"


Tag = Attribute | Skill | Trait


class Track(Word):
    HEALTH = "health"
    RESOLVE = "resolve"


class Reach(Word):
    """How an attack is made, which picks its Critical Failure table (§18)."""

    RANGED = "ranged"
    MELEE = "melee"


class Range(Word):
    ENGAGED = "engaged"
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"
    EXTREME = "extreme"


class Mode(Word):
    SINGLE = "single"
    BURST = "burst"
    AUTO = "auto"


class Ammo(Word):
    STANDARD = "standard"
    AP = "ap"
    HE = "he"

    @property
    def label(self) -> str:
        return "Standard" if self is Ammo.STANDARD else self.name


class Account(Word):
    """The headings of the finance ledger (§24)."""

    SALARY = "salary"
    BPN = "bpn"
    ACCOMMODATION = "accommodation"
    DRUGS = "drugs"
    SUBSCRIPTIONS = "subscriptions"
    BULLET_TAX = "bullet tax"
    GEAR = "gear"
    OTHER = "other"

    @property
    def label(self) -> str:
        return "BPN rewards" if self is Account.BPN else self.title()

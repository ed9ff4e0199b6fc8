"""Defines the game's fixed terms, such as attributes, skills and ranges."""

from enum import StrEnum
from typing import Self

MOST_STRESS = 10
MOST_INSTABILITY = 12
BROKEN = "Broken"
BASE_FORM = "Base"
UNARMED = "Unarmed"


class Word(StrEnum):
    """A word is read in any letter case, since people type these into files."""

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        typed = str(value).strip().lower()
        return next((word for word in cls if word == typed), None)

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
        return next(attribute for attribute, skills in _SKILLS.items() if self in skills)


_SKILLS = {
    Attribute.STRENGTH: (Skill.FORCE, Skill.MELEE, Skill.STAMINA),
    Attribute.AGILITY: (Skill.MARKSMANSHIP, Skill.MOBILITY, Skill.STEALTH),
    Attribute.WITS: (Skill.CRAFTING, Skill.OBSERVATION, Skill.SURVIVAL),
    Attribute.EMPATHY: (Skill.HEALING, Skill.INSIGHT, Skill.PERSUASION, Skill.EBB),
}


class Trait(Word):
    """A dice modifier names an attribute, a skill, or one of these kinds of roll."""

    ALL = "all"
    SKILLS = "skills"
    """This is any roll but a save."""
    ATTACK = "attack"
    RANGED = "ranged"
    CLOSE = "close"
    """This is a shot at point blank or Short range."""
    FAR = "far"
    """This is a shot at Long or Extreme range."""
    STRIKE = "strike"
    """This is any melee attack."""
    ARMED = "armed"
    """This is a melee attack with a weapon, natural ones included."""
    BLADED = "bladed"
    INITIATIVE = "initiative"


Tag = Attribute | Skill | Trait


class Track(Word):
    HEALTH = "health"
    RESOLVE = "resolve"


class Reach(Word):
    """The reach of an attack picks its Critical Failure table (§18)."""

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
    """These are the headings of the finance ledger (§24)."""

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

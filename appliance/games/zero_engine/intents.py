"""What someone is about to roll."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from appliance.games.values import Value
from appliance.games.zero_engine.names import Ammo, Attribute, Mode, Range, Skill, Track


class SkillRoll(Value):
    type: Literal["skill"] = "skill"
    skill: Skill
    against: str | None = None
    """The lethal injury that this Stamina roll must hold off."""


class AttributeRoll(Value):
    type: Literal["attribute"] = "attribute"
    attribute: Attribute


class Attack(Value):
    type: Literal["attack"] = "attack"
    weapon: str
    mode: Mode = Mode.SINGLE
    ammo: Ammo = Ammo.STANDARD
    shots: int = 1
    range: Range = Range.SHORT
    """For a shot, ENGAGED is point blank."""
    target: str | None = None


class Casting(Value):
    type: Literal["casting"] = "casting"
    formula: str
    targets: tuple[str, ...] = ()
    attribute: Attribute = Attribute.STRENGTH
    hostile: bool = False
    """In a fight it is kept, to be repeated as an attack is."""


class Save(Value):
    type: Literal["save"] = "save"
    track: Track


class Initiative(Value):
    type: Literal["initiative"] = "initiative"
    skill: Skill


Task = Annotated[
    SkillRoll | AttributeRoll | Attack | Casting | Save | Initiative, Field(discriminator="type")
]


class Source(StrEnum):
    """Why a roll is waiting. They are taken in this order."""

    PICK = "pick"
    GM = "gm"
    INJURY = "injury"
    INITIATIVE = "initiative"
    TURN = "turn"


class Intent(Value):
    who: str | None = None
    task: Task | None = None
    """None when nobody has said what the roll is for."""
    modifier: int = 0
    showing_off: int = 0
    levers: tuple[str, ...] = ()
    source: Source = Source.PICK
    paid: bool = False
    """A reroll: its ammunition, Flux and Showing Off are already booked."""
    tapped: bool = False
    """Someone has changed this roll by touch, so it is no longer only the tray's guess."""
    place: int = 0
    """Tells apart several rolls that the GM has asked of one operative."""

    @property
    def key(self) -> str:
        """A new call replaces the waiting one with the same key."""
        if self.source in (Source.PICK, Source.TURN):
            return self.source
        injury = self.task.against if isinstance(self.task, SkillRoll) else None
        return f"{self.source}/{self.who}/{injury or self.place or ''}"

    @property
    def plain(self) -> bool:
        """Thrown with no Stress dice, and never pushed (§6, §13)."""
        return isinstance(self.task, Save | Initiative)

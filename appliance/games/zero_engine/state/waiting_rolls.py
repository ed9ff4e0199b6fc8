"""Defines rolls that wait for dice: an `Intent` is a new roll, and a `Due` is a follow-up."""

from enum import StrEnum
from typing import Annotated, Literal, assert_never

from pydantic import Field

from appliance.games.values import Value
from appliance.games.zero_engine.tables import durations
from appliance.games.zero_engine.tables.vocabulary import (
    Ammo,
    Attribute,
    Mode,
    Range,
    Reach,
    Skill,
    Track,
)


class SkillRoll(Value):
    type: Literal["skill"] = "skill"
    skill: Skill
    against: str | None = None
    """This Stamina roll must hold off the lethal injury of this name."""
    patient: str | None = None
    """This Healing roll is first aid for the operative with this id."""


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
    caught: tuple[str, ...] = ()
    """These others are in the blast of an area weapon."""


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
    """Says why a roll is waiting. Waiting rolls are taken in this order."""

    PICK = "pick"
    GM = "gm"
    INJURY = "injury"
    INITIATIVE = "initiative"
    PHONE = "phone"
    """A player picked it on their own phone. Each operative may have one such roll waiting."""
    TURN = "turn"


class Intent(Value):
    who: str | None = None
    task: Task | None = None
    """It is None when nobody has said what the roll is for."""
    modifier: int = 0
    showing_off: int = 0
    levers: tuple[str, ...] = ()
    source: Source = Source.PICK
    paid: bool = False
    """This is a reroll, so its ammunition, Flux and Showing Off are already booked."""
    tapped: bool = False
    """Someone has changed this roll by touch, so it is no longer only the tray's guess."""
    unaimed: bool = False
    """This attack has lost its target or never had one, so its throw asks for one."""
    contest: str | None = None
    """It is part of the group roll or opposed roll with this id."""
    place: int = 0
    """This tells apart several rolls that the GM has asked of one operative."""

    @property
    def key(self) -> str:
        """A new call replaces the waiting one with the same key."""
        if self.source in (Source.PICK, Source.TURN):
            return self.source
        injury = self.task.against if isinstance(self.task, SkillRoll) else None
        return f"{self.source}/{self.who}/{injury or self.place or ''}"

    @property
    def plain(self) -> bool:
        """A plain roll has no Stress dice, and is never pushed (§6, §13)."""
        return isinstance(self.task, Save | Initiative)


class _Due(Value):
    id: str = ""
    """`OutcomeBuilder.owe` sets it."""
    who: str | None
    group: str = ""
    """Dues of one group are alternatives: settling one ends them all."""


class PanicDue(_Due):
    type: Literal["panic"] = "panic"
    stress: int = 0
    """It is for a roll that is nobody's. An operative's Stress is read from their sheet."""


class FailureDue(_Due):
    type: Literal["failure"] = "failure"
    reach: Reach | None = None
    weapon: str | None = None


class ArmourDue(_Due):
    type: Literal["armour"] = "armour"
    dice: int
    damage: int
    """This is what is left after Auto Armor."""


class InjuryDue(_Due):
    type: Literal["injury"] = "injury"
    track: Track


class HarmDue(_Due):
    """A table has given its damage as dice."""

    type: Literal["harm"] = "harm"
    cause: str
    amount: str


class InstabilityDue(_Due):
    type: Literal["instability"] = "instability"
    penalty: int = 0


class MorphPanicDue(_Due):
    type: Literal["morph-panic"] = "morph-panic"


class NpcDue(_Due):
    """The GM throws an NPC's roll in the tray. With a target, it is an attack."""

    type: Literal["npc"] = "npc"
    name: str
    dice: int
    target: str | None = None
    damage: int = 0
    ap: int = 0
    ebb: bool = False
    needs: int = 1
    """It hits with this many successes."""
    skill: Skill | None = None


class ResistDue(_Due):
    type: Literal["resist"] = "resist"
    formula: str
    dice: int
    needed: int
    """This many successes resist it."""


Due = Annotated[
    PanicDue
    | FailureDue
    | ArmourDue
    | InjuryDue
    | HarmDue
    | InstabilityDue
    | MorphPanicDue
    | NpcDue
    | ResistDue,
    Field(discriminator="type"),
]


def name_of(due: Due) -> str:
    match due:
        case PanicDue():
            return "Panic check"
        case FailureDue():
            return "Critical Failure"
        case ArmourDue():
            return "Armour"
        case InjuryDue(track=track):
            return "Physical critical" if track is Track.HEALTH else "Mental critical"
        case HarmDue(cause=cause):
            return cause
        case InstabilityDue():
            return "Instability check"
        case MorphPanicDue():
            return "Morph Panic"
        case NpcDue(name=name):
            return name
        case ResistDue(formula=formula):
            return f"Resist {formula}"
        case _:
            assert_never(due)


def dice_for(due: Due) -> int:
    match due:
        case FailureDue() | InjuryDue():
            return 2
        case ArmourDue(dice=dice) | NpcDue(dice=dice) | ResistDue(dice=dice):
            return dice
        case HarmDue(amount=amount):
            return durations.dice_in(amount)
        case _:
            return 1

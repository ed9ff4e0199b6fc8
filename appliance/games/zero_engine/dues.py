"""Follow-up dice that are owed."""

from typing import Annotated, Literal

from pydantic import Field

from appliance.games.values import Value
from appliance.games.zero_engine.names import Reach, Track


class _Due(Value):
    id: str = ""
    """Given by `Booking.owe`."""
    who: str | None
    group: str = ""
    """Dues of one group are alternatives: settling one ends them all."""


class PanicDue(_Due):
    type: Literal["panic"] = "panic"
    stress: int = 0
    """For a roll that is nobody's. An operative's Stress is read from their sheet."""


class FailureDue(_Due):
    type: Literal["failure"] = "failure"
    reach: Reach | None = None
    weapon: str | None = None


class ArmourDue(_Due):
    type: Literal["armour"] = "armour"
    dice: int
    damage: int
    """What is left after Auto Armor."""


class InjuryDue(_Due):
    type: Literal["injury"] = "injury"
    track: Track


class HarmDue(_Due):
    """Damage that a table gives as dice."""

    type: Literal["harm"] = "harm"
    cause: str
    amount: str


class InstabilityDue(_Due):
    type: Literal["instability"] = "instability"
    penalty: int = 0


class MorphPanicDue(_Due):
    type: Literal["morph-panic"] = "morph-panic"


class NpcDue(_Due):
    """An NPC's roll, which the GM throws in the tray. With a target, it is an attack."""

    type: Literal["npc"] = "npc"
    name: str
    dice: int
    target: str | None = None
    damage: int = 0
    ap: int = 0
    ebb: bool = False


Due = Annotated[
    PanicDue
    | FailureDue
    | ArmourDue
    | InjuryDue
    | HarmDue
    | InstabilityDue
    | MorphPanicDue
    | NpcDue,
    Field(discriminator="type"),
]

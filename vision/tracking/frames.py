"""Pictures with their times: every frame as it comes, and the resting ones worth reading."""

from dataclasses import dataclass, field

from vision.dice import Picture
from vision.tracking.traces import Traces


@dataclass(frozen=True, slots=True, eq=False)
class Frame:
    """The arrays may be the camera's own buffers: whoever keeps one past its turn copies it."""

    at: float
    """Seconds that never run backwards: time in the video, or a live camera's monotonic clock."""
    picture: Picture = field(repr=False)
    small: Picture | None = field(default=None, repr=False)
    """The same view at 480 pixels or more across, if the camera gives it for nothing."""
    after_end: bool = False
    """A video is over, and this repeats its last frame."""


@dataclass(frozen=True, slots=True, eq=False)
class Still:
    """A copy of a frame in which the dice lie still, and what was seen on the way there."""

    at: float
    since: float
    """When the dice stopped. Further looks at one rest share it."""
    picture: Picture = field(repr=False)
    traces: Traces = field(repr=False)
    opening: bool = False
    """The camera's first frame, or its first after being lost. Nothing need be at rest in it."""
    cut_short: bool = False
    """A video ended before these dice were seen to stop, so they may not have."""

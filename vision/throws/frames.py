"""One picture from a camera or a recording, with its time."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from vision.dice import Picture


@dataclass(frozen=True, slots=True, eq=False)
class Frame:
    """The arrays may be the camera's own buffers: whoever keeps one past the next frame copies it."""

    at: float
    """Seconds that never run backwards: time in the video, or a live camera's monotonic clock."""
    picture: Picture = field(repr=False)
    small: NDArray[np.uint8] | None = field(default=None, repr=False)
    """The same view at 320 pixels or more across, grey or colour, if the camera gives it free."""

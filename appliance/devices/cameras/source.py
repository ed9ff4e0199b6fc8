"""Declares the interface that every source of frames implements."""

from typing import Protocol

from vision.tracking.frames import Frame

__all__ = ["CameraLost", "Frame", "FrameSource"]


class CameraLost(Exception):
    """The camera is absent, unplugged or stalled. The message gives the cause and the remedy."""


class FrameSource(Protocol):
    """Use a source from one thread. A camera is opened by the first `read`, not on creation."""

    @property
    def name(self) -> str:
        """Return a name for people, such as "Pi camera", "Webcam 0" or a file's name."""

    def read(self) -> Frame | None:
        """Wait for the next frame. Return None once a recording has ended.

        Within two seconds of a stall, this releases the device and raises `CameraLost`. The next
        call tries to open it again.
        """

    def close(self) -> None:
        """Release the device. This may be called twice."""

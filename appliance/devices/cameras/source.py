"""Where frames come from: the Pi camera, a webcam, a video file or the demo tray."""

from typing import Protocol

from vision.tracking.frames import Frame

__all__ = ["CameraLost", "Frame", "FrameSource"]


class CameraLost(Exception):
    """The camera is absent, unplugged or stalled. The message gives the cause and the remedy."""


class FrameSource(Protocol):
    """Used from one thread. Making a camera's source opens nothing; the first `read` does."""

    @property
    def name(self) -> str:
        """For people: "Pi camera", "Webcam 0", "Demo tray", a file's name."""

    def read(self) -> Frame | None:
        """Wait for the next frame; None once a recording has ended.

        Raises `CameraLost` within two seconds of a stall, having let go of the device. The next
        call tries to open it afresh, so the caller mends a lost camera by calling again.
        """

    def close(self) -> None:
        """Let go of the device. May be called twice."""

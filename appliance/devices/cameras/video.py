"""A recording as a frame source."""

import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import numpy as np

from vision.dice import Picture
from vision.tracking.frames import Frame

MOST_PIXELS = 7680 * 4320

CUT_SHORT = "The video ends before the last dice are seen at rest: check that roll."

_HELD_FRAME = 0.1  # seconds between the repeats of a frame that stays on show
_LONGEST_HOLD = 3.0  # and the most of them that are worth making up between two real frames
_LAST_HOLD = 0.7  # seconds for which the last frame is repeated, so that its dice are read
_USUAL_RATE = 30.0

# OpenCV reads this once, before its first video. What is wrong with one is said in our own words.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")


class BadVideo(ValueError):
    """The message names the file and the cause."""


class VideoFile:
    """A `live` one plays in real time and then holds its last frame, as a camera would.

    Any other holds it just long enough to be read. No frame is ever skipped, so a slow machine
    sees the same throws as a quick one.
    """

    def __init__(
        self,
        path: Path,
        live: bool,
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self.name = path.name
        self.warning: str | None = None
        """Set at the end of a video that is shorter than it says it is."""
        self._path, self._live, self._clock, self._sleep = path, live, clock, sleep
        self._capture, first = _open(path)
        rate = self._capture.get(cv2.CAP_PROP_FPS)
        self._step = 1 / (rate if 1 <= rate <= 1000 else _USUAL_RATE)
        self.seconds = max(0.0, self._capture.get(cv2.CAP_PROP_FRAME_COUNT)) * self._step
        """The length that the file claims; 0 if it claims none."""
        self._frames = self._play(first)
        self._began: float | None = None

    def read(self) -> Frame | None:
        frame = next(self._frames, None)
        if self._live and frame is not None:
            if self._began is None:
                self._began = self._clock()
            self._sleep(max(0.0, self._began + frame.at - self._clock()))
        return frame

    def close(self) -> None:
        self._capture.release()

    def _play(self, first: Picture) -> Iterator[Frame]:
        last = Frame(0.0, first)
        origin = self._stamp()
        yield last
        while (picture := _next_picture(self._capture)) is not None:
            at = self._stamp() - origin
            if not last.at < at <= last.at + _LONGEST_HOLD:
                origin += at - last.at - (_LONGEST_HOLD if at > last.at else self._step)
                at = self._stamp() - origin
            # Some recorders leave out frames in which nothing changes.
            while at - last.at > 2.5 * _HELD_FRAME:
                yield (last := Frame(last.at + _HELD_FRAME, last.picture))
            yield (last := Frame(at, picture))
        if self.seconds - last.at > max(3.5 * self._step, 0.25):
            self.warning = f"{self._path}: cut off after {last.at:.1f} s of {self.seconds:.1f} s"
        end = last.at
        while self._live or last.at < end + _LAST_HOLD:
            yield (last := Frame(last.at + _HELD_FRAME, last.picture, after_end=True))

    def _stamp(self) -> float:
        return self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000


def _open(path: Path) -> tuple[cv2.VideoCapture, Picture]:
    try:
        with path.open("rb") as file:
            if not file.read(1):
                raise BadVideo(f"{path}: the file is empty")
    except OSError as error:
        raise BadVideo(f"{path}: {(error.strerror or 'cannot be read').lower()}") from error
    cv2.setLogLevel(0)
    # An absolute path, so that FFmpeg never takes a name with a colon in it for an address.
    capture = cv2.VideoCapture(str(path.absolute()), cv2.CAP_FFMPEG)
    width, height = capture.get(cv2.CAP_PROP_FRAME_WIDTH), capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
    if width * height > MOST_PIXELS:
        raise BadVideo(f"{path}: {width:.0f}x{height:.0f} is larger than 8K video")
    # FFmpeg will play a text file as a terminal would show it.
    is_text = int(capture.get(cv2.CAP_PROP_FOURCC)).to_bytes(4, "little", signed=True) == b"ansi"
    if is_text or (first := _next_picture(capture)) is None:
        raise BadVideo(f"{path}: not a video, or cut off before its index or first frame")
    if cv2.haveImageReader(str(path)) and capture.get(cv2.CAP_PROP_FRAME_COUNT) < 2:
        raise BadVideo(f"{path}: a still picture, not a video; try `zerotray read`")
    return capture, first


def _next_picture(capture: cv2.VideoCapture) -> Picture | None:
    decoded, picture = capture.read()
    return np.asarray(picture, np.uint8) if decoded else None

"""Reads frames from a video file."""

import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import numpy as np

from appliance.games.game import Refusal
from vision.dice import Picture
from vision.tracking.frames import Frame

MOST_PIXELS = 7680 * 4320  # Frames larger than 8K could exhaust a Pi's memory.

CUT_SHORT = "The video ends before the last dice are seen at rest: check that roll."

_REPEAT_SECONDS = 0.1  # A frame that stays on show is repeated this often, for the watcher.
_LEAST_GAP_SECONDS = 2.5 * _REPEAT_SECONDS  # A shorter gap is only a low frame rate.
_LONGEST_GAP_SECONDS = 3.0  # A gap that is cut to this is still too long for a late die.
_LAST_HOLD_SECONDS = 0.7  # The last frame is repeated this long, so that its dice are read.
_DEFAULT_FPS, _MOST_FPS = 30.0, 1000  # A file that claims a higher rate has a wrong header.
_SLACK_FRAMES, _SLACK_SECONDS = 3.5, 0.25  # An intact file may overstate its length by this much.

# OpenCV reads this once, before its first video. It silences FFmpeg's own messages.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")


class BadVideo(Refusal):
    """The message names the file and the cause."""


class VideoFile:
    """Plays a file without skipping frames, so that a slow machine sees the same throws.

    A `live` one plays in real time and then repeats its last frame for ever, as a camera would. Any
    other repeats it just long enough to be read.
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
        """This is set at the end of a video that is shorter than its header claims."""
        self._path, self._live, self._clock, self._sleep = path, live, clock, sleep
        self._capture, first = _open(path)
        rate = self._capture.get(cv2.CAP_PROP_FPS)
        self._step = 1 / (rate if 1 <= rate <= _MOST_FPS else _DEFAULT_FPS)
        self.seconds = max(0.0, self._capture.get(cv2.CAP_PROP_FRAME_COUNT)) * self._step
        """This is the length that the file claims, or 0 if it claims none."""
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
            if not last.at < at <= last.at + _LONGEST_GAP_SECONDS:
                origin += at - last.at - (_LONGEST_GAP_SECONDS if at > last.at else self._step)
                at = self._stamp() - origin
            # Some recorders leave out frames in which nothing changes.
            while at - last.at > _LEAST_GAP_SECONDS:
                yield (last := Frame(last.at + _REPEAT_SECONDS, last.picture))
            yield (last := Frame(at, picture))
        if self.seconds - last.at > max(_SLACK_FRAMES * self._step, _SLACK_SECONDS):
            self.warning = f"{self._path}: cut off after {last.at:.1f} s of {self.seconds:.1f} s"
        end = last.at
        while self._live or last.at < end + _LAST_HOLD_SECONDS:
            yield (last := Frame(last.at + _REPEAT_SECONDS, last.picture, after_end=True))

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
    # The path is absolute, so that FFmpeg never takes a name with a colon for an address.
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

"""Saves the seconds before a doubted or corrected roll, as a video for `zerotray replay`.

Resting frames are kept at full size for the reader, and moving ones small for the watcher. Only the
tray is saved to disk, or only the resting dice if the tray has no outline.
"""

import logging
import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.calibration import Calibration
from vision.dice import Array, Die, Picture
from vision.privacy import (
    Patch,
    blanked,
    extended,
    nearest_kept,
    patches_of,
    size_of,
    tray_mask,
    usual_width,
)
from vision.tracking.frames import Frame, Still

MOST_SECONDS = 15.0  # This holds a roll and its push, once waits are shortened.
MOST_RECORDINGS = 20  # This covers an evening's doubts and corrections.
MOST_BYTES = 200_000_000  # Recordings must leave room on the card for campaigns.
MOST_BUFFER_BYTES = 24_000_000  # This is a small part of a 2 GB Pi's memory.

_FPS = 15  # The watcher needs no more.
_LEAST_GAP_SECONDS = 0.9 / _FPS  # The slack keeps every second frame of a jittery 30 Hz camera.
_MOVING_PIXELS = 384  # The watcher needs no more along a moving frame's longer side.
_JPEG_QUALITY = 95  # Lower quality could change how a replayed die is read.
_SHORTEST_REST_SECONDS = 0.2  # A replay must see the dice lie still.
_LAST_REST_SECONDS = 0.5  # The video ends on a rest that is long enough to be read.
_LONGEST_REST_SECONDS = 3.0  # A wait that is cut to this is still too long for a late die.

_log = logging.getLogger(__name__)


@dataclass(slots=True)
class _BufferedFrame:
    at: float
    jpeg: Array
    rest: float | None
    """This is the time at which the dice stopped, or None while they move."""
    taken_at: float
    dice: Sequence[Patch] = ()
    """These are set once the reader has seen this frame."""

    def picture(self) -> Picture:
        return np.asarray(cv2.imdecode(self.jpeg, cv2.IMREAD_COLOR), np.uint8)


_Clip = Sequence[tuple[_BufferedFrame, int]]
"""Each buffered frame comes with the number of video frames for which it is shown."""


class BlackBox:
    """No method waits for the disk or raises a disk error, so a full card loses only the video."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._recorded_at = self._rest = -math.inf
        # Only the encoder's thread uses the buffer, so that a slow write cannot hold it up.
        self._buffer: deque[_BufferedFrame] = deque()
        self._bytes = 0
        self._encoder = ThreadPoolExecutor(1, "black-box-encoder")
        self._writer = ThreadPoolExecutor(1, "black-box-writer")

    def record(self, frame: Frame, still: Still | None, moving: bool) -> None:
        """Buffer a frame. Call this on the camera's thread, with the watcher's result for it."""
        if still is not None:
            if still.at - still.since < _LONGEST_REST_SECONDS:
                shown_from = still.at if still.since == self._rest else still.since
                self._rest = still.since
                self._encoder.submit(self._encode, shown_from, still.picture, still.since, still.at)
        elif moving and frame.at - self._recorded_at > _LEAST_GAP_SECONDS:
            self._recorded_at = frame.at
            picture = frame.picture if frame.small is None else frame.small
            scale = _MOVING_PIXELS / max(picture.shape)
            small = cv2.resize(picture, None, fx=scale, fy=scale)
            self._encoder.submit(self._encode, frame.at, small, None, frame.at)

    def note_dice(self, still: Still, dice: Iterable[Die]) -> None:
        """Record where the dice lie in a still, once it has been read."""
        self._encoder.submit(self._note, still.at, patches_of(dice))

    def keep(self, at: float, reason: str, tray: Calibration | None = None) -> None:
        """Save what led up to the rest at frame time `at`, if it is still in the buffer.

        `reason` goes in the file's name. The empty `tray` is saved beside it, for `--empty`.
        """
        self._encoder.submit(self._select_clip, at, reason, tray)

    def close(self) -> None:
        self._encoder.shutdown()
        self._writer.shutdown()

    def _encode(self, at: float, picture: Array, rest: float | None, taken_at: float) -> None:
        jpeg = cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY))[1]
        self._buffer.append(_BufferedFrame(at, jpeg, rest, taken_at))
        self._bytes += jpeg.nbytes
        while self._bytes > MOST_BUFFER_BYTES:
            self._bytes -= self._buffer.popleft().jpeg.nbytes

    def _note(self, taken_at: float, dice: Sequence[Patch]) -> None:
        for each in self._buffer:
            if each.taken_at == taken_at:
                each.dice = dice

    def _select_clip(self, at: float, reason: str, tray: Calibration | None) -> None:
        if clip := _leading_up_to(at, self._buffer):
            self._writer.submit(self._save, clip, reason, tray)

    def _save(self, clip: _Clip, reason: str, tray: Calibration | None) -> None:
        unfinished = self._folder / "unfinished.mp4"
        first = clip[0][0].picture()
        size = size_of(first)
        dice = [die for each, _ in clip for die in each.dice]
        tray = tray and tray.scaled_to(first)
        if tray and (width := usual_width(dice)):
            tray = tray.with_die_width(width)
        outline = _outline_throughout(clip, tray) if tray else None
        mask = tray_mask(size, outline, dice)
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            number = 1 + max(map(_number, _recordings(self._folder)), default=0)
            shots = _only_dice(clip, mask) if outline is None else _only_tray(clip, mask)
            _write_video(unfinished, shots, size)
            video = unfinished.replace(self._folder / f"{number:06}-{reason}.mp4")
            if tray is not None and outline is not None:
                empty = extended(_resized(tray.empty, size), nearest_kept(mask))
                video.with_suffix(".jpg").write_bytes(cv2.imencode(".jpg", empty)[1].tobytes())
            _prune(self._folder)
        except OSError as error:
            _log.warning("The black box could not save to %s: %s", self._folder, error)


def _leading_up_to(at: float, buffer: Sequence[_BufferedFrame]) -> _Clip:
    """Select the last seconds before `at`, starting and ending at a rest."""
    earlier = [each for each in buffer if each.at <= at]
    clip: list[tuple[_BufferedFrame, int]] = []
    until, frames_left = at + _LAST_REST_SECONDS, MOST_SECONDS * _FPS
    for each in reversed(earlier):
        shortest = 1 / _FPS if each.rest is None else _SHORTEST_REST_SECONDS
        longest = _LONGEST_REST_SECONDS - (0 if each.rest is None else each.at - each.rest)
        frames = round(max(shortest, min(until - each.at, longest)) * _FPS)
        if (frames_left := frames_left - frames) < 0:
            break
        clip.append((each, frames))
        until = each.at
    while clip and clip[-1][0].rest is None:
        clip.pop()
    return clip[::-1]


def _outline_throughout(clip: _Clip, tray: Calibration) -> Array | None:
    """Return the tray's outline, or None unless the tray lies within it at every rest."""
    outlines = [tray.tray_in(each.picture()) for each, _ in clip if each.rest is not None]
    return None if any(outline is None for outline in outlines) else outlines[0]


def _only_tray(clip: _Clip, mask: Array) -> Iterator[tuple[Picture, int]]:
    nearest = nearest_kept(mask)
    for each, frames in clip:
        yield extended(_resized(each.picture(), size_of(mask)), nearest), frames


def _only_dice(clip: _Clip, mask: Array) -> Iterator[tuple[Picture, int]]:
    """Show each rest until the next, as glimpses of a hand would replay as rolling dice."""
    shown = clip[0][0].picture()
    floor = _floor_colour(shown)
    for each, frames in clip:
        if each.rest is not None:
            shown = _resized(each.picture(), size_of(mask))
        yield blanked(shown, mask, floor), frames


def _floor_colour(picture: Picture) -> tuple[int, ...]:
    """Return the median colour of the middle of the picture, where the tray's floor is."""
    height, width = picture.shape[:2]
    middle = picture[height // 4 : -height // 4 : 4, width // 4 : -width // 4 : 4]
    return tuple(int(level) for level in np.median(middle, (0, 1)))


def _resized(picture: Picture, size: tuple[int, int]) -> Picture:
    return np.asarray(cv2.resize(picture, size), np.uint8)


def _write_video(path: Path, shots: Iterable[tuple[Picture, int]], size: tuple[int, int]) -> None:
    video = cv2.VideoWriter(str(path.absolute()), cv2.VideoWriter.fourcc(*"mp4v"), _FPS, size)
    if not video.isOpened():
        raise OSError("the video could not be created")
    for picture, frames in shots:
        for _ in range(frames):
            video.write(picture)
    video.release()


def _recordings(folder: Path) -> list[Path]:
    return sorted(folder.glob("[0-9]" * 6 + "-*.mp4"))


def _number(recording: Path) -> int:
    """Recordings are numbered, not dated, because a Pi's clock jumps."""
    return int(recording.name[:6])


def _prune(folder: Path) -> None:
    size = 0
    for count, video in enumerate(reversed(_recordings(folder)), 1):
        files = [file for file in (video, video.with_suffix(".jpg")) if file.exists()]
        size += sum(file.stat().st_size for file in files)
        if count > MOST_RECORDINGS or size > MOST_BYTES:
            for file in files:
                file.unlink()

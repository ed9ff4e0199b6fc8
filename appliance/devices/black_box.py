"""Keeps the seconds before a doubted or corrected roll, as a video that `zerotray replay` takes.

Resting frames are kept whole, as the reader saw them, and moving ones small, as the watcher did.
Whole frames stay in memory: only the tray is saved, or with no outline only the resting dice.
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

MOST_SECONDS = 15.0
MOST_RECORDINGS = 20
MOST_BYTES = 200_000_000
MOST_MEMORY = 24_000_000

_FPS = 15
_SMALL = 384  # pixels along the longer side
_SHORTEST_REST = 0.2
_LONGEST_REST = 3.0  # seconds; a longer wait is cut to this, which is still too long for a late die

_log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Exposure:
    at: float
    jpeg: Array
    rest: float | None
    """When the dice stopped; None while they move."""
    taken_at: float
    dice: Sequence[Patch] = ()
    """Set once the reader has seen this frame."""

    def picture(self) -> Picture:
        return np.asarray(cv2.imdecode(self.jpeg, cv2.IMREAD_COLOR), np.uint8)


_Cut = Sequence[tuple[_Exposure, int]]
"""Exposures, each with the number of frames for which it is shown."""


class BlackBox:
    """No method waits for the disk or raises for it: a full card costs only the recording."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._recorded_at = self._rest = -math.inf
        # The reel belongs to the packer's thread, which a slow write must not hold up.
        self._reel: deque[_Exposure] = deque()
        self._bytes = 0
        self._packer = ThreadPoolExecutor(1, "black-box-packer")
        self._writer = ThreadPoolExecutor(1, "black-box-writer")

    def record(self, frame: Frame, still: Still | None, moving: bool) -> None:
        """Call on the camera's thread, with each frame and what the watcher made of it."""
        if still is not None:
            if still.at - still.since < _LONGEST_REST:
                shown_from = still.at if still.since == self._rest else still.since
                self._rest = still.since
                self._packer.submit(self._pack, shown_from, still.picture, still.since, still.at)
        elif moving and frame.at - self._recorded_at > 0.9 / _FPS:
            self._recorded_at = frame.at
            picture = frame.picture if frame.small is None else frame.small
            scale = _SMALL / max(picture.shape)
            small = cv2.resize(picture, None, fx=scale, fy=scale)
            self._packer.submit(self._pack, frame.at, small, None, frame.at)

    def note_dice(self, still: Still, dice: Iterable[Die]) -> None:
        """Call with the dice that lie in each still, once it has been read."""
        self._packer.submit(self._note, still.at, patches_of(dice))

    def keep(self, at: float, reason: str, tray: Calibration | None = None) -> None:
        """Save what led up to the rest seen at frame time `at`, if that is still remembered.

        `reason` is a word for the file's name. The empty `tray` is saved beside it, for `--empty`.
        """
        self._packer.submit(self._cut, at, reason, tray)

    def close(self) -> None:
        """Finish what is being saved."""
        self._packer.shutdown()
        self._writer.shutdown()

    def _pack(self, at: float, picture: Array, rest: float | None, taken_at: float) -> None:
        jpeg = cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, 95))[1]
        self._reel.append(_Exposure(at, jpeg, rest, taken_at))
        self._bytes += jpeg.nbytes
        while self._bytes > MOST_MEMORY:
            self._bytes -= self._reel.popleft().jpeg.nbytes

    def _note(self, taken_at: float, dice: Sequence[Patch]) -> None:
        for each in self._reel:
            if each.taken_at == taken_at:
                each.dice = dice

    def _cut(self, at: float, reason: str, tray: Calibration | None) -> None:
        if cut := _leading_up_to(at, self._reel):
            self._writer.submit(self._save, cut, reason, tray)

    def _save(self, cut: _Cut, reason: str, tray: Calibration | None) -> None:
        unfinished = self._folder / "unfinished.mp4"
        first = cut[0][0].picture()
        size = size_of(first)
        dice = [die for each, _ in cut for die in each.dice]
        tray = tray and tray.scaled_to(first)
        if tray and (width := usual_width(dice)):
            tray = tray.with_die_width(width)
        outline = _outline_throughout(cut, tray) if tray else None
        mask = tray_mask(size, outline, dice)
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            number = 1 + max(map(_number, _recordings(self._folder)), default=0)
            shots = _only_dice(cut, mask) if outline is None else _only_tray(cut, mask)
            _write_video(unfinished, shots, size)
            video = unfinished.replace(self._folder / f"{number:06}-{reason}.mp4")
            if tray is not None and outline is not None:
                empty = extended(_resized(tray.empty, size), nearest_kept(mask))
                video.with_suffix(".jpg").write_bytes(cv2.imencode(".jpg", empty)[1].tobytes())
            _prune(self._folder)
        except OSError as error:
            _log.warning("The black box could not save to %s: %s", self._folder, error)


def _leading_up_to(at: float, reel: Sequence[_Exposure]) -> _Cut:
    """The last seconds, from a rest to a rest."""
    earlier = [each for each in reel if each.at <= at]
    cut: list[tuple[_Exposure, int]] = []
    until, frames_left = at + 0.5, MOST_SECONDS * _FPS
    for each in reversed(earlier):
        shortest = 1 / _FPS if each.rest is None else _SHORTEST_REST
        longest = _LONGEST_REST - (0 if each.rest is None else each.at - each.rest)
        frames = round(max(shortest, min(until - each.at, longest)) * _FPS)
        if (frames_left := frames_left - frames) < 0:
            break
        cut.append((each, frames))
        until = each.at
    while cut and cut[-1][0].rest is None:
        cut.pop()
    return cut[::-1]


def _outline_throughout(cut: _Cut, tray: Calibration) -> Array | None:
    """None unless the tray lies within its outline at every rest."""
    outlines = [tray.tray_in(each.picture()) for each, _ in cut if each.rest is not None]
    return None if any(outline is None for outline in outlines) else outlines[0]


def _only_tray(cut: _Cut, mask: Array) -> Iterator[tuple[Picture, int]]:
    nearest = nearest_kept(mask)
    for each, frames in cut:
        yield extended(_resized(each.picture(), size_of(mask)), nearest), frames


def _only_dice(cut: _Cut, mask: Array) -> Iterator[tuple[Picture, int]]:
    """Each rest is shown until the next: glimpses of a hand would replay as rolling dice."""
    shown = cut[0][0].picture()
    floor = _commonest_colour(shown)
    for each, frames in cut:
        if each.rest is not None:
            shown = _resized(each.picture(), size_of(mask))
        yield blanked(shown, mask, floor), frames


def _commonest_colour(picture: Picture) -> tuple[int, ...]:
    """In the middle of the picture, where the tray's floor is."""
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

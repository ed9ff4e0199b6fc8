"""Labelled videos, and how well `zerotray replay` follows them."""

import json
from dataclasses import astuple, dataclass
from pathlib import Path

from appliance.devices.cameras.video import VideoFile
from appliance.runtime.replay import rolls_in, sightings_in
from vision import Calibration, load_picture
from vision.colours.shades import parse_colour
from vision.lessons import Lessons

_EARLIEST, _LATEST = -0.2, 1.5  # seconds from a roll's rest, in which a line counts as its own


@dataclass(frozen=True)
class Roll:
    at_rest: float
    pushed: bool
    base: list[int]
    stress: list[int]


@dataclass(frozen=True)
class Clip:
    video: Path
    rolls: list[Roll]
    stress_colour: str = "yellow"
    empty: Path | None = None


@dataclass(frozen=True)
class Score:
    rolls: int = 0
    right: int = 0
    asked: int = 0
    silent: int = 0
    extra: int = 0
    waits: tuple[float, ...] = ()
    misses: tuple[str, ...] = ()

    @property
    def wait(self):
        return sum(self.waits) / max(1, len(self.waits))

    def __add__(self, other):
        return Score(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))

    def __str__(self):
        return (
            f"right {self.right}/{self.rolls}  asked {self.asked}  silent {self.silent}"
            f"  lost {self.rolls - len(self.waits)}  extra {self.extra}"
            f"  wait {1000 * self.wait:.0f} ms"
        )


def labelled_clips(folder):
    for path in sorted(folder.glob("*.json")):
        labels = json.loads(path.read_text())
        if "rolls" in labels:
            rolls = [Roll(**roll) for roll in labels["rolls"]]
            yield Clip(path.with_suffix(".mp4"), rolls, labels["stress_colour"])
        for clip in labels.get("clips", ()):
            yield Clip(
                folder / clip["file"],
                [Roll(**roll) for roll in clip["rolls"]],
                clip["stress_colour"],
            )
        for video in labels.get("videos", ()):
            roll = Roll(video["rest_frames"][0] / video["fps"], False, video["values"], [])
            yield Clip(folder / video["file"], [roll], empty=folder / labels["background"])


def score(clip):
    stress = parse_colour(clip.stress_colour)
    tray = clip.empty and Calibration.of(load_picture(clip.empty))
    frames = iter(VideoFile(clip.video, live=False).read, None)
    seen = sightings_in(frames, stress, Lessons(), tray)
    lines = [roll.line() for roll in rolls_in(seen, stress, Lessons())]
    total = Score(rolls=len(clip.rolls))
    for roll in clip.rolls:
        timely = (each for each in lines if _EARLIEST <= each["at"] - roll.at_rest <= _LATEST)
        if (line := next(timely, None)) is None:
            total += Score(misses=(f"{clip.video.name}: lost {roll}",))
            continue
        lines.remove(line)
        total += Score(waits=(line["at"] - roll.at_rest,))
        got = Roll(roll.at_rest, line["pushed"], line["base"], line["stress"])
        if not line["sure"]:
            total += Score(asked=1, misses=(f"{clip.video.name}: asked about {roll}",))
        elif got != roll:
            total += Score(silent=1, misses=(f"{clip.video.name}: took {roll} for {got}",))
        else:
            total += Score(right=1)
    invented = tuple(f"{clip.video.name}: invented a roll at {line['at']} s" for line in lines)
    return total + Score(extra=len(lines), misses=invented)

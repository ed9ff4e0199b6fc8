"""`zerotray replay` on labelled videos, each spoilt by FFmpeg in many ways.

python benchmarks/spoilt_clips.py FOLDER... [--only WAY,WAY] [--keep DIR]

A FOLDER holds videos, and labels in a form that tests/support/clips.py reads.
"""

import argparse
import subprocess
import sys
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

import cv2

sys.path.append(str(Path(__file__).parents[1]))

from tests.support.clips import Score, labelled_clips, score

_DIM = "lutyuv=y=val*0.55:u=128+(val-128)*0.55:v=128+(val-128)*0.55"
_SWAY = (
    "pad=iw+16:ih+16:8:8,fillborders=8:8:8:8:smear,"
    "crop=iw-16:ih-16:8+4*sin(9*t):8+3*sin(6*t+1):exact=1"
)
_BANDS = (
    "split[a][b];[b]scale=2:96,format=gray,geq=lum='127*(1+0.08*sin(Y/H*19+N*2.3))'[c];"
    "[c][a]scale2ref[d][e];[d]format=gbrp[f];[e]format=gbrp[g];"
    "[g][f]blend=all_mode=multiply,lutrgb=r=val*2:g=val*2:b=val*2"
)


@dataclass(frozen=True)
class Way:
    filters: str = "null"
    quality: int = 20
    """x264's rate factor: 18 looks faultless, and 35 is poor."""
    turns_picture: bool = False
    keeps_empty: bool = True
    start: float = 0.0
    """The share that is cut from the time before the first roll rests."""


WAYS = {
    "10 fps": Way("fps=10"),
    "24 fps": Way("fps=24"),
    "60 fps": Way("fps=60"),
    "60 fps, blended": Way("framerate=60:scene=100"),
    "half size": Way("scale=iw/2:-2"),
    "1.5 times the size": Way("scale=iw*1.5:-2"),
    "mirrored": Way("hflip", turns_picture=True),
    "upside down": Way("hflip,vflip", turns_picture=True),
    "on its side": Way("transpose", turns_picture=True),
    "noise": Way("noise=alls=14:allf=t"),
    "dim and noisy": Way(f"{_DIM},noise=alls=6:allf=t"),
    "flicker": Way("eq=eval=frame:brightness=0.03*sin(n*2.3)"),
    "rolling bands": Way(_BANDS),
    "wobble": Way(_SWAY),
    "heavy compression": Way(quality=35),
    "no empty picture": Way(keeps_empty=False),
    "late start": Way(start=0.6, keeps_empty=False),
}


def spoilt(clip, way, stem):
    cut = way.start * clip.rolls[0].at_rest
    video, empty = stem.with_suffix(".mp4"), clip.empty if way.keeps_empty else None
    coding = f"-c:v libx264 -preset superfast -pix_fmt yuv420p -crf {way.quality} -g 25".split()
    ffmpeg(clip.video, video, "-ss", str(cut), "-filter_complex", way.filters, *coding)
    if empty and way.turns_picture:
        ffmpeg(empty, empty := stem.with_suffix(".png"), "-vf", way.filters)
    rolls = [replace(roll, at_rest=roll.at_rest - cut) for roll in clip.rolls]
    return replace(clip, video=video, empty=empty, rolls=rolls)


def ffmpeg(source, target, *options):
    if not target.exists():
        subprocess.run(["ffmpeg", "-v", "error", "-i", source, *options, target], check=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--only", default="", help="words, one of which a way's name must hold")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the videos for next time")
    given = parser.parse_args()
    cv2.setNumThreads(1)
    clips, total = [clip for each in given.folders for clip in labelled_clips(each)], Score()
    with tempfile.TemporaryDirectory() as scratch:
        for name, way in WAYS.items():
            if any(word in name for word in given.only.split(",")):
                stems = (given.keep or Path(scratch)) / "_".join(name.replace(".", "").split())
                stems.mkdir(parents=True, exist_ok=True)
                scores = (score(spoilt(clip, way, stems / clip.video.stem)) for clip in clips)
                row = sum(scores, Score())
                print(f"{name:20} {row}", *row.misses, sep="\n    ", flush=True)
                total += row
    print(f"{'all':20} {total}")
    return 1 if total.silent or total.extra else 0


if __name__ == "__main__":
    sys.exit(main())

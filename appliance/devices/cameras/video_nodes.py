"""Reads what Linux says of its video devices, without opening any."""

import os
from pathlib import Path
from typing import NamedTuple

ROOT = Path("/")


class VideoNode(NamedTuple):
    number: int
    name: str
    is_first: bool
    """A device's first node gives pictures. A webcam's second gives only metadata."""
    usable: bool
    """Just after boot, a node is root's alone until udev has set its group."""


def video_nodes(root: Path = ROOT) -> list[VideoNode]:
    nodes = []
    for folder in root.glob("sys/class/video4linux/video*"):
        try:
            name = (folder / "name").read_text("utf-8", "replace").strip()
            is_first = (folder / "index").read_text("utf-8").strip() == "0"
        except OSError:  # It has just been unplugged.
            continue
        usable = os.access(root / "dev" / folder.name, os.R_OK | os.W_OK)
        nodes.append(VideoNode(int(folder.name.removeprefix("video")), name, is_first, usable))
    return sorted(nodes)

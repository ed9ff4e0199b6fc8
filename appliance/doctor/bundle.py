"""Builds the support bundle: a zip of findings, settings and logs, with secrets removed."""

import io
import json
import platform
import re
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from importlib import metadata

import cv2

from appliance.board.database import BoardDatabase, DatabaseError
from appliance.doctor.checklist import CheckTargets
from appliance.doctor.finding import Finding
from appliance.store.folder import DataFolder
from vision.calibration import Calibration
from vision.dice import Picture
from vision.privacy import only_the_tray, patches_of
from vision.reader import Reader

VERSION = 1
FILE_NAME = "zerotray-support.zip"

_LIBRARIES = ("zerotray", "numpy", "opencv-python-headless", "pygame-ce", "gpiozero", "picamera2")
# Secrets are also matched by shape, since a log may hold a token that has been replaced.
_SECRET_SHAPES = (
    r"https?://[^\s/]+/[\w/]*webhooks/[\w/-]+",
    r"(?<=token=)[\w-]+",
    r"(?<=Bearer )[\w-]+",
)


def support_bundle(targets: CheckTargets, findings: Sequence[Finding]) -> bytes:
    """Return the zip's bytes. It holds no campaign, and not the board's database."""
    folder = targets.folder
    texts = {"report.json": json.dumps(_report(targets, findings), indent=2)}
    for file in (folder.settings, *sorted(folder.logs.glob("*.log*"))):
        with suppress(OSError):
            name = file.relative_to(folder.root).as_posix()
            texts[name] = file.read_text(encoding="utf-8", errors="replace")
    secret = re.compile("|".join((*_SECRET_SHAPES, *map(re.escape, _secrets(folder)))), re.I)
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as bundle:
        for name, text in texts.items():
            bundle.writestr(name, secret.sub("[removed]", text))
        if targets.camera.picture is not None:
            bundle.writestr("tray.jpg", _picture_of_tray(targets.camera.picture))
    return packed.getvalue()


def _picture_of_tray(frame: Picture) -> bytes:
    dice = patches_of(Reader().read(frame, stress=None).dice)
    kept = only_the_tray(frame, Calibration.of(frame).outline, dice)
    return cv2.imencode(".jpg", kept)[1].tobytes()


def _report(targets: CheckTargets, findings: Sequence[Finding]) -> dict[str, object]:
    versions = {"python": platform.python_version()}
    for library in _LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            versions[library] = metadata.version(library)
    return {
        "version": VERSION,
        "machine": targets.health.model,
        "system": platform.platform(),
        "versions": versions,
        "findings": [asdict(finding) for finding in findings],
    }


def _secrets(folder: DataFolder) -> list[str]:
    if not folder.board.exists():
        return []
    try:
        database = BoardDatabase(folder.board)
        # A webhook's last part is its password, and may be quoted without the rest.
        found = (*database.tokens().values(), database.webhook().rstrip("/").rpartition("/")[2])
    except DatabaseError:
        return []
    return [secret for secret in found if secret]

"""Runs every check in order, for both the command and the kiosk."""

from collections.abc import Iterator
from dataclasses import dataclass

from appliance.devices.gpio import GpioPanel
from appliance.devices.health import TOO_HOT, UNDER_VOLTAGE, Health
from appliance.doctor.checks import display, picture, storage
from appliance.doctor.checks.gpio import check_panel
from appliance.doctor.checks.network import check_network
from appliance.doctor.checks.reader import check_reader
from appliance.doctor.finding import Finding, Status
from appliance.games.game import Refusal
from appliance.runtime.camera_pipeline import CameraPipeline
from appliance.store.folder import DataFolder
from vision.dice import Picture

HELD_BY_KIOSK = "The running kiosk has it: use Check the tray in its menu, or stop it first."


@dataclass(frozen=True, slots=True)
class CameraCheck:
    """Holds the camera's finding, and its picture if it gave one."""

    finding: Finding
    picture: Picture | None = None

    @classmethod
    def of_picture(cls, name: str, seen: Picture) -> "CameraCheck":
        height, width = seen.shape[:2]
        return cls(Finding("camera", Status.OK, f"{name}, {width}x{height}."), seen)

    @classmethod
    def from_camera(cls, name: str, camera: CameraPipeline) -> "CameraCheck":
        try:
            return cls.of_picture(name, camera.seen().copy())
        except Refusal as lost:
            return cls.lost(str(lost))

    @classmethod
    def lost(cls, message: str) -> "CameraCheck":
        return cls(Finding.of_fault("camera", message, "Name another source."))


@dataclass(frozen=True, slots=True)
class CheckTargets:
    folder: DataFolder
    camera: CameraCheck
    panel: GpioPanel | None
    """This is None while another process has the pins."""
    health: Health
    listening: tuple[str, int] | None = None
    """This is the host and port of the tray's board, if it is running."""


def run_checks(targets: CheckTargets) -> Iterator[Finding]:
    camera, system = targets.camera, targets.health.sys
    yield camera.finding
    if camera.picture is None:
        yield from picture.unchecked("There is no picture.")
    else:
        yield from picture.check_picture(camera.picture)
    yield check_reader()
    yield display.check_display(system)
    yield display.check_touch(system)
    if targets.panel is None:
        yield Finding("gpio", Status.UNCHECKED, HELD_BY_KIOSK)
    else:
        yield from check_panel(targets.panel)
    settings, finding = storage.check_settings(targets.folder)
    yield from (
        storage.check_storage(targets.folder),
        finding,
        storage.check_campaigns(targets.folder),
    )
    yield from _check_health(targets.health)
    host, port = targets.listening or (settings.board.host, settings.board.port)
    yield check_network(host, port, listening=targets.listening is not None)


def _check_health(health: Health) -> Iterator[Finding]:
    faults = health.faults()
    for check, fault, fine in (
        ("heat", TOO_HOT, f"{health.celsius() or 0:.0f} °C."),
        ("power", UNDER_VOLTAGE, f"{health.model} reports no under-voltage."),
    ):
        if not health.model:
            yield Finding(check, Status.UNCHECKED, "This is no Raspberry Pi.")
        elif fault in faults:
            yield Finding.of_fault(check, fault)
        else:
            yield Finding(check, Status.OK, fine)

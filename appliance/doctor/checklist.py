"""Every check in order, for the command and the kiosk alike."""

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
    """What came of asking the camera for a picture."""

    finding: Finding
    picture: Picture | None = None

    @classmethod
    def through(cls, name: str, seen: Picture) -> "CameraCheck":
        height, width = seen.shape[:2]
        return cls(Finding("camera", Status.OK, f"{name}, {width}x{height}."), seen)

    @classmethod
    def from_camera(cls, name: str, camera: CameraPipeline) -> "CameraCheck":
        try:
            return cls.through(name, camera.seen().copy())
        except Refusal as lost:
            return cls.lost(str(lost))

    @classmethod
    def lost(cls, message: str) -> "CameraCheck":
        return cls(Finding.of_fault("camera", message, "Name another source."))


@dataclass(frozen=True, slots=True)
class CheckTargets:
    folder: DataFolder
    look: CameraCheck
    panel: GpioPanel | None
    """None while another process has the pins."""
    health: Health
    listening: tuple[str, int] | None = None
    """Where this tray's board listens, if it is up."""


def run_checks(targets: CheckTargets) -> Iterator[Finding]:
    look, system = targets.look, targets.health.sys
    yield look.finding
    if look.picture is None:
        yield from picture.unchecked("There is no picture.")
    else:
        yield from picture.check_picture(look.picture)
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

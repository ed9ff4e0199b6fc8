"""Every check in order, for the command and the kiosk alike."""

from collections.abc import Iterator
from dataclasses import dataclass

from appliance.devices.health import TOO_HOT, UNDER_VOLTAGE, Health
from appliance.devices.panel import Panel
from appliance.doctor import picture, screen, storage
from appliance.doctor.finding import Finding, Verdict
from appliance.doctor.gpio import check_panel
from appliance.doctor.network import check_network
from appliance.doctor.speed import check_reader
from appliance.games.game import Refusal
from appliance.runtime.eye import Eye
from appliance.store.folder import DataFolder
from vision.dice import Picture

HELD_BY_KIOSK = "The running kiosk has it: use Check the tray in its menu, or stop it first."


@dataclass(frozen=True, slots=True)
class Look:
    """What came of asking the camera for a picture."""

    finding: Finding
    picture: Picture | None = None

    @classmethod
    def through(cls, name: str, seen: Picture) -> "Look":
        height, width = seen.shape[:2]
        return cls(Finding("camera", Verdict.OK, f"{name}, {width}x{height}."), seen)

    @classmethod
    def from_eye(cls, name: str, eye: Eye) -> "Look":
        try:
            return cls.through(name, eye.seen().copy())
        except Refusal as lost:
            return cls.lost(str(lost))

    @classmethod
    def lost(cls, message: str) -> "Look":
        return cls(Finding.of_fault("camera", message, "Name another source."))


@dataclass(frozen=True, slots=True)
class Patient:
    folder: DataFolder
    look: Look
    panel: Panel | None
    """None while another process has the pins."""
    health: Health
    listening: tuple[str, int] | None = None
    """Where this tray's board listens, if it is up."""


def examine(patient: Patient) -> Iterator[Finding]:
    look, system = patient.look, patient.health.sys
    yield look.finding
    if look.picture is None:
        yield from picture.unchecked("There is no picture.")
    else:
        yield from picture.check_picture(look.picture)
    yield check_reader()
    yield screen.check_display(system)
    yield screen.check_touch(system)
    if patient.panel is None:
        yield Finding("gpio", Verdict.UNCHECKED, HELD_BY_KIOSK)
    else:
        yield from check_panel(patient.panel)
    settings, finding = storage.check_settings(patient.folder)
    yield from (storage.check_storage(patient.folder), finding, storage.check_kept(patient.folder))
    yield from _check_health(patient.health)
    host, port = patient.listening or (settings.board.host, settings.board.port)
    yield check_network(host, port, listening=patient.listening is not None)


def _check_health(health: Health) -> Iterator[Finding]:
    faults = health.faults()
    for check, fault, fine in (
        ("heat", TOO_HOT, f"{health.celsius() or 0:.0f} °C."),
        ("power", UNDER_VOLTAGE, f"{health.model} reports no under-voltage."),
    ):
        if not health.model:
            yield Finding(check, Verdict.UNCHECKED, "This is no Raspberry Pi.")
        elif fault in faults:
            yield Finding.of_fault(check, fault)
        else:
            yield Finding(check, Verdict.OK, fine)

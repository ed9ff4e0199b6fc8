"""Opens the camera and the pins for `zerotray doctor`, unless a running kiosk has them."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from appliance.board.database import BoardDatabase, DatabaseError
from appliance.devices.cameras.pi_camera import pi_camera_present
from appliance.devices.cameras.source import CameraLost
from appliance.devices.gpio import GpioPanel, Pins
from appliance.devices.health import Health
from appliance.doctor.checklist import HELD_BY_KIOSK, CameraCheck, CheckTargets
from appliance.doctor.checks.storage import check_settings
from appliance.doctor.finding import Finding, Status
from appliance.runtime.sources import BadSource, check_webcam_name, open_source
from appliance.store.folder import DataFolder
from appliance.store.locks import is_in_use
from appliance.store.settings.model import Settings

NO_CAMERA = (
    "No Pi camera was found, so the kiosk would show the demo tray. Switch off and push the"
    " camera's ribbon home at both ends, or name a webcam with --source webcam."
)


@contextmanager
def opened_targets(folder: DataFolder, source: str | None) -> Iterator[CheckTargets]:
    """Raise `BadSource` if `source` is wrong. A wrong source in the settings is only a finding."""
    if is_in_use(folder):
        camera = CameraCheck(Finding("camera", Status.UNCHECKED, HELD_BY_KIOSK))
        yield CheckTargets(folder, camera, None, Health(), listening_at(folder))
        return
    settings, _ = check_settings(folder)
    # The panel comes first, because it lights the lamp.
    with GpioPanel(Pins(**settings.pins.model_dump()), lambda _: None) as panel:
        yield CheckTargets(folder, _check_camera(source, settings), panel, Health())


def listening_at(folder: DataFolder) -> tuple[str, int] | None:
    with suppress(DatabaseError):
        return BoardDatabase(folder.board).listening()
    return None


def _check_camera(named: str | None, settings: Settings) -> CameraCheck:
    check_webcam_name(named or "")
    name = named or settings.source
    if name is None and not pi_camera_present():
        return CameraCheck.lost(NO_CAMERA)
    try:
        with closing(open_source(name, settings.camera, stress=None)) as source:
            frame = source.read()
    except BadSource as error:
        if named:
            raise
        return CameraCheck.lost(str(error))
    except CameraLost as error:
        return CameraCheck.lost(str(error))
    if frame is None:
        return CameraCheck.lost(f"{source.name} holds no picture.")
    return CameraCheck.of_picture(source.name, frame.picture)

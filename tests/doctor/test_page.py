import zipfile

from appliance.doctor.page import DoctorPage
from tests.support.pi import Pi, soon


def test_the_tray_is_checked_by_touch(tmp_path):
    with Pi(tmp_path).running() as pi:
        pi.sysfs.heat(85)
        soon(lambda: pi.fault("too hot"))
        for label in ("Menu", "Check the tray", "Check now"):
            pi.screen.tap(label)
        soon(lambda: "To mend: heat." in pi.screen.text())
        assert "fit a cooler" in pi.screen.text()


def test_the_bundle_goes_to_a_stick(tmp_path):
    with Pi(tmp_path).running() as pi:
        page = DoctorPage(pi.app, sticks=lambda: [tmp_path])
        page.submenu().actions["tray/doctor/bundle"].run({})
        soon(lambda: (notice := pi.view().notice) and "on the stick" in notice.text)
    with zipfile.ZipFile(tmp_path / "zerotray-support.zip") as bundle:
        assert {"report.json", "tray.jpg"} <= set(bundle.namelist())

from appliance.devices.backlight import Backlight
from tests.support.sysfs import Sysfs


def test_it_starts_bright_dims_and_wakes(tmp_path):
    pi = Sysfs(tmp_path)
    backlight = Backlight(tmp_path)
    assert pi.brightness == 255
    backlight.dim(True)
    assert 0 < pi.brightness < 40
    backlight.dim(False)
    assert pi.brightness == 255


def test_a_laptop_keeps_its_brightness(tmp_path):
    laptop = Sysfs(tmp_path, model="A laptop")
    Backlight(tmp_path).dim(True)
    assert laptop.brightness == 3

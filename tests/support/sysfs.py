"""The few files of a Pi's /sys that the tray reads."""

from pathlib import Path


class Sysfs:
    def __init__(self, root: Path, model: str = "Raspberry Pi 4 Model B Rev 1.5"):
        self.root = root
        self.write("firmware/devicetree/base/model", f"{model}\0")
        self.write("class/hwmon/hwmon0/name", "cpu_thermal")
        self.write("class/hwmon/hwmon1/name", "rpi_volt")
        self.write("class/backlight/10-0045/max_brightness", 255)
        self.write("class/backlight/10-0045/brightness", 3)
        self.write("class/drm/card1-DSI-1/status", "connected")
        self.write("class/drm/card1-DSI-1/modes", "720x1280")
        self.write("class/drm/card1-HDMI-A-1/status", "disconnected")
        self.write("class/input/input0/name", "Goodix Capacitive TouchScreen")
        self.write("class/input/input0/properties", 2)
        self.heat(50)
        self.sag(False)

    def write(self, name, value):
        file = self.root / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"{value}\n")

    def heat(self, celsius):
        self.write("class/thermal/thermal_zone0/temp", celsius * 1000)

    def sag(self, sagging):
        self.write("class/hwmon/hwmon1/in0_lcrit_alarm", int(sagging))

    @property
    def brightness(self):
        return int((self.root / "class/backlight/10-0045/brightness").read_text())

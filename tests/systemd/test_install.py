"""The real installer, in a folder, with a stand-in for every command that would change a system."""

import configparser
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

SYSTEMD = Path(__file__).parents[2] / "systemd"
HARMLESS = "bash cat cp cut dirname env find grep install ln mkdir mv readlink rm rmdir sed"
HARMLESS += " sha256sum sort timeout xargs"
STOOD_IN = "apt-cache apt-get chown dpkg groupadd id python3 raspi-config runuser sleep sync"
STOOD_IN += " systemctl udevadm useradd usermod"
CMDLINE = "console=tty1 root=PARTUUID=1234-02 rootwait\n"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the installer is for Linux")


class Pi:
    def __init__(self, folder):
        self.root, self.checkout, self.calls = folder / "root", folder / "a copy", folder / "calls"
        self.bin = self.root / "usr/bin"
        self.data = self.root / "var/lib/zerotray"
        self.cmdline = self.root / "boot/firmware/cmdline.txt"
        self.hotspot = self.root / "etc/NetworkManager/system-connections/zerotray.nmconnection"
        shutil.copytree(SYSTEMD, self.checkout / "systemd")
        for made in ("appliance", "vision"):
            (self.checkout / made).mkdir()
        (self.checkout / "pyproject.toml").touch()
        for made in (self.bin, self.cmdline.parent, self.root / "run/systemd/system"):
            made.mkdir(parents=True)
        self.cmdline.write_text(CMDLINE)
        for name in HARMLESS.split():
            (self.bin / name).symlink_to(shutil.which(name))
        for name in STOOD_IN.split():
            (self.bin / name).symlink_to(Path(__file__).with_name("stand_in.sh"))

    def install(self, *options, status=0, **environment):
        self.calls.write_text("")
        environment |= {"PATH": self.bin, "ZEROTRAY_TEST_ROOT": self.root}
        done = subprocess.run(
            [self.checkout / "systemd/install.sh", *options],
            env=environment | {"TEST_PYTHON": sys.executable},
            capture_output=True,
            text=True,
        )
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr

    def new_version(self, failure=None):
        with (self.checkout / "systemd/zerotray.service").open("a") as unit:
            unit.write("# newer\n")
        if failure:
            (self.checkout / "systemd/failure").write_text(failure)

    def files(self, *left_out):
        return {
            str(file.relative_to(self.root)): (
                file.readlink() if file.is_symlink() else file.read_bytes()
            )
            for file in self.root.rglob("*")
            if (file.is_symlink() or file.is_file()) and not set(left_out) & set(file.parts)
        }


@pytest.fixture
def pi(tmp_path):
    return Pi(tmp_path)


@pytest.fixture
def played(pi):
    pi.install()
    (pi.data / "campaign").write_text("forty evenings")
    return pi


def test_it_installs_and_starts(pi):
    pi.install()
    for unit in [*SYSTEMD.glob("*.service"), *SYSTEMD.glob("*.path")]:
        assert (pi.root / "etc/systemd/system" / unit.name).read_text() == unit.read_text()
    assert os.access(pi.root / "usr/local/bin/zerotray", os.X_OK)
    assert (pi.root / "opt/zerotray/current/numpy.txt").read_text() == "numpy==1.24.2\n"
    assert pi.cmdline.read_text() == f"{CMDLINE[:-1]} consoleblank=0 vt.global_cursor_default=0\n"
    assert (pi.data / "settings.toml").read_text() == 'source = "pi"\n'
    for call in ("enable zerotray.service", "restart zerotray.service", "import cv2, picamera2"):
        assert call in pi.calls.read_text()


def test_the_real_program_saves_the_camera(pi):
    pi.install("--source", "webcam:1", TEST_REAL_PROGRAM="1")
    assert tomllib.loads((pi.data / "settings.toml").read_text())["source"] == "webcam:1"


def test_a_second_run_changes_nothing(pi):
    pi.install("--hotspot", "gb", "--source", "Webcam:1")
    before = pi.files()
    pi.install("--hotspot", "GB")
    assert pi.files() == before
    assert "pip install" not in pi.calls.read_text()
    assert (pi.data / "settings.toml").read_text() == 'source = "webcam:1"\n'


@pytest.mark.parametrize(
    ("installed", "options"), [(False, ["--hotspot", "GB"]), (True, []), (True, ["--uninstall"])]
)
def test_a_dry_run_only_looks(pi, installed, options):
    if installed:
        pi.install()
        pi.new_version()
    before = pi.files()
    assert "would run" in pi.install("--dry-run", *options, TEST_UID="1000")
    assert pi.files() == before
    called = {call.split()[0] for call in pi.calls.read_text().splitlines()}
    assert called <= {"dpkg", "id", "python3"}


def test_an_upgrade_copies_the_data_first(played):
    played.new_version()
    played.install()
    copy = played.root / "var/backups/zerotray/before-upgrade/campaign"
    assert copy.read_text() == (played.data / "campaign").read_text() == "forty evenings"
    assert "# newer" in (played.root / "etc/systemd/system/zerotray.service").read_text()
    assert len(list(played.root.glob("opt/zerotray/releases/*"))) == 1


@pytest.mark.parametrize("failure", ["at-once", "later"])
def test_an_upgrade_that_fails_brings_back_the_old_version_and_its_data(played, failure):
    before = played.files()
    played.new_version(failure)
    assert "the old one and its data are back" in played.install(status=1)
    assert played.files("backups") == before
    assert played.calls.read_text().endswith("systemctl start zerotray.service\n")


def test_a_build_that_fails_leaves_the_tray_running(played):
    before = played.files()
    played.new_version()
    assert "the build failed" in played.install(status=1, TEST_PIP_STATUS="1")
    assert played.files() == before
    assert "systemctl" not in played.calls.read_text()


def test_uninstalling_leaves_only_the_data(pi):
    before = pi.files()
    pi.install("--hotspot", "GB")
    for _ in range(2):
        pi.install("--uninstall")
        assert pi.files("lib") == before
    assert (pi.data / "settings.toml").exists()


def test_each_hotspot_has_its_own_private_password(pi):
    passwords = set()
    for _ in range(2):
        said = pi.install("--hotspot", "de")
        profile = configparser.ConfigParser()
        profile.read(pi.hotspot)
        passwords.add(password := profile["wifi-security"]["psk"])
        assert len(password) >= 12
        assert password in said
        assert "do_wifi_country DE" in pi.calls.read_text()
        assert pi.hotspot.stat().st_mode & 0o077 == 0
        pi.install("--no-hotspot")
    assert len(passwords) == 2


@pytest.mark.parametrize(
    ("options", "environment", "status", "cause"),
    [
        (["--source", "polaroid"], {}, 2, "polaroid"),
        (["--hotspot"], {}, 2, "country"),
        (["--frobnicate"], {}, 2, "--frobnicate"),
        ([], {"TEST_UID": "1000"}, 1, "sudo"),
        ([], {"TEST_ARCHITECTURE": "armhf"}, 1, "64-bit"),
    ],
)
def test_a_mistake_gets_one_line(pi, options, environment, status, cause):
    (line,) = pi.install(*options, status=status, **environment).splitlines()
    assert cause in line

import socket
import sys

import pytest

from appliance.devices.watchdog import Watchdog

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="systemd is for Linux")


@pytest.fixture(params=["path", "abstract"])
def systemd(request, tmp_path, monkeypatch):
    """The address that a unit would be given, and a function that gives what arrived there."""
    monkeypatch.chdir(tmp_path)
    address = "notify" if request.param == "path" else f"@{tmp_path}"[:100]
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(address.replace("@", "\0"))
        listener.setblocking(False)

        def heard():
            try:
                return listener.recv(100).decode().split()
            except BlockingIOError:
                return []

        yield address, heard


@pytest.mark.parametrize(("alive", "frozen"), [("screen", "camera"), ("camera", "screen")])
def test_it_is_fed_only_while_both_loops_advance(systemd, alive, frozen):
    address, heard = systemd
    seconds = iter(range(1000))
    watchdog = Watchdog(environment={"NOTIFY_SOCKET": address}, clock=lambda: next(seconds))
    for _ in range(2):
        for _ in range(40):
            watchdog.beat(alive)
        assert heard() == []
        watchdog.beat(frozen)
        assert heard() == ["READY=1", "WATCHDOG=1"]


def test_quick_loops_do_not_flood_systemd(systemd):
    address, heard = systemd
    watchdog = Watchdog(["screen"], {"NOTIFY_SOCKET": address}, clock=lambda: 0.0)
    for _ in range(5):
        watchdog.beat("screen")
    assert [bool(heard()), bool(heard())] == [True, False]

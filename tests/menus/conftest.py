import pytest


@pytest.fixture
def stick(tray, tmp_path, monkeypatch):
    """An empty USB stick in the tray, which nobody has accepted."""
    stick = tmp_path / "STICK"
    stick.mkdir()
    monkeypatch.setattr(tray.harness.store.maintenance, "_find_sticks", lambda: [stick])
    tray.harness.store.maintenance.do_round()
    return stick

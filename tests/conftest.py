"""Fixtures for every test: no test touches a real screen, speaker or data folder."""

import os
from contextlib import closing

import pytest

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("ZEROTRAY_DATA", str(tmp_path / "default-data"))


@pytest.fixture
def tray(tmp_path):
    """See `tests.support.tray`."""
    from tests.support.tray import Tray

    with closing(Tray(tmp_path / "tray")) as tray:
        yield tray

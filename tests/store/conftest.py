import pytest

from appliance.store.folder import DataFolder
from appliance.store.store import Store


@pytest.fixture
def folder(tmp_path):
    return DataFolder(tmp_path / "données du plateau")


@pytest.fixture
def sticks():
    """The USB sticks that are plugged in: folders that a test adds."""
    return []


@pytest.fixture
def store(folder, sticks):
    with Store(folder, lambda: sticks) as store:
        yield store

import pytest

from appliance.store.folder import DataFolder
from appliance.store.shelf import Shelf


@pytest.fixture
def folder(tmp_path):
    return DataFolder(tmp_path / "données du plateau")


@pytest.fixture
def sticks():
    """The USB sticks that are plugged in: folders that a test adds."""
    return []


@pytest.fixture
def shelf(folder, sticks):
    with Shelf(folder, lambda: sticks) as shelf:
        yield shelf

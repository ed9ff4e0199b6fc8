import pytest

from appliance.board.server import Board
from appliance.menus.downloads import board_files
from tests.board.browser import Browser, start_chromium
from tests.board.phone import until


@pytest.fixture(scope="module")
def chromium():
    with start_chromium() as driver:
        yield driver


@pytest.fixture
def board(tray):
    for name in ("Rook", "Vesper"):
        tray.act("ready-made", name=name)
    board = Board(
        tray.client,
        tray.harness.store.folder.board,
        host="127.0.0.1",
        port=0,
        announce=tray.client.notify,
        files=board_files(tray.harness.menus),
    )
    with board:
        until(lambda: board.codes().gm)
        yield board


@pytest.fixture
def browser(chromium, tray, board):
    browser = Browser(chromium, lambda: tray.harness.run_jobs())  # A restart makes a new harness.
    yield browser
    errors = browser.script_errors()
    chromium.get("about:blank")
    assert errors == []


@pytest.fixture
def phone(browser, board):
    """The GM's, newly paired."""
    browser.open(board.codes().gm)
    browser.sees("GM", "Rook")
    return browser

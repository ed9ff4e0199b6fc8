import threading
from contextlib import ExitStack

import pytest

from appliance.board.files import Download, Upload
from appliance.board.server import Board
from appliance.games.game import Refusal
from tests.board.mock_discord import MockDiscord
from tests.board.phone import Phone, until
from tests.board.scripted import ScriptedTable


@pytest.fixture
def client():
    return ScriptedTable()


@pytest.fixture
def notices():
    return []


@pytest.fixture
def uploads():
    return []


@pytest.fixture
def start_board(client, notices, uploads, tmp_path):
    def take(content):
        if not content.startswith(b"{"):
            raise Refusal("That is not JSON.")
        uploads.append(content)
        return ["Took it"]

    files = [
        Download("squad", "Squad", lambda: ('Zoë "Z".json', b"{}")),
        Upload("squad", "Squad", 2048, take),
    ]

    def start(port=0):
        board = Board(
            client,
            tmp_path / "board.sqlite",
            host="127.0.0.1",
            port=port,
            announce=lambda text, _: notices.append(text),
            files=files,
        )
        running.enter_context(board)
        until(lambda: board.codes().table or board.codes().trouble in notices)
        return board

    with ExitStack() as running:
        yield start


@pytest.fixture
def board(start_board):
    return start_board()


@pytest.fixture
def gm(board):
    return Phone(board.codes().gm)


@pytest.fixture
def watcher(board):
    return Phone(board.codes().table)


@pytest.fixture
def mock():
    with MockDiscord() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.awake.set()
        server.shutdown()

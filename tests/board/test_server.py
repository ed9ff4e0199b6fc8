import socket

from appliance.board import server
from tests.board.phone import Phone, until


def test_a_busy_port_is_a_notice_and_is_taken_once_free(monkeypatch, start_board, notices):
    monkeypatch.setattr(server, "RETRY_SECONDS", 0.01)
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        board = start_board(port)
        assert f"Port {port} is busy" in board.codes().trouble
    link = until(lambda: board.codes().table)
    assert len(notices) == 1
    assert Phone(link).get("state").status == 200


def test_a_file_that_cannot_be_opened_is_a_notice(tmp_path, start_board, notices):
    (tmp_path / "board.sqlite").mkdir()
    board = start_board()
    assert "board.sqlite" in notices[0]
    assert board.codes().table is None


def test_closing_hangs_up_and_frees_the_port(board, gm, start_board):
    with gm.listen() as stream:
        board.close()
        assert stream.next() is None
    assert Phone(start_board(gm.port).codes().table).port == gm.port

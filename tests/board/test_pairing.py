import pytest

from appliance.board.auth import ASK_SECONDS, REVEAL_SECONDS, Auth
from appliance.board.database import BoardDatabase
from appliance.games.roles import Role
from tests.board.phone import Phone


def test_the_gms_code_is_shown_until_a_gm_is_paired(board, gm, watcher, start_board):
    watcher.get("state")
    assert board.codes().gm
    gm.get("state")
    assert board.codes().gm is None
    board.close()
    assert start_board().codes().gm is None


def test_every_pairing_is_announced_once(gm, watcher, notices):
    for phone, browser in [(gm, "one"), (gm, "one"), (gm, "another"), (watcher, "one")]:
        phone.get("state", {"User-Agent": browser})
    assert notices == [
        "A phone was paired as GM (127.0.0.1)",
        "A phone was paired as GM (127.0.0.1)",
        "A phone was paired to watch the table (127.0.0.1)",
    ]


@pytest.mark.parametrize("allow", [True, False])
def test_showing_the_code_again_needs_the_gms_consent(board, gm, watcher, allow):
    with gm.listen("?state=true") as stream:
        assert not stream.next()[1]["consent_asked"]
        board.ask_gm()
        assert stream.next()[1]["consent_asked"]
    assert not watcher.get("state").json["consent_asked"]
    assert (board.codes().gm, board.codes().asking) == (None, True)

    gm.ask("POST", "consent", {"allow": allow})
    assert (bool(board.codes().gm), board.codes().asking) == (allow, False)


def test_the_code_is_hidden_again_once_it_is_used_or_the_screen_is_left(board, gm):
    gm.get("state")
    board.admit_gm()
    Phone(board.codes().gm).get("state", {"User-Agent": "a tablet"})
    assert board.codes().gm is None
    board.admit_gm()
    board.conceal()
    assert board.codes().gm is None


def test_a_question_and_a_consent_both_lapse(tmp_path):
    now = 0.0
    auth = Auth(BoardDatabase(tmp_path / "v"), "127.0.0.1", 1, lambda *_: None, clock=lambda: now)
    auth.record_phone(Role.GM, "127.0.0.1", "phone")
    auth.ask_gm()
    now += ASK_SECONDS
    assert not auth.codes().asking
    auth.reveal()
    assert auth.codes().gm
    now += REVEAL_SECONDS
    assert auth.codes().gm is None


def test_revoking_the_table_link_ends_its_streams(board, gm, watcher):
    with watcher.listen() as stream:
        fresh = gm.ask("DELETE", "links/table").json["url"]
        assert stream.next() is None
    assert watcher.get("state").status == 401
    assert Phone(fresh).get("state").json["seat"] == "table"
    assert fresh == board.codes().table


def test_the_gm_who_revokes_their_link_stays_the_only_gm(board, gm):
    fresh = Phone(gm.ask("DELETE", "links/gm").json["url"])
    assert board.codes().gm is None
    assert gm.get("state").status == 401
    assert fresh.get("links").json["gm"]["phones"] == ["127.0.0.1"]

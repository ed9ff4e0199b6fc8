"""Phones claim characters over HTTP, at a real table."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from appliance.board.server import Board
from appliance.cli import main
from appliance.games.roles import GM, KIOSK
from appliance.runtime.harness import Harness
from appliance.table.inputs import Act, Undo
from tests.board.phone import Phone, until


class Evening:
    def __init__(self, folder, running):
        thread = running.enter_context(ThreadPoolExecutor(1))
        self.harness = running.enter_context(Harness(folder, thread=thread))
        self.table, database = self.harness.client, self.harness.store.folder.board
        board = Board(self.table, database, host="127.0.0.1", port=0, announce=self.table.notify)
        running.enter_context(board)
        until(lambda: board.codes().table)
        self.codes = board.codes()
        self.gm, self.guest = Phone(self.codes.gm), Phone(self.codes.players)

    def act(self, action, **entries):
        self.table.send(Act(action=action, entries=entries), GM).result()

    def phone(self, token):
        return Phone(f"{self.codes.address}/#token={token}")

    def ask_for(self, name, phone=None):
        ids = {each.name: each.id for each in self.table.characters()}
        return (phone or self.guest).send({"character": name and ids[name]}, path="claims")

    def claim(self, name, phone=None):
        return self.phone(self.ask_for(name, phone).json["token"])

    def announced(self):
        self.table.call(lambda: None).result()
        return self.table.view(KIOSK).notice.text


@pytest.fixture
def evening(tmp_path):
    with ExitStack() as running:
        evening = Evening(tmp_path, running)
        evening.act("ready-made", name="Rook")
        yield evening


def who_is(phone):
    state = phone.get("state").json
    return state.get("seat"), state.get("own") and state["own"]["character"]["name"]


def act(phone, action, **entries):
    return phone.send({"type": "act", "action": action, "entries": entries})


def test_a_claim_is_announced_has_its_own_token_and_is_undone_by_the_gm(evening):
    rook = evening.claim("Rook")
    assert (who_is(rook), who_is(evening.guest)) == (("player", "Rook"), ("guest", None))
    assert evening.announced() == "Rook is now played from a phone (127.0.0.1)"
    assert evening.ask_for("Rook").status == 409
    listed = evening.guest.get("claims").json
    assert (listed["characters"][0]["taken"], listed["claims"]) == (True, [])
    assert rook.get("state", {"Origin": "http://elsewhere.invalid"}).status == 403

    (claim,) = evening.gm.get("claims").json["claims"]
    with rook.listen() as stream:
        assert evening.gm.ask("DELETE", f"claims/{claim['id']}").status == 200
        assert stream.next() is None
    assert rook.get("state").status == 401
    assert evening.announced() == "Rook is no longer played from a phone"
    assert evening.claim("Rook").token != rook.token


def test_of_phones_that_claim_at_once_one_wins_and_a_repeat_gets_the_same_token(evening):
    body = {"character": evening.table.characters()[0].id}
    with ThreadPoolExecutor(4) as pool:
        replies = [*pool.map(lambda key: evening.guest.send(body, key, "claims"), "abcd")]
    assert sorted(each.status for each in replies) == [200, 409, 409, 409]
    key, won = next(
        (key, each) for key, each in zip("abcd", replies, strict=True) if each.status == 200
    )
    assert evening.guest.send(body, key, "claims").json["token"] == won.json["token"]


def test_a_phone_makes_one_character_and_fills_in_the_sheet_only_until_it_plays(evening):
    evening.act("tray/game/play", game="zerospace")
    phone = evening.claim(None)
    assert phone.ask("POST", "claim/finish").status == 422
    with ThreadPoolExecutor(2) as pool:
        replies = pool.map(lambda name: act(phone, "add", name=name), ("Ann", "Ann 2"))
    assert sorted(each.status for each in replies) == [200, 403]
    (made,) = evening.table.characters()
    assert who_is(phone) == ("new-player", made.name)
    assert act(phone, "action", who=made.id).status == 403
    assert act(phone, "rename", who=made.id, name="Zoë").status == 200
    assert act(phone, "rename", who=made.id, npc=True).status == 422
    phone.ask("POST", "claim/finish")
    assert who_is(phone) == ("player", "Zoë")
    assert act(phone, "rename", who=made.id, name="Ann").status == 403
    assert phone.send({"type": "undo"}).status == 422
    assert act(phone, "action", who=made.id).status == 200


def test_an_npc_cannot_be_claimed_and_a_gone_characters_id_is_not_inherited(evening):
    evening.act("tray/game/play", game="zerospace")
    evening.act("add", name="Pirate", npc=True)
    assert evening.ask_for("Pirate").status == 422
    evening.act("add", name="Ann")
    ann = evening.claim("Ann")
    evening.table.send(Undo(), GM).result()
    assert who_is(ann) == ("guest", None)
    evening.act("add", name="Ann")
    assert who_is(ann) == ("guest", None)


def test_a_phone_has_a_character_in_each_game_and_may_give_one_up(evening):
    phone = evening.claim("Rook")
    evening.act("tray/game/play", game="alien")
    assert who_is(phone) == ("guest", None)
    assert evening.claim(None, phone).token == phone.token
    act(phone, "add", name="Ripley")
    assert who_is(phone) == ("player", "Ripley")
    phone.ask("DELETE", "claim")
    assert who_is(phone) == ("guest", None)
    evening.act("tray/game/play", game="zero-engine")
    assert who_is(phone) == ("player", "Rook")


def test_one_phone_cannot_withdraw_anothers_request(evening):
    rook, other = evening.claim("Rook"), evening.claim(None)
    assert other.ask("DELETE", "requests/1").json["outcome"] == "withdrawn"
    pick = {"who": evening.table.characters()[0].id, "skill": "stealth"}
    assert rook.send({"type": "act", "action": "roll", "entries": pick}, "1").status == 200


def test_a_claim_outlasts_a_restart_and_ends_with_the_players_link(tmp_path, capsys):
    with ExitStack() as running:
        first = Evening(tmp_path, running)
        first.act("ready-made", name="Rook")
        token = first.claim("Rook").token
    with ExitStack() as running:
        second = Evening(tmp_path, running)
        assert who_is(second.phone(token)) == ("player", "Rook")
        assert main(["pair", "--revoke", "players", "--data", str(tmp_path)]) == 0
        assert second.phone(token).get("state").status == 401
        assert second.guest.get("state").status == 401
    assert token not in capsys.readouterr().out

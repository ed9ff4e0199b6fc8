import pytest

from appliance.board import events
from appliance.board.routes import table
from appliance.games.roles import Role
from tests.board.phone import Phone, until
from tests.board.scripted import roll


def test_a_roll_is_its_line_of_the_log_and_a_change_is_an_amend(watcher, client):
    with watcher.listen() as stream:
        assert stream.response.headers["Content-Type"] == "text/event-stream"
        client.tell(new=[roll(1)])
        client.tell(amended=[roll(1, sure=False)])
        client.tell(undone=[1])
        assert stream.next() == ("roll", roll(1).line())
        assert stream.next() == ("amend", roll(1, sure=False).line())
        assert stream.next() == ("undo", {"id": 1})


def test_a_secret_roll_goes_to_the_gm_alone(gm, watcher, client):
    with gm.listen() as gms, watcher.listen() as watchers:
        client.tell([roll(1, secret=True), roll(2)])
        assert gms.next()[1]["id"] == 1
        assert watchers.next()[1]["id"] == 2


def test_a_secret_roll_leaves_no_trace_in_the_table_links_stream(client, start_board):
    client.records = [roll(1, secret=True)]
    with Phone(start_board().codes().table).listen() as stream:
        client.tell([roll(2, secret=True)])
        client.tell(undone=[2, 1])
        client.tell([roll(3)])
        assert stream.next() == ("roll", roll(3).line())
        assert stream.last_id.endswith("-1")


def test_another_log_brings_a_reset_before_its_rolls_even_to_a_client_that_slept(watcher, client):
    with watcher.listen() as stream:
        last_id = stream.last_id
        client.tell([roll(2)])
        client.log_id = "restored"
        client.tell([roll(2)])
        assert [stream.next()[0] for _ in range(3)] == ["roll", "reset", "roll"]
    with watcher.listen(last_id=last_id) as stream:
        assert [stream.next()[0] for _ in range(3)] == ["roll", "reset", "roll"]


def test_the_state_is_sent_at_once_and_after_each_change(watcher, client):
    with watcher.listen("?state=true") as stream:
        assert stream.next() == ("state", watcher.get("state").json)
        client.tell()
        assert stream.next()[1]["revision"] == 1


def test_a_client_that_slept_is_told_what_it_missed(watcher, client):
    with watcher.listen() as stream:
        last_id = stream.last_id
    client.tell(new=[roll(1)])
    client.tell(amended=[roll(1, sure=False)])
    with watcher.listen(last_id=last_id) as stream:
        assert [stream.next()[0], stream.next()[0]] == ["roll", "amend"]
        last_id = stream.last_id
    client.tell(new=[roll(2)])
    with watcher.listen(last_id=last_id) as stream:
        assert stream.next() == ("roll", roll(2).line())


@pytest.mark.parametrize("last_id", [None, "from-another-run"])
def test_a_client_that_slept_too_long_is_told_to_start_over(watcher, client, last_id):
    with watcher.listen() as stream:
        last_id = last_id or stream.last_id
    client.tell([roll(1)] * (events.BACKLOG + 1))
    with watcher.listen(last_id=last_id) as stream:
        assert stream.next() == ("reset", {})
        client.tell([roll(2)])
        assert stream.next() == ("roll", roll(2).line())


# Far more than the buffers between the board and a client can hold.
FLOOD = [roll(number, headline="x" * 100_000) for number in range(100)]


def test_a_stalled_stream_delays_nobody(watcher, client):
    with watcher.listen(), watcher.listen() as lively:
        for each in FLOOD:
            client.tell([each])
            assert lively.next()[1]["id"] == each.id


def test_a_stalled_stream_is_dropped_and_frees_its_place(monkeypatch, watcher, client):
    monkeypatch.setitem(table.MOST_STREAMS, Role.WATCHER, 1)

    def status():
        with watcher.open("GET", "events") as response:
            return response.status

    with watcher.listen():
        assert status() == 429
        monkeypatch.setattr(table, "STALL_SECONDS", 0.2)
        client.tell(FLOOD)
        until(lambda: status() == 200)

import asyncio
import logging

import pytest

from appliance.board.database import BoardDatabase
from appliance.board.discord import LONGEST_MESSAGE, Discord, check_webhook
from appliance.games.game import Refusal
from tests.board.mock_discord import HANG_UP
from tests.board.phone import until
from tests.board.scripted import roll


@pytest.fixture
def deliver(mock, tmp_path):
    def publish_and_deliver(*changes):
        """Returns the waits made before the queue was empty."""
        waits = []

        async def sleep(seconds):
            waits.append(seconds)

        async def run():
            database = BoardDatabase(tmp_path / "board.sqlite")
            database.save_webhook(mock.url)
            channel = Discord(database, (), pytest.fail, sleep)
            for change in changes:
                channel.publish(*change)
            task = asyncio.create_task(channel.deliver())
            await asyncio.to_thread(until, lambda: "waiting" not in channel.status)
            task.cancel()
            channel.close()

        asyncio.run(run())
        return waits

    return publish_and_deliver


def status(gm):
    return gm.get("discord").json["status"]


def new(*rolls):
    return rolls, (), ()


def test_rolls_changes_and_undos_are_posted_in_order(mock, deliver):
    panic = roll(1, who="Kira", facts={"panic": {"total": 8, "result": "Tremble"}})
    deliver(
        new(roll(1, who="Kira"), roll(2, secret=True)),
        ((), [panic], ()),
        ((), [panic], ()),
        ((), (), [2, 1]),
    )
    assert mock.texts == [
        "Roll 1 · **Kira: 1 success**\n6 2 · stress 1",
        "Roll 1, now · **Kira: 1 success**\n6 2 · stress 1 · Panic: Tremble (8)",
        "Roll 1 was undone.",
    ]


def test_names_stay_text(mock, deliver):
    deliver(new(roll(1, who="@everyone *[a](b:c)*\n# <@1>"), roll(2, who="_" * 3000)))
    assert r"\@everyone \*\[a\](b\:c)\* \# \<\@1\>: 1 success" in mock.texts[0]
    assert mock.posts[0]["allowed_mentions"] == {"parse": []}
    assert len(mock.texts[1]) == LONGEST_MESSAGE


@pytest.mark.parametrize(
    ("answers", "waits"),
    [
        ([(429, {}, b'{"retry_after": 2.5}')], [2.5]),
        ([(429, {"Retry-After": "7"}, b"<html>")], [7]),
        ([(429, {}, b'{"retry_after": NaN}')], [1]),
        ([(502, {}, b""), HANG_UP, (500, {}, b"")], [1, 2, 4]),
    ],
)
def test_a_message_is_tried_again_and_none_overtakes_it(mock, deliver, answers, waits):
    mock.answers = [*answers]
    assert deliver(new(roll(1), roll(2))) == waits
    assert [text[:6] for text in mock.texts] == ["Roll 1"] * (len(waits) + 1) + ["Roll 2"]


def test_a_message_that_discord_cannot_take_blocks_no_other(mock, deliver):
    mock.answers = [(400, {}, b"")]
    assert deliver(new(roll(1), roll(2))) == []
    assert len(mock.posts) == 2


@pytest.mark.parametrize("code", [401, 403, 404])
def test_a_webhook_that_is_gone_is_given_up_and_the_next_gets_its_rolls(
    mock, gm, client, notices, code
):
    mock.answers = [(204, {}, b""), (code, {}, b"")]
    gm.ask("PUT", "discord", {"url": mock.url})
    client.tell([roll(1), roll(2)])
    until(lambda: "refused" in status(gm))
    assert f"refused the webhook ({code})" in notices[-1]
    assert len(mock.posts) == 2

    gm.ask("PUT", "discord", {"url": f"{mock.url}-new"})
    until(lambda: status(gm) == "On.")
    assert [text[:6] for text in mock.texts[2:4]] == ["Roll 1", "Roll 2"]


@pytest.mark.parametrize("version", ["", "v6/", "v10/"])
def test_posts_go_to_version_10(mock, deliver, version):
    mock.url = mock.url.replace("/api/", f"/api/{version}") + "?thread_id=2"
    deliver(new(roll(1)))
    assert mock.paths == ["/api/v10/webhooks/1/hush?thread_id=2"]


def held_up(mock, gm, client):
    """Leaves rolls 1 and 2 waiting behind a long rate limit."""
    mock.answers = [(204, {}, b""), (429, {}, b'{"retry_after": 1500}')]
    gm.ask("PUT", "discord", {"url": mock.url})
    client.tell([roll(1), roll(2), roll(3, secret=True)])
    until(lambda: "wait." in status(gm))
    mock.posts.clear()


def test_a_wait_is_shown_and_saving_again_loses_no_roll(mock, gm, client):
    held_up(mock, gm, client)
    assert status(gm) == "Discord has asked the tray to wait. Next try in 25 min. 2 waiting."
    gm.ask("PUT", "discord", {"url": mock.url})
    until(lambda: status(gm) == "On.")
    assert [text[:6] for text in mock.texts] == ["Roll 1", "Roll 2"]


def test_waiting_rolls_outlast_a_restart_and_are_posted_once(mock, gm, client, board, start_board):
    held_up(mock, gm, client)
    for _ in range(2):
        board.close()
        board = start_board(gm.port)
        until(lambda: status(gm) == "On.")
    client.tell(undone=[3, 2])
    until(lambda: len(mock.posts) == 3)
    assert [text[:10] for text in mock.texts] == ["Roll 1 · *", "Roll 2 · *", "Roll 2 was"]


def test_turning_off_forgets_the_waiting_rolls(mock, gm, client):
    held_up(mock, gm, client)
    gm.ask("PUT", "discord", {"url": ""})
    assert status(gm) == "Off."
    gm.ask("PUT", "discord", {"url": mock.url})
    until(lambda: status(gm) == "On.")
    assert mock.texts == ["zerotray will post this table's rolls here."]


def test_only_discord_or_a_relay_on_the_tray_is_accepted():
    real = "https://discord.com/api/webhooks/1/a-b_c?thread_id=2"
    assert check_webhook(f" {real}\n") == real
    for wrong in ("discord", real.replace("https", "http"), real.replace(".com", ".com.invalid")):
        with pytest.raises(Refusal, match="starts with"):
            check_webhook(wrong)


def test_a_hanging_discord_delays_no_roll_and_its_address_stays_secret(caplog, mock, gm, client):
    caplog.set_level(logging.DEBUG)
    mock.awake.clear()
    gm.ask("PUT", "discord", {"url": mock.url})
    until(lambda: mock.posts)
    with gm.listen() as stream:
        client.tell([roll(1)])
        assert stream.next()[0] == "roll"
    assert len(mock.posts) == 1
    mock.awake.set()
    until(lambda: len(mock.posts) == 2)
    assert "hush" not in caplog.text + gm.get("links").body.decode()

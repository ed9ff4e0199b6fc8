import asyncio
import logging

import pytest

from appliance.board.discord import LONGEST_MESSAGE, Discord, checked
from appliance.games.game import Refusal
from tests.board.mock_discord import HANG_UP
from tests.board.phone import until
from tests.board.scripted import roll


def deliver(mock, *changes, notices=None):
    """Publishes the changes, and returns the waits made before the queue was empty."""
    waits = []

    async def sleep(seconds):
        waits.append(seconds)

    async def run():
        channel = Discord(mock.url, lambda text, _: notices.append(text), sleep)
        for change in changes:
            channel.publish(*change)
        task = asyncio.create_task(channel.deliver())
        await asyncio.to_thread(until, lambda: "waiting" not in channel.status)
        task.cancel()

    asyncio.run(run())
    return waits


def new(*rolls):
    return rolls, (), ()


def test_rolls_changes_and_undos_are_posted_in_order(mock):
    panic = roll(1, who="Kira", facts={"panic": {"total": 8, "result": "Tremble"}})
    deliver(
        mock,
        new(roll(1, who="Kira"), roll(2, secret=True)),
        ((), [panic], ()),
        ((), [panic], ()),
        ((), (), [2, 1]),
    )
    assert mock.texts == [
        "Roll 1 · **Kira: 1 success**\n6 2 · stress 1",
        "Roll 1, now · **Kira: 1 success**\n6 2 · stress 1 · panic: total 8, result Tremble",
        "Roll 1 was undone.",
    ]


def test_names_stay_text(mock):
    deliver(mock, new(roll(1, who="@everyone *[a](b:c)*\n# <@1>"), roll(2, who="_" * 3000)))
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
def test_a_message_is_tried_again_and_none_overtakes_it(mock, answers, waits):
    mock.answers = [*answers]
    assert deliver(mock, new(roll(1), roll(2))) == waits
    assert [text[:6] for text in mock.texts] == ["Roll 1"] * (len(waits) + 1) + ["Roll 2"]


def test_a_message_that_discord_cannot_take_blocks_no_other(mock):
    mock.answers = [(400, {}, b"")]
    assert deliver(mock, new(roll(1), roll(2))) == []
    assert len(mock.posts) == 2


@pytest.mark.parametrize("status", [401, 403, 404])
def test_a_webhook_that_is_gone_is_given_up(mock, notices, status):
    mock.answers = [(status, {}, b"")]
    deliver(mock, new(roll(1), roll(2)), notices=notices)
    assert len(mock.posts) == 1
    assert f"refused the webhook ({status})" in notices[0]


def test_only_discord_or_a_relay_on_the_tray_is_accepted():
    real = "https://discord.com/api/webhooks/1/a-b_c?thread_id=2"
    assert checked(f" {real}\n") == real
    for wrong in ("discord", real.replace("https", "http"), real.replace(".com", ".com.invalid")):
        with pytest.raises(Refusal, match="starts with"):
            checked(wrong)


def test_a_hanging_discord_delays_no_roll_and_its_address_stays_secret(caplog, mock, gm, console):
    caplog.set_level(logging.DEBUG)
    mock.awake.clear()
    gm.ask("PUT", "discord", {"url": mock.url})
    until(lambda: mock.posts)
    with gm.listen() as stream:
        console.tell([roll(1)])
        assert stream.next()[0] == "roll"
    assert len(mock.posts) == 1
    mock.awake.set()
    until(lambda: len(mock.posts) == 2)
    assert "hush" not in caplog.text + gm.get("links").body.decode()

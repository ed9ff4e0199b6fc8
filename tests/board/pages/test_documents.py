"""The recap on a phone and on Discord, and the GM's hourly status report."""

from appliance.games.roles import GM
from appliance.table.inputs import Redo, Undo


def test_a_recap_shows_on_the_phone_and_is_told_to_discord_once(phone, tray, mock):
    phone.tap("Tools", "Links and Discord")
    phone.fill("Webhook address", mock.url)
    phone.tap("Save webhook")
    phone.sees("may see. On.")
    tray.throw(base=[6, 6, 2])
    tray.act("gm/end-evening", GM, title="@everyone <b>Rain")
    tray.send(Undo(), GM)
    tray.send(Redo(), GM)
    phone.tap("Table")
    phone.sees("Episode 1", "@everyone <b>Rain", "Best roll", "Someone: 2 successes")
    tray.throw(base=[3], after=60)
    phone.wait(lambda: mock.texts[-1].startswith("Roll 2"))
    assert [text for text in mock.texts if "Episode" in text] == [
        "**Episode 1: \\@everyone \\<b\\>Rain**\n**Best roll** Someone (2 successes)"
    ]


def test_the_gm_gets_a_status_report_each_hour(phone, tray):
    assert "status report" not in phone.text()
    phone.driver.execute_script("sessionStorage['zerotray-last-report'] -= 3_600_000")
    tray.throw(base=[6])
    phone.sees("Status report")
    phone.tap("Noted")
    tray.throw(base=[6, 6], after=60)
    phone.sees("2 successes")
    assert "status report" not in phone.text()

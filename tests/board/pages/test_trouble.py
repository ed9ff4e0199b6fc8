"""The pages say when the disk is full, when Discord waits, and when a backup is restored."""

import json

from tests.board.pages.squad import figures
from tests.board.phone import Phone
from tests.support.storage import full_disk


def test_a_tap_that_the_disk_refused_says_so_until_it_is_stored(phone, tray):
    phone.tap("Damage", within="Vesper")
    with full_disk():
        phone.tap("1", within="AP 4")
        phone.sees("1 damage to Vesper. The tray could not save it", "Not saved", "Health 4/5")
    phone.tap("2", within="AP 4")
    phone.sees("Health 2/5")
    phone.stops_seeing("Not saved")
    tray.restart()
    assert figures(tray, "Vesper")["Health"] == 2


def test_discords_status_keeps_up_and_saving_again_loses_no_roll(phone, tray, mock):
    mock.answers = [(429, {}, json.dumps({"retry_after": 1500}).encode())]
    phone.tap("Tools", "Links and Discord")
    phone.fill("Webhook address", mock.url)
    phone.tap("Save webhook")
    phone.sees("asked the tray to wait. Next try in", "1 waiting")
    tray.throw(base=[6, 2], stress=[1])
    phone.sees("2 waiting")

    phone.fill("Webhook address", mock.url)
    phone.tap("Save webhook")
    phone.sees("may see. On.")
    phone.stops_seeing("waiting")
    assert mock.texts[-1] == "Roll 1 · **1 success, 1 Bane**\n6 2 · stress 1"


def test_a_restore_resets_the_streams_and_no_roll_id_is_used_twice(phone, tray, board, tmp_path):
    gm = Phone(board.codes().table)
    gm.token = phone.driver.execute_script("return localStorage.gm")
    tray.throw(base=[6])
    (backup := tmp_path / "backup.zip").write_bytes(gm.get("files/backup").body)
    with gm.listen() as stream:
        for base in ([2, 2], [3, 3, 3]):
            tray.wait(60)
            tray.throw(base=base)
        phone.tap("Tools", "Files and backups")
        phone.driver.execute_script("window.confirm = () => true")
        phone.upload("Restore a backup", backup)
        phone.sees("It held")
        tray.wait(60)
        tray.throw(base=[4, 4])
        events = [stream.next() for _ in range(4)]
    ids = [(name, data.get("id")) for name, data in events]
    assert ids == [("roll", 2), ("roll", 3), ("reset", None), ("roll", 4)]

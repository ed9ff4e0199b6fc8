"""`log`, `campaign`, `backup`, `export`, `import` and `lessons`."""

import csv
import errno
import json

import pytest

from appliance.cli import main
from appliance.menus.menus import CliRequest
from appliance.runtime import cli_port
from appliance.store.campaign_file import CampaignFile
from appliance.store.errors import CannotWrite, StoreError
from appliance.store.folder import DataFolder
from appliance.store.lessons import change_lessons
from appliance.store.store import Store
from appliance.table.inputs import Undo
from tests.support.storage import card, read_only, record, transaction, with_a_set, with_an_emblem
from tests.support.systems import ON_WINDOWS

ACTOR = {"name": '=Zoë "Ace"', "type": "character", "system": {"derivedStats": {"stress": 3}}}


@pytest.fixture
def run(capsys, tmp_path):
    """Runs a command with --json on the `tray` fixture's folder, and gives its lines."""

    def run(*words, data=tmp_path / "tray", status=0):
        assert main([*map(str, words), "--json", "--data", str(data)]) == status
        out, run.complaint = capsys.readouterr()
        assert run.complaint.count("\n") == (1 if status else 0)
        return [json.loads(line) for line in out.splitlines()]

    return run


@pytest.fixture
def actor(tmp_path):
    path = tmp_path / "fvtt Zoë.json"
    path.write_text(json.dumps(ACTOR, ensure_ascii=False), encoding="utf-8-sig")
    return path


@pytest.fixture
def running(tray):
    """The tray, taking requests from commands."""

    def do(request):
        done = tray.client.do(request)
        tray.harness.run_jobs()
        return done

    with cli_port.serving(DataFolder(tray.data), do):
        yield tray


@pytest.mark.parametrize("command", ["log", "campaign", "lessons"])
def test_before_any_kiosk_there_is_nothing_to_list_and_nothing_is_made(run, tmp_path, command):
    assert run(command) == []
    assert not (tmp_path / "tray").exists()


def test_log_lists_rolls_while_the_tray_runs(run, tray, capsys):
    tray.throw(base=[6, 2, 3], stress=[1, 4])
    tray.push(base=[5, 6], stress=[2, 3])
    tray.throw(base=[5])
    roll, push = run("log")
    assert (roll["base"], roll["pushed"], roll["successes"]) == ([2, 3, 6], False, 1)
    assert (push["stress"], push["pushed"], push["panic"]["result"]) == ([1, 2, 3], True, "Tremble")
    assert run("log", "--last", 1) == [push]
    main(["log", "--data", str(tray.data)])
    said = capsys.readouterr().out
    assert ("5 6 6 | 1 2 3" in said, said.count("pushed")) == (True, 1)


def test_log_names_a_damaged_file_and_leaves_it(run, tray):
    tray.close()
    path = tray.harness.store.journal.path
    path.write_bytes(b"worn out" * 99)
    run("log", status=2)
    assert f"{path} is damaged" in run.complaint
    assert path.read_bytes() == b"worn out" * 99


def test_campaigns_are_started_switched_and_renamed(run):
    run("campaign", "new", "../Café", "--game", "zerospace")
    run("campaign", "new", "夜")
    run("campaign", "rename", "../CAFÉ", "Season 1")
    run("campaign", "switch", "season 1")
    listed = {each["name"]: (each["in_play"], each["game"]) for each in run("campaign")}
    assert (listed["Season 1"], listed["夜"]) == ((True, "zerospace"), (False, "zerospace"))
    run("campaign", "switch", "Season 2", status=2)
    assert "no campaign 'Season 2'" in run.complaint


def test_a_change_that_the_disk_refuses_is_not_called_done(run, actor):
    with card() as folder:
        run("import", actor, data=folder.root)
        with read_only(folder):
            run("campaign", "rename", "Campaign", "Other", data=folder.root, status=2)
    assert "read-only" in run.complaint


def test_a_running_tray_does_what_a_command_asks(run, running, actor):
    run("campaign", "new", "Second")
    run("import", actor)
    assert running.view().campaign == "Second"
    assert [person.name for person in running.client.characters()] == [ACTOR["name"]]
    run("campaign", "new", "second", status=2)
    assert "already a campaign" in run.complaint


@pytest.fixture
def _campaign_cannot_grow(running, monkeypatch):
    """One roll is stored. Then, as on a full disk, only files that keep their size are written."""

    def refuse(file, *_, **__):
        raise CannotWrite(OSError(errno.ENOSPC, ""), file.path)

    running.throw(base=[6])
    monkeypatch.setattr(CampaignFile, "write", refuse)


@pytest.mark.usefixtures("_campaign_cannot_grow")
def test_log_and_export_hold_what_a_running_tray_could_not_store(run, running):
    running.throw(base=[2, 3])
    running.act("ready-made", name="Rook")
    assert run("log") == run("export", "rolls")[0]["rolls"] == running.log()
    assert len(running.log()) == 2
    assert [each["name"] for each in run("export", "operatives")[0]["operatives"]] == ["Rook"]


@pytest.mark.usefixtures("_campaign_cannot_grow")
def test_rolls_that_were_never_stored_are_a_fault_at_the_next_start(running, monkeypatch):
    running.throw(base=[2, 3])
    running.close()
    monkeypatch.undo()
    running.restart()
    running.throw(base=[4])
    assert [line["id"] for line in running.log()] == [1, 3]
    assert "has lost rolls" in running.view().faults[0]


def test_huge_taught_dice_are_refused_unread_and_the_tray_plays_on(run, tray):
    with DataFolder(tray.data).lessons.open("wb") as file:
        file.truncate(3 * 10**9)
    run("lessons", "list", status=2)
    assert "far too large" in run.complaint
    tray.restart()
    assert "taught dice is damaged" in tray.view().faults[0]


def test_a_running_tray_takes_no_request_without_its_token(running):
    folder = DataFolder(running.data)
    address = cli_port.running_tray(folder).replace(token="guessed")
    request = CliRequest(action="tray/campaigns/new", entries={"name": "Mine"})
    with pytest.raises(StoreError):
        cli_port.send(address, request)
    assert running.view().campaign == "Campaign"
    assert ON_WINDOWS or folder.cli_port.stat().st_mode & 0o077 == 0


def test_an_import_is_one_step_to_undo(run, tray, actor):
    tray.close()
    run("import", actor)
    tray.restart()
    tray.send(Undo())
    assert not tray.client.characters()


def test_operatives_travel_from_one_tray_to_another(run, actor, tmp_path):
    run("import", actor)
    run("export", "operatives", "-o", tmp_path / "squad.json")
    (done,) = run("import", tmp_path / "squad.json", data=tmp_path / "other")
    assert (ACTOR["name"] in done["done"], done["notes"]) == (True, [])
    assert run("export", "operatives", data=tmp_path / "other") == run("export", "operatives")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (b"", "is not JSON"),
        (b'{"name": "Zo', "is not JSON"),
        (b"[" * 100_000, "is not JSON"),
        ('{"name": "Zoë"}'.encode("cp1252"), "UTF-8"),
        (b'{"weather": "rain"}', "Foundry"),
        (b" " * 5_000_001, "larger than 5 MB"),
        (b"PK\x03\x04\xff", "If it is a backup, restore it"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_named_and_does_not_stop_a_good_one(run, actor, tmp_path, content, cause):
    bad = tmp_path / "bad.json"
    if content is not None:
        bad.write_bytes(content)
    assert len(run("import", bad, actor, status=2)) == 1
    assert "bad.json" in run.complaint
    assert cause in run.complaint


def test_an_accent_saved_apart_from_its_letter_gives_the_same_name(run, actor):
    actor.write_text(json.dumps(ACTOR | {"name": "Zoe\u0308"}))
    assert run("import", actor)[0]["done"] == "Imported Zo\u00eb"


def test_names_stay_text_in_a_spreadsheet(run, tmp_path):
    names = ["=1+1", "+x", "-x", "@x", 'Zoë, "Ace"\nO\'Hara']
    with Store(DataFolder(tmp_path / "tray"), list) as store:
        for seq, who in enumerate(names, 1):
            store.journal.append(
                transaction(seq, rolls=(record(seq, who=who, facts={"total": -2}),))
            )
    run("export", "rolls", "-o", tmp_path / "rolls.csv")
    with (tmp_path / "rolls.csv").open(encoding="utf-8-sig", newline="") as sheet:
        rows = list(csv.DictReader(sheet))
    assert [row["who"] for row in rows] == ["'=1+1", "'+x", "'-x", "'@x", names[-1]]
    assert (rows[0]["base"], json.loads(rows[0]["details"])) == ("2 6", {"total": -2})
    assert [roll["who"] for roll in run("export", "rolls")[0]["rolls"]] == names


def test_a_backup_made_during_play_is_restored_on_a_fresh_card(run, tray, tmp_path):
    tray.throw(base=[6, 6])
    (made,) = run("backup", "make", "-o", tmp_path / "new folder")
    (copy,) = (tmp_path / "new folder").glob("*.zip")
    assert str(copy) == made["file"]
    assert ON_WINDOWS or copy.stat().st_mode & 0o777 == 0o644
    run("backup", "restore", made["file"], data=tmp_path / "fresh")
    assert run("log", data=tmp_path / "fresh") == tray.log()


def test_lessons_are_listed_and_forgotten(run, tmp_path):
    change_lessons(DataFolder(tmp_path / "tray"), lambda some: with_an_emblem(with_a_set(some)))
    dice, face = run("lessons")
    assert (dice["set"], dice["base_count"]) == ("Zoë's", 8)
    assert face == {"face": 1, "value": 6, "sides": 6}
    run("lessons", "forget", "--set", "zoë's", "--face", 2, status=2)
    assert len(run("lessons")) == 2
    run("lessons", "forget", "--set", "zoë's")
    assert run("lessons", "list") == [face]
    run("lessons", "forget", "--all")
    assert run("lessons") == []

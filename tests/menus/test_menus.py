"""The tray's own pages, by touch."""

import csv
import json
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from appliance.games.game import Refusal
from appliance.games.roles import GM, TRAY, WATCHER
from appliance.games.views import Light
from appliance.menus import power
from appliance.menus.downloads import board_files
from appliance.menus.menus import ROOT, Menus
from appliance.store.backups.sticks import accept
from appliance.store.lessons import load_lessons
from appliance.store.settings.toml_file import load_settings
from appliance.table.inputs import Act
from tests.support.storage import with_a_set, with_an_emblem


def owe_a_panic_check(tray):
    tray.throw(base=[6, 2, 3], stress=[1, 4])
    tray.push(base=[5, 6], stress=[2, 3])
    assert tray.view().light is Light.OWED


def test_a_setting_is_changed_by_touch_and_kept(tray):
    tray.tap("Menu", "Settings", "Stress dice", "Red", "Save")
    assert "Stress dice: Red" in tray.screen_text()
    assert load_settings(tray.harness.store.folder).stress_colour == "red"


def test_every_choice_of_every_setting_can_be_saved(tray):
    rows = [row for s in tray.client.page("tray/settings", GM).sections for row in s.rows]
    for action in (row.tap.action for row in rows):
        for option in tray.client.form(action, {}, GM).fields[0].options:
            tray.act(action, value=option.value)
            assert tray.client.form(action, {}, GM).fields[0].value == option.value
    assert load_settings(tray.harness.store.folder) == tray.harness.store.settings


def test_changing_game_and_campaign_loses_nothing(tray):
    owe_a_panic_check(tray)
    tray.act("tray/game/play", game="zerospace")
    assert tray.view().light is Light.OFF
    tray.tap("Menu", "Campaigns", "New campaign", "Name")
    tray.screen.type("=Zoë's")
    tray.tap("Done", "Start")
    tray.restart()
    assert (tray.view().campaign, tray.view().game, tray.log()) == ("=Zoë's", "ZeroSpace", [])

    tray.tap("Menu", "Campaigns", "Play")
    tray.act("tray/game/play", game="zero-engine")
    assert (len(tray.log()), tray.view().owed[0].title) == (2, "Panic check")


def test_a_campaigns_name_must_be_its_own(tray):
    form = tray.client.form("tray/campaigns/new", {"name": " CAMPAIGN "}, TRAY)
    assert form.problem == "There is already a campaign called 'CAMPAIGN'."
    tray.act("tray/campaigns/rename", campaign="campaign", name="Season 1")
    tray.act("tray/campaigns/new", name="Campaign")
    assert {campaign.name for campaign in tray.harness.store.campaigns} == {"Season 1", "Campaign"}


def test_taught_dice_are_listed_changed_and_forgotten(tray):
    store = tray.harness.store
    store.change_lessons(lambda lessons: with_an_emblem(with_an_emblem(with_a_set(lessons))))
    tray.act("tray/dice/edit", set="Zoë's", base=10, stress=0)
    tray.tap("Menu", "Taught dice")
    assert "10 black base, red Stress" in tray.screen_text()
    tray.tap("Forget", "Forget")
    tray.tap("Forget", "Example 1", "Forget")
    kept = load_lessons(store.folder)
    assert (kept.sets, [face.id for face in kept.faces]) == ((), [1])


@pytest.fixture
def damaged(tray):
    owe_a_panic_check(tray)
    tray.act("tray/backups/make")
    tray.close()
    tray.harness.store.journal.path.write_bytes(b"worn out")
    tray.restart()
    assert "damaged" in tray.view().faults[0]
    return tray


def test_after_damage_the_last_backup_is_offered(damaged):
    damaged.tap("Menu", "Backups", "Restore last backup", "Restore")
    assert (len(damaged.log()), len(damaged.view().owed), damaged.view().faults) == (2, 1, ())


def test_the_table_can_go_on_without_a_damaged_file(damaged):
    damaged.tap("Menu", "Backups", "Go on without it", "Go on")
    damaged.restart()
    assert (damaged.log(), damaged.view().faults) == ([], ())


def test_rolls_are_exported_to_a_stick(tray, stick):
    owe_a_panic_check(tray)
    with pytest.raises(Refusal, match="must accept"):
        tray.act("tray/transfers/export")
    assert list(stick.iterdir()) == []
    accept(tray.harness.store.folder, stick)
    tray.tap("Menu", "Export and import", "Export to USB")
    exported = stick / "zerotray-exports"
    assert json.loads((exported / "campaign-rolls.json").read_text())["rolls"] == tray.log()
    with (exported / "campaign-rolls.csv").open(encoding="utf-8-sig") as sheet:
        assert [row["stress"] for row in csv.DictReader(sheet)] == ["1 4", "1 2 3"]


def test_a_foundry_actor_is_imported_from_a_stick_with_what_was_left_behind(tray, stick):
    items = [{"name": "Lucky charm", "type": "novelty", "system": {}}]
    (stick / "Zoë.JSON").write_text(
        json.dumps({"name": "=Zoë", "type": "character", "system": {}, "items": items})
    )
    tray.harness.store.maintenance.visit_sticks()
    tray.tap("Menu", "Export and import", "Import", "Import")
    assert [person.name for person in tray.client.characters()] == ["=Zoë"]
    assert "Lucky charm" in tray.client.page("tray/transfers", TRAY).model_dump_json()


@pytest.mark.parametrize(
    ("action", "entry"), [("tray/backups/restore", "backup"), ("tray/transfers/import", "file")]
)
def test_only_files_on_offer_can_be_named(tray, action, entry):
    with pytest.raises(Refusal, match="no longer there"):
        tray.act(action, **{entry: str(tray.harness.store.folder.settings)})


def test_a_table_link_can_neither_see_nor_change_the_tray(tray):
    with pytest.raises(Refusal, match="only watch"):
        tray.client.page(ROOT, WATCHER)
    with pytest.raises(Refusal, match="only watch"):
        tray.act("tray/backups/make", WATCHER)


def test_power_goes_off_only_once_it_is_confirmed(tray):
    asked, store = [], tray.harness.store
    menus = Menus(store, tray.client, [power.submenu(store, lambda: asked.append("off"))])
    action = menus.page(ROOT, TRAY).sections[0].buttons[-1].action
    assert ("Everything is saved." in menus.form(action, {}, TRAY).preview, asked) == (
        True,
        [],
    )
    menus.act(Act(action=action), TRAY)
    assert asked == ["off"]


def test_a_backup_downloaded_from_the_board_can_be_uploaded_again(tray):
    files = {file.label: file for file in board_files(tray.harness.menus)}
    tray.throw(base=[6])
    name, content = files["Backup of everything"].make()
    tray.throw(base=[2, 3])

    def upload(content):
        with ThreadPoolExecutor(1) as board:
            taking = board.submit(files["Restore a backup"].take, content)
            while not wait([taking], 0.01).done:
                tray.harness.run_jobs()
        return taking.result()

    with pytest.raises(Refusal, match=r"^The file is not a sound zerotray backup"):
        upload(content[:-30])
    assert (name.endswith(".zip"), len(tray.log())) == (True, 2)
    assert "Campaign (1 roll)" in upload(content)[1]
    assert len(tray.log()) == 1


def test_the_menus_say_when_they_hold_up_the_table(tray, monkeypatch):
    menus, meanwhile = tray.harness.menus, []
    monkeypatch.setattr(
        tray.harness.store.maintenance, "visit_sticks", lambda: meanwhile.append(menus.busy)
    )
    tray.act("tray/backups/make")
    assert (meanwhile, menus.busy) == ([True], False)

import pytest

from appliance.games.game import Refusal
from appliance.games.roles import WATCHER
from appliance.games.views import Light
from appliance.runtime.harness import Harness
from appliance.table.history.journal import Snapshot
from appliance.table.inputs import Correct, Undo
from tests.support.felt import die
from tests.support.lines import pools
from vision.colours.shades import NAMED
from vision.dice import Doubt


def test_a_roll_is_stored_before_it_is_shown(tray, monkeypatch):
    journal, on_screen = tray.harness.store.journal, []
    append = journal.append

    def watched(transaction):
        on_screen.append(tray.view().roll)
        append(transaction)

    monkeypatch.setattr(journal, "append", watched)
    tray.throw(base=[6])
    assert (on_screen, tray.view().roll) == ([None], 1)


def test_dice_that_are_only_moved_write_nothing(tray):
    tray.throw(base=[6, 2])
    tray.see(tray.felt.slide([1]))
    tray.lift([1, 2])
    assert tray.harness.store.journal.load("zero-engine").last_seq == 1


def test_listeners_hear_what_is_new_amended_and_gone(tray):
    heard = []
    tray.client.listen(
        lambda new, amended, gone: heard.append(
            ([r.id for r in new], [r.id for r in amended], gone)
        )
    )
    tray.add(base=[6, 2])
    tray.add(base=[2], after=1)
    tray.send(Undo())
    assert heard == [([1], [], []), ([], [1], []), ([], [], [1])]


def test_a_table_link_changes_nothing(tray):
    tray.throw(base=[6])
    with pytest.raises(Refusal, match="only watch"):
        tray.send(Correct(die=1, value=2), WATCHER)
    assert (tray.view(WATCHER).undo, tray.view(WATCHER).retakes) == (None, ())


def test_a_fault_has_its_own_light_but_never_hides_a_panic_check(tray):
    tray.client.report("camera", ["The camera is gone."])
    tray.harness.run_jobs()
    assert (tray.view().faults, tray.view().light) == (("The camera is gone.",), Light.FAULT)
    tray.throw(base=[6], stress=[1])
    tray.push(stress=[2])
    assert tray.view().light is Light.OWED


def test_changing_game_loses_nothing_not_even_a_doubted_throw(tray):
    tray.throw(base=[6, die(2, doubt=Doubt.COCKED)])
    tray.play("zerospace")
    tray.see(tray.felt.look_again({2: {"value": 3}}))
    tray.throw(base=[3, 4])
    tray.play("zero-engine")
    assert [(line["id"], line["game"]) for line in tray.log()] == [
        (1, "zero-engine"),
        (2, "zerospace"),
    ]
    assert (tray.view().roll, tray.view().spotlight.figure) == (1, "1")


def test_a_game_from_a_later_release_is_left_untouched(tray):
    tray.throw(base=[6])
    tray.play("a-game-to-come")
    tray.throw(base=[2, 2])
    assert "not being saved" in tray.view().faults[0]
    assert (pools(tray), tray.view().stored) == ([(False, [6], []), (False, [2, 2], [])], False)
    tray.restart()
    assert pools(tray) == [(False, [6], [])]


def test_a_snapshot_that_makes_no_sense_is_passed_over(tray):
    tray.throw(base=[6, 6])
    tray.harness.store.journal.keep(Snapshot(game="zero-engine", seq=1, state={"nonsense": 1}))
    tray.restart()
    assert (tray.view().spotlight.figure, tray.view().faults) == ("2", ())


@pytest.mark.parametrize(
    ("content", "cause"), [(b"[wepons.x]\n", "wepons"), ("x = 1".encode("utf-16"), "UTF-8")]
)
def test_mistaken_house_rules_are_a_fault_and_play_goes_on(tray, content, cause):
    tray.harness.store.folder.house_rules.write_bytes(content)
    tray.restart()
    tray.throw(base=[6])
    assert cause in tray.view().faults[0]
    assert len(tray.log()) == 1


def test_the_command_lines_colour_holds_until_the_setting_is_changed(tmp_path):
    with Harness(tmp_path, stress_colour="red") as harness:
        assert harness.client.stress == NAMED["red"]
        harness.store.change_settings({"stress_colour": "blue"})
        assert harness.client.stress == NAMED["blue"]


def test_throws_go_to_the_set_up_while_it_captures(tray):
    set_up = tray.harness.setup
    set_up.capture(True)
    tray.throw(base=[1, 2, 3], stress=[4])
    *base, stress = set_up.captured().dice
    set_up.capture(False)
    tray.see(tray.felt.look_again())
    assert tray.log() == []

    alike = set_up.teach("A", {"base": base, "stress": base}, None)
    taught = set_up.teach("B", {"base": base, "stress": [stress]}, None)
    tray.harness.run_jobs()
    assert "too like" in str(alike.exception())
    assert taught.exception() is None
    assert [(each.name, each.base_count) for each in tray.harness.store.lessons.sets] == [("B", 3)]

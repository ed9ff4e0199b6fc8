import pytest

from appliance.games.game import Refusal
from appliance.games.views import Light
from appliance.table.history import undo
from appliance.table.inputs import Acknowledge, Correct, Redo, Undo
from tests.support.lines import pools


@pytest.fixture
def shallow(monkeypatch):
    monkeypatch.setattr(undo, "DEPTH", 6)


def panic(tray):
    tray.throw(base=[6, 2], stress=[1, 4])
    tray.push(base=[3], stress=[2, 3])
    tray.throw(base=[5])


def test_undo_takes_back_one_input_at_a_time_and_redo_restores_it(tray):
    panic(tray)
    played = tray.log()
    lights = []
    for _ in range(3):
        tray.send(Undo())
        lights.append(tray.view().light)
    assert lights == [Light.OWED, Light.OFF, Light.OFF]
    assert (tray.log(), tray.view().undo) == ([], None)

    tray.restart()
    for _ in range(3):
        tray.send(Redo())
    assert (tray.log(), tray.view().redo) == (played, None)


def test_with_nothing_to_undo_or_redo_it_says_so(tray):
    for request in (Undo(), Redo()):
        with pytest.raises(Refusal, match="nothing to"):
            tray.send(request)


def test_a_new_throw_ends_the_chance_to_redo_and_gets_a_new_id(tray):
    tray.throw(base=[6])
    tray.send(Undo())
    tray.throw(base=[2, 2])
    assert tray.view().redo is None
    assert [line["id"] for line in tray.log()] == [2]


def test_a_correction_is_a_step_of_its_own(tray):
    tray.throw(base=[6, 2])
    tray.send(Correct(die=2, value=6))
    assert tray.view().undo.startswith("Correction")
    tray.send(Undo())
    assert pools(tray) == [(False, [2, 6], [])]


def test_acknowledging_puts_the_light_out_for_good_and_is_no_step(tray):
    panic(tray)
    step = tray.view().undo
    tray.send(Acknowledge())
    tray.restart()
    assert (tray.view().light, tray.view().undo) == (Light.OFF, step)


def test_an_acknowledged_check_lights_again_for_its_result(tray):
    tray.throw(base=[6, 2], stress=[1, 4])
    tray.push(base=[3], stress=[2, 3])
    tray.send(Acknowledge())
    assert (tray.view().light, len(tray.view().owed)) == (Light.OFF, 1)
    tray.throw(base=[5])
    assert tray.view().light is Light.BAD


@pytest.mark.usefixtures("shallow")
def test_old_transactions_become_a_snapshot_and_an_owed_check_outlives_it(tray):
    tray.throw(base=[6, 2], stress=[1, 4])
    tray.push(base=[3], stress=[2, 3])
    for _ in range(30):
        tray.throw(base=[6, 2, 3])
    shown = tray.view()
    stored = tray.harness.store.journal.load("zero-engine")
    assert stored.snapshot
    assert len(stored.transactions) <= 2 * undo.DEPTH

    tray.restart()
    assert (tray.view().owed, tray.view().spotlight) == (shown.owed, shown.spotlight)
    for _ in range(undo.DEPTH):
        tray.send(Undo())
    with pytest.raises(Refusal, match="too far back"):
        tray.send(Correct(roll=1, die=1, value=5))

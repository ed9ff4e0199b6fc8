import pytest

from appliance.games.game import Refusal
from appliance.games.roles import WATCHER


def readings(gm):
    rows = gm.page("gm/operation", WATCHER).sections[0].rows
    return {row.title: row.stats[0].value for row in rows}


def test_the_dials_turn_within_their_limits_and_tell_the_table(gm):
    gm.act("gm/operation", name="Nest", segments=4)
    gm.act("gm/dial", dial="heat", by=3)
    assert gm.spotlight().consequences == ("Nest: heat 3 of 10",)
    gm.act("gm/dial", dial="clock", by=4)
    assert gm.spotlight().consequences == ("Nest: time has run out",)
    with pytest.raises(Refusal, match="Clock runs from 0 to 4"):
        gm.act("gm/dial", dial="clock")
    assert readings(gm) == {"Clock": 4, "Heat": 3, "Collateral": 0, "Pressure": 0}


def test_an_edit_keeps_the_dials_and_a_new_operation_does_not(gm):
    gm.act("gm/operation")
    gm.act("gm/dial", dial="collateral")
    gm.act("gm/operation", segments=8)
    assert readings(gm)["Collateral"] == 1
    gm.act("gm/operation-end")
    gm.act("gm/operation")
    assert readings(gm)["Collateral"] == 0


def test_an_update_goes_to_the_tray(gm):
    gm.act("gm/bulletin", text="Sirens, close by")
    assert gm.spotlight().consequences == ("Sirens, close by",)

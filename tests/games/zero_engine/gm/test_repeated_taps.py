"""A button names the step that it means, so the game refuses it once that step has been taken."""

import pytest

from appliance.games.game import Refusal
from tests.games.zero_engine.gm.test_tools import buttons_of


def button(gm, path, label):
    page = gm.page(path.format(rook=gm["Rook"].id))
    return next(each for each in buttons_of(page) if each.label == label)


@pytest.mark.parametrize(
    ("path", "label"),
    [
        ("gm/shifts", "Next shift"),
        ("gm/shifts", "End of week"),
        ("gm/shifts", "Rest"),
        ("time", "Stretch rest"),
        ("time", "1 week"),
        ("time", "Longer…"),
        ("time", "A round"),
        ("gm/operation", "+1"),
        ("gm/caches", "They find it"),
        ("shop:{rook}/Armour", "Scout Armor"),
        ("kit:{rook}", "Use one"),
        ("drugs:{rook}", "Flip"),
        ("recruit", "Human"),
    ],
)
def test_the_same_tap_again_is_refused(gm, path, label):
    gm.act("gm/operation")
    gm.act("gm/cache", secret=True)
    gm.act("get", who=gm["Rook"].id, thing="Flip", count=2)
    tap = button(gm, path, label)
    gm.act(tap.action, **tap.entries)
    with pytest.raises(Refusal, match=r"changed meanwhile|already|no longer has"):
        gm.act(tap.action, **tap.entries)


def test_a_late_tap_does_not_reach_the_next_operation(gm):
    start = button(gm, "gm/operation", "Start an operation")
    gm.act(start.action, name="Drains", **start.entries)
    late = [start, *(button(gm, "gm/operation", label) for label in ("Edit", "End", "+1"))]
    gm.act("gm/operation-end")
    gm.act("gm/operation", name="Rooftops")
    for tap in late:
        with pytest.raises(Refusal, match="The operation has changed"):
            gm.act(tap.action, **tap.entries)


def test_next_shift_asks_first_if_it_would_break_someone(gm):
    gm.act("tracks", who=gm["Rook"].id, health=1)
    gm.act("condition", who=gm["Rook"].id, condition="Bleeding")
    tap = button(gm, "gm/shifts", "Next shift")
    assert tap.type == "fill"
    gm.act(tap.action, anyway=True, **tap.entries)
    assert gm.health("Rook") == 0

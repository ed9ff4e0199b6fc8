import random
from collections import Counter

import pytest

from appliance.games.roles import TRAY
from appliance.kiosk.screens.fair_dice import FaceCounts, Fairness, count_faces
from tests.support.felt import d


def counted(tray):
    return {tally.name: tally.counts for tally in count_faces(tray.client.rolls(TRAY, 100))}


@pytest.mark.parametrize(
    ("sides", "chi_squared", "chance"),
    [(6, 4.351, 0.5), (6, 11.070, 0.05), (6, 15.086, 0.01), (4, 7.815, 0.05), (20, 36.191, 0.01)],
)
def test_the_chance_matches_the_published_table(sides, chi_squared, chance):
    off = round((chi_squared * 1_000_000 / 2) ** 0.5)
    tally = FaceCounts("", (1_000_000 + off, 1_000_000 - off, *[1_000_000] * (sides - 2)))
    assert tally.p_value == pytest.approx(chance, rel=0.01)


@pytest.mark.parametrize(
    ("counts", "fairness"),
    [
        ((0, 0, 0, 0, 0, 59), Fairness.TOO_FEW),
        ((12, 8, 10, 9, 11, 10), Fairness.FAIR),
        ((18, 2, 10, 10, 10, 10), Fairness.UNEVEN),
        ((5, 6, 5, 7, 7, 30), Fairness.BIASED),
    ],
)
def test_verdicts(counts, fairness):
    assert FaceCounts("", counts).fairness is fairness


def test_fair_dice_leave_the_band_one_time_in_twenty_and_are_seldom_called_biased():
    chance = random.Random(1)
    evenings = [Counter(chance.choices(range(6), k=300)) for _ in range(1000)]
    found = [FaceCounts("", tuple(evening[face] for face in range(6))) for evening in evenings]
    outside = [not t.band[0] <= count <= t.band[1] for t in found for count in t.counts]
    assert 0.035 < sum(outside) / len(outside) < 0.065
    assert sum(tally.fairness is Fairness.BIASED for tally in found) <= 20


def test_colours_are_counted_apart_and_locked_dice_once(tray):
    tray.throw(base=[6, 2, 3], stress=[6, 4])
    tray.push(base=[5, 5], stress=[2, 3])
    assert counted(tray) == {"Black dice": (0, 1, 1, 0, 2, 1), "Yellow dice": (0, 1, 1, 1, 0, 1)}


def test_each_shape_is_counted_apart_and_so_are_the_dice_of_follow_ups(tray):
    tray.play("global-operator")
    tray.act("ready-made")
    tray.act("shoot", who="contractor", target="rook", real_dice=True)
    for throw in ([d(20, 15)], [d(12, 4)], [d(100, 0), d(10, 10)]):
        tray.throw(throw)
    faces = {name: (len(counts), counts.index(1)) for name, counts in counted(tray).items()}
    assert faces == {
        "Black d20": (20, 14),
        "Black d12": (12, 3),
        "Black tens die": (10, 0),
        "Black d10": (10, 9),
    }


def test_typed_and_undone_dice_are_not_counted(tray):
    tray.enter(base=[6, 6])
    tray.throw(base=[1, 1])
    tray.tap("Undo")
    assert counted(tray) == {}


def test_the_screen_gives_a_verdict_for_each_colour(tray):
    for _ in range(6):
        tray.throw(base=[6] * 10, stress=[2], after=60)
    tray.tap("Menu", "Are my dice fair?")
    assert "Black dice Probably biased 60 thrown" in tray.screen_text()
    assert "Yellow dice Too few throws to say" in tray.screen_text()

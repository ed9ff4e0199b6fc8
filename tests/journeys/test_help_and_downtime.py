"""First aid, handing over, pay and rest on the 800 by 480 screen, counting the taps."""

import pytest

from tests.journeys.test_zero_engine import Evening
from tests.support.squad_at_table import fight, seat_squad

SQUAD = ("Rook", "Cinder", "K'rath", "Putty")


@pytest.fixture
def play(tray):
    evening = Evening(tray)
    evening.ids = seat_squad(tray, SQUAD)
    return evening


def wound(play, who):
    play.tray.act("damage", who=play.ids[who], amount=4, kind="direct")
    play.tray.act("condition", who=play.ids[who], condition="Bleeding")
    return play.figures(who)["Health"]


@pytest.mark.parametrize("fighting", [False, True])
@pytest.mark.parametrize("helper", ["K'rath", "Cinder"])
def test_a_friend_is_healed_in_three_taps(play, helper, fighting):
    if fighting:
        fight(play.tray, play.ids)
    before = wound(play, "Putty")
    with play.taps(3):
        play.tap(helper, "First aid", "Heal")
        play.throw(f"{helper}: First aid → Putty", sixes=2)
    play.sees("2 healed", "Putty")
    assert play.figures("Putty")["Health"] == before + 2
    assert "Bleeding" not in play.figures("Putty")["tags"]


def test_four_bleeding_patients_fit_on_one_screen(play):
    for who in SQUAD:
        wound(play, who)
    play.tap("Rook", "First aid")
    assert play.tray.screen.labels().count("Heal") == len(SQUAD)


def test_a_friend_is_bandaged_in_three_taps(play):
    play.tray.act("get", who=play.ids["Rook"], thing="Bandage Pack")
    wound(play, "Putty")
    with play.taps(3):
        play.tap("Rook", "First aid", "Bandage")
    play.sees("Treated", "no longer Bleeding", "Rook uses Bandage Pack on Putty")
    assert play.figures("Putty")["tags"] == set()


def test_kit_and_credits_are_handed_over(play):
    play.tap("Rook", "Sheet", "Kit", "Hand over", "Putty")
    play.sees("Rook gives Putty CAF Armor", "Rook now wears no armour")
    play.tap("Hand over", "Tray", "Rook", "Sheet", "Money", "Give credits", "Hand over")
    play.sees("Credits 450", "To Cinder")


def test_an_active_bpn_is_completed_and_paid_in_three_taps(play):
    play.tray.act("gm/bpn-write", title="Rats", reward=400)
    with play.taps(3):
        play.tap("Menu", "Pay out")
        play.sees("This completes “Rats”")
        play.tap("Pay")
    play.sees("400c", "paid to the squad")
    play.tap("Tray", "Menu", "Pay out")
    play.sees("Credit Distribution")


def test_a_rest_takes_two_taps_and_sheds_the_stress_last_named(play):
    play.tray.act("tracks", who=play.ids["Rook"], stress=5)
    play.tray.act("condition", who=play.ids["Rook"], condition="Shaken")
    with play.taps(2):
        play.tap("Menu", "Rest a shift")
    play.sees("06:00", "Rook is no longer Shaken")
    play.tap("Menu", "Rest and time", "Shift rest", "2", "Rest")
    with play.taps(2):
        play.tap("Menu", "Rest a shift, −2 Stress")
    assert play.figures("Rook")["Stress"] == 1


def test_a_quick_rest_that_would_break_someone_asks_first(play):
    wound(play, "Cinder")
    play.tray.act("tracks", who=play.ids["Cinder"], health=1)
    play.tap("Menu", "Rest 10 min")
    play.sees("Cinder will be Broken")
    assert play.figures("Cinder")["Health"] == 1


def test_a_new_squad_is_asked_about_rent_and_lad(play):
    with play.taps(2):
        play.tap("Rent and LAD?", "Sign")
    play.sees("Downtown, with LAD: 100c a week each")
    assert "Rent and LAD?" not in play.tray.screen.labels()


def test_the_wizard_explains_a_specialty_and_ends_on_the_new_operative(play):
    play.tap("Menu", "Squad", "Create one", "Human", "Training", "Hunter")
    play.sees("Sniper: +2 shooting from hiding")
    play.tap("Done", "Name and enlist", "Enlist")
    play.sees("is enlisted", "Human · Hunter")
    play.tap("Create another")
    play.sees("New operative: race")

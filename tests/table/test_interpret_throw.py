"""Where two readings of a throw both fit, the likelier one is taken."""

from appliance.games.roles import GM
from tests.support.felt import die
from tests.support.lines import pools
from tests.support.squad_at_table import pool, seat_squad
from vision.dice import Doubt


def test_one_die_after_the_whole_tray_is_scooped_up_is_no_ringed_die_thrown_again(tray):
    tray.throw(base=[6, 6, die(2, doubt=Doubt.COCKED)])
    tray.throw(base=[5])
    assert pools(tray) == [(False, [2, 6, 6], []), (False, [5], [])]


def test_the_next_fighters_pool_beside_a_locked_six_is_not_half_a_push(tray):
    squad = seat_squad(tray, ("Rook", "Brick"))
    for who, more in (("Rook", 8), ("Brick", 0)):
        tray.act("gm/ask", GM, who=(squad[who],), skill="observation", modifier=more)
    tray.throw([6] + [2] * (pool(tray)[0] - 1))
    theirs = [3] * pool(tray)[0]
    tray.push(theirs)
    assert (tray.view().question, tray.log()[-1]["who"]) == (None, "Brick")


def test_a_whole_push_of_one_die_is_not_half_of_someones_armour_dice(tray):
    brick = seat_squad(tray)["Brick"]
    tray.throw(base=[6, 6])
    tray.act("damage", who=brick, amount=4)
    assert tray.view().expected.dice[0].count > 1
    tray.push(stress=[3])
    assert pools(tray)[-1] == (True, [6, 6], [3])

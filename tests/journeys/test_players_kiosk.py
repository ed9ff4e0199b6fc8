"""With a GM paired, the kiosk is the players', and an NPC's figures need the GM's button."""

from dataclasses import replace

import pytest

from appliance.board.server import GM_AT_KIOSK_SECONDS, Board
from appliance.games.roles import GM, KIOSK
from appliance.kiosk.headless import HeadlessKiosk
from appliance.kiosk.kiosk import DOUBLE_TOUCH_SECONDS
from appliance.kiosk.screens.forms.form import FormScreen
from appliance.table.inputs import Act
from tests.board.phone import Phone, until
from tests.support.squad_at_table import add_npc, fight, seat_squad

HEALTH = 977


def board_of(tray):
    database, clock = tray.harness.store.folder.board, tray.harness.clock
    return Board(
        tray.client, database, announce=lambda *_: None, host="127.0.0.1", port=0, clock=clock
    )


@pytest.fixture
def board(tray):
    with board_of(tray) as board:
        until(lambda: board.codes().gm)
        yield board


def pair_gm(board):
    assert Phone(board.codes().gm).get("state").status == 200


def test_an_npcs_figures_show_only_with_no_gm_paired_or_after_the_gms_button(tray, board):
    who = add_npc(tray, secret=False)
    tray.act("gm/npc-edit", GM, who=who, most_health=HEALTH)
    screen = HeadlessKiosk(
        replace(tray.harness.services, pairing=board), run_jobs=tray.harness.run_jobs
    )

    def open_editor():
        screen.catch_up()
        screen.kiosk.navigator.open(FormScreen(screen.kiosk.navigator, "gm/npc-edit", {"who": who}))

    open_editor()
    assert str(HEALTH) in screen.text()
    pair_gm(board)
    assert str(HEALTH) not in screen.text()
    assert screen.kiosk.navigator.screens == []

    board.admit_gm()
    open_editor()
    assert str(HEALTH) in screen.text()
    tray.wait(GM_AT_KIOSK_SECONDS)
    assert str(HEALTH) not in screen.text()


def test_a_board_that_is_down_does_not_hand_the_kiosk_the_gms_figures(tray, board):
    pair_gm(board)
    board.close()
    assert board.kiosk_actor() is board_of(tray).kiosk_actor() == KIOSK


def test_a_double_touch_on_undo_goes_one_step(tray):
    screen = HeadlessKiosk(
        tray.harness.services, run_jobs=tray.harness.run_jobs, double_touch=DOUBLE_TOUCH_SECONDS
    )
    for face in (2, 3, 4):
        tray.throw(base=[face])
    for pause, left in ((0, 2), (0.18, 2), (1, 1)):
        tray.wait(pause)
        screen.tap("Undo")
        assert len(tray.log()) == left


def test_a_touch_that_crosses_the_gms_own_next_turn_skips_nobody(tray):
    fight(tray, seat_squad(tray))
    tray.act("next-turn")
    kiosk = tray.screen.kiosk
    touch = next(each for each in tray.screen.canvas.targets if each.label == "Next turn")
    tray.send(Act(action="next-turn"), GM)
    touch.action()
    assert "just been done" in tray.screen_text()
    assert kiosk.navigator.view.spotlight.who == "Brick"


def test_an_open_form_does_not_follow_into_another_campaign(tray):
    seat_squad(tray)
    navigator = tray.screen.kiosk.navigator
    tray.screen.catch_up()
    navigator.open(FormScreen(navigator, "ready-made", {}))
    tray.act("tray/campaigns/new", GM, name="Season 2")
    tray.screen.catch_up()
    assert (navigator.screens, navigator.set_aside) == ([], [])

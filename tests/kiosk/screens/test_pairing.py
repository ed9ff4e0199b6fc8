import cv2
import pygame
import pytest

from appliance.games.roles import TRAY
from appliance.table.client import Codes
from tests.support.screens import Puppet

TABLE = "http://192.0.2.7:8066/#" + "t" * 43
PLAYERS = "http://192.0.2.7:8066/#" + "p" * 43
GM_LINK = "http://192.0.2.7:8066/#" + "g" * 43


class Board:
    def __init__(self, **codes):
        self.shown = Codes(address="http://192.0.2.7:8066", table=TABLE, players=PLAYERS, **codes)
        self.calls = []

    def codes(self):
        return self.shown

    def kiosk_actor(self):
        return TRAY

    def ask_gm(self):
        self.calls.append("ask")

    def conceal(self):
        self.calls.append("conceal")


def pairing(board, size=(800, 480)):
    puppet = Puppet(size, pairing=board)
    puppet.screen.tap("Menu")
    puppet.screen.tap("Pair a phone")
    return puppet


def scanned(puppet):
    pixels = pygame.surfarray.array3d(puppet.screen.picture()).swapaxes(0, 1).copy()
    return cv2.QRCodeDetectorAruco().detectAndDecode(pixels)[0]


@pytest.mark.parametrize("size", [(800, 480), (1280, 720)])
def test_the_codes_scan_and_the_gms_needs_a_tap(size):
    puppet = pairing(Board(gm=GM_LINK), size)
    assert scanned(puppet) == PLAYERS
    puppet.screen.tap("Watch")
    assert scanned(puppet) == TABLE
    puppet.screen.tap("Game master")
    assert scanned(puppet) == GM_LINK
    assert "ggg" not in puppet.screen.text()


def test_a_paired_gms_code_is_shown_only_with_consent_and_concealed_afterwards():
    board = Board()
    puppet = pairing(board)
    puppet.screen.tap("Game master")
    assert scanned(puppet) == ""
    puppet.screen.tap("Ask the GM's phone")
    board.shown = board.shown.model_copy(update={"gm": GM_LINK})
    puppet.wait(1)
    assert scanned(puppet) == GM_LINK
    puppet.show(roll=1)
    assert board.calls == ["ask", "conceal"]


def test_a_board_that_cannot_listen_says_why():
    assert "Port 8066 is busy." in pairing(Board(trouble="Port 8066 is busy.")).screen.text()

"""Each card on a phone or the overlay shows one roll's dice, under that roll's name."""

import pytest

from appliance.games.roles import GM
from appliance.table.inputs import Acknowledge
from tests.board.pages.squad import id_of


@pytest.fixture(params=["", "overlay"])
def screen(request, browser, board):
    browser.open(board.codes().table.replace("/#", f"/{request.param}#"))
    return browser


def dice_on(screen):
    names = "return [...document.querySelectorAll('.die')].map((die) => die.ariaLabel)"
    return [int(name[-1]) for name in screen.driver.execute_script(names)]


def rook_rolls(tray):
    """The roll can still be pushed afterwards."""
    tray.act("gm/ask", GM, who=(id_of(tray, "Rook"),), roll="Strength")
    tray.throw(base=[6, 2, 2])


def test_armour_dice_are_shown_without_the_roll_before(screen, tray):
    rook_rolls(tray)
    screen.sees("Rook", "1 success")
    assert dice_on(screen) == [6, 2, 2]
    tray.act("damage", GM, who=id_of(tray, "Vesper"), amount=4, ap=0)
    screen.wait(lambda: dice_on(screen) == [])
    armour = [3] * tray.view().expected.dice[0].count
    tray.throw(base=armour)
    screen.sees("Armour: Vesper")
    screen.wait(lambda: dice_on(screen) == armour)
    assert "success" not in screen.text()


def test_a_panic_has_its_own_die_and_does_not_come_back(screen, tray):
    vesper = id_of(tray, "Vesper")
    tray.act("tracks", who=vesper, stress=3)
    rook_rolls(tray)
    tray.act("panic", GM, who=vesper)
    tray.throw(base=[5])
    screen.sees("Panic · Vesper", "Tremble")
    assert dice_on(screen) == [5]
    assert "success" not in screen.text()

    tray.send(Acknowledge())
    tray.act("damage", GM, who=vesper, amount=1, ap=4)
    screen.sees("1 damage")
    assert dice_on(screen) == []
    assert "panic" not in screen.text()


def test_an_asked_pool_is_shown_and_a_second_ask_says_what_it_replaces(phone, tray):
    rook_rolls(tray)
    phone.tap("Ask a roll", within="Vesper")
    phone.submit("Ask")
    phone.sees("Vesper", "Observation", "WIT +")
    assert "1 success" not in phone.driver.find_element("css selector", ".spotlight").text.lower()
    phone.tap("Ask a roll", within="Vesper")
    phone.sees("Observation is already waiting, and is replaced")
    phone.fill("Roll", "Stealth")
    phone.sees("Observation comes first")


def test_an_acknowledgement_does_not_bring_a_faded_card_back(browser, board, tray):
    def faded():
        return browser.driver.find_element("id", "roll").get_attribute("class") == "faded"

    browser.open(board.codes().table.replace("/#", "/overlay#"))
    tray.act("tracks", who=id_of(tray, "Rook"), stress=3)
    tray.act("panic", GM, who=id_of(tray, "Rook"))
    tray.throw(base=[5])
    browser.sees("Panic · Rook")
    browser.elapse(12)
    tray.send(Acknowledge())
    browser.stops_seeing("Panic · Rook")
    assert faded()
    tray.act("damage", GM, who=id_of(tray, "Vesper"), amount=1, ap=4)
    browser.sees("1 damage")
    assert not faded()

"""The pages carry on after an open form, a new address, a lost picture or a slow answer."""

from appliance.board.server import Board
from appliance.games.roles import GM
from tests.board.pages.squad import id_of
from tests.board.phone import Phone, until
from tests.support.felt import die
from tests.support.requests import Asked
from vision.dice import Doubt

FAIL_ONE_PICTURE = """
const real = fetch;
window.fetch = (url, options) => {
  if (!url.includes("/pictures/") || window.failed) return real(url, options);
  window.failed = true;
  return Promise.reject(new TypeError("lost"));
};
"""
HOLD_THE_ANSWER_TO_REVOKE = """
const real = fetch;
window.confirm = () => true;
window.fetch = async (url, options) => {
  const answer = await real(url, options);
  if (answer.status === 401) window.refused = true;
  if (options.method === "DELETE") await new Promise((resolve) => (window.release = resolve));
  return answer;
};
"""


def test_acknowledge_works_above_an_open_form(phone, tray):
    rook = id_of(tray, "Rook")
    tray.act("tracks", who=rook, stress=3)
    phone.tap("Ask a roll", within="Vesper")
    phone.sees("Cancel")
    tray.act("panic", GM, who=rook)
    tray.throw(base=[5])
    phone.sees("Tremble")
    phone.driver.find_element("css selector", "#alerts .alarm button").click()
    phone.wait(lambda: tray.view().acknowledged)
    phone.sees("Cancel")


def test_a_form_outlasts_a_restart(browser, tray):
    def board(port=0):
        path = tray.harness.store.folder.board
        return Board(tray.client, path, host="127.0.0.1", port=port, announce=tray.client.notify)

    tray.play("plain-dice")
    with board() as first:
        link = until(lambda: first.codes().players)
        browser.open(link)
        browser.tap("Make a character", "Enter a name")
        browser.fill("Name", "Zoë")
    browser.sees("Reconnecting")
    tray.restart()
    with board(Phone(link).port):
        browser.sees("Live")
        browser.submit("Join")
        browser.sees("Zoë", "Your rolls and moves")
        assert "another campaign" not in browser.text()


def test_a_player_is_told_that_the_tray_is_free_only_when_it_is(browser, board, tray):
    browser.open(board.codes().players)
    browser.tap("Rook")
    browser.sees("The tray is free")
    asked = Asked(tray)
    browser.sees("Next is Foundry: Stealth")
    asked.cancel()
    tray.throw(base=[6, die(4, doubt=Doubt.COCKED)])
    browser.sees("The tray has a question")


def test_an_open_overlay_follows_a_new_address(browser, board, tray):
    overlay = board.codes().table.replace("/#", "/overlay#")
    browser.open(overlay.partition("=")[0] + "=old")
    browser.sees("no longer works")
    browser.driver.get(overlay)
    tray.throw(base=[6, 6])
    browser.sees("2 successes")


def test_a_picture_that_failed_once_is_fetched_again(phone, tray):
    tray.throw(base=[6, 2])
    phone.driver.execute_script(FAIL_ONE_PICTURE)
    phone.tap("Rolls")
    phone.sees("Rolls · ZERO ENGINE")
    phone.wait(lambda: phone.driver.find_elements("css selector", ".picture:not([hidden]) img"))
    assert phone.driver.execute_script("return window.failed")


def test_a_slow_answer_to_revoke_leaves_this_phone_paired(phone):
    phone.tap("Tools", "Links and Discord")
    phone.driver.execute_script(HOLD_THE_ANSWER_TO_REVOKE)
    phone.tap("Revoke GM link")
    phone.wait(lambda: phone.driver.execute_script("return window.refused && !!window.release"))
    phone.driver.execute_script("release()")
    phone.sees("The old link no longer works", "Live", "Overlay for OBS")


def test_removing_an_npc_returns_to_the_list(phone, tray):
    tray.act("gm/npc-add", GM, archetype="Carrien", count=1)
    phone.tap("Tools", "Threat Board", "Carrien", "Remove")
    phone.sees("No NPC is in play")


def test_the_table_tab_names_the_game_and_shows_the_turn_order_with_portraits(phone, tray):
    tray.act("gm/npc-add", GM, archetype="Carrien", count=1)
    tray.act("fight", GM)
    phone.sees("ZERO ENGINE", "Turn order · Initiative", "Carrien Unhurt")
    drawn = "return [...document.querySelectorAll('.person img')].filter((i) => i.naturalWidth)"
    phone.wait(lambda: len(phone.driver.execute_script(drawn)) == 3)

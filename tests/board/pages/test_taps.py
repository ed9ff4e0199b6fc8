"""A double, late or repeated tap does what the person meant, once, or is refused."""

import threading
from contextlib import contextmanager

import pytest

from appliance.games.roles import GM
from appliance.table.inputs import Acknowledge
from tests.board.pages.squad import figures, id_of
from tests.board.phone import PATIENCE

# Stands between the page and the tray. `wifi` says what is being lost.
FAULTY_WIFI = """
const real = window.fetch;
window.wifi = {};
window.fetch = async (url, options) => {
  if (wifi.requests) throw new TypeError("Wi-Fi dropped");
  const response = await real(url, options);
  if (wifi.answers) throw new TypeError("Wi-Fi dropped");
  if (!url.includes("events")) return response;
  window.hasStream = true;
  const transform = (chunk, out) => out.enqueue(wifi.news ? new Uint8Array([10, 10]) : chunk);
  return new Response(response.body.pipeThrough(new TransformStream({ transform })));
};
"""
RECONNECT = 'document.dispatchEvent(new Event("resume"))'


@pytest.fixture
def lose(phone):
    """Call it with what is lost from then on: `requests`, `answers`, or the stream's `news`."""
    phone.driver.execute_script(FAULTY_WIFI + RECONNECT)
    phone.wait(lambda: phone.driver.execute_script("return window.hasStream"))
    phone.sees("Live")
    return lambda **lost: phone.driver.execute_script("window.wifi = arguments[0]", lost)


@contextmanager
def stopped(board):
    """The tray's sockets stay open and say nothing, as when it loses power."""
    halted, resume = threading.Event(), threading.Event()
    board._soon(lambda: halted.set() or resume.wait(PATIENCE))
    assert halted.wait(PATIENCE)
    try:
        yield
    finally:
        resume.set()


def hits(tray):
    return 5 - figures(tray, "Vesper")["Health"]


@pytest.fixture
def damage_page(phone):
    """AP 4 leaves Vesper no armour dice, so each hit lands at once."""
    phone.tap("Damage", within="Vesper")
    phone.sees("Health 5/5", "AP 4")


def hit(phone):
    phone.tap("1", within="AP 4")


@pytest.mark.usefixtures("damage_page")
def test_a_double_tap_acts_once_and_a_second_like_hit_says_again(phone, tray):
    phone.double_tap("2", within="AP 4", between=lambda: "2 damage to vesper" in phone.text())
    hit(phone)
    phone.sees("Health 2/5")
    hit(phone)
    phone.sees("Again: 1 damage to Vesper", "Health 1/5")


def test_the_second_touch_of_a_double_tap_does_not_press_what_has_been_drawn_since(phone, tray):
    phone.double_tap("Panic check", within="Rook", between=lambda: "waiting:" in phone.text())
    phone.tap("Tools")
    phone.sees("Gear caches")
    assert [ask.title for ask in tray.view().owed] == ["Panic check: Rook"]


@pytest.mark.usefixtures("damage_page")
def test_a_hit_whose_answer_was_lost_is_reported_after_a_reload_and_blocks_no_other(
    phone, tray, lose
):
    lose(answers=True)
    hit(phone)
    phone.sees("No answer yet")
    hit(phone)
    phone.sees("has not answered yet")
    phone.driver.refresh()
    phone.sees("AP 4: 1” was done")
    assert hits(tray) == 1
    hit(phone)
    phone.wait(lambda: hits(tray) == 2)
    phone.stops_seeing("was done")


def test_a_form_whose_answer_was_lost_closes_if_it_was_done_and_stays_if_not(phone, tray, lose):
    phone.tap("Tools", "Pay the squad")
    phone.sees("Cancel")
    lose(requests=True)
    phone.tap("Pay")
    phone.sees("No answer yet")
    lose()
    phone.sees("was not done")

    lose(answers=True)
    phone.tap("Pay")
    phone.sees("No answer yet")
    lose()
    phone.stops_seeing("Cancel")
    phone.tap("Finance Ledger")
    phone.sees("Credits 2,000c")


@pytest.mark.usefixtures("damage_page")
def test_a_silent_tray_is_noticed_and_a_tap_says_truly_what_became_of_it(phone, tray, board):
    with stopped(board):
        hit(phone)
        phone.wait(lambda: phone.elapse(4.9) or "reconnecting" in phone.text())
        phone.sees("Reconnecting", "No answer yet")
    phone.sees("Live")
    phone.stops_seeing("No answer yet")
    assert ("was not done", "was done")[hits(tray)] in phone.text()


def test_a_late_undo_and_a_late_acknowledge_are_refused(phone, tray, lose):
    tray.act("panic", GM, who=id_of(tray, "Rook"))
    phone.sees("Acknowledge", "Undo")
    lose(news=True)
    tray.send(Acknowledge())
    tray.enter([1])
    tray.act("panic", GM, who=id_of(tray, "Vesper"))
    before = tray.view()
    for button in ("Undo", "Acknowledge"):
        phone.elapse(5)
        phone.stops_seeing("nothing was done")
        phone.tap(button)
        phone.sees("nothing was done")
    assert (tray.view().undo, tray.view().acknowledged) == (before.undo, False)


@pytest.mark.parametrize("hears", [True, False])
def test_a_form_says_when_its_subject_has_changed_and_waits_to_be_updated(phone, tray, lose, hears):
    phone.tap("Tools", "Pay the squad")
    phone.sees("Cancel")
    lose(news=not hears)
    tray.act("quick", name="Zoë")
    undo = tray.view().undo
    if not hears:
        phone.tap("Pay")
    phone.sees("The table has changed since you opened this")
    assert tray.view().undo == undo

    phone.tap("Update the form")
    phone.sees("Zoë:")
    phone.submit("Pay")
    assert tray.view().undo != undo


@pytest.mark.parametrize("hears", [True, False])
def test_a_form_never_follows_a_switch_of_campaign(phone, tray, lose, hears):
    phone.tap("Rook", "Set Health, Stress…")
    phone.fill("Stress", 4)
    lose(news=not hears)
    tray.act("tray/campaigns/new", name="Another")
    tray.act("ready-made", name="Rook")
    if not hears:
        phone.tap("Save")
    phone.sees("another campaign")
    assert figures(tray, "Rook")["Stress"] == 0
    lose()
    phone.driver.execute_script(RECONNECT)
    phone.sees("This form is from before")
    assert not phone.driver.find_element("css selector", "dialog .main").is_displayed()
    phone.tap("Cancel")
    phone.sees("Squad")


def test_the_rolls_page_follows_the_log_to_another_campaign(phone, tray):
    tray.throw(base=[6, 6])
    phone.tap("Rolls")
    phone.sees("2 successes")
    tray.act("tray/campaigns/new", name="Another")
    phone.sees("Nothing has been thrown yet")

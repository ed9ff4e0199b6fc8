"""A won fight, a payday and an evening each end on a document, and the GM can show their own."""

import pytest

from appliance.games.game import Refusal
from appliance.games.roles import GM, KIOSK, TRAY, WATCHER
from appliance.menus.downloads import board_files
from appliance.table.inputs import Correct, Undo
from tests.support.screens import flaws, lettering_flaws
from tests.support.squad_at_table import add_npc, fight, pool, seat_squad


def document(tray):
    return tray.view(WATCHER).spotlight.document


def items(tray):
    parts = document(tray).parts
    return {part.title: [(item.label, item.amount) for item in part.items] for part in parts}


def is_on_screen(tray):
    tray.wait(30)
    canvas = tray.screen.canvas
    assert flaws(canvas) + lettering_flaws(canvas) == []
    return {document(tray).title, document(tray).issuer} <= set(canvas.texts)


def shoot(tray, who, target, sixes):
    tray.act("roll", who=who, weapon="FEN AR Assault Rifle", target=target)
    base, stress = pool(tray)
    tray.throw([6] * sixes + [2] * (base - sixes), [3] * stress, after=60)


@pytest.fixture
def rook(tray):
    """Rook is in a fight with one ganger, and the kiosk is watching."""
    squad = seat_squad(tray, ("Rook", "Brick"))
    tray.screen.catch_up()
    tray.enemy = add_npc(tray, "Gang Grunt", secret=False)
    fight(tray, squad)
    return squad["Rook"]


def test_a_won_fight_ends_on_an_invoice_and_undo_takes_it_away(tray, rook):
    shoot(tray, rook, tray.enemy, sixes=5)
    tax = f"{tray.log()[-1]['bullet_tax']}c"
    tray.act("end-fight")
    assert (document(tray).title, document(tray).figure) == ("1 enemy down in 1 round", tax)
    assert items(tray) == {"Kills": [("Rook: Gang Grunt", "1")], "Bullet Tax": [("Rook", tax)]}
    assert is_on_screen(tray)
    tray.send(Undo())
    assert "Fight won" not in tray.screen_text()


def test_a_fight_that_is_broken_off_has_no_invoice(tray, rook):
    tray.act("end-fight")
    assert document(tray) is None


def test_a_payday_is_itemised_and_the_next_throw_clears_it(tray, rook):
    tray.act("gm/pay", GM, total=901, note="Overtime")
    assert items(tray) == {"Pay": [("Rook", "451c"), ("Brick", "450c")]}
    assert is_on_screen(tray)
    tray.throw(base=[6], after=60)
    assert "Payday" not in tray.screen_text()


def test_a_recap_follows_corrections_and_keeps_its_photographs_in_a_page(tray, rook):
    shoot(tray, rook, tray.enemy, sixes=5)
    tray.act("end-fight")
    tray.throw(base=[6] * 7, after=60)
    for mark in tray.view().marks[:3]:
        tray.send(Correct(die=mark.id, value=2))
    tray.throw(base=[6, 2], stress=[1, 3], after=60)
    tray.push(base=[2], stress=[3, 3])
    tray.add(base=[6])
    tray.act("gm/end-evening", GM, title="<script>Rain")

    listed = items(tray)
    assert listed["Best roll"] == [("Rook, FEN AR Assault Rifle", "5 successes")]
    assert listed["Kills"] == [("Rook: Gang Grunt", "1")]
    assert listed["Panics"] == [("Someone", tray.log()[-1]["panic"]["result"])]
    assert [photo.picture for photo in document(tray).photos] == [
        roll.picture for roll in tray.client.rolls(GM, 4)[::-3]
    ]
    assert is_on_screen(tray)

    download = next(each for each in board_files(tray.harness.menus) if each.key == "recap")
    name, page = download.make()
    assert (name, page.count(b"data:image/jpeg")) == ("campaign-episode-1.html", 2)
    assert b"&lt;script&gt;Rain" in page
    assert b"<script" not in page
    with pytest.raises(Refusal, match="Nothing has happened"):
        tray.act("gm/end-evening", GM)


def test_a_handout_is_secret_until_it_is_shown(tray, rook):
    words = {"title": "Turncoat", "text": "Burn after reading. " * 70}
    tray.act("gm/handout-write", GM, **words)
    (row,) = tray.client.page("gm/documents", GM).sections[1].rows
    for actor in (TRAY, KIOSK, WATCHER):
        seen = tray.view(actor).model_dump_json() + str(tray.client.page("gm/documents", actor))
        assert "Turncoat" not in seen
    with pytest.raises(Refusal, match="no such handout"):
        tray.client.form("gm/handout-write", row.buttons[1].entries, TRAY)

    tray.act("gm/handout-show", GM, **row.buttons[0].entries)
    assert is_on_screen(tray)
    tray.tap("Back")
    assert "Turncoat" not in tray.screen_text()
    tray.tap("Menu", "GM tools", "Handouts", "Show again")
    assert is_on_screen(tray)


def test_a_brief_and_a_debrief_hold_no_dossier(tray, rook):
    objectives = {"objective-1": "Find it", "objective-2": "Burn it"}
    tray.act("gm/bpn-write", GM, title="Drains", dossier="Turncoat", **objectives)
    bpn = tray.client.page("gm/bpns", GM).sections[0].rows[0].tap.page.partition(":")[2]
    with pytest.raises(Refusal, match="draft"):
        tray.act("gm/bpn-brief", GM, bpn=bpn)
    tray.act("gm/bpn-status", GM, bpn=bpn, status="Active")
    tray.act("gm/bpn-brief", GM, bpn=bpn)
    assert is_on_screen(tray)
    shown = [document(tray)]
    tray.act("gm/bpn-objective", GM, bpn=bpn, objective="Find it")
    tray.act("gm/bpn-status", GM, bpn=bpn, status="Failed")
    tray.act("gm/bpn-debrief", GM, bpn=bpn, remarks="Noted.")
    assert items(tray) == {"Objectives": [("Find it", "Met"), ("Burn it", "Not met")]}
    assert is_on_screen(tray)
    assert "Turncoat" not in str([*shown, document(tray)])

"""The board in a real browser, against the real table, game, journal and mock LED."""

from appliance.games.roles import GM, TRAY
from appliance.runtime.replay import sightings_in
from tests.board.pages.squad import figures, id_of
from tests.board.phone import until
from tests.support.camera import stage
from vision.colours.shades import NAMED
from vision.lessons import Lessons
from vision.synthetic.film import Film


def filmed_push():
    """A throw, and a push of its two loose dice that leaves a Bane."""
    film = Film(stage((640, 480)), fps=10, seed=1)
    film.wait(0.5)
    _, two, three, _ = film.throw(base=[6, 2, 3], stress=[1])
    film.wait(3)
    film.lift(two, three)
    film.wait(0.4)
    film.throw(base=[5, 6], stress=[4])
    film.wait(0.8)
    return film.frames()


def test_a_panic_arrives_from_a_replayed_throw_and_acknowledging_puts_out_the_led(phone, tray):
    assert tray.view().notice.text == "A phone was paired as GM (127.0.0.1)"
    assert "token" not in phone.driver.current_url

    rook = id_of(tray, "Rook")
    tray.act("tracks", who=rook, stress=1)
    tray.act("gm/ask", GM, who=(rook,), roll="Strength")
    for sighting in sightings_in(filmed_push(), NAMED["yellow"], Lessons()):
        tray.see(sighting)
    phone.sees("Panic check", "2 successes", "Acknowledge")
    until(lambda: tray.led.state)

    tray.enter([6])
    phone.sees("Panic · Rook", "Tremble", "6 + Stress 2 = 8")
    phone.tap("Acknowledge")
    phone.stops_seeing("Acknowledge")
    assert tray.view().light == "off"
    until(lambda: not tray.led.state)

    phone.tap("Rolls")
    phone.sees("pushed", "Panic: Tremble (8), Shaken")
    loaded = "return [...document.images].filter((image) => image.naturalWidth).length"
    phone.wait(lambda: phone.driver.execute_script(loaded) == 2)


def test_the_gm_asks_for_a_roll_calls_for_panic_deals_damage_and_undoes(phone, tray):
    phone.tap("Ask a roll", within="Vesper")
    phone.fill("Roll", "Stealth")
    phone.tap("Less Modifier, in dice")
    phone.sees("Ask for a roll")
    phone.submit("Ask")
    assert "Vesper: Stealth" in tray.screen_text()
    assert -1 in [term.amount for term in tray.view().spotlight.terms]

    phone.tap("Panic check", within="Rook")
    phone.sees("Waiting: Panic check: Rook")
    phone.tap("Skip it")
    phone.stops_seeing("Waiting:")

    health = figures(tray, "Vesper")["Health"]
    phone.tap("Damage", within="Vesper")
    phone.tap("2", within="AP 2")
    phone.wait(lambda: figures(tray, "Vesper")["Health"] == health - 2)
    phone.tap("Table")
    phone.sees("2 damage to Vesper")
    phone.tap("Undo")
    phone.wait(lambda: figures(tray, "Vesper")["Health"] == health)


def test_picking_a_target_returns_to_the_table(phone, tray):
    tray.act("gm/npc-add", archetype="Carrien")
    page = f"attack:{id_of(tray, 'Rook')}"
    phone.driver.execute_script("location.hash = arguments[0]", f"#/page/{page}")
    phone.tap("Single", "Carrien")
    phone.wait(lambda: phone.driver.current_url.endswith("#/table"))
    assert tray.view().expected.title.endswith("→ Carrien")


def test_npcs_are_made_edited_ordered_and_attack_in_three_taps(phone, tray):
    phone.tap("Tools", "Threat Board", "Add NPCs", "Gang Grunt")
    phone.sees("Knife: 5 dice")
    phone.submit("Add")
    phone.tap("Generate a group", "Machine", "Hidden until revealed")
    phone.fill("Threat", 10)
    phone.fill("How many", 2)
    phone.sees("+100% Health")
    phone.submit("Generate")
    phone.tap("Stance", within="Gang Grunt")
    phone.tap("In cover", "Suppressed")
    phone.fill("Intent", "Stall for time")
    phone.submit("Save")
    phone.sees("In cover · Stall for time", "Suppressed", "Hidden")
    assert len(tray.client.page("gm/threats", TRAY).sections[0].rows) == 1

    phone.tap("Gang Grunt", "Edit")
    phone.fill("Attack 1: dice", 30)
    phone.fill("Attack 1: AP", 0)
    phone.sees("Edit the NPC")
    phone.submit("Save")
    phone.sees("30 dice, DMG 2, AP 0")

    phone.tap("Back")
    phone.taps = 0
    phone.tap("Attack", within="Gang Grunt")
    phone.tap("Vesper")
    phone.sees("28 dice · Suppressed −2")
    phone.submit("Attack")
    assert phone.taps == 3
    assert "Armour: Vesper" in tray.screen_text()
    assert tray.log()[-1]["origin"] == "digital"

    phone.tap("Turn order", "Start a fight")
    phone.sees("round 1", "Gang Grunt initiative")


def test_a_bpn_is_generated_worked_and_paid_out_beside_the_bullet_tax(phone, tray):
    tray.act("roll", who=id_of(tray, "Rook"), weapon="FEN AR Assault Rifle", mode="auto")
    tray.enter([2] * tray.view().expected.dice[0].count)
    phone.tap("Tools", "BPN Tracker", "Generate a BPN", "Red")
    phone.submit("Generate")
    phone.sees("RED-", "Draft")
    phone.tap(tray.client.page("gm/bpns", GM).sections[0].rows[0].title, "Issue")
    phone.sees("Active", "Dossier")
    phone.tap("Complete", "Pay out")
    phone.fill("Total", 1000)
    phone.sees("Rook: 500c · Bullet Tax already paid 48c")
    phone.submit("Pay")
    phone.sees("Status Paid")
    phone.tap("Tools", "Finance Ledger")
    phone.sees("Credits 1,952c", "Rook: −48c")


def test_conditions_shifts_the_operation_clock_and_caches(phone, tray):
    phone.tap("Tools")
    phone.sees("Gear caches")
    phone.tap("Conditions", "Rook", "Vesper", "Pinned")
    phone.sees("Rook: Pinned", "Vesper: Pinned")
    phone.submit("Done")
    assert [row.tags for row in tray.view().spotlight.status] == [("Pinned",)] * 2

    phone.tap("Shift Ledger")
    phone.tap("Housing and bills", within="Rook")
    phone.tap("Suburbia", "LAD cover, 50c")
    phone.sees("−300c a week")
    phone.submit("Save")
    phone.tap("End of week")
    phone.submit("Advance")
    phone.sees("Day 8", "Credits 200c")

    phone.tap("Tools", "Operation clock", "Start an operation")
    phone.submit("Save")
    phone.tap("+1", within="Heat")
    phone.sees("Level 1/10")
    assert "heat 1 of 10" in tray.screen_text()

    phone.tap("Tools", "Gear caches", "Stock a cache", "Breach kit")
    phone.submit("Stock")
    phone.sees("Cutting Charge")
    phone.tap("Hand out", "Vesper")
    phone.submit("Take")
    phone.sees("No cache is waiting")
    assert "Vesper takes Cutting Charge" in tray.view().undo


def test_two_people_editing_one_sheet_lose_nothing_silently(phone, tray):
    rook = id_of(tray, "Rook")
    phone.tap("Rook")
    phone.sees("Marksmanship")
    phone.tap("Set Health, Stress…")
    phone.fill("Stress", 4)
    tray.act("tracks", who=rook, stress=2, health=1)
    phone.tap("Save")
    phone.sees("Stress was changed by someone else")
    assert figures(tray, "Rook")["Stress"] == 2

    phone.submit("Save")
    assert figures(tray, "Rook").items() >= {"Stress": 4, "Health": 1}.items()

    phone.tap("Edit", "Name and race")
    phone.fill("Name", "Zoë O'Rook\n")
    phone.sees("Edit Zoë O'Rook")
    assert figures(tray, "Zoë O'Rook")["Stress"] == 4


def test_a_webhook_is_set_from_the_phone_and_hears_the_next_roll(phone, tray, mock):
    phone.tap("Tools", "Links and Discord")
    phone.fill("Webhook address", mock.url)
    phone.tap("Save webhook")
    phone.sees("Turn off")
    tray.throw(base=[6, 2], stress=[1])
    until(lambda: len(mock.posts) == 2)
    assert mock.texts[1] == "Roll 1 · **1 success, 1 Bane**\n6 2 · stress 1"


def test_a_pay_out_whose_answer_is_lost_is_sent_again_and_paid_once(phone, tray):
    phone.driver.execute_script("""
        const real = window.fetch;
        window.sent = 0;
        window.fetch = async (url, options) => {
          const response = await real(url, options);
          if (url.endsWith("inputs") && ++window.sent === 1) throw new TypeError("Wi-Fi dropped");
          return response;
        };""")
    phone.tap("Tools", "Pay the squad")
    phone.submit("Pay")
    assert phone.driver.execute_script("return window.sent") == 2
    phone.tap("Finance Ledger")
    phone.sees("Credits 2,000c")


def test_operatives_and_a_backup_go_out_and_come_back(phone, tray, tmp_path):
    saved = tmp_path / "downloads"
    allow = {"behavior": "allow", "downloadPath": str(saved)}
    phone.driver.execute_cdp_cmd("Browser.setDownloadBehavior", allow)
    phone.tap("Tools", "Files and backups", "Operatives (JSON)", "Backup of everything")
    operatives = phone.wait(lambda: next(saved.glob("*.json"), None))
    backup = phone.wait(lambda: next(saved.glob("*.zip"), None))

    phone.upload("Import operatives", operatives)
    phone.sees("Rook 2")
    assert len(tray.client.characters()) == 4

    phone.upload("Import operatives", backup)
    phone.sees(f"{backup.name}:", "JSON")

    phone.driver.execute_script("window.confirm = () => true")
    phone.upload("Restore a backup", backup)
    phone.wait(lambda: len(tray.client.characters()) == 2)


def test_the_gm_consents_to_show_the_code_and_can_revoke_it(phone, board):
    board.ask_gm()
    phone.sees("asks to see the GM's code")
    assert board.codes().gm is None
    phone.tap("Show it")
    old = phone.wait(lambda: board.codes().gm)

    phone.tap("Tools", "Links and Discord")
    phone.sees("Paired from 127.0.0.1")
    phone.driver.execute_script("window.confirm = () => true")
    phone.tap("Revoke GM link")
    phone.sees("The old link no longer works")
    phone.open(board.codes().address)
    phone.sees("GM", "Rook")

    phone.open(old)
    phone.sees("This link no longer works")


def test_a_table_link_watches_catches_up_and_shows_names_as_text(browser, board, tray):
    name = "<img src=x onerror=alert(1)> Zoë"
    browser.open(board.codes().address)
    browser.sees("not paired")
    browser.open(board.codes().table)
    browser.sees("Rook")
    assert "panic check" not in browser.text()

    with browser.asleep():
        tray.act("quick", name=name)
    browser.sees(name)
    assert (
        browser.driver.execute_script(
            "return document.querySelectorAll('img:not(.portrait)').length"
        )
        == 0
    )


def test_a_table_link_is_not_offered_pages_that_only_change_things(browser, board):
    browser.open(board.codes().table)
    browser.tap("Rook")
    browser.sees("Kit", "Money")
    keys = browser.driver.find_elements("css selector", ".buttons button")
    assert [key.text.lower() for key in keys] == ["kit", "money"]


def test_the_overlay_is_transparent_and_shows_each_roll(browser, board, tray):
    codes = board.codes()
    browser.open(codes.table.replace("/#", "/overlay#") + "&squad")
    tray.throw(base=[6, 6, 2], stress=[1])
    browser.sees("2 successes", "Banes 1", "Vesper")
    backgrounds = """return [document.documentElement, document.body]
        .map((node) => getComputedStyle(node).backgroundColor)"""
    assert browser.driver.execute_script(backgrounds) == ["rgba(0, 0, 0, 0)"] * 2

    browser.open(codes.gm.replace("/#", "/overlay#"))
    browser.sees("needs the table link")
    assert "successes" not in browser.text()


def test_a_number_that_is_out_of_range_stays_as_typed_and_is_not_sent(phone, tray):
    phone.tap("Rook", "Set Health, Stress…")
    phone.fill("Stress", 15)
    phone.fill("Health", 3)
    tray.act("tracks", who=id_of(tray, "Rook"), resolve=2)
    value = "return document.querySelector(`[name=${arguments[0]}]`).value"
    phone.wait(lambda: phone.driver.execute_script(value, "resolve") == "2")
    assert phone.driver.execute_script(value, "stress") == "15"
    phone.tap("Save")
    phone.fill("Stress", 5)
    phone.submit("Save")
    assert figures(tray, "Rook") == {"Stress": 5, "Health": 3, "Resolve": 2}

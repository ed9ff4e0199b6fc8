"""Every tool at once: all that can be reached works, and no secret can be reached by a player."""

import json
import random
from contextlib import suppress

import pytest

from appliance.games.game import Refusal
from appliance.games.roles import GM, KIOSK, TRAY, WATCHER
from appliance.games.views import Fill, Go

SECRET = "hush"


@pytest.fixture
def plotting(gm):
    """A campaign with one of everything, and the word "hush" in each secret."""
    grunt = gm.add("Gang Grunt")
    gm.act("gm/bearing", who=grunt, intent=SECRET)
    gm.act("gm/npc-edit", who=grunt, note=SECRET)
    lurker = gm.add("Manchine", name=SECRET, secret=True)
    gm.act("gm/conditions", who=(lurker,), conditions=("Winded", "Stunned", "Bleeding"))
    gm.act("damage", who=gm.add("Civilian"), amount=4)
    gm.act("gm/bpn-generate")
    gm.act("gm/bpn-write", title=SECRET)
    gm.act("gm/bpn-write", title="Drains", status="Active", dossier=SECRET, **{"objective-1": "Go"})
    gm.act("gm/operation", name=SECRET, secret=True)
    gm.act("gm/cache", kind="Breach kit", secret=True)
    gm.act("gm/cache", kind="Med pack")
    gm.act("fight")
    return gm


def buttons_of(page):
    for section in page.sections:
        yield from section.buttons
        for row in section.rows:
            yield from filter(None, (row.tap, *row.buttons))


def crawl(gm, actor):
    """Each page that the GM's tools lead to, and each button on them."""
    pages, buttons, waiting = {}, [], [Go(label="", page="gm/tools")]
    while waiting:
        button = waiting.pop()
        if not isinstance(button, Go):
            buttons.append(button)
        elif button.page not in pages:
            pages[button.page] = gm.page(button.page, actor)
            waiting += buttons_of(pages[button.page]) if button.page.startswith("gm/") else ()
    return pages, buttons


def shown_to(gm, actor):
    pages, buttons = crawl(gm, actor)
    shown = [gm.spotlight(actor), *gm.game.wants(gm.state), *pages.values()]
    for button in buttons:
        with suppress(Refusal):
            shown.append(gm.form(button.action, actor, **button.entries))
    return " ".join(each.model_dump_json() for each in shown)


@pytest.mark.parametrize("actor", [GM, TRAY])
def test_every_button_leads_somewhere(plotting, actor):
    plotting.act("gm/operation", secret=False)
    pages, buttons = crawl(plotting, actor)
    assert len(pages) >= 12
    for button in buttons:
        form = plotting.form(button.action, actor, **button.entries)
        assert form.fields or form.preview or not isinstance(button, Fill)
        if form.problem is None:
            assert plotting.decide(button.action, actor, **button.entries).headline


@pytest.mark.parametrize("actor", [TRAY, KIOSK, WATCHER])
def test_players_see_no_secret(plotting, actor):
    assert "Cutting Charge" in shown_to(plotting, GM)
    assert "Cutting Charge" not in shown_to(plotting, actor)
    assert SECRET in shown_to(plotting, GM)
    assert SECRET not in shown_to(plotting, actor)


@pytest.mark.parametrize("actor", [TRAY, KIOSK, WATCHER])
def test_knowing_a_secrets_address_does_not_help(plotting, actor):
    pages, buttons = crawl(plotting, GM)
    for path in pages:
        with suppress(Refusal):
            assert SECRET not in plotting.page(path, actor).model_dump_json()
    for button in buttons:
        with suppress(Refusal):
            assert (
                SECRET
                not in plotting.form(button.action, actor, **button.entries).model_dump_json()
            )
            assert SECRET not in plotting.decide(button.action, actor, **button.entries).headline


def test_no_secret_slips_out_as_play_goes_on(plotting):
    revealing = {"gm/reveal", "gm/attack", "gm/bpn-status", "gm/cache-found", "join-fight"}
    buttons = [each for each in crawl(plotting, GM)[1] if each.action not in revealing]
    random.Random(0).shuffle(buttons)
    for button in sorted(buttons, key=lambda each: "remove" in each.action):
        with suppress(Refusal):
            outcome = plotting.act(button.action, **button.entries)
            assert outcome.secret or SECRET not in outcome.headline, button
            assert SECRET not in plotting.spotlight().model_dump_json(), button


def test_an_import_at_the_kiosk_does_not_give_away_a_hidden_npcs_name(plotting):
    sheets = {"format": "zerotray-operatives", "version": 1, "operatives": [{"name": SECRET}]}
    outcome = plotting.decide("import", KIOSK, document=json.dumps(sheets))
    assert outcome.facts == {"names": [SECRET], "notes": []}

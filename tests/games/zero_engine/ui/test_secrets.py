"""NPCs get telltale figures and names; nothing that players can see may hold one."""

import random
import re
from collections import Counter
from contextlib import suppress

import pytest

from appliance.games.game import Refusal
from appliance.games.roles import GM, KIOSK, TRAY, WATCHER
from appliance.games.views import Fill, Go, Page
from appliance.games.zero_engine.gm import threat_board
from appliance.table.inputs import Redo, RollDigitally, Undo
from tests.support.players import buttons_of, phones
from tests.support.pressing import any_entry
from tests.support.squad_at_table import add_npc, fight, seat_squad

MOVES = 60
# The dice that an NPC throws and the damage that it deals are public, so these stay ordinary.
FIGURES = {"most_health": 977, "wounds": 413, "armour": 29, "threat": 27, "flux": 26}
HIDDEN, NOTE, INTENT = "Lurker", "Turncoat", "Ambuscade"
ANOTHER_NUMBER = re.compile(
    r"Day \d+, \d+:\d+|[\d,]+c\b|\d+%|\d+ (days|hours|minutes)|d66: \d+|\d+-[0-9a-f]{4}"
)
REVEALS = ("gm/reveal", "gm/attack", "join-fight")


def words_and_figures(value, key=""):
    """Whatever could be read in a view, page or form. Ids and limits are left out."""
    if isinstance(value, dict):
        return [each for key, part in value.items() for each in words_and_figures(part, key)]
    if isinstance(value, list):
        return [each for part in value for each in words_and_figures(part, key)]
    unread = key in ("id", "seen", "log_id", "at", "revision", "roll", "picture", "subject", "page")
    return [] if unread else [str(value)]


class Evening:
    def __init__(self, tray, seed):
        self.tray, self.chance, self.tried = tray, random.Random(seed), Counter()
        self.squad = seat_squad(tray, ("Rook", "Cinder"))
        self.open = self._npc("Warden", secret=False)
        self.hidden = self._npc(HIDDEN, secret=True)
        fight(tray, {"Warden": self.open} | self.squad)

    def move(self):
        tray, chance = self.tray, self.chance
        with suppress(Refusal):
            if tray.view().expected.dice and chance.random() < 0.6:
                tray.send(RollDigitally(ask=tray.view().expected.id))
            elif chance.random() < 0.05:
                tray.send(Undo(), GM)
                tray.send(Redo(), GM)
            else:
                self._press(chance.choice([GM, KIOSK]))

    def leaks(self):
        """The telltales in what the table link, the players' kiosk and a phone are shown."""
        client, shown, forms = self.tray.client, [], {}
        for actor in (WATCHER, KIOSK):
            shown += [client.view(actor), *client.rolls(actor, 2), *self._pages(actor)]
        shown.append(phones(self.tray, 1)[0].view)
        for page in [each for each in shown if isinstance(each, Page)]:
            forms |= {repr(each): each for each in buttons_of(page) if isinstance(each, Fill)}
        for button in forms.values():
            with suppress(Refusal):
                shown.append(client.form(button.action, button.entries, KIOSK))
        text = set(words_and_figures([each.model_dump(mode="json") for each in shown]))
        sheet = client.form("gm/npc-edit", {"who": self.open}, GM)
        wounds = next(field.value for field in sheet.fields if field.name == "wounds")
        figures = {*FIGURES.values(), wounds, FIGURES["most_health"] - wounds, 28}
        telltales = "|".join(map(str, (*figures, HIDDEN, NOTE, INTENT)))
        found = re.compile(rf"\b({telltales})\b").search
        return [each for each in text if found(each) and found(ANOTHER_NUMBER.sub("", each))]

    def _npc(self, name, secret):
        who = add_npc(self.tray, name=name, secret=secret)
        self.tray.act("gm/npc-edit", GM, who=who, note=NOTE, **FIGURES)
        self.tray.act("gm/bearing", GM, who=who, intent=INTENT)
        return who

    def _pages(self, actor):
        rook = self.squad["Rook"]
        paths = [
            "gm/threats",
            "order",
            "damage",
            "scene",
            "give:r1",
            f"target:{rook}|single|FEN AR Assault Rifle",
        ]
        paths += [
            f"{page}:{who}"
            for page in ("give-npc", "gm/npc", "damage", "conditions")
            for who in (self.open, self.hidden)
        ]
        pages = []
        for path in paths:
            with suppress(Refusal):
                pages.append(self.tray.client.page(path, actor))
        return pages

    def _press(self, actor):
        spot = self.tray.view(actor).spotlight
        buttons = [
            *spot.buttons,
            *(each.tap for each in spot.order if each.tap),
            *(each for page in self._pages(actor) for each in buttons_of(page)),
        ]
        buttons = [
            each for each in buttons if not isinstance(each, Go) and self._keeps_telltales(each)
        ]
        button = min(buttons, key=lambda each: self.tried[each.action] + 3 * self.chance.random())
        self.tried[button.action] += 1
        entries = dict(button.entries)
        for field in self.tray.client.form(button.action, entries, actor).fields:
            if field.name not in entries and field.type != "number" and self.chance.random() < 0.5:
                entries[field.name] = any_entry(field, self.chance)
        self.tray.act(button.action, actor, **entries)

    def _keeps_telltales(self, button):
        of_hidden = button.entries.get("who", self.hidden) in (self.hidden, (self.hidden,))
        changes_figures = button.action in ("gm/npc-edit", "gm/npc-remove", "gm/group", "end-fight")
        return not changes_figures and not (button.action in REVEALS and of_hidden)


@pytest.mark.parametrize("seed", range(2))
def test_players_never_see_an_npcs_figures_or_a_hidden_npc(tray, seed):
    evening = Evening(tray, seed)
    for _ in range(MOVES):
        evening.move()
        assert evening.leaks() == []
    assert {"damage", "heal", "roll", "gm/attack", "condition"} <= evening.tried.keys()


def test_no_page_or_form_of_a_players_phone_holds_a_secret(tray):
    evening = Evening(tray, 0)
    tray.act("gm/handout-write", GM, title=NOTE, text=INTENT)
    tray.act("gm/bpn-write", GM, title=NOTE, dossier=INTENT, objective_1="Find it")
    (phone,) = phones(tray, 1)
    shown, buttons = phone.everything()
    for button in buttons:
        with suppress(Refusal):
            shown.append(tray.client.form(button.action, button.entries, phone.actor))
    text = " ".join(words_and_figures([each.model_dump(mode="json") for each in shown]))
    assert "Warden" in text
    assert re.findall(f"{HIDDEN}|{NOTE}|{INTENT}|\\b977\\b|\\b413\\b", text) == []
    with pytest.raises(Refusal, match="not in this campaign"):
        phone.act("target", target=evening.hidden)


def test_the_search_finds_a_leak_that_is_put_back(monkeypatch, tray):
    figures = threat_board._figures
    monkeypatch.setattr(threat_board, "_figures", lambda world, npc, _: figures(world, npc, GM))
    assert "977" in Evening(tray, 0).leaks()


def test_players_cannot_add_change_or_remove_an_npc_but_the_unlocked_kiosk_can(tray):
    who = add_npc(tray)
    changes = {"gm/npc-new": {}, "gm/group": {}, "gm/npc-add": {}, "gm/npc-edit": {"who": who}}
    changes |= {"gm/bearing": {"who": who}, "gm/npc-remove": {"who": (who,)}}
    for path in ("gm/threats", f"gm/npc:{who}"):
        offered = buttons_of(tray.client.page(path, KIOSK))
        assert not {each.action for each in offered if not isinstance(each, Go)} & changes.keys()
    for action, entries in changes.items():
        with pytest.raises(Refusal, match="hold the GM's button"):
            tray.act(action, KIOSK, **entries)
        tray.act(action, TRAY, **entries)


@pytest.mark.parametrize("action", ["gm/attack", "gm/npc-roll"])
def test_an_npcs_forms_show_players_no_figure(tray, action):
    seat_squad(tray)
    entries = {"who": add_npc(tray)}
    for actor, shows in ((KIOSK, False), (TRAY, True)):
        form = tray.client.form(action, entries, actor)
        notes = [option.note for field in form.fields for option in getattr(field, "options", ())]
        assert bool(re.search(r"\d", " ".join((*form.preview, *notes)))) is shows


def test_healing_a_fallen_npc_does_not_tell_its_full_health(tray):
    who = add_npc(tray)
    tray.act("damage", who=who, amount=40, kind="direct")
    tray.act("heal", who=who, amount=40)
    assert tray.view(WATCHER).spotlight.consequences == ("Manchine is healed by up to 40",)


def test_the_turn_order_tags_a_hidden_npc_and_asks_before_revealing_it(tray):
    fight(tray, seat_squad(tray))
    who = add_npc(tray, secret=True)
    row = tray.client.page("order", GM).sections[0].rows[-1]
    assert (row.tags, type(row.buttons[0])) == (("Hidden",), Fill)
    assert "This reveals" in tray.client.form("join-fight", {"who": who}, GM).preview[0]


@pytest.mark.parametrize("lingering", ["effect", "condition"])
def test_a_hidden_npc_is_not_named_when_something_on_it_ends(squad, lingering):
    brief = next(name for name, each in squad.game.rules.conditions.items() if each.ends == "round")
    held = {
        "effect": {"items": [{"kind": "effect", "name": "Dazed", "until": {"minute": 1}}]},
        "condition": {"conditions": [brief]},
    }[lingering]
    squad.seat("Al")
    squad.foe("Warden", **held)
    squad.foe(HIDDEN, hidden=True, **held)
    squad.act("rest")
    assert not squad[HIDDEN].items + squad[HIDDEN].conditions
    assert "Warden" in squad.said
    assert HIDDEN not in squad.said


def test_a_hidden_npc_is_not_offered_as_a_bystander_nor_named_when_it_calms_down(squad):
    squad.seat("Vev", "Stormer Vevaphon", instability=10)
    squad.foe("Warden", conditions=["Shaken"])
    squad.foe(HIDDEN, hidden=True, conditions=["Shaken"])
    squad.act("instability-check", who="Vev", penalty=23)
    squad.throw([1])
    assert [each.label for each in squad.form("spread").fields[0].options] == ["Warden"]
    squad.act("end-scene")
    assert (squad.said.count("no longer Shaken"), squad.conditions(HIDDEN)) == (1, set())


@pytest.mark.parametrize("actor", [WATCHER, KIOSK])
def test_players_see_the_pool_that_is_asked_for_and_no_other_npcs(squad, actor):
    squad.seat("Al")
    pools = {"Grunt": 11, "Grunt 2": 12, "Boss": 19}
    for name, dice in pools.items():
        squad.foe(name, attacks=[{"name": "Knife", "dice": dice, "damage": 1}])
    squad.fight(*pools, "Al")

    def numbers(actor):
        paths = ("order", "gm/threats", *(f"gm/npc:{name}" for name in pools))
        pages = [squad.game.page(squad.state, path, actor) for path in paths]
        shown = [squad.game.spotlight(squad.state, actor), *squad.asks, *pages]
        text = words_and_figures([each.model_dump(mode="json") for each in shown])
        return set(map(int, re.findall(r"\d+", " ".join(text))))

    assert numbers(actor) & {11, 12, 19, 23} == {23}
    assert {11, 12, 23} <= numbers(GM)

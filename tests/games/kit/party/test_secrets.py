"""Players never see an NPC's figures, and cannot change them."""

import json
import random
import re
from collections import Counter
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pytest
from pydantic import ValidationError, field_validator

from appliance.games.free_fall.character import Gear, Program
from appliance.games.game import Acted, Refusal
from appliance.games.global_operator.character import Armour
from appliance.games.kit.party import checks, screens
from appliance.games.roles import GM, KIOSK, WATCHER
from appliance.games.stars_without_number.character import Weapon
from appliance.games.views import Fill, Go
from appliance.games.zerospace.character import Skill
from appliance.table.history.roll_record import RollRecord, roll_for
from appliance.table.history.undo import label_for
from appliance.table.inputs import Acknowledge, Act, Choose, RollDigitally, Undo
from tests.support.group import Group
from tests.support.players import phones
from tests.support.pressing import any_entry

MOVES = 110
ONLOOKERS = KIOSK, WATCHER
TELLTALE = re.compile(r"(?<![\w.])\d{4,}")
"""No player's figure has four digits, so any sum or difference with an NPC's stands out too."""
NOT_FIGURES = {"seen", "log_id", "at"}

# What adds to an NPC's damage is negative, because players do see the damage that they take.
# In each game the first NPC cannot be hit, and the second cannot be missed.
SPACE = {
    **dict.fromkeys(("agility", "brawn", "presence", "reason", "armour", "shield"), 7000),
    **dict.fromkeys(("ranged_combat", "hand_to_hand", "mental_combat"), 5000),
    **dict.fromkeys(("ranged_weapon", "melee_weapon", "power_level"), -2000),
    "skills": (Skill.model_construct(name="Lore", level=7000, equipment=5000),),
}
STARS = {
    **dict.fromkeys(("hit_points", "attack_bonus", "skill_bonus", "physical", "level"), 9000),
    **dict.fromkeys(("strength", "dexterity", "intelligence"), -5000),
    "weapons": (Weapon.model_construct(name="Claw", plus=2000, shock=2000, shock_ac=9000),),
}
OPERATOR = {
    **dict.fromkeys(("strength", "dexterity", "wisdom", "recoil_control"), 7000),
    "vest": Armour(rating=6, wear=-7000),
    "helmet": Armour(rating=1, wear=-7000),
}
FALLING = {
    **dict.fromkeys(("body", "mind", "ghost"), 9000),
    "gear": tuple(
        Gear.model_construct(name=each, program=each, family="Moth", binding=2000, bonus=7000)
        for each in (Program.SPIKE, Program.COUNTER)
    ),
}
NPCS = {
    "zerospace": (SPACE, SPACE | {"defence_gear": -90000, "mental_resistance": -7000}),
    "stars-without-number": (STARS | {"armour_class": 7000}, STARS | {"armour_class": -7000}),
    "global-operator": (OPERATOR, OPERATOR | {"wisdom": -7000}),
    "free-fall": (FALLING, FALLING),
}


def start_with_telltales(monkeypatch, tray, key):
    """Play the real game, but with sheets that take figures beyond their limits."""
    module = import_module(f"appliance.games.{key.replace('-', '_')}.game")

    class Unlimited(module.DEFINITION.sheet):
        @field_validator("*", mode="wrap")
        @classmethod
        def _beyond_limits(cls, value, validate, field):
            try:
                return validate(value)
            except ValidationError:
                return value if isinstance(value, int) else NPCS[key][0][field.field_name]

        def most(self, track):
            return super().most(track) + (7000 if self.npc and key == "global-operator" else 0)

    players = [sheet for sheet in module.DEFINITION.ready_made if not sheet.npc]
    npcs = [
        Unlimited(name=name, npc=True).replace(**figures)
        for name, figures in zip(("Boss", "Thug"), NPCS[key], strict=True)
    ]
    definition = replace(module.DEFINITION, sheet=Unlimited, ready_made=[*players, *npcs])
    monkeypatch.setattr(module, "DEFINITION", definition)
    tray.play(key)
    tray.act("ready-made")


def telltales_in(shown):
    match shown:
        case dict():
            return telltales_in([each for key, each in shown.items() if key not in NOT_FIGURES])
        case list() | tuple():
            return [found for each in shown for found in telltales_in(each)]
        case str() | int():
            return [shown] if TELLTALE.search(str(shown)) else []
    return telltales_in(shown.model_dump(mode="json")) if hasattr(shown, "model_dump") else []


def waits_for_dice(view):
    """Whether a roll is owed or readied. A fight's turn order alone does not count."""
    return bool(view.owed) or "Cancel" in [each.label for each in view.spotlight.buttons]


class Evening:
    """The GM and the players press buttons at random. All that players are shown is searched."""

    def __init__(self, tray, seed):
        self.tray, self.chance = tray, random.Random(seed)
        self.done, self.leaks, self.seen_by_gm = Counter(), [], []

    def play(self):
        for _ in range(MOVES):
            self.move()
            for actor in ONLOOKERS:
                self.note(actor, self.tray.view(actor))
            for phone in phones(self.tray, 1):
                self.note(phone.actor, phone.view)
            if self.leaks:
                break
        for actor in ONLOOKERS:
            self.note(actor, [roll.line() for roll in self.tray.client.rolls(actor, 1000)])
            for path in ("characters", "turns", "character:boss", "sheet:boss"):
                self.ask(actor, self.tray.client.page, path)
        for phone in phones(self.tray, 1):
            pages, buttons = phone.everything()
            for page in pages:
                self.note(phone.actor, page)
            for button in buttons:
                self.ask(phone.actor, self.tray.client.form, button.action, button.entries)
        return self

    def note(self, actor, shown):
        (self.seen_by_gm if actor.is_gm else self.leaks).extend(telltales_in(shown))
        return shown

    def ask(self, actor, call, *arguments):
        try:
            return self.note(actor, call(*arguments, actor))
        except Refusal as refusal:
            self.note(actor, str(refusal))
            return None

    def move(self):
        actor = self.chance.choice([GM, KIOSK])
        view, luck = self.tray.view(actor), self.chance.random()
        called_for = waits_for_dice(view)
        if view.question:
            self.ask(
                actor, self.tray.send, Choose(key=self.chance.choice(view.question.answers).key)
            )
        elif luck < 0.04:
            self.ask(actor, self.tray.send, self.chance.choice([Undo(), Acknowledge()]))
        elif luck < (0.9 if called_for else 0.07):
            self.ask(actor, self.tray.send, RollDigitally(ask=view.expected.id))
        else:
            buttons = self.buttons(view.spotlight, actor)
            rarest_first = [1 / (1 + self.done[self.kind(each)]) ** 3 for each in buttons]
            self.press(self.chance.choices(buttons, rarest_first)[0], actor)

    def buttons(self, spot, actor):
        """Those of the main screen and along one way down, but none that loses the telltales."""
        buttons = [
            *spot.buttons,
            *spot.menu,
            *spot.people,
            *(each.tap for each in spot.order if each.tap),
        ]
        found = list(buttons)
        while ways := [button for button in buttons if isinstance(button, Go)]:
            sections = self.ask(
                actor, self.tray.client.page, self.chance.choice(ways).page
            ).sections
            buttons = [each for section in sections for each in section.buttons]
            rows = (row for section in sections for row in section.rows)
            buttons += [each for row in rows for each in (row.tap, *row.buttons) if each]
            found += buttons
        losing = {"rename", "remove", "edit", "add"}
        return [each for each in found if not isinstance(each, Go) and each.action not in losing]

    def kind(self, button):
        return button.action, button.entries.get("who") in ("boss", "thug")

    def press(self, button, actor):
        self.done[self.kind(button)] += 1
        entries = dict(button.entries)
        form = self.ask(actor, self.tray.client.form, button.action, entries)
        for _ in range(2 if isinstance(button, Fill) else 0):
            if form and form.fields:
                field = self.chance.choice(form.fields)
                entries[field.name] = any_entry(field, self.chance)
                form = self.ask(actor, self.tray.client.form, button.action, entries)
        self.ask(actor, self.tray.send, Act(action=button.action, entries=entries))


@pytest.mark.parametrize("key", NPCS)
def test_no_telltale_reaches_the_players(monkeypatch, tray, key):
    start_with_telltales(monkeypatch, tray, key)
    evening = Evening(tray, key).play()
    assert evening.leaks == []
    assert len(evening.seen_by_gm) > MOVES / 10


@pytest.mark.parametrize(
    ("owner", "name", "leaking"),
    [
        (checks.Check, "hides_terms", lambda *_: False),
        (screens, "is_hidden", lambda *_: False),
        (screens, "_report", lambda shown, _: shown),
    ],
)
def test_the_search_finds_a_leak_that_is_put_back(monkeypatch, tray, owner, name, leaking):
    start_with_telltales(monkeypatch, tray, "stars-without-number")
    monkeypatch.setattr(owner, name, leaking)
    assert Evening(tray, name).play().leaks


def test_a_fight_by_throws_and_targets_shows_no_telltale(monkeypatch, tray):
    start_with_telltales(monkeypatch, tray, "stars-without-number")
    evening = Evening(tray, 0)
    tray.act("initiative")
    for _ in range(20):
        evening.note(WATCHER, tray.view(WATCHER))
        view = evening.note(KIOSK, tray.view(KIOSK))
        if view.question:
            tray.answer(view.question.answers[0].label)
        else:
            tray.send(RollDigitally(ask=view.expected.id))
    assert (evening.leaks, view.spotlight.order_title != "Round 1") == ([], True)


@pytest.mark.parametrize("key", NPCS)
def test_no_form_or_roll_with_an_npc_in_it_shows_a_telltale(monkeypatch, tray, key):
    """Every action, by each side on the other, with digital dice and with real ones."""
    start_with_telltales(monkeypatch, tray, key)
    evening, player = Evening(tray, key), tray.client.characters()[0].id
    if key == "free-fall":
        tray.act("defend", who="thug", counter=True)
    definition = import_module(f"appliance.games.{key.replace('-', '_')}.game").DEFINITION
    for move in definition.declared:
        for who, target, real in (
            ("boss", player, False),
            ("boss", "thug", True),
            (player, "thug", 0),
        ):
            entries = {"who": who, "target": target} | ({"real_dice": True} if real else {})
            evening.ask(KIOSK, tray.client.form, move.key, entries)
            evening.ask(KIOSK, tray.send, Act(action=move.key, entries=entries))
            evening.note(KIOSK, view := tray.view(KIOSK))
            while waits_for_dice(view):
                tray.send(RollDigitally(ask=view.expected.id))
                evening.note(KIOSK, view := tray.view(KIOSK))
    evening.note(WATCHER, [roll.line() for roll in tray.client.rolls(WATCHER, 1000)])
    assert evening.leaks == []


def ready_made(key):
    group = Group(key)
    group.act("ready-made")
    return group, group.state.party.sheets[-1].id


EDITS = {
    "zerospace": ("hurt", "correct", "skill", "recover"),
    "stars-without-number": ("hurt", "heal", "correct", "skill", "weapon", "arm"),
    "global-operator": ("hurt", "correct", "recover", "kit", "item"),
    "free-fall": ("hurt", "correct", "gear", "equip", "shield", "flesh", "break", "succumb"),
}


@pytest.mark.parametrize("key", EDITS)
def test_players_can_neither_open_nor_send_a_form_of_an_npcs_figures(key):
    group, npc = ready_made(key)
    part = group.page(f"sheet:{npc}").sections[0].title
    for action in (*EDITS[key], "edit", "rename", "copy", "remove"):
        entries = {"who": npc, "part": part}
        with pytest.raises(Refusal, match="the GM's"):
            group.game.offer(group.state, action, entries, KIOSK)
        with pytest.raises(Refusal, match="the GM's"):
            group.play(Acted.by(KIOSK, action=action, entries=entries))
    with pytest.raises(Refusal, match="Only the GM"):
        group.play(Acted.by(KIOSK, action="add", entries={"name": "Al", "npc": True}))


@pytest.mark.parametrize(
    ("key", "attack"),
    list(zip(EDITS, ("attack", "attack", "shoot", "attack"), strict=True)),
)
def test_the_players_kiosk_can_take_an_npcs_turn(key, attack):
    group, npc = ready_made(key)
    page = group.page(f"character:{npc}", KIOSK)
    buttons = [button for section in page.sections for button in section.buttons]
    assert not {button.action for button in buttons} & set(EDITS[key])
    button = next(each for each in buttons if each.action == attack)
    outcome = group.play(Acted.by(KIOSK, action=attack, entries=button.entries))
    assert (outcome.who, bool(outcome.rolled)) == (group[npc].name, True)


def players_text(group):
    return group.game.spotlight(group.state, KIOSK).model_dump_json()


def test_an_npcs_armour_class_and_wear_are_the_gms():
    group, npc = ready_made("global-operator")
    group.act("shoot", who="rook", target=npc)
    group.throw(19)
    group.throw(6)
    assert "Vest: class 2, DUR 24" in group.spotlight.consequences
    assert "penetrated" in players_text(group)
    assert not re.search("(?i)class|DUR", players_text(group))


def test_figures_that_the_gm_types_for_an_npc_are_not_in_the_players_buttons():
    group, npc = ready_made("zerospace")
    group.act("opposed", who="kessa", target=npc, their_skill=13)
    assert "Adjust" in group.buttons
    assert "their_skill" not in players_text(group)
    group.throw(1, 1)
    assert "Again" in group.buttons
    assert "their_skill" not in players_text(group)


def test_an_npcs_harm_waits_for_the_gm_and_holds_up_no_player():
    group, npc = ready_made("free-fall")
    group.act("hurt", who=npc)
    assert "Spend 1 Body" in group.buttons
    assert "Spend 1 Body" not in players_text(group)
    group.act("add", name="Zoe")
    group.act("hurt", who="zoe")
    assert "Spend 1 Body" in players_text(group)


def test_a_roll_that_the_first_release_left_on_screen_is_the_gms():
    lines = (Path(__file__).parent / "snapshots-1.jsonl").read_text(encoding="utf-8").splitlines()
    group = Group("zerospace")
    group.state = type(group.state).model_validate(json.loads(lines[0])["state"])
    assert "DV 8 +3 Agility +1 Ranged" in group.spotlight.consequences
    assert "DV" not in players_text(group)


def test_a_line_of_the_first_release_loses_its_figures():
    headline = "M4 shot at Thug: 17 hit against DC 12 · 7 on 2d6 · −1 against AC 13, miss"
    facts = {"total": 17, "target": 13, "success": True}
    stored = RollRecord(
        id=1,
        at=0,
        game="zerospace",
        headline=headline,
        faces=(),
        origin="typed",
        sure=True,
        facts=facts,
    )
    public = roll_for(stored, WATCHER)
    assert (
        public.headline == "M4 shot at Thug: ? hit against DC ? · ? on 2d6 · ? against AC ?, miss"
    )
    assert public.facts == {"success": True}
    assert roll_for(stored, GM) == stored


def test_the_gms_log_keeps_the_figures(tray):
    tray.play("stars-without-number")
    tray.act("ready-made")
    tray.act("attack", who="mara", target="pirate")
    tray.enter([2], sides=20)
    (roll,) = tray.harness.store.journal.rolls(1)
    assert roll_for(roll, GM).facts == {"total": 6, "target": 13, "success": False}
    assert roll_for(roll, KIOSK).facts == {"total": 6, "success": False}
    assert roll_for(roll, KIOSK).headline == "Rifle attack on Pirate: 6, miss"
    step = tray.harness.store.journal.load("stars-without-number").transactions[-1]
    assert label_for(step, KIOSK) == roll.headline
    (booking,) = step.bookings
    unmarked = booking.outcome.replace(gm_facts=None)
    step = step.replace(bookings=(booking.replace(outcome=unmarked),))
    assert label_for(step, KIOSK) == "Rifle attack on Pirate: ?, miss"

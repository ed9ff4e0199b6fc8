import pytest

from appliance.games.forms import Form, Number, Option, Pick, PickSeveral, Switch, Words
from appliance.games.game import Refusal
from appliance.games.views import Fill
from tests.support.screens import Puppet, flaws, lettering_flaws

MODES = {"Pistol": ("Single",), "Rifle": ("Single", "Burst")}


def options(names):
    return tuple(Option(value=name, label=name) for name in names)


def attack(entries):
    weapon, bonus = entries.get("weapon", "Rifle"), entries.get("bonus", 0)
    mode = entries.get("mode") if entries.get("mode") in MODES[weapon] else "Single"
    name = entries.get("name", "")
    return Form(
        action="attack",
        title="Attack",
        fields=(
            Pick(name="weapon", label="Weapon", options=options(MODES), value=weapon),
            Pick(name="mode", label="Mode", options=options(MODES[weapon]), value=mode),
            Number(name="bonus", label="Bonus", value=bonus, least=-20, most=500),
            Switch(name="aimed", label="Aimed", value=entries.get("aimed", False)),
            Words(name="name", label="Name", value=name, longest=8),
            PickSeveral(
                name="foes",
                label="Foes",
                options=options(f"Foe {n}" for n in range(60)),
                value=entries.get("foes", ()),
            ),
        ),
        preview=(f"{3 + bonus} dice",),
        problem="Unlucky" if bonus == 13 else None,
        submit="Fire",
    )


def opened(size=(800, 480)):
    puppet = Puppet(size)
    puppet.forms["attack"] = attack
    puppet.offer(Fill(label="Attack", action="attack", entries={"who": "7"}))
    puppet.screen.tap("Attack")
    return puppet


def submitted(puppet, *labels):
    for label in (*labels, "Fire"):
        puppet.screen.tap(label)
    return puppet.sent[-1].entries


def test_only_the_preset_and_what_was_changed_are_sent_with_what_was_shown():
    puppet = opened()
    assert submitted(puppet, "Aimed") == {"who": "7", "aimed": True}
    assert puppet.sent[0].shown["aimed"] is False
    assert puppet.sent[0].preset == {"who": "7"}
    assert "Menu" in puppet.screen.labels()


def test_the_preview_follows_each_entry():
    puppet = opened()
    puppet.screen.tap("Bonus plus")
    assert "4 dice" in puppet.screen.text()


def test_an_entry_that_another_has_ruled_out_is_sent_as_last_offered():
    assert submitted(opened(), "Burst", "Pistol")["mode"] == "Single"


def test_several_are_picked_across_pages():
    entries = submitted(opened(), "Foes", "Foe 2", "Foe 59", "Foe 3", "Foe 2", "Done")
    assert entries["foes"] == ("Foe 59", "Foe 3")


def test_the_number_pad_takes_a_sign_and_keeps_to_the_range():
    puppet = opened()
    for label in ("Bonus", "±", "2", "5"):
        puppet.screen.tap(label)
    assert "It must be −20 to 500" in puppet.screen.text()
    assert "Done" not in puppet.screen.labels()
    assert submitted(puppet, "Erase", "Done")["bonus"] == -2


def test_a_problem_is_shown_and_bars_submitting():
    puppet = opened()
    for label in ("Bonus", "1", "3", "Done"):
        puppet.screen.tap(label)
    assert "Unlucky" in puppet.screen.text()
    assert "Fire" not in puppet.screen.labels()


def test_the_on_screen_keyboard_writes_accents():
    assert submitted(opened(), "Name", "Z", "o", "àéñ", "ë", "y", "Done")["name"] == "Zoëy"


def test_a_real_keyboard_types_up_to_the_limit():
    puppet = opened()
    puppet.screen.type("Zoe\u0308 Quill-Okafor")
    assert "at most 8 letters" in puppet.screen.text()
    puppet.screen.press("backspace")
    puppet.screen.press("return")
    assert submitted(puppet)["name"] == "Zoë Qui"


def test_a_refused_form_stays_open_with_its_entries():
    puppet = opened()
    puppet.refusal = Refusal("Out of rounds.")
    submitted(puppet, "Bonus plus")
    assert "Out of rounds." in puppet.screen.text()
    assert "4 dice" in puppet.screen.text()


def test_a_throw_sets_a_form_aside_and_loses_nothing():
    puppet = opened()
    puppet.screen.tap("Bonus plus")
    puppet.show(roll=1)
    assert submitted(puppet, "Resume form")["bonus"] == 1


@pytest.mark.parametrize("size", [(800, 480), (1280, 720)])
@pytest.mark.parametrize("layout", [(), ("àéñ",), ("#?!",), ("àéñ", "Shift")])
def test_every_key_is_drawn_and_large_enough(size, layout):
    screen = opened(size).screen
    for label in ("Name", *layout):
        screen.tap(label)
    assert flaws(screen.canvas) + lettering_flaws(screen.canvas) == []

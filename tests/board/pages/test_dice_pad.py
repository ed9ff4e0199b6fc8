"""The GM's phone types dice, has them rolled and corrects them, in every game."""

import pytest

from tests.support.felt import unclear


def switch(phone, tray, key):
    tray.act("tray/game/play", game=key)
    tray.act("ready-made")
    phone.sees(tray.view().next_throw)


def logged(phone, tray, lines):
    phone.wait(lambda: len(tray.log()) == lines)
    phone.wait(lambda: not phone.driver.find_elements("css selector", "dialog"))
    return tray.log()[-1]


def test_any_pool_is_typed_corrected_and_pushed(phone, tray):
    phone.tap("Type dice", "6", "3", "4", "Erase", "S2")
    phone.submit("Done")
    line = logged(phone, tray, 1)
    assert (sorted(line["base"]), line["stress"], line["origin"]) == ([3, 6], [2], "typed")

    phone.tap("Correct a die", "3")
    phone.submit("6")
    assert tray.log()[0]["successes"] == 2

    phone.sees("2 successes")
    phone.tap("Push", "S3", "S4")
    phone.submit("Done")
    assert logged(phone, tray, 2)["stress"] == [3, 4]


def test_a_ringed_die_a_missed_die_and_a_throw_that_was_none(phone, tray):
    tray.throw([2, unclear((6, 4), (6, 5))])
    phone.tap("Tap its value")
    phone.submit("6")
    phone.tap("Correct a die", "A die was missed")
    phone.submit("S1")
    assert [(line["base"], line["stress"], line["sure"]) for line in tray.log()] == [
        ([2, 6], [1], True)
    ]
    phone.sees("Banes 1")
    phone.tap("It was something else")
    phone.submit("Ignore that throw")
    assert tray.log() == []


def test_an_absent_players_roll_is_rolled_from_the_phone(phone, tray):
    phone.tap("Roll for them", within="Rook")
    phone.tap("Stealth 4", "Roll for Rook")
    line = logged(phone, tray, 1)
    assert (line["who"], line["origin"]) == ("Rook", "digital")


@pytest.mark.parametrize(
    ("key", "taps", "faces"),
    [
        ("zerospace", ("5", "5", "Done"), [5, 5]),
        ("stars-without-number", ("2", "6", "Done"), [2, 6]),
        ("global-operator", ("17",), [17]),
        ("free-fall", ("20", "3", "Done"), [20, 3]),
    ],
)
def test_each_game_takes_typed_and_digital_dice(phone, tray, key, taps, faces):
    switch(phone, tray, key)
    phone.tap("Type dice", *taps)
    assert logged(phone, tray, 1)["origin"] == "typed"
    assert [mark.value for mark in tray.view().marks] == faces
    phone.sees("Correct a die")
    phone.tap(f"Roll for {tray.view().expected.who or 'me'}")
    assert logged(phone, tray, 2)["origin"] == "digital"


def test_an_owed_d100_takes_the_tens_and_then_the_units(phone, tray):
    switch(phone, tray, "global-operator")
    tray.act("shoot", who="rook", range="point blank")
    tray.enter([19], sides=20)
    phone.tap("Type it", "10")
    phone.submit("19")
    assert tray.log()[-1]["hit_1"]["zone"] == "head"


def test_dice_typed_for_a_roll_that_has_gone_are_refused(phone, tray):
    switch(phone, tray, "stars-without-number")
    tray.act("attack", who="mara")
    phone.sees("Mara, throw 1d20")
    phone.tap("Type dice")
    tray.act("attack", who="ilo")
    phone.tap("20")
    phone.sees("The table has changed")
    assert tray.log() == []


def test_dice_of_any_shape_are_typed_and_their_shape_is_corrected(phone, tray):
    tray.act("tray/game/play", game="plain-dice")
    phone.sees("Throw any dice")
    phone.tap("Type dice", "d20", "17", "d8", "5")
    phone.submit("Done")
    logged(phone, tray, 1)
    phone.tap("Correct a die", "d8: 5", "d100")
    phone.submit("00")
    assert [(die["sides"], die["value"]) for die in tray.log()[0]["dice"]] == [(20, 17), (100, 0)]


def test_skill_and_gear_dice_are_typed_and_corrected(phone, tray):
    tray.act("tray/game/play", game="mutant-year-zero")
    phone.sees(tray.view().next_throw)
    phone.tap("Type dice", "6", "Sk1")
    phone.submit("Done")
    assert logged(phone, tray, 1)["skill"] == [1]
    phone.tap("Correct a die", "Skill 1")
    phone.submit("G1")
    assert (tray.log()[0]["base"], tray.log()[0]["gear"]) == ([6], [1])

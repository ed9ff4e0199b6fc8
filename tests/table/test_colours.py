"""Several players' dice in one tray, sorted as the reader sorts them: all at once."""

from dataclasses import replace

import pytest

from tests.support.felt import die
from tests.support.lines import pools
from vision.colours.shades import NAMED
from vision.colours.sorting import sort_dice
from vision.dice import Doubt
from vision.lessons import DiceSet, Lessons

WHITE, RED, BLUE, GREEN = (NAMED[word] for word in ("white", "red", "blue", "green"))


def show(tray, rest):
    reading = sort_dice(rest.reading, tray.client.stress, tray.harness.store.lessons)
    dice = (replace(old, die=new) for old, new in zip(rest.dice, reading.dice, strict=True))
    tray.see(replace(rest, dice=tuple(dice), reading=reading))


def add(tray, *dice, after=5.0):
    """Each die is a colour, a face, and perhaps a doubt."""
    faces = [
        die(face, colour=colour, doubt=next(iter(doubt), None)) for colour, face, *doubt in dice
    ]
    show(tray, tray.felt.throw(faces, after=after))


def teach(tray, **colours):
    for name in colours:
        tray.act("ready-made", name=name)
    owners = {person.name: person.id for person in tray.client.characters()}
    sets = tuple(
        DiceSet(name=name, owner=owners[name], base=(base,), stress=(stress,))
        for name, (base, stress) in colours.items()
    )
    tray.harness.store.change_lessons(lambda _: Lessons(sets=sets))


def rollers(tray):
    return [line["who"] for line in tray.log()]


@pytest.mark.parametrize("base", [BLUE, RED], ids=["other colours", "her Stress is his base"])
def test_leftovers_do_not_hide_whose_throw_it_is(tray, base):
    teach(tray, Rook=(WHITE, RED), Vesper=(base, GREEN))
    add(tray, (WHITE, 2), (WHITE, 3), (RED, 4))
    add(tray, (base, 6), (base, 5), (base, 5), (GREEN, 2), (GREEN, 2), (GREEN, 3))
    if tray.view().question:
        tray.answer("As thrown")
    assert rollers(tray) == ["Rook", "Vesper"]
    assert pools(tray)[1] == (False, [5, 5, 6], [2, 2, 3])


def test_nor_do_they_claim_dice_that_might_be_anyones(tray):
    teach(tray, Rook=(WHITE, RED), Vesper=(WHITE, GREEN))
    add(tray, (WHITE, 2), (RED, 4))
    add(tray, (WHITE, 6), (WHITE, 5))
    assert rollers(tray) == ["Rook", ""]


def test_two_new_colours_beside_leftovers_are_asked_about(tray):
    add(tray, (WHITE, 2), (WHITE, 3))
    add(tray, (BLUE, 6), (BLUE, 5), (RED, 1))
    tray.answer("Red")
    assert pools(tray)[1] == (False, [5, 6], [1])


class TestAClashIsAskedOnceARoll:
    @pytest.fixture(autouse=True)
    def _clash(self, tray):
        teach(tray, Rook=(WHITE, RED), Vesper=(RED, WHITE))

    def vesper_throws(self, tray, *dice):
        add(tray, *dice)
        tray.answer("Vesper")

    def test_not_again_for_its_push(self, tray):
        self.vesper_throws(tray, (RED, 6), (RED, 2))
        show(tray, tray.felt.lift([2]))
        add(tray, (RED, 3), (WHITE, 4))
        assert pools(tray) == [(False, [2, 6], []), (True, [3, 6], [4])]
        assert tray.view().question is None

    def test_nor_for_a_late_die(self, tray):
        self.vesper_throws(tray, (RED, 6), (RED, 2))
        add(tray, (RED, 5), after=1)
        assert pools(tray) == [(False, [2, 5, 6], [])]
        assert tray.view().question is None

    @pytest.mark.parametrize("mend", ["thrown again", "seen better", "nudged"])
    def test_nor_for_a_ringed_die(self, tray, mend):
        self.vesper_throws(tray, (RED, 6), (RED, 2, Doubt.COCKED))
        if mend == "thrown again":
            tray.felt.lift([2])
            add(tray, (RED, 2))
        else:
            better = tray.felt.look_again({2: {}})
            show(tray, better if mend == "seen better" else tray.felt.slide([2]))
        assert pools(tray) == [(False, [2, 6], [])]
        assert tray.view().question is None

    def test_but_again_for_the_next_roll(self, tray):
        self.vesper_throws(tray, (RED, 2), (RED, 3))
        tray.felt.lift([1, 2])
        add(tray, (RED, 3), (WHITE, 4), (WHITE, 4))
        assert tray.view().question.prompt == "Whose dice are these?"


@pytest.mark.parametrize(("base", "stress", "pushed"), [(WHITE, RED, True), (BLUE, GREEN, False)])
def test_another_players_dice_beside_the_locked_ones_are_no_push(tray, base, stress, pushed):
    teach(tray, Rook=(WHITE, RED), Brick=(BLUE, GREEN))
    add(tray, (WHITE, 6), (WHITE, 2), (WHITE, 3))
    show(tray, tray.felt.lift(tray.felt.under(m for m in tray.view().marks if not m.stays)))
    if not pushed:
        tray.act("tracks", who=tray.client.characters()[1].id, stress=1)
    add(tray, (base, 4), (base, 5), (stress, 2))
    assert (tray.log()[-1]["who"], tray.log()[-1]["pushed"]) == (
        "Rook" if pushed else "Brick",
        pushed,
    )

from dataclasses import replace

import pytest

from appliance.games.game import Refusal
from appliance.games.roles import GM, TRAY, WATCHER
from appliance.games.values import Dice, Kind
from appliance.table.build_view import show
from appliance.table.handlers.corrections import correct
from appliance.table.inputs import Act, Choose, Correct, Expect, RollDigitally, Undo
from tests.support.felt import die
from tests.support.lines import pools
from vision.dice import Doubt


def test_a_roll_and_its_push_can_be_typed(tray):
    tray.enter([6, 2], [4])
    tray.enter([3], [5, 5], ask=tray.view().again.id)
    assert pools(tray) == [(False, [2, 6], [4]), (True, [3, 6], [5, 5])]
    assert {line["origin"] for line in tray.log()} == {"typed"}
    assert len({mark.id for mark in tray.view().marks}) == 4


def test_typed_faces_stand_in_for_dice_that_could_not_be_read(tray):
    tray.throw(base=[6, die(None, doubt=Doubt.UNCLEAR_FACE)])
    tray.enter([6, 3])
    assert pools(tray) == [(False, [3, 6], [])]


@pytest.mark.parametrize(
    ("faces", "sides", "cause"),
    [
        ([7, 1], 6, "A d6 has no 7: expected 1 to 6"),
        ([0, 1], 6, "A d6 has no 0"),
        ([], 6, "at least one"),
        ([1] * 41, 6, "limit is 40"),
        ([1, 2, 3], 6, "expected 2 dice, not 3 dice"),
        ([1], 6, "expected 2 dice, not 1 die"),
        ([1, 2], 20, "Those are d20s. Throw 2 d6."),
    ],
)
def test_wrong_faces_are_refused_with_what_was_expected(tray, faces, sides, cause):
    tray.play("zerospace")
    with pytest.raises(Refusal, match=cause):
        tray.enter(faces, sides=sides)
    assert tray.log() == []


def test_a_throw_of_the_wrong_size_is_refused_on_screen_until_its_late_die_lands(tray):
    tray.play("zerospace")
    assert "Throw 2d6" in tray.screen_text()
    tray.throw(base=[3])
    assert "expected 2 dice, not 1 die" in tray.screen_text()
    tray.add(base=[4], after=1)
    assert (pools(tray), tray.view().notice) == ([(False, [3, 4], [])], None)


def test_the_tray_rolls_digitally_on_request_and_marks_it_so(tray):
    ask = tray.view().expected.id
    with pytest.raises(Refusal, match="how many"):
        tray.send(RollDigitally(ask=ask))
    tray.send(RollDigitally(ask=ask, dice=(Dice(count=30), Dice(count=2, kind=Kind.STRESS))))
    (line,) = tray.log()
    assert (line["origin"], len(line["stress"])) == ("digital", 2)
    assert set(line["base"]) == {1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize("request_", [Choose(key="push"), Expect(ask="push")])
def test_a_tap_that_comes_too_late_is_refused(tray, request_):
    with pytest.raises(Refusal):
        tray.send(request_)


class TestTwoPeopleEditing:
    @pytest.fixture
    def save(self, tray):
        """Sends changes to a form that was opened before any of them."""
        tray.act("ready-made", name="Rook")
        preset = {"who": tray.client.characters()[0].id}
        fields = tray.client.form("tracks", preset, GM).fields
        shown = {field.name: field.value for field in fields}
        return lambda **changes: tray.send(
            Act(action="tracks", entries=preset | changes, shown=shown, preset=preset), GM
        )

    def test_one_field_is_never_silently_overwritten(self, save):
        save(stress=3)
        with pytest.raises(Refusal, match="Stress was changed by someone else"):
            save(stress=1)

    def test_different_fields_both_stand(self, tray, save):
        save(stress=3)
        save(health=2)
        stats = {stat.label: stat.value for stat in tray.view().spotlight.status[0].stats}
        assert (stats["Stress"], stats["Health"]) == (3, 2)


class TestSecrets:
    @pytest.fixture(autouse=True)
    def _lurker(self, tray):
        tray.throw(base=[6, 2])
        tray.act("gm/npc-add", GM, name="Lurker", secret=True)

    def test_players_never_see_the_gms_secret_move(self, tray):
        assert "Lurker" in tray.view(GM).undo
        for actor in (TRAY, WATCHER):
            assert "Lurker" not in tray.view(actor).model_dump_json()

    def test_their_undo_passes_over_it(self, tray):
        tray.send(Undo())
        assert tray.log() == []
        assert "Lurker" in tray.view(GM).undo
        tray.send(Undo(), GM)
        assert "Lurker" not in tray.view().model_dump_json()

    def test_their_correction_leaves_it_standing(self, tray):
        tray.send(Correct(die=2, value=6))
        assert tray.log()[0]["successes"] == 2
        assert "Lurker" in tray.client.form("gm/npc-remove", {}, GM).model_dump_json()


def test_dice_that_were_booked_in_secret_are_neither_shown_nor_corrected_at_the_kiosk(tray):
    tray.throw(base=[6, 2])
    table = replace(tray.client._table, latest=None)
    (roll,) = table.history.bookings
    table = table.with_history(
        table.history.rebuilt([roll.replace(outcome=roll.outcome.replace(secret=True))])
    )
    assert [len(show(table, actor).marks) for actor in (GM, TRAY)] == [2, 0]
    with pytest.raises(Refusal, match="no throw on screen"):
        correct(table, Correct(die=2, value=6), TRAY)

import errno
import random
from contextlib import suppress
from pathlib import Path

import pytest

from appliance.games.game import Refusal
from appliance.games.roles import GM, Actor, Role
from appliance.store import dice_requests as files
from appliance.store.errors import CannotWrite
from appliance.table.dice_request import MOST_WAITING, KeyReused, QueueFull
from appliance.table.inputs import (
    Act,
    Choose,
    Correct,
    Enter,
    Expect,
    Redo,
    Retake,
    RollDigitally,
    Undo,
)
from appliance.table.requests.screen import CANCEL
from tests.support.felt import d, die
from tests.support.requests import Asked, lot
from vision.dice import Doubt

COCKED = die(4, doubt=Doubt.COCKED)


def test_the_kiosk_asks_and_the_throw_answers(tray):
    tray.tap("Menu")
    asked = Asked(tray, who="Ana")
    assert "Foundry: Stealth. Throw 3 base and 2 Stress" in tray.screen_text()

    tray.throw(base=[6, 2, 3], stress=[1, 4])
    assert (asked.state, asked.values) == ("done", [6, 2, 3, 1, 4])
    assert "base 6 3 2, Stress 4 1" in tray.screen_text()
    (line,) = tray.log()
    assert (line["game"], line["who"], line["request"]) == ("dice-request", "Ana", asked.id)
    assert (line["base"], line["stress"]) == ([2, 3, 6], [1, 4])

    tray.throw(base=[6, 6])
    assert "2 successes" in tray.screen_text()
    assert asked.values == [6, 2, 3, 1, 4]


@pytest.mark.parametrize("game", ["zero-engine", "free-fall", "forbidden-lands", "vaesen"])
def test_any_dice_in_any_game(tray, game):
    tray.play(game)
    before = tray.view(GM)
    pool, mixed = Asked(tray), Asked(tray, [lot(1, 20), lot(2, 8), lot(1, 100), lot(1)])
    assert tray.client.stress is not None
    tray.throw(base=[6, 2, 3], stress=[1, 4])
    assert [kind for _, kind, _ in pool.faces] == ["base"] * 3 + ["stress"] * 2
    tray.throw([d(20, 17), d(8, 3), d(100, 30), d(10, 7)], stress=[5])
    assert mixed.state == "waiting"
    tray.throw([d(8, 8)])
    assert sorted(mixed.values) == [3, 5, 8, 17, 37]

    tray.tap("Back to the game")
    after = tray.view(GM)
    assert (after.spotlight, after.undo, after.expected) == (
        before.spotlight,
        before.undo,
        before.expected,
    )


def test_the_open_roll_can_still_be_pushed_and_its_panic_thrown(tray):
    tray.throw(base=[6, 2, 3], stress=[1, 4])
    like_a_push = Asked(tray, [lot(4)])
    tray.felt.lift({number for number, each in tray.felt.dice.items() if each.value not in (1, 6)})
    tray.add(base=[5, 5], stress=[2, 3])
    assert like_a_push.values == [5, 5, 2, 3]

    tray.tap("Back to the game", "Push")
    tray.throw(base=[5, 6], stress=[2, 3])
    one_die = Asked(tray, [lot(1)])
    tray.throw(base=[1])
    assert one_die.values == [1]
    assert "Panic check" in tray.screen_text()
    tray.throw(base=[5])
    assert "Tremble" in tray.screen_text()
    assert [line["id"] for line in tray.log()] == [1, 2, 3, 4]


def test_a_push_that_was_in_hand_when_the_request_came_is_still_the_push(tray):
    tray.throw(base=[6, 2, 3], stress=[4])
    tray.tap("Push")
    asked = Asked(tray)
    tray.throw(base=[5, 6], stress=[2, 3])
    assert "That was the push" in tray.screen_text()
    assert (tray.log()[-1]["pushed"], tray.log()[-1]["successes"]) == (True, 2)
    tray.throw(base=[1, 2, 3], stress=[4, 5])
    assert asked.values == [1, 2, 3, 4, 5]


def test_a_request_that_nobody_asks_after_says_so_and_is_cancelled_in_the_end(tray):
    requests = tray.client.requests
    requests.clock = tray.harness.clock
    abandoned, followed = Asked(tray, title="Old"), Asked(tray, title="New")

    def wait(seconds):
        tray.harness.wait(seconds)
        requests.note_listener(followed.id)
        tray.harness.run_jobs()
        requests.check_listeners()
        return "Foundry is not listening" in tray.screen_text()

    assert (wait(0), wait(19), wait(1)) == (False, False, True)
    requests.note_listener(abandoned.id, 60)
    assert (wait(79), wait(580), abandoned.state) == (False, True, "waiting")
    assert (wait(1), abandoned.state, followed.state) == (False, "cancelled", "waiting")
    assert "Cancelled, as nobody was listening. Foundry: Old" in tray.screen_text()


@pytest.mark.parametrize("restart", [False, True])
def test_a_doubted_throw_of_the_games_waits_and_keeps_its_line(tray, restart):
    tray.throw(base=[6, COCKED])
    asked = Asked(tray, [lot(1)])
    assert tray.view().question is None
    tray.throw(base=[2])
    assert asked.values == [2]
    if restart:
        tray.restart()
    tray.answer("It is a 4")
    tray.throw(base=[3])
    assert [line["base"] for line in tray.log()] == [[4, 6], [2], [3]]


def test_half_a_push_does_not_take_the_answers_line(tray):
    tray.throw(base=[6, 2, 3], stress=[4])
    tray.tap("Push")
    tray.throw(base=[5, 5])
    Asked(tray, [lot(1)])
    tray.throw(base=[2])
    tray.restart()
    tray.throw(stress=[3, 3])
    assert [line["base"] for line in tray.log()] == [[2, 3, 6], [2], [5, 5, 6]]


def test_a_doubt_is_asked_about_and_never_guessed(tray):
    asked = Asked(tray, [lot(2)])
    tray.throw(base=[6, COCKED])
    assert (asked.state, tray.log()) == ("waiting", [])
    tray.throw(base=[1, COCKED])
    assert asked.state == "waiting"
    assert "never sure" in tray.view().notice.text
    tray.tap("It is a 4")
    assert asked.values == [1, 4]


def test_a_ringed_die_is_thrown_again(tray):
    asked = Asked(tray, [lot(2)])
    tray.throw(base=[6, COCKED])
    tray.lift([2])
    tray.add(base=[3])
    assert asked.values == [6, 3]


def test_wrong_dice_are_named_and_answer_nothing(tray):
    asked = Asked(tray)
    tray.throw(base=[6, 2, 3, 3], stress=[1])
    assert "expected 3 base dice and 2 Stress dice" in tray.view().notice.text
    assert (asked.state, tray.log()) == ("waiting", [])
    tray.throw(base=[6, 2, 3], stress=[1, 1])
    assert asked.state == "done"


def test_a_batch_outlasts_a_restart_and_the_rest_is_typed(tray):
    asked = Asked(tray)
    tray.throw(base=[6, 2, 3])
    tray.restart()
    assert "throw 2 more Stress dice" in tray.screen_text()
    tray.enter(stress=[1, 5])
    assert asked.values == [6, 2, 3, 1, 5]
    tray.restart()
    tray.throw(base=[1, 1, 1], stress=[2, 2])
    assert asked.values == [6, 2, 3, 1, 5]


def test_dice_of_one_colour_are_thrown_base_first(tray):
    tray.harness.store.change_settings({"stress_colour": "none"})
    asked = Asked(tray)
    tray.throw(base=[6, 2, 3])
    tray.throw(base=[1, 5])
    assert asked.faces[3:] == [(6, "stress", 1), (6, "stress", 5)]


def test_kinds_that_the_game_in_play_lacks(tray):
    tray.teach_three_colours()
    asked = Asked(tray, [{**lot(1), "kind": kind} for kind in ("base", "skill", "gear")])
    any_colour = Asked(tray, [lot(3)])
    for _ in range(2):
        tray.throw(base=[1], skill=[2], gear=[3])
    assert asked.faces == [(6, "base", 1), (6, "gear", 3), (6, "skill", 2)]
    assert any_colour.values == [1, 2, 3]


def test_the_demo_trays_dice_are_called_digital(tray):
    tray.client.requests.is_demo = True
    asked = Asked(tray, [lot(1)])
    tray.throw(base=[3])
    assert tray.client.requests.find(asked.id).origin == "digital"


def test_undo_takes_back_a_batch_but_never_an_answer_or_the_games_roll(tray):
    tray.throw(base=[6])
    asked = Asked(tray)
    with pytest.raises(Refusal, match="nothing to undo"):
        tray.send(Undo())
    tray.throw(base=[1, 1, 1])
    tray.tap("Undo")
    tray.throw(base=[6, 2, 3], stress=[1, 4])
    mark = tray.view().marks[0]
    for change in (Undo(), Correct(die=mark.id, value=1), Correct(die=mark.id, value=1, roll=2)):
        with pytest.raises(Refusal, match="final"):
            tray.send(change, GM)
    tray.tap("Back to the game", "Undo")
    assert [line["id"] for line in tray.log()] == [2]
    assert asked.values == [6, 2, 3, 1, 4]


def test_a_throw_that_rested_before_the_request_is_the_games(tray):
    unread = tray.felt.throw(base=[6, 6])
    tray.client.requests.frame_time = lambda: unread.at + 0.5
    asked = Asked(tray, [lot(2)])
    tray.see(unread)
    tray.see(tray.felt.look_again({1: {"value": 5}}, after=1))
    assert (asked.state, tray.log()[0]["base"]) == ("waiting", [5, 6])
    tray.throw(base=[1, 2])
    assert asked.values == [1, 2]


def test_a_late_die_belongs_to_the_throw_before(tray):
    tray.throw(base=[6, 6])
    first, second = Asked(tray, [lot(1)]), Asked(tray, [lot(1)])
    tray.add(base=[5], after=1)
    assert (first.state, tray.log()[0]["base"]) == ("waiting", [5, 6, 6])

    tray.throw(base=[3])
    tray.add(base=[4], after=1)
    assert "does not count" in tray.view().notice.text
    assert (first.values, second.state, len(tray.log())) == ([3], "waiting", 2)


def test_a_second_look_after_the_answer_warns_and_changes_nothing(tray):
    tray.throw(base=[6, 6])
    asked = Asked(tray, [lot(1)])
    tray.throw(base=[3])
    tray.see(tray.felt.look_again({3: {"value": 2}}))
    assert "Check the roll in Foundry" in tray.view().notice.text
    assert (asked.values, [line["base"] for line in tray.log()]) == ([3], [[6, 6], [3]])


def test_a_tap_that_was_meant_for_one_request_reaches_neither_the_next_nor_the_game(tray):
    first, second = Asked(tray, [lot(1)]), Asked(tray, [lot(1)])
    typed = Enter.model_validate({"faces": [{"value": 4}], "seen": tray.view().seen})
    tray.send(typed)
    for _ in range(2):
        with pytest.raises(Refusal, match="moved on"):
            tray.send(typed)
        second.cancel()
    assert (first.values, second.state, len(tray.log())) == ([4], "cancelled", 1)


def test_the_game_can_be_edited_and_changed_meanwhile(tray):
    asked = Asked(tray)
    tray.throw(base=[6, 2, 3])
    tray.send(Act(action="ready-made", entries={"name": "Rook"}, seen=tray.view(GM).seen), GM)
    assert [each.name for each in tray.client.characters()] == ["Rook"]
    tray.harness.store.start_campaign("Second")
    tray.client.reopen()
    tray.add(stress=[1, 4])
    assert (asked.values, len(tray.log())) == ([6, 2, 3, 1, 4], 1)


def test_cancelling_from_either_side(tray):
    first, second, third, fourth = (Asked(tray, title=f"Roll {n}") for n in range(4))
    assert "3 more to come" in tray.screen_text()
    tray.throw(base=[6, 2, 3])
    tray.tap("Cancel")
    second.cancel()
    assert "Foundry: Roll 2. Throw 3 base and 2 Stress" in tray.screen_text()
    tray.tap("Cancel all")
    tray.restart()
    assert {each.state for each in (first, second, third, fourth)} == {"cancelled"}
    assert (tray.view().request, tray.log()) == (None, [])


@pytest.mark.parametrize("role", [Role.WATCHER, Role.PLAYER, Role.BRIDGE])
def test_only_the_gm_and_the_kiosk_can_answer_or_cancel(tray, role):
    tray.act("ready-made", name="Rook")
    actor = Actor(role, "phone", tray.client.characters()[0].id)
    asked = Asked(tray, [lot(1)], who="Rook")
    tray.throw(base=[COCKED])
    answer = Choose(key=tray.view().question.answers[0].key)
    assert tray.view(actor).question is None
    digital = RollDigitally(ask=tray.view().expected.id)
    for sent in (answer, digital, Act(action=CANCEL, entries={"request": asked.id})):
        with pytest.raises(Refusal):
            tray.send(sent, actor)
    assert asked.state == "waiting"


def test_keys_and_limits_outlast_a_restart(tray, monkeypatch):
    monkeypatch.setattr(files, "MOST_ENDED", 3)
    asked = [Asked(tray, key=str(number)) for number in range(MOST_WAITING)]
    (tray.harness.store.folder.dice_requests / "damaged.json").write_text("{")
    tray.restart()
    assert Asked(tray, key="0").id == asked[0].id
    with pytest.raises(KeyReused):
        Asked(tray, [lot(1)], key="0")
    with pytest.raises(QueueFull):
        Asked(tray)
    for each in asked[:5]:
        each.cancel()
    tray.restart()
    assert [each.state for each in asked[:6]] == [None] * 2 + ["cancelled"] * 3 + ["waiting"]


def refuse_writes(monkeypatch, code):
    def refuse(path, _):
        raise CannotWrite(OSError(code, "refused"), path)

    monkeypatch.setattr(files, "write_atomically", refuse)


def test_a_full_disk_answers_and_a_restart_does_not_ask_again(tray, monkeypatch):
    stored = Asked(tray, [lot(1)])
    refuse_writes(monkeypatch, errno.ENOSPC)
    unstored = Asked(tray, [lot(1)])
    tray.throw(base=[3])
    tray.throw(base=[4])
    assert (stored.values, unstored.values) == ([3], [4])
    tray.restart()
    assert (stored.state, tray.view().request) == (None, None)


def test_a_mended_disk_takes_what_it_refused(tray, monkeypatch):
    refuse_writes(monkeypatch, errno.ENOSPC)
    asked = Asked(tray)
    assert not tray.client.requests.is_stored(asked.id)
    monkeypatch.undo()
    tray.harness.store.refresh()
    assert tray.client.requests.is_stored(asked.id)
    tray.restart()
    assert asked.state == "waiting"


def test_a_read_only_disk_withholds_an_answer_that_could_be_given_twice(tray, monkeypatch):
    def unlink(*_, **__):
        raise OSError(errno.EROFS, "refused")

    asked = Asked(tray, [lot(1)])
    refuse_writes(monkeypatch, errno.EROFS)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "unlink", unlink)
        tray.throw(base=[3])
    assert asked.state == "cancelled"
    assert "were not sent" in tray.view().notice.text


@pytest.mark.parametrize("seed", range(2))
def test_whatever_happens_an_answer_and_its_line_never_change(tray, seed):
    chance, asked, answers = random.Random(seed), [], {}

    def faces(most):
        return [chance.choice([1, 2, 3, 6, 6, COCKED]) for _ in range(chance.randint(0, most))]

    def choose(kind, answers):
        if answers:
            tray.send(kind(key=chance.choice(answers).key))

    moves = [
        lambda: asked.append(Asked(tray, [lot(chance.randint(1, 3))])),
        lambda: asked and chance.choice(asked[-3:]).cancel(),
        lambda: tray.throw(faces(2), faces(1)),
        lambda: tray.throw(faces(1), faces(1)),
        lambda: tray.push(faces(2), faces(2)),
        lambda: tray.add(faces(1), after=1),
        lambda: tray.enter([4]),
        lambda: choose(Choose, tray.view().question and tray.view().question.answers),
        lambda: choose(Retake, tray.view().retakes),
        lambda: tray.view().again and tray.send(Expect(ask=tray.view().again.id)),
        lambda: tray.send(chance.choice([Undo(), Redo()]), GM),
        lambda: chance.random() < 0.2 and tray.restart(),
    ]
    for _ in range(120):
        with suppress(Refusal):
            chance.choice(moves)()
        done = {each.id: each.values for each in asked if each.state == "done"}
        assert answers.items() <= done.items()
        answers = done
    lines = [line for line in tray.log() if "request" in line]
    assert {line["request"]: [die["value"] for die in line["dice"]] for line in lines} == answers
    assert all(line["sure"] for line in lines)

"""Seeded evenings of play, on the pure table."""

import json
import random
from contextlib import suppress
from dataclasses import replace

import pytest

from appliance.games import catalogue
from appliance.games.game import Refusal
from appliance.games.roles import TRAY
from appliance.games.values import Face, Kind
from appliance.table import inputs, steps
from appliance.table.build_view import show
from appliance.table.history import undo
from appliance.table.history.journal import Stored, Transaction
from appliance.table.state import Moment
from tests.support.felt import Felt, die
from vision.colours.shades import NAMED
from vision.dice import Doubt, Spot, WhichIsStress

KINDS = (Kind.BASE, Kind.STRESS)


class Evening:
    """Keeps what a journal would, through JSON."""

    def __init__(self, seed, game="zero-engine"):
        self.chance, self.felt = random.Random(seed), Felt()
        self.game = catalogue.open_game(game)
        self.table = replace(steps.open_table(self.game, Stored()), stress=NAMED["yellow"])
        self.written, self.snapshot, self.lines = [], None, {}

    @property
    def view(self):
        return show(self.table, TRAY)

    def faces(self, count):
        return [self.chance.randint(1, 6) for _ in range(count)]

    def see(self, sighting):
        if self.table.begins_afresh(sighting) and (folded := steps.trim(self.table)):
            self.table, self.snapshot = folded
        self._keep(steps.take_sighting(self.table, sighting, Moment(sighting.at)))

    def send(self, request):
        with suppress(Refusal):
            self._keep(steps.take_input(self.table, request, TRAY, Moment(self.felt.at)))

    def reopened(self, snapshot):
        since = snapshot.seq if snapshot else 0
        tail = [Transaction.model_validate_json(text) for text in self.written[since:]]
        return steps.open_table(self.game, Stored(snapshot=snapshot, transactions=tuple(tail)))

    def _keep(self, step):
        self.table = step.table
        if step.transaction:
            self.written.append(step.transaction.model_dump_json())
        assert not {line.id for line in step.added} & self.lines.keys()
        self.lines |= {line.id: line.line() for line in (*step.added, *step.amended)}
        for gone in step.gone:
            del self.lines[gone]


@pytest.mark.parametrize("seed", range(4))
def test_no_roll_is_lost_invented_or_booked_twice(seed):
    evening, thrown = Evening(seed), []
    chance, felt = evening.chance, evening.felt

    def land(base, stress, after):
        cut = chance.randint(1, len(base)) if base and chance.random() < 0.3 else len(base)
        late = base[cut:] if cut < len(base) else []
        evening.see(felt.throw(base[:cut], stress, after=after))
        if late:
            evening.see(felt.throw(late, after=1.0))
            if evening.view.question:
                evening.send(inputs.Choose(key="one-throw"))

    for _ in range(40):
        evening.see(
            felt.lift(set(felt.dice) if len(felt.dice) > 25 or chance.random() < 0.7 else ())
        )
        base, stress = evening.faces(chance.randint(3, 8)), evening.faces(chance.randint(0, 3))
        land(base, stress, after=40)
        thrown.append((False, sorted(base), sorted(stress)))
        locked = [6] * base.count(6), [face for face in stress if face in (1, 6)]
        if not any(locked) or chance.random() < 0.4:
            continue
        for mark in evening.view.marks:
            evening.see(felt.lift(() if mark.stays else {mark.id}))
        base = evening.faces(len(base) - len(locked[0]))
        stress = evening.faces(len(stress) - len(locked[1]) + 1)
        land(base, stress, after=8)
        thrown.append((True, sorted(base + locked[0]), sorted(stress + locked[1])))
        while evening.view.owed:
            evening.see(felt.throw([1] * evening.view.expected.dice[0].count))

    lines = list(evening.lines.values())
    assert [(line["pushed"], line["base"], line["stress"]) for line in lines] == thrown
    assert all(line["sure"] for line in lines)


@pytest.mark.parametrize(("seed", "game"), [*enumerate(["zero-engine"] * 3), (3, "zerospace")])
def test_whatever_is_done_the_journal_gives_back_the_same_table(seed, game, monkeypatch):
    monkeypatch.setattr(undo, "DEPTH", 10)
    evening = Evening(seed, game)
    for _ in range(400):
        _do_anything(evening)

    assert evening.snapshot
    for snapshot in (evening.snapshot, None):
        again = evening.reopened(snapshot)
        assert again.history.state == evening.table.history.state
        assert show(again, TRAY).marks == evening.view.marks
    booked = steps.provisional_history(again).bookings
    assert sorted(evening.lines) == sorted(each.roll for each in booked if each.opens)
    json.dumps(evening.lines)


def _do_anything(evening):
    chance, felt, view = evening.chance, evening.felt, evening.view
    asks = [ask.id for ask in (view.expected, view.again, *view.owed) if ask] or ["gone"]
    marks = [None, *(mark.id for mark in view.marks)]

    def some(ids):
        return {number for number in ids if chance.random() < 0.6}

    def faces(most):
        doubts = [None] * 12 + [Doubt.COCKED, Doubt.COLOUR, Doubt.STACKED]
        return [die(v, doubt=chance.choice(doubts)) for v in evening.faces(chance.randint(0, most))]

    def throw():
        oddity = chance.choice(
            [{}] * 12
            + [
                {"spots": (Spot(9, 9, 9),)},
                {"question": WhichIsStress((NAMED["black"], NAMED["red"]))},
            ]
        )
        evening.see(felt.lift(set(felt.dice) if len(felt.dice) > 20 else some(felt.dice)))
        evening.see(felt.throw(faces(3), faces(2), after=chance.choice([1, 5, 40]), **oddity))

    def push():
        evening.see(felt.lift({mark.id for mark in view.marks if not mark.stays}))
        counts = {lot.kind: lot.count for lot in view.again.dice} if view.again else {}
        evening.see(felt.throw(*(evening.faces(counts.get(kind, 0)) for kind in KINDS)))

    requests = [
        inputs.Undo(),
        inputs.Redo(),
        inputs.Acknowledge(),
        inputs.Expect(ask=chance.choice([None, *asks])),
        inputs.Waive(ask=chance.choice(asks)),
        inputs.RollDigitally(ask=chance.choice(asks)),
        inputs.Enter(faces=tuple(Face(value=v) for v in evening.faces(chance.randint(1, 3)))),
        inputs.Correct(
            die=chance.choice(marks),
            value=chance.choice([None, 1, 3, 6]),
            kind=chance.choice(KINDS),
            roll=chance.choice([None, None, *list(evening.lines)[-2:]]),
        ),
        *(inputs.Retake(key=answer.key) for answer in view.retakes),
        *(inputs.Choose(key=a.key) for a in (view.question.answers if view.question else ())),
    ]
    chance.choice(
        [
            *[throw] * 3,
            push,
            lambda: evening.see(felt.look_again({n: {"value": 6} for n in some(felt.dice)})),
            *[lambda: evening.send(chance.choice(requests))] * 5,
        ]
    )()

"""Whatever a throw was taken for, one tap says otherwise."""

from dataclasses import replace

from appliance.games.game import Ask, Purpose, Refusal
from appliance.games.values import Origin
from appliance.table.state import Table
from appliance.table.throws.classify_throw import Refused, judge
from appliance.table.throws.counting import missing
from appliance.table.throws.route_throw import join, settle, submit
from appliance.table.throws.throw import Throw
from appliance.table.view.models import Answer

_LATE, _NOTHING, _ASK = "late", "nothing", "ask:"


def taken_as(table: Table) -> str:
    if _rewound(table) is None or table.landing is None or table.taken is None:
        return ""
    if table.landing.joined:
        return "Added to the throw"
    return _name_of(table.taken.ask) if table.taken.ask else ""


def _name_of(ask: Ask) -> str:
    return "New roll" if ask.purpose is Purpose.ROLL else ask.title


def retakes(table: Table) -> tuple[Answer, ...]:
    """What else the latest handful could have been."""
    rewound = _rewound(table)
    if rewound is None or table.landing is None or table.taken is None:
        return ()
    before, handful = rewound
    joined = bool(table.landing.joined)
    answers = [
        Answer(key=_ASK + ask.id, label=f"It was: {_name_of(ask)}")
        for ask in settle(before).history.asks
        if (joined or ask != table.taken.ask) and _might_be(ask, handful)
    ]
    if not joined and _as_late_dice(before, handful):
        answers.append(Answer(key=_LATE, label="It was: Late dice"))
    if table.position != before.position:
        answers.append(Answer(key=_NOTHING, label="Not a throw"))
    return tuple(answers)


def retake(table: Table, key: str) -> Table:
    rewound = _rewound(table)
    if rewound is None or all(answer.key != key for answer in retakes(table)):
        raise Refusal("That throw can no longer be taken for something else. Undo it instead.")
    before, handful = rewound
    if key == _NOTHING:
        return replace(before, landing=None)
    if key == _LATE and (whole := _as_late_dice(before, handful)):
        return join(before, whole)
    return submit(settle(before), handful.but(meant=key.removeprefix(_ASK)))


def _rewound(table: Table) -> tuple[Table, Throw] | None:
    """The table as the latest handful found it, and that handful."""
    landing, taken = table.landing, table.taken
    if landing is None or taken is None or taken.after is not table.history:
        return None
    marks = tuple(mark for mark in taken.throw.marks if mark.id not in landing.joined)
    handful = taken.throw.but(marks=marks, meant=None, target=(), choice=None, tens=None)
    before = replace(
        table,
        position=landing.before,
        taken=landing.taken,
        landing=replace(landing, joined=frozenset()),
        notice=None,
    )
    return (before, handful) if marks else None


def _might_be(ask: Ask, handful: Throw) -> bool:
    if not (ask.exact and ask.dice):
        return True
    need = missing(ask.dice, handful.dice)
    if handful.origin is not Origin.CAMERA or ask.purpose is Purpose.ROLL:
        return need == ()
    return need is not None


def _as_late_dice(before: Table, handful: Throw) -> Throw | None:
    reopened = before.reopened()
    if reopened is None:
        return None
    earlier, throw = reopened
    whole = throw.joined_by(handful).but(choice=None)
    return None if isinstance(judge(earlier, whole), Refused) else whole

"""Builds the log's lines: one for each roll and each push, with its follow-ups on it."""

from appliance.games.game import Acted, Threw
from appliance.games.values import Origin
from appliance.table.history.moves import History
from appliance.table.history.roll_record import FollowUp, RollRecord


def line_of(history: History, roll: int) -> RollRecord | None:
    first = history.opener(roll)
    if first is None:
        return None
    parts = [booking for booking in history.bookings if booking.roll == roll]
    claim = next((part for part in parts[::-1] if isinstance(part.move, Acted)), first)
    told = [claim, *(part for part in parts[1:] if not isinstance(part.move, Acted))]
    thrown = first.move if isinstance(first.move, Threw) else None
    gm_facts = [part.outcome.gm_facts for part in parts if part.outcome.gm_facts is not None]
    return RollRecord(
        id=roll,
        at=first.at,
        game=history.game.key,
        headline=" · ".join(part.outcome.headline for part in told),
        who=next((part.outcome.who for part in told if part.outcome.who), ""),
        faces=thrown.faces if thrown else first.outcome.rolled,
        origin=thrown.origin if thrown else Origin.DIGITAL,
        sure=first.sight.sure,
        facts={key: fact for part in parts for key, fact in part.outcome.facts.items()},
        gm_facts={key: fact for each in gm_facts for key, fact in each.items()}
        if gm_facts
        else None,
        marks=first.sight.marks,
        follow_ups=tuple(
            FollowUp(
                title=part.title,
                faces=part.move.faces,
                origin=part.move.origin,
                sure=part.sight.sure,
                marks=part.sight.marks,
            )
            for part in parts[1:]
            if isinstance(part.move, Threw)
        ),
        kept=first.sight.kept,
        dice_set=first.sight.dice_set,
        picture=first.sight.picture,
        secret=first.outcome.secret,
    )


def last_roller(history: History) -> str:
    """Return whose the latest roll is, now that it may have changed hands."""
    opener = history.last_roll
    line = line_of(history, opener.roll) if opener and opener.roll else None
    return line.who if line else ""


def changed_lines(
    old: History, new: History
) -> tuple[list[RollRecord], list[RollRecord], list[int]]:
    """Return the lines that are new, those that are amended, and the ids of those that are gone."""
    both = {id(booking) for booking in old.bookings} & {id(booking) for booking in new.bookings}
    touched = {each.roll for each in (*old.bookings, *new.bookings) if id(each) not in both}
    added, amended, gone = [], [], []
    for roll in sorted(roll for roll in touched if roll is not None):
        before, after = line_of(old, roll), line_of(new, roll)
        if after is None:
            gone += [roll] if before else []
        elif before is None:
            added.append(after)
        elif after != before:
            amended.append(after)
    return added, amended, gone

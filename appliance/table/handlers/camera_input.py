"""Turns a sighting into a throw, a second look at the last one, or nothing."""

from collections.abc import Mapping
from dataclasses import replace

from appliance.games.values import PERCENTILE, Kind
from appliance.table.handlers.route_throw import land, settle, submit
from appliance.table.marks import Mark, Place, unused_ids
from appliance.table.state import Moment, Table
from appliance.table.throws.as_asked import as_asked
from appliance.table.throws.classify_throw import Short
from appliance.table.throws.colours import as_dice_of, sorted_afresh, sorted_for_game
from appliance.table.throws.interpret_throw import status_of
from appliance.table.throws.throw import Throw
from vision.colours.clues import second_colour
from vision.dice import Die, Doubt, Spot
from vision.tracking.sightings import Movement, Rest, Sighting, TooQuick

_TOO_POOR = "The picture is too poor to read any dice. Check the lamp and the lens."


def take_sighting(table: Table, sighting: Sighting, moment: Moment) -> Table:
    if isinstance(sighting, TooQuick):
        return table.with_notice(
            "Too quick: those dice were never seen at rest. Nothing is booked."
        )
    thrown = sorted_for_game(table.context, _throw_in(table, sighting, moment))
    before = table.tray.dice
    lying = {table.tray.first_id + each.id: each.die for each in sighting.dice}
    table = replace(table, tray=replace(table.tray, dice=lying))
    new = [mark for mark in thrown.dice if mark.id not in before]
    if sighting.second_look and len(new) < max(1, len(thrown.dice)):
        return _second_look(table, thrown, before)
    if thrown.dice:
        table = replace(table, tray=replace(table.tray, thrown_at=sighting.at))
        return land(table.without_notice(), thrown)
    return _no_throw(table, thrown)


def _throw_in(table: Table, rest: Rest, moment: Moment) -> Throw:
    marks = [
        (_mark(table.tray.first_id + each.id, each.die, rest), each.movement) for each in rest.dice
    ]
    spots = [
        Mark(
            id=number,
            value=None,
            kind=Kind.BASE,
            place=_place(spot, rest),
            doubt=spot.doubt,
            spot=True,
        )
        for number, spot in zip(unused_ids(()), rest.reading.spots, strict=False)
    ]
    return Throw(
        at=moment.at,
        seed=moment.seed,
        marks=(*(mark for mark, movement in marks if movement is Movement.THROWN), *spots),
        others=tuple(mark for mark, movement in marks if movement is not Movement.THROWN),
        disturbed=tuple(
            mark.id for mark, movement in marks if movement in (Movement.MOVED, Movement.KNOCKED)
        ),
        pause=None if table.tray.thrown_at is None else rest.at - table.tray.thrown_at,
        picture=moment.picture,
        dice_set=rest.reading.dice_set,
        colours=rest.reading.question,
    )


def _mark(number: int, die: Die, rest: Rest) -> Mark:
    return mark_of(number, die).replace(place=_place(die, rest))


def mark_of(number: int, die: Die) -> Mark:
    return Mark(
        id=number,
        value=die.value,
        kind=Kind(die.kind),
        sides=die.sides,
        colour=die.colour,
        second_colour=second_colour(die.colour, die.clues),
        unsorted=die.unsorted and not die.sure,
        doubt=None if die.sure else die.doubt or Doubt.UNKNOWN_FACE,
        tens=die.sides == PERCENTILE,
        readings=die.readings if die.doubt is Doubt.UNCLEAR_FACE else (),
    )


def _place(thing: Die | Spot, rest: Rest) -> Place | None:
    if rest.picture is None:
        return None
    height, width = rest.picture.shape[:2]
    return Place(x=thing.x / width, y=thing.y / height, width=thing.width / width)


def _second_look(table: Table, look: Throw, before: Mapping[int, Die]) -> Table:
    """Settle what a better look can. A face that a person has given is left alone."""
    reread = {
        number
        for number, old in before.items()
        if old.sure and (new := table.tray.dice.get(number)) and _face(new) != _face(old)
    }
    rewound = table.rewound()
    look = as_dice_of(table.context, look, rewound[1].dice_set if rewound else None)
    seen = {mark.id: mark for mark in (*look.others, *look.dice)}
    found = [mark for mark in look.dice if mark.id not in before]
    if rewound is None:
        differs = found or reread & look.ids
        return (
            table.with_notice("A second look reads the dice differently: check them.")
            if differs
            else table
        )
    earlier, throw = rewound
    if throw.dice and not throw.ids & (look.ids | before.keys()):
        return table
    marks = [
        seen[mark.id]
        if mark.id in seen and (mark.without(Doubt.LATE).doubt or mark.id in reread)
        else mark
        for mark in throw.dice
        if not (mark.doubt and mark.id in before and mark.id not in seen)
    ]
    spots = [mark for mark in look.marks if mark.spot and any(old.spot for old in throw.marks)]
    ids = unused_ids(marks)
    marks += [*found, *(spot.replace(id=next(ids)) for spot in spots)]
    colours = look.colours if throw.colours else None
    better = throw.replace(at=look.at, marks=tuple(marks), colours=colours, picture=look.picture)
    ask = status_of(earlier.context, throw).ask
    if _gist(as_asked(earlier.context, ask, better)) == _gist(
        as_asked(earlier.context, ask, throw)
    ):
        return table
    better = better.replace(dice_set=throw.dice_set or look.dice_set)
    if earlier.history is not table.history:
        earlier = earlier.with_notice("A second look changed this result: check the dice.")
    return submit(earlier, better)


def _face(die: Die) -> object:
    return die.face, die.kind


def _gist(throw: Throw) -> object:
    return [(m.sides, m.value, m.kind, bool(m.doubt)) for m in throw.marks], throw.colours


def _no_throw(table: Table, look: Throw) -> Table:
    """Dice were lifted, slid or nudged. That is no roll, but it may end a doubt or a wait."""
    throw = table.waiting
    if throw is None:
        poor = any(mark.doubt is Doubt.POOR_PICTURE for mark in look.marks)
        return table.with_notice(_TOO_POOR) if poor else table
    earlier = table.with_waiting(None)
    lying = look.replace(marks=tuple(mark for mark in look.others if mark.id in throw.ids))
    if throw.dice_set:
        lying = sorted_afresh(table.context, lying, throw.dice_set)
    lying = as_asked(table.context, table.waiting_ask, lying)
    late = {mark.id for mark in throw.marks if mark.doubt is Doubt.LATE}
    clear = {mark.id: mark for mark in lying.marks if not mark.doubt and mark.id not in late}
    ringed = as_asked(table.context, table.waiting_ask, throw).marks
    if any(mark.doubt and mark.id in clear for mark in ringed):
        marks = tuple(clear.get(mark.id, mark) if mark.doubt else mark for mark in throw.marks)
        return submit(earlier, throw.replace(at=look.at, marks=marks, picture=look.picture))
    status = table.waits_for
    half_a_push = isinstance(status, Short) and status.ask is table.history.again
    return settle(table) if half_a_push and not throw.meant and not look.others else table

"""Words the one question that the table is asking, and carries out its answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import assert_never

from appliance.games.die_types import has_stress_colour, kinds_of_shape
from appliance.games.game import Ask, Choice, Purpose, Refusal
from appliance.games.roles import Actor
from appliance.games.values import PERCENTILE, Kind
from appliance.games.views import Tone
from appliance.table.handlers.corrections import correct
from appliance.table.handlers.retakes import retake, retakes
from appliance.table.handlers.route_throw import submit
from appliance.table.inputs import Correct
from appliance.table.marks import Mark
from appliance.table.state import Preview, Table
from appliance.table.throws import percentile
from appliance.table.throws.classify_throw import (
    Doubted,
    Queried,
    Ready,
    Refused,
    Short,
    UnprovenPush,
    WhichIsTens,
    WrongPush,
)
from appliance.table.throws.colours import sorted_afresh, with_kind
from appliance.table.throws.counting import as_dice, in_words, is_exactly, size
from appliance.table.throws.throw import Throw
from appliance.table.view import Answer, Question
from vision.colours.shades import name_of
from vision.dice import ColourQuestion, Doubt, Rgb, WhichIsStress

_MOST_READINGS = 3
"""So many answers fit on the kiosk. Any other face is a tap on the die away."""


@dataclass(frozen=True, slots=True)
class _Option:
    key: str
    label: str
    then: Callable[[], Table]
    colour: Rgb | None = None


@dataclass(frozen=True, slots=True)
class _Asking:
    prompt: str
    options: Sequence[_Option]
    die: int | None = None


def question(table: Table, actor: Actor) -> Question | None:
    asking = _asking(table, actor)
    if asking is None:
        return None
    answers = (
        Answer(key=each.key, label=each.label, colour=each.colour) for each in asking.options
    )
    return Question(prompt=asking.prompt, answers=tuple(answers), die=asking.die)


def choose(table: Table, key: str, actor: Actor) -> Table:
    asking = _asking(table, actor)
    for option in asking.options if asking else ():
        if option.key == key:
            return option.then()
    raise Refusal("That question has already been answered.")


def _asking(table: Table, actor: Actor) -> _Asking | None:
    if table.preview and (actor.is_gm or not table.preview.secret):
        return _about_preview(table, table.preview, actor)
    if table.waiting:
        asking = _about_throw(table, table.waiting, actor)
        owed = _owed_options(table, table.waiting)
        return asking and replace(asking, options=[*owed, *asking.options])
    history = table.history
    if table.emblems and history.spotlight(actor).alarm is None:
        return _about_emblem(table)
    return None


def _about_preview(table: Table, preview: Preview, actor: Actor) -> _Asking:
    confirm = partial(correct, table, preview.correction, actor, confirmed=True)
    keep = partial(replace, table, preview=None, emblems=())
    options = [_Option("correct", "Correct it", confirm), _Option("leave", "Leave it", keep)]
    return _Asking(preview.text, options)


def _about_emblem(table: Table) -> _Asking:
    value = table.emblems[0].value
    rest = replace(table, emblems=tuple(each for each in table.emblems if each.value != value))

    def teach() -> Table:
        lessons = table.lessons
        for emblem in table.emblems:
            lessons = lessons.with_face(emblem.die, value) if emblem.value == value else lessons
        return replace(rest, lessons=lessons).with_notice(
            f"Learnt: that face is {value}.", Tone.GOOD
        )

    options = [_Option("teach", "Always", teach), _Option("once", "Just this once", lambda: rest)]
    return _Asking(f"Always read this face as {value}?", options)


def _about_throw(waiting: Table, throw: Throw, actor: Actor) -> _Asking | None:
    table = waiting.with_waiting(None)

    def as_ask(key: str, label: str, ask: Ask | None) -> list[_Option]:
        meant = throw.replace(meant=ask.id if ask else None, target=())
        return [_Option(key, label, partial(submit, table, meant))] if ask else []

    new_roll = as_ask("new-roll", "New roll", table.history.roll)
    discard = _Option("discard", "Start again", lambda: replace(table, latest=None))
    match status := waiting.waits_for:
        case Doubted(colours=colours) if colours:
            return _about_colours(table, throw, colours)
        case Doubted(ringed=ringed) if unsorted := _of_unknown_kind(table, ringed):
            return _about_kind(waiting, throw, unsorted[0], actor)
        case Doubted(ringed=ringed) if any(mark.doubt is Doubt.LATE for mark in ringed):
            return _about_late_dice(waiting, throw)
        case Doubted(ringed=ringed):
            return _about_ringed(waiting, throw, ringed, actor)
        case Short(ask) if ask.purpose is Purpose.ROLL:
            as_it_is = partial(
                submit, table, throw.replace(target=as_dice(throw.dice), choice=None)
            )
            enough = [] if ask.exact else [_Option("enough", "No more dice", as_it_is)]
            return _Asking(_more_dice(table, throw, status), [*enough, discard])
        case Short():
            return _Asking(_more_dice(table, throw, status), [*new_roll, discard])
        case WrongPush(ask):
            return _Asking(_wrong_push(table, throw, ask), [*new_roll, discard])
        case UnprovenPush(ask, ""):
            return _Asking("Was that a push?", [*as_ask("push", "Push", ask), *new_roll])
        case UnprovenPush(ask, name):
            theirs = as_ask("new-roll", f"{name}'s roll", table.history.roll)
            options = [*as_ask("push", "Push", ask), *theirs]
            return _Asking(f"Was that a push, or {name}'s roll?", options)
        case WhichIsTens(ask, pair):
            options = [_tens_option(table, throw, *dice) for dice in (pair, pair[::-1])]
            return _Asking(f"{ask.title}: which die is the tens?", options)
        case Queried(ask, query):
            options = [_query_option(table, throw, ask, choice) for choice in query.choices]
            return _Asking(query.prompt, options)
        case Ready() | Refused() | None:
            return None
        case _:
            assert_never(status)


def _owed_options(waiting: Table, throw: Throw) -> list[_Option]:
    """Offer each owed follow-up that takes just these dice. Of like ones, the oldest is offered."""
    held_as = waiting.waiting_ask
    if held_as is None or isinstance(waiting.waits_for, Doubted):
        return []
    options: dict[str, _Option] = {}
    for ask in waiting.history.owed:
        if ask.title != held_as.title and is_exactly(ask.dice, throw.dice):
            meant = throw.replace(meant=ask.id, target=(), choice=None)
            then = partial(submit, waiting.with_waiting(None), meant)
            options.setdefault(ask.title, _Option(f"owed:{ask.id}", ask.title, then))
    return list(options.values())


def _more_dice(table: Table, throw: Throw, short: Short) -> str:
    more = in_words(short.need, more=True)
    push = table.context.as_push(throw)
    if push and push.ask is short.ask and push.forgot_new_die and not short.certain:
        new = f"{kind.word} die" if (kind := short.need[0].kind) else "die"
        return f"The push needs its new {new}. Leave the others, and throw {more}."
    if percentile.has_half_a_d100(short.ask, throw.dice) and size(short.need) == 1:
        tens, d10s = (sum(m.sides == sides for m in throw.dice) for sides in (PERCENTILE, 10))
        more = "a d10 for the units" if tens > d10s else "the tens die, or a d10 for the units"
    return f"{short.ask.title}: throw {more}."


def _wrong_push(table: Table, throw: Throw, ask: Ask) -> str:
    push = table.context.as_push(throw)
    slip = (
        "A locked die was thrown too; the tray remembers it."
        if push and push.threw_locked_dice
        else f"That was {in_words(as_dice(throw.dice))}."
    )
    return f"{slip} To push, throw just {in_words(ask.dice)}."


def _tens_option(table: Table, throw: Throw, tens: Mark, units: Mark) -> _Option:
    then = partial(submit, table, throw.replace(tens=tens.id))
    return _Option(f"tens:{tens.id}", str(percentile.reading(tens, units)), then, tens.colour)


def _query_option(table: Table, throw: Throw, ask: Ask, choice: Choice) -> _Option:
    if choice.more:
        answered = throw.replace(meant=ask.id, target=(*as_dice(throw.dice), *choice.more))
    else:
        answered = throw.replace(choice=choice.key)
    return _Option(f"choice:{choice.key}", choice.label, partial(submit, table, answered))


def _about_ringed(table: Table, throw: Throw, ringed: Sequence[Mark], actor: Actor) -> _Asking:
    mark = ringed[0]
    reason = mark.doubt.reason if mark.doubt else ""

    def set_to(key: str, label: str, value: int | None, kind: Kind = mark.kind) -> _Option:
        change = Correct(die=mark.id, value=value, kind=kind, sides=mark.sides)
        return _Option(f"{key}:{mark.id}", label, partial(correct, table, change, actor))

    if mark.spot:
        prompt = f"Look at the ring: {reason}. Throw a die there again, or tap its value."
        return _Asking(prompt, [set_to("remove", "No die there", None)], mark.id)
    if mark.doubt is Doubt.COLOUR and mark.value is not None:
        prompt = f"Is the ringed {mark.value} a base die or a Stress die?"
        options = [
            set_to("base", "Base", mark.value, Kind.BASE),
            set_to("stress", "Stress", mark.value, Kind.STRESS),
        ]
    else:
        prompt = f"One die is ringed: {reason}. Throw it again, or tap its value."
        options = [_face_option(table, mark, face, actor) for face in _likely_faces(mark)]
    if len(ringed) > 1 and all(each.value is not None for each in ringed):
        shown = {each.id: _as_shown(each) for each in ringed}
        trusted = throw.replace(marks=tuple(shown.get(each.id, each) for each in throw.marks))
        options.append(
            _Option("trust", "All as shown", partial(submit, table.with_waiting(None), trusted))
        )
    return _Asking(prompt, [*options, set_to("remove", "Not a die", None)], mark.id)


def _as_shown(mark: Mark) -> Mark:
    """A doubt about its kind that has not been put to anyone yet still stands."""
    mark = mark.replace(readings=())
    return mark.without(Doubt.COLOUR) if mark.doubt is Doubt.COLOUR else mark.settled()


def _of_unknown_kind(table: Table, ringed: Sequence[Mark]) -> list[Mark]:
    """With a Stress colour to go by, a doubt is about one die and teaches nothing."""
    if has_stress_colour(table.context.die_types):
        return []
    return [mark for mark in ringed if mark.doubt is Doubt.COLOUR]


def _about_kind(table: Table, throw: Throw, mark: Mark, actor: Actor) -> _Asking:
    def answer(kind: Kind) -> Table:
        answered, lessons = with_kind(table.context, throw, mark, kind)
        return submit(replace(table, lessons=lessons).with_waiting(None), answered)

    options = [
        _Option(f"{kind.value}:{mark.id}", kind.word.capitalize(), partial(answer, kind))
        for kind in kinds_of_shape(table.context.die_types, mark.sides)
    ]
    remove = partial(correct, table, Correct(die=mark.id, value=None), actor)
    colour = f"{name_of(mark.colour)} " if mark.colour else ""
    prompt = f"What kind are {colour}dice like the ringed one?"
    return _Asking(prompt, [*options, _Option(f"remove:{mark.id}", "Not a die", remove)], mark.id)


def _likely_faces(mark: Mark) -> Sequence[tuple[int, int]]:
    """A logo stands for a die's highest face, or for its 1. A d6 has keys for all its faces."""
    if mark.value is not None:
        return mark.readings[:_MOST_READINGS] or [(mark.sides, mark.value)]
    has_logo = mark.doubt is Doubt.UNKNOWN_FACE and mark.sides not in (6, PERCENTILE)
    return [(mark.sides, mark.sides), (mark.sides, 1)] if has_logo else []


def _face_option(table: Table, mark: Mark, face: tuple[int, int], actor: Actor) -> _Option:
    new = mark.with_face(*face)
    change = Correct(die=mark.id, value=new.value, kind=mark.kind, sides=new.sides)
    as_shown = face == (mark.sides, mark.value)
    key = f"accept:{mark.id}" if as_shown else f"face:{mark.id}:{new.sides}:{new.value}"
    article = "an" if new.value in (8, 11, 18, 80) else "a"
    label = f"It is {article} {new.numeral}"
    if len(mark.shapes) > 1:
        label = f"{new.numeral} on a {new.shape_name}"
    return _Option(key, label, partial(correct, table, change, actor))


def _about_late_dice(table: Table, throw: Throw) -> _Asking:
    whole = throw.replace(marks=tuple(mark.without(Doubt.LATE) for mark in throw.marks))
    one_throw = _Option("one-throw", "One throw", partial(submit, table.with_waiting(None), whole))
    others = [_Option(r.key, r.label, partial(retake, table, r.key)) for r in retakes(table)]
    return _Asking("The ringed dice landed later. Was it all one throw?", [one_throw, *others[:1]])


def _about_colours(table: Table, throw: Throw, asked: ColourQuestion) -> _Asking:
    if not isinstance(asked, WhichIsStress):
        sets = [_Option(f"set:{s}", s, partial(_sorted, table, throw, s)) for s in asked.sets]
        return _Asking("Whose dice are these?", sets)

    def remember(stress: Rgb | None) -> Table:
        lessons = table.lessons.with_answer(asked.colours, stress)
        return _sorted(replace(table, lessons=lessons), throw, lessons.sets[-1].name)

    options = [
        _Option(f"colour:{index}", name_of(colour).title(), partial(remember, colour), colour)
        for index, colour in enumerate(asked.colours)
    ]
    neither = _Option("neither", "Neither", partial(remember, None))
    return _Asking("Which are the Stress dice?", [*options, neither])


def _sorted(table: Table, throw: Throw, dice_set: str) -> Table:
    return submit(table, sorted_afresh(table.context, throw, dice_set))

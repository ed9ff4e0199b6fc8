"""Builds the `TableView` that one actor sees."""

from collections import Counter

from appliance.games.game import Ask, Purpose, Threw
from appliance.games.roles import GM_OR_KIOSK, Actor
from appliance.games.values import Origin
from appliance.games.views import Light, Spotlight
from appliance.table.handlers.questions import question
from appliance.table.handlers.retakes import as_a_push, retakes, taken_as
from appliance.table.handlers.stale_inputs import seen_by
from appliance.table.handlers.touch_input import awaited_batch, expected_ask
from appliance.table.history.journal import Booking
from appliance.table.history.moves import History
from appliance.table.history.roll_log import last_roller
from appliance.table.history.undo import label_for
from appliance.table.marks import Mark
from appliance.table.players.own_view import own_view
from appliance.table.state import Table
from appliance.table.steps import provisional_history
from appliance.table.throws.as_asked import as_asked
from appliance.table.throws.classify_throw import NO_ROLL
from appliance.table.throws.counting import in_words
from appliance.table.throws.throw import Throw
from appliance.table.view import TableView


def show(table: Table, actor: Actor, campaign: str = "", revision: int = 0) -> TableView:
    view = _view(table, actor, campaign, revision)
    return own_view(table, view, actor) if actor.is_player else view


def _view(table: Table, actor: Actor, campaign: str, revision: int) -> TableView:
    history = table.history
    asked = question(table, actor)
    plays = actor.role in GM_OR_KIOSK
    undo, redo = table.undo_log.to_undo(actor), table.undo_log.to_redo(actor)
    view = TableView(
        revision=revision,
        seen=seen_by(table, actor),
        game=history.game.title,
        die_types=table.context.die_types,
        campaign=campaign,
        spotlight=_for_awaited_dice(table, _spotlight(table, actor)),
        tray_empty=not table.tray.dice,
        next_throw=_next_throw(table),
        expected=expected_ask(table),
        again=history.again,
        owed=history.owed,
        question=asked,
        taken_as=taken_as(table),
        retakes=retakes(table) if plays else (),
        as_a_push=as_a_push(table) if plays else None,
        undo=label_for(undo, actor) if undo and plays else None,
        redo=label_for(redo, actor) if redo and plays else None,
        light=Light.OFF if table.acknowledged else history.game.light(history.state),
        acknowledged=table.acknowledged,
        notice=table.announced.notice,
        cue=table.announced.cue,
    )
    if table.waiting:
        return _with_waiting_throw(view, table, table.waiting, actor)
    booking = table.on_screen()
    if booking is None or (booking.outcome.secret and not actor.is_gm):
        return view
    return _with_booked_throw(view, booking, booking is history.last_roll)


def _spotlight(table: Table, actor: Actor) -> Spotlight:
    """A tap on Push brings back the roll's own result, if something else had taken the screen."""
    history = table.history
    now, roll = table.spotlight(actor), history.last_roll
    if roll is None or not table.is_pushing() or now.subject in (None, roll.outcome.subject):
        return now
    pairs = zip(history.bookings, history.states, strict=True)
    states = [state for each, state in pairs if each.outcome.subject == roll.outcome.subject]
    then = history.game.spotlight(states[-1], actor)
    return then.replace(status=now.status, squad=now.squad, buttons=(), alarm=None)


def _for_awaited_dice(table: Table, shown: Spotlight) -> Spotlight:
    """Owed dice and a tapped push come before the roll that the game expects."""
    ask = expected_ask(table)
    if ask is None or ask.purpose is Purpose.ROLL:
        return shown
    who = last_roller(table.history) if ask.purpose is Purpose.AGAIN else ask.who
    if any(each.name == who for each in shown.order):
        order = tuple(each.replace(acting=each.name == who) for each in shown.order)
        shown = shown.replace(order=order)
    if not shown.is_pool or ask.purpose is not Purpose.FOLLOW_UP:
        return shown
    count = sum(dice.count for dice in ask.dice)
    caption = "die to throw" if count == 1 else "dice to throw"
    shown = shown.replace(who=who, who_stats=(), doing=ask.title, terms=(), odds=())
    return shown.replace(figure=str(count), caption=caption, consequences=shown.news)


def _next_throw(table: Table) -> str:
    history = table.history
    again = history.again
    if again and table.is_pushing():
        remembered = " The tray remembers the locked dice." if again.keep else ""
        return f"Pushing: throw {in_words(again.dice)}.{remembered}"
    if tapped := history.ask(table.play.expecting):
        return tapped.prompt
    if history.being_asked:
        return " ".join(dict.fromkeys(ask.prompt for ask in history.being_asked))
    return _still_owed(history) + _push_or_roll(table)


def _still_owed(history: History) -> str:
    titles = Counter(ask.title for ask in history.owed)
    named = [title if count == 1 else f"{title} ×{count}" for title, count in titles.items()]
    if len(named) > 1:
        named[1:] = [f"{len(history.owed) - titles[history.owed[0].title]} more"]
    return f"Still owed: {' and '.join(named)}. " if named else ""


def _push_or_roll(table: Table) -> str:
    history = table.history
    again, roll = history.again, history.roll
    if again is None or history.last_roll is None:
        return roll.prompt if roll else NO_ROLL
    if table.on_screen() is not history.last_roll:
        still_open = f"{last_roller(history) or 'The last roll'} can still push"
        return f"{roll.prompt}. {still_open}" if roll else still_open
    if roll and (roll.dice or roll.who):
        return f"{again.prompt}. Next: {roll.prompt}"
    return f"{again.prompt}. {roll.prompt}" if roll and roll.names_next else again.prompt


def _with_booked_throw(view: TableView, booking: Booking, is_open_roll: bool) -> TableView:
    marks = booking.sight.marks
    if view.again and is_open_roll:
        pool = [mark.id for mark in marks if mark.value is not None]
        locked = {pool[index] for index in view.again.keep}
        marks = tuple(mark.replace(stays=mark.id in locked) for mark in marks)
    origin = booking.move.origin if isinstance(booking.move, Threw) else Origin.DIGITAL
    picture = booking.sight.picture
    return view.replace(roll=booking.roll, marks=marks, origin=origin, picture=picture)


def _with_waiting_throw(view: TableView, table: Table, throw: Throw, actor: Actor) -> TableView:
    ask = table.waiting_ask
    push = table.context.as_push(throw) if ask and ask.purpose is Purpose.AGAIN else None
    kept: list[Mark] = [m.replace(stays=True) for m in push.kept] if push else []
    return view.replace(
        spotlight=_provisional(table, view.spotlight, ask, actor),
        next_throw=view.question.prompt if view.question else view.next_throw,
        again=None,
        marks=(*kept, *as_asked(table.context, ask, throw).marks),
        origin=throw.origin,
        picture=throw.picture,
        undo="This throw" if actor.role in GM_OR_KIOSK else None,
        redo=None,
    )


def _provisional(table: Table, now: Spotlight, ask: Ask | None, actor: Actor) -> Spotlight:
    """No figure is shown as final, and no old result or name as this throw's, while it waits."""
    history = provisional_history(table)
    shown = Spotlight(figure="?", people=now.people, menu=now.menu, status=now.status)
    shown = shown.replace(squad=now.squad, order=now.order, order_title=now.order_title)
    shown = shown.replace(line=now.line)
    if ask and ask.purpose is Purpose.FOLLOW_UP:
        return shown.replace(doing=ask.title)
    if history is not table.history:
        guess = history.spotlight(actor)
        return shown.replace(
            figure=f"{guess.figure}?", caption=guess.caption, who=guess.who, doing=guess.doing
        )
    if ask and ask.purpose is Purpose.AGAIN:
        return shown.replace(who=last_roller(history), doing=ask.title)
    return shown.replace(doing=ask.title if ask and awaited_batch(table) else "")

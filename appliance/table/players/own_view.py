"""Fits a view or a page to a player's phone: only their own buttons, and which dice to pick up."""

from collections.abc import Callable, Iterable
from functools import partial

from appliance.games.game import Ask, Character, Purpose
from appliance.games.roles import Actor
from appliance.games.views import Button, Page, Person, Row, Section, Spotlight
from appliance.table.handlers.touch_input import awaited_batch
from appliance.table.history.moves import History
from appliance.table.history.undo import label_for
from appliance.table.players.own_moves import own_asks, own_last_move
from appliance.table.players.roster import claimable
from appliance.table.state import Table
from appliance.table.throws.counting import in_words
from appliance.table.view import OwnCharacter, OwnRoll, TableView

Allows = Callable[[Button], bool]


def own_view(table: Table, view: TableView, actor: Actor) -> TableView:
    character = claimable(table.history).get(actor.character)
    undo = own_last_move(table, actor)
    return view.replace(
        spotlight=_own_spotlight(view.spotlight, _allows(table.history, actor)),
        undo=label_for(undo, actor) if undo else None,
        own=_own_character(table, view, character, actor) if character else None,
    )


def own_page(history: History, page: Page, actor: Actor) -> Page:
    allows = _allows(history, actor)
    sections = (
        each.replace(buttons=tuple(filter(allows, each.buttons)), rows=_rows(each.rows, allows))
        for each in page.sections
    )
    return page.replace(
        sections=tuple(each for each in sections if each != Section(title=each.title))
    )


def _allows(history: History, actor: Actor) -> Allows:
    return partial(history.game.allows, history.state, actor=actor)


def _own_spotlight(shown: Spotlight, allows: Allows) -> Spotlight:
    alarm = shown.alarm
    return shown.replace(
        alarm=alarm and alarm.replace(buttons=tuple(filter(allows, alarm.buttons))),
        people=(),
        squad=(),
        order=tuple(_person(each, allows) for each in shown.order),
        buttons=tuple(filter(allows, shown.buttons)),
        menu=tuple(filter(allows, shown.menu)),
        status=_rows(shown.status, allows),
    )


def _person(person: Person, allows: Allows) -> Person:
    return person if person.tap is None or allows(person.tap) else person.replace(tap=None)


def _rows(rows: Iterable[Row], allows: Allows) -> tuple[Row, ...]:
    return tuple(
        row.replace(
            tap=row.tap if row.tap and allows(row.tap) else None,
            buttons=tuple(filter(allows, row.buttons)),
        )
        for row in rows
    )


def _own_character(
    table: Table, view: TableView, character: Character, actor: Actor
) -> OwnCharacter:
    asks = [] if table.waiting else own_asks(table, actor)
    others = [ask for ask in asks if ask != view.expected]
    return OwnCharacter(
        character=character,
        roll=_own_roll(table, view, character, asks),
        push=next((ask for ask in asks if ask.purpose is Purpose.AGAIN), None),
        owed=tuple(ask for ask in others if ask.purpose is Purpose.FOLLOW_UP),
    )


def _roll_now(ask: Ask, name: str) -> OwnRoll:
    """The game words an ask for the whole table. The player needs no telling of their own name."""
    doing = ask.title.removeprefix(f"{name}: ").removesuffix(f": {name}")
    prompt = ask.prompt.removeprefix(f"{ask.title}. ").removeprefix(f"{name}: ")
    words = in_words(ask.dice) if ask.dice else prompt[:1].upper() + prompt[1:]
    return OwnRoll(when="now", doing="" if doing == name else doing, dice=ask.dice, words=words)


def _own_roll(
    table: Table, view: TableView, character: Character, own: list[Ask]
) -> OwnRoll | None:
    expected, line = view.expected, view.spotlight.line
    if expected and (expected.who == character.name or expected in own):
        # While their throw is held, they pick up dice only if some of its dice are still to come.
        if table.waiting and not awaited_batch(table):
            return None
        return _roll_now(expected, character.name)
    for place, waiting in enumerate(line):
        if waiting.character == character.id:
            ahead = (expected.who if expected else "", *(each.name for each in line[:place]))
            return OwnRoll(
                when="on-turn" if waiting.on_their_turn else "after",
                doing=waiting.doing,
                dice=waiting.dice,
                words=in_words(waiting.dice) if waiting.dice else "",
                after=tuple(dict.fromkeys(filter(None, ahead))),
            )
    return None

"""Lays a request over the game's view, and tells which of the two an input is meant for."""

from collections.abc import Iterator
from dataclasses import dataclass

from appliance.games.game import Refusal
from appliance.games.roles import GM_OR_KIOSK, Actor
from appliance.games.views import Button, Do, Place, Tone
from appliance.table import inputs
from appliance.table.build_view import show
from appliance.table.dice_request import RequestState
from appliance.table.requests.game import ask_id
from appliance.table.requests.serving import Serving
from appliance.table.view import OwnCharacter, TableView

CANCEL, CANCEL_ALL, PUT_AWAY = "request/cancel", "request/cancel-all", "request/put-away"
ACTIONS = (CANCEL, CANCEL_ALL, PUT_AWAY)
"""These are open to the GM and the kiosk."""

_SEPARATOR = "~"
"""A view's `seen` is the game's, then this, then the request's."""
_MOVED_ON = "That request has moved on since you looked, so nothing was done."


@dataclass(frozen=True, slots=True)
class OnScreen:
    """Holds the request that is being asked for, or the one that has just been answered."""

    serving: Serving
    behind: int = 0
    """So many more requests wait."""
    roll: int | None = None
    """This is the answer's line in the log."""
    is_quiet: bool = False
    """The program has stopped asking for the answer."""

    @property
    def is_sent(self) -> bool:
        return self.serving.request.state is RequestState.DONE


def with_request(game: TableView, shown: OnScreen, actor: Actor) -> TableView:
    serving = shown.serving
    own, its = show(serving.table, actor), game.spotlight
    acts = actor.role in GM_OR_KIOSK
    wanted = serving.request.wanted
    spotlight = own.spotlight.replace(
        who=wanted.who,
        doing=wanted.name,
        consequences=tuple(_remarks(shown)),
        buttons=_buttons(shown) if acts else its.buttons,
        # On the kiosk an alarm would hide the request. It comes back afterwards.
        alarm=its.alarm if actor.is_gm or not acts else None,
        document=its.document,
        menu=its.menu,
        status=its.status,
    )
    waits = own.next_throw
    if shown.is_sent:
        waits = f"Waiting for {wanted.source}. Until it asks, a throw is for {game.game}."
    return game.replace(
        seen=f"{game.seen}{_SEPARATOR}{serving.seen}",
        request=serving.request.id,
        die_types=own.die_types,
        spotlight=spotlight,
        next_throw=waits,
        expected=own.expected,
        again=None,
        owed=(),
        roll=shown.roll,
        marks=own.marks,
        origin=own.origin,
        picture=own.picture,
        question=own.question if acts else None,
        taken_as="",
        retakes=(),
        as_a_push=None,
        undo=_undo_label(game, shown, actor),
        own=game.own if shown.is_sent else _held_back(game.own, wanted.source),
    )


def _remarks(shown: OnScreen) -> Iterator[str]:
    if shown.is_quiet:
        yield f"{shown.serving.request.wanted.source} is not listening. Cancel to play on."
    if shown.behind:
        yield f"{shown.behind} more to come"


def _held_back(own: OwnCharacter | None, source: str) -> OwnCharacter | None:
    """The next throw is the request's, so no player is told to pick up their dice."""
    if own is None:
        return None
    roll = own.roll
    if roll and roll.when != "on-turn":
        roll = roll.replace(when="after", after=(source, *roll.after))
    return own.replace(roll=roll, push=None, owed=())


def for_game(request: inputs.Input) -> inputs.Input:
    """Return the input without the request's part of `seen`."""
    if request.seen is None or _SEPARATOR not in request.seen:
        return request
    return request.replace(seen=request.seen.rpartition(_SEPARATOR)[0])


def is_for_request(request: inputs.Input, shown: OnScreen | None, actor: Actor) -> bool:
    """Raises `Refusal` for an input that was meant for a request which has changed or ended."""
    if actor.role not in GM_OR_KIOSK:
        return False
    now = shown.serving.seen if shown else ""
    _, separator, then = (request.seen or "").rpartition(_SEPARATOR)
    looked_at = now if request.seen is None else then if separator else ""
    match request:
        case inputs.Enter(ask=str(ask)) | inputs.RollDigitally(ask=ask):
            meant = shown is not None and ask == ask_id(shown.serving.request)
            looked_at = looked_at or now
        case inputs.Enter():
            meant = bool(looked_at) and not (shown and shown.is_sent and looked_at == now)
        case inputs.Correct(roll=int(roll)):
            meant, looked_at = shown is not None and roll == shown.roll, now
        case inputs.Correct() | inputs.Choose() | inputs.Retake():
            meant = bool(looked_at)
        case inputs.Undo():
            is_games = shown and looked_at == now and _undoes_game(shown, actor)
            meant = bool(looked_at) and not is_games
        case _:
            meant = False
    if not meant:
        return False
    if shown is None or looked_at != now:
        raise Refusal(_MOVED_ON)
    if shown.is_sent and not isinstance(request, inputs.Choose):
        source = shown.serving.request.wanted.source
        raise Refusal(f"Those dice have been sent, and are final. Change the roll in {source}.")
    return True


def _undoes_game(shown: OnScreen, actor: Actor) -> bool:
    """The kiosk's Undo key does not name its step, so it never reaches behind a request."""
    return actor.is_gm and not (shown.is_sent or shown.serving.table.waiting)


def _undo_label(game: TableView, shown: OnScreen, actor: Actor) -> str | None:
    if actor.role not in GM_OR_KIOSK or _undoes_game(shown, actor):
        return game.undo
    return "This throw" if shown.serving.table.waiting else None


def _buttons(shown: OnScreen) -> tuple[Button, ...]:
    if shown.is_sent:
        return (Do(label="Back to the game", action=PUT_AWAY, place=Place.NEXT),)
    which = {"request": shown.serving.request.id}
    cancel = Do(label="Cancel", action=CANCEL, entries={**which}, tone=Tone.BAD, place=Place.NEXT)
    every = cancel.replace(label="Cancel all", action=CANCEL_ALL, place=Place.OPTION)
    return (cancel, every) if shown.behind else (cancel,)

"""Queues requests for dice, and gives the first of them the throws that the game would get."""

import math
import secrets
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import NamedTuple, Protocol, TypeVar

from appliance.games.game import Refusal, refuse_unless
from appliance.games.roles import GM_OR_KIOSK, Actor
from appliance.games.values import Origin
from appliance.games.views import Tone
from appliance.store.dice_requests import RequestFiles
from appliance.table.dice_request import (
    ABANDONED_SECONDS,
    MOST_WAITING,
    QUIET_SECONDS,
    DiceRequest,
    KeyReused,
    QueueFull,
    RequestState,
    Wanted,
)
from appliance.table.inputs import Act, Input
from appliance.table.requests import screen
from appliance.table.requests.screen import OnScreen
from appliance.table.requests.serving import (
    Serving,
    as_tapped_push,
    is_late_for,
    is_throw,
    logged,
    with_tray,
)
from appliance.table.state import LatestThrow, Moment, Table
from appliance.table.steps import Step
from vision.tracking.sightings import Rest, Sighting

Result = TypeVar("Result")

_TOO_LATE = "A die landed after the answer was sent, and does not count."
_READS_DIFFERENTLY = "A second look reads the dice differently. Check the roll in {}."
_NOT_SENT = "The tray cannot write to its card, so those dice were not sent. Type them in {}."


class Host(Protocol):
    def call(self, job: Callable[[], Result]) -> Future[Result]:
        """Run a job on the table's thread."""

    def change(self, change: Callable[[Table], Table]) -> None:
        """Show the game's table with a change that books nothing. Call it from a job."""


class Served(NamedTuple):
    step: Step
    """This is what becomes of the game's table."""
    latest: LatestThrow | None = None


class LiveRequests:
    """Implements `RequestClient`. All else is for the table's thread."""

    def __init__(self, files: RequestFiles, host: Host) -> None:
        self.frame_time: Callable[[], float] = lambda: -math.inf
        """This gives the time of the camera's latest frame, which may not have been read yet."""
        self.is_demo = False
        """The demo tray draws its dice at random, so its answers are called digital."""
        self.clock: Callable[[], float] = time.monotonic
        self._heard: dict[str, float] = {}
        """By `clock`, each waiting request's program was listening until then."""
        self._quiet: str | None = None
        """This request is on screen, and its program is not listening."""
        self._files = files
        self._host = host
        self._asking: Serving | None = None
        self._sent: OnScreen | None = None
        self._shows_sent = False
        self._last_rest_for: str | None = None
        """The latest rest was given to this request, and so are second looks at it."""
        self._serve_next()

    # RequestClient

    def ask(self, key: str, wanted: Wanted) -> Future[DiceRequest]:
        return self._host.call(partial(self._add, key, wanted))

    def cancel(self, request_id: str) -> Future[None]:
        return self._host.call(partial(self._withdraw, request_id))

    def find(self, request_id: str) -> DiceRequest | None:
        return self._files.get(request_id)

    def note_listener(self, request_id: str, seconds: float = 0) -> None:
        self._host.call(partial(self._hear, request_id, self.clock() + seconds))

    def ahead_of(self, request_id: str) -> int:
        waiting = [each.id for each in self._waiting()]
        return waiting.index(request_id) if request_id in waiting else 0

    def is_stored(self, request_id: str) -> bool:
        return self._files.is_stored(request_id)

    # On the table's thread

    def on_screen(self, game: Table) -> OnScreen | None:
        """A correction that waits for a yes comes first, and an answer yields to owed dice."""
        if game.preview:
            return None
        if self._asking:
            is_quiet = self._asking.request.id == self._quiet
            return OnScreen(self._asking, behind=len(self._waiting()) - 1, is_quiet=is_quiet)
        if not self._shows_sent or game.waiting or game.play.expecting or not game.acknowledged:
            return None
        return None if game.history.being_asked else self._sent

    def check_listeners(self) -> None:
        """Say when a program has gone quiet, and in the end cancel its requests."""
        now, waiting = self.clock(), self._waiting()
        self._heard = {each.id: self._heard.get(each.id, now) for each in waiting}
        abandoned = [each for each in waiting if now - self._heard[each.id] >= ABANDONED_SECONDS]
        if abandoned:
            self._cancel(abandoned)
            said = f"Cancelled, as nobody was listening. {abandoned[0].wanted.name}"
            self._host.change(lambda game: game.with_notice(said))
        first = self._asking.request.id if self._asking else None
        quiet = first if first and now - self._heard[first] >= QUIET_SECONDS else None
        if quiet != self._quiet:
            self._quiet = quiet
            self._host.change(lambda game: game)

    def put_away(self) -> None:
        """Stop showing the last answer, as the game has gone on."""
        self._shows_sent = False

    def take_input(self, game: Table, request: Input, actor: Actor, moment: Moment) -> Step | None:
        """Return None if the input is the game's. Raises `Refusal`."""
        if isinstance(request, Act) and request.action in screen.ACTIONS:
            return Step(self._act(game, request, actor))
        shown = self.on_screen(game)
        if not screen.is_for_request(request, shown, actor) or shown is None:
            return None
        after = shown.serving.take_input(game, request, actor, moment)
        if not shown.is_sent:
            return self._served(game, after, moment)
        self._sent = replace(shown, serving=after)
        return Step(after.hand_back(game))

    def take_sighting(self, game: Table, rest: Sighting, moment: Moment) -> Served | None:
        """Return None if the sighting is the game's."""
        if not isinstance(rest, Rest):
            return None
        if not rest.second_look:
            self._last_rest_for = self._owner_of(game, rest)
        if self._last_rest_for is None:
            if is_throw(rest):
                self.put_away()
            return None
        if self._asking and self._asking.request.id == self._last_rest_for:
            after = self._asking.take_rest(game, rest, moment)
            # A player who had the push's dice in hand when the request came throws them anyway.
            may_be_push = after.line is None and self._asking.table.waiting is None
            if may_be_push and (step := as_tapped_push(game, rest, moment)):
                self._last_rest_for = None
                return Served(step, step.table.latest)
            return Served(self._served(game, after, moment), after.table.latest)
        return Served(Step(with_tray(self._after_the_end(game, rest), rest)))

    def _owner_of(self, game: Table, rest: Rest) -> str | None:
        asking, sent = self._asking, self._sent.serving if self._sent else None
        if sent and is_late_for(sent.table, rest):
            return sent.request.id
        if asking is None or rest.at <= asking.since or is_late_for(game, rest):
            return None
        return asking.request.id

    def _after_the_end(self, game: Table, rest: Rest) -> Table:
        """Say so if the dice of an answer turn out otherwise. The answer stands."""
        sent = self._sent.serving if self._sent else None
        if sent is None or sent.request.id != self._last_rest_for:
            return game
        if not rest.second_look:
            return game.with_notice(_TOO_LATE) if is_throw(rest) else game
        before, after = game.tray.dice, with_tray(game, rest).tray.dice
        if all(n in before and before[n].value == die.value for n, die in after.items()):
            return game
        return game.with_notice(_READS_DIFFERENTLY.format(sent.request.wanted.source))

    def _served(self, game: Table, after: Serving, moment: Moment) -> Step:
        game, request = after.hand_back(game), after.request
        if self.is_demo and request.origin is Origin.CAMERA:
            request = request.replace(origin=Origin.DIGITAL)
        if request != self._files.get(request.id):
            request = self._files.put(request)
        if request.state is RequestState.WAITING:
            self._asking = after
            return Step(game)
        self._serve_next()
        if request.state is RequestState.CANCELLED or (line := after.line) is None:
            return Step(game.with_notice(_NOT_SENT.format(request.wanted.source), Tone.BAD))
        step = logged(game, line, moment)
        self._sent, self._shows_sent = OnScreen(after, roll=step.added[0].id), True
        if self.on_screen(step.table) is self._sent:
            return step
        return replace(step, table=step.table.with_notice(f"Sent. {line.headline}", Tone.GOOD))

    def _add(self, key: str, wanted: Wanted) -> DiceRequest:
        known = self._files.oldest_first()
        if same := next((each for each in known if each.key == key), None):
            if same.wanted != wanted:
                raise KeyReused("this Idempotency-Key was used for another request")
            return same
        if len(self._waiting()) >= MOST_WAITING:
            raise QueueFull(f"{MOST_WAITING} requests are waiting already, which is the limit")
        number = known[-1].number + 1 if known else 1
        request = DiceRequest(id=secrets.token_hex(8), number=number, key=key, wanted=wanted)
        self._files.put(request)
        self._serve_next()
        self.put_away()
        self._host.change(lambda game: replace(game, preview=None))
        return request

    def _hear(self, request_id: str, until: float) -> None:
        self._heard[request_id] = max(until, self._heard.get(request_id, until))

    def _withdraw(self, request_id: str) -> None:
        request = self._files.get(request_id)
        if request and request.state is RequestState.WAITING:
            self._cancel([request])
            said = f"Withdrawn. {request.wanted.name}"
            self._host.change(lambda game: game.with_notice(said, Tone.PLAIN))

    def _act(self, game: Table, act: Act, actor: Actor) -> Table:
        refuse_unless(actor, GM_OR_KIOSK)
        self.put_away()
        if act.action == screen.PUT_AWAY:
            return game
        waiting = self._waiting()
        named = [each for each in waiting if each.id == act.entries.get("request")]
        if not named:
            raise Refusal("That request has already been answered or cancelled.")
        self._cancel(waiting if act.action == screen.CANCEL_ALL else named)
        return game

    def _cancel(self, requests: Sequence[DiceRequest]) -> None:
        for request in requests:
            self._files.put(request.replace(state=RequestState.CANCELLED, thrown=None))
        self.put_away()
        self._serve_next()

    def _serve_next(self) -> None:
        first = next(iter(self._waiting()), None)
        if first is None:
            self._asking = None
        elif self._asking is None or self._asking.request.id != first.id:
            self._asking = Serving.begin(first, self.frame_time())

    def _waiting(self) -> Sequence[DiceRequest]:
        return [each for each in self._files.oldest_first() if each.state is RequestState.WAITING]

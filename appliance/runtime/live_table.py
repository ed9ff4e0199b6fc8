"""Runs the table: each step is stored, and only then shown."""

import logging
import secrets
import uuid
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property, partial
from typing import Any, TypeVar

from appliance.games import catalogue
from appliance.games.die_types import die_types_of, has_stress_colour
from appliance.games.forms import Entries, Form
from appliance.games.game import Character, Refusal
from appliance.games.roles import GM, TRAY, WATCHER, Actor
from appliance.games.views import Document, Light, Page, Tone
from appliance.menus import own_games
from appliance.menus.menus import CliRequest, Menus
from appliance.menus.submenu import Needs, Submenu
from appliance.runtime.dice_requests import LiveRequests
from appliance.runtime.open_campaign import open_campaign, trimmed
from appliance.runtime.recap_page import keep_recap
from appliance.runtime.roll_pictures import keep_picture, picture_for
from appliance.store.store import Store
from appliance.table import steps
from appliance.table.build_view import show
from appliance.table.client import APPLIANCE, Listener
from appliance.table.handlers.stale_inputs import refuse_if_other_campaign
from appliance.table.handlers.touch_input import refuse_if_stale
from appliance.table.history.roll_record import RollRecord, roll_for
from appliance.table.inputs import Act, Correct, Enter, Input, Retake, RollDigitally
from appliance.table.players.own_view import own_page
from appliance.table.players.roster import made_by, roster_of
from appliance.table.requests.screen import OnScreen, for_game, with_request
from appliance.table.state import Moment, Table
from appliance.table.steps import Step
from appliance.table.throws.context import Context
from appliance.table.view import Roster, TableView
from vision.colours.shades import parse_colour
from vision.dice import Reading, Rgb
from vision.tracking.sightings import Movement, Rest, Sighting

Result = TypeVar("Result")

_FAILED = "Something went wrong, and is in the log. The game is as it was."

log = logging.getLogger(__name__)


def wall_moment() -> Moment:
    now = datetime.now().astimezone().isoformat(timespec="milliseconds")
    return Moment(at=now, seed=secrets.randbits(48))


@dataclass(frozen=True)
class _Shown:
    """Holds what other threads see. Each actor's view is made when it is first asked for."""

    table: Table
    campaign: str
    log_id: str
    stored: bool
    revision: int
    faults: tuple[str, ...]
    trial_light: Light | None
    request: OnScreen | None
    _views: dict[Actor, TableView] = field(default_factory=dict)

    @cached_property
    def roster(self) -> Roster:
        return roster_of(self.table)

    def view(self, actor: Actor) -> TableView:
        if actor not in self._views:
            view = show(self.table, actor, self.campaign, self.revision)
            if self.request:
                view = with_request(view, self.request, actor)
            light = Light.FAULT if self.faults and view.light is Light.OFF else view.light
            self._views[actor] = view.replace(
                log_id=self.log_id,
                stored=self.stored,
                faults=self.faults,
                light=self.trial_light or light,
            )
        return self._views[actor]


class LiveTable:
    """Serves kiosk, board and menus. Every change is made on the table's own thread."""

    def __init__(
        self,
        store: Store,
        thread: Executor,
        *,
        stress_colour: str | None = None,
        extra_menus: Sequence[Submenu] = (),
        moment: Callable[[], Moment] = wall_moment,
        on_trouble: Callable[[float, str], None] = lambda at, why: None,
    ) -> None:
        """`thread` must run one job at a time.

        `on_trouble` is told the frame time of each throw that is doubted or corrected.
        """
        self.capture: Callable[[Reading], None] | None = None
        """While this is set, dice that come to rest are handed to it, and are no roll."""
        self._thread = thread
        self.menus = Menus(store, self, extra_menus)
        self._store = store
        self._colour_override = {store.settings.stress_colour: stress_colour}
        self._moment = moment
        self._on_trouble = on_trouble
        self._listeners: list[Listener] = []
        self._faults: dict[str, tuple[str, ...]] = {}
        self._trial_light: Light | None = None
        self.requests = LiveRequests(store.requests, self)
        self._opened = open_campaign(store.journal, store.journal.game, store.folder)
        self._shown = self._to_show(self._opened.table, revision=1)

    @property
    def stress(self) -> Rgb | None:
        """The command line's colour holds until someone changes the setting.

        In a game with other kinds of dice there is none, and the table sorts them.
        """
        shown = self._shown
        tables = (shown.table, *([shown.request.serving.table] if shown.request else ()))
        if not any(has_stress_colour(die_types_of(table.history.game)) for table in tables):
            return None
        word = self._store.settings.stress_colour
        return parse_colour(self._colour_override.get(word) or word)

    @property
    def context(self) -> Context:
        return self._table.context

    # Console

    def view(self, actor: Actor) -> TableView:
        return self._shown.view(actor)

    def page(self, path: str, actor: Actor) -> Page:
        if path.startswith(APPLIANCE):
            return self.menus.page(path, actor)
        history = self._shown.table.history
        page = history.game.page(history.state, path, actor)
        return own_page(history, page, actor) if actor.is_player else page

    def form(self, action: str, entries: Entries, actor: Actor) -> Form:
        if action.startswith(APPLIANCE):
            return self.menus.form(action, entries, actor)
        history = self._shown.table.history
        return history.game.offer(history.state, action, entries, actor)

    def send(self, request: Input, actor: Actor) -> Future[None]:
        return self.call(partial(self._take_input, request, actor))

    def rolls(self, actor: Actor, limit: int, before: int | None = None) -> Sequence[RollRecord]:
        rolls = self._store.journal.rolls(limit, before, secret=actor.is_gm)
        return [roll_for(roll, actor) for roll in rolls]

    def picture(self, key: str, actor: Actor) -> bytes | None:
        return picture_for(self._store, key, actor, self.view(actor))

    def roster(self) -> Roster:
        return self._shown.roster

    def made_by(self, player: str) -> Character | None:
        return made_by(self._shown.table.history, player)

    def listen(self, changed: Listener) -> None:
        self._listeners.append(changed)

    # Host

    def games(self) -> Mapping[str, str]:
        return catalogue.titles(own_games.playable(self._store.folder))

    def characters(self) -> Sequence[Character]:
        return self._shown.table.history.characters

    def reopen(self) -> None:
        store, game = self._store, self._table.history.game.key
        if self._opened.journal is store.journal and game != (store.journal.game or game):
            self._commit(steps.finish(self._table, self._moment()))
        self._opened = open_campaign(store.journal, store.journal.game, store.folder)
        self.requests.put_away()
        self._commit(Step(self._opened.table.carrying_on_from(self._table)))

    def perform(self, action: str, entries: Entries) -> None:
        self._take_input(Act(action=action, entries=entries), GM)

    def notify(self, text: str, tone: Tone = Tone.WARNING) -> None:
        self._thread.submit(lambda: self._commit(Step(self._table.with_notice(text, tone))))

    def change(self, change: Callable[[Table], Table]) -> None:
        self._commit(Step(change(self._table)))

    def call(self, job: Callable[[], Result]) -> Future[Result]:
        future = self._thread.submit(job)
        future.add_done_callback(self.report_error)
        return future

    def do(self, request: CliRequest) -> Future[Sequence[str]]:
        return self.call(partial(self.menus.do, request))

    def report_error(self, job: Future[Any]) -> None:
        """Log an unexpected error in a finished job, and tell the table of it."""
        error = None if job.cancelled() else job.exception()
        if error and not isinstance(error, Refusal):
            log.error("A job failed", exc_info=error)
            self.notify(_FAILED)

    # Devices, from any thread

    def take_sighting(self, sighting: Sighting) -> None:
        if capture := self.capture:
            if not isinstance(sighting, Rest):
                return
            capture(sighting.reading)
            # The table still has to know what lies in the tray, for when play goes on.
            lying = tuple(replace(each, movement=Movement.STAYED) for each in sighting.dice)
            sighting = replace(sighting, dice=lying, second_look=False)
        self.call(partial(self._take_sighting, sighting))

    def report(self, part: str, faults: Sequence[str]) -> None:
        """Set the faults of one part, in place of those that it reported before."""

        def note() -> None:
            self._faults[part] = tuple(faults)
            self.refresh()

        self.call(note)

    def try_light(self, light: Light | None) -> None:
        def note() -> None:
            self._trial_light = light
            self._commit(Step(self._table))

        self.call(note)

    # On the table's thread

    def refresh(self) -> None:
        now, was = self._to_show(self._table, self._shown.revision), self._shown
        if (now.faults, now.campaign, now.stored) != (was.faults, was.campaign, was.stored):
            self._commit(Step(self._table))

    @property
    def _table(self) -> Table:
        return replace(self._shown.table, lessons=self._store.lessons, stress=self.stress)

    def _take_input(self, request: Input, actor: Actor) -> None:
        if isinstance(request, Act) and request.action.startswith(APPLIANCE):
            self._refuse_if_late(request, actor)
            refuse_if_stale(request, lambda entries: self.form(request.action, entries, actor))
            self.menus.act(request, actor)
            self._commit(Step(self._table))
            return
        table = self._table
        if isinstance(request, Act | Enter | RollDigitally):
            table = trimmed(table, self._opened.journal)
        moment = self._moment()
        step = self.requests.take_input(table, request, actor, moment)
        if step is None:
            step = steps.take_input(table, for_game(request), actor, moment)
            self.requests.put_away()
        if step.table.lessons is not table.lessons:
            self._store.change_lessons(lambda _: step.table.lessons)
        before = self.view(TRAY).spotlight.document
        self._commit(step)
        self._keep_new_recap(before)
        of_latest = isinstance(request, Retake) or (
            isinstance(request, Correct) and request.roll in (None, self.view(actor).roll)
        )
        if of_latest and table.tray.thrown_at is not None:
            self._on_trouble(table.tray.thrown_at, "corrected")

    def _keep_new_recap(self, before: Document | None) -> None:
        document = self.view(TRAY).spotlight.document
        if document and document.is_recap and document != before:
            try:
                keep_recap(self._store, document, partial(self.picture, actor=WATCHER))
            except Refusal as error:
                self.notify(f"The recap's page was not saved. {error}")

    def _refuse_if_late(self, request: Act, actor: Actor) -> None:
        needs = self.menus.needs(request.action, actor)
        if needs is not Needs.NOTHING:
            refuse_if_other_campaign(self._table, request.seen)
        if needs is Needs.SAME_TABLE and request.seen not in (None, self.view(actor).seen):
            raise Refusal("The table has changed since you looked, so nothing was done.")

    def _take_sighting(self, sighting: Sighting) -> None:
        table, key = self._table, uuid.uuid4().hex
        if table.begins_afresh(sighting):
            table = trimmed(table, self._opened.journal)
        moment = replace(self._moment(), picture=key)
        if served := self.requests.take_sighting(table, sighting, moment):
            step, latest = served
        else:
            step = steps.take_sighting(table, sighting, moment)
            latest = step.table.latest
        used = latest is not None and latest.throw.picture == key
        if used and isinstance(sighting, Rest):
            keep_picture(self._store, key, sighting)
        self._commit(step)
        if used and isinstance(sighting, Rest) and not sighting.reading.sure:
            self._on_trouble(sighting.at, "doubted")

    def _commit(self, step: Step) -> None:
        # A move that the game cannot show is never stored, or it would be met at every start.
        shown = self._to_show(step.table, self._shown.revision + 1)
        shown.view(TRAY)
        if step.transaction:
            if self._opened.journal:
                self._opened.journal.append(step.transaction)
            else:
                self._store.journal.remember(step.transaction)
            if (shown.faults, shown.stored) != (self._all_faults(), self._store.journal.stored):
                shown = self._to_show(step.table, shown.revision)
        self._shown = shown
        for changed in self._listeners:
            changed(step.added, step.amended, step.gone)

    def _to_show(self, table: Table, revision: int) -> _Shown:
        journal = self._store.journal
        return _Shown(
            table=table,
            campaign=journal.name,
            log_id=journal.log_id,
            stored=journal.stored,
            revision=revision,
            faults=self._all_faults(),
            trial_light=self._trial_light,
            request=self.requests.on_screen(table),
        )

    def _all_faults(self) -> tuple[str, ...]:
        parts = (fault for faults in self._faults.values() for fault in faults)
        return (*parts, *self._store.faults, *self._opened.faults)

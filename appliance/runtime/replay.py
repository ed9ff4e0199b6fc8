"""Follows a recording through the kiosk's own watcher, tracker and table, and stores nothing."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from appliance.games import catalogue
from appliance.table import steps
from appliance.table.history.journal import Stored
from appliance.table.history.moves import AnyGame
from appliance.table.history.roll_record import RollRecord
from appliance.table.state import Moment, Table
from appliance.table.steps import Step
from vision.calibration import Calibration
from vision.dice import Rgb
from vision.lessons import Lessons
from vision.reader import Reader
from vision.tracking.frames import Frame
from vision.tracking.sightings import Sighting
from vision.tracking.tracker import Tracker
from vision.tracking.watcher import Watcher

_AMENDABLE = 8
"""With nobody to tap, no throw can reach further back than this many lines."""


def sightings_in(
    frames: Iterable[Frame],
    stress: Rgb | None,
    lessons: Lessons,
    tray: Calibration | None = None,
    on_cut_short: Callable[[float], None] = lambda at: None,
) -> Iterator[Sighting]:
    """`on_cut_short` is told the time of a last look at dice that may not have stopped."""
    reader, watcher = Reader(), Watcher()
    tracker = Tracker(
        lambda picture, tray: reader.read(picture, stress=stress, lessons=lessons, tray=tray), tray
    )
    for frame in frames:
        still = watcher.watch(frame, tracker.tray)
        if still and still.cut_short:
            on_cut_short(round(still.at, 3))
        if still and (sighting := tracker.track(still)):
            yield sighting


def rolls_in(
    sightings: Iterable[Sighting], stress: Rgb | None, lessons: Lessons, game: AnyGame | None = None
) -> Iterator[RollRecord]:
    """Yield each roll and push once, in its final form."""
    table = steps.open_table(game or catalogue.open_game(catalogue.DEFAULT_GAME), Stored())
    lines: dict[int, RollRecord] = {}
    for step in _steps(replace(table, stress=stress, lessons=lessons), sightings):
        lines.update((line.id, line) for line in (*step.added, *step.amended))
        for gone in step.gone:
            lines.pop(gone, None)
        yield from (lines.pop(number) for number in sorted(lines)[:-_AMENDABLE])
    yield from (lines[number] for number in sorted(lines))


def _steps(table: Table, sightings: Iterable[Sighting]) -> Iterator[Step]:
    moment = Moment(at=0.0)
    for sighting in sightings:
        if table.begins_afresh(sighting) and (folded := steps.trim(table)):
            table, _ = folded
        moment = Moment(at=round(sighting.at, 3))
        step = steps.take_sighting(table, sighting, moment)
        table = step.table
        yield step
    yield steps.finish(table, moment)

"""Plays a film to the real watcher and tracker."""

from dataclasses import replace
from functools import cache

from vision.dice import Doubt, Reading, Spot
from vision.reader import Reader
from vision.synthetic.film import Film, Stage
from vision.tracking.sightings import Movement, Rest
from vision.tracking.tracker import Tracker
from vision.tracking.watcher import Watcher

stage = cache(Stage)
reader = cache(Reader)


def read(picture, tray):
    return reader().read(picture, tray=tray)


def faces(dice):
    """Base and Stress faces, each sorted, of dice or of a film's pieces."""
    dice = list(dice)
    return tuple(sorted(d.value for d in dice if d.kind == kind) for kind in ("base", "stress"))


def faces_with(rest, *movements):
    return faces(each.die for each in rest.dice if each.movement in movements)


def throws(sightings):
    """The faces of each new throw."""
    rests = (each for each in sightings if isinstance(each, Rest) and not each.second_look)
    return [thrown for rest in rests if any(thrown := faces_with(rest, Movement.THROWN))]


def faultless(stage, shot):
    """What a reader that never errs would make of a shot."""
    if shot.light < 0.1:
        return Reading(spots=(Spot(100, 100, 100, Doubt.POOR_PICTURE),))
    across, down = (stage.pixels_a_millimetre * side for side in shot.camera)
    flat = (die for die in (*shot.moving, *shot.held) if die.roll is None)
    passing = [replace(die.piece, x=die.place[0], y=die.place[1]) for die in flat]
    dice = []
    for piece in (*shot.lying, *passing):
        covered = stage.covered(piece, shot.hand) if shot.hand and piece in shot.lying else 0
        doubt = Doubt.HIDDEN if covered > 0.1 else Doubt.COCKED if piece.tilt else None
        if covered < 0.6:
            die = stage.truth(piece)
            dice.append(replace(die, x=die.x + across, y=die.y + down, doubt=doubt))
    return Reading(tuple(dice))


class Camera:
    """Script `film`, then `look`.

    The reader is faultless, so that a failure is the watcher's or the tracker's. Give `read` for a
    real one, or `slip` to spoil its readings.
    """

    def __init__(self, *, read=None, slip=None, tray=None, size=(640, 480), fps=10, **filming):
        self.film = Film(filming.pop("stage", None) or stage(size), fps, **filming)
        self.watcher, self.tracker = Watcher(), Tracker(read or self._read_faultlessly, tray)
        self._slip = slip or (lambda reading: reading)
        self._shots = {}

    def watch(self, frame):
        still = self.watcher.watch(frame, self.tracker.tray)
        if still:
            self._shots[id(still.picture)] = self.film.shown
        return still

    def sightings(self, frames):
        stills = filter(None, map(self.watch, frames))
        return filter(None, map(self.tracker.track, stills))

    def look(self, seconds=0.35):
        """Let the tray lie for a moment, and return all that was seen since the last look."""
        self.film.wait(seconds)
        return list(self.sightings(self.film.frames()))

    def rest(self):
        """The one thing that was seen."""
        (rest,) = self.look()
        return rest

    def _read_faultlessly(self, picture, tray):
        return self._slip(faultless(self.film.stage, self._shots[id(picture)]))

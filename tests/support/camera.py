"""Plays a film to the real watcher, tracker and reader."""

from functools import cache

from vision.reader import Reader
from vision.scenes.film import Film, Stage
from vision.throws.sightings import Fate, Rest
from vision.throws.tracker import Tracker
from vision.throws.watcher import Watcher

stage = cache(Stage)
reader = cache(Reader)


def read(picture, tray):
    return reader().read(picture, tray=tray)


def faces(dice):
    """Base and Stress faces, each sorted, of dice or of a film's pieces."""
    dice = list(dice)
    return tuple(sorted(d.value for d in dice if d.kind == kind) for kind in ("base", "stress"))


def fated(rest, *fates):
    return faces(each.die for each in rest.dice if each.fate in fates)


def throws(sightings):
    """The faces of each new throw."""
    rests = (each for each in sightings if isinstance(each, Rest) and not each.second_look)
    return [thrown for rest in rests if any(thrown := fated(rest, Fate.THROWN))]


class Camera:
    """Script `film`, then `look`."""

    def __init__(self, *, read=read, tray=None, size=(640, 480), fps=10, **filming):
        self.film = Film(stage(size), fps, **filming)
        self.watcher, self.tracker = Watcher(), Tracker(read, tray)

    def stills(self):
        watched = (self.watcher.watch(frame, self.tracker.tray) for frame in self.film.frames())
        return filter(None, watched)

    def look(self, seconds=0.35):
        """Let the tray lie for a moment, and return all that was seen since the last look."""
        self.film.wait(seconds)
        return [sighting for still in self.stills() if (sighting := self.tracker.see(still))]

    def rest(self):
        """The one thing that was seen."""
        (rest,) = self.look()
        return rest

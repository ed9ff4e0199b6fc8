"""Films scripted play in a drawn tray, for the demo tray, the tests and the benchmarks."""

from vision.scenes.film.lens import Lens
from vision.scenes.film.script import Film
from vision.scenes.film.shots import Piece
from vision.scenes.film.stage import Stage

__all__ = ["Film", "Lens", "Piece", "Stage"]

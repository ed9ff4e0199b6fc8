"""Films scripted play in a drawn tray, for the demo tray, the tests and the benchmarks."""

from vision.synthetic.film.lens import Lens
from vision.synthetic.film.script import Film
from vision.synthetic.film.shots import Piece, Wanted
from vision.synthetic.film.stage import Stage

__all__ = ["Film", "Lens", "Piece", "Stage", "Wanted"]

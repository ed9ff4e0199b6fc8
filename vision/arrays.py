"""Array types loose enough for what OpenCV returns."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]

import pytest

from tests.support.camera import Camera


@pytest.fixture
def camera():
    """A camera that has seen the empty tray."""
    camera = Camera()
    camera.look(0.5)
    return camera


@pytest.fixture
def film(camera):
    return camera.film


@pytest.fixture
def pool(camera, film):
    """A roll that has been seen: base 6, 2 and 3, and Stress 4."""
    pieces = film.throw(base=[6, 2, 3], stress=[4])
    camera.rest()
    return pieces

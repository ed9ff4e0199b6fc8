import pytest

from tests.games.zero_engine.gm.session import Session


@pytest.fixture
def gm():
    """Rook and Vesper, with the GM on the phone."""
    session = Session()
    for name in ("Rook", "Vesper"):
        session.act("ready-made", name=name)
    return session

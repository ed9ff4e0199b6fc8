from pathlib import Path

import pytest

from tests.games.zero_engine.squad import Squad

SHARED_RULES = Path(__file__).parents[4] / "shared" / "rules"


@pytest.fixture
def squad():
    return Squad()


@pytest.fixture
def shared():
    """Reads a file of the rule books' folder, which is no part of the project."""
    if not SHARED_RULES.is_dir():
        pytest.skip("the rule books are not beside this checkout, in ../shared/rules")
    return lambda name: (SHARED_RULES / name).read_text(encoding="utf-8")

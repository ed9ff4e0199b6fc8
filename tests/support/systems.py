"""Marks the tests that Windows cannot run."""

import sys

import pytest

ON_WINDOWS = sys.platform == "win32"

needs_posix = pytest.mark.skipif(ON_WINDOWS, reason="Windows cannot do what it does")

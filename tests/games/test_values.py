"""A copy with a misspelt field is an error, both for mypy and when it runs."""

from pathlib import Path

import pytest
from mypy import api
from pydantic import ValidationError

from appliance.games.values import Face

PROGRAM = """
from typing import TypeVar
from appliance.games.values import Face
F = TypeVar("F", bound=Face)
def copies(face: Face, generic: F) -> F:
    face.replace(sidse=8)
    face.replace(sides="8")
    generic.replace(vlaue=1)
    return generic.replace(value=1)
"""


def test_replace_changes_only_the_named_field():
    assert Face(value=3).replace(sides=8) == Face(value=3, sides=8)


def test_a_misspelt_field_raises():
    with pytest.raises(TypeError, match="Face has no field 'sidse'"):
        Face(value=3).replace(sidse=8)
    with pytest.raises(ValidationError, match="sidse"):
        Face(value=3).updated({"sidse": 8})


def test_mypy_checks_the_names_and_types_given_to_replace(monkeypatch, tmp_path):
    monkeypatch.chdir(Path(__file__).parents[2])
    (program := tmp_path / "program.py").write_text(PROGRAM)
    report, _, _ = api.run([str(program), f"--cache-dir={tmp_path}"])
    errors = [line for line in report.splitlines() if ": error: " in line]
    assert [line.split(":")[1] for line in errors] == ["6", "7", "8"]

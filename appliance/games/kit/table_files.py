"""Loads a game's tables from the TOML files in the `tables` folder of its package."""

import tomllib
from importlib import resources
from typing import Any, TypeVar

from pydantic import BaseModel

Model = TypeVar("Model", bound=BaseModel)


def read_tables(package: str) -> dict[str, Any]:
    """Return the top-level keys of every file in the folder, unchecked."""
    tables: dict[str, Any] = {}
    for file in sorted((resources.files(package) / "tables").iterdir(), key=lambda file: file.name):
        if file.name.endswith(".toml"):
            tables |= tomllib.loads(file.read_text(encoding="utf-8"))
    return tables


def load_tables(package: str, model: type[Model]) -> Model:
    return model.model_validate(read_tables(package))

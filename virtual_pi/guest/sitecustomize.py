"""Lets the guest's Python take bytecode from the host, while the installer runs.

Compiling is most of an installation's work, and emulated it takes many minutes. The bytecode is
filed under a hash of the source and of Python's version, so the result is the same.
"""

import builtins
import marshal
import os
from importlib.util import source_hash
from typing import Any

_real_compile = builtins.compile


def _compile(source: Any, *arguments: Any, **options: Any) -> Any:
    if isinstance(source, bytes) and options.get("dont_inherit"):  # This is how modules are built.
        try:
            with open(f"{_FOLDER}/{source_hash(source).hex()}", "rb") as file:  # noqa: PTH123
                return marshal.loads(file.read())
        except FileNotFoundError:
            pass
    return _real_compile(source, *arguments, **options)


if _FOLDER := os.environ.get("READY_BYTECODE"):
    builtins.compile = _compile

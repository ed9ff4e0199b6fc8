"""Compiles Python on the host, for guest/sitecustomize.py to find."""

import marshal
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.util import source_hash
from pathlib import Path


def compile_into(folder: Path, modules: Iterable[bytes]) -> None:
    folder.mkdir(exist_ok=True)
    for source in modules:
        file = folder / source_hash(source).hex()
        if not file.exists():
            with suppress(SyntaxError), warnings.catch_warnings(action="ignore"):
                file.write_bytes(marshal.dumps(compile(source, "", "exec", dont_inherit=True)))


def modules_in(wheels: Iterable[Path]) -> Iterator[bytes]:
    for path in wheels:
        with zipfile.ZipFile(path) as wheel:
            yield from (wheel.read(name) for name in wheel.namelist() if name.endswith(".py"))

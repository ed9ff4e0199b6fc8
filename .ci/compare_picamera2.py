"""Fails if the fake camera offers a method or an argument that picamera2 does not have.

picamera2 cannot be imported without libcamera, so both are read as source.
"""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

FAKE = Path(__file__).parents[1] / "tests/support/fake_picamera.py"
STANDS_FOR = {
    "FakeModule": "Picamera2",
    "FakePicamera2": "Picamera2",
    "FakeCompletedRequest": "CompletedRequest",
}


def methods(source: str) -> dict[tuple[str, str], ast.arguments]:
    """By class and name. Of overloads, the last is the real one."""
    return {
        (owner.name, method.name): method.args
        for owner in ast.parse(source).body
        if isinstance(owner, ast.ClassDef)
        for method in owner.body
        if isinstance(method, ast.FunctionDef)
    }


def names(arguments: list[ast.arg]) -> list[str]:
    return [argument.arg for argument in arguments if argument.arg != "self"]


def differences(fake: str, real: str) -> Iterator[str]:
    real_methods = methods(real)
    for (owner, name), ours in methods(fake).items():
        if owner not in STANDS_FOR or (name.startswith("_") and name != "__call__"):
            continue
        theirs = real_methods.get((STANDS_FOR[owner], name.replace("__call__", "__init__")))
        if theirs is None:
            yield f"there is no method {name}"
            continue
        in_order, accepted = names(ours.args), names(theirs.args)
        if in_order != accepted[: len(in_order)] or set(names(ours.kwonlyargs)) - set(accepted):
            yield f"{name} takes {accepted}"


if __name__ == "__main__":
    package = Path(sys.argv[1])
    real = "\n".join((package / file).read_text() for file in ("picamera2.py", "request.py"))
    sys.exit("\n".join(differences(FAKE.read_text(), real)) or 0)

"""How a command asks a running tray to make a change, since only the tray may write its journal.

The command leaves a file in the errands folder. The tray takes it, and leaves a reply.
"""

import secrets
import shutil
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal

import pydantic

from appliance.games.forms import Entries
from appliance.games.values import Value
from appliance.store.errors import StoreError
from appliance.store.files import read_if_there, write_atomically
from appliance.store.folder import DataFolder
from appliance.store.folder_lock import is_in_use

_SECONDS_TO_BE_TAKEN = 15.0


class CliRequest(Value):
    version: Literal[1] = 1
    action: str
    entries: Entries = {}
    attachment: bytes = pydantic.Field(b"", exclude=True, repr=False)
    """A file to import or restore. It travels along, as the tray cannot see the user's files."""


class _Reply(Value):
    lines: tuple[str, ...] = ()
    refusal: str | None = None


def send(data: DataFolder, cli_request: CliRequest) -> Sequence[str]:
    """Wait for the tray's report. Raises `StoreError` with its refusal."""
    request = data.errands / f"{secrets.token_hex(8)}.request"
    write_atomically(
        request, cli_request.model_dump_json().encode() + b"\n" + cli_request.attachment
    )
    answer, deadline = request.with_suffix(".reply"), time.monotonic() + _SECONDS_TO_BE_TAKEN
    try:
        while is_in_use(data) and not answer.exists():
            if time.monotonic() > deadline and _withdrawn(request):
                raise StoreError("The running tray did not answer, and nothing was changed.")
            time.sleep(0.05)
        content = read_if_there(answer)
    finally:
        _withdrawn(request)
        answer.unlink(missing_ok=True)
    if content is None:
        raise StoreError("The tray stopped before it answered. Check, and try again if need be.")
    reply = _Reply.model_validate_json(content)
    if reply.refusal:
        raise StoreError(reply.refusal)
    return reply.lines


def serve(data: DataFolder, do: Callable[[CliRequest], Sequence[str]]) -> None:
    """Do each waiting errand, at most once. `do` refuses one with a `ValueError`."""
    for request in sorted(data.errands.glob("*.request")):
        try:
            head, _, attachment = request.read_bytes().partition(b"\n")
            request.unlink()
        except OSError:
            continue
        reply = _Reply(refusal="The tray failed to do that. Its log says why.")
        try:
            cli_request = CliRequest.model_validate_json(head).model_copy(
                update={"attachment": attachment}
            )
            reply = _Reply(lines=tuple(do(cli_request)))
        except ValueError as refusal:
            reply = _Reply(refusal=str(refusal))
        finally:
            with suppress(StoreError):
                write_atomically(request.with_suffix(".reply"), reply.model_dump_json().encode())


def drop_all(data: DataFolder) -> None:
    """What was asked of an earlier tray must not surprise this one."""
    shutil.rmtree(data.errands, ignore_errors=True)


def _withdrawn(request: Path) -> bool:
    try:
        request.unlink()
    except FileNotFoundError:
        return False
    return True

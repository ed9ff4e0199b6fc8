"""Makes buttons whose action is for one character, named in the entry `who`."""

from typing import Protocol

from appliance.games.forms import Entry
from appliance.games.views import Do, Fill


class _HasId(Protocol):
    @property
    def id(self) -> str: ...


def do(label: str, action: str, sheet: _HasId, /, **entries: Entry) -> Do:
    return Do(label=label, action=action, entries={"who": sheet.id, **entries})


def fill(label: str, action: str, sheet: _HasId, /, **entries: Entry) -> Fill:
    return Fill(label=label, action=action, entries={"who": sheet.id, **entries})

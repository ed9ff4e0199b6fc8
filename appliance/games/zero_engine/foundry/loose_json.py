"""Reads Foundry's loose JSON, in which any field may be missing or of another type."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from pydantic import JsonValue, TypeAdapter, ValidationError

from appliance.games.game import Refusal
from appliance.games.kit.file_errors import abridged
from appliance.games.kit.wording import joined, one_line
from appliance.games.zero_engine.state.sheets import MOST_ITEMS
from appliance.games.zero_engine.tables.durations import Span

LONGEST_NAME, LONGEST_NOTE = 40, 200

_FIRST_NUMBER = re.compile(r"([-+]?[0-9]{1,12})(?:\.0*)? ?(?:,(.*))?")
_MOST_LISTED = 20  # Fields in one note. A real item has fewer that the tray does not read.

_BOOKKEEPING = frozenset(
    {"_id", "_key", "_stats", "folder", "sort", "ownership", "core", "exportSource", "origin"}
    | {"img", "icon", "showIcon", "tint", "prototypeToken", "label", "attribute", "transfer"}
    | {"timestamp", "start", "startTime", "startRound", "startTurn", "combat", "units"}
)
"""These keys are for Foundry's own records and pictures, and say nothing of the character."""


def spelled(written: str, known: Iterable[str]) -> str | None:
    """Return the known name that differs at most in case, spacing and punctuation."""
    wanted = _letters(written[:LONGEST_NOTE])
    return next((name for name in known if _letters(name) == wanted), None)


@lru_cache(maxsize=4096)
def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold())).replace("armour", "armor")


@dataclass
class Node:
    """A node is a place in an actor. It records what is read, so that the rest can be reported."""

    raw: JsonValue
    notes: list[str]
    title: str = ""
    """This names the item or injury that the place is in."""
    path: tuple[str, ...] = ()
    read: set[tuple[str, ...]] = field(default_factory=set)

    def __getitem__(self, key: str) -> "Node":
        raw = self.raw if isinstance(self.raw, dict) else {}
        if key not in raw:
            key = self._keys_by_letters.get(_letters(key), key)
        return Node(raw.get(key), self.notes, self.title, (*self.path, key), self.read)

    @cached_property
    def _keys_by_letters(self) -> dict[str, str]:
        return {_letters(key[:LONGEST_NOTE]): key for key in self.names()}

    def names(self) -> list[str]:
        return list(self.raw) if isinstance(self.raw, dict) else []

    def note(self, problem: str) -> None:
        self.notes.append(joined(self.title, _shown(self.path), problem, by=": "))

    def entries(self) -> Iterator["Node"]:
        """Yield the entries of a list, each titled by its name. Raises `Refusal` for too many."""
        if not isinstance(self.raw, list):
            return
        if len(self.raw) > MOST_ITEMS:
            raise Refusal(f"{_shown(self.path)}: an actor may have at most {MOST_ITEMS}.")
        self.skip()
        for index, raw in enumerate(self.raw):
            entry = Node(raw, self.notes)
            entry.title = entry["name"].text()[:LONGEST_NAME] or f"{_shown(self.path)}.{index}"
            yield entry

    def skip(self) -> None:
        """Leave this place, and all below it, out of `unread`."""
        self.read.add(self.path)

    def skip_if(self, known: object) -> None:
        """Skip a field that only repeats what the tray has already."""
        if self.raw == known or str(self.raw).casefold() == str(known).casefold():
            self.skip()

    def unread(self) -> Iterator["Node"]:
        """Yield each field from here down that holds something, and that nothing has read."""
        if self.path in self.read or self.raw in (None, "", "0", 0, []):
            return
        if not isinstance(self.raw, dict):
            yield self
        for key in self.names():
            if key not in _BOOKKEEPING:
                yield from self[key].unread()

    def note_unread(self, common: Collection[str] = ()) -> set[str]:
        """Note what nothing has read. Fields named in `common` are returned for one joint note."""
        unread = {_shown(node.path): node.raw for node in self.unread()}
        fields = [
            f"{name} {raw}" if type(raw) is int else name
            for name, raw in unread.items()
            if name not in common
        ]
        if fields:
            self.note(f"left out: {abridged(fields, _MOST_LISTED, ', ')}")
        return {name for name in unread if name in common}

    def text(self) -> str:
        """Read text that is bare or written as `{value}`. A list is joined with commas."""
        if isinstance(self.raw, dict):
            return self["value"].text()
        parts = self.raw if isinstance(self.raw, list) else [self.raw]
        if any(isinstance(part, dict | list) for part in parts):
            return ""
        self.skip()
        return one_line(", ".join(str(part) for part in parts if part not in (None, "")))

    def fitted(self, text: str, longest: int) -> str:
        if len(text) > longest:
            self.note(f"cut to {longest} characters")
        return text[:longest].strip()

    def name(self) -> str:
        return self.fitted(self.text(), LONGEST_NAME)

    def words(self) -> list[str]:
        """Read a list, or a string with commas. Each word counts once."""
        words = (word.strip() for word in self.fitted(self.text(), LONGEST_NOTE).split(","))
        return [word for word in dict.fromkeys(words) if word]

    def first_word(self) -> str:
        first, *others = self.words() or [""]
        if others:
            self.note(f"only “{first}” is used; left out: {', '.join(others)}")
        return first

    def one_of(
        self, known: Iterable[str], kind: str, aliases: dict[str, str] | None = None
    ) -> str | None:
        written = self.first_word()
        found = spelled(written, known) or aliased(written, aliases or {})
        if found is None and written.lower() not in ("", "none"):
            self.note(f"“{written:.40}” is no known {kind}; left out")
        return found

    def flag(self, default: bool = False) -> bool:
        written = self.first_word().lower()
        if written in ("true", "1", "yes", "on"):
            return True
        if written in ("false", "0", "no", "off"):
            return False
        if written:
            self.note(f"“{written:.40}” is not true or false; {str(default).lower()} is used")
        return default

    def number(self, default: int, least: int, most: int) -> int:
        """Of a repeated field such as "500,500", the first is taken."""
        if not (written := self.text()):
            return default
        found = _FIRST_NUMBER.fullmatch(written)
        if found is None:
            self.note(f"“{written:.40}” is not a whole number; {default} is used")
            return default
        number = min(max(int(found[1]), least), most)
        repeats = {part.strip() for part in (found[2] or found[1]).split(",")} == {found[1]}
        if number != int(found[1]) or not repeats:
            self.note(f"“{written:.40}” is taken as {number}")
        return number

    def needed(self, default: int, least: int, most: int) -> int:
        """Read a number, and note if it is missing, because its default is a guess."""
        if not self.text():
            self.note(f"missing; {default} is used")
        return self.number(default, least, most)

    def modifier(self, default: int = 0) -> int:
        return self.number(default, -10, 10)

    def count(self, default: int = 0) -> int:
        return self.number(default, 0, 30)

    def price(self, default: int = 0) -> int:
        return self.number(default, 0, 1_000_000)


def aliased(written: str, aliases: dict[str, str]) -> str | None:
    """Return the tray's name for something that Foundry calls by another."""
    return aliases.get(spelled(written, aliases) or "")


def _shown(path: tuple[str, ...]) -> str:
    shown = one_line(".".join(key[:LONGEST_NAME] for key in path))
    return shown.removeprefix("system.").removesuffix(".value")


_SPAN: TypeAdapter[Span] = TypeAdapter(Span)
_NO_TIME = ("", "—", "-", "instant", "immediate")


def span(node: Node, otherwise: Span) -> Span | None:
    """Read a length of time, or None. Further words, as in "D6 days after surgery", are noted."""
    written = node.text()
    if written.lower() in _NO_TIME:
        return None
    if whole := _parsed(written):
        return whole
    taken = _parsed(" ".join(written.replace("/", " ").split(" ", 2)[:2])) or otherwise
    node.note(f"“{written:.40}” is taken as “{taken}”")
    return taken


def _parsed(text: str) -> Span | None:
    try:
        return _SPAN.validate_python(text)
    except ValidationError:
        return None

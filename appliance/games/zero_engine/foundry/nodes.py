"""Reading Foundry's loose JSON: any field may be missing, and a number comes in many guises."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from pydantic import JsonValue

from appliance.games.kit.wording import one_line

_FIRST_NUMBER = re.compile(r"\s*([-+]?[0-9]{1,12})(?:\.0*)?\s*(?:,(.*))?", re.DOTALL)


def spelled(written: str, known: Iterable[str]) -> str | None:
    """The known name that differs at most in case, spacing and punctuation."""
    return next((name for name in known if _letters(name) == _letters(written)), None)


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold())).replace("armour", "armor")


@dataclass(frozen=True, slots=True)
class Node:
    """A place in the document. What cannot be read there is noted under its path."""

    raw: JsonValue
    path: str
    notes: list[str]

    def __getitem__(self, key: str) -> "Node":
        raw = self.raw if isinstance(self.raw, dict) else {}
        found = raw[key] if key in raw else raw.get(spelled(key, raw) or key)
        return Node(found, f"{self.path}.{key}".lstrip("."), self.notes)

    def note(self, problem: str) -> None:
        self.notes.append(f"{self.path.removeprefix('system.')}: {problem}")

    def names(self) -> list[str]:
        return list(self.raw) if isinstance(self.raw, dict) else []

    def each(self) -> list["Node"]:
        if self.raw and not isinstance(self.raw, list):
            self.note("should be a list; left out")
        entries = self.raw if isinstance(self.raw, list) else []
        return [Node(raw, f"{self.path}.{index}", self.notes) for index, raw in enumerate(entries)]

    def text(self) -> str:
        raw = self._bare()
        if isinstance(raw, list):
            return ", ".join(
                filter(None, (Node(each, self.path, self.notes).text() for each in raw))
            )
        return "" if raw is None or isinstance(raw, dict) else one_line(str(raw))

    def name(self) -> str:
        if len(self.text()) > 40:
            self.note("cut to 40 characters")
        return self.text()[:40].strip()

    def words(self) -> list[str]:
        """A list, or a string with commas."""
        return [word.strip() for word in self.text().split(",") if word.strip()]

    def one_of(self, known: Iterable[str], kind: str) -> str | None:
        written = next(iter(self.words()), "")
        found = spelled(written, known)
        if found is None and written.lower() not in ("", "none"):
            self.note(f"“{written:.40}” is no known {kind}; left out")
        return found

    def flag(self, default: bool = False) -> bool:
        first = next(iter(self.words()), None)
        return default if first is None else first.lower() not in ("false", "0", "no", "none")

    def number(self, default: int, least: int, most: int) -> int:
        """Bare or as `{value}`. Of a repeated field such as "500,500", the first is taken."""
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

    def modifier(self, default: int = 0) -> int:
        return self.number(default, -10, 10)

    def count(self, default: int = 0) -> int:
        return self.number(default, 0, 30)

    def price(self, default: int = 0) -> int:
        return self.number(default, 0, 1_000_000)

    def _bare(self) -> JsonValue:
        return self["value"].raw if isinstance(self.raw, dict) else self.raw

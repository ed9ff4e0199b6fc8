"""Adds up a throw, and words the result."""

from dataclasses import dataclass
from itertools import groupby

from pydantic import JsonValue

from appliance.games.kit.wording import listed, signed
from appliance.games.values import PERCENTILE, Face
from appliance.games.views import Stat, Term

_LABELS = {"highest": "High", "lowest": "Low", "sum": "Sum"}


@dataclass(frozen=True, slots=True)
class Sum:
    """The modifier is added once to each figure: the sum, the highest, the lowest and the d100."""

    faces: tuple[Face, ...]
    modifier: int = 0

    @property
    def total(self) -> int:
        return sum(face.value for face in self.faces) + self.modifier

    @property
    def d100(self) -> int | None:
        """Read a tens die and a d10, if they are the whole throw. 00 with 0 is 100."""
        tens, units = self._values(PERCENTILE), self._values(10)
        if not (len(self.faces) == 2 and tens and units) or tens[0] not in range(0, PERCENTILE, 10):
            return None
        return (tens[0] + units[0] % 10 or PERCENTILE) + self.modifier

    @property
    def figure(self) -> int:
        return self.total if self.d100 is None else self.d100

    @property
    def caption(self) -> str:
        if self.modifier:
            return f"with {signed(self.modifier)}"
        return "in all" if self.d100 is None and len(self.faces) > 1 else f"on {self._notation}"

    @property
    def stats(self) -> tuple[Stat, ...]:
        figures = self._d20_figures if self.figure == self.total else {"sum": self.total}
        return tuple(Stat(label=_LABELS[name], value=value) for name, value in figures.items())

    @property
    def terms(self) -> tuple[Term, ...]:
        dice = [
            Term(
                label=name + (f" ({listed(values)})" if len(values) > 1 else ""),
                amount=sum(values),
                rolled=True,
            )
            for name, values in self._lots
        ]
        if self.d100 is not None:
            dice = [Term(label="d100", amount=self.d100 - self.modifier, rolled=True)]
        return (*dice, *([Term(label="Modifier", amount=self.modifier)] if self.modifier else ()))

    @property
    def headline(self) -> str:
        added = f" {signed(self.modifier)}" if self.modifier else ""
        others = (f"{name} {value}" for name, value in self._d20_figures.items())
        return listed([f"{self.figure} on {self._notation}{added}", *others])

    @property
    def facts(self) -> dict[str, JsonValue]:
        d100 = {} if self.d100 is None else {"d100": self.d100}
        return {"total": self.total, "modifier": self.modifier, **self._d20_figures, **d100}

    @property
    def _d20_figures(self) -> dict[str, int]:
        d20s = self._values(20)
        if len(d20s) < 2:
            return {}
        return {"highest": max(d20s) + self.modifier, "lowest": min(d20s) + self.modifier}

    @property
    def _notation(self) -> str:
        return " + ".join(name for name, _ in self._lots) if self.d100 is None else "d100"

    @property
    def _lots(self) -> list[tuple[str, list[int]]]:
        """List like dice, such as `2d6`, with their values. The largest come first."""
        faces = sorted(self.faces, key=lambda face: (-face.sides, -face.value))
        lots = [(sides, [f.value for f in lot]) for sides, lot in groupby(faces, lambda f: f.sides)]
        return [(f"{len(values)}d{sides}", values) for sides, values in lots]

    def _values(self, sides: int) -> list[int]:
        return [face.value for face in self.faces if face.sides == sides]

"""Defines the keys of a rule set. `docs/play/your-own-game.md` explains them to its author."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    StrictBool,
    StrictInt,
    model_validator,
)

from appliance.games.die_types import DieType
from appliance.games.game import Refusal
from appliance.games.kit.file_errors import Path, did_you_mean
from appliance.games.kit.wording import listed, one_line
from appliance.games.values import MOST_DICE, Face, Kind, Value

SIDES = (4, 6, 8, 10, 12, 20)
COLOURS = ("yellow", "orange", "red", "pink", "purple", "blue", "green", "black", "grey", "white")
MOST_ON_A_TRACK = 999
_USUAL_SUCCESS = 6


def _name(text: str) -> str:
    if not re.fullmatch(r"\w[\w-]{0,23}", text):
        raise ValueError("a name is one word of at most 24 letters, digits, - and _")
    return text.lower()


def _colour(text: str) -> str:
    word = text.strip().lower().replace("gray", "grey")
    if word not in COLOURS:
        raise ValueError(f"“{text:.20}” is not one of {listed(COLOURS)}")
    return word


def _shape(sides: int) -> int:
    if sides not in SIDES:
        raise ValueError(f"a die has {listed(SIDES[:-1])} or {SIDES[-1]} sides, not {sides}")
    return sides


def _as_list(entry: object) -> object:
    """A list of one may be written without its brackets."""
    return [entry] if isinstance(entry, int | str) else entry


_TIDY = AfterValidator(one_line)
_LIST = BeforeValidator(_as_list)
Name = Annotated[str, AfterValidator(_name)]
Names = Annotated[tuple[Name, ...], _LIST]
Label = Annotated[str, Field(max_length=40), _TIDY, Field(min_length=1)]
Text = Annotated[str, Field(max_length=200), _TIDY]
Faces = Annotated[tuple[StrictInt, ...], _LIST]
Count = Annotated[StrictInt, Field(ge=0, le=MOST_DICE)]
Change = Annotated[StrictInt, Field(ge=-9, le=9)]
Total = Annotated[int, Field(ge=-99, le=99)]


class DieRule(Value):
    kind: Kind = Kind.BASE
    sides: Annotated[StrictInt, AfterValidator(_shape)] = 6
    colour: Annotated[str, AfterValidator(_colour)] = "white"
    successes: tuple[Change, ...] | None = None
    """This has one entry for each face. By default a 6 or more is one success."""
    banes: Faces = ()
    locked: Faces | None = None
    """By default a push leaves every bane, and every face that counts for or against."""
    emblems: Faces = ()

    def worth(self, value: int) -> int:
        return int(value >= _USUAL_SUCCESS) if self.successes is None else self.successes[value - 1]

    def locks(self, value: int) -> bool:
        if self.locked is None:
            return self.worth(value) != 0 or value in self.banes
        return value in self.locked


class Added(Value):
    """A push adds `count` of these dice, or up to `most`, until the pool holds `cap` of them."""

    die: Name
    count: Count = 1
    most: Count | None = None
    cap: Count | None = None


class PushRule(Value):
    name: Label = "Push"
    limit: Count = 1
    barred_by: Names = ()
    adds: Added | None = None


class Track(Value):
    label: Label
    most: Annotated[StrictInt, Field(ge=1, le=MOST_ON_A_TRACK)] | None = None
    shared: StrictBool = False
    """The table has one of it, and the players have none."""
    die: Name | None = None
    """A player throws one such die for each point of it."""


class Cost(Value):
    """A cost moves the track of the same name, if there is one."""

    text: Annotated[str, Field(max_length=80), _TIDY, Field(min_length=1)]
    """`{n}` stands for the amount, and `{s}` for a plural's ending."""
    per_push: Change = 0
    per_bane: Names = ()
    pushed_only: StrictBool = True
    gain: StrictBool = False
    """The player is glad of it, so it is no risk."""


class CheckRow(Value):
    name: Label
    text: Text = ""
    tracks: dict[Name, Change] = {}
    fails: StrictBool = False
    grade: Literal["serious", "deadly"] = "serious"


class Check(Value):
    """A bane calls for one more die, whose total is looked up. Below the rows, nothing happens."""

    name: Label
    on_bane: Annotated[Names, Field(min_length=1)]
    pushed_only: StrictBool = False
    sides: Annotated[StrictInt, AfterValidator(_shape)] = 6
    plus: Name | None = None
    """This names the dice whose number is added."""
    minus: Name | None = None
    """This names the track that is taken off."""
    passed: Label = "No effect"
    escalates: StrictBool = False
    """While a row's effect lasts, a lower total becomes the one before plus 1."""
    rows: dict[Total, CheckRow] = {}


class RuleSet(Value):
    title: Label
    about: Text = ""
    needs: Annotated[StrictInt, Field(ge=1, le=9)] = 1
    dice: Annotated[dict[Name, DieRule], Field(min_length=1)]
    push: PushRule = PushRule()
    tracks: Annotated[dict[Name, Track], Field(max_length=8)] = {}
    costs: Annotated[dict[Name, Cost], Field(max_length=8)] = {}
    check: Check | None = None
    grades: dict[Total, Label] = {}

    @model_validator(mode="after")
    def _with_dice_as_named(self) -> Self:
        """`[dice.gear]` is of that kind, and `[dice.d8]` has 8 sides, unless it says otherwise."""
        for name, die in self.dice.items():
            if "kind" not in die.model_fields_set and name in list(Kind):
                die = die.replace(kind=Kind(name))
            sides = next((each for each in SIDES if name == f"d{each}"), die.sides)
            self.dice[name] = die if "sides" in die.model_fields_set else die.replace(sides=sides)
        return self

    @cached_property
    def _names(self) -> dict[tuple[int, Kind], str]:
        """Colour matters only among dice of one shape."""
        shapes = [die.sides for die in self.dice.values()]
        return {
            (die.sides, kind): name
            for name, die in self.dice.items()
            for kind in (Kind if shapes.count(die.sides) == 1 else (die.kind,))
        }

    def has(self, face: Face) -> bool:
        return (face.sides, face.kind) in self._names

    def name_of(self, face: Face) -> str:
        """Return which of the game's dice this is. Raises `Refusal` if it is none of them."""
        name = self._names.get((face.sides, face.kind))
        if name is None:
            die = f"{face.kind} dice" if face.sides == 6 else f"d{face.sides}"
            raise Refusal(f"{self.title} has no {die}. Its dice are: {listed(self.dice)}.")
        return name

    def die_of(self, face: Face) -> DieRule:
        return self.dice[self.name_of(face)]

    def counts_only_banes(self, faces: Iterable[Face]) -> bool:
        """Say whether none of these dice can succeed, as in a roll for supplies."""
        dice = [self.die_of(face) for face in faces if self.has(face)]
        return bool(dice) and all(die.banes and not any(die.successes or [1]) for die in dice)

    @property
    def barring(self) -> tuple[str, ...]:
        """A bane on these dice bars a push. So does one that has already called for the check."""
        early = self.check.on_bane if self.check and not self.check.pushed_only else ()
        return (*self.push.barred_by, *early)

    @property
    def die_types(self) -> tuple[DieType, ...]:
        return tuple(
            DieType(kind=die.kind, sides=die.sides, colour=die.colour, emblems=die.emblems)
            for die in self.dice.values()
        )


Mistake = tuple[Path, str]


def contradictions(rules: RuleSet) -> Iterator[Mistake]:
    """Yield each key whose value is sound on its own, but does not fit the rest."""
    yield from _of_dice(rules)
    yield from _of_names(rules)
    adds = rules.push.adds
    if adds and adds.most is not None and adds.most < adds.count:
        yield ("push", "adds", "most"), f"is less than count, which is {adds.count}"
    for name, cost in rules.costs.items():
        if not (cost.per_push or cost.per_bane):
            yield ("costs", name), "needs per_push or per_bane"
        if unknown := re.search(r"\{(?![ns]\})\w*\}", cost.text):
            yield ("costs", name, "text"), f"only {{n}} and {{s}} are filled in, not {unknown[0]}"
    for name, track in rules.tracks.items():
        if track.shared and track.die:
            yield ("tracks", name, "die"), "a shared track cannot count a player's dice"


def _of_dice(rules: RuleSet) -> Iterator[Mistake]:
    seen: dict[tuple[int, Kind], str] = {}
    for name, die in rules.dice.items():
        if (first := seen.setdefault((die.sides, die.kind), name)) != name:
            yield ("dice", name), f"looks like {first}, so give it another kind: {listed(Kind)}"
        if die.successes is not None and len(die.successes) != die.sides:
            given = f"a d{die.sides} needs {die.sides} numbers, not {len(die.successes)}"
            yield ("dice", name, "successes"), f"{given}: what each face is worth, from 1 up"
        if die.successes is None and die.sides < _USUAL_SUCCESS:
            yield ("dice", name), "has no 6, so it needs successes, as in [0, 0, 0, 1]"
        for key, faces in (("banes", die.banes), ("locked", die.locked), ("emblems", die.emblems)):
            for face in faces or ():
                if not 1 <= face <= die.sides:
                    yield ("dice", name, key), f"a d{die.sides} has no face {face}"


def _of_names(rules: RuleSet) -> Iterator[Mistake]:
    check, adds = rules.check, rules.push.adds
    dice: list[tuple[Path, str | None]] = [(("push", "adds", "die"), adds.die if adds else None)]
    dice += [(("tracks", key, "die"), track.die) for key, track in rules.tracks.items()]
    banes: list[tuple[Path, str]] = [(("push", "barred_by"), n) for n in rules.push.barred_by]
    for key, cost in rules.costs.items():
        banes += [(("costs", key, "per_bane"), name) for name in cost.per_bane]
    tracks: list[tuple[Path, str | None]] = []
    if check:
        dice.append((("check", "plus"), check.plus))
        banes += [(("check", "on_bane"), name) for name in check.on_bane]
        tracks.append((("check", "minus"), check.minus))
        for total, row in check.rows.items():
            tracks += [(("check", "rows", total, "tracks"), name) for name in row.tracks]
    for table, known, named in (
        ("dice", list(rules.dice), [*dice, *banes]),
        ("tracks", list(rules.tracks), tracks),
    ):
        for path, name in named:
            if name is not None and name not in known:
                yield path, f"there is no [{table}.{name}]{did_you_mean(name, known)}"
    for path, name in banes:
        if name in rules.dice and not rules.dice[name].banes:
            yield path, f"[dice.{name}] has no banes"

"""Defines dice that have landed or been typed, before they are booked."""

from typing import Self

from appliance.games.values import MOST_DICE, Dice, Origin, Value
from appliance.table.marks import Mark, found_among, unused_ids
from vision.dice import ColourQuestion

TOO_MANY = f"The limit is {MOST_DICE} dice a roll, and the die that a push adds."


class Throw(Value):
    """It grows as late dice and further batches join it, and as questions are answered."""

    at: str | float
    seed: int
    marks: tuple[Mark, ...]
    origin: Origin = Origin.CAMERA
    others: tuple[Mark, ...] = ()
    """These dice lie in the tray, but were not thrown."""
    disturbed: tuple[int, ...] = ()
    """These ids are of the `others` that were moved or knocked meanwhile."""
    pause: float | None = None
    """This many seconds have passed since the throw before."""
    picture: str | None = None
    dice_set: str | None = None
    colours: ColourQuestion | None = None
    meant: str | None = None
    """It answers this ask, once a person or a batch has settled that."""
    target: tuple[Dice, ...] = ()
    """These dice are to be gathered, as the game asked for more than were thrown."""
    choice: str | None = None
    tens: int | None = None
    guessed: bool = False

    @property
    def dice(self) -> tuple[Mark, ...]:
        return tuple(mark for mark in self.marks if not mark.spot)

    @property
    def ids(self) -> frozenset[int]:
        return frozenset(mark.id for mark in self.marks)

    def joined_by(self, handful: "Throw") -> Self:
        """Add further dice. An earlier die keeps its value, even if it is knocked or lifted."""
        seen = handful.origin is Origin.CAMERA
        earlier = [mark for mark in self.marks if not (seen and mark.spot)]
        ids = unused_ids([*earlier, *handful.marks])
        later = [mark if mark.id >= 0 else mark.replace(id=next(ids)) for mark in handful.marks]
        if not seen:
            return self.replace(at=handful.at, marks=(*earlier, *later), origin=handful.origin)
        return self.replace(
            at=handful.at,
            marks=(*(found_among(handful.others, mark) for mark in earlier), *later),
            others=tuple(mark for mark in handful.others if mark.id not in self.ids),
            picture=handful.picture,
            colours=handful.colours,
        )

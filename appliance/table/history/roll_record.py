"""Defines a line of the roll log, and hides the NPCs' figures in it from players."""

import re
from typing import Self

from pydantic import JsonValue

from appliance.games.roles import Actor
from appliance.games.values import Face, Kind, Origin, Value
from appliance.table.marks import Mark

# Release 1.0 wrote NPCs' figures into the headlines and facts of these games, and did not record
# whose they were. Players are therefore shown no figure of such a move.
_GAMES_WITH_UNMARKED_FIGURES = ("zerospace", "stars-without-number", "global-operator", "free-fall")
_OUTCOME_FACTS = {"success", "successes", "hits", "jam", "down", "condition", "status", "first"}
_FIGURE = re.compile(r"(?<!\w)[-+−]?\d+(?!\d|d\d)")


class FollowUp(Value):
    """Records dice that a roll made owed, as they fell."""

    title: str
    faces: tuple[Face, ...]
    origin: Origin
    sure: bool = True
    marks: tuple[Mark, ...] = ()


class RollRecord(Value):
    id: int
    at: str | float
    game: str
    headline: str
    who: str = ""
    faces: tuple[Face, ...]
    origin: Origin
    sure: bool
    facts: dict[str, JsonValue] = {}
    gm_facts: dict[str, JsonValue] | None = None
    """These keys tell an NPC's figures. They reach a line only through `for_gm`."""
    marks: tuple[Mark, ...] = ()
    follow_ups: tuple[FollowUp, ...] = ()
    kept: int = 0
    """This many of the first `faces` were locked, and so belong to the roll before."""
    dice_set: str | None = None
    picture: str | None = None
    secret: bool = False

    def for_gm(self) -> Self:
        return self.replace(facts=self.facts | (self.gm_facts or {}))

    def line(self) -> dict[str, JsonValue]:
        """Return the JSON that `zerotray log` and `zerotray replay` print."""
        by_kind: dict[str, JsonValue] = {
            kind.value: [*sorted(face.value for face in self.faces if face.kind is kind)]
            for kind in Kind
            if kind in (Kind.BASE, Kind.STRESS) or any(face.kind is kind for face in self.faces)
        }
        about = self.model_dump(mode="json", include={"game", "who", "origin", "headline"})
        if self.follow_ups:
            about["follow_ups"] = [
                {
                    "title": each.title,
                    "dice": [face.value for face in each.faces],
                    "sure": each.sure,
                    "origin": each.origin.value,
                }
                for each in self.follow_ups
            ]
        head: dict[str, JsonValue] = {"id": self.id, "at": self.at, "pushed": False}
        dice: JsonValue = [
            {"sides": face.sides, "value": face.value, "kind": face.kind.value}
            for face in self.faces
        ]
        return {**head, **by_kind, "dice": dice, "sure": self.sure, **self.facts, **about}


def roll_for(roll: RollRecord, actor: Actor) -> RollRecord:
    if actor.sees_npc_figures:
        return roll.for_gm()
    if roll.gm_facts is not None or roll.game not in _GAMES_WITH_UNMARKED_FIGURES:
        return roll.replace(gm_facts=None)
    facts = {key: fact for key, fact in roll.facts.items() if key in _OUTCOME_FACTS}
    return roll.replace(headline=without_unmarked_figures(roll.headline, roll.game), facts=facts)


def without_unmarked_figures(text: str, game: str) -> str:
    return _FIGURE.sub("?", text) if game in _GAMES_WITH_UNMARKED_FIGURES else text

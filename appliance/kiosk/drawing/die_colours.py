"""Chooses the colours in which each kind of die is drawn."""

from collections.abc import Sequence

from appliance.games.die_types import DieType
from appliance.games.values import Kind
from appliance.kiosk.drawing.theme import AMBER, BONE, PANEL, VOID, WHITE, mix
from vision.colours.shades import NAMED, parse_colour
from vision.dice import Rgb

_USUAL = {Kind.SKILL: "green", Kind.GEAR: "black", Kind.ARTIFACT: "blue"}
"""These serve a game that names no colour, and the rolls of other games in the history."""

_DARKEST = 90  # grey levels: a darker body is drawn as black, with pale pips
_BLACK: Rgb = (62, 70, 78)  # This just stands out from the panel.
_PALER = 0.25  # of the way to white, so that dark pips show on any hue
_FADED = 0.45  # of the way to the panel


def die_colours(
    types: Sequence[DieType], kind: Kind, sides: int, *, faded: bool = False
) -> tuple[Rgb, Rgb]:
    """Return the colours of the body and of the pips."""
    named = next((each.colour for each in types if (each.kind, each.sides) == (kind, sides)), "")
    colour = parse_colour(named or _USUAL.get(kind, "none"))
    if kind is Kind.STRESS:
        body, pips = AMBER, VOID
    elif colour is None or colour == NAMED["white"]:
        body, pips = BONE, VOID
    elif max(colour) < _DARKEST:
        body, pips = _BLACK, mix(BONE, PANEL, _FADED) if faded else BONE
    else:
        body, pips = mix(colour, WHITE, _PALER), VOID
    return mix(body, PANEL, _FADED) if faded else body, pips

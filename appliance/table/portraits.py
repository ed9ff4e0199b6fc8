"""Makes a small portrait from a seed and a species, as polygons that kiosk and board both draw."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from appliance.games.views import Portrait
from vision.dice import Rgb

SIDE = 24
"""A portrait is a square of this many units."""

Outline = tuple[float, ...]
"""This is x, y, x, y... for the left half of a face. The right half is its mirror image."""
Choice = TypeVar("Choice")


class Polygon(NamedTuple):
    colour: Rgb
    points: tuple[tuple[float, float], ...]


_DARK: Rgb = (16, 16, 20)
_IVORY: Rgb = (240, 236, 220)
_GROUNDS = ((44, 82, 104), (98, 58, 100), (40, 96, 80), (120, 78, 40), (66, 70, 122), (112, 52, 56))
_CLOTHES = ((28, 32, 38), (150, 156, 160), (176, 132, 36), (30, 52, 84), (72, 84, 48))
_SKINS = ((244, 208, 176), (224, 172, 128), (190, 132, 90), (150, 100, 66), (112, 74, 52))
_HAIR_COLOURS = ((24, 22, 24), (88, 54, 30), (226, 190, 96), (184, 66, 34), (214, 214, 218))
_DYES = ((255, 70, 150), (70, 230, 220), (160, 255, 60), (255, 130, 30))

_SHOULDERS: Outline = (12, 19, 8, 19, 2, 21.5, 1, 24, 12, 24)
_OVAL: Outline = (12, 4, 8, 4.6, 6.2, 8, 6.2, 14, 8, 18.5, 10.5, 20.5, 12, 20.5)
_SQUARE: Outline = (12, 4, 7.5, 4.4, 5.8, 8, 5.8, 17, 8.5, 20.4, 12, 20.4)
_NARROW: Outline = (12, 3.5, 8, 4.4, 6.6, 8, 7, 14, 11, 21.4, 12, 21.4)
_HEAVY: Outline = (12, 4, 8, 4.4, 5.6, 8, 3.8, 17, 6.5, 22, 12, 22.5)
_SKULL: Outline = (12, 4, 7, 5, 5.4, 10, 8.4, 15, 9, 23, 12, 23.5)
_BOX: Outline = (12, 5, 6.5, 5, 4.6, 7, 4.6, 17, 7.5, 20, 12, 20)

_CROP: Outline = (12, 2.8, 7.4, 3.4, 5.6, 7, 5.8, 11, 7.4, 7.2, 12, 6.6)
_LONG: Outline = (12, 2.4, 7, 3.2, 4.4, 8, 3.8, 20, 7, 19, 7.2, 9, 12, 5.6)
_BOB: Outline = (12, 2.4, 7, 3, 4.6, 7, 4.4, 16, 7, 16, 7, 8.6, 12, 8.6)
_CREST: Outline = (12, 0, 10.2, 0.6, 10, 5, 10.8, 8, 12, 8)
_SPIKES: Outline = (12, 0.4, 10, 3, 7.4, 0.8, 7, 4, 3.6, 3.6, 6, 10, 7.6, 7, 12, 7)
_CURLS: Outline = (12, 0.8, 6.6, 1.8, 3.6, 6, 3.8, 11, 6.2, 13, 7.2, 7.4, 12, 6.6)
_LOCKS: Outline = (12, 2, 6, 3, 2, 10, 1.4, 21, 3.4, 14, 4, 22, 6.4, 15, 7, 7, 12, 4.8)
_HELMET: Outline = (12, 2, 7, 2.8, 4.6, 7, 4.6, 18, 7.4, 18, 7.4, 9, 12, 9)
_HORNS: Outline = (9, 5, 5.4, 3.6, 4.4, 0.2, 2.2, 4, 3.4, 7.4, 6, 9)
_EARS: Outline = (7, 8, 1.6, 4.6, 3.4, 11, 7, 14)
_AERIAL: Outline = (8, 5, 8, 1, 7, 1, 7, 5)
_BALD: Outline = ()

_EYE: Outline = (8, 10.8, 10.6, 10.8, 10.6, 12.4, 8, 12.4)
_GLARE: Outline = (7.4, 9.8, 11, 11.6, 10.6, 12.8, 7.8, 12.4)
_WIDE_EYE: Outline = (7, 9, 10.4, 10.4, 11, 13.6, 7.8, 12.8)
_VISOR: Outline = (12, 10, 6.4, 10, 7, 13, 12, 12.6)

_LIPS: Outline = (12, 16.4, 9.8, 16.4, 10.2, 17.4, 12, 17.4)
_BEARD: Outline = (
    12,
    15,
    9,
    15.4,
    6.2,
    14,
    7.6,
    19.4,
    12,
    22,
    12,
    17.6,
    10,
    17.6,
    10,
    16.6,
    12,
    16.6,
)
_TEETH: Outline = (12, 15, 6, 14.6, 7.6, 19.6, 8.8, 16.6, 10, 20, 11, 16.6, 12, 20)
_TUSKS: Outline = (7, 13.6, 6.6, 18, 10.6, 21.4, 9, 17.4)
_GRILLE: Outline = (12, 14.6, 8.4, 15.4, 9, 19.4, 12, 20)
_FANGS: Outline = (12, 17, 9.2, 16.4, 10, 21, 10.8, 18, 12, 18.4)


class _Look(NamedTuple):
    """Each field lists what the seed may choose from."""

    skins: Sequence[Rgb] = _SKINS
    heads: Sequence[Outline] = (_OVAL, _SQUARE)
    hair: Sequence[Outline] = (_CROP, _LONG, _BOB, _SPIKES, _CURLS, _CREST, _BALD)
    hair_colours: Sequence[Rgb] = _HAIR_COLOURS
    eyes: Sequence[Outline] = (_EYE, _EYE, _GLARE, _VISOR)
    eye_colours: Sequence[Rgb] = (_DARK,)
    mouths: Sequence[Outline] = (_LIPS, _LIPS, _BEARD)
    mouth_colour: Rgb = (62, 34, 30)


_GLOW = ((90, 240, 255), (190, 130, 255), (130, 255, 170))
_EMBERS = ((255, 60, 40), (255, 200, 40))
_BEAST = _Look(
    heads=(_HEAVY,), eyes=(_GLARE,), eye_colours=_EMBERS, mouths=(_TEETH,), mouth_colour=_IVORY
)
_EBB_USER = _Look(heads=(_NARROW,), eyes=(_WIDE_EYE,), eye_colours=_GLOW, mouths=(_LIPS,))
_MASKED = _Look(hair=(_HELMET,), eyes=(_VISOR,), eye_colours=_EMBERS, mouths=(_GRILLE,))

_LOOKS = {
    "ebon": _EBB_USER._replace(skins=((150, 150, 178), (96, 88, 120)), hair=(_LONG, _BOB)),
    "waster": _EBB_USER._replace(
        skins=((150, 140, 136), (120, 108, 108)), hair=(_SPIKES, _CREST), eye_colours=_EMBERS
    ),
    "vevaphon": _Look(
        skins=((110, 200, 190), (170, 150, 220)), hair=(_BALD,), eyes=(_WIDE_EYE,), mouths=(_BALD,)
    ),
    "stormer": _BEAST._replace(skins=((140, 130, 150), (160, 120, 104)), hair=(_LOCKS, _CREST)),
    "shaktar": _BEAST._replace(
        skins=((196, 66, 48), (170, 84, 40)), hair=(_LOCKS,), heads=(_SQUARE,), mouths=(_TUSKS,)
    ),
    "wraith": _BEAST._replace(
        skins=((150, 190, 214), (196, 208, 220)),
        heads=(_NARROW,),
        hair=(_EARS,),
        eye_colours=(_DARK,),
        mouths=(_FANGS,),
    ),
    "frother": _Look(hair=(_LOCKS, _SPIKES), hair_colours=_DYES, eyes=(_WIDE_EYE,)),
    "gang": _Look(hair=(_CREST, _SPIKES, _BOB), hair_colours=_DYES, mouths=(_LIPS, _GRILLE)),
    "carri": _Look(
        skins=((214, 204, 176), (186, 180, 160)),
        heads=(_SKULL,),
        hair=(_HORNS,),
        eyes=(_WIDE_EYE,),
        mouths=(_FANGS,),
    ),
    "monst": _BEAST._replace(skins=((96, 140, 70), (130, 90, 140)), hair=(_HORNS, _EARS, _BALD)),
    "killer": _MASKED._replace(skins=(_IVORY,), hair=(_LONG, _BALD), eyes=(_GLARE, _WIDE_EYE)),
    "shiver": _MASKED._replace(hair_colours=((90, 150, 80),)),
    "chine": _MASKED._replace(
        skins=((140, 150, 158), (176, 150, 70)), heads=(_BOX,), hair=(_AERIAL,), mouth_colour=_DARK
    ),
}
"""A species has the first look whose key is part of its name, as "chine" is of Manchine."""


def polygons(portrait: Portrait) -> list[Polygon]:
    """Return the portrait's polygons, from back to front."""
    species = portrait.species.casefold()
    look = next((look for word, look in _LOOKS.items() if word in species), _Look())
    chance = iter(hashlib.sha256(portrait.seed.encode(errors="replace")).digest())

    def pick(choices: Sequence[Choice]) -> Choice:
        return choices[next(chance) % len(choices)]

    ground = Polygon(pick(_GROUNDS), ((0, 0), (SIDE, 0), (SIDE, SIDE), (0, SIDE)))
    parts = (
        (pick(_CLOTHES), _SHOULDERS),
        (pick(look.skins), pick(look.heads)),
        (look.mouth_colour, pick(look.mouths)),
        (pick(look.eye_colours), pick(look.eyes)),
        (pick(look.hair_colours), pick(look.hair)),
    )
    return [ground, *(Polygon(colour, each) for colour, half in parts for each in _mirrored(half))]


def _mirrored(half: Outline) -> Iterator[tuple[tuple[float, float], ...]]:
    """Yield one polygon if the half starts on the middle line, so that no seam shows."""
    left = tuple(zip(half[::2], half[1::2], strict=True))
    right = tuple((SIDE - x, y) for x, y in reversed(left))
    if left:
        yield from (left + right,) if left[0][0] == SIDE / 2 else (left, right)


def svg(portrait: Portrait) -> str:
    shapes = "".join(
        f'<polygon fill="rgb{colour}" points="{" ".join(f"{x:g},{y:g}" for x, y in points)}"/>'
        for colour, points in polygons(portrait)
    )
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {SIDE} {SIDE}">{shapes}</svg>'

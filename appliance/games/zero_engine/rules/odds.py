"""Computes the exact odds of a roll and of a push."""

from dataclasses import dataclass
from fractions import Fraction
from math import comb

from appliance.games.values import Face
from appliance.games.zero_engine.rules.dice import banes, push_pool, successes
from appliance.games.zero_engine.rules.panic import LOWEST_PANIC
from appliance.games.zero_engine.tables.vocabulary import MOST_STRESS

_SIXTH = Fraction(1, 6)


def at_least(needed: int, dice: int) -> Fraction:
    """Return the chance of that many 6s or more."""
    fewer = (comb(dice, k) * _SIXTH**k * (1 - _SIXTH) ** (dice - k) for k in range(needed))
    return 1 - sum(fewer, Fraction())


@dataclass(frozen=True, slots=True)
class PushOdds:
    success: Fraction
    panic_check: Fraction
    panic: Fraction
    """A check is due, and is then failed."""
    critical_failure: Fraction


def of_push(
    faces: tuple[Face, ...], stress: int, *, needed: int = 1, attack: bool = False
) -> PushOdds:
    """Return the odds of pushing these faces, for someone at this Stress (§5, §7)."""
    thrown = push_pool(faces, stress)
    no_new_bane = 0 if banes(faces) else (1 - _SIXTH) ** thrown.stress
    failure = Fraction()
    if attack and not successes(faces):
        no_six = (1 - _SIXTH) ** thrown.stress
        nor_bane = 0 if banes(faces) else (1 - 2 * _SIXTH) ** thrown.stress
        failure = (1 - _SIXTH) ** thrown.base * (no_six - nor_bane)
    check = Fraction(1) - no_new_bane - failure
    stress_after = min(stress + 1, MOST_STRESS)
    failing_faces = sum(die + stress_after >= LOWEST_PANIC for die in range(1, 7))
    return PushOdds(
        success=at_least(needed - successes(faces), thrown.base + thrown.stress),
        panic_check=check,
        panic=check * failing_faces * _SIXTH,
        critical_failure=failure,
    )


def percent(chance: Fraction) -> str:
    """Round to a percentage, but never to 0% or 100% unless it is certain."""
    rounded = round(chance * 100)
    if 0 < chance < 1 and rounded in (0, 100):
        return "<1%" if rounded == 0 else ">99%"
    return f"{rounded}%"

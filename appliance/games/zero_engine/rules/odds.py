"""Computes the exact odds of a roll and of a push."""

from dataclasses import dataclass
from fractions import Fraction

from appliance.games.kit.year_zero import odds
from appliance.games.values import Face
from appliance.games.zero_engine.rules.dice import RULE_SET, Pool, banes, push_pool, successes
from appliance.games.zero_engine.rules.panic import LOWEST_PANIC
from appliance.games.zero_engine.tables.vocabulary import MOST_STRESS

_SIXTH = Fraction(1, 6)


def at_least(needed: int, dice: int) -> Fraction:
    """Return the chance of that many 6s or more."""
    return odds.at_least(RULE_SET, needed, Pool(dice).counts)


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
    failure = Fraction()
    if attack and not successes(faces):
        no_six = (1 - _SIXTH) ** thrown.stress
        nor_bane = 0 if banes(faces) else (1 - 2 * _SIXTH) ** thrown.stress
        failure = (1 - _SIXTH) ** thrown.base * (no_six - nor_bane)
    check = odds.bane_if_pushed(RULE_SET, ["stress"], faces, thrown.counts) - failure
    after = Pool(0, min(stress + 1, MOST_STRESS))
    return PushOdds(
        success=odds.success_if_pushed(RULE_SET, needed, faces, thrown.counts),
        panic_check=check,
        panic=check * odds.check_reaches(RULE_SET, LOWEST_PANIC, after.counts),
        critical_failure=failure,
    )

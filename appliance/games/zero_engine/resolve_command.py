"""Applies the core rules to the typed faces of `zerotray resolve`."""

from pydantic import JsonValue

from appliance.games.game import Refusal
from appliance.games.kit.resolve_options import ResolveOptions
from appliance.games.kit.wording import counted
from appliance.games.kit.year_zero.rolling import row_for
from appliance.games.values import MOST_DICE, Face, Kind
from appliance.games.zero_engine.rules.dice import Pool, RollResult, is_locked, push_pool
from appliance.games.zero_engine.rules.panic import panic_facts, panic_total
from appliance.games.zero_engine.tables.schema import Rules
from appliance.games.zero_engine.tables.vocabulary import MOST_STRESS, Reach

_OPTIONS = ("base", "stress", "push_base", "push_stress", "attack", "panic_die", "panic_reduction")


def resolve(rules: Rules, roll: ResolveOptions) -> dict[str, JsonValue]:
    roll.takes_only("ZERO ENGINE", *_OPTIONS)
    faces = _faces("--base", roll.base, Kind.BASE) + _faces("--stress", roll.stress, Kind.STRESS)
    again = _faces("--push-base", roll.push_base, Kind.BASE)
    again += _faces("--push-stress", roll.push_stress, Kind.STRESS)
    _check(roll, faces)
    stress = Pool.of(faces).stress
    if again:
        _check_push(push_pool(faces, stress), Pool.of(again))
        faces = (*filter(is_locked, faces), *again)
        stress = Pool.of(faces).stress
    result_of = RollResult(faces, bool(again), Reach(roll.attack) if roll.attack else None)
    panic = None
    if result_of.panic_check and roll.panic_die is not None:
        total = panic_total(roll.panic_die, stress, roll.panic_reduction or 0)
        row = row_for(rules.panic, total)
        stress = min(max(stress + (row.stress if row else 0), 0), MOST_STRESS)
        panic = panic_facts(total, row)
    return {**result_of.facts(), "stress": stress, "panic": panic}


def _faces(option: str, values: tuple[int, ...] | None, kind: Kind) -> tuple[Face, ...]:
    for value in values or ():
        if not 1 <= value <= 6:
            raise Refusal(f"{option}: a d6 has no face {value}")
    return tuple(Face(value=value, kind=kind) for value in values or ())


def _check(roll: ResolveOptions, faces: tuple[Face, ...]) -> None:
    stress = Pool.of(faces).stress
    if not faces:
        raise Refusal("there are no dice: give their faces with --base, as in --base 6,2,3")
    if stress > MOST_STRESS:
        raise Refusal(f"--stress: {stress} dice, but Stress stops at {MOST_STRESS}")
    if len(faces) > MOST_DICE:
        raise Refusal(f"--base: {len(faces)} dice in all, but a roll has at most {MOST_DICE}")
    if roll.panic_die is not None:
        _faces("--panic-die", (roll.panic_die,), Kind.BASE)
    if (roll.panic_reduction or 0) < 0:
        raise Refusal(f"--panic-reduction: {roll.panic_reduction} is below 0")


def _check_push(wanted: Pool, thrown: Pool) -> None:
    if thrown.base != wanted.base:
        raise Refusal(
            f"--push-base: this push throws {counted(wanted.base, 'base die', 'base dice')}, "
            f"not {thrown.base}; only the 6s stay"
        )
    if thrown.stress != wanted.stress:
        raise Refusal(
            f"--push-stress: this push throws {counted(wanted.stress, 'Stress die', 'Stress dice')}"
            f", not {thrown.stress}; 6s and 1s stay, and one is added below Stress {MOST_STRESS}"
        )

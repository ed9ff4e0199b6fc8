"""Counts successes and Banes, and says which dice a push throws (§1, §4, §5)."""

from collections.abc import Iterable
from dataclasses import dataclass

from pydantic import JsonValue

from appliance.games.values import Face, Kind
from appliance.games.zero_engine.tables.vocabulary import MOST_STRESS, Reach

SUCCESS, BANE = 6, 1


@dataclass(frozen=True, slots=True)
class Pool:
    base: int
    stress: int = 0

    @classmethod
    def of(cls, faces: Iterable[Face]) -> "Pool":
        kinds = [face.kind for face in faces]
        return cls(kinds.count(Kind.BASE), kinds.count(Kind.STRESS))

    def __str__(self) -> str:
        counts = ((self.base, "base"), (self.stress, "Stress"))
        return " + ".join(f"{count} {kind}" for count, kind in counts if count) or "no dice"


def successes(faces: Iterable[Face]) -> int:
    return sum(face.value == SUCCESS for face in faces)


def banes(faces: Iterable[Face]) -> int:
    return sum(face.value == BANE and face.kind is Kind.STRESS for face in faces)


def stress_shown(faces: Iterable[Face]) -> int:
    """With no sheet to say otherwise, Stress is the number of Stress dice thrown."""
    return min(Pool.of(faces).stress, MOST_STRESS)


def is_locked(face: Face) -> bool:
    """A push throws neither a 6 nor a Bane again (§5)."""
    return bool(successes([face]) or banes([face]))


def push_pool(faces: tuple[Face, ...], stress: int) -> Pool:
    """A push throws every loose die, and a new Stress die unless Stress is full (§5)."""
    loose = Pool.of(face for face in faces if not is_locked(face))
    room = max(stress, Pool.of(faces).stress) < MOST_STRESS
    return Pool(loose.base, loose.stress + room)


@dataclass(frozen=True, slots=True)
class RollResult:
    """Says what a roll's faces cause (§5). `attack` is None for anything but a weapon attack."""

    faces: tuple[Face, ...]
    pushed: bool
    attack: Reach | None = None

    @property
    def backfires(self) -> bool:
        """Only a pushed Bane does anything, and several count as one."""
        return self.pushed and banes(self.faces) > 0

    @property
    def critical_failure(self) -> bool:
        return self.backfires and self.attack is not None and successes(self.faces) == 0

    @property
    def panic_check(self) -> bool:
        return self.backfires and not self.critical_failure

    @property
    def out_of_ammo(self) -> bool:
        return self.backfires and self.attack is Reach.RANGED

    def facts(self) -> dict[str, JsonValue]:
        return {
            "successes": successes(self.faces),
            "banes": banes(self.faces),
            "pushed": self.pushed,
            "panic_check": self.panic_check,
            "critical_failure": self.critical_failure,
            "out_of_ammo": self.out_of_ammo,
        }

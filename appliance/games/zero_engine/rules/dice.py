"""Applies `rule_set.toml` to a roll and its push, and adds what a weapon causes (§1, §4, §5)."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from importlib import resources

from pydantic import JsonValue

from appliance.games.kit.year_zero import rolling, rule_file
from appliance.games.values import Face, Kind
from appliance.games.zero_engine.tables.vocabulary import MOST_STRESS, Reach

SUCCESS, BANE = 6, 1
_FILE = resources.files("appliance.games.zero_engine") / "rule_set.toml"
RULE_SET = rule_file.read(_FILE.read_text(encoding="utf-8")).rules()


@dataclass(frozen=True, slots=True)
class Pool:
    base: int
    stress: int = 0

    @classmethod
    def of(cls, faces: Iterable[Face]) -> "Pool":
        kinds = [face.kind for face in faces]
        return cls(kinds.count(Kind.BASE), kinds.count(Kind.STRESS))

    @property
    def counts(self) -> rolling.Counts:
        return Counter(base=self.base, stress=self.stress)

    def __str__(self) -> str:
        counts = ((self.base, "base"), (self.stress, "Stress"))
        return " + ".join(f"{count} {kind}" for count, kind in counts if count) or "no dice"


def successes(faces: Iterable[Face]) -> int:
    return rolling.successes(RULE_SET, faces)


def banes(faces: Iterable[Face]) -> int:
    return rolling.banes(RULE_SET, faces)


def stress_shown(faces: Iterable[Face]) -> int:
    """With no sheet to say otherwise, Stress is the number of Stress dice thrown."""
    return min(Pool.of(faces).stress, MOST_STRESS)


def is_locked(face: Face) -> bool:
    """A push throws neither a 6 nor a Bane again (§5)."""
    return rolling.is_locked(RULE_SET, face)


def push_pool(faces: tuple[Face, ...], stress: int) -> Pool:
    """A push throws every loose die, and a new Stress die unless Stress is full (§5)."""
    (thrown,) = rolling.push_throws(RULE_SET, faces, Pool(0, stress).counts)
    return Pool(thrown["base"], thrown["stress"])


@dataclass(frozen=True, slots=True)
class RollResult:
    """Says what a roll's faces cause (§5). `attack` is None for anything but a weapon attack."""

    faces: tuple[Face, ...]
    pushed: bool
    attack: Reach | None = None

    @property
    def backfires(self) -> bool:
        """Only a pushed Bane does anything, and several count as one."""
        return rolling.check_is_due(RULE_SET, self.faces, self.pushed)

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

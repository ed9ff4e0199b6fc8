"""`zerotray resolve` for the Year Zero games, against worked cases and a second reading."""

import json
import random
from pathlib import Path

import pytest

from appliance.cli import main
from appliance.games import catalogue
from appliance.games.game import Refusal
from appliance.games.kit.resolve_options import ResolveOptions

CASES = Path(__file__).parents[5] / "shared/rules/year-zero-cases.json"


@pytest.fixture
def resolve(capsys):
    def run(args):
        status = main(["resolve", *args.split(), "--json"])
        out, err = capsys.readouterr()
        if status:
            assert (status, out, err.count("\n")) == (2, "", 1)
            return {"refused": True, "why": err}
        return json.loads(out)

    return run


@pytest.mark.skipif(not CASES.exists(), reason="the shared worked cases are not here")
def test_the_worked_cases(resolve):
    for case in json.loads(CASES.read_bytes()):
        result = resolve(case["args"])
        assert {key: result.get(key) for key in case["expect"]} == case["expect"], case["args"]


KINDS = {
    "alien": ["base", "stress"],
    "vaesen": ["base"],
    "coriolis": ["base"],
    "mutant-year-zero": ["base", "skill", "gear"],
    "forbidden-lands": ["base", "skill", "gear", "d8", "d10", "d12"],
    "blade-runner": ["d6", "d8", "d10", "d12"],
}
THREE_COLOURS = {"mutant-year-zero": "mutation_points", "forbidden-lands": "willpower"}


def stays(game, kind, face):
    hurts = game == "blade-runner" or (game in THREE_COLOURS and kind in ("base", "gear"))
    return face >= 6 or (face == 1 and hurts)


def expected(game, dice, pushed):
    """Written from the games' rules, and sharing nothing with the rule sets."""
    faces = [face for each in dice.values() for face in each]
    steps = (6, 10) if game == "blade-runner" else (6, 8, 10, 12)
    costs = {"alien": {"stress": 1}, "vaesen": {"condition": 1}, "coriolis": {"darkness": 1}}
    costs["blade-runner"] = {"damage_or_stress": faces.count(1)}
    if game in THREE_COLOURS:
        hurt, broken = dice["base"].count(1), dice["gear"].count(1)
        costs[game] = {"attribute_damage": hurt, THREE_COLOURS[game]: hurt, "gear_damage": broken}
    panics = 1 in dice.get("stress", ())
    return {
        "successes": sum(face >= step for face in faces for step in steps),
        "pushed": pushed,
        "costs": {key: amount for key, amount in costs[game].items() if amount and pushed},
        "panic_check": panics,
        "panic": {"total": 4 + len(dice["stress"])} if panics else None,
    }


@pytest.mark.parametrize("game", KINDS)
def test_seeded_rolls_and_pushes(game):
    chance = random.Random(game)

    def throw(kind, count):
        return tuple(
            chance.randint(1, int(kind[1:]) if kind[0] == "d" else 6) for _ in range(count)
        )

    for _ in range(150):
        dice = {
            kind: throw(kind, chance.randint(at == 0, 4)) for at, kind in enumerate(KINDS[game])
        }
        roll = {"dice": tuple(dice.items()), "panic_die": 4}
        wanted = expected(game, dice, pushed=False)
        assert catalogue.resolve(game, ResolveOptions(**roll)).items() >= wanted.items()

        kept = {kind: [f for f in dice[kind] if stays(game, kind, f)] for kind in dice}
        odd, slip = chance.choice(KINDS[game]), chance.choice((0, 0, 0, 1, 2, 3))
        added = {kind: (kind == "stress") + slip * (kind == odd) for kind in dice}
        again = {
            kind: throw(kind, len(dice[kind]) - len(kept[kind]) + added[kind]) for kind in dice
        }
        push = ResolveOptions(**roll, push=tuple(again.items()))
        if 1 in dice.get("stress", ()) or slip > (2 if game == "coriolis" else 0):
            with pytest.raises(Refusal, match="--push"):
                catalogue.resolve(game, push)
        else:
            wanted = expected(game, {kind: [*kept[kind], *again[kind]] for kind in dice}, True)
            assert catalogue.resolve(game, push).items() >= wanted.items()


def test_stress_and_the_panic_total_have_no_cap(resolve):
    twelve = ",".join("2" * 12)
    result = resolve(f"--game alien --dice stress={twelve} --push stress={twelve},1 --panic-die 6")
    assert (result["panic"], result["panic_result"]) == ({"total": 19}, "Catatonic")


@pytest.mark.parametrize(
    ("args", "keys"),
    [
        ("--game Coriolis --dice BASE=6,6 --dice base=6", {"grade": "Critical success"}),
        (
            "--game mutant-year-zero --dice base=6,6 --dice skill=6 --variant negative",
            {"successes": 1},
        ),
        ("--game mutant-year-zero --dice skill=6 --variant negative", {"successes": 0}),
        ("--game alien --dice stress=1,1,6 --variant supply", {"costs": {"supply": 2}}),
        ("--game alien --dice stress=1 --variant supply", {"panic_check": False}),
        ("--game alien --dice stress=1 --panic-die 6 --variant evolved", {"action_fails": True}),
    ],
)
def test_grades_and_variants(resolve, args, keys):
    assert resolve(args).items() >= keys.items()


@pytest.mark.parametrize(
    ("args", "why"),
    [
        ("--game alien", "there are no dice"),
        ("--game alien --dice 6,2", "is not KIND=FACES"),
        ("--game alien --dice base=6,x", "'x' is not a whole number"),
        ("--game alien --dice gear=6", "has no “gear” dice. It has: base, stress"),
        ("--game blade-runner --dice d8=9", "a d8 has no face 9"),
        ("--game alien --dice stress=1 --panic-die 7", "a d6 has no face 7"),
        ("--game alien --dice stress=1 --push stress=2,2", "a 1 on a Stress die bars the push"),
        ("--game alien --dice base=2 --push base=2 --variant synthetic", "cannot be pushed"),
        ("--game alien --dice base=2 --variant ghost", "has no “ghost”"),
        ("--game coriolis --dice base=2,2 --push base=1", "2 to 4 dice of that kind, not 1"),
        ("--game vaesen --base 6", "--base means nothing in Vaesen"),
        ("--dice base=6", "--dice means nothing in ZERO ENGINE"),
        ("--game alein --dice base=6", "did you mean “alien”"),
        (f"--game vaesen --dice base={','.join('1' * 41)}", "at most 40"),
    ],
)
def test_bad_input(resolve, args, why):
    assert why in resolve(args)["why"]

"""`zerotray resolve --game`."""

import json

import pytest

from appliance.cli import main

ALL_OF_IT = "--attribute 3 --skill 2 --bonus 1,3 --penalty 1,2"


def resolve(game, options):
    return main(["resolve", "--game", game, *options.split(), "--json"])


@pytest.mark.parametrize(
    ("game", "options", "total", "success"),
    [
        ("zerospace", f"--faces 3,4 {ALL_OF_IT} --equipment 4 --target 12", 14, True),
        ("zerospace", "--faces 6,6 --equipment 4 --target 15", 12, False),
        ("stars-without-number", "--faces 3,3 --attribute 1 --skill 1 --target 8", 8, True),
        ("stars-without-number", "--faces 3,3 --attribute -1 --skill -1 --target 6", 4, False),
        ("global-operator", f"--faces 9 {ALL_OF_IT} --target 15", 15, True),
        ("global-operator", "--faces 1 --attribute 5 --bonus 9 --target 12", 15, False),
        ("global-operator", "--faces 20 --target 22", 20, False),
    ],
)
def test_a_total_against_a_target(capsys, game, options, total, success):
    assert resolve(game, options) == 0
    line = json.loads(capsys.readouterr().out)
    assert (line["total"], line["success"]) == (total, success)


@pytest.mark.parametrize(
    ("options", "successes"),
    [
        ("--faces 11,10,3,17 --target 11", 2),
        ("--faces 20,19,12 --target 21", 1),
        ("--faces 11,10,1 --bonus 5 --target 16", 1),
        ("--faces 10 --target 11", 0),
    ],
)
def test_free_fall_counts_successes(capsys, options, successes):
    assert resolve("free-fall", options) == 0
    assert json.loads(capsys.readouterr().out) == {"successes": successes, "success": successes > 0}


@pytest.mark.parametrize(
    ("game", "options", "reason"),
    [
        ("zerospace", "--faces 3,7 --target 12", "d6 has no face 7"),
        ("zerospace", "--faces 3,4,5 --target 12", "2d6, not 3 dice"),
        ("zerospace", "--faces 3,4", "needs --target"),
        ("zerospace", "--target 12", "needs --faces"),
        ("zerospace", "--faces 3,4 --target 12 --penalty=-2", "--penalty"),
        ("zerospace", "--faces 3,4 --target 12 --stress 1", "--stress means nothing"),
        ("stars-without-number", "--faces 3,4 --target 8 --equipment 1", "--equipment"),
        ("global-operator", "--faces 21 --target 12", "d20 has no face 21"),
        ("global-operator", "--faces 3,4 --target 12", "d20, not 2 dice"),
        ("free-fall", "--faces 1,2,3,4,5,6 --target 11", "1 to 5 d20, not 6 dice"),
        ("free-fall", "--faces 0,5 --target 11", "d20 has no face 0"),
        ("free-fall", "--faces 11,5 --target 11 --skill 2", "--skill means nothing"),
    ],
)
def test_bad_input_is_one_line(capsys, game, options, reason):
    assert resolve(game, options) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert reason in err

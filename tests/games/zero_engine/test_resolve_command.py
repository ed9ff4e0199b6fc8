"""`zerotray resolve`, and the same faces thrown at the game itself."""

import json
import re
from pathlib import Path

import pytest

from appliance.cli import main
from tests.games.zero_engine.squad import faces


def resolved(capsys, options):
    assert main(["resolve", *options.split(), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_every_worked_case(capsys, shared):
    cases = json.loads(shared("cases.json"))["resolve"]
    assert len(cases) >= 34
    for case in cases:
        status = main(["resolve", *case["args"], "--json"])
        out, err = capsys.readouterr()
        if case.get("error"):
            assert (status, out, err.count("\n")) == (2, "", 1), case["name"]
        else:
            assert status == 0, case["name"]
            line = json.loads(out)
            assert {key: line[key] for key in case["expect"]} == case["expect"], case["name"]


def test_the_tray_agrees_with_every_worked_case(shared, squad):
    cases = [case for case in json.loads(shared("cases.json"))["resolve"] if "expect" in case]
    for case in cases:
        given, expect = (
            dict(zip(case["args"][::2], case["args"][1::2], strict=True)),
            case["expect"],
        )
        if "--panic-reduction" in given:
            continue  # On the tray it comes from a drug: see test_panic.py.
        base, stress, push_base, push_stress, die = (
            json.loads(f"[{given.get(f'--{name}', '')}]")
            for name in ("base", "stress", "push-base", "push-stress", "panic-die")
        )
        who = case["name"][:40]
        squad.seat(who, stats=(1, 1, 1, 1), stress=len(stress), kit=["CAF SMG", "MAC Knife"])
        weapon = {"ranged": "CAF SMG", "melee": "MAC Knife"}.get(given.get("--attack"))
        squad.pick(who, **({"weapon": weapon} if weapon else {"skill": "force"}))
        facts = {"panic": None} | squad.throw(base, stress, choice="as-thrown").facts
        if expect["pushed"]:
            kept = [squad.state.roll.faces[index] for index in squad.again.keep]
            thrown = faces(push_base, push_stress)
            facts |= squad.answer(squad.again, [*kept, *thrown]).facts
        if facts["panic_check"] and die:
            facts["panic"] = squad.throw(die).facts["panic"]
            del facts["panic"]["die"]
        facts["stress"] = squad[who].stress
        assert {key: facts[key] for key in expect} == expect, case["name"]
        squad.act("dismiss", who=who)


def test_a_pushed_shot_from_first_throw_to_panic(capsys):
    options = "--base 6,2,3 --stress 1,4 --push-base 5,6 --push-stress 2,3"
    assert resolved(capsys, f"{options} --attack RANGED --panic-die 5") == {
        "successes": 2,
        "banes": 1,
        "pushed": True,
        "stress": 3,
        "panic_check": True,
        "critical_failure": False,
        "out_of_ammo": True,
        "panic": {"total": 8, "result": "Tremble", "condition": "Shaken"},
    }


def test_faces_may_be_typed_with_spaces_or_a_last_comma(capsys):
    assert main(["resolve", "--base", "6, 2 6,", "--stress", ""]) == 0
    words = capsys.readouterr().out.split()
    assert words[:6] == ["Successes", "2", "Banes", "0", "Pushed", "no"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("", "--base"),
        ("--base 6,7", "no face 7"),
        ("--base 2,x", "'x'"),
        ("--base 2.5", "'2.5'"),
        ("--base " + "2," * 41, "at most 40"),
        ("--stress " + "2," * 11, "Stress stops at 10"),
        ("--base 6,2 --push-base 3,4 --push-stress 2", "1 base die, not 2"),
        ("--base 2 --stress 4 --push-base 3 --push-stress 2", "2 Stress dice, not 1"),
        ("--base 2 --panic-die 0", "--panic-die"),
        ("--base 2 --panic-reduction=-1", "below 0"),
        ("--base 2 --attack psychic", "psychic"),
        ("--base 2 --target 8", "--target means nothing"),
    ],
)
def test_bad_input_is_one_line_with_its_cause(capsys, options, cause):
    assert main(["resolve", *options.split()]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


def test_the_command_prints_what_the_manual_shows(capsys):
    page = (Path(__file__).parents[3] / "docs/play/zero-engine.md").read_text(encoding="utf-8")
    command, printed = re.search(r"```console\n(.*?)```", page, re.DOTALL)[1].splitlines()
    assert main(command.removeprefix("$ zerotray ").split()) == 0
    assert capsys.readouterr().out.strip() == printed

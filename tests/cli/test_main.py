from pathlib import Path

import click
import pytest

from appliance.cli import main, zerotray


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["dance"], "dance"),
        (["log", "--nonsense"], "--nonsense"),
        (["--data"], "--data"),
        (["--size", "big"], "'big'"),
        (["run", "--size", "8x4"], "out of range"),
        (["run", "--port", "70000"], "70000"),
        (["--stress-colour", "sparkly"], "sparkly"),
        (["run", "--source", "no-such.mp4"], "no-such.mp4"),
        (["run", "--source", "webcam:left"], "webcam:left"),
        (["run", "--source", __file__], "not a video"),
        (["replay"], "VIDEO"),
        (["replay", "no-such.mp4"], "no-such.mp4"),
        (["replay", __file__], "not a video"),
        (["replay", __file__, "--empty", "no-such.jpg"], "no-such.jpg"),
        (["log", "--data", __file__], "is a file"),
        (["--data", __file__, "log"], "is a file"),
    ],
)
def test_bad_input_is_one_line_and_status_2(args, cause, capsys):
    assert main(args) == 2
    printed = capsys.readouterr()
    assert printed.out == ""
    assert len(printed.err.splitlines()) == 1
    assert cause in printed.err


def test_the_data_folder_may_be_named_anywhere(tray, capsys, monkeypatch):
    tray.throw(base=[6])
    data = str(tray.data)
    assert main(["log", "--json", "--data", data]) == main(["--data", data, "--json", "log"]) == 0
    monkeypatch.setenv("ZEROTRAY_DATA", data)
    assert main(["log", "--json"]) == 0
    assert capsys.readouterr().out.count('"base": [6]') == 3


def every_word(command):
    """The names of a command's options and subcommands, and theirs."""
    yield from (
        max(each.opts, key=len) for each in command.params if isinstance(each, click.Option)
    )
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield name
            yield from every_word(command.get_command(context, name))


def test_the_reference_names_every_command_and_option():
    reference = (Path(__file__).parents[2] / "docs" / "reference" / "commands.md").read_text()
    assert {word for word in every_word(zerotray) if word not in reference} == set()


def test_help_lists_every_command_of_the_contract(capsys):
    assert main(["--help"]) == 0
    listed = {line.split()[0] for line in capsys.readouterr().out.splitlines() if line.strip()}
    assert {"run", "read", "replay", "resolve", "teach", "log", "pair", "doctor"} <= listed

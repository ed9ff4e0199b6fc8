import json
import zipfile

import pytest

from appliance.board.database import BoardDatabase
from appliance.cli import main
from appliance.store.folder import DataFolder
from appliance.store.locks import folder_lock


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("DISPLAY", ":0")
    folder = DataFolder(tmp_path / "data")
    folder.logs.mkdir(parents=True)
    folder.settings.write_text('[board]\nhost = "127.0.0.1"\nport = 0\n')
    return folder


@pytest.fixture
def doctor(data, capsys):
    def run(*options):
        status = main(["doctor", "--json", "--data", str(data.root), *options])
        lines = map(json.loads, capsys.readouterr().out.splitlines())
        return status, {line["check"]: line for line in lines}

    return run


def test_with_no_fault_it_exits_0_and_times_a_read(doctor):
    status, found = doctor("--source", "demo")
    assert status == 0
    assert found["camera"]["verdict"] == "ok"
    assert found["reader"]["detail"].endswith(" ms.")


def test_a_missing_camera_exits_1_with_the_remedy(data, capsys):
    assert main(["doctor", "--data", str(data.root), "--source", "webcam:987"]) == 1
    said = capsys.readouterr().out
    assert "Webcam 987" in said
    assert "To mend: camera." in said


def test_a_source_that_is_no_source_is_bad_input(data, capsys):
    assert main(["doctor", "--data", str(data.root), "--source", "polaroid"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "polaroid" in line


def test_beside_a_running_kiosk_it_leaves_the_camera_alone_and_bundles_no_secret(doctor, data):
    database = BoardDatabase(data.board)
    database.save_webhook("https://discord.com/api/webhooks/123/SECRET-one")
    tokens = list(database.tokens().values())
    (data.logs / "zerotray.log").write_text(
        f"the camera stopped\n{tokens} {database.webhook()} and SECRET-one alone\n"
        "an old link /#token=SECRET_two, Bearer SECRET3"
    )
    with data.settings.open("a") as settings:
        settings.write("# https://discordapp.com/api/v10/webhooks/9/SECRET4\n")

    with folder_lock(data):
        status, found = doctor("--bundle", str(data.root / "help.zip"))

    assert (status, found["camera"]["verdict"], found["gpio"]["verdict"]) == (0, *["unchecked"] * 2)
    with zipfile.ZipFile(data.root / "help.zip") as bundle:
        assert bundle.namelist() == ["report.json", "settings.toml", "logs/zerotray.log"]
        text = "".join(bundle.read(name).decode() for name in bundle.namelist())
    assert "the camera stopped" in text
    assert not [secret for secret in (*tokens, "SECRET", "webhooks/") if secret in text]

import pytest

from appliance.store.errors import StoreError
from appliance.store.settings.model import Settings
from appliance.store.settings.toml_file import change_settings, load_settings, parse_settings
from appliance.store.store import Store


def test_a_new_file_explains_every_setting_and_holds_the_defaults(folder):
    change_settings(folder, {})
    lines = folder.settings.read_text().splitlines()
    above = [lines[n - 1] for n, line in enumerate(lines) if " = " in line]
    assert len(above) > 15
    assert all(line.startswith("# ") for line in above)
    assert load_settings(folder) == Settings()


def test_a_change_leaves_the_owners_comments_and_order(folder):
    folder.root.mkdir()
    folder.settings.write_text("# Ours\n[display]\nmute = false  # the baby\n\n[pins]\nled = 5\n")
    change_settings(folder, {"display.mute": True, "stress_colour": "red", "pins.lamp": None})
    text = folder.settings.read_text()
    assert "# Ours\n" in text
    assert 'mute = true  # the baby\n\n[pins]\nled = 5\nlamp = "none"\n' in text
    assert load_settings(folder).stress_colour == "red"


def test_a_file_as_people_save_it_reads_like_a_clean_one():
    clean = (
        'source = "pi"\nstress_colour = "red"\n[display]\nsize = "800x480"\n'
        'rotation = 90\n[pins]\nlamp = "none"'
    )
    typed = (
        '\ufeffsource = "Pi "\r\nstress_colour = " RED"\r\n\r\n[display]\r\nsize = "800 X 480"\r\n'
        'rotation = "90"\r\n[pins]\r\nlamp = false'
    )
    assert parse_settings(typed.encode(), "a") == parse_settings(clean.encode(), "b") != Settings()


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b'stress_colour = "mauve"', "stress_colour: unknown colour 'mauve'"),
        (b'stress_color = "red"', "did you mean stress_colour?"),
        (b"mute = true", "did you mean display.mute?"),
        (b"[display]\nrotation = 45", "display.rotation: should be 0, 90, 180 or 270"),
        (b'[display]\nsize = "big"', "display.size: write a size as"),
        (b"display = 3", "display: must be a table"),
        (b"[pins]\nlamp = 17", "GPIO 17 is given to both led and lamp"),
        (b"[pins]\nled = 40", "pins.led: should be less than or equal to 27"),
        (b"[pins]\nled_green = 27", "needs all of led, led_green and led_blue"),
        (b"[board]\nport = true", "board.port: "),
        (b'source = "webcm"', "source: 'webcm' is not"),
        (b'campaign = " "', "campaign: is empty"),
        (b"[storage]\nbudget_mb = 20.000", "storage.budget_mb: write a whole number"),
        (b"\n# Nothing\n", "is empty"),
        (b"[board]\nport = " + b"9" * 5000, "line 2 is longer than"),
        (b"source = pi", "not valid TOML"),
        ('campaign = "Zoë"'.encode("cp1252"), "save it as UTF-8"),
        (b"version = 2\nnovelty = 1", "newer zerotray (format 2)"),
    ],
)
def test_a_mistake_is_one_line_that_names_its_key(content, said):
    with pytest.raises(StoreError) as refused:
        parse_settings(content, "settings.toml")
    assert said in str(refused.value)
    assert "\n" not in str(refused.value)


def test_a_running_tray_follows_the_file_and_outlives_a_typo(store):
    path = store.folder.settings
    path.write_text('stress_colour = "red"')
    store.refresh()
    path.write_text('stress_colour = "bleu"')
    store.change_settings({"display.mute": True})
    assert (store.settings.stress_colour, store.settings.display.mute) == ("red", True)
    assert "stress_colour" in store.faults[0]
    assert path.read_text() == 'stress_colour = "bleu"'

    path.write_text('stress_colour = "blue"')
    store.refresh()
    assert (store.settings.stress_colour, store.settings.display.mute) == ("blue", True)
    assert store.faults == ()


def test_a_campaign_can_be_named_in_the_file_as_it_is_spoken(folder):
    for typed in ("Café Nights", "CAFÉ  nights"):
        change_settings(folder, {"campaign": typed})
        with Store(folder, list) as store:
            assert [campaign.name for campaign in store.campaigns] == ["Café Nights"]

import json
import struct
import zlib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from appliance.cli import main
from tests.support.stills import WHITE, YELLOW, die, picture_of, pixel_of
from vision.dice import Die, Kind, Reading

DICE = [die(6, -50, 30), die(1, 10, -30, YELLOW), die(3, 60, 10)]


def image_of(dice):
    return Image.fromarray(picture_of(dice)[..., ::-1])


@pytest.fixture(scope="module")
def image():
    return image_of(DICE)


@pytest.fixture
def photo(image, tmp_path):
    image.save(path := tmp_path / "mon jet à dés.png")
    return path


@pytest.fixture
def zerotray(capsys):
    def run(*arguments):
        status = main([*map(str, arguments), "--json"])
        out, errors = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()], errors.splitlines()

    return run


def test_a_picture_gives_its_dice(zerotray, photo):
    status, (line,), _ = zerotray("read", photo)
    assert status == 0
    assert (line["file"], line["sure"], line["successes"], line["banes"]) == (
        str(photo),
        True,
        1,
        1,
    )
    assert [(d["value"], d["kind"]) for d in line["dice"]] == [
        (6, "base"),
        (1, "stress"),
        (3, "base"),
    ]


def test_only_d6_count_as_successes_and_banes(zerotray, photo, monkeypatch, capsys):
    faces = [(20, 6, Kind.BASE), (8, 1, Kind.STRESS), (100, 0, Kind.BASE), (6, 6, Kind.BASE)]
    dice = tuple(Die(value, kind, 9, 9, 9, sides=n, numerals=True) for n, value, kind in faces)
    monkeypatch.setattr("vision.reader.Reader.read", lambda *_, **__: Reading(dice))
    _, (line,), _ = zerotray("read", photo)
    assert (line["successes"], line["banes"]) == (1, 0)
    assert [(d["sides"], d["value"], d["kind"]) for d in line["dice"] if d["numerals"]] == faces
    main(["read", str(photo)])
    assert capsys.readouterr().out.endswith("(base 6), and d8:1 d20:6 d100:00\n")


def test_people_get_a_sentence(photo, capsys):
    main(["read", str(photo)])
    assert capsys.readouterr().out == f"{photo}: 1 success, 1 Bane (base 3 6; Stress 1)\n"


def rotated_by_exif(image, path):
    exif = Image.Exif()
    exif[0x0112] = 6
    image.rotate(90, expand=True).save(path, "JPEG", exif=exif, quality=95)


def transparent(image, path):
    see_through = image.convert("RGBA")
    see_through.paste((0, 0, 0, 0), (0, 0, 800, 40))
    see_through.save(path, "PNG")


SAVED_AS = {
    "grey": lambda image, path: image.convert("L").save(path, "PNG"),
    "16-bit": lambda image, path: Image.fromarray(
        np.asarray(image.convert("L")).astype(np.uint16) * 257
    ).save(path, "PNG"),
    "palette": lambda image, path: image.quantize().save(path, "PNG"),
    "cmyk": lambda image, path: image.convert("CMYK").save(path, "JPEG"),
    "transparent": transparent,
    "rotated": rotated_by_exif,
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_every_common_form_reads_the_same(zerotray, image, tmp_path, form):
    SAVED_AS[form](image, tmp_path / "photo")
    _, (line,), _ = zerotray("read", tmp_path / "photo", "--stress-colour", "none")
    assert [found["value"] for found in line["dice"]] == [6, 1, 3]
    assert np.abs(pixel_of(DICE[0]) - (line["dice"][0]["x"], line["dice"][0]["y"])).max() < 5


def test_an_iphones_heic_is_read(zerotray):
    """The file is `DICE`, saved with pillow-heif: the decoder that is installed cannot write."""
    status, (line,), _ = zerotray("read", Path(__file__).with_name("throw.HEIC"))
    assert (status, sorted(each["value"] for each in line["dice"])) == (0, [1, 3, 6])


@pytest.mark.parametrize("room", [0.25, 0.3])
def test_a_die_that_the_pictures_edge_cuts_is_doubted(zerotray, tmp_path, room):
    """`room` is from the middle of the die to the edge, in widths of the die."""
    upright = die(1, -50, 30, angle=0)
    width = pixel_of(die(1, -34, 30))[0] - pixel_of(upright)[0]
    image = image_of([upright, *DICE[1:]])
    left = round(pixel_of(upright)[0] - room * width)
    image.crop((left, 0, *image.size)).save(tmp_path / "cut.png")
    _, (line,), _ = zerotray("read", tmp_path / "cut.png")
    assert min(line["dice"], key=lambda each: each["x"])["doubt"] == "hidden"


def test_a_large_photo_reports_its_own_pixels(zerotray, image, tmp_path):
    image.resize((4000, 3000)).save(tmp_path / "large.jpg")
    _, (line,), _ = zerotray("read", tmp_path / "large.jpg")
    assert np.abs(pixel_of(DICE[2]) * 5 - (line["dice"][2]["x"], line["dice"][2]["y"])).max() < 25


def claiming(width, height, png):
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (None, "No such file"),
        (lambda png: b"", "empty"),
        (lambda png: png[: len(png) // 2], "cut off"),
        (lambda png: b"roll for initiative", "not a picture"),
        (lambda png: claiming(11_000, 10_000, png), "over 100 megapixels"),
        (lambda png: claiming(60_000, 60_000, png), "over 100 megapixels"),
    ],
)
def test_a_bad_file_is_named_and_the_good_ones_are_read(zerotray, photo, tmp_path, spoil, cause):
    bad = tmp_path / "bad.png"
    if spoil:
        bad.write_bytes(spoil(photo.read_bytes()))
    status, lines, (complaint,) = zerotray("read", bad, photo)
    assert (status, len(lines)) == (2, 1)
    assert str(bad) in complaint
    assert cause in complaint


def test_an_empty_picture_of_another_shape_is_refused(zerotray, image, photo, tmp_path):
    image.crop((0, 0, 500, 600)).save(tmp_path / "empty.png")
    status, lines, (complaint,) = zerotray("read", photo, "--empty", tmp_path / "empty.png")
    assert (status, lines) == (2, [])
    assert "--empty" in complaint


def test_annotating_never_overwrites_a_photo(zerotray, image, tmp_path):
    image.save(path := tmp_path / "a.jpg")
    before = path.read_bytes()
    zerotray("read", path, "--annotate", tmp_path)
    assert path.read_bytes() == before
    marked = np.asarray(Image.open(tmp_path / "a-2.jpg")).astype(int)
    assert (np.abs(marked - np.asarray(image)).max(2) > 80).sum() > 500


def test_a_taught_emblem_is_read_from_then_on(zerotray, tmp_path):
    crested = replace(WHITE, emblems=((6, 0),))
    image_of([die(6, 0, 0, crested)]).save(example := tmp_path / "example.png")
    image_of([die(6, -60, 40, crested, angle=2)]).save(later := tmp_path / "later.png")
    assert not zerotray("read", later)[1][0]["sure"]
    assert zerotray("teach", example, "--at", "400,300", "--value", 6)[0] == 0
    _, (line,), _ = zerotray("read", later)
    assert (line["sure"], line["successes"]) == (True, 1)


@pytest.mark.parametrize(
    ("at", "value", "cause"),
    [
        ("5,5", 6, "no die at 5,5"),
        ("left", 6, "not X,Y"),
        ("236,201", 7, "7"),
        ("236,201", 2, "pips"),
    ],
)
def test_a_bad_lesson_is_refused(zerotray, photo, at, value, cause):
    status, _, (complaint,) = zerotray("teach", photo, "--at", at, "--value", value)
    assert status == 2
    assert cause in complaint

from dataclasses import replace

import pytest

from tests.support.stills import WHITE, YELLOW, die, picture_of, reader, spread
from vision import Doubt
from vision.colours.shades import name_of
from vision.faces.emblems import taught_values, with_emblems
from vision.lessons import LessonRefused, Lessons
from vision.synthetic.dice import Placed, Pose


def crested(seed, style=WHITE):
    return replace(style, emblems=((6, seed),))


def example(style):
    (found,) = reader().read(picture_of([die(6, 10, 5, style)])).dice
    return found


def sixes(styles):
    """Each with its emblem up, somewhere else in the tray and at another angle."""
    places = [placed.pose.centre for placed in spread(styles)]
    turned = enumerate(zip(styles, places, strict=True))
    return picture_of([Placed(s, Pose.resting(x, y, 6, 0.83 * n)) for n, (s, (x, y, _)) in turned])


@pytest.mark.parametrize("seed", range(6))
def test_one_example_is_read_at_any_rotation_place_and_colour(seed):
    untaught = example(crested(seed))
    assert (untaught.value, untaught.doubt) == (None, Doubt.UNKNOWN_FACE)
    picture = sixes([crested(seed), crested(seed, YELLOW)] * 4)
    reading = reader().read(picture, lessons=Lessons().with_face(untaught, 6))
    assert [found.value for found in reading.dice] == [6] * 8
    assert reading.sure


def test_other_emblems_stay_unknown():
    lessons = Lessons().with_face(example(crested(0)), 6)
    reading = reader().read(sixes([crested(seed) for seed in range(1, 13)]), lessons=lessons)
    assert [found.value for found in reading.dice] == [None] * 12


def test_lessons_that_contradict_each_other_ask_until_one_is_forgotten():
    face = example(crested(0))
    lessons, picture = Lessons().with_face(face, 6).with_face(face, 1), sixes([crested(0)])
    assert reader().read(picture, lessons=lessons).dice[0].doubt is Doubt.LESSONS_DISAGREE
    assert reader().read(picture, lessons=lessons.without_face(1)).dice[0].value == 1


def test_clean_pips_cannot_be_taught():
    with pytest.raises(LessonRefused, match="clean pips"):
        Lessons().with_face(example(WHITE), 1)


def test_a_taught_face_matches_only_dice_of_its_shape():
    face = example(crested(0))
    faces = Lessons().with_face(replace(face, sides=20), 20).faces
    assert taught_values(face.look, faces, 20) == {20}
    assert taught_values(face.look, faces, 6) == set()


@pytest.mark.parametrize(("sides", "value"), [(6, 7), (6, 0), (20, 21), (100, 15), (100, 100)])
def test_a_value_that_the_die_lacks_is_refused(sides, value):
    with pytest.raises(LessonRefused, match=f"has no {value}"):
        Lessons().with_face(replace(example(crested(0)), sides=sides), value)


def test_one_die_of_each_colour_teaches_an_emblem_for_all():
    styles = [crested(0), crested(0, YELLOW)]
    lessons = with_emblems(Lessons(), reader().read(sixes(styles)).dice, 6)
    reading = reader().read(sixes(styles * 2), lessons=lessons)
    assert [found.value for found in reading.dice] == [6] * 4
    with pytest.raises(LessonRefused, match="One die shows 6"):
        with_emblems(lessons, reading.dice, 1)


def test_lessons_survive_storage():
    lessons = Lessons().with_face(example(crested(0)), 6)
    assert Lessons.model_validate_json(lessons.model_dump_json()) == lessons


@pytest.mark.parametrize("seed", range(12))
def test_a_lone_white_die_is_found_and_stays_white_however_large_its_emblem(seed):
    (found,) = reader().read(picture_of([die(6, 0, 0, crested(seed))])).dice
    assert name_of(found.colour) == "white"

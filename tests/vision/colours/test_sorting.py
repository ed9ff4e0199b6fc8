import pytest

from vision.colours.shades import NAMED, name_of, parse_colour
from vision.colours.sorting import sort_colours, sort_dice
from vision.dice import Die, Doubt, Kind, Reading, WhichIsStress, WhoseThrow
from vision.lessons import DiceSet, LessonRefused, Lessons

YELLOW, RED, BLUE, GREEN, WHITE, BLACK = (
    NAMED[word] for word in ("yellow", "red", "blue", "green", "white", "black")
)


def dice(*colours):
    return tuple(Die(3, Kind.BASE, 50 * n, 0, 40, colour) for n, colour in enumerate(colours))


def sort(*colours, stress=YELLOW, lessons=None):
    return sort_dice(Reading(dice(*colours)), stress, lessons or Lessons())


def kinds(reading):
    """`b` for base and `S` for Stress, or `?` where the colour is in doubt."""
    return "".join("?" if d.doubt else "S" if d.kind is Kind.STRESS else "b" for d in reading.dice)


def taught(**sets):
    lessons = Lessons()
    for name, (base, stress) in sets.items():
        lessons = lessons.with_set(name, dice(*base), dice(*stress), owner=name)
    return lessons


@pytest.mark.parametrize("word", ["yellow", "red", "orange", "blue", "green", "black", "white"])
def test_each_named_colour_is_picked_out_alone_or_in_company(word):
    stress, base = parse_colour(word), BLACK if word == "white" else WHITE
    assert kinds(sort(base, stress, base, stress=stress)) == "bSb"
    assert kinds(sort(stress, stress, stress=stress)) == "SS"
    assert kinds(sort(base, base, stress=stress)) == "bb"


def test_sheen_and_shadow_do_not_make_a_second_colour():
    reading = sort((35, 35, 35), (100, 100, 102), (45, 44, 45))
    assert kinds(reading) == "bbb"
    assert reading.sure


def test_white_dice_under_a_dim_warm_lamp_are_told_from_yellow():
    assert kinds(sort((120, 98, 72), (112, 88, 12), (100, 84, 66))) == "bSb"


def test_dice_that_might_all_be_yellow_are_asked_about():
    assert kinds(sort((215, 195, 120), (210, 190, 118))) == "??"


def test_yellow_dice_turned_green_by_a_cold_lamp_are_asked_about():
    assert kinds(sort((150, 190, 60), (145, 186, 58))) == "??"


def test_a_third_colour_near_the_stress_colour_is_asked_about():
    assert kinds(sort(BLACK, YELLOW, NAMED["orange"], BLUE)) == "bS?b"


def test_a_burnt_out_die_that_may_be_yellow_is_asked_about():
    assert kinds(sort(BLACK, (255, 255, 208), (255, 255, 255), (255, 240, 64))) == "b??S"


def test_white_dice_that_a_warm_lamp_makes_nearly_yellow_are_asked_about():
    assert kinds(sort((240, 200, 90), (238, 200, 40), (238, 198, 92))) == "?S?"


def test_with_no_stress_colour_nothing_is_asked():
    reading = sort(RED, BLUE, YELLOW, stress=None)
    assert kinds(reading) == "bbb"
    assert reading.sure


@pytest.mark.parametrize(("answer", "sorted_as"), [(RED, "bS"), (BLUE, "Sb"), (None, "bb")])
def test_two_strange_colours_are_asked_about_once(answer, sorted_as):
    question = sort(BLUE, RED).question
    assert question == WhichIsStress((BLUE, RED))
    again = sort(BLUE, RED, lessons=Lessons().with_answer(question.colours, answer))
    assert kinds(again) == sorted_as
    assert again.sure


def test_an_answer_leaves_the_named_colour_working():
    lessons = Lessons().with_answer((BLUE, RED), RED)
    assert kinds(sort(WHITE, YELLOW, lessons=lessons)) == "bS"
    assert kinds(sort(BLUE, YELLOW, lessons=lessons)) == "bS"


def test_a_set_may_mix_colours_and_names_its_owner():
    lessons = taught(ana=([WHITE, BLUE], [RED]), bo=([BLACK], [GREEN]))
    reading = sort(BLUE, (170, 30, 34), WHITE, lessons=lessons)
    assert (kinds(reading), reading.dice_set) == ("bSb", "ana")


def test_dice_that_two_players_have_alike_name_nobody():
    reading = sort(WHITE, lessons=taught(ana=([WHITE], [RED]), bo=([WHITE], [GREEN])))
    assert reading.sure
    assert reading.dice_set is None


def test_a_clash_asks_whose_throw_it_is():
    lessons = taught(ana=([WHITE], [RED]), bo=([RED], [WHITE]))
    assert sort(WHITE, RED, lessons=lessons).question == WhoseThrow(("ana", "bo"))
    answered = sort_colours([WHITE, RED], YELLOW, lessons, only_set="bo")
    assert (answered.kinds, answered.dice_set) == ([(Kind.STRESS, True), (Kind.BASE, True)], "bo")


def test_a_doubtful_die_beyond_those_that_a_set_has_is_asked_about():
    taught = Lessons(
        sets=(
            DiceSet(
                name="A",
                base=(NAMED["white"],),
                stress=(NAMED["yellow"],),
                base_count=2,
                stress_count=2,
            ),
        )
    )
    cream = (230, 222, 180)
    for others, sure in ((1, True), (2, False)):
        sorting = sort_colours([NAMED["white"]] * others + [cream], NAMED["yellow"], taught)
        assert sorting.kinds[-1] == (Kind.BASE, sure)


def test_dim_white_dice_do_not_pass_for_black_ones():
    kinds = sort_colours(
        [(22, 21, 21), (70, 67, 61), (83, 79, 72)], NAMED["black"], Lessons()
    ).kinds
    assert (Kind.STRESS, True) not in kinds[1:]


def test_a_stranger_among_taught_dice_is_asked_about():
    assert kinds(sort(WHITE, RED, GREEN, lessons=taught(ana=([WHITE], [RED])))) == "bS?"


def test_sorting_again_keeps_other_doubts():
    cocked = Reading((Die(3, Kind.BASE, 0, 0, 40, YELLOW, Doubt.COCKED),))
    assert sort_dice(cocked, YELLOW, Lessons()).dice[0].doubt is Doubt.COCKED


def test_a_players_dice_for_another_game_do_not_replace_their_first_set():
    throws = {Kind.BASE: dice(YELLOW), Kind.SKILL: dice(GREEN), Kind.GEAR: dice(BLACK)}
    lessons = taught(ana=([WHITE], [RED])).with_kinds("ana", throws).with_kinds("ana", throws)
    assert [each.name for each in lessons.sets] == ["ana", "ana (base, skill, gear)"]


def test_a_set_too_alike_is_refused_with_the_reason():
    with pytest.raises(LessonRefused, match="white base dice look too like the white Stress"):
        taught(ana=([WHITE], [(232, 224, 200)]))


def test_colour_words_are_taken_as_people_type_them():
    assert parse_colour(" Gray ") == NAMED["grey"]
    assert name_of(parse_colour("#C02020")) == "red"
    assert parse_colour("NONE") is None
    with pytest.raises(ValueError, match="unknown colour 'mauve'"):
        parse_colour("mauve")

import pytest

from appliance.kiosk.drawing import text_layout, theme
from appliance.kiosk.drawing.box import Box
from appliance.kiosk.drawing.canvas import Canvas
from tests.support.screens import flaws, has_glyph, lettering_flaws


@pytest.fixture
def canvas():
    return Canvas((800, 480), 0)


def test_text_shrinks_before_it_is_cut():
    fitted = text_layout.fit("Ammunition", theme.KEY, 1, 80, 30)
    assert theme.KEY.least <= fitted.size < theme.KEY.size
    assert [line for line, _ in fitted.lines] == ["Ammunition"]
    assert not fitted.cut


def test_a_word_wider_than_a_line_is_broken_and_nothing_is_lost():
    lines = text_layout.wrap("W" * 60, theme.BODY_FONT, 20, 100)
    assert "".join(lines) == "W" * 60
    assert max(text_layout.width_of(line, theme.BODY_FONT, 20) for line in lines) <= 100


def test_the_layout_checks_fail_when_text_overflows_its_box(canvas):
    canvas.text("Far too many words for so small a box", Box(0, 0, 60, 20), theme.BODY)
    assert flaws(canvas) == ["overflows its box: 'Far too many words for so small a box'"]


def test_the_layout_checks_fail_on_collisions_small_targets_and_missing_glyphs(canvas):
    for word in ("One", "Two 🎲"):
        canvas.text(word, Box(0, 0, 100, 30), theme.BODY)
    canvas.target(Box(0, 0, 46, 46), "Tiny", print)
    assert flaws(canvas) == ["under 9 mm: 'Tiny'"]
    assert lettering_flaws(canvas) == ["no glyph for '🎲' in 'Two 🎲'", "'One' overlaps 'Two 🎲'"]


def test_control_characters_are_not_drawn(canvas):
    canvas.text("a\0b\ud800c", Box(0, 0, 200, 30), theme.BODY)
    assert [sprite[2][0] for sprite, _, _ in canvas.shapes] == ["a b c"]


def test_capitals_spare_the_d_of_a_die():
    assert text_layout.tidy("2d6 and d66 old3", capitals=True) == "2d6 AND d66 OLD3"


@pytest.mark.parametrize("name", [theme.DISPLAY_FONT, theme.BODY_FONT])
def test_the_fonts_hold_accents_and_the_signs_that_games_use(name):
    assert [c for c in "−×·→±≥≤…½°¢’ëŁñøßșễЖΩ" if not has_glyph(name, c)] == []

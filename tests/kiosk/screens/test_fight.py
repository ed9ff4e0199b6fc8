"""The turn order, the name keys, the bottom row and graded alarms, for any game's view."""

import pygame
import pytest

from appliance.games.views import Alarm, Do, Grade, Person, Place, Portrait, Spotlight, Stat
from appliance.kiosk.drawing import sprites, text_layout, theme
from appliance.table import portraits
from tests.support.screens import PANELS, Puppet, flaws, lettering_flaws


def person(name, **more):
    tap = Do(label=name, action="target", entries={"target": name})
    return Person(name=name, portrait=Portrait(seed=name), tap=tap, **more)


def key(label, place=None):
    return Do(label=label, action=label, place=place)


def bottom_row(puppet):
    targets = puppet.screen.canvas.targets
    return {each.label: each.box.x for each in targets if each.box.y > 420}


@pytest.mark.parametrize("size", PANELS)
@pytest.mark.parametrize("friends", [1, 4, 6, 9])
@pytest.mark.parametrize("enemies", [1, 4, 20])
def test_any_crowd_fits_and_the_last_enemy_can_be_targeted(size, friends, enemies):
    puppet = Puppet(size, led_wired=False)
    stats = Stat(label="Health", value=11, most=12), Stat(label="Stress", value=10)
    squad = tuple(person(f"Friend {n}", stats=stats, condition="Panicking") for n in range(friends))
    foes = (person(f"Ganger {n:02}", enemy=True, condition="Hurt") for n in range(enemies))
    people = tuple(each.tap for each in squad)
    puppet.show(spotlight=Spotlight(people=people, squad=squad, order=(*squad, *foes)))
    assert flaws(puppet.screen.canvas) + lettering_flaws(puppet.screen.canvas) == []
    last = f"Ganger {enemies - 1:02}"
    if last not in puppet.screen.labels():
        puppet.screen.tap(next(each for each in puppet.screen.labels() if each.endswith(" more")))
    puppet.screen.tap(last)
    assert puppet.sent[-1].entries == {"target": last}


def test_a_key_keeps_its_place_and_at_most_five_show():
    puppet = Puppet()
    puppet.offer(key("Next", Place.NEXT))
    alone = bottom_row(puppet)["Next"]
    puppet.offer(*map(key, "abcdef"), key("Next", Place.NEXT), key("Cancel", Place.NEXT))
    row = bottom_row(puppet)
    assert (row["Next"], set(row)) == (alone, {"a", "b", "c", "Next", "More"})
    puppet.screen.tap("Cancel")
    assert puppet.sent[-1].action == "Cancel"


def test_the_three_grades_of_alarm_look_different():
    puppet, grounds = Puppet(), {}
    for grade in Grade:
        alarm = Alarm(heading="Check", name="Flicker", grade=grade)
        puppet.show(spotlight=Spotlight(alarm=alarm, people=(key("Rook"),)))
        grounds[grade] = puppet.screen.canvas.ground
        assert "Flicker" in puppet.screen.text()
        assert ("Rook" in puppet.screen.labels()) == (grade is Grade.MINOR)
    assert len(set(grounds.values())) == 3
    assert grounds[Grade.DEADLY] == theme.BLOOD


def test_a_portrait_depends_on_its_seed_and_species_alone():
    def face(seed, species=""):
        return portraits.svg(Portrait(seed=str(seed), species=species))

    assert face(1) == face(1) == face(1, "A species of the GM's own")
    assert len({face(seed) for seed in range(30)}) == 30
    assert len({face(1, each) for each in ("Human", "Ebon", "Shaktar", "Carrien", "Manchine")}) == 5


@pytest.mark.skipif(
    not text_layout.system_font(), reason="no Chinese or Japanese font is installed"
)
def test_chinese_and_japanese_letters_are_not_boxes():
    lines = ("A 山田", "A 田山", "A さく", "A くさ")
    drawn = [sprites.text_line((0, 0), line, theme.BODY_FONT, 20, theme.BONE) for line in lines]
    assert len({pygame.image.tobytes(each, "RGBA") for each in drawn}) == len(lines)
    assert drawn[0].width == text_layout.width_of(lines[0], theme.BODY_FONT, 20)

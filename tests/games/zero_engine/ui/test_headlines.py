"""What the main screen says at a glance: the headline, the turn order and an alarm's grade."""

import pytest

from appliance.games.views import Grade, Place

PISTOL = "FEN 401 Shiver Pistol"


@pytest.fixture
def shooter(squad):
    squad.seat("Al", kit=[PISTOL])
    squad.foe("Rat", health=3)
    squad.foe("Ox")
    return squad


def said(squad):
    return squad.spotlight.headline.text, squad.spotlight.headline.detail


def shoot(squad, target, sixes):
    squad.pick("Al", weapon=PISTOL, target=target)
    return squad.roll(sixes)


def test_an_attack_is_told_as_a_miss_its_damage_or_a_kill(shooter):
    shoot(shooter, "Ox", 0)
    assert said(shooter) == ("Miss", "")
    damage = shoot(shooter, "Ox", 3).facts["damage"]
    assert said(shooter) == (f"{damage} damage", "to Ox")
    assert damage > 3
    shoot(shooter, "Rat", 3)
    assert said(shooter) == ("Rat down", f"{damage} damage"), "not its Health of 3"
    assert "Bullet Tax" in shooter.spotlight.headline.small_print


def test_a_push_replaces_the_damage_and_a_bane_empties_the_gun(shooter):
    shoot(shooter, "Ox", 1)
    damage = shooter.push(sixes=1, banes=1).facts["damage"]
    assert said(shooter) == ("Out of ammo", f"{damage} damage to Ox")
    assert shooter.spotlight.squad[0].condition == "No ammo"


def test_a_pushed_bane_on_a_formula_is_a_catastrophe(squad):
    squad.seat("Eb", race="Brain Waster", formulae=("Ebb Bolt",))
    squad.pick("Eb", formula="Ebb Bolt")
    squad.roll(1)
    squad.push(banes=1)
    assert said(squad)[0] == "Catastrophe"


def test_a_roll_with_no_target_or_task_keeps_its_plain_figure(shooter):
    shooter.throw([6, 2])
    assert (shooter.spotlight.headline, shooter.spotlight.order) == (None, ())


def test_the_order_shows_wounds_but_no_figure_and_no_hidden_npc(shooter):
    shooter.foe("Lurker", hidden=True)
    shooter.fight("Al", "Rat", "Ox")
    shooter.act("next-turn")
    shoot(shooter, "Ox", 1)
    order = shooter.spotlight.order
    assert [(each.name, each.condition, each.acting) for each in order] == [
        ("Al", "", False),
        ("Rat", "Unhurt", True),
        ("Ox", "Hurt", False),
    ]
    assert [each.stats for each in order if each.enemy] == [(), ()]


def test_next_turn_keeps_its_place_through_a_round(shooter):
    shooter.fight("Al", "Rat", "Ox")
    for step in (lambda: shooter.act("next-turn"), lambda: shoot(shooter, "Ox", 1)) * 2:
        step()
        holders = [each.label for each in shooter.spotlight.buttons if each.place is Place.NEXT]
        assert holders[0] == "Next turn"


@pytest.mark.parametrize(
    ("total", "grade"),
    [(2, Grade.MINOR), (7, Grade.MINOR), (13, Grade.SERIOUS), (30, Grade.DEADLY)],
)
def test_an_instability_alarm_is_graded_by_its_row(squad, total, grade):
    squad.seat("Vev", race="Stormer Vevaphon")
    squad.act("instability-check", who="Vev", penalty=total - 1)
    squad.throw([1])
    assert squad.spotlight.alarm.grade is grade


@pytest.mark.parametrize(("d66", "grade"), [((1, 1), Grade.SERIOUS), ((4, 4), Grade.DEADLY)])
def test_only_a_lethal_injury_is_deadly(shooter, d66, grade):
    shooter.act("critical", who="Al", track="health")
    shooter.throw(d66[:1], d66[1:])
    assert shooter.spotlight.alarm.grade is grade

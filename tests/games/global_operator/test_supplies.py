"""Magazines, dragging, loot and exfil, and what the GM sets by hand."""

import pytest

from appliance.games.game import Refusal
from appliance.games.global_operator.character import Status
from tests.support.group import Group


@pytest.fixture
def group():
    group = Group("global-operator")
    group.act("ready-made")
    return group


def fell(group, who):
    group.act("hurt", who=who, zone="stomach", points=40)


def items(group, who):
    return [item.name for item in group[who].items]


@pytest.mark.parametrize(("way", "spare"), [("tactical", 88), ("drop", 60)])
def test_each_shot_up_to_a_jam_uses_a_round_and_a_dropped_magazine_is_lost(group, way, spare):
    group.act("shoot", who="rook", burst=True)
    group.throw(2, 1, 2)
    assert group["rook"].loaded("M4") == 28
    group.act("reload", who="rook", way=way)
    assert (group["rook"].loaded("M4"), group["rook"].spare_rounds("M4")) == (30, spare)
    assert "already full" in group.form("reload", who="rook").problem


def test_an_empty_weapon_does_not_fire_until_it_is_restocked(group):
    group.seat("Ana", weapon="M590", spare_magazines=0, used={"M590 magazine": 7})
    group.act("shoot", who="Ana")
    group.throw(2)
    assert "is empty" in group.form("shoot", who="Ana").problem
    assert "no spare rounds" in group.form("reload", who="Ana").problem
    group.act("kit", who="Ana", restock=True)
    assert group.form("shoot", who="Ana").problem is None


def test_dragging_halves_the_move_and_takes_both_hands(group):
    fell(group, "contractor")
    fell(group, "wren")
    group.act("drag", who="rook")
    assert (group["rook"].dragging, group["rook"].move) == ("Wren", 2.5)
    assert "both hands" in group.form("shoot", who="rook").problem
    group.act("let-go", who="rook")
    assert group.form("shoot", who="rook").problem is None


def test_a_body_is_stripped_one_item_at_a_time(group):
    fell(group, "contractor")
    for _ in range(2):
        group.act("loot", who="rook")
    assert (items(group, "rook"), group["contractor"].vest) == (["AKM", "Class 2 vest"], None)
    with pytest.raises(Refusal, match="no body"):
        group.act("loot", who="rook")


def test_whoever_is_left_behind_keeps_only_the_keep_case(group):
    for name in "ABC":
        group.act("item", who="wren", name=name, kept=True)
    assert "only 3 slots" in group.form("item", who="wren", name="D", kept=True).problem
    for who in ("rook", "wren"):
        group.act("item", who=who, name="D")
    fell(group, "wren")
    assert group.act("exfil").headline == "Exfil: Rook got out"
    assert (items(group, "rook"), items(group, "wren")) == (["D"], ["A", "B", "C"])
    assert (group["wren"].vest, group["wren"].disarmed) == (None, True)


def test_a_copy_has_new_armour_but_recovering_mends_none(group):
    group.seat("Ana", vest={"rating": 4, "wear": 9})
    group.act("copy", who="Ana")
    group.act("recover", who="Ana")
    assert (group["ana-2"].vest.wear, group["Ana"].vest.wear) == (0, 9)


def test_set_zones_undoes_a_death_by_saves(group):
    group.seat("Ana", used={"stomach": 40, "failed": 3})
    group.act("correct", who="Ana", stomach=10, failed=0)
    assert group["Ana"].status is Status.FIT


def test_a_bleeds_alarm_names_the_bleed(group):
    group.act("hurt", who="rook", zone="thorax", points=33, bleeds=True)
    group.act("next-round")
    assert group.spotlight.alarm.working == "Rook bleeds from the thorax"

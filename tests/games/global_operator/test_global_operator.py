import pytest

from appliance.games.game import Refusal
from appliance.games.global_operator.character import Armour, Status
from appliance.games.global_operator.tables import TABLES, Zone
from appliance.games.views import Light
from tests.support.group import Group


@pytest.fixture
def group():
    group = Group("global-operator")
    group.seat("Ana", dexterity=2, specialty="rifles", secondary="pistols", recoil_control=1)
    return group


def shoot(group, *naturals, **how):
    group.act("shoot", who="Ana", target="Bo", **how)
    return group.throw(*naturals).facts


def hit(group, location, weapon="M4", natural=19, **how):
    assert shoot(group, natural, weapon=weapon, **how)["success"]
    return group.throw(location).facts.get("hit_1")


def test_a_burst_is_three_attacks_and_a_1_jams(group):
    group.seat("Bo")
    facts = shoot(group, 11, 10, 1, range="mid", burst=True)
    assert (facts["totals"][:2], facts["target"]) == ([15, 14], 15)
    assert "Shots: 15 hit, 14 miss, jam" in group.spotlight.consequences
    assert group.owed == ["Ana: Location, shot 1"]
    group.waive()
    with pytest.raises(Refusal, match="M4 is jammed"):
        shoot(group, 10)
    assert shoot(group, 2, weapon="M9")["total"] == 6
    group.act("clear-jam", who="Ana")
    assert shoot(group, 10)["success"]


def test_a_jam_ends_the_burst(group):
    group.seat("Bo")
    assert shoot(group, 1, 20, 20, burst=True, more=True, modifier=20)["hits"] == 0


def test_each_hit_of_a_burst_is_finished_before_the_next(group):
    group.seat("Bo", vest={"rating": 6})
    shoot(group, 15, 2, 15, burst=True)
    group.throw(3)
    assert group.owed == ["Ana: Spall", "Ana: Location, shot 3"]


@pytest.mark.parametrize(
    ("control", "burst", "sprinting", "needed"),
    [
        (0, False, True, 14),
        (1, True, False, 13),
        (3, True, False, 12),
        (3, True, True, 13),
        (2, False, False, 12),
    ],
)
def test_recoil_control_offsets_burst_and_sprinter_together(
    group, control, burst, sprinting, needed
):
    group.seat("Cy", specialty="heavy", recoil_control=control)
    group.act("shoot", who="Cy", burst=burst, more=True, sprinting=sprinting)
    facts = group.throw(*[10] * (3 if burst else 1)).facts
    assert facts["target"] - (facts["total"] - 10) == needed


@pytest.mark.parametrize(
    ("how", "naturals", "total", "dc"),
    [
        ({"braced": "bonus", "range": "long"}, [10], 17, 18),
        ({"braced": "advantage"}, [3, 10], 15, 12),
        ({"suppressed": True}, [3, 10], 8, 12),
        ({"flanking": "advantage", "suppressed": True}, [10], 15, 12),
        ({"cover": 3, "range": "mid"}, [10], 15, 18),
        ({"cover": 3, "range": "extreme"}, [10], 15, 22),
        ({"weapon": "Mk11", "braced": "bonus", "range": "long"}, [10], 14, 18),
        ({"weapon": "Mk11", "braced": "bonus", "prone": True, "range": "long"}, [10], 16, 18),
        ({"weapon": "Mk11", "braced": "bonus", "prone": True, "range": "mid"}, [10], 14, 15),
        ({"range": "extreme", "modifier": -5}, [20], 20, 22),
    ],
)
def test_the_situation(group, how, naturals, total, dc):
    group.seat("Bo")
    facts = shoot(group, *naturals, more=True, **how)
    assert (facts["total"], facts["target"], facts["success"]) == (total, dc, total >= dc)


def test_a_shotgun_reaches_only_5_m(group):
    assert "only 5 m" in group.form("shoot", who="Ana", weapon="M590", range="mid").problem


def test_the_books_akm_round_is_stopped_and_spalls(group):
    group.seat("Bo", vest={"rating": 4})
    assert hit(group, 4, "AKM") == {"zone": "thorax", "penetrated": False, "damage": 15}
    assert group.throw(19).facts == {"spall_1": True}
    bo = group["Bo"]
    assert (bo.left("thorax"), bo.vest.durability, bo.heavy_bleed) == (35, 43, Zone.THORAX)


def test_armour_worn_to_0_drops_a_class(group):
    group.seat("Bo", vest={"rating": 3, "wear": 34})
    assert hit(group, 6) == {"zone": "stomach", "penetrated": True, "damage": 38}
    bo = group["Bo"]
    assert (bo.left("stomach"), bo.light_bleed, str(bo.vest)) == (2, "stomach", "class 2, DUR 12")
    assert group.owed == []


def test_every_armour_class():
    fresh = [Armour(rating=rating) for rating in range(1, 7)]
    assert [armour.durability for armour in fresh] == [20, 25, 35, 45, 60, 80]
    broken = [armour.worn(armour.durability) for armour in fresh]
    assert [armour and armour.durability for armour in broken] == [None, 10, 12, 17, 22, 30]


@pytest.mark.parametrize(
    ("weapon", "pen", "damage", "blunt", "frag"),
    [
        ("M9", 1, 28, 9, 13),
        ("M4", 3, 38, 13, 25),
        ("AKM", 3, 44, 15, 24),
        ("M590", 2, 50, 17, 20),
        ("Mk11", 4, 54, 18, 27),
        ("NSV", 5, 76, 25, 30),
    ],
)
def test_every_weapon(group, weapon, pen, damage, blunt, frag):
    group.seat("Bo", vest={"rating": pen + 1}, helmet={"rating": pen})
    assert hit(group, 6, weapon)["damage"] == blunt
    assert group.throw(frag + 1).facts == {"spall_1": False}
    hit(group, 6, weapon)
    assert group.throw(frag).facts == {"spall_1": True}
    assert hit(group, 1, weapon) == {"zone": "head", "penetrated": True, "damage": damage}


def test_a_bare_head_takes_triple(group):
    group.seat("Bo")
    assert hit(group, 2, "M9")["damage"] == 84
    assert (group["Bo"].status, group.light) == (Status.KILLED, Light.BAD)


def test_a_natural_20_doubles_frag(group):
    group.seat("Bo", vest={"rating": 2})
    assert hit(group, 7, "M9", natural=20)["damage"] == 9
    group.throw(26)
    assert group["Bo"].light_bleed is Zone.STOMACH


def test_flanking_lowers_the_class_for_one_shot(group):
    group.seat("Bo", vest={"rating": 2})
    assert hit(group, 7, "M9", more=True, flanking="armour")["penetrated"]
    assert str(group["Bo"].vest) == "class 2, DUR 24"


def test_the_ammunitions_a_dmg_can_be_set(group):
    group.seat("Bo", vest={"rating": 6})
    group.act("kit", who="Ana", armour_damage="high")
    hit(group, 3)
    assert group["Bo"].vest.durability == 76


def test_every_face_of_the_d12(group):
    group.act("shoot", who="Ana")
    group.throw(19)
    before, zones = group.state, []
    for face in range(1, 12):
        group.state = before
        zones.append(group.throw(face).facts["hit_1"]["zone"])
    limbs = ["left arm", "right arm", "left leg", "right leg"]
    assert zones == ["head"] * 2 + ["thorax"] * 3 + ["stomach"] * 2 + limbs


def test_on_a_12_the_gm_picks_the_limb(group):
    group.seat("Bo", vest={"rating": 6})
    hit(group, 12)
    assert group.buttons[0] == "Pick the limb"
    group.act("limb", who="Bo", zone="left leg")
    assert group["Bo"].tags() == ("Injured", "Light bleed: left leg", "Moves 4.5 m")


@pytest.mark.parametrize(("face", "zone"), [(20, "head"), (21, "thorax"), (100, "thorax")])
def test_point_blank_throws_a_d100_for_the_head(group, face, zone):
    group.seat("Bo")
    assert hit(group, face, range="point blank")["zone"] == zone


@pytest.mark.parametrize(
    ("lost", "status"),
    [
        ({"thorax": 35, "stomach": 39}, Status.FIT),
        ({"left arm": 30}, Status.INJURED),
        ({"left arm": 30, "right leg": 35}, Status.OUT),
        ({"thorax": 36}, Status.OUT),
        ({"stomach": 40}, Status.OUT),
        ({"thorax": 50}, Status.KILLED),
        ({"head": 20}, Status.KILLED),
    ],
)
def test_death_states(group, lost, status):
    for zone, points in lost.items():
        group.act("hurt", who="Ana", zone=zone, points=points)
    assert group["Ana"].status is status
    assert (group.light is Light.BAD) == (status in (Status.OUT, Status.KILLED))


def test_one_bleed_of_each_kind_ticks_at_the_end_of_the_operators_own_turn(group):
    group.seat("Bo")
    for zone in ("thorax", "head", "left arm", "stomach"):
        group.act("hurt", who="Bo", zone=zone, points=0, bleeds=True)
    group.act("initiative")
    group.throw(20)
    group.throw(1)
    group.act("next-turn")
    assert group["Bo"].used == {}
    group.act("next-turn")
    assert group["Bo"].used == {"thorax": 3, "left arm": 1, "bleeding": 1}
    group.act("bandage", who="Bo")
    group.act("next-round")
    assert (group["Bo"].left("left arm"), group["Bo"].status) == (29, Status.OUT)
    group.act("tourniquet", who="Bo")
    assert (group["Bo"].status, group["Bo"].heavy_bleed) == (Status.FIT, None)


@pytest.mark.parametrize(("last", "tag"), [(10, "Stable"), (9, "KIA")])
def test_three_death_saves_decide(group, last, tag):
    group.act("hurt", who="Ana", zone="stomach", points=40)
    for face in (10, 9, 20, 1, last):
        group.act("next-round")
        assert group.owed == ["Ana: Death save"]
        group.throw(face)
    group.act("next-round")
    assert (group["Ana"].tags()[-1], group.owed) == (tag, [])


def test_stabilising_stops_a_death_save_that_is_owed(group):
    group.seat("Bo")
    group.act("hurt", who="Bo", zone="stomach", points=40)
    group.act("next-round")
    group.act("stabilise", who="Ana")
    assert group.throw(12, ask="roll").facts["success"]
    assert (group["Bo"].stable, group.owed) == (True, [])


def test_the_higher_dex_wins_an_initiative_tie(group):
    group.seat("Bo", dexterity=3)
    group.act("initiative")
    group.throw(11)
    group.throw(10)
    assert group.order == ["Bo", "Ana"]


def test_a_check_with_disadvantage(group):
    group.act("check", who="Ana", stat="dexterity", difficulty="15", edge="disadvantage")
    assert group.throw(18, 13).facts == {"total": 15, "target": 15, "success": True}


def test_stealth_is_dex_against_the_watchers_wis(group):
    group.seat("Bo", wisdom=3)
    group.act("stealth", who="Ana", target="Bo")
    group.throw(11)
    assert group.throw(10).facts == {"opposed": 13, "success": True}


@pytest.mark.parametrize(
    ("door", "way", "dc"),
    [("Interior", "force", 10), ("Commercial", "pick", 12), ("Reinforced", "force", 15)],
)
def test_doors(group, door, way, dc):
    group.act("door", who="Ana", door=door, way=way)
    assert group.throw(2).facts["target"] == dc
    assert group.state.party.scene.get("exfil", 0) == (way == "force")


def test_a_vault_needs_a_charge_and_only_an_encounters_first_noise_ticks(group):
    assert "breach charge" in group.form("door", who="Ana", door="Vault").problem
    group.act("charge")
    group.act("charge")
    assert group.state.party.scene["exfil"] == 1
    group.act("encounter")
    group.act("charge")
    assert group.state.party.scene["exfil"] == 2


def test_a_failed_throw_scatters_by_a_d6(group):
    group.seat("Bo", strength=2)
    group.act("throw", who="Bo")
    assert "up to 20 m" in group.throw(11).headline
    assert group.throw(4, sides=6).facts == {"scatter": 4}


def test_the_books_figures():
    assert [step.value for step in TABLES.difficulties] == [10, 12, 15, 18]
    assert [TABLES.zone_hp[zone] for zone in Zone] == [20, 50, 40, 30, 30, 35, 35]
    assert list(TABLES.range_dc.values()) == [12, 12, 15, 18, 22]
    assert TABLES.armour_damage == {"low": 1, "medium": 2, "high": 4}
    doors = [(door.force, door.pick) for door in TABLES.doors]
    assert doors == [(10, None), (12, 12), (15, 15), (None, None)]


@pytest.mark.parametrize(
    ("action", "entries", "added"),
    [
        ("door", {"way": "force"}, 1),
        ("door", {"door": "Commercial", "way": "pick"}, 2),
        ("throw", {}, 2),
        ("stabilise", {}, 4),
    ],
)
def test_each_check_uses_its_own_stat(group, action, entries, added):
    group.seat("Bo", used={"stomach": 40})
    group.seat("Cy", strength=1, dexterity=2, intelligence=3, wisdom=4)
    group.act(action, who="Cy", **entries)
    assert group.throw(10).facts["total"] == 10 + added


@pytest.mark.parametrize("shot", [True, False])
def test_a_new_wound_undoes_being_stable(group, shot):
    group.seat("Bo", used={"stomach": 40}, stable=True)
    hit(group, 8, "M9") if shot else group.act("hurt", who="Bo", zone="left arm", points=1)
    assert group["Bo"].dying


def test_one_who_leaves_the_order_after_their_turn_bleeds_once_in_that_round(group):
    group.seat("Bo", light_bleed="stomach")
    group.act("initiative")
    group.throw(1)
    group.throw(20)
    group.act("next-turn")
    group.act("initiative", fighters=("Bo",))
    group.waive()
    group.act("next-round")
    assert group["Bo"].spent("stomach") == 1

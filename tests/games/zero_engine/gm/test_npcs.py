import pytest

from appliance.games.game import Refusal
from appliance.games.kit.digital_dice import Roller
from appliance.games.roles import TRAY
from appliance.games.zero_engine.rules import turn_order
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder


def test_npcs_of_one_kind_are_numbered(gm):
    gm.add("Gang Grunt", count=2)
    gm.add("Gang Grunt")
    names = [npc.name for npc in gm.state.npcs.values()]
    assert names == ["Gang Grunt", "Gang Grunt 2", "Gang Grunt 3"]
    assert gm.state.fight is None


def test_a_gang_grunt_throws_six_initiative_dice_and_scores_its_sixes(gm):
    gm.add("Gang Grunt")
    grunt = gm["Gang Grunt"]
    assert (grunt.attributes["agility"], grunt.threat) == (2, 1)
    for seed in range(10):
        out = OutcomeBuilder(gm.world, Roller(seed))
        faces = [face.value for face in turn_order.join_fight(out, grunt)]
        assert (len(faces), out.state.fight.order[0].score) == (6, faces.count(6))


def test_a_generated_groups_initiative_uses_the_slider(gm):
    gm.act("gm/group", group="Carrion", threat=4, count=12)
    assert len({npc.name for npc in gm.state.npcs.values()}) == 12
    assert {turn_order.npc_initiative_dice(gm.world, npc) for npc in gm.state.npcs.values()} == {9}


def test_an_npc_joins_a_running_fight_once_it_is_seen(gm):
    gm.act("fight")
    seen, hidden = gm.add("Carrien"), gm.add("Manchine", secret=True)
    assert [place.who for place in gm.state.fight.order] == [seen]
    gm.act("gm/reveal")
    assert {place.who for place in gm.state.fight.order} == {seen, hidden}


def test_the_editor_makes_an_npc_from_nothing(gm):
    attacks = {"attack-1": "", "attack-2": "Hook", "attack-2-dice": 7, "attack-2-ap": 2}
    gm.act("gm/npc-new", name="Mr Slate", most_health=20, armour=3, wits=5, stealth=4, **attacks)
    slate = gm["Mr Slate"]
    assert (slate.most_health, slate.armour) == (20, 3)
    assert (slate.attributes["wits"], slate.skills["stealth"]) == (5, 4)
    assert [(each.name, each.dice, each.ap) for each in slate.attacks] == [("Hook", 7, 2)]


def test_an_edit_books_only_what_changed(gm):
    who = gm.add("Dark Finder")
    assert gm.decide("gm/npc-edit", who=who).events == ()
    (event,) = gm.act("gm/npc-edit", who=who, armour=1).events
    assert event.fields == {"armour": 1}


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ({"name": " "}, "needs a name"),
        ({"attack-2": "Rifle"}, "same name"),
        ({"armour": 31}, "0 to 30"),
    ],
)
def test_a_wrong_edit_is_refused(gm, entries, cause):
    with pytest.raises(Refusal, match=cause):
        gm.act("gm/npc-edit", who=gm.add("Dark Finder"), **entries)


def test_removing_offers_the_fallen(gm):
    gm.add("Carrien")
    gm.act("damage", who=gm.add("Civilian"), amount=9)
    gm.act("gm/npc-remove")
    assert [npc.name for npc in gm.state.npcs.values()] == ["Carrien"]


def test_there_is_a_limit(gm):
    for _ in range(5):
        gm.act("gm/group", count=12)
    assert "at most 60 NPCs" in gm.form("gm/npc-add").problem


def test_the_threat_board_keeps_morale_suppression_stance_and_intent(gm):
    who = gm.add("Gang Grunt")
    gm.act("gm/bearing", who=who, morale=1, suppressed=True, stance="In cover", intent="Run for it")
    (row,) = gm.page("gm/threats").sections[0].rows
    assert (row.note, row.tags) == ("In cover · Run for it", ("Suppressed",))
    assert {stat.label: stat.value for stat in row.stats}["Morale"] == 1

    (row,) = gm.page("gm/threats", TRAY).sections[0].rows
    assert (row.note, [stat.value for stat in row.stats]) == ("In cover", ["Unhurt"])

"""What the party games share, tried on one of them."""

import pytest

from appliance.games.game import Acted, Refusal, Threw
from appliance.games.roles import WATCHER
from appliance.games.values import Face
from appliance.games.views import Do
from tests.support.group import Group


@pytest.fixture
def group():
    group = Group("stars-without-number")
    group.act("ready-made")
    return group


def test_characters_are_added_edited_copied_and_removed(group):
    group.act("add", name="  Zoë  O'Hara ", hit_points=9)
    group.act("edit", who="zoë-o-hara", part="Modifiers", wisdom=2)
    group.act("hurt", who="zoë-o-hara", points=9)
    group.act("copy", who="zoë-o-hara")
    group.act("remove", who="zoë-o-hara")
    twin = group["zoë-o-hara-2"]
    assert (twin.name, twin.wisdom, twin.left("hp"), twin.tags()) == ("Zoë O'Hara 2", 2, 9, ())
    assert [each.name for each in group.game.characters(group.state)][2:] == ["Pirate", twin.name]


def test_a_renamed_characters_id_is_not_given_to_another(group):
    group.act("rename", who="mara", name="Captain")
    group.act("add", name="Mara")
    assert (group["mara"].name, group["mara-2"].name) == ("Captain", "Mara")


@pytest.mark.parametrize(
    ("action", "entries", "reason"),
    [
        ("add", {"name": " "}, "needs a name"),
        ("add", {"name": "MARA"}, "already a character called"),
        ("add", {"name": "x" * 21}, "longer than 20"),
        ("add", {"name": "Al", "hit_points": 0}, "from 1 to 200, not 0"),
        ("edit", {"who": "mara", "part": "Hat"}, "no part"),
        ("remove", {"who": "nobody"}, "no character"),
        ("ready-made", {}, "all here already"),
        ("weapon", {"who": "mara", "item": "Spoon"}, "no “Spoon” on this sheet"),
        ("check", {"who": "mara", "thrown": "2"}, "no plain throw"),
    ],
)
def test_bad_entries_are_refused_with_the_reason(group, action, entries, reason):
    with pytest.raises(Refusal, match=reason):
        group.act(action, **entries)


def test_the_roster_has_a_limit(group):
    for _ in range(37):
        group.act("copy", who="pirate")
    with pytest.raises(Refusal, match="at most 40"):
        group.act("copy", who="pirate")


@pytest.mark.parametrize(
    ("faces", "sides", "reason"),
    [
        ((3,), 6, "takes 2d6, not 1 die"),
        ((3, 4, 5), 6, "takes 2d6, not 3 dice"),
        ((3, 7), 6, "A d6 has no face 7"),
        ((3, 4), 20, "takes 2d6, not a d20"),
    ],
)
def test_the_wrong_dice_are_refused_with_what_was_expected(group, faces, sides, reason):
    with pytest.raises(Refusal, match=reason):
        group.throw(*faces, sides=sides)


def test_a_plain_throw_can_be_given_a_purpose_afterwards(group):
    group.throw(3, 4)
    outcome = group.act("check", roller="ilo", skill="Fix", thrown="2")
    assert (outcome.amends_roll, outcome.who, outcome.facts["total"]) == (True, "Ilo", 9)


def test_a_plain_throw_belongs_to_the_owner_of_the_dice(group):
    group.act("pick", who="mara")
    faces = Face(value=1), Face(value=2)
    assert group.play(Threw(ask="roll", faces=faces, owner="ilo")).who == "Ilo"


def test_a_readied_roll_is_made_once_and_repeated_by_one_tap(group):
    group.act("check", who="ilo", skill="Fix", difficulty="10")
    first = group.throw(4, 4).facts
    assert group.ask.title == "Ilo: Plain throw"
    group.act("pick", who="mara")
    group.act("pick", who="ilo")
    again = group.spotlight.buttons[0]
    assert isinstance(again, Do)
    group.act(again.action, **again.entries)
    assert group.throw(4, 4).facts == first


def test_a_readied_roll_follows_the_sheets_until_it_is_thrown(group):
    group.act("attack", who="mara", target="pirate")
    group.act("edit", who="pirate", part="Basics", armour_class=19)
    assert group.spotlight.stats[0].value == 19
    group.act("remove", who="pirate")
    assert group.ask.title == "Mara: Plain throw"


def test_an_npcs_rolls_are_digital_unless_the_gm_asks_for_real_dice(group):
    sure_hit = {"who": "pirate", "target": "mara", "modifier": 20}
    outcome = group.act("attack", **sure_hit)
    assert [face.sides for face in outcome.rolled] == [20]
    assert (group["mara"].spent("hp"), group.owed) == (outcome.facts["damage"], [])
    assert group.spotlight.doing.endswith("(digital)")
    group.act("attack", real_dice=True, **sure_hit)
    group.throw(5)
    assert group.owed == ["Pirate: Revolver damage"]


def test_an_owed_roll_is_waived_or_goes_with_its_target(group):
    for _ in range(2):
        group.act("attack", who="mara", target="pirate")
        group.throw(20, ask="roll")
    group.waive()
    assert len(group.owed) == 1
    group.act("remove", who="pirate")
    assert (group.owed, group.state.owed) == ([], ())


def test_later_events_stand_when_an_earlier_one_is_left_out(group):
    start = group.state
    group.act("hurt", who="mara", points=9)
    later = [group.act("hurt", who="mara", points=5), group.act("hurt", who="ilo", points=1)]
    state = start.replace(party=start.party.replace(sheets=start.party.sheets[:1]))
    for event in (event for outcome in later for event in outcome.events):
        state = group.game.apply(state, event)
    (mara,) = state.party.sheets
    assert (mara.left("hp"), mara.tags()[-1]) == (6, "HP and condition disagree")


def test_the_turn_picks_its_character_and_passes_over_the_fallen_and_the_removed(group):
    group.act("add", name="Al")
    group.act("initiative", fighters=("mara", "ilo", "al"))
    for face in (8, 5, 2):
        group.throw(face)
    group.act("hurt", who="ilo", points=50)
    assert group.act("next-turn").headline == "Round 1: Al's turn"
    assert group.spotlight.who == "Al"
    assert group.act("next-turn").headline == "Round 2: Mara's turn"
    group.act("remove", who="mara")
    assert group.state.party.acting.name == "Al"
    group.act("end-fight")
    assert group.order == []


def test_a_table_link_sees_no_npcs_figures_and_changes_nothing(group):
    group.act("pick", who="pirate")
    seen = group.game.spotlight(group.state, WATCHER)
    assert [bool(row.stats) for row in seen.status] == [True, True, False]
    assert seen.who_stats == seen.buttons == ()
    with pytest.raises(Refusal, match="the GM's"):
        group.page("sheet:pirate", WATCHER)
    with pytest.raises(Refusal, match="only watch"):
        group.play(Acted.by(WATCHER, "end-fight", {}))

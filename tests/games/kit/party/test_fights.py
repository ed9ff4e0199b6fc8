"""What the main screen says of a fight, and whose attack a throw is."""

import pytest

from appliance.games.game import Query, Refusal, Threw
from appliance.games.roles import GM, KIOSK, WATCHER
from appliance.games.values import Face
from tests.support.group import Group


def fight(key="stars-without-number", copies=0):
    """The two players act first, in the order of their sheets."""
    group = Group(key)
    group.act("ready-made")
    for _ in range(copies):
        group.act("copy", who=group.state.party.sheets[2].id)
    if key == "free-fall":
        group.act("mode", mode="16")
    elif key != "zerospace":
        party = group.state.party
        ranked = (sheet.replace(rank=(9 - n,)) for n, sheet in enumerate(party.sheets))
        group.state = group.state.replace(party=party.with_sheets(*ranked))
        group.act("next-round")
    else:
        group.act("pick", who="kessa")
    return group


def order(group, actor=KIOSK):
    return {each.name: each for each in group.game.spotlight(group.state, actor).order}


def tap(group, name):
    button = order(group)[name].tap
    group.act(button.action, **button.entries)


def threw(*values, sides, **how):
    return Threw(ask="roll", faces=[Face(value=value, sides=sides) for value in values], **how)


@pytest.mark.parametrize(
    ("key", "enemy", "title"),
    [
        ("zerospace", "Raider 2", "Kessa: Ranged attack on Raider 2"),
        ("stars-without-number", "Pirate 2", "Mara: Rifle attack on Pirate 2"),
        ("global-operator", "Contractor 2", "Rook: M4 shot at Contractor 2"),
        ("free-fall", "Guard 2", "Juno: Attack on Guard 2"),
    ],
)
def test_a_tap_on_an_enemy_readies_an_attack_on_it(key, enemy, title):
    group = fight(key, copies=1)
    tap(group, enemy)
    assert group.ask.title == title
    assert [name for name, each in order(group).items() if each.targeted] == [enemy]
    assert [name for name, each in order(group).items() if each.acting] == [title.split(":")[0]]
    assert order(group, WATCHER)[enemy].tap is None


def test_players_see_an_enemys_wounds_but_not_its_figures():
    group, seen = fight(), []
    for _ in range(3):
        group.act("hurt", who="pirate", points=2)
        seen.append(order(group)["Pirate"].condition)
    assert seen == ["Hurt", "Badly hurt", "Mortally wounded"]
    assert order(group)["Pirate"].stats == ()
    assert order(group, GM)["Pirate"].stats
    assert "End the fight" in group.buttons


def test_the_headline_is_what_the_attack_did():
    group, told = fight(), []
    group.act("remove", who="ilo")
    for face in (20, 1, 20, 1, 2, 2):
        group.throw(face)
        told.append(group.spotlight.headline.text)
    assert told == ["Hit", "4 damage", "Hit", "1 damage", "Miss", "Miss"]
    group.throw(20)
    group.throw(1)
    assert group.spotlight.headline.text.endswith(" down")


def test_the_headline_keeps_an_npcs_resistance_from_players():
    group = fight("zerospace")
    tap(group, "Raider")
    group.throw(6, 6)
    group.throw(1)
    seen = (group.game.spotlight(group.state, actor) for actor in (GM, KIOSK))
    assert [each.headline.text for each in seen] == ["4 damage", "Hurt"]


def test_each_die_is_the_next_fighters_and_the_round_turns_with_it():
    group = fight()
    rollers = [group.throw(2).who for _ in range(4)]
    assert rollers == ["Mara", "Ilo", "Pirate", "Mara"]
    assert group.state.party.round == 2


def test_next_turn_after_an_attack_skips_nobody():
    group = fight()
    group.throw(2)
    group.act("next-turn")
    assert group.ask.title == "Ilo: Pistol attack on Pirate"


def test_a_roll_from_a_form_takes_the_turn_too():
    group = fight()
    group.throw(2)
    group.act("check", who="ilo")
    group.throw(3, 3)
    assert group.ask.title.startswith("Pirate: ")


def test_a_snap_attacker_is_not_offered_a_second_attack():
    group = fight()
    group.act("attack", who="ilo", timing="snap")
    group.throw(2)
    assert group.throw(2).who == "Mara"
    assert group.ask.title.startswith("Pirate: ")


def test_the_weapon_and_target_are_kept_but_not_the_modifier():
    group = fight(copies=1)
    group.act("attack", who="mara", weapon="Blade", target="pirate-2", modifier=-5)
    group.throw(2)
    group.act("save", who="mara")
    group.throw(2)
    group.act("next-round")
    assert group.ask.title == "Mara: Blade attack on Pirate 2"
    assert "Modifier" not in group.terms


def test_an_open_target_is_asked_about_and_never_guessed():
    group = fight(copies=1)
    query = group.game.decide(group.state, threw(20, sides=20))
    assert [choice.label for choice in query.choices] == ["Pirate", "Pirate 2", "Not an attack"]
    assert group.play(threw(20, sides=20, choice=query.unanswered)).who == ""
    group.play(threw(20, sides=20, choice="pirate-2"))
    group.throw(9)
    assert [bool(group[who].helpless()) for who in ("pirate", "pirate-2")] == [False, True]


def test_other_dice_are_no_attack_until_a_plain_throw_is_picked():
    group = fight()
    with pytest.raises(Refusal, match="takes 1d20"):
        group.throw(3, 3, sides=6)
    group.act("pick", who="ilo")
    assert group.throw(3, 3).headline == "6 on 2d6"
    assert group.ask.title == "Mara: Rifle attack on Pirate"


def test_anothers_own_dice_are_asked_about_before_they_answer_a_readied_roll():
    group = fight("zerospace")
    tap(group, "Raider")
    query = group.game.decide(group.state, threw(6, 6, sides=6, owner="orun"))
    assert isinstance(query, Query)
    outcome = group.play(threw(6, 6, sides=6, owner="orun", choice=query.unanswered))
    assert (outcome.who, group.owed) == ("Orun", [])


def test_anothers_own_dice_are_not_taken_for_owed_damage_unasked():
    group = fight("zerospace")
    tap(group, "Raider")
    group.throw(6, 6)
    move = threw(6, sides=6, owner="orun").replace(ask=group.ask.id)
    query = group.game.decide(group.state, move)
    with pytest.raises(Refusal, match="Kessa is still to throw"):
        group.play(move.replace(choice=query.unanswered))
    assert group.play(move.replace(choice=query.likeliest)).who == "Kessa"


def test_an_npcs_initiative_is_logged_in_plain_words():
    group = Group("stars-without-number")
    group.act("ready-made")
    outcome = group.act("initiative")
    assert outcome.headline == f"Pirate throws {outcome.rolled[0].value} for initiative (digital)"

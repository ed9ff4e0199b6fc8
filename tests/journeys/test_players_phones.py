"""Several players pick, shop and undo on their own phones, at once."""

import random

import pytest

from appliance.games.game import Forbidden, Refusal
from appliance.games.roles import GM, Actor, Role
from appliance.table.inputs import Act, Choose, Expect, RollDigitally, Undo
from tests.support.players import phones, start_game
from tests.support.pressing import any_entry
from tests.support.squad_at_table import add_npc, fight, pool, throw_pool


@pytest.fixture
def squad(tray):
    start_game(tray, "zero-engine")
    return phones(tray, 3)


def credits(tray, phone):
    return tray.client.page(f"money:{phone.character.id}", GM).sections[0].stats[0].value


def rollers(tray):
    return [line["who"] for line in tray.log()]


def test_picks_wait_in_line_and_leave_anothers_push_open(tray, squad):
    rook, brick, putty = squad
    rook.act("roll", skill="stealth")
    brick.act("roll", skill="force")
    putty.act("roll", skill="insight")
    brick.act("roll", skill="melee")
    tray.restart()
    assert [each.told for each in squad] == [
        ("now",),
        ("after", "Rook"),
        ("after", "Rook", "Brick"),
    ]
    assert rook.view.own.roll.words == "4 base dice"
    tray.throw([6, 2, 3, 4])
    putty.act("roll", skill="healing")
    assert (brick.view.own.push, brick.told) == (None, ("now",))
    rook.send(Expect(ask=rook.view.own.push.id))
    assert (rook.view.own.roll.words, brick.told[0]) == ("3 base dice and 1 Stress die", "after")
    tray.push([2, 3, 6], [4])
    throw_pool(tray)
    throw_pool(tray)
    lines = [(line["who"], line["action"], line["pushed"]) for line in tray.log()]
    assert lines[1:] == [
        ("Rook", "Stealth", True),
        ("Brick", "Melee", False),
        ("Putty", "Healing", False),
    ]


def test_a_throw_out_of_line_is_asked_about_and_no_pick_answers_that(tray, squad):
    rook, brick, putty = squad
    rook.act("roll", skill="stealth")
    brick.act("roll", skill="force")
    (wanted,) = brick.view.own.roll.dice
    tray.throw([2] * wanted.count)
    putty.act("roll", skill="insight")
    with pytest.raises(Refusal, match="still asking"):
        rook.act("roll", skill="melee")
    tray.answer("It is Brick's")
    assert (rollers(tray), rook.told, putty.told) == (["Brick"], ("now",), ("after", "Rook"))


def test_a_kiosks_pick_goes_first_and_replaces_no_phones(tray, squad):
    rook, brick, _ = squad
    rook.act("roll", skill="stealth")
    tray.act("roll", who=brick.character.id, skill="force")
    assert rook.told == ("after", "Brick")
    tray.send(RollDigitally(ask="roll"), GM)
    assert rook.told == ("now",)
    rook.tap("Cancel")
    assert rook.told is None


def test_in_a_fight_a_pick_is_kept_for_its_turn(tray, squad):
    rook, brick, putty = squad
    foe = add_npc(tray)
    fight(tray, {each.character.name: each.character.id for each in squad} | {"foe": foe})
    putty.act("roll", skill="insight")
    brick.tap("Manchine")
    rook.act("roll", weapon="FEN AR Assault Rifle", mode="burst", target=foe)
    assert [each.told[0] for each in squad] == ["now", "on-turn", "on-turn"]
    with pytest.raises(Forbidden):
        brick.act("next-turn")
    throw_pool(tray)
    rook.act("roll", weapon="FEN AR Assault Rifle", mode="auto", target=foe)
    assert (rook.told[0], brick.told, bool(rook.view.own.push)) == ("on-turn", ("now",), True)
    throw_pool(tray)
    throw_pool(tray)
    rolled = [roll.headline.partition(":")[0] for roll in tray.client.rolls(GM, 3)]
    assert rolled[::2] == ["Putty, Insight", "Rook, FEN AR Assault Rifle, burst → Manchine"]
    assert rolled[1].endswith("→ Manchine")


def test_a_phone_pays_for_what_it_gets_and_runs_up_no_debt(tray, squad):
    rook, before = squad[0], credits(tray, squad[0])
    rook.act("get", thing="Painkillers", pay=False)
    assert credits(tray, rook) == before - 30
    for entries in ({"name": "Tank"}, {"thing": "Tank"}):
        with pytest.raises(Forbidden):
            rook.act("get", **entries)
    with pytest.raises(Refusal, match="too little"):
        rook.act("get", thing="Painkillers", count=20)
    with pytest.raises(Refusal, match="from 0 to 1"):
        rook.act("item", item="stock/Painkillers", count=9)
    rook.act("roll", skill="stealth", modifier=9)
    assert pool(tray) == (4, 0)


def test_a_phone_cannot_take_a_roll_that_is_already_thrown(tray, squad):
    tray.throw([6, 6, 6])
    roll = tray.view().spotlight.subject
    with pytest.raises(Forbidden):
        squad[0].act("roll", of=roll, skill="stealth")


def test_each_undoes_their_own_move_until_play_builds_on_it(tray, squad):
    rook, brick, putty = squad
    before = credits(tray, rook)
    rook.act("get", thing="Painkillers")
    brick.act("roll", skill="force")
    throw_pool(tray)
    putty.act("roll", skill="insight")
    assert [each.view.undo for each in squad] == ["Rook buys Painkillers", None, "Putty: Insight"]
    rook.send(Undo(seen=rook.view.seen))
    assert (credits(tray, rook), rollers(tray), putty.told) == (before, ["Brick"], ("now",))
    rook.act("give-credits", to=brick.character.id, amount=50)
    brick.act("get", thing="Painkillers")
    with pytest.raises(Refusal, match="nothing to undo"):
        rook.send(Undo())


def test_four_make_operatives_at_once_from_the_same_view(tray):
    makers = [Actor(Role.NEW_PLAYER, f"phone {number}") for number in range(4)]
    tray.act("recruit-race", race="Ebon")
    for action, entries in (
        ("recruit-race", {"race": "Human"}),
        ("recruit-package", {}),
        ("enlist", {}),
    ):
        seen = tray.view(makers[0]).seen
        for maker in makers:
            tray.send(Act(action=action, entries=entries, seen=seen), maker)
    assert len({tray.client.made_by(maker.player) for maker in makers}) == 4
    assert tray.client.page("recruit", GM).title == "New operative · Ebon"


@pytest.mark.parametrize(
    ("key", "action"),
    [
        ("zerospace", "action"),
        ("stars-without-number", "check"),
        ("global-operator", "check"),
        ("free-fall", "action"),
        ("alien", "pool"),
        ("blade-runner", "pool"),
    ],
)
def test_picks_wait_in_line_in_the_other_games(tray, key, action):
    start_game(tray, key)
    ann, bo = phones(tray, 2)
    ann.act(action)
    bo.act(action)
    ann.send(Undo())
    ann.act(action)
    tray.restart()
    assert (bo.told, ann.told) == (("now",), ("after", "Bo"))
    assert ann.view.own.roll.words
    for _ in range(2):
        tray.send(RollDigitally(ask="roll"), GM)
    assert (rollers(tray), ann.told, bo.told) == (["Bo", "Ann"], None, None)


def test_plain_dice_puts_each_players_name_and_modifier_on_their_own_throw(tray):
    start_game(tray, "plain-dice")
    ann, bo = phones(tray, 2)
    bo.act("pick", doing="Athletics", modifier=3)
    ann.tap("Roll next")
    assert (bo.told, ann.told) == (("now",), ("after", "Bo"))
    tray.enter([17], sides=20)
    with pytest.raises(Forbidden):
        ann.act("modifier", modifier=-9)
    bo.tap("+1")
    tray.enter([5], sides=20)
    tray.enter([2], sides=20)
    assert [(line["who"], line["total"]) for line in tray.log()] == [
        ("Bo", 21),
        ("Ann", 5),
        ("", 2),
    ]


def anns_turn_with_bos_attack_waiting(tray):
    start_game(tray, "stars-without-number")
    tray.act("add", name="Thug", npc=True)
    ann, bo = phones(tray, 2)
    tray.act("initiative", fighters=("ann", "bo"))
    tray.enter([8], sides=8)
    tray.enter([1], sides=8)
    bo.act("target", target="thug")
    return ann, bo


def test_a_small_games_attack_is_kept_for_its_turn_and_a_save_is_not(tray):
    ann, bo = anns_turn_with_bos_attack_waiting(tray)
    ann.act("check")
    assert (ann.told, bo.told[0]) == (("now",), "on-turn")
    tray.enter([3, 4])
    ann.tap("Next turn")
    assert bo.told == ("now",)
    ann.act("save")
    tray.enter([1], sides=20)
    assert ann.told == ("now",)
    assert "Thug" in tray.client.rolls(GM, 1)[0].headline


def test_a_pick_that_waited_for_its_turn_passes_nobody_when_it_becomes_a_save(tray):
    ann, bo = anns_turn_with_bos_attack_waiting(tray)
    ann.act("save")
    bo.act("save")
    tray.restart()
    assert (ann.told, bo.told) == (("now",), ("after", "Ann"))


@pytest.mark.parametrize("key", ["zero-engine", "global-operator", "free-fall", "coriolis"])
def test_every_button_that_a_phone_is_shown_is_its_own_to_press(tray, key):
    start_game(tray, key)
    chance, done = random.Random(key), set()
    players = phones(tray, 2)
    for _ in range(14):
        phone, view = chance.choice(players), tray.view(GM)
        buttons = phone.everything()[1]
        button = min(buttons, key=lambda each: (each.action in done) + chance.random())
        try:
            if view.question:
                tray.send(Choose(key=view.question.answers[0].key), GM)
            elif view.expected.who and chance.random() < 0.3:
                tray.send(RollDigitally(ask=view.expected.id), GM)
            else:
                done.add(button.action)
                fields = tray.client.form(button.action, button.entries, phone.actor).fields
                entries = {each.name: any_entry(each, chance) for each in fields} | button.entries
                tray.act(button.action, phone.actor, **entries)
        except Refusal as refusal:
            is_forbidden = isinstance(refusal, Forbidden)
        else:
            is_forbidden = False
        assert not is_forbidden, button
    assert len(done) > 2


@pytest.mark.parametrize("pool", [None, {"dice-base": 4, "dice-stress": 1}])
def test_the_next_players_throw_is_never_silently_taken_for_a_push(tray, pool):
    start_game(tray, "alien")
    ann, bo = phones(tray, 2)
    ann.act("pick")
    bo.act("pool" if pool else "pick", **pool or {})
    assert bo.view.undo != "Bo rolls next"
    tray.throw([2, 3, 4, 5])
    assert bo.told == ("now",)
    tray.throw([2, 3, 4, 6], [3])
    assert "Was that a push, or Bo's roll?" in tray.screen_text()
    tray.tap("Bo's roll")
    assert [(line["who"], line["pushed"]) for line in tray.log()] == [("Ann", False), ("Bo", False)]


def test_a_push_needs_no_tap_when_the_next_players_pool_differs(tray, squad):
    rook, brick, _ = squad
    rook.act("roll", skill="stealth")
    brick.act("roll", skill="force")
    tray.throw([2, 3, 4, 5])
    tray.throw([2, 3, 4, 6], [3])
    assert (tray.log()[-1]["pushed"], brick.told) == (True, ("now",))


def test_a_tap_on_the_roll_that_the_gm_asked_for_adds_no_second_one(tray, squad):
    rook = squad[0]
    tray.act("gm/ask", GM, who=(rook.character.id,), roll="Observation", modifier=-2)
    with pytest.raises(Refusal, match="asked you for that roll"):
        rook.act("roll", skill="observation")
    throw_pool(tray)
    assert rook.told is None


def test_no_npc_in_view_has_an_operatives_name_and_so_calls_their_phone(tray, squad):
    tray.act("gm/npc-add", GM, name="Rook")
    with pytest.raises(Refusal, match="already has a Brick"):
        tray.act("gm/npc-new", GM, name="Brick")
    with pytest.raises(Refusal, match="An NPC is called"):
        tray.act("quick", name="Rook 2")
    tray.act("gm/npc-new", GM, name="Mole", secret=True)
    tray.act("quick", name="Mole")
    tray.act("gm/reveal", GM)
    (threats,) = tray.client.page("gm/threats", GM).sections
    assert [row.title for row in threats.rows] == ["Rook 2", "Mole 2"]

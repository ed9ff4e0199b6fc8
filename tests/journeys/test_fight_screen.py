"""What the kiosk shows from throw to throw in a ZERO ENGINE fight against a mob."""

from appliance.games.roles import GM
from appliance.kiosk.components import dice_view
from tests.journeys.test_npc_turns import SQUAD, tap_in_order, taps
from tests.support.squad_at_table import fight, pool, seat_squad, throw_pool


def gang(tray, count=4):
    tray.act("gm/group", group="Street Gang", count=count, threat=2)
    rows = tray.client.page("gm/threats", GM).sections[0].rows
    return {row.title: row.tap.page.partition(":")[2] for row in rows}


def rook_owes_armour(tray):
    who, foes = seat_squad(tray, SQUAD), gang(tray)
    fight(tray, foes | who)
    tray.act("target", target=who["Rook"])
    throw_pool(tray, sixes=8)
    assert tray.view().owed
    return foes


def on_paper(tray):
    tray.act("quick", name="Yamada")
    return {each.name: each.id for each in tray.client.characters()}


def said(tray):
    headline = tray.view().spotlight.headline
    return headline.text, headline.detail


def test_armour_owed_for_an_earlier_hit_is_not_this_attacks_headline(tray):
    name, foe = next(iter(rook_owes_armour(tray).items()))
    assert said(tray)[1].endswith("damage at Rook, before armour")
    tray.act("target", target=foe)
    tray.enter([6] * 7, ask="roll")
    assert tray.view().owed
    assert said(tray)[0] == f"{name} down"
    assert f"{name} down" in tray.screen_text()


def test_a_paper_operative_sees_each_hit_and_its_ap(tray):
    who = on_paper(tray)
    gang(tray)
    tray.act("fight")
    assert "Throw Agility + Mobility from your sheet" in tray.screen_text()
    tray.throw([2, 2], after=60)
    tray.act("place", who=who["Yamada"], score=-1)
    tray.act("target", target=who["Yamada"])
    throw_pool(tray, sixes=pool(tray)[0])
    hits = tray.log()[-1]["mob"]["hits"]
    victim, _, each = said(tray)[1].partition(" takes ")
    assert victim == "Yamada"
    assert [int(hit.split(" (AP ")[0]) for hit in each.split(", ")] == hits
    assert said(tray)[1] in tray.screen_text()


def test_a_critical_says_what_its_number_is(tray):
    tray.act("critical", who=seat_squad(tray)["Rook"], track="health")
    tray.throw([2], [2])
    tray.tap("Acknowledge")
    assert "22 on the Physical critical table" in tray.screen_text()


def marked(tray):
    return [each.name for each in tray.view().spotlight.order if each.acting]


def test_the_order_returns_once_the_dice_are_scooped_up(tray):
    who, foes = seat_squad(tray, SQUAD), gang(tray)
    fight(tray, who | foes)
    first, *_, last = foes
    tray.act("target", target=foes[first])
    throw_pool(tray)
    assert last not in tray.screen.labels()
    tray.lift(tray.felt.dice)
    assert marked(tray) == ["Brick"]
    tray.tap("Push")
    assert last not in tray.screen.labels()
    tray.tap("Cancel Push")
    with taps(tray, 1):
        tap_in_order(tray, last)
    assert last in tray.view().next_throw


def test_owed_armour_has_the_mark_and_the_card(tray):
    rook_owes_armour(tray)
    tray.act("next-turn")
    tray.act("next-turn")
    spot = tray.view().spotlight
    assert marked(tray) == ["Rook"]
    assert (spot.doing, spot.figure) == ("Armour: Rook", str(pool(tray)[0]))


def test_a_mob_of_twelve_leaves_room_for_its_targets(tray):
    who = seat_squad(tray, SQUAD)
    fight(tray, gang(tray, 12) | who)
    tray.act("next-turn")
    tap_in_order(tray, "Cinder")
    assert "→ Cinder" in tray.view().next_throw


def test_long_names_with_one_first_name_are_told_apart(tray):
    for who, last in zip(
        seat_squad(tray, SQUAD).values(), ("Featherstone", "Fotheringay"), strict=False
    ):
        tray.act("identity", who=who, name=f"Maximiliana {last}")
    assert {"M. Featherstone", "M. Fotheringay"} <= set(tray.screen.canvas.texts)


def test_a_d66_is_drawn_as_a_base_die_and_a_stress_die(tray):
    tray.act("critical", who=seat_squad(tray)["Rook"], track="health")
    drawn = dice_view.asked(tray.view().expected)
    assert [(each.count, each.kind) for each in drawn] == [(1, "base"), (1, "stress")]

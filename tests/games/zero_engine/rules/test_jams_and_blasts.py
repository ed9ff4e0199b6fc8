import pytest

from appliance.games.game import Refusal

SMG = "CAF SMG"


def jam_by_panic(squad):
    squad.seat("Al", kit=["FEN 401 Shiver Pistol", SMG], stress=3)
    squad.foe("Grunt")
    squad.fight("Al", "Grunt")
    squad.pick("Al", weapon=SMG, target="Grunt")
    squad.roll()
    squad.act("panic", who="Al")
    squad.throw([6])
    squad.tap("Weapon jams")


def test_a_jammed_gun_does_not_fire_until_it_is_cleared(squad):
    jam_by_panic(squad)
    with pytest.raises(Refusal, match="CAF SMG is jammed"):
        squad.pick("Al", weapon=SMG)
    for _ in range(2):
        squad.act("next-turn")
    assert squad.ask.title == "Al"
    squad.tap("Clear the jam")
    assert squad.ask.title == f"Al: {SMG} → Grunt"


def test_a_critical_failure_jams_the_gun_and_a_rest_clears_it(squad):
    squad.seat("Al", kit=[SMG])
    squad.pick("Al", weapon=SMG)
    squad.roll()
    squad.push(banes=1)
    squad.throw([3, 4])
    assert squad.world.weapons(squad["Al"])[SMG].jammed
    squad.act("rest")
    assert not squad.world.weapons(squad["Al"])[SMG].jammed


@pytest.fixture
def crowd(squad):
    squad.seat("Al", kit=["Frag Grenade", "Stun Grenade", SMG])
    squad.seat("Bo", kit=["CAF Armor"])
    for name in ("Near", "Close", "Far"):
        squad.foe(name)
    return squad


def test_a_blast_hits_all_who_are_in_it_and_a_push_books_it_once(crowd):
    crowd.pick("Al", weapon="Frag Grenade", target="Near", caught=("Close", "Bo"))
    crowd.roll(sixes=1)
    crowd.push(sixes=1)
    assert [crowd[name].wounds for name in ("Near", "Close", "Far")] == [4, 4, 0]
    assert crowd.owed == ["Armour: Bo"]


def test_a_gun_has_no_blast(crowd):
    with pytest.raises(Refusal, match="Also in the blast"):
        crowd.pick("Al", weapon=SMG, target="Near", caught=("Close",))


@pytest.mark.parametrize(("sixes", "headline"), [(0, "Miss"), (3, "Stunned")])
def test_a_stun_grenade_stuns_and_does_not_wound(crowd, sixes, headline):
    crowd.pick("Al", weapon="Stun Grenade", target="Near", caught=("Close",))
    crowd.roll(sixes=sixes)
    assert crowd.spotlight.headline.text == headline
    for name in ("Near", "Close"):
        assert (crowd[name].wounds, "Stunned" in crowd.conditions(name)) == (0, bool(sixes))

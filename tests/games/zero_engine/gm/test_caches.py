import pytest

from appliance.games.game import Refusal
from appliance.games.zero_engine.gm.caches import MAGAZINES
from appliance.games.zero_engine.gm.table_schema import GM_TABLES
from appliance.games.zero_engine.state.events import Put
from appliance.games.zero_engine.state.gm import Cache, CacheStocked
from appliance.games.zero_engine.state.sheets import CarriedArmour, CarriedWeapon


def test_caches_hold_only_what_the_rules_list(gm):
    rules = gm.game.rules
    known = {MAGAZINES, *rules.weapons, *rules.armour, *rules.drugs, *rules.gear}
    for kind in GM_TABLES.caches.values():
        assert {kind.staple, *kind.others} <= known


def test_a_cache_is_handed_out_free_until_it_is_empty(gm):
    gm.act("gm/cache", kind="Med pack", size=6)
    (cache,) = gm.state.gm.caches.values()
    assert sum(cache.contents.values()) == 6
    first, *rest = cache.contents
    gm.act("gm/cache-take", cache=cache.id, who=gm["Vesper"].id, things=(first,))
    gm.act("gm/cache-take", cache=cache.id, who=gm["Rook"].id)

    held = {name: {item.name for item in gm[name].items} for name in ("Vesper", "Rook")}
    assert first in held["Vesper"] - held["Rook"]
    assert set(rest) <= held["Rook"]
    assert (gm["Rook"].credits, gm.state.gm.caches) == (500, {})


def test_magazines_load_a_weapon_that_ran_dry(gm):
    gm.act("gm/cache", kind="Ammo cache", size=1)
    take = {"cache": next(iter(gm.state.gm.caches)), "things": (MAGAZINES,)}
    with pytest.raises(Refusal, match="no weapon that has run dry"):
        gm.act("gm/cache-take", **take)

    dry = gm["Rook"].all(CarriedWeapon)[0].replace(dry=True)
    gm.state = gm.game.apply(gm.state, Put(who=gm["Rook"].id, item=dry))
    gm.act("gm/cache-take", **take)
    assert not gm["Rook"].one(CarriedWeapon, dry.name).dry


VEST = "Shiver Flak Vest"


def stock(gm, contents):
    cache = Cache(id="c", name="Bundle", contents=contents, found=True)
    gm.state = gm.game.apply(gm.state, CacheStocked(cache=cache))


def test_a_stack_of_armour_is_split_and_arrives_whole(gm):
    stock(gm, {VEST: 4})
    one = {"cache": "c", "who": gm["Vesper"].id, f"count-{VEST}": 1}
    before = {name: gm[name].one(CarriedArmour, VEST) for name in ("Rook", "Vesper")}
    assert before == {"Rook": None, "Vesper": None}
    gm.act("gm/cache-take", **one)
    with pytest.raises(Refusal, match="from 1 to 3, not 4"):
        gm.act("gm/cache-take", **one | {f"count-{VEST}": 4})
    gm.act("gm/cache-take", cache="c", who=gm["Rook"].id)
    assert [gm[name].one(CarriedArmour, VEST).count for name in before] == [3, 1]
    assert gm.page(f"kit:{gm['Rook'].id}").sections[0].rows[-1].tags == ("×3",)
    assert gm.state.gm.caches == {}


def test_what_a_paper_operative_takes_is_on_their_sheet(gm):
    gm.act("quick", name="Pat")
    stock(gm, {VEST: 2, MAGAZINES: 3})
    gm.act("gm/cache-take", cache="c", who=gm["Pat"].id)
    ways = {each.label: each for each in gm.page(f"sheet:{gm['Pat'].id}").sections[0].buttons}
    rows = gm.page(ways["Kit"].page).sections[0].rows
    assert [(row.title, row.tags[0]) for row in rows] == [(VEST, "×2"), (MAGAZINES, "×3")]


def test_what_cannot_be_carried_stays_in_the_cache(gm):
    gm.act("get", who=gm["Rook"].id, thing="Stim Patch")
    gm.act("item", who=gm["Rook"].id, item="stock/Stim Patch", count=998)
    stock(gm, {"Stim Patch": 2})
    with pytest.raises(Refusal, match="more than 999 of Stim Patch"):
        gm.act("gm/cache-take", cache="c", who=gm["Rook"].id)

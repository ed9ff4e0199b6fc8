import pytest

from appliance.games.game import Refusal
from appliance.games.zero_engine.events import Put
from appliance.games.zero_engine.gm.caches import MAGAZINES
from appliance.games.zero_engine.gm.sourcebook import SOURCEBOOK
from appliance.games.zero_engine.sheets import CarriedWeapon


def test_caches_hold_only_what_the_rules_list(gm):
    rules = gm.game.rules
    known = {MAGAZINES, *rules.weapons, *rules.armour, *rules.drugs, *rules.gear}
    for kind in SOURCEBOOK.caches.values():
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

    dry = gm["Rook"].all(CarriedWeapon)[0].model_copy(update={"dry": True})
    gm.state = gm.game.apply(gm.state, Put(who=gm["Rook"].id, item=dry))
    gm.act("gm/cache-take", **take)
    assert not gm["Rook"].one(CarriedWeapon, dry.name).dry

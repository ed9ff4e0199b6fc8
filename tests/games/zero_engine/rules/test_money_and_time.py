"""§24, §25 and §27."""

import pytest

from appliance.games.game import Refusal
from appliance.games.zero_engine.state.campaign import LEDGER_LINES
from appliance.games.zero_engine.state.events import Put
from appliance.games.zero_engine.state.sheets import Effect


def purse(squad):
    return squad["Al"].credits, squad["Al"].debt


def test_what_credits_cannot_cover_is_debt_until_it_is_repaid(squad):
    squad.seat("Al")
    squad.act("get", who="Al", thing="Scout Armor")
    assert (purse(squad), squad["Al"].worn) == ((0, 200), "Scout Armor")
    squad.act("earn", who="Al", amount=350, account="bpn")
    squad.act("repay", who="Al")
    assert purse(squad) == (150, 0)
    squad.act("balance", who="Al", credits=999, scl=9)
    assert (500 + sum(squad["Al"].totals.values()), squad["Al"].scl) == (999, 9)


def test_each_week_pays_salary_and_bills_rent_and_lad_but_no_tax_again(squad):
    squad.seat("Al", lad=True, weekly={"salary": 120, "rent": 100}, kit=["CAF SMG"])
    squad.pick("Al", weapon="CAF SMG")
    squad.roll()
    squad.act("pass-time", unit="day", count=6)
    assert purse(squad) == (496, 0)
    squad.act("pass-time", unit="day", count=8)
    assert purse(squad) == (496 + 2 * (120 - 100 - 50), 0)


def test_the_ledger_keeps_its_latest_lines_and_totals_them_all(squad):
    squad.seat("Al")
    for _ in range(LEDGER_LINES + 5):
        squad.act("spend", who="Al", amount=1, account="drugs")
    assert len(squad["Al"].ledger) == LEDGER_LINES
    assert squad["Al"].totals == {"drugs": -LEDGER_LINES - 5}


def test_a_rest_is_for_those_who_rest_and_sheds_the_stress_that_the_gm_names(squad):
    for who in ("Al", "Bo"):
        squad.seat(who, stress=3, wounds=2, conditions=("Broken",))
    squad.act("rest", length="shift", calm=2, who=("Al",))
    assert (squad["Al"].stress, squad.conditions("Al"), squad["Al"].wounds) == (1, set(), 2)
    assert (squad["Bo"].stress, squad.conditions("Bo")) == (3, {"Broken"})
    assert squad.page("time").title == "Day 1, 06:00"


def test_a_stormer_regains_one_health_an_hour_but_never_from_zero(squad):
    stormer = {"race": "Stormer 313-S Malice", "specialties": ("Regeneration",)}
    squad.seat("Brick", wounds=7, **stormer)
    squad.seat("Slab", wounds=8, **stormer)
    for _ in range(3):
        squad.act("pass-time", unit="stretch", count=5)
    assert (squad.health("Brick"), squad.health("Slab")) == ((3, 8), (0, 8))


def test_bleeding_ticks_outside_a_fight_when_time_passes(squad):
    squad.seat("Al", conditions=("Bleeding",))
    squad.act("round")
    squad.act("pass-time", unit="hour")
    assert squad["Al"].wounds == 2


def test_each_weekly_bill_is_booked_under_its_own_account_and_the_dead_pay_none(squad):
    weekly = {"salary": 1000, "rent": 100, "subscriptions": 20, "other": 3}
    squad.seat("Al", weekly=weekly)
    squad.seat("Bo", weekly=weekly, dead=True)
    squad.act("pass-time", unit="week")
    totals = {"salary": 1000, "accommodation": -100, "subscriptions": -20, "other": -3}
    assert (squad["Al"].totals, squad["Bo"].totals) == (totals, {})


def test_no_more_debt_is_repaid_than_there_are_credits(squad):
    squad.seat("Al", credits=30, debt=100)
    with pytest.raises(Refusal, match="from 1 to 30"):
        squad.act("repay", who="Al", amount=31)


@pytest.mark.parametrize(("length", "spent"), [("stretch", 2), ("shift", 0)])
def test_a_stretch_of_rest_gives_back_one_flux_and_a_shift_all(squad, length, spent):
    squad.seat("Eb", "Ebon", skills={"ebb": 3}, flux_spent=3)
    squad.act("rest", length=length)
    assert squad["Eb"].flux_spent == spent


@pytest.mark.parametrize(
    ("action", "entries", "left"),
    [
        ("pass-time", {"unit": "stretch"}, ["scene", "next roll", "1 day"]),
        ("pass-time", {"unit": "shift"}, ["1 day"]),
        ("end-scene", {}, ["1 day"]),
    ],
)
def test_what_ends_as_time_passes_or_the_scene_ends(squad, action, entries, left):
    spans = {"5 rounds": {"round": 5}, "1 day": {"minute": 24 * 60}}
    spans = {each: {"occasion": each} for each in ("scene", "next roll")} | spans
    squad.seat("Al")
    for name, until in spans.items():
        squad.state = squad.game.apply(
            squad.state, Put(who="Al", item=Effect(name=name, until=until))
        )
    squad.act(action, **entries)
    assert squad.effects("Al") == left


def test_a_round_lasts_until_the_turn_that_it_began_on(squad):
    squad.seat("Al")
    squad.seat("Bo")
    squad.fight("Al", "Bo")
    for _ in range(2):
        squad.act("next-turn")
    squad.act("effect", who="Al", name="Dazed", lasts="1 round")
    for turn, left in (("Al", ["Dazed"]), ("Bo", [])):
        squad.act("next-turn")
        assert (squad.state.fight.turn, squad.effects("Al")) == (turn, left)

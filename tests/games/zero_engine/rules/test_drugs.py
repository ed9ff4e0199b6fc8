"""§22 and §23. The drugs' figures are checked against the book in test_tables.py."""

import pytest

from appliance.games.game import Refusal
from appliance.games.views import Do, Fill
from appliance.games.zero_engine.tables.house_rules import book_rules
from appliance.games.zero_engine.tables.schema import DrugPhase

DRUGS = book_rules().drugs


@pytest.mark.parametrize("name", DRUGS)
def test_each_drug_from_dose_to_withdrawal_to_clean(squad, name):
    drug = DRUGS[name]

    def check(phase):
        health, resolve = 10 + phase.health, 10 + phase.resolve
        assert squad.health("Al") == (health - 4 + drug.heals, health)
        assert squad.resolve("Al") == (resolve - 1, resolve)
        assert squad.pick("Al", skill="force")[0] == 5 + sum(phase.dice.values())
        assert squad.pick("Al", skill="stealth")[0] == 5 + phase.dice.get("skills", 0)

    squad.seat("Al", stats=(5, 5, 5, 5), wounds=4, strain=1, stress=3)
    squad.act("drug", who="Al", drug=name)
    assert (squad["Al"].credits, squad["Al"].stress) == (
        500 - drug.cost,
        3 - 2 * (name == "Sedative"),
    )
    check(drug.active)
    squad.act("end-scene")
    if drug.lasts == "1 shift":
        check(drug.active)
        squad.act("pass-time", unit="shift")
    squad.act("rest", length="stretch")
    check(drug.withdrawal or DrugPhase())
    squad.act("rest", length="shift")
    check(DrugPhase())


def test_different_drugs_stack_and_a_second_dose_only_renews(squad):
    squad.seat("Al")
    for drug in ("Painkillers", "Flip"):
        squad.act("drug", who="Al", drug=drug)
    squad.act("pass-time", unit="hour", count=4)
    squad.act("drug", who="Al", drug="Painkillers")
    assert squad.resolve("Al") == (8, 8)
    squad.act("pass-time", unit="hour", count=4)
    assert squad.resolve("Al") == (7, 7)


def test_a_dose_that_would_break_them_warns_first(squad):
    squad.seat("Al", strain=2)
    taps = {row.title: type(row.tap) for row in squad.page("drugs:Al").sections[0].rows}
    assert (taps["Blaze UV"], taps["Bozerker"]) == (Fill, Do)
    with pytest.raises(Refusal, match="Al will be Broken: Resolve 0"):
        squad.act("drug", who="Al", drug="Blaze UV")
    squad.act("drug", who="Al", drug="Blaze UV", anyway=True)
    assert squad.owed == ["Mental critical: Al"]


def test_so_does_borrowed_health_running_out(squad):
    squad.seat("Al")
    squad.act("drug", who="Al", drug="Push")
    squad.act("damage", who="Al", amount=6)
    with pytest.raises(Refusal, match="Al will be Broken: Health 0"):
        squad.act("end-scene")
    squad.act("end-scene", anyway=True)
    assert squad.owed == ["Physical critical: Al"]


def test_a_frother_needs_an_active_drug_and_fights_best_on_rush(squad):
    def pools():
        rolls = ({"weapon": "Unarmed"}, {"skill": "stealth"}, {"skill": "insight"})
        return [squad.pick("Mo", **roll)[0] for roll in rolls]

    squad.seat("Mo", "Frother", (4, 4, 4, 4))
    squad.act("drug", who="Mo", drug="Rush")
    assert pools() == [4 + 1 + 2, 4, 4 - 2]
    squad.act("end-scene")
    assert pools() == [3, 3, 3]


def test_a_carried_dose_is_not_billed_again(squad):
    squad.seat("Al", credits=40)
    squad.act("get", who="Al", thing="Flip")
    for credits, debt in ((15, 0), (0, 10)):
        squad.act("drug", who="Al", drug="Flip")
        assert (squad["Al"].credits, squad["Al"].debt) == (credits, debt)


def test_the_shop_has_all_that_is_for_sale(squad):
    squad.seat("Al")
    aisles = [button.page for button in squad.page("kit:Al").sections[0].buttons[:-1]]
    sold = {row.title for aisle in aisles for row in squad.page(aisle).sections[0].rows}
    assert sold == {name for name, thing in book_rules().goods.items() if thing.cost}

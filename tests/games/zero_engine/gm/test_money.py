import pytest

from appliance.games.game import Refusal


def purses(gm):
    return [(each.credits, each.debt) for each in gm.world.squad]


def fire_on_auto(gm):
    """8 rounds of 5.56mm: 48 credits of Bullet Tax."""
    gm.act("roll", who=gm["Rook"].id, weapon="FEN AR Assault Rifle", mode="auto")
    gm.throw()


def test_an_even_split_loses_no_credit(gm):
    gm.act("gm/pay", total=101)
    assert purses(gm) == [(551, 0), (550, 0)]


def test_an_itemised_split_pays_each_their_own(gm):
    shares = {f"share-{gm['Rook'].id}": 0, f"share-{gm['Vesper'].id}": 70}
    gm.act("gm/pay", split="itemised", account="salary", **shares)
    assert purses(gm) == [(500, 0), (570, 0)]
    assert gm["Vesper"].totals == {"salary": 70}


def test_the_pay_out_shows_the_bullet_tax_once_and_never_charges_it(gm):
    fire_on_auto(gm)
    line = "Rook: 100c · Bullet Tax already paid 48c, net 52c"
    assert line in gm.form("gm/pay", total=200).preview
    gm.act("gm/pay", total=200)
    assert line in gm.spotlight().consequences
    assert purses(gm) == [(552, 0), (600, 0)]
    assert "already paid" not in gm.form("gm/pay").preview[0]


@pytest.mark.parametrize(("settle", "purse"), [(True, (82, 0)), (False, (100, 18))])
def test_debt_may_be_paid_off_first(gm, settle, purse):
    gm.act("balance", who=gm["Rook"].id, credits=30)
    fire_on_auto(gm)
    gm.act("gm/pay", total=200, settle=settle)
    assert purses(gm)[0] == purse


def test_a_bpn_pays_its_reward_once(gm):
    gm.act("gm/bpn-write", title="Drains", reward=900, status="Complete")
    (bpn,) = gm.state.gm.bpns
    gm.act("gm/pay", bpn=bpn)
    with pytest.raises(Refusal, match="already paid"):
        gm.act("gm/pay", bpn=bpn)
    assert purses(gm) == [(950, 0), (950, 0)]


def test_the_ledger_adds_up_the_squad(gm):
    fire_on_auto(gm)
    gm.act("gm/pay", total=200)
    balance, _, moves = gm.page("gm/finance").sections
    assert [stat.value for stat in balance.stats] == ["1,152c", "0c"]
    assert {stat.label: stat.value for stat in moves.stats} == {
        "BPN rewards": "200c",
        "Bullet Tax": "−48c",
    }
    assert [row.title for row in moves.rows] == ["Vesper: +100c", "Rook: +100c", "Rook: −48c"]


def test_only_a_bpn_reward_reports_the_bullet_tax_and_only_a_share_goes_to_debt(gm):
    gm.act("balance", who=gm["Rook"].id, credits=0)
    fire_on_auto(gm)
    gm.act("gm/pay", total=20, account="salary")
    assert gm.spotlight().consequences[0] == "Rook: 10c · 10c goes to debt"
    assert "already paid 48c" in gm.form("gm/pay").preview[0]


def test_the_ledger_is_in_the_order_of_booking(gm):
    gm.act("ready-made", name="Morag")
    for _ in range(30):
        gm.act("spend", who=gm["Morag"].id, amount=1)
    gm.act("gm/pay", total=300)
    titles = [row.title for row in gm.page("gm/finance").sections[-1].rows]
    assert titles == ["Morag: +100c", "Vesper: +100c", "Rook: +100c", *["Morag: −1c"] * 27]


@pytest.mark.parametrize("parting", ["die", "dismiss"])
def test_the_dead_and_the_removed_stay_in_the_ledger(gm, parting):
    fire_on_auto(gm)
    gm.act("gm/pay", total=200)
    before = gm.page("gm/finance").sections[-1]
    gm.act(parting, who=gm["Rook"].id)
    assert gm.page("gm/finance").sections[-1] == before


def test_money_that_a_sheet_could_not_hold_is_refused(gm):
    rook = gm["Rook"].id
    gm.act("balance", who=rook, credits=999_999_990)
    for action, entries in (("gm/pay", {"total": 100}), ("earn", {"who": rook, "amount": 10})):
        with pytest.raises(Refusal, match="more than 999,999,999c"):
            gm.act(action, **entries)

from contextlib import suppress
from itertools import product

import pytest

from appliance.games.game import Refusal
from appliance.games.kit.digital_dice import Roller
from appliance.games.roles import TRAY, WATCHER
from appliance.games.zero_engine.gm.bpns import generate
from appliance.games.zero_engine.gm.table_schema import GM_TABLES
from appliance.games.zero_engine.state.gm import Bpn


@pytest.mark.parametrize("colour", ["Blue", "Green", "Red", "Silver", "Gold", "Black"])
def test_each_colour_has_its_own_briefs_and_rewards(colour):
    kind = GM_TABLES.colours[colour]
    bpns = [generate("1", colour, Roller(seed)) for seed in range(30)]
    assert {bpn.title for bpn in bpns} == {job.title for job in kind.jobs}
    foes = {job.title: job.foes for job in kind.jobs}
    assert set().union(*foes.values()) <= GM_TABLES.groups.keys()
    for bpn in bpns:
        assert bpn.code.startswith(colour.upper())
        assert bpn.opposition.group in foes[bpn.title]
        assert kind.reward[0] <= bpn.reward <= kind.reward[1]
        assert any(place in bpn.brief for place in GM_TABLES.places)


def test_a_bpn_goes_from_draft_to_complete(gm):
    gm.act("gm/bpn-generate", colour="Red")
    (bpn,) = gm.state.gm.bpns.values()
    assert gm.page("gm/bpns", WATCHER).sections[0].rows == ()

    gm.act("gm/bpn-status", bpn=bpn.id, status="Active")
    assert bpn.title in gm.spotlight().consequences[0]
    gm.act("gm/bpn-objective", bpn=bpn.id, objective=bpn.objectives[1])
    gm.act("gm/bpn-status", bpn=bpn.id, status="Complete")
    brief, objectives = gm.page(f"gm/bpn:{bpn.id}", WATCHER).sections
    assert [row.note for row in objectives.rows] == ["Open", "Met", "Open"]
    assert brief.buttons[0].label == "Pay out"


def test_the_dossier_brings_its_opposition_in_hidden(gm):
    gm.act("gm/bpn-generate", colour="Black", secret=False)
    (bpn,) = gm.state.gm.bpns.values()
    assert "Opposition" not in gm.page(f"gm/bpn:{bpn.id}", TRAY).model_dump_json()
    (button,) = gm.page(f"gm/bpn:{bpn.id}").sections[-1].rows[0].buttons
    gm.act(button.action, **button.entries)
    assert {(npc.threat, npc.hidden) for npc in gm.state.npcs.values()} == {
        (bpn.opposition.threat, True)
    }


def test_an_edit_at_the_kiosk_leaves_the_dossier_alone(gm):
    gm.act("gm/bpn-write", title="Drains", status="Active", dossier="A trap")
    (bpn,) = gm.state.gm.bpns
    gm.act("gm/bpn-edit", TRAY, bpn=bpn, reward=5, dossier="Overwritten")
    assert (gm.state.gm.bpns[bpn].reward, gm.state.gm.bpns[bpn].dossier) == (5, "A trap")


STATUSES = ("Draft", "Active", "Complete", "Failed", "Paid")


def filed(gm, status):
    gm.act("gm/bpn-write", title="Drains", reward=400, status=status)
    return list(gm.state.gm.bpns)[-1]


def labels(gm, bpn):
    return [[each.label for each in part.buttons] for part in gm.page(f"gm/bpn:{bpn}").sections]


@pytest.mark.parametrize("status", STATUSES)
def test_a_paid_bpn_is_not_paid_again_whatever_its_status_is_edited_to(gm, status):
    bpn = filed(gm, "Complete")
    gm.act("gm/pay", bpn=bpn)
    for edited in (status, "Complete"):
        gm.act("gm/bpn-edit", bpn=bpn, status=edited)
        assert "Pay out" not in labels(gm, bpn)[0]
        with pytest.raises(Refusal, match="already paid"):
            gm.act("gm/pay", bpn=bpn)
    assert gm["Rook"].credits == 700


def test_a_bpn_that_the_first_release_marked_paid_stays_paid(gm):
    bpn = filed(gm, "Complete")
    for status in ("Paid", "Complete"):
        stored = {"type": "gm.bpn-edited", "id": bpn, "fields": {"status": status}}
        gm.state = gm.game.apply(gm.state, gm.game.parse_event(stored))
    with pytest.raises(Refusal, match="already paid"):
        gm.act("gm/pay", bpn=bpn)
    assert Bpn(id="1", code="B-1", colour="Blue", title="Drains", status="Paid").paid


def test_a_status_change_is_accepted_only_from_the_status_that_it_follows(gm):
    accepted = set()
    for old, new in product(STATUSES, STATUSES):
        bpn = filed(gm, old)
        with suppress(Refusal):
            if new == "Paid":
                gm.act("gm/pay", bpn=bpn)
            gm.act("gm/bpn-status", bpn=bpn, status=new)
            assert old != new
        if gm.state.gm.bpns[bpn].status != old:
            accepted.add((old, new))
    assert accepted == {
        ("Draft", "Active"),
        ("Active", "Complete"),
        ("Active", "Failed"),
        ("Complete", "Paid"),
    }


def test_no_button_that_acts_at_once_takes_the_place_of_issue(gm):
    bpn = filed(gm, "Draft")
    assert labels(gm, bpn)[0] == ["Issue", "Edit", "Remove"]
    gm.act("gm/bpn-status", bpn=bpn, status="Active")
    assert labels(gm, bpn) == [["Edit", "Show the brief", "Remove"], [], ["Complete", "Failed"]]
    assert {each.type for each in gm.page(f"gm/bpn:{bpn}").sections[0].buttons} == {"fill"}


def test_a_pay_out_that_is_not_the_reward_says_so(gm):
    bpn = filed(gm, "Complete")
    assert "300c on a reward of 400c" in gm.form("gm/pay", bpn=bpn, total=300).preview[0]
    assert "reward" not in gm.form("gm/pay", bpn=bpn).preview[0]


def test_the_menus_pay_out_offers_unpaid_jobs_but_no_draft(gm):
    active, complete, draft = (filed(gm, status) for status in ("Active", "Complete", "Draft"))
    (button,) = (each for each in gm.spotlight().menu if each.label == "Pay out")
    jobs = gm.form("gm/pay", **button.entries).fields[0]
    assert [each.value for each in jobs.options] == [complete, active]
    gm.act("gm/pay", **button.entries | {"bpn": active})
    for refused in (active, draft):
        with pytest.raises(Refusal):
            gm.act("gm/pay", **button.entries | {"bpn": refused})
    assert [bpn.paid for bpn in gm.state.gm.bpns.values()] == [True, False, False]

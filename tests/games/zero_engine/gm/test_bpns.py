import pytest

from appliance.games.kit.rolling import Roller
from appliance.games.values import Seat
from appliance.games.zero_engine.gm.bpns import generate
from appliance.games.zero_engine.gm.sourcebook import SOURCEBOOK


@pytest.mark.parametrize("colour", ["Blue", "Green", "Red", "Silver", "Gold", "Black"])
def test_each_colour_has_its_own_briefs_and_rewards(colour):
    kind = SOURCEBOOK.colours[colour]
    bpns = [generate("1", colour, Roller(seed)) for seed in range(30)]
    assert {bpn.title for bpn in bpns} == {job.title for job in kind.jobs}
    foes = {job.title: job.foes for job in kind.jobs}
    assert set().union(*foes.values()) <= SOURCEBOOK.groups.keys()
    for bpn in bpns:
        assert bpn.code.startswith(colour.upper())
        assert bpn.opposition.group in foes[bpn.title]
        assert kind.reward[0] <= bpn.reward <= kind.reward[1]
        assert any(place in bpn.brief for place in SOURCEBOOK.places)


def test_a_bpn_goes_from_draft_to_complete(gm):
    gm.act("gm/bpn-generate", colour="Red")
    (bpn,) = gm.state.gm.bpns.values()
    assert gm.page("gm/bpns", Seat.WATCHER).sections[0].rows == ()

    gm.act("gm/bpn-status", bpn=bpn.id, status="Active")
    assert bpn.title in gm.spotlight().consequences[0]
    gm.act("gm/bpn-objective", bpn=bpn.id, objective=bpn.objectives[1])
    gm.act("gm/bpn-status", bpn=bpn.id, status="Complete")
    brief, objectives = gm.page(f"gm/bpn:{bpn.id}", Seat.WATCHER).sections
    assert [row.note for row in objectives.rows] == ["Open", "Met", "Open"]
    assert brief.buttons[0].label == "Pay out"


def test_the_dossier_brings_its_opposition_in_hidden(gm):
    gm.act("gm/bpn-generate", colour="Black", secret=False)
    (bpn,) = gm.state.gm.bpns.values()
    assert "Opposition" not in gm.page(f"gm/bpn:{bpn.id}", Seat.TRAY).model_dump_json()
    (button,) = gm.page(f"gm/bpn:{bpn.id}").sections[-1].rows[0].buttons
    gm.act(button.action, **button.entries)
    assert {(npc.threat, npc.hidden) for npc in gm.state.npcs.values()} == {
        (bpn.opposition.threat, True)
    }


def test_an_edit_at_the_kiosk_leaves_the_dossier_alone(gm):
    gm.act("gm/bpn-write", title="Drains", status="Active", dossier="A trap")
    (bpn,) = gm.state.gm.bpns
    gm.act("gm/bpn-edit", Seat.TRAY, bpn=bpn, reward=5, dossier="Overwritten")
    assert (gm.state.gm.bpns[bpn].reward, gm.state.gm.bpns[bpn].dossier) == (5, "A trap")

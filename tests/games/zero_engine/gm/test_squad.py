import pytest

from appliance.games.game import Refusal


def test_each_operative_is_asked_in_turn_with_the_modifier(gm):
    both = (gm["Rook"].id, gm["Vesper"].id)
    gm.act("gm/ask", who=both, roll="Wits", modifier=2)
    for name in ("Rook", "Vesper"):
        assert gm.ask().title == f"{name}: Wits"
        assert gm.ask().dice[0].count == gm[name].attributes["wits"] + 2
        assert gm.throw(6).who == name
    assert not gm.state.calls


def test_a_save_takes_no_modifier(gm):
    fields = gm.form("gm/ask", roll="Resolve save").fields
    assert [field.name for field in fields] == ["who", "roll"]


def test_conditions_are_applied_and_cleared_in_bulk(gm):
    everyone = (gm["Rook"].id, gm["Vesper"].id, gm.add("Carrien"))
    gm.act("gm/conditions", who=everyone, conditions=("Pinned", "Deafened"))
    gm.act("gm/conditions", who=everyone[1:], change="clear", conditions=("Pinned",))
    assert [gm[name].conditions for name in ("Rook", "Vesper", "Carrien")] == [
        ("Pinned", "Deafened"),
        ("Deafened",),
        ("Deafened",),
    ]
    gm.act("gm/conditions", who=everyone, change="clear")
    assert gm["Rook"].conditions == ()


@pytest.mark.parametrize("action", ["gm/ask", "gm/conditions"])
def test_somebody_must_be_chosen(gm, action):
    with pytest.raises(Refusal, match="Choose who"):
        gm.act(action)

"""§12."""

import pytest

from appliance.games.game import Refusal
from appliance.games.zero_engine.tables.house_rules import book_rules


@pytest.fixture
def squad(squad):
    squad.seat("Vev", "Stormer Vevaphon", (5, 5, 5, 5), ["CAF Armor", "FEN AR Assault Rifle"])
    return squad


def shift(squad, form, die=1):
    squad.act("morph", who="Vev", form=form)
    return squad.throw([die]).facts["instability"]


def check(squad, total):
    squad.act("instability-check", who="Vev", penalty=total - 6)
    return squad.throw([6]).facts["instability"]


def test_only_the_current_form_counts(squad):
    shot = {"weapon": "FEN AR Assault Rifle"}
    rolls = [{"skill": skill} for skill in ("force", "melee", "stealth", "mobility")]
    rolls += [shot, shot | {"range": "long"}]
    for form, bonuses, health in (
        ("Brute", [1, 1, 0, 0, 0, 0], 14),
        ("Stalker", [0, 0, 2, 1, 0, 0], 12),
        ("Raptor", [0, 2, 0, 0, 1, 0], 12),
    ):
        assert shift(squad, form)["result"] is None
        assert [squad.pick("Vev", **roll)[0] - 5 for roll in rolls] == bonuses
        assert squad.health("Vev") == (health, health)
    squad.act("morph", who="Vev", form="Base")
    assert (squad["Vev"].instability, squad.owed) == (3, [])
    squad.act("rest", length="stretch")
    assert squad["Vev"].instability == 0


def test_a_stalker_wears_no_armour_and_a_raptor_crits_from_three_successes(squad):
    shift(squad, "Stalker")
    squad.act("damage", who="Vev", amount=3)
    assert (squad.owed, squad["Vev"].wounds) == ([], 3)
    shift(squad, "Raptor")
    squad.pick("Vev", weapon="Morphic Strike")
    assert [squad.roll(sixes=2).facts["damage"], squad.push(sixes=1).facts["damage"]] == [3, 5]


def test_a_brute_stays_on_its_feet(squad):
    shift(squad, "Brute")
    squad.seat("Eb", "Ebon", skills={"ebb": 3}, formulae=("Hellfire",))
    squad.pick("Eb", formula="Hellfire", target="Vev")
    squad.roll(sixes=3)
    assert (squad.effects("Vev"), squad.owed) == ([], ["Armour: Vev"])


def test_instability_stops_at_twelve_where_form_panic_takes_the_bonus(squad):
    squad.act("tracks", who="Vev", instability=12)
    assert shift(squad, "Raptor", die=6) == {"die": 6, "total": 18, "result": "Form Panic"}
    assert squad.pick("Vev", skill="melee") == (5, 1)


@pytest.mark.parametrize("total", range(7, 37))
def test_the_gms_penalty_reaches_every_row(squad, total):
    assert check(squad, total)["result"] == book_rules().instability[total].name
    if squad.owed:
        squad.roll(sixes=1)
    vev = squad["Vev"]
    assert vev.wounds == {16: 1, 20: 3, 28: 3, 34: 8}.get(total, 0)
    assert (vev.stress, vev.instability) == (total in (12, 18), total in (22, 28))
    assert ("Record death" in squad.buttons) == (total == 36)


def test_organ_shift_hurts_every_round(squad):
    check(squad, 31)
    for _ in range(2):
        squad.act("round")
    assert squad["Vev"].wounds == 4


def test_morph_panic_is_the_d6_alone_and_then_an_ordinary_check(squad):
    with pytest.raises(Refusal, match="10 or more"):
        squad.act("morph-panic", who="Vev")
    squad.act("tracks", who="Vev", instability=9)
    shift(squad, "Brute")
    squad.tap("Morph Panic")
    assert squad.throw([6]).facts["morph_panic"]["result"] == "Full Reversion"
    assert (squad["Vev"].form, squad["Vev"].instability) == ("Base", 9)
    assert squad.owed == ["Panic check: Vev"]

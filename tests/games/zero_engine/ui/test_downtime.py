"""A rest says what it did, and the end of a scene says what it will do."""

from appliance.games.roles import KIOSK
from appliance.games.zero_engine.rules.first_aid import PATCHED_UP
from appliance.games.zero_engine.state.events import Put


def scene_text(squad):
    return squad.game.page(squad.state, "scene", KIOSK).sections[0].text


def test_a_rest_says_what_it_did_and_that_it_heals_no_health(squad):
    patched = {"kind": "effect", "name": PATCHED_UP, "until": {"occasion": "scene"}}
    squad.seat("Al", wounds=2)
    squad.state = squad.game.apply(squad.state, Put(who="Al", item=patched))
    squad.seat("Eb", "Ebon", flux_spent=1)
    squad.act("rest", length="shift")
    assert squad["Al"].wounds == 2
    for words in ("Rest heals no Health", "First aid can heal Al again", "Eb regains 1 Flux"):
        assert words in squad.said


def test_a_rest_of_the_unhurt_does_not_speak_of_health(squad):
    squad.seat("Al")
    squad.act("rest", length="shift")
    assert "Health" not in squad.said


def test_the_end_of_a_scene_says_what_will_end_but_not_for_a_hidden_npc(squad):
    squad.foe("Lurker", hidden=True, conditions=["Shaken"])
    assert scene_text(squad) == "No loose ends."
    squad.seat("Al", conditions=["Shaken"])
    assert scene_text(squad) == "If the scene ends now: Al is no longer Shaken."

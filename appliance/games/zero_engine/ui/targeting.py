"""Declares the actions that aim an attack or give a roll to an NPC, and what shows them."""

from collections.abc import Iterator

from appliance.games.game import Refusal
from appliance.games.kit.action_registry import Registry
from appliance.games.kit.buttons import do
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.wording import counted
from appliance.games.roles import GM_OR_KIOSK, OWNER, SHARED_SCREENS, TRAY, Actor
from appliance.games.views import Go, Page, Row, Section, Spotlight, Term
from appliance.games.zero_engine.rules import (
    calls,
    npc_rolls,
    npc_turns,
    phone_picks,
    targets,
    throws,
    turn_order,
)
from appliance.games.zero_engine.rules.npc_turns import NpcTurn
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state import events as e
from appliance.games.zero_engine.state.campaign import Fight, Sheet
from appliance.games.zero_engine.state.waiting_rolls import Intent, NpcDue
from appliance.games.zero_engine.ui import people
from appliance.games.zero_engine.ui.common import NOBODY, Decision, known_npc, names, visible
from appliance.games.zero_engine.ui.roll_forms import earlier_roll

registry = Registry[World, e.Event]()


@registry.action("target", "Target", by=OWNER)
def target(world: World, form: FormBuilder) -> Decision:
    """Aim the next attack, whether it is an operative's, an NPC's or a mob's."""
    out = OutcomeBuilder(world, form.dice)
    aimed_at = visible(world, form.given("target"), TRAY)
    if form.actor.is_player:
        who, title = form.actor.character, _aim_own(out, form.actor.character, aimed_at)
    else:
        who, title = targets.aim(out, aimed_at)
    return out.outcome(title, who=who)


def own_attack(world: World, who: str) -> Intent | None:
    """Return the attack that a player's tap on an enemy aims: the one picked, or their usual."""
    picked = phone_picks.own_roll(world, who)
    if picked and calls.is_hostile(picked):
        return picked
    usual = calls.still_possible(world, calls.turn_of(world, who))
    return usual if calls.is_hostile(usual) else None


def _aim_own(out: OutcomeBuilder, who: str, aimed_at: Sheet) -> str:
    attack = own_attack(out.world, who)
    if attack is None:
        raise Refusal("Choose an attack first.")
    if aimed_at.id == who or out.world.is_out(aimed_at):
        raise Refusal(f"{aimed_at.name} cannot be the target.")
    intent = targets.aimed_at(out.world, attack, aimed_at.id).replace(tapped=True)
    phone_picks.call_for(out, intent)
    return calls.title(out.world, intent)


def next_aim(world: World) -> tuple[str | None, tuple[str, ...]]:
    """Return who attacks next, and at whom."""
    attack = targets.next_attack(world)
    return (targets.attackers_of(attack)[0], targets.targets_of(attack)) if attack else (None, ())


def next_throwers(world: World, fight: Fight) -> tuple[str, ...]:
    """Return whose roll is next, which for a mob is every member's."""
    if turn := npc_turns.coming(world):
        return targets.attackers_of(turn)
    coming = throws.expected(world)
    who = coming[1].who if coming else turn_order.following(world) or fight.turn
    return (who,) if who else ()


def npc_pool(world: World, actor: Actor) -> Spotlight | None:
    """Return the card of the dice to pick up, if the next throw is an NPC's attack.

    A mob's total is public. Each member's share of it is an NPC's figure.
    """
    turn = npc_turns.coming(world)
    if turn is None:
        return None
    members = (Term(label=each.npc.name, amount=each.dice) for each in turn.attackers)
    return Spotlight(
        who=turn.name,
        doing=npc_turns.describe(world, turn),
        figure=str(turn.dice),
        caption="dice to throw" if turn.dice > 1 else "die to throw",
        terms=tuple(members) if len(turn.attackers) > 1 and actor.sees_npc_figures else (),
        consequences=() if turn.is_aimed else ("Tap a target, or just throw",),
    )


@registry.action("gm/npc-claim", "Give to an NPC", by=GM_OR_KIOSK)
def claim(world: World, form: FormBuilder) -> Decision:
    """Book an earlier roll as an NPC's attack or, with no target, as just its roll."""
    npc = known_npc(world, form.given("who"), TRAY)
    roll, aim = earlier_roll(world, form.given("of")), form.given("target", NOBODY)
    if roll.pushes:
        raise Refusal("That roll was pushed, and NPCs never push.")
    out, still_open = OutcomeBuilder(world, form.dice), world.state.roll
    is_open = still_open is not None and still_open.id == roll.id
    out.reverse((*roll.retraction, *roll.refund))
    if is_open:
        out.add(e.Closed())
    out.add(e.Claimed(id=roll.id))
    faces = tuple(face.value for face in roll.faces)
    if aim == NOBODY:
        due = NpcDue(who=npc.id, name=counted(len(faces), "die", "dice"), dice=len(faces))
        headline = f"{npc.name}: {npc_rolls.resolve(out, due, faces)}"
    else:
        headline = _claim_attack(out, npc.id, visible(world, aim, TRAY).id, faces)
    return out.outcome(headline, who=npc.id, amends_roll=is_open, subject=roll.id)


def _claim_attack(out: OutcomeBuilder, who: str, aim: str, faces: tuple[int, ...]) -> str:
    if turn_order.following(out.world) == who:
        turn_order.next_turn(out)
    attacker = npc_turns.attacker(out.world, out.state.npcs[who])
    if attacker is None:
        raise Refusal(f"{out.world.name(who)} cannot attack.")
    if aim == who or out.world.is_out(out.world.combatant(aim)):
        raise Refusal(f"{out.world.name(aim)} cannot be the target.")
    turn = NpcTurn((attacker,)).aimed_at(out.world, [aim])
    npc_turns.remember(out, turn)
    return npc_turns.attack(out, turn, faces)


def give_rows(world: World, roll: str) -> Iterator[Row]:
    """Yield the NPCs' rows of the page that asks whose roll it was."""
    for npc in world.foes():
        tap = Go(label=npc.name, page=f"give-npc:{npc.id}/{roll}")
        yield Row(title=npc.name, portrait=people.portrait(npc), tap=tap)


@registry.page("give-npc", by=SHARED_SCREENS)
def give_to_npc(world: World, topic: str, actor: Actor) -> Page:
    """The topic is `WHO/ROLL`."""
    who, _, roll = topic.partition("/")
    npc = known_npc(world, who, TRAY)
    victims = names(world.squad) if npc_turns.attacker(world, npc) else {}
    labels = {id_: f"Attack on {name}" for id_, name in victims.items()} | {NOBODY: "No attack"}
    buttons = (do(label, "gm/npc-claim", npc, of=roll, target=id_) for id_, label in labels.items())
    section = Section(buttons=tuple(each.replace(to_table=True) for each in buttons))
    return Page(title=f"{npc.name}: what was that roll?", sections=(section,))

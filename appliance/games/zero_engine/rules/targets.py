"""Says who attacks next, aims that attack, and asks for the target of a throw that has none."""

from collections.abc import Sequence

from appliance.games.game import Choice, Query, Refusal
from appliance.games.zero_engine.rules import calls, mobs, npc_turns, turn_order
from appliance.games.zero_engine.rules.npc_turns import NpcTurn
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state import events as e
from appliance.games.zero_engine.state.campaign import Sheet
from appliance.games.zero_engine.state.waiting_rolls import Attack, Casting, Intent, Source

AS_THROWN, SOMEONE_ELSE, SPREAD = "as-thrown", "someone-else", "spread"

_AND_TARGET = "|"


def split(choice: str | None) -> tuple[str | None, str | None]:
    """Return the answers to a throw's first question and to the one about its target."""
    first, _, target = (choice or "").partition(_AND_TARGET)
    return first or None, target or None


def question(
    attacker: str, among: Sequence[Sheet], answered: str | None, *, several: bool = False
) -> Query:
    """Each choice carries the answer that was already given. Unanswered, the roll is nobody's."""
    labels = {each.id: f"At {each.name}" for each in among}
    if several and len(among) > 1:
        labels[SPREAD] = "Spread out"
    choices = (
        Choice(key=f"{answered or ''}{_AND_TARGET}{key}", label=label)
        for key, label in labels.items()
    )
    return Query(
        prompt=f"{attacker}. Who is the target?",
        choices=(*choices, Choice(key=SOMEONE_ELSE, label="Not this attack")),
        unanswered=SOMEONE_ELSE,
    )


def only_enemy(world: World) -> str | None:
    """Return the one NPC left standing in a fight, unless it may be a bystander or is fleeing.

    Nothing marks an NPC as hostile. It counts as such if it has aimed at an operative, or if it
    is armed and the fight has had no other kind of NPC.
    """
    fight, foes = world.state.fight, world.foes()
    if fight is None or len(foes) != 1 or foes[0].stance == npc_turns.FLEEING:
        return None
    (npc,) = foes
    aim = fight.aims.get(npc.id)
    if aim is not None and aim.target in world.state.operatives:
        return npc.id
    fighters = [place.who for place in fight.order if place.who in world.state.npcs]
    alike = all(mobs.are_alike(world, npc, who) for who in fighters)
    return npc.id if npc.attacks and npc.id in fighters and alike else None


def aimed_at(world: World, intent: Intent, target: str) -> Intent:
    task = intent.task
    if isinstance(task, Attack):
        task = task.replace(target=target, caught=tuple(w for w in task.caught if w != target))
    elif isinstance(task, Casting):
        several = world.rules.formulae[task.formula].aim == "foes"
        kept = task.targets if several else ()
        task = task.replace(targets=tuple(dict.fromkeys((*kept, target))))
    return intent.replace(task=task, unaimed=False)


def next_attack(world: World) -> Intent | NpcTurn | None:
    """Return the attack that `aim` would change, without beginning anyone's turn."""
    if turn := npc_turns.coming(world):
        return turn
    fight = world.state.fight
    if intent := calls.waiting(world):
        return _as_attack(world, intent)
    if coming := turn_order.next_in_line(world):
        return _as_attack(*coming)
    if fight and not fight.acted and fight.turn in world.state.operatives:
        return _as_attack(world, calls.still_possible(world, calls.turn_of(world, fight.turn)))
    return None


def _as_attack(world: World, intent: Intent) -> Intent | None:
    """A turn with nothing picked takes the first weapon that works. That is never a grenade."""
    operative = world.operative(intent.who)
    if intent.task is not None or operative.on_paper or intent.source is not Source.TURN:
        return intent if calls.is_hostile(intent) else None
    usable = calls.first_attack(world, intent)
    return usable and calls.still_possible(world, usable)


def aim(out: OutcomeBuilder, target: Sheet) -> tuple[str, str]:
    """Aim the next attack, and begin its turn. Return the attacker and the attack's title."""
    attack = next_attack(out.world)
    if attack is None:
        raise Refusal("No attack is next. Make the waiting roll, or tap Next turn.")
    if out.world.is_out(target):
        raise Refusal(f"{target.name} is down.")
    attackers = attackers_of(attack)
    if target.id in attackers:
        raise Refusal(f"{target.name} is the attacker. Choose someone else.")
    out.add(e.Closed())
    if isinstance(attack, NpcTurn):
        turn = attack.aimed_at(out.world, [target.id])
        npc_turns.begin(out, turn)
        npc_turns.remember(out, turn, tapped=True)
        return attackers[0], npc_turns.title(out.world, turn)
    if turn_order.following(out.world):
        turn_order.next_turn(out)
    intent = aimed_at(out.world, attack, target.id).replace(tapped=True)
    calls.call_for(out, intent)
    return attackers[0], calls.title(out.world, intent)


def attackers_of(attack: Intent | NpcTurn) -> tuple[str, ...]:
    if isinstance(attack, NpcTurn):
        return tuple(each.npc.id for each in attack.attackers)
    return (attack.who or "",)


def targets_of(attack: Intent | NpcTurn) -> tuple[str, ...]:
    return attack.targets if isinstance(attack, NpcTurn) else calls.targets_of(attack)

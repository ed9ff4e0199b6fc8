"""Works out the attack that a throw makes on the turn of an NPC or a mob, and books it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle

from appliance.games.kit.digital_dice import Roller
from appliance.games.kit.wording import counted, joined, listed
from appliance.games.values import MOST_DICE
from appliance.games.zero_engine.rules import mobs, npc_rolls, turn_order
from appliance.games.zero_engine.rules.dice import SUCCESS
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state import events as e
from appliance.games.zero_engine.state.campaign import Fight
from appliance.games.zero_engine.state.sheets import Effect, Npc, NpcAttack
from appliance.games.zero_engine.tables.vocabulary import Track

FLEEING = "Fleeing"


@dataclass(frozen=True, slots=True)
class Attacker:
    npc: Npc
    attack: NpcAttack
    dice: int
    target: str | None
    tapped: bool


@dataclass(frozen=True, slots=True)
class NpcTurn:
    """Holds one NPC's attack, or those of a mob's members in their order."""

    attackers: tuple[Attacker, ...]
    begun: bool = True
    """It is false while the turn before has only been used, and not passed on."""
    under_way: bool = False
    """Another member of the mob has just attacked."""

    @property
    def dice(self) -> int:
        return sum(each.dice for each in self.attackers)

    @property
    def name(self) -> str:
        first, count = self.attackers[0].npc, len(self.attackers)
        return first.name if count == 1 else f"{mobs.mob_of(first)} ×{count}"

    @property
    def targets(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each.target for each in self.attackers if each.target))

    @property
    def is_aimed(self) -> bool:
        return all(each.target for each in self.attackers)

    def first(self, count: int) -> "NpcTurn":
        return replace(self, attackers=self.attackers[:count])

    def aimed_at(self, world: World, targets: Sequence[str]) -> "NpcTurn":
        """The members take these targets in turn."""
        pairs = zip(self.attackers, cycle(targets))
        aimed = (_armed(world, each.npc, each.attack, who, each.tapped) for each, who in pairs)
        return replace(self, attackers=tuple(aimed))


def describe(world: World, turn: NpcTurn) -> str:
    """Describe the attack, as in `Pistol → Rook`."""
    weapons = {each.attack.name for each in turn.attackers}
    weapon = weapons.pop() if len(weapons) == 1 else "Attack"
    return joined(weapon, listed(map(world.name, turn.targets)) if turn.is_aimed else "", by=" → ")


def title(world: World, turn: NpcTurn) -> str:
    return f"{turn.name}: {describe(world, turn)}"


def coming(world: World) -> NpcTurn | None:
    """Return the attack that the next throw would be, if it would be an NPC's."""
    fight = world.state.fight
    if fight is None or world.state.calls:
        return None
    following = turn_order.following(world)
    npc = world.state.npcs.get(following or fight.turn or "")
    if npc is None or world.is_out(npc):
        return None
    then = world
    if following:
        out = OutcomeBuilder(world, Roller(0))
        turn_order.next_turn(out)
        then = out.world
    attackers = tuple(_attackers(then, then.state.fight or fight, npc))
    if not attackers:
        return None
    same_round = following is not None and then.state.round == world.state.round
    under_way = same_round and fight.acted and mobs.are_alike(world, npc, fight.turn)
    return NpcTurn(attackers, begun=following is None, under_way=under_way)


def _attackers(world: World, fight: Fight, first: Npc) -> Iterator[Attacker]:
    """Yield the NPC whose turn it is, and those of its mob who come straight after it."""
    later = (who for who in turn_order.in_order(world, fight) if who not in fight.had_turn)
    dice = 0
    for who in (first.id, *later):
        if not mobs.are_alike(world, first, who):
            return
        npc = world.state.npcs[who]
        held_up = any(effect.does.takes_turn for effect in npc.all(Effect))
        each = attacker(world, npc)
        if each is None or held_up or npc.stance == FLEEING or dice + each.dice > MOST_DICE:
            return
        dice += each.dice
        yield each


def attacker(world: World, npc: Npc) -> Attacker | None:
    """An NPC repeats its last attack. It leaves a target at 0 Health, unless it is told not to."""
    attacks = npc_rolls.usable_attacks(world, npc)
    if not attacks or world.is_out(npc):
        return None
    aims = world.state.fight.aims if world.state.fight else {}
    aim = aims.get(npc.id) or e.Aimed(who=npc.id)
    attack = attacks.get(aim.attack or "") or next(iter(attacks.values()))
    target = world.state.find(aim.target)
    gone = target is None or target.hidden or world.is_out(target)
    fallen = target is not None and Track.HEALTH in world.empty_tracks(target) and not aim.tapped
    return _armed(world, npc, attack, None if gone or fallen else aim.target, aim.tapped)


def _armed(world: World, npc: Npc, attack: NpcAttack, target: str | None, tapped: bool) -> Attacker:
    dice = npc_rolls.pool(attack.dice, npc_rolls.attack_terms(world, npc, attack, target))
    return Attacker(npc, attack, dice, target, tapped)


def begin(out: OutcomeBuilder, turn: NpcTurn) -> None:
    if not turn.begun:
        turn_order.next_turn(out)


def remember(out: OutcomeBuilder, turn: NpcTurn, *, tapped: bool = False) -> None:
    for each in turn.attackers:
        aim = e.Aimed(who=each.npc.id, target=each.target, attack=each.attack.name, tapped=tapped)
        if out.state.fight and out.state.fight.aims.get(aim.who) != aim:
            out.add(aim)


def attack(out: OutcomeBuilder, turn: NpcTurn, faces: tuple[int, ...]) -> str:
    """Book an aimed turn that has begun, and return its headline."""
    out.facts["action"] = turn.attackers[0].attack.name
    if len(turn.attackers) > 1:
        return f"{title(out.world, turn)}, {_attack_as_mob(out, turn, faces)}"
    (each,) = turn.attackers
    due = npc_rolls.begin_attack(out, each.npc, each.attack, each.target or "", len(faces))
    out.add(e.TurnUsed(who=each.npc.id))
    return f"{each.npc.name}: {due.name}, {npc_rolls.resolve(out, due, faces)}"


def _attack_as_mob(out: OutcomeBuilder, turn: NpcTurn, faces: tuple[int, ...]) -> str:
    """Each member has its own turn and its own hit, so that armour counts against each."""
    pools = mobs.resized([each.dice for each in turn.attackers], len(faces))
    hands = mobs.deal(faces, pools, out.dice)
    hits: list[int] = []
    for each, hand in zip(turn.attackers, hands, strict=True):
        who = each.npc.id
        if out.world.is_out(out.world.combatant(who)):
            continue
        if each is not turn.attackers[0]:
            turn_order.next_turn(out)
        out.add(e.TurnUsed(who=who))
        if any(out.world.is_out(out.world.combatant(id_)) for id_ in (who, each.target)):
            continue
        due = npc_rolls.begin_attack(out, each.npc, each.attack, each.target or "", len(hand))
        if (damage := npc_rolls.damage_of(due, hand)) is not None:
            hits.append(damage)
            npc_rolls.strike(out, due, damage, by=each.npc.name)
    tally = f"{len(hits)} of {len(hands)} hit"
    out.note(tally)
    out.mob, out.figure = turn.name, (str(len(hits)), f"of {len(hands)} hit")
    out.facts |= {"successes": faces.count(SUCCESS), "banes": 0, "damage": sum(hits)}
    out.facts["mob"] = {"members": len(hands), "hits": list(hits)}
    return f"{tally}, {sum(hits)} damage" if hits else "a miss"


def prompt(world: World, turn: NpcTurn) -> str:
    return f"{title(world, turn)}. Throw {counted(turn.dice, 'base die', 'base dice')}"

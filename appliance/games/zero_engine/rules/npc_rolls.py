"""Works out an NPC's pool, and applies its dice. It has no Stress dice, and never pushes (§29)."""

from appliance.games.kit.wording import counted, joined
from appliance.games.values import MOST_DICE
from appliance.games.views import Term
from appliance.games.zero_engine.rules import harm, pools
from appliance.games.zero_engine.rules.dice import SUCCESS
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state.campaign import Sheet
from appliance.games.zero_engine.state.sheets import Npc, NpcAttack
from appliance.games.zero_engine.state.waiting_rolls import NpcDue
from appliance.games.zero_engine.tables.schema import Formula
from appliance.games.zero_engine.tables.vocabulary import Attribute, Skill, Trait

_KINDS = {Skill.MELEE: (Trait.STRIKE,), Skill.MARKSMANSHIP: (Trait.RANGED,)}


def penalties(world: World, npc: Sheet, rating: Skill | Attribute, *kind: Trait) -> list[Term]:
    attribute = rating.attribute if isinstance(rating, Skill) else rating
    return pools.condition_terms(world, npc, (Trait.ALL, Trait.SKILLS, rating, attribute, *kind))


def attack_terms(world: World, npc: Npc, attack: NpcAttack, target: str | None) -> list[Term]:
    """List what its own conditions, and its target's, do to an attack's dice."""
    own = penalties(world, npc, attack.skill, Trait.ATTACK, *_KINDS.get(attack.skill, ()))
    victim = world.state.find(target)
    return own + (pools.target_terms(victim, melee=attack.skill is Skill.MELEE) if victim else [])


def rating_of(npc: Npc, rating: Skill | Attribute) -> int:
    if isinstance(rating, Skill):
        return npc.attributes.get(rating.attribute, 0) + npc.skills.get(rating, 0)
    return npc.attributes.get(rating, 0)


def pool(base: int, terms: list[Term]) -> int:
    return min(max(base + sum(term.amount for term in terms), 1), MOST_DICE)


def roll_digitally(out: OutcomeBuilder, npc: Npc, rating: Skill | Attribute) -> int:
    """Roll unseen, and return the successes."""
    dice = pool(rating_of(npc, rating), penalties(out.world, npc, rating))
    return sum(out.dice.die() == SUCCESS for _ in range(dice))


def formula_of(world: World, attack: NpcAttack) -> Formula | None:
    """An Ebb attack that is named for a harmful formula has that formula's figures (§21)."""
    formula = world.rules.formulae.get(attack.name) if attack.skill is Skill.EBB else None
    return formula if formula and formula.damage else None


def least_damage(world: World, attack: NpcAttack) -> int:
    """Return the damage of one success. Each further one adds 1."""
    formula = formula_of(world, attack)
    return formula.damage.at(1) if formula and formula.damage else attack.damage


def flux_cost(world: World, attack: NpcAttack) -> int:
    formula = formula_of(world, attack)
    return formula.flux if formula else 0


def usable_attacks(world: World, npc: Npc) -> dict[str, NpcAttack]:
    return {each.name: each for each in npc.attacks if flux_cost(world, each) <= npc.flux}


def begin_attack(
    out: OutcomeBuilder, npc: Npc, attack: NpcAttack, target: str, dice: int
) -> NpcDue:
    """Spend the attack's Flux, and return the roll that it needs."""
    formula = formula_of(out.world, attack)
    out.change(npc.id, "flux", -flux_cost(out.world, attack))
    return NpcDue(
        who=npc.id,
        name=f"{attack.name} → {out.world.name(target)}",
        dice=dice,
        target=target,
        damage=least_damage(out.world, attack),
        ap=attack.ap,
        ebb=attack.skill is Skill.EBB,
        needs=formula.successes if formula else 1,
    )


def damage_of(due: NpcDue, faces: tuple[int, ...]) -> int | None:
    """Return an attack's damage before armour, or None for a miss."""
    hits = faces.count(SUCCESS)
    return due.damage + hits - 1 if hits >= max(due.needs, 1) else None


def strike(out: OutcomeBuilder, due: NpcDue, damage: int, by: str = "") -> None:
    out.note(f"{joined(by, due.name, by=', ')}: {damage} damage")
    harm.strike(out, out.world.combatant(due.target).id, damage, due.ap, ebb=due.ebb)


def resolve(out: OutcomeBuilder, due: NpcDue, faces: tuple[int, ...]) -> str:
    """Apply one NPC's dice, and say what came of them."""
    hits = faces.count(SUCCESS)
    result = counted(hits, "success", "successes")
    out.facts |= {"successes": hits, "banes": 0}
    out.figure = (str(hits), result.split()[1])
    if out.state.find(due.target) is None:
        out.note(due.name)
        if hits and due.who and due.skill is Skill.STAMINA:
            out.end_conditions(due.who, "stamina")
        return result
    damage = damage_of(due, faces)
    if damage is None:
        out.figure = ("Miss", "")
        out.note(f"{due.name}: a miss")
        return "a miss"
    out.facts["damage"] = damage
    out.figure = (str(damage), "damage")
    strike(out, due, damage)
    return f"{result}, {damage} damage"

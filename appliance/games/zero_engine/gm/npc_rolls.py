"""An NPC attacks, or rolls a skill."""

from appliance.games.forms import Option
from appliance.games.game import Refusal
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.registry import Registry
from appliance.games.kit.wording import counted, signed
from appliance.games.values import MOST_DICE
from appliance.games.zero_engine.gm.npcs import attack_figures, reveal
from appliance.games.zero_engine.rules import follow_ups, pools
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state.events import Closed, Event, TurnUsed
from appliance.games.zero_engine.state.sheets import Npc
from appliance.games.zero_engine.state.waiting_rolls import NpcDue
from appliance.games.zero_engine.tables.vocabulary import Skill, Trait
from appliance.games.zero_engine.ui.common import (
    Decision,
    ask_modifier,
    ask_secret,
    known_npc,
    names,
)

registry = Registry[World, Event]()

_ANOTHER = "npc"
_KINDS = {Skill.MELEE: (Trait.STRIKE,), Skill.MARKSMANSHIP: (Trait.RANGED,)}


@registry.action("gm/attack", "NPC attack", submit="Attack")
def _attack(world: World, form: FormBuilder) -> Decision:
    npc = _standing(world, form)
    if not npc.attacks:
        raise Refusal(f"{npc.name} has no attack. Give it one with Edit.")
    form.title = f"{npc.name} attacks"
    target = _ask_target(world, form, npc)
    attacks = {attack.name: attack for attack in npc.attacks}
    options = [
        Option(value=name, label=name, note=attack_figures(a) if form.seat.sees_npc_figures else "")
        for name, a in attacks.items()
    ]
    attack = attacks[form.pick("attack", "With", options)]
    kind = (Trait.ATTACK, *_KINDS.get(attack.skill, ()))
    due = NpcDue(
        who=npc.id,
        name=f"{attack.name} → {world.name(target)}",
        dice=_pool(world, form, npc, attack.dice, attack.skill, *kind),
        target=target,
        damage=attack.damage,
        ap=attack.ap,
        ebb=attack.skill is Skill.EBB,
    )
    out = OutcomeBuilder(world, form.dice)
    if npc.hidden:
        form.preview(f"This reveals {npc.name}.")
        reveal(out, npc.id)
    out.add(TurnUsed(who=npc.id))
    return _roll_openly(out, form, due)


@registry.action("gm/npc-roll", "NPC roll", submit="Roll")
def _skill_roll(world: World, form: FormBuilder) -> Decision:
    npc = _standing(world, form)
    form.title = f"{npc.name} rolls"
    skills = {skill.value: skill.label for skill in sorted(Skill)}
    skill = Skill(form.pick("skill", "Skill", skills, default=Skill.OBSERVATION))
    rating = npc.attributes.get(skill.attribute, 0) + npc.skills.get(skill, 0)
    due = NpcDue(who=npc.id, name=skill.label, dice=_pool(world, form, npc, rating, skill))
    out = OutcomeBuilder(world, form.dice)
    if not (npc.hidden or ask_secret(form, "In secret", default=False)):
        return _roll_openly(out, form, due)
    # These dice get no line in the log, whose numbering would give a secret roll away.
    faces = tuple(face.value for face in form.dice.faces(due.dice))
    result = follow_ups.resolve_npc_roll(out, due, faces)
    thrown = " ".join(map(str, sorted(faces, reverse=True)))
    return out.outcome(f"{npc.name}: {due.name}, {result} ({thrown})", secret=True)


def _ask_target(world: World, form: FormBuilder, npc: Npc) -> str:
    """Other NPCs wait behind one choice, so that in any crowd an operative is one tap away."""
    others = names(tuple(each for each in world.foes() if each is not npc))
    more = {_ANOTHER: "Another NPC"} if others else {}
    target = form.pick("target", "Target", names(world.squad) | more)
    return form.pick("npc", "Which NPC", others) if target == _ANOTHER else target


def _standing(world: World, form: FormBuilder) -> Npc:
    npc = known_npc(world, form.given("who"), form.seat)
    if world.is_out(npc):
        raise Refusal(f"{npc.name} is down.")
    return npc


def _pool(world: World, form: FormBuilder, npc: Npc, base: int, skill: Skill, *kind: Trait) -> int:
    condition_terms = pools.condition_terms(
        world, npc, (Trait.ALL, Trait.SKILLS, skill, skill.attribute, *kind)
    )
    dice = base + ask_modifier(form) + sum(term.amount for term in condition_terms)
    dice = min(max(dice, 1), MOST_DICE)
    reasons = (f"{term.label} {signed(term.amount)}" for term in condition_terms)
    if form.seat.sees_npc_figures:
        form.preview(" · ".join((counted(dice, "die", "dice"), *reasons)))
    return dice


def _roll_openly(out: OutcomeBuilder, form: FormBuilder, due: NpcDue) -> Decision:
    name = out.world.name(due.who)
    out.add(Closed())
    if form.switch("real", "Throw real dice in the tray"):
        out.owe(due)
        out.figure = (str(due.dice), "die to throw" if due.dice == 1 else "dice to throw")
        out.note(due.name)
        return out.outcome(f"{name}: {due.name}", who=due.who)
    faces = form.dice.faces(due.dice)
    result = follow_ups.resolve_npc_roll(out, due, tuple(face.value for face in faces))
    headline = f"{name}: {due.name}, {result}"
    return out.outcome(headline, who=due.who, rolled=faces, subject=out.new_id())

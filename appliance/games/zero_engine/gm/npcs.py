"""Declares the actions that add, edit, reveal and remove NPCs (§29)."""

from collections.abc import Iterator, Sequence

from appliance.games.forms import Option
from appliance.games.game import Refusal
from appliance.games.kit.action_registry import Registry
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.model_fields import ask_fields
from appliance.games.kit.wording import counted, unused
from appliance.games.roles import GM_ONLY, GM_OR_KIOSK
from appliance.games.zero_engine.gm import npc_generator
from appliance.games.zero_engine.gm.table_schema import GM_TABLES
from appliance.games.zero_engine.rules import npc_rolls, turn_order
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state.events import Event
from appliance.games.zero_engine.state.sheets import MOST_NPC_HEALTH, Npc, NpcAttack
from appliance.games.zero_engine.tables.schema import MOST_COUNT
from appliance.games.zero_engine.tables.vocabulary import Attribute, Skill
from appliance.games.zero_engine.ui.common import (
    Decision,
    Rated,
    ask_ratings,
    ask_secret,
    known_npc,
    need_room,
)

registry = Registry[World, Event]()


MOST_NPCS = 60
MOST_AT_ONCE = 12
MOST_ATTACKS = 4

_ATTACK_SKILLS = (Skill.MELEE, Skill.MARKSMANSHIP, Skill.EBB)
_HIDE = "Hidden until revealed"


@registry.action("gm/npc-add", "Add NPCs", by=GM_OR_KIOSK, submit="Add")
def _add(world: World, form: FormBuilder) -> Decision:
    need_gm(form)
    options = [
        Option(value=name, label=name, note=f"threat {kind.threat}")
        for name, kind in GM_TABLES.archetypes.items()
    ]
    archetype = form.pick("archetype", "Archetype", options)
    count = form.number("count", "How many", 1, 1, MOST_AT_ONCE)
    name = form.words("name", "Name, if it has one", longest=36) or archetype
    hidden = ask_secret(form, _HIDE, default=False)
    out = _with_room(world, form, count)
    for _ in range(count):
        free = unused(name, _taken(out))
        npc = npc_generator.from_archetype(out.new_id(), free, GM_TABLES.archetypes[archetype])
        npc = npc.replace(species=archetype)
        _enter(out, npc.replace(hidden=hidden))
    attacks = (f"{attack.name}: {attack_figures(world, attack)}" for attack in npc.attacks)
    form.preview(f"Health {npc.most_health}, armour {npc.armour}", *attacks)
    return out.outcome(f"{count} × {name} added", secret=hidden)


@registry.action("gm/group", "Group Generator", by=GM_OR_KIOSK, submit="Generate")
def _group(world: World, form: FormBuilder) -> Decision:
    need_gm(form)
    kind = form.pick("group", "Group", GM_TABLES.groups.keys())
    threat = form.number("threat", "Threat", 2, 1, npc_generator.MOST_THREAT)
    count = form.number("count", "How many", 4, 1, MOST_AT_ONCE)
    hidden = ask_secret(form, _HIDE, default=False)
    form.preview(npc_generator.gains_in_words(threat))
    out = _with_room(world, form, count)
    for _ in range(count):
        group = GM_TABLES.groups[kind]
        npc = npc_generator.from_group(out.new_id(), group, threat, form.dice, _taken(out))
        _enter(out, npc.replace(hidden=hidden, species=kind, mob=kind))
    return out.outcome(f"{count} × {kind} added", secret=hidden)


@registry.action("gm/npc-new", "New NPC", by=GM_OR_KIOSK, submit="Add")
def _new(world: World, form: FormBuilder) -> Decision:
    need_gm(form)
    out = _with_room(world, form, 1)
    blank = npc_generator.from_archetype(out.new_id(), "Stranger", GM_TABLES.archetypes["Civilian"])
    hidden = ask_secret(form, _HIDE, default=False)
    npc = _ask_npc(world, blank, form).replace(hidden=hidden)
    _enter(out, npc)
    return out.outcome(f"{npc.name} added", secret=hidden)


@registry.action("gm/npc-edit", "Edit the NPC", by=GM_OR_KIOSK, submit="Save", edits=True)
def _edit(world: World, form: FormBuilder) -> Decision:
    npc = known_npc(world, form.given("who"), form.actor)
    need_gm(form)
    out = OutcomeBuilder(world, form.dice)
    out.edit(npc.id, **dict(_ask_npc(world, npc, form)))
    return out.outcome(f"{npc.name} edited", secret=npc.hidden)


@registry.action("gm/reveal", "Reveal NPCs", submit="Reveal", by=GM_ONLY)
def _reveal(world: World, form: FormBuilder) -> Decision:
    hidden = {npc.id: npc.name for npc in world.state.npcs.values() if npc.hidden}
    chosen = form.several("who", "Who", hidden, default=hidden)
    if not chosen:
        raise Refusal("Choose a hidden NPC.")
    out = OutcomeBuilder(world, form.dice)
    for who in chosen:
        reveal(out, who)
    return out.outcome(f"Revealed: {', '.join(hidden[who] for who in chosen)}")


@registry.action("gm/npc-remove", "Remove NPCs", by=GM_OR_KIOSK, submit="Remove")
def _remove(world: World, form: FormBuilder) -> Decision:
    need_gm(form)
    known = {npc.id: npc for npc in world.known_npcs(form.actor)}
    fallen = [who for who, npc in known.items() if world.is_out(npc)]
    chosen = form.several("who", "Who", {who: npc.name for who, npc in known.items()}, fallen)
    if not chosen:
        raise Refusal("Choose an NPC.")
    out = OutcomeBuilder(world, form.dice)
    for who in chosen:
        out.leave(who)
    secret = any(known[who].hidden for who in chosen)
    return out.outcome(f"{counted(len(chosen), 'NPC')} removed", secret=secret)


def reveal(out: OutcomeBuilder, who: str) -> None:
    if out.state.npcs[who].hidden:
        turn_order.bring_into_view(out, out.state.npcs[who])
        _join_any_fight(out, out.state.npcs[who])


def attack_figures(world: World, attack: NpcAttack) -> str:
    damage, flux = npc_rolls.least_damage(world, attack), npc_rolls.flux_cost(world, attack)
    figures = f"{counted(attack.dice, 'die', 'dice')}, DMG {damage}, AP {attack.ap}"
    return f"{figures}, {flux} Flux" if flux else figures


def need_gm(form: FormBuilder) -> None:
    if not form.actor.sees_npc_figures:
        raise Refusal("NPCs are the GM's: use the GM's phone, or hold the GM's button.")


def _with_room(world: World, form: FormBuilder, more: int) -> OutcomeBuilder:
    need_room(world.state.npcs, more, MOST_NPCS, "NPCs")
    return OutcomeBuilder(world, form.dice)


def _taken(out: OutcomeBuilder) -> set[str]:
    return {each.name for each in (*out.state.npcs.values(), *out.state.operatives.values())}


def _enter(out: OutcomeBuilder, npc: Npc) -> None:
    out.join(npc)
    _join_any_fight(out, npc)


def _join_any_fight(out: OutcomeBuilder, npc: Npc) -> None:
    if out.state.fight and not npc.hidden:
        turn_order.join_fight(out, npc)


def _ask_npc(world: World, npc: Npc, form: FormBuilder) -> Npc:
    lost = min(npc.wounds, npc.most_health)
    npc = ask_fields(form, npc, "name", "most_health")
    wounds = min(form.number("wounds", "Health lost", lost, 0, MOST_NPC_HEALTH), npc.most_health)
    npc = ask_fields(form, npc, "armour", "threat", "flux", "mob").replace(
        wounds=wounds,
        attacks=tuple(_attacks(npc.attacks, form)),
        attributes=_rated(npc.attributes, ask_ratings(form, Attribute, npc.attributes)),
        skills=_rated(npc.skills, ask_ratings(form, Skill, npc.skills)),
    )
    npc = ask_fields(form, npc, "note") if form.actor.is_gm else npc
    if not npc.name:
        raise Refusal("An NPC needs a name.")
    if any(each.name == npc.name for each in world.state.operatives.values()):
        raise Refusal(f"The squad already has a {npc.name}.")
    if len({attack.name for attack in npc.attacks}) < len(npc.attacks):
        raise Refusal("Two attacks have the same name.")
    return npc


def _rated(before: dict[Rated, int], asked: dict[Rated, int]) -> dict[Rated, int]:
    return {word: rating for word, rating in asked.items() if rating or word in before}


def _attacks(now: Sequence[NpcAttack], form: FormBuilder) -> Iterator[NpcAttack]:
    """Naming a blank attack opens its fields, and clearing a name drops the attack."""
    for index in range(MOST_ATTACKS):
        key, label = f"attack-{index + 1}", f"Attack {index + 1}"
        was = now[index] if index < len(now) else None
        name = form.words(key, label, was.name if was else "")
        if not name and was is None:
            return
        if name:
            was = was or NpcAttack(name=name, dice=4, damage=2)
            yield NpcAttack(
                name=name,
                skill=form.choose(f"{key}-skill", f"{label}: skill", _ATTACK_SKILLS, was.skill),
                dice=form.number(f"{key}-dice", f"{label}: dice", was.dice, 1, MOST_COUNT),
                damage=form.number(f"{key}-damage", f"{label}: DMG", was.damage, 0, MOST_COUNT),
                ap=form.number(f"{key}-ap", f"{label}: AP", was.ap, 0, MOST_COUNT),
            )

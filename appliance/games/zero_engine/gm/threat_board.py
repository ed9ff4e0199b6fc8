"""Provides the Threat Board and NPCs' rolls (§30). Players see who stands, and no figure."""

from collections.abc import Iterable

from appliance.games.forms import Entries, Option
from appliance.games.game import Refusal
from appliance.games.kit.action_registry import Registry
from appliance.games.kit.buttons import fill
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.wording import counted, joined, signed
from appliance.games.roles import GM_OR_KIOSK, KIOSK, SHARED_SCREENS, Actor
from appliance.games.views import Button, Do, Fill, Go, Page, Row, Section, Stat, Term, Tone
from appliance.games.zero_engine.gm.npcs import attack_figures, need_gm, reveal
from appliance.games.zero_engine.gm.table_schema import GM_TABLES
from appliance.games.zero_engine.rules import npc_rolls, npc_turns, turn_order
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state.events import Aimed, Closed, Event, TurnUsed
from appliance.games.zero_engine.state.sheets import MOST_MORALE, Npc, NpcAttack
from appliance.games.zero_engine.state.waiting_rolls import NpcDue
from appliance.games.zero_engine.tables.vocabulary import Skill, Track
from appliance.games.zero_engine.ui import people
from appliance.games.zero_engine.ui.common import (
    Decision,
    ask_modifier,
    ask_secret,
    known_npc,
    names,
)

registry = Registry[World, Event]()

SUPPRESSED = "Suppressed"
_GMS_ACTIONS = (
    "gm/npc-add",
    "gm/group",
    "gm/npc-new",
    "gm/npc-edit",
    "gm/npc-remove",
    "gm/bearing",
)


@registry.action("gm/bearing", "Morale and stance", by=GM_OR_KIOSK, submit="Save", edits=True)
def _bearing(world: World, form: FormBuilder) -> Decision:
    npc = known_npc(world, form.given("who"), form.actor)
    need_gm(form)
    form.title = f"{npc.name}: morale and stance"
    out = OutcomeBuilder(world, form.dice)
    stance = form.pick("stance", "Stance", GM_TABLES.stances, npc.stance)
    out.edit(npc.id, stance=stance)
    out.mark(
        npc.id, SUPPRESSED, form.switch("suppressed", SUPPRESSED, SUPPRESSED in npc.conditions)
    )
    if form.actor.is_gm:
        morale = form.number("morale", "Morale", npc.morale, 0, MOST_MORALE)
        out.edit(npc.id, morale=morale, intent=form.words("intent", "Intent", npc.intent, 120))
    return out.outcome(f"{npc.name}: {stance.lower()}", secret=form.actor.is_gm)


@registry.page("gm/threats", by=SHARED_SCREENS)
def _board(world: World, _: str, actor: Actor) -> Page:
    npcs = sorted(world.known_npcs(actor), key=world.is_out)
    buttons: list[Button] = [
        Fill(label="Add NPCs", action="gm/npc-add"),
        Fill(label="Generate a group", action="gm/group"),
        Fill(label="New NPC in full", action="gm/npc-new"),
        Go(label="Turn order", page="order"),
    ]
    if any(npc.hidden for npc in npcs):
        buttons.append(Fill(label="Reveal", action="gm/reveal"))
    if npcs:
        buttons.append(Fill(label="Remove", action="gm/npc-remove"))
    locked = "To change NPCs, use the GM's phone or hold the GM's button."
    section = Section(
        text=joined("" if npcs else "No NPC is in play.", locked if actor == KIOSK else "", by=" "),
        buttons=_open_to(actor, buttons),
        rows=tuple(_row(world, npc, actor) for npc in npcs),
    )
    return Page(title="Threat Board", sections=(section,))


def _open_to(actor: Actor, buttons: Iterable[Button]) -> tuple[Button, ...]:
    """Leave out the buttons that this actor would only be refused."""
    return tuple(
        each
        for each in buttons
        if actor.sees_npc_figures or isinstance(each, Go) or each.action not in _GMS_ACTIONS
    )


def _row(world: World, npc: Npc, actor: Actor) -> Row:
    secrets = (npc.intent, npc.secret_roll and f"Secret roll: {npc.secret_roll}")
    return Row(
        title=npc.name,
        portrait=people.portrait(npc),
        note=joined(npc.stance, *(secrets if actor.is_gm else ())),
        stats=_figures(world, npc, actor),
        tags=(*(["Hidden"] if npc.hidden else []), *world.conditions(npc)),
        tap=Go(label=npc.name, page=f"gm/npc:{npc.id}"),
        buttons=() if world.is_out(npc) or not actor.plays else _open_to(actor, _moves(npc)),
        tone=Tone.BAD if world.is_out(npc) else Tone.PLAIN,
    )


def _moves(npc: Npc) -> tuple[Button, ...]:
    return (
        fill("Attack", "gm/attack", npc).replace(tone=Tone.WARNING),
        Go(label="Damage", page=f"damage:{npc.id}"),
        fill("Stance", "gm/bearing", npc),
    )


def _figures(world: World, npc: Npc, actor: Actor) -> tuple[Stat, ...]:
    health = world.current(npc, Track.HEALTH)
    tone = Tone.BAD if health == 0 else Tone.WARNING if npc.wounds else Tone.PLAIN
    if not actor.is_gm:
        looks = "Down" if health == 0 else "Hurt" if npc.wounds else "Unhurt"
        return (Stat(label="Looks", value=looks, tone=tone),)
    nerve = Tone.PLAIN if npc.morale > 1 else Tone.BAD
    return (
        Stat(label="Health", value=health, most=npc.most_health, tone=tone),
        Stat(label="Morale", value=npc.morale, most=MOST_MORALE, tone=nerve),
        Stat(label="Armour", value=npc.armour),
        Stat(label="Threat", value=npc.threat),
    )


@registry.page("gm/npc", by=SHARED_SCREENS)
def _npc_page(world: World, who: str, actor: Actor) -> Page:
    npc = known_npc(world, who, actor)
    row = _row(world, npc, actor)
    this: Entries = {"who": who}
    only: Entries = {"who": (who,)}
    standing = not world.is_out(npc)
    while_standing = (
        Fill(label="Roll", action="gm/npc-roll", entries=this),
        Fill(label="Conditions", action="gm/conditions", entries=only),
    )
    buttons = (
        *row.buttons,
        *(while_standing if standing else ()),
        Fill(label="Edit", action="gm/npc-edit", entries=this),
        *([Do(label="Reveal", action="gm/reveal", entries=only)] if npc.hidden else []),
        Do(label="Remove", action="gm/npc-remove", entries=only, tone=Tone.BAD),
    )
    state = joined(row.note, *row.tags)
    sections = [Section(text=state, stats=row.stats, buttons=_open_to(actor, buttons))]
    if actor.is_gm:
        sections.append(_statline(world, npc, standing))
    return Page(title=npc.name, sections=tuple(sections))


def _statline(world: World, npc: Npc, standing: bool) -> Section:
    ratings = {
        **{attribute.short: rating for attribute, rating in npc.attributes.items()},
        **{skill.label: rating for skill, rating in npc.skills.items() if rating},
        **({"Flux": npc.flux} if npc.flux else {}),
    }
    stats = tuple(Stat(label=label, value=rating) for label, rating in ratings.items())
    attacks = tuple(_attack_row(world, npc, attack, standing) for attack in npc.attacks)
    return Section(title="Statline", text=npc.note, stats=stats, rows=attacks)


def _attack_row(world: World, npc: Npc, attack: NpcAttack, standing: bool) -> Row:
    use = fill("Attack", "gm/attack", npc, attack=attack.name)
    return Row(title=attack.name, note=attack_figures(world, attack), tap=use if standing else None)


_ANOTHER = "npc"


@registry.action("gm/attack", "NPC attack", by=GM_OR_KIOSK, submit="Attack")
def _attack(world: World, form: FormBuilder) -> Decision:
    npc = _standing(world, form)
    usual = npc_turns.attacker(world, npc)
    if usual is None:
        lacks = "has too little Flux" if npc.attacks else "has no attack. Give it one with Edit"
        raise Refusal(f"{npc.name} {lacks}.")
    form.title = f"{npc.name} attacks"
    target = _ask_target(world, form, npc, usual.target)
    attacks, figures = npc_rolls.usable_attacks(world, npc), form.actor.sees_npc_figures
    options = [
        Option(value=name, label=name, note=attack_figures(world, each) if figures else "")
        for name, each in attacks.items()
    ]
    attack = attacks[form.pick("attack", "With", options, usual.attack.name)]
    dice = _pool(form, attack.dice, npc_rolls.attack_terms(world, npc, attack, target))
    out = OutcomeBuilder(world, form.dice)
    if npc.hidden:
        form.preview(f"This reveals {npc.name}.")
        reveal(out, npc.id)
    elif turn_order.following(world) == npc.id:
        turn_order.next_turn(out)
    out.add(TurnUsed(who=npc.id))
    out.add(Aimed(who=npc.id, target=target, attack=attack.name))
    return _roll_openly(out, form, npc_rolls.begin_attack(out, npc, attack, target, dice))


@registry.action("gm/npc-roll", "NPC roll", by=GM_OR_KIOSK, submit="Roll")
def _skill_roll(world: World, form: FormBuilder) -> Decision:
    npc = _standing(world, form)
    form.title = f"{npc.name} rolls"
    skill = form.choose("skill", "Skill", sorted(Skill), default=Skill.OBSERVATION)
    dice = _pool(form, npc_rolls.rating_of(npc, skill), npc_rolls.penalties(world, npc, skill))
    due = NpcDue(who=npc.id, name=skill.label, dice=dice, skill=skill)
    out = OutcomeBuilder(world, form.dice)
    if not (npc.hidden or ask_secret(form, "In secret", default=False)):
        return _roll_openly(out, form, due)
    # These dice get no line in the log, whose numbering would give a secret roll away.
    faces = tuple(face.value for face in form.dice.faces(due.dice))
    thrown = " ".join(map(str, sorted(faces, reverse=True)))
    result = f"{due.name}, {npc_rolls.resolve(out, due, faces)} ({thrown})"
    out.edit(npc.id, secret_roll=result)
    return out.outcome(f"{npc.name}: {result}", secret=True)


def _ask_target(world: World, form: FormBuilder, npc: Npc, usual: str | None) -> str:
    """Other NPCs wait behind one choice, so that in any crowd an operative is one tap away."""
    others = names(each for each in world.foes() if each is not npc)
    more = {_ANOTHER: "Another NPC"} if others else {}
    default = _ANOTHER if usual in others else usual
    target = form.pick("target", "Target", names(world.squad) | more, default)
    return form.pick("npc", "Which NPC", others, usual) if target == _ANOTHER else target


def _standing(world: World, form: FormBuilder) -> Npc:
    npc = known_npc(world, form.given("who"), form.actor)
    if world.is_out(npc):
        raise Refusal(f"{npc.name} is down.")
    return npc


def _pool(form: FormBuilder, base: int, penalties: list[Term]) -> int:
    dice = npc_rolls.pool(base + ask_modifier(form), penalties)
    reasons = (f"{term.label} {signed(term.amount)}" for term in penalties)
    if form.actor.sees_npc_figures:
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
    result = npc_rolls.resolve(out, due, tuple(face.value for face in faces))
    headline = f"{name}: {due.name}, {result}"
    return out.outcome(headline, who=due.who, rolled=faces, subject=out.new_id())

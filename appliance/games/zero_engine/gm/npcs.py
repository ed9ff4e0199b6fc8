"""Bringing NPCs in and taking them out: archetypes, groups and the full editor (§29)."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from appliance.games.forms import Option
from appliance.games.game import Refusal
from appliance.games.kit.actions import Actions
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.party.fields import edited
from appliance.games.kit.wording import counted
from appliance.games.values import Seat
from appliance.games.zero_engine import combat
from appliance.games.zero_engine.booking import Booking
from appliance.games.zero_engine.events import Event
from appliance.games.zero_engine.gm import statlines
from appliance.games.zero_engine.gm.asking import ask_secret, known_npc, known_npcs, need_room
from appliance.games.zero_engine.gm.sourcebook import SOURCEBOOK
from appliance.games.zero_engine.names import Attribute, Skill
from appliance.games.zero_engine.sheets import MOST_RATING, Npc, NpcAttack
from appliance.games.zero_engine.touch.common import Decided
from appliance.games.zero_engine.world import World

actions = Actions[World, Event]()

Rated = TypeVar("Rated", Attribute, Skill)

MOST_NPCS = 60
MOST_AT_ONCE = 12
MOST_ATTACKS = 4
MOST_FIGURE = 30

_HIDE = "Hidden until revealed"
_ATTACK_SKILLS = {
    skill.value: skill.label for skill in (Skill.MELEE, Skill.MARKSMANSHIP, Skill.EBB)
}


@actions.add("gm/npc-add", "Add NPCs", submit="Add")
def _add(world: World, form: FormBuilder) -> Decided:
    figures = form.seat.sees_npc_figures
    options = [
        Option(value=name, label=name, note=f"threat {kind.threat}" if figures else "")
        for name, kind in SOURCEBOOK.archetypes.items()
    ]
    archetype = form.pick("archetype", "Archetype", options)
    count = form.number("count", "How many", 1, 1, MOST_AT_ONCE)
    name = form.words("name", "Name, if it has one", longest=36) or archetype
    hidden = ask_secret(form, _HIDE, default=False)
    book = _with_room(world, form, count)
    for _ in range(count):
        unused = statlines.unused(name, _taken(book))
        npc = statlines.from_archetype(book.new_id(), unused, SOURCEBOOK.archetypes[archetype])
        _enter(book, npc.replace(hidden=hidden))
    if figures:
        attacks = map(attack_line, npc.attacks)
        form.preview(f"Health {npc.most_health}, armour {npc.armour}", *attacks)
    return book.outcome(f"{count} × {name} added", secret=hidden)


@actions.add("gm/group", "Group Generator", submit="Generate")
def _group(world: World, form: FormBuilder) -> Decided:
    _need_figures(form)
    kind = form.pick("group", "Group", SOURCEBOOK.groups.keys())
    threat = form.number("threat", "Threat", 2, 1, statlines.MOST_THREAT)
    count = form.number("count", "How many", 4, 1, MOST_AT_ONCE)
    hidden = ask_secret(form, _HIDE, default=False)
    form.preview(statlines.gains_in_words(threat))
    book = _with_room(world, form, count)
    for _ in range(count):
        group = SOURCEBOOK.groups[kind]
        npc = statlines.from_group(book.new_id(), group, threat, form.dice, _taken(book))
        _enter(book, npc.replace(hidden=hidden))
    return book.outcome(f"{count} × {kind} added", secret=hidden)


@actions.add("gm/npc-new", "New NPC", submit="Add")
def _new(world: World, form: FormBuilder) -> Decided:
    _need_figures(form)
    book = _with_room(world, form, 1)
    blank = statlines.from_archetype(book.new_id(), "Stranger", SOURCEBOOK.archetypes["Civilian"])
    hidden = ask_secret(form, _HIDE, default=False)
    npc = _filled_in(blank, form).replace(hidden=hidden)
    _enter(book, npc)
    return book.outcome(f"{npc.name} added", secret=hidden)


@actions.add("gm/npc-edit", "Edit the NPC", submit="Save", edits=True)
def _edit(world: World, form: FormBuilder) -> Decided:
    npc = known_npc(world, form.given("who"), form.seat)
    _need_figures(form)
    book = Booking(world, form.dice)
    book.edit(npc.id, **dict(_filled_in(npc, form)))
    return book.outcome(f"{npc.name} edited", secret=npc.hidden)


@actions.add("gm/reveal", "Reveal NPCs", submit="Reveal", gm_only=True)
def _reveal(world: World, form: FormBuilder) -> Decided:
    hidden = {npc.id: npc.name for npc in world.state.npcs.values() if npc.hidden}
    chosen = form.several("who", "Who", hidden, default=hidden)
    if not chosen:
        raise Refusal("Choose a hidden NPC.")
    book = Booking(world, form.dice)
    for who in chosen:
        reveal(book, who)
    return book.outcome(f"Revealed: {', '.join(hidden[who] for who in chosen)}")


@actions.add("gm/npc-remove", "Remove NPCs", submit="Remove")
def _remove(world: World, form: FormBuilder) -> Decided:
    known = {npc.id: npc for npc in known_npcs(world, form.seat)}
    fallen = [who for who, npc in known.items() if world.is_out(npc)]
    chosen = form.several("who", "Who", {who: npc.name for who, npc in known.items()}, fallen)
    if not chosen:
        raise Refusal("Choose an NPC.")
    book = Booking(world, form.dice)
    for who in chosen:
        book.leave(who)
    secret = any(known[who].hidden for who in chosen)
    return book.outcome(f"{counted(len(chosen), 'NPC')} removed", secret=secret)


def reveal(book: Booking, who: str) -> None:
    if book.state.npcs[who].hidden:
        book.edit(who, hidden=False)
        _join_any_fight(book, book.state.npcs[who])


def attack_line(attack: NpcAttack) -> str:
    return f"{attack.name}: {attack_figures(attack)}"


def attack_figures(attack: NpcAttack) -> str:
    return f"{counted(attack.dice, 'die', 'dice')}, DMG {attack.damage}, AP {attack.ap}"


def _need_figures(form: FormBuilder) -> None:
    if not form.seat.sees_npc_figures:
        raise Refusal("An NPC's figures are the GM's: use the GM's phone, or hold the GM's button.")


def _with_room(world: World, form: FormBuilder, more: int) -> Booking:
    need_room(world.state.npcs, more, MOST_NPCS, "NPCs")
    return Booking(world, form.dice)


def _taken(book: Booking) -> set[str]:
    return {npc.name for npc in book.state.npcs.values()}


def _enter(book: Booking, npc: Npc) -> None:
    book.join(npc)
    _join_any_fight(book, npc)


def _join_any_fight(book: Booking, npc: Npc) -> None:
    if book.state.fight and not npc.hidden:
        combat.join_fight(book, npc)


def _filled_in(npc: Npc, form: FormBuilder) -> Npc:
    """The full editor."""
    name = form.words("name", "Name", npc.name)
    most = form.number("most_health", "Full Health", npc.most_health, 1, 999)
    wounds = form.number("wounds", "Health lost", min(npc.wounds, npc.most_health), 0, 999)
    npc = edited(form, npc, "armour", "threat", "flux")
    attacks = tuple(_attacks(npc.attacks, form))
    attributes = _ratings(form, list(Attribute), npc.attributes)
    skills = _ratings(form, list(Skill), npc.skills)
    note = form.words("note", "Notes", npc.note, 200) if form.seat is Seat.GM else npc.note
    if not name:
        raise Refusal("An NPC needs a name.")
    if len({attack.name for attack in attacks}) < len(attacks):
        raise Refusal("Two attacks have the same name.")
    return npc.replace(
        name=name,
        most_health=most,
        wounds=min(wounds, most),
        attacks=attacks,
        attributes=attributes,
        skills=skills,
        note=note,
    )


def _ratings(
    form: FormBuilder, words: Sequence[Rated], now: Mapping[Rated, int]
) -> dict[Rated, int]:
    asked = {
        word: form.number(word, word.label, now.get(word, 0), 0, MOST_RATING) for word in words
    }
    return {word: rating for word, rating in asked.items() if rating or word in now}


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
            skill = form.pick(f"{key}-skill", f"{label}: skill", _ATTACK_SKILLS, was.skill)
            yield NpcAttack(
                name=name,
                skill=Skill(skill),
                dice=form.number(f"{key}-dice", f"{label}: dice", was.dice, 1, MOST_FIGURE),
                damage=form.number(f"{key}-damage", f"{label}: DMG", was.damage, 0, MOST_FIGURE),
                ap=form.number(f"{key}-ap", f"{label}: AP", was.ap, 0, MOST_FIGURE),
            )

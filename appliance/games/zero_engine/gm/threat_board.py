"""The NPC Threat Board (§30). Players see who stands and how they look, and no figure."""

from appliance.games.forms import Entries
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.registry import Registry
from appliance.games.values import Seat
from appliance.games.views import Button, Do, Fill, Go, Page, Row, Section, Stat, Tone
from appliance.games.zero_engine.gm.npcs import attack_figures
from appliance.games.zero_engine.gm.table_schema import GM_TABLES
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state.events import Event
from appliance.games.zero_engine.state.sheets import MOST_MORALE, Npc, NpcAttack
from appliance.games.zero_engine.tables.vocabulary import Track
from appliance.games.zero_engine.ui.common import Decision, joined, known_npc, known_npcs

registry = Registry[World, Event]()

SUPPRESSED = "Suppressed"


@registry.action("gm/bearing", "Morale and stance", submit="Save", edits=True)
def _bearing(world: World, form: FormBuilder) -> Decision:
    npc = known_npc(world, form.given("who"), form.seat)
    form.title = f"{npc.name}: morale and stance"
    out = OutcomeBuilder(world, form.dice)
    stance = form.pick("stance", "Stance", GM_TABLES.stances, npc.stance)
    out.edit(npc.id, stance=stance)
    out.mark(
        npc.id, SUPPRESSED, form.switch("suppressed", SUPPRESSED, SUPPRESSED in npc.conditions)
    )
    if form.seat is Seat.GM:
        morale = form.number("morale", "Morale", npc.morale, 0, MOST_MORALE)
        out.edit(npc.id, morale=morale, intent=form.words("intent", "Intent", npc.intent, 120))
    return out.outcome(f"{npc.name}: {stance.lower()}", secret=form.seat is Seat.GM)


@registry.page("gm/threats")
def _board(world: World, _: str, seat: Seat) -> Page:
    npcs = sorted(known_npcs(world, seat), key=world.is_out)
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
    section = Section(
        text="" if npcs else "No NPC is in play.",
        buttons=tuple(buttons),
        rows=tuple(_row(world, npc, seat) for npc in npcs),
    )
    return Page(title="Threat Board", sections=(section,))


def _row(world: World, npc: Npc, seat: Seat) -> Row:
    return Row(
        title=npc.name,
        note=joined(npc.stance, npc.intent if seat is Seat.GM else ""),
        stats=_figures(world, npc, seat),
        tags=(*(["Hidden"] if npc.hidden else []), *world.conditions(npc)),
        tap=Go(label=npc.name, page=f"gm/npc:{npc.id}"),
        buttons=() if world.is_out(npc) or seat is Seat.WATCHER else _moves(npc),
        tone=Tone.BAD if world.is_out(npc) else Tone.PLAIN,
    )


def _moves(npc: Npc) -> tuple[Button, ...]:
    this: Entries = {"who": npc.id}
    return (
        Fill(label="Attack", action="gm/attack", entries=this, tone=Tone.WARNING),
        Go(label="Damage", page=f"damage:{npc.id}"),
        Fill(label="Stance", action="gm/bearing", entries=this),
    )


def _figures(world: World, npc: Npc, seat: Seat) -> tuple[Stat, ...]:
    health = world.current(npc, Track.HEALTH)
    tone = Tone.BAD if health == 0 else Tone.WARNING if npc.wounds else Tone.PLAIN
    if seat is not Seat.GM:
        looks = "Down" if health == 0 else "Hurt" if npc.wounds else "Unhurt"
        return (Stat(label="Looks", value=looks, tone=tone),)
    nerve = Tone.PLAIN if npc.morale > 1 else Tone.BAD
    return (
        Stat(label="Health", value=health, most=npc.most_health, tone=tone),
        Stat(label="Morale", value=npc.morale, most=MOST_MORALE, tone=nerve),
        Stat(label="Armour", value=npc.armour),
        Stat(label="Threat", value=npc.threat),
    )


@registry.page("gm/npc")
def _npc_page(world: World, who: str, seat: Seat) -> Page:
    npc = known_npc(world, who, seat)
    row = _row(world, npc, seat)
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
    sections = [Section(text=state, stats=row.stats, buttons=buttons)]
    if seat is Seat.GM:
        sections.append(_statline(npc, standing))
    return Page(title=npc.name, sections=tuple(sections))


def _statline(npc: Npc, standing: bool) -> Section:
    ratings = {
        **{attribute.short: rating for attribute, rating in npc.attributes.items()},
        **{skill.label: rating for skill, rating in npc.skills.items() if rating},
        **({"Flux": npc.flux} if npc.flux else {}),
    }
    stats = tuple(Stat(label=label, value=rating) for label, rating in ratings.items())
    attacks = tuple(_attack_row(npc, attack, standing) for attack in npc.attacks)
    return Section(title="Statline", text=npc.note, stats=stats, rows=attacks)


def _attack_row(npc: Npc, attack: NpcAttack, standing: bool) -> Row:
    use = Fill(label="Attack", action="gm/attack", entries={"who": npc.id, "attack": attack.name})
    return Row(title=attack.name, note=attack_figures(attack), tap=use if standing else None)

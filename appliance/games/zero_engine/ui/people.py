"""Describes operatives and NPCs at a glance, for the name keys and the turn order."""

from collections.abc import Collection, Iterator

from appliance.games.kit.wording import joined
from appliance.games.views import Button, Do, Go, Person, Portrait, Tone
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state.campaign import Fight, Sheet
from appliance.games.zero_engine.state.sheets import CarriedWeapon, Injury, Npc, Operative
from appliance.games.zero_engine.tables.vocabulary import BROKEN, Track
from appliance.games.zero_engine.ui.common import stress_stat, track_stat


def portrait(sheet: Sheet) -> Portrait:
    species = sheet.species if isinstance(sheet, Npc) else sheet.race
    return Portrait(seed=sheet.id, species=species or "")


def person(world: World, sheet: Sheet) -> Person:
    if isinstance(sheet, Npc):
        return _npc(world, sheet)
    health = () if sheet.on_paper else (track_stat(world, sheet, Track.HEALTH),)
    stress = stress_stat(sheet.stress).replace(most=None)
    danger, tone = _danger(world, sheet)
    return Person(
        name=sheet.name,
        portrait=portrait(sheet),
        stats=(*health, stress),
        condition=danger,
        tone=tone,
        out=sheet.dead,
        tap=Go(label=sheet.name, page=f"operative:{sheet.id}"),
    )


def _danger(world: World, operative: Operative) -> tuple[str, Tone]:
    """Return the gravest thing that is wrong with them."""
    if operative.dead:
        return "Dead", Tone.BAD
    if any(injury.limit for injury in operative.all(Injury)):
        return "Dying", Tone.BAD
    conditions = world.conditions(operative)
    known = world.rules.conditions
    for name in conditions:
        if name == BROKEN or (name in known and known[name].harm):
            return name, Tone.BAD
    if conditions:
        return conditions[-1], Tone.WARNING
    if any(weapon.dry and weapon.equipped for weapon in operative.all(CarriedWeapon)):
        return "No ammo", Tone.WARNING
    return "", Tone.PLAIN


def _npc(world: World, npc: Npc) -> Person:
    """Players see that it is hurt. How badly would tell them its Health."""
    out = world.is_out(npc)
    looks = joined("Hurt" if npc.wounds else "", *world.conditions(npc)[-1:], by=", ")
    return Person(
        name=npc.name,
        portrait=portrait(npc),
        condition="Down" if out else looks or "Unhurt",
        tone=Tone.BAD if npc.wounds else Tone.WARNING if looks else Tone.PLAIN,
        enemy=True,
        out=out,
        tap=Go(label=npc.name, page=f"gm/npc:{npc.id}"),
    )


def turn_order(
    world: World,
    fight: Fight,
    throwers: Collection[str],
    attacker: str | None,
    targets: Collection[str],
) -> Iterator[Person]:
    """Yield everyone in sight. A tap on one of the other side aims `attacker`'s next attack."""
    placed = (place.who for place in fight.order)
    present = (*(each.id for each in world.squad), *(each.id for each in world.foes()))
    aiming = world.state.find(attacker)
    for who in dict.fromkeys((*placed, *present)):
        sheet = world.state.find(who)
        if sheet is None or sheet.hidden:
            continue
        shown = person(world, sheet)
        tap: Button | None = shown.tap
        if aiming and aiming.kind != sheet.kind and not shown.out:
            tap = Do(label=sheet.name, action="target", entries={"target": who})
        acting = who in throwers and not shown.out
        yield shown.replace(acting=acting, targeted=who in targets and not shown.out, tap=tap)

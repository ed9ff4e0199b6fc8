"""Says in a word or two what a roll did, and how grave a crisis is."""

from collections.abc import Iterator, Mapping, Sequence

from appliance.games.kit.wording import joined, listed
from appliance.games.views import Grade, Headline, Tone
from appliance.games.zero_engine.rules import contests, results
from appliance.games.zero_engine.rules.dice import successes
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state import events as e
from appliance.games.zero_engine.state.campaign import Sheet
from appliance.games.zero_engine.state.sheets import Npc
from appliance.games.zero_engine.state.waiting_rolls import ArmourDue, Attack, Casting
from appliance.games.zero_engine.tables.vocabulary import BROKEN, Track

_LAST_MINOR_INSTABILITY, _FIRST_CRITICAL_INSTABILITY = 11, 24  # These are the book's bands (§12).
_MOST_NAMED = 2  # More names than this would be too small to read across the table.


def of_roll(world: World, roll: e.Roll) -> Headline | None:
    """Return None if the number of successes says it all."""
    intent = roll.intent
    dealt = {who: lost for who, lost in roll.health_lost.items() if who != intent.who or lost < 0}
    fallen = _of_fallen(world, dealt)
    armoured = [who for who in _owing_armour(world, roll.id) if who != intent.who]
    hit = fallen or _of_harm(world, roll.damage, dealt, armoured)
    if hit is None and isinstance(intent.task, Casting):
        failed = successes(roll.faces) < results.needed(world, intent.task)
        hit = Headline(text="Fails", tone=Tone.BAD) if failed else None
    hit = contests.verdict(world, intent) or _of_condition(world, roll) or hit
    mishap = _mishap(world, roll)
    if mishap and hit and hit is fallen:
        hit = hit.replace(detail=joined(hit.detail, mishap))
    elif mishap:
        besides = joined(hit.text, hit.detail, by=" ") if hit else ""
        hit = Headline(text=mishap, detail=besides, tone=Tone.BAD)
    costs = (note.removeprefix(f"{world.name(intent.who)}: ") for note in roll.cost_notes)
    return hit and hit.replace(small_print=joined(*costs))


def of_report(world: World, report: e.Reported) -> Headline | None:
    crisis = world.state.crisis
    if crisis and crisis.subject and crisis.subject == report.subject:
        tone = Tone.BAD if grade(world, crisis) is Grade.DEADLY else Tone.WARNING
        return Headline(text=crisis.name, tone=tone if crisis.bad else Tone.GOOD)
    if report.figure == "Miss":
        return Headline(text=report.figure, detail=joined(*report.lines[:1]))
    fallen = _of_fallen(world, report.health_lost)
    armoured = _owing_armour(world, report.cause)
    hit = fallen or _of_harm(world, report.damage, report.health_lost, armoured)
    if hit is None or not report.damage or report.who not in world.state.npcs:
        return hit
    on_paper = any(sheet.on_paper for sheet in _struck(world, report.hits))
    each = joined(*_hits_by_victim(world, report.hits), by="\n")
    if fallen:
        return fallen.replace(detail=each) if on_paper else fallen
    if report.mob:
        detail = each or f"{report.damage} damage before armour"
        return Headline(text=f"{report.figure} {report.caption}", detail=detail, tone=Tone.BAD)
    if on_paper:
        return hit.replace(detail=each, tone=Tone.BAD)
    return hit if report.health_lost else hit.replace(tone=Tone.BAD)


def _struck(world: World, hits: Sequence[e.Hit]) -> list[Sheet]:
    sheets = map(world.state.find, dict.fromkeys(hit.who for hit in hits))
    return [sheet for sheet in sheets if sheet and not sheet.hidden]


def _hits_by_victim(world: World, hits: Sequence[e.Hit]) -> Iterator[str]:
    """A player with a paper sheet rolls armour against each hit, so needs each one's AP."""
    totals: list[str] = []
    for sheet in _struck(world, hits):
        own = [hit for hit in hits if hit.who == sheet.id]
        if sheet.on_paper:
            yield f"{sheet.name} takes " + listed(f"{hit.damage} (AP {hit.ap})" for hit in own)
        else:
            unit = "" if totals else " damage"
            totals.append(f"{sum(hit.damage for hit in own)}{unit} at {sheet.name}")
    if totals:
        yield f"{listed(totals)}, before armour"


def _owing_armour(world: World, cause: str) -> list[str]:
    """List those who owe armour dice for this roll or report, and not for an earlier one."""
    dues = (due for due in world.state.owed if isinstance(due, ArmourDue))
    return list(dict.fromkeys(due.who or "" for due in dues if due.id.rpartition("/")[0] == cause))


def _of_condition(world: World, roll: e.Roll) -> Headline | None:
    """A weapon that only stuns has no damage to tell of."""
    weapon, task = roll.weapon, roll.intent.task
    stuns = weapon.inflicts if weapon and not weapon.damage else None
    if stuns is None or not isinstance(task, Attack) or not successes(roll.faces):
        return None
    names = (world.name(who) for who in (task.target, *task.caught))
    return Headline(text=stuns, detail=joined(*names, by=", "), tone=Tone.GOOD)


def _mishap(world: World, roll: e.Roll) -> str:
    result, task = results.result_of(roll), roll.intent.task
    operative = world.state.operatives.get(roll.intent.who or "")
    if operative is None or not result.backfires:
        return ""
    if isinstance(task, Casting) and (race := world.race(operative)) and race.catastrophes:
        return "Catastrophe"
    if result.critical_failure:
        return "Critical failure"
    weapon = world.weapons(operative).get(task.weapon) if isinstance(task, Attack) else None
    return "Out of ammo" if weapon and weapon.dry else ""


def _victims(world: World, health_lost: Mapping[str, int]) -> list[tuple[Sheet, int]]:
    found = ((world.state.find(who), lost) for who, lost in health_lost.items())
    return [(sheet, lost) for sheet, lost in found if sheet and not sheet.hidden]


def _of_fallen(world: World, health_lost: Mapping[str, int]) -> Headline | None:
    """Name the fallen in the headline itself, as the card above it names the attacker."""
    fallen = [
        (sheet, lost)
        for sheet, lost in _victims(world, health_lost)
        if lost > 0 and not sheet.on_paper and world.current(sheet, Track.HEALTH) == 0
    ]
    if not fallen:
        return None
    each = listed(f"{s.name} {'down' if isinstance(s, Npc) else BROKEN}" for s, _ in fallen)
    damage = f"{max(lost for _, lost in fallen)} damage"
    tone = Tone.GOOD if all(isinstance(sheet, Npc) for sheet, _ in fallen) else Tone.BAD
    if len(fallen) > _MOST_NAMED:
        return Headline(text=f"{len(fallen)} down", detail=joined(each, damage), tone=tone)
    return Headline(text=each, detail=damage, tone=tone)


def _of_harm(
    world: World, damage: int | None, health_lost: Mapping[str, int], armoured: Sequence[str]
) -> Headline | None:
    victims = _victims(world, health_lost)
    if damage and armoured:
        detail = f"at {listed(map(world.name, armoured))}, before armour"
        return Headline(text=f"{damage} damage", detail=detail, tone=Tone.WARNING)
    if not victims:
        if damage is None:
            return None
        hit = Headline(text=f"{damage} damage", detail="before armour", tone=Tone.GOOD)
        return hit if damage else Headline(text="Miss", tone=Tone.WARNING)
    names = ", ".join(sheet.name for sheet, _ in victims)
    most = max((lost for _, lost in victims), key=abs)
    if most < 0:
        return Headline(text=f"{-most} healed", detail=names, tone=Tone.GOOD)
    tone = Tone.GOOD if all(isinstance(sheet, Npc) for sheet, _ in victims) else Tone.BAD
    if most == 0:
        return Headline(text="No damage", detail=f"{names} is not hurt", tone=Tone.PLAIN)
    if len({lost for _, lost in victims}) > 1:
        names = ", ".join(f"{sheet.name} ({lost})" for sheet, lost in victims)
    return Headline(text=f"{most} damage", detail=f"to {names}", tone=tone)


def grade(world: World, crisis: e.Crisis) -> Grade:
    if not crisis.bad:
        return Grade.MINOR
    tables = (world.rules.criticals(track).values() for track in Track)
    lethal = any(row.limit and row.name == crisis.name for table in tables for row in table)
    if crisis.fatal or lethal:
        return Grade.DEADLY
    if crisis.heading == "Instability":
        for total, row in world.rules.instability.items():
            if row.name == crisis.name and total <= _LAST_MINOR_INSTABILITY:
                return Grade.MINOR
            if row.name == crisis.name and total >= _FIRST_CRITICAL_INSTABILITY:
                return Grade.DEADLY
    return Grade.SERIOUS

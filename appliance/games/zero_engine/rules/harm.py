"""Applies armour and damage, and cures injuries (§6, §16, §18)."""

from appliance.games.kit.wording import signed
from appliance.games.zero_engine.rules.dice import SUCCESS
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.state.events import Dismissed, Hit
from appliance.games.zero_engine.state.sheets import CarriedWeapon, Effect, Injury, Npc, Operative
from appliance.games.zero_engine.state.waiting_rolls import ArmourDue, SkillRoll
from appliance.games.zero_engine.tables.durations import Until
from appliance.games.zero_engine.tables.vocabulary import Track


def strike(out: OutcomeBuilder, who: str, damage: int, ap: int = 0, *, ebb: bool = False) -> None:
    """Deal a hit that armour may stop. An operative throws armour dice; an NPC's are digital."""
    sheet = out.world.combatant(who)
    out.hits.append(Hit(who=who, damage=damage, ap=ap))
    if sheet.on_paper:
        out.note(f"{sheet.name}: {damage} damage at AP {ap}, on their own sheet")
        return
    if isinstance(sheet, Npc):
        dice, auto = sheet.armour, 0
    else:
        worn = out.world.armour(sheet)
        dice, auto = (worn.dice, worn.auto) if worn else (0, 0)
    dice = max(0, dice - ap)
    for effect in sheet.all(Effect):
        dice += effect.does.shield_dice
        auto += effect.does.auto_armour + effect.does.soak + effect.does.physical_soak * (not ebb)
        if effect.does.shield_dice:
            out.drop(who, effect)
    left = max(0, damage - auto)
    if auto and damage:
        out.note(f"Auto Armor stops {damage - left}")
    if not dice or not left:
        hurt(out, who, left)
    elif isinstance(sheet, Operative):
        out.owe(ArmourDue(who=who, dice=dice, damage=left))
    else:
        saved = min(left, sum(out.dice.die() == SUCCESS for _ in range(dice)))
        if saved:
            out.note(f"Armour stops {saved}")  # How many dice it has is the GM's secret.
        hurt(out, who, left - saved)


def hurt(
    out: OutcomeBuilder, who: str, amount: int, track: Track = Track.HEALTH, why: str = ""
) -> None:
    """Deal damage that has got past any armour."""
    sheet = out.world.combatant(who)
    cause = f" ({why})" if why else ""
    if track is Track.HEALTH:
        out.health_lost[who] += amount
    out.note(f"{sheet.name}: {signed(-amount) if amount else 'loses no'} {track.label}{cause}")
    if sheet.on_paper:
        return
    out.set_track(who, track, out.world.current(sheet, track) - amount)
    if out.world.is_out(out.world.combatant(who)) and not out.world.is_out(sheet):
        out.note(f"{sheet.name} is down")


def cure(out: OutcomeBuilder, who: str, injury: Injury) -> None:
    """An injury goes, and with it each of its conditions that no other injury brings."""
    out.drop(who, injury)
    sheet = out.world.combatant(who)
    kept = {condition for other in sheet.all(Injury) for condition in other.conditions}
    for condition in injury.conditions:
        if condition not in kept:
            out.mark(who, condition, on=False)
    out.note(f"{sheet.name}: {injury.name} has healed")


def stabilise(out: OutcomeBuilder, who: str, injury: Injury) -> None:
    """Stop a lethal injury's clock, and withdraw the Stamina roll that it has called for."""
    out.put(who, injury.replace(limit=None, due=Until()))
    for call in out.state.calls:
        against = call.task.against if isinstance(call.task, SkillRoll) else None
        if call.who == who and against == injury.name:
            out.add(Dismissed(key=call.key))
    out.note(f"{out.world.name(who)}: {injury.name} is no longer lethal")


def set_dry(out: OutcomeBuilder, who: str, name: str, dry: bool) -> None:
    """Empty or reload a carried weapon. Natural weapons are not carried, so they never run dry."""
    if carried := out.world.combatant(who).one(CarriedWeapon, name):
        out.put(who, carried.replace(dry=dry))

"""Damage, armour, and whatever a table's row inflicts (§6, §16, §18)."""

from appliance.games.kit.wording import signed
from appliance.games.zero_engine import spans
from appliance.games.zero_engine.booking import Booking
from appliance.games.zero_engine.dice import SUCCESS
from appliance.games.zero_engine.dues import ArmourDue, HarmDue, InjuryDue
from appliance.games.zero_engine.names import BASE_FORM, Track
from appliance.games.zero_engine.rulebook import Upshot
from appliance.games.zero_engine.sheets import CarriedWeapon, Effect, Injury, Npc, Operative


def strike(book: Booking, who: str, damage: int, ap: int = 0, *, ebb: bool = False) -> None:
    """A hit that armour may stop. An operative throws their armour dice; an NPC's are digital."""
    sheet = book.world.combatant(who)
    if isinstance(sheet, Operative) and sheet.on_paper:
        book.note(f"{sheet.name}: {damage} damage at AP {ap}, on their own sheet")
        return
    if isinstance(sheet, Npc):
        dice, auto = sheet.armour, 0
    else:
        worn = book.world.armour(sheet)
        dice, auto = (worn.dice, worn.auto) if worn else (0, 0)
    dice = max(0, dice - ap)
    for effect in sheet.all(Effect):
        dice += effect.does.shield_dice
        auto += effect.does.auto_armour + effect.does.soak + effect.does.physical_soak * (not ebb)
        if effect.does.shield_dice:
            book.drop(who, effect)
    left = max(0, damage - auto)
    if auto and damage:
        book.note(f"Auto Armor stops {damage - left}")
    if not dice or not left:
        hurt(book, who, left)
    elif isinstance(sheet, Operative):
        book.owe(ArmourDue(who=who, dice=dice, damage=left))
    else:
        saved = min(left, sum(book.dice.die() == SUCCESS for _ in range(dice)))
        if saved:
            book.note(f"Armour stops {saved}")  # How many dice it has is the GM's secret.
        hurt(book, who, left - saved)


def hurt(book: Booking, who: str, amount: int, track: Track = Track.HEALTH, why: str = "") -> None:
    """Damage that has got past any armour."""
    sheet = book.world.combatant(who)
    cause = f" ({why})" if why else ""
    book.note(f"{sheet.name}: {signed(-amount) if amount else 'loses no'} {track.label}{cause}")
    if isinstance(sheet, Operative) and sheet.on_paper:
        return
    book.set_track(who, track, book.world.current(sheet, track) - amount)
    if book.world.is_out(book.world.combatant(who)) and not book.world.is_out(sheet):
        book.note(f"{sheet.name} is down")


def suffer(book: Booking, who: str | None, upshot: Upshot, weapon: str | None = None) -> None:
    """Book a row of a table. With nobody to book it to, only a further roll is owed."""
    if upshot.critical:
        book.owe(InjuryDue(who=who, track=upshot.critical))
    if who is None:
        return
    sheet = book.world.combatant(who)
    for condition in upshot.conditions:
        book.mark(who, condition)
        book.note(f"{sheet.name} is {condition}")
    if upshot.effect:
        book.begin(who, upshot.name, upshot.text, upshot.effect)
    if upshot.damage and spans.dice_in(upshot.damage):
        book.owe(HarmDue(who=who, cause=upshot.name, amount=upshot.damage))
    elif upshot.damage:
        hurt(book, who, int(upshot.damage))
    if isinstance(sheet, Operative):
        book.stress(who, upshot.stress)
        _destabilise(book, sheet, upshot)
        if carried := book.world.weapons(sheet).get(weapon or ""):
            _misfire(book, sheet, carried, upshot)


def cure(book: Booking, who: str, injury: Injury) -> None:
    """An injury goes, and with it each of its conditions that no other injury brings."""
    book.drop(who, injury)
    sheet = book.world.combatant(who)
    kept = {condition for other in sheet.all(Injury) for condition in other.conditions}
    for condition in injury.conditions:
        if condition not in kept:
            book.mark(who, condition, on=False)
    book.note(f"{sheet.name}: {injury.name} has healed")


def set_dry(book: Booking, who: str, name: str, dry: bool) -> None:
    """Empty or reload a carried weapon. Natural weapons are not carried, so they never run dry."""
    if carried := book.world.combatant(who).one(CarriedWeapon, name):
        book.put(who, carried.replace(dry=dry))


def use_up(book: Booking, who: str, name: str) -> None:
    if carried := book.world.combatant(who).one(CarriedWeapon, name):
        if carried.count > 1:
            book.put(who, carried.replace(count=carried.count - 1))
        else:
            book.drop(who, carried)


def _destabilise(book: Booking, operative: Operative, upshot: Upshot) -> None:
    if moved := book.change(operative.id, "instability", upshot.instability):
        book.note(f"{operative.name}: {signed(moved)} Instability")
    if upshot.form:
        others = [form for form in book.world.rules.forms if form != BASE_FORM]
        form = BASE_FORM if upshot.form == "base" else book.dice.one_of(others)
        book.edit(operative.id, form=form)
        book.note(f"{operative.name} is in {form} form")


def _misfire(book: Booking, operative: Operative, weapon: CarriedWeapon, upshot: Upshot) -> None:
    if upshot.own_damage:
        hurt(book, operative.id, weapon.figures.damage)
    if upshot.weapon is None or weapon.figures.thrown:
        return
    if upshot.weapon == "lost":
        use_up(book, operative.id, weapon.name)
    elif carried := book.world.operative(operative.id).one(CarriedWeapon, weapon.name):
        book.put(operative.id, carried.updated({upshot.weapon: True}))

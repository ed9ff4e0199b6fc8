"""Applies a row of the Panic, failure, critical injury or Instability tables (§7, §12, §18)."""

from appliance.games.kit.wording import signed
from appliance.games.zero_engine.rules.harm import hurt
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.state import events as e
from appliance.games.zero_engine.state.sheets import CarriedWeapon, Operative
from appliance.games.zero_engine.state.waiting_rolls import (
    Due,
    HarmDue,
    InjuryDue,
    InstabilityDue,
    PanicDue,
    name_of,
)
from appliance.games.zero_engine.tables import durations
from appliance.games.zero_engine.tables.schema import TableRow
from appliance.games.zero_engine.tables.vocabulary import BASE_FORM


def apply_row(
    out: OutcomeBuilder, who: str | None, row: TableRow, weapon: str | None = None, penalty: int = 0
) -> None:
    """Book a row of a table. With nobody to book it to, only a further roll is owed.

    `penalty` is added to any Instability check that the row brings.
    """
    if row.critical:
        out.owe(InjuryDue(who=who, track=row.critical))
    if who is None:
        return
    sheet = out.world.combatant(who)
    for condition in row.conditions:
        out.mark(who, condition)
        out.note(f"{sheet.name} is {condition}")
    for effect in filter(None, (row.effect, row.second_effect)):
        out.add_effect(who, row.name, row.text, effect)
    if row.damage and durations.dice_in(row.damage):
        out.owe(HarmDue(who=who, cause=row.name, amount=row.damage))
    elif row.damage:
        hurt(out, who, int(row.damage))
    if isinstance(sheet, Operative):
        out.stress(who, row.stress)
        _change_form(out, sheet, row)
        if row.instability_check:
            out.owe(InstabilityDue(who=who, penalty=penalty))
        if carried := out.world.weapons(sheet).get(weapon or ""):
            _misfire(out, sheet, carried, row)


def _change_form(out: OutcomeBuilder, operative: Operative, row: TableRow) -> None:
    if moved := out.change(operative.id, "instability", row.instability):
        out.note(f"{operative.name}: {signed(moved)} Instability")
    if row.form:
        others = [form for form in out.world.rules.forms if form not in (BASE_FORM, operative.form)]
        form = BASE_FORM if row.form == "base" else out.dice.one_of(others)
        out.edit(operative.id, form=form)
        out.note(f"{operative.name} is in {form} form")


def _misfire(
    out: OutcomeBuilder, operative: Operative, weapon: CarriedWeapon, row: TableRow
) -> None:
    if row.own_damage:
        hurt(out, operative.id, weapon.figures.damage)
    if row.weapon is None or weapon.figures.thrown:
        return
    if row.weapon == "lost":
        out.use_one(operative.id, CarriedWeapon, weapon.name)
    elif carried := out.world.operative(operative.id).one(CarriedWeapon, weapon.name):
        out.put(operative.id, carried.updated({row.weapon: True}))


def announce_no_effect(out: OutcomeBuilder, due: Due, result: str, working: str) -> str:
    crisis = e.Crisis(
        heading=name_of(due), who=due.who, working=working, name=result, bad=False, subject=due.id
    )
    out.add(e.Alarmed(crisis=crisis))
    out.note(f"{result}: {working}")
    out.sound = "good"
    return result.lower()


def announce_row(
    out: OutcomeBuilder,
    due: Due,
    row: TableRow,
    working: str,
    *,
    heading: str = "",
    text: str = "",
    fatal: bool = False,
    weapon: str | None = None,
) -> None:
    if isinstance(due, PanicDue):
        text = " ".join((row.text, *(f"{condition}." for condition in row.conditions)))
    crisis = e.Crisis(
        heading=heading or name_of(due),
        who=due.who,
        working=working,
        name=row.name,
        text=text or row.text,
        fatal=fatal or row.fatal,
        allies_stress=row.allies_stress,
        others=row.others,
        choices=row.choices,
        subject=due.id,
    )
    out.add(e.Alarmed(crisis=crisis))
    out.note(f"{crisis.heading}: {row.name}")
    apply_row(out, due.who, row, weapon, due.penalty if isinstance(due, InstabilityDue) else 0)
    out.sound = "alarm"

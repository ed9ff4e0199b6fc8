"""Adds things to an operative's kit, and uses them up (§17, §22, §23)."""

from appliance.games.game import Refusal
from appliance.games.zero_engine.rules import recurring_stress
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state.events import Kit
from appliance.games.zero_engine.state.sheets import (
    MOST_CREDITS,
    MOST_STOCK,
    CarriedArmour,
    CarriedWeapon,
    Dose,
    Operative,
    Stock,
)
from appliance.games.zero_engine.tables.schema import Drug, Rules
from appliance.games.zero_engine.tables.vocabulary import Account, Track

MOST_CARRIED = 120


def item_named(rules: Rules, name: str) -> Kit:
    """Return one of something. What no table lists is plain gear."""
    if name in rules.weapons:
        return CarriedWeapon(name=name, figures=rules.weapons[name])
    if name in rules.armour:
        return CarriedArmour(name=name, figures=rules.armour[name])
    return Stock(name=name, drug=rules.drugs.get(name))


def acquire(out: OutcomeBuilder, who: str, name: str, count: int = 1) -> None:
    """Add to an operative's kit, free of charge. Their first armour is put on.

    A new weapon takes the place of a broken one of the same name.
    """
    operative, item = out.world.operative(who), item_named(out.world.rules, name)
    held = carried(operative, name)
    total = count + (held.count if held else 0)
    if isinstance(held, CarriedWeapon) and held.broken:
        held, total = held.replace(broken=False, dry=False, blunted=False), total - 1
        out.note(f"{operative.name}'s broken {name} is replaced")
    need_room_to_carry(operative, name, total)
    out.put(who, (held or item).replace(count=total))
    if isinstance(held or item, CarriedArmour):
        out.edit(who, worn=operative.worn or name)


def need_room_to_carry(operative: Operative, name: str, total: int) -> None:
    if carried(operative, name) is None and len(operative.items) >= MOST_CARRIED:
        raise Refusal(f"{operative.name} cannot carry more than {MOST_CARRIED} things.")
    if total > MOST_STOCK:
        raise Refusal(f"{operative.name} cannot carry more than {MOST_STOCK} of {name}.")


def carried(operative: Operative, name: str) -> Kit | None:
    kit = (item for item in operative.items if isinstance(item, Kit))
    return next((item for item in kit if item.name == name), None)


def need_room_for(operative: Operative, amount: int) -> None:
    """Refuse income, or below zero an expense, that the sheet could not hold in full."""
    if max(operative.credits + amount, operative.debt - operative.credits - amount) > MOST_CREDITS:
        raise Refusal(f"{operative.name} cannot hold or owe more than {MOST_CREDITS:,}c.")


def drugs_for(world: World, operative: Operative) -> dict[str, Drug]:
    """List the doses that they carry, then all that can be bought."""
    carried = {stock.name: stock.drug for stock in operative.all(Stock) if stock.drug}
    return carried | world.rules.drugs


def take_drug(out: OutcomeBuilder, who: str, name: str) -> None:
    """A dose that is not already carried is billed. A second dose only renews the first."""
    operative = out.world.operative(who)
    drug = drugs_for(out.world, operative).get(name)
    if drug is None:
        raise Refusal(f"There is no drug called {name}.")
    if stock := operative.one(Stock, name):
        out.use_one(who, Stock, stock.name)
        out.note(f"{operative.name} takes {name}")
    else:
        out.post(who, Account.DRUGS, -drug.cost, name)
        out.note(f"{operative.name} takes {name}, for {drug.cost}c")
    apply_dose(out, who, name, drug)


def apply_dose(out: OutcomeBuilder, who: str, name: str, drug: Drug) -> None:
    operative = out.world.operative(who)
    recurring_stress.record_dose(out, operative)
    if drug.lasts:
        out.put(who, Dose(name=name, drug=drug, until=out.until(drug.lasts)))
    if drug.heals and not operative.on_paper:
        out.heal(who, Track.HEALTH, drug.heals)
    out.stress(who, -drug.calms)

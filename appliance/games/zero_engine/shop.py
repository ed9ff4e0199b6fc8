"""Coming by things, and using them (§17, §22, §23)."""

from appliance.games.game import Refusal
from appliance.games.zero_engine.booking import Booking
from appliance.games.zero_engine.names import Account, Track
from appliance.games.zero_engine.rulebook import Drug, Rules
from appliance.games.zero_engine.sheets import (
    MOST_STOCK,
    CarriedArmour,
    CarriedWeapon,
    Dose,
    Operative,
    Stock,
)
from appliance.games.zero_engine.state import altered
from appliance.games.zero_engine.world import World


def item_named(rules: Rules, name: str) -> CarriedWeapon | CarriedArmour | Stock:
    """One of something. What no table lists is plain gear."""
    if name in rules.weapons:
        return CarriedWeapon(name=name, figures=rules.weapons[name])
    if name in rules.armour:
        return CarriedArmour(name=name, figures=rules.armour[name])
    return Stock(name=name, drug=rules.drugs.get(name))


def acquire(book: Booking, who: str, name: str, count: int = 1) -> None:
    """Add to an operative's kit, free of charge. Their first armour is put on."""
    operative, item = book.world.operative(who), item_named(book.world.rules, name)
    if isinstance(item, CarriedArmour):
        book.put(who, item)
        book.edit(who, worn=operative.worn or name)
        return
    held = operative.one(CarriedWeapon, name) or operative.one(Stock, name)
    if isinstance(held, CarriedWeapon) and held.broken:
        held = None
    total = min(count + (held.count if held else 0), MOST_STOCK)
    book.put(who, altered(held or item, count=total))


def use_one(book: Booking, who: str, stock: Stock) -> None:
    if stock.count > 1:
        book.put(who, altered(stock, count=stock.count - 1))
    else:
        book.drop(who, stock)


def drugs_for(world: World, operative: Operative) -> dict[str, Drug]:
    """The doses that they carry, then all that can be bought."""
    carried = {stock.name: stock.drug for stock in operative.all(Stock) if stock.drug}
    return carried | world.rules.drugs


def take_drug(book: Booking, who: str, name: str) -> None:
    """A dose that is not already carried is billed. A second dose only renews the first."""
    operative = book.world.operative(who)
    drug = drugs_for(book.world, operative).get(name)
    if drug is None:
        raise Refusal(f"There is no drug called {name}.")
    if stock := operative.one(Stock, name):
        use_one(book, who, stock)
        book.note(f"{operative.name} takes {name}")
    else:
        book.post(who, Account.DRUGS, -drug.cost, name)
        book.note(f"{operative.name} takes {name}, for {drug.cost}c")
    if drug.lasts:
        book.put(who, Dose(name=name, drug=drug, until=book.until(drug.lasts)))
    if drug.heals and not operative.on_paper:
        book.heal(who, Track.HEALTH, drug.heals)
    book.stress(who, -drug.calms)

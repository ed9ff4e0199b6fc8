"""The items of a Foundry actor, put on an operative's sheet."""

from appliance.games.zero_engine.booking import Booking
from appliance.games.zero_engine.foundry.nodes import Node, spelled
from appliance.games.zero_engine.names import Attribute, Mode, Range, Reach, Trait
from appliance.games.zero_engine.rulebook import Armour, Drug, Phase, Rules, Weapon
from appliance.games.zero_engine.sheets import (
    MOST_STOCK,
    CarriedArmour,
    CarriedWeapon,
    Dose,
    Stock,
)
from appliance.games.zero_engine.spans import Until

_UNLISTED_WEAPON = Weapon(damage=1, range=Range.SHORT)


def carry_over(book: Booking, who: str, item: Node) -> None:
    name, figures = item["name"].name(), item["system"]
    match item["type"].text().lower() if name else "":
        case "weapon":
            _weapon(book, who, name, figures)
        case "armor":
            _armour(book, who, name, figures)
        case "equipment":
            _equipment(book, who, name, figures)
        case "specialty":
            _specialty(book, who, name, item)
        case "ebb":
            _formula(book, who, name, item)
        case "ammo":
            item.note(f"{name} is left out: rounds are billed as they are fired")
        case kind:
            item.note(f"{name or 'an item with no name'} ({kind or 'no type':.20}) is left out")


def is_melee(figures: Node) -> bool:
    return (
        "melee" in figures["category"].text().lower()
        or figures["range"].text().lower() == "engaged"
    )


def _unbracketed(name: str) -> str:
    return name.partition("(")[0].partition("[")[0]


def _weapon(book: Booking, who: str, written: str, node: Node) -> None:
    rules = book.world.rules
    name = (
        spelled(written, rules.weapons) or spelled(_unbracketed(written), rules.weapons) or written
    )
    listed = rules.weapons.get(name)
    if listed is None and node["damage"].raw is None:
        node.note(f"{name} has no damage; 1 is used")
    figures = _weapon_figures(node, listed or _UNLISTED_WEAPON, rules)
    if figures.reach is Reach.RANGED and not figures.thrown and figures.calibre is None:
        node.note(f"{name} has no known calibre, so it pays no Bullet Tax")
    if node["roundType"].text().lower() not in ("", "standard", "std"):
        node.note(f"{name}: choose its {node['roundType'].name()} rounds when aiming")
    held = book.world.operative(who).one(CarriedWeapon, name)
    count = node["quantity"].number(1, 1, MOST_STOCK) + (held.count if held else 0)
    weapon = CarriedWeapon(
        name=name,
        figures=figures,
        custom=figures != listed,
        count=min(count, MOST_STOCK),
        equipped=node["equipped"].flag(default=True),
        dry=node["ammoEmpty"].flag(),
    )
    book.put(who, weapon)


def _weapon_figures(node: Node, usual: Weapon, rules: Rules) -> Weapon:
    """The actor's own figures win; the book's fill the gaps."""
    reach = (
        Range.ENGAGED
        if is_melee(node)
        else Range(node["range"].one_of(Range, "range") or usual.range)
    )
    written = [word.lower().removeprefix("full").strip(" -_") for word in node["fireModes"].words()]
    modes = tuple(mode for mode in Mode if mode in written) or usual.modes
    calibre = node["caliber"].one_of(rules.calibres, "calibre") or usual.calibre
    melee = reach is Range.ENGAGED
    return Weapon(
        type=usual.type
        if usual is not _UNLISTED_WEAPON
        else node["weaponType"].name() or usual.type,
        damage=node["damage"].count(usual.damage),
        ap=node["ap"].count(usual.ap),
        range=reach,
        rof=node["rof"].count(usual.rof),
        gear=node["gearBonus"].modifier(usual.gear),
        modes=() if melee else modes,
        calibre=None if melee else calibre,
        auto_rounds=node["autoAmmoUse"].count() or usual.auto_rounds,
        initiative=node["initiativeMod"].modifier(usual.initiative),
        cost=usual.cost,
    )


def _armour(book: Booking, who: str, written: str, node: Node) -> None:
    name = spelled(written, book.world.rules.armour) or written
    listed = book.world.rules.armour.get(name)
    usual = listed or Armour(dice=0)
    figures = Armour(
        dice=node["armorDice"].count(node["armorRating"].count(usual.dice)),
        auto=node["armorAuto"].count(usual.auto),
        initiative=node["initiativeMod"].modifier(usual.initiative),
        health=node["healthMod"].modifier(usual.health),
        resolve=node["resolveMod"].modifier(usual.resolve),
        cost=usual.cost,
    )
    book.put(who, CarriedArmour(name=name, figures=figures, custom=figures != listed))
    worn = book.world.operative(who).worn
    if node["equipped"].flag(default=worn is None):
        if worn is not None:
            node.note(f"only one armour is worn: {worn}, not {name}")
        book.edit(who, worn=worn or name)


def _equipment(book: Booking, who: str, written: str, node: Node) -> None:
    rules = book.world.rules
    known = spelled(_unbracketed(written), rules.drugs)
    name = known or spelled(written, rules.gear) or written
    drug = rules.drugs[known] if known else _drug(node) if node["isDrug"].flag() else None
    if drug is None and (node["healthMod"].modifier() or node["resolveMod"].modifier()):
        node.note(f"{name}: its Health and Resolve modifiers are left out")
    if drug is not None and known is None:
        node.note(f"{name} is no listed drug; it keeps its figures, and lasts a scene")
    held = book.world.operative(who).one(Stock, name)
    if count := node["quantity"].number(1, 0, MOST_STOCK) + (held.count if held else 0):
        book.put(who, Stock(name=name, count=min(count, MOST_STOCK), drug=drug))
    if drug is not None and drug.lasts and node["active"].flag():
        book.put(who, Dose(name=name, drug=drug, until=book.until(drug.lasts)))
    elif drug is not None and drug.withdrawal and node["withdrawalActive"].flag():
        book.put(who, Dose(name=name, drug=drug, until=Until(), withdrawing=True))


def _drug(node: Node) -> Drug:
    withdrawal = _phase(node, "wd")
    return Drug(
        active=_phase(node, ""),
        withdrawal=None if withdrawal == Phase() else withdrawal,
        lasts="scene",
        heals=node["healthHeal"].count(),
        cost=node["cost"].price(),
    )


def _phase(node: Node, prefix: str) -> Phase:
    dice = {
        Attribute.STRENGTH.value: node[f"{prefix}statPhysicalMod"].modifier(),
        Trait.SKILLS.value: node[f"{prefix}skillAllMod"].modifier(),
    }
    return Phase(
        health=node[f"{prefix}healthMod"].modifier(),
        resolve=node[f"{prefix}resolveMod"].modifier(),
        dice={tag: amount for tag, amount in dice.items() if amount},
        panic_reduction=abs(node[f"{prefix}panicReduction"].modifier()),
    )


def _specialty(book: Booking, who: str, written: str, item: Node) -> None:
    """Racial abilities come with the race, and must not count twice."""
    operative = book.world.operative(who)
    name = spelled(_unbracketed(written), book.world.rules.specialties)
    if name is not None and name not in book.world.talents(operative):
        book.edit(who, specialties=(*operative.specialties, name))
    elif name is None and item["system"]["category"].text().lower() != "racial":
        item.note(f"the specialty {written} is not in this tray's rules; left out")


def _formula(book: Booking, who: str, written: str, item: Node) -> None:
    known = book.world.operative(who).formulae
    name = spelled(_unbracketed(written), book.world.rules.formulae)
    if name is None:
        item.note(f"the formula {written} is not in this tray's rules; left out")
    elif name not in known:
        book.edit(who, formulae=(*known, name))

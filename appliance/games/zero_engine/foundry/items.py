"""Reads the items of a Foundry actor for an operative's sheet."""

from collections.abc import Iterable
from itertools import chain, count

from appliance.games.zero_engine.foundry.loose_json import Node, aliased, span, spelled
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.state.sheets import (
    MOST_STOCK,
    CarriedArmour,
    CarriedWeapon,
    Dose,
    Item,
    Operative,
    Stock,
)
from appliance.games.zero_engine.tables.durations import Until
from appliance.games.zero_engine.tables.schema import Armour, Drug, DrugPhase, Rules, Weapon
from appliance.games.zero_engine.tables.vocabulary import (
    Attribute,
    Mode,
    Range,
    Reach,
    Skill,
    Trait,
)

_ALIASES = {
    "Medical Kit": "BOOPA Medical Kit",
    "Tool Kit": "Field Tool Kit",
    "Encrypted Comms": "Encrypted Comms Unit",
    "Duct Tape (Heavy Duty)": "Heavy-Duty Duct Tape",
    "GA 9442 Browbeater Rifle": "GA 9442 Browbeater",
    "Fragmentation Grenade": "Frag Grenade",
    "Stormer Regeneration": "Regeneration",
    "Warrior Caste Training": "Warrior Caste",
    "Brute Form": "Brute",
    "Stalker Form": "Stalker",
    "Raptor Form": "Raptor",
}

COMMON_FIELDS = frozenset(
    {"description", "weight", "cost", "equipped", "magazine", "ammo"}
    | {"roundCostStd", "roundCostAP", "roundCostHE"}
    | {"activeDuration", "activeLabel", "activeNotes"}
    | {"withdrawalDuration", "withdrawalLabel", "withdrawalNotes"}
    | {"category", "effects", "prerequisites", "package", "racialBonuses"}
    | {"effect", "catastrophe", "duration"}
)
"""Most items have these fields, which the tray may not keep. An actor gets one note for all."""

Countable = CarriedWeapon | CarriedArmour | Stock

_UNLISTED_WEAPON = Weapon(damage=1, range=Range.SHORT)


class Belongings:
    """Collects what an operative carries and knows, as their items are read."""

    def __init__(self, out: OutcomeBuilder, bare: Operative) -> None:
        self._out, self._rules, self._bare = out, out.world.rules, bare
        self._items: dict[tuple[str, str], Item] = {}
        self._stacks: dict[str, Countable] = {}
        self._worn: str | None = None
        self._specialties: dict[str, None] = {}
        self._formulae: dict[str, None] = {}

    def sheet(self) -> Operative:
        return self._bare.replace(
            items=tuple(self._items.values()),
            worn=self._worn,
            specialties=tuple(self._specialties),
            formulae=tuple(self._formulae),
        )

    def read(self, item: Node) -> None:
        match item["type"].text().lower() if item["name"].text() else "":
            case "weapon":
                self._weapon(item)
            case "armor":
                self._armour(item)
            case "equipment":
                self._equipment(item)
            case "specialty":
                self._specialty(item)
            case "ebb":
                self._formula(item)
            case "ammo":
                leave_out(item, "rounds are billed as they are fired")
            case _:
                leave_out(item, "it has no name, or is of no known type")

    def add(self, item: Item, source: Node) -> str:
        """Put an item on the sheet, with a number after its name if that is taken."""
        numbered = (f"{item.name[:35].strip()} {number}" for number in count(2))
        name = next(n for n in chain([item.name], numbered) if (item.kind, n) not in self._items)
        if name != item.name:
            source.note(f"the sheet has another, so this one is {name}")
        self._items[item.kind, name] = item.replace(name=name)
        return name

    def _stack(self, item: Countable, source: Node) -> str:
        """Things that differ in nothing but their counts are counted together."""
        likeness = item.model_dump_json(exclude={"count"})
        held = self._stacks.get(likeness)
        if held is None or held.count + item.count > MOST_STOCK:
            held = item.replace(name=self.add(item, source), count=0)
        stack = held.replace(count=held.count + item.count)
        self._stacks[likeness] = self._items[stack.kind, stack.name] = stack
        return stack.name

    def _weapon(self, item: Node) -> None:
        node = item["system"]
        name = _listed_name(item, self._rules.weapons) or item["name"].name()
        listed = self._rules.weapons.get(name)
        figures = _weapon_figures(node, listed, self._rules)
        if _fires_rounds(figures) and figures.calibre is None:
            item.note("it has no known calibre, so it pays no Bullet Tax")
        for rounds in (node["roundType"].name(), node["ammoType"].name()):
            if _fires_rounds(figures) and rounds.lower() not in ("", "standard", "std"):
                item.note(f"choose its {rounds} rounds when aiming")
        weapon = CarriedWeapon(
            name=name,
            figures=figures,
            custom=figures != listed,
            count=node["quantity"].number(1, 1, MOST_STOCK),
            equipped=node["equipped"].flag(default=True),
            dry=node["ammoEmpty"].flag(),
        )
        self._stack(weapon, item)

    def _armour(self, item: Node) -> None:
        node = item["system"]
        name = _listed_name(item, self._rules.armour) or item["name"].name()
        listed = self._rules.armour.get(name)
        figures = _armour_figures(node, listed)
        for kind in ("stat", "skill"):
            dice, target = node[f"{kind}Mod"].modifier(), node[f"{kind}ModTarget"].name()
            if dice:
                on = target or "rolls"
                item.note(f"{dice:+} on {on} is left out: by the book, armour changes no pool")
        quantity = node["quantity"].number(1, 1, MOST_STOCK)
        suit = CarriedArmour(name=name, figures=figures, custom=figures != listed, count=quantity)
        name = self._stack(suit, item)
        if node["equipped"].flag(default=self._worn is None):
            self._worn = self._worn or name
            if self._worn != name:
                item.note(f"only one armour is worn, and that is {self._worn}")

    def _equipment(self, item: Node) -> None:
        node, rules = item["system"], self._rules
        is_drug = node["isDrug"].flag()
        name = _listed_name(item, [*rules.drugs, *rules.gear]) or item["name"].name()
        drug = rules.drugs.get(name)
        if drug is not None:
            if _drug_figures(node, drug) != drug:
                item.note("its figures differ from this tray's, which are used")
        elif is_drug:
            drug = _drug_figures(node, Drug())
        if quantity := node["quantity"].number(1, 0, MOST_STOCK):
            name = self._stack(Stock(name=name, count=quantity, drug=drug), item)
        else:
            item.note("none is left to carry")
        if drug is None:
            return
        if drug.lasts and node["active"].flag():
            self.add(Dose(name=name, drug=drug, until=self._out.until(drug.lasts)), item)
            item.note("the active dose starts afresh")
        elif drug.withdrawal and node["withdrawalActive"].flag():
            self.add(Dose(name=name, drug=drug, until=Until(), withdrawing=True), item)

    def _specialty(self, item: Node) -> None:
        """Racial abilities come with the race, and must not count twice."""
        node, race = item["system"], self._rules.races[self._bare.race or ""]
        racial = [*race.talents, *(self._rules.forms if race.morphs else ())]
        name = _listed_name(item, [*racial, *self._rules.specialties])
        if name is None:
            leave_out(item, "it is no specialty of this tray's, and no ability of this race")
        elif name in racial:
            item.skip()
        elif not node["isActive"].flag(default=True):
            leave_out(item, "it is switched off")
        else:
            self._specialties[name] = None
            node["healthMod"].skip_if(self._rules.specialties[name].health)
            node["resolveMod"].skip_if(self._rules.specialties[name].resolve)

    def _formula(self, item: Node) -> None:
        node, name = item["system"], _listed_name(item, self._rules.formulae)
        if name is None:
            leave_out(item, "it is no formula of this tray's")
            return
        self._formulae[name] = None
        formula = self._rules.formulae[name]
        node["discipline"].skip_if(formula.discipline.replace(" ", ""))
        node["fluxCost"].skip_if(formula.flux)
        node["successes"].skip_if(formula.successes)
        node["range"].skip_if(formula.range)


def leave_out(entry: Node, why: str) -> None:
    entry.note(f"left out: {why}")
    entry.skip()


def is_melee(figures: Node) -> bool:
    reach = figures["range"].text().lower()
    return "melee" in figures["category"].text().lower() or reach == "engaged"


def _listed_name(item: Node, known: Iterable[str]) -> str | None:
    """Return the tray's name for an item. Words in brackets are dropped only if that finds it."""
    written, names = item["name"].text(), list(known)
    if name := spelled(written, names) or spelled(aliased(written, _ALIASES) or written, names):
        return name
    if name := spelled(written.partition("(")[0].partition("[")[0], names):
        item.note(f"taken as {name}")
    return name


def _weapon_figures(node: Node, listed: Weapon | None, rules: Rules) -> Weapon:
    """The actor's own figures win; the book's fill the gaps."""
    usual = listed or _UNLISTED_WEAPON
    if listed:
        node["weaponType"].skip_if(listed.type)
    melee = is_melee(node)
    if not (listed or melee or node["range"].text()):
        node["range"].note(f"missing; {usual.range.label} is used")
    reach = Range.ENGAGED if melee else Range(node["range"].one_of(Range, "range") or usual.range)
    modes = _fire_modes(node["fireModes"]) or usual.modes
    calibre = node["caliber"].one_of(rules.calibres, "calibre") or usual.calibre
    weapon = Weapon(
        type=usual.type if listed else node["weaponType"].name() or usual.type,
        damage=node["damage"].count(usual.damage) if listed else node["damage"].needed(1, 0, 30),
        ap=node["ap"].count(usual.ap),
        range=reach,
        rof=node["rof"].count(usual.rof),
        gear=node["gearBonus"].modifier(usual.gear),
        modes=modes,
        calibre=calibre,
        area=usual.area,
        inflicts=usual.inflicts,
        auto_rounds=node["autoAmmoUse"].count() or usual.auto_rounds,
        initiative=node["initiativeMod"].modifier(usual.initiative),
        cost=node["cost"].price() or usual.cost,
    )
    return weapon if _fires_rounds(weapon) else weapon.replace(modes=(), calibre=None)


def _fires_rounds(weapon: Weapon) -> bool:
    return weapon.reach is Reach.RANGED and not weapon.thrown


def _fire_modes(node: Node) -> tuple[Mode, ...]:
    written = [word.lower().removeprefix("full").strip(" -_") for word in node.words()]
    for word in written:
        if word not in tuple(Mode):
            node.note(f"“{word:.40}” is no known mode; left out")
    return tuple(mode for mode in Mode if mode in written)


def _armour_figures(node: Node, listed: Armour | None) -> Armour:
    usual = listed or Armour(dice=0)
    rating = node["armorRating"]
    dice = node["armorDice"] if node["armorDice"].text() else rating
    rating.skip()  # Foundry rolls the dice, and only shows the rating.
    return Armour(
        dice=dice.count(usual.dice) if listed else dice.needed(0, 0, 30),
        auto=node["armorAuto"].count(usual.auto),
        initiative=node["initiativeMod"].modifier(usual.initiative),
        health=node["healthMod"].modifier(usual.health),
        resolve=node["resolveMod"].modifier(usual.resolve),
        cost=node["cost"].price() or usual.cost,
    )


def _drug_figures(node: Node, usual: Drug) -> Drug:
    active = _phase(node, "", usual.active)
    withdrawal = _phase(node, "wd", usual.withdrawal or DrugPhase())
    lasts = usual.lasts or span(node["activeDuration"], "scene")
    if lasts is None and not active == withdrawal == DrugPhase():
        node["activeDuration"].note("missing; a scene is used")
        lasts = "scene"
    return Drug(
        active=active,
        withdrawal=None if withdrawal == DrugPhase() else withdrawal,
        lasts=lasts,
        heals=node["healthHeal"].count(usual.heals),
        calms=node["stressRecoveryBonus"].count(usual.calms),
        cost=node["cost"].price() or usual.cost,
    )


def _phase(node: Node, prefix: str, usual: DrugPhase) -> DrugPhase:
    by_skill = node[f"{prefix}skillMods"]
    places = {
        Attribute.STRENGTH.value: node[f"{prefix}statPhysicalMod"],
        Trait.SKILLS.value: node[f"{prefix}skillAllMod"],
        **{skill.value: by_skill[skill] for skill in Skill if by_skill.raw},
    }
    dice = usual.dice | {tag: at.modifier(usual.dice.get(tag, 0)) for tag, at in places.items()}
    return DrugPhase(
        health=node[f"{prefix}healthMod"].modifier(usual.health),
        resolve=node[f"{prefix}resolveMod"].modifier(usual.resolve),
        dice={tag: amount for tag, amount in dice.items() if amount},
        panic_reduction=node[f"{prefix}panicReduction"].count(usual.panic_reduction),
    )

"""Defines the schema of the TOML files in this folder, which is also that of house rules."""

from typing import Annotated, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    PlainValidator,
    TypeAdapter,
    ValidationError,
    model_validator,
)

from appliance.games.kit.wording import one_line
from appliance.games.values import Value
from appliance.games.zero_engine.tables.durations import Amount, Span
from appliance.games.zero_engine.tables.vocabulary import (
    Ammo,
    Attribute,
    Mode,
    Range,
    Reach,
    Skill,
    Tag,
    Track,
)

_TAGS: TypeAdapter[Tag] = TypeAdapter(Tag)


def _tag(written: object) -> str:
    try:
        return _TAGS.validate_python(written).value
    except ValidationError:
        raise ValueError("is not an attribute, a skill or a kind of roll") from None


_ON_ONE_LINE = BeforeValidator(lambda text: one_line(text) if isinstance(text, str) else text)

MOST_COUNT = 30

Name = Annotated[str, Field(min_length=1, max_length=40), _ON_ONE_LINE]
Note = Annotated[str, Field(max_length=200), _ON_ONE_LINE]
Count = Annotated[int, Field(strict=True, ge=0, le=MOST_COUNT)]
Modifier = Annotated[int, Field(strict=True, ge=-10, le=10)]
Price = Annotated[int, Field(strict=True, ge=0, le=1_000_000)]
Rolls = Annotated[str, PlainValidator(_tag)]
DiceBy = dict[Rolls, Modifier]
"""These dice are gained or lost, by kind of roll. Every entry that fits a roll counts."""


class Weapon(Value):
    type: Name = "Weapon"
    damage: Count
    ap: Count = 0
    range: Range
    rof: Count = 1
    gear: Modifier = 0
    modes: tuple[Mode, ...] = ()
    calibre: Name | None = None
    auto_rounds: Count = 8
    area: bool = False
    """It also hits those whom the players place in its blast."""
    inflicts: Name | None = None
    """A hit gives this condition. With no damage of its own, it then does none."""
    initiative: Modifier = 0
    cost: Price | None = None
    """It is None for what is not sold."""

    @property
    def reach(self) -> Reach:
        return Reach.MELEE if self.range is Range.ENGAGED else Reach.RANGED

    @property
    def bladed(self) -> bool:
        return self.type.lower() in ("blade", "knife")

    @property
    def thrown(self) -> bool:
        return self.type.lower() == "grenade"

    @property
    def fire_modes(self) -> tuple[Mode, ...]:
        """Whatever has auto can also fire bursts and single shots (§14)."""
        if self.reach is Reach.MELEE:
            return (Mode.SINGLE,)
        return tuple(Mode) if Mode.AUTO in self.modes else self.modes or (Mode.SINGLE,)

    @property
    def shots(self) -> tuple[int, ...]:
        """Firing 2 or 3 shots needs that ROF, and 6 needs auto (§14)."""
        if self.reach is Reach.MELEE:
            return (1,)
        by_rof = (shots for shots in (2, 3) if shots <= self.rof)
        return (1, *by_rof, *([6] if Mode.AUTO in self.modes else []))


class Calibre(Value):
    """Prices are credits a round, before the Bullet Tax doubles them (§15)."""

    standard: Price | None = None
    ap: Price | None = None
    he: Price | None = None
    ap_bonus: Count = 1

    @property
    def prices(self) -> dict[Ammo, int]:
        listed = {Ammo.STANDARD: self.standard, Ammo.AP: self.ap, Ammo.HE: self.he}
        return {ammo: price for ammo, price in listed.items() if price is not None}


class Armour(Value):
    dice: Count
    auto: Count = 0
    initiative: Modifier = 0
    health: Modifier = 0
    resolve: Modifier = 0
    cost: Price = 0


class DrugPhase(Value):
    """Says what a drug does while it is active, or in withdrawal."""

    health: Modifier = 0
    resolve: Modifier = 0
    dice: DiceBy = {}
    panic_reduction: Count = 0


class Drug(Value):
    active: DrugPhase = DrugPhase()
    withdrawal: DrugPhase | None = None
    lasts: Span | None = None
    heals: Count = 0
    calms: Count = 0
    cost: Price = 0

    @model_validator(mode="after")
    def _says_how_long(self) -> Self:
        if self.lasts is None and (self.active != DrugPhase() or self.withdrawal):
            raise ValueError('needs `lasts`, such as "scene", for its figures to apply')
        return self


class Gear(Value):
    cost: Price = 0
    text: Note = ""
    stops: Name | None = None
    """Using one up ends this condition."""
    first_aid_dice: Modifier = 0
    """Whoever carries it adds these dice to first aid."""


class Condition(Value):
    dice: DiceBy = {}
    text: Note = ""
    ends: Literal["turn", "round", "healing", "stamina", "scene"] | None = None
    """A rest also ends what the scene ends. Neither ends what an injury has brought."""
    harm: tuple[Count, ...] = ()
    """It deals this damage on each of the victim's turns. The last figure repeats."""


class Lever(Value):
    """A lever is a switch on a roll, for a bonus that only the players can judge."""

    on: tuple[Rolls, ...]
    dice: Modifier = 0
    damage: Modifier = 0
    flux: Count = 0
    attribute: Attribute | None = None
    text: Note = ""


class Recurring(Value):
    """Gives Stress as each period ends. With no Stress, the tray only repeats the row's text."""

    every: Literal["round", "scene", "shift", "day"]
    stress: Count = 0
    from_stress: Count = 0
    """Nothing happens below this Stress."""
    until_safe_rest: bool = False
    unless_dosed: bool = False
    """A dose of any drug spares them that day."""


class EffectRule(Value):
    """Says what a lasting effect does to a combatant, and for how long."""

    name: Name | None = None
    lasts: Span = "until cleared"
    dice: DiceBy = {}
    condition: Name | None = None
    no_push: bool = False
    no_push_on: tuple[Skill, ...] = ()
    ebb_push_stress: Count = 0
    """Each push costs an Ebb user this much more Stress."""
    recurs: Recurring | None = None
    foes_dice: DiceBy = {}
    """An NPC's attack on the victim gains these dice."""
    takes_turn: bool = False
    """The victim's turn opens on this effect's text, and not on their last attack."""
    defiance: Name | None = None
    """The victim may do this instead of obeying, for 1 Stress each time."""
    obedience: Name | None = None
    """The victim does this to end it."""
    lever: Lever | None = None
    """It replaces `dice` where only the players can tell which rolls it bears on."""
    form_dice: Modifier = 0
    """This is added to the bonus that a Vevaphon's form gives a roll."""
    no_form_bonus: bool = False
    """The form gives no dice, Health, damage or immunity. Its drawbacks stay."""
    harm: Amount | None = None
    """It deals this damage on each of the victim's turns."""
    auto_armour: Count = 0
    shield_dice: Count = 0
    """These armour dice count against the next attack alone."""
    soak: Count = 0
    physical_soak: Count = 0


class TableRow(Value):
    """Holds a row's text, and the part of it that the tray applies."""

    name: Name
    text: Note = ""
    stress: Modifier = 0
    instability: Modifier = 0
    damage: Amount | None = None
    """It ignores armour."""
    own_damage: bool = False
    """The attacker takes their weapon's DMG."""
    conditions: tuple[Name, ...] = ()
    effect: EffectRule | None = None
    second_effect: EffectRule | None = None
    """It is for a figure that lasts a different time, and needs a name of its own."""
    critical: Track | None = None
    form: Literal["base", "random"] | None = None
    instability_check: bool = False
    weapon: Literal["dry", "broken", "blunted", "jammed", "lost"] | None = None
    fatal: bool = False
    allies_stress: Count = 0
    others: "TableRow | None" = None
    """The players pick who else takes this row."""
    choices: tuple["TableRow", ...] = ()
    unarmed: "TableRow | None" = None
    """An attacker with no weapon to lose takes this row instead."""


class Critical(TableRow):
    heals: Span = "until cleared"
    limit: Span | None = None
    """This is a lethal injury's time between Stamina rolls."""
    fatal_at_stress: Count | None = None
    ongoing: EffectRule = EffectRule()
    """Its dice, switch, limits on pushing and recurring Stress last until the injury heals."""
    trigger: TableRow | None = None
    """The injury has a button for this row, since only the players know when it happens."""


class Talent(Value):
    """A talent is a racial ability (§9a) or a specialty (§11)."""

    text: Note
    dice: DiceBy = {}
    health: Modifier = 0
    resolve: Modifier = 0
    initiative: Modifier = 0
    lever: Lever | None = None
    weapons: tuple[Name, ...] = ()
    pushes_twice: Attribute | None = None
    regenerates: bool = False
    rerolls: bool = False
    halves_healing: bool = False
    undosed: DiceBy = {}
    dosed: dict[Name, DiceBy] = {}


class Race(Value):
    base: dict[Attribute, Count]
    caps: dict[Attribute, Count]
    attribute_points: Count
    skill_points: Count
    health: Modifier = 0
    resolve: Modifier = 0
    talents: tuple[Name, ...]
    formulae: tuple[Name, ...] = ()
    """A Channeller starts with all of these, and anyone else with the first."""
    catastrophes: bool = False
    morphs: bool = False
    names: tuple[Name, ...]


class Package(Value):
    skills: dict[Skill, Count]
    specialty: Name
    kit: tuple[Name, ...]
    channeller: bool = False


class Morph(Value):
    text: Note = ""
    health: Modifier = 0
    dice: DiceBy = {}
    crit_damage: Count = 0
    unarmoured: bool = False
    immune: tuple[Name, ...] = ()


class Scale(Value):
    """Describes an amount that grows with all of a roll's successes."""

    plus: Count = 0
    each: Count = 1
    most: Count | None = None

    def at(self, successes: int) -> int:
        amount = self.plus + self.each * successes
        return amount if self.most is None else min(amount, self.most)


class Formula(Value):
    discipline: Name
    flux: Count
    successes: Count
    range: Name
    text: Note
    aim: Literal["self", "foe", "foes", "ally"] = "self"
    ranged_attack: bool = False
    damage: Scale | None = None
    heals: Scale | None = None
    metres: Scale | None = None
    calms: Count = 0
    effect: EffectRule | None = None
    attribute_dice: Modifier = 0
    """These are added to the effect, for the attribute that the caster chooses."""
    resisted_by: Attribute | None = None
    """The target rolls this attribute against the effect."""
    at_three: TableRow | None = None
    cures_at_three: bool = False
    catastrophe: TableRow | None = None

    @property
    def hostile(self) -> bool:
        return self.aim in ("foe", "foes")


class ReadyMade(Value):
    race: Name
    package: Name
    attributes: dict[Attribute, Count]
    skills: dict[Skill, Count]
    """These points are spent on top of the package."""


class Rules(Value):
    conditions: dict[Name, Condition]
    levers: dict[Name, Lever]
    races: dict[Name, Race]
    abilities: dict[Name, Talent]
    specialties: dict[Name, Talent]
    packages: dict[Name, Package]
    forms: dict[Name, Morph]
    ready_made: dict[Name, ReadyMade]
    weapons: dict[Name, Weapon]
    calibres: dict[Name, Calibre]
    armour: dict[Name, Armour]
    drugs: dict[Name, Drug]
    gear: dict[Name, Gear]
    formulae: dict[Name, Formula]
    panic: dict[int, TableRow]
    physical_criticals: dict[int, Critical]
    mental_criticals: dict[int, Critical]
    ranged_failures: dict[int, TableRow]
    melee_failures: dict[int, TableRow]
    instability: dict[int, TableRow]
    morph_panic: dict[int, TableRow]

    @property
    def goods(self) -> dict[str, Weapon | Armour | Drug | Gear]:
        return {**self.gear, **self.drugs, **self.armour, **self.weapons}

    def criticals(self, track: Track) -> dict[int, Critical]:
        return self.physical_criticals if track is Track.HEALTH else self.mental_criticals

    def failures(self, reach: Reach) -> dict[int, TableRow]:
        return self.ranged_failures if reach is Reach.RANGED else self.melee_failures

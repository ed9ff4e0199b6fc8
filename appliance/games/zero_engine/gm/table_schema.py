"""Checks and loads the files in `tables/` (§28, §29)."""

from appliance.games.kit.table_files import load_tables
from appliance.games.values import Value
from appliance.games.zero_engine.tables.vocabulary import Attribute, Skill

Between = tuple[int, int]


class NpcWeapon(Value):
    skill: Skill
    damage: int
    ap: int = 0


class Archetype(Value):
    threat: int
    health: int
    armour: int
    attributes: dict[Attribute, int]
    skills: dict[Skill, int]
    arms: tuple[str, ...]
    flux: int = 0
    note: str = ""


class Group(Value):
    attributes: dict[Attribute, Between]
    health: Between
    armour: Between
    damage: Between
    skill: int
    arms: tuple[str, ...]
    first_names: tuple[str, ...]
    last_names: tuple[str, ...]
    traits: tuple[str, ...]


class Threat(Value):
    """Each field holds one bonus for each level."""

    strength: tuple[int, ...]
    agility: tuple[int, ...]
    wits: tuple[int, ...]
    health_percent: tuple[int, ...]
    armour: tuple[int, ...]
    damage: tuple[int, ...]


class Job(Value):
    title: str
    foes: tuple[str, ...]
    brief: str
    objectives: tuple[str, ...]


class Colour(Value):
    flavour: str
    departments: tuple[str, ...]
    reward: Between
    threat: Between
    jobs: tuple[Job, ...]


class CacheKind(Value):
    staple: str
    others: tuple[str, ...]


class GmTables(Value):
    arms: dict[str, NpcWeapon]
    archetypes: dict[str, Archetype]
    groups: dict[str, Group]
    threat: Threat
    stances: tuple[str, ...]
    colours: dict[str, Colour]
    places: tuple[str, ...]
    twists: tuple[str, ...]
    caches: dict[str, CacheKind]
    housing: dict[str, int]
    duties: tuple[str, ...]


GM_TABLES = load_tables("appliance.games.zero_engine.gm", GmTables)

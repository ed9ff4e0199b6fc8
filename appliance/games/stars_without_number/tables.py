"""The figures in `tables/`."""

from appliance.games.kit.party.checks import Difficulty
from appliance.games.kit.table_files import load_tables
from appliance.games.stars_without_number.character import Attribute, Character
from appliance.games.values import Value


class Tables(Value):
    difficulties: tuple[Difficulty, ...]
    medical_tools: tuple[Difficulty, ...]
    skills: dict[str, Attribute]
    ready_made: tuple[Character, ...]


TABLES = load_tables(__package__, Tables)

"""The figures in `tables/`."""

from appliance.games.free_fall.character import Character
from appliance.games.kit.party.checks import Difficulty
from appliance.games.kit.table_files import load_tables
from appliance.games.values import Value


class Tables(Value):
    difficulties: tuple[Difficulty, ...]
    ready_made: tuple[Character, ...]


TABLES = load_tables(__package__, Tables)

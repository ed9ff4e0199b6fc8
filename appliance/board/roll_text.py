"""Describes a roll of any game in words, for the Rolls page and for Discord."""

from pydantic import JsonValue

from appliance.games.values import Kind, Origin
from appliance.table.history.roll_record import RollRecord
from vision.dice import face_label

_FACES = ("dice", "die")
_COUNTED = ("damage", "stopped", "successes")
"""These keys read best after their number."""


def notes(roll: RollRecord) -> list[str]:
    """List what the headline leaves out: where the dice came from, flags, and what followed."""
    found = [] if roll.origin is Origin.CAMERA else [roll.origin.value]
    for key, value in roll.facts.items():
        if value is True and _words(key) not in roll.headline.lower():
            found.append(_words(key))
        elif isinstance(value, dict | list) and value:
            found.append(f"{_words(key).capitalize()}: {_as_text(value)}")
    return found


def faces(roll: RollRecord) -> str:
    """Return the dice as text, such as "6 3 2 · stress 4 1" or "d20:17 d8:5"."""
    groups = []
    for kind in Kind:
        if dice := [(face.sides, face.value) for face in roll.faces if face.kind is kind]:
            name = [] if kind is Kind.BASE else [kind.value]
            groups.append(" ".join([*name, *(face_label(*die) for die in sorted(dice)[::-1])]))
    return " · ".join(groups)


def _words(key: str) -> str:
    return key.replace("_", " ")


def _phrase(key: str, value: JsonValue) -> str:
    if value is True:
        return _words(key)
    if isinstance(value, int) and key in _COUNTED:
        return f"{value} {key}"
    return f"{_words(key)} {_as_text(value)}"


def _as_text(value: JsonValue) -> str:
    match value:
        case dict() if isinstance(result := value.get("result"), str) and result:
            total = value.get("total") or value.get("d66")
            lethal = "lethal" if value.get("lethal") else None
            parts = (f"{result} ({total})" if total else result, value.get("condition"), lethal)
            return ", ".join(str(part) for part in parts if part)
        case dict():
            told = {
                key: part
                for key, part in value.items()
                if part is not False and part not in (None, "", [], {})
            }
            # The faces are told only where nothing says what came of them.
            told = {key: part for key, part in told.items() if key not in _FACES} or told
            return ", ".join(_phrase(key, part) for key, part in told.items())
        case list():
            return ", ".join(map(_as_text, value))
        case _:
            return str(value)

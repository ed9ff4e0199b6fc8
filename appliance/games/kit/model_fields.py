"""Derives form fields and stats from the declarations of a pydantic model."""

from enum import StrEnum
from typing import TypeVar

from pydantic.fields import FieldInfo

from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.wording import capitalised
from appliance.games.values import Value
from appliance.games.views import Stat

LONGEST_NAME = 20


V = TypeVar("V", bound=Value)


def ask_fields(form: FormBuilder, value: V, *names: str) -> V:
    """Ask for these fields. Labels and limits are those that the value's class declares."""
    declared = type(value).model_fields
    return value.model_copy(
        update={name: _ask(form, name, declared[name], getattr(value, name)) for name in names}
    )


def field_stats(value: Value, *names: str) -> tuple[Stat, ...]:
    declared = type(value).model_fields
    return tuple(
        Stat(label=_label(name, declared[name]), value=_worded(getattr(value, name)))
        for name in names
    )


def _ask(form: FormBuilder, name: str, declared: FieldInfo, now: object) -> object:
    label = _label(name, declared)
    match now:
        case bool():
            return form.switch(name, label, now)
        case int():
            least = next(limit.ge for limit in declared.metadata if hasattr(limit, "ge"))
            most = next(limit.le for limit in declared.metadata if hasattr(limit, "le"))
            return form.number(name, label, now, least, most)
        case StrEnum():
            return form.choose(name, label, type(now), now)
        case _:
            limits = (each.max_length for each in declared.metadata if hasattr(each, "max_length"))
            return form.words(name, label, str(now), next(limits, LONGEST_NAME))


def _label(name: str, declared: FieldInfo) -> str:
    return declared.title or capitalised(name.replace("_", " "))


def _worded(value: object) -> int | str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, int) else capitalised(str(value)) or "none"

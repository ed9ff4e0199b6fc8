"""Form fields that games share, and those that follow from a value's own declarations."""

from collections.abc import Sequence
from enum import StrEnum
from typing import TypeVar

from pydantic.fields import FieldInfo

from appliance.games.game import Refusal
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.party.checks import Difficulty
from appliance.games.kit.party.privacy import refuse_if_hidden
from appliance.games.kit.party.sheet import Party, S
from appliance.games.kit.wording import capitalised
from appliance.games.values import Value
from appliance.games.views import Stat

LONGEST_NAME = 20
NO_SHEET = "-"
THROWN = "thrown"
"""The entry that gives a roll the dice of the plain throw on screen. It holds their number."""
ROLL = "roll"
"""The entry that names the roll on screen, in a button that changes it."""

V = TypeVar("V", bound=Value)


def edited(form: FormBuilder, value: V, *names: str) -> V:
    """Ask for these fields. Labels and limits are those that the value's class declares."""
    declared = type(value).model_fields
    return value.model_copy(
        update={name: _ask(form, name, declared[name], getattr(value, name)) for name in names}
    )


def described(value: Value, *names: str) -> tuple[Stat, ...]:
    declared = type(value).model_fields
    return tuple(
        Stat(label=_label(name, declared[name]), value=_worded(getattr(value, name)))
        for name in names
    )


def difficulty(form: FormBuilder, label: str, ladder: Sequence[Difficulty], usual: int) -> int:
    """One of the book's steps, or any figure that the GM names."""
    steps = {str(step.value): str(step) for step in ladder}
    step = form.pick("difficulty", label, steps | {"other": "Other"}, str(usual))
    return form.number("figure", "Figure", usual, 1, 40) if step == "other" else int(step)


def dice_thrown(form: FormBuilder) -> int | None:
    """How many dice already lie there, if the roll is being given those of a plain throw."""
    count = form.given(THROWN, "")
    return int(count) if count.isdecimal() and len(count) <= 2 else None


def modifier(form: FormBuilder, name: str = "modifier", label: str = "Modifier") -> int:
    return form.number(name, label, 0, -20, 20)


def check_unchanged(form: FormBuilder, name: str, now: object, problem: str) -> None:
    """Refuse if the button named a state of play that has passed. The entry is optional."""
    if form.given(name, str(now)) != str(now):
        raise Refusal(problem)


def subject(form: FormBuilder, party: Party[S]) -> S:
    """The character whose figures the form shows or changes. An NPC's are refused to players."""
    sheet = actor(form, party)
    refuse_if_hidden(sheet, form.seat)
    return sheet


def actor(form: FormBuilder, party: Party[S]) -> S:
    """The character whose button it was, for an action that players may take for an NPC too."""
    sheet = party.get(form.given("who"))
    form.title = f"{sheet.name}: {form.title}"
    return sheet


def someone(form: FormBuilder, label: str, sheets: Sequence[S], nobody: str) -> S:
    """One of these, as the roll's `target`. Refuses with `nobody` if there are none."""
    if not sheets:
        raise Refusal(nobody)
    chosen = form.pick("target", label, {sheet.id: sheet.name for sheet in sheets})
    return next(sheet for sheet in sheets if sheet.id == chosen)


def opponent(form: FormBuilder, party: Party[S], roller: S, label: str = "Target") -> S | None:
    """Another character, those still fighting on the other side first; None for one on paper."""
    others = [sheet for sheet in party.sheets if sheet.id != roller.id]
    if not others:
        return None
    others.sort(key=lambda sheet: (sheet.npc == roller.npc, bool(sheet.helpless())))
    first = others[0]
    usual = first.id if first.npc != roller.npc and not first.helpless() else NO_SHEET
    names = {sheet.id: sheet.name for sheet in others} | {NO_SHEET: "No sheet"}
    return party.find(form.pick("target", label, names, usual))


def corrected(form: FormBuilder, sheet: S, *tracks: str) -> S:
    """Ask how much is left of each track."""
    for track in tracks:
        left = form.number(track, capitalised(track), sheet.left(track), 0, sheet.most(track))
        sheet = sheet if left == sheet.left(track) else sheet.with_left(track, left)
    return sheet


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
            return form.words(name, label, str(now), LONGEST_NAME)


def _label(name: str, declared: FieldInfo) -> str:
    return declared.title or capitalised(name.replace("_", " "))


def _worded(value: object) -> int | str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, int) else capitalised(str(value)) or "none"

"""Asks for the form fields that games share, and edits a sheet's weapons, gear or skills."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from appliance.games.game import Refusal
from appliance.games.kit.buttons import fill
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.model_fields import ask_fields
from appliance.games.kit.party.checks import Difficulty
from appliance.games.kit.party.privacy import refuse_if_hidden
from appliance.games.kit.party.sheet import Party, S, Sheet
from appliance.games.kit.wording import capitalised
from appliance.games.values import Value
from appliance.games.views import Row

NO_SHEET = "-"
THROWN = "thrown"
"""This entry gives a roll the dice of the plain throw on screen. It holds their number."""
ROLL = "roll"
"""This entry names the roll on screen, in a button that changes it."""


def ask_difficulty(form: FormBuilder, label: str, ladder: Sequence[Difficulty], usual: int) -> int:
    """Ask for one of the book's steps, or any figure that the GM names."""
    steps = {str(step.value): str(step) for step in ladder}
    step = form.pick("difficulty", label, steps | {"other": "Other"}, str(usual))
    return form.number("figure", "Figure", usual, 1, 40) if step == "other" else int(step)


def dice_thrown(form: FormBuilder) -> int | None:
    """Return the number of dice in the plain throw that this roll takes over, if any."""
    count = form.given(THROWN, "")
    return int(count) if count.isdecimal() and len(count) <= 2 else None


def ask_modifier(form: FormBuilder, name: str = "modifier", label: str = "Modifier") -> int:
    return form.number(name, label, 0, -20, 20)


def visible_character(form: FormBuilder, party: Party[S]) -> S:
    """Return the button's character, for a form that shows figures. Players are refused an NPC."""
    sheet = named_character(form, party)
    refuse_if_hidden(sheet, form.actor)
    return sheet


def named_character(form: FormBuilder, party: Party[S]) -> S:
    """Return the button's character, for an action that players may take for an NPC too."""
    sheet = party.get(form.given("who"))
    form.title = f"{sheet.name}: {form.title}"
    return sheet


def ask_target(form: FormBuilder, label: str, sheets: Sequence[S], nobody: str) -> S:
    """Ask for one of these as the roll's `target`. Refuse with `nobody` if there are none."""
    if not sheets:
        raise Refusal(nobody)
    chosen = form.pick("target", label, {sheet.id: sheet.name for sheet in sheets})
    return next(sheet for sheet in sheets if sheet.id == chosen)


def ask_opponent(form: FormBuilder, party: Party[S], roller: S, label: str = "Target") -> S | None:
    """Ask for another character, able enemies first. None is one who has no sheet."""
    others = [sheet for sheet in party.sheets if sheet.id != roller.id]
    if not others:
        return None
    others.sort(key=lambda sheet: (sheet.npc == roller.npc, bool(sheet.helpless())))
    first = others[0]
    usual = first.id if first.npc != roller.npc and not first.helpless() else NO_SHEET
    names = {sheet.id: sheet.name for sheet in others} | {NO_SHEET: "No sheet"}
    return party.find(form.pick("target", label, names, usual))


def ask_tracks(form: FormBuilder, sheet: S, *tracks: str) -> S:
    """Ask how much is left of each track."""
    for track in tracks:
        left = form.number(track, capitalised(track), sheet.left(track), 0, sheet.most(track))
        sheet = sheet if left == sheet.left(track) else sheet.with_left(track, left)
    return sheet


MOST_BELONGINGS = 24


class Belonging(Value):
    name: str = ""

    @abstractmethod
    def summary(self) -> str: ...

    def row(self, sheet: Sheet, action: str) -> Row:
        """Return a row that opens `action`'s form when it is tapped."""
        tap = fill("Edit", action, sheet, item=self.name)
        return Row(title=self.name, note=self.summary(), tap=tap)


B = TypeVar("B", bound=Belonging)


def named(things: Iterable[B], name: str) -> B:
    thing = next((each for each in things if each.name == name), None)
    if thing is None:
        raise Refusal(f"There is no “{name}” on this sheet.")
    return thing


def with_rename_followed(
    sheet: S, entry: str, before: Sequence[Belonging], after: Sequence[Belonging]
) -> S:
    """If an edit has renamed one of these, rename it in the sheet's saved rolls too."""
    if len(before) == len(after):
        for old, new in zip(before, after, strict=True):
            sheet = sheet.with_entry_renamed(entry, old.name, new.name)
    return sheet


def swapped(things: Iterable[B], old: B, new: B) -> tuple[B, ...]:
    return tuple(new if each == old else each for each in things)


def ask_belonging(
    form: FormBuilder, things: tuple[B, ...], blank: B, ask: Callable[[FormBuilder, B], B]
) -> tuple[tuple[B, ...], str]:
    """Add a thing, or change or remove the one that the entry `item` names.

    `ask` asks for all but its name. Also returns what to say.
    """
    old = named(things, form.given("item")) if form.has("item") else None
    new = ask(form, ask_fields(form, old or blank, "name"))
    others = tuple(each for each in things if each != old)
    if old and form.switch("drop", "Remove it"):
        return others, f"{old.name} removed"
    if not new.name:
        raise Refusal("It needs a name.")
    if any(each.name.casefold() == new.name.casefold() for each in others):
        raise Refusal(f"This sheet already has “{new.name}”.")
    if len(others) >= MOST_BELONGINGS:
        raise Refusal(f"A sheet holds at most {MOST_BELONGINGS} of these. Remove one first.")
    form.preview(new.summary())
    return swapped(things, old, new) if old else (*things, new), f"{new.name}, {new.summary()}"

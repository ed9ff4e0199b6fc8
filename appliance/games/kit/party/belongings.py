"""Named things on a sheet, such as weapons, gear or skills, and the one form that edits them."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from typing import TypeVar

from appliance.games.game import Refusal
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.model_fields import ask_fields
from appliance.games.kit.party.pages import fill
from appliance.games.kit.party.sheet import Sheet
from appliance.games.values import Value
from appliance.games.views import Row

MOST_BELONGINGS = 24


class Belonging(Value):
    name: str = ""

    @abstractmethod
    def summary(self) -> str: ...

    def row(self, sheet: Sheet, action: str) -> Row:
        """A tap opens it in `action`'s form."""
        tap = fill("Edit", action, sheet, item=self.name)
        return Row(title=self.name, note=self.summary(), tap=tap)


B = TypeVar("B", bound=Belonging)


def named(things: Iterable[B], name: str) -> B:
    thing = next((each for each in things if each.name == name), None)
    if thing is None:
        raise Refusal(f"There is no “{name}” on this sheet.")
    return thing


def swapped(things: Iterable[B], old: B, new: B) -> tuple[B, ...]:
    return tuple(new if each == old else each for each in things)


def ask_belonging(
    form: FormBuilder, things: tuple[B, ...], blank: B, ask: Callable[[FormBuilder, B], B]
) -> tuple[tuple[B, ...], str]:
    """With one added, or with the one that the entry `item` names changed or removed.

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

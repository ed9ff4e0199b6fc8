"""Registers a game's actions and pages, each declared once by a decorator.

    @registry.action("heal", "Heal", submit="Heal")
    def heal(state: State, form: FormBuilder) -> Outcome[Event]:
        who = form.given("who")
        amount = form.number("amount", "Health", default=1, least=1, most=10)
        form.preview(f"{amount} Health comes back")
        return Outcome(events=(Healed(who=who, amount=amount),), headline=f"Healed {amount}")

One function is both an action's form and its rule. To offer the form, the function is run and its
outcome dropped. So ask for every field before raising a `Refusal`: it is then shown as the form's
problem, under the fields that can mend it.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from appliance.games.forms import Entries, Form
from appliance.games.game import Acted, Event, Outcome, Refusal
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.values import Seat
from appliance.games.views import Page

Context = TypeVar("Context")
"""Actions and pages read this: the game's state, with its tables if they can vary."""
T = TypeVar("T")

ActionFunction = Callable[[Context, FormBuilder], Outcome[Event]]
PageFunction = Callable[[Context, str, Seat], Page]


@dataclass(frozen=True, slots=True)
class _Action(Generic[Context, Event]):
    title: str
    submit: str
    gm_only: bool
    edits: bool
    decide: ActionFunction[Context, Event]


class Registry(Generic[Context, Event]):
    def __init__(self, *parts: Registry[Context, Event]) -> None:
        """Start with the actions and pages of these other registries."""
        self.actions: dict[str, _Action[Context, Event]] = {}
        self.pages: dict[str, PageFunction[Context]] = {}
        for part in parts:
            _add_new(self.actions, part.actions)
            _add_new(self.pages, part.pages)

    def action(
        self,
        key: str,
        title: str,
        *,
        submit: str = "Done",
        gm_only: bool = False,
        edits: bool = False,
    ) -> Callable[[ActionFunction[Context, Event]], None]:
        return lambda decide: _add_new(
            self.actions, {key: _Action(title, submit, gm_only, edits, decide)}
        )

    def page(self, key: str) -> Callable[[PageFunction[Context]], None]:
        """Declare a page. In the path `sheet:3`, the key is `sheet` and the topic is `3`."""
        return lambda draw: _add_new(self.pages, {key: draw})

    def show(self, context: Context, path: str, seat: Seat) -> Page:
        key, _, topic = path.partition(":")
        if key not in self.pages:
            raise Refusal(f"This game has no page “{key}”.")
        return self.pages[key](context, topic, seat)

    def offer(self, context: Context, key: str, entries: Entries, seat: Seat) -> Form:
        action = self._allowed(key, seat)
        form = FormBuilder(action.title, entries, seat, submitted=False)
        problem = None
        try:
            action.decide(context, form)
        except Refusal as refusal:
            if not form.fields:
                raise
            problem = str(refusal)
        return form.as_form(key, action.submit, action.edits, problem)

    def decide(self, context: Context, move: Acted) -> Outcome[Event]:
        action = self._allowed(move.action, move.seat)
        form = FormBuilder(action.title, move.entries, move.seat, submitted=True, seed=move.seed)
        return action.decide(context, form)

    def _allowed(self, key: str, seat: Seat) -> _Action[Context, Event]:
        action = self.actions.get(key)
        if action is None:
            raise Refusal(f"This game has no action “{key}”.")
        if seat is Seat.WATCHER:
            raise Refusal("A table link can only watch.")
        if action.gm_only and seat is not Seat.GM:
            raise Refusal("Only the GM can do that.")
        return action


def _add_new(declared: dict[str, T], more: dict[str, T]) -> None:
    if repeated := declared.keys() & more.keys():
        raise ValueError(f"{min(repeated)!r} is declared twice")
    declared.update(more)

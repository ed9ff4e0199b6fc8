"""Registers a game's actions and pages, each declared once by a decorator.

    @registry.action("heal", "Heal", by=GM_OR_KIOSK, submit="Heal")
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

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from appliance.games.forms import Entries, Form
from appliance.games.game import Acted, Event, Forbidden, Outcome, Refusal, refuse_unless
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.roles import Actor, Roles
from appliance.games.views import Button, Go, Page

Context = TypeVar("Context")
"""Actions and pages read this: the game's state, with its tables if they can vary."""
T = TypeVar("T")

ActionFunction = Callable[[Context, FormBuilder], Outcome[Event]]
PageFunction = Callable[[Context, str, Actor], Page]
Whose = Callable[[Context, Entries], str | None]
"""It returns the id of the character whom an action, with these entries, is for."""


def named_by_who(_: object, entries: Entries) -> str | None:
    who = entries.get("who", "")
    return who if isinstance(who, str) else None


def nobody_yet(_: object, __: Entries) -> str:
    """The action makes a character, so a phone may use it only while it has none."""
    return ""


@dataclass(frozen=True, slots=True)
class _Action(Generic[Context, Event]):
    title: str
    submit: str
    by: Roles
    whose: Whose[Context]
    edits: bool
    decide: ActionFunction[Context, Event]


@dataclass(frozen=True, slots=True)
class _Page(Generic[Context]):
    by: Roles
    personal: bool
    draw: PageFunction[Context]


class Registry(Generic[Context, Event]):
    def __init__(self, *parts: Registry[Context, Event]) -> None:
        """Start with the actions and pages of these other registries."""
        self.actions: dict[str, _Action[Context, Event]] = {}
        self.pages: dict[str, _Page[Context]] = {}
        for part in parts:
            _add_new(self.actions, part.actions)
            _add_new(self.pages, part.pages)

    def action(
        self,
        key: str,
        title: str,
        *,
        by: Roles,
        whose: Whose[Context] = named_by_who,
        submit: str = "Done",
        edits: bool = False,
    ) -> Callable[[ActionFunction[Context, Event]], None]:
        """Only the roles in `by` may use it, and a player only if `whose` is their character."""
        return lambda decide: _add_new(
            self.actions, {key: _Action(title, submit, by, whose, edits, decide)}
        )

    def page(
        self, key: str, *, by: Roles, personal: bool = False
    ) -> Callable[[PageFunction[Context]], None]:
        """Declare a page. In the path `sheet:3`, the key is `sheet` and the topic is `3`.

        A player opens a `personal` page only if its topic starts with their character's id.
        """
        return lambda draw: _add_new(self.pages, {key: _Page(by, personal, draw)})

    def show(self, context: Context, path: str, actor: Actor) -> Page:
        return self._allowed_page(path, actor).draw(context, path.partition(":")[2], actor)

    def offer(self, context: Context, key: str, entries: Entries, actor: Actor) -> Form:
        action = self._allowed_action(context, key, entries, actor)
        form = FormBuilder(action.title, entries, actor, submitted=False)
        problem = None
        try:
            action.decide(context, form)
        except Refusal as refusal:
            if not form.fields or isinstance(refusal, Forbidden):
                raise
            problem = str(refusal)
        return form.as_form(key, action.submit, action.edits, problem)

    def decide(self, context: Context, move: Acted) -> Outcome[Event]:
        actor = move.actor
        action = self._allowed_action(context, move.action, move.entries, actor)
        form = FormBuilder(action.title, move.entries, actor, submitted=True, seed=move.seed)
        return action.decide(context, form)

    def allows(self, context: Context, button: Button, actor: Actor) -> bool:
        try:
            if isinstance(button, Go):
                self._allowed_page(button.page, actor)
            else:
                self._allowed_action(context, button.action, button.entries, actor)
        except Refusal:
            return False
        return True

    def _allowed_page(self, path: str, actor: Actor) -> _Page[Context]:
        key, _, topic = path.partition(":")
        page = self.pages.get(key)
        if page is None:
            raise Refusal(f"This game has no page “{key}”.")
        refuse_unless(actor, page.by)
        if page.personal and actor.is_player and re.split("[/|]", topic)[0] != actor.character:
            raise Forbidden("That page is another player's.")
        return page

    def _allowed_action(
        self, context: Context, key: str, entries: Entries, actor: Actor
    ) -> _Action[Context, Event]:
        action = self.actions.get(key)
        if action is None:
            raise Refusal(f"This game has no action “{key}”.")
        refuse_unless(actor, action.by)
        if actor.is_player and action.whose(context, entries) != actor.character:
            raise Forbidden("Your phone acts only for your own character.")
        return action


def _add_new(declared: dict[str, T], more: dict[str, T]) -> None:
    if repeated := declared.keys() & more.keys():
        raise ValueError(f"{min(repeated)!r} is declared twice")
    declared.update(more)

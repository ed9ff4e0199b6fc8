"""Defines what the menus are made of, and what they need of the running table."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Protocol, TypeVar

from appliance.games.forms import Entries, Form
from appliance.games.game import Character
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.roles import Actor, Roles
from appliance.games.views import Button, Page, Tone

Result = TypeVar("Result")

Operation = Callable[[], str]
"""An operation carries out a submitted form, and returns a one-line report."""


class Needs(Enum):
    """Says what must be as the person saw it, or a late or repeated tap is refused."""

    NOTHING = auto()
    SAME_CAMPAIGN = auto()
    SAME_TABLE = auto()
    """No move has been made since, and nothing has been restored."""


@dataclass(frozen=True, slots=True, kw_only=True)
class _Guarded:
    needs: Needs = Needs.NOTHING
    by: Roles | None = None
    """These roles may use it. By default they are those of its submenu."""


@dataclass(frozen=True, slots=True)
class Action(_Guarded):
    run: Callable[[Entries], str]


@dataclass(frozen=True, slots=True)
class FormAction(_Guarded):
    title: str
    submit: str
    plan: Callable[[FormBuilder], Operation]
    """Asks for the form's fields, and changes nothing. A `Refusal` is shown as its problem."""
    edits: bool = False
    """Its fields show stored values."""


@dataclass(frozen=True, slots=True)
class Submenu:
    """Holds one subject's buttons in the menu, and its pages and actions by their full paths."""

    buttons: tuple[Button, ...]
    pages: Mapping[str, Callable[[], Page]] = field(default_factory=dict)
    actions: Mapping[str, Action | FormAction] = field(default_factory=dict)
    by: Roles = field(kw_only=True)
    """These roles may open its pages and use its actions."""


class RunningTable(Protocol):
    """Only the table's own thread may call `reopen` and `perform`."""

    def games(self) -> Mapping[str, str]:
        """Return each game's title by its key, the main game first."""

    def characters(self) -> Sequence[Character]: ...

    def reopen(self) -> None:
        """Load the table afresh, as the campaign, its game or the house rules have changed."""

    def form(self, action: str, entries: Entries, actor: Actor) -> Form: ...

    def perform(self, action: str, entries: Entries) -> None:
        """Perform an action of the game in play, as the GM. Raises `Refusal`."""

    def notify(self, text: str, tone: Tone) -> None: ...

    def call(self, job: Callable[[], Result]) -> Future[Result]:
        """Run `job` on the table's thread."""

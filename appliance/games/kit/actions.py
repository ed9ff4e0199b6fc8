"""Actions, each declared once: one function is both its form and its decision.

    actions = Actions[State, Event]()

    @actions.add("heal", "Heal", submit="Heal")
    def heal(state: State, form: FormBuilder) -> Outcome[Event]:
        who = form.given("who")
        amount = form.number("amount", "Health", default=1, least=1, most=10)
        form.preview(f"{amount} Health comes back")
        return Outcome(events=(Healed(who=who, amount=amount),), headline=f"Healed {amount}")

To offer the form, the function is run and its outcome dropped. So ask for every field before
raising a `Refusal`: it is then shown as the form's problem, under the fields that can mend it.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from appliance.games.forms import Entries, Form
from appliance.games.game import Acted, Event, Outcome, Refusal
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.values import Seat

Subject = TypeVar("Subject")
"""What a game's actions and pages look at: its state, with its tables if they can vary."""

_Seen = TypeVar("_Seen", contravariant=True)


class Decision(Protocol[_Seen, Event]):
    def __call__(self, subject: _Seen, form: FormBuilder, /) -> Outcome[Event]: ...


@dataclass(frozen=True, slots=True)
class _Action(Generic[Subject, Event]):
    title: str
    submit: str
    gm_only: bool
    edits: bool
    decide: Decision[Subject, Event]


class Actions(Generic[Subject, Event]):
    def __init__(self, *parts: "Actions[Subject, Event]") -> None:
        """Empty, or the actions of several modules together."""
        self._actions: dict[str, _Action[Subject, Event]] = {}
        for part in parts:
            for key, action in part._actions.items():
                self._keep(key, action)

    def __iter__(self) -> Iterator[str]:
        return iter(self._actions)

    def add(
        self,
        key: str,
        title: str,
        *,
        submit: str = "Done",
        gm_only: bool = False,
        edits: bool = False,
    ) -> Callable[[Decision[Subject, Event]], Decision[Subject, Event]]:
        def declare(decide: Decision[Subject, Event]) -> Decision[Subject, Event]:
            self._keep(key, _Action(title, submit, gm_only, edits, decide))
            return decide

        return declare

    def offer(self, subject: Subject, key: str, entries: Entries, seat: Seat) -> Form:
        action = self._open_to(seat, key)
        form = FormBuilder(action.title, entries, seat, submitted=False)
        problem = None
        try:
            action.decide(subject, form)
        except Refusal as refusal:
            if not form.fields:
                raise
            problem = str(refusal)
        return Form(
            action=key,
            title=form.title,
            fields=tuple(form.fields),
            preview=tuple(form.lines),
            problem=problem,
            submit=action.submit,
            edits=action.edits,
        )

    def decide(self, subject: Subject, move: Acted) -> Outcome[Event]:
        action = self._open_to(move.seat, move.action)
        form = FormBuilder(
            action.title,
            move.entries,
            move.seat,
            submitted=True,
            seed=move.seed,
        )
        return action.decide(subject, form)

    def _keep(self, key: str, action: _Action[Subject, Event]) -> None:
        if key in self._actions:
            raise ValueError(f"the action {key!r} is declared twice")
        self._actions[key] = action

    def _open_to(self, seat: Seat, key: str) -> _Action[Subject, Event]:
        action = self._actions.get(key)
        if action is None:
            raise Refusal(f"This game has no action “{key}”.")
        if seat is Seat.WATCHER:
            raise Refusal("A table link can only watch.")
        if action.gm_only and seat is not Seat.GM:
            raise Refusal("Only the GM can do that.")
        return action

"""Builds a form. Asking for a field both declares it and reads its entry."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from appliance.games.forms import (
    Entries,
    Field,
    Form,
    Number,
    Option,
    Pick,
    PickSeveral,
    Switch,
    Words,
)
from appliance.games.game import Refusal
from appliance.games.kit.digital_dice import Roller
from appliance.games.kit.wording import capitalised, one_line
from appliance.games.roles import Actor

T = TypeVar("T")
Text = TypeVar("Text", bound=str)
Options = Iterable[Option | str] | Mapping[str, str]
"""Options may also be given as bare values, or as labels by value."""


def _label_of(member: str) -> str:
    return getattr(member, "label", None) or capitalised(member)


class FormBuilder:
    """While a form is only offered, an entry that does not fit gives way to one that does,
    since one field's options may depend on another. On submission it is refused instead.
    """

    def __init__(
        self,
        title: str,
        entries: Entries,
        actor: Actor,
        *,
        submitted: bool,
        seed: int = 0,
    ) -> None:
        self.title = title
        self.actor = actor
        self.submitted = submitted
        self.dice = Roller(seed)
        self.fields: list[Field] = []
        self.lines: list[str] = []
        self._entries = entries

    def as_form(self, action: str, submit: str, edits: bool, problem: str | None) -> Form:
        return Form(
            action=action,
            title=self.title,
            fields=tuple(self.fields),
            preview=tuple(self.lines),
            problem=problem,
            submit=submit,
            edits=edits,
        )

    def preview(self, *lines: str) -> None:
        self.lines.extend(line for line in lines if line)

    def has(self, name: str) -> bool:
        return name in self._entries

    def given(self, name: str, default: str | None = None) -> str:
        """Return an entry that the button presets and no field shows, such as whose sheet it is."""
        entry = self._entries.get(name, default)
        if not isinstance(entry, str):
            raise Refusal(f"{self.title} needs “{name}”, as text.")
        return entry

    def expect(self, name: str, now: object, problem: str) -> None:
        """Refuse a button that was drawn when `name` had another value. The entry is optional."""
        if self.given(name, str(now)) != str(now):
            raise Refusal(problem)

    def pick(self, name: str, label: str, options: Options, default: str | None = None) -> str:
        offered = _options(options)
        if not offered:
            raise Refusal(f"{label}: there is nothing to choose from.")
        values = [option.value for option in offered]
        usual = default if default is not None and default in values else values[0]
        entry = self._entries.get(name, usual)
        if not isinstance(entry, str) or entry not in values:
            entry = self._misfit(f"{label}: “{entry}” is not one of the choices.", usual)
        self.fields.append(Pick(name=name, label=label, options=offered, value=entry))
        return entry

    def choose(
        self,
        name: str,
        label: str,
        among: Iterable[Text],
        default: str | None = None,
        labelled: Callable[[Text], str] = _label_of,
    ) -> Text:
        """Ask for one of some enum members or literals, and return it with its type."""
        members = {str(member): member for member in among}
        labels = {value: labelled(member) for value, member in members.items()}
        return members[self.pick(name, label, labels, default)]

    def several(
        self, name: str, label: str, options: Options, default: Iterable[str] = ()
    ) -> tuple[str, ...]:
        offered = _options(options)
        values = [option.value for option in offered]
        entry = self._entries.get(name, tuple(each for each in default if each in values))
        if not isinstance(entry, tuple):
            entry = self._misfit(f"{label}: “{entry}” is not a list.", ())
        chosen = tuple(value for value in values if value in entry)
        if strangers := [each for each in entry if each not in values]:
            self._misfit(f"{label}: “{strangers[0]}” is not one of the choices.", chosen)
        if offered:
            self.fields.append(PickSeveral(name=name, label=label, options=offered, value=chosen))
        return chosen

    def number(self, name: str, label: str, default: int, least: int, most: int) -> int:
        usual = min(max(default, least), most)
        entry = self._entries.get(name, usual)
        if isinstance(entry, bool) or not isinstance(entry, int):
            entry = self._misfit(f"{label}: “{entry}” is not a whole number.", usual)
        if not least <= entry <= most:
            nearest = min(max(entry, least), most)
            entry = self._misfit(f"{label} must be from {least} to {most}, not {entry}.", nearest)
        self.fields.append(Number(name=name, label=label, value=entry, least=least, most=most))
        return entry

    def switch(self, name: str, label: str, default: bool = False) -> bool:
        entry = self._entries.get(name, default)
        if not isinstance(entry, bool):
            entry = self._misfit(f"{label}: “{entry}” is neither true nor false.", default)
        self.fields.append(Switch(name=name, label=label, value=entry))
        return entry

    def words(self, name: str, label: str, default: str = "", longest: int = 40) -> str:
        """Ask for text, and return it trimmed and on one line. It may be empty."""
        entry = self._entries.get(name, default)
        if not isinstance(entry, str):
            entry = self._misfit(f"{label}: “{entry}” is not text.", default)
        if len(entry) > longest:
            entry = self._misfit(f"{label} is longer than {longest} characters.", entry[:longest])
        self.fields.append(Words(name=name, label=label, value=entry, longest=longest))
        return one_line(entry)

    def _misfit(self, problem: str, instead: T) -> T:
        if self.submitted:
            raise Refusal(problem)
        return instead


def _options(options: Options) -> tuple[Option, ...]:
    if isinstance(options, Mapping):
        return tuple(Option(value=value, label=label) for value, label in options.items())
    return tuple(
        each if isinstance(each, Option) else Option(value=each, label=each) for each in options
    )

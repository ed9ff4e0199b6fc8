"""Foundry's lengths of time, which are free text."""

from pydantic import TypeAdapter, ValidationError

from appliance.games.zero_engine.foundry.nodes import Node
from appliance.games.zero_engine.spans import Span

_SPAN: TypeAdapter[Span] = TypeAdapter(Span)
_NO_TIME = ("", "—", "-", "instant", "immediate")


def span(node: Node, otherwise: Span) -> Span | None:
    """None if no time is given. Words after a time, as in "D6 days after surgery", are noted."""
    written = node.text()
    if written.lower() in _NO_TIME:
        return None
    if whole := _parsed(written):
        return whole
    taken = _parsed(" ".join(written.replace("/", " ").split(" ", 2)[:2])) or otherwise
    node.note(f"“{written:.40}” is taken as “{taken}”")
    return taken


def _parsed(text: str) -> Span | None:
    try:
        return _SPAN.validate_python(text)
    except ValidationError:
        return None

"""Defines the options of `zerotray resolve`."""

from dataclasses import dataclass, fields

from appliance.games.game import Refusal

NamedFaces = tuple[str, tuple[int, ...]]
"""This is one `KIND=FACES`."""


@dataclass(frozen=True, slots=True)
class ResolveOptions:
    """Each field is the option with that name, or None where it is left out."""

    base: tuple[int, ...] | None = None
    stress: tuple[int, ...] | None = None
    push_base: tuple[int, ...] | None = None
    push_stress: tuple[int, ...] | None = None
    attack: str | None = None
    panic_die: int | None = None
    panic_reduction: int | None = None
    faces: tuple[int, ...] | None = None
    target: int | None = None
    attribute: int | None = None
    skill: int | None = None
    equipment: int | None = None
    bonus: tuple[int, ...] | None = None
    penalty: tuple[int, ...] | None = None
    dice: tuple[NamedFaces, ...] | None = None
    push: tuple[NamedFaces, ...] | None = None
    variant: tuple[str, ...] | None = None

    def takes_only(self, game: str, *options: str) -> None:
        """Refuse an option that would otherwise be ignored in silence."""
        for field in fields(self):
            if field.name not in options and getattr(self, field.name) is not None:
                raise Refusal(f"--{field.name.replace('_', '-')} means nothing in {game}")

"""What the GM's forms and pages have in common."""

from collections.abc import Sized

from appliance.games.forms import Entries
from appliance.games.game import Refusal
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.values import Seat
from appliance.games.zero_engine.clock import time_of_day
from appliance.games.zero_engine.sheets import Npc
from appliance.games.zero_engine.touch.common import names
from appliance.games.zero_engine.world import World

MOST_MODIFIER = 10


def squad_names(world: World) -> dict[str, str]:
    if not world.squad:
        raise Refusal("There is no operative in the squad yet.")
    return names(world.squad)


def known_npcs(world: World, seat: Seat) -> tuple[Npc, ...]:
    """The fallen too."""
    return tuple(npc for npc in world.state.npcs.values() if seat is Seat.GM or not npc.hidden)


def known_npc(world: World, who: str, seat: Seat) -> Npc:
    """To the players, a hidden NPC is like one that does not exist."""
    for npc in known_npcs(world, seat):
        if npc.id == who:
            return npc
    raise Refusal("There is no such NPC.")


def ask_secret(form: FormBuilder, label: str, default: bool) -> bool:
    """Only the GM's phone is asked: what is made at the kiosk is made in plain sight."""
    return form.seat is Seat.GM and form.switch("secret", label, default)


def ask_modifier(form: FormBuilder) -> int:
    return form.number("modifier", "Modifier, in dice", 0, -MOST_MODIFIER, MOST_MODIFIER)


def refuse_if_changed(form: FormBuilder, name: str, now: str | int, what: str) -> None:
    """Refuse a button that was drawn when `name` had another value. Programs may leave it out."""
    if form.given(name, str(now)) != str(now):
        raise Refusal(f"{what} has changed meanwhile, so nothing was done.")


def clock_entries(world: World) -> Entries:
    """What a button that passes time sends, so that it passes that time only once."""
    return {"at": time_of_day(world.state.minute)}


def refuse_if_time_passed(world: World, form: FormBuilder) -> None:
    refuse_if_changed(form, "at", time_of_day(world.state.minute), "The time")


def need_room(things: Sized, more: int, most: int, what: str) -> None:
    if len(things) + more > most:
        raise Refusal(f"A campaign holds at most {most} {what}. Remove some first.")


def in_credits(amount: int) -> str:
    return f"{amount:,}c".replace("-", "−")

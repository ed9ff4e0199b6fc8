"""Says which weapon jams, and declares the action that clears it (§7, §18)."""

from collections.abc import Iterator

from appliance.games.game import Refusal
from appliance.games.kit.action_registry import Registry
from appliance.games.kit.buttons import do
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.roles import OWNER
from appliance.games.views import Do
from appliance.games.zero_engine.rules import calls
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state import events as e
from appliance.games.zero_engine.state.sheets import CarriedWeapon, Operative
from appliance.games.zero_engine.state.waiting_rolls import Attack
from appliance.games.zero_engine.tables.vocabulary import Reach
from appliance.games.zero_engine.ui.common import Decision, start_for_operative

registry = Registry[World, e.Event]()


def weapon_in_hand(world: World, who: str | None) -> str | None:
    """Return the gun of their last attack, or else the first that they have equipped."""
    operative = world.state.operatives.get(who or "")
    if operative is None:
        return None
    guns = [
        each.name
        for each in world.weapons(operative).values()
        if each.equipped and each.figures.reach is Reach.RANGED and not each.figures.thrown
    ]
    last = calls.turn_of(world, operative.id).task
    return (
        last.weapon if isinstance(last, Attack) and last.weapon in guns else next(iter(guns), None)
    )


def clear_buttons(operative: Operative) -> Iterator[Do]:
    for weapon in operative.all(CarriedWeapon):
        if weapon.jammed:
            yield clear_button(operative, weapon)


def clear_button(operative: Operative, weapon: CarriedWeapon) -> Do:
    return do("Clear the jam", "clear-jam", operative, weapon=weapon.name)


@registry.action("clear-jam", "Clear the jam", by=OWNER)
def clear_jam(world: World, form: FormBuilder) -> Decision:
    out, operative = start_for_operative(world, form)
    weapon = operative.one(CarriedWeapon, form.given("weapon"))
    if weapon is None or not weapon.jammed:
        raise Refusal("That weapon is not jammed.")
    out.put(operative.id, weapon.replace(jammed=False))
    out.note(f"{operative.name}: {weapon.name} is no longer jammed")
    return out.outcome(f"{operative.name} clears the jam in {weapon.name}", who=operative.id)

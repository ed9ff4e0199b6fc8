"""Moves kit and credits from one operative to another. The book is silent on both."""

from appliance.games.game import Refusal
from appliance.games.zero_engine.rules import inventory
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.state.events import Kit
from appliance.games.zero_engine.state.sheets import CarriedArmour, CarriedWeapon, Operative
from appliance.games.zero_engine.tables.vocabulary import Account


def give_credits(out: OutcomeBuilder, giver: Operative, taker: Operative, amount: int) -> str:
    """Return the headline. Nobody goes into debt to give."""
    if amount > giver.credits:
        raise Refusal(f"{giver.name} has only {giver.credits:,}c.")
    inventory.need_room_for(taker, amount)
    out.post(giver.id, Account.OTHER, -amount, f"To {taker.name}")
    out.post(taker.id, Account.OTHER, amount, f"From {giver.name}")
    return f"{giver.name} gives {taker.name} {amount:,}c"


def give_kit(out: OutcomeBuilder, giver: Operative, taker: Operative, kit: Kit, count: int) -> str:
    """Return the headline. A thing keeps its own figures, and a weapon its faults."""
    held = inventory.carried(taker, kit.name)
    if held is not None and not _alike(held, kit):
        return _swap(out, giver, taker, kit, held)
    total = count + (held.count if held else 0)
    inventory.need_room_to_carry(taker, kit.name, total)
    out.put(taker.id, (held or kit).replace(count=total))
    if count < kit.count:
        out.put(giver.id, kit.replace(count=kit.count - count))
    else:
        out.drop(giver.id, kit)
    if isinstance(kit, CarriedArmour):
        out.edit(taker.id, worn=taker.worn or kit.name)
        if count == kit.count and giver.worn == kit.name:
            out.edit(giver.id, worn=None)
            out.note(f"{giver.name} now wears no armour")
    return f"{giver.name} gives {taker.name} {kit.name}" + (f" ×{count}" if count > 1 else "")


def _alike(one: Kit, other: Kit) -> bool:
    """Say whether two things of one name can share a stack."""
    if isinstance(one, CarriedWeapon) and isinstance(other, CarriedWeapon):
        one = one.replace(equipped=other.equipped)
    both = (one, other)
    by_the_tables = all(isinstance(k, CarriedWeapon | CarriedArmour) and not k.custom for k in both)
    ignored = {"count", "figures"} if by_the_tables else {"count"}
    return one.model_dump(exclude=ignored) == other.model_dump(exclude=ignored)


def _swap(out: OutcomeBuilder, giver: Operative, taker: Operative, kit: Kit, held: Kit) -> str:
    """A sheet has one stack of each name, so a loaded rifle is swapped for a dry one."""
    if held.key != kit.key or held.count > 1 or kit.count > 1:
        raise Refusal(f"{taker.name}'s {kit.name} is in another state, so the two cannot stack.")
    out.put(taker.id, kit)
    out.put(giver.id, held)
    return f"{giver.name} and {taker.name} swap their {kit.name}"

"""Says which NPCs form a mob, and shares a mob's throw among its members."""

import re
from collections.abc import Sequence

from appliance.games.kit.digital_dice import Roller
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state import events as e
from appliance.games.zero_engine.state.sheets import Npc

_NUMBERED = re.compile(r" \d+$")


def mob_of(npc: Npc) -> str:
    return npc.mob or _NUMBERED.sub("", npc.name)


def are_alike(world: World, npc: Npc, other: str | None) -> bool:
    sheet = world.state.npcs.get(other or "")
    return sheet is not None and mob_of(sheet) == mob_of(npc)


def place_of_mob(world: World, npc: Npc) -> e.Placed | None:
    """Return the place in the turn order of another standing member of its mob."""
    standing = {each.id for each in world.foes() if each.id != npc.id}
    order = world.state.fight.order if world.state.fight else ()
    places = (each for each in order if each.who in standing and are_alike(world, npc, each.who))
    return next(places, None)


def resized(pools: Sequence[int], thrown: int) -> list[int]:
    """Share out dice that were added or left out, in turn. Nobody falls below one die."""
    sizes = list(pools)
    for extra in range(thrown - sum(sizes)):
        sizes[extra % len(sizes)] += 1
    while sum(sizes) > max(thrown, len(sizes)):
        sizes[sizes.index(max(sizes))] -= 1
    return sizes


def deal(faces: Sequence[int], pools: Sequence[int], dice: Roller) -> list[tuple[int, ...]]:
    """Deal the dice at random, so that each member has the odds of throwing its own pool.

    The draws do not depend on the faces, so correcting one die changes only one member's result.
    """
    left = list(faces)
    return [tuple(left.pop(dice.between(0, len(left) - 1)) for _ in range(size)) for size in pools]

"""A main roll typed on the command line."""

from appliance.games.game import Refusal
from appliance.games.kit.party.roll import FaceValues, check_faces
from appliance.games.kit.resolve_options import ResolveOptions
from appliance.games.values import Dice


def faces_and_target(
    roll: ResolveOptions, game: str, dice: Dice, *options: str, fewest: int | None = None
) -> tuple[FaceValues, int]:
    """Refuses faces that are not those dice, and any option but these."""
    roll.takes_only(game, "faces", "target", *options)
    if roll.faces is None:
        raise Refusal(f"{game} needs --faces, the dice as they fell")
    check_faces(f"--faces in {game}", roll.faces, dice, fewest)
    if roll.target is None:
        raise Refusal(f"{game} needs --target, the figure to meet")
    figures = {"bonus": roll.bonus, "penalty": roll.penalty, "equipment": (roll.equipment or 0,)}
    for option, amounts in figures.items():
        if amounts and min(amounts) < 0:
            raise Refusal(f"--{option} takes positive numbers, not {min(amounts)}")
    return roll.faces, roll.target


def plain_sum(roll: ResolveOptions) -> int:
    """What the options come to in a game where they all add up."""
    adjusted = sum(roll.bonus or ()) - sum(roll.penalty or ())
    return (roll.attribute or 0) + (roll.skill or 0) + adjusted

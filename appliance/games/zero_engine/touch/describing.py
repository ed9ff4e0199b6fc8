"""A thing's figures in a few words."""

from appliance.games.kit.wording import signed
from appliance.games.zero_engine.names import Reach
from appliance.games.zero_engine.rulebook import Armour, Drug, Gear, Phase, Weapon
from appliance.games.zero_engine.touch.common import (
    dice_in_words,
    joined,
)


def weapon_in_words(weapon: Weapon) -> str:
    return joined(
        f"DMG {weapon.damage}",
        f"AP {weapon.ap}" if weapon.ap else "",
        f"gear {signed(weapon.gear)}" if weapon.gear else "",
        weapon.range.label if weapon.reach is Reach.RANGED else "",
    )


def armour_in_words(armour: Armour) -> str:
    slow = f"initiative {signed(armour.initiative)}" if armour.initiative else ""
    return joined(f"Dice {armour.dice}", f"Auto {armour.auto}", slow)


def phase_in_words(phase: Phase) -> str:
    figures = ((phase.health, "HP"), (phase.resolve, "RES"), (-phase.panic_reduction, "Panic"))
    parts = [f"{signed(by)} {label}" for by, label in figures if by]
    return ", ".join(filter(None, (*parts, dice_in_words(phase.dice))))


def drug_in_words(drug: Drug) -> str:
    return joined(
        f"Heals {drug.heals}" if drug.heals else "",
        f"−{drug.calms} Stress" if drug.calms else "",
        phase_in_words(drug.active),
        drug.lasts,
        f"then {phase_in_words(drug.withdrawal)}" if drug.withdrawal else "",
    )


def thing_in_words(thing: Weapon | Armour | Drug | Gear) -> str:
    match thing:
        case Weapon():
            modes = "/".join(thing.fire_modes) if len(thing.fire_modes) > 1 else ""
            return joined(weapon_in_words(thing), f"ROF {thing.rof}", modes, thing.calibre)
        case Armour():
            return armour_in_words(thing)
        case Drug():
            return drug_in_words(thing)
        case Gear():
            return thing.text

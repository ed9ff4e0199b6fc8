"""Works out what an attack costs and what damage it does (§14, §15)."""

from appliance.games.zero_engine.rules.pools import MODE_BONUS
from appliance.games.zero_engine.state.waiting_rolls import Attack
from appliance.games.zero_engine.tables.schema import Rules, Weapon
from appliance.games.zero_engine.tables.vocabulary import Ammo, Mode, Reach

BURST_ROUNDS = 3
MARK_UP = 2


def ammunition(rules: Rules, weapon: Weapon) -> dict[Ammo, int]:
    """Return the rounds that a weapon takes, with the book price of each."""
    calibre = rules.calibres.get(weapon.calibre or "") if weapon.reach is Reach.RANGED else None
    return (calibre.prices if calibre else {}) or {Ammo.STANDARD: 0}


def rounds_fired(weapon: Weapon, attack: Attack) -> int:
    by_mode = {Mode.SINGLE: 1, Mode.BURST: BURST_ROUNDS, Mode.AUTO: weapon.auto_rounds}
    return max(attack.shots, by_mode[attack.mode])


def bullet_tax(rules: Rules, weapon: Weapon, attack: Attack) -> int:
    return rounds_fired(weapon, attack) * ammunition(rules, weapon).get(attack.ammo, 0) * MARK_UP


def damage(weapon: Weapon, attack: Attack, successes: int) -> int:
    """The first success hits, and each further one adds 1."""
    return weapon.damage + successes - 1 + MODE_BONUS[attack.mode] + (attack.ammo is Ammo.HE)


def piercing(rules: Rules, weapon: Weapon, attack: Attack) -> int:
    calibre = rules.calibres.get(weapon.calibre or "")
    return weapon.ap + (calibre.ap_bonus if calibre and attack.ammo is Ammo.AP else 0)


def fitted(rules: Rules, weapon: Weapon, attack: Attack) -> Attack:
    """Reset any part of the attack that the weapon cannot do."""
    rounds = list(ammunition(rules, weapon))
    return attack.replace(
        mode=attack.mode if attack.mode in weapon.fire_modes else weapon.fire_modes[0],
        ammo=attack.ammo if attack.ammo in rounds else rounds[0],
        shots=attack.shots if attack.shots in weapon.shots else 1,
    )

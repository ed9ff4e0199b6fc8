"""Makes NPCs, from an archetype or by the Group Generator (§29)."""

from collections.abc import Collection
from math import ceil

from appliance.games.kit.digital_dice import Roller
from appliance.games.kit.wording import unused
from appliance.games.zero_engine.gm.table_schema import GM_TABLES, Archetype, Group
from appliance.games.zero_engine.state.sheets import Npc, NpcAttack
from appliance.games.zero_engine.tables.vocabulary import Attribute

CAP = 8
"""This caps every generated figure but Health."""
MOST_THREAT = len(GM_TABLES.threat.armour)


def from_archetype(id_: str, name: str, kind: Archetype) -> Npc:
    attacks = []
    for arm_name in kind.arms:
        arm = GM_TABLES.arms[arm_name]
        dice = kind.attributes[arm.skill.attribute] + kind.skills.get(arm.skill, 0)
        attacks.append(NpcAttack(name=arm_name, dice=dice, **dict(arm)))
    return Npc(
        id=id_,
        name=name,
        most_health=kind.health,
        attacks=tuple(attacks),
        **kind.model_dump(exclude={"health", "arms"}),
    )


def _member(group: Group, threat: int, dice: Roller) -> tuple[Archetype, int]:
    """Roll one member of a group at this threat level, and the damage that it does."""
    bonus, level = GM_TABLES.threat, threat - 1
    gains = {
        Attribute.STRENGTH: bonus.strength[level],
        Attribute.AGILITY: bonus.agility[level],
        Attribute.WITS: bonus.wits[level],
    }
    health = dice.between(*group.health)
    arm = dice.one_of(group.arms)
    kind = Archetype(
        threat=threat,
        health=health + ceil(health * bonus.health_percent[level] / 100),
        armour=min(dice.between(*group.armour) + bonus.armour[level], CAP),
        attributes={
            attribute: min(dice.between(*between) + gains.get(attribute, 0), CAP)
            for attribute, between in group.attributes.items()
        },
        skills={GM_TABLES.arms[arm].skill: group.skill},
        arms=(arm,),
        note=dice.one_of(group.traits),
    )
    return kind, min(dice.between(*group.damage) + bonus.damage[level], CAP)


def from_group(id_: str, group: Group, threat: int, dice: Roller, taken: Collection[str]) -> Npc:
    name = unused(f"{dice.one_of(group.first_names)} {dice.one_of(group.last_names)}", taken)
    kind, damage = _member(group, threat, dice)
    npc = from_archetype(id_, name, kind)
    return npc.replace(attacks=tuple(attack.replace(damage=damage) for attack in npc.attacks))


def gains_in_words(threat: int) -> str:
    bonus = GM_TABLES.threat
    columns = {
        " STR": bonus.strength,
        " AGI": bonus.agility,
        " WIT": bonus.wits,
        "% Health": bonus.health_percent,
        " armour": bonus.armour,
        " damage": bonus.damage,
    }
    gains = [
        f"+{levels[threat - 1]}{unit}" for unit, levels in columns.items() if levels[threat - 1]
    ]
    return f"Threat {threat}: {', '.join(gains) or 'base figures'}"

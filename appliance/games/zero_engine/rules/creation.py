"""Creates an operative by the book (§9, §10)."""

from appliance.games.game import Refusal
from appliance.games.kit.wording import counted
from appliance.games.zero_engine.rules.inventory import item_named
from appliance.games.zero_engine.state.events import Recruit
from appliance.games.zero_engine.state.sheets import CarriedArmour, Operative
from appliance.games.zero_engine.tables.schema import Package, Race, Rules
from appliance.games.zero_engine.tables.vocabulary import Attribute, Skill

SKILL_CAP = 3


def packages_for(rules: Rules, race: Race) -> dict[str, Package]:
    packages = rules.packages.items()
    return {name: each for name, each in packages if race.formulae or not each.channeller}


def attributes_of(race: Race, recruit: Recruit) -> dict[Attribute, int]:
    return {each: race.base.get(each, 0) + recruit.attributes.get(each, 0) for each in Attribute}


def trained_skills(rules: Rules, recruit: Recruit) -> dict[Skill, int]:
    package = rules.packages.get(recruit.package or "")
    return {skill: package.skills.get(skill, 0) if package else 0 for skill in Skill}


def skills_of(rules: Rules, recruit: Recruit) -> dict[Skill, int]:
    trained = trained_skills(rules, recruit)
    return {skill: trained[skill] + recruit.skills.get(skill, 0) for skill in Skill}


def attribute_points_left(race: Race, recruit: Recruit) -> int:
    return race.attribute_points - sum(recruit.attributes.values())


def skill_points_left(race: Race, recruit: Recruit) -> int:
    return race.skill_points - sum(recruit.skills.values())


def check(rules: Rules, recruit: Recruit) -> None:
    """Raise `Refusal` for the first rule of creation that the recruit breaks so far."""
    race = rules.races[recruit.race]
    if recruit.package and recruit.package not in packages_for(rules, race):
        raise Refusal(f"A {recruit.race} cannot train as {recruit.package}.")
    for attribute, rating in attributes_of(race, recruit).items():
        if rating > race.caps.get(attribute, rating):
            raise Refusal(f"A {recruit.race}'s {attribute.short} stops at {race.caps[attribute]}.")
    for skill, rating in skills_of(rules, recruit).items():
        if rating > SKILL_CAP and recruit.skills.get(skill):
            raise Refusal(f"{skill.label} stops at {SKILL_CAP} for a new operative.")
    left = {
        "attribute point": attribute_points_left(race, recruit),
        "skill point": skill_points_left(race, recruit),
    }
    for kind, points in left.items():
        if points < 0:
            raise Refusal(f"That is {counted(-points, kind)} too many.")


def enlist(rules: Rules, recruit: Recruit, id_: str) -> Operative:
    check(rules, recruit)
    if recruit.package is None:
        raise Refusal("Choose a training package first.")
    race, package = rules.races[recruit.race], rules.packages[recruit.package]
    kit = tuple(item_named(rules, name) for name in package.kit)
    return Operative(
        id=id_,
        name=recruit.name,
        race=recruit.race,
        package=recruit.package,
        attributes=attributes_of(race, recruit),
        skills={skill: rating for skill, rating in skills_of(rules, recruit).items() if rating},
        specialties=(package.specialty,),
        formulae=race.formulae if package.channeller else race.formulae[:1],
        items=kit,
        worn=next((item.name for item in kit if isinstance(item, CarriedArmour)), None),
    )


def ready_made(rules: Rules, name: str) -> Recruit:
    return Recruit(name=name, **dict(rules.ready_made[name]))

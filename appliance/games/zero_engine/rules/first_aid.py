"""Applies first aid, and remedies from a kit, to a patient. The book is silent on both."""

from appliance.games.game import Refusal
from appliance.games.kit.wording import joined
from appliance.games.zero_engine.rules import clock, harm, inventory
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state.sheets import Effect, Injury, Operative, Stock
from appliance.games.zero_engine.state.waiting_rolls import Intent, SkillRoll
from appliance.games.zero_engine.tables.schema import Drug, EffectRule, Gear
from appliance.games.zero_engine.tables.vocabulary import Account, Skill, Track

PATCHED_UP = "Patched up"


def roll_for(world: World, helper: Operative, patient: Operative) -> Intent:
    """Return the Healing roll. A Field Surgeon's switch starts on if there is a lethal injury."""
    talents = world.talents(helper).items() if _lethal(patient) else ()
    levers = (name for name, each in talents if each.lever and Skill.HEALING in each.lever.on)
    task = SkillRoll(skill=Skill.HEALING, patient=patient.id)
    return Intent(who=helper.id, task=task, levers=tuple(levers))


def apply_successes(out: OutcomeBuilder, who: str, successes: int) -> None:
    """Each success gives 1 Health, once a scene. After that it can only raise Health from 0."""
    patient = out.state.operatives.get(who)
    if patient is None or patient.dead:
        return
    out.facts |= {"patient": patient.name, "healed": 0}
    if not successes:
        out.note(f"{patient.name} is no better")
        return
    _restore_health(out, patient, successes)
    out.end_conditions(who, "healing")
    for injury in _lethal(patient)[:1]:
        harm.stabilise(out, who, injury)
    clock.expire(out, lambda until: until.occasion == "first aid", [out.world.operative(who)])


def _restore_health(out: OutcomeBuilder, patient: Operative, successes: int) -> None:
    health = out.world.current(patient, Track.HEALTH)
    missing = out.world.most(patient, Track.HEALTH) - health
    again = patient.one(Effect, PATCHED_UP) is not None
    if patient.on_paper:
        out.note(f"{patient.name}: up to {successes} Health, on their own sheet")
    elif not missing:
        out.note(f"{patient.name} is at full Health")
    elif again and health:
        out.note(f"{patient.name} was already patched up this scene, so gains no Health")
    else:
        out.facts["healed"] = gained = 1 if again else min(successes, missing)
        out.heal(patient.id, Track.HEALTH, gained)
        text = "First aid gives no more Health, unless they fall to 0."
        out.add_effect(patient.id, PATCHED_UP, text, EffectRule(lasts="scene"))


def _lethal(patient: Operative) -> list[Injury]:
    """List the untreated lethal injuries, with the soonest Stamina roll first."""
    lethal = (injury for injury in patient.all(Injury) if injury.limit is not None)
    return sorted(lethal, key=lambda injury: (not injury.due.in_rounds, injury.due.minute or 0))


def remedies(world: World, helper: Operative, patient: Operative) -> dict[str, Gear | Drug]:
    """List what would help: of gear and of drugs, what either carries, or else the cheapest."""
    conditions = world.conditions(patient)
    gear = {name: each for name, each in world.rules.gear.items() if each.stops in conditions}
    health, most = world.current(patient, Track.HEALTH), world.most(patient, Track.HEALTH)
    drugs = inventory.drugs_for(world, patient) | inventory.drugs_for(world, helper)
    healing = {name: each for name, each in drugs.items() if each.heals and health < most}
    found: dict[str, Gear | Drug] = {}
    for kind in ({**gear}, {**healing}):
        carried = [name for name in kind if carrier_of(name, helper, patient)]
        cheapest = sorted(kind, key=lambda name: kind[name].cost)[:1]
        found |= {name: kind[name] for name in carried or cheapest}
    return found


def carrier_of(name: str, helper: Operative, patient: Operative) -> Operative | None:
    """The helper's own stock is used before the patient's."""
    return next((each for each in (helper, patient) if each.one(Stock, name)), None)


def use_remedy(out: OutcomeBuilder, helper: Operative, patient: Operative, name: str) -> str:
    """Use one up, or bill the helper for it. Return the headline."""
    remedy = remedies(out.world, helper, patient).get(name)
    if remedy is None:
        raise Refusal(f"{name} would not help {patient.name} now.")
    headline = f"{helper.name} uses {name}" + ("" if helper is patient else f" on {patient.name}")
    if carrier := carrier_of(name, helper, patient):
        out.use_one(carrier.id, Stock, name)
        source = "" if carrier is helper else f"from {patient.name}'s kit"
    else:
        account = Account.DRUGS if isinstance(remedy, Drug) else Account.GEAR
        out.post(helper.id, account, -remedy.cost, name)
        source = f"for {remedy.cost}c"
    out.note(joined(headline, source, by=", "))
    if isinstance(remedy, Drug):
        inventory.apply_dose(out, patient.id, name, remedy)
        before = out.world.current(patient, Track.HEALTH)
        after = out.world.current(out.world.operative(patient.id), Track.HEALTH)
        out.figure = (f"{after - before:+}", "Health")
    elif remedy.stops:
        out.mark(patient.id, remedy.stops, on=False)
        out.figure = ("Treated", f"no longer {remedy.stops}")
    out.sound = "good"
    return headline

"""Declares first aid for a patient, and the handing over of kit and credits."""

from collections.abc import Iterator

from appliance.games.game import Refusal
from appliance.games.kit.action_registry import Registry
from appliance.games.kit.buttons import do
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.roles import OWNER, WHOLE_TABLE, Actor
from appliance.games.views import Button, Page, Row, Section, Tone
from appliance.games.zero_engine.rules import calls, first_aid, handing_over
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state import events as e
from appliance.games.zero_engine.state.sheets import Effect, Injury, Operative
from appliance.games.zero_engine.tables.schema import Drug
from appliance.games.zero_engine.tables.vocabulary import Track
from appliance.games.zero_engine.ui import kit, roll_forms
from appliance.games.zero_engine.ui.common import (
    Decision,
    confirm_if_it_breaks,
    names,
    outcome_or_broken_warning,
    refuse_if_changed,
    refuse_players_debt,
    start_for_operative,
    track_stat,
)

USUAL_GIFT = 50

registry = Registry[World, e.Event]()


@registry.page("first-aid", by=WHOLE_TABLE, personal=True)
def patients(world: World, topic: str, actor: Actor) -> Page:
    """The topic is the helper. The worst hurt come first."""
    helper = world.operative(topic)
    worst_first = sorted(world.squad, key=lambda each: _wellness(world, each))
    rows = tuple(_patient_row(world, helper, each) for each in worst_first)
    return Page(title=f"{helper.name} gives first aid to…", sections=(Section(rows=rows),))


def _is_dying(patient: Operative) -> bool:
    return any(injury.limit for injury in patient.all(Injury))


def _bleeding(world: World, patient: Operative) -> list[str]:
    """List their conditions that healing ends."""
    known = world.rules.conditions
    return [name for name in patient.conditions if name in known and known[name].ends == "healing"]


def _wellness(world: World, patient: Operative) -> tuple[bool, bool, float]:
    most = world.most(patient, Track.HEALTH)
    share = world.current(patient, Track.HEALTH) / most if most else 1
    return not _is_dying(patient), not _bleeding(world, patient), share


def _patient_row(world: World, helper: Operative, patient: Operative) -> Row:
    dangers = (*(["Dying"] if _is_dying(patient) else []), *_bleeding(world, patient))
    patched = [first_aid.PATCHED_UP] if patient.one(Effect, first_aid.PATCHED_UP) else []
    return Row(
        title=patient.name,
        stats=() if patient.on_paper else (track_stat(world, patient, Track.HEALTH),),
        tags=(*dangers, *patched),
        buttons=tuple(_treatments(world, helper, patient)),
        tone=Tone.BAD if dangers else Tone.PLAIN,
    )


def _treatments(world: World, helper: Operative, patient: Operative) -> Iterator[Button]:
    for name, remedy in first_aid.remedies(world, helper, patient).items():
        carrier = first_aid.carrier_of(name, helper, patient)
        label = name.removesuffix(" Pack") + ("" if carrier else f" {remedy.cost}c")
        button = do(
            label, "remedy", helper, patient=patient.id, remedy=name, lost=str(patient.wounds)
        )
        may_break = isinstance(remedy, Drug) and remedy.lasts
        yield confirm_if_it_breaks(registry, world, button) if may_break else button
    yield do("Heal", "first-aid", helper, patient=patient.id).replace(tone=Tone.GOOD)


def _patient(world: World, form: FormBuilder, helper: Operative) -> Operative:
    patient = world.operative(form.given("patient"))
    for each in (helper, patient):
        if each.dead:
            raise Refusal(f"{each.name} is dead.")
    return patient


@registry.action("first-aid", "First aid", by=OWNER)
def give_first_aid(world: World, form: FormBuilder) -> Decision:
    """The next in line begins their turn with it."""
    out, helper = start_for_operative(world, form)
    intent = first_aid.roll_for(world, helper, _patient(world, form, helper))
    roll_forms.begin_turn_if_next(out, form, helper.id)
    roll_forms.call_for(out, form, intent)
    return out.outcome(calls.title(out.world, intent), who=helper.id)


@registry.action("remedy", "First aid", by=OWNER, submit="Use it")
def use_remedy(world: World, form: FormBuilder) -> Decision:
    out, helper = start_for_operative(world, form)
    patient = _patient(world, form, helper)
    refuse_if_changed(form, "lost", patient.wounds, f"{patient.name}'s Health")
    headline = first_aid.use_remedy(out, helper, patient, form.given("remedy"))
    refuse_players_debt(world, out, form)
    return outcome_or_broken_warning(out, form, headline, patient.id)


def _ask_taker(world: World, form: FormBuilder, giver: Operative) -> Operative:
    others = names(each for each in world.squad if each.id != giver.id)
    if not others:
        raise Refusal("There is nobody else in the squad.")
    return world.operative(form.pick("to", "To", others))


@registry.action("give-kit", "Hand over", by=OWNER, submit="Hand over")
def give_kit(world: World, form: FormBuilder) -> Decision:
    """The dead can be relieved of their kit, but take none."""
    out, giver = start_for_operative(world, form)
    thing = kit.named_item(giver, form)
    form.title = f"{giver.name} hands over {thing.name}"
    kit.refuse_if_count_changed(form, giver, thing.name)
    taker = _ask_taker(world, form, giver)
    count = form.number("count", "How many", 1, 1, thing.count) if thing.count > 1 else 1
    headline = handing_over.give_kit(out, giver, taker, thing, count)
    out.notes.insert(0, headline)
    return outcome_or_broken_warning(out, form, headline, giver.id)


@registry.action("give-credits", "Give credits", by=OWNER, submit="Hand over")
def give_credits(world: World, form: FormBuilder) -> Decision:
    out, giver = start_for_operative(world, form)
    refuse_if_changed(form, "had", giver.credits, f"{giver.name}'s balance")
    taker = _ask_taker(world, form, giver)
    amount = form.number("amount", "Credits", USUAL_GIFT, 1, max(giver.credits, 1))
    headline = handing_over.give_credits(out, giver, taker, amount)
    out.note(headline)
    form.preview(headline, f"{giver.name} keeps {giver.credits - amount:,}c")
    return out.outcome(headline, who=giver.id)

"""Declares the forms that edit an operative's sheet."""

from appliance.games.forms import Option
from appliance.games.game import Refusal
from appliance.games.kit.action_registry import Registry
from appliance.games.kit.buttons import fill
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.model_fields import ask_fields
from appliance.games.roles import GM_OR_KIOSK, SHARED_SCREENS, Actor
from appliance.games.views import Page, Section, Tone
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state import events as e
from appliance.games.zero_engine.state.sheets import Operative
from appliance.games.zero_engine.tables.schema import EffectRule
from appliance.games.zero_engine.tables.vocabulary import (
    BASE_FORM,
    Attribute,
    Skill,
    Track,
)
from appliance.games.zero_engine.ui.common import (
    ON_PAPER,
    Decision,
    ask_ratings,
    check_name,
    dice_in_words,
    morphs,
    start_for_operative,
)

MOST_TALLY = 9999

registry = Registry[World, e.Event]()


@registry.page("edit", by=SHARED_SCREENS)
def edit(world: World, topic: str, actor: Actor) -> Page:
    operative = world.operative(topic)
    buttons = [fill("Name and race", "identity", operative)]
    if not operative.on_paper:
        buttons.append(fill("Attributes", "attributes", operative))
        buttons += (
            fill(f"{each.short} skills", "skills", operative, of=each) for each in Attribute
        )
        buttons.append(fill("Formulae", "formulae", operative))
    buttons.append(fill("Specialties", "specialties", operative))
    buttons.append(fill("Add an effect", "effect", operative))
    buttons.append(fill("Fame and BPN", "career", operative))
    if not operative.dead:
        buttons.append(fill("Record death", "die", operative).replace(tone=Tone.BAD))
    buttons.append(fill("Remove", "dismiss", operative).replace(tone=Tone.BAD))
    return Page(title=f"Edit {operative.name}", sections=(Section(buttons=tuple(buttons)),))


def _saved(out: OutcomeBuilder, operative: Operative, what: str) -> Decision:
    return out.outcome(f"{operative.name}: {what} edited", who=operative.id)


@registry.action("tracks", "Health and Stress", by=GM_OR_KIOSK, submit="Save", edits=True)
def tracks(world: World, form: FormBuilder) -> Decision:
    out, operative = start_for_operative(world, form)
    who = operative.id
    stress = ask_fields(form, operative, "stress").stress
    out.change(who, "stress", stress - operative.stress)
    for track in () if operative.on_paper else Track:
        now, most = world.current(operative, track), world.most(operative, track)
        out.set_track(who, track, form.number(track, track.label, now, 0, most))
    if world.uses_ebb(operative):
        most = world.most_flux(operative)
        flux = form.number("flux", "Flux", world.flux(operative), 0, most)
        out.change(who, "flux_spent", most - flux - operative.flux_spent)
    if morphs(world, operative):
        level = ask_fields(form, operative, "instability").instability
        out.change(who, "instability", level - operative.instability)
    return _saved(out, operative, "tracks")


@registry.action("identity", "Name and race", by=GM_OR_KIOSK, submit="Save", edits=True)
def identity(world: World, form: FormBuilder) -> Decision:
    """Giving a paper operative a race starts a full sheet at that race's base."""
    out, operative = start_for_operative(world, form)
    name = ask_fields(form, operative, "name").name
    races = dict.fromkeys((*world.rules.races, operative.race or ON_PAPER, ON_PAPER))
    race = form.pick("race", "Race", list(races), operative.race or ON_PAPER)
    packages = dict.fromkeys((*world.rules.packages, operative.package or "None", "None"))
    package = form.pick("package", "Training", list(packages), operative.package or "None")
    check_name(world, name, operative.id)
    listed = world.rules.races.get(race)
    out.edit(
        operative.id,
        name=name,
        race=None if race == ON_PAPER else race,
        package=None if package == "None" else package,
        attributes=operative.attributes or (listed.base if listed else {}),
        form=operative.form if listed and listed.morphs else BASE_FORM,
    )
    return _saved(out, operative, "name and race")


@registry.action("attributes", "Attributes", by=GM_OR_KIOSK, submit="Save", edits=True)
def attributes(world: World, form: FormBuilder) -> Decision:
    out, operative = start_for_operative(world, form)
    out.edit(operative.id, attributes=ask_ratings(form, Attribute, operative.attributes, least=1))
    return _saved(out, operative, "attributes")


@registry.action("skills", "Skills", by=GM_OR_KIOSK, submit="Save", edits=True)
def skills(world: World, form: FormBuilder) -> Decision:
    out, operative = start_for_operative(world, form)
    group = [each for each in Skill if form.given("of", each.attribute) == each.attribute]
    ratings = operative.skills | ask_ratings(form, group, operative.skills)
    out.edit(operative.id, skills={skill: rating for skill, rating in ratings.items() if rating})
    return _saved(out, operative, "skills")


@registry.action("specialties", "Specialties", by=GM_OR_KIOSK, submit="Save", edits=True)
def specialties(world: World, form: FormBuilder) -> Decision:
    """Of a paper sheet's, the tray needs to know only those that allow a second push."""
    out, operative = start_for_operative(world, form)
    options = (
        Option(value=name, label=name, note=talent.text)
        for name, talent in world.rules.specialties.items()
        if talent.pushes_twice or not operative.on_paper
    )
    chosen = form.several("specialties", "Specialties", options, operative.specialties)
    out.edit(operative.id, specialties=chosen)
    return _saved(out, operative, "specialties")


@registry.action("formulae", "Formulae", by=GM_OR_KIOSK, submit="Save", edits=True)
def formulae(world: World, form: FormBuilder) -> Decision:
    out, operative = start_for_operative(world, form)
    listed = world.rules.formulae.items()
    options = (Option(value=name, label=name, note=formula.discipline) for name, formula in listed)
    out.edit(operative.id, formulae=form.several("formulae", "Known", options, operative.formulae))
    return _saved(out, operative, "formulae")


@registry.action("career", "Fame and BPN", by=GM_OR_KIOSK, submit="Save", edits=True)
def career(world: World, form: FormBuilder) -> Decision:
    out, operative = start_for_operative(world, form)
    tally = form.number("showing_off", "Showing Off", operative.showing_off, 0, MOST_TALLY)
    out.change(operative.id, "showing_off", tally - operative.showing_off)
    out.edit(operative.id, bpn=form.words("bpn", "BPN", operative.bpn, longest=200))
    return _saved(out, operative, "career")


@registry.action("effect", "Add an effect", by=GM_OR_KIOSK, submit="Add")
def effect(world: World, form: FormBuilder) -> Decision:
    """Add whatever the GM rules should last, such as an injury's penalty or a good tool."""
    out, operative = start_for_operative(world, form)
    dice = form.number("dice", "Dice", -1, -5, 5)
    rolls = {"all": "All rolls", "attack": "Attacks"} | {a.value: a.short for a in Attribute}
    on = form.pick("on", "On", rolls | {skill.value: skill.label for skill in Skill})
    spans = ("next roll", "1 round", "scene", "1 shift", "1 day", "until cleared")
    lasts = form.pick("lasts", "Lasts", {span: span.capitalize() for span in spans}, "scene")
    name = form.words("name", "Name") or dice_in_words({on: dice})
    if not dice:
        raise Refusal("An effect of 0 dice does nothing.")
    out.add_effect(operative.id, name, "", EffectRule(dice={on: dice}, lasts=lasts))
    return out.outcome(f"{operative.name}: {name}", who=operative.id)


@registry.action("dismiss", "Remove", by=GM_OR_KIOSK, submit="Remove")
def dismiss(world: World, form: FormBuilder) -> Decision:
    out, operative = start_for_operative(world, form)
    form.preview(f"{operative.name} leaves the campaign. Their rolls stay in the history.")
    form.preview("Their money and kit go with them. The Finance Ledger keeps their totals.")
    out.leave(operative.id)
    return out.outcome(f"{operative.name} leaves the squad")

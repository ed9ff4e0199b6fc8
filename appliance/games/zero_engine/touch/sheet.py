"""An operative's sheet, and free editing of it."""

from collections.abc import Iterator

from appliance.games.forms import Entries, Option
from appliance.games.game import Refusal
from appliance.games.kit.actions import Actions
from appliance.games.kit.filling import Filling
from appliance.games.kit.pages import Pages
from appliance.games.values import Seat
from appliance.games.views import Button, Do, Fill, Go, Page, Row, Section, Stat, Tone
from appliance.games.zero_engine import clock
from appliance.games.zero_engine import events as e
from appliance.games.zero_engine.booking import Booking
from appliance.games.zero_engine.names import (
    BASE_FORM,
    MOST_INSTABILITY,
    MOST_STRESS,
    Attribute,
    Skill,
    Track,
)
from appliance.games.zero_engine.rolls import NOTORIETY
from appliance.games.zero_engine.rulebook import Lasting
from appliance.games.zero_engine.sheets import (
    MOST_RATING,
    CarriedWeapon,
    Dose,
    Effect,
    Injury,
    Operative,
)
from appliance.games.zero_engine.touch import hurting
from appliance.games.zero_engine.touch.common import (
    Decided,
    begin,
    check_name,
    dice_in_words,
    guarded,
    joined,
    morphs,
    powers,
    vitals,
)
from appliance.games.zero_engine.touch.kit import phase_in_words
from appliance.games.zero_engine.world import World

ON_PAPER = "On paper"
MOST_TALLY = 9999

actions = Actions[World, e.Event]()
pages = Pages[World]()


def status(world: World, operative: Operative, seat: Seat) -> Row:
    """An operative at a glance."""
    doses = (f"{d.name} withdrawal" if d.withdrawing else d.name for d in operative.all(Dose))
    flags = {
        "Dead": operative.dead,
        "Dying": not operative.dead and any(injury.limit for injury in operative.all(Injury)),
        f"{operative.form} form": operative.form != BASE_FORM,
        "Out of ammo": any(weapon.dry for weapon in operative.all(CarriedWeapon)),
        f"Showing Off {operative.showing_off}": operative.showing_off >= NOTORIETY,
    }
    effects = (effect.name for effect in operative.all(Effect))
    tags = (*world.conditions(operative), *(tag for tag in flags if flags[tag]), *doses, *effects)
    who: Entries = {"who": operative.id}
    buttons: tuple[Button, ...] = (
        Fill(label="Ask a roll", action="gm/ask", entries={"who": (operative.id,)}),
        *([] if operative.on_paper else [Go(label="Damage", page=f"damage:{operative.id}")]),
        Do(label="Panic check", action="panic", entries=who),
    )
    down = operative.dead or flags["Dying"] or world.empty_tracks(operative)
    return Row(
        title=operative.name,
        note=joined(operative.race or ON_PAPER, operative.package),
        stats=(*vitals(world, operative), *powers(world, operative)),
        tags=tuple(dict.fromkeys(tags)),
        tap=Go(label=operative.name, page=f"sheet:{operative.id}"),
        buttons=buttons if seat is Seat.GM and not operative.dead else (),
        tone=Tone.BAD if down else Tone.WARNING if world.conditions(operative) else Tone.PLAIN,
    )


@pages.add("sheet")
def sheet(world: World, topic: str, seat: Seat) -> Page:
    operative = world.operative(topic)
    head = Section(
        stats=(*vitals(world, operative), *powers(world, operative)),
        buttons=tuple(_buttons(world, operative)),
    )
    sections = [head]
    if troubles := tuple(_troubles(world, operative)):
        sections.append(Section(title="Now", rows=troubles))
    if not operative.on_paper:
        sections += _ratings(world, operative)
    title = joined(operative.name, "dead" if operative.dead else operative.race, operative.package)
    return Page(title=title, sections=tuple(sections))


def _buttons(world: World, operative: Operative) -> Iterator[Button]:
    who: Entries = {"who": operative.id}
    if operative.dead:
        yield Fill(label="Revive", action="revive", entries=who, tone=Tone.GOOD)
    else:
        yield Go(label="Rolls", page=f"operative:{operative.id}")
    yield Fill(label="Stress" if operative.on_paper else "Tracks", action="tracks", entries=who)
    yield Go(label="Conditions", page=f"conditions:{operative.id}")
    if not operative.on_paper:
        yield Fill(label="Heal", action="heal", entries=who)
        yield Go(label="Kit", page=f"kit:{operative.id}")
        yield Go(label="Drugs", page=f"drugs:{operative.id}")
        yield Go(label="Money", page=f"money:{operative.id}")
    yield Go(label="Edit", page=f"edit:{operative.id}")


def _troubles(world: World, operative: Operative) -> Iterator[Row]:
    def end(label: str, key: str) -> Do | Fill:
        button = Do(label=label, action="end", entries={"who": operative.id, "item": key})
        return guarded(hurting.actions, world, button)

    for injury in operative.all(Injury):
        entries: Entries = {"who": operative.id, "injury": injury.name}
        care = (
            "Treated"
            if injury.limit
            else "Healer's care"
            if hurting.can_be_tended(world, injury)
            else ""
        )
        treat = (Do(label=care, action="treat", entries=entries),) if care else ()
        when = f"Lethal: Stamina every {injury.limit}" if injury.limit else ""
        note = joined(when or clock.time_left(world.state, injury.until), injury.text)
        buttons = (*treat, end("Healed", injury.key))
        yield Row(title=injury.name, note=note, buttons=buttons, tone=Tone.BAD)
    for name in world.conditions(operative):
        known = world.rules.conditions.get(name)
        entries = {"who": operative.id, "condition": name, "on": False}
        yield Row(
            title=name,
            note=joined(dice_in_words(known.dice), known.text) if known else "",
            buttons=(Do(label="End", action="condition", entries=entries),),
            tone=Tone.WARNING,
        )
    for dose in operative.all(Dose):
        when = (
            "until a shift rest" if dose.withdrawing else clock.time_left(world.state, dose.until)
        )
        title = f"{dose.name} withdrawal" if dose.withdrawing else dose.name
        note = joined(phase_in_words(dose.phase), when)
        yield Row(title=title, note=note, buttons=(end("End", dose.key),))
    for effect in operative.all(Effect):
        does = dice_in_words(effect.does.dice) or effect.text
        note = joined(clock.time_left(world.state, effect.until), does)
        yield Row(
            title=effect.name,
            note=note,
            buttons=(*defiance(operative, effect), end("End", effect.key)),
        )


def defiance(operative: Operative, effect: Effect) -> tuple[Do, ...]:
    entries: Entries = {"who": operative.id, "effect": effect.name}
    label = effect.does.defiance
    return (Do(label=label, action="defy", entries=entries, tone=Tone.WARNING),) if label else ()


def _ratings(world: World, operative: Operative) -> list[Section]:
    attributes = (Stat(label=a.short, value=operative.attributes.get(a, 0)) for a in Attribute)
    fame = Stat(label="Showing Off", value=operative.showing_off)
    trained = (f"{s.label} {operative.skills[s]}" for s in Skill if operative.skills.get(s))
    talents = world.talents(operative).items()
    return [
        Section(title="Attributes", stats=(*attributes, fame)),
        Section(title="Skills", text=joined(*trained) or "None trained"),
        Section(title="Abilities", rows=tuple(Row(title=n, note=t.text) for n, t in talents)),
        *([Section(title="BPN", text=operative.bpn)] if operative.bpn else []),
    ]


@pages.add("edit")
def edit(world: World, topic: str, seat: Seat) -> Page:
    operative = world.operative(topic)
    who: Entries = {"who": topic}
    buttons = [Fill(label="Name and race", action="identity", entries=who)]
    if not operative.on_paper:
        buttons.append(Fill(label="Attributes", action="attributes", entries=who))
        buttons += (
            Fill(label=f"{each.short} skills", action="skills", entries=who | {"of": each})
            for each in Attribute
        )
        buttons.append(Fill(label="Specialties", action="specialties", entries=who))
        buttons.append(Fill(label="Formulae", action="formulae", entries=who))
    buttons.append(Fill(label="Add an effect", action="effect", entries=who))
    buttons.append(Fill(label="Fame and BPN", action="career", entries=who))
    if not operative.dead:
        buttons.append(Fill(label="Record death", action="die", entries=who, tone=Tone.BAD))
    buttons.append(Fill(label="Remove", action="dismiss", entries=who, tone=Tone.BAD))
    return Page(title=f"Edit {operative.name}", sections=(Section(buttons=tuple(buttons)),))


def _saved(book: Booking, operative: Operative, what: str) -> Decided:
    return book.outcome(f"{operative.name}: {what} edited", who=operative.id)


@actions.add("tracks", "Tracks", submit="Save")
def tracks(world: World, form: Filling) -> Decided:
    book, operative = begin(world, form)
    who = operative.id
    stress = form.number("stress", "Stress", operative.stress, 0, MOST_STRESS)
    book.change(who, "stress", stress - operative.stress)
    for track in () if operative.on_paper else Track:
        now, most = world.current(operative, track), world.most(operative, track)
        book.set_track(who, track, form.number(track, track.label, now, 0, most))
    if world.uses_ebb(operative):
        most = world.most_flux(operative)
        flux = form.number("flux", "Flux", world.flux(operative), 0, most)
        book.change(who, "flux_spent", most - flux - operative.flux_spent)
    if morphs(world, operative):
        level = form.number(
            "instability", "Instability", operative.instability, 0, MOST_INSTABILITY
        )
        book.change(who, "instability", level - operative.instability)
    return _saved(book, operative, "tracks")


@actions.add("identity", "Name and race", submit="Save")
def identity(world: World, form: Filling) -> Decided:
    """Giving a paper operative a race starts a full sheet at that race's base."""
    book, operative = begin(world, form)
    name = form.words("name", "Name", operative.name)
    races = dict.fromkeys((*world.rules.races, operative.race or ON_PAPER, ON_PAPER))
    race = form.pick("race", "Race", list(races), operative.race or ON_PAPER)
    packages = dict.fromkeys((*world.rules.packages, operative.package or "None", "None"))
    package = form.pick("package", "Training", list(packages), operative.package or "None")
    check_name(world, name, operative.id)
    listed = world.rules.races.get(race)
    book.edit(
        operative.id,
        name=name,
        race=None if race == ON_PAPER else race,
        package=None if package == "None" else package,
        attributes=operative.attributes or (listed.base if listed else {}),
        form=operative.form if listed and listed.morphs else BASE_FORM,
    )
    return _saved(book, operative, "name and race")


@actions.add("attributes", "Attributes", submit="Save")
def attributes(world: World, form: Filling) -> Decided:
    book, operative = begin(world, form)
    ratings = {
        each: form.number(each, each.label, operative.attributes.get(each, 0), 1, MOST_RATING)
        for each in Attribute
    }
    book.edit(operative.id, attributes=ratings)
    return _saved(book, operative, "attributes")


@actions.add("skills", "Skills", submit="Save")
def skills(world: World, form: Filling) -> Decided:
    book, operative = begin(world, form)
    group = [each for each in Skill if form.given("of", each.attribute) == each.attribute]
    ratings = {
        each: form.number(each, each.label, operative.skills.get(each, 0), 0, MOST_RATING)
        for each in group
    }
    trained = {skill: rating for skill, rating in (operative.skills | ratings).items() if rating}
    book.edit(operative.id, skills=trained)
    return _saved(book, operative, "skills")


@actions.add("specialties", "Specialties", submit="Save")
def specialties(world: World, form: Filling) -> Decided:
    book, operative = begin(world, form)
    listed = world.rules.specialties.items()
    options = (Option(value=name, label=name, note=talent.text) for name, talent in listed)
    chosen = form.several("specialties", "Specialties", options, operative.specialties)
    book.edit(operative.id, specialties=chosen)
    return _saved(book, operative, "specialties")


@actions.add("formulae", "Formulae", submit="Save")
def formulae(world: World, form: Filling) -> Decided:
    book, operative = begin(world, form)
    listed = world.rules.formulae.items()
    options = (Option(value=name, label=name, note=formula.discipline) for name, formula in listed)
    book.edit(operative.id, formulae=form.several("formulae", "Known", options, operative.formulae))
    return _saved(book, operative, "formulae")


@actions.add("career", "Fame and BPN", submit="Save")
def career(world: World, form: Filling) -> Decided:
    book, operative = begin(world, form)
    tally = form.number("showing_off", "Showing Off", operative.showing_off, 0, MOST_TALLY)
    book.change(operative.id, "showing_off", tally - operative.showing_off)
    book.edit(operative.id, bpn=form.words("bpn", "BPN", operative.bpn, longest=200))
    return _saved(book, operative, "career")


@actions.add("effect", "Add an effect", submit="Add")
def effect(world: World, form: Filling) -> Decided:
    """For whatever the GM rules should last: an injury's penalty, a tangled ally, a good tool."""
    book, operative = begin(world, form)
    dice = form.number("dice", "Dice", -1, -5, 5)
    rolls = {"all": "All rolls", "attack": "Attacks"} | {a.value: a.short for a in Attribute}
    on = form.pick("on", "On", rolls | {skill.value: skill.label for skill in Skill})
    spans = ("next roll", "1 round", "scene", "1 shift", "1 day", "until cleared")
    lasts = form.pick("lasts", "Lasts", {span: span.capitalize() for span in spans}, "scene")
    name = form.words("name", "Name") or dice_in_words({on: dice})
    if not dice:
        raise Refusal("An effect of 0 dice does nothing.")
    book.begin(operative.id, name, "", Lasting(dice={on: dice}, lasts=lasts))
    return book.outcome(f"{operative.name}: {name}", who=operative.id)


@actions.add("dismiss", "Remove", submit="Remove")
def dismiss(world: World, form: Filling) -> Decided:
    book, operative = begin(world, form)
    form.preview(f"{operative.name} leaves the campaign. Their rolls stay in the history.")
    book.leave(operative.id)
    return book.outcome(f"{operative.name} leaves the squad")

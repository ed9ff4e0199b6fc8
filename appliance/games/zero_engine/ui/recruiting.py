"""Declares the squad page, and adds operatives by name, from a file or by the book (§9, §10)."""

from appliance.games.forms import Entries, Option
from appliance.games.game import JOIN, Refusal
from appliance.games.kit.action_registry import Registry, nobody_yet
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.wording import counted, joined
from appliance.games.roles import GM_OR_KIOSK, MAKER, SHARED_SCREENS, Actor
from appliance.games.views import Button, Do, Fill, Go, Page, Row, Section, Stat, Tone
from appliance.games.zero_engine import import_export
from appliance.games.zero_engine.gm.npcs import MOST_NPCS
from appliance.games.zero_engine.gm.shift_ledger import bills_buttons
from appliance.games.zero_engine.rules import creation
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state import events as e
from appliance.games.zero_engine.state.gm import Rostered
from appliance.games.zero_engine.state.sheets import Operative
from appliance.games.zero_engine.tables.schema import Package, Race
from appliance.games.zero_engine.tables.vocabulary import MOST_STRESS, Attribute
from appliance.games.zero_engine.ui.common import Decision, check_name, refuse_if_changed
from appliance.games.zero_engine.ui.sheet import status

registry = Registry[World, e.Event]()


@registry.page("squad", by=SHARED_SCREENS)
def squad(world: World, topic: str, actor: Actor) -> Page:
    buttons: tuple[Button, ...] = (
        Fill(label="Just a name", action="quick"),
        Go(label="Ready-made", page="ready-made", to_act=True),
        _create_button(world, "Create one"),
        *bills_buttons(world),
    )
    rows = tuple(status(world, each, actor) for each in world.state.operatives.values())
    text = (
        ""
        if rows
        else "Nobody yet. The tray reads rolls without them; with them it knows the pools."
    )
    return Page(title="Squad", sections=(Section(text=text, buttons=buttons, rows=rows),))


@registry.page(JOIN, by=MAKER)
def join(world: World, topic: str, actor: Actor) -> Page:
    ways = (
        ("Create one", "Choose a race and training, and spend the points.", "recruit"),
        ("Ready-made", "Take one who can start at once.", "ready-made"),
    )
    rows = [Row(title=way, note=note, tap=Go(label=way, page=page)) for way, note, page in ways]
    on_paper = Fill(label="Just a name", action="quick")
    rows.append(Row(title=on_paper.label, note="Keep your sheet on paper.", tap=on_paper))
    return Page(title="Your operative", sections=(Section(rows=tuple(rows)),))


def _create_button(world: World, label: str) -> Go:
    return Go(label=label, page=f"recruit:{len(world.state.operatives)}", to_act=True)


def add_operative(out: OutcomeBuilder, operative: Operative) -> Decision:
    out.join(operative)
    return out.outcome(f"{operative.name} joins the squad", who=operative.id)


@registry.action("quick", "Just a name and Stress", by=MAKER, whose=nobody_yet, submit="Add")
def quick(world: World, form: FormBuilder) -> Decision:
    name = form.words("name", "Name")
    stress = form.number("stress", "Stress", 0, 0, MOST_STRESS)
    form.preview("For a paper sheet. The tray keeps their Stress and conditions.")
    check_name(world, name)
    out = OutcomeBuilder(world, form.dice)
    return add_operative(out, Operative(id=out.new_id(), name=name, stress=stress))


@registry.page("ready-made", by=SHARED_SCREENS | MAKER)
def ready_made_page(world: World, topic: str, actor: Actor) -> Page:
    present = {each.name for each in world.state.operatives.values()}
    rows = tuple(
        Row(
            title=name, note=joined(made.race, made.package), tags=("In the squad",), tone=Tone.GOOD
        )
        if name in present
        else Row(
            title=name,
            note=joined(made.race, made.package),
            tap=Do(label=name, action="ready-made", entries={"name": name}),
        )
        for name, made in world.rules.ready_made.items()
    )
    return Page(
        title="Ready-made operatives",
        sections=(Section(rows=rows), Section(buttons=bills_buttons(world))),
    )


@registry.action("ready-made", "Ready-made operative", by=MAKER, whose=nobody_yet, submit="Add")
def ready_made(world: World, form: FormBuilder) -> Decision:
    name = form.pick("name", "Who", list(world.rules.ready_made))
    check_name(world, name)
    out = OutcomeBuilder(world, form.dice)
    recruit = creation.ready_made(world.rules, name)
    return add_operative(out, creation.enlist(world.rules, recruit, out.new_id()))


@registry.action("import", "Import operatives", by=GM_OR_KIOSK, submit="Import")
def import_(world: World, form: FormBuilder) -> Decision:
    """Nobody is overwritten: a name that is taken gets a number."""
    document = import_export.parsed(form.given("document"))
    imported = import_export.read_operatives(document, world.rules, form.dice)
    out = OutcomeBuilder(world, form.dice)
    notes, arrived = list(imported.notes), []
    for place, sheet in enumerate(imported.operatives):
        name = _free_name(out.world, sheet.name, form.actor)
        if name != sheet.name:
            notes.append(f"{sheet.name}: that name is taken, so this one is {name}")
        if isinstance(sheet, Operative):
            check_name(out.world, name)
        elif len(out.state.npcs) >= MOST_NPCS:
            raise Refusal(f"A campaign holds at most {MOST_NPCS} NPCs.")
        who = out.new_id()
        out.join(import_export.arriving(sheet, world.state).replace(id=who, name=name))
        for shift, duty in imported.duties.get(place, {}).items():
            out.add(Rostered(who=who, shift=shift, duty=duty))
        arrived.append(name)
    form.preview(*notes)
    out.facts |= {"names": [*arrived], "notes": [*notes]}
    return out.outcome(f"Imported {', '.join(arrived)}")


def _free_name(world: World, name: str, actor: Actor) -> str:
    """A hidden NPC's name counts only for the GM, since "taken" would give it away."""
    sheets = (*world.state.operatives.values(), *world.known_npcs(actor))
    taken = {each.name.casefold() for each in sheets}
    numbered = (f"{name[:35]} {number}" for number in range(2, len(taken) + 3))
    return next(each for each in (name, *numbered) if each.casefold() not in taken)


@registry.page("recruit", by=SHARED_SCREENS | MAKER)
def wizard(world: World, topic: str, actor: Actor) -> Page:
    """The race comes first. The other steps of §10 then form a list, in any order.

    The topic is the number of operatives when the page was opened, which tells when one enlists.
    """
    recruit = world.state.recruit_of(actor.player)
    if recruit is None and topic == str(len(world.state.operatives) - 1):
        return _enlisted(world, [*world.state.operatives.values()][-1], actor)
    if recruit is None or recruit.race not in world.rules.races:
        rows = tuple(
            Row(
                title=name,
                note=_race_in_words(race),
                tap=Do(label=name, action="recruit-race", entries={"race": name, "draft": ""}),
            )
            for name, race in world.rules.races.items()
        )
        return Page(title="New operative: race", sections=(Section(rows=rows),))
    race = world.rules.races[recruit.race]
    ratings = creation.attributes_of(race, recruit)
    skills = creation.skills_of(world.rules, recruit)
    this: Entries = {"draft": recruit.race}
    allotted = not creation.attribute_points_left(race, recruit)
    steps: list[Button] = [
        _step("Attributes", "recruit-attributes", this, allotted),
        _step("Training", "recruit-package", this, recruit.package is not None),
    ]
    if recruit.package is not None:
        spent = not creation.skill_points_left(race, recruit)
        steps += (
            _step(f"{a.short} skills", "recruit-skills", this | {"of": a}, spent) for a in Attribute
        )
        steps.append(Fill(label="Name and enlist", action="enlist", entries=this, tone=Tone.GOOD))
    steps.append(Do(label="Start again", action="recruit-discard", entries=this))
    stats = (
        *(Stat(label=each.short, value=rating) for each, rating in ratings.items()),
        Stat(label="Attribute points", value=creation.attribute_points_left(race, recruit)),
        Stat(label="Skill points", value=creation.skill_points_left(race, recruit)),
    )
    trained = joined(*(f"{skill.label} {rating}" for skill, rating in skills.items() if rating))
    sections = (
        Section(stats=stats, buttons=tuple(steps)),
        Section(title="Skills", text=trained or "Training comes first, then the skill points."),
        _abilities(world, race, world.rules.packages.get(recruit.package or "")),
    )
    return Page(title=joined("New operative", recruit.race, recruit.package), sections=sections)


def _abilities(world: World, race: Race, package: Package | None) -> Section:
    talents = world.rules.specialties | world.rules.abilities
    held = dict.fromkeys((*race.talents, *([package.specialty] if package else [])))
    rows = tuple(Row(title=name, note=talents[name].text) for name in held)
    return Section(title="Abilities", rows=rows)


def _enlisted(world: World, operative: Operative, actor: Actor) -> Page:
    buttons = (
        *bills_buttons(world),
        _create_button(world, "Create another"),
        Go(label="Squad", page="squad"),
    )
    section = Section(buttons=buttons, rows=(status(world, operative, actor),))
    return Page(title=f"{operative.name} is enlisted", sections=(section,))


def _step(label: str, action: str, entries: Entries, done: bool) -> Fill:
    return Fill(
        label=label, action=action, entries=entries, tone=Tone.PLAIN if done else Tone.WARNING
    )


def _race_in_words(race: Race) -> str:
    base = " ".join(f"{each.short} {rating}" for each, rating in race.base.items())
    return joined(base, ", ".join(race.talents))


def _points_left(race: Race, recruit: e.Recruit) -> str:
    attributes = counted(creation.attribute_points_left(race, recruit), "attribute point")
    skills = counted(creation.skill_points_left(race, recruit), "skill point")
    return f"{attributes} and {skills} left"


def _refuse_if_other_draft(world: World, form: FormBuilder) -> None:
    recruit = world.state.recruit_of(form.actor.player)
    race = recruit.race if recruit and recruit.race in world.rules.races else ""
    refuse_if_changed(form, "draft", race, "The new operative")


def _draft(world: World, form: FormBuilder) -> tuple[e.Recruit, Race]:
    _refuse_if_other_draft(world, form)
    recruit = world.state.recruit_of(form.actor.player)
    if recruit is None or recruit.race not in world.rules.races:
        raise Refusal("Choose a race first.")
    return recruit, world.rules.races[recruit.race]


def _drafted(world: World, form: FormBuilder, recruit: e.Recruit | None, step: str) -> Decision:
    if recruit is not None:
        creation.check(world.rules, recruit)
        form.preview(_points_left(world.rules.races[recruit.race], recruit))
    out = OutcomeBuilder(world, form.dice)
    out.add(e.Drafted(recruit=recruit, player=form.actor.player))
    return out.outcome(f"New operative: {step}")


@registry.action("recruit-race", "Race", by=MAKER, whose=nobody_yet)
def choose_race(world: World, form: FormBuilder) -> Decision:
    _refuse_if_other_draft(world, form)
    race = form.pick("race", "Race", list(world.rules.races))
    drafts = world.state.players_recruits.values()
    taken = {each.name for each in world.state.operatives.values()} | {each.name for each in drafts}
    free = [name for name in world.rules.races[race].names if name not in taken]
    return _drafted(world, form, e.Recruit(race=race, name=form.dice.one_of(free or [""])), race)


@registry.action("recruit-discard", "Start again", by=MAKER, whose=nobody_yet)
def discard(world: World, form: FormBuilder) -> Decision:
    _refuse_if_other_draft(world, form)
    return _drafted(world, form, None, "started again")


@registry.action("recruit-attributes", "Attributes", by=MAKER, whose=nobody_yet, edits=True)
def spend_on_attributes(world: World, form: FormBuilder) -> Decision:
    recruit, race = _draft(world, form)
    spent = {}
    for each, rating in creation.attributes_of(race, recruit).items():
        base = race.base.get(each, 0)
        cap = max(base, race.caps.get(each, base))
        spent[each] = form.number(each, each.label, rating, base, cap) - base
    return _drafted(world, form, recruit.replace(attributes=spent), "attributes")


@registry.action("recruit-package", "Training", by=MAKER, whose=nobody_yet, edits=True)
def choose_package(world: World, form: FormBuilder) -> Decision:
    recruit, race = _draft(world, form)
    packages = creation.packages_for(world.rules, race)
    options = (Option(value=n, label=n, note=p.specialty) for n, p in packages.items())
    name = form.pick("package", "Package", options, recruit.package)
    specialty = packages[name].specialty
    form.preview(f"{specialty}: {world.rules.specialties[specialty].text}")
    form.preview(_package_in_words(packages[name]))
    skills = recruit.skills if name == recruit.package else {}
    return _drafted(world, form, recruit.replace(package=name, skills=skills), name)


def _package_in_words(package: Package) -> str:
    skills = ", ".join(f"{skill.label} {rating}" for skill, rating in package.skills.items())
    return joined(skills, ", ".join(package.kit))


@registry.action("recruit-skills", "Skills", by=MAKER, whose=nobody_yet, edits=True)
def spend_on_skills(world: World, form: FormBuilder) -> Decision:
    recruit, _ = _draft(world, form)
    trained, spent = creation.trained_skills(world.rules, recruit), dict(recruit.skills)
    for skill, rating in creation.skills_of(world.rules, recruit).items():
        if form.given("of", skill.attribute) == skill.attribute:
            least = trained[skill]
            most = max(least, creation.SKILL_CAP)
            spent[skill] = form.number(skill, skill.label, rating, least, most) - least
    return _drafted(world, form, recruit.replace(skills=spent), "skills")


@registry.action("enlist", "Name and enlist", by=MAKER, whose=nobody_yet, submit="Enlist")
def enlist(world: World, form: FormBuilder) -> Decision:
    recruit, race = _draft(world, form)
    name = form.words("name", "Name", recruit.name)
    if creation.attribute_points_left(race, recruit) or creation.skill_points_left(race, recruit):
        form.preview(f"{_points_left(race, recruit)} unspent")
    check_name(world, name)
    out = OutcomeBuilder(world, form.dice)
    out.add(e.Drafted(recruit=None, player=form.actor.player))
    return add_operative(
        out, creation.enlist(world.rules, recruit.replace(name=name), out.new_id())
    )

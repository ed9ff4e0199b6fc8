"""Creating an operative by the book, step by step (§9, §10)."""

from appliance.games.forms import Entries, Option
from appliance.games.game import Refusal
from appliance.games.kit.actions import Actions
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.pages import Pages
from appliance.games.kit.wording import counted
from appliance.games.values import Seat
from appliance.games.views import Button, Do, Fill, Page, Row, Section, Stat, Tone
from appliance.games.zero_engine import creation
from appliance.games.zero_engine import events as e
from appliance.games.zero_engine.booking import Booking
from appliance.games.zero_engine.gm.asking import refuse_if_changed
from appliance.games.zero_engine.names import Attribute
from appliance.games.zero_engine.rulebook import Package, Race
from appliance.games.zero_engine.touch.common import Decided, check_name, joined
from appliance.games.zero_engine.touch.recruiting import welcome
from appliance.games.zero_engine.world import World

actions = Actions[World, e.Event]()
pages = Pages[World]()


@pages.add("recruit")
def wizard(world: World, topic: str, seat: Seat) -> Page:
    """The race first; then the other steps of §10 as a list, in any order."""
    recruit = world.state.recruit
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
    )
    return Page(title=joined("New operative", recruit.race, recruit.package), sections=sections)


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
    recruit = world.state.recruit
    race = recruit.race if recruit and recruit.race in world.rules.races else ""
    refuse_if_changed(form, "draft", race, "The new operative")


def _draft(world: World, form: FormBuilder) -> tuple[e.Recruit, Race]:
    _refuse_if_other_draft(world, form)
    recruit = world.state.recruit
    if recruit is None or recruit.race not in world.rules.races:
        raise Refusal("Choose a race first.")
    return recruit, world.rules.races[recruit.race]


def _drafted(world: World, form: FormBuilder, recruit: e.Recruit | None, step: str) -> Decided:
    if recruit is not None:
        creation.check(world.rules, recruit)
        form.preview(_points_left(world.rules.races[recruit.race], recruit))
    book = Booking(world, form.dice)
    book.add(e.Drafted(recruit=recruit))
    return book.outcome(f"New operative: {step}")


@actions.add("recruit-race", "Race")
def choose_race(world: World, form: FormBuilder) -> Decided:
    _refuse_if_other_draft(world, form)
    race = form.pick("race", "Race", list(world.rules.races))
    taken = {each.name for each in world.state.operatives.values()}
    free = [name for name in world.rules.races[race].names if name not in taken]
    return _drafted(world, form, e.Recruit(race=race, name=form.dice.one_of(free or [""])), race)


@actions.add("recruit-discard", "Start again")
def discard(world: World, form: FormBuilder) -> Decided:
    _refuse_if_other_draft(world, form)
    return _drafted(world, form, None, "started again")


@actions.add("recruit-attributes", "Attributes", edits=True)
def spend_on_attributes(world: World, form: FormBuilder) -> Decided:
    recruit, race = _draft(world, form)
    spent = {}
    for each, rating in creation.attributes_of(race, recruit).items():
        base = race.base.get(each, 0)
        cap = max(base, race.caps.get(each, base))
        spent[each] = form.number(each, each.label, rating, base, cap) - base
    return _drafted(world, form, recruit.replace(attributes=spent), "attributes")


@actions.add("recruit-package", "Training", edits=True)
def choose_package(world: World, form: FormBuilder) -> Decided:
    recruit, race = _draft(world, form)
    packages = creation.packages_for(world.rules, race)
    options = (Option(value=n, label=n, note=p.specialty) for n, p in packages.items())
    name = form.pick("package", "Package", options, recruit.package)
    form.preview(_package_in_words(packages[name]))
    skills = recruit.skills if name == recruit.package else {}
    return _drafted(world, form, recruit.replace(package=name, skills=skills), name)


def _package_in_words(package: Package) -> str:
    skills = ", ".join(f"{skill.label} {rating}" for skill, rating in package.skills.items())
    return joined(skills, ", ".join(package.kit))


@actions.add("recruit-skills", "Skills", edits=True)
def spend_on_skills(world: World, form: FormBuilder) -> Decided:
    recruit, _ = _draft(world, form)
    trained, spent = creation.trained_skills(world.rules, recruit), dict(recruit.skills)
    for skill, rating in creation.skills_of(world.rules, recruit).items():
        if form.given("of", skill.attribute) == skill.attribute:
            least = trained[skill]
            most = max(least, creation.SKILL_CAP)
            spent[skill] = form.number(skill, skill.label, rating, least, most) - least
    return _drafted(world, form, recruit.replace(skills=spent), "skills")


@actions.add("enlist", "Name and enlist", submit="Enlist")
def enlist(world: World, form: FormBuilder) -> Decided:
    recruit, race = _draft(world, form)
    name = form.words("name", "Name", recruit.name)
    if creation.attribute_points_left(race, recruit) or creation.skill_points_left(race, recruit):
        form.preview(f"{_points_left(race, recruit)} unspent")
    check_name(world, name)
    book = Booking(world, form.dice)
    book.add(e.Drafted(recruit=None))
    return welcome(book, creation.enlist(world.rules, recruit.replace(name=name), book.new_id()))

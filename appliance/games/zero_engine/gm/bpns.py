"""Provides the BPN Tracker and its generator of briefs (§28)."""

from collections.abc import Iterator
from typing import get_args

from pydantic_core import to_jsonable_python

from appliance.games.forms import Entries, Option
from appliance.games.game import Refusal
from appliance.games.kit.action_registry import Registry
from appliance.games.kit.digital_dice import Roller
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.wording import joined
from appliance.games.roles import GM_OR_KIOSK, WHOLE_TABLE, Actor
from appliance.games.views import Button, Do, Fill, Go, Page, Row, Section, Stat, Tone
from appliance.games.zero_engine.gm.table_schema import GM_TABLES
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state.events import Event
from appliance.games.zero_engine.state.gm import (
    Bpn,
    BpnEdited,
    BpnFiled,
    Discarded,
    Opposition,
    Status,
)
from appliance.games.zero_engine.ui.common import Decision, ask_secret, in_credits, need_room

registry = Registry[World, Event]()

MOST_BPNS = 100
MOST_OBJECTIVES = 5
MOST_REWARD = 1_000_000

_COLOURS = [
    Option(value=name, label=name, note=colour.flavour)
    for name, colour in GM_TABLES.colours.items()
]
_TONES = {"Active": Tone.WARNING, "Complete": Tone.GOOD, "Failed": Tone.BAD}
_FOLLOWS: dict[Status, Status] = {"Active": "Draft", "Complete": "Active", "Failed": "Active"}
"""Each status that a button sets follows one other. Paid is set by the pay-out."""


def generate(id_: str, colour: str, dice: Roller) -> Bpn:
    kind = GM_TABLES.colours[colour]
    job = dice.one_of(kind.jobs)
    return Bpn(
        id=id_,
        code=f"{colour.upper()}-{dice.between(1000, 9999)}",
        colour=colour,
        title=job.title,
        department=dice.one_of(kind.departments),
        brief=job.brief.format(place=dice.one_of(GM_TABLES.places)),
        objectives=job.objectives,
        reward=round(dice.between(*kind.reward), -2),
        dossier=dice.one_of(GM_TABLES.twists),
        opposition=Opposition(group=dice.one_of(job.foes), threat=dice.between(*kind.threat)),
    )


def known_bpns(world: World, actor: Actor) -> list[Bpn]:
    """List the BPNs that this actor may see, newest first."""
    bpns = reversed(world.state.gm.bpns.values())
    return [bpn for bpn in bpns if actor.is_gm or bpn.status != "Draft"]


@registry.action("gm/bpn-generate", "Generate a BPN", by=GM_OR_KIOSK, submit="Generate")
def _generate(world: World, form: FormBuilder) -> Decision:
    colour = form.pick("colour", "Colour", _COLOURS)
    draft = ask_secret(form, "Keep as a draft", default=True)
    out = OutcomeBuilder(world, form.dice)
    bpn = generate(out.new_id(), colour, form.dice)
    return _file(out, bpn if draft else bpn.replace(status="Active"))


@registry.action("gm/bpn-write", "Write a BPN", by=GM_OR_KIOSK, submit="File")
def _write(world: World, form: FormBuilder) -> Decision:
    out = OutcomeBuilder(world, form.dice)
    code = f"BPN-{world.state.serial + 1:04}"
    status: Status = "Draft" if form.actor.is_gm else "Active"
    blank = Bpn(id=out.new_id(), code=code, colour=_COLOURS[0].value, title="", status=status)
    return _file(out, _ask_bpn(blank, form))


@registry.action("gm/bpn-edit", "Edit the BPN", by=GM_OR_KIOSK, submit="Save", edits=True)
def _edit(world: World, form: FormBuilder) -> Decision:
    bpn = known_bpn(world, form.given("bpn"), form.actor)
    if bpn.paid:
        form.preview("It has been paid. No status brings Pay out back.")
    return _amend(world, form, bpn, _ask_bpn(bpn, form), "edited")


@registry.action("gm/bpn-status", "Change the BPN's status", by=GM_OR_KIOSK)
def _status(world: World, form: FormBuilder) -> Decision:
    bpn = known_bpn(world, form.given("bpn"), form.actor)
    status = form.choose("status", "Status", _FOLLOWS)
    if bpn.status != _FOLLOWS[status]:
        raise Refusal(f"{bpn.code} is {bpn.status}, not {_FOLLOWS[status]}, so nothing was done.")
    return _amend(world, form, bpn, bpn.replace(status=status), status.lower())


@registry.action("gm/bpn-objective", "Tick an objective", by=GM_OR_KIOSK)
def _objective(world: World, form: FormBuilder) -> Decision:
    bpn = known_bpn(world, form.given("bpn"), form.actor)
    objective = form.pick("objective", "Objective", bpn.objectives)
    met = form.switch("met", "Met", default=True)
    others = tuple(each for each in bpn.met if each != objective)
    ticked = bpn.replace(met=(*others, objective) if met else others)
    return _amend(world, form, bpn, ticked, f"“{objective}” {'met' if met else 'open again'}")


@registry.action("gm/bpn-remove", "Remove the BPN", by=GM_OR_KIOSK, submit="Remove")
def _remove(world: World, form: FormBuilder) -> Decision:
    bpn = known_bpn(world, form.given("bpn"), form.actor)
    form.title = f"Remove {bpn.code}"
    unpaid = bpn.status == "Complete" and not bpn.paid
    form.preview(f"“{bpn.title}” leaves the tracker.", "It has not been paid." if unpaid else "")
    out = OutcomeBuilder(world, form.dice)
    out.add(Discarded(id=bpn.id))
    return out.outcome(f"{bpn.code} removed", secret=bpn.status == "Draft")


def _ask_bpn(bpn: Bpn, form: FormBuilder) -> Bpn:
    title = form.words("title", "Title", bpn.title)
    earlier = dict(enumerate(bpn.objectives, start=1))
    filled = bpn.replace(
        title=title,
        code=form.words("code", "Code", bpn.code, longest=20),
        colour=form.pick("colour", "Colour", _COLOURS, bpn.colour),
        status=_ask_status(bpn, form),
        department=form.words("department", "Department", bpn.department),
        reward=form.number("reward", "Reward", bpn.reward, 0, MOST_REWARD),
        brief=form.words("brief", "Brief", bpn.brief, longest=600),
    )
    objectives = [
        form.words(f"objective-{number}", f"Objective {number}", earlier.get(number, ""), 80)
        for number in range(1, MOST_OBJECTIVES + 1)
    ]
    if form.actor.is_gm:
        filled = filled.replace(dossier=form.words("dossier", "Dossier", bpn.dossier, 1000))
    if not (filled.title and filled.code):
        raise Refusal("A BPN needs a title and a code.")
    return filled.replace(objectives=tuple(dict.fromkeys(filter(None, objectives))))


def _ask_status(bpn: Bpn, form: FormBuilder) -> Status:
    statuses: list[Status] = [
        each for each in get_args(Status) if form.actor.is_gm or each != "Draft"
    ]
    return form.choose("status", "Status", statuses, bpn.status)


def _file(out: OutcomeBuilder, bpn: Bpn) -> Decision:
    need_room(out.state.gm.bpns, 1, MOST_BPNS, "BPNs")
    out.add(BpnFiled(bpn=bpn))
    out.note(_news(bpn))
    return out.outcome(f"{bpn.code} filed: {bpn.title}", secret=bpn.status == "Draft")


def _amend(world: World, form: FormBuilder, old: Bpn, new: Bpn, what: str) -> Decision:
    out = OutcomeBuilder(world, form.dice)
    changed = {name: value for name, value in new if value != getattr(old, name)}
    out.add(BpnEdited(id=old.id, fields=to_jsonable_python(changed)))
    if "status" in changed:
        out.note(_news(new))
    return out.outcome(f"{new.code}: {what}", secret=new.status == "Draft")


def _news(bpn: Bpn) -> str:
    return f"{bpn.colour} BPN “{bpn.title}” is {bpn.status.lower()}: {in_credits(bpn.reward)}"


def known_bpn(world: World, id_: str, actor: Actor) -> Bpn:
    for bpn in known_bpns(world, actor):
        if bpn.id == id_:
            return bpn
    raise Refusal("There is no such BPN.")


@registry.page("gm/bpns", by=WHOLE_TABLE)
def _tracker(world: World, _: str, actor: Actor) -> Page:
    bpns = known_bpns(world, actor)
    new = (
        Fill(label="Generate a BPN", action="gm/bpn-generate"),
        Fill(label="Write a BPN", action="gm/bpn-write"),
    )
    rows = tuple(_row(bpn) for bpn in bpns)
    section = Section(text="" if bpns else "No BPN is on file.", buttons=new, rows=rows)
    return Page(title="BPN Tracker", sections=(section,))


def _row(bpn: Bpn) -> Row:
    return Row(
        title=bpn.title,
        note=bpn.brief,
        stats=_figures(bpn),
        tags=(bpn.code,),
        tap=Go(label=bpn.title, page=f"gm/bpn:{bpn.id}"),
        tone=_TONES.get(bpn.status, Tone.PLAIN),
    )


def _figures(bpn: Bpn) -> tuple[Stat, ...]:
    met = sum(each in bpn.met for each in bpn.objectives)
    return (
        Stat(label="Status", value=bpn.status, tone=_TONES.get(bpn.status, Tone.PLAIN)),
        Stat(label="Reward, paid" if bpn.paid else "Reward", value=in_credits(bpn.reward)),
        Stat(label="Objectives", value=met, most=len(bpn.objectives)),
    )


@registry.page("gm/bpn", by=WHOLE_TABLE)
def _file_page(world: World, id_: str, actor: Actor) -> Page:
    bpn = known_bpn(world, id_, actor)
    heading = joined(bpn.code, bpn.colour, bpn.department)
    buttons = tuple(_buttons(bpn))
    sections = [
        Section(title=heading, text=bpn.brief, stats=_figures(bpn), buttons=buttons),
        Section(title="Objectives", rows=tuple(_tick(bpn, each) for each in bpn.objectives)),
    ]
    if bpn.status == "Active":
        # These are kept away from where Issue was, so that a double tap on it cannot reach them.
        endings = (_step(bpn, "Complete", "Complete"), _step(bpn, "Failed", "Failed"))
        sections.append(Section(buttons=endings))
    if actor.is_gm and (bpn.dossier or bpn.opposition):
        rows = (_opposition_row(bpn.opposition),) if bpn.opposition else ()
        sections.append(Section(title="Dossier, for the GM alone", text=bpn.dossier, rows=rows))
    return Page(title=bpn.title, sections=tuple(sections))


def _opposition_row(foes: Opposition) -> Row:
    entries: Entries = {"group": foes.group, "threat": foes.threat, "secret": True}
    return Row(
        title="Opposition",
        note=f"{foes.group}, threat {foes.threat}",
        buttons=(Fill(label="Generate", action="gm/group", entries=entries),),
    )


def _buttons(bpn: Bpn) -> Iterator[Button]:
    this: Entries = {"bpn": bpn.id}
    if bpn.status == "Draft":
        yield _step(bpn, "Issue", "Active")
    if bpn.status == "Complete" and not bpn.paid:
        yield Fill(label="Pay out", action="gm/pay", entries=this, tone=Tone.GOOD)
    yield Fill(label="Edit", action="gm/bpn-edit", entries=this)
    if bpn.status == "Active":
        yield Fill(label="Show the brief", action="gm/bpn-brief", entries=this)
    elif bpn.status != "Draft":
        yield Fill(label="Debrief", action="gm/bpn-debrief", entries=this)
    yield Fill(label="Remove", action="gm/bpn-remove", entries=this, tone=Tone.BAD)


def _step(bpn: Bpn, label: str, status: Status) -> Do:
    return Do(label=label, action="gm/bpn-status", entries={"bpn": bpn.id, "status": status})


def _tick(bpn: Bpn, objective: str) -> Row:
    met = objective in bpn.met
    entries: Entries = {"bpn": bpn.id, "objective": objective, "met": not met}
    return Row(
        title=objective,
        note="Met" if met else "Open",
        buttons=(
            Do(label="Reopen" if met else "Tick", action="gm/bpn-objective", entries=entries),
        ),
        tone=Tone.GOOD if met else Tone.PLAIN,
    )

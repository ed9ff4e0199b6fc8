"""Provides the operation clock, with heat, collateral and pressure (§30)."""

from appliance.games.forms import Entries
from appliance.games.game import Refusal
from appliance.games.kit.action_registry import Registry
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.roles import GM_OR_KIOSK, SHARED_SCREENS, Actor
from appliance.games.views import Do, Fill, Page, Row, Section, Stat, Tone
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state.events import Event
from appliance.games.zero_engine.state.gm import Dial, DialTurned, Operation, OperationSet
from appliance.games.zero_engine.ui.common import Decision, ask_secret, refuse_if_changed

registry = Registry[World, Event]()

MOST_SEGMENTS = 12

_MEANINGS: dict[Dial, str] = {
    "clock": "When it is full, time has run out.",
    "heat": "How much notice the squad has drawn.",
    "collateral": "What SLA will have to explain, or bill for.",
    "pressure": "How hard the department is leaning.",
}


@registry.action("gm/operation", "Operation", by=GM_OR_KIOSK, submit="Save", edits=True)
def _set(world: World, form: FormBuilder) -> Decision:
    if world.state.gm.operation:
        was = _named(world, form)
    else:
        refuse_if_changed(form, "operation", "", "The operation")
        active = (bpn.title for bpn in world.state.gm.bpns.values() if bpn.status == "Active")
        was = Operation(name=next(active, "Operation"), segments=6)
    operation = Operation(
        name=form.words("name", "Name", was.name) or was.name,
        segments=form.number("segments", "Clock segments", was.segments, 2, MOST_SEGMENTS),
        secret=ask_secret(form, "Hide from the players", was.secret),
    )
    out = OutcomeBuilder(world, form.dice)
    out.add(OperationSet(operation=operation))
    return out.outcome(f"Operation clock set: {operation.name}", secret=operation.secret)


@registry.action("gm/dial", "Turn a dial", by=GM_OR_KIOSK)
def _turn(world: World, form: FormBuilder) -> Decision:
    operation = _named(world, form)
    dial = form.choose("dial", "Dial", _MEANINGS, labelled=str)
    refuse_if_changed(form, "from", operation.reading(dial), dial.capitalize())
    reading = operation.reading(dial) + form.number("by", "By", 1, -MOST_SEGMENTS, MOST_SEGMENTS)
    most = operation.most(dial)
    if not 0 <= reading <= most:
        raise Refusal(f"{dial.capitalize()} runs from 0 to {most}.")
    out = OutcomeBuilder(world, form.dice)
    out.add(DialTurned(dial=dial, by=reading - operation.reading(dial)))
    out_of_time = dial == "clock" and reading == most
    news = (
        f"{operation.name}: {'time has run out' if out_of_time else f'{dial} {reading} of {most}'}"
    )
    out.note(news)
    return out.outcome(news, secret=operation.secret)


@registry.action("gm/bulletin", "Tell the table", by=GM_OR_KIOSK, submit="Show on the tray")
def _bulletin(world: World, form: FormBuilder) -> Decision:
    text = form.words("text", "Update", longest=120)
    if not text:
        raise Refusal("Write the update.")
    out = OutcomeBuilder(world, form.dice)
    out.note(text)
    return out.outcome(f"Update: {text}")


@registry.action("gm/operation-end", "End the operation", by=GM_OR_KIOSK, submit="End")
def _end(world: World, form: FormBuilder) -> Decision:
    operation = _named(world, form)
    out = OutcomeBuilder(world, form.dice)
    out.add(OperationSet(operation=None))
    final = ", ".join(f"{dial} {operation.reading(dial)}" for dial in _MEANINGS)
    out.note(f"{operation.name} is over: {final}")
    return out.outcome(f"{operation.name} is over: {final}", secret=operation.secret)


def _named(world: World, form: FormBuilder) -> Operation:
    """Return the running operation, unless the button was drawn for another one or for none."""
    operation = _running(world, form.actor)
    refuse_if_changed(form, "operation", operation.name, "The operation")
    return operation


def _running(world: World, actor: Actor) -> Operation:
    operation = world.state.gm.operation
    if operation is None:
        raise Refusal("No operation is running.")
    if operation.secret and not actor.is_gm:
        raise Refusal("The GM keeps the operation clock.")
    return operation


@registry.page("gm/operation", by=SHARED_SCREENS)
def _page(world: World, _: str, actor: Actor) -> Page:
    tell = Fill(label="Tell the table", action="gm/bulletin")
    try:
        operation = _running(world, actor)
    except Refusal as why:
        start = Fill(label="Start an operation", action="gm/operation", entries={"operation": ""})
        section = Section(text=str(why), buttons=(start, tell))
    else:
        this: Entries = {"operation": operation.name}
        section = Section(
            title=operation.name,
            text="Hidden from the players." if operation.secret else "",
            buttons=(
                tell,
                Fill(label="Edit", action="gm/operation", entries=this),
                Do(label="End", action="gm/operation-end", entries=this, tone=Tone.BAD),
            ),
            rows=tuple(_dial(operation, dial) for dial in _MEANINGS),
        )
    return Page(title="Operation clock", sections=(section,))


def _dial(operation: Operation, dial: Dial) -> Row:
    reading, most = operation.reading(dial), operation.most(dial)
    tone = Tone.BAD if reading == most else Tone.WARNING if 2 * reading >= most else Tone.PLAIN
    this: Entries = {"operation": operation.name, "dial": dial, "from": str(reading)}
    return Row(
        title=dial.capitalize(),
        note=_MEANINGS[dial],
        stats=(
            Stat(
                label="Segments" if dial == "clock" else "Level",
                value=reading,
                most=most,
                tone=tone,
            ),
        ),
        buttons=tuple(
            Do(label=label, action="gm/dial", entries=this | {"by": by})
            for label, by in (("−1", -1), ("+1", 1))
        ),
        tone=tone,
    )

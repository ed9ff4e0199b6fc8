"""Declares the turn order's page, and the actions that start, run and end a fight."""

from collections.abc import Iterator

from appliance.games.forms import Entries
from appliance.games.game import Refusal
from appliance.games.kit.action_registry import Registry
from appliance.games.kit.buttons import do, fill
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.roles import GM_OR_KIOSK, OWNER, SHARED_SCREENS, Actor
from appliance.games.views import Button, Do, Go, Page, Row, Section, Stat, Tone
from appliance.games.zero_engine.rules import calls, clock, turn_order
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state import events as e
from appliance.games.zero_engine.state.campaign import Fight, Sheet
from appliance.games.zero_engine.state.sheets import Npc
from appliance.games.zero_engine.state.waiting_rolls import Initiative
from appliance.games.zero_engine.ui import people
from appliance.games.zero_engine.ui.common import Decision, visible

MOST_SCORE = 50

registry = Registry[World, e.Event]()

START = Do(label="Start a fight", action="fight")
NEXT_TURN = Do(label="Next turn", action="next-turn", tone=Tone.GOOD)
END = Do(label="End the fight", action="end-fight")


@registry.action("fight", "Start a fight", by=GM_OR_KIOSK)
def start(world: World, form: FormBuilder) -> Decision:
    if not world.squad and not world.foes():
        raise Refusal("There is nobody to fight yet. Add operatives under Squad.")
    out = OutcomeBuilder(world, form.dice)
    turn_order.start_fight(out)
    return out.outcome("A fight begins")


def _whose_turn(world: World, _: Entries) -> str | None:
    return world.state.fight.turn if world.state.fight else None


@registry.action("next-turn", "Next turn", by=OWNER, whose=_whose_turn)
def next_turn(world: World, form: FormBuilder) -> Decision:
    out = OutcomeBuilder(world, form.dice)
    who = turn_order.next_turn(out)
    form.title = f"Round {turn_order.round_of(out.world, _fight(world))}: {world.name(who)}'s turn"
    return out.outcome(f"{world.name(who)}'s turn", who=who)


@registry.action("end-fight", "End the fight", by=GM_OR_KIOSK)
def end(world: World, form: FormBuilder) -> Decision:
    _fight(world)
    out = OutcomeBuilder(world, form.dice)
    out.add(e.Closed())
    clock.end_fight(out)
    return out.outcome("The fight is over")


@registry.action("initiative-mode", "The other initiative", by=GM_OR_KIOSK)
def other_mode(world: World, form: FormBuilder) -> Decision:
    intent = calls.waiting(world)
    if intent is None or not isinstance(intent.task, Initiative):
        raise Refusal("Nobody is being asked for initiative.")
    skill = next(each for each in turn_order.INITIATIVE_SKILLS if each is not intent.task.skill)
    switched = intent.replace(task=Initiative(skill=skill), tapped=True)
    out = OutcomeBuilder(world, form.dice)
    calls.call_for(out, switched)
    return out.outcome(calls.title(world, switched), who=intent.who)


@registry.action("join-fight", "Join the fight", by=GM_OR_KIOSK, submit="Join")
def join(world: World, form: FormBuilder) -> Decision:
    _fight(world)
    sheet = visible(world, form.given("who"), form.actor)
    out = OutcomeBuilder(world, form.dice)
    headline = f"{sheet.name} joins the fight"
    if isinstance(sheet, Npc):
        form.preview(f"This reveals {sheet.name} to the players." if sheet.hidden else "")
        rolled = turn_order.join_fight(out, sheet)
        score = next(each.score for each in _fight(out.world).order if each.who == sheet.id)
        out.figure = (str(score), "initiative")
        out.note("Joins the fight")
        return out.outcome(headline, who=sheet.id, rolled=rolled, subject=out.new_id())
    turn_order.call_for_initiative(out, sheet)
    return out.outcome(headline, who=sheet.id)


@registry.action("place", "Initiative", by=GM_OR_KIOSK)
def place(world: World, form: FormBuilder) -> Decision:
    sheet = visible(world, form.given("who"), form.actor)
    placed = next((each for each in _fight(world).order if each.who == sheet.id), None)
    if placed is None:
        raise Refusal(f"{sheet.name} has not rolled initiative.")
    form.title = f"Initiative: {sheet.name}"
    score = form.number("score", "Score", placed.score or 0, -MOST_SCORE, MOST_SCORE)
    leaves = form.switch("out", "Leaves the fight")
    out = OutcomeBuilder(world, form.dice)
    out.add(placed.replace(score=None if leaves else score))
    return out.outcome(f"{sheet.name} {'leaves the fight' if leaves else f'acts on {score}'}")


def _fight(world: World) -> Fight:
    if world.state.fight is None:
        raise Refusal("There is no fight.")
    return world.state.fight


@registry.page("order", by=SHARED_SCREENS)
def order(world: World, topic: str, actor: Actor) -> Page:
    fight = world.state.fight
    if fight is None:
        text = "Each operative is asked for initiative in turn. NPCs roll digitally."
        return Page(title="Turn order", sections=(Section(text=text, buttons=(START,)),))
    section = Section(buttons=(NEXT_TURN, END), rows=tuple(_rows(world, fight, actor)))
    return Page(title=f"Turn order: round {turn_order.round_of(world, fight)}", sections=(section,))


def _rows(world: World, fight: Fight, actor: Actor) -> Iterator[Row]:
    for placed in fight.order:
        sheet = world.state.find(placed.who)
        if sheet and not (sheet.hidden and not actor.is_gm):
            yield _row(world, sheet, placed.score or 0, now=sheet.id == fight.turn)
    in_order = {placed.who for placed in fight.order}
    present: tuple[Sheet, ...] = (*world.squad, *world.foes(actor))
    for late in present:
        if late.id not in in_order:
            yield _waiting_row(late)


def _waiting_row(sheet: Sheet) -> Row:
    reveal = fill("Reveal and roll", "join-fight", sheet).replace(tone=Tone.WARNING)
    return Row(
        title=sheet.name,
        note="No initiative yet",
        tags=("Hidden",) if sheet.hidden else (),
        buttons=(reveal if sheet.hidden else do("Roll", "join-fight", sheet),),
    )


def _row(world: World, sheet: Sheet, score: int, *, now: bool) -> Row:
    out = world.is_out(sheet)
    buttons: tuple[Button, ...] = (
        Go(label="Damage", page=f"damage:{sheet.id}", to_act=True),
        Go(label="Conditions", page=f"conditions:{sheet.id}", to_act=True),
    )
    return Row(
        title=sheet.name,
        portrait=people.portrait(sheet),
        note="Down" if out else "Their turn" if now else "",
        stats=(Stat(label="Initiative", value=score),),
        tags=world.conditions(sheet),
        tap=fill(sheet.name, "place", sheet),
        buttons=buttons,
        tone=Tone.BAD if out else Tone.GOOD if now else Tone.PLAIN,
    )

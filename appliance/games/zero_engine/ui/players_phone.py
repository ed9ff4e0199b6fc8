"""Draws what only a player's own phone shows: their keys, their menu and the handouts."""

from collections.abc import Iterator

from appliance.games.game import Refusal
from appliance.games.kit.action_registry import Registry
from appliance.games.kit.buttons import do, fill
from appliance.games.roles import WHOLE_TABLE, Actor
from appliance.games.views import Button, Do, Go, Page, Row, Section, Spotlight, WaitingRoll
from appliance.games.zero_engine.rules import calls, phone_picks, pools, rolls
from appliance.games.zero_engine.rules.dice import Pool
from appliance.games.zero_engine.rules.turn_order import INITIATIVE_SKILLS
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state.events import Event
from appliance.games.zero_engine.state.sheets import Operative
from appliance.games.zero_engine.state.waiting_rolls import Initiative, Intent, Source
from appliance.games.zero_engine.ui import main_screen, people, roll_forms, targeting

registry = Registry[World, Event]()


def line(world: World) -> Iterator[WaitingRoll]:
    """Yield the waiting rolls, and then those that are kept for a turn."""
    plans = world.state.fight.plans.values() if world.state.fight else ()
    for call in world.state.calls:
        yield _waiting_roll(world, call)
    for plan in plans:
        if plan.who in world.state.operatives:
            yield _waiting_roll(world, plan).replace(on_their_turn=True)


def _waiting_roll(world: World, intent: Intent) -> WaitingRoll:
    intent, operative = calls.still_possible(world, intent), world.operative(intent.who)
    plan = pools.plan(world, intent)
    return WaitingRoll(
        character=operative.id,
        name=operative.name,
        doing=calls.describe(world, intent),
        dice=rolls.dice_of(Pool(plan.base, plan.stress)) if plan.base else (),
    )


def personal(world: World, shown: Spotlight, operative: Operative) -> Spotlight:
    """Add the keys for the player's own roll, and let a tap on an enemy aim their own attack."""
    if fight := world.state.fight:
        attack = targeting.own_attack(world, operative.id)
        aimed = calls.targets_of(attack) if attack else ()
        throwers = targeting.next_throwers(world, fight)
        order = people.turn_order(world, fight, throwers, operative.id if attack else None, aimed)
        own = (
            each.replace(tap=do(each.name, "target", operative, **each.tap.entries))
            if isinstance(each.tap, Do)
            else each
            for each in order
        )
        shown = shown.replace(order=tuple(own))
    return shown.replace(
        buttons=(*_for_own_roll(world, operative), *_for_own_result(world, operative)),
        menu=tuple(_menu(world, operative)),
    )


def _for_own_roll(world: World, operative: Operative) -> Iterator[Button]:
    intent = roll_forms.players_roll(world, operative.id)
    if intent is None:
        return
    if isinstance(task := intent.task, Initiative):
        other = next(skill for skill in INITIATIVE_SKILLS if skill is not task.skill)
        yield do(f"Use {other.label}", "roll", operative, initiative=other)
        return
    if calls.is_hostile(intent):
        yield fill("Attack options", "aim", operative)
    if task is not None and not intent.plain and not operative.on_paper:
        yield fill("Modifiers", "modify", operative)
    if (task is not None or operative.on_paper) and roll_forms.can_show_off(world, intent):
        yield do("Show off", "show-off", operative)
    is_plan = phone_picks.plan_of(world.state, operative.id) is not None
    if is_plan or intent.source in (Source.PICK, Source.PHONE):
        yield do("Cancel", "unpick", operative)


def _for_own_result(world: World, operative: Operative) -> Iterator[Button]:
    roll, crisis, fight = world.state.roll, world.state.crisis, world.state.fight
    if crisis and crisis.who == operative.id:
        yield from main_screen.crisis_buttons(world, crisis)
    if roll and roll.intent.who == operative.id:
        if roll.intent.task is None and not operative.on_paper:
            yield Go(label="Which skill?", page=f"operative:{operative.id}/{roll.id}")
        if roll_forms.can_reroll(world, roll):
            yield main_screen.HONOUR
    if fight and fight.turn == operative.id:
        yield Do(label="End my turn", action="next-turn")


def _menu(world: World, operative: Operative) -> Iterator[Button]:
    if not operative.on_paper:
        yield Go(label="Kit and shop", page=f"kit:{operative.id}")
        yield Go(label="Money", page=f"money:{operative.id}")
    yield Go(label="Handouts", page="handouts")
    yield Go(label="BPNs", page="gm/bpns")


@registry.page("handouts", by=WHOLE_TABLE)
def handouts(world: World, topic: str, actor: Actor) -> Page:
    """List what the table has been shown. With a topic, it is that one document."""
    filed = world.state.papers.filed
    if topic:
        document = next((each for each in filed if each.id == topic), None)
        if document is None:
            raise Refusal("That document is no longer on file.")
        return Page(title=document.kind, document=document)
    rows = tuple(
        Row(title=each.title, note=each.kind, tap=Go(label=each.title, page=f"handouts:{each.id}"))
        for each in reversed(filed)
    )
    text = "" if rows else "The GM has shown nothing yet."
    return Page(title="Handouts", sections=(Section(text=text, rows=rows),))

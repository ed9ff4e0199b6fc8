"""The main screen's buttons and menu: what can be done right now, the likeliest first."""

from collections.abc import Iterable, Iterator

from appliance.games.views import Button, Do, Fill, Go, Tone
from appliance.games.zero_engine import calls, combat
from appliance.games.zero_engine import events as e
from appliance.games.zero_engine.dice import successes
from appliance.games.zero_engine.house_rules import book_rules
from appliance.games.zero_engine.intents import Attack, Casting, Initiative, Intent, Source
from appliance.games.zero_engine.names import Skill
from appliance.games.zero_engine.sheets import Effect, Npc, Operative
from appliance.games.zero_engine.state import Fight
from appliance.games.zero_engine.throws import Coming
from appliance.games.zero_engine.touch import fighting, picking
from appliance.games.zero_engine.touch.morphing import MORPH_PANIC_FROM
from appliance.games.zero_engine.touch.sheet import ways_out
from appliance.games.zero_engine.world import World

REPEATS = 3
HONOUR = Do(label="Code of Honor", action="honour")


def for_now(world: World, coming: Coming, on_screen: str) -> Iterator[Button]:
    """`on_screen` is the name over the result. A button that is for someone else says so."""
    state = world.state

    def for_whom(who: str | None, buttons: Iterable[Button]) -> Iterator[Button]:
        name = world.name(who)
        for button in buttons:
            named = button.replace(label=f"{name}: {button.label}")
            yield button if not on_screen or name in ("", on_screen) else named

    if state.crisis is not None:
        yield from for_whom(state.crisis.who, sequels(world, state.crisis))
    if state.roll is not None:
        yield from for_whom(state.roll.intent.who, _urgent_for_roll(world, state.roll))
    if state.fight is not None:
        yield from _for_turn(world, state.fight, coming)
    if coming is not None and state.calls:
        yield from for_whom(coming[1].who, _for_call(*coming))
    if not state.calls and state.fight is None:
        yield from _repeats(world)
    if any(not each.on_paper for each in world.squad):
        yield Go(label="Damage", page="damage")
    if state.roll is not None and state.roll.intent.who is not None:
        yield from for_whom(state.roll.intent.who, _later_for_roll(world, state.roll))
    if state.fight is not None:
        yield Go(label="Turn order", page="order")


def sequels(world: World, crisis: e.Crisis) -> Iterator[Button]:
    """What a table's result leaves to be chosen."""
    if crisis.allies_stress and any(each.id != crisis.who for each in world.squad):
        yield Fill(label="Allies' Stress", action="startle")
    operative = world.state.operatives.get(crisis.who or "")
    if operative is None:
        return
    for choice in crisis.choices:
        yield Do(label=choice.name, action="upshot", entries={"choice": choice.name})
    if effect := operative.one(Effect, crisis.name):
        yield from ways_out(operative, effect)
    if crisis.fatal:
        yield Fill(label="Record death", action="die", entries={"who": operative.id}, tone=Tone.BAD)
    if crisis.heading == "Instability" and operative.instability >= MORPH_PANIC_FROM:
        yield Do(label="Morph Panic", action="morph-panic", entries={"who": operative.id})


def _urgent_for_roll(world: World, roll: e.Roll) -> Iterator[Button]:
    operative = world.state.operatives.get(roll.intent.who or "")
    if operative is None and world.squad:
        yield Go(label="Give to…", page=f"give:{roll.id}")
    if operative is not None and roll.intent.task is None and not operative.on_paper:
        yield Go(label="It was for…", page=f"operative:{operative.id}/{roll.id}")
    if picking.can_reroll(world, roll) and not successes(roll.faces):
        yield HONOUR


def _later_for_roll(world: World, roll: e.Roll) -> Iterator[Button]:
    if picking.can_reroll(world, roll) and successes(roll.faces):
        yield HONOUR
    yield Go(label="Reassign", page=f"give:{roll.id}")


def _for_turn(world: World, fight: Fight, coming: Coming) -> Iterator[Button]:
    if coming is not None and coming[1].source is Source.INITIATIVE:
        return
    if not world.foes() and any(place.who in world.state.npcs for place in fight.order):
        yield fighting.END
    sheet = world.state.find(fight.turn)
    their_turn = bool(world.state.calls) or not fight.acted
    if isinstance(sheet, Npc) and sheet.attacks and their_turn and not world.is_out(sheet):
        yield Fill(label="Attack", action="gm/attack", entries={"who": sheet.id})
    if isinstance(sheet, Operative):
        for effect in sheet.all(Effect):
            yield from ways_out(sheet, effect)
    if their_turn:
        yield from _attack(world, fight.turn, "Attack")
    if following := combat.next_in_line(world):
        who = following[1].who
        yield from _attack(world, who, f"{world.name(who)} attacks")
    yield fighting.NEXT_TURN
    if not their_turn:
        yield from _attack(world, fight.turn, "Attack again")


def _attack(world: World, who: str | None, label: str) -> Iterator[Button]:
    operative = world.state.operatives.get(who or "")
    if operative is not None and not operative.on_paper and not operative.dead:
        yield Go(label=label, page=f"attack:{who}")


def _for_call(world: World, intent: Intent) -> Iterator[Button]:
    task = intent.task
    if isinstance(task, Initiative):
        other = "WIT" if task.skill is Skill.MOBILITY else "AGI"
        yield Do(label=f"Use {other}", action="initiative-mode")
    if isinstance(task, Attack | Casting) and _can_aim(world, task):
        yield Fill(label="Aim", action="aim")
    on_paper = world.operative(intent.who).on_paper
    if task is not None and not on_paper:
        yield Fill(label="Modifiers", action="modify")
    if (task is not None or on_paper) and picking.can_show_off(world, intent):
        yield Do(label="Show off", action="show-off")
    if intent.source is not Source.TURN:
        yield Do(label="Cancel" if intent.source is Source.PICK else "Skip", action="skip")


def _can_aim(world: World, task: Attack | Casting) -> bool:
    formula = world.rules.formulae[task.formula] if isinstance(task, Casting) else None
    return formula is None or formula.aim != "self" or bool(formula.attribute_dice)


def _repeats(world: World) -> Iterator[Button]:
    """The latest rollers' last rolls, each one tap away."""
    last = (
        calls.habitual(world, habit.roll) for habit in world.state.habits.values() if habit.roll
    )
    possible = [intent for intent in last if not calls.obstacle(world, intent)]
    for intent in possible[:REPEATS]:
        label = f"{world.name(intent.who)}: {calls.short_name(intent)}"
        yield Do(label=label, action="repeat", entries={"who": intent.who or ""})


def menu(world: World) -> Iterator[Button]:
    yield Go(label="Squad", page="squad")
    if world.state.fight is None:
        yield fighting.START
    else:
        yield from (Go(label="Turn order", page="order"), fighting.END)
    yield Go(label="End of scene", page="scene")
    yield Go(label="Rest and time", page="time", to_act=True)
    yield Fill(label="Panic check", action="panic")
    if world.rules is not book_rules():
        yield Go(label="House rules", page="house-rules")

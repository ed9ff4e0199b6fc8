"""Draws the tray's main screen, its buttons and menu, and the GM's light."""

from collections.abc import Iterable, Iterator
from functools import partial

from appliance.games.kit.action_registry import Registry
from appliance.games.kit.buttons import do, fill
from appliance.games.kit.wording import joined
from appliance.games.kit.year_zero.odds import percent
from appliance.games.roles import WHOLE_TABLE, Actor
from appliance.games.views import (
    Alarm,
    Button,
    Do,
    Fill,
    Go,
    Grade,
    Light,
    Page,
    Place,
    Row,
    Section,
    Spotlight,
    Stat,
    Tone,
)
from appliance.games.zero_engine.gm import tools
from appliance.games.zero_engine.gm.shift_ledger import bills_buttons
from appliance.games.zero_engine.rules import (
    calls,
    contests,
    odds,
    pools,
    results,
    rolls,
    throws,
    turn_order,
)
from appliance.games.zero_engine.rules.dice import banes, successes
from appliance.games.zero_engine.rules.throws import NextRoll
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state import events as e
from appliance.games.zero_engine.state.campaign import Fight
from appliance.games.zero_engine.state.sheets import Effect, Npc, Operative
from appliance.games.zero_engine.state.waiting_rolls import (
    Attack,
    Casting,
    FailureDue,
    Initiative,
    InjuryDue,
    Intent,
    MorphPanicDue,
    PanicDue,
    Source,
)
from appliance.games.zero_engine.tables.house_rules import book_rules, changes
from appliance.games.zero_engine.tables.vocabulary import Skill
from appliance.games.zero_engine.ui import combat, headlines, jams, people, roll_forms, targeting
from appliance.games.zero_engine.ui.common import stress_stat, vitals
from appliance.games.zero_engine.ui.morph import MORPH_PANIC_FROM
from appliance.games.zero_engine.ui.sheet import obey_or_defy_buttons, status


def light(world: World) -> Light:
    crisis = world.state.crisis
    if crisis and not crisis.passed and headlines.grade(world, crisis) is not Grade.MINOR:
        return Light.BAD
    grave = (PanicDue, FailureDue, InjuryDue, MorphPanicDue)
    return Light.OWED if any(isinstance(due, grave) for due in world.state.owed) else Light.OFF


def spotlight(world: World, actor: Actor) -> Spotlight:
    coming, crisis = throws.expected(world), world.state.crisis
    shown = _centre(world, coming, actor)
    squad = tuple(
        world.once(each, "person", partial(people.person, world, each)) for each in world.squad
    )
    if fight := world.state.fight:
        order = people.turn_order(
            world, fight, targeting.next_throwers(world, fight), *targeting.next_aim(world)
        )
        title = f"Round {turn_order.round_of(world, fight)}" if fight.turn else "Initiative"
        shown = shown.replace(order=tuple(order), order_title=title)
    news = world.state.report.lines if world.state.report else ()
    lines = (*news, *shown.consequences)
    return shown.replace(
        subject=shown.subject or "",
        consequences=tuple(line.removeprefix(f"{shown.who}: ") for line in lines),
        news=news if shown.is_pool else (),
        alarm=_alarm(world, crisis) if crisis and not crisis.passed else None,
        people=tuple(each.tap for each in squad if each.tap),
        squad=squad,
        buttons=tuple(_buttons(world, coming, shown.who)),
        menu=(*_menu(world), *tools.menu(world, actor)),
        status=tuple(
            world.once(each, ("status", actor.is_gm), partial(status, world, each, actor))
            for each in world.state.operatives.values()
        ),
    )


def _centre(world: World, coming: NextRoll, actor: Actor) -> Spotlight:
    """Choose what the screen tells of: a report, the open roll, a pool or a turn."""
    state = world.state
    report = state.report
    asked = coming is not None and state.just_asked and coming[1].source is Source.GM
    roll = None if asked else state.roll
    of_another = report and roll and report.who not in (None, roll.intent.who)
    if report is not None and (report.figure or of_another):
        shown = Spotlight(subject=report.subject, figure=report.figure, caption=report.caption)
        shown = shown.replace(headline=headlines.of_report(world, report))
        return shown.replace(who=report.mob) if report.mob else _about(world, report.who, shown)
    if roll is not None:
        return _about(world, roll.intent.who, _result(world, roll))
    if coming is not None:
        return _about(coming[0], coming[1].who, _pool(*coming))
    if npc_pool := targeting.npc_pool(world, actor):
        return npc_pool.replace(is_pool=True)
    if state.fight is not None:
        doing = f"Round {turn_order.round_of(world, state.fight)}"
        turn = Spotlight(doing=f"{doing}: their turn" if state.fight.turn else doing)
        return _about(world, state.fight.turn, turn)
    return Spotlight()


def _about(world: World, who: str | None, shown: Spotlight) -> Spotlight:
    sheet = world.state.find(who)
    if sheet is None or sheet.hidden:
        return shown
    stats = () if isinstance(sheet, Npc) else vitals(world, sheet)
    return shown.replace(who=sheet.name, who_stats=tuple(s for s in stats if s not in shown.stats))


def _result(world: World, roll: e.Roll) -> Spotlight:
    hits, intent = successes(roll.faces), roll.intent
    passed = hits >= results.needed(world, intent.task) or isinstance(intent.task, Initiative)
    tone = Tone.BAD if results.result_of(roll).backfires else Tone.WARNING
    count = banes(roll.faces)
    bane_stat = Stat(label="Banes", value=count, tone=tone if count else Tone.PLAIN)
    pushed = "pushed twice" if roll.pushes > 1 else "pushed" if roll.pushes else ""
    figure, caption = hits, "success" if hits == 1 else "successes"
    if isinstance(intent.task, Initiative):
        figure, caption = results.initiative_score(world, roll, intent.task.skill), "initiative"
    return Spotlight(
        subject=roll.id,
        headline=headlines.of_roll(world, roll),
        figure=str(figure),
        caption=caption,
        tone=Tone.GOOD if passed else Tone.BAD,
        stats=() if intent.plain else (bane_stat, stress_stat(rolls.stress_of(world, roll))),
        doing=joined(calls.describe(world, intent), pushed, by=", "),
        terms=roll.terms,
        consequences=(*roll.result_notes, *roll.cost_notes),
        odds=_push_odds(world, roll) if rolls.push_ask(world, roll) else (),
    )


def _push_odds(world: World, roll: e.Roll) -> tuple[Stat, ...]:
    chances = odds.of_push(
        roll.faces,
        rolls.stress_of(world, roll),
        needed=results.needed(world, roll.intent.task),
        attack=roll.weapon is not None,
    )
    stats = [
        Stat(label="Success if pushed", value=percent(chances.success), tone=Tone.GOOD),
        Stat(
            label="Risk of a Panic check",
            value=percent(chances.panic_check),
            tone=Tone.WARNING,
        ),
        Stat(label="Risk of failing it too", value=percent(chances.panic), tone=Tone.BAD),
    ]
    if chances.critical_failure:
        failure = percent(chances.critical_failure)
        stats.append(Stat(label="Risk of Critical Failure", value=failure, tone=Tone.BAD))
    return tuple(stats)


def _pool(world: World, intent: Intent) -> Spotlight:
    plan = pools.plan(world, intent)
    turn = world.state.fight if intent.source is Source.TURN else None
    doing = calls.describe(world, intent) or ("Their turn" if turn else "")
    notes = (
        _pool_on_paper(intent, plan.stress) if world.operative(intent.who).on_paper else "",
        calls.obstacle(world, world.state.calls[0]),
        f"Showing off ×{plan.shown_off}" if plan.shown_off else "",
        contests.to_beat(world, intent),
        "The GM asks for this roll" if intent.source is Source.GM else "",
        ", ".join(world.conditions(world.operative(intent.who))),
        *roll_forms.costs(world, intent),
        f"Round {turn_order.round_of(world, turn)}" if turn else "",
    )
    shown = Spotlight(is_pool=True, doing=doing, consequences=tuple(note for note in notes if note))
    if plan.base is None:
        return shown
    dice, needed = plan.base + plan.stress, results.needed(world, intent.task)
    chances = (
        Stat(label=f"{count} or more", value=percent(odds.at_least(count, dice)))
        for count in range(needed + 1, min(needed + 2, dice) + 1)
    )
    success = Stat(label="Success", value=percent(odds.at_least(needed, dice)), tone=Tone.GOOD)
    return shown.replace(
        figure=f"{plan.base}+{plan.stress}" if plan.stress else str(plan.base),
        caption="dice to throw" if dice > 1 else "die to throw",
        terms=plan.terms,
        odds=() if isinstance(intent.task, Initiative) else (success, *chances),
    )


def _pool_on_paper(intent: Intent, stress: int) -> str:
    if isinstance(task := intent.task, Initiative):
        return f"Throw {task.skill.attribute.label} + {task.skill.label} from your sheet"
    return "Throw the pool on your sheet" + (f" + {stress} Stress" if stress else "")


def _alarm(world: World, crisis: e.Crisis) -> Alarm:
    return Alarm(
        heading=crisis.heading,
        who=world.name(crisis.who),
        working=crisis.working,
        name=crisis.name,
        effect=crisis.text,
        subject=crisis.subject,
        tone=Tone.BAD if crisis.bad else Tone.GOOD,
        grade=headlines.grade(world, crisis),
        buttons=tuple(crisis_buttons(world, crisis)),
    )


REPEATS = 3
HONOUR = Do(label="Code of Honor", action="honour")


def _buttons(world: World, coming: NextRoll, on_screen: str) -> Iterator[Button]:
    """Yield the likeliest button first. One that is not for `on_screen` names whom it is for."""
    state = world.state

    def for_whom(who: str | None, buttons: Iterable[Button]) -> Iterator[Button]:
        name = world.name(who)
        for button in buttons:
            named = button.replace(label=f"{name}: {button.label}")
            yield button if not on_screen or name in ("", on_screen) else named

    if state.crisis is not None:
        yield from for_whom(state.crisis.who, crisis_buttons(world, state.crisis))
    if state.roll is not None:
        yield from for_whom(state.roll.intent.who, _urgent_for_roll(world, state.roll))
    call = for_whom(coming[1].who, _for_call(*coming)) if coming and state.calls else ()
    if coming is not None and coming[1].source is not Source.TURN:
        yield from call  # A roll that was picked or asked for has the places before the turn.
    if state.fight is not None:
        yield from _for_turn(world, state.fight, coming)
    if coming is not None and coming[1].source is Source.TURN:
        yield from call
    if not state.calls and state.fight is None:
        yield from _repeats(world)
        yield from bills_buttons(world) if state.roll is None else ()
    if any(not each.on_paper for each in world.squad):
        free = state.fight is None and not state.calls
        yield Go(label="Damage", page="damage", place=Place.NEXT if free else Place.OPTION)
    if state.roll is not None and state.roll.intent.who is not None:
        yield from for_whom(state.roll.intent.who, _later_for_roll(world, state.roll))
    if state.fight is not None:
        yield Go(label="Turn order", page="order", place=Place.MORE)


def crisis_buttons(world: World, crisis: e.Crisis) -> Iterator[Button]:
    """Yield the choices that a table's result leaves open."""
    if crisis.allies_stress and any(each.id != crisis.who for each in world.squad):
        yield Fill(label="Allies' Stress", action="startle")
    if crisis.others:
        yield Fill(label="Who else?", action="spread")
    operative = world.state.operatives.get(crisis.who or "")
    if operative is None:
        return
    for choice in crisis.choices:
        yield Do(label=choice.name, action="upshot", entries={"choice": choice.name})
    if effect := operative.one(Effect, crisis.name):
        yield from obey_or_defy_buttons(operative, effect)
    if crisis.fatal:
        yield fill("Record death", "die", operative).replace(tone=Tone.BAD)
    if crisis.heading == "Instability" and operative.instability >= MORPH_PANIC_FROM:
        yield do("Morph Panic", "morph-panic", operative)


def _urgent_for_roll(world: World, roll: e.Roll) -> Iterator[Button]:
    operative = world.state.operatives.get(roll.intent.who or "")
    if operative is None and world.squad:
        yield Go(label="Whose roll?", page=f"give:{roll.id}")
    if operative is not None and roll.intent.task is None and not operative.on_paper:
        yield Go(label="Which skill?", page=f"operative:{operative.id}/{roll.id}")
    if roll_forms.can_reroll(world, roll) and not successes(roll.faces):
        yield HONOUR


def _later_for_roll(world: World, roll: e.Roll) -> Iterator[Button]:
    if roll_forms.can_reroll(world, roll) and successes(roll.faces):
        yield HONOUR
    yield Go(label="Someone else's roll", page=f"give:{roll.id}", place=Place.MORE)


def _for_turn(world: World, fight: Fight, coming: NextRoll) -> Iterator[Button]:
    if coming is not None and coming[1].source is Source.INITIATIVE:
        return
    if not world.foes() and any(place.who in world.state.npcs for place in fight.order):
        yield combat.END.replace(place=Place.ACT, tone=Tone.GOOD)
    sheet = world.state.find(fight.turn)
    their_turn = bool(world.state.calls) or not fight.acted
    if isinstance(sheet, Npc) and sheet.attacks and their_turn and not world.is_out(sheet):
        yield fill("Attack", "gm/attack", sheet).replace(place=Place.ACT)
    if isinstance(sheet, Operative):
        for effect in sheet.all(Effect):
            yield from obey_or_defy_buttons(sheet, effect)
        yield from jams.clear_buttons(sheet)
    if their_turn:
        yield from _attack(world, fight.turn, "Attack")
    if following := turn_order.next_in_line(world):
        who = following[1].who
        yield from _attack(world, who, f"{world.name(who)} attacks")
    yield combat.NEXT_TURN.replace(place=Place.NEXT)
    if not their_turn:
        yield from _attack(world, fight.turn, "Attack again")


def _attack(world: World, who: str | None, label: str) -> Iterator[Button]:
    operative = world.state.operatives.get(who or "")
    if operative is not None and not operative.on_paper and not operative.dead:
        yield Go(label=label, page=f"attack:{who}", place=Place.ACT)


def _for_call(world: World, intent: Intent) -> Iterator[Button]:
    task = intent.task
    if isinstance(task, Initiative):
        other = "Observation" if task.skill is Skill.MOBILITY else "Mobility"
        yield Do(label=f"Use {other}", action="initiative-mode", place=Place.ACT)
    if isinstance(task, Attack | Casting) and _can_aim(world, task):
        label = "Attack options" if isinstance(task, Attack) else "Ebb options"
        yield Fill(label=label, action="aim", place=Place.ACT)
    on_paper = world.operative(intent.who).on_paper
    if task is not None and not on_paper:
        yield Fill(label="Modifiers", action="modify", place=Place.DICE)
    if (task is not None or on_paper) and roll_forms.can_show_off(world, intent):
        yield Do(label="Show off", action="show-off", place=Place.OPTION)
    if intent.source is not Source.TURN:
        label = "Cancel" if intent.source in (Source.PICK, Source.PHONE) else "Skip"
        yield Do(label=label, action="skip", place=Place.NEXT)


def _can_aim(world: World, task: Attack | Casting) -> bool:
    formula = world.rules.formulae[task.formula] if isinstance(task, Casting) else None
    return formula is None or formula.aim != "self" or bool(formula.attribute_dice)


def _repeats(world: World) -> Iterator[Button]:
    """Offer the last roll of each of the latest rollers."""
    last = (
        calls.for_repeat(world, habit.roll) for habit in world.state.habits.values() if habit.roll
    )
    possible = [intent for intent in last if not calls.obstacle(world, intent)]
    for intent in possible[:REPEATS]:
        label = f"{world.name(intent.who)}: {calls.short_name(intent)}"
        yield Do(label=label, action="repeat", entries={"who": intent.who or ""})


def _menu(world: World) -> Iterator[Button]:
    yield Go(label="Squad", page="squad")
    if world.state.fight is None:
        yield combat.START
    else:
        yield from (Go(label="Turn order", page="order"), combat.END)
    yield Go(label="End of scene", page="scene")
    yield Go(label="Rest and time", page="time", to_act=True)
    yield Fill(label="Panic check", action="panic")
    if world.rules is not book_rules():
        yield Go(label="House rules", page="house-rules")


registry = Registry[World, e.Event]()


@registry.page("house-rules", by=WHOLE_TABLE)
def house_rules(world: World, topic: str, actor: Actor) -> Page:
    rows = tuple(
        Row(title=change.name, note=change.how, tags=(change.table.replace("_", " "),))
        for change in changes(world.rules)
    )
    text = "" if rows else "The tables are the book's."
    return Page(title="House rules", sections=(Section(text=text, rows=rows),))

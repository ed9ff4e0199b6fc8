"""The tray's main screen, and the GM's light."""

from appliance.games.values import Seat
from appliance.games.views import Alarm, Go, Light, Spotlight, Stat, Tone
from appliance.games.zero_engine import calls, combat, odds, pools, results, rolls, throws
from appliance.games.zero_engine import events as e
from appliance.games.zero_engine.dice import banes, successes
from appliance.games.zero_engine.dues import FailureDue, InjuryDue, MorphPanicDue, PanicDue
from appliance.games.zero_engine.gm import tools
from appliance.games.zero_engine.intents import Initiative, Intent, Source
from appliance.games.zero_engine.sheets import Npc
from appliance.games.zero_engine.throws import Coming
from appliance.games.zero_engine.touch import buttons, roll_form
from appliance.games.zero_engine.touch.common import stress_stat, vitals
from appliance.games.zero_engine.touch.sheet import status
from appliance.games.zero_engine.world import World


def light(world: World) -> Light:
    crisis = world.state.crisis
    if crisis is not None and crisis.bad and not crisis.passed:
        return Light.BAD
    grave = (PanicDue, FailureDue, InjuryDue, MorphPanicDue)
    return Light.OWED if any(isinstance(due, grave) for due in world.state.owed) else Light.OFF


def spotlight(world: World, seat: Seat) -> Spotlight:
    coming, crisis = throws.expected(world), world.state.crisis
    shown = _centre(world, coming)
    people = (Go(label=each.name, page=f"operative:{each.id}") for each in world.squad)
    lines = (*(world.state.report.lines if world.state.report else ()), *shown.consequences)
    return shown.replace(
        subject=shown.subject or "",
        consequences=tuple(line.removeprefix(f"{shown.who}: ") for line in lines),
        alarm=_alarm(world, crisis) if crisis and not crisis.passed else None,
        people=tuple(people),
        buttons=tuple(buttons.for_now(world, coming, shown.who)),
        menu=(*buttons.menu(world), *tools.menu(world, seat)),
        status=tuple(status(world, each, seat) for each in world.state.operatives.values()),
    )


def _centre(world: World, coming: Coming) -> Spotlight:
    """The one thing that the screen tells of: a report, the open roll, a pool or a turn."""
    state = world.state
    report = state.report
    asked = coming is not None and state.just_asked and coming[1].source is Source.GM
    roll = None if asked else state.roll
    of_another = report and roll and report.who not in (None, roll.intent.who)
    if report is not None and (report.figure or of_another):
        shown = Spotlight(subject=report.subject, figure=report.figure, caption=report.caption)
        return _about(world, report.who, shown)
    if roll is not None:
        return _about(world, roll.intent.who, _result(world, roll))
    if coming is not None:
        return _about(coming[0], coming[1].who, _pool(*coming))
    if state.fight is not None:
        doing = f"Round {combat.round_of(world, state.fight)}"
        turn = Spotlight(doing=f"{doing}: their turn" if state.fight.turn else doing)
        return _about(world, state.fight.turn, turn)
    return Spotlight()


def _about(world: World, who: str | None, shown: Spotlight) -> Spotlight:
    sheet = world.state.find(who)
    if sheet is None or (isinstance(sheet, Npc) and sheet.hidden):
        return shown
    stats = () if isinstance(sheet, Npc) else vitals(world, sheet)
    return shown.replace(who=sheet.name, who_stats=tuple(s for s in stats if s not in shown.stats))


def _result(world: World, roll: e.Roll) -> Spotlight:
    hits, intent = successes(roll.faces), roll.intent
    passed = hits >= results.needed(world, intent.task) or isinstance(intent.task, Initiative)
    tone = Tone.BAD if results.verdict(roll).backfires else Tone.WARNING
    count = banes(roll.faces)
    bane_stat = Stat(label="Banes", value=count, tone=tone if count else Tone.PLAIN)
    pushed = "pushed twice" if roll.pushes > 1 else "pushed" if roll.pushes else ""
    figure, caption = hits, "success" if hits == 1 else "successes"
    if isinstance(intent.task, Initiative):
        figure, caption = results.initiative_score(world, roll, intent.task.skill), "initiative"
    return Spotlight(
        subject=roll.id,
        figure=str(figure),
        caption=caption,
        tone=Tone.GOOD if passed else Tone.BAD,
        stats=() if intent.plain else (bane_stat, stress_stat(rolls.stress_of(world, roll))),
        doing=", ".join(filter(None, (calls.describe(world, intent), pushed))),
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
        Stat(label="Success if pushed", value=odds.percent(chances.success), tone=Tone.GOOD),
        Stat(label="Panic check", value=odds.percent(chances.panic_check), tone=Tone.WARNING),
        Stat(label="Panic", value=odds.percent(chances.panic), tone=Tone.BAD),
    ]
    if chances.critical_failure:
        failure = odds.percent(chances.critical_failure)
        stats.append(Stat(label="Critical Failure", value=failure, tone=Tone.BAD))
    return tuple(stats)


def _pool(world: World, intent: Intent) -> Spotlight:
    plan = pools.plan(world, intent)
    turn = world.state.fight if intent.source is Source.TURN else None
    doing = calls.describe(world, intent) or ("Their turn" if turn else "")
    notes = (
        calls.obstacle(world, world.state.calls[0]),
        f"Showing off ×{plan.shown_off}" if plan.shown_off else "",
        "The GM asks for this roll" if intent.source is Source.GM else "",
        ", ".join(world.conditions(world.operative(intent.who))),
        *roll_form.costs(world, intent),
        f"Round {combat.round_of(world, turn)}" if turn else "",
    )
    shown = Spotlight(doing=doing, consequences=tuple(note for note in notes if note))
    if plan.base is None:
        return shown
    dice, needed = plan.base + plan.stress, results.needed(world, intent.task)
    chances = (
        Stat(label=f"{count} or more", value=odds.percent(odds.at_least(count, dice)))
        for count in range(needed + 1, min(needed + 2, dice) + 1)
    )
    success = Stat(label="Success", value=odds.percent(odds.at_least(needed, dice)), tone=Tone.GOOD)
    return shown.replace(
        figure=f"{plan.base}+{plan.stress}" if plan.stress else str(plan.base),
        caption="dice to throw" if dice > 1 else "die to throw",
        terms=plan.terms,
        odds=() if isinstance(intent.task, Initiative) else (success, *chances),
    )


def _alarm(world: World, crisis: e.Crisis) -> Alarm:
    return Alarm(
        heading=crisis.heading,
        who=world.name(crisis.who),
        working=crisis.working,
        name=crisis.name,
        effect=crisis.text,
        subject=crisis.subject,
        tone=Tone.BAD if crisis.bad else Tone.GOOD,
        buttons=tuple(buttons.sequels(world, crisis)),
    )

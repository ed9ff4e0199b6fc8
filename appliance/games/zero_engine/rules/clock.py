"""Passes time, so that harm ticks, effects wear off and bills fall due (§8, §22, §24 to §27)."""

import math
from collections.abc import Callable, Iterable

from appliance.games.kit.wording import counted, signed
from appliance.games.zero_engine.rules import calls, first_aid, harm, recurring_stress
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.state import events as e
from appliance.games.zero_engine.state.campaign import Sheet, State
from appliance.games.zero_engine.state.sheets import (
    CarriedWeapon,
    Dose,
    Effect,
    Injury,
    Operative,
    Weekly,
)
from appliance.games.zero_engine.state.waiting_rolls import Intent, SkillRoll, Source
from appliance.games.zero_engine.tables import durations
from appliance.games.zero_engine.tables.durations import (
    DAY,
    HOUR,
    SHIFT,
    STRETCH,
    WEEK,
    Occasion,
    Until,
)
from appliance.games.zero_engine.tables.vocabulary import BROKEN, Account, Skill, Track

LAD_PREMIUM = 50
_NO_BILLS = Weekly()


def time_of_day(minute: int) -> str:
    return f"Day {minute // DAY + 1}, {minute % DAY // HOUR:02}:{minute % HOUR:02}"


def time_left(state: State, until: Until) -> str:
    if until.occasion:
        return _UNTIL[until.occasion]
    if until.round is not None:
        return f"{counted(max(until.round - state.round, 1), 'round')} left"
    if until.minute is None:
        return "until cleared"
    left = max(until.minute - state.minute, 0)
    unit, size = ("day", DAY) if left > DAY else ("hour", HOUR) if left > HOUR else ("minute", 1)
    return f"{counted(math.ceil(left / size), unit)} left"


_UNTIL: dict[Occasion, str] = {
    "scene": "this scene",
    "rest": "until a rest",
    "next roll": "next roll",
    "next turn": "next turn",
    "session": "this session",
    "first aid": "until first aid",
}


def has_come(state: State, until: Until) -> bool:
    if until.minute is not None:
        return state.minute >= until.minute
    if until.round is None or state.round < until.round:
        return False
    turn = state.fight.turn if state.fight else None
    return state.round > until.round or turn is None or until.turn in (None, turn)


def expire(out: OutcomeBuilder, over: Callable[[Until], bool], among: Iterable[Sheet] = ()) -> None:
    """End the effects, doses and injuries whose time is over, for `among` or for everyone."""
    for sheet in among or _present(out):
        for item in sheet.items:
            match item:
                case Effect() if over(item.until):
                    out.drop(sheet.id, item)
                    if not sheet.hidden:
                        out.note(_ending(sheet, item))
                case Dose(withdrawing=False) if over(item.until):
                    end_dose(out, sheet.id, item)
                case Injury(limit=None) if over(item.until):
                    harm.cure(out, sheet.id, item)
                case Injury(limit=str()) if over(item.due):
                    out.add(e.Called(intent=survival(sheet.id, item)))


def _ending(sheet: Sheet, effect: Effect) -> str:
    if effect.name == first_aid.PATCHED_UP:
        return f"First aid can heal {sheet.name} again"
    return f"{sheet.name}: {effect.name} ends"


def end_dose(out: OutcomeBuilder, who: str, dose: Dose) -> None:
    """Active gives way to withdrawal in one step, so the tracks see one net change (§22)."""
    if dose.drug.withdrawal is None or dose.withdrawing:
        out.drop(who, dose)
        ending = "withdrawal ends" if dose.withdrawing else "wears off"
        out.note(f"{out.world.name(who)}: {dose.name} {ending}")
    else:
        out.put(who, dose.replace(withdrawing=True, until=Until()))
        out.note(f"{out.world.name(who)}: {dose.name} wears off, and withdrawal begins")


def survival(who: str, injury: Injury) -> Intent:
    """Return the Stamina roll that is due when a lethal injury's limit passes (§18)."""
    task = SkillRoll(skill=Skill.STAMINA, against=injury.name)
    return Intent(who=who, task=task, source=Source.INJURY)


def survive(out: OutcomeBuilder, who: str, injury: Injury) -> None:
    """A lethal injury is held off until its limit passes again, as it may have already (§18)."""
    due = out.until(injury.limit or "never")
    if due.minute is not None and injury.due.minute is not None:
        overdue = max(out.state.minute - injury.due.minute, 0)
        due = Until(minute=due.minute - overdue)
    out.put(who, injury.replace(due=due))
    if has_come(out.state, due):
        out.add(e.Called(intent=survival(who, injury)))


def tick(out: OutcomeBuilder, who: str) -> None:
    """Deal the damage that starts a victim's turn, which ignores armour (§8)."""
    sheet = out.world.combatant(who)
    for name in out.world.conditions(sheet):
        steps = condition.harm if (condition := out.world.rules.conditions.get(name)) else ()
        if steps:
            harm.hurt(out, who, steps[min(sheet.burning, len(steps) - 1)], why=name)
        if len(steps) > 1:
            out.change(who, "burning", 1)
    for effect in sheet.all(Effect):
        if effect.does.harm:
            harm.hurt(out, who, durations.rolled(effect.does.harm, out.dice), why=effect.name)


def begin_turn(out: OutcomeBuilder, who: str) -> None:
    """What was waiting for their next turn now lasts until the one after it."""
    expire(out, lambda until: has_come(out.state, until))
    tick(out, who)
    sheet = out.world.combatant(who)
    for effect in sheet.all(Effect):
        if effect.until.occasion == "next turn":
            out.put(who, effect.replace(until=out.until("1 round")))
        if effect.does.takes_turn:
            out.note(f"{sheet.name}: {effect.name}. {effect.text}".strip())


def end_round(out: OutcomeBuilder) -> None:
    out.add(e.TimePassed(rounds=1))
    recurring_stress.end_of(out, "round")
    for sheet in _present(out):
        out.end_conditions(sheet.id, "round")


def pass_round(out: OutcomeBuilder) -> None:
    """Pass a round outside a fight, in which everyone has their turn at once."""
    for operative in out.world.squad:
        out.end_conditions(operative.id, "turn")
        tick(out, operative.id)
    end_round(out)
    expire(out, lambda until: until.occasion == "next turn" or has_come(out.state, until))


def end_fight(out: OutcomeBuilder) -> None:
    for call in out.state.calls:
        if call.source in (Source.TURN, Source.INITIATIVE):
            out.add(e.Dismissed(key=call.key))
    out.add(e.FightChanged(on=False))
    for sheet in _present(out):
        out.end_conditions(sheet.id, "turn")
        out.end_conditions(sheet.id, "round")
        for effect in sheet.all(Effect):
            if effect.until.in_rounds:
                out.drop(sheet.id, effect)


def end_scene(out: OutcomeBuilder) -> None:
    if out.state.fight is not None:
        out.note("This ends the fight")
    out.add(e.Closed())
    calls.dismiss_picks(out)
    for stray in out.state.strays:
        out.add(e.Claimed(id=stray.id))
    end_fight(out)
    recurring_stress.end_of(out, "scene")
    expire(out, lambda until: until.occasion in ("scene", "next roll"))
    for sheet in _present(out):
        _calm_down(out, sheet)


def _calm_down(out: OutcomeBuilder, sheet: Sheet) -> None:
    """End Shaken and Panicking, unless an injury has brought them."""
    for name, condition in out.world.rules.conditions.items():
        if condition.ends == "scene" and out.recover_from(sheet.id, name) and not sheet.hidden:
            out.note(f"{sheet.name} is no longer {name}")


def pass_time(out: OutcomeBuilder, minutes: int) -> None:
    """However long it is, Bleeding and fire tick once. A shift or more ends the scene."""
    if minutes >= SHIFT:
        end_scene(out)
    _advance(out, minutes)


def _advance(out: OutcomeBuilder, minutes: int) -> None:
    """The clock stops at each week's end, so that its bills bear that date."""
    before = out.state.minute
    for week in range(before // WEEK + 1, (before + minutes) // WEEK + 1):
        out.add(e.TimePassed(minutes=week * WEEK - out.state.minute))
        for operative in out.world.squad:
            _settle_week(out, operative, week)
    out.add(e.TimePassed(minutes=before + minutes - out.state.minute))
    recurring_stress.since(out, before)
    pass_round(out)
    expire(out, lambda until: until.in_rounds)
    hours = out.state.minute // HOUR - before // HOUR
    for operative in out.world.squad:
        _regenerate(out, operative, hours)


def rest(
    out: OutcomeBuilder, resting: Iterable[str], *, shift: bool, calm: int = 0, safe: bool = True
) -> None:
    """Rest some operatives, who shed `calm` Stress. Time passes for everyone (§27)."""
    if shift:
        end_scene(out)
    for who in resting:
        _recover(out, out.world.operative(who), shift)
        if shift and safe:
            recurring_stress.rest_safely(out, out.world.operative(who))
        out.stress(who, -calm)
    _advance(out, SHIFT if shift else STRETCH)


def _recover(out: OutcomeBuilder, operative: Operative, shift: bool) -> None:
    who, name = operative.id, operative.name
    for weapon in operative.all(CarriedWeapon):
        if weapon.dry or weapon.jammed:
            out.put(who, weapon.replace(dry=False, jammed=False))
            out.note(f"{name}: {weapon.name} is {'reloaded' if weapon.dry else 'unjammed'}")
    if out.recover_from(who, BROKEN) and not out.world.empty_tracks(operative):
        out.note(f"{name} is no longer {BROKEN}")
    _calm_down(out, operative)
    if out.change(who, "instability", -operative.instability):
        out.note(f"{name}: Instability is back to 0")
    if regained := -out.change(who, "flux_spent", -operative.flux_spent if shift else -1):
        out.note(f"{name} regains {regained} Flux")
    expire(out, lambda until: until.occasion == "rest", [out.world.operative(who)])
    for dose in operative.all(Dose):
        if dose.withdrawing and shift:
            end_dose(out, who, dose)


def _regenerate(out: OutcomeBuilder, operative: Operative, hours: int) -> None:
    """Heal 1 Health an hour for a race that regenerates (§9a)."""
    world = out.world
    wounded = 0 < world.current(operative, Track.HEALTH) < world.most(operative, Track.HEALTH)
    if (
        hours
        and wounded
        and any(talent.regenerates for talent in world.talents(operative).values())
    ):
        out.heal(operative.id, Track.HEALTH, hours)


def standing_orders(operative: Operative) -> tuple[tuple[Account, int, str], ...]:
    weekly = operative.weekly
    return (
        (Account.SALARY, weekly.salary, "Salary"),
        (Account.ACCOMMODATION, -weekly.rent, "Rent"),
        (Account.SUBSCRIPTIONS, -weekly.subscriptions, "Subscriptions"),
        (Account.SUBSCRIPTIONS, -LAD_PREMIUM * operative.lad, "LAD"),
        (Account.OTHER, -weekly.other, "Living costs"),
    )


def has_no_bills_yet(operative: Operative) -> bool:
    """Say whether they have still to be asked about rent and LAD. Paper sheets keep their own."""
    chosen = operative.bills_chosen or operative.lad or operative.weekly != _NO_BILLS
    return not (chosen or operative.on_paper)


def _settle_week(out: OutcomeBuilder, operative: Operative, week: int) -> None:
    orders = standing_orders(operative)
    for account, amount, note in orders:
        out.post(operative.id, account, amount, note)
    if net := sum(amount for _, amount, _ in orders):
        out.note(f"{operative.name}: {signed(net)}c for week {week}")
    elif has_no_bills_yet(operative):
        out.note(f"{operative.name}: no rent or LAD is set for week {week}")


def _present(out: OutcomeBuilder) -> tuple[Sheet, ...]:
    return (*out.world.squad, *out.state.npcs.values())

"""Time passing: what ticks, what wears off, and what is billed (§8, §22, §24, §25, §27)."""

import math
from collections.abc import Callable, Iterable

from appliance.games.kit.wording import counted, signed
from appliance.games.zero_engine import events as e
from appliance.games.zero_engine import harm, spans
from appliance.games.zero_engine.booking import Booking
from appliance.games.zero_engine.intents import Intent, SkillRoll, Source
from appliance.games.zero_engine.names import BROKEN, Account, Skill, Track
from appliance.games.zero_engine.sheets import CarriedWeapon, Dose, Effect, Injury, Operative
from appliance.games.zero_engine.spans import DAY, HOUR, SHIFT, STRETCH, WEEK, Occasion, Until
from appliance.games.zero_engine.state import Sheet, State

LAD_PREMIUM = 50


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
}


def has_come(state: State, until: Until) -> bool:
    if until.minute is not None:
        return state.minute >= until.minute
    if until.round is None or state.round < until.round:
        return False
    turn = state.fight.turn if state.fight else None
    return state.round > until.round or turn is None or until.turn in (None, turn)


def expire(book: Booking, over: Callable[[Until], bool], among: Iterable[Sheet] = ()) -> None:
    """End the effects, doses and injuries whose time is over: everyone's, or only some's."""
    for sheet in among or _present(book):
        for item in sheet.items:
            match item:
                case Effect() if over(item.until):
                    book.drop(sheet.id, item)
                    if isinstance(sheet, Operative) or not sheet.hidden:
                        book.note(f"{sheet.name}: {item.name} ends")
                case Dose(withdrawing=False) if over(item.until):
                    lapse(book, sheet.id, item)
                case Injury(limit=None) if over(item.until):
                    harm.cure(book, sheet.id, item)
                case Injury(limit=str()) if over(item.due):
                    book.add(e.Called(intent=survival(sheet.id, item)))


def lapse(book: Booking, who: str, dose: Dose) -> None:
    """Active gives way to withdrawal in one step, so the tracks see one net change (§22)."""
    if dose.drug.withdrawal is None or dose.withdrawing:
        book.drop(who, dose)
        book.note(f"{book.world.name(who)}: {dose.name} wears off")
    else:
        book.put(who, dose.replace(withdrawing=True, until=Until()))
        book.note(f"{book.world.name(who)}: {dose.name} withdrawal")


def survival(who: str, injury: Injury) -> Intent:
    """The Stamina roll that is due when a lethal injury's limit passes (§18)."""
    task = SkillRoll(skill=Skill.STAMINA, against=injury.name)
    return Intent(who=who, task=task, source=Source.INJURY)


def survive(book: Booking, who: str, injury: Injury) -> None:
    """A lethal injury is held off until its limit passes again, as it may have already (§18)."""
    due = book.until(injury.limit or "never")
    if due.minute is not None and injury.due.minute is not None:
        overdue = max(book.state.minute - injury.due.minute, 0)
        due = Until(minute=due.minute - overdue)
    book.put(who, injury.replace(due=due))
    if has_come(book.state, due):
        book.add(e.Called(intent=survival(who, injury)))


def tick(book: Booking, who: str) -> None:
    """The damage that starts a victim's turn, which ignores armour (§8)."""
    sheet = book.world.combatant(who)
    for name in book.world.conditions(sheet):
        steps = condition.harm if (condition := book.world.rules.conditions.get(name)) else ()
        if steps:
            harm.hurt(book, who, steps[min(sheet.burning, len(steps) - 1)], why=name)
        if len(steps) > 1:
            book.change(who, "burning", 1)
    for effect in sheet.all(Effect):
        if effect.does.harm:
            harm.hurt(book, who, spans.rolled(effect.does.harm, book.dice), why=effect.name)


def begin_turn(book: Booking, who: str) -> None:
    """What was waiting for their next turn now lasts until the one after it."""
    expire(book, lambda until: has_come(book.state, until))
    tick(book, who)
    sheet = book.world.combatant(who)
    for effect in sheet.all(Effect):
        if effect.until.occasion == "next turn":
            book.put(who, effect.replace(until=book.until("1 round")))
        if effect.does.takes_turn:
            book.note(f"{sheet.name}: {effect.name}. {effect.text}".strip())


def end_round(book: Booking) -> None:
    book.add(e.TimePassed(rounds=1))
    for sheet in _present(book):
        book.end_conditions(sheet.id, "round")


def pass_round(book: Booking) -> None:
    """A round outside a fight: everyone has their turn at once."""
    for operative in book.world.squad:
        book.end_conditions(operative.id, "turn")
        tick(book, operative.id)
    end_round(book)
    expire(book, lambda until: until.occasion == "next turn" or has_come(book.state, until))


def end_fight(book: Booking) -> None:
    for call in book.state.calls:
        if call.source in (Source.TURN, Source.INITIATIVE):
            book.add(e.Dismissed(key=call.key))
    book.add(e.FightChanged(on=False))
    for sheet in _present(book):
        book.end_conditions(sheet.id, "turn")
        book.end_conditions(sheet.id, "round")
        for effect in sheet.all(Effect):
            if effect.until.in_rounds:
                book.drop(sheet.id, effect)


def end_scene(book: Booking) -> None:
    book.add(e.Closed())
    book.add(e.Dismissed(key=Source.PICK))
    for stray in book.state.strays:
        book.add(e.Claimed(id=stray.id))
    end_fight(book)
    expire(book, lambda until: until.occasion in ("scene", "next roll"))


def pass_time(book: Booking, minutes: int) -> None:
    """However long it is, Bleeding and fire tick once. A shift or more ends the scene."""
    if minutes >= SHIFT:
        end_scene(book)
    before = book.state.minute
    book.add(e.TimePassed(minutes=minutes))
    pass_round(book)
    expire(book, lambda until: until.in_rounds)
    hours = book.state.minute // HOUR - before // HOUR
    for operative in book.world.squad:
        _regenerate(book, operative, hours)
        for _ in range(book.state.minute // WEEK - before // WEEK):
            _settle_week(book, operative)


def rest(book: Booking, resting: Iterable[str], *, shift: bool, calm: int = 0) -> None:
    """§27. Time passes for everyone; `calm` is the Stress that the GM lets the resting shed."""
    if shift:
        end_scene(book)
    for who in resting:
        _recover(book, book.world.operative(who), shift)
        book.stress(who, -calm)
    pass_time(book, SHIFT if shift else STRETCH)


def _recover(book: Booking, operative: Operative, shift: bool) -> None:
    who = operative.id
    for weapon in operative.all(CarriedWeapon):
        if weapon.dry:
            book.put(who, weapon.replace(dry=False))
    book.mark(who, BROKEN, on=False)
    book.change(who, "instability", -operative.instability)
    book.change(who, "flux_spent", -operative.flux_spent if shift else -1)
    expire(book, lambda until: until.occasion == "rest", [book.world.operative(who)])
    for dose in operative.all(Dose):
        if dose.withdrawing and shift:
            lapse(book, who, dose)


def _regenerate(book: Booking, operative: Operative, hours: int) -> None:
    """§9a."""
    world = book.world
    wounded = 0 < world.current(operative, Track.HEALTH) < world.most(operative, Track.HEALTH)
    if (
        hours
        and wounded
        and any(talent.regenerates for talent in world.talents(operative).values())
    ):
        book.heal(operative.id, Track.HEALTH, hours)


def standing_orders(operative: Operative) -> tuple[tuple[Account, int, str], ...]:
    weekly = operative.weekly
    return (
        (Account.SALARY, weekly.salary, "Salary"),
        (Account.ACCOMMODATION, -weekly.rent, "Rent"),
        (Account.SUBSCRIPTIONS, -weekly.subscriptions, "Subscriptions"),
        (Account.SUBSCRIPTIONS, -LAD_PREMIUM * operative.lad, "LAD"),
        (Account.OTHER, -weekly.other, "Living costs"),
    )


def _settle_week(book: Booking, operative: Operative) -> None:
    orders = standing_orders(operative)
    for account, amount, note in orders:
        book.post(operative.id, account, amount, note)
    if net := sum(amount for _, amount, _ in orders):
        book.note(f"{operative.name}: {signed(net)}c for the week")


def _present(book: Booking) -> tuple[Sheet, ...]:
    return (*book.world.squad, *book.state.npcs.values())

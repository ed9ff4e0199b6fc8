"""Owed dice: asking for them, and what they bring (§7, §12, §16, §18)."""

from typing import assert_never

from appliance.games.game import Ask, Choice, Purpose, Query
from appliance.games.kit.wording import counted
from appliance.games.values import Dice
from appliance.games.zero_engine import events as e
from appliance.games.zero_engine import harm, spans
from appliance.games.zero_engine.booking import Booking
from appliance.games.zero_engine.dice import SUCCESS, panic_total
from appliance.games.zero_engine.dues import (
    ArmourDue,
    Due,
    FailureDue,
    HarmDue,
    InjuryDue,
    InstabilityDue,
    MorphPanicDue,
    NpcDue,
    PanicDue,
)
from appliance.games.zero_engine.gm import npc_dice
from appliance.games.zero_engine.names import UNARMED, Reach, Track
from appliance.games.zero_engine.rulebook import Critical, Upshot, row_for
from appliance.games.zero_engine.sheets import CarriedWeapon, Injury
from appliance.games.zero_engine.typed import panic_facts
from appliance.games.zero_engine.world import World

RANGED_OR_MELEE = Query(
    prompt="Critical Failure: what kind of attack was it?",
    choices=tuple(Choice(key=reach, label=reach.label) for reach in Reach),
)


def name_of(due: Due) -> str:
    match due:
        case PanicDue():
            return "Panic check"
        case FailureDue():
            return "Critical Failure"
        case ArmourDue():
            return "Armour"
        case InjuryDue(track=track):
            return "Physical critical" if track is Track.HEALTH else "Mental critical"
        case HarmDue(cause=cause):
            return cause
        case InstabilityDue():
            return "Instability check"
        case MorphPanicDue():
            return "Morph Panic"
        case NpcDue(name=name):
            return name
        case _:
            assert_never(due)


def dice_for(due: Due) -> int:
    match due:
        case FailureDue() | InjuryDue():
            return 2
        case ArmourDue(dice=dice) | NpcDue(dice=dice):
            return dice
        case HarmDue(amount=amount):
            return spans.dice_in(amount)
        case _:
            return 1


def ask_for(world: World, due: Due) -> Ask:
    count = dice_for(due)
    title = ": ".join(filter(None, (name_of(due), world.name(due.who))))
    throw = "one die" if count == 1 else counted(count, "die", "dice")
    if isinstance(due, InjuryDue):
        throw = "d66, a base die for the tens and a Stress die for the units"
    elif isinstance(due, ArmourDue):
        throw += f" against {due.damage} damage"
    return Ask(
        id=due.id,
        purpose=Purpose.FOLLOW_UP,
        title=title,
        prompt="Panic: one die. Weapon attack: two dice"
        if due.group
        else f"{title}. Throw {throw}",
        dice=(Dice(count=count),),
        ordered=isinstance(due, InjuryDue),
        group=due.group,
    )


def settle(book: Booking, due: Due, answer: e.Answer) -> str:
    """Book a follow-up that is thrown or waived, and say what came of it."""
    for each in book.state.owed:
        if each.id == due.id or (due.group and each.group == due.group):
            book.add(e.Settled(id=each.id))
    if book.state.crisis is not None:
        book.add(e.Alarmed(crisis=None))
    book.cause = due.id
    result = _result(book, due, answer) if answer.faces or isinstance(due, ArmourDue) else "waived"
    if not answer.faces and not isinstance(due, ArmourDue):
        book.note(f"{name_of(due)} is waived")
    book.break_the_fallen()
    return ": ".join(filter(None, (book.world.name(due.who), f"{name_of(due)}, {result}")))


def _result(book: Booking, due: Due, answer: e.Answer) -> str:
    faces = answer.faces
    match due:
        case PanicDue():
            return _panic(book, due, faces[0])
        case FailureDue():
            return _failure(book, due, due.reach or Reach(answer.choice or Reach.RANGED), faces)
        case ArmourDue():
            return _armour(book, due, faces)
        case InjuryDue():
            return _injury(book, due, faces[0] * 10 + faces[1])
        case NpcDue():
            return npc_dice.land(book, due, faces)
        case HarmDue():
            return _damage(book, due, spans.total(due.amount, faces))
        case InstabilityDue():
            return _instability(book, due, faces[0])
        case MorphPanicDue():
            row = book.world.rules.morph_panic[faces[0]]
            book.facts["morph_panic"] = {"die": faces[0], "result": row.name}
            book.figure = (str(faces[0]), name_of(due))
            _inflict(book, due, row, f"d6: {faces[0]}")
            book.owe(PanicDue(who=due.who))
            return row.name
        case _:
            assert_never(due)


def _panic(book: Booking, due: PanicDue, die: int) -> str:
    stress, reduction = due.stress, 0
    if due.who is not None:
        operative = book.world.operative(due.who)
        stress, reduction = operative.stress, book.world.panic_reduction(operative)
    total = panic_total(die, stress, reduction)
    book.figure = (str(total), "Panic check")
    eased = die + stress - total
    working = f"{die} + Stress {stress}" + (f" − drugs {eased}" if eased else "") + f" = {total}"
    row = row_for(book.world.rules.panic, total)
    book.facts["panic"] = {"die": die, **panic_facts(total, row)}
    if row is None:
        return _spare(book, due, "Holds it together", working)
    _inflict(book, due, row, working, heading="Panic")
    return f"{total}, {row.name}"


def _failure(book: Booking, due: FailureDue, reach: Reach, faces: tuple[int, ...]) -> str:
    row = book.world.rules.failures(reach)[sum(faces)]
    book.figure = (str(sum(faces)), name_of(due))
    attacker = book.state.find(due.who)
    natural = attacker and due.weapon and not attacker.one(CarriedWeapon, due.weapon)
    # Claws can be neither dropped nor broken, but they do their own damage.
    if row.unarmed and natural and (due.weapon == UNARMED or not row.own_damage):
        row = row.unarmed
    book.facts |= {
        "panic_check": False,
        "critical_failure": True,
        "out_of_ammo": reach is Reach.RANGED,
        "failure": {"dice": list(faces), "total": sum(faces), "result": row.name},
    }
    working = f"{reach.label}: {faces[0]} + {faces[1]} = {sum(faces)}"
    _inflict(book, due, row, working, weapon=due.weapon)
    return row.name


def _armour(book: Booking, due: ArmourDue, faces: tuple[int, ...]) -> str:
    """Each 6 cancels 1 damage. Waived armour stops nothing."""
    stopped = min(faces.count(SUCCESS), due.damage)
    book.facts["armour"] = {"dice": list(faces), "stopped": stopped, "damage": due.damage - stopped}
    book.note(f"Armour stops {stopped} of {due.damage}")
    return _damage(book, due, due.damage - stopped)


def _damage(book: Booking, due: Due, amount: int) -> str:
    book.figure = (str(amount), "damage")
    harm.hurt(book, book.world.combatant(due.who).id, amount)
    return f"{amount} damage"


def _injury(book: Booking, due: InjuryDue, d66: int) -> str:
    row = book.world.rules.criticals(due.track)[d66]
    book.figure = (str(d66), name_of(due))
    operative = book.state.operatives.get(due.who or "")
    limit = row.fatal_at_stress
    fatal = row.fatal or (operative is not None and limit is not None and operative.stress >= limit)
    warning = (
        "Instant death." if fatal else row.limit and f"Lethal: roll Stamina every {row.limit}."
    )
    conditions = ", ".join(row.conditions) + "." if row.conditions else ""
    text = " ".join(filter(None, (warning, conditions, row.text)))
    book.facts["injury"] = {"d66": d66, "result": row.name, "lethal": fatal or bool(row.limit)}
    _inflict(book, due, row, f"d66: {d66}", text=text, fatal=fatal)
    if operative is not None:
        book.put(operative.id, injury_from(book, due.track, row))
    return f"{d66}, {row.name}"


def injury_from(book: Booking, track: Track, row: Critical) -> Injury:
    """The sheet's record of a critical. Its healing time is rolled digitally."""
    return Injury(
        name=row.name,
        track=track,
        text="Fatal." if row.fatal else row.text,
        conditions=row.conditions,
        until=book.until(row.heals),
        limit=row.limit,
        due=book.until(row.limit or "never"),
    )


def _instability(book: Booking, due: InstabilityDue, die: int) -> str:
    instability = book.world.operative(due.who).instability
    total = die + instability + due.penalty
    book.figure = (str(total), name_of(due))
    row = row_for(book.world.rules.instability, total)
    extra = f" + penalty {due.penalty}" if due.penalty else ""
    working = f"{die} + Instability {instability}{extra} = {total}"
    book.facts["instability"] = {"die": die, "total": total, "result": row.name if row else None}
    if row is None:
        return _spare(book, due, "The form holds", working)
    _inflict(book, due, row, working, heading="Instability")
    return f"{total}, {row.name}"


def _spare(book: Booking, due: Due, result: str, working: str) -> str:
    crisis = e.Crisis(
        heading=name_of(due), who=due.who, working=working, name=result, bad=False, subject=due.id
    )
    book.add(e.Alarmed(crisis=crisis))
    book.note(f"{result}: {working}")
    book.sound = "good"
    return result.lower()


def _inflict(
    book: Booking,
    due: Due,
    row: Upshot,
    working: str,
    *,
    heading: str = "",
    text: str = "",
    fatal: bool = False,
    weapon: str | None = None,
) -> None:
    if isinstance(due, PanicDue):
        text = " ".join((row.text, *(f"{condition}." for condition in row.conditions)))
    crisis = e.Crisis(
        heading=heading or name_of(due),
        who=due.who,
        working=working,
        name=row.name,
        text=text or row.text,
        fatal=fatal or row.fatal,
        allies_stress=row.allies_stress,
        choices=row.choices,
        subject=due.id,
    )
    book.add(e.Alarmed(crisis=crisis))
    book.note(f"{crisis.heading}: {row.name}")
    harm.suffer(book, due.who, row, weapon)
    book.sound = "alarm"

"""Decides what the next throw answers, and whose it is."""

from collections.abc import Iterable, Iterator
from typing import Any

from appliance.games.game import Ask, Choice, Outcome, Purpose, Query, Refusal, Threw, Waived
from appliance.games.kit.digital_dice import Roller
from appliance.games.kit.wording import counted
from appliance.games.values import MOST_DICE, Face, Kind
from appliance.games.zero_engine.rules import (
    calls,
    follow_ups,
    npc_throws,
    npc_turns,
    pools,
    rolls,
    targets,
    turn_order,
)
from appliance.games.zero_engine.rules.dice import Pool
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.rules.targets import AS_THROWN, SOMEONE_ELSE
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state import events as e
from appliance.games.zero_engine.state import waiting_rolls
from appliance.games.zero_engine.state.campaign import LastRolls
from appliance.games.zero_engine.state.sheets import MOST_RATING
from appliance.games.zero_engine.state.waiting_rolls import (
    Due,
    FailureDue,
    Intent,
    SkillRoll,
    Source,
)
from appliance.games.zero_engine.tables.vocabulary import BROKEN, MOST_STRESS

ROLL = "roll"
UPDATE, SAME_TURN, FOR_ANOTHER = "update", "same-turn", "for/"

NextRoll = tuple[World, Intent] | None


def wants(world: World) -> list[Ask]:
    asks = [follow_ups.ask_for(world, due) for due in world.state.owed]
    if world.state.roll and (again := rolls.push_ask(world, world.state.roll)):
        asks.append(again)
    return [*asks, _roll_ask(world)]


def expected(world: World) -> NextRoll:
    """Return whose roll the next throw is, and the world in which it would be made."""
    intent = calls.waiting(world)
    return (world, intent) if intent else turn_order.upcoming(world)


def _roll_ask(world: World) -> Ask:
    if turn := npc_turns.coming(world):
        return Ask(
            id=ROLL,
            purpose=Purpose.ROLL,
            title=npc_turns.title(world, turn),
            prompt=npc_turns.prompt(world, turn),
            who=turn.name,
            dice=rolls.dice_of(Pool(turn.dice)),
            exact=False,
        )
    coming = expected(world)
    if coming is None:
        whose_next = _whose_next(world)
        return Ask(
            id=ROLL,
            purpose=Purpose.ROLL,
            title="Roll",
            prompt=whose_next or _idle(world),
            names_next=bool(whose_next),
            exact=False,
        )
    then, intent = coming
    plan, title = pools.plan(then, intent), calls.title(then, intent)
    prompt = f"{title}. Throw {pool_in_words(plan)}"
    if intent.task is None and not then.operative(intent.who).on_paper:
        prompt = f"{title}: choose a roll, or just throw"
    return Ask(
        id=ROLL,
        purpose=Purpose.ROLL,
        title=title,
        prompt=prompt,
        who=then.name(intent.who),
        dice=rolls.dice_of(Pool(plan.base, plan.stress)) if plan.base else (),
        exact=False,
    )


def _whose_next(world: World) -> str:
    """Say who is next and what to tap, once the turn is used."""
    fight, sheet = world.state.fight, world.state.find(turn_order.following(world))
    if fight is None or fight.turn is None or sheet is None or sheet.hidden:
        return ""
    if turn_order.next_in_line(world):
        return f"{sheet.name} is next. Choose an attack, or tap Next turn"
    if BROKEN in world.conditions(sheet):
        return f"{sheet.name} is next, but {BROKEN}. Tap Next turn"
    return f"{sheet.name} is next. Tap Next turn"


def _idle(world: World) -> str:
    fight = world.state.fight
    if fight is None or not fight.order:
        return "Throw the dice" + (", or tap a name first" if world.squad else "")
    if fight.turn is None:
        first = world.name(next(iter(turn_order.in_order(world, fight)), None)) or "nobody"
        return f"Initiative is in: {first} goes first. Tap Next turn"
    return f"Round {turn_order.round_of(world, fight)}, {world.name(fight.turn) or 'nobody'}'s turn"


def pool_in_words(plan: pools.PoolPlan) -> str:
    if plan.base is not None:
        return str(Pool(plan.base, plan.stress))
    return "your pool" + (f" + {plan.stress} Stress" if plan.stress else "")


def decide(world: World, move: Threw | Waived) -> Outcome[Any] | Query:
    out = OutcomeBuilder(world, Roller(move.seed))
    faces = move.faces if isinstance(move, Threw) else ()
    if due := next((due for due in world.state.owed if due.id == move.ask), None):
        return _follow_up(out, due, move, faces)
    if isinstance(move, Waived):
        raise Refusal("That roll is no longer needed.")
    _check(faces)
    if move.ask == ROLL:
        return _roll(out, move)
    roll = world.state.roll
    again = roll and rolls.push_ask(world, roll)
    if roll is None or again is None or again.id != move.ask:
        raise Refusal("That roll cannot be pushed now.")
    return _booked(out, rolls.push(out, roll, faces))


def _check(faces: tuple[Face, ...]) -> None:
    if not faces:
        raise Refusal("A roll needs at least one die.")
    if any(face.sides != 6 or not 1 <= face.value <= 6 for face in faces):
        raise Refusal("The ZERO ENGINE uses d6 alone, with faces from 1 to 6.")


def _booked(out: OutcomeBuilder, roll: e.Roll) -> Outcome[Any]:
    return out.outcome(rolls.headline(out.world, roll), who=roll.intent.who, subject=roll.id)


def _follow_up(
    out: OutcomeBuilder, due: Due, move: Threw | Waived, faces: tuple[Face, ...]
) -> Outcome[Any] | Query:
    if isinstance(move, Threw):
        _check(faces)
        if len(faces) != (count := waiting_rolls.dice_for(due)):
            raise Refusal(f"{waiting_rolls.name_of(due)} takes {counted(count, 'die', 'dice')}.")
        reaches = [choice.key for choice in follow_ups.RANGED_OR_MELEE.choices]
        if isinstance(due, FailureDue) and due.reach is None and move.choice not in reaches:
            return follow_ups.RANGED_OR_MELEE
    tens_first = sorted(faces, key=lambda face: face.kind is Kind.STRESS)
    answer = e.Answer(
        faces=tuple(face.value for face in tens_first), choice=move.choice, seed=move.seed
    )
    return out.outcome(rolls.follow_up(out, due, answer), who=due.who, subject=due.id)


def _roll(out: OutcomeBuilder, move: Threw) -> Outcome[Any] | Query:
    faces = move.faces
    if len(faces) > MOST_DICE:
        raise Refusal(f"A roll has 1 to {MOST_DICE} dice.")
    choice, target = targets.split(move.choice)
    move = move.replace(choice=choice)
    if not _is_claimed(out.world, move) and (turn := npc_turns.coming(out.world)):
        could_be = (_choice_of(out.world, each) for each in _other_rollers(out.world, None, faces))
        return npc_throws.decide(out, turn, move, target, could_be)
    claim = None if move.choice == SOMEONE_ELSE else _find_roller(out.world, move)
    if claim is None:
        return _booked(out, rolls.make(out, Intent(), faces, move.seed))
    if isinstance(claim, Query):
        return claim
    then, intent = claim
    plan = pools.plan(then, intent)
    if intent.plain and len(faces) == plan.base:
        faces = tuple(Face(value=face.value) for face in faces)
    thrown = Pool.of(faces)
    named = intent.who == move.owner or _was_picked(then, intent)
    if not _fits(plan, thrown, named) and move.choice not in (AS_THROWN, UPDATE, SAME_TURN):
        fitting = _other_rollers(out.world, intent.who, move.faces)
        others = None if named else [_choice_of(out.world, each) for each in fitting]
        return _mismatch(then, intent, plan, thrown, others)
    if intent.unaimed and (foes := then.foes()):
        target = target or targets.only_enemy(then)
        if target not in {each.id for each in foes}:
            return targets.question(calls.title(then, intent), foes, choice)
        intent = targets.aimed_at(then, intent, target)
    if then is not out.world:
        turn_order.next_turn(out)
    if move.choice == UPDATE and intent.who is not None:
        out.edit(intent.who, **_update(then, intent, plan, thrown))
    if intent.plain and thrown.base and plan.base is not None:
        faces = tuple(face for face in faces if face.kind is Kind.BASE)
    return _booked(out, rolls.make(out, intent, faces, move.seed))


def _is_claimed(world: World, move: Threw) -> bool:
    """Say whether an answer or the dice's owner takes a throw away from an NPC."""
    answered = move.choice == SOMEONE_ELSE or (move.choice or "").startswith(FOR_ANOTHER)
    return answered or any(each.id == move.owner for each in world.squad)


def _find_roller(world: World, move: Threw) -> tuple[World, Intent] | Query | None:
    """A tap outranks the dice's owner, who outranks the queue and the turn order."""
    coming, thrown = expected(world), Pool.of(move.faces)
    for other in _other_rollers(world, None, move.faces) if move.choice else ():
        if move.choice == _choice_of(world, other).key:
            return world, other
    picked = coming is not None and coming[1].source is Source.PICK
    owner = next((each.id for each in world.squad if each.id == move.owner), None)
    if owner is not None and not picked and (coming is None or coming[1].who != owner):
        own = next((call for call in world.state.calls if call.who == owner), None)
        intent = calls.still_possible(world, own) if own else _repeat(world, owner, thrown)
        return world, intent or Intent(who=owner)
    if coming is None or coming[0] is world or owner is not None:
        return coming
    again = _repeat(world, world.state.fight.turn if world.state.fight else None, thrown)
    if again is None or move.choice == AS_THROWN or _exactly(*coming, thrown):
        return coming
    if move.choice == SAME_TURN:
        return world, again
    return Query(
        prompt="Whose throw is it?",
        choices=(
            Choice(key=AS_THROWN, label=f"{world.name(coming[1].who)}'s turn"),
            Choice(key=SAME_TURN, label=f"{world.name(again.who)} again"),
            Choice(key=SOMEONE_ELSE, label="Someone else"),
        ),
        unanswered=SOMEONE_ELSE,
    )


def _was_picked(world: World, intent: Intent) -> bool:
    """Say whether a person named this roller, and not just the turn order or a queue of several."""
    if intent.source is Source.GM:
        asked = {call.who for call in world.state.calls if call.source is Source.GM}
        return intent.tapped or len(asked) == 1
    if intent.source is Source.PHONE:
        return all(call.who == intent.who for call in world.state.calls)
    return intent.tapped or intent.source is Source.PICK


def _other_rollers(world: World, but: str | None, faces: tuple[Face, ...]) -> Iterator[Intent]:
    """Yield each other operative's waiting roll or likely attack that takes just these dice."""
    thrown, plain = Pool.of(faces), Pool(len(faces))
    for operative in world.squad:
        own = (call for call in world.state.calls if call.who == operative.id)
        waiting = (calls.still_possible(world, call) for call in own)
        fitting = (
            each for each in waiting if _exactly(world, each, plain if each.plain else thrown)
        )
        intent = next(fitting, None) or _repeat(world, operative.id, thrown)
        intent = intent or _first_attack(world, operative.id, thrown)
        if intent is not None and operative.id != but:
            yield intent


def _first_attack(world: World, who: str, thrown: Pool) -> Intent | None:
    """If they have yet to attack, return the attack that their turn offers for just these dice."""
    starting = any(call.source is Source.INITIATIVE for call in world.state.calls)
    if world.state.fight is None or starting or world.state.habits.get(who, LastRolls()).attack:
        return None
    intent = calls.still_possible(world, calls.turn_of(world, who)).replace(source=Source.PICK)
    return intent if intent.task and _exactly(world, intent, thrown) else None


def _choice_of(world: World, intent: Intent) -> Choice:
    return Choice(key=f"{FOR_ANOTHER}{intent.who}", label=f"It is {world.name(intent.who)}'s")


def _repeat(world: World, who: str | None, thrown: Pool) -> Intent | None:
    """In a fight, return their last attack if it takes just these dice."""
    last = world.state.habits.get(who or "", LastRolls()).attack
    if last is None or world.state.fight is None:
        return None
    if calls.has_lost_target(world, last) and not world.foes():
        return None
    intent = calls.still_possible(world, calls.for_repeat(world, last))
    return intent if _exactly(world, intent, thrown) else None


def _exactly(world: World, intent: Intent, thrown: Pool) -> bool:
    plan = pools.plan(world, intent)
    return (plan.base, plan.stress) == (thrown.base, thrown.stress)


def _fits(plan: pools.PoolPlan, thrown: Pool, named: bool) -> bool:
    """A few dice more or fewer are the GM's modifier only if it is known who threw them."""
    leeway = rolls.SPOKEN_MODIFIER if named else 0
    near = plan.base is None or abs(thrown.base - plan.base) <= leeway
    return near and thrown.base > 0 and thrown.stress == plan.stress


def _mismatch(
    world: World,
    intent: Intent,
    plan: pools.PoolPlan,
    thrown: Pool,
    others: Iterable[Choice] | None,
) -> Query:
    """`others` is None if the roller is known. Otherwise no answer makes it nobody's roll."""
    return Query(
        prompt=f"{calls.title(world, intent)} is {pool_in_words(plan)}, but this is {thrown}.",
        choices=(
            *_mismatch_choices(world, intent, plan, thrown),
            *(others or ()),
            Choice(key=SOMEONE_ELSE, label="Someone else"),
        ),
        unanswered=AS_THROWN if others is None else SOMEONE_ELSE,
    )


def _mismatch_choices(
    world: World, intent: Intent, plan: pools.PoolPlan, thrown: Pool
) -> Iterator[Choice]:
    stray_stress = intent.plain and thrown.stress and thrown.base and plan.base is not None
    yield Choice(key=AS_THROWN, label="Base dice only" if stray_stress else "As thrown")
    missing = Pool(max((plan.base or 0) - thrown.base, 0), max(plan.stress - thrown.stress, 0))
    if missing != Pool(0) and thrown.stress <= plan.stress:
        yield Choice(key="add", label=f"Add {missing}", more=rolls.dice_of(missing))
    if _update(world, intent, plan, thrown):
        yield Choice(key=UPDATE, label="Update the sheet")


def _update(world: World, intent: Intent, plan: pools.PoolPlan, thrown: Pool) -> dict[str, object]:
    """Return the change to a sheet's Stress, or else its skill, that would fit this throw."""
    if intent.plain:
        return {}
    if thrown.stress != plan.stress:
        return {"stress": thrown.stress} if thrown.stress <= MOST_STRESS else {}
    if isinstance(intent.task, SkillRoll) and plan.base is not None:
        skills = world.operative(intent.who).skills
        rating = skills.get(intent.task.skill, 0) + thrown.base - plan.base
        if 0 <= rating <= MOST_RATING:
            return {"skills": skills | {intent.task.skill: rating}}
    return {}

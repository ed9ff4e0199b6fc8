"""Says which dice a Year Zero game wants, and books a roll, a push or a check.

While a roll is open, what it costs is provisional. A push, or a change to whose roll it is, takes
all of that back and books the roll afresh.
"""

from collections import Counter
from fractions import Fraction

from pydantic import JsonValue

from appliance.games.game import Ask, Outcome, Purpose, Query, Refusal, Threw, Waived
from appliance.games.kit.wording import capitalised, counted, joined
from appliance.games.kit.year_zero import odds, questions, rolling, words
from appliance.games.kit.year_zero.questions import IGNORE, LOWER, SOMEONE_ELSE, VARIANT
from appliance.games.kit.year_zero.rolling import Counts
from appliance.games.kit.year_zero.rule_set import Check, RuleSet
from appliance.games.kit.year_zero.state import (
    Closed,
    Due,
    Effect,
    Event,
    Owed,
    Pick,
    Roll,
    Rolled,
    Settled,
    Unpicked,
    Verdict,
)
from appliance.games.kit.year_zero.world import Changes, World
from appliance.games.values import MOST_DICE, Dice, Face

ROLL = "roll"

Facts = dict[str, JsonValue]


def wants(world: World) -> list[Ask]:
    checks = [_check_ask(world, due, check) for due, check in world.owed_checks()]
    roll = world.state.roll
    pushes = [_push_ask(world, roll, each) for each in push_throws(world, roll)] if roll else []
    return [*checks, *pushes, _roll_ask(world)]


def push_throws(world: World, roll: Roll) -> list[Counts]:
    """List the dice that a push of the open roll may throw, the expected ones first."""
    rules = world.rules_of(roll)
    if roll.pushes >= rules.push.limit + roll.extra_pushes or not can_go_on(world, roll):
        return []
    throws = rolling.push_throws(rules, roll.faces, world.dice_from_tracks(rules, roll.who))
    throws = [*throws[roll.extra_dice :], *throws[: roll.extra_dice]]
    return [dice for dice in throws if dice.total()]


def can_go_on(world: World, roll: Roll) -> bool:
    """Say whether the faces allow a push. The rule set may have lost these dice since."""
    rules = world.rules_of(roll)
    if not all(map(rules.has, roll.faces)):
        return False
    checked = rolling.check_is_due(rules, roll.faces, roll.pushes > 0)
    return not (checked or rolling.is_barred(rules, roll.faces))


def chance_of_failing(world: World, roll: Roll, thrown: Counts) -> Fraction:
    """Return the chance that a check after this push reaches one of its rows."""
    rules, player = world.rules_of(roll), world.find(roll.who)
    if rules.check is None or not rules.check.rows:
        return Fraction()
    if rules.check.escalates and player and player.effect:
        return Fraction(1)
    pushed = Changes(world)
    for name, cost in rules.costs.items():
        pushed.move(rules, roll.who, name, cost.per_push)
    held = rolling.count(rules, rolling.locked(rules, roll.faces)) + thrown
    held |= pushed.world.dice_from_tracks(rules, roll.who)
    less = pushed.world.level(rules, roll.who, rules.check.minus or "") or 0
    return odds.check_reaches(rules, min(rules.check.rows), held, less)


def pool_in_words(world: World, pick: Pick) -> str:
    rules = world.rules(pick.who)
    if pool := world.pool_of(pick):
        return words.dice(rules, pool)
    given = +world.dice_from_tracks(rules, pick.who)
    return "your pool" + (f" + {words.dice(rules, given)}" if given else "")


def _roll_ask(world: World) -> Ask:
    prompt = "Throw the dice" + (", or tap a name first" if world.state.players else "")
    ask = Ask(id=ROLL, purpose=Purpose.ROLL, title="Roll", prompt=prompt, exact=False)
    if not world.state.picks:
        return ask
    pick = world.state.picks[0]
    name, dice = world.name(pick.who), rolling.as_dice(world.rules(), world.pool_of(pick))
    prompt = capitalised(joined(name, f"throw {pool_in_words(world, pick)}", by=": "))
    return ask.replace(prompt=prompt, who=name, dice=dice)


def _push_ask(world: World, roll: Roll, thrown: Counts) -> Ask:
    rules = world.rules_of(roll)
    loose = rolling.loose(rules, roll.faces)
    steps = [f"pick up {words.dice(rules, loose)}"] if loose else []
    steps += [f"add {words.more_dice(name, number)}" for name, number in (thrown - loose).items()]
    if not roll.extra_dice and (optional := len(rolling.push_throws(rules, roll.faces)) - 1):
        steps.append(f"add up to {optional} more")
    feared = rules.check.on_bane if rules.check else ()
    return Ask(
        id=f"{roll.id}/push-{roll.pushes + 1}+{(thrown - loose).total()}",
        purpose=Purpose.AGAIN,
        title=rules.push.name + (" again" if roll.pushes else ""),
        prompt=f"To {rules.push.name.lower()}: {', '.join(steps)}",
        dice=rolling.as_dice(rules, thrown),
        group="push",
        keep=tuple(at for at, face in enumerate(roll.faces) if rolling.is_locked(rules, face)),
        confirm_on=tuple(
            Face(value=value, kind=die.kind, sides=die.sides)
            for die in (rules.dice[name] for name in feared)
            for value in die.banes
        ),
    )


def _check_ask(world: World, due: Due, check: Check) -> Ask:
    name, title = world.name(due.who), f"{check.name} check"
    die = "die" if check.sides == 6 else f"d{check.sides}"
    return Ask(
        id=due.id,
        purpose=Purpose.FOLLOW_UP,
        title=title,
        prompt=f"{joined(title, name, by=' for ')}: throw one {die}",
        who=name,
        dice=(Dice(count=1, sides=check.sides),),
    )


def decide(world: World, move: Threw | Waived) -> Outcome[Event] | Query:
    faces = move.faces if isinstance(move, Threw) else ()
    for face in faces:
        if not 1 <= face.value <= face.sides:
            raise Refusal(f"A d{face.sides} has no {face.value}.")
    for due, check in world.owed_checks():
        if due.id == move.ask:
            if isinstance(move, Threw) and [face.sides for face in faces] != [check.sides]:
                raise Refusal(f"A {check.name} check takes one d{check.sides}.")
            return _follow_up(world, due, check, faces[0].value if faces else None)
    if isinstance(move, Waived):
        raise Refusal("That roll is no longer needed.")
    if move.ask == ROLL:
        return _roll(world, move)
    roll = world.state.roll
    if roll is None or all(ask.id != move.ask for ask in wants(world)):
        raise Refusal("That roll cannot be pushed now.")
    roll = roll.replace(faces=faces, pushes=roll.pushes + 1, extra_dice=0)
    if player := world.claimant():
        return rebooked(world, roll.replace(who=player.id), Unpicked(who=player.id))
    return rebooked(world, roll)


def _roll(world: World, move: Threw) -> Outcome[Event] | Query:
    if not 1 <= len(move.faces) <= MOST_DICE:
        raise Refusal(f"A roll has 1 to {MOST_DICE} dice.")
    if move.choice == IGNORE:
        raise Refusal("That throw is ignored, and the roll before it stands.")
    pick = None if move.choice == SOMEONE_ELSE else _roller(world, move.owner)
    if move.choice is None and (query := questions.about_a_roll(world, move, pick)):
        return query
    who = pick.who if pick else None
    variants = tuple(name for name in world.file.variants if move.choice == VARIANT + name)
    changes = Changes(world)
    changes.add(Closed(), *([Unpicked(who=who)] if pick else []))
    roll = Roll(id=world.state.new_id("r"), who=who, faces=move.faces, variants=variants)
    return _book(changes, roll.replace(lowers_for=who if move.choice == LOWER else None))


def _roller(world: World, owner: str | None) -> Pick | None:
    """A tap on the tray outranks the dice's owner, who outranks the phones' queue."""
    first = next(iter(world.state.picks), None)
    if world.find(owner) and (first is None or first.by_phone):
        return next((each for each in world.state.picks if each.who == owner), Pick(who=owner))
    return first


def rebooked(world: World, roll: Roll, *first: Event) -> Outcome[Event]:
    """Take back what the open roll has caused, and book it as it now is."""
    changes = Changes(world)
    spent = changes.take_back(roll)
    changes.add(*first)
    outcome = _book(changes, roll)
    return outcome.replace(events=(*outcome.events, *spent))


def _book(changes: Changes, roll: Roll) -> Outcome[Event]:
    rules = changes.world.rules_of(roll)
    successes, banes = rolling.successes(rules, roll.faces), rolling.banes(rules, roll.faces)
    amounts = rolling.costs(rules, roll.faces, roll.pushes)
    for name, amount in (*roll.followed.items(), *amounts.items()):
        changes.move(rules, roll.who, name, amount)
    roll, of_tracks = _follow_the_dice(changes, rules, roll)
    paid = [words.costs(rules, amounts, gains=gains) for gains in (False, True)]
    grade = rolling.row_for(rules.grades, successes)
    notes = [grade, *paid, *of_tracks]
    if 0 < successes < rules.needs:
        notes.insert(0, f"It fails, as it needs {rules.needs}")
    if rules.push.limit and not roll.pushes and rolling.is_barred(rules, roll.faces):
        notes.append(f"No push, after {words.bar(rules, roll.faces)}")
    facts = words.facts(rules, roll.faces, roll.pushes)
    if roll.check_die is not None:
        facts |= dict.fromkeys(words.check_facts(0, None))
    checked = ""
    if rules.check and facts["panic_check"] and not roll.check_skipped:
        bonus = rolling.check_bonus(rules, rolling.count(rules, roll.faces))
        due = Due(id=roll.check_id, who=roll.who, bonus=bonus, variants=roll.variants)
        changes.add(Owed(due=due))
        changes.retraction.insert(0, Settled(due=due.id))
        if roll.check_die is not None:
            checked, of_check = _throw_check(changes, due, rules.check, roll.check_die)
            facts |= of_check
    roll = roll.replace(
        successes=successes,
        banes=banes,
        passed=successes >= rules.needs,
        fails=bool(facts.get("action_fails")),
        notes=tuple(filter(None, notes)),
        retraction=tuple(changes.retraction),
    )
    changes.add(Rolled(roll=roll))
    name, differs = changes.world.name(roll.who), checked not in ("", roll.checked)
    told = joined(
        _in_figures(changes.world, roll), *paid, f"now {checked}" if differs else "", by="; "
    )
    owes = any(due.id == roll.check_id for due in changes.world.state.owed)
    return Outcome(
        events=tuple(changes.events),
        headline=joined(name, told, by=": "),
        who=name,
        facts=facts,
        subject=roll.id,
        sound="alarm" if owes else "good" if roll.passed else "",
    )


def _follow_the_dice(changes: Changes, rules: RuleSet, roll: Roll) -> tuple[Roll, list[str]]:
    """The paper sheet rules, so a track that gives dice rises to the number that were thrown."""
    thrown, followed, notes = rolling.count(rules, roll.faces), dict(roll.followed), []
    for name, track in rules.tracks.items():
        now = changes.world.level(rules, roll.who, name)
        if track.die is None or now is None or now == thrown[track.die]:
            continue
        gap = thrown[track.die] - now
        if gap > 0 or (roll.lowers_for == roll.who and name not in followed):
            changes.move(rules, roll.who, name, gap)
            followed[name] = followed.get(name, 0) + gap
            level = changes.world.level(rules, roll.who, name)
            notes.append(f"{track.label} is {level}, by the dice")
        elif not roll.pushes:
            notes.append(f"{track.label} stays at {now}")
    return roll.replace(followed=followed), notes


def describe(world: World, roll: Roll) -> str:
    """Return text such as `Negative dice, pushed twice`."""
    labels = (each.label for name, each in world.file.variants.items() if name in roll.variants)
    times = {0: "", 1: "pushed", 2: "pushed twice"}.get(roll.pushes, f"pushed {roll.pushes} times")
    return joined(*labels, times, by=", ")


def _in_figures(world: World, roll: Roll) -> str:
    if world.rules_of(roll).counts_only_banes(roll.faces):
        return joined(counted(roll.banes, "Bane"), describe(world, roll), by=", ")
    banes = counted(roll.banes, "Bane") if roll.banes else ""
    successes = counted(roll.successes, "success", "successes")
    return joined(successes, banes, describe(world, roll), by=", ")


def _follow_up(world: World, due: Due, check: Check, die: int | None) -> Outcome[Event]:
    """Settle a check. If the open roll called for it, it becomes part of that roll."""
    changes = Changes(world)
    facts: Facts = {}
    if die is None:
        changes.add(Settled(due=due.id))
        told = f"{check.name} check skipped"
    else:
        told, facts = _throw_check(changes, due, check, die)
    if (roll := world.state.roll) and roll.check_id == due.id:
        roll = roll.replace(
            check_die=die,
            check_skipped=die is None,
            checked=told,
            fails=bool(facts.get("action_fails")),
            retraction=(*changes.retraction, *roll.retraction),
        )
        changes.add(Rolled(roll=roll))
    else:
        told = joined(world.name(due.who), told, by=": ")
    return Outcome(
        events=tuple(changes.events),
        headline=told,
        who=world.name(due.who),
        facts=facts,
        subject=due.id,
        sound="bad" if facts.get("panic_result") else "",
    )


def _throw_check(changes: Changes, due: Due, check: Check, die: int) -> tuple[str, Facts]:
    world, player = changes.world, changes.world.find(due.who)
    rules = world.rules(due.who, due.variants)
    held = Counter({check.plus or "": due.bonus}) | world.dice_from_tracks(rules, due.who)
    less = world.level(rules, due.who, check.minus or "") or 0
    total = rolling.check_total(rules, die, held, less)
    working = str(die)
    if check.plus:
        working += f" + {words.die_label(check.plus)} {held[check.plus]}"
    if check.minus:
        working += f" − {rules.tracks[check.minus].label} {less}"
    if check.plus or check.minus:
        working += f" = {total}".replace("-", "−")
    as_thrown = total
    if check.escalates and player and player.effect and total < player.effect.total:
        total = player.effect.total + 1
        working += f", but {total} after {player.effect.name}"
    row = rolling.row_for(check.rows, total)
    for track, by in row.tracks.items() if row else ():
        changes.move(rules, due.who, track, by)
    if row and player:
        changes.affect(player, Effect(name=row.name, total=total))
    verdict = Verdict(
        due=due.id,
        heading=check.name if row else f"{check.name} check",
        who=world.name(due.who),
        working=working,
        name=row.name if row else check.passed,
        text=row.text if row else "",
        grade=row.grade if row else "passed",
        escalated=total != as_thrown,
    )
    if row and row.fails and "/" in due.id:
        verdict = verdict.replace(text=f"The action fails. {verdict.text}".strip())
    changes.add(Settled(due=due.id, verdict=verdict))
    return f"{check.name} {total}, {verdict.name}", words.check_facts(total, row)

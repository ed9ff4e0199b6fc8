"""Keeps the score of group rolls and opposed rolls, and says how they end (house)."""

from appliance.games.kit.wording import joined, listed
from appliance.games.views import Headline, Tone
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state import events as e
from appliance.games.zero_engine.state.waiting_rolls import Intent


def begin(out: OutcomeBuilder, members: tuple[str, ...], *, opposed: bool) -> str:
    id_ = f"c{out.next_serial()}"
    out.add(e.ContestBegan(contest=e.Contest(id=id_, members=members, opposed=opposed)))
    return id_


def score(out: OutcomeBuilder, intent: Intent, successes: int | None) -> None:
    """Book one member's result, which is None if they skip the roll. The last ends the contest."""
    if intent.who is None or intent.contest not in out.state.contests:
        return
    out.add(e.Scored(contest=intent.contest, who=intent.who, successes=successes))
    world, contest = out.world, out.state.contests[intent.contest]
    ending = verdict(world, intent)
    if ending is None:
        return
    out.note(joined(ending.text, ending.detail, by=". "))
    if contest.opposed:
        out.facts["opposed"] = {"winner": world.name(_winner(contest))}
    else:
        passed, failed, _ = _sorted_out(world, contest)
        out.facts["group"] = {"passed": list(passed), "failed": list(failed)}


def verdict(world: World, intent: Intent) -> Headline | None:
    """Return how the roll's contest has ended, once no member's roll is waiting."""
    contest = world.state.contests.get(intent.contest or "")
    if contest is None or any(call.contest == contest.id for call in world.state.calls):
        return None
    return _of_opposed(world, contest) if contest.opposed else _of_group(world, contest)


def to_beat(world: World, intent: Intent) -> str:
    """Say what the other side of an opposed roll has scored, if it has rolled."""
    contest = world.state.contests.get(intent.contest or "")
    if contest is None or not contest.opposed:
        return ""
    other = next(who for who in contest.members if who != intent.who)
    if other not in contest.scores:
        return f"Against {world.name(other)}"
    needed = contest.scores[other] + (intent.who == contest.members[0])
    return f"{world.name(other)} rolled {contest.scores[other]}, so {needed} or more wins"


def _winner(contest: e.Contest) -> str:
    """A tie goes to the one who resists. A roll that was skipped has no success."""
    acting, resisting = contest.members
    beaten = contest.scores.get(acting, 0) > contest.scores.get(resisting, 0)
    return acting if beaten else resisting


def _of_opposed(world: World, contest: e.Contest) -> Headline:
    winner = _winner(contest)
    scores = [contest.scores.get(who, 0) for who in contest.members]
    sides = (f"{world.name(who)} {n}" for who, n in zip(contest.members, scores, strict=True))
    tie = "A tie goes to the one who resists" if scores[0] == scores[1] else ""
    return Headline(
        text=f"{world.name(winner)} wins",
        detail=joined(listed(sides), tie, by=". "),
        tone=Tone.GOOD if winner in world.state.operatives else Tone.BAD,
    )


def _sorted_out(world: World, contest: e.Contest) -> tuple[list[str], list[str], list[str]]:
    """Return the names of those who passed, who failed and who did not roll."""
    scores = [(world.name(who), contest.scores.get(who)) for who in contest.members]
    present = [(name, successes) for name, successes in scores if name]
    return (
        [name for name, successes in present if successes],
        [name for name, successes in present if successes == 0],
        [name for name, successes in present if successes is None],
    )


def _of_group(world: World, contest: e.Contest) -> Headline:
    passed, failed, absent = _sorted_out(world, contest)
    parts = (("Passed", passed), ("Failed", failed), ("Did not roll", absent))
    return Headline(
        text=f"{len(passed)} of {len(passed) + len(failed) + len(absent)} pass",
        detail=". ".join(f"{label}: {listed(names)}" for label, names in parts if names),
        tone=Tone.BAD if not passed else Tone.WARNING if failed else Tone.GOOD,
    )

"""Defines the campaign's state, and applies each event to it."""

from collections.abc import Callable, Sequence
from itertools import takewhile

from pydantic import Field

from appliance.games.values import Value
from appliance.games.zero_engine.state import events as e
from appliance.games.zero_engine.state import gm as gm_state
from appliance.games.zero_engine.state import papers
from appliance.games.zero_engine.state.papers import Papers
from appliance.games.zero_engine.state.sheets import (
    MOST_CREDITS,
    MOST_STOCK,
    LedgerLine,
    Npc,
    Operative,
)
from appliance.games.zero_engine.state.tallies import Tally, counted
from appliance.games.zero_engine.state.waiting_rolls import (
    Attack,
    Casting,
    Due,
    Initiative,
    Intent,
    SkillRoll,
    Source,
)
from appliance.games.zero_engine.tables.vocabulary import MOST_INSTABILITY, MOST_STRESS, Skill

# What is never tidied away by hand is capped, so that a snapshot stays small for ever.
LEDGER_LINES = 30
MOST_STRAYS = 12
MOST_OWED = 40
MOST_CONTESTS = 8
MOST_DRAFTS = 24

CEILINGS = {"stress": MOST_STRESS, "instability": MOST_INSTABILITY}

Sheet = Operative | Npc


class LastRolls(Value):
    """Holds what an operative last rolled, to be offered again."""

    roll: Intent | None = None
    attack: Intent | None = None
    initiative: Skill | None = None


class Fight(Value):
    first_round: int
    tally: Tally = Field(default_factory=Tally)
    order: tuple[e.Placed, ...] = ()
    turn: str | None = None
    acted: bool = False
    """The one whose turn it is has rolled."""
    had_turn: tuple[str, ...] = ()
    """Their turn in this round has begun or gone by, wherever they now stand."""
    aims: dict[str, e.Aimed] = {}
    """They are listed by NPC."""
    plans: dict[str, Intent] = {}
    """These operatives' next turns begin with these rolls."""

    def up_to(self, who: str | None) -> tuple[str, ...]:
        order = tuple(place.who for place in self.order)
        return order[: order.index(who) + 1] if who in order else ()


class State(Value):
    operatives: dict[str, Operative] = {}
    npcs: dict[str, Npc] = {}
    habits: dict[str, LastRolls] = {}
    """Whoever rolled last comes first."""
    recruit: e.Recruit | None = None
    players_recruits: dict[str, e.Recruit] = {}
    """They are listed by `Actor.player`."""
    calls: tuple[Intent, ...] = ()
    """These rolls are waiting. The next throw answers the first."""
    roll: e.Roll | None = None
    just_asked: bool = False
    """The GM has asked for a roll since the open one, so that pool has the screen."""
    strays: tuple[e.Roll, ...] = ()
    """These closed rolls of this scene belong to nobody."""
    owed: tuple[Due, ...] = ()
    contests: dict[str, e.Contest] = {}
    crisis: e.Crisis | None = None
    report: e.Reported | None = None
    fight: Fight | None = None
    minute: int = 0
    """This is game time since the campaign began."""
    round: int = 0
    serial: int = 0
    gm: gm_state.GmState = gm_state.GmState()
    papers: Papers = Papers()
    evening: Tally = Field(default_factory=Tally)

    def find(self, who: str | None) -> Sheet | None:
        return self.operatives.get(who or "") or self.npcs.get(who or "")

    def recruit_of(self, player: str) -> e.Recruit | None:
        return self.players_recruits.get(player) if player else self.recruit


def count_carried(sheet: Sheet, kit: e.Kit) -> int:
    held = sheet.one(type(kit), kit.name)
    return held.count if isinstance(held, e.Kit) else 0


def apply(state: State, event: e.Event) -> State:
    state = _applied(state, event)
    if (evening := counted(state.evening, event, state.npcs)) is state.evening:
        return state
    fight = state.fight and state.fight.replace(tally=counted(state.fight.tally, event, state.npcs))
    return state.replace(evening=evening, fight=fight)


def _applied(state: State, event: e.Event) -> State:
    match event:
        case e.Changed() | e.Marked() | e.Put() | e.Dropped() | e.Carried() | e.Edited():
            return _on_sheet(state, event.who, lambda sheet: _amended(sheet, event))
        case e.Posted(who=who):
            if who not in state.operatives:
                return state
            posted = _posted(state.operatives[who], event, state.minute)
            return _with_sheet(state, posted).replace(gm=state.gm.with_latest_line_of(posted))
        case e.Joined(combatant=sheet):
            return _with_sheet(state, sheet)
        case e.Left(who=who):
            return _without(state, who)
        case e.Owed(due=due):
            if due.who is not None and state.find(due.who) is None:
                return state
            others = (each for each in state.owed if each.id != due.id)
            return state.replace(owed=(*others, due)[-MOST_OWED:])
        case e.Settled():
            return state.replace(owed=tuple(due for due in state.owed if due.id != event.id))
        case e.Alarmed(crisis=crisis):
            return state.replace(crisis=crisis)
        case e.Rolled(roll=roll):
            return _with_roll(state, roll)
        case e.Closed():
            return _closed(state)
        case e.Claimed():
            return state.replace(strays=tuple(r for r in state.strays if r.id != event.id))
        case e.Called(intent=intent):
            return _with_call(state, intent)
        case e.Dismissed(key=key):
            return state.replace(calls=tuple(call for call in state.calls if call.key != key))
        case e.Reported():
            return state.replace(report=event)
        case e.Drafted():
            return _with_draft(state, event)
        case e.Planned():
            return state.replace(fight=state.fight and _with_plan(state.fight, event))
        case e.FightChanged(on=on):
            return state.replace(fight=Fight(first_round=state.round) if on else None)
        case e.Placed() | e.TurnBegan() | e.TurnUsed():
            return state.replace(fight=state.fight and _with_turn_event(state.fight, event))
        case e.ContestBegan(contest=contest):
            latest = [*state.contests.items(), (contest.id, contest)][-MOST_CONTESTS:]
            return state.replace(contests=dict(latest))
        case e.Scored():
            return _with_score(state, event)
        case e.Aimed(who=who):
            fight = state.fight
            return state.replace(fight=fight and fight.replace(aims=fight.aims | {who: event}))
        case e.TimePassed(minutes=minutes, rounds=rounds):
            return state.replace(minute=state.minute + minutes, round=state.round + rounds)
        case e.Numbered(serial=serial):
            return state.replace(serial=max(state.serial, serial))
        case papers.DocumentShown(again=False) if event.document.is_recap:
            return state.replace(papers=papers.apply(state.papers, event), evening=Tally())
        case papers.HandoutWritten() | papers.DocumentShown() | papers.Photographed():
            return state.replace(papers=papers.apply(state.papers, event))
        case _:
            return state.replace(gm=gm_state.apply(state.gm, event))


def _on_sheet(state: State, who: str, amend: Callable[[Sheet], Sheet]) -> State:
    sheet = state.find(who)
    return state if sheet is None else _with_sheet(state, amend(sheet))


def _with_sheet(state: State, sheet: Sheet) -> State:
    if isinstance(sheet, Operative):
        return state.replace(operatives=state.operatives | {sheet.id: sheet})
    return state.replace(npcs=state.npcs | {sheet.id: sheet})


def _amended(sheet: Sheet, event: e.Event) -> Sheet:
    match event:
        case e.Changed(figure=figure, by=by) if hasattr(sheet, figure):
            ceiling = CEILINGS.get(figure, MOST_CREDITS)
            return sheet.updated({figure: _within(getattr(sheet, figure) + by, ceiling)})
        case e.Marked(condition=condition, on=on):
            others = tuple(each for each in sheet.conditions if each != condition)
            return sheet.replace(conditions=(*others, condition) if on else others)
        case e.Put(item=item):
            items = {each.key: each for each in sheet.items} | {item.key: item}
            return sheet.replace(items=tuple(items.values()))
        case e.Dropped(key=key):
            return sheet.replace(items=tuple(item for item in sheet.items if item.key != key))
        case e.Carried(who=who, item=kit, by=by):
            if count := _within(count_carried(sheet, kit) + by, MOST_STOCK):
                return _amended(sheet, e.Put(who=who, item=kit.replace(count=count)))
            return _amended(sheet, e.Dropped(who=who, key=kit.key))
        case e.Edited(fields=fields):
            return sheet.updated(fields)
        case _:
            return sheet


def _posted(sheet: Operative, event: e.Posted, minute: int) -> Operative:
    amount = event.credits - event.debt
    line = LedgerLine(minute=minute, account=event.account, amount=amount, note=event.note)
    credits, debt = sheet.credits + event.credits, sheet.debt + event.debt
    # Either is below zero only if an earlier posting was undone; the other takes up the difference.
    return sheet.replace(
        credits=_within(max(credits, 0) - min(debt, 0), MOST_CREDITS),
        debt=_within(max(debt, 0) - min(credits, 0), MOST_CREDITS),
        ledger=(*sheet.ledger, line)[-LEDGER_LINES:],
        totals=sheet.totals | {event.account: sheet.totals.get(event.account, 0) + amount},
    )


def _within(figure: int, ceiling: int) -> int:
    return min(max(figure, 0), ceiling)


def _without(state: State, who: str) -> State:
    removed = state.operatives.get(who)
    return state.replace(
        gm=state.gm.with_totals_of(removed) if removed else state.gm,
        operatives={id_: each for id_, each in state.operatives.items() if id_ != who},
        npcs={id_: each for id_, each in state.npcs.items() if id_ != who},
        habits={id_: each for id_, each in state.habits.items() if id_ != who},
        calls=tuple(call for call in state.calls if call.who != who),
        owed=tuple(due for due in state.owed if due.who != who),
        roll=None if state.roll and state.roll.intent.who == who else state.roll,
        crisis=None if state.crisis and state.crisis.who == who else state.crisis,
    )


def _with_call(state: State, intent: Intent) -> State:
    if intent.who not in state.operatives:
        return state
    calls = {call.key: call for call in state.calls} | {intent.key: intent}
    order = list(Source)
    state = state.replace(calls=tuple(sorted(calls.values(), key=lambda c: order.index(c.source))))
    return state.replace(just_asked=True, report=None) if intent.source is Source.GM else state


def _with_draft(state: State, event: e.Drafted) -> State:
    if not event.player:
        return state.replace(recruit=event.recruit)
    drafts = [each for each in state.players_recruits.items() if each[0] != event.player]
    if event.recruit:
        drafts.append((event.player, event.recruit))
    return state.replace(players_recruits=dict(drafts[-MOST_DRAFTS:]))


def _with_plan(fight: Fight, event: e.Planned) -> Fight:
    others = {who: plan for who, plan in fight.plans.items() if who != event.who}
    return fight.replace(plans=others | {event.who: event.intent} if event.intent else others)


def _with_score(state: State, event: e.Scored) -> State:
    contest = state.contests.get(event.contest)
    if contest is None:
        return state
    scores = {who: score for who, score in contest.scores.items() if who != event.who}
    if event.successes is not None:
        scores[event.who] = event.successes
    return state.replace(contests=state.contests | {contest.id: contest.replace(scores=scores)})


def _closed(state: State) -> State:
    strays = state.strays
    if state.roll is not None and state.roll.intent.who is None:
        strays = (*strays, state.roll)[-MOST_STRAYS:]
    if state.papers.on_screen:
        state = state.replace(papers=state.papers.replace(on_screen=None))
    return state.replace(roll=None, strays=strays, crisis=None, report=None)


def _with_roll(state: State, roll: e.Roll) -> State:
    who = roll.intent.who
    state = state.replace(report=None, just_asked=False)
    if who is None:
        return state.replace(roll=roll)
    if who not in state.operatives:
        return state
    fight = state.fight
    if fight is not None and fight.turn == who and roll.intent.source in (Source.PICK, Source.TURN):
        fight = fight.replace(acted=True)
    habit = _habit(state.habits.get(who, LastRolls()), roll.intent)
    others = {id_: each for id_, each in state.habits.items() if id_ != who}
    return state.replace(roll=roll, fight=fight, habits={who: habit} | others)


def _habit(habit: LastRolls, intent: Intent) -> LastRolls:
    again = Intent(who=intent.who, task=intent.task, levers=intent.levers)
    match intent.task:
        case Initiative(skill=skill):
            return habit.replace(initiative=skill)
        case Attack() | Casting(hostile=True):
            return habit.replace(roll=again, attack=again)
        case None | SkillRoll(against=str()) | SkillRoll(patient=str()):
            return habit
        case _:
            return habit.replace(roll=again)


def _with_turn_event(fight: Fight, event: e.Placed | e.TurnBegan | e.TurnUsed) -> Fight:
    if isinstance(event, e.TurnBegan):
        earlier = () if event.who in fight.had_turn else fight.had_turn
        had_turn = tuple(dict.fromkeys((*earlier, *fight.up_to(event.who), event.who)))
        return fight.replace(turn=event.who, acted=False, had_turn=had_turn)
    if isinstance(event, e.TurnUsed):
        return fight.replace(acted=fight.acted or fight.turn == event.who)
    order = [place for place in fight.order if place.who != event.who]
    if event.score is not None:
        order.append(event)
    order.sort(key=lambda place: (place.score or 0, place.tie_break), reverse=True)
    return fight.replace(
        order=tuple(order), had_turn=_had_turn_after_joining(fight, order, event.who)
    )


def _had_turn_after_joining(fight: Fight, order: Sequence[e.Placed], who: str) -> tuple[str, ...]:
    """One who joins the fight at a place that has gone by waits for the next round."""
    before = [place.who for place in fight.order]
    after = [place.who for place in order]
    gone_by = len([*takewhile(lambda each: each in fight.had_turn, before)])
    late = who not in before and who in after[:gone_by]
    return (*fight.had_turn, who) if late else fight.had_turn

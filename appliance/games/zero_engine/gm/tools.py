"""Gathers the GM's tools, and declares the asking for rolls and the Condition Applicator."""

from appliance.games.game import Refusal
from appliance.games.kit.action_registry import Registry
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.wording import signed
from appliance.games.roles import GM_OR_KIOSK, KIOSK, SHARED_SCREENS, TRAY, Actor
from appliance.games.views import Button, Fill, Go, Page, Section
from appliance.games.zero_engine.gm import (
    bpns,
    briefing_desk,
    caches,
    money,
    npcs,
    operation_clock,
    shift_ledger,
    threat_board,
)
from appliance.games.zero_engine.rules import calls, contests, npc_rolls, pools
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state.events import Event, Scored
from appliance.games.zero_engine.state.waiting_rolls import (
    AttributeRoll,
    Intent,
    Save,
    SkillRoll,
    Source,
    Task,
)
from appliance.games.zero_engine.tables.vocabulary import Attribute, Skill, Track
from appliance.games.zero_engine.ui import downtime
from appliance.games.zero_engine.ui.common import Decision, ask_modifier, names, squad_names

_TOOLS = (bpns, briefing_desk, caches, money, npcs, operation_clock, shift_ledger, threat_board)
registry = Registry[World, Event](*(tool.registry for tool in _TOOLS))

_MENU: tuple[Button, ...] = (
    Fill(label="Ask for a roll", action="gm/ask"),
    Fill(label="Opposed roll", action="gm/oppose"),
    Fill(label="Conditions", action="gm/conditions"),
    Go(label="Threat Board", page="gm/threats"),
    Go(label="BPN Tracker", page="gm/bpns"),
    Go(label="Handouts", page="gm/documents"),
    Go(label="Operation clock", page="gm/operation"),
    Go(label="Gear caches", page="gm/caches"),
    Fill(label="Pay the squad", action="gm/pay"),
    Go(label="Finance Ledger", page="gm/finance"),
    Go(label="Shift Ledger", page="gm/shifts"),
    Fill(label="End the evening", action="gm/end-evening"),
)


def menu(world: World, actor: Actor) -> tuple[Button, ...]:
    """The phone has room for every tool. The kiosk keeps them behind one button."""
    at_kiosk = actor in (TRAY, KIOSK)
    tools = (Go(label="GM tools", page="gm/tools"),) if at_kiosk else _MENU
    if world.state.fight is not None or not world.squad:
        return tools
    return (*tools, money.pay_out_button(world), *downtime.quick_rests(world))


@registry.page("gm/tools", by=SHARED_SCREENS)
def _tools(_: World, __: str, ___: Actor) -> Page:
    return Page(title="GM tools", sections=(Section(buttons=_MENU),))


_TASKS: dict[str, Task] = {
    **{skill.label: SkillRoll(skill=skill) for skill in sorted(Skill)},
    **{attribute.label: AttributeRoll(attribute=attribute) for attribute in Attribute},
    **{f"{track.label} save": Save(track=track) for track in Track},
}


@registry.action("gm/ask", "Ask for a roll", by=GM_OR_KIOSK, submit="Ask")
def _ask(world: World, form: FormBuilder) -> Decision:
    squad = squad_names(world)
    asked = form.several("who", "Who", squad, default=squad if len(squad) == 1 else ())
    roll = form.pick("roll", "Roll", _TASKS.keys(), default=Skill.OBSERVATION.label)
    modifier = 0 if isinstance(_TASKS[roll], Save) else ask_modifier(form)  # §6
    if not asked:
        raise Refusal("Choose who rolls.")
    out = OutcomeBuilder(world, form.dice)
    group = contests.begin(out, asked, opposed=False) if len(asked) > 1 else None
    asking = Intent(task=_TASKS[roll], modifier=modifier, source=Source.GM, contest=group)
    intents = [_queued(world, form, asking.replace(who=who)) for who in asked]
    # A save with no dice fails at once, and must not end the group's roll before the rest wait.
    for intent in sorted(intents, key=lambda each: pools.plan(world, each).base == 0):
        calls.call_for(out, intent)
    what = f"{roll} {signed(modifier)}" if modifier else roll
    return out.outcome(f"The GM asks {', '.join(squad[who] for who in asked)} for {what}")


_RATINGS: dict[str, Skill | Attribute] = {each.label: each for each in (*sorted(Skill), *Attribute)}
_RESISTED_BY = {
    Skill.STEALTH: Skill.OBSERVATION,
    Skill.OBSERVATION: Skill.STEALTH,
    Skill.PERSUASION: Skill.INSIGHT,
    Skill.INSIGHT: Skill.PERSUASION,
}
"""Any other roll is first offered against itself."""


@registry.action("gm/oppose", "Opposed roll", by=GM_OR_KIOSK, submit="Ask")
def _oppose(world: World, form: FormBuilder) -> Decision:
    """An NPC rolls at once, digitally. Of two operatives, the one who resists throws first."""
    everyone = squad_names(world) | names(world.foes())
    if len(everyone) < 2:
        raise Refusal("An opposed roll takes two. Add an operative or an NPC.")
    acting = form.pick("who", "Who acts", everyone)
    roll = form.pick("roll", "With", _RATINGS.keys(), Skill.STEALTH.label)
    others = names(world.foes()) if acting in world.state.operatives else {}
    others |= names(each for each in world.squad if each.id != acting)
    resisting = form.pick("against", "Who resists", others)
    usual = next((by.label for each, by in _RESISTED_BY.items() if each.label == roll), roll)
    answer = form.pick("against-roll", "Resists with", _RATINGS.keys(), usual)
    title = f"{everyone[acting]}'s {roll} against {everyone[resisting]}'s {answer}"
    out = OutcomeBuilder(world, form.dice)
    contest = contests.begin(out, (acting, resisting), opposed=True)
    for who, label in ((resisting, answer), (acting, roll)):
        if npc := world.state.npcs.get(who):
            successes = npc_rolls.roll_digitally(out, npc, _RATINGS[label])
            out.add(Scored(contest=contest, who=who, successes=successes))
        else:
            intent = Intent(who=who, task=_TASKS[label], source=Source.GM, contest=contest)
            calls.call_for(out, _queued(world, form, intent))
    return out.outcome(f"Opposed roll: {title}")


def _queued(world: World, form: FormBuilder, intent: Intent) -> Intent:
    """A second roll waits behind the first. The same roll, asked again, takes its place."""
    waiting = [c for c in world.state.calls if c.who == intent.who and c.source is Source.GM]
    for call in waiting:
        if call.task == intent.task:
            form.preview(f"{calls.title(world, call)} is already waiting, and is replaced.")
            return intent.replace(place=call.place)
    form.preview(*(f"{calls.title(world, call)} comes first." for call in waiting))
    return intent.replace(place=max((call.place + 1 for call in waiting), default=0))


@registry.action("gm/conditions", "Condition Applicator", by=GM_OR_KIOSK, submit="Done")
def _conditions(world: World, form: FormBuilder) -> Decision:
    everyone = names((*world.squad, *world.foes(form.actor)))
    if not everyone:
        raise Refusal("There is nobody in play yet.")
    chosen = [world.combatant(who) for who in form.several("who", "Who", everyone)]
    on = form.pick("change", "Change", {"apply": "Apply", "clear": "Clear"}) == "apply"
    held = {name for sheet in chosen for name in world.conditions(sheet)}
    offered = world.rules.conditions.keys() if on else sorted(held)
    conditions = form.several("conditions", "Conditions", offered, default=() if on else held)
    if chosen and not offered:
        raise Refusal("They have no condition to clear.")
    if not (chosen and conditions):
        raise Refusal("Choose who, and which conditions.")
    out = OutcomeBuilder(world, form.dice)
    for sheet in chosen:
        for condition in conditions:
            out.mark(sheet.id, condition, on)
        now = out.world.conditions(out.world.combatant(sheet.id))
        form.preview(f"{sheet.name}: {', '.join(now) or 'no conditions'}")
    done = f"{', '.join(conditions)} {'applied to' if on else 'cleared from'}"
    secret = any(sheet.hidden for sheet in chosen)
    return out.outcome(f"{done} {', '.join(sheet.name for sheet in chosen)}", secret=secret)

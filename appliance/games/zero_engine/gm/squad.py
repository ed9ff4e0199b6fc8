"""Asking for a roll, and the Condition Applicator (§30)."""

from appliance.games.game import Refusal
from appliance.games.kit.actions import Actions
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.wording import signed
from appliance.games.zero_engine import calls
from appliance.games.zero_engine.booking import Booking
from appliance.games.zero_engine.events import Event
from appliance.games.zero_engine.gm.asking import ask_modifier, squad_names
from appliance.games.zero_engine.intents import (
    AttributeRoll,
    Intent,
    Save,
    SkillRoll,
    Source,
    Task,
)
from appliance.games.zero_engine.names import Attribute, Skill, Track
from appliance.games.zero_engine.sheets import Npc
from appliance.games.zero_engine.touch.common import Decided, names
from appliance.games.zero_engine.world import World

actions = Actions[World, Event]()

_TASKS: dict[str, Task] = {
    **{skill.label: SkillRoll(skill=skill) for skill in sorted(Skill)},
    **{attribute.label: AttributeRoll(attribute=attribute) for attribute in Attribute},
    **{f"{track.label} save": Save(track=track) for track in Track},
}


@actions.add("gm/ask", "Ask for a roll", submit="Ask")
def _ask(world: World, form: FormBuilder) -> Decided:
    squad = squad_names(world)
    asked = form.several("who", "Who", squad, default=squad if len(squad) == 1 else ())
    roll = form.pick("roll", "Roll", _TASKS.keys(), default=Skill.OBSERVATION.label)
    modifier = 0 if isinstance(_TASKS[roll], Save) else ask_modifier(form)  # §6
    if not asked:
        raise Refusal("Choose who rolls.")
    book = Booking(world, form.dice)
    for who in asked:
        intent = Intent(who=who, task=_TASKS[roll], modifier=modifier, source=Source.GM)
        calls.call_for(book, _queued(world, form, intent))
    what = f"{roll} {signed(modifier)}" if modifier else roll
    return book.outcome(f"The GM asks {', '.join(squad[who] for who in asked)} for {what}")


def _queued(world: World, form: FormBuilder, intent: Intent) -> Intent:
    """A second roll waits behind the first. The same roll, asked again, takes its place."""
    waiting = [c for c in world.state.calls if c.who == intent.who and c.source is Source.GM]
    for call in waiting:
        if call.task == intent.task:
            form.preview(f"{calls.title(world, call)} is already waiting, and is replaced.")
            return intent.replace(place=call.place)
    form.preview(*(f"{calls.title(world, call)} comes first." for call in waiting))
    return intent.replace(place=max((call.place + 1 for call in waiting), default=0))


@actions.add("gm/conditions", "Condition Applicator", submit="Done")
def _conditions(world: World, form: FormBuilder) -> Decided:
    everyone = names((*world.squad, *world.foes(form.seat)))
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
    book = Booking(world, form.dice)
    for sheet in chosen:
        for condition in conditions:
            book.mark(sheet.id, condition, on)
        now = book.world.conditions(book.world.combatant(sheet.id))
        form.preview(f"{sheet.name}: {', '.join(now) or 'no conditions'}")
    done = f"{', '.join(conditions)} {'applied to' if on else 'cleared from'}"
    secret = any(isinstance(sheet, Npc) and sheet.hidden for sheet in chosen)
    return book.outcome(f"{done} {', '.join(sheet.name for sheet in chosen)}", secret=secret)

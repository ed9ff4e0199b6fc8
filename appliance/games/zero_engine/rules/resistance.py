"""Lets the target of a formula such as Compel resist it (§21)."""

from appliance.games.zero_engine.rules import npc_rolls
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.state.sheets import Npc
from appliance.games.zero_engine.state.waiting_rolls import ResistDue


def offer(out: OutcomeBuilder, who: str, name: str, successes: int) -> None:
    """An NPC resists digitally. An operative throws the attribute's dice, as they do armour's."""
    sheet, formula = out.world.combatant(who), out.world.rules.formulae[name]
    attribute = formula.resisted_by
    if attribute is None:
        return
    needed = successes - formula.successes + 1
    due = ResistDue(who=who, formula=name, needed=needed, dice=0)
    if isinstance(sheet, Npc):
        resolve(out, due, npc_rolls.roll_digitally(out, sheet, attribute))
    elif sheet.on_paper:
        out.note(
            f"{sheet.name} rolls {attribute.short} on their own sheet: {needed} or more resists"
        )
    else:
        penalties = npc_rolls.penalties(out.world, sheet, attribute)
        out.owe(due.replace(dice=npc_rolls.pool(sheet.attributes.get(attribute, 0), penalties)))


def resolve(out: OutcomeBuilder, due: ResistDue, successes: int) -> str:
    """Each success cancels one of the caster's, who must still have what the formula needs."""
    sheet, formula = out.world.combatant(due.who), out.world.rules.formulae.get(due.formula)
    resisted = successes >= due.needed
    out.facts["resisted"] = resisted
    result = "resists" if resisted else "does not resist"
    out.note(f"{sheet.name} {result} {due.formula}")
    if not resisted and formula and formula.effect:
        out.add_effect(sheet.id, due.formula, formula.text, formula.effect)
    return result

"""Sums a Panic total from one die, Stress and drugs, and applies its row (§7)."""

from pydantic import JsonValue

from appliance.games.kit.year_zero import rolling
from appliance.games.zero_engine.rules.dice import RULE_SET, Pool
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.rules.table_rows import announce_no_effect, announce_row
from appliance.games.zero_engine.state.waiting_rolls import PanicDue
from appliance.games.zero_engine.tables.schema import TableRow

LOWEST_PANIC = 7


def panic_total(die: int, stress: int, reduction: int = 0) -> int:
    """Drugs lower a failed check, but never turn it into a passed one (§7)."""
    raw = rolling.check_total(RULE_SET, die, Pool(0, stress).counts)
    return raw if raw < LOWEST_PANIC else max(LOWEST_PANIC, raw - reduction)


def resolve_panic_check(out: OutcomeBuilder, due: PanicDue, die: int) -> str:
    stress, reduction = due.stress, 0
    if due.who is not None:
        operative = out.world.operative(due.who)
        stress, reduction = operative.stress, out.world.panic_reduction(operative)
    total = panic_total(die, stress, reduction)
    out.figure = (str(total), "Panic check")
    eased = die + stress - total
    working = f"{die} + Stress {stress}" + (f" − drugs {eased}" if eased else "") + f" = {total}"
    row = rolling.row_for(out.world.rules.panic, total)
    out.facts["panic"] = {"die": die, **panic_facts(total, row)}
    if row is None:
        return announce_no_effect(out, due, "Holds it together", working)
    announce_row(out, due, row, working, heading="Panic")
    return f"{total}, {row.name}"


def panic_facts(total: int, row: TableRow | None) -> dict[str, JsonValue]:
    return {
        "total": total,
        "result": row.name if row else None,
        "condition": next(iter(row.conditions), None) if row else None,
    }

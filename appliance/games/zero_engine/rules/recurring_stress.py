"""Books the Stress that an injury or effect gives each round, scene, shift or day (§18)."""

from collections.abc import Iterator

from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.state.sheets import Effect, Injury, Operative
from appliance.games.zero_engine.tables.durations import DAY, SHIFT
from appliance.games.zero_engine.tables.schema import Recurring

_MINUTES = {"shift": SHIFT, "day": DAY}


def end_of(out: OutcomeBuilder, period: str) -> None:
    """Book the end of one round or scene."""
    for operative in out.world.squad:
        for cause, recurs in _recurring(operative):
            if recurs.every == period:
                _book(out, operative, cause, recurs, times=1)


def since(out: OutcomeBuilder, minute: int) -> None:
    """Book each shift and day that has ended since `minute`, and before its cause did."""
    for operative in out.world.squad:
        for cause, recurs in _recurring(operative):
            if length := _MINUTES.get(recurs.every):
                over = None if isinstance(cause, Injury) and cause.limit else cause.until.minute
                last = out.state.minute if over is None else min(out.state.minute, over)
                times = last // length - minute // length
                if times > 0 and isinstance(cause, Injury) and cause.dosed_today:
                    out.put(operative.id, cause.replace(dosed_today=False))
                    times -= 1
                _book(out, operative, cause, recurs, times)


def record_dose(out: OutcomeBuilder, operative: Operative) -> None:
    for cause, recurs in _recurring(operative):
        if recurs.unless_dosed and isinstance(cause, Injury):
            out.put(operative.id, cause.replace(dosed_today=True))


def needs_safe_rest(operative: Operative) -> bool:
    return any(recurs.until_safe_rest for _, recurs in _recurring(operative))


def rest_safely(out: OutcomeBuilder, operative: Operative) -> None:
    for cause, recurs in _recurring(operative):
        if recurs.until_safe_rest:
            out.put(operative.id, cause.replace(does=cause.does.replace(recurs=None)))
            out.note(f"{operative.name}: {cause.name} gives no more Stress")


def _recurring(operative: Operative) -> Iterator[tuple[Effect | Injury, Recurring]]:
    for cause in operative.effects_and_injuries:
        if cause.does.recurs is not None:
            yield cause, cause.does.recurs


def _book(
    out: OutcomeBuilder, operative: Operative, cause: Effect | Injury, recurs: Recurring, times: int
) -> None:
    if times <= 0 or operative.stress < recurs.from_stress:
        return
    if recurs.stress:
        out.stress(operative.id, recurs.stress * times, f"({cause.name})")
    else:
        out.note(f"{operative.name}: {cause.name}. {cause.text}")

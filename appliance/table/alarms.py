"""Decides whether a change gives the GM something new to acknowledge."""

from appliance.games.values import Seat
from appliance.games.views import Alarm, Light
from appliance.table.history import History


def is_quiet(history: History) -> bool:
    return _light(history) is Light.OFF and _alarm(history) is None


def is_new_alarm(old: History, new: History) -> bool:
    light, alarm = _light(new), _alarm(new)
    light_changed = light is not Light.OFF and light is not _light(old)
    more_owed = light is Light.OWED and any(old.ask(ask.id) is None for ask in new.owed)
    other_alarm = alarm is not None and _identity(alarm) != _identity(_alarm(old))
    return light_changed or more_owed or other_alarm


def _light(history: History) -> Light:
    return history.game.light(history.state)


def _alarm(history: History) -> Alarm | None:
    return history.game.spotlight(history.state, Seat.GM).alarm


def _identity(alarm: Alarm | None) -> tuple[str, ...] | None:
    return (alarm.subject, alarm.heading, alarm.who, alarm.working, alarm.name) if alarm else None

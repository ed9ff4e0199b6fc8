"""Pressing a game's button, and filling in its form at random."""

from appliance.games.forms import Number, Pick, PickSeveral, Switch
from appliance.games.game import Refusal
from appliance.games.views import Fill


def any_entry(field, chance):
    match field:
        case Pick():
            return chance.choice(field.options).value
        case PickSeveral():
            return tuple(option.value for option in field.options if chance.random() < 0.5)
        case Number():
            return chance.choice([field.least, field.most, chance.randint(field.least, field.most)])
        case Switch():
            return chance.random() < 0.5
    return chance.choice(["", "Al", "Zoë", "a:b/c", "-", f"Name {chance.randrange(99)}"])


def press(group, button, chance):
    """Whether it went through. A form that shows no problem must."""
    entries = dict(button.entries)
    try:
        form = group.form(button.action, **entries)
        for _ in range(len(form.fields) if isinstance(button, Fill) else 0):
            field = chance.choice(form.fields)
            entries[field.name] = any_entry(field, chance)
            form = group.form(button.action, **entries)
    except Refusal:
        return False
    if form.problem:
        return False
    group.act(button.action, **entries | {field.name: field.value for field in form.fields})
    return True

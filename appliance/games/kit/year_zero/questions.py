"""Asks about a throw that may not be the whole new roll that it looks like."""

from appliance.games.game import Choice, Query, Threw
from appliance.games.kit.wording import capitalised, joined
from appliance.games.kit.year_zero import rolling, words
from appliance.games.kit.year_zero.rolling import Counts
from appliance.games.kit.year_zero.rule_set import RuleSet
from appliance.games.kit.year_zero.state import Pick
from appliance.games.kit.year_zero.world import World

AS_THROWN, LOWER, SOMEONE_ELSE, IGNORE = "as-thrown", "lower", "someone-else", "ignore"
VARIANT = "variant:"

_NEW_ROLL = Choice(key=AS_THROWN, label="New roll")
_SOMEONE_ELSE = Choice(key=SOMEONE_ELSE, label="Someone else")


def about_a_roll(world: World, move: Threw, pick: Pick | None) -> Query | None:
    return (
        _an_earlier_check(world, move)
        or _a_barred_push(world, move)
        or (_too_few(world, move, pick) if pick else None)
    )


def _an_earlier_check(world: World, move: Threw) -> Query | None:
    """A check that another roll has passed over may be meant. The table adds it to the answers."""
    if world.state.roll is None or world.state.picks:
        return None
    for due, check in world.owed_checks():
        if due.id != world.state.roll.check_id and [f.sides for f in move.faces] == [check.sides]:
            title = joined(f"{check.name} check", world.name(due.who), by=" for ")
            return Query(prompt=f"Was that the {title}?", choices=(_NEW_ROLL,))
    return None


def _a_barred_push(world: World, move: Threw) -> Query | None:
    """The dice are those of a push that a bane bars, with or without that bane's die."""
    roll = world.state.roll
    if roll is None or roll.pushes or roll.check_die or move.owner not in (None, roll.who):
        return None
    rules = world.rules_of(roll)
    if not all(map(rules.has, roll.faces)) or not rolling.is_barred(rules, roll.faces):
        return None
    harmless = [face for face in roll.faces if not rolling.is_barred(rules, [face])]
    pushes = [*rolling.push_throws(rules, roll.faces), *rolling.push_throws(rules, harmless)]
    if rolling.count(rules, move.faces) not in pushes:
        return None
    prompt = f"{capitalised(words.bar(rules, roll.faces))} bars a push. Was that a new roll?"
    return Query(prompt=prompt, choices=(_NEW_ROLL, Choice(key=IGNORE, label="Ignore it")))


def _too_few(world: World, move: Threw, pick: Pick) -> Query | None:
    rules = world.rules(pick.who)
    thrown = rolling.count(rules, move.faces)
    if missing := world.pool_of(pick) - thrown:
        return _short_of_the_pool(world, rules, pick, missing)
    if world.dice_from_tracks(rules, pick.who) - thrown:
        return _short_of_a_track(world, rules, pick.who, thrown)
    return None


def _add(rules: RuleSet, missing: Counts) -> Choice:
    label = f"Add {words.dice(rules, missing)}"
    return Choice(key="add", label=label, more=rolling.as_dice(rules, missing))


def _short_of_the_pool(world: World, rules: RuleSet, pick: Pick, missing: Counts) -> Query:
    """The pool may come in handfuls, or a die may have missed the tray."""
    choices = (_add(rules, missing), Choice(key=AS_THROWN, label="Just these"))
    return Query(
        prompt=f"That is {words.dice(rules, missing)} short of the pool.",
        choices=(*choices, _SOMEONE_ELSE) if pick.who else choices,
    )


def _short_of_a_track(world: World, rules: RuleSet, who: str | None, thrown: Counts) -> Query:
    """A die may have been forgotten, or the paper sheet may have changed."""
    given = world.dice_from_tracks(rules, who)
    missing = given - thrown
    die, label = next((t.die, t.label) for t in rules.tracks.values() if t.die and missing[t.die])
    explaining = (
        Choice(key=VARIANT + name, label=variant.label)
        for name, variant in world.file.variants_for("roll").items()
        if variant.suits(thrown)
        and not world.dice_from_tracks(world.rules(who, [name]), who) - thrown
    )
    return Query(
        prompt=f"{world.name(who)} has {label} {given[die]},"
        f" but threw {words.more_dice(die, thrown[die])}.",
        choices=(
            _add(rules, missing),
            Choice(key=AS_THROWN, label="Just this roll"),
            *explaining,
            Choice(key=LOWER, label=f"{label} is {thrown[die]} now"),
            _SOMEONE_ELSE,
        ),
    )

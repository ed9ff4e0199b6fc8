"""Declares what people can do in a Year Zero game, besides throwing dice."""

from collections import Counter

from appliance.games.forms import Entries
from appliance.games.game import Outcome, Refusal
from appliance.games.kit.action_registry import Registry, nobody_yet
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.model_fields import LONGEST_NAME
from appliance.games.kit.wording import capitalised, counted, id_from_name, joined, listed
from appliance.games.kit.year_zero import odds, throws, words
from appliance.games.kit.year_zero.rule_file import Scope
from appliance.games.kit.year_zero.rule_set import MOST_ON_A_TRACK
from appliance.games.kit.year_zero.state import (
    Affected,
    Allowed,
    Closed,
    Due,
    Event,
    Left,
    Named,
    Owed,
    Pick,
    Picked,
    Player,
    Roll,
    Unpicked,
    Varied,
)
from appliance.games.kit.year_zero.world import Changes, World
from appliance.games.roles import GM_OR_KIOSK, MAKER, OWNER
from appliance.games.values import MOST_DICE

MOST_PLAYERS = 12

registry = Registry[World, Event]()


def _done(headline: str, *events: Event, who: str = "") -> Outcome[Event]:
    return Outcome(events=events, headline=capitalised(headline), who=who)


# Players


@registry.action("add", "Add a player", by=MAKER, whose=nobody_yet, submit="Add")
def add(world: World, form: FormBuilder) -> Outcome[Event]:
    named = _ask_name(world, form, Player(id="", name=""))
    named = named.replace(who=id_from_name(named.name, world.state.players))
    if len(world.state.players) >= MOST_PLAYERS:
        raise Refusal(f"The table has room for {MOST_PLAYERS} players. Remove one first.")
    return _done(f"{named.name} joins", named, who=named.name)


@registry.action("edit", "Edit", by=MAKER, submit="Save", edits=True)
def edit(world: World, form: FormBuilder) -> Outcome[Event]:
    player = world.player(form.given("who"))
    return _done(f"{player.name} edited", _ask_name(world, form, player), who=player.name)


def _ask_name(world: World, form: FormBuilder, player: Player) -> Named:
    name = form.words("name", "Name", player.name, LONGEST_NAME)
    variants = _ask_variants(world, form, "player", player.variants)
    if not name:
        raise Refusal("A player needs a name.")
    others = (each for each in world.state.players.values() if each.id != player.id)
    if any(each.name.casefold() == name.casefold() for each in others):
        raise Refusal(f"There is a {name} at the table already.")
    return Named(who=player.id, name=name, variants=variants)


def _ask_variants(
    world: World, form: FormBuilder, scope: Scope, on: tuple[str, ...]
) -> tuple[str, ...]:
    chosen = []
    for name, variant in world.file.variants_for(scope).items():
        if form.switch(f"variant-{name}", variant.label, name in on):
            chosen.append(name)
            form.preview(variant.note)
    return tuple(chosen)


@registry.action("remove", "Remove a player", by=GM_OR_KIOSK, submit="Remove")
def remove(world: World, form: FormBuilder) -> Outcome[Event]:
    player = world.player(form.given("who"))
    form.preview(f"{player.name} leaves the table. Their rolls stay in the log.")
    return _done(f"{player.name} leaves", Left(who=player.id), who=player.name)


@registry.action("tracks", "Set tracks", by=GM_OR_KIOSK, submit="Save", edits=True)
def set_tracks(world: World, form: FormBuilder) -> Outcome[Event]:
    """With nobody named, these are the table's tracks."""
    who = _someone(world, form)
    rules, changes, told = world.rules(who), Changes(world), []
    form.title = joined(form.title, world.name(who), by=": ")
    for name, track in rules.tracks.items():
        if track.shared == (who is None):
            now = world.level(rules, who, name) or 0
            most = max(track.most or MOST_ON_A_TRACK, now)
            level = form.number(f"track-{name}", track.label, now, 0, most)
            changes.move(rules, who, name, level - now)
            told += [f"{track.label} {now} → {level}"] if level != now else []
    headline = joined(world.name(who), listed(told) or "no change", by=": ")
    return _done(headline, *changes.events, who=world.name(who))


@registry.action("step", "Move a track", by=GM_OR_KIOSK)
def step(world: World, form: FormBuilder) -> Outcome[Event]:
    who, name = _someone(world, form), form.given("track")
    rules, changes = world.rules(who), Changes(world)
    changes.move(rules, who, name, form.number("by", "By", 1, -1, 1))
    if not changes.events:
        raise Refusal("That track goes no further.")
    told = f"{rules.tracks[name].label} {changes.world.level(rules, who, name)}"
    return _done(joined(world.name(who), told, by=": "), *changes.events, who=world.name(who))


@registry.action("recover", "Recover", by=GM_OR_KIOSK)
def recover(world: World, form: FormBuilder) -> Outcome[Event]:
    player = world.player(form.given("who"))
    if player.effect is None:
        raise Refusal(f"{player.name} has nothing to recover from.")
    headline = f"{player.name} is over {player.effect.name}"
    return _done(headline, Affected(who=player.id, effect=None), who=player.name)


@registry.action("variants", "Variants", by=GM_OR_KIOSK, submit="Save", edits=True)
def set_variants(world: World, form: FormBuilder) -> Outcome[Event]:
    chosen = _ask_variants(world, form, "table", world.state.variants)
    labels = listed(world.file.variants[name].label for name in chosen)
    return _done(f"Playing with: {labels or 'no variant'}", Varied(variants=chosen))


def _someone(world: World, form: FormBuilder) -> str | None:
    who = form.given("who", "")
    return world.player(who).id if who else None


# The next roll


@registry.action("pick", "Roll next", by=OWNER)
def pick(world: World, form: FormBuilder) -> Outcome[Event]:
    return _picked(world, form, world.player(form.given("who")).id, {})


@registry.action("pool", "Pool and odds", by=OWNER, submit="Throw these")
def pool(world: World, form: FormBuilder) -> Outcome[Event]:
    who = _someone(world, form)
    rules = world.rules(who)
    usual = world.dice_from_tracks(rules, who) | Counter([next(iter(rules.dice))])
    dice: Counter[str] = Counter()
    for name in rules.dice:
        label = words.die_label(name)
        dice[name] = form.number(f"dice-{name}", label, usual[name], 0, MOST_DICE)
    if not 1 <= dice.total() <= MOST_DICE:
        raise Refusal(f"A roll has 1 to {MOST_DICE} dice.")
    form.preview(*(f"{label}: {odds.percent(each)}" for label, each in odds.of_pool(rules, dice)))
    return _picked(world, form, who, +dice)


def _picked(
    world: World, form: FormBuilder, who: str | None, dice: dict[str, int]
) -> Outcome[Event]:
    """A phone's pick leaves someone else's roll open, as they may still push.

    So does a tap on a name while the roll is nobody's, as it may mean "that was mine".
    """
    new, roll = Pick(who=who, pool=dice, by_phone=form.actor.is_player), world.state.roll
    if new.by_phone:
        closes = roll is not None and roll.who == who
    else:
        closes = roll is None or bool(dice) or world.find(roll.who) is not None
    is_behind = new.by_phone and any(each.who != who for each in world.state.picks[:1])
    when = "waits in line" if is_behind else "rolls next"
    what = f"throws {throws.pool_in_words(world, new)}" if dice else when
    headline = f"{world.name(who) or 'Someone'} {what}"
    events: list[Event] = [Closed()] if closes else []
    outcome = _done(headline, *events, Picked(pick=new), who=world.name(who))
    return outcome.replace(closes_roll=closes)


@registry.action("unpick", "Cancel", by=OWNER)
def unpick(world: World, form: FormBuilder) -> Outcome[Event]:
    who = _someone(world, form)
    if all(each.who != who for each in world.state.picks):
        raise Refusal("That roll is no longer waiting.")
    headline = joined(world.name(who), "roll cancelled", by=": ")
    return _done(headline, Unpicked(who=who), who=world.name(who))


@registry.action("check", "Call for a check", by=GM_OR_KIOSK, submit="Throw it")
def call_for_check(world: World, form: FormBuilder) -> Outcome[Event]:
    """Something other than a bane may force one."""
    names = {each.id: each.name for each in world.state.players.values()}
    who = (form.pick("who", "Who", names | {"": "Someone else"}) if names else "") or None
    rules = world.rules(who)
    if rules.check is None:
        raise Refusal(f"{rules.title} has no check.")
    form.title, plus, bonus = f"{rules.check.name} check", rules.check.plus, 0
    if plus and (who is None or plus not in world.dice_from_tracks(rules, who)):
        bonus = form.number("bonus", words.die_label(plus), 0, 0, MOST_DICE)
    due = Due(id=world.state.new_id("c"), who=who, bonus=bonus)
    headline = joined(form.title, world.name(who), by=" for ")
    return _done(headline, Closed(), Owed(due=due), who=world.name(who)).replace(closes_roll=True)


# The open roll


def _roller(world: World, _: Entries) -> str | None:
    return world.state.roll.who if world.state.roll else None


def _open_roll(world: World, form: FormBuilder) -> Roll:
    roll = world.state.roll
    if roll is None or form.given("roll", roll.id) != roll.id:
        raise Refusal("That roll is no longer open.")
    return roll


def _amended(world: World, roll: Roll, *first: Event) -> Outcome[Event]:
    """The roll may now be another's, or of another sort, so tracks follow its dice afresh."""
    outcome = throws.rebooked(world, roll.replace(followed={}), *first)
    return outcome.replace(amends_roll=True, sound="")


@registry.action("give", "Whose roll?", by=GM_OR_KIOSK)
def give(world: World, form: FormBuilder) -> Outcome[Event]:
    roll, who = _open_roll(world, form), _someone(world, form)
    claimant = world.claimant()
    unpicked = [Unpicked(who=claimant.id)] if claimant and who else []
    return _amended(world, roll.replace(who=who), *unpicked)


@registry.action("vary", "Change the roll", by=GM_OR_KIOSK)
def vary(world: World, form: FormBuilder) -> Outcome[Event]:
    roll, offered = _open_roll(world, form), world.file.variants_for("roll")
    name = form.pick("variant", "Variant", {key: each.label for key, each in offered.items()})
    others = tuple(each for each in roll.variants if each != name)
    on = form.switch("on", "On", True)
    return _amended(world, roll.replace(variants=(*others, name) if on else others))


@registry.action("was-over", "Already over it", by=GM_OR_KIOSK)
def was_over(world: World, form: FormBuilder) -> Outcome[Event]:
    """Nobody had told the tray that the earlier row's effect had ended."""
    roll = _open_roll(world, form)
    return _amended(world, roll, Affected(who=world.player(roll.who or "").id, effect=None))


def can_have_extra_push(world: World, roll: Roll) -> bool:
    used_up = 0 < world.rules_of(roll).push.limit + roll.extra_pushes <= roll.pushes
    more = roll.replace(extra_pushes=roll.extra_pushes + 1)
    return used_up and bool(throws.push_throws(world, more))


@registry.action("extra-push", "Allow another push", by=GM_OR_KIOSK)
def extra_push(world: World, form: FormBuilder) -> Outcome[Event]:
    """A talent on the paper sheet may allow it."""
    roll = _open_roll(world, form)
    if not can_have_extra_push(world, roll):
        raise Refusal("That roll cannot have another push now.")
    allowed = Allowed(roll=roll.id, extra_pushes=roll.extra_pushes + 1)
    return _done("Another push is allowed", allowed, who=world.name(roll.who))


@registry.action("extra-dice", "Extra dice", by=OWNER, whose=_roller)
def extra_dice(world: World, form: FormBuilder) -> Outcome[Event]:
    """The camera counts these for itself. Typed dice and the odds have to be told."""
    roll = _open_roll(world, form)
    most = len(throws.push_throws(world, roll)) - 1
    if most < 1:
        raise Refusal("No dice can be added to that roll now.")
    number = form.number("dice", "Dice to add", roll.extra_dice, 0, most)
    headline = f"The push adds {counted(number, 'extra die', 'extra dice')}"
    allowed = Allowed(roll=roll.id, extra_pushes=roll.extra_pushes, extra_dice=number)
    return _done(headline, allowed, who=world.name(roll.who))

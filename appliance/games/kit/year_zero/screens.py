"""Describes a Year Zero game's main screen, its pages and the GM's light."""

from collections.abc import Iterator

from appliance.games.game import Refusal
from appliance.games.kit.action_registry import Registry
from appliance.games.kit.buttons import do, fill
from appliance.games.kit.wording import capitalised, counted, joined
from appliance.games.kit.year_zero import actions, odds, rolling, throws, words
from appliance.games.kit.year_zero.odds import percent
from appliance.games.kit.year_zero.state import Event, Pick, Player, Roll, Verdict
from appliance.games.kit.year_zero.world import World
from appliance.games.roles import GM_OR_KIOSK, MAKER, SHARED_SCREENS, WHOLE_TABLE, Actor
from appliance.games.views import (
    Alarm,
    Button,
    Do,
    Fill,
    Go,
    Grade,
    Light,
    Page,
    Person,
    Place,
    Portrait,
    Row,
    Section,
    Spotlight,
    Stat,
    Tone,
    WaitingRoll,
)

_ADD = Fill(label="Add a player", action="add")
_PLAYERS = Go(label="Players", page="players")
_POOL = Fill(label="Pool and odds", action="pool")

registry = Registry[World, Event]()


def light(world: World) -> Light:
    verdict = world.state.verdict
    if verdict and verdict.grade != "passed":
        return Light.BAD
    return Light.OWED if any(world.owed_checks()) else Light.OFF


def spotlight(world: World) -> Spotlight:
    state, shown = world.state, Spotlight(subject="", stats=_tracks(world, None))
    if state.roll:
        shown = _about(world, state.roll.who, _result(world, state.roll))
    elif state.picks:
        shown = _about(world, state.picks[0].who, _pool(world, state.picks[0]))
    elif state.verdict:
        shown = Spotlight(subject=state.verdict.due, who=state.verdict.who)
        shown = shown.replace(consequences=(state.verdict.working, state.verdict.name))
    elif owed := next(world.owed_checks(), None):
        shown = _about(world, owed[0].who, shown.replace(is_pool=True))
    squad = tuple(_person(world, player) for player in state.players.values())
    return shown.replace(
        alarm=_alarm(world, state.verdict) if state.verdict else None,
        people=tuple(each.tap for each in squad if each.tap),
        squad=squad,
        line=tuple(_waiting_roll(world, pick) for pick in state.picks if pick.who),
        buttons=tuple(_buttons(world)),
        menu=tuple(_menu(world)),
        status=tuple(_rows(world)),
    )


def _waiting_roll(world: World, pick: Pick) -> WaitingRoll:
    dice = rolling.as_dice(world.rules(), world.pool_of(pick))
    return WaitingRoll(character=pick.who or "", name=world.name(pick.who), doing="Roll", dice=dice)


def portrait(player: Player) -> Portrait:
    return Portrait(seed=player.id)


def _tracks(world: World, who: str | None) -> tuple[Stat, ...]:
    """With nobody named, these are the table's tracks."""
    rules = world.rules(who)
    return tuple(
        Stat(label=track.label, value=world.level(rules, who, name) or 0, most=track.most)
        for name, track in rules.tracks.items()
        if track.shared == (who is None)
    )


def _about(world: World, who: str | None, shown: Spotlight) -> Spotlight:
    player = world.find(who)
    return shown.replace(who=player.name, who_stats=_tracks(world, who)) if player else shown


def _result(world: World, roll: Roll) -> Spotlight:
    rules = world.rules_of(roll)
    hurts = roll.pushes or any(due.id == roll.check_id for due in world.state.owed)
    tone = Tone.PLAIN if not roll.banes else Tone.BAD if hurts else Tone.WARNING
    has_banes = roll.banes or any(die.banes for die in rules.dice.values())
    banes = [Stat(label="Banes", value=roll.banes, tone=tone)] if has_banes else []
    shown = Spotlight(
        subject=roll.id,
        figure=str(roll.successes),
        caption="success" if roll.successes == 1 else "successes",
        tone=Tone.GOOD if roll.passed and not roll.fails else Tone.BAD,
        stats=(*banes, *_tracks(world, None)),
        doing=capitalised(throws.describe(world, roll)),
        consequences=(*(["The action fails"] if roll.fails else []), *roll.notes),
        odds=tuple(_push_odds(world, roll)),
    )
    if not rules.counts_only_banes(roll.faces):
        return shown
    return shown.replace(
        figure=str(roll.banes),
        caption="Bane" if roll.banes == 1 else "Banes",
        tone=Tone.BAD if roll.banes else Tone.GOOD,
        stats=_tracks(world, None),
    )


def _push_odds(world: World, roll: Roll) -> Iterator[Stat]:
    thrown = next(iter(throws.push_throws(world, roll)), None)
    if thrown is None:
        return
    rules = world.rules_of(roll)
    for needed in range(rules.needs, rules.needs + 3):
        chance = odds.success_if_pushed(rules, needed, roll.faces, thrown)
        if needed == rules.needs:
            yield Stat(label="Success if pushed", value=percent(chance), tone=Tone.GOOD)
        elif chance:
            yield Stat(label=f"{needed} or more if pushed", value=percent(chance))
    for cost in rules.costs.values():
        if not cost.gain and (
            risk := odds.bane_if_pushed(rules, cost.per_bane, roll.faces, thrown)
        ):
            yield Stat(label=f"Risk of {words.risk(cost)}", value=percent(risk), tone=Tone.WARNING)
    if (check := rules.check) is None:
        return
    risk = odds.bane_if_pushed(rules, check.on_bane, roll.faces, thrown)
    yield Stat(label=f"Risk of a {check.name} check", value=percent(risk), tone=Tone.WARNING)
    if check.rows:
        failing = throws.chance_of_failing(world, roll, thrown)
        yield Stat(label="Risk of failing it too", value=percent(risk * failing), tone=Tone.BAD)


def _pool(world: World, pick: Pick) -> Spotlight:
    shown, dice = Spotlight(subject="", is_pool=True), world.pool_of(pick)
    if not dice:
        notes = (f"Throw {throws.pool_in_words(world, pick)}",)
        return shown.replace(doing="Rolls next", consequences=notes)
    chances = odds.of_pool(world.rules(pick.who), dice)
    return shown.replace(
        figure=str(dice.total()),
        caption="die to throw" if dice.total() == 1 else "dice to throw",
        doing=throws.pool_in_words(world, pick),
        odds=tuple(Stat(label=label, value=percent(chance)) for label, chance in chances),
    )


def _alarm(world: World, verdict: Verdict) -> Alarm:
    passed, roll = verdict.grade == "passed", world.state.roll
    buttons: list[Button] = [_PLAYERS] if world.state.players and not passed else []
    effect = verdict.text
    if roll and roll.check_id == verdict.due and passed:
        effect = f"The roll stands: {counted(roll.successes, 'success', 'successes')}"
    if roll and roll.check_id == verdict.due and verdict.escalated:
        buttons.insert(0, Do(label="Already over it", action="was-over", entries={"roll": roll.id}))
    return Alarm(
        heading=verdict.heading,
        who=verdict.who,
        working=verdict.working,
        name=verdict.name,
        effect=effect,
        subject=verdict.due,
        tone=Tone.GOOD if passed else Tone.BAD,
        grade=Grade.MINOR if passed else Grade(verdict.grade),
        buttons=tuple(buttons),
    )


def _person(world: World, player: Player) -> Person:
    """A tap picks them. It opens their page if they are picked, or if a check is nobody's."""
    roll, picks = world.state.roll, world.state.picks
    unowned_check = roll and not world.find(roll.who) and light(world) is not Light.OFF
    unclear = unowned_check or (picks and picks[0].who == player.id)
    # With its top, a track would be drawn as health is: green when it is full.
    stats = tuple(stat.replace(most=None) for stat in _tracks(world, player.id)[:1])
    return Person(
        name=player.name,
        portrait=portrait(player),
        stats=stats,
        condition=player.effect.name if player.effect else "",
        tone=Tone.WARNING if player.effect else Tone.PLAIN,
        tap=_page_of(player) if unclear else do(player.name, "pick", player),
    )


def _page_of(player: Player) -> Go:
    return Go(label=player.name, page=f"player:{player.id}")


def _buttons(world: World) -> Iterator[Button]:
    state = world.state
    if state.roll:
        yield from _roll_buttons(world, state.roll)
    if state.picks:
        name = world.name(state.picks[0].who)
        label = f"{name}: cancel" if name and state.roll else "Cancel"
        entries = {"who": state.picks[0].who or ""}
        yield Do(label=label, action="unpick", entries={**entries}, place=Place.NEXT)
        yield _POOL.replace(entries={**entries})
    else:
        yield _POOL
    yield _PLAYERS if state.players or _tracks(world, None) else _ADD


def _roll_buttons(world: World, roll: Roll) -> Iterator[Button]:
    this, rules = {"roll": roll.id}, world.rules()
    thrown = rolling.count(rules, filter(rules.has, roll.faces))
    if claimant := world.claimant():
        yield do(f"That was {claimant.name}'s", "give", claimant, roll=roll.id).replace(
            place=Place.ACT
        )
    elif world.state.players:
        claimed = world.find(roll.who)
        label = "Someone else's roll" if claimed else "Whose roll?"
        yield Go(label=label, page="give", place=Place.MORE if claimed else Place.ACT)
    for name, variant in world.file.variants_for("roll").items():
        on = name in roll.variants
        if not (on or variant.suits(thrown)):
            continue
        label = f"Not: {variant.label}" if on else variant.label
        entries = {**this, "variant": name}
        yield Do(label=label, action="vary", entries={**entries, "on": not on}, place=Place.OPTION)
    if len(throws.push_throws(world, roll)) > 1:
        yield Fill(label="Extra dice", action="extra-dice", entries={**this})
    if actions.can_have_extra_push(world, roll):
        label = "Allow another push"
        yield Do(label=label, action="extra-push", entries={**this}, place=Place.MORE)


def _menu(world: World) -> Iterator[Button]:
    yield _PLAYERS
    yield _POOL
    if check := world.rules().check:
        yield Fill(label=f"{check.name} check", action="check")
    yield Go(label="Rules", page="rules")


def _rows(world: World) -> Iterator[Row]:
    if shared := _tracks(world, None):
        tap = Fill(label="The table", action="tracks")
        yield Row(title="The table", stats=shared, tap=tap, buttons=tuple(_steps(world, None))[:2])
    for player in world.state.players.values():
        yield Row(
            title=player.name,
            stats=_tracks(world, player.id),
            tags=_tags(world, player),
            tap=_page_of(player),
            buttons=tuple(_steps(world, player.id))[:2] if world.rules().check else (),
            tone=Tone.WARNING if player.effect else Tone.PLAIN,
            portrait=portrait(player),
        )


def _tags(world: World, player: Player) -> tuple[str, ...]:
    labels = [each.label for name, each in world.file.variants.items() if name in player.variants]
    return (*labels, *([player.effect.name] if player.effect else []))


def _steps(world: World, who: str | None) -> Iterator[Button]:
    for name, track in world.rules(who).tracks.items():
        for sign, by in (("−", -1), ("+", 1)) if track.shared == (who is None) else ():
            entries = {"who": who or "", "track": name}
            yield Do(label=f"{track.label} {sign}1", action="step", entries={**entries, "by": by})


@registry.page("players", by=SHARED_SCREENS)
def players(world: World, topic: str, actor: Actor) -> Page:
    text = "" if world.state.players else "Dice work with no players. Add one to keep tracks."
    section = Section(text=text, buttons=(_ADD,), rows=tuple(_rows(world)))
    return Page(title="Players", sections=(section,))


@registry.page("join", by=MAKER)
def join(world: World, topic: str, actor: Actor) -> Page:
    text = "The tray needs only a name. Your sheet stays on paper."
    return Page(title="New player", sections=(Section(text=text, buttons=(_ADD,)),))


@registry.page("player", by=WHOLE_TABLE, personal=True)
def player_page(world: World, topic: str, actor: Actor) -> Page:
    player, roll = world.player(topic), world.state.roll
    rolls: list[Button] = [
        do("Roll next", "pick", player).replace(to_table=True),
        fill(_POOL.label, "pool", player),
    ]
    if roll and roll.who != player.id:
        rolls.insert(0, do("That was my roll", "give", player, roll=roll.id).replace(to_table=True))
    if any(pick.who == player.id for pick in world.state.picks):
        rolls.append(do("Cancel my roll", "unpick", player))
    if check := world.rules(player.id).check:
        rolls.append(fill(f"{check.name} check", "check", player))
    stats, steps = _tracks(world, player.id), tuple(_steps(world, player.id))
    recover = (do(f"Over {player.effect.name}", "recover", player),) if player.effect else ()
    tracks = Section(text=joined(*_tags(world, player)), stats=stats, buttons=(*steps, *recover))
    if len(stats) > 1:
        # A row for each track keeps its two keys together.
        rows = (
            Row(title=f"{stat.label} {stat.value}", buttons=(less, more))
            for stat, less, more in zip(stats, steps[::2], steps[1::2], strict=True)
        )
        tracks = tracks.replace(stats=(), buttons=recover, rows=tuple(rows))
    upkeep: list[Button] = [fill("Set tracks", "tracks", player)] if stats else []
    upkeep += [fill("Edit", "edit", player), fill("Remove", "remove", player)]
    return Page(
        title=player.name,
        sections=(
            Section(buttons=tuple(rolls)),
            tracks,
            Section(buttons=tuple(upkeep)),
        ),
    )


@registry.page("give", by=GM_OR_KIOSK)
def give(world: World, topic: str, actor: Actor) -> Page:
    if (roll := world.state.roll) is None:
        raise Refusal("That roll is no longer open.")
    names = {each.id: each.name for each in world.state.players.values()} | {"": "Nobody's"}
    buttons = tuple(
        Do(label=name, action="give", entries={"who": who, "roll": roll.id}, to_table=True)
        for who, name in names.items()
        if who != (roll.who or "")
    )
    text = counted(roll.successes, "success", "successes")
    return Page(title="Whose roll?", sections=(Section(text=text, buttons=buttons),))


@registry.page("rules", by=WHOLE_TABLE)
def rules_page(world: World, topic: str, actor: Actor) -> Page:
    rules = world.rules()
    variants = [Fill(label="Variants", action="variants")] * bool(world.file.variants_for("table"))
    rows = [Row(title=title, note=note) for title, note in words.summary(rules)]
    rows += [
        Row(title=each.label, note=each.note, tags=("On",) if name in world.state.variants else ())
        for name, each in world.file.variants.items()
    ]
    sections = [Section(text=rules.about, buttons=tuple(variants), rows=tuple(rows))]
    if check := rules.check:
        table = (
            Row(title=f"{total}: {row.name}", note=row.text, tags=("Action fails",) * row.fails)
            for total, row in sorted(check.rows.items())
        )
        sections.append(Section(title=check.name, rows=tuple(table)))
    return Page(title=rules.title, sections=tuple(sections))

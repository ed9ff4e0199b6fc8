"""Provides the Shift Ledger: the campaign's clock, duties, housing and weekly bills (§25, §30)."""

from appliance.games.forms import Option
from appliance.games.game import Refusal
from appliance.games.kit.action_registry import Registry
from appliance.games.kit.buttons import fill
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.model_fields import ask_fields
from appliance.games.kit.wording import counted
from appliance.games.roles import GM_OR_KIOSK, SHARED_SCREENS, Actor
from appliance.games.views import Do, Fill, Page, Row, Section, Stat, Tone
from appliance.games.zero_engine.gm.table_schema import GM_TABLES
from appliance.games.zero_engine.rules import clock
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state.events import Event
from appliance.games.zero_engine.state.gm import Rostered
from appliance.games.zero_engine.state.sheets import Operative
from appliance.games.zero_engine.tables.durations import DAY, SHIFT, WEEK
from appliance.games.zero_engine.ui.common import (
    Decision,
    clock_entries,
    confirm_if_it_ends_a_fight,
    in_credits,
    names,
    outcome_or_broken_warning,
    refuse_if_time_passed,
    squad_names,
    start_for_operative,
)

registry = Registry[World, Event]()

SHIFTS = ("Night", "Morning", "Day", "Evening")
MOST_SHIFTS = 4 * WEEK // SHIFT
OWN_RENT = "Other"
USUAL_HOUSING = "Downtown"
_TIERS = [
    Option(value=name, label=name, note=in_credits(rent))
    for name, rent in GM_TABLES.housing.items()
]


@registry.action("gm/shifts", "Let shifts pass", by=GM_OR_KIOSK, submit="Advance")
def _advance(world: World, form: FormBuilder) -> Decision:
    refuse_if_time_passed(world, form)
    shifts = form.number("shifts", "Shifts", 1, 1, MOST_SHIFTS)
    out = OutcomeBuilder(world, form.dice)
    clock.pass_time(out, shifts * SHIFT)
    now = clock.time_of_day(out.state.minute)
    out.note(f"It is {now}")
    return outcome_or_broken_warning(out, form, f"{counted(shifts, 'shift')} later: {now}")


@registry.action("gm/housing", "Each week", by=GM_OR_KIOSK, submit="Save", edits=True)
def _housing(world: World, form: FormBuilder) -> Decision:
    out, operative = start_for_operative(world, form)
    tier = form.pick("tier", "Housing", [*_TIERS, OWN_RENT], _tier(operative))
    weekly = operative.weekly
    if tier == OWN_RENT:
        weekly = ask_fields(form, weekly, "rent")
    weekly = ask_fields(form, weekly, "salary", "subscriptions", "other")
    weekly = weekly.replace(rent=GM_TABLES.housing.get(tier, weekly.rent))
    lad = form.switch("lad", f"LAD cover, {in_credits(clock.LAD_PREMIUM)}", operative.lad)
    out.edit(operative.id, weekly=weekly, lad=lad, bills_chosen=True)
    net = f"{in_credits(_net(out.world.operative(operative.id)))} a week"
    form.preview(net)
    return out.outcome(f"{operative.name}: {net}", who=operative.id)


def bills_buttons(world: World) -> tuple[Fill, ...]:
    """Return the button that asks about rent and LAD, while anyone has still to be asked."""
    button = Fill(label="Rent and LAD?", action="gm/squad-bills", tone=Tone.WARNING)
    return (button,) if any(map(clock.has_no_bills_yet, world.squad)) else ()


@registry.action("gm/squad-bills", "Rent and LAD, each week", by=GM_OR_KIOSK, submit="Sign")
def _squad_bills(world: World, form: FormBuilder) -> Decision:
    squad = squad_names(world)
    unasked = names(each for each in world.squad if clock.has_no_bills_yet(each))
    tier = form.pick("tier", "Housing", _TIERS, USUAL_HOUSING)
    lad = form.switch("lad", f"LAD cover, {in_credits(clock.LAD_PREMIUM)}", default=True)
    chosen = form.several("who", "Who", squad, unasked)
    if not chosen:
        raise Refusal("Choose who signs.")
    out = OutcomeBuilder(world, form.dice)
    for who in chosen:
        weekly = world.operative(who).weekly.replace(rent=GM_TABLES.housing[tier])
        out.edit(who, weekly=weekly, lad=lad, bills_chosen=True)
    cost = in_credits(GM_TABLES.housing[tier] + clock.LAD_PREMIUM * lad)
    terms = f"{tier}, {'with' if lad else 'no'} LAD: {cost} a week each"
    out.note(terms)
    form.preview(terms, "Life After Death brings back the dead. Without it, death is final.")
    return out.outcome(f"{', '.join(squad[who] for who in chosen)}: {terms}")


@registry.action("gm/duties", "Duty schedule", by=GM_OR_KIOSK, submit="Save", edits=True)
def _duties(world: World, form: FormBuilder) -> Decision:
    out, operative = start_for_operative(world, form)
    for shift, name in enumerate(SHIFTS):
        was = _duty(world, operative, shift)
        if (duty := form.pick(name.lower(), name, GM_TABLES.duties, was)) != was:
            out.add(Rostered(who=operative.id, shift=shift, duty=duty))
    return out.outcome(f"{operative.name}'s duties set", who=operative.id)


def _tier(operative: Operative) -> str:
    tiers = (name for name, rent in GM_TABLES.housing.items() if rent == operative.weekly.rent)
    return next(tiers, OWN_RENT)


def _net(operative: Operative) -> int:
    return sum(amount for _, amount, _ in clock.standing_orders(operative))


def _duty(world: World, operative: Operative, shift: int) -> str:
    return world.state.gm.duties.get(operative.id, {}).get(shift, GM_TABLES.duties[0])


@registry.page("gm/shifts", by=SHARED_SCREENS)
def _ledger(world: World, _: str, __: Actor) -> Page:
    minute = world.state.minute
    shift = minute % DAY // SHIFT
    to_bills = WEEK // SHIFT - minute % WEEK // SHIFT

    at = clock_entries(world)

    def advance(label: str, shifts: int) -> Do | Fill:
        button = Do(label=label, action="gm/shifts", entries=at | {"shifts": shifts})
        return confirm_if_it_ends_a_fight(registry, world, button, shifts * SHIFT)

    now = Section(
        title=clock.time_of_day(minute),
        stats=(
            Stat(label="Week", value=minute // WEEK + 1),
            Stat(label="Shift", value=SHIFTS[shift]),
            Stat(label="Bills in", value=counted(to_bills, "shift")),
        ),
        buttons=(
            advance("Next shift", 1),
            advance("Next day", len(SHIFTS)),
            Fill(label="End of week", action="gm/shifts", entries=at | {"shifts": to_bills}),
            Fill(label="Rest", action="rest", entries=at),
            *bills_buttons(world),
        ),
    )
    rows = tuple(_row(world, operative, shift) for operative in world.squad)
    return Page(title="Shift Ledger", sections=(now, Section(rows=rows)))


def _row(world: World, operative: Operative, shift: int) -> Row:
    net = _net(operative)
    short = operative.credits + net < 0
    return Row(
        title=operative.name,
        note=_duty(world, operative, shift),
        stats=(
            Stat(label="Housing", value=_tier(operative)),
            Stat(label="A week", value=in_credits(net), tone=Tone.BAD if short else Tone.PLAIN),
            Stat(label="Credits", value=in_credits(operative.credits)),
        ),
        tags=(*(["LAD"] if operative.lad else []), *(["Cannot pay"] if short else [])),
        buttons=(
            fill("Housing and bills", "gm/housing", operative),
            fill("Duties", "gm/duties", operative),
        ),
    )

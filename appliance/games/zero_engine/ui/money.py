"""Declares an operative's ledger page and its actions (§24, §25)."""

from appliance.games.game import Refusal
from appliance.games.kit.action_registry import Registry
from appliance.games.kit.buttons import fill
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.wording import joined, signed
from appliance.games.roles import GM_OR_KIOSK, OWNER, WHOLE_TABLE, Actor
from appliance.games.views import Button, Page, Row, Section, Stat, Tone
from appliance.games.zero_engine.rules import clock, inventory
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state import events as e
from appliance.games.zero_engine.state.sheets import MOST_CREDITS
from appliance.games.zero_engine.tables.vocabulary import Account
from appliance.games.zero_engine.ui.common import Decision, start_for_operative

MOST_SUM = 1_000_000

_INCOME = (Account.OTHER, Account.SALARY, Account.BPN)
_EXPENSES = (Account.OTHER, *(each for each in Account if each not in _INCOME))

registry = Registry[World, e.Event]()


@registry.page("money", by=WHOLE_TABLE)
def money(world: World, topic: str, actor: Actor) -> Page:
    operative = world.operative(topic)
    stats = (
        Stat(label="Credits", value=operative.credits),
        Stat(label="Debt", value=operative.debt, tone=Tone.BAD if operative.debt else Tone.PLAIN),
        Stat(label="SCL", value=operative.scl),
        Stat(label="LAD", value="Covered" if operative.lad else "None"),
    )
    buttons: list[Button] = [
        fill("Earn", "earn", operative),
        fill("Spend", "spend", operative),
        fill("Each week", "gm/housing", operative),
        fill("Set figures", "balance", operative),
    ]
    if operative.credits and any(each is not operative for each in world.squad):
        buttons.insert(
            2, fill("Give credits", "give-credits", operative, had=str(operative.credits))
        )
    if operative.debt and operative.credits:
        buttons.insert(0, fill("Repay debt", "repay", operative))
    lines = tuple(
        Row(
            title=line.note or line.account.label,
            note=joined(line.account.label, clock.time_of_day(line.minute)),
            tags=(f"{signed(line.amount)}c",),
        )
        for line in reversed(operative.ledger)
    )
    totals = tuple(
        Stat(label=account.label, value=signed(total))
        for account, total in operative.totals.items()
    )
    sections = [Section(stats=stats, buttons=tuple(buttons))]
    if lines:
        sections += [Section(title="All time", stats=totals), Section(title="Ledger", rows=lines)]
    return Page(title=f"Money: {operative.name}", sections=tuple(sections))


@registry.action("earn", "Income", by=GM_OR_KIOSK, submit="Book it")
def earn(world: World, form: FormBuilder) -> Decision:
    return _post(world, form, _INCOME, 1)


@registry.action("spend", "Expense", by=OWNER, submit="Book it")
def spend(world: World, form: FormBuilder) -> Decision:
    return _post(world, form, _EXPENSES, -1)


def _post(world: World, form: FormBuilder, accounts: tuple[Account, ...], sign: int) -> Decision:
    out, operative = start_for_operative(world, form)
    amount = sign * form.number("amount", "Credits", 50, 1, MOST_SUM)
    account = form.choose("account", "Under", accounts)
    note = form.words("note", "Note")
    inventory.need_room_for(operative, amount)
    out.post(operative.id, account, amount, note)
    after = out.world.operative(operative.id)
    form.preview(
        f"Leaves {after.credits:,}c" + (f" and {after.debt:,}c of debt" if after.debt else "")
    )
    return out.outcome(f"{operative.name}: {signed(amount)}c, {account.label}", who=operative.id)


@registry.action("repay", "Repay debt", by=OWNER, submit="Repay")
def repay(world: World, form: FormBuilder) -> Decision:
    out, operative = start_for_operative(world, form)
    most = min(operative.credits, operative.debt)
    if not most:
        raise Refusal("There is no debt, or nothing to repay it with.")
    amount = form.number("amount", "Credits", most, 1, most)
    note = f"{amount:,}c of debt repaid"
    out.add(
        e.Posted(who=operative.id, account=Account.OTHER, credits=-amount, debt=-amount, note=note)
    )
    return out.outcome(f"{operative.name}: {note}", who=operative.id)


@registry.action("balance", "Money", by=GM_OR_KIOSK, submit="Save", edits=True)
def balance(world: World, form: FormBuilder) -> Decision:
    """Corrections go through the ledger, so that it still adds up."""
    out, operative = start_for_operative(world, form)
    credits = (
        form.number("credits", "Credits", operative.credits, 0, MOST_CREDITS) - operative.credits
    )
    debt = form.number("debt", "Debt", operative.debt, 0, MOST_CREDITS) - operative.debt
    out.edit(operative.id, scl=form.number("scl", "SCL", operative.scl, 1, 10))
    if credits or debt:
        note = "Correction"
        out.add(
            e.Posted(who=operative.id, account=Account.OTHER, credits=credits, debt=debt, note=note)
        )
    return out.outcome(f"{operative.name}'s money is corrected", who=operative.id)

"""Provides Credit Distribution and the Finance Ledger (§24, §30)."""

from collections import Counter

from appliance.games.forms import Entries
from appliance.games.game import Refusal
from appliance.games.kit.action_registry import Registry
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.wording import joined
from appliance.games.roles import GM_OR_KIOSK, SHARED_SCREENS, TRAY, Actor
from appliance.games.views import Fill, Go, Page, Row, Section, Stat, Tone
from appliance.games.zero_engine.gm.bpns import MOST_REWARD, known_bpn, known_bpns
from appliance.games.zero_engine.rules import inventory
from appliance.games.zero_engine.rules.clock import time_of_day
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state.events import Closed, Event, Posted
from appliance.games.zero_engine.state.gm import Bpn, BpnEdited, SquadLine, TaxReported
from appliance.games.zero_engine.state.sheets import Operative
from appliance.games.zero_engine.tables.vocabulary import Account
from appliance.games.zero_engine.ui.common import Decision, in_credits, squad_names

registry = Registry[World, Event]()

_INCOME = (Account.BPN, Account.SALARY, Account.OTHER)


def pay_out_button(world: World) -> Fill:
    """Return the menu's button, which also completes the BPN that it pays."""
    due = _payable(world)
    entries: Entries = {"bpn": due[0].id, "complete": True} if due else {}
    return Fill(label="Pay out", action="gm/pay", entries=entries)


def _payable(world: World) -> list[Bpn]:
    """List the unpaid BPNs that are Complete, and then the Active ones, each newest first."""
    unpaid = [bpn for bpn in known_bpns(world, TRAY) if not bpn.paid]
    return [bpn for status in ("Complete", "Active") for bpn in unpaid if bpn.status == status]


@registry.action("gm/pay", "Credit Distribution", by=GM_OR_KIOSK, submit="Pay")
def _pay(world: World, form: FormBuilder) -> Decision:
    bpn = _unpaid_bpn(world, form)
    shares = _ask_shares(world, form, bpn.reward if bpn else 1000)
    account = Account.BPN if bpn else form.choose("account", "Booked as", _INCOME)
    note = bpn.code if bpn else form.words("note", "For")
    indebted = any(world.operative(who).debt for who in shares)
    settle = indebted and form.switch("settle", "Pay off debts first", default=True)
    if not any(shares.values()):
        raise Refusal("Choose who is paid, and how much.")

    out = OutcomeBuilder(world, form.dice)
    out.add(Closed())
    for who, share in shares.items():
        _pay_one(out, world.operative(who), share, account, note, settle)
    if bpn:
        out.add(BpnEdited(id=bpn.id, fields={"status": "Paid"}))
    total = in_credits(sum(shares.values()))
    if bpn and sum(shares.values()) != bpn.reward:
        form.preview(
            f"This is {total} on a reward of {in_credits(bpn.reward)}. It is paid only once."
        )
    if bpn and bpn.status == "Active":
        form.preview(f"This completes “{bpn.title}”.")
    form.preview(*out.notes)
    return out.outcome(f"{total} paid out{f' for {note}' if note else ''}")


def _unpaid_bpn(world: World, form: FormBuilder) -> Bpn | None:
    if not form.has("bpn"):
        return None
    bpn = known_bpn(world, form.given("bpn"), form.actor)
    completing = form.has("complete") and bpn in (due := _payable(world))
    if completing and len(due) > 1:
        form.pick("bpn", "BPN", {each.id: each.title for each in due})
    if bpn.paid:
        raise Refusal(f"{bpn.code} is already paid.")
    if bpn.status != "Complete" and not completing:
        raise Refusal(f"{bpn.code} is {bpn.status}. Only a Complete BPN is paid out.")
    form.title = f"Pay out {bpn.code}"
    return bpn


def _ask_shares(world: World, form: FormBuilder, usual: int) -> dict[str, int]:
    squad = squad_names(world)
    paid = form.several("who", "Who", squad, default=squad)
    if form.pick("split", "Split", {"evenly": "Evenly", "itemised": "Itemised"}) == "evenly":
        return _evenly(form.number("total", "Total", usual, 0, MOST_REWARD), paid)
    return {
        who: form.number(f"share-{who}", squad[who], share, 0, MOST_REWARD)
        for who, share in _evenly(usual, paid).items()
    }


def _evenly(total: int, paid: tuple[str, ...]) -> dict[str, int]:
    """Odd credits go to the first in the squad, so that none is lost."""
    return {who: total // len(paid) + (place < total % len(paid)) for place, who in enumerate(paid)}


def _pay_one(
    out: OutcomeBuilder, operative: Operative, share: int, account: Account, note: str, settle: bool
) -> None:
    who = operative.id
    repaid = min(operative.debt, share) if settle else 0
    inventory.need_room_for(operative, share - repaid)
    if share:
        out.add(Posted(who=who, account=account, credits=share - repaid, debt=-repaid, note=note))
    parts = [f"{operative.name}: {in_credits(share)}"]
    if account is Account.BPN:
        # The tax was charged shot by shot (§15). It is shown here, and never charged again.
        tax = max(0, _tax(operative) - out.state.gm.tax_reported.get(who, 0))
        out.add(TaxReported(who=who, amount=tax))
        if tax:
            parts.append(
                f"Bullet Tax already paid {in_credits(tax)}, net {in_credits(share - tax)}"
            )
    if repaid:
        parts.append(f"{in_credits(repaid)} goes to debt")
    out.note(joined(*parts))


def _tax(operative: Operative) -> int:
    return -operative.totals.get(Account.BULLET_TAX, 0)


@registry.page("gm/finance", by=SHARED_SCREENS)
def _ledger(world: World, _: str, __: Actor) -> Page:
    gm, squad = world.state.gm, world.state.operatives.values()
    totals = Counter(gm.removed_totals)
    for operative in squad:
        totals.update(operative.totals)
    return Page(
        title="Finance Ledger",
        sections=(
            Section(
                stats=_balance(sum(op.credits for op in squad), sum(op.debt for op in squad)),
                buttons=(Fill(label="Credit Distribution", action="gm/pay"),),
            ),
            Section(title="Operatives", rows=tuple(map(_account_row, squad))),
            Section(
                title="The squad's income and expenses",
                text="" if totals else "No money has moved yet.",
                stats=tuple(_signed(each.label, totals[each]) for each in Account if totals[each]),
                rows=tuple(_line_row(world, each) for each in reversed(gm.ledger)),
            ),
        ),
    )


def _balance(credits: int, debt: int) -> tuple[Stat, ...]:
    return (
        Stat(label="Credits", value=in_credits(credits)),
        Stat(label="Debt", value=in_credits(debt), tone=Tone.BAD if debt else Tone.PLAIN),
    )


def _account_row(operative: Operative) -> Row:
    tax = Stat(label="Bullet Tax paid", value=in_credits(_tax(operative)))
    return Row(
        title=operative.name,
        stats=(*_balance(operative.credits, operative.debt), tax),
        tags=("Dead",) if operative.dead else (),
        tap=Go(label=operative.name, page=f"money:{operative.id}"),
    )


def _line_row(world: World, booked: SquadLine) -> Row:
    line, name = booked.line, world.name(booked.who) or booked.name
    about = (time_of_day(line.minute), line.account.label, line.note)
    return Row(
        title=f"{name}: {'+' if line.amount > 0 else ''}{in_credits(line.amount)}",
        note=joined(*about),
        tone=Tone.GOOD if line.amount > 0 else Tone.PLAIN,
    )


def _signed(label: str, amount: int) -> Stat:
    return Stat(label=label, value=in_credits(amount), tone=Tone.GOOD if amount > 0 else Tone.PLAIN)

"""Words the company's documents: invoices, pay slips, briefs, debriefs and recaps (§28, §30)."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from appliance.games.kit.wording import counted, joined
from appliance.games.views import Document, Item, Itemised, Photo
from appliance.games.zero_engine.rules import calls, turn_order
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state import events as e
from appliance.games.zero_engine.state.campaign import Fight
from appliance.games.zero_engine.state.gm import Bpn, BpnEdited, TaxReported
from appliance.games.zero_engine.state.papers import Handout
from appliance.games.zero_engine.state.tallies import NotableRoll, Tally, roll_of
from appliance.games.zero_engine.ui.common import in_credits

_COMPANY = "SLA Industries"


def fight_invoice(id_: str, world: World, fight: Fight) -> Document:
    tally = fight.tally
    enemies = (world.state.npcs.get(place.who) for place in fight.order)
    down = sum(npc is not None and not npc.hidden and world.is_out(npc) for npc in enemies)
    rounds = counted(turn_order.round_of(world, fight), "round")
    return Document(
        id=id_,
        issuer=_COMPANY,
        kind="Invoice",
        title=f"{counted(down, 'enemy', 'enemies')} down in {rounds}",
        figure=in_credits(sum(tally.bullet_tax.values())),
        caption="Bullet Tax, already paid",
        parts=_filled(_kills(world, tally), *_costs(world, tally)),
        stamp="Fight won",
        small_print="The company thanks you for your custom.",
    )


def pay_slip(id_: str, world: World, events: Sequence[e.Event]) -> Document:
    """Itemise the events of one pay-out."""
    paid = [event for event in events if isinstance(event, e.Posted)]
    tax = {event.who: event.amount for event in events if isinstance(event, TaxReported)}
    shares = {each.who: each.credits - each.debt for each in paid}
    total, total_tax = sum(shares.values()), sum(tax.values())
    bpns = (world.state.gm.bpns.get(each.id) for each in events if isinstance(each, BpnEdited))
    job = next((bpn.title for bpn in bpns if bpn), "")
    net = (Item(label="Pay less Bullet Tax", amount=in_credits(total - total_tax)),)
    return Document(
        id=id_,
        issuer=_COMPANY,
        kind="Payday",
        title=job or paid[0].note or paid[0].account.label,
        figure=in_credits(total),
        caption="paid to the squad",
        parts=_filled(
            _in_credits("Pay", world, shares),
            _in_credits("Of which, to debts", world, {each.who: -each.debt for each in paid}),
            _in_credits("Bullet Tax, already paid", world, tax),
            Itemised(title="Net", items=net if total_tax else ()),
        ),
        stamp="Paid",
        small_print="Queries are billed by the minute.",
    )


def brief(id_: str, bpn: Bpn) -> Document:
    return Document(
        id=id_,
        issuer=_COMPANY,
        kind=f"{bpn.colour} BPN",
        title=bpn.title,
        figure=in_credits(bpn.reward),
        caption="on completion",
        text=bpn.brief,
        parts=_filled(
            Itemised(title="Objectives", items=tuple(Item(label=each) for each in bpn.objectives))
        ),
        stamp="Issued",
        small_print=joined(bpn.code, bpn.department),
    )


def debrief(id_: str, bpn: Bpn, remarks: str) -> Document:
    met = [each in bpn.met for each in bpn.objectives]
    items = (
        Item(label=objective, amount="Met" if is_met else "Not met")
        for objective, is_met in zip(bpn.objectives, met, strict=True)
    )
    return Document(
        id=id_,
        issuer=_COMPANY,
        kind="Debrief",
        title=bpn.title,
        figure=f"{sum(met)} of {len(met)}" if met else "",
        caption="objectives met" if met else "",
        text=remarks,
        parts=_filled(Itemised(title="Objectives", items=tuple(items))),
        stamp="Failed" if bpn.status == "Failed" else "Complete",
        small_print=joined(bpn.code, bpn.department),
    )


def handout(id_: str, written: Handout) -> Document:
    return Document(
        id=id_,
        issuer=_COMPANY,
        kind=written.kind,
        title=written.title,
        text=written.text,
        small_print="Company property. Reading it is recorded.",
    )


def recap(world: World, title: str) -> Document:
    tally, number = world.state.evening, world.state.papers.episodes + 1
    best = [*tally.best.values()][:1]
    best_roll = (Item(label=_about(world, roll), amount=_successes(roll)) for roll in best)
    kills = sum(len(roll.downed) for roll in tally.kills.values())
    return Document(
        id=f"episode-{number}",
        issuer=_COMPANY,
        kind=f"Episode {number}",
        title=title or "Tonight's broadcast",
        figure=str(kills),
        caption="kill" if kills == 1 else "kills",
        parts=_filled(
            _kills(world, tally),
            Itemised(title="Best roll", items=tuple(best_roll)),
            *_costs(world, tally),
        ),
        photos=tuple(_photos(world, tally)),
        stamp="Aired",
        small_print="Company property. All throws are recorded.",
        is_recap=True,
    )


def _kills(world: World, tally: Tally) -> Itemised:
    by_killer = defaultdict[str, list[str]](list)
    for roll in tally.kills.values():
        by_killer[_name(world, roll.intent.who)] += roll.downed
    ranked = sorted(by_killer.items(), key=lambda each: -len(each[1]))
    items = (Item(label=f"{who}: {', '.join(down)}", amount=str(len(down))) for who, down in ranked)
    return Itemised(title="Kills", items=tuple(items))


def _costs(world: World, tally: Tally) -> Iterator[Itemised]:
    panics = (
        Item(label=_name(world, each.who), amount=each.result) for each in tally.panics.values()
    )
    yield Itemised(title="Panics", items=tuple(panics))
    yield _in_credits("Bullet Tax", world, tally.bullet_tax)
    shown_off = ((who, dice) for who, dice in tally.showing_off.items() if dice > 0)
    items = (Item(label=_name(world, who), amount=f"+{dice}") for who, dice in shown_off)
    yield Itemised(title="Showing Off", items=tuple(items))


def _photos(world: World, tally: Tally) -> Iterator[Photo]:
    """Yield the best roll, the last kill and the last Panic, each roll once."""
    captions: dict[str, str] = {}
    for id_, roll in [*tally.best.items()][:1]:
        captions[id_] = f"{_name(world, roll.intent.who)}: {_successes(roll)}"
    for id_, roll in [*tally.kills.items()][-1:]:
        captions.setdefault(id_, f"{_name(world, roll.intent.who)} downs {roll.downed[0]}")
    for id_, panic in [*tally.panics.items()][-1:]:
        captions.setdefault(roll_of(id_), f"{_name(world, panic.who)}: {panic.result}")
    for id_, caption in captions.items():
        if picture := tally.pictures.get(id_):
            yield Photo(picture=picture, caption=caption)


def _in_credits(title: str, world: World, amounts: Mapping[str, int]) -> Itemised:
    items = (
        Item(label=_name(world, who), amount=in_credits(amount))
        for who, amount in amounts.items()
        if amount
    )
    return Itemised(title=title, items=tuple(items))


def _filled(*parts: Itemised) -> tuple[Itemised, ...]:
    return tuple(part for part in parts if part.items)


def _name(world: World, who: str | None) -> str:
    return world.name(who) or "Someone"


def _about(world: World, roll: NotableRoll) -> str:
    return joined(_name(world, roll.intent.who), calls.short_name(roll.intent), by=", ")


def _successes(roll: NotableRoll) -> str:
    return counted(roll.successes, "success", "successes")

"""Defines what the GM's tools store, and the events that change it."""

from collections import Counter
from collections.abc import Callable
from typing import Any, Literal, TypeVar, assert_never

from pydantic import JsonValue, model_validator

from appliance.games.values import Value
from appliance.games.zero_engine.state.sheets import LedgerLine, Operative
from appliance.games.zero_engine.tables.vocabulary import Account

Dial = Literal["clock", "heat", "collateral", "pressure"]
Status = Literal["Draft", "Active", "Complete", "Failed", "Paid"]

MOST_DIAL = 10
SQUAD_LEDGER_LINES = 30

V = TypeVar("V")


class Opposition(Value):
    """Holds settings for the Group Generator."""

    group: str
    threat: int


class Bpn(Value):
    """A BPN is a Blueprint News file (§28). Only the GM sees a draft, or any file's dossier."""

    id: str
    code: str
    colour: str
    title: str
    department: str = ""
    brief: str = ""
    objectives: tuple[str, ...] = ()
    met: tuple[str, ...] = ()
    reward: int = 0
    status: Status = "Draft"
    dossier: str = ""
    opposition: Opposition | None = None
    paid: bool = False
    """Its status has once been Paid. No edit clears this."""

    @model_validator(mode="before")
    @classmethod
    def _remember_payment(cls, fields: Any) -> Any:
        is_paid = isinstance(fields, dict) and fields.get("status") == "Paid"
        return fields | {"paid": True} if is_paid else fields


class Operation(Value):
    name: str
    segments: int
    secret: bool = False
    dials: dict[Dial, int] = {}

    def most(self, dial: Dial) -> int:
        return self.segments if dial == "clock" else MOST_DIAL

    def reading(self, dial: Dial) -> int:
        return min(max(self.dials.get(dial, 0), 0), self.most(dial))


class Cache(Value):
    id: str
    name: str
    contents: dict[str, int]
    found: bool = False


class SquadLine(Value):
    """A line of the squad's ledger holds a name, because the operative may be removed."""

    who: str
    name: str
    line: LedgerLine


class GmState(Value):
    bpns: dict[str, Bpn] = {}
    operation: Operation | None = None
    caches: dict[str, Cache] = {}
    duties: dict[str, dict[int, str]] = {}
    """They are listed by operative, and then by shift of the day."""
    tax_reported: dict[str, int] = {}
    """Earlier pay-outs have shown this much of each operative's Bullet Tax."""
    ledger: tuple[SquadLine, ...] = ()
    """Only the latest lines are kept, in the order of booking."""
    stress_shed: dict[str, int] = {}
    """The GM last named this much Stress for each length of rest."""
    removed_totals: dict[Account, int] = {}
    """These are the totals of operatives who were removed from the campaign."""

    def with_latest_line_of(self, operative: Operative) -> "GmState":
        line = SquadLine(who=operative.id, name=operative.name, line=operative.ledger[-1])
        return self.replace(ledger=(*self.ledger, line)[-SQUAD_LEDGER_LINES:])

    def with_totals_of(self, removed: Operative) -> "GmState":
        totals = Counter(self.removed_totals)
        totals.update(removed.totals)
        return self.replace(removed_totals=dict(totals))


class BpnFiled(Value):
    type: Literal["gm.bpn-filed"] = "gm.bpn-filed"
    bpn: Bpn


class BpnEdited(Value):
    type: Literal["gm.bpn-edited"] = "gm.bpn-edited"
    id: str
    fields: dict[str, JsonValue]


class OperationSet(Value):
    """Begins an operation or alters its terms, leaving the dials alone. None ends it."""

    type: Literal["gm.operation-set"] = "gm.operation-set"
    operation: Operation | None


class DialTurned(Value):
    type: Literal["gm.dial-turned"] = "gm.dial-turned"
    dial: Dial
    by: int


class CacheStocked(Value):
    type: Literal["gm.cache-stocked"] = "gm.cache-stocked"
    cache: Cache


class CacheOpened(Value):
    """The squad has found it, and takes these out."""

    type: Literal["gm.cache-opened"] = "gm.cache-opened"
    id: str
    taken: dict[str, int] = {}


class Discarded(Value):
    type: Literal["gm.discarded"] = "gm.discarded"
    id: str


class Rostered(Value):
    type: Literal["gm.rostered"] = "gm.rostered"
    who: str
    shift: int
    duty: str


class TaxReported(Value):
    type: Literal["gm.tax-reported"] = "gm.tax-reported"
    who: str
    amount: int


class StressShedNamed(Value):
    type: Literal["gm.stress-shed-named"] = "gm.stress-shed-named"
    length: str
    stress: int


GmEvent = (
    BpnFiled
    | BpnEdited
    | OperationSet
    | DialTurned
    | CacheStocked
    | CacheOpened
    | Discarded
    | Rostered
    | TaxReported
    | StressShedNamed
)


def apply(gm: GmState, event: GmEvent) -> GmState:
    match event:
        case BpnFiled(bpn=bpn):
            return gm.replace(bpns=gm.bpns | {bpn.id: bpn})
        case BpnEdited(fields=fields):
            return gm.replace(bpns=_amended(gm.bpns, event.id, lambda bpn: bpn.updated(fields)))
        case OperationSet(operation=operation):
            if operation and gm.operation:
                operation = operation.replace(dials=gm.operation.dials)
            return gm.replace(operation=operation)
        case DialTurned(dial=dial, by=by):
            return gm.replace(operation=gm.operation and _turned(gm.operation, dial, by))
        case CacheStocked(cache=cache):
            return gm.replace(caches=gm.caches | {cache.id: cache})
        case CacheOpened(taken=taken):
            return gm.replace(caches=_amended(gm.caches, event.id, lambda c: _opened(c, taken)))
        case Discarded(id=gone):
            return gm.replace(bpns=_without(gm.bpns, gone), caches=_without(gm.caches, gone))
        case Rostered(who=who, shift=shift, duty=duty):
            return gm.replace(duties=gm.duties | {who: gm.duties.get(who, {}) | {shift: duty}})
        case TaxReported(who=who, amount=amount):
            reported = gm.tax_reported.get(who, 0) + amount
            return gm.replace(tax_reported=gm.tax_reported | {who: reported})
        case StressShedNamed(length=length, stress=stress):
            return gm.replace(stress_shed=gm.stress_shed | {length: stress})
        case _:
            assert_never(event)


def _turned(operation: Operation, dial: Dial, by: int) -> Operation:
    dials = operation.dials | {dial: operation.reading(dial) + by}
    return operation.replace(dials=dials)


def _opened(cache: Cache, taken: dict[str, int]) -> Cache:
    left = dict(Counter(cache.contents) - Counter(taken))
    return cache.replace(found=True, contents=left)


def _amended(things: dict[str, V], key: str, amend: Callable[[V], V]) -> dict[str, V]:
    return things | {key: amend(things[key])} if key in things else things


def _without(things: dict[str, V], gone: str) -> dict[str, V]:
    return {key: thing for key, thing in things.items() if key != gone}

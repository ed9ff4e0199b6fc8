"""Stocks gear caches, and hands out what is in them (§30)."""

from collections import Counter

from appliance.games.forms import Entries
from appliance.games.game import Refusal
from appliance.games.kit.action_registry import Registry
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.roles import GM_ONLY, GM_OR_KIOSK, SHARED_SCREENS, Actor
from appliance.games.views import Button, Do, Fill, Page, Row, Section, Tone
from appliance.games.zero_engine.gm.table_schema import GM_TABLES
from appliance.games.zero_engine.rules import harm, inventory
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state.events import Event
from appliance.games.zero_engine.state.gm import Cache, CacheOpened, CacheStocked, Discarded
from appliance.games.zero_engine.state.sheets import CarriedWeapon
from appliance.games.zero_engine.ui.common import Decision, ask_secret, need_room, squad_names

registry = Registry[World, Event]()

MOST_CACHES = 30
MOST_THINGS = 10
MAGAZINES = "Fresh magazines"
"""Rounds are billed and never counted (§15), so these are no item: they load a dry weapon."""


@registry.action("gm/cache", "Stock a cache", by=GM_OR_KIOSK, submit="Stock")
def _stock(world: World, form: FormBuilder) -> Decision:
    name = form.pick("kind", "Kind", GM_TABLES.caches.keys())
    size = form.number("size", "Things in it", 4, 1, MOST_THINGS)
    hidden = ask_secret(form, "Hidden until found", default=False)
    need_room(world.state.gm.caches, 1, MOST_CACHES, "caches")
    kind = GM_TABLES.caches[name]
    things = Counter([kind.staple, *(form.dice.one_of(kind.others) for _ in range(size - 1))])
    out = OutcomeBuilder(world, form.dice)
    out.add(
        CacheStocked(cache=Cache(id=out.new_id(), name=name, contents=things, found=not hidden))
    )
    return out.outcome(f"{name} stocked", secret=hidden)


@registry.action("gm/cache-found", "The squad finds it", by=GM_ONLY)
def _found(world: World, form: FormBuilder) -> Decision:
    cache = _known(world, form)
    if cache.found:
        raise Refusal(f"{cache.name} has already been found.")
    out = OutcomeBuilder(world, form.dice)
    out.add(CacheOpened(id=cache.id))
    out.note(f"{cache.name}: {_listed(cache.contents)}")
    return out.outcome(f"{cache.name} found")


@registry.action("gm/cache-take", "Hand out", by=GM_OR_KIOSK, submit="Take")
def _take(world: World, form: FormBuilder) -> Decision:
    cache = _known(world, form)
    form.title = f"Hand out: {cache.name}"
    who = form.pick("who", "Who takes", squad_names(world))
    taken = _ask_things(world, form, cache, who)
    out = OutcomeBuilder(world, form.dice)
    for name, count in taken.items():
        if _loads_weapons(world, who, name):
            for weapon in _dry(world, who)[:count]:
                harm.set_dry(out, who, weapon.name, dry=False)
        else:
            inventory.acquire(out, who, name, count)
    out.add(CacheOpened(id=cache.id, taken=taken))
    if not out.state.gm.caches[cache.id].contents:
        out.add(Discarded(id=cache.id))
    news = f"{world.name(who)} takes {_listed(taken)}"
    out.note(news)
    form.preview(news)
    return out.outcome(news, who=who)


@registry.action("gm/cache-remove", "Remove the cache", by=GM_OR_KIOSK, submit="Remove")
def _remove(world: World, form: FormBuilder) -> Decision:
    cache = _known(world, form)
    form.title = f"Remove {cache.name}"
    form.preview(f"Nobody gets what is left: {_listed(cache.contents)}")
    out = OutcomeBuilder(world, form.dice)
    out.add(Discarded(id=cache.id))
    return out.outcome(f"{cache.name} removed", secret=not cache.found)


def _dry(world: World, who: str) -> list[CarriedWeapon]:
    return [weapon for weapon in world.operative(who).all(CarriedWeapon) if weapon.dry]


def _loads_weapons(world: World, who: str, name: str) -> bool:
    """The tray does not know a paper operative's weapons, so their magazines go into their kit."""
    return name == MAGAZINES and not world.operative(who).on_paper


def _ask_things(world: World, form: FormBuilder, cache: Cache, who: str) -> dict[str, int]:
    """Ask what they take, and how many of each stack."""
    most = {
        name: min(count, len(_dry(world, who))) if _loads_weapons(world, who, name) else count
        for name, count in cache.contents.items()
    }
    offered = {name: _listed({name: count}) for name, count in cache.contents.items()}
    chosen = form.several("things", "What", offered, (name for name in most if most[name]))
    taken = dict.fromkeys(chosen, 1)
    for name in chosen:
        # A count that was sent is checked even if only one is left by now.
        if most[name] > 1 or (most[name] and form.has(f"count-{name}")):
            taken[name] = form.number(f"count-{name}", name, most[name], 1, most[name])
    if not taken:
        raise Refusal("Choose something to take.")
    if not all(most[name] for name in taken):
        raise Refusal(f"{world.name(who)} has no weapon that has run dry.")
    return taken


def _known(world: World, form: FormBuilder) -> Cache:
    cache = world.state.gm.caches.get(form.given("cache"))
    if cache is None or not (cache.found or form.actor.is_gm):
        raise Refusal("There is no such cache.")
    return cache


def _listed(things: dict[str, int]) -> str:
    return ", ".join(name if count == 1 else f"{name} × {count}" for name, count in things.items())


@registry.page("gm/caches", by=SHARED_SCREENS)
def _page(world: World, _: str, actor: Actor) -> Page:
    caches = [cache for cache in world.state.gm.caches.values() if cache.found or actor.is_gm]
    section = Section(
        text="" if caches else "No cache is waiting.",
        buttons=(Fill(label="Stock a cache", action="gm/cache"),),
        rows=tuple(map(_row, caches)),
    )
    return Page(title="Gear caches", sections=(section,))


def _row(cache: Cache) -> Row:
    this: Entries = {"cache": cache.id}
    use: Button = (
        Fill(label="Hand out", action="gm/cache-take", entries=this)
        if cache.found
        else Do(label="They find it", action="gm/cache-found", entries=this)
    )
    return Row(
        title=cache.name,
        note=_listed(cache.contents),
        tags=() if cache.found else ("Hidden",),
        buttons=(use, Fill(label="Remove", action="gm/cache-remove", entries=this, tone=Tone.BAD)),
    )

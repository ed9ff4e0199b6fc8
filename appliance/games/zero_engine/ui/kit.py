"""Declares the pages and actions for kit, the shop and drugs (§16, §17, §22, §23)."""

from collections.abc import Iterator

from appliance.games.forms import Entries
from appliance.games.game import Refusal
from appliance.games.kit.action_registry import Registry, named_by_who
from appliance.games.kit.buttons import fill
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.wording import joined
from appliance.games.roles import OWNER, WHOLE_TABLE, Actor
from appliance.games.views import Button, Do, Fill, Go, Page, Row, Section, Stat, Tone
from appliance.games.zero_engine.rules import first_aid, inventory
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state import events as e
from appliance.games.zero_engine.state.sheets import (
    MOST_STOCK,
    CarriedArmour,
    CarriedWeapon,
    Dose,
    Operative,
    Stock,
)
from appliance.games.zero_engine.tables.schema import Armour, Drug, Gear, Weapon
from appliance.games.zero_engine.tables.vocabulary import Account, Reach
from appliance.games.zero_engine.ui.common import (
    Decision,
    armour_in_words,
    confirm_if_it_breaks,
    drug_in_words,
    outcome_or_broken_warning,
    refuse_if_changed,
    refuse_players_debt,
    start_for_operative,
    thing_in_words,
)

MOST_AT_ONCE = 20
AISLES = ("Guns", "Melee", "Armour", "Drugs", "Gear")

registry = Registry[World, e.Event]()


@registry.page("kit", by=WHOLE_TABLE)
def kit(world: World, topic: str, actor: Actor) -> Page:
    operative = world.operative(topic)
    buttons: tuple[Button, ...] = (
        *(Go(label=f"+ {aisle}", page=f"shop:{topic}/{aisle}", to_act=True) for aisle in AISLES),
        fill("+ Other", "get", operative),
    )
    stats = (Stat(label="Credits", value=operative.credits),) if actor.is_player else ()
    section = Section(stats=stats, buttons=buttons, rows=tuple(_carried(world, operative)))
    return Page(title=f"Kit: {operative.name}", sections=(section,))


def _carried(world: World, operative: Operative) -> Iterator[Row]:
    weapons = world.weapons(operative)
    for item in operative.items:
        entries: Entries = {"who": operative.id, "item": item.key}
        edit = Fill(label=item.name, action="item", entries=entries)
        counted_entries = entries | count_entries(operative, item.name)
        hand_over = Fill(label="Hand over", action="give-kit", entries=counted_entries)
        give = (hand_over,) if any(each is not operative for each in world.squad) else ()
        match item:
            case CarriedWeapon():
                flags = {
                    f"×{item.count}": item.count > 1,
                    "Stowed": not item.equipped,
                    "Out of ammo": item.dry,
                    "Broken": item.broken,
                    "Damaged": item.blunted,
                }
                note = thing_in_words(weapons[item.name].figures)
                tags = tuple(tag for tag, shown in flags.items() if shown)
                yield Row(title=item.name, note=note, tags=tags, tap=edit, buttons=give)
            case CarriedArmour():
                flags = {f"×{item.count}": item.count > 1, "Worn": operative.worn == item.name}
                tags = tuple(tag for tag, shown in flags.items() if shown)
                note = armour_in_words(world.suit(item))
                yield Row(title=item.name, note=note, tags=tags, tap=edit, buttons=give)
            case Stock():
                use_one = Do(label="Use one", action="use", entries=counted_entries)
                listed = item.drug or world.rules.gear.get(item.name)
                yield Row(
                    title=item.name,
                    note=thing_in_words(listed) if listed else "",
                    tags=(f"×{item.count}",),
                    tap=edit,
                    buttons=(confirm_if_it_breaks(registry, world, use_one), *give),
                )


@registry.page("shop", by=WHOLE_TABLE, personal=True)
def shop_page(world: World, topic: str, actor: Actor) -> Page:
    """The topic is `WHO/AISLE`."""
    who, _, aisle = topic.partition("/")
    operative = world.operative(who)
    rows = tuple(
        Row(
            title=name,
            note=thing_in_words(thing),
            tags=(f"{thing.cost:,}c",),
            tap=Fill(
                label=name, action="get", entries={"thing": name} | count_entries(operative, name)
            ),
        )
        for name, thing in world.rules.goods.items()
        if thing.cost is not None and _aisle(thing) == aisle
    )
    title = f"{aisle}: {operative.name} has {operative.credits:,}c"
    return Page(title=title, sections=(Section(rows=rows),))


def _aisle(thing: Weapon | Armour | Drug | Gear) -> str:
    if isinstance(thing, Weapon):
        return "Guns" if thing.reach is Reach.RANGED else "Melee"
    return {Armour: "Armour", Drug: "Drugs", Gear: "Gear"}[type(thing)]


def _whose_purchase(world: World, entries: Entries) -> str | None:
    """A player can get only what the shop sells."""
    listed = world.rules.goods.get(str(entries.get("thing")))
    return named_by_who(world, entries) if listed and listed.cost is not None else None


@registry.action("get", "Add to kit", by=OWNER, whose=_whose_purchase, submit="Add")
def get(world: World, form: FormBuilder) -> Decision:
    out, operative = start_for_operative(world, form)
    name = form.given("thing") if form.has("thing") else form.words("name", "What")
    listed = world.rules.goods.get(name)
    refuse_if_count_changed(form, operative, name)
    count = form.number("count", "How many", 1, 1, MOST_AT_ONCE)
    price = (listed.cost or 0) * count if listed else 0
    paid = price
    if form.actor.is_player:
        form.preview(f"Costs {price:,}c")
    elif price and not form.switch("pay", f"Pay {price:,}c", default=True):
        paid = 0
    if not name or (form.has("thing") and listed is None):
        raise Refusal("Say what it is.")
    inventory.need_room_for(operative, -paid)
    form.preview(joined(name, thing_in_words(listed) if listed else ""))
    if paid > operative.credits and not form.actor.is_player:
        form.preview(f"{paid - operative.credits:,}c of this becomes debt")
    inventory.acquire(out, operative.id, name, count)
    form.preview(*out.notes)
    out.post(operative.id, Account.GEAR, -paid, name)
    refuse_players_debt(world, out, form)
    return out.outcome(f"{operative.name} {'buys' if paid else 'gets'} {name}", who=operative.id)


@registry.action("item", "Kit", by=OWNER, submit="Save", edits=True)
def edit_item(world: World, form: FormBuilder) -> Decision:
    out, operative = start_for_operative(world, form)
    item = named_item(operative, form)
    form.title = item.name
    most = item.count if form.actor.is_player else MOST_STOCK
    if isinstance(item, CarriedArmour):
        worn = form.switch("worn", "Worn", operative.worn == item.name)
        count = form.number("count", "How many", item.count, 0, most)
        kept = (
            not form.switch("gone", "Get rid of it" if item.count == 1 else "Get rid of them all")
            and count > 0
        )
        if (worn and kept) != (operative.worn == item.name):
            out.edit(operative.id, worn=item.name if worn and kept else None)
    else:
        if isinstance(item, CarriedWeapon):
            item = _weapon_flags(form, item)
        count = form.number("count", "How many", item.count, 0, most)
        kept = count > 0
    if kept:
        out.put(operative.id, item.replace(count=count))
    else:
        out.drop(operative.id, item)
    headline = f"{operative.name}: {item.name} is {'changed' if kept else 'gone'}"
    return outcome_or_broken_warning(out, form, headline, operative.id)


def _weapon_flags(form: FormBuilder, weapon: CarriedWeapon) -> CarriedWeapon:
    if form.actor.is_player:
        return weapon.replace(equipped=form.switch("equipped", "Equipped", weapon.equipped))
    labels = {
        "equipped": "Equipped",
        "dry": "Out of ammo",
        "broken": "Broken",
        "blunted": "Damaged",
    }
    chosen = form.several("state", "It is", labels, (f for f in labels if getattr(weapon, f)))
    return weapon.updated({flag: flag in chosen for flag in labels})


@registry.action("use", "Use", by=OWNER)
def use(world: World, form: FormBuilder) -> Decision:
    out, operative = start_for_operative(world, form)
    stock = named_item(operative, form)
    if not isinstance(stock, Stock):
        raise Refusal(f"{stock.name} is not used up that way.")
    refuse_if_count_changed(form, operative, stock.name)
    if stock.drug:
        inventory.take_drug(out, operative.id, stock.name)
    elif (gear := world.rules.gear.get(stock.name)) and gear.stops:
        if gear.stops not in world.conditions(operative):
            raise Refusal(f"{operative.name} is not {gear.stops}. For a friend, tap First aid.")
        first_aid.use_remedy(out, operative, operative, stock.name)
    else:
        out.use_one(operative.id, Stock, stock.name)
        out.note(f"{operative.name} uses {stock.name}")
    return outcome_or_broken_warning(out, form, f"{operative.name} uses {stock.name}", operative.id)


def count_entries(operative: Operative, name: str) -> Entries:
    """Return the entries that let a button buy or use a thing only once."""
    return {"who": operative.id, "had": str(_count(operative, name))}


def refuse_if_count_changed(form: FormBuilder, operative: Operative, name: str) -> None:
    refuse_if_changed(form, "had", _count(operative, name), f"{operative.name}'s stock of {name}")


def _count(operative: Operative, name: str) -> int:
    held = inventory.carried(operative, name)
    return held.count if held else 0


def named_item(operative: Operative, form: FormBuilder) -> e.Kit:
    for item in operative.items:
        if item.key == form.given("item") and isinstance(item, e.Kit):
            return item
    raise Refusal(f"{operative.name} no longer has that.")


@registry.page("drugs", by=WHOLE_TABLE, personal=True)
def drugs(world: World, topic: str, actor: Actor) -> Page:
    operative = world.operative(topic)

    def row(name: str, drug: Drug) -> Row:
        stock, dose = operative.one(Stock, name), operative.one(Dose, name)
        entries = count_entries(operative, name) | {"drug": name}
        take_it = Do(label=name, action="drug", entries=entries)
        phase = () if dose is None else ("Withdrawal" if dose.withdrawing else "Active",)
        return Row(
            title=name,
            note=drug_in_words(drug),
            tags=(*phase, f"×{stock.count} carried" if stock else f"{drug.cost}c"),
            tap=confirm_if_it_breaks(registry, world, take_it),
            tone=Tone.WARNING if dose else Tone.PLAIN,
        )

    def unfamiliar(name: str) -> bool:
        return not (operative.one(Stock, name) or operative.one(Dose, name))

    on_offer = inventory.drugs_for(world, operative)
    rows = tuple(row(name, on_offer[name]) for name in sorted(sorted(on_offer), key=unfamiliar))
    return Page(title=f"Drugs: {operative.name}", sections=(Section(rows=rows),))


@registry.action("drug", "Take a drug", by=OWNER, submit="Take it")
def take(world: World, form: FormBuilder) -> Decision:
    out, operative = start_for_operative(world, form)
    on_offer = inventory.drugs_for(world, operative)
    name = form.pick("drug", "Drug", list(on_offer))
    refuse_if_count_changed(form, operative, name)
    inventory.take_drug(out, operative.id, name)
    refuse_players_debt(world, out, form)
    out.note(drug_in_words(on_offer[name]))
    out.figure = ("Dose", name)
    return outcome_or_broken_warning(out, form, f"{operative.name} takes {name}", operative.id)

"""Taking drugs (§22)."""

from appliance.games.kit.actions import Actions
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.pages import Pages
from appliance.games.values import Seat
from appliance.games.views import Do, Page, Row, Section, Tone
from appliance.games.zero_engine import events as e
from appliance.games.zero_engine import shop
from appliance.games.zero_engine.rulebook import Drug
from appliance.games.zero_engine.sheets import (
    Dose,
    Stock,
)
from appliance.games.zero_engine.touch.common import (
    Decided,
    begin,
    guarded,
    unless_it_breaks,
)
from appliance.games.zero_engine.touch.describing import drug_in_words
from appliance.games.zero_engine.touch.kit import count_entries, refuse_if_count_changed
from appliance.games.zero_engine.world import World

actions = Actions[World, e.Event]()
pages = Pages[World]()


@pages.add("drugs")
def drugs(world: World, topic: str, seat: Seat) -> Page:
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
            tap=guarded(actions, world, take_it),
            tone=Tone.WARNING if dose else Tone.PLAIN,
        )

    def unfamiliar(name: str) -> bool:
        return not (operative.one(Stock, name) or operative.one(Dose, name))

    on_offer = shop.drugs_for(world, operative)
    rows = tuple(row(name, on_offer[name]) for name in sorted(sorted(on_offer), key=unfamiliar))
    return Page(title=f"Drugs: {operative.name}", sections=(Section(rows=rows),))


@actions.add("drug", "Take a drug", submit="Take it")
def take(world: World, form: FormBuilder) -> Decided:
    book, operative = begin(world, form)
    on_offer = shop.drugs_for(world, operative)
    name = form.pick("drug", "Drug", list(on_offer))
    refuse_if_count_changed(form, operative, name)
    shop.take_drug(book, operative.id, name)
    book.note(drug_in_words(on_offer[name]))
    book.figure = ("Dose", name)
    return unless_it_breaks(book, form, f"{operative.name} takes {name}", operative.id)

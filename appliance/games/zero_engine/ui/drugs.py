"""Taking drugs (§22)."""

from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.registry import Registry
from appliance.games.values import Seat
from appliance.games.views import Do, Page, Row, Section, Tone
from appliance.games.zero_engine.rules import inventory
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state import events as e
from appliance.games.zero_engine.state.sheets import Dose, Stock
from appliance.games.zero_engine.tables.schema import Drug
from appliance.games.zero_engine.ui.common import (
    Decision,
    confirm_if_it_breaks,
    drug_in_words,
    outcome_or_broken_warning,
    start_for_operative,
)
from appliance.games.zero_engine.ui.kit import count_entries, refuse_if_count_changed

registry = Registry[World, e.Event]()


@registry.page("drugs")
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
            tap=confirm_if_it_breaks(registry, world, take_it),
            tone=Tone.WARNING if dose else Tone.PLAIN,
        )

    def unfamiliar(name: str) -> bool:
        return not (operative.one(Stock, name) or operative.one(Dose, name))

    on_offer = inventory.drugs_for(world, operative)
    rows = tuple(row(name, on_offer[name]) for name in sorted(sorted(on_offer), key=unfamiliar))
    return Page(title=f"Drugs: {operative.name}", sections=(Section(rows=rows),))


@registry.action("drug", "Take a drug", submit="Take it")
def take(world: World, form: FormBuilder) -> Decision:
    book, operative = start_for_operative(world, form)
    on_offer = inventory.drugs_for(world, operative)
    name = form.pick("drug", "Drug", list(on_offer))
    refuse_if_count_changed(form, operative, name)
    inventory.take_drug(book, operative.id, name)
    book.note(drug_in_words(on_offer[name]))
    book.figure = ("Dose", name)
    return outcome_or_broken_warning(book, form, f"{operative.name} takes {name}", operative.id)

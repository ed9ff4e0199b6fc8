"""Lists, edits and forgets the sets of dice and the emblems that the tray was taught."""

from functools import partial

from appliance.games.game import Refusal
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.wording import counted
from appliance.games.roles import GM_OR_KIOSK
from appliance.games.values import MOST_DICE
from appliance.games.views import Fill, Go, Page, Row, Section, Tone
from appliance.menus.submenu import FormAction, Operation, RunningTable, Submenu
from appliance.store.lessons import colours_of, with_set_changed, without_faces
from appliance.store.store import Store
from vision.dice import face_label
from vision.lessons import DiceSet, Lot

_EDIT, _FORGET, _FORGET_FACES = "tray/dice/edit", "tray/dice/forget", "tray/dice/forget-faces"
_SHARED = ""


def submenu(store: Store, table: RunningTable) -> Submenu:
    return Submenu(
        by=GM_OR_KIOSK,
        buttons=(Go(label="Taught dice", page="tray/dice"),),
        pages={"tray/dice": partial(_page, store, table)},
        actions={
            _EDIT: FormAction("Set of dice", "Save", partial(_edit, store, table), edits=True),
            _FORGET: FormAction("Forget a set", "Forget", partial(_forget, store)),
            _FORGET_FACES: FormAction("Forget an emblem", "Forget", partial(_forget_faces, store)),
        },
    )


def _page(store: Store, table: RunningTable) -> Page:
    lessons, owners = store.lessons, _owners(table)
    sets = tuple(_set_row(dice, owners) for dice in lessons.sets)
    values = [(face.sides, face.value) for face in lessons.faces]
    faces = tuple(_faces_row(face_label(*each), values.count(each)) for each in sorted(set(values)))
    no_sets = (
        f"None yet: Stress dice are known by their colour, {store.settings.stress_colour}."
        " A game with other kinds of dice asks about each new colour."
    )
    no_faces = "None yet. Correct a die that shows an emblem, and the tray offers to learn it."
    return Page(
        title="Taught dice",
        sections=(
            Section(title="Sets", text="" if sets else no_sets, rows=sets),
            Section(title="Emblems", text="" if faces else no_faces, rows=faces),
        ),
    )


def _set_row(dice: DiceSet, owners: dict[str, str]) -> Row:
    return Row(
        title=dice.name,
        note=colours_of(dice),
        tags=(owners.get(dice.owner or _SHARED, "Owner is away"),),
        buttons=(
            Fill(label="Change", action=_EDIT, entries={"set": dice.name}),
            Fill(label="Forget", action=_FORGET, entries={"set": dice.name}, tone=Tone.BAD),
        ),
    )


def _faces_row(value: str, examples: int) -> Row:
    forget = Fill(label="Forget", action=_FORGET_FACES, entries={"value": value}, tone=Tone.BAD)
    return Row(title=f"Read as {value}", note=counted(examples, "example"), buttons=(forget,))


def _edit(store: Store, table: RunningTable, form: FormBuilder) -> Operation:
    dice = _chosen_set(store, form)
    owners = _owners(table)
    owners.setdefault(dice.owner or _SHARED, "Owner is away")
    form.title = dice.name
    owner = form.pick("owner", "Belongs to", owners, dice.owner or _SHARED) or None
    lots = []
    for lot in dice.lots:
        label = f"{lot.kind.word.capitalize()} dice"
        count = form.number(lot.kind.value, label, lot.count or 0, 0, MOST_DICE)
        lots.append(Lot(kind=lot.kind, colours=lot.colours, count=count or None))
    changed = DiceSet.of(dice.name, lots, owner)
    form.preview("A bigger pool is asked for in batches. 0 means that the dice are not counted.")

    def save() -> str:
        store.change_lessons(lambda lessons: with_set_changed(lessons, changed))
        return f"Saved {dice.name}"

    return save


def _forget(store: Store, form: FormBuilder) -> Operation:
    dice = _chosen_set(store, form)
    form.preview(f"The tray will no longer know {dice.name}: {colours_of(dice)}.")

    def forget() -> str:
        store.change_lessons(lambda lessons: lessons.without_set(dice.name))
        return f"Forgot {dice.name}"

    return forget


def _forget_faces(store: Store, form: FormBuilder) -> Operation:
    value = form.given("value")
    examples = {
        str(face.id): f"Example {face.id}"
        for face in store.lessons.faces
        if face_label(face.sides, face.value) == value
    }
    chosen = {int(id_) for id_ in form.several("faces", f"Read as {value}", examples, examples)}
    form.preview("The highest number was taught last.")
    if not chosen:
        raise Refusal("Choose an example to forget.")

    def forget() -> str:
        store.change_lessons(lambda lessons: without_faces(lessons, chosen))
        return f"Forgot {counted(len(chosen), 'example')}"

    return forget


def _chosen_set(store: Store, form: FormBuilder) -> DiceSet:
    name = form.given("set")
    for dice in store.lessons.sets:
        if dice.name == name:
            return dice
    raise Refusal(f"There is no set called {name!r}.")


def _owners(table: RunningTable) -> dict[str, str]:
    return {_SHARED: "Shared"} | {person.id: person.name for person in table.characters()}

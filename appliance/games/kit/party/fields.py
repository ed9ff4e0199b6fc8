"""Form fields that games share, and those that follow from a value's own declarations."""

from collections.abc import Sequence

from appliance.games.game import Refusal
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.party.checks import Difficulty
from appliance.games.kit.party.privacy import refuse_if_hidden
from appliance.games.kit.party.sheet import Party, S
from appliance.games.kit.wording import capitalised

NO_SHEET = "-"
THROWN = "thrown"
"""The entry that gives a roll the dice of the plain throw on screen. It holds their number."""
ROLL = "roll"
"""The entry that names the roll on screen, in a button that changes it."""


def ask_difficulty(form: FormBuilder, label: str, ladder: Sequence[Difficulty], usual: int) -> int:
    """One of the book's steps, or any figure that the GM names."""
    steps = {str(step.value): str(step) for step in ladder}
    step = form.pick("difficulty", label, steps | {"other": "Other"}, str(usual))
    return form.number("figure", "Figure", usual, 1, 40) if step == "other" else int(step)


def dice_thrown(form: FormBuilder) -> int | None:
    """How many dice already lie there, if the roll is being given those of a plain throw."""
    count = form.given(THROWN, "")
    return int(count) if count.isdecimal() and len(count) <= 2 else None


def ask_modifier(form: FormBuilder, name: str = "modifier", label: str = "Modifier") -> int:
    return form.number(name, label, 0, -20, 20)


def visible_character(form: FormBuilder, party: Party[S]) -> S:
    """The character whose figures the form shows or changes. An NPC's are refused to players."""
    sheet = named_character(form, party)
    refuse_if_hidden(sheet, form.seat)
    return sheet


def named_character(form: FormBuilder, party: Party[S]) -> S:
    """The character whose button it was, for an action that players may take for an NPC too."""
    sheet = party.get(form.given("who"))
    form.title = f"{sheet.name}: {form.title}"
    return sheet


def ask_target(form: FormBuilder, label: str, sheets: Sequence[S], nobody: str) -> S:
    """One of these, as the roll's `target`. Refuses with `nobody` if there are none."""
    if not sheets:
        raise Refusal(nobody)
    chosen = form.pick("target", label, {sheet.id: sheet.name for sheet in sheets})
    return next(sheet for sheet in sheets if sheet.id == chosen)


def ask_opponent(form: FormBuilder, party: Party[S], roller: S, label: str = "Target") -> S | None:
    """Another character, those still fighting on the other side first; None for one on paper."""
    others = [sheet for sheet in party.sheets if sheet.id != roller.id]
    if not others:
        return None
    others.sort(key=lambda sheet: (sheet.npc == roller.npc, bool(sheet.helpless())))
    first = others[0]
    usual = first.id if first.npc != roller.npc and not first.helpless() else NO_SHEET
    names = {sheet.id: sheet.name for sheet in others} | {NO_SHEET: "No sheet"}
    return party.find(form.pick("target", label, names, usual))


def ask_tracks(form: FormBuilder, sheet: S, *tracks: str) -> S:
    """Ask how much is left of each track."""
    for track in tracks:
        left = form.number(track, capitalised(track), sheet.left(track), 0, sheet.most(track))
        sheet = sheet if left == sheet.left(track) else sheet.with_left(track, left)
    return sheet

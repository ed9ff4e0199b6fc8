"""What several topics' forms and pages share."""

from typing import Any

from appliance.games.game import Outcome, Refusal
from appliance.games.kit.actions import Actions
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.wording import signed
from appliance.games.values import Seat
from appliance.games.views import Do, Fill, Stat, Tone
from appliance.games.zero_engine.booking import Booking
from appliance.games.zero_engine.events import Event
from appliance.games.zero_engine.names import MOST_INSTABILITY, MOST_STRESS, Attribute, Track, Trait
from appliance.games.zero_engine.rulebook import DiceBy
from appliance.games.zero_engine.sheets import Npc, Operative
from appliance.games.zero_engine.state import Sheet
from appliance.games.zero_engine.world import World

Decided = Outcome[Any]

NOBODY = "nobody"
ON_PAPER = "On paper"
MOST_OPERATIVES = 24
_ANYWAY = "anyway"


def begin(world: World, form: FormBuilder) -> tuple[Booking, Operative]:
    """Start booking an action on the operative that its button names."""
    operative = world.operative(form.given("who"))
    form.title = f"{form.title}: {operative.name}"
    return Booking(world, form.dice), operative


def visible(world: World, who: str, seat: Seat) -> Sheet:
    sheet = world.combatant(who)
    if isinstance(sheet, Npc) and sheet.hidden and seat is not Seat.GM:
        raise Refusal("They are not in this campaign.")
    return sheet


def names(sheets: tuple[Sheet, ...]) -> dict[str, str]:
    return {sheet.id: sheet.name for sheet in sheets}


def check_name(world: World, name: str, who: str | None = None) -> None:
    others = [each for each in world.state.operatives.values() if each.id != who]
    if not name:
        raise Refusal("An operative needs a name.")
    if any(each.name.casefold() == name.casefold() for each in others):
        raise Refusal(f"The squad already has a {name}.")
    if len(others) >= MOST_OPERATIVES:
        raise Refusal(f"A campaign holds at most {MOST_OPERATIVES} operatives.")


def unless_it_breaks(
    book: Booking, form: FormBuilder, headline: str, who: str | None = None
) -> Decided:
    """The outcome; but a dose or its withdrawal Breaks nobody without a warning first (§22)."""
    warnings = [f"{each.name} will be Broken: {track.label} 0." for each, track in book.fallen()]
    form.preview(*warnings, *book.notes)
    if warnings and not form.switch(_ANYWAY, "Go ahead, and be Broken"):
        raise Refusal(" ".join(warnings))
    return book.outcome(headline, who=who)


def guarded(actions: Actions[World, Event], world: World, button: Do) -> Do | Fill:
    """A button that acts at once, unless its action has that warning to give."""
    form = actions.offer(world, button.action, button.entries, Seat.TRAY)
    if all(field.name != _ANYWAY for field in form.fields):
        return button
    return Fill(label=button.label, action=button.action, entries=button.entries, tone=button.tone)


def track_stat(world: World, sheet: Sheet, track: Track) -> Stat:
    now, most = world.current(sheet, track), world.most(sheet, track)
    tone = Tone.BAD if now == 0 else Tone.WARNING if now * 2 <= most else Tone.PLAIN
    return Stat(label=track.label, value=now, most=most, tone=tone)


def stress_stat(stress: int) -> Stat:
    tone = Tone.WARNING if stress * 2 >= MOST_STRESS else Tone.PLAIN
    return Stat(label="Stress", value=stress, most=MOST_STRESS, tone=tone)


def vitals(world: World, operative: Operative) -> tuple[Stat, ...]:
    tracks = () if operative.on_paper else Track
    return (stress_stat(operative.stress), *(track_stat(world, operative, each) for each in tracks))


def powers(world: World, operative: Operative) -> tuple[Stat, ...]:
    """Flux and Instability, for those who have them."""
    stats = []
    if world.uses_ebb(operative):
        stats.append(
            Stat(label="Flux", value=world.flux(operative), most=world.most_flux(operative))
        )
    if morphs(world, operative):
        stats.append(Stat(label="Instability", value=operative.instability, most=MOST_INSTABILITY))
    return tuple(stats)


def morphs(world: World, operative: Operative) -> bool:
    race = world.race(operative)
    return race is not None and race.morphs


def dice_in_words(dice: DiceBy) -> str:
    labels = {each.value: each.short for each in Attribute}
    labels |= {Trait.ALL: "all dice", Trait.SKILLS: "all skills"}
    return ", ".join(f"{signed(by)} {labels.get(tag, tag.title())}" for tag, by in dice.items())


def joined(*parts: str | None) -> str:
    return " · ".join(part for part in parts if part)

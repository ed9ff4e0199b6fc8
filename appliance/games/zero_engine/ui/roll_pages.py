"""Draws the pages on which a roll is picked. The topic is `WHO`, or `WHO/ROLL` for an old roll."""

from collections.abc import Iterator
from dataclasses import dataclass

from appliance.games.forms import Entries
from appliance.games.game import Refusal
from appliance.games.kit.action_registry import Registry
from appliance.games.kit.buttons import do, fill
from appliance.games.kit.wording import counted, joined
from appliance.games.roles import SHARED_SCREENS, WHOLE_TABLE, Actor
from appliance.games.views import Button, Do, Fill, Go, Page, Row, Section, Tone
from appliance.games.zero_engine.rules import pools
from appliance.games.zero_engine.rules.turn_order import INITIATIVE_SKILLS
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state.events import Event
from appliance.games.zero_engine.state.sheets import CarriedWeapon, Operative
from appliance.games.zero_engine.state.waiting_rolls import Intent, SkillRoll
from appliance.games.zero_engine.tables.schema import Formula
from appliance.games.zero_engine.tables.vocabulary import Attribute, Mode, Reach, Skill, Track
from appliance.games.zero_engine.ui import jams, people, targeting
from appliance.games.zero_engine.ui.common import (
    NOBODY,
    flux_and_instability,
    morphs,
    weapon_in_words,
)

registry = Registry[World, Event]()


@dataclass(frozen=True, slots=True)
class _Roller:
    operative: Operative
    earlier: str
    topic: str

    @classmethod
    def of(cls, world: World, topic: str) -> "_Roller":
        who, _, earlier = topic.partition("/")
        return cls(world.operative(who), earlier, topic)

    def entries(self, **task: str) -> Entries:
        return {"who": self.operative.id, **({"of": self.earlier} if self.earlier else {}), **task}

    def do(self, label: str, **task: str) -> Do:
        return Do(label=label, action="roll", entries=self.entries(**task), to_table=True)

    def page(self, title: str, *sections: Section) -> Page:
        return Page(title=joined(self.operative.name, title), sections=sections)


@registry.page("operative", by=WHOLE_TABLE, personal=True)
def operative(world: World, topic: str, actor: Actor) -> Page:
    roller = _Roller.of(world, topic)
    buttons = tuple(_rolls(world, roller))
    if roller.earlier:
        unsaid = roller.do("No particular skill")
        return roller.page("what was that roll?", Section(buttons=(unsaid, *buttons)))
    return roller.page("", Section(buttons=(*buttons, *_other_buttons(world, roller.operative))))


def _rolls(world: World, roller: _Roller) -> Iterator[Button]:
    operative = roller.operative
    if not operative.on_paper:
        for skill in sorted(each for each in Skill if each is not Skill.EBB):
            dice = pools.plan(world, Intent(who=operative.id, task=SkillRoll(skill=skill))).base
            yield roller.do(f"{skill.label} {dice}", skill=skill)
        yield Go(label="Attack", page=f"attack:{roller.topic}", tone=Tone.GOOD)
    elif not roller.earlier:
        yield roller.do("Roll")
    if world.uses_ebb(operative):
        yield Go(label="Ebb", page=f"ebb:{roller.topic}", tone=Tone.GOOD)
    yield from (roller.do(f"{track.label} save", save=track) for track in Track)
    yield Go(label="Other rolls", page=f"other-rolls:{roller.topic}")


def _other_buttons(world: World, operative: Operative) -> Iterator[Button]:
    yield Go(label="First aid", page=f"first-aid:{operative.id}", tone=Tone.GOOD)
    yield do("Panic", "panic", operative).replace(tone=Tone.WARNING)
    if not operative.on_paper:
        yield Go(label="Damage", page=f"damage:{operative.id}", tone=Tone.WARNING)
        yield Go(label="Drugs", page=f"drugs:{operative.id}")
    if morphs(world, operative):
        yield Go(label="Morph", page=f"morph:{operative.id}")
    yield fill("Set Health, Stress…" if not operative.on_paper else "Stress", "tracks", operative)
    yield Go(label="Conditions", page=f"conditions:{operative.id}")
    yield Go(label="Sheet", page=f"sheet:{operative.id}")


@registry.page("other-rolls", by=WHOLE_TABLE, personal=True)
def other_rolls(world: World, topic: str, actor: Actor) -> Page:
    roller = _Roller.of(world, topic)
    attributes = [roller.do(each.label, attribute=each) for each in Attribute]
    attributes.append(roller.do("Ebb skill", skill=Skill.EBB))
    modes = (roller.do(f"{s.attribute.short} + {s.label}", initiative=s) for s in INITIATIVE_SKILLS)
    criticals = (
        do(label, "critical", roller.operative, track=track)
        for label, track in (("Physical", Track.HEALTH), ("Mental", Track.RESOLVE))
    )
    sections = [Section(title="Initiative", buttons=tuple(modes))]
    if not roller.operative.on_paper:
        sections.insert(0, Section(title="Attribute alone", buttons=tuple(attributes)))
    if not roller.earlier:
        sections.append(Section(title="Critical injury (d66)", buttons=tuple(criticals)))
    return roller.page("other rolls", *sections)


@registry.page("attack", by=WHOLE_TABLE, personal=True)
def attack(world: World, topic: str, actor: Actor) -> Page:
    roller = _Roller.of(world, topic)
    weapons = sorted(world.weapons(roller.operative).values(), key=lambda each: not each.equipped)
    rows = (
        *(
            _formula(world, roller, name, each)
            for name, each in _known(world, roller)
            if each.hostile
        ),
        *(_weapon(world, roller, weapon) for weapon in weapons),
    )
    return roller.page("attack", Section(rows=rows))


def _weapon(world: World, roller: _Roller, weapon: CarriedWeapon) -> Row:
    if weapon.jammed and not weapon.broken:
        clear = jams.clear_button(roller.operative, weapon)
        return Row(title=weapon.name, note="Jammed", buttons=(clear,), tone=Tone.BAD)
    if weapon.dry or weapon.broken:
        trouble = "Broken" if weapon.broken else "Out of ammo until a rest"
        return Row(title=weapon.name, note=trouble, tone=Tone.BAD)

    def button(label: str, mode: Mode) -> Button:
        if world.foes() and weapon.figures.area:
            entries = roller.entries(weapon=weapon.name, mode=mode)
            return Fill(label=label, action="roll", entries=entries)
        if world.foes():
            return Go(label=label, page=f"target:{roller.topic}|{mode}|{weapon.name}")
        return roller.do(label, weapon=weapon.name, mode=mode)

    modes = weapon.figures.fire_modes
    several = weapon.figures.reach is Reach.RANGED and len(modes) > 1
    return Row(
        title=weapon.name,
        note=weapon_in_words(weapon.figures),
        tap=button(weapon.name, modes[0]),
        buttons=tuple(button(mode.label, mode) for mode in modes) if several else (),
    )


@registry.page("target", by=WHOLE_TABLE, personal=True)
def target(world: World, topic: str, actor: Actor) -> Page:
    """The topic is `WHO|MODE|WEAPON`."""
    if topic.count("|") < 2:
        raise Refusal("Choose a weapon first.")
    who, mode, weapon = topic.split("|", 2)
    roller = _Roller.of(world, who)
    return _targets(world, roller, weapon, foe=True, weapon=weapon, mode=mode)


@registry.page("ebb", by=WHOLE_TABLE, personal=True)
def ebb(world: World, topic: str, actor: Actor) -> Page:
    roller = _Roller.of(world, topic)
    rows = tuple(_formula(world, roller, name, each) for name, each in _known(world, roller))
    text = "" if rows else "No formulae yet. Add them on the sheet."
    stats = flux_and_instability(world, roller.operative)
    return roller.page("the Ebb", Section(text=text, stats=stats, rows=rows))


def _known(world: World, roller: _Roller) -> list[tuple[str, Formula]]:
    listed = world.rules.formulae
    return [(name, listed[name]) for name in roller.operative.formulae if name in listed]


def _formula(world: World, roller: _Roller, name: str, formula: Formula) -> Row:
    needs = counted(formula.successes, "success", "successes")
    note = joined(f"{formula.flux} Flux", needs, formula.range, formula.text)
    tap: Button = roller.do(name, formula=name)
    if formula.attribute_dice or formula.aim == "foes":
        tap = Fill(label=name, action="roll", entries=roller.entries(formula=name))
    elif formula.aim == "ally" or (formula.aim == "foe" and world.foes()):
        tap = Go(label=name, page=f"ebb-target:{roller.topic}|{name}")
    spent = formula.flux > world.flux(roller.operative) and not roller.earlier
    return Row(title=name, note=note, tap=tap, tags=("Too little Flux",) if spent else ())


@registry.page("ebb-target", by=WHOLE_TABLE, personal=True)
def ebb_target(world: World, topic: str, actor: Actor) -> Page:
    """The topic is `WHO|FORMULA`."""
    who, _, name = topic.partition("|")
    if name not in world.rules.formulae:
        raise Refusal("Choose a formula first.")
    hostile = world.rules.formulae[name].hostile
    return _targets(world, _Roller.of(world, who), name, foe=hostile, formula=name)


def _targets(world: World, roller: _Roller, title: str, *, foe: bool, **task: str) -> Page:
    sheets = world.foes() if foe else world.squad
    buttons = [roller.do(sheet.name, target=sheet.id, **task) for sheet in sheets]
    buttons.append(roller.do("No target", target=NOBODY, **task))
    return roller.page(f"{title} at…", Section(buttons=tuple(buttons)))


@registry.page("give", by=SHARED_SCREENS)
def give(world: World, topic: str, actor: Actor) -> Page:
    """The topic is the roll."""
    rows = tuple(
        Row(
            title=each.name,
            portrait=people.portrait(each),
            tap=do(each.name, "roll", each, of=topic).replace(to_table=True),
            buttons=(Go(label="Which skill?", page=f"operative:{each.id}/{topic}"),),
        )
        for each in world.squad
    )
    rows += tuple(targeting.give_rows(world, topic))
    roll = world.state.roll
    owned = roll is not None and roll.id == topic and roll.intent.who is not None
    buttons = (Do(label="Nobody's", action="disown", to_table=True),) if owned else ()
    return Page(title="Whose roll was it?", sections=(Section(buttons=buttons, rows=rows),))

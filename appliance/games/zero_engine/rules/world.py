"""Derives figures from a sheet and the tables, such as Health, Flux and conditions."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import TypeVar, cast

from appliance.games.game import Refusal
from appliance.games.roles import TRAY, Actor
from appliance.games.zero_engine.state.campaign import Sheet, State
from appliance.games.zero_engine.state.sheets import (
    CarriedArmour,
    CarriedWeapon,
    Dose,
    Effect,
    Npc,
    Operative,
)
from appliance.games.zero_engine.tables.schema import Armour, Morph, Race, Rules, Talent
from appliance.games.zero_engine.tables.vocabulary import (
    BASE_FORM,
    BROKEN,
    UNARMED,
    Attribute,
    Skill,
    Track,
)

Memory = dict[tuple[str, Hashable], tuple[Operative, object]]
"""What was worked out, with the sheet that gave it. A roll changes one sheet, and every phone's
screen shows them all."""

_Figure = TypeVar("_Figure")
_NO_MORPH = Morph()
_TRACK_ATTRIBUTES = {
    Track.HEALTH: (Attribute.STRENGTH, Attribute.AGILITY),
    Track.RESOLVE: (Attribute.WITS, Attribute.EMPATHY),
}


@dataclass(frozen=True, slots=True)
class World:
    rules: Rules
    state: State
    memory: Memory = field(default_factory=dict, repr=False, compare=False)

    def once(self, sheet: Operative, topic: Hashable, work_out: Callable[[], _Figure]) -> _Figure:
        """Return something that depends only on this sheet and the rules."""
        known = self.memory.get((sheet.id, topic))
        if known is None or known[0] is not sheet:
            known = self.memory[sheet.id, topic] = sheet, work_out()
        return cast(_Figure, known[1])

    def combatant(self, who: str | None) -> Sheet:
        sheet = self.state.find(who)
        if sheet is None:
            raise Refusal("They are not in this campaign.")
        return sheet

    def operative(self, who: str | None) -> Operative:
        if who not in self.state.operatives:
            raise Refusal("That operative is not in the squad.")
        return self.state.operatives[who]

    def name(self, who: str | None) -> str:
        sheet = self.state.find(who)
        return sheet.name if sheet else ""

    @property
    def squad(self) -> tuple[Operative, ...]:
        return tuple(each for each in self.state.operatives.values() if not each.dead)

    def known_npcs(self, actor: Actor) -> tuple[Npc, ...]:
        return tuple(npc for npc in self.state.npcs.values() if actor.is_gm or not npc.hidden)

    def foes(self, actor: Actor = TRAY) -> tuple[Npc, ...]:
        """List the NPCs still standing, as far as this actor knows."""
        return tuple(npc for npc in self.known_npcs(actor) if not self.is_out(npc))

    def is_out(self, sheet: Sheet) -> bool:
        """Say whether they are dead, or an NPC that is down. The Broken still have turns."""
        if isinstance(sheet, Operative):
            return sheet.dead
        return self.current(sheet, Track.HEALTH) == 0

    def race(self, operative: Operative) -> Race | None:
        return self.rules.races.get(operative.race or "")

    def talents(self, operative: Operative) -> dict[str, Talent]:
        """List racial abilities and specialties. One that is both counts once."""
        race = self.race(operative)
        names = (*(race.talents if race else ()), *operative.specialties)
        found = ((n, self.rules.abilities.get(n) or self.rules.specialties.get(n)) for n in names)
        return {name: talent for name, talent in found if talent}

    def morph(self, sheet: Sheet) -> Morph:
        """Only the current form's bonuses apply (§12)."""
        if isinstance(sheet, Npc):
            return _NO_MORPH
        form = self.rules.forms.get(sheet.form, _NO_MORPH)
        if sheet.form != BASE_FORM and any(each.does.no_form_bonus for each in sheet.all(Effect)):
            return Morph(unarmoured=form.unarmoured)
        return form

    def most(self, sheet: Sheet, track: Track) -> int:
        """Return the track's maximum (§6)."""
        if isinstance(sheet, Npc):
            return sheet.most_health
        return self.once(sheet, track, lambda: self._work_out_most(sheet, track))

    def _work_out_most(self, sheet: Operative, track: Track) -> int:
        sources = (
            self.race(sheet),
            self.armour(sheet),
            *self.talents(sheet).values(),
            *(dose.phase for dose in sheet.all(Dose)),
        )
        bonus: int = sum(getattr(source, track) for source in sources if source)
        if track is Track.HEALTH:
            bonus += self.morph(sheet).health
        return max(0, bonus + sum(sheet.attributes.get(a, 0) for a in _TRACK_ATTRIBUTES[track]))

    def current(self, sheet: Sheet, track: Track) -> int:
        return max(0, self.most(sheet, track) - lost(sheet, track))

    def empty_tracks(self, sheet: Sheet) -> tuple[Track, ...]:
        if isinstance(sheet, Npc) or sheet.on_paper:
            return ()
        return tuple(track for track in Track if self.current(sheet, track) == 0)

    def conditions(self, sheet: Sheet) -> tuple[str, ...]:
        """List each condition once, whatever its causes (§8). A track at 0 is Broken (§6)."""
        timed = (effect.does.condition for effect in sheet.all(Effect))
        broken = [BROKEN] if self.empty_tracks(sheet) else []
        return tuple(dict.fromkeys(name for name in (*broken, *sheet.conditions, *timed) if name))

    def uses_ebb(self, operative: Operative) -> bool:
        race = self.race(operative)
        return bool(race and race.formulae) or bool(operative.formulae)

    def most_flux(self, operative: Operative) -> int:
        """Flux is the Ebb skill plus 1 (§19)."""
        return operative.skills.get(Skill.EBB, 0) + 1 if self.uses_ebb(operative) else 0

    def flux(self, operative: Operative) -> int:
        return max(0, self.most_flux(operative) - operative.flux_spent)

    def panic_reduction(self, operative: Operative) -> int:
        return sum(dose.phase.panic_reduction for dose in operative.all(Dose))

    def armour(self, operative: Operative) -> Armour | None:
        """Return the one suit that is worn, unless the form cannot wear it."""
        carried = operative.one(CarriedArmour, operative.worn or "")
        if carried is None or self.morph(operative).unarmoured:
            return None
        return self.suit(carried)

    def suit(self, carried: CarriedArmour) -> Armour:
        listed = None if carried.custom else self.rules.armour.get(carried.name)
        return listed or carried.figures

    def weapons(self, operative: Operative) -> dict[str, CarriedWeapon]:
        """List carried weapons at the tables' figures, then natural ones, then bare hands."""
        weapons = {}
        for carried in operative.all(CarriedWeapon):
            listed = None if carried.custom else self.rules.weapons.get(carried.name)
            weapons[carried.name] = carried.replace(figures=listed or carried.figures)
        natural = (name for talent in self.talents(operative).values() for name in talent.weapons)
        for name in (*natural, UNARMED):
            weapons.setdefault(name, CarriedWeapon(name=name, figures=self.rules.weapons[name]))
        return weapons


def lost(sheet: Sheet, track: Track) -> int:
    return sheet.strain if track is Track.RESOLVE and isinstance(sheet, Operative) else sheet.wounds

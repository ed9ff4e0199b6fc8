"""Resolves a hit: its location, penetration, armour wear, spall, bleeding and death saves."""

from dataclasses import replace
from typing import Self

from pydantic import JsonValue

from appliance.games.global_operator.character import SAVES_TO_DECIDE, Armour, Operator, Status
from appliance.games.global_operator.tables import VITALS, Round, Zone
from appliance.games.kit.party.checks import Check
from appliance.games.kit.party.privacy import full_text, private_if_npc
from appliance.games.kit.party.roll import Card, FaceValues, Result, Roll, itemised
from appliance.games.kit.party.sheet import Party
from appliance.games.kit.party.turns import TurnOrder
from appliance.games.values import Dice, Value
from appliance.games.views import Stat, Tone

D12, D20, D100 = (Dice(count=1, sides=sides) for sides in (12, 20, 100))
ZONES_BY_D12 = (
    *[Zone.HEAD] * 2,
    *[Zone.THORAX] * 3,
    *[Zone.STOMACH] * 2,
    *(Zone.LEFT_ARM, Zone.RIGHT_ARM, Zone.LEFT_LEG, Zone.RIGHT_LEG),
)
"""These are faces 1 to 11. On a 12 the GM picks a limb."""
POINT_BLANK_HEAD = 20
BARE_HEAD = 3
LIGHT_BLEED, HEAVY_BLEED = 1, 3
DEATH_SAVE = 10
UNDER_THE_VEST = (Zone.THORAX, Zone.STOMACH)


class Bullet(Value):
    round: Round
    armour_damage: int
    shot: int = 1
    """This is its place in a burst."""
    critical: bool = False
    flanking: bool = False

    def penetrates(self, armour: Armour | None) -> bool:
        return armour is None or self.round.pen >= armour.rating - self.flanking


class _OnTheLiving(Roll[Operator]):
    def stands(self, party: Party[Operator]) -> bool:
        target = party.find(self.target)
        return super().stands(party) and (target is None or target.status is not Status.KILLED)


class Location(_OnTheLiving):
    """Picks the zone with a d12, or at point blank with a d100."""

    kind = "location"

    bullet: Bullet
    stand_in: Operator | None = None
    """This stands for a target that has no sheet."""

    def later_dice(self) -> tuple[Dice, ...]:
        return (D100,)

    def resolve(self, party: Party[Operator], faces: FaceValues) -> Result[Operator]:
        (face,) = faces
        if self.dice == D100:
            zone = Zone.HEAD if face <= POINT_BLANK_HEAD else Zone.THORAX
        elif face <= len(ZONES_BY_D12):
            zone = ZONES_BY_D12[face - 1]
        else:
            return self._any_limb(party)
        return self.strike(party, zone)

    def strike(self, party: Party[Operator], zone: Zone) -> Result[Operator]:
        target = self.stand_in or party.get(self.target)
        bullet, shell = self.bullet, self.bullet.round
        head = zone is Zone.HEAD
        armour = target.helmet if head else target.vest if zone in UNDER_THE_VEST else None
        through = bullet.penetrates(armour)
        base = ("DMG", shell.damage) if through else ("BLUNT", shell.blunt)
        damage = base[1] * (BARE_HEAD if head and armour is None else 1)
        terms = itemised(base, (f"No helmet ×{BARE_HEAD}", damage - base[1]))
        card = Card(
            figure=str(damage),
            caption=f"to the {zone}",
            tone=Tone.GOOD if through else Tone.WARNING,
            stats=self._contest(armour),
            terms=terms,
        )
        word = "penetrated" if through else "stopped"
        headline = f"{target.name}, {zone}: {word}, {damage} damage"
        hit: JsonValue = {"zone": zone.value, "penetrated": through, "damage": damage}
        result = Result(
            party, headline, card, (f"{target.name}: {word}",), {f"hit_{bullet.shot}": hit}
        )

        result = result.headlined(f"{damage} damage")
        if target.npc:
            result = result.with_public_card(stats=())

        after = target.spend(zone, damage).replace(stable=False)
        if armour:
            worn = armour.worn(1 if through else bullet.armour_damage)
            after = after.replace(helmet=worn) if head else after.replace(vest=worn)
            result = result.with_notes(
                private_if_npc(target, f"{'Helmet' if head else 'Vest'}: {worn or 'destroyed'}")
            )
        if through:
            after, bleed = start_bleed(after, zone)
            return with_wounded(result.with_notes(bleed), target, after)
        frag = shell.frag * (2 if bullet.critical else 1)
        spall = Spall(
            who=self.who,
            target=self.target,
            doing="Spall",
            dice=D100,
            zone=zone,
            frag=frag,
            shot=bullet.shot,
        )
        return with_wounded(result, target, after).with_follow_ups(spall)

    def _any_limb(self, party: Party[Operator]) -> Result[Operator]:
        card = Card(figure="12", caption="a limb", tone=Tone.WARNING)
        result = Result(party, "12: the GM picks a limb", card)
        target = party.find(self.target)
        if target is None:
            return result.with_notes(f"A limb of the GM's choice takes {self.bullet.round.damage}")
        return result.with_sheets(
            target.replace(unplaced=(*target.unplaced, self.bullet.round.damage))
        )

    def _contest(self, armour: Armour | None) -> tuple[Stat, ...]:
        if armour is None:
            return ()
        rating = armour.rating - self.bullet.flanking
        return Stat(label="PEN", value=self.bullet.round.pen), Stat(label="Class", value=rating)


class Spall(_OnTheLiving):
    kind = "spall"

    zone: Zone
    frag: int
    shot: int

    def goal(self) -> tuple[Stat, ...]:
        return (Stat(label="FRAG", value=f"{self.frag}%"),)

    def resolve(self, party: Party[Operator], faces: FaceValues) -> Result[Operator]:
        (face,) = faces
        sprays = face <= self.frag
        word, tone = ("spall", Tone.GOOD) if sprays else ("no spall", Tone.PLAIN)
        card = Card(figure=str(face), caption=word, tone=tone, stats=self.goal())
        headline = f"{face} against FRAG {self.frag}%: {word}"
        result = Result(party, headline, card, facts={f"spall_{self.shot}": sprays})
        if not sprays:
            return result
        target, bleed = start_bleed(party.find(self.target) or Operator(name="Target"), self.zone)
        return result.with_sheets(target).with_notes(bleed)


class DeathSave(Check[Operator]):
    """This is a house rule, as the book names death saves but does not define them."""

    kind = "death-save"
    verdicts = ("fails", "passes")

    @classmethod
    def of(cls, sheet: Operator) -> Self:
        return cls(who=sheet.id, doing="Death save", dice=D20, against="DC", needs=DEATH_SAVE)

    def hides_terms(self, party: Party[Operator]) -> bool:
        """Nothing is added to a death save."""
        return False

    def resolve(self, party: Party[Operator], faces: FaceValues) -> Result[Operator]:
        result = super().resolve(party, faces)
        return replace(result, headline=f"{party.name(self.who)}: {full_text(result.headline)}")

    def stands(self, party: Party[Operator]) -> bool:
        sheet = party.find(self.who)
        return sheet is not None and sheet.dying

    def succeed(self, result: Result[Operator]) -> Result[Operator]:
        sheet = result.party.get(self.who).spend("passed")
        if sheet.spent("passed") >= SAVES_TO_DECIDE:
            return stabilise(result, sheet)
        return result.with_sheets(sheet).with_notes(_tally(sheet, "passed"))

    def fail(self, result: Result[Operator]) -> Result[Operator]:
        before = result.party.get(self.who)
        after = before.spend("failed")
        return with_wounded(result.with_notes(_tally(after, "failed")), before, after)


def start_bleed(sheet: Operator, zone: Zone) -> tuple[Operator, str]:
    """Return the sheet and a note. An operator has at most one Heavy and one Light bleed."""
    if sheet.status is Status.KILLED:
        return sheet, ""
    if zone in VITALS:
        if sheet.heavy_bleed:
            return sheet, "They already have a Heavy bleed"
        return sheet.replace(heavy_bleed=zone), f"Heavy bleed: {zone}"
    if sheet.light_bleed:
        return sheet, "They already have a Light bleed"
    return sheet.replace(light_bleed=zone), f"Light bleed: {zone}"


def stabilise(result: Result[Operator], sheet: Operator) -> Result[Operator]:
    stable = sheet.restored("passed", "failed").replace(stable=True)
    return result.with_sheets(stable).with_notes(f"{sheet.name} is stable: no more death saves")


def with_wounded(result: Result[Operator], before: Operator, after: Operator) -> Result[Operator]:
    """Add the wounded operator's sheet, with a note of any change in their status."""
    if after.id and after.status is not before.status:
        result = result.with_notes(f"{after.name} is {after.status}").with_facts(
            status=after.status.value
        )
    return result.with_sheets(after.replace(dragging="") if after.helpless() else after)


def _tally(sheet: Operator, which: str) -> str:
    return f"{sheet.name}'s death saves {which}: {sheet.spent(which)} of {SAVES_TO_DECIDE}"


def _bleeds_tick(result: Result[Operator], before: Operator) -> Result[Operator]:
    if before.status is Status.KILLED:
        return result
    after = before.spend("bleeding") if before.heavy_bleed else before
    for zone, loss in ((before.light_bleed, LIGHT_BLEED), (before.heavy_bleed, HEAVY_BLEED)):
        if zone:
            after = after.spend(zone, loss)
            result = result.with_notes(f"{after.name} bleeds: {zone} −{loss}")
            result = result.with_cause(after.id, f"{after.name} bleeds from the {zone}")
    return with_wounded(result, before, after)


def _death_save_is_due(result: Result[Operator], sheet: Operator) -> Result[Operator]:
    return result.with_follow_ups(DeathSave.of(sheet)) if sheet.dying else result


TURN_ORDER = TurnOrder(turn_begins=_death_save_is_due, turn_ends=_bleeds_tick)

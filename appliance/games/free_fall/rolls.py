"""Declares and resolves actions, attacks, hacks, clashes, active defence and the Push."""

from typing import ClassVar

from appliance.games.free_fall.character import (
    FULL_POOL,
    HARM_TO,
    TABLES,
    Attribute,
    Character,
    Gear,
    Harm,
    Program,
)
from appliance.games.free_fall.hacks import EFFECTS, Payload, ask_payload
from appliance.games.free_fall.modes import Mode, ask_dice, in_hand, mode_of, using_dice
from appliance.games.game import Refusal
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.party.definition import Moves
from appliance.games.kit.party.fields import ask_difficulty, ask_opponent, named_character
from appliance.games.kit.party.privacy import Private, is_hidden, private_if_npc, refuse_if_hidden
from appliance.games.kit.party.roll import (
    PLAIN,
    Card,
    FaceValues,
    Result,
    Roll,
    Terms,
    itemised,
    tone_of,
    total,
)
from appliance.games.kit.party.sheet import Party
from appliance.games.kit.party.state import ShownRoll
from appliance.games.kit.wording import counted, listed, signed
from appliance.games.roles import OWNER
from appliance.games.values import Dice, Value
from appliance.games.views import Stat, Term, Tone

BASE_TN = 11
NATURAL, GLITCH = 20, 1


def d20s(count: int) -> Dice:
    return Dice(count=count, sides=20)


def succeeds(face: int, tn: int, bonus: int = 0) -> bool:
    """Each die stands alone, and a natural 20 always succeeds."""
    return face == NATURAL or face + bonus >= tn


class Push(Value):
    """A Push is the price of an attempt without the gear or specialty for it."""

    attribute: Attribute
    as_harm: bool

    def paid(self, result: Result[Character], who: str) -> Result[Character]:
        sheet = result.party.get(who)
        if not self.as_harm:
            note = f"The Push costs 1 {self.attribute.capitalize()}"
            return result.with_sheets(sheet.after_paying(self.attribute)).with_notes(
                private_if_npc(sheet, note)
            )
        return result.with_sheets(sheet.spend(HARM_TO[self.attribute]))


class Action(Roll[Character]):
    """An action's `terms` are added to each die."""

    unit: ClassVar[tuple[str, str]] = ("success", "successes")

    tn: Terms = (Term(label="Base", amount=BASE_TN),)
    optimal: bool = False
    push: Push | None = None

    def goal(self) -> tuple[Stat, ...]:
        return (Stat(label="TN", value=total(self.tn)),)

    def resolve(self, party: Party[Character], faces: FaceValues) -> Result[Character]:
        tn, terms = total(self.tn), self._counted(faces)
        successes = total(terms)
        card = Card(
            figure=str(successes),
            caption=self.unit[successes != 1],
            tone=tone_of(successes > 0),
            stats=self.goal(),
            terms=terms,
        )
        told, hides_tn = f"{self.doing}: {counted(successes, *self.unit)}", self.hides_goal(party)
        headline = f"{told} at TN {tn}"
        result = Result(party, Private(headline, told) if hides_tn else headline, card)
        result = result.with_facts(successes=successes, success=successes > 0, target=tn)
        if len(self.tn) > 1:
            working = f"TN: {listed(f'{t.label} {t.amount}' for t in self.tn)}"
            result = result.with_notes(Private(working) if hides_tn else working)
        if hides_tn:
            result = result.with_public_card(stats=(), terms=()).with_facts_hidden("target")
        if self.hides_terms(party):
            result = result.with_public_card(terms=())
        if not successes and mode_of(party) is Mode.MONTAGE:
            result = result.with_notes("The montage brings a complication or a delay")
        return self.follow(self._paid(result, len(faces)), faces, successes)

    def follow(
        self, result: Result[Character], faces: FaceValues, successes: int
    ) -> Result[Character]:
        """Add the consequences of this kind of action."""
        return result

    def _counted(self, faces: FaceValues) -> Terms:
        tn, bonus = total(self.tn), total(self.terms)
        good = [face for face in faces if succeeds(face, tn, bonus)]
        each = f" with {signed(bonus)}" if bonus else ""
        return itemised(
            (f"{listed(good)}{each} at TN {tn}", len(good)),
            ("Natural 20 at optimal range", faces.count(NATURAL) * self.optimal),
        )

    def _paid(self, result: Result[Character], dice: int) -> Result[Character]:
        sheet = result.party.find(self.who)
        if sheet is None:
            return result
        result = result.with_sheets(using_dice(result.party, sheet, dice))
        return self.push.paid(result, self.who) if self.push else result


class PlainPool(Action):
    """Counts any number of d20 against the base TN, and takes nothing from a pool."""

    exact = False

    doing: str = PLAIN

    def _paid(self, result: Result[Character], dice: int) -> Result[Character]:
        return result


class Attack(Action):
    unit = ("hit", "hits")

    harm: Harm

    def follow(
        self, result: Result[Character], faces: FaceValues, successes: int
    ) -> Result[Character]:
        result = result.with_facts(harm=self.harm.value, victim=self.target)
        result = result.headlined(counted(successes, *self.unit) if successes else "Miss")
        target = result.party.find(self.target)
        if target is None or target.inactive:
            return result
        return result.with_sheets(target.spend(self.harm, successes))


class Hack(Action):
    payload: Payload
    family: str = ""
    """It is empty for a manual hack."""

    def hides_goal(self, party: Party[Character]) -> bool:
        """The TN includes the bonus of the target's Counter program."""
        return party.is_npc(self.target)

    def follow(
        self, result: Result[Character], faces: FaceValues, successes: int
    ) -> Result[Character]:
        result = self.payload.delivered(result, self.who, successes)
        if self.payload.gear:
            result = result.with_facts(hack=self.payload.model_dump(mode="json"))
        if GLITCH not in faces or not self.family:
            return result
        hacker = result.party.get(self.who)
        result = result.with_sheets(hacker.replace(burnt=(*hacker.burnt, self.family.casefold())))
        note = f"A natural 1: {self.family} is null until downtime"
        return result.with_notes(note).with_facts(burnt=self.family)


class Clash(Action):
    their_dice: int

    def follow(
        self, result: Result[Character], faces: FaceValues, successes: int
    ) -> Result[Character]:
        answer = Answer(
            who=self.target,
            target=self.who,
            doing="Clash",
            dice=d20s(self.their_dice),
            highest=max(faces),
        )
        return result.with_follow_ups(answer)


class Answer(Action):
    """This is the other side of a clash. With no `who`, it is an NPC that has no sheet."""

    kind = "clash"

    highest: int

    def is_the_gms(self, party: Party[Character]) -> bool:
        return not self.who or super().is_the_gms(party)

    def follow(
        self, result: Result[Character], faces: FaceValues, successes: int
    ) -> Result[Character]:
        party = result.party
        challenger = party.find(self.target) or Character(name="The player")
        defender = party.find(self.who) or Character(name="The opponent", npc=True)
        ours, theirs = (self.highest, not challenger.npc), (max(faces), not defender.npc)
        first = challenger if ours > theirs else defender
        told = "Both act at once" if ours == theirs else f"{first.name} acts first"
        headline = f"{told}: highest die {max(ours, theirs)[0]} against {min(ours, theirs)[0]}"
        facts = {"opposed": successes, "first": None if ours == theirs else first.name}
        return Result(party, headline, result.card, (headline,), {**facts})


OBSCURED = 5
MANUAL = "Manual"

moves = Moves[Character]()


@moves.roll("action", "Action", by=OWNER, main=True, claims=True)
def action(party: Party[Character], sheet: Character, form: FormBuilder) -> Roll[Character]:
    dice = ask_dice(form, party, sheet)
    tn = itemised(("Base", _base_tn(form)))
    push = _push(form, sheet)
    mode = mode_of(party)
    if mode is Mode.NARRATIVE:
        form.preview("At 1x, the right gear or specialty succeeds with no roll.")
    doing = "Montage" if mode is Mode.MONTAGE else "Action"
    return Action(doing=doing, dice=d20s(dice), tn=tn, push=push)


@moves.roll("attack", "Attack", by=OWNER, main=True, claims=True)
def attack(party: Party[Character], sheet: Character, form: FormBuilder) -> Roll[Character]:
    target = ask_opponent(form, party, sheet)
    dice = ask_dice(form, party, sheet)
    ranges = {"optimal": "Optimal", "outside": "Outside it", "far": "Long or obscured"}
    distance = form.pick("range", "Range", ranges)
    more = form.switch("more", "Harm, TN and Push")
    harm = form.choose("harm", "Harm", Harm) if more else Harm.PHYSICAL
    tn = itemised(
        ("Base", _base_tn(form) if more else BASE_TN),
        ("Active defence", target.defence if target else 0),
        (ranges["far"], OBSCURED * (distance == "far")),
    )
    return Attack(
        target=target.id if target else "",
        doing=f"Attack on {target.name}" if target else "Attack",
        dice=d20s(dice),
        tn=tn,
        optimal=distance == "optimal",
        push=_push(form, sheet) if more else None,
        harm=harm,
    )


@moves.roll("hack", "Hack", by=OWNER, sheetless=False)
def hack(party: Party[Character], sheet: Character, form: FormBuilder) -> Roll[Character]:
    loaded = {item.name: item for item in sheet.programs(*EFFECTS)}
    program = loaded.get(form.pick("program", "Program", [*loaded, MANUAL]))
    push = None
    if program is None:
        program = Gear(name="Manual hack", program=form.choose("type", "Type", EFFECTS))
        push = _priced(form, sheet, Attribute.MIND)
    target = ask_opponent(form, party, sheet)
    payload = ask_payload(form, program.program, target)
    dice = ask_dice(form, party, sheet)
    return Hack(
        target=target.id if target else "",
        doing=program.name + (f" on {target.name}" if target else ""),
        dice=d20s(dice),
        terms=itemised(("on each die", program.bonus)),
        tn=itemised(("Base", _base_tn(form)), ("Counter", target.counter if target else 0)),
        push=push,
        payload=payload,
        family=program.family,
    )


@moves.roll("clash", "Clash", by=OWNER)
def clash(party: Party[Character], sheet: Character, form: FormBuilder) -> Roll[Character]:
    rival = ask_opponent(form, party, sheet, "Against")
    dice = ask_dice(form, party, sheet)
    return Clash(
        target=rival.id if rival else "",
        doing=f"Clash with {rival.name}" if rival else "Clash",
        dice=d20s(dice),
        their_dice=ask_dice(form, party, rival, "their_dice")
        if rival
        else form.number("their_dice", "Their dice", 3, 1, FULL_POOL),
    )


@moves.action("defend", "Active defence", by=OWNER, submit="Set aside", moves_on=True)
def defend(party: Party[Character], form: FormBuilder) -> Result[Character]:
    sheet = in_hand(party, named_character(form, party))
    dice = ask_dice(form, party, sheet, usual=1)
    countering = bool(sheet.programs(Program.COUNTER)) and form.switch("counter", "Counter hacks")
    sheet = sheet.spend("dice", dice).spend("counter" if countering else "defence", dice)
    against, added = ("Hacks", sheet.counter) if countering else ("Attacks", sheet.defence)
    headline = f"{sheet.name} sets aside {counted(dice, 'die', 'dice')}"
    note = f"{against} on {sheet.name} need TN {BASE_TN + added} this round"
    return Result(
        party.with_sheets(sheet),
        headline,
        notes=(private_if_npc(sheet, note) if countering else note,),
    )


@moves.amendment("push", "Push: one more success", by=OWNER)
def push_for_a_success(
    party: Party[Character], shown: ShownRoll, form: FormBuilder
) -> Result[Character]:
    """Buy one success for an attribute point. No die is thrown again."""
    had = shown.facts.get("successes")
    if not can_push(party, shown) or not isinstance(had, int):
        raise Refusal("Only a character's own open roll can be pushed, for 1 attribute point.")
    sheet = party.get(shown.who)
    refuse_if_hidden(sheet, form.actor)
    form.expect("successes", had, "That Push has already been made.")
    attribute = form.choose("attribute", "Spend 1", filter(sheet.left, Attribute))
    form.preview(f"{attribute.capitalize()} falls to {sheet.left(attribute) - 1}")
    party = party.with_sheets(sheet.after_paying(attribute))
    harm, target = shown.facts.get("harm"), party.find(str(shown.facts.get("victim")))
    if target and not target.inactive:
        party = party.with_sheets(target.spend(str(harm)))
    unit = (Attack if harm else Action).unit
    bought = Term(label=f"Push ({attribute.capitalize()})", amount=1)

    def pushed(card: Card) -> Card:
        terms = (*card.terms, bought)
        return card.replace(figure=str(had + 1), caption=unit[had > 0], tone=Tone.GOOD, terms=terms)

    headline = f"{shown.doing}: pushed to {counted(had + 1, *unit)}"
    public = shown.public.card if shown.public else Card(figure="", caption="")
    result = Result(party, headline, pushed(shown.card), public_card=pushed(public))
    result = result.headlined(counted(had + 1, *unit) if harm else "")
    if hack := shown.facts.get("hack"):
        result = Payload.model_validate(hack).delivered(result, shown.who, had + 1)
    return result.with_facts(successes=had + 1, success=True)


def can_push(party: Party[Character], shown: ShownRoll) -> bool:
    sheet = party.find(shown.who)
    able = sheet is not None and not sheet.inactive and any(map(sheet.left, Attribute))
    return able and "successes" in shown.facts and not shown.unclaimed


def _base_tn(form: FormBuilder) -> int:
    return ask_difficulty(form, "TN", TABLES.difficulties, BASE_TN)


def _push(form: FormBuilder, sheet: Character) -> Push | None:
    if not sheet.id or not form.switch("push", "No gear or specialty: Push"):
        return None
    return _priced(form, sheet, form.choose("attribute", "With", Attribute))


def _priced(form: FormBuilder, sheet: Character, attribute: Attribute) -> Push:
    if is_hidden(sheet, form.actor):
        return Push(attribute=attribute, as_harm=not sheet.left(attribute))
    prices = {"point": f"Spend 1 {attribute.capitalize()}"} if sheet.left(attribute) else {}
    prices["harm"] = f"Take 1 {HARM_TO[attribute].capitalize()}"
    return Push(attribute=attribute, as_harm=form.pick("price", "Push", prices) == "harm")

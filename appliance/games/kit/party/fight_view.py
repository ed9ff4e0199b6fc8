"""Describes a fight at a glance: who is in it, how hurt they look, and what an attack did."""

from appliance.games.kit.buttons import do
from appliance.games.kit.party.privacy import is_hidden, link_to, texts
from appliance.games.kit.party.roll import Result
from appliance.games.kit.party.sheet import Party, S, Sheet
from appliance.games.kit.wording import capitalised
from appliance.games.roles import Actor
from appliance.games.views import Headline, Person, Portrait, Tone

TARGET = "target"
"""This is the key of the action that aims an attack, and the entry that names at whom."""
_BADLY_HURT = 0.5  # With this share of a track left, or less, the wound shows.


def portrait_of(sheet: Sheet) -> Portrait:
    return Portrait(seed=sheet.id)


def person(sheet: Sheet, actor: Actor) -> Person:
    condition, tone = _condition(sheet)
    return Person(
        name=sheet.name,
        portrait=portrait_of(sheet),
        stats=() if is_hidden(sheet, actor) else sheet.stats_at_a_glance(),
        condition=condition,
        tone=tone,
        enemy=sheet.npc,
        out=bool(sheet.helpless()),
        tap=link_to(sheet, actor),
    )


def line_up(party: Party[S], actor: Actor, attacker: S | None, target: str) -> tuple[Person, ...]:
    """List the fighters. A tap on one of the attacker's opponents aims the attack at them."""
    can_aim = attacker and not attacker.helpless() and actor.plays
    opponents = party.opponents_of(attacker) if attacker and can_aim else []
    acting = party.acting if party.order else attacker

    def fighter(sheet: S) -> Person:
        shown = person(sheet, actor).replace(acting=sheet == acting, targeted=sheet.id == target)
        if attacker and sheet in opponents:
            return shown.replace(tap=do(sheet.name, TARGET, attacker, target=sheet.id))
        if not party.order and not sheet.helpless() and actor.plays:
            return shown.replace(tap=do(sheet.name, "pick", sheet))
        return shown

    return tuple(map(fighter, party.order or sorted(party.sheets, key=lambda each: each.npc)))


def headline_of(result: Result[S], before: S | None, actor: Actor) -> Headline:
    """Say what a roll did to its target, who was as `before`. A fall outranks the damage."""
    text = "".join(texts([result.happened], actor))
    tone = result.card.tone if result.card else Tone.PLAIN
    after = result.party.find(before.id) if before else None
    if before is None or after is None:
        return Headline(text=text, tone=tone)
    if not after.npc:
        tone = {Tone.GOOD: Tone.BAD, Tone.BAD: Tone.GOOD}.get(tone, tone)
    if after.helpless() and not before.helpless():
        return Headline(text=f"{after.name} down", detail=text.lower(), tone=tone)
    return Headline(text=text, detail=after.name, tone=tone)


def _condition(sheet: Sheet) -> tuple[str, Tone]:
    if state := sheet.helpless():
        return capitalised(state), Tone.BAD
    left = sheet.share_unhurt()
    if left <= _BADLY_HURT:
        return "Badly hurt", Tone.BAD
    if tags := sheet.public_tags():
        return tags[0], Tone.WARNING
    return ("Hurt", Tone.WARNING) if left < 1 else ("", Tone.PLAIN)

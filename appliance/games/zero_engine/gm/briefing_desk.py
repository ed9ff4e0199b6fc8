"""Shows documents to the table: handouts, briefs, debriefs, invoices and the recap (§30)."""

from appliance.games.game import Acted, Move, Refusal, Threw
from appliance.games.kit.action_registry import Registry
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.roles import GM_ONLY, GM_OR_KIOSK, SHARED_SCREENS, Actor
from appliance.games.views import Do, Document, Fill, Page, Row, Section, Tone
from appliance.games.zero_engine.gm import documents
from appliance.games.zero_engine.gm.bpns import known_bpn
from appliance.games.zero_engine.rules.outcome_builder import OutcomeBuilder
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state import events as e
from appliance.games.zero_engine.state.papers import (
    DocumentShown,
    Handout,
    HandoutWritten,
    Photographed,
)
from appliance.games.zero_engine.state.tallies import Tally
from appliance.games.zero_engine.ui.common import Decision, need_room

registry = Registry[World, e.Event]()

MOST_HANDOUTS = 30
_KINDS = ("Memo", "Briefing", "Evidence", "News")
_LONGEST_TEXT = 1500
"""This many letters are three pages on the kiosk."""
_PAYING = "gm/pay"


def with_paperwork(world: World, move: Move, outcome: Decision) -> Decision:
    """Add to a decided move the photograph, invoice or pay slip that it calls for."""
    fight, id_ = world.state.fight, f"document-{move.seed}"
    added: e.Event | None = None
    if isinstance(move, Threw):
        rolled = any(isinstance(each, e.Rolled) for each in outcome.events)
        is_roll = rolled and outcome.subject and "/" not in outcome.subject
        if move.picture and is_roll:
            added = Photographed(roll=outcome.subject, picture=move.picture)
    elif isinstance(move, Acted) and move.action.startswith(_PAYING):
        added = DocumentShown(document=documents.pay_slip(id_, world, outcome.events))
    elif fight and e.FightChanged(on=False) in outcome.events:
        had_enemies = any(place.who in world.state.npcs for place in fight.order)
        goes_on = e.FightChanged(on=True) in outcome.events
        is_shown = any(isinstance(each, DocumentShown) for each in outcome.events)
        if had_enemies and not (world.foes() or goes_on or is_shown):
            added = DocumentShown(document=documents.fight_invoice(id_, world, fight))
    return outcome.replace(events=(*outcome.events, added)) if added else outcome


@registry.action("gm/end-evening", "End the evening", by=GM_OR_KIOSK, submit="Roll credits")
def _end_evening(world: World, form: FormBuilder) -> Decision:
    title = form.words("title", "Episode title")
    if world.state.evening == Tally():
        raise Refusal("Nothing has happened since the last episode.")
    recap = documents.recap(world, title)
    form.preview(
        f"{recap.kind} is shown, kept as a web page, and told to Discord if that is linked.",
        "Kills, Panics and the rest are then counted afresh. Nothing else changes.",
    )
    return _show(OutcomeBuilder(world, form.dice), recap)


@registry.action("gm/bpn-brief", "Show the brief", by=GM_OR_KIOSK, submit="Show")
def _brief(world: World, form: FormBuilder) -> Decision:
    bpn = known_bpn(world, form.given("bpn"), form.actor)
    if bpn.status == "Draft":
        raise Refusal(f"{bpn.code} is a draft. Issue it first.")
    form.preview(f"The table sees “{bpn.title}”, without its dossier.")
    out = OutcomeBuilder(world, form.dice)
    return _show(out, documents.brief(out.new_id(), bpn))


@registry.action("gm/bpn-debrief", "Debrief", by=GM_OR_KIOSK, submit="Show")
def _debrief(world: World, form: FormBuilder) -> Decision:
    bpn = known_bpn(world, form.given("bpn"), form.actor)
    remarks = form.words("remarks", "The company's remarks", longest=_LONGEST_TEXT)
    if bpn.status in ("Draft", "Active"):
        raise Refusal(f"{bpn.code} is not over yet.")
    out = OutcomeBuilder(world, form.dice)
    return _show(out, documents.debrief(out.new_id(), bpn, remarks))


@registry.action("gm/handout-write", "Write a handout", by=GM_OR_KIOSK, submit="Save", edits=True)
def _write(world: World, form: FormBuilder) -> Decision:
    """On the GM's phone it stays secret until it is shown. At the kiosk it is shown at once."""
    out = OutcomeBuilder(world, form.dice)
    is_new = not form.has("handout")
    blank = Handout(id=out.new_id(), kind=_KINDS[0], title="", text="")
    old = blank if is_new else _handout(world, form)
    handout = old.replace(
        title=form.words("title", "Title", old.title),
        kind=form.pick("kind", "Kind", _KINDS, old.kind),
        text=form.words("text", "Text", old.text, _LONGEST_TEXT),
    )
    if not (handout.title and handout.text):
        raise Refusal("A handout needs a title and a text.")
    if not form.actor.is_gm:
        return _show(out, documents.handout(handout.id, handout))
    need_room(world.state.papers.handouts, is_new, MOST_HANDOUTS, "handouts")
    out.add(HandoutWritten(id=handout.id, handout=handout))
    return out.outcome(f"Handout saved: {handout.title}", secret=True)


@registry.action("gm/handout-show", "Show a handout", by=GM_ONLY)
def _show_handout(world: World, form: FormBuilder) -> Decision:
    out = OutcomeBuilder(world, form.dice)
    return _show(out, documents.handout(out.new_id(), _handout(world, form)))


@registry.action("gm/handout-remove", "Remove the handout", submit="Remove", by=GM_ONLY)
def _remove(world: World, form: FormBuilder) -> Decision:
    handout = _handout(world, form)
    form.preview(f"“{handout.title}” is removed.")
    out = OutcomeBuilder(world, form.dice)
    out.add(HandoutWritten(id=handout.id, handout=None))
    return out.outcome(f"Handout removed: {handout.title}", secret=True)


@registry.action("gm/document-show", "Show it again", by=GM_OR_KIOSK)
def _show_again(world: World, form: FormBuilder) -> Decision:
    wanted = form.given("document")
    document = next((each for each in world.state.papers.filed if each.id == wanted), None)
    if document is None:
        raise Refusal("That document is no longer on file.")
    out = OutcomeBuilder(world, form.dice)
    return _show(out, document.replace(id=out.new_id(), is_recap=False), again=True)


def _show(out: OutcomeBuilder, document: Document, *, again: bool = False) -> Decision:
    out.add(DocumentShown(document=document, again=again))
    return out.outcome(f"{document.kind} shown: {document.title}")


def _handout(world: World, form: FormBuilder) -> Handout:
    handout = world.state.papers.handouts.get(form.given("handout"))
    if handout is None or not form.actor.is_gm:
        raise Refusal("There is no such handout.")
    return handout


@registry.page("gm/documents", by=SHARED_SCREENS)
def _desk(world: World, _: str, actor: Actor) -> Page:
    papers = world.state.papers
    handouts = reversed(papers.handouts.values()) if actor.is_gm else ()
    sections = (
        Section(buttons=(Fill(label="Write a handout", action="gm/handout-write"),)),
        Section(title="Handouts, for the GM alone", rows=tuple(map(_handout_row, handouts))),
        Section(title="Shown to the table", rows=tuple(map(_filed_row, reversed(papers.filed)))),
    )
    return Page(title="Handouts", sections=tuple(s for s in sections if s.buttons or s.rows))


def _handout_row(handout: Handout) -> Row:
    this = {"handout": handout.id}
    buttons = (
        Do(label="Show", action="gm/handout-show", entries={**this}, tone=Tone.GOOD),
        Fill(label="Edit", action="gm/handout-write", entries={**this}),
        Fill(label="Remove", action="gm/handout-remove", entries={**this}, tone=Tone.BAD),
    )
    return Row(title=handout.title, note=handout.text, tags=(handout.kind,), buttons=buttons)


def _filed_row(document: Document) -> Row:
    again = Do(label="Show again", action="gm/document-show", entries={"document": document.id})
    return Row(title=document.title, note=document.text, tags=(document.kind,), buttons=(again,))

"""Draws the main screen of a party game, and its roster, character and sheet pages."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic

from appliance.games.forms import Entries
from appliance.games.game import JOIN, Refusal
from appliance.games.kit.action_registry import Registry
from appliance.games.kit.buttons import do, fill
from appliance.games.kit.model_fields import field_stats
from appliance.games.kit.party.definition import GameDefinition, RollMove
from appliance.games.kit.party.fields import NO_SHEET, ROLL, THROWN
from appliance.games.kit.party.fight_view import TARGET, line_up, person, portrait_of
from appliance.games.kit.party.move_handler import CANCELS, UNPICK, MoveHandler
from appliance.games.kit.party.phone_picks import next_pick, phone_picks
from appliance.games.kit.party.privacy import is_hidden, link_to, refuse_if_hidden, tags_of, texts
from appliance.games.kit.party.roll import Card, Roll, notation, total
from appliance.games.kit.party.roster import missing_ready_made
from appliance.games.kit.party.sheet import Party, S, SavedForm, Sheet
from appliance.games.kit.party.state import Event, Report, ShownRoll, State
from appliance.games.kit.party.turn_attack import TurnAttack, turn_attack
from appliance.games.kit.party.turns import next_turn_button
from appliance.games.kit.wording import joined, signed
from appliance.games.roles import GM_OR_KIOSK, MAKER, WHOLE_TABLE, Actor
from appliance.games.views import (
    Alarm,
    Button,
    Do,
    Fill,
    Go,
    Grade,
    Page,
    Person,
    Place,
    Row,
    Section,
    Spotlight,
    Tone,
    WaitingRoll,
)

CHARACTERS = Go(label="Characters", page="characters")
_NO_ROLL = Report(card=Card(figure="", caption=""), headline="")


@dataclass(frozen=True, slots=True)
class MainScreen(Generic[S]):
    definition: GameDefinition[S]
    handler: MoveHandler[S]
    registry: Registry[State[S], Event]

    def spotlight(self, state: State[S], actor: Actor) -> Spotlight:
        party, shown = state.party, state.shown
        pick = next_pick(self.handler, state)
        readied = pick.roll if pick else self.handler.readied(state)
        attack = None if pick else turn_attack(self.definition, state)
        if pick:
            state = state.replace(picked=pick.roll.who, again=None)
        coming = self.handler.turn_roll(state, attack) if attack else readied
        report = _report(shown, actor) if shown else _waiting_report(coming, party, actor)
        if attack:
            state = state.replace(picked=attack.attacker.id, again=None)
            if not (shown or attack.target):
                report = report.replace(card=report.card.replace(stats=()))
        sheet = party.find(shown.who if shown else state.picked)
        news = state.news if actor.sees_npc_figures else state.public_news
        lines = (
            *news,
            *report.notes,
            *texts(self.definition.reminders(party), actor),
            *report.earlier,
        )
        acts = actor.plays
        buttons = self._buttons(state, actor, attack, waiting=readied is not None) if acts else ()
        round_now = (attack.passed.party if attack else party).round
        by_side = sorted(party.sheets, key=lambda each: each.npc)
        spotlight = Spotlight(
            **dict(report.card),
            headline=report.happened,
            subject=shown.subject if shown else "",
            who=sheet.name if sheet else "",
            who_stats=status_row(sheet, actor).stats[:3] if sheet else (),
            doing=shown.doing if shown else coming.doing if coming else "",
            consequences=tuple(dict.fromkeys(lines)),
            alarm=alarm_of(state, actor),
            people=tuple(filter(None, (link_to(each, actor) for each in by_side))),
            squad=tuple(person(each, actor) for each in by_side),
            order=self._order(state, actor, attack, readied),
            order_title=f"Round {round_now}" if party.order else "Face-off",
            order_first=not (readied or state.owed or (attack and attack.target)),
            buttons=tuple(self._with_roller_entry(state, button) for button in buttons),
            menu=(CHARACTERS, *self._menu(state)) if acts else (CHARACTERS,),
            status=tuple(
                _with_gms_key(status_row(each, actor), each, actor) for each in party.sheets
            ),
            line=tuple(self._line(state)),
        )
        own = party.find(actor.character)
        return self._personal(state, spotlight, own, actor) if own else spotlight

    def _line(self, state: State[S]) -> Iterator[WaitingRoll]:
        for pick in sorted(phone_picks(self.handler, state), key=lambda pick: not pick.is_due):
            roll = pick.roll
            yield WaitingRoll(
                character=roll.who,
                name=state.party.name(roll.who),
                doing=roll.doing,
                dice=(roll.dice,),
                on_their_turn=not pick.is_due,
            )

    def _personal(self, state: State[S], shown: Spotlight, own: S, actor: Actor) -> Spotlight:
        """Add the keys for a player's own pick, and let a tap on an enemy aim their attack."""
        saved, buttons = state.picks.get(own.id), shown.buttons
        if saved:
            adjust = Fill(label="Adjust", action=saved.action, entries=saved.entries)
            cancel = do("Cancel", UNPICK, own)
            mine: tuple[Button, ...] = (cancel,) if saved.private else (adjust, cancel)
            buttons = (*mine, *(each for each in buttons if each.label not in ("Adjust", "Again")))
        if shown.order and self.definition.attack:
            aimed = str(saved.entries.get(TARGET, "")) if saved else ""
            order = line_up(state.party, actor, own, aimed)
            acting = {each.name for each in shown.order if each.acting}
            shown = shown.replace(order=tuple(p.replace(acting=p.name in acting) for p in order))
        return shown.replace(buttons=buttons)

    def _order(
        self, state: State[S], actor: Actor, attack: TurnAttack[S] | None, readied: Roll[S] | None
    ) -> tuple[Person, ...]:
        if attack:
            return line_up(attack.passed.party, actor, attack.attacker, attack.target)
        party, picked = state.party, state.party.find(state.picked)
        # A game with no turn order is taken to be in a fight while the roller has opponents.
        facing = self.definition.turns is None and picked and party.opponents_of(picked)
        if not (party.order or facing):
            return ()
        attacker = picked if readied or self.definition.turns is None else party.acting
        may_aim = self.definition.attack and not state.owed
        return line_up(
            party, actor, attacker if may_aim else None, readied.target if readied else ""
        )

    def _buttons(
        self, state: State[S], actor: Actor, attack: TurnAttack[S] | None, *, waiting: bool
    ) -> Iterator[Button]:
        if waiting and (ready := state.ready):
            if actor.sees_npc_figures or not ready.private:
                yield Fill(
                    label="Adjust", action=ready.action, entries=ready.entries, place=Place.OPTION
                )
            cancel = {"who": ready.entries["who"], CANCELS: ready.action}
            yield Do(label="Cancel", action="pick", entries=cancel, place=Place.NEXT)
            return
        party, shown = state.party, state.shown
        if shown and any(owed.key[0] == shown.move for owed in state.owed):
            return
        if (pick := next_pick(self.handler, state)) and not actor.is_player:
            roller = party.get(pick.roll.who)
            yield do(f"Cancel {roller.name}'s roll", UNPICK, roller).replace(place=Place.OPTION)
        offered = self.definition.urgent(party, shown)
        urgent = [button for button in offered if is_open_to(actor, button, state, self.registry)]
        yield from urgent
        if shown and shown.unclaimed:
            thrown: Entries = {THROWN: str(len(shown.unclaimed)), ROLL: shown.subject}
            for move in self._rolls(state):
                if move.claims:
                    yield Fill(label=f"As {move.title.lower()}", action=move.key, entries=thrown)
        if _is_won(party) and "end-fight" in self.registry.actions:
            yield Do(label="End the fight", action="end-fight", tone=Tone.GOOD, place=Place.ACT)
        if party.order:
            yield next_turn_button(party)
        if attack:
            yield from self._turn_buttons(state, actor, attack)
        elif not (shown and shown.unclaimed):
            if state.again and (actor.sees_npc_figures or not state.again.private):
                yield from self._again(state, state.again, actor)
            main = (move for move in self._rolls(state) if move.main and len(urgent) < 2)
            yield from (Fill(label=move.title, action=move.key) for move in main)
        if not party.sheets:
            yield CHARACTERS

    def _turn_buttons(
        self, state: State[S], actor: Actor, attack: TurnAttack[S]
    ) -> Iterator[Button]:
        saved = attack.at(attack.targets[0].id)
        entries = self.handler.fitted(state, saved).entries
        if saved.private and not actor.sees_npc_figures:
            entries = {"who": attack.attacker.id}
        yield Fill(label="Adjust", action=saved.action, entries=entries, place=Place.OPTION)
        for move in self._rolls(state):
            if move.main and move.key != saved.action:
                yield Fill(label=move.title, action=move.key)
        yield do("Plain throw", "pick", attack.attacker).replace(place=Place.MORE)

    def _with_roller_entry(self, state: State[S], button: Button) -> Button:
        """A roll's form opens for whoever is picked, and stays theirs if another is picked."""
        party = state.party
        if not isinstance(button, Fill) or "who" in button.entries or not party.sheets:
            return button
        move = next((move for move in self._rolls(state) if move.key == button.action), None)
        if move is None:
            return button
        nobody = NO_SHEET if move.sheetless else party.sheets[0].id
        roller = state.picked if party.find(state.picked) else nobody
        return button.replace(entries={"roller": roller, **button.entries})

    def _rolls(self, state: State[S]) -> Iterator[RollMove[S]]:
        return (move for move in self.handler.roll_moves() if move.sheetless or state.party.sheets)

    def _again(self, state: State[S], saved: SavedForm, actor: Actor) -> Iterator[Button]:
        """Offer the last roll in one tap, or its form if something in it no longer fits."""
        try:
            form = self.registry.offer(state, saved.action, saved.entries, actor)
        except Refusal:
            return
        fitting: Entries = {field.name: field.value for field in form.fields}
        fitting["who"] = saved.entries["who"]
        button = Do if fitting == saved.entries else Fill
        if form.problem is None:
            yield button(label="Again", action=saved.action, entries=fitting)

    def _menu(self, state: State[S]) -> Iterator[Button]:
        if self.definition.turns:
            yield Go(label="Turn order", page="turns")
        yield from self.definition.menu(state.party)
        for move in self._rolls(state):
            if move.main or move.sheetless:
                yield self._with_roller_entry(state, Fill(label=move.title, action=move.key))
        if state.party.find(state.picked):
            yield Do(label="Pick nobody", action="pick")


def alarm_of(state: State[S], actor: Actor) -> Alarm | None:
    """An alarm stands until the next roll, or until the crisis eases."""
    if state.alarm is None:
        return None
    sheet = state.party.find(state.alarm.who)
    if sheet is None or (crisis := sheet.crisis()) is None:
        return None
    enemy_fell = sheet.npc and bool(sheet.helpless())
    fallen = "down" if enemy_fell else sheet.helpless()
    return Alarm(
        heading=crisis.heading,
        who=sheet.name,
        working=state.alarm.cause if actor.sees_npc_figures else state.alarm.public_cause,
        name=f"{sheet.name} is {fallen}" if fallen else crisis.heading,
        effect="" if enemy_fell else crisis.effect,
        subject=state.alarm.subject,
        grade=Grade.MINOR if sheet.npc else Grade.DEADLY if sheet.helpless() else Grade.SERIOUS,
    )


def _is_won(party: Party[S]) -> bool:
    enemies = [sheet for sheet in party.order if sheet.npc]
    return bool(enemies) and all(sheet.helpless() for sheet in enemies)


def _report(shown: ShownRoll, actor: Actor) -> Report:
    """A roll that was stored without its public form may hold an NPC's figures."""
    return shown if actor.sees_npc_figures else shown.public or _NO_ROLL


def _waiting_report(roll: Roll[S] | None, party: Party[S], actor: Actor) -> Report:
    if roll is None:
        return _NO_ROLL
    terms = roll.terms if actor.sees_npc_figures or not roll.hides_terms(party) else ()
    card = Card(
        figure=notation(roll.dice),
        caption=f"{signed(total(terms))} to add" if total(terms) else "to throw",
        stats=roll.goal() if actor.sees_npc_figures or not roll.hides_goal(party) else (),
        terms=terms,
    )
    return Report(card=card, headline="")


def status_row(sheet: Sheet, actor: Actor) -> Row:
    return Row(
        title=sheet.name,
        note="NPC" if sheet.npc else "",
        stats=() if is_hidden(sheet, actor) else sheet.stats(),
        tags=tags_of(sheet, actor),
        tap=link_to(sheet, actor),
        tone=Tone.BAD if sheet.crisis() else Tone.PLAIN,
        portrait=portrait_of(sheet),
    )


def _with_gms_key(row: Row, sheet: Sheet, actor: Actor) -> Row:
    """The GM may have to roll for a player who is away."""
    rolls = Go(label="Roll for them", page=f"character:{sheet.id}")
    return row.replace(buttons=(rolls,)) if actor.is_gm and not sheet.npc else row


def is_open_to(
    actor: Actor, button: Button, state: State[S], registry: Registry[State[S], Event]
) -> bool:
    """Return False for a button that would show this actor an NPC's figures, or change them."""
    if actor.sees_npc_figures or isinstance(button, Go):
        return True
    who = button.entries.get("who")
    if not (isinstance(who, str) and state.party.is_npc(who)):
        return True
    try:
        registry.offer(state, button.action, button.entries, actor)
    except Refusal:
        return False
    return True


def add_pages(registry: Registry[State[S], Event], definition: GameDefinition[S]) -> None:
    @registry.page("characters", by=WHOLE_TABLE)
    def characters(state: State[S], _: str, actor: Actor) -> Page:
        buttons: list[Button] = [Fill(label="New character", action="add")]
        if missing_ready_made(definition, state.party, actor):
            buttons.append(Do(label="Add ready-made", action="ready-made"))
        rows = tuple(status_row(sheet, actor) for sheet in state.party.sheets)
        text = "" if rows else "Dice work without characters. With them, the tray keeps the score."
        return Page(
            title="Characters", sections=(Section(text=text, buttons=tuple(buttons), rows=rows),)
        )

    @registry.page(JOIN, by=MAKER)
    def join(state: State[S], _: str, actor: Actor) -> Page:
        new = Fill(label="New character", action="add")
        rows = [Row(title=new.label, note="Name them, and then fill in their sheet.", tap=new)]
        for sheet in missing_ready_made(definition, state.party, actor):
            take = Do(label=sheet.name, action="ready-made", entries={"name": sheet.name})
            rows.append(Row(title=sheet.name, note="Ready-made", tap=take))
        return Page(title="Your character", sections=(Section(rows=tuple(rows)),))

    @registry.page("character", by=WHOLE_TABLE)
    def character(state: State[S], who: str, actor: Actor) -> Page:
        sheet = state.party.get(who)
        sections, pick = (
            definition.character_page(state.party, sheet),
            do("Plain throw", "pick", sheet),
        )
        text = " · ".join(tags_of(sheet, actor))
        if actor.role not in GM_OR_KIOSK or not is_hidden(sheet, actor):
            refuse_if_hidden(sheet, actor)
            buttons = Go(label="Sheet", page=f"sheet:{who}"), pick
            state_now = Section(text=text, stats=sheet.stats(), buttons=buttons)
            return Page(title=sheet.name, sections=(*sections, state_now))
        offered = (button for section in sections for button in section.buttons)
        turn = tuple(button for button in offered if is_open_to(actor, button, state, registry))
        text = joined(text, "Its figures are on the GM's phone.")
        return Page(title=sheet.name, sections=(Section(buttons=(*turn, pick)), Section(text=text)))

    @registry.page("sheet", by=WHOLE_TABLE)
    def sheet_page(state: State[S], who: str, actor: Actor) -> Page:
        sheet = state.party.get(who)
        refuse_if_hidden(sheet, actor)
        parts = (
            Section(
                title=part.title,
                stats=field_stats(sheet.as_played(), *part.names),
                buttons=(fill(f"Edit {part.title.lower()}", "edit", sheet, part=part.title),),
            )
            for part in definition.parts
        )
        remove = Fill(label="Remove", action="remove", entries={"who": who}, tone=Tone.BAD)
        last = Section(buttons=(fill("Rename", "rename", sheet), do("Copy", "copy", sheet), remove))
        return Page(
            title=f"{sheet.name}: sheet", sections=(*parts, *definition.belongings(sheet), last)
        )

    if turns := definition.turns:

        @registry.page("turns", by=WHOLE_TABLE)
        def turn_order(state: State[S], _: str, actor: Actor) -> Page:
            return Page(title="Turn order", sections=tuple(turns.page(state.party, actor)))

"""A group that plays a game through its interface alone, with no table or screen.

Every event goes through JSON on its way to `apply`, as it does through the journal.
"""

from appliance.games.catalogue import open_game
from appliance.games.game import Acted, Purpose, Query, Threw, Waived
from appliance.games.roles import TRAY
from appliance.games.values import Face


class Group:
    def __init__(self, key):
        self.game = open_game(key)
        self.state = self.game.start()
        self.seed = 0

    def seat(self, name, **figures):
        """Put a character with these figures at the table. Their id is their name."""
        party = self.state.party
        sheets = [*party.sheets, {"id": name, "name": name, **figures}]
        self.state = self.state.replace(
            party=party.model_validate({**dict(party), "sheets": sheets})
        )

    def __getitem__(self, who):
        return self.state.party.get(who)

    def act(self, action, /, **entries):
        return self.play(Acted(action=action, entries=entries, seed=self.seed))

    def throw(self, *values, sides=None, ask=None):
        """Answer the first ask, or the one with this id."""
        ask = next(each for each in self.game.wants(self.state) if ask in (None, each.id))
        faces = [Face(value=value, sides=sides or ask.dice[0].sides) for value in values]
        return self.play(Threw(ask=ask.id, faces=faces, seed=self.seed))

    def waive(self):
        return self.play(Waived(ask=self.ask.id))

    def play(self, move):
        """A question gets its first answer."""
        outcome = self.game.decide(self.state, move)
        if isinstance(outcome, Query):
            outcome = self.game.decide(self.state, move.replace(choice=outcome.likeliest))
        for event in outcome.events:
            stored = event.model_dump(mode="json")
            self.state = self.game.apply(self.state, self.game.parse_event(stored))
        self.seed += 1
        return outcome

    def form(self, action, /, **entries):
        return self.game.offer(self.state, action, entries, TRAY)

    def page(self, path, actor=TRAY):
        return self.game.page(self.state, path, actor)

    @property
    def ask(self):
        return self.game.wants(self.state)[0]

    @property
    def owed(self):
        asks = self.game.wants(self.state)
        return [ask.title for ask in asks if ask.purpose is Purpose.FOLLOW_UP]

    @property
    def spotlight(self):
        return self.game.spotlight(self.state, TRAY)

    @property
    def terms(self):
        return {term.label: term.amount for term in self.spotlight.terms}

    @property
    def buttons(self):
        return [button.label for button in self.spotlight.buttons]

    @property
    def light(self):
        return self.game.light(self.state)

    @property
    def order(self):
        return [sheet.name for sheet in self.state.party.order]

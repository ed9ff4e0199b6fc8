"""The game alone, played through its interface, with every event stored and read back."""

from itertools import count

from appliance.games.game import Acted, Purpose, Threw
from appliance.games.roles import GM, TRAY
from appliance.games.values import Face
from appliance.games.zero_engine.game import open_game
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.tables.vocabulary import Track


class Session:
    def __init__(self):
        self.game = open_game("")
        self.state = self.game.start()
        self._seeds = count(1)

    @property
    def world(self):
        return World(self.game.rules, self.state)

    def __getitem__(self, name):
        sheets = (*self.state.operatives.values(), *self.state.npcs.values())
        return next(sheet for sheet in sheets if sheet.name == name)

    def health(self, name):
        return self.world.current(self[name], Track.HEALTH)

    def decide(self, action, actor=GM, seed=None, **entries):
        seed = next(self._seeds) if seed is None else seed
        return self.game.decide(
            self.state, Acted.by(actor, action=action, entries=entries, seed=seed)
        )

    def act(self, action, actor=GM, **entries):
        return self.book(self.decide(action, actor, **entries))

    def act_until(self, wanted, action, **entries):
        """With the first seed whose digital dice give the wanted outcome."""
        outcomes = (self.decide(action, seed=seed, **entries) for seed in range(1000))
        return self.book(next(filter(wanted, outcomes)))

    def book(self, outcome):
        for event in outcome.events:
            stored = self.game.parse_event(event.model_dump(mode="json"))
            self.state = self.game.apply(self.state, stored)
        return outcome

    def ask(self):
        return next(ask for ask in self.game.wants(self.state) if ask.purpose is not Purpose.AGAIN)

    def throw(self, *sixes, seed=0):
        """The dice that are asked for: these faces, and 2s for the rest."""
        ask = self.ask()
        values = (*sixes, *[2] * (sum(lot.count for lot in ask.dice) - len(sixes)))
        move = Threw(ask=ask.id, faces=tuple(Face(value=value) for value in values), seed=seed)
        return self.book(self.game.decide(self.state, move))

    def form(self, action, actor=GM, **entries):
        return self.game.offer(self.state, action, entries, actor)

    def page(self, path, actor=GM):
        return self.game.page(self.state, path, actor)

    def spotlight(self, actor=TRAY):
        return self.game.spotlight(self.state, actor)

    def add(self, archetype, **entries):
        self.act("gm/npc-add", archetype=archetype, **entries)
        return [*self.state.npcs][-1]

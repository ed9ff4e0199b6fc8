"""A group at the ZERO ENGINE, played through the game's interface with no table or screen."""

from functools import cache

from appliance.games.catalogue import open_game
from appliance.games.game import Purpose, Query, Threw
from appliance.games.values import Face, Kind
from appliance.games.zero_engine.rules.dice import Pool
from appliance.games.zero_engine.rules.inventory import item_named
from appliance.games.zero_engine.rules.world import World
from appliance.games.zero_engine.state import events as e
from appliance.games.zero_engine.state.sheets import Effect, Npc, Operative
from appliance.games.zero_engine.tables.vocabulary import Track
from tests.support.group import Group

# A race with no bonus of any kind, so that a test sees only the rule that it is about.
PLAIN = """
[races]
Plain = { base = {}, caps = {}, attribute_points = 0, skill_points = 0, talents = [], names = [] }
"""

_ATTRIBUTES = ("strength", "agility", "wits", "empathy")


@cache
def _game_with(house_rules):
    """Laying house rules over the tables takes longer than most tests do."""
    return open_game("zero-engine", house_rules)


class Squad(Group):
    def __init__(self, house_rules=PLAIN):
        super().__init__("zero-engine")
        self.game = _game_with(house_rules)

    def seat(self, name, race="Plain", stats=(3, 3, 3, 3), kit=(), **figures):
        """An operative whose id is their name. `stats` are STR, AGI, WIT and EMP."""
        items = [item_named(self.game.rules, thing) for thing in kit]
        worn = next((thing for thing in kit if thing in self.game.rules.armour), None)
        attributes = dict(zip(_ATTRIBUTES, stats, strict=True))
        sheet = Operative(
            id=name, name=name, race=race, attributes=attributes, items=items, worn=worn, **figures
        )
        self.state = self.game.apply(self.state, e.Joined(combatant=sheet))

    def foe(self, name, health=30, **figures):
        sheet = Npc(id=name, name=name, most_health=health, **figures)
        self.state = self.game.apply(self.state, e.Joined(combatant=sheet))

    def pick(self, who, **entries):
        """Call for a roll, and give its pool."""
        self.act("roll", who=who, **entries)
        return self.pool

    def throw(self, base=(), stress=(), *, ask=None, **how):
        """Just these dice, for an owed follow-up if there is one, and else as a new roll."""
        ask = ask or next(each for each in self.asks if each.purpose is not Purpose.AGAIN)
        return self.answer(ask, faces(base, stress), **how)

    def roll(self, sixes=0, banes=0):
        """The dice that are asked for, with this many 6s and Banes, and 2s for the rest."""
        ask = next(each for each in self.asks if each.purpose is not Purpose.AGAIN)
        return self.answer(ask, _showing(ask, sixes, banes))

    def push(self, sixes=0, banes=0):
        ask = self.again
        kept = [self.state.roll.faces[index] for index in ask.keep]
        return self.answer(ask, [*kept, *_showing(ask, sixes, banes)])

    def fight(self, *order):
        """Begin a fight in this order, with nobody's turn begun."""
        self.act("fight")
        while self.state.calls:
            self.roll()
        for place, who in enumerate(order):
            self.act("place", who=who, score=40 - place)

    def tap(self, label):
        """A button of the main screen that acts at once."""
        (button,) = (each for each in self.spotlight.buttons if each.label == label)
        return self.act(button.action, **button.entries)

    def __getitem__(self, who):
        return self.state.find(who)

    def health(self, who):
        """Current and maximum."""
        return self._track(who, Track.HEALTH)

    def resolve(self, who):
        return self._track(who, Track.RESOLVE)

    def flux(self, who):
        return self.world.flux(self[who])

    def conditions(self, who):
        return set(self.world.conditions(self[who]))

    def effects(self, who):
        return [effect.name for effect in self[who].all(Effect)]

    @property
    def world(self):
        return World(self.game.rules, self.state)

    @property
    def asks(self):
        return self.game.wants(self.state)

    @property
    def again(self):
        """The push on offer, if any."""
        return next((each for each in self.asks if each.purpose is Purpose.AGAIN), None)

    @property
    def pool(self):
        """The base and Stress dice of the next roll."""
        pool = _pool_of(self.asks[-1])
        return pool.base, pool.stress

    @property
    def said(self):
        return " | ".join(self.spotlight.consequences)

    def _track(self, who, track):
        return self.world.current(self[who], track), self.world.most(self[who], track)

    def answer(self, ask, thrown, **how):
        move = Threw(ask=ask.id, faces=thrown, seed=self.seed, **how)
        decided = self.game.decide(self.state, move)
        return decided if isinstance(decided, Query) else self.play(move)


def faces(base=(), stress=()):
    stressed = (Face(value=value, kind=Kind.STRESS) for value in stress)
    return (*(Face(value=value) for value in base), *stressed)


def _pool_of(ask):
    stress = sum(dice.count for dice in ask.dice if dice.kind is Kind.STRESS)
    return Pool(sum(dice.count for dice in ask.dice) - stress, stress)


def _showing(ask, sixes, banes):
    pool = _pool_of(ask)
    assert sixes <= pool.base
    assert banes <= pool.stress
    return faces([6] * sixes + [2] * (pool.base - sixes), [1] * banes + [2] * (pool.stress - banes))

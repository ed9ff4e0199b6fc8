"""Seeded evenings at the real table, in which no money or kit is given twice or vanishes.

After every input the sheets are compared with books that are kept here. The books are worked out
from what people asked for in the moves that stand, and never from the game's events.
"""

import random
from collections import Counter, defaultdict
from contextlib import suppress

import pytest

from appliance.games.forms import Number, Pick, PickSeveral, Switch
from appliance.games.game import Acted, Refusal
from appliance.games.roles import GM
from appliance.games.views import Fill
from appliance.games.zero_engine.game import open_game
from appliance.games.zero_engine.gm.caches import MAGAZINES
from appliance.games.zero_engine.state.events import Kit
from appliance.games.zero_engine.state.sheets import CarriedWeapon
from appliance.games.zero_engine.state.waiting_rolls import Attack
from appliance.table import inputs, steps
from appliance.table.handlers.questions import question
from appliance.table.handlers.stale_inputs import seen_by
from appliance.table.history.journal import Stored
from appliance.table.state import Moment
from tests.games.zero_engine.ui.test_every_button import buttons_of

GAME = open_game("")
TURNS = 120
WEEK = 7 * 24 * 60
MONEY = "credits less debt"
RIFLE, GRENADE = "FEN AR Assault Rifle", "Frag Grenade"
HELPING = {"give-kit", "give-credits", "remedy"}
COST_OF_A_SHOT = {RIFLE: {MONEY: 6}, GRENADE: {GRENADE: 1}}


def holdings(operative):
    kit = {item.name: item.count for item in operative.items if isinstance(item, Kit)}
    return Counter({MONEY: operative.credits - operative.debt, **kit})


def faults_of(operative, name):
    weapon = operative.one(CarriedWeapon, name)
    return weapon and (weapon.dry, weapon.broken, weapon.blunted)


class Books:
    """What each operative and cache should hold after the moves that stand."""

    def __init__(self, history):
        self.held, self.caches, self.paid = defaultdict(Counter), {}, Counter()
        self.brought = 0
        self._shots = {}
        states = (history.base, *history.states)
        for booking, before, after in zip(history.bookings, states, states[1:], strict=False):
            if isinstance(booking.move, Acted):
                self._act(booking.move.action, booking.move.entries, before, after)
            if after.roll:
                self._roll(after.roll)
            self._weeks(before, after.minute // WEEK - before.minute // WEEK)
            for who in after.operatives.keys() - before.operatives.keys():
                self.held[who] = holdings(after.operatives[who])
                self.brought += self.held[who][MONEY]

    def _act(self, action, asked, before, after):
        who = asked.get("who")
        match action:
            case "gm/pay":
                self._pay(asked)
            case "earn" | "spend":
                self.held[who][MONEY] += asked["amount"] * (1 if action == "earn" else -1)
            case "balance":
                self.held[who][MONEY] = asked["credits"] - asked["debt"]
            case "get":
                price = GAME.rules.goods[asked["thing"]].cost * asked["count"]
                self.held[who].update(
                    {asked["thing"]: asked["count"], MONEY: -price * asked["pay"]}
                )
            case "item":
                name = asked["item"].partition("/")[2]
                self.held[who][name] = 0 if asked.get("gone") else asked["count"]
            case "use":
                self.held[who][asked["item"].partition("/")[2]] -= 1
            case "drug" if self.held[who][asked["drug"]]:
                self.held[who][asked["drug"]] -= 1
            case "drug":
                self.held[who][MONEY] -= GAME.rules.drugs[asked["drug"]].cost
            case "give-credits":
                self._move(who, asked["to"], MONEY, asked["amount"])
            case "give-kit":
                name = asked["item"].partition("/")[2]
                faults = [faults_of(before.operatives[each], name) for each in (who, asked["to"])]
                is_a_swap = None not in faults and faults[0] != faults[1]
                self._move(who, asked["to"], name, 0 if is_a_swap else asked.get("count", 1))
            case "remedy":
                self._remedy(who, asked["patient"], asked["remedy"])
            case "gm/cache":
                (new,) = after.gm.caches.keys() - before.gm.caches.keys()
                self.caches[new] = Counter(after.gm.caches[new].contents)
            case "gm/cache-take":
                for name in asked["things"]:
                    count = asked.get(f"count-{name}", 1)
                    self.caches[asked["cache"]][name] -= count
                    if name != MAGAZINES or before.operatives[who].on_paper:
                        self.held[who][name] += count
            case "gm/cache-remove":
                del self.caches[asked["cache"]]

    def _move(self, giver, taker, name, count):
        assert name == MONEY or self.held[giver][name] >= count
        self.held[giver][name] -= count
        self.held[taker][name] += count

    def _remedy(self, helper, patient, name):
        carrier = next((each for each in (helper, patient) if self.held[each][name]), None)
        if carrier:
            self.held[carrier][name] -= 1
        else:
            self.held[helper][MONEY] -= GAME.rules.goods[name].cost

    def _pay(self, asked):
        if "bpn" in asked:
            self.paid[asked["bpn"]] += 1
        for place, who in enumerate(asked["who"]):
            if asked["split"] == "itemised":
                self.held[who][MONEY] += asked[f"share-{who}"]
            else:
                self.held[who][MONEY] += len(range(place, asked["total"], len(asked["who"])))

    def _roll(self, roll):
        """A shot is paid for once, by whoever has the roll last."""
        if earlier := self._shots.pop(roll.id, None):
            self.held[earlier.who].update(COST_OF_A_SHOT[earlier.task.weapon])
        if isinstance(roll.intent.task, Attack):
            self._shots[roll.id] = roll.intent
            self.held[roll.intent.who].subtract(COST_OF_A_SHOT[roll.intent.task.weapon])

    def _weeks(self, state, weeks):
        for who, operative in state.operatives.items():
            weekly = operative.weekly
            bills = weekly.rent + weekly.subscriptions + weekly.other + 50 * operative.lad
            if not operative.dead:
                self.held[who][MONEY] += weeks * (weekly.salary - bills)


class Evening:
    """A GM who presses the buttons of the real pages, on a phone with a bad connection."""

    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.table = steps.open_table(GAME, Stored())
        self.sent = []
        """Every input. A move's seed is its place here."""
        self.tried = Counter()
        for name in ("Rook", "Vesper"):
            self.act("ready-made", name=name)
        self.act("quick", name="Pat")
        for who in list(self.state.operatives)[:2]:
            for thing in (RIFLE, GRENADE):
                self.act("get", who=who, thing=thing, count=3, pay=False)
            self.act("gm/housing", who=who, tier="Downtown", salary=20, lad=True)
        for kind in ("Requisition bundle", "Ammo cache"):
            self.act("gm/cache", kind=kind, size=10)
        self._set_up = len(self.table.history.bookings)

    @property
    def state(self):
        return self.table.history.state

    def send(self, request):
        self.sent.append(request)
        moment = Moment(at=float(len(self.sent)), seed=len(self.sent) - 1)
        with suppress(Refusal):
            self.table = steps.take_input(self.table, request, GM, moment).table
        self.check()

    def act(self, action, **entries):
        self.send(inputs.Act(action=action, entries=entries, seen=seen_by(self.table, GM)))

    def turn(self):
        ways = (self.press, self.finish_a_job, self.shoot, self.go_back, self.send_again)
        self.chance.choices((*ways, self.help_out), weights=(8, 1, 6, 2, 4, 4))[0]()

    def help_out(self):
        giver, patient = self.chance.sample(list(self.state.operatives), 2)
        self.act("condition", who=patient, condition="Bleeding")
        self.act("damage", who=patient, amount=1, kind="direct")
        paths = (f"first-aid:{giver}", f"kit:{giver}", f"money:{giver}")
        buttons = [each for path in paths for each in self._buttons(path) if each.action in HELPING]
        self.chance.shuffle(buttons)
        if buttons:
            self._submit(min(buttons, key=lambda button: self.tried[button.action]))
        self.act("condition", who=patient, condition="Bleeding", on=False)

    def press(self):
        who = self.chance.choice(list(self.state.operatives))
        paths = ["gm/caches", "gm/shifts", "gm/finance", f"money:{who}", f"kit:{who}"]
        paths += [f"drugs:{who}", f"shop:{who}/{self.chance.choice(['Guns', 'Armour', 'Gear'])}"]
        buttons = [each for path in paths for each in self._buttons(path)]
        ending = "revive" if self.state.operatives[who].dead else "die"
        leaving = ["dismiss"] if len(self.state.operatives) > 2 else []
        buttons += [Fill(label="", action=key, entries={"who": who}) for key in (ending, *leaving)]
        self.chance.shuffle(buttons)
        self._submit(min(buttons, key=lambda button: self.tried[button.action]))

    def finish_a_job(self):
        if not self.state.gm.bpns or self.chance.random() < 0.2:
            self.act("gm/bpn-generate")
        for bpn in list(self.state.gm.bpns)[-1:]:
            self.act("gm/bpn-edit", bpn=bpn, status=self.chance.choice(["Draft", "Active"]))
            for status in ("Active", "Complete"):
                self.act("gm/bpn-status", bpn=bpn, status=status)
            self._submit(Fill(label="Pay out", action="gm/pay", entries={"bpn": bpn}))

    def shoot(self):
        """Or push the open roll, correct it, or give it to someone else."""
        chance, roll, history = self.chance, self.state.roll, self.table.history
        who, weapon = chance.choice(list(self.state.operatives)), chance.choice([RIFLE, GRENADE])
        if roll and chance.random() < 0.4:
            self.act("get", who=roll.intent.who, thing=GRENADE, count=2, pay=True)
            self.act("roll", who=who, weapon=weapon, of=roll.id)
        elif history.last_roll and chance.random() < 0.5:
            rolled = chance.choice([each for each in history.bookings if each.opens])
            die = chance.choice(rolled.sight.marks).id
            self.send(inputs.Correct(roll=rolled.roll, die=die, value=chance.choice([1, 6])))
            if self.table.preview:
                self.send(inputs.Choose(key=self._answers()[0].key))
        else:
            self.act("roll", who=who, weapon=weapon)
            if self.state.calls:
                self.send(inputs.RollDigitally(ask=self.table.history.roll.id))
            if (push := self.table.history.again) and chance.random() < 0.5:
                self.send(inputs.RollDigitally(ask=push.id))
        for owed in self.table.history.owed:
            self.send(inputs.Waive(ask=owed.id))

    def go_back(self):
        for _ in range(self.chance.randint(1, 3)):
            if len(self.table.history.bookings) > self._set_up:
                self.send(inputs.Undo())
        for _ in range(self.chance.randint(0, 3)):
            self.send(inputs.Redo())

    def send_again(self):
        """A double tap, or one that arrives late."""
        acts = [each for each in self.sent if isinstance(each, inputs.Act)]
        self.send(self.chance.choice([acts[-1], self.chance.choice(acts[-20:])]))

    def check(self):
        books, state = Books(self.table.history), self.state
        for who, operative in state.operatives.items():
            assert holdings(operative) == books.held[who], self.sent[-1]
        caches = {id_: Counter(cache.contents) for id_, cache in state.gm.caches.items()}
        assert caches == {id_: left for id_, left in books.caches.items() if any(left.values())}
        assert set(books.paid.values()) <= {1}

        totals = GAME.page(state, "gm/finance", GM).sections[-1].stats
        shown = sum(int(each.value[:-1].replace(",", "").replace("−", "-")) for each in totals)
        assert shown == sum(held[MONEY] for held in books.held.values()) - books.brought

        moves = [each.move for each in self.table.history.bookings if isinstance(each.move, Acted)]
        done = [id(self.sent[move.seed]) for move in moves]
        assert len(done) == len(set(done)), self.sent[-1]

    def _answers(self):
        return question(self.table, GM).answers

    def _buttons(self, path):
        page = GAME.page(self.state, path, GM)
        return [each for each in buttons_of(page) if each.type != "go"]

    def _submit(self, button):
        """Change a field or two, and send every field as the pages do."""
        self.tried[button.action] += 1 + 3 * (
            button.action in ("die", "dismiss", "gm/cache-remove")
        )
        entries = dict(button.entries)
        with suppress(Refusal):
            fields = GAME.offer(self.state, button.action, entries, GM).fields
            if isinstance(button, Fill):
                changed = self.chance.sample(fields, min(len(fields), 2))
                entries |= {field.name: self._entry(field) for field in changed}
                fields = GAME.offer(self.state, button.action, entries, GM).fields
            self.act(button.action, **entries | {field.name: field.value for field in fields})

    def _entry(self, field):
        match field:
            case Pick():
                return self.chance.choice(field.options).value
            case PickSeveral() if field.name != "state":
                return tuple(each.value for each in field.options if self.chance.random() < 0.7)
            case Number():
                return self.chance.randint(field.least, min(field.most, field.least + 900))
            case Switch():
                return self.chance.random() < 0.5
        return field.value


@pytest.mark.parametrize("seed", range(2))
def test_nothing_is_paid_twice_and_nothing_vanishes(seed):
    evening = Evening(seed)
    for _ in range(TURNS):
        evening.turn()

    history = evening.table.history
    done = {each.move.action for each in history.bookings if isinstance(each.move, Acted)}
    assert done >= {"gm/pay", "gm/cache-take", "gm/shifts", "get", "item", "roll", *HELPING}
    assert Books(history).paid
    reopened = steps.open_table(GAME, Stored(transactions=evening.table.undo_log.transactions))
    assert reopened.history.state == evening.state

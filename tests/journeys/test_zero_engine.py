"""Five operatives, an investigation and a three-round fight: by taps and throws, counting taps."""

from contextlib import contextmanager

from appliance.games.views import Light

SQUAD = ("Rook", "Cinder", "Brick", "Rime", "Putty")


class Evening:
    def __init__(self, tray):
        self.tray = tray
        self.tap = tray.tap

    @contextmanager
    def taps(self, count):
        before = self.tray.screen.taps
        yield
        assert self.tray.screen.taps - before == count

    def sees(self, *words):
        shown = self.tray.screen_text().casefold()
        for each in words:
            assert each.casefold() in shown

    def throw(self, asked, sixes=0, banes=0):
        """After reading what is asked for. The last roll has stood too long to be pushed by now."""
        ask = self.tray.view().expected
        assert asked in ask.prompt
        self.tray.throw(*_faces(ask, sixes, banes), after=40)

    def push(self, sixes=0, banes=0):
        self.tray.push(*_faces(self.tray.view().again, sixes, banes))

    def deal(self, who, amount, ap):
        """The page has a row of amounts for each AP."""
        self.tap(who, "Damage")
        self.tap_in_row(ap, amount)

    def tap_in_row(self, row, figure):
        """Counting only the rows that offer that figure."""
        cells = [each for each in self.tray.screen.canvas.targets if each.label == str(figure)]
        self.tray.screen.touch(cells[row].box.centre)

    def figures(self, who):
        (row,) = (row for row in self.tray.view().spotlight.status if row.title == who)
        return {stat.label: stat.value for stat in row.stats} | {"tags": set(row.tags)}


def _faces(ask, sixes, banes):
    stress = sum(dice.count for dice in ask.dice if dice.kind == "stress")
    base = sum(dice.count for dice in ask.dice) - stress
    return [6] * sixes + [2] * (base - sixes), [1] * banes + [3] * (stress - banes)


def test_an_investigation_and_a_three_round_fight(tray):
    evening = Evening(tray)
    with evening.taps(3 + len(SQUAD) + 1):
        evening.tap("Menu", "Squad", "Ready-made", *SQUAD, "Tray")
    investigate(evening)
    roll_initiative(evening)
    first_round(evening)
    second_round(evening)
    tray.restart()
    third_round(evening)
    count_the_cost(evening)


def investigate(play):
    with play.taps(2):
        play.tap("Rime", "Observation")
        play.sees("Shaper Senses", "81%")
        play.throw("Rime: Observation. Throw 9 base", sixes=2)
    play.sees("2 successes")

    with play.taps(2):
        play.tap("Cinder", "Crafting")
        play.throw("7 base", sixes=1)
        play.push()
        play.push(sixes=1)
    play.sees("2 successes", "pushed twice")

    with play.taps(3):
        play.tap("Rook", "Persuasion", "Show off")
        play.throw("4 base", sixes=1)
        play.push(banes=1)
        assert play.tray.led.state
        play.throw("Panic check: Rook", sixes=1)
    play.sees("Nervous Twitch", "6 + Stress 1 = 7")
    with play.taps(4):
        play.tap("Allies' Stress", "Rime", "Putty", "Add Stress")
    assert [play.figures(who)["Stress"] for who in SQUAD] == [2, 3, 1, 0, 0]
    assert play.tray.view().light is Light.OFF

    with play.taps(3):
        play.tap("Putty", "Morph", "Raptor")
        play.throw("Instability check: Putty")
    play.sees("The form holds")


def roll_initiative(play):
    play.tap("Menu", "GM tools", "Threat Board", "Add NPCs", "Carrien", "How many plus", "Add")
    play.tap("Tray")
    with play.taps(2):
        play.tap("Menu", "Start a fight")
    with play.taps(0):
        for who, sixes in zip(SQUAD, (2, 0, 1, 3, 2), strict=True):
            play.throw(f"{who}: Initiative", sixes)
    play.sees("Putty: FEN 401 Shiver Pistol. Throw 8 base")


def first_round(play):
    for who, weapon, target, sixes in (
        ("Putty", "Morphic Strike", "Carrien", 1),
        ("Rime", "Burst", "Carrien 2", 0),
        ("Rook", "Auto", "Carrien 2", 0),
        ("Cinder", "Ebb Bolt", "Carrien", 0),
        ("Brick", "Power Claymore", "Carrien 2", 1),
    ):
        with play.taps(3):
            play.tap(f"{who} attacks", weapon, target)
            play.throw(f"→ {target}. Throw", sixes)
    play.sees("4 damage", "to Carrien 2")
    assert "Hit: 4 damage at AP 2" in play.tray.view().spotlight.consequences

    play.tap("Next turn")
    with play.taps(3):
        play.deal("Rook", amount=4, ap=1)
        play.throw("Armour: Rook. Throw one die against 3 damage", sixes=1)
    assert play.figures("Rook")["Health"] == 7 - 2

    play.tap("Next turn", "Attack", "Cinder", "Throw real dice", "Attack")
    play.throw("Claws → Cinder")
    play.sees("a miss")


def second_round(play):
    with play.taps(0):
        play.throw("Putty: Morphic Strike → Carrien. Throw 9 base", sixes=1)
        play.throw("Rime: FEN AR Assault Rifle, burst → Carrien 2. Throw 9 base")
        play.throw("Rook: FEN AR Assault Rifle, auto → Carrien 2. Throw 8 base + 2 Stress", banes=1)
        play.push()
        play.throw("Critical Failure: Rook")
        play.sees("Fumbled reload")
        play.throw("Cinder: Ebb Bolt → Carrien. Throw 7 base + 3 Stress")
        play.throw("Brick: Power Claymore → Carrien 2. Throw 9 base + 1 Stress", sixes=1)
    play.sees("Carrien 2 down")

    play.tap("Next turn")
    with play.taps(3):
        play.deal("Cinder", amount=7, ap=2)
    play.sees("Cinder Broken")
    assert play.tray.led.state
    play.tray.throw(base=[1], stress=[5], after=40)
    play.sees("Scalp cut", "d66: 15")


def third_round(play):
    play.sees("Scalp cut")
    with play.taps(0):
        play.throw("Putty: Morphic Strike → Carrien. Throw 9 base")
    with play.taps(3):
        play.tap("Rime attacks", "Single", "Carrien")
        play.throw("Rime: FEN AR Assault Rifle → Carrien. Throw 8 base")
    with play.taps(3):
        play.tap("Rook attacks")
        play.sees("Out of ammo until a rest")
        play.tap("FEN 401", "Carrien")
        play.throw("6 base + 3 Stress")
    with play.taps(1):
        play.tap("Next turn")
        play.throw("Cinder: Stamina to act while Broken. Throw 2 base + 3 Stress")
    play.sees("Cinder is Broken, and cannot act")
    with play.taps(3):
        play.tap("Brick attacks", "Power Claymore", "Carrien")
        play.throw("9 base + 1 Stress", sixes=2)
    play.sees("Carrien down")
    play.tap("Menu", "Turn order")
    play.sees("round 3")
    play.tap("End the fight")
    play.sees("Fight won")
    play.tap("Tray")


def count_the_cost(play):
    assert play.figures("Cinder") == {
        "Stress": 3,
        "Health": 0,
        "Resolve": 8,
        "Flux": 2,
        "tags": {"Broken", "Bleeding"},
    }
    play.tap("Cinder", "Drugs", "KickStart")
    assert (play.figures("Cinder")["Health"], play.figures("Cinder")["tags"]) == (2, set())

    assert play.figures("Rook")["tags"] == {"Shaken", "Out of ammo"}
    play.tap("Menu", "End of scene", "End the scene")
    play.tap("Menu", "Rest and time", "Shift rest", "2", "Rest")
    assert (play.figures("Rook")["Stress"], play.figures("Rook")["tags"]) == (1, set())
    assert (play.figures("Cinder")["Flux"], play.figures("Putty")["Instability"]) == (4, 0)

    play.tap("Rook", "Sheet", "Money")
    play.sees(f"Credits {500 - 48 - 48 - 4}")
    taxed = [line["bullet_tax"] for line in play.tray.log() if "bullet_tax" in line]
    assert taxed == [18, 48, 18, 48, 6, 4]


def test_from_the_wizard_to_the_grave_and_back(tray):
    play = Evening(tray)
    play.tap("Menu", "Squad", "Create one", "Ebon", "Attributes")
    for row, rating in ((1, 4), (2, 4), (1, 5)):
        play.tap_in_row(row, rating)
    play.sees("1 attribute point too many")
    play.tap_in_row(2, 3)
    play.tap("Done", "Training", "Ebb Channeller", "Done")
    play.tap("STR skills", "1", "Done", "Name and enlist")
    play.sees("9 skill points left unspent")
    play.tap("Enlist", "Tray")
    (ebon,) = (button.label for button in tray.view().spotlight.people)

    play.tap(ebon, "Ebb", "Surge", "AGI", "Ready")
    play.throw("Surge. Throw 8 base", sixes=1)
    play.tap(ebon, "Attack", "FEN 401", "Attack options", "AP", "Ready")
    play.tap("Modifiers", "AI assist", "−1", "Ready")
    play.sees("Surge (AGI)", "AP rounds", "AI assist", "Situation", "Bullet Tax 12c")
    play.throw("Throw 8 base")

    play.tap(ebon, "Sheet", "Kit", "+ Armour", "Exo-Rig Armor", "Add", "Back", "Back", "Money")
    play.sees("Debt 2512")
    play.tap("Each week", "LAD cover", "Save", "Tray")

    play.tap(ebon, "Other rolls", "Physical")
    tray.throw(base=[5], stress=[1], after=40)
    play.sees("Ruptured jugular", "Lethal: roll Stamina every round")
    play.tap("Menu", "Rest and time", "A round")
    play.throw("Stamina to survive")
    play.tap("Record death")
    play.sees("LAD will bring them back")
    play.tap("They die", "Menu", "Squad", ebon, "Revive", "Revive")
    assert play.figures(ebon) == {"Stress": 0, "Health": 6, "Resolve": 9, "Flux": 4, "tags": set()}

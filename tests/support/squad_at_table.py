from appliance.games.roles import GM

"""Sets a ZERO ENGINE scene on the `tray` fixture."""


def seat_squad(tray, names=("Rook", "Brick", "Putty")):
    """Adds ready-made operatives, and gives their ids by name."""
    for name in names:
        tray.act("ready-made", name=name)
    return {each.name: each.id for each in tray.client.characters()}


def add_npc(tray, archetype="Manchine", **entries):
    tray.act("gm/npc-add", GM, archetype=archetype, **entries)
    row = tray.client.page("gm/threats", GM).sections[0].rows[-1]
    return row.tap.page.partition(":")[2]


def pool(tray):
    """The base and Stress dice that are asked for."""
    dice = tray.view().expected.dice
    stress = sum(lot.count for lot in dice if lot.kind == "stress")
    return sum(lot.count for lot in dice) - stress, stress


def throw_pool(tray, sixes=0, more=0):
    """Throws the dice that are asked for, and `more` base dice, too late to be a push."""
    base, stress = pool(tray)
    tray.throw([6] * sixes + [2] * (base + more - sixes), [3] * stress, after=60)


def fight(tray, order):
    """Starts a fight in the order of these ids, with nobody's turn begun."""
    tray.act("fight")
    while "Initiative" in tray.view().expected.title:
        throw_pool(tray)
    for place, who in enumerate(order.values()):
        tray.act("place", who=who, score=40 - place)

"""A player's phone at the `tray` fixture, without the board between them."""

from appliance.games.roles import Actor, Role
from appliance.games.views import Go


def buttons_of(page):
    for section in page.sections:
        yield from section.buttons
        yield from (each for row in section.rows for each in (row.tap, *row.buttons) if each)


class PlayersPhone:
    def __init__(self, tray, name):
        (self.character,) = (each for each in tray.client.characters() if each.name == name)
        self.actor = Actor(Role.PLAYER, f"phone of {name}", self.character.id)
        self._tray = tray

    @property
    def view(self):
        return self._tray.view(self.actor)

    @property
    def told(self):
        """When to throw, and after whom."""
        roll = self.view.own.roll
        return roll and (roll.when, *roll.after)

    def act(self, action, **entries):
        self._tray.act(action, self.actor, **{"who": self.character.id, **entries})

    def send(self, request):
        self._tray.send(request, self.actor)

    def tap(self, label):
        """Press a button of the first tab that needs no form."""
        button = next(each for each in self._first_tab() if each.label == label)
        self._tray.act(button.action, self.actor, **button.entries)

    def everything(self):
        """Every page that the phone's buttons lead to, and every button that acts."""
        waiting, pages, acting = [*self._first_tab()], {}, []
        while waiting:
            button = waiting.pop()
            if not isinstance(button, Go):
                acting.append(button)
            elif button.page not in pages:
                pages[button.page] = self._tray.client.page(button.page, self.actor)
                waiting += buttons_of(pages[button.page])
        return [*pages.values()], acting

    def _first_tab(self):
        shown = self.view.spotlight
        yield from (*shown.buttons, *shown.menu)
        yield from (each.tap for each in (*shown.order, *shown.status) if each.tap)
        yield from buttons_of(self._tray.client.page(self.character.page, self.actor))


def phones(tray, count):
    """Phones for the first characters that can be claimed."""
    names = [each.name for each in tray.client.roster().characters.values()]
    return [PlayersPhone(tray, name) for name in names[:count]]


def start_game(tray, key):
    """Open a game with at least two players' characters."""
    tray.play(key)
    if key == "zero-engine":
        for name in ("Rook", "Brick", "Putty"):
            tray.act("ready-made", name=name)
    else:
        for name in ("Ann", "Bo"):
            tray.act("add", name=name)

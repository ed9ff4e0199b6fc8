"""A table that does as it is told, to try the board apart from any game."""

from concurrent.futures import Future

from appliance.games.forms import Form, Number
from appliance.games.game import Refusal
from appliance.games.roles import TRAY
from appliance.games.values import Face, Kind, Origin
from appliance.games.views import Page, Spotlight
from appliance.table.history.roll_record import RollRecord
from appliance.table.view import Roster, TableView


def roll(number, **changes):
    faces = (Face(value=6), Face(value=2), Face(value=1, kind=Kind.STRESS))
    usual = {"at": "2031-01-01T20:00:00+00:00", "game": "test", "headline": "1 success"}
    dice = {"faces": faces, "origin": Origin.CAMERA, "sure": True, "facts": {"successes": 1}}
    return RollRecord(id=number, **usual | dice | changes)


class ScriptedTable:
    def __init__(self):
        self.sent = []
        self.records = []
        self.listeners = []
        self.revision = 0
        self.log_id = "first"
        self.faults = ()

    def tell(self, new=(), amended=(), undone=()):
        self.revision += 1
        self.records.extend(new)
        for listener in self.listeners:
            listener(new, amended, undone)

    def view(self, actor):
        return TableView(
            revision=self.revision,
            seen=f"state {self.revision}",
            log_id=self.log_id,
            stored=not self.faults,
            faults=self.faults,
            game="test",
            campaign="Mort",
            spotlight=Spotlight(doing="a secret" if actor.is_gm else ""),
            next_throw="Throw",
        )

    def page(self, path, actor):
        if path == "broken":
            raise RuntimeError("a bug in a page")
        if path == "missing":
            raise Refusal("No such page.")
        return Page(title=f"{path} for {actor.role}")

    def form(self, action, entries, actor):
        amount = Number(name="n", label="N", value=entries.get("n", 1), least=0, most=9)
        return Form(action=action, title=action, fields=(amount,))

    def send(self, request, actor):
        done = Future()
        if getattr(request, "action", None) == "forbidden":
            done.set_exception(Refusal("Not now."))
        else:
            self.sent.append(request)
            self.tell()
            done.set_result(None)
        return done

    def rolls(self, actor, limit, before=None):
        seen = [each for each in self.records if actor.is_gm or not each.secret]
        return [each for each in seen[::-1] if before is None or each.id < before][:limit]

    def picture(self, key, actor=TRAY):
        return b"a jpeg" if key == "kept" else None

    def roster(self):
        return Roster(campaign="Mort", game="test", characters={}, can_make=False)

    def listen(self, changed):
        self.listeners.append(changed)

"""A whole tray to play on: the real table, journal, kiosk and LED, with a scripted camera.

def test_a_push(tray):
    tray.throw(base=[6, 2, 3], stress=[1, 4])
    tray.push(base=[5, 6], stress=[2, 3])
    assert "Panic check" in tray.screen_text()
"""

from dataclasses import replace
from functools import cached_property

from gpiozero.pins.mock import MockFactory

from appliance.games.roles import GM, TRAY
from appliance.games.values import Face, Kind
from appliance.runtime.harness import Harness
from appliance.runtime.lights_and_buttons import connect_panel
from appliance.store.folder import DataFolder
from appliance.table.inputs import Act, Choose, Enter
from tests.support.felt import Felt, three_colours


class Tray:
    def __init__(self, data, *, size=(800, 480), seed=0):
        self.data, self._size, self._seed = data, size, seed
        self.felt = Felt()
        data.mkdir(parents=True, exist_ok=True)
        if not (settings := DataFolder(data).settings).exists():
            settings.write_text("set_up_done = true\n")
        self._switch_on()

    def close(self):
        self.panel.close()
        self.harness.close()

    def restart(self):
        """Off and on again. The dice stay where they lie, but the camera knows them no more."""
        self.close()
        lying, self.felt = self.felt.dice.values(), Felt()
        self.felt.dice = {100 + index: die for index, die in enumerate(lying)}
        self.__dict__.pop("screen", None)
        self._switch_on()
        self.see(self.felt.lift(()))

    # Dice

    def throw(self, base=(), stress=(), **how):
        """Scoop up the tray, and throw. `how` is as for `Felt.throw`."""
        self.lift(self.felt.dice)
        self.add(base, stress, **how)

    def push(self, base=(), stress=(), **how):
        """Pick up the dice that the screen marks to be picked up, and throw."""
        self.lift(self.felt.under(mark for mark in self.view().marks if not mark.stays))
        self.add(base, stress, **how)

    def add(self, base=(), stress=(), **how):
        """Throw beside whatever lies in the tray."""
        self.see(self.felt.throw(base, stress, **how))

    def teach_three_colours(self):
        """After this, `throw(base=..., skill=..., gear=...)` raises no question about colours."""
        self.harness.store.change_lessons(three_colours)

    def lift(self, ids):
        self.see(self.felt.lift(set(ids)))

    def see(self, sighting):
        self.harness.wait(max(0.0, sighting.at - self._seen_at))
        self._seen_at = sighting.at
        self.harness.see(sighting)

    def wait(self, seconds):
        self.felt.at += seconds
        self._seen_at += seconds
        self.harness.wait(seconds)

    # The screen

    @cached_property
    def screen(self):
        """The kiosk's `HeadlessKiosk`. It counts `taps`, and can `type`, `save` and more."""
        from appliance.kiosk.headless import HeadlessKiosk

        return HeadlessKiosk(
            replace(self.harness.services, led_wired=True), self._size, self.harness.run_jobs
        )

    def tap(self, *labels):
        """Touch each drawn button in turn. Fails if there is none with that label."""
        for label in labels:
            self.screen.tap(label)

    def screen_text(self):
        return self.screen.text()

    @property
    def led(self):
        """The GM's LED's mock pin: `.state` now, and `.states` for all that it has done."""
        return self.gpio.pin(self.harness.store.settings.pins.led)

    # Short cuts past the screen, for setting a scene

    def view(self, actor=TRAY):
        return self.harness.view(actor)

    def send(self, request, actor=TRAY):
        """Raises `Refusal`."""
        self.harness.send(request, actor)

    def act(self, action, actor=TRAY, **entries):
        self.send(Act(action=action, entries=entries), actor)

    def answer(self, label):
        answers = {answer.label: answer.key for answer in self.view().question.answers}
        self.send(Choose(key=answers[label]))

    def enter(self, base=(), stress=(), *, gear=(), sides=6, ask=None):
        faces = [Face(value=value, sides=sides) for value in base]
        faces += [Face(value=value, kind=Kind.STRESS) for value in stress]
        faces += [Face(value=value, kind=Kind.GEAR) for value in gear]
        self.send(Enter(faces=tuple(faces), ask=ask))

    def play(self, game):
        """Change to another game, by its key."""
        journal = self.harness.store.journal
        journal.describe(replace(journal.about, game=game))
        self.harness.client.reopen()

    def log(self):
        """The stored lines, oldest first, as `zerotray log --json` gives them."""
        return [roll.line() for roll in reversed(self.harness.client.rolls(GM, 10_000))]

    def _switch_on(self):
        self.harness = Harness(self.data, seed=self._seed)
        self.client = self.harness.client
        self.gpio = MockFactory()
        self.panel = connect_panel(self.client, self.harness.store, gpio=self.gpio)
        self._seen_at = 0.0
        self.harness.run_jobs()

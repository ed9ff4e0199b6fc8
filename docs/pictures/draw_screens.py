"""Draw the manual's pictures of the kiosk, and its animation of throw, push and Panic.

python docs/pictures/draw_screens.py [DIR]
"""

import re
import sys
from dataclasses import replace
from pathlib import Path

import pygame
from PIL import Image

from appliance.cli._screenshot_script.player import new_player
from appliance.cli._screenshot_script.scenes import all_scenes
from appliance.devices.cameras.demo import DemoTray
from appliance.kiosk.headless import HeadlessKiosk
from vision.dice import Reading
from vision.tracking.tracker import Tracker
from vision.tracking.watcher import Watcher

SIZE = (800, 480)
STILLS = ("operatives-roll", "panic", "cocked-die", "set-up-base-dice", "fair-dice")
STILLS += ("session-gangers-turn", "session-kill")
FRAME_SECONDS = 0.06


def image_of(screen):
    return Image.frombytes("RGB", SIZE, pygame.image.tobytes(screen.picture(), "RGB"))


def in_few_colours(image):
    return image.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE)


def save_stills(folder):
    wanted = set(STILLS)
    with new_player() as player:
        for numbered in all_scenes(player):
            name = re.sub(r"-\d\d-", "-", numbered)
            for _ in player.pose([SIZE]):
                if name in wanted:
                    wanted.remove(name)
                    still = in_few_colours(image_of(player.screen))
                    still.save(folder / f"screen-{name}.png", optimize=True)
            if not wanted:
                return
    sys.exit(f"the evening has no screen called {', '.join(wanted)}")


class Recording:
    """The demo tray through the real watcher, table and screens. Its faces are not read."""

    def __init__(self, harness):
        self.frames = []
        self._harness = harness
        self._tray = DemoTray(seed=3, sleep=lambda _: None)
        self._watcher = Watcher()
        self._tracker = Tracker(lambda *_: Reading(self._tray.dice))
        self._frame = self._tray.read()
        harness.store.change_settings({"set_up_done": True})
        services = replace(harness.services, camera=self, demo=self._tray, led_wired=False)
        self.screen = HeadlessKiosk(services, SIZE, harness.run_jobs)

    def latest(self):
        return self._frame.picture

    def moving(self):
        return self._watcher.moving

    def throw(self, base=(), stress=(), *, pushed=False):
        marks = self._harness.view().marks
        locked = [(mark.place.x, mark.place.y) for mark in marks if pushed and mark.stays]
        for order in ((0, 0), (base, stress)):
            self._tray.throw(*order, keep=locked)
            while self._tray.busy:
                self._next_frame()

    def hold(self, seconds):
        until = self._harness.seconds + seconds
        while self._harness.seconds < until:
            self._next_frame()

    def _next_frame(self):
        self._frame = frame = self._tray.read()
        self._harness.wait(frame.at - self._harness.seconds)
        still = self._watcher.watch(frame, self._tracker.tray)
        if still and (sighting := self._tracker.track(still)):
            self._harness.see(sighting)
            if notice := self._harness.view().notice:
                sys.exit(f"the animation brought a notice: {notice.text}")
        if due := int(frame.at / FRAME_SECONDS) - len(self.frames):
            self.frames += [image_of(self.screen)] * due


def save_animation(path):
    with new_player() as player:
        recording = Recording(player.harness)
        recording.hold(0.8)
        recording.throw([6, 2, 3, 5, 4], [1, 4])
        recording.hold(2.4)
        recording.throw([5, 6, 2, 3], [2, 3], pushed=True)
        recording.hold(2.4)
        recording.throw([5])
        recording.hold(3.2)
        if "Tremble" not in (ending := recording.screen.text()):
            sys.exit(f"the animation did not end in Panic, but with: {ending}")
    # With one palette for all, a frame stores only the pixels that changed.
    samples = recording.frames[:: len(recording.frames) // 8]
    strip = Image.new("RGB", (SIZE[0], SIZE[1] * len(samples)))
    for number, sample in enumerate(samples):
        strip.paste(sample, (0, SIZE[1] * number))
    palette = in_few_colours(strip)
    first, *rest = (f.quantize(palette=palette, dither=Image.Dither.NONE) for f in recording.frames)
    first.save(path, save_all=True, append_images=rest, duration=1000 * FRAME_SECONDS, loop=0)


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent
    folder.mkdir(parents=True, exist_ok=True)
    save_stills(folder)
    save_animation(folder / "throw-push-panic.gif")

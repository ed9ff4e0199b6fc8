"""Times a throw from its last moving frame to the painted result, the reader included.

python benchmarks/throw_to_screen.py
"""

import statistics
import sys
import time

import cv2
import pygame
from baseline import blob_recipe

from appliance.cli._screenshot_script.player import new_player
from vision import Reader
from vision.synthetic.film import Film, Lens, Stage
from vision.tracking.tracker import Tracker
from vision.tracking.watcher import Watcher

THROWS = 6
MOST_WAIT = 0.2  # seconds of film
MOST_WORK = 4  # blob recipes


def timed(work, *arguments):
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def main():
    cv2.setNumThreads(1)
    film, reader = Film(Stage((1280, 960)), fps=30, lens=Lens(noise=3)), Reader()
    watcher, tracker = Watcher(), Tracker(lambda picture, tray: reader.read(picture, tray=tray))
    panel, waits, works, blobs = pygame.Surface((800, 480), depth=32), [], [], []
    with new_player() as player:

        def show(frame):
            still = watcher.watch(frame, tracker.tray)
            if sighting := still and tracker.track(still):
                player.harness.see(sighting)
                player.screen.kiosk.advance()
                player.screen.kiosk.paint(panel)
            return sighting

        for _ in range(THROWS):
            film.wait(2.6)
            film.throw(base=[1, 2, 3, 4, 5], stress=[4, 6])
            for frame in film.frames():
                show(frame)
            last_moving = frame.at
            film.wait(0.5)
            for frame in film.frames():
                sighting, cost = timed(show, frame)
                if sighting:
                    waits.append(frame.at - last_moving)
                    works.append(cost)
                    blobs.append(timed(blob_recipe, frame.picture)[1])
            film.whisk(*film.lying)
    if len(waits) != THROWS:
        return f"{len(waits)} of {THROWS} throws were announced"
    wait, work, blob = map(statistics.median, (waits, works, blobs))
    print(f"making sure of the rest {1000 * wait:4.0f} ms of film")
    print(f"reading, booking, paint {1000 * work:4.0f} ms = {work / blob:.2f} blob recipes")
    return 0 if wait < MOST_WAIT and work < MOST_WORK * blob else "the result comes too late"


if __name__ == "__main__":
    sys.exit(main())

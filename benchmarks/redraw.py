"""Times each kiosk screen at 1280x720, as a multiple of one plain full-screen blit.

python benchmarks/redraw.py
"""

import statistics
import sys
import time

import pygame

from appliance.cli._screenshot_script.player import new_player
from appliance.cli._screenshot_script.scenes import all_scenes
from appliance.kiosk.drawing.painter import Painter

SIZE = (1280, 720)
LIMIT = 10  # The median redraw may cost this many blits.
REPEATS = 7  # The median of this many runs ignores a stray slow one.


def seconds(work, repeats=REPEATS):
    costs = []
    for _ in range(repeats):
        start = time.thread_time()
        work()
        costs.append(time.thread_time() - start)
    return statistics.median(costs)


def measure(kiosk, panel, plain):
    def show():
        kiosk.advance()
        return kiosk.paint(panel)

    def lay_out_and_paint():
        kiosk.redraw()
        show()

    def from_nothing():
        kiosk.resize(SIZE)
        show()

    costs = {"with no sprite kept": seconds(from_nothing, 1)}
    costs["layout and paint"] = seconds(lay_out_and_paint)
    if show():
        sys.exit("an unchanged screen was painted again")
    painter = Painter(kiosk.orientation)
    costs["paint"] = seconds(lambda: painter.paint(kiosk.canvas, panel))
    return costs | {"unchanged": seconds(show), "plain blit": seconds(lambda: panel.blit(plain))}


def main():
    panel, plain = pygame.Surface(SIZE, depth=32), pygame.Surface(SIZE, depth=32)
    plain.fill((40, 72, 48))
    with new_player() as player:
        screens = {
            name: measure(player.screen.kiosk, panel, plain)
            for name in all_scenes(player)
            for _ in player.pose([SIZE])
        }
    blit = statistics.median(costs["plain blit"] for costs in screens.values())
    print(f"{len(screens)} screens, in plain blits of {1000 * blit:.2f} ms")
    medians = {}
    for kind in ("unchanged", "paint", "layout and paint", "with no sprite kept"):
        ratios = {name: costs[kind] / blit for name, costs in screens.items()}
        worst, medians[kind] = max(ratios, key=ratios.get), statistics.median(ratios.values())
        within = sum(ratio <= LIMIT for ratio in ratios.values())
        print(
            f"{kind:20} median {medians[kind]:5.2f}   within {LIMIT}: {within:3}"
            f"   worst {ratios[worst]:6.2f} ({worst})"
        )
    return 0 if medians["layout and paint"] <= LIMIT else f"a redraw costs over {LIMIT} blits"


if __name__ == "__main__":
    sys.exit(main())

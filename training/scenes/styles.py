"""Random makes of dice, lamps and viewpoints, spread as widely as players' own."""

import numpy as np
from numpy.random import Generator

from vision.dice import Rgb
from vision.synthetic.camera import Camera, turn
from vision.synthetic.dice import DieStyle
from vision.synthetic.paint import any_colour, hsv
from vision.synthetic.raycast import Lamp, Lighting


def any_style(rng: Generator, size: float) -> DieStyle:
    body = any_colour(rng)
    if rng.random() < 0.2:
        body = hsv(rng.uniform(0, 360), rng.uniform(0, 0.9), rng.uniform(0.15, 0.55))
    ink = _ink_for(rng, body) if rng.random() < 0.92 else _faint_ink_for(rng, body)
    ball = rng.choice([rng.uniform(1.33, 1.46), rng.uniform(1.42, 1.62), 1.75])
    edge = rng.uniform(0.04, 0.2) if rng.random() < 0.6 else rng.uniform(0.2, 0.45)
    spread = rng.uniform(0.34, 0.5 if ball < 1.46 or edge > 0.3 else 0.62)
    six = (rng.uniform(0.72, 1.1), rng.uniform(0.95, 1.2)) if rng.random() < 0.6 else (1.0, 1.0)
    eastern = min(body) > 150 and rng.random() < 0.3
    polished, close = rng.random() < 0.45, rng.uniform(0.27, 0.42) / spread
    twos = [(1.0, 1.0), (0.0, close), (0.75 * close, 0.75 * close)]
    red = hsv(rng.uniform(-8, 8), rng.uniform(0.7, 0.95), rng.uniform(0.55, 0.9))
    replaced = [(), (6,), (1,), (1, 6), (1, 2, 3, 4, 5, 6)][rng.choice(5, p=_EMBLEM_CHANCES)]
    return DieStyle(
        body=body,
        ink=ink,
        size=size,
        edge=float(edge),
        ball=float(ball),
        pip=min(rng.uniform(0.17 if polished else 0.115, 0.27), spread * six[1] * 0.52),
        spread=spread,
        six=six if rng.random() < 0.5 else (six[1], six[0] if six[0] > 0.95 else six[1]),
        two=twos[rng.integers(3) if eastern or rng.random() < 0.1 else 0],
        ace=rng.uniform(1.2, 2.1) if eastern or rng.random() < 0.12 else 1.0,
        ace_ink=red if eastern else None,
        four_ink=red if eastern and rng.random() < 0.7 else None,
        dimple=rng.uniform(0, 1.1),
        gloss=rng.uniform(0.85, 1) if polished else rng.uniform(0.1, 1) ** 0.6,
        ripple=rng.uniform(0.08, 0.3) if polished else 0.0,
        mirror=rng.uniform(1, 2.5) if polished else 1.0,
        vein=_vein_for(rng, body, ink) if rng.random() < 0.4 else None,
        vein_scale=float(np.exp(rng.uniform(-0.5, 1.6))),
        clearness=rng.uniform(0.2, 0.9) if rng.random() < 0.15 else 0.0,
        imprint=int(rng.integers(1, 1 << 30)) if rng.random() < 0.08 else 0,
        emblems=tuple((value, int(rng.integers(1 << 30))) for value in replaced),
    )


_EMBLEM_CHANCES = (0.8, 0.06, 0.03, 0.04, 0.07)


def apart(one: Rgb, other: Rgb) -> int:
    return max(abs(a - b) for a, b in zip(one, other, strict=True))


def _ink_for(rng: Generator, body: Rgb) -> Rgb:
    while True:
        pick = rng.random()
        if pick < 0.4:
            ink = hsv(rng.uniform(0, 360), rng.uniform(0, 0.3), rng.uniform(0.04, 0.25))
        elif pick < 0.75:
            ink = hsv(rng.uniform(0, 360), rng.uniform(0, 0.1), rng.uniform(0.7, 1))
        elif pick < 0.92:
            hue = rng.choice([0, 0, 48, 225]) + rng.normal(0, 6)
            ink = hsv(hue, rng.uniform(0.6, 0.95), rng.uniform(0.45, 0.95))
        else:
            ink = any_colour(rng)
        if apart(ink, body) > 65:
            return ink


def _faint_ink_for(rng: Generator, body: Rgb) -> Rgb:
    """Worn or unpainted pips, only a little darker or paler than the body."""
    step = rng.uniform(30, 65) * (1 if max(body) < rng.uniform(70, 190) else -1)
    red, green, blue = np.clip(np.array(body) + step + rng.normal(0, 8, 3), 0, 255).astype(int)
    return int(red), int(green), int(blue)


def _vein_for(rng: Generator, body: Rgb, ink: Rgb) -> Rgb | None:
    shade = np.clip(np.array(body) * rng.uniform(0.4, 1.35) + rng.normal(0, 10, 3), 0, 255)
    red, green, blue = shade.astype(int).tolist()
    vein = any_colour(rng) if rng.random() < 0.35 else (red, green, blue)
    return vein if apart(vein, ink) > 50 else None


def any_lighting(rng: Generator, camera: Camera) -> Lighting:
    count, ambient = int(rng.choice([1, 1, 2, 3, 5])), rng.uniform(0.08, 0.75)
    spot = np.append(camera.on_floor(np.array(camera.size) / 2), 0)
    lamps = []
    for _ in range(count):
        bearing, height = (
            rng.uniform(0, 2 * np.pi),
            np.radians(rng.uniform(22, 88) if rng.random() < 0.75 else rng.uniform(70, 90)),
        )
        direction = turn((0, 0, 1), bearing) @ (np.cos(height), 0, np.sin(height))
        x, y, z = spot + direction * rng.uniform(220, 1200)
        power = (1 - ambient) / count / np.sin(height) ** 0.6 * rng.uniform(0.7, 1.3)
        run, strip = rng.uniform(0, np.pi), rng.uniform(0.9, 0.995) * (rng.random() < 0.35)
        tube = (strip * float(np.cos(run)), strip * float(np.sin(run)), 0.0)
        lamps.append(Lamp((x, y, z), float(power), float(np.exp(rng.uniform(-3, -0.6))), tube))
    return Lighting(tuple(lamps), ambient, rng.uniform(0.05, 0.8))


def any_camera(rng: Generator, side: int, die_width: float, overhead: bool) -> Camera:
    """A square crop, from anywhere in the field of a camera more or less overhead."""
    distance = float(np.exp(rng.uniform(np.log(130), np.log(600))))
    focal = die_width * (distance - 16) / 16
    lean = abs(rng.normal(0, 0.03 if overhead or rng.random() < 0.35 else 0.3))
    bearing = rng.uniform(0, 2 * np.pi)
    swing = turn((np.cos(bearing), np.sin(bearing), 0), min(lean, 0.65))
    slack = max(0.0, (0.58 - lean) * focal - side / 2.5)
    x, y = side / 2 + rng.uniform(-1, 1, 2) * slack * rng.random() ** 0.5
    axes = np.diag([1.0, -1.0, -1.0]) @ swing.T
    return Camera((side, side), focal, swing @ (0, 0, distance), axes, (x, y))

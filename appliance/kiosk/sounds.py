"""Synthesises the kiosk's sounds from a few notes each."""

import logging
from collections.abc import Sequence

import numpy as np
import pygame
from numpy.typing import NDArray

RATE = 22050  # This many samples a second suffice for a small speaker.

Note = tuple[int, float]
"""A note is its semitones above the A at 440 Hz, and its seconds."""

_TUNES: dict[str, Sequence[Note]] = {
    "good": ((3, 0.07), (10, 0.2)),
    "bad": ((-12, 0.12), (-18, 0.3)),
    "alarm": ((1, 0.2), (-5, 0.2)) * 3,
}
_FANFARE = (-9, -5, -2, 3, 7, 10, 15)
_HIGHEST_FANFARE = 8  # Further steps would sound shrill.
_ATTACK_SECONDS = 0.005  # A note that starts more suddenly clicks.
_AMPLITUDE = 12000  # This leaves 16-bit headroom for two cues at once.

_log = logging.getLogger(__name__)


def tune(sound: str) -> Sequence[Note]:
    """Return a cue's notes, or none if it is unknown. `fanfare:N` is longer and higher with N."""
    name, _, number = sound.partition(":")
    if name != "fanfare":
        return _TUNES.get(name, ())
    step = min(int(number) if number.isdecimal() else 1, _HIGHEST_FANFARE)
    *run, top = (pitch + step for pitch in _FANFARE[: 2 + step])
    return [*((pitch, 0.09) for pitch in run), (top, 0.4)]


def synthesise(notes: Sequence[Note]) -> NDArray[np.int16]:
    """Return mono samples at `RATE`: a softened square wave that fades in and out of each note."""
    parts = []
    for pitch, seconds in notes:
        time = np.arange(int(RATE * seconds)) / RATE
        phase = 2 * np.pi * 440 * 2 ** (pitch / 12) * time
        wave = np.sin(phase) + np.sin(3 * phase) / 4 + np.sin(5 * phase) / 9
        envelope = np.minimum(time / _ATTACK_SECONDS, 1) * (1 - time / seconds) ** 0.8
        parts.append(wave * envelope)
    return (np.concatenate(parts) * _AMPLITUDE).astype(np.int16)


class Speaker:
    """Plays cues, or stays silent on a machine with no sound device."""

    def __init__(self) -> None:
        try:
            pygame.mixer.init(RATE, -16, 1, allowedchanges=0)
        except (pygame.error, NotImplementedError) as error:
            _log.info("No sound: %s", error)

    def play(self, sound: str) -> None:
        if pygame.mixer.get_init() and (notes := tune(sound)):
            pygame.mixer.Sound(buffer=synthesise(notes).tobytes()).play()

import numpy as np
import pygame
import pytest

from appliance.kiosk.sounds import RATE, Speaker, synthesise, tune


def test_a_note_has_its_pitch_and_starts_and_ends_without_a_click():
    samples = synthesise([(12, 0.5)])
    loudest = np.abs(np.fft.rfft(samples)).argmax() * RATE / len(samples)
    assert loudest == pytest.approx(880, abs=3)
    assert max(abs(samples[0]), abs(samples[-1])) < 100


def test_the_fanfare_rises_with_the_tally():
    tops = [tune(f"fanfare:{tally}")[-1][0] for tally in range(1, 9)]
    assert tops == sorted(set(tops))
    assert tune("fanfare:500") == tune("fanfare:8")


def test_a_cue_plays_and_an_unknown_one_is_silent():
    speaker = Speaker()
    try:
        speaker.play("kazoo")
        assert not pygame.mixer.get_busy()
        pygame.mixer.pause()
        speaker.play("alarm")
        assert pygame.mixer.get_busy()
    finally:
        pygame.mixer.quit()


def test_with_no_sound_device_it_is_silent(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    Speaker().play("good")
    assert pygame.mixer.get_init() is None

"""Synthetic music whose beats and big moments are known."""

import wave
from functools import cache

import numpy as np

RATE = 16_000
ROOTS_HZ = (55.0, 73.42, 82.41, 65.41)  # A chord for each bar.
QUICKENING = np.cumsum(np.linspace(0.6, 0.42, 48))  # Beats from 100 to 143 a minute.
KNOCKS = (0.7, 2.0, 2.9, 5.3, 6.05, 8.6, 10.4)


def _ringing(seconds, decay):
    time = np.arange(round(seconds * RATE)) / RATE
    return time, np.exp(-time / decay) * np.minimum(1, (seconds - time) * 100)


def noise(seconds, seed=0):
    return np.random.default_rng(seed).normal(size=round(seconds * RATE))


def kick():
    time, level = _ringing(0.25, 0.07)
    return np.sin(2 * np.pi * (50 * time + 2 * (1 - np.exp(-time * 40)))) * level


def knock(decay=0.05):
    return 0.4 * noise(6 * decay) * _ringing(6 * decay, decay)[1]


def chord(root_hz, seconds):
    time, level = _ringing(seconds, seconds)
    return sum(np.sin(2 * np.pi * root_hz * n * time) for n in (1, 4, 5, 6)) * level / 8


def add(track, sound, at, volume=1.0):
    part = track[round(at * RATE) :][: len(sound)]
    part += volume * sound[: len(part)]


def played(beats, *, metre=4, seconds=None, volume=lambda time: 1.0):
    """A drum on each beat, a hi-hat between, and a chord on each bar line."""
    track = np.zeros(round((seconds or beats[-1] + 1) * RATE))
    for number, (at, gap) in enumerate(zip(beats, np.gradient(beats), strict=True)):
        bar, place = divmod(number, metre)
        add(track, knock() if place % 2 or (metre == 3 and place) else kick(), at, volume(at))
        add(track, np.diff(knock(0.01)), at + gap / 2, 0.2 * volume(at))
        if not place:
            add(track, chord(ROOTS_HZ[bar % 4], metre * gap), at, volume(at))
    return track


@cache
def anthem():
    """120 bpm from 1 s. Quiet, a rest from 15 s, loud from 17 s, quiet from 29 s, a hit at 37 s."""

    def volume(time):
        return 0.2 if time < 15 or time >= 29 else float(time >= 17)

    track = played(np.arange(1, 37, 0.5), seconds=40, volume=volume)
    for sound in (kick(), knock(0.3), chord(55, 2)):
        add(track, sound, 37)
    return track


def samples(track):
    return np.rint(np.clip(track * 0.4, -1, 1) * 32767).astype("<i2")


def save(path, track):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(samples(track).tobytes())
    return path

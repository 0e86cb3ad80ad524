"""Finding accents: the notes and drums that stand out, whether or not there is a beat."""

from __future__ import annotations

import numpy as np

from fireworks_render.music.analysis.onsets import ATTACK, BACKGROUND_REACH, HELD, held_rise, rise
from fireworks_render.music.analysis.signals import (
    Floats,
    moving_max,
    moving_mean,
    peaks,
    smoothed,
    sum_rows,
)
from fireworks_render.music.song import LEVELS_PER_SECOND, Accent

CLOSEST = 10  # Two accents are at least this many frames apart.
NEAR = 3  # Frames between an attack and the rise that follows from it.
LEAST_SALIENCE = 0.1  # Steady noise of any colour stays under this.
WEAKEST = 0.1  # An accent has at least this share of the strongest accent's size.
# The noise of a silent recording stays below this sum of the bands' square roots.
HISS = 30.0
# Strings and voices have no attack, so their accent is a swell: a slow rise in loudness.
SWELL = 6  # Its length, in samples of the loudness curve.
LEAST_SWELL = 0.08


def salience(bands: Floats) -> Floats:
    """Return how much sound each frame adds, as a share of the sound around it."""
    roots = np.sqrt(bands)
    gained = held_rise(roots)
    excess = gained - smoothed(gained, BACKGROUND_REACH)
    excess[-2 * HELD :] = 0  # The click of a file that is cut off is no accent.
    return moving_max(excess / (smoothed(sum_rows(roots), BACKGROUND_REACH) + HISS), NEAR)


def find_accents(bands: Floats, salience: Floats) -> list[tuple[int, float]]:
    """Return the frame and the size of each accent."""
    attack = sum_rows(rise(np.sqrt(bands), ATTACK))
    attack -= smoothed(attack, BACKGROUND_REACH)
    frames = peaks(attack, CLOSEST)
    frames = frames[(salience[frames] > LEAST_SALIENCE) & (attack[frames] > 0)]
    return list(zip(frames.tolist(), attack[frames].tolist(), strict=True))


def normalised_accents(struck: list[Accent], loudness: Floats) -> tuple[Accent, ...]:
    """Scale the accents to the song's strongest, and add swells where no note is struck."""
    audible = moving_max(loudness, 2) > 0
    struck = [accent for accent in struck if audible[int(accent.time * LEVELS_PER_SECOND)]]
    strongest = max((accent.strength for accent in struck), default=0.0)
    shares = (Accent(time, round(size / strongest, 3)) for time, size in struck)
    accents = [accent for accent in shares if accent.strength >= WEAKEST]

    swells = moving_mean(loudness, 0, SWELL) - moving_mean(loudness, -SWELL, 0)
    is_struck = np.zeros(len(loudness), np.float32)
    is_struck[[int(accent.time * LEVELS_PER_SECOND) for accent in accents]] = 1
    is_swell = (swells > LEAST_SWELL) & (moving_max(is_struck, 2 * SWELL) == 0)
    for index in peaks(swells, 2 * SWELL).tolist():
        if is_swell[index]:
            strength = min(2 * swells.item(index), 1)
            accents.append(Accent(index / LEVELS_PER_SECOND, round(strength, 3)))
    return tuple(sorted(accents))

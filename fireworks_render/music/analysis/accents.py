"""Finding accents: the notes and drums that stand out, whether or not there is a beat.

A *frame* is 10 ms of sound. A *level* is one value of the loudness curve, and lasts 50 ms.
"""

from __future__ import annotations

import numpy as np

from fireworks_render.music.analysis.onsets import (
    ATTACK_FRAMES,
    BACKGROUND_REACH,
    HELD_FRAMES,
    held_rise,
    rise,
)
from fireworks_render.music.analysis.signals import (
    Signal,
    moving_max,
    moving_mean,
    peaks,
    smoothed,
    sum_rows,
)
from fireworks_render.music.song import LEVELS_PER_SECOND, Accent

LEAST_GAP_FRAMES = 10  # Two accents are at least this many frames apart.
SLACK_FRAMES = 3  # The loudness may rise this many frames before or after an attack.
LEAST_SALIENCE = 0.1  # The salience of steady noise stays under this.
LEAST_STRENGTH = 0.1  # An accent has at least this share of the strongest accent's strength.
# The divisor of the salience includes this much background noise, so that hiss is never salient.
HISS_LEVEL = 30.0
# Strings and voices have no attack, so their accent is a swell: a slow rise in loudness.
SWELL_LEVELS = 6  # The rise is measured over this many levels on each side.
LEAST_SWELL = 0.08  # The loudness must rise by this much.
SWELL_STRENGTH = 2  # A swell's strength is this many times its rise.
AUDIBLE_REACH = 2  # An accent needs some sound within this many levels.


def salience(bands: Signal) -> Signal:
    """Return how much sound each frame adds, as a share of the sound around it."""
    roots = np.sqrt(bands)
    gained = held_rise(roots)
    excess = gained - smoothed(gained, BACKGROUND_REACH)
    excess[-2 * HELD_FRAMES :] = 0  # The click of a file that is cut off is no accent.
    surrounding_sound = smoothed(sum_rows(roots), BACKGROUND_REACH) + HISS_LEVEL
    return moving_max(excess / surrounding_sound, SLACK_FRAMES)


def find_accents(bands: Signal, salience: Signal) -> list[tuple[int, float]]:
    """Return the frame and the unscaled strength of each accent."""
    attack = sum_rows(rise(np.sqrt(bands), ATTACK_FRAMES))
    attack -= smoothed(attack, BACKGROUND_REACH)
    frames = peaks(attack, LEAST_GAP_FRAMES)
    frames = frames[(salience[frames] > LEAST_SALIENCE) & (attack[frames] > 0)]
    return list(zip(frames.tolist(), attack[frames].tolist(), strict=True))


def normalised_accents(struck: list[Accent], loudness: Signal) -> tuple[Accent, ...]:
    """Scale the accents to the song's strongest, and add swells where no note is struck."""
    is_audible = moving_max(loudness, AUDIBLE_REACH) > 0
    struck = [accent for accent in struck if is_audible[int(accent.time * LEVELS_PER_SECOND)]]
    strongest = max((accent.strength for accent in struck), default=0.0)
    scaled = (Accent(time, round(strength / strongest, 3)) for time, strength in struck)
    accents = [accent for accent in scaled if accent.strength >= LEAST_STRENGTH]

    swells = moving_mean(loudness, 0, SWELL_LEVELS) - moving_mean(loudness, -SWELL_LEVELS, 0)
    is_struck = np.zeros(len(loudness), np.float32)
    is_struck[[int(accent.time * LEVELS_PER_SECOND) for accent in accents]] = 1
    is_far_from_struck_note = moving_max(is_struck, 2 * SWELL_LEVELS) == 0
    is_swell = (swells > LEAST_SWELL) & is_far_from_struck_note
    for index in peaks(swells, 2 * SWELL_LEVELS).tolist():
        if is_swell[index]:
            strength = min(SWELL_STRENGTH * swells.item(index), 1)
            accents.append(Accent(index / LEVELS_PER_SECOND, round(strength, 3)))
    return tuple(sorted(accents))

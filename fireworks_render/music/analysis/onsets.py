"""Curves that rise where something begins: a drum, a note or a chord."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from fireworks_render.music.analysis.signals import (
    Floats,
    delayed,
    log2,
    mean,
    moving_mean,
    smoothed,
    sum_rows,
)
from fireworks_render.music.analysis.spectra import (
    BAND_HZ,
    FRAMES_PER_NOTE_FRAME,
    FRAMES_PER_SECOND,
)

BASS = BAND_HZ < 120
BODY = (BAND_HZ >= 120) & (BAND_HZ < 400)
TREBLE = BAND_HZ >= 2000
# The next four are numbers of frames.
ATTACK = 2  # An attack takes this long to fill the window.
HELD = 8  # A sound that lasts this long is more than a tick.
BACKGROUND_REACH = 25
NEIGHBOURHOOD_REACH = 300
CHORD_NOTE_FRAMES = 5  # This many note frames are compared on each side of a change of chord.
# Sounds down to 40 dB under the song's level count in a logarithmic rise.
FAINTEST = 0.01
QUIETEST_NEIGHBOURHOOD = 0.1  # This share of the mean keeps a silence from being scaled up.


class Onsets(NamedTuple):
    """Each curve is scaled to its neighbourhood, so that quiet passages count too."""

    attack: Floats  # Any new sound, weighted by its loudness.
    faint_attack: Floats  # Any new sound, on a logarithmic scale, so that quiet ones count.
    bass: Floats
    body: Floats
    treble: Floats
    held_bass: Floats
    held_treble: Floats
    note: Floats  # A new pitch, even with no attack.
    chord: Floats


def find_onsets(bands: Floats, notes: Floats) -> Onsets:
    scale = np.float32(1 / (math.sqrt(mean(sum_rows(bands * bands))) + 1e-3))
    bands = bands * scale
    notes = notes * scale
    frames = bands.shape[1]
    rises = rise(bands, ATTACK)
    roots = np.sqrt(bands)
    pitches = chroma(np.sqrt(notes))
    new_notes = sum_rows(rise(log2(1 + notes / FAINTEST), 1))
    new_chords = correlation_distance(
        moving_mean(pitches, 1, CHORD_NOTE_FRAMES + 1), moving_mean(pitches, -CHORD_NOTE_FRAMES, 0)
    )
    return Onsets(
        attack=standing_out(sum_rows(rise(roots, ATTACK))),
        faint_attack=standing_out(sum_rows(rise(log2(1 + bands / FAINTEST), ATTACK))),
        bass=standing_out(sum_rows(rises[BASS])),
        body=standing_out(sum_rows(rises[BODY])),
        treble=standing_out(sum_rows(rises[TREBLE])),
        held_bass=standing_out(held_rise(roots[BASS])),
        held_treble=standing_out(held_rise(roots[TREBLE])),
        note=standing_out(_by_frame(new_notes, frames)),
        chord=standing_out(_by_frame(new_chords, frames), 2 * BACKGROUND_REACH),
    )


def time_of(frame: int, start: int) -> float:
    """Return the time of an onset in an excerpt that begins at the second `start`.

    An onset is detected half a frame late.
    """
    return (start * FRAMES_PER_SECOND + max(int(frame) - 0.5, 0)) / FRAMES_PER_SECOND


def rise(spectra: Floats, steps: int) -> Floats:
    """Return how much each value has grown in the last `steps`. Before the start is silence."""
    grown = spectra.copy()
    grown[..., steps:] -= spectra[..., :-steps]
    return np.maximum(grown, 0)


def chroma(notes: Floats) -> Floats:
    """Add up the octaves, which leaves twelve pitches."""
    return sum_rows(notes.reshape(-1, 12, notes.shape[-1]))


def correlation_distance(one: Floats, other: Floats) -> Floats:
    """For each column, return 1 minus the correlation of the two, which is from 0 to 2."""
    one = one - sum_rows(one) / len(one)
    other = other - sum_rows(other) / len(other)
    sizes = np.sqrt(sum_rows(one * one) * sum_rows(other * other) + np.float32(1e-9))
    return np.maximum(1 - sum_rows(one * other) / sizes, 0)


def held_rise(spectra: Floats) -> Floats:
    """Return the rise of the sounds that last for at least HELD frames."""
    coming = moving_mean(spectra, 0, HELD)
    return sum_rows(rise(coming, HELD + 1))


def _by_frame(curve: Floats, frames: int) -> Floats:
    """Stretch note frames to ordinary frames, and undo the early response of their long window."""
    held = np.repeat(delayed(curve, 1), FRAMES_PER_NOTE_FRAME)[:frames]
    return moving_mean(held, 0, FRAMES_PER_NOTE_FRAME)


def standing_out(curve: Floats, reach: int = BACKGROUND_REACH) -> Floats:
    """Return how far a curve rises above its surroundings, relative to the nearby peaks."""
    excess = np.maximum(curve - smoothed(curve, reach), 0)
    power = excess * excess
    floor = np.float32(QUIETEST_NEIGHBOURHOOD * math.sqrt(mean(power)) + 1e-9)
    return excess / (np.sqrt(smoothed(power, NEIGHBOURHOOD_REACH)) + floor)

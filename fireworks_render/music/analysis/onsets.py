"""Curves that rise where something begins: a drum, a note or a chord.

A *frame* is 10 ms of sound. The spectrum of notes has fewer, longer frames, called *note frames*.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from fireworks_render.music.analysis.signals import (
    Signal,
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

# These masks select the frequency bands of the bass, the low middle (the body) and the treble.
BASS = BAND_HZ < 120
BODY = (BAND_HZ >= 120) & (BAND_HZ < 400)
TREBLE = BAND_HZ >= 2000
ATTACK_FRAMES = 2  # An attack takes this long to show fully in the spectrum.
HELD_FRAMES = 8  # A sound that lasts this long is held, unlike the tick of a hi-hat.
BACKGROUND_REACH = 25  # An onset must exceed the mean of this many frames on each side.
NEIGHBOURHOOD_REACH = 300  # An onset is scaled to the others within this many frames.
CHORD_NOTE_FRAMES = 5  # This many note frames are compared on each side of a change of chord.
# A logarithmic scale ignores sounds below this share of the song's level, which is 40 dB down.
FAINTEST = 0.01
# This share of the song's level is added to each neighbourhood, so that silence is not amplified.
QUIETEST_NEIGHBOURHOOD = 0.1


class Onsets(NamedTuple):
    """One curve for each kind of onset. All are scaled locally, so quiet passages count too."""

    attack: Signal  # Any new sound, weighted by its loudness.
    faint_attack: Signal  # Any new sound, on a logarithmic scale, so that quiet ones count.
    bass: Signal
    body: Signal
    treble: Signal
    held_bass: Signal
    held_treble: Signal
    note: Signal  # A new pitch, even with no attack.
    chord: Signal


def find_onsets(bands: Signal, notes: Signal) -> Onsets:
    rms_level = math.sqrt(mean(sum_rows(bands * bands)))
    scale = np.float32(1 / (rms_level + 1e-3))  # The small term is for a silent song.
    bands = bands * scale
    notes = notes * scale
    frame_count = bands.shape[1]
    rises = rise(bands, ATTACK_FRAMES)
    roots = np.sqrt(bands)
    pitches = chroma(np.sqrt(notes))
    new_notes = sum_rows(rise(log2(1 + notes / FAINTEST), 1))
    new_chords = correlation_distance(
        moving_mean(pitches, 1, CHORD_NOTE_FRAMES + 1), moving_mean(pitches, -CHORD_NOTE_FRAMES, 0)
    )
    return Onsets(
        attack=standing_out(sum_rows(rise(roots, ATTACK_FRAMES))),
        faint_attack=standing_out(sum_rows(rise(log2(1 + bands / FAINTEST), ATTACK_FRAMES))),
        bass=standing_out(sum_rows(rises[BASS])),
        body=standing_out(sum_rows(rises[BODY])),
        treble=standing_out(sum_rows(rises[TREBLE])),
        held_bass=standing_out(held_rise(roots[BASS])),
        held_treble=standing_out(held_rise(roots[TREBLE])),
        note=standing_out(_by_frame(new_notes, frame_count)),
        chord=standing_out(_by_frame(new_chords, frame_count), 2 * BACKGROUND_REACH),
    )


def time_of(frame: int, start: int) -> float:
    """Return the time of an onset in an excerpt that begins at the second `start`.

    An onset is detected half a frame late.
    """
    corrected_frame = max(int(frame) - 0.5, 0)
    return (start * FRAMES_PER_SECOND + corrected_frame) / FRAMES_PER_SECOND


def rise(spectra: Signal, steps: int) -> Signal:
    """Return how much each value has grown since `steps` earlier. The sound starts from silence."""
    grown = spectra.copy()
    grown[..., steps:] -= spectra[..., :-steps]
    return np.maximum(grown, 0)


def chroma(notes: Signal) -> Signal:
    """Add up the octaves, which leaves twelve pitches."""
    return sum_rows(notes.reshape(-1, 12, notes.shape[-1]))


def correlation_distance(one: Signal, other: Signal) -> Signal:
    """For each column, return 1 minus the correlation of the two, which is from 0 to 2."""
    one = one - sum_rows(one) / len(one)
    other = other - sum_rows(other) / len(other)
    norms = np.sqrt(sum_rows(one * one) * sum_rows(other * other) + np.float32(1e-9))
    return np.maximum(1 - sum_rows(one * other) / norms, 0)


def held_rise(spectra: Signal) -> Signal:
    """Return the rise of the sounds that last for at least HELD_FRAMES frames."""
    mean_ahead = moving_mean(spectra, 0, HELD_FRAMES)
    return sum_rows(rise(mean_ahead, HELD_FRAMES + 1))


def _by_frame(curve: Signal, frame_count: int) -> Signal:
    """Resample a curve from note frames to frames.

    The notes' long window sees a sound early, so the curve is also delayed by one note frame.
    """
    stretched = np.repeat(delayed(curve, 1), FRAMES_PER_NOTE_FRAME)[:frame_count]
    return moving_mean(stretched, 0, FRAMES_PER_NOTE_FRAME)


def standing_out(curve: Signal, reach: int = BACKGROUND_REACH) -> Signal:
    """Return how far a curve rises above its surroundings, relative to the nearby peaks."""
    excess = np.maximum(curve - smoothed(curve, reach), 0)
    power = excess * excess
    floor = np.float32(QUIETEST_NEIGHBOURHOOD * math.sqrt(mean(power)) + 1e-9)
    return excess / (np.sqrt(smoothed(power, NEIGHBOURHOOD_REACH)) + floor)

"""Finding bars: which beats come first, by their bass and their changes of harmony."""

from __future__ import annotations

import math

import numpy as np

from fireworks_render.music.analysis.onsets import Onsets, chroma, correlation_distance
from fireworks_render.music.analysis.signals import (
    FIXED_ONE,
    Floats,
    Integers,
    delayed,
    fixed_point,
    mean,
    means_between,
    moving_max,
    moving_mean,
    sum_rows,
)
from fireworks_render.music.analysis.spectra import FRAMES_PER_NOTE_FRAME

BASS_NOTES = 24
NEAR = 4  # Frames by which an onset may miss its beat.
# How strongly each beat of a bar resembles a downbeat, in 4/4 and 3/4. Each row adds up to 0.
METRES = ((0.68, -0.33, -0.02, -0.33), (0.66, -0.33, -0.33))
ODD_BAR_COST = 8.0  # For a bar that is cut short, or a change of metre.
TRIPLE_COST = 0.04  # For each beat in three time, which is the rarer.


def find_numbers_in_bar(beats: Integers, onsets: Onsets, notes: Floats) -> list[int]:
    """Number each beat in its bar, from 1, with the Viterbi algorithm over both metres."""
    places = [place for metre in METRES for place in range(1, len(metre) + 1)]
    shares = np.array([share for metre in METRES for share in metre], np.float32)
    costs = np.array(
        [TRIPLE_COST if len(metre) == 3 else 0 for metre in METRES for _ in metre], "f4"
    )
    gains = fixed_point(_downbeat_evidence(beats, onsets, notes)[:, None] * shares - costs)
    moves = np.full((len(places), len(places)), -round(ODD_BAR_COST * FIXED_ONE))  # As (to, from).
    for state, place in enumerate(places):
        moves[state, state - 1 if place > 1 else state + len(METRES[state > 0]) - 1] = 0
    scores = np.zeros(len(places), np.int64)
    sources = []
    for gain in gains:
        arriving = scores + moves
        sources.append(arriving.argmax(axis=1))
        scores = arriving.max(axis=1) + gain
    path = [int(scores.argmax())]
    for source in sources[:0:-1]:
        path.append(int(source[path[-1]]))
    return [places[state] for state in reversed(path)]


def _downbeat_evidence(beats: Integers, onsets: Onsets, notes: Floats) -> Floats:
    """The log odds that each beat opens a bar. The weights were fitted to annotated music."""
    # The long window smears a note over its neighbours, so each beat's edges are left out.
    edges = np.append(beats, 2 * beats[-1] - beats[-2])
    starts, stops = (edges[:-1] + 4), (edges[1:] - 2)
    held = means_between(
        np.sqrt(notes), starts // FRAMES_PER_NOTE_FRAME, stops // FRAMES_PER_NOTE_FRAME
    )
    pitches = chroma(held)
    tune = moving_mean(held[BASS_NOTES:], 0, 2)
    # Harmony changes on the third beat too, but more from one whole bar to the next.
    by_bar = np.sqrt(correlation_distance(moving_mean(pitches, 0, 4), moving_mean(pitches, -4, 0)))
    lead = np.maximum(by_bar - np.maximum(delayed(by_bar, 2), delayed(by_bar, -2)), 0)
    signs = (
        (0.3, lead * lead),
        (0.35, np.sqrt(correlation_distance(pitches, delayed(pitches, 1)))),
        (0.31, sum_rows(np.maximum(delayed(held, 1) - held, 0))),  # Notes that end.
        (0.22, sum_rows(np.maximum(tune - delayed(tune, 2), 0))),
        (0.31, moving_max(onsets.bass, NEAR)[beats]),
        (0.38, moving_max(onsets.held_bass, NEAR)[beats]),
        (-0.28, moving_max(onsets.held_treble, NEAR)[beats]),  # A snare drum is on 2 and 4.
    )
    return sum_rows(np.array([weight * _standardised(sign) for weight, sign in signs]))


def _standardised(values: Floats) -> Floats:
    deviations = values - np.float32(mean(values))
    spread = np.float32(math.sqrt(mean(deviations * deviations)) + 1e-9)
    return np.clip(deviations / spread, -3, 3)

"""Finding sections: where the sound has a lasting change, and which passages are alike.

The *timbre* at an instant is a vector: the loudness of each register and of each pitch.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from fireworks_render.music.analysis.onsets import chroma
from fireworks_render.music.analysis.signals import (
    Signal,
    block_means,
    means_between,
    moving_mean,
    peaks,
    sum_rows,
)
from fireworks_render.music.analysis.spectra import FRAMES_PER_NOTE_FRAME, FRAMES_PER_SECOND
from fireworks_render.music.song import Beat, BigMoment, Section

TIMBRES_PER_SECOND = 5
REGISTER_COUNT = 12  # A register is three neighbouring frequency bands.
BASS_ROW = 0  # The first register is the bass.
HARMONY_WEIGHT = 0.5
COMPARED_S = 7  # This much sound is compared on each side of a boundary.
SHORTEST_SECTION_S = 7
# The distance between two timbres is measured as |a - b| / |(a + b) / 2|.
LEAST_CHANGE = 0.1  # A greater distance across an instant makes it a boundary.
SAME_THEME_DISTANCE = 0.11  # Sections that are closer than this have the same theme.
BAR_REACH_S = 1.5  # A boundary moves at most this far to fall on a bar line.


def timbre_of(bands: Signal, notes: Signal) -> Signal:
    """Return one curve for the loudness of each register, then one for each of twelve pitches."""
    step = FRAMES_PER_SECOND // TIMBRES_PER_SECOND
    by_register = np.sqrt(bands).reshape(REGISTER_COUNT, -1, bands.shape[1]).swapaxes(0, 1)
    registers = block_means(sum_rows(by_register), step)
    pitches = block_means(chroma(np.sqrt(notes)), step // FRAMES_PER_NOTE_FRAME)
    return np.concatenate([registers, HARMONY_WEIGHT * pitches])


def find_sections(
    timbre: Signal, beats: Sequence[Beat], moments: Sequence[BigMoment], end: float
) -> tuple[Section, ...]:
    reach = COMPARED_S * TIMBRES_PER_SECOND
    change = _distance(moving_mean(timbre, 0, reach), moving_mean(timbre, -reach, 0))
    peak_indices = sorted(peaks(change, reach).tolist(), key=lambda index: -change[index])
    # If the song has no bars, an infinite time stands in, which is never near.
    bars = np.array([beat.time for beat in beats if beat.number_in_bar == 1] or [np.inf])
    # The candidates for boundaries are in order of priority: big moments, then the largest changes.
    candidates = [moment.time for moment in moments if moment.kind != "last_hit"]
    change_times = [
        index / TIMBRES_PER_SECOND for index in peak_indices if change[index] > LEAST_CHANGE
    ]
    for time in change_times:
        nearest_bar = float(bars[abs(bars - time).argmin()])
        candidates.append(nearest_bar if abs(nearest_bar - time) <= BAR_REACH_S else time)
    edges = [0.0, end]
    for time in candidates:
        if all(abs(time - edge) >= SHORTEST_SECTION_S for edge in edges):
            edges.append(time)
    edges.sort()
    edge_indices = np.rint(np.array(edges) * TIMBRES_PER_SECOND).astype(np.int64)
    themes = _themes(means_between(timbre, edge_indices[:-1], edge_indices[1:]))
    return tuple(Section(*span, theme) for span, theme in zip(pairwise(edges), themes, strict=True))


def _themes(timbres: Signal) -> list[int]:
    """Give each section the theme of the most similar earlier section, or else a new theme."""
    themes = [0]
    for index in range(1, timbres.shape[1]):
        distances = _distance(timbres[:, :index], timbres[:, index : index + 1])
        nearest = int(distances.argmin())
        is_alike = distances[nearest] < SAME_THEME_DISTANCE
        themes.append(themes[nearest] if is_alike else max(themes) + 1)
    return themes


def _distance(one: Signal, other: Signal) -> Signal:
    # Adding 1 to the divisor prevents a division by zero in silence.
    difference = one - other
    average = (one + other) / 2
    return np.sqrt(sum_rows(difference * difference) / (sum_rows(average * average) + 1))

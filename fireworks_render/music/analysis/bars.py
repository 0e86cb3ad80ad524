"""Finding bars. The first beat of a bar, the downbeat, has more bass and a change of harmony."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from fireworks_render.music.analysis.onsets import Onsets, chroma, correlation_distance
from fireworks_render.music.analysis.signals import (
    FIXED_ONE,
    Integers,
    Signal,
    delayed,
    fixed_point,
    mean,
    means_between,
    moving_max,
    moving_mean,
    sum_rows,
)
from fireworks_render.music.analysis.spectra import FRAMES_PER_NOTE_FRAME

BAR = 4  # Beats
HALF_BAR = 2
BASS_NOTES = 24  # The lowest two octaves of semitones are not part of the melody.
SLACK_FRAMES = 4  # An onset may miss its beat by this many frames of 10 ms.
# The note spectrum blurs each note into the next, so this many frames are left out at the
# start and at the end of each beat.
SKIPPED_AT_START = 4
SKIPPED_AT_END = 2

# These say how strongly each beat of a 4/4 or 3/4 bar resembles a downbeat. Each sums to 0.
FOUR_TIME = (0.68, -0.33, -0.02, -0.33)
THREE_TIME = (0.66, -0.33, -0.33)
ODD_BAR_COST = 8.0  # The cost of a bar that is cut short, or of a change of metre.
THREE_TIME_COST = 0.04  # The cost of each beat in three time, which is rarer than four time.

# The weights of the features that indicate a downbeat. They were fitted to annotated music.
FEATURE_WEIGHTS = {
    "harmony of the bar changes": 0.3,
    "harmony of the beat changes": 0.35,
    "notes end": 0.31,
    "melody notes begin": 0.22,
    "bass": 0.31,
    "held bass": 0.38,
    "held treble": -0.28,  # A snare drum plays on beats 2 and 4.
}
MOST_DEVIATIONS = 3  # Each feature is clipped at this many standard deviations.


class _State(NamedTuple):
    """A position in a bar of one metre."""

    number: int  # The beat's number in its bar.
    beats_in_bar: int
    downbeat_likeness: float  # How strongly such a beat resembles a downbeat.


STATES = [
    _State(number, len(metre), downbeat_likeness)
    for metre in (FOUR_TIME, THREE_TIME)
    for number, downbeat_likeness in enumerate(metre, 1)
]


def find_numbers_in_bar(beats: Integers, onsets: Onsets, notes: Signal) -> list[int]:
    """Number each beat in its bar, from 1, with the Viterbi algorithm over both metres."""
    downbeat_likeness = np.array([state.downbeat_likeness for state in STATES], np.float32)
    is_three_time = [state.beats_in_bar == 3 for state in STATES]
    costs = np.where(is_three_time, THREE_TIME_COST, 0).astype(np.float32)
    gains = fixed_point(
        _downbeat_evidence(beats, onsets, notes)[:, None] * downbeat_likeness - costs
    )
    transitions = np.array([[_transition(old, new) for old in STATES] for new in STATES])

    scores = np.zeros(len(STATES), np.int64)
    best_predecessors = []
    for gain in gains:
        arriving = scores + transitions
        best_predecessors.append(arriving.argmax(axis=1))
        scores = arriving.max(axis=1) + gain

    path = [int(scores.argmax())]
    for predecessors in reversed(best_predecessors[1:]):
        path.append(int(predecessors[path[-1]]))
    return [STATES[index].number for index in reversed(path)]


def _transition(old: _State, new: _State) -> int:
    """Return the score of going from one state to another. Only the expected next beat is free."""
    next_number = old.number % old.beats_in_bar + 1
    if new.number == next_number and new.beats_in_bar == old.beats_in_bar:
        return 0
    return -round(ODD_BAR_COST * FIXED_ONE)


def _downbeat_evidence(beats: Integers, onsets: Onsets, notes: Signal) -> Signal:
    """Return the log odds that each beat begins a bar."""
    last_gap = beats[-1] - beats[-2]
    ends = np.append(beats[1:], beats[-1] + last_gap)
    notes_of_beats = means_between(
        np.sqrt(notes),
        (beats + SKIPPED_AT_START) // FRAMES_PER_NOTE_FRAME,
        (ends - SKIPPED_AT_END) // FRAMES_PER_NOTE_FRAME,
    )
    # From here on, the arrays have one column for each beat.
    pitches = chroma(notes_of_beats)
    melody = moving_mean(notes_of_beats[BASS_NOTES:], 0, HALF_BAR)

    # Harmony changes on the third beat too, but it changes more from one whole bar to the next.
    next_bar = moving_mean(pitches, 0, BAR)
    previous_bar = moving_mean(pitches, -BAR, 0)
    bar_change = np.sqrt(correlation_distance(next_bar, previous_bar))
    half_bar_away = np.maximum(delayed(bar_change, HALF_BAR), delayed(bar_change, -HALF_BAR))
    excess_change = np.maximum(bar_change - half_bar_away, 0)

    features = {
        "harmony of the bar changes": excess_change * excess_change,
        "harmony of the beat changes": np.sqrt(correlation_distance(pitches, delayed(pitches, 1))),
        "notes end": sum_rows(np.maximum(delayed(notes_of_beats, 1) - notes_of_beats, 0)),
        "melody notes begin": sum_rows(np.maximum(melody - delayed(melody, HALF_BAR), 0)),
        "bass": moving_max(onsets.bass, SLACK_FRAMES)[beats],
        "held bass": moving_max(onsets.held_bass, SLACK_FRAMES)[beats],
        "held treble": moving_max(onsets.held_treble, SLACK_FRAMES)[beats],
    }
    weighted = [
        FEATURE_WEIGHTS[name] * _standardised(feature) for name, feature in features.items()
    ]
    return sum_rows(np.array(weighted))


def _standardised(values: Signal) -> Signal:
    deviations = values - np.float32(mean(values))
    spread = np.float32(math.sqrt(mean(deviations * deviations)) + 1e-9)
    return np.clip(deviations / spread, -MOST_DEVIATIONS, MOST_DEVIATIONS)

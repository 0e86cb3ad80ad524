"""Finding beats: the sequence of onsets that keeps the steadiest tempo.

A *frame* is 10 ms of sound. A *path* is a sequence of beats, and a *gap* is the number of frames
from one beat to the next. The *fit* says how well a gap's tempo suits a passage, from 0 to 1.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from fireworks_render.music.analysis.onsets import Onsets, standing_out
from fireworks_render.music.analysis.signals import (
    Integers,
    Signal,
    delayed,
    fixed_point,
    log2,
    moving_max,
    smoothed,
)
from fireworks_render.music.analysis.spectra import FRAMES_PER_SECOND
from fireworks_render.music.analysis.tempo import FRAMES_PER_STEP, GAPS, centred, fit_of_gaps

# These weights mix the curves of `Onsets` into one curve. They were fitted to annotated music.
# Scores and costs are on a scale where an ordinary onset adds 1 to a path's score.
ONSET_WEIGHTS = {
    "attack": 0.3,
    "bass": 0.25,
    "body": 0.3,
    "treble": 0.55,
    "note": 0.25,
    "chord": 0.25,
}
FIT_WEIGHT = 8.5
USUAL_BPM = 126  # If two tempos fit, listeners tap the tempo that is nearer to this.
UNUSUAL_TEMPO_COST = 2.0  # A path at twice or half USUAL_BPM pays this per half second.
CHANGE_COST = 42.0  # The cost of doubling or halving the tempo, suddenly or gradually.
HALF_SECOND = FRAMES_PER_SECOND // 2
SHORTEST_GAP = int(GAPS[0])
LONGEST_GAP = int(GAPS[-1])

# These weights distinguish a beat from the off-beat, which is halfway to the next beat. Beats are
# louder and deeper, and bring new chords. Beats also alternate, as a kick drum does with a snare
# drum, while off-beats all sound the same.
ON_BEAT_WEIGHTS = {"attack": 4.0, "bass": 3.0, "body": 4.0, "treble": 2.0, "chord": 3.5}
ALTERNATION_WEIGHTS = {"bass": 4.3, "held_treble": 4.6}
# In swing, the off-beat comes two thirds of the way to the next beat. If a path finds it one third
# of the way, that path is following the off-beats.
SWING_WEIGHT = 12.0
# The *phase* is the choice between the beats and the off-beats. It is judged over this many beats
# on each side.
PHASE_REACH = 16
PHASE_WEIGHT = 2.5
SLACK_FRAMES = 3  # An onset may miss its beat by this many frames.


def find_beats(onsets: Onsets) -> tuple[Integers, Signal]:
    """Return the frame of every beat, and how well the tempo fits at each beat."""
    mix = sum(np.sqrt(getattr(onsets, name)) * weight for name, weight in ONSET_WEIGHTS.items())
    pulse = standing_out(np.asarray(mix))
    fit = fit_of_gaps((pulse, onsets.faint_attack, onsets.note))
    strength = centred(pulse)
    beats, gap_indices = _best_path(strength, fit)
    if len(beats) > 2:  # A second search corrects a path that has followed the off-beats.
        beats, gap_indices = _best_path(strength + _phase_bonus(onsets, beats), fit)
    return beats, fit[gap_indices, beats // FRAMES_PER_STEP]


def _best_path(strength: Signal, fit: Signal) -> tuple[Integers, Integers]:
    """Return the frame of each beat, and the index in GAPS of the gap before it.

    This is the Viterbi algorithm, whose states are pairs of a frame and a gap.
    """
    gaps = GAPS.astype(np.float32)
    # This is log2(USUAL_BPM / bpm) for each gap, so 1 means half of the usual tempo.
    octaves = log2(gaps * np.float32(USUAL_BPM / 60 / FRAMES_PER_SECOND))
    # Scores grow with the length of the gap. Otherwise a fast path would win by having more beats.
    half_seconds = gaps / HALF_SECOND
    tempo_scores = (FIT_WEIGHT * fit.T - UNUSUAL_TEMPO_COST * octaves * octaves) * half_seconds
    scores = fixed_point(strength[:, None] * np.sqrt(half_seconds))
    scores += np.repeat(fixed_point(tempo_scores), FRAMES_PER_STEP, axis=0)[: len(strength)]
    # Each gap has a position on a logarithmic axis of tempo. Changing from one gap to another
    # costs the distance between their positions.
    tempo_positions = fixed_point(CHANGE_COST * octaves)
    _add_best_histories(scores, tempo_positions)
    return _trace_back(scores, tempo_positions)


def _add_best_histories(scores: NDArray[np.int32], tempo_positions: NDArray[np.int32]) -> None:
    """Add to the score of each [frame, gap] the score of the best path that leads to it."""
    # For each frame and gap, this holds the best score of a path whose next gap starts there. Its
    # first LONGEST_GAP rows stand for the frames before the song.
    start_scores = np.zeros((LONGEST_GAP + len(scores), len(GAPS)), np.int32)
    # A gap that ends in row r of a block began `gap` rows earlier. These are the flat indices of
    # those beginnings in `start_scores[first:]`.
    start_frames = np.arange(SHORTEST_GAP)[:, None] + LONGEST_GAP - GAPS
    flat_indices = start_frames * len(GAPS) + np.arange(len(GAPS))
    # The frames within the shortest gap do not depend on each other, so they are done together.
    for first in range(0, len(scores), SHORTEST_GAP):
        block = scores[first : first + SHORTEST_GAP]
        block += start_scores[first:].take(flat_indices[: len(block)])
        # The next gap may differ at a cost. Running maxima find the best slower and faster change.
        slower_scores = np.maximum.accumulate(block + tempo_positions, axis=1) - tempo_positions
        longest_first = (block - tempo_positions)[:, ::-1]
        faster_scores = np.maximum.accumulate(longest_first, axis=1)[:, ::-1] + tempo_positions
        start_scores[LONGEST_GAP + first :][: len(block)] = np.maximum(slower_scores, faster_scores)


def _trace_back(
    scores: NDArray[np.int32], tempo_positions: NDArray[np.int32]
) -> tuple[Integers, Integers]:
    """Follow the best path backwards from its last beat. Return what `_best_path` returns."""
    final_scores = scores[-LONGEST_GAP:]
    frames_left = np.arange(len(final_scores), 0, -1)[:, None]
    could_be_last = frames_left <= GAPS
    best = int(np.where(could_be_last, final_scores, final_scores.min() - 1).argmax())
    final_row, gap_index = divmod(best, len(GAPS))
    frame = len(scores) - len(final_scores) + final_row
    path = [(frame, gap_index)]
    while frame >= GAPS[gap_index]:
        frame -= int(GAPS[gap_index])
        change_costs = abs(tempo_positions - tempo_positions[gap_index])
        gap_index = int((scores[frame] - change_costs).argmax())
        path.append((frame, gap_index))
    beats, gap_indices = np.array(path[::-1]).T
    return beats, gap_indices


def _phase_bonus(onsets: Onsets, beats: Integers) -> Signal:
    """Return a bonus for each frame. It favours either the beats or their off-beats."""
    on_beats = beats[:-1]
    gaps = np.diff(beats)
    one_third = on_beats + gaps // 3
    halfway = on_beats + gaps // 2
    two_thirds = on_beats + 2 * gaps // 3
    attack = moving_max(onsets.attack, SLACK_FRAMES)
    reversed_swing = _contrast(attack[one_third], attack[halfway] + attack[two_thirds])
    off_beats = np.where(reversed_swing > 0, one_third, halfway)

    evidence = -SWING_WEIGHT * np.maximum(reversed_swing, 0)
    for name, weight in ON_BEAT_WEIGHTS.items():
        curve = moving_max(getattr(onsets, name), SLACK_FRAMES)
        evidence += weight * _contrast(curve[on_beats], curve[off_beats])
    for name, weight in ALTERNATION_WEIGHTS.items():
        curve = moving_max(getattr(onsets, name), SLACK_FRAMES)
        evidence += weight * _contrast(_changes(curve[on_beats]), _changes(curve[off_beats]))
    evidence = np.clip(evidence, -1, 1) * PHASE_WEIGHT

    rewards = np.zeros(len(attack), np.float32)
    rewards[on_beats] = np.maximum(evidence, 0)
    rewards[off_beats] += np.maximum(-evidence, 0)
    return smoothed(moving_max(rewards, SLACK_FRAMES + 1), SLACK_FRAMES)


def _changes(values: Signal) -> Signal:
    return abs(values - delayed(values, 1))


def _contrast(one: Signal, other: Signal) -> Signal:
    """Compare two curves: 1 where only the first has a signal, and -1 for the opposite."""
    one = smoothed(one, PHASE_REACH)
    other = smoothed(other, PHASE_REACH)
    contrast: Signal = (one - other) / (one + other + np.float32(1e-6))
    return contrast

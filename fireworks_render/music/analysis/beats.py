"""Finding beats: the path through the onsets that best keeps a tempo, and is not off the beat."""

from __future__ import annotations

import numpy as np

from fireworks_render.music.analysis.onsets import Onsets, standing_out
from fireworks_render.music.analysis.signals import (
    Floats,
    Integers,
    delayed,
    fixed_point,
    log2,
    moving_max,
    smoothed,
)
from fireworks_render.music.analysis.spectra import FRAMES_PER_SECOND
from fireworks_render.music.analysis.tempo import GAPS, STEP, centred, fit_of_gaps

# A path's score is in onsets of ordinary strength. Its weights were fitted to annotated music.
WEIGHTS = {"attack": 0.3, "bass": 0.25, "body": 0.3, "treble": 0.55, "note": 0.25, "chord": 0.25}
FIT_WEIGHT = 8.5
USUAL_BPM = 126  # Of two tempos that fit, listeners tap the one nearer to this.
UNUSUAL_COST = 2.0  # For each half second at twice or half that tempo.
CHANGE_COST = 42.0  # For doubling or halving the tempo, at once or by degrees.
HALF_SECOND = FRAMES_PER_SECOND // 2

# What tells a beat from the point halfway to the next. Beats are louder and deeper, and bring new
# chords. They alternate, as a kick drum does with a snare, while what is between stays the same.
ON_BEAT = {"attack": 4.0, "bass": 3.0, "body": 4.0, "treble": 2.0, "chord": 3.5}
ALTERNATING = {"bass": 4.3, "held_treble": 4.6}
# Swing is long then short, so a path with off-beats a third of the way is itself off the beat.
SWING_WEIGHT = 12.0
PHASE_REACH = 16  # Beats on each side that are judged together.
PHASE_WEIGHT = 2.5
NEAR = 3  # Frames by which an onset may miss its beat.


def find_beats(onsets: Onsets) -> tuple[Integers, Floats]:
    """A frame for every beat from start to end, and how well the tempo fits at each."""
    mix = sum(np.sqrt(getattr(onsets, name)) * weight for name, weight in WEIGHTS.items())
    pulse = standing_out(np.asarray(mix))
    fit = fit_of_gaps((pulse, onsets.faint_attack, onsets.note))
    strength = centred(pulse)
    beats, gaps = _best_path(strength, fit)
    if len(beats) > 2:
        beats, gaps = _best_path(strength + _phase_bonus(onsets, beats), fit)
    return beats, fit[gaps, beats // STEP]


def _best_path(strength: Floats, fit: Floats) -> tuple[Integers, Integers]:
    """The Viterbi algorithm, over each beat's frame and the gap (an index in GAPS) before it."""
    frames = len(strength)
    shortest, longest = int(GAPS[0]), int(GAPS[-1])
    gaps = GAPS.astype(np.float32)
    octaves = log2(gaps * np.float32(USUAL_BPM / 60 / FRAMES_PER_SECOND))
    # A long gap earns more, since a slow path has fewer of them.
    spans = gaps / HALF_SECOND
    for_tempo = (FIT_WEIGHT * fit.T - UNUSUAL_COST * octaves * octaves) * spans
    scores = fixed_point(strength[:, None] * np.sqrt(spans))
    scores += np.repeat(fixed_point(for_tempo), STEP, axis=0)[:frames]
    height = fixed_point(CHANGE_COST * octaves)  # A change of gap costs the difference in this.

    # For each frame and gap, the best score with which that gap can start there.
    leaving = np.zeros((longest + frames, len(GAPS)), np.int32)
    sources = (np.arange(shortest)[:, None] + longest - GAPS) * len(GAPS) + np.arange(len(GAPS))
    for first in range(0, frames, shortest):  # No gap is shorter, so these frames are independent.
        block = scores[first : first + shortest]
        block += leaving[first:].take(sources[: len(block)])
        slowing = np.maximum.accumulate(block + height, axis=1) - height
        quickening = np.maximum.accumulate((block - height)[:, ::-1], axis=1)[:, ::-1] + height
        leaving[longest + first :][: len(block)] = np.maximum(slowing, quickening)

    ending = scores[-longest:]
    is_last = np.arange(len(ending), 0, -1)[:, None] <= GAPS
    frame, gap = divmod(int(np.where(is_last, ending, ending.min() - 1).argmax()), len(GAPS))
    path = [(frame + frames - len(ending), gap)]
    while (frame := path[-1][0] - int(GAPS[gap])) >= 0:
        gap = int((scores[frame] - abs(height - height[gap])).argmax())
        path.append((frame, gap))
    beats, chosen = np.array(path[::-1]).T
    return beats, chosen


def _phase_bonus(onsets: Onsets, beats: Integers) -> Floats:
    """Reward these beats where they seem right, and their off-beats where they seem wrong."""
    on = beats[:-1]
    gaps = np.diff(beats)
    attack = moving_max(onsets.attack, NEAR)
    early, half, late = (on + gaps * sixths // 6 for sixths in (2, 3, 4))
    swing = _contrast(attack[early], attack[half] + attack[late])
    off = np.where(swing > 0, early, half)
    evidence = -SWING_WEIGHT * np.maximum(swing, 0)
    for name, weight in ON_BEAT.items():
        curve = moving_max(getattr(onsets, name), NEAR)
        evidence += weight * _contrast(curve[on], curve[off])
    for name, weight in ALTERNATING.items():
        curve = moving_max(getattr(onsets, name), NEAR)
        evidence += weight * _contrast(
            *(abs(curve[at] - delayed(curve[at], 1)) for at in (on, off))
        )
    evidence = np.clip(evidence, -1, 1) * PHASE_WEIGHT
    rewards = np.zeros((2, len(onsets.attack)), np.float32)
    rewards[0, on], rewards[1, off] = np.maximum(evidence, 0), np.maximum(-evidence, 0)
    return smoothed(moving_max(rewards[0] + rewards[1], NEAR + 1), NEAR)


def _contrast(one: Floats, other: Floats) -> Floats:
    """Compare two curves: 1 where only the first has a signal, and -1 for the opposite."""
    one, other = smoothed(one, PHASE_REACH), smoothed(other, PHASE_REACH)
    contrast: Floats = (one - other) / (one + other + np.float32(1e-6))
    return contrast

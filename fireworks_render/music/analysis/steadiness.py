"""Keeping only the beats that are real, since the tracker also counts through silence."""

from __future__ import annotations

import numpy as np

from fireworks_render.music.analysis.signals import (
    Floats,
    Integers,
    moving_max,
    positive_stretches,
    smoothed,
)

# The best tempo fits noise, speech and random knocks less well than this.
LEAST_FIT = 0.15
# A few lone knocks fit some tempo by chance, so the more beats between them are empty, the more
# fit it takes. Such a knock adds more than all the sound round it.
KNOCK_SALIENCE = 1.0
KNOCK_REACH = 200  # Frames.
SPARSE_FIT = 0.5
MOST_EVIDENCE = 0.25  # From one beat.
# Evidence, summed over beats, that it takes to start or stop the pulse: a few bars' worth.
SWITCH_COST = 0.7
# A held chord throbs in strict time, but adds less sound than this.
LEAST_SALIENCE = 0.02
LONGEST_REST = 8  # Beats that are counted on when nothing sounds on them.
SHORTEST_RUN = 6


def steady_runs(frames: Integers, fit: Floats, salience: Floats) -> list[Integers]:
    """The stretches of beats that keep time, each starting and ending on a sound."""
    is_sounded = salience[frames] > LEAST_SALIENCE
    is_empty = ~is_sounded & (moving_max(salience, KNOCK_REACH)[frames] > KNOCK_SALIENCE)
    silent_share = smoothed(is_empty.astype(np.float32), LONGEST_REST)
    evidence = np.minimum(fit - LEAST_FIT - SPARSE_FIT * silent_share, MOST_EVIDENCE)
    is_steady = positive_stretches(evidence, SWITCH_COST)
    sounded = np.flatnonzero(is_steady & is_sounded)
    runs = np.split(sounded, np.flatnonzero(np.diff(sounded) > LONGEST_REST + 1) + 1)
    return [frames[run[0] : run[-1] + 1] for run in runs if len(run) >= SHORTEST_RUN]

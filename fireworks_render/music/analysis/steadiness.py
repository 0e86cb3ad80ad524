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

# Even the best tempo fits noise, speech and random knocks less well than this.
LEAST_FIT = 0.15
# A few separate knocks can fit some tempo by chance. So the more silent beats there are between
# knocks, the better the tempo must fit.
SPARSE_FIT = 0.5
KNOCK_SALIENCE = 1.0  # A knock adds more sound than there is around it.
KNOCK_REACH = 200  # Frames
MOST_EVIDENCE = 0.25  # One beat gives at most this much evidence.
SWITCH_COST = 0.7  # It takes this much evidence, which is a few bars, to start or stop the beat.
# A held chord pulses in strict time, but each pulse adds less sound than this.
LEAST_SALIENCE = 0.02
LONGEST_REST = 8  # The count goes on through this many silent beats.
SHORTEST_RUN = 6  # Beats


def steady_runs(frames: Integers, fit: Floats, salience: Floats) -> list[Integers]:
    """Return the stretches of beats that keep time. Each starts and ends on a sound."""
    is_sounded = salience[frames] > LEAST_SALIENCE
    is_empty = ~is_sounded & (moving_max(salience, KNOCK_REACH)[frames] > KNOCK_SALIENCE)
    silent_share = smoothed(is_empty.astype(np.float32), LONGEST_REST)
    evidence = np.minimum(fit - LEAST_FIT - SPARSE_FIT * silent_share, MOST_EVIDENCE)
    is_steady = positive_stretches(evidence, SWITCH_COST)
    sounded = np.flatnonzero(is_steady & is_sounded)
    runs = np.split(sounded, np.flatnonzero(np.diff(sounded) > LONGEST_REST + 1) + 1)
    return [frames[run[0] : run[-1] + 1] for run in runs if len(run) >= SHORTEST_RUN]

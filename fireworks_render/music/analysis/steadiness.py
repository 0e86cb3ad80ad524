"""Keeping only the beats that are real, since the tracker also counts through silence.

A *frame* is 10 ms of sound. The *fit* says how well the tempo suits the sound at a beat, from 0
to 1. The *salience* is the sound that a frame adds, as a share of the sound around it.
"""

from __future__ import annotations

import numpy as np

from fireworks_render.music.analysis.signals import (
    Integers,
    Signal,
    moving_max,
    positive_stretches,
    smoothed,
)

LEAST_FIT = 0.15  # In noise and speech, the fit of every tempo stays below this.
# A knock is a lone, sudden sound. A few knocks can fit some tempo by chance, so the required fit
# rises by up to this much with the share of silent beats near them.
EXTRA_FIT_NEAR_KNOCKS = 0.5
KNOCK_SALIENCE = 1.0  # A knock adds more sound than there is around it.
NEAR_KNOCK_FRAMES = 200  # A beat is near a knock if it is within this many frames.
MOST_EVIDENCE = 0.25  # One beat gives at most this much evidence of a steady tempo.
SWITCH_COST = 0.7  # It takes this much evidence, which is a few bars, to start or stop a run.
# A beat with less salience is silent. This excludes the faint, regular pulsing of a held chord.
LEAST_SALIENCE = 0.02
LONGEST_REST_BEATS = 8  # A run continues through at most this many silent beats.
SHORTEST_RUN_BEATS = 6


def steady_runs(beat_frames: Integers, fit: Signal, salience: Signal) -> list[Integers]:
    """Return the frames of each run of beats that keeps time. A run starts and ends on a sound."""
    is_audible = salience[beat_frames] > LEAST_SALIENCE
    is_near_knock = moving_max(salience, NEAR_KNOCK_FRAMES)[beat_frames] > KNOCK_SALIENCE
    is_silent_near_knock = ~is_audible & is_near_knock
    silent_share = smoothed(is_silent_near_knock.astype(np.float32), LONGEST_REST_BEATS)
    evidence = np.minimum(fit - LEAST_FIT - EXTRA_FIT_NEAR_KNOCKS * silent_share, MOST_EVIDENCE)
    is_steady = positive_stretches(evidence, SWITCH_COST)

    kept_indices = np.flatnonzero(is_steady & is_audible)
    rest_lengths = np.diff(kept_indices) - 1
    runs = np.split(kept_indices, np.flatnonzero(rest_lengths > LONGEST_REST_BEATS) + 1)
    return [beat_frames[run[0] : run[-1] + 1] for run in runs if len(run) >= SHORTEST_RUN_BEATS]

"""Measuring how well each tempo fits each passage, by the autocorrelation of the onsets.

A *frame* is 10 ms of sound. The fit is measured once in each *step*, which is several frames.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from fireworks_render.music.analysis.signals import FIXED_ONE, Signal, fixed_point, smoothed

# The gaps between beats that are tried, in frames. They run from 222 to 54 beats a minute.
GAPS = np.arange(27, 112)
FRAMES_PER_STEP = 25
AVERAGED_STEPS = 14  # Each measurement includes this many steps on each side.
MEAN_REACH = 150  # A curve's mean over this many frames on each side is subtracted from it.
# A tempo fits if the sound repeats after one beat, two beats, and a bar of three or four beats.
ONE_BEAT_WEIGHT = 0.27
TWO_BEATS_WEIGHT = 0.12
BAR_WEIGHT = 0.7
LONGEST_LAG = 4 * int(GAPS[-1]) + 2  # Four of the longest gaps, plus half a frame of error each.


def fit_of_gaps(curves: Sequence[Signal]) -> Signal:
    """Return the fit as [gap, step]. It is about 1 at a metronome's gap, and 0 for noise."""
    products = sum(_lagged_products(curve) for curve in curves)
    correlations = smoothed(np.asarray(products, np.float32), AVERAGED_STEPS)
    # Lag 0 holds the curves' power. The small addition prevents a division by zero in silence.
    correlations /= correlations[0] + FIXED_ONE

    def correlation_after(beat_count: int) -> Signal:
        # The gap is rounded to a frame, and its error grows with each beat.
        largest_error = beat_count // 2
        errors = range(-largest_error, largest_error + 1)
        best: Signal = np.max([correlations[beat_count * GAPS + error] for error in errors], axis=0)
        return best

    return (
        ONE_BEAT_WEIGHT * correlation_after(1)
        + TWO_BEATS_WEIGHT * correlation_after(2)
        + BAR_WEIGHT * np.maximum(correlation_after(3), correlation_after(4))
    )


def centred(curve: Signal) -> Signal:
    """Blur a curve by 20 ms, since players are not exact, and subtract its local mean."""
    blurred = smoothed(smoothed(curve, 1), 1)
    return blurred - smoothed(blurred, MEAN_REACH)


def _lagged_products(curve: Signal) -> Signal:
    """Return the curve's autocorrelation within each step, in an array of shape (lag, step)."""
    step_count = math.ceil(len(curve) / FRAMES_PER_STEP)
    integers = fixed_point(centred(curve))
    padded = np.pad(
        integers, (LONGEST_LAG, LONGEST_LAG + step_count * FRAMES_PER_STEP - len(curve))
    )
    shifts = sliding_window_view(padded, step_count * FRAMES_PER_STEP).reshape(
        -1, step_count, FRAMES_PER_STEP
    )
    # The axes of `shifts` are the lag (l), the step (s) and the frame within the step (f).
    unshifted = shifts[LONGEST_LAG]
    later = np.einsum("lsf,sf->ls", shifts[LONGEST_LAG:], unshifted)
    earlier = np.einsum("lsf,sf->ls", shifts[LONGEST_LAG::-1], unshifted)
    products: Signal = later.astype(np.float32) + earlier.astype(np.float32)
    return products

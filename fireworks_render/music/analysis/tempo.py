"""Measuring how well each tempo fits each passage, by the autocorrelation of the onsets."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from fireworks_render.music.analysis.signals import FIXED_ONE, Floats, fixed_point, smoothed

# The gaps between beats that are tried, in frames. They run from 222 to 54 beats a minute.
GAPS = np.arange(27, 112)
STEP = 25  # The fit is measured once in this many frames.
REACH = 14  # Each measurement includes this many steps on each side.
MEAN_REACH = 150  # A curve's mean over this many frames on each side is subtracted from it.
# These are the weights of repetition after one beat, two beats, and a bar of three or four beats.
ONE_BEAT = 0.27
TWO_BEATS = 0.12
ONE_BAR = 0.7
LONGEST_LAG = 4 * int(GAPS[-1]) + 2


def fit_of_gaps(curves: Sequence[Floats]) -> Floats:
    """Return the fit as [gap, step]. It is about 1 at a metronome's gap, and 0 for noise."""
    products = sum(_lagged_products(curve) for curve in curves)
    repeats = smoothed(np.asarray(products, np.float32), REACH)
    repeats /= repeats[0] + FIXED_ONE

    def after(beats: int) -> Floats:
        # The gap is rounded to a frame, and its error grows with each beat.
        slack = range(-(beats // 2), beats // 2 + 1)
        best: Floats = np.max([repeats[beats * GAPS + frames] for frames in slack], axis=0)
        return best

    return ONE_BEAT * after(1) + TWO_BEATS * after(2) + ONE_BAR * np.maximum(after(3), after(4))


def centred(curve: Floats) -> Floats:
    """Blur a curve by 20 ms, since players are not exact, and subtract its local mean."""
    blurred = smoothed(smoothed(curve, 1), 1)
    return blurred - smoothed(blurred, MEAN_REACH)


def _lagged_products(curve: Floats) -> Floats:
    """Return the curve's autocorrelation within each step, in an array of shape (lag, step)."""
    steps = math.ceil(len(curve) / STEP)
    integers = fixed_point(centred(curve))
    padded = np.pad(integers, (LONGEST_LAG, LONGEST_LAG + steps * STEP - len(curve)))
    shifts = sliding_window_view(padded, steps * STEP).reshape(-1, steps, STEP)
    now = shifts[LONGEST_LAG]
    later = np.einsum("lsf,sf->ls", shifts[LONGEST_LAG:], now)
    earlier = np.einsum("lsf,sf->ls", shifts[LONGEST_LAG::-1], now)
    products: Floats = later.astype(np.float32) + earlier.astype(np.float32)
    return products

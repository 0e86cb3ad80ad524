"""How well each gap between beats fits each passage, by how the onsets repeat."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from fireworks_render.music.analysis.signals import FIXED_ONE, Floats, fixed_point, smoothed

# In frames: from 222 to 54 beats a minute.
GAPS = np.arange(27, 112)
STEP = 25  # Frames for which one fit holds.
REACH = 14  # Steps on each side that are heard with it.
MEAN_REACH = 150  # Frames on each side, over which a curve is given a mean of 0.
# A true gap repeats after one beat, two, and a bar of three or four.
ONE_BEAT = 0.27
TWO_BEATS = 0.12
ONE_BAR = 0.7
LONGEST_LAG = 4 * int(GAPS[-1]) + 2


def fit_of_gaps(curves: Sequence[Floats]) -> Floats:
    """As (gap, step): about 1 for a metronome's own gap, and 0 for noise."""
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
    """Blurred by the 20 ms that players stray, and with a mean of 0 over a few seconds."""
    blurred = smoothed(smoothed(curve, 1), 1)
    return blurred - smoothed(blurred, MEAN_REACH)


def _lagged_products(curve: Floats) -> Floats:
    """Return the curve's autocorrelation within each step, in an array of shape (lag, step)."""
    steps = -(-len(curve) // STEP)
    whole = fixed_point(centred(curve))
    padded = np.pad(whole, (LONGEST_LAG, LONGEST_LAG + steps * STEP - len(curve)))
    shifts = sliding_window_view(padded, steps * STEP).reshape(-1, steps, STEP)
    now = shifts[LONGEST_LAG]
    later = np.einsum("lsf,sf->ls", shifts[LONGEST_LAG:], now)
    earlier = np.einsum("lsf,sf->ls", shifts[LONGEST_LAG::-1], now)
    products: Floats = later.astype(np.float32) + earlier.astype(np.float32)
    return products

"""Arithmetic on curves that gives the same bits on every CPU.

A *curve* is an array whose last axis is time. A *reach* is a number of indices on each side.
NumPy's `sum` and `mean` add in an order that depends on the processor, but `cumsum` does not.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

Signal = NDArray[np.floating[Any]]  # They are always float32, but NumPy's type hints lose that.
Integers = NDArray[np.int64]

# A float32 stores its exponent above its 23 bits of fraction, with 127 added.
FRACTION_BITS = 23
EXPONENT_BIAS = 127
# Between two powers of two, log2(1 + f) is close to f + LOG_CURVATURE * f * (1 - f).
LOG_CURVATURE = 0.3466
# In fixed point, this integer stands for 1. Sums of integers are the same in any order.
FIXED_ONE = 256


def fixed_point(values: Signal) -> NDArray[np.int32]:
    return np.rint(values * FIXED_ONE).astype(np.int32)


def log2(values: Signal) -> Signal:
    """Return the base-2 logarithm of positive numbers, to within 0.01, from their bits."""
    bits = np.ascontiguousarray(values, np.float32).view(np.int32)
    exponent_unit = 1 << FRACTION_BITS
    fraction = (bits & (exponent_unit - 1)).astype(np.float32) / exponent_unit
    linear_estimate = (bits - EXPONENT_BIAS * exponent_unit).astype(np.float32) / exponent_unit
    return linear_estimate + fraction * (1 - fraction) * np.float32(LOG_CURVATURE)


def sum_rows(rows: Signal) -> Signal:
    """Return the sum over the first axis."""
    total = np.zeros(rows.shape[1:], np.float32)
    for row in rows:
        total += row
    return total


def mean(curve: Signal) -> float:
    return float(np.cumsum(curve, dtype=np.float64)[-1]) / len(curve)


def means_between(curve: Signal, starts: Integers, stops: Integers) -> Signal:
    """Return the mean over each span. A span is clipped to the curve, but is never empty."""
    length = curve.shape[-1]
    totals = np.zeros((*curve.shape[:-1], length + 1))
    np.cumsum(curve, axis=-1, dtype=np.float64, out=totals[..., 1:])
    starts = np.clip(starts, 0, length - 1)
    stops = np.clip(stops, starts + 1, length)
    sums = totals.take(stops, axis=-1) - totals.take(starts, axis=-1)
    return np.asarray(sums / (stops - starts), np.float32)


def block_means(curve: Signal, size: int) -> Signal:
    starts = np.arange(0, curve.shape[-1], size)
    return means_between(curve, starts, starts + size)


def moving_mean(curve: Signal, start: int, stop: int) -> Signal:
    """For each index i, return the mean of `curve[i + start : i + stop]`."""
    index = np.arange(curve.shape[-1])
    return means_between(curve, index + start, index + stop)


def smoothed(curve: Signal, reach: int) -> Signal:
    return moving_mean(curve, -reach, reach + 1)


def delayed(curve: Signal, steps: int) -> Signal:
    """Shift the curve later, or earlier if `steps` is negative. Its end values fill the gap."""
    return curve.take(np.arange(curve.shape[-1]) - steps, axis=-1, mode="clip")


def moving_max(curve: Signal, reach: int) -> Signal:
    """For each index, return the greatest value within reach. Each pass doubles the window."""
    covered = 0
    while covered < reach:
        step = min(covered + 1, reach - covered)
        curve = np.maximum(curve, np.maximum(delayed(curve, step), delayed(curve, -step)))
        covered += step
    return curve


def peaks(curve: Signal, reach: int) -> Integers:
    """Return the index of each value that is the greatest within reach. Ties go to the first."""
    maxima = np.flatnonzero(curve == moving_max(curve, reach))
    # The prepended index is out of reach of index 0, so the first maximum is always kept.
    gaps = np.diff(maxima, prepend=-reach - 1)
    return maxima[gaps > reach]


def positive_stretches(evidence: Signal, switch_cost: float) -> list[bool]:
    """Mark the stretches where the evidence is positive overall. Each start or stop has a cost.

    This is the Viterbi algorithm. It has two states, so it needs only the *lead*: the best score
    that ends inside a stretch, minus the best score that ends outside.
    """
    leads = []
    lead = 0.0
    for gain in evidence.tolist():
        lead = min(max(lead, -switch_cost), switch_cost) + gain
        leads.append(lead)
    states = []
    is_positive = lead > switch_cost / 2
    for lead in reversed(leads):
        # Going backwards, the state changes only where the other state leads by more than the cost.
        threshold = -switch_cost if is_positive else switch_cost
        is_positive = lead > threshold
        states.append(is_positive)
    return states[::-1]

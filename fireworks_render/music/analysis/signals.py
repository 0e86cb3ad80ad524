"""Arithmetic on curves that gives the same bits on every CPU.

NumPy's `sum` and `mean` add in an order that depends on the processor, but `cumsum` does not.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]  # They are always float32, but NumPy's type hints lose that.
Integers = NDArray[np.int64]

# A float32 stores its exponent above its 23 bits of fraction, with 127 added.
FRACTION_BITS = 23
EXPONENT_BIAS = 127
LOG_CURVATURE = 0.3466  # A parabola of this height corrects a straight line between powers of two.
# Sums of integers are the same in any order, and their ties fall the same way everywhere.
FIXED_ONE = 256


def fixed_point(values: Floats) -> NDArray[np.int32]:
    return np.rint(values * FIXED_ONE).astype(np.int32)


def log2(values: Floats) -> Floats:
    """The logarithm of positive numbers, to within 0.01."""
    bits = np.ascontiguousarray(values, np.float32).view(np.int32)
    one = 1 << FRACTION_BITS
    fraction = (bits & (one - 1)).astype(np.float32) / one
    straight = (bits - EXPONENT_BIAS * one).astype(np.float32) / one
    return straight + fraction * (1 - fraction) * np.float32(LOG_CURVATURE)


def sum_rows(rows: Floats) -> Floats:
    """The sum over the first axis."""
    total = np.zeros(rows.shape[1:], np.float32)
    for row in rows:
        total += row
    return total


def mean(curve: Floats) -> float:
    return float(np.cumsum(curve, dtype=np.float64)[-1]) / len(curve)


def means_between(curve: Floats, starts: Integers, stops: Integers) -> Floats:
    """Return the mean over each span. A span is clipped to the curve, but keeps one value."""
    length = curve.shape[-1]
    totals = np.zeros((*curve.shape[:-1], length + 1))
    np.cumsum(curve, axis=-1, dtype=np.float64, out=totals[..., 1:])
    starts = np.clip(starts, 0, length - 1)
    stops = np.clip(stops, starts + 1, length)
    sums = totals.take(stops, axis=-1) - totals.take(starts, axis=-1)
    return np.asarray(sums / (stops - starts), np.float32)


def block_means(curve: Floats, size: int) -> Floats:
    starts = np.arange(0, curve.shape[-1], size)
    return means_between(curve, starts, starts + size)


def moving_mean(curve: Floats, start: int, stop: int) -> Floats:
    """At each index, the mean from `start` to before `stop`, counted from that index."""
    index = np.arange(curve.shape[-1])
    return means_between(curve, index + start, index + stop)


def smoothed(curve: Floats, reach: int) -> Floats:
    return moving_mean(curve, -reach, reach + 1)


def delayed(curve: Floats, steps: int) -> Floats:
    """Shift the curve later, or earlier if `steps` is negative. Its end values fill the gap."""
    return curve.take(np.arange(curve.shape[-1]) - steps, axis=-1, mode="clip")


def moving_max(curve: Floats, reach: int) -> Floats:
    """At each index, the greatest value within reach."""
    done = 0
    while done < reach:
        step = min(done + 1, reach - done)
        curve = np.maximum(curve, np.maximum(delayed(curve, step), delayed(curve, -step)))
        done += step
    return curve


def peaks(curve: Floats, reach: int) -> Integers:
    """Return the index of each value that is the greatest within reach. Ties go to the first."""
    tops = np.flatnonzero(curve == moving_max(curve, reach))
    return tops[np.diff(tops, prepend=-reach - 1) > reach]


def positive_stretches(evidence: Floats, switch_cost: float) -> list[bool]:
    """Mark the stretches where the evidence is positive overall. Each start or stop has a cost.

    This is the Viterbi algorithm. With two states, it only needs the lead of "yes" over "no".
    """
    leads = []
    lead = 0.0
    for gain in evidence.tolist():
        lead = min(max(lead, -switch_cost), switch_cost) + gain
        leads.append(lead)
    states = []
    is_positive = lead > switch_cost / 2
    for lead in reversed(leads):
        is_positive = lead > (-switch_cost if is_positive else switch_cost)
        states.append(is_positive)
    return states[::-1]

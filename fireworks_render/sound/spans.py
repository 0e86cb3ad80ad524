"""Helpers for spans and for fades. A *span* is a range of sample numbers."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from fireworks_render.kernels.arithmetic import smooth
from fireworks_render.media.audio import SAMPLE_RATE

# Time runs along the last axis: (n,) for one channel, (2, n) for left and right.
Samples = NDArray[np.float32]
# A source returns a new array of stereo samples for any span, even one that starts before sample 0.
SampleSource = Callable[[range], Samples]


def sample_at(seconds: float | Fraction) -> int:
    """Return the number of the sample nearest to a time."""
    return round(seconds * SAMPLE_RATE)


def silence(span: range) -> Samples:
    """Return silent stereo samples for a span."""
    return np.zeros((2, len(span)), np.float32)


def overlap(one: range, other: range) -> range:
    """Return the sample numbers that two spans share."""
    start = max(one.start, other.start)
    return range(start, max(start, min(one.stop, other.stop)))


def shifted(span: range, samples: int) -> range:
    """Move a span later by a number of samples."""
    return range(span.start + samples, span.stop + samples)


def within(part: range, span: range) -> slice:
    """Return the slice that selects `part` from an array of the samples of `span`."""
    return slice(part.start - span.start, part.stop - span.start)


def laps(span: range, period: int) -> Iterator[range]:
    """Split a span of a repeating sound into pieces, each given as a span within one period."""
    first_lap_start = span.start - span.start % period
    for lap_start in range(first_lap_start, span.stop, period):
        yield overlap(shifted(span, -lap_start), range(period))


def fade_in(samples: Samples, span: range, ramp: range) -> None:
    """Fade in the samples of `span`, in place. They are silent before the span `ramp`."""
    samples[..., : max(0, ramp.start - span.start)] = 0
    part = overlap(span, ramp)
    samples[..., within(part, span)] *= rise(part, ramp)


def fade_out(samples: Samples, span: range, ramp: range) -> None:
    """Fade out the samples of `span`, in place. They are silent after the span `ramp`."""
    samples[..., max(0, ramp.stop - span.start) :] = 0
    part = overlap(span, ramp)
    samples[..., within(part, span)] *= 1 - rise(part, ramp)


def rise(part: range, ramp: range) -> Samples:
    """Return part of a curve that rises from 0 to 1 over `ramp`, smoothly enough not to click."""
    share = (np.arange(part.start, part.stop) - ramp.start) / len(ramp)
    return smooth(share).astype(np.float32)

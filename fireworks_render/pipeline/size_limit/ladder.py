"""The ladder: a list of ever smaller versions of an output, which are called its rungs."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from fireworks_render.encode.formats import GIF, JPEG, MP4, WEBM, WEBP, Encoding
from fireworks_render.pipeline import framing
from fireworks_render.pipeline.targets import Target


class Sacrifice(NamedTuple):
    """What one version of a target gives up."""

    loss: float  # The loss of quality, as in `Encoding`.
    side: float  # The share of the width and height that is kept.
    rate: float  # The share of the frame rate that is kept.


# The rungs are interpolated between these waypoints.
# Quality is lowered first, while that hardly shows. After that, a small and clean picture looks
# better than a large and blotchy one. The frame rate is lowered most slowly.
WAYPOINTS = (
    Sacrifice(0.00, 1.00, 1.0),
    Sacrifice(0.40, 1.00, 1.0),
    Sacrifice(0.50, 0.67, 0.8),
    Sacrifice(0.60, 0.45, 0.6),
    Sacrifice(0.80, 0.25, 0.5),
    Sacrifice(1.00, 0.00, 0.0),
)
# With this many rungs between two waypoints, adjacent rungs differ in size by a few per cent.
RUNGS_PER_LEG = 24
SMALLEST_SIDE_PX = 48
# Most of these frame rates give frames that last a whole number of centiseconds, as a GIF needs.
RATES = tuple(
    map(Fraction, ("50", "40", "30", "25", "20", "50/3", "15", "25/2", "10", "8", "25/4"))
)


class Savings(NamedTuple):
    """How a format's file size responds to each sacrifice. Only the first estimate uses these."""

    halvings: float  # How many times the size halves between no loss and full loss.
    side_power: float  # The size is proportional to this power of the frame's side.
    rate_power: float  # It is also proportional to this power of the frame rate.


SAVINGS = {
    MP4: Savings(2.4, 1.1, 0.5),
    WEBM: Savings(2.2, 1.1, 0.5),
    GIF: Savings(1.2, 1.85, 0.7),
    WEBP: Savings(1.8, 1.4, 1.0),
    JPEG: Savings(2.0, 1.5, 1.0),
}
FIXED_QUALITY_SAVINGS = Savings(0, 1.7, 1.0)


class Rung(NamedTuple):
    target: Target
    log_size: float  # The log2 of its estimated size. Only differences have a meaning.


def ladder(target: Target) -> list[Rung]:
    """Return the target itself, and then its distinct versions from the largest to the smallest."""
    savings = SAVINGS.get(target.encoding.format, FIXED_QUALITY_SAVINGS)
    versions: dict[Encoding, Target] = {target.encoding: target}
    for loss, side, rate in _sacrifices():
        encoding = replace(target.encoding, loss=loss if savings.halvings else 0)
        if target.destination.size is None:
            encoding = _shrunk(encoding, side)
        version = _with_lower_fps(replace(target, encoding=encoding), rate)
        versions.setdefault(version.encoding, version)
    return [Rung(version, _log_size(version.encoding, savings)) for version in versions.values()]


def _sacrifices() -> Iterator[Sacrifice]:
    for above, below in pairwise(WAYPOINTS):
        for step in range(1, RUNGS_PER_LEG + 1):
            share = step / RUNGS_PER_LEG
            yield Sacrifice(*(a + (b - a) * share for a, b in zip(above, below, strict=True)))


def _shrunk(encoding: Encoding, share: float) -> Encoding:
    short_side = min(encoding.width, encoding.height)
    wanted = max(short_side * share, SMALLEST_SIDE_PX)
    if wanted >= short_side:
        return encoding
    width, height = framing.with_short_side(Fraction(encoding.width, encoding.height), wanted)
    return replace(encoding, width=width, height=height)


def _with_lower_fps(target: Target, share: float) -> Target:
    fps = target.encoding.fps
    start, end = target.span
    if target.kind != "clip" or len(target.frames) == 1:
        return target
    lowest_fps = max(fps * share, target.destination.lowest_fps)
    rates = [rate for rate in RATES if lowest_fps <= rate < fps]
    if target.plan.scene.loop:  # A loop must last a whole number of frames.
        rates = [rate for rate in rates if (target.plan.duration * rate).denominator == 1]
    if not rates:
        return target
    fps = min(rates)
    # The times are rounded outwards, because a size limit never shortens the clip.
    frames = range(math.floor(start * fps), math.ceil(min(end, target.plan.duration) * fps))
    return replace(target, encoding=replace(target.encoding, fps=fps), frames=frames)


def _log_size(encoding: Encoding, savings: Savings) -> float:
    # Halving the logarithm of the pixel count gives the logarithm of the frame's mean side.
    return (
        savings.side_power * math.log2(encoding.pixel_count) / 2
        + savings.rate_power * math.log2(encoding.fps)
        - savings.halvings * encoding.loss
    )

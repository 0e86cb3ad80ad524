"""The moments that are drawn: the frames, and the updates of trails between and before them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from fireworks_render.kernels.arithmetic import smooth
from fireworks_render.show.cues.planned import AFTERGLOW_LENGTHS
from fireworks_render.show.plan import Plan

# Trails are swept at least this often a second, or a low frame rate would show their corners.
SLOWEST_SWEEP = 20
# Past this many seconds with no frame wanted, starting afresh is quicker than running on.
LONGEST_IDLE = 0.5


class Timing(NamedTuple):
    per_frame: int  # Moments in each frame.
    rate: Fraction  # Moments in each second.
    warm_up: int  # Moments before a first frame, after which its trails are as in a whole render.

    @property
    def lead_in_seconds(self) -> float:
        """Nothing that ends longer than this before a frame has any part in the frame."""
        return self.seconds(self.warm_up)

    def seconds(self, moments: int) -> float:
        return float(moments / self.rate)


class DrawnMoment(NamedTuple):
    """One moment of the frame loop."""

    time: float
    since: float  # The time of the moment before.
    frame_number: int  # The frame that it is, or that it leads up to.
    is_frame: bool  # Otherwise it only brings the trails up to date.
    starts_afresh: bool  # Whether the particles and trails of earlier moments must be forgotten.


def timing_of(plan: Plan, fps: Fraction) -> Timing:
    per_frame = math.ceil(SLOWEST_SWEEP / fps) if plan.fade_length else 1
    rate = fps * per_frame
    return Timing(per_frame, rate, math.ceil(AFTERGLOW_LENGTHS * plan.fade_length * rate) + 1)


def moments_for(plan: Plan, timing: Timing, frame_numbers: Iterable[int]) -> Iterator[DrawnMoment]:
    """List the moments that must be drawn to get some frames, whose numbers increase."""
    longest_gap = timing.warm_up + math.floor(LONGEST_IDLE * timing.rate)
    latest = None
    for number in frame_numbers:
        wanted = number * timing.per_frame
        fresh_start = None
        if latest is None or wanted - latest > longest_gap:
            latest = _last_moment_without_trails(plan, timing, wanted)
            fresh_start = latest + 1
        for moment in range(latest + 1, wanted + 1):
            yield DrawnMoment(
                time=timing.seconds(moment),
                since=timing.seconds(moment - 1),
                frame_number=number,
                is_frame=moment == wanted,
                starts_afresh=moment == fresh_start,
            )
        latest = wanted


def _last_moment_without_trails(plan: Plan, timing: Timing, wanted: int) -> int:
    """Find a moment from which drawing gives all the trails that show at the wanted moment."""
    shots = plan.shots(timing.seconds(wanted - timing.warm_up), timing.seconds(wanted - 1))
    return wanted - (timing.warm_up if next(shots, None) else 1)


def opacity_at(plan: Plan, time: float, fps: Fraction) -> float:
    """The picture eases in and out as the sound does, and is gone in the last frame."""
    scene = plan.scene
    last_frame = float((math.ceil(plan.duration * fps) - 1) / fps)
    opacity = 1.0
    for seconds, length in ((time, scene.fade_in), (last_frame - time, scene.fade_out)):
        if length:
            opacity *= smooth(min(max(seconds / length, 0.0), 1.0))
    return opacity

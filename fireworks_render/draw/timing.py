"""The *moments* that are drawn, which are the frames and the updates of trails between them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

from fireworks_render.kernels.arithmetic import smooth
from fireworks_render.show.cues.planned import AFTERGLOW_LENGTHS
from fireworks_render.show.plan import Plan

# Trails are updated at least this many times a second, or their curves would show corners.
LEAST_UPDATE_RATE = 20
# If no frame is wanted for this many seconds, it is quicker to restart than to simulate the gap.
LONGEST_IDLE_SECONDS = 0.5


class Timing(NamedTuple):
    """How often moments are drawn."""

    moments_per_frame: int
    moments_per_second: Fraction
    warm_up_moments: int  # This many moments must be drawn before a frame to complete its trails.

    @property
    def lead_in_seconds(self) -> float:
        """The longest time for which a shot that has ended can still affect a frame."""
        return self.seconds(self.warm_up_moments)

    def seconds(self, moments: int) -> float:
        return float(moments / self.moments_per_second)


class DrawnMoment(NamedTuple):
    """One moment of the frame loop."""

    time: float
    since: float  # The time of the previous moment.
    frame_number: int  # The number of the first frame at or after this moment.
    is_frame: bool  # A moment that is not a frame only updates the trails.
    starts_afresh: bool  # Whether the particles and trails of earlier moments must be forgotten.


def timing_of(plan: Plan, fps: Fraction) -> Timing:
    per_frame = math.ceil(LEAST_UPDATE_RATE / fps) if plan.fade_length else 1
    per_second = fps * per_frame
    warm_up = math.ceil(AFTERGLOW_LENGTHS * plan.fade_length * per_second) + 1
    return Timing(per_frame, per_second, warm_up)


def moments_for(plan: Plan, timing: Timing, frame_numbers: Iterable[int]) -> Iterator[DrawnMoment]:
    """List the moments that must be drawn to get some frames, whose numbers increase."""
    longest_idle_moments = math.floor(LONGEST_IDLE_SECONDS * timing.moments_per_second)
    longest_gap = timing.warm_up_moments + longest_idle_moments
    last_drawn = None
    for number in frame_numbers:
        wanted_moment = number * timing.moments_per_frame
        fresh_start = None
        if last_drawn is None or wanted_moment - last_drawn > longest_gap:
            last_drawn = _moment_before_warm_up(plan, timing, wanted_moment)
            fresh_start = last_drawn + 1
        for moment in range(last_drawn + 1, wanted_moment + 1):
            yield DrawnMoment(
                time=timing.seconds(moment),
                since=timing.seconds(moment - 1),
                frame_number=number,
                is_frame=moment == wanted_moment,
                starts_afresh=moment == fresh_start,
            )
        last_drawn = wanted_moment


def _moment_before_warm_up(plan: Plan, timing: Timing, wanted: int) -> int:
    """Return a moment after which to start, so that the wanted moment has all its trails."""
    shots = plan.shots(timing.seconds(wanted - timing.warm_up_moments), timing.seconds(wanted - 1))
    has_recent_shots = next(shots, None) is not None
    return wanted - (timing.warm_up_moments if has_recent_shots else 1)


def opacity_at(plan: Plan, time: float, fps: Fraction) -> float:
    """Return the picture's opacity as it fades in and out. A fade-out ends at the last frame."""
    scene = plan.scene
    last_frame_time = float((math.ceil(plan.duration * fps) - 1) / fps)
    opacity = 1.0
    fades = ((time, scene.fade_in), (last_frame_time - time, scene.fade_out))
    for seconds_from_edge, fade_seconds in fades:
        if fade_seconds:
            opacity *= smooth(min(max(seconds_from_edge / fade_seconds, 0.0), 1.0))
    return opacity

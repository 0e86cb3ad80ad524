"""The moments that are drawn: the frames, and the updates of trails between and before them."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import NamedTuple

from fireworks_render.kernels.arithmetic import smooth
from fireworks_render.show.cues.planned import AFTERGLOW_LENGTHS
from fireworks_render.show.plan import Plan

# Trails are swept at least this often a second, or a low frame rate would show their corners.
SLOWEST_SWEEP = 20


class Timing(NamedTuple):
    per_frame: int  # Moments.
    rate: Fraction  # Moments a second.
    warm_up: int  # Moments before a first frame, after which its trails are as in a whole render.

    @property
    def lead_in_seconds(self) -> float:
        """Nothing that ends longer than this before a frame has any part in it."""
        return float(self.warm_up / self.rate)


def timing_of(plan: Plan, fps: Fraction) -> Timing:
    per_frame = math.ceil(SLOWEST_SWEEP / fps) if plan.fade_length else 1
    rate = fps * per_frame
    return Timing(per_frame, rate, math.ceil(AFTERGLOW_LENGTHS * plan.fade_length * rate) + 1)


def opacity_at(plan: Plan, time: float, fps: Fraction) -> float:
    """The picture eases in and out as the sound does, and is gone in the last frame."""
    scene, opacity = plan.scene, 1.0
    last_frame = float((math.ceil(plan.duration * fps) - 1) / fps)
    for seconds, length in ((time, scene.fade_in), (last_frame - time, scene.fade_out)):
        if length:
            opacity *= smooth(min(max(seconds / length, 0.0), 1.0))
    return opacity

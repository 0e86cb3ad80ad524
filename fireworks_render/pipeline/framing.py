"""Working out the size in pixels, the frame rate and the frames of an output."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction

from fireworks_render.encode.formats import Format
from fireworks_render.errors import refusal
from fireworks_render.pipeline.request import Request
from fireworks_render.scene import AspectRatio, PixelSize, Scene
from fireworks_render.scene.values import Passage
from fireworks_render.show.plan import Plan
from fireworks_render.show.plan import plan as plan_scene


def frame_size(plan: Plan, format: Format) -> PixelSize:
    """Return the scene's size in pixels. If it gives only a shape, the format decides the size."""
    if isinstance(plan.scene.size, PixelSize):
        return plan.scene.size
    # A small background picture keeps its native size, so that it is not enlarged.
    if plan.native_size and min(plan.native_size) <= format.short_side:
        native = PixelSize(*plan.native_size)
        return with_short_side(plan.aspect, min(native)) if format.even_sides else native
    return with_short_side(plan.aspect, format.short_side)


def scene_pixels(scene: Scene, format: Format) -> PixelSize:
    """Return the `frame_size`, planning the scene only if its size comes from a picture."""
    if isinstance(scene.size, AspectRatio):
        return with_short_side(scene.size.ratio, format.short_side)
    if isinstance(scene.size, PixelSize):
        return scene.size
    return frame_size(plan_scene(scene), format)


def with_short_side(aspect: Fraction, short_side: float) -> PixelSize:
    """Return the size with this aspect ratio and short side, rounded to even numbers."""
    height = short_side / min(float(aspect), 1)
    width = height * aspect
    return PixelSize(2 * max(1, round(width / 2)), 2 * max(1, round(height / 2)))


def scene_fps(scene: Scene, format: Format) -> Fraction:
    """Return the scene's frame rate, or else the format's usual rate."""
    return scene.fps or Fraction(format.fps)


def frame_count(plan: Plan, fps: Fraction) -> int:
    """Return the number of frames in the whole clip."""
    return math.ceil(plan.duration * fps)


def chosen_part(plan: Plan, request: Request) -> Passage:
    """Return the part between `--from` and `--to`, which by default is the whole clip."""
    start = request.start or Fraction(0)
    if start >= plan.duration:
        raise refusal("--from", _past_the_end(start, plan))
    if request.end is not None and request.end <= start:
        raise refusal("--to", f"the part must end after it starts, at {float(start):g} s")
    return Passage(start, min(request.end or plan.duration, plan.duration))


def frames_between(start: Fraction, end: Fraction, fps: Fraction) -> range:
    """Return the frames from `start` to just before `end`, so adjacent parts share no frame."""
    frames = range(math.ceil(start * fps), math.ceil(end * fps))
    if not frames:
        raise refusal("--to", f"this part is so short that it holds no frame at {float(fps):g} fps")
    return frames


def frame_at(plan: Plan, at: Fraction, fps: Fraction) -> range:
    """Return a range of the one frame that is nearest to a time."""
    if at > plan.duration:
        raise refusal("--at", _past_the_end(at, plan))
    nearest_frame = math.floor(at * fps + Fraction(1, 2))
    frame = min(nearest_frame, frame_count(plan, fps) - 1)
    return range(frame, frame + 1)


def spread(frames: Sequence[int], count: int) -> Sequence[int]:
    """Cut the frames into `count` equal slices, and return the middle frame of each slice."""
    if len(frames) <= count:
        return frames
    # The middle of slice n is at (n + 1/2) / count of the way, computed here in integers.
    middles = ((2 * n + 1) * len(frames) // (2 * count) for n in range(count))
    return tuple(frames[middle] for middle in middles)


def _past_the_end(time: Fraction, plan: Plan) -> str:
    return f"{float(time):g} s is past the end of the scene, which lasts {float(plan.duration):g} s"

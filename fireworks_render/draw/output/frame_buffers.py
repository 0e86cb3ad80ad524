"""Finished frames, and the memory that they are painted into."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from fireworks_render.draw.output.packing import OutputPlanes, rounding
from fireworks_render.draw.timing import opacity_at
from fireworks_render.kernels.arrays import Bytes, Recycler
from fireworks_render.show.plan import Plan


@dataclass(frozen=True)
class FrameFormat:
    width: int
    height: int
    fps: Fraction
    yuv: bool  # Whether frames are wanted as YUV.
    rgba: bool  # Whether frames are wanted as RGBA.


class Frame(NamedTuple):
    yuv: Bytes | None  # Flat I420, in limited-range BT.709.
    rgba: Bytes | None  # (height, width, 4), with straight alpha.


class FrameBuffers:
    """Gives out blank frames, and uses a frame's memory again once nothing refers to it."""

    def __init__(self, plan: Plan, frame_format: FrameFormat) -> None:
        self._plan = plan
        self._format = frame_format
        pixel_count = frame_format.width * frame_format.height
        self._yuv = Recycler(pixel_count * 3 // 2)  # I420 has one and a half bytes for each pixel.
        self._rgba = Recycler(pixel_count * 4)
        # A dither keeps a shaded sky from banding. A flat sky is not dithered, since the dither
        # would show as a pattern in YUV, and as coloured noise in nearly transparent pixels.
        scenery = plan.scene.scenery
        is_shaded = plan.scene.background.gradient or (scenery and scenery.has_own_land)
        self._rounding = rounding(is_dithered=bool(is_shaded))

    def blank(self, time: float, *, is_visible: bool) -> tuple[Frame, OutputPlanes]:
        """Return a frame, and the views of its arrays that the compositor fills."""
        frame_format = self._format
        width, height = frame_format.width, frame_format.height
        nothing = np.empty(0, np.uint8)
        yuv = self._yuv.take() if is_visible and frame_format.yuv else nothing
        rgba = self._rgba.take() if is_visible and frame_format.rgba else nothing
        frame = Frame(
            yuv=yuv if frame_format.yuv else None,
            rgba=rgba.reshape(-1, width, 4) if frame_format.rgba else None,
        )
        luma = yuv[: height * width].reshape(-1, width)
        planes = OutputPlanes(
            luma=luma,
            chroma=yuv[luma.size :].reshape(2, len(luma) // 2, width // 2),
            rgba=rgba.reshape(-1, width * 4),
            transparent=self._plan.scene.background.transparent,
            opacity=opacity_at(self._plan, time, frame_format.fps),
            rounding=self._rounding,
        )
        return frame, planes

"""A background picture or video: fitted to the frame, dimmed, and laid over its colour."""

from __future__ import annotations

from collections.abc import Generator
from contextlib import closing
from fractions import Fraction

import numpy as np
from PIL import Image

from fireworks_render.geometry import CENTER
from fireworks_render.grids.layout import Layout
from fireworks_render.kernels.arrays import Bytes
from fireworks_render.media.pictures import fit_picture
from fireworks_render.media.video import Framing, video_frames
from fireworks_render.scene import Background
from fireworks_render.scenery.dimmed_colors import dimmed, restore_color


def picture_planes(background: Background, layout: Layout) -> Bytes:
    """Return the background's `image` as [channel, row, column]."""
    assert background.image
    framing = _framing(background, layout)
    pixels = fit_picture(
        background.image, layout.width, layout.height, background.fit, framing.focus
    )
    picture = dimmed(pixels, framing.dim)
    frame = Image.new("RGB", picture.size, framing.bars)
    frame.paste(picture, mask=picture)
    planes = np.stack([np.asarray(plane) for plane in frame.split()])
    return restore_color(planes, framing.dim, framing.bars)


def video_planes(
    background: Background, layout: Layout, fps: Fraction, first_frame: int
) -> Generator[Bytes]:
    """Yield the frames of the background's `video` without end, as [channel, row, column]."""
    assert background.video
    framing = _framing(background, layout)
    with closing(video_frames(background.video, framing, fps, first_frame)) as frames:
        for planes in frames:
            yield restore_color(planes, framing.dim, framing.bars)


def _framing(background: Background, layout: Layout) -> Framing:
    return Framing(
        width=layout.width,
        height=layout.height,
        fit=background.fit,
        dim=background.dim or 0.0,
        bars=tuple(round(255 * channel) for channel in background.color[:3]),
        focus=background.focus or CENTER,
    )

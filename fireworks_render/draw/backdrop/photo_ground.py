"""Which pixels of the user's own picture are ground, and so catch the bursts' light."""

from __future__ import annotations

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from fireworks_render.draw.backdrop.background import Backdrop
from fireworks_render.draw.backdrop.land_light import Land
from fireworks_render.grids.layout import TILE, Layout
from fireworks_render.grids.upsample import Places
from fireworks_render.kernels.arrays import Bytes

RISE = 170.0  # Units above the horizon, up to which a skyline is lit less and less.
SHORE = 16.0  # Units over which ground gives way to water. A line would show.
SURELY_GROUND = 110.0  # Units below the horizon. From there on even a smooth, pale picture is lit.
HALF_LIT = 260.0  # Units below it. What is nearer to the camera is further from the bursts.
WATER = 0.15  # Water gives little light back, apart from its reflection.
CELL = 3.0  # Units. The picture is judged at this size, which evens out a camera's noise.
SILHOUETTE = (0.9, 0.55)  # Shares of the sky's level: from not yet ground, to surely ground.
DETAIL = (0.7, 3.0)  # Likewise, in levels between a cell and its neighbours.


def land_of_photo(layout: Layout, water_from: int) -> Land:
    """With all that lies just above the horizon taken for ground."""
    heights = _heights(layout)
    ground = np.clip(1 - heights / RISE, 0, 1) / np.sqrt(1 + np.maximum(-heights, 0) / HALF_LIT)
    ground[water_from:] = np.clip(1 + heights[water_from:] / SHORE, WATER, 1)
    albedo = (ground * ground * 255).astype(np.uint8).repeat(layout.tiles * TILE)[None]
    nothing = np.zeros((3, albedo.size), np.uint8)
    return Land(nothing, nothing[:1], albedo, True)


def without_sky(land: Land, background: Backdrop, layout: Layout) -> Land:
    """Leave out the sky between the horizon and the skyline, which would glow like a wall."""
    heights, width = _heights(layout), layout.tiles * TILE
    top, end = int((heights > RISE).sum()), int((heights > -SURELY_GROUND).sum())
    if top == end:
        return land
    levels = background.sky[:end, 1, None].astype(np.uint8)  # Green stands for brightness.
    if background.picture.size:
        levels = levels + background.picture[1].reshape(-1, width)[:end]
    levels = np.broadcast_to(levels, (end, width))
    sky_level = float(np.median(levels[: top + 1 : 8, ::8]))
    share = _skyline(levels[top:], sky_level, max(round(CELL * layout.pixels_per_unit), 1))
    sure = (np.clip(-heights[top:end, None] / SURELY_GROUND, 0, 1) * 255).astype(np.uint16)
    albedo = land.albedo.reshape(-1, width).copy()
    albedo[top:end] = albedo[top:end] * np.maximum(share, sure) // 255
    return land._replace(albedo=albedo.reshape(1, -1))


def _skyline(levels: Bytes, sky_level: float, cell: int) -> Bytes:
    """255 for what is darker than the sky or full of detail, as hills and buildings are."""
    small = Image.fromarray(levels).reduce(cell)
    detail = ImageChops.difference(small, small.filter(ImageFilter.BoxBlur(1)))
    # The skyline's own edge is detail too. Shrinking that keeps it from spilling into the sky.
    detail = detail.filter(ImageFilter.BoxBlur(1)).filter(ImageFilter.MinFilter(5))
    dark = small.point(_ramp(*(share * (sky_level + 1) for share in SILHOUETTE)))
    ground = ImageChops.lighter(dark, detail.point(_ramp(*DETAIL)))
    return np.asarray(ground.resize(levels.shape[::-1], Image.Resampling.BILINEAR))


def _ramp(start: float, end: float) -> list[int]:
    return [round(255 * min(max((level - start) / (end - start), 0), 1)) for level in range(256)]


def _heights(layout: Layout) -> Places:
    """Units above the horizon, for each row of a `flattened` picture."""
    return layout.sky.horizon - layout.centers()[1][: layout.height + layout.height % 2]

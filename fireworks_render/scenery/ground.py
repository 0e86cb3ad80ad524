"""Layers from the user's own pictures: the ground of a background, and the `foreground`."""

from __future__ import annotations

from functools import reduce

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from fireworks_render.grids.backdrop import Backdrop, flat_planes
from fireworks_render.grids.layout import TILE, Layout
from fireworks_render.kernels.arrays import Bytes
from fireworks_render.kernels.helpers import largest
from fireworks_render.kernels.jit import kernel
from fireworks_render.kernels.lanes import WIDTH, least, most
from fireworks_render.kernels.memory import load, load_rgb, store_rgb
from fireworks_render.media.pictures import fit_picture
from fireworks_render.scenery.dimmed_colors import dimmed, restore_color
from fireworks_render.scenery.layers import Layer
from fireworks_render.show.backgrounds import Foreground

# The bursts' light on a background's ground depends on the distance from the horizon, in units.
SKYLINE_FADE = 170.0  # The light fades to nothing at this height above the horizon.
SHORE_DEPTH = 16.0  # Ground gives way to water over this distance, since a sharp line would show.
SURE_GROUND_DEPTH = 110.0  # This far below the horizon, even a smooth and pale picture is lit.
HALF_LIGHT_DEPTH = 260.0  # This far below the horizon, the ground gets half of the light.
WATER_SHARE = 0.15  # Water gives little light back, apart from its reflection.
FOREGROUND_SHARE = 0.35  # A foreground is lit from behind, so the camera sees little of the light.

# Near the horizon, ground is told from sky by being darker or more detailed. Each range runs from
# "not yet ground" to "surely ground".
SILHOUETTE = (0.9, 0.55)  # Shares of the sky's level.
DETAIL = (0.7, 3.0)  # The difference in levels between a cell and its neighbours.
CELL = 3.0  # Units. The picture is judged at this size, which evens out a camera's noise.
EROSION_RADIUS = 2  # Detailed areas are eroded by this many cells on each side.
SKY_SAMPLE_STEP = 8  # Pixels.

# A picture's albedo, which is how much light it reflects, is estimated from its colours.
LAMP_LEVEL = 55.0  # A brighter pixel shines by itself, so it counts as only this bright.
BLACK_LEVEL = 9.0  # Even a black pixel gives back a little.
ALBEDO_PER_SQUARED_LEVEL = 1 / 66


def ground_layer(background: Backdrop, layout: Layout, first_water_row: int) -> Layer:
    """Make a transparent layer that marks a background's lit ground and its water."""
    levels = _levels_of(background, layout)
    _, row_ys = layout.centers()
    heights = layout.sky.horizon - row_ys[: levels.shape[1]]  # These are negative on the ground.
    top = min(int((heights > SKYLINE_FADE).sum()), first_water_row)
    skyline_fade = np.clip(1 - heights / SKYLINE_FADE, 0, 1)
    # This is the square root of each row's share of the light.
    root_share = skyline_fade / np.sqrt(1 + np.maximum(-heights, 0) / HALF_LIGHT_DEPTH)
    root_share[first_water_row:] = np.clip(
        1 + heights[first_water_row:] / SHORE_DEPTH, WATER_SHARE, 1
    )
    row_shares = (root_share[top:, None] * root_share[top:, None] * 255).astype(np.uint8)
    shares = row_shares.repeat(levels.shape[2], axis=1)

    # The sky between the horizon and the skyline is left out, or it would glow like a wall.
    end = int((heights > -SURE_GROUND_DEPTH).sum())
    if top < end:
        green = levels[1]  # Green is a quick estimate of brightness.
        sky_level = float(np.median(green[: top + 1 : SKY_SAMPLE_STEP, ::SKY_SAMPLE_STEP]))
        looks_like_ground = _ground_mask(green[top:end], sky_level, layout)
        ground_by_depth = (np.clip(-heights[top:end, None] / SURE_GROUND_DEPTH, 0, 1) * 255).astype(
            np.uint16
        )
        ground = np.maximum(looks_like_ground, ground_by_depth)
        shares[: end - top] = shares[: end - top] * ground // 255

    water = np.zeros_like(shares)
    water[first_water_row - top : layout.height - top] = 255
    return Layer(
        top=top,
        color=np.zeros((3, *shares.shape), np.uint8),
        alpha=np.zeros_like(shares),
        albedo=_albedo_of(levels[:, top:], shares),
        water=water,
    )


def foreground_layer(foreground: Foreground, layout: Layout, *, is_lit: bool) -> Layer:
    pixels = fit_picture(foreground.path, layout.width, layout.height, "cover", foreground.focus)
    planes = np.stack([np.asarray(plane) for plane in dimmed(pixels, foreground.dim).split()])
    planes = flat_planes(planes).reshape(4, -1, layout.tiles * TILE)
    color = restore_color(planes[:3], foreground.dim)
    alpha = planes[3]
    shares = (alpha * (FOREGROUND_SHARE if is_lit else 0)).astype(np.uint8)
    premultiplied = (color * alpha.astype(np.uint16) + 127) // 255  # Adding 127 rounds.
    return Layer(
        top=0,
        color=premultiplied.astype(np.uint8),
        alpha=alpha,
        albedo=_albedo_of(color, shares),
        water=np.zeros_like(alpha),
    )


def _levels_of(background: Backdrop, layout: Layout) -> Bytes:
    """Return a backdrop as one picture of [channel, row, column]."""
    even_height = layout.height + layout.height % 2
    shape = (3, even_height, layout.tiles * TILE)
    sky = background.sky[: shape[1]].T[..., None].astype(np.uint8)
    if not background.picture.size:
        return np.broadcast_to(sky, shape)
    picture = background.picture.reshape(shape)
    return picture + sky if sky.any() else picture


def _ground_mask(levels: Bytes, sky_level: float, layout: Layout) -> Bytes:
    """Return 255 for what is darker than the sky or full of detail, as hills and buildings are."""
    small = Image.fromarray(levels).reduce(max(round(CELL * layout.pixels_per_unit), 1))
    detail = ImageChops.difference(small, small.filter(ImageFilter.BoxBlur(1)))
    # The skyline's own edge is detail too. Erosion keeps that edge from spilling into the sky.
    detail = _eroded(detail.filter(ImageFilter.BoxBlur(1)))
    # Adding 1 keeps the two levels apart under a black sky.
    silhouette_levels = [share * (sky_level + 1) for share in SILHOUETTE]
    dark = small.point(_ramp(*silhouette_levels))
    ground = ImageChops.lighter(dark, detail.point(_ramp(*DETAIL)))
    return np.asarray(ground.resize(levels.shape[::-1], Image.Resampling.BILINEAR))


def _eroded(image: Image.Image) -> Image.Image:
    """Take the least value around each cell. Pillow's filter is too slow for a video's frames."""
    side = 2 * EROSION_RADIUS + 1
    padded = np.pad(np.asarray(image), EROSION_RADIUS, mode="edge")
    rows = reduce(np.minimum, (padded[step : step + image.height] for step in range(side)))
    cells = reduce(np.minimum, (rows[:, step : step + image.width] for step in range(side)))
    return Image.fromarray(cells)


def _ramp(start: float, end: float) -> list[int]:
    """Make a lookup table that runs from 0 at the level `start` to 255 at the level `end`."""
    shares = np.clip((np.arange(256) - start) / (end - start), 0, 1)
    return list(np.rint(255 * shares).astype(int).tolist())


def _albedo_of(color: Bytes, shares: Bytes) -> Bytes:
    """Estimate albedo from colour. `shares` is the light that reaches each pixel, out of 255."""
    albedo = color.copy()
    _color_to_albedo(albedo.reshape(3, -1), shares.reshape(-1))
    return albedo


@kernel
def _color_to_albedo(planes: Bytes, shares: Bytes) -> None:
    for first in range(0, len(shares), WIDTH):
        level = load_rgb(planes, (0, first))
        level = level * (LAMP_LEVEL / most(largest(level), LAMP_LEVEL)) + BLACK_LEVEL
        albedo = level * level * (load(shares, (first,)) * (ALBEDO_PER_SQUARED_LEVEL / 255))
        store_rgb(planes, (0, first), least(albedo + 0.5, 255))

"""Drawing the merged layers over the background, in the light of the bursts."""

from __future__ import annotations

import math
from typing import NamedTuple

from fireworks_render.grids.backdrop import Backdrop, TileFlags, picture_at, sky_at
from fireworks_render.grids.layout import TILE
from fireworks_render.grids.upsample import CoarseColors, fine_row, forget, upsampled
from fireworks_render.kernels.arrays import Bytes, Indices
from fireworks_render.kernels.helpers import largest
from fireworks_render.kernels.jit import helper, kernel
from fireworks_render.kernels.lanes import Color, least, rgb
from fireworks_render.kernels.memory import load, load_rgb, store_rgb
from fireworks_render.scenery.layers import Layer

# A display level is close to the square root of light, so light is added to the squared level.
# The amount added is LAND_LIGHT * light * albedo, where albedo runs from 0 to 255.
LAND_LIGHT = 5294.0
# The light's weaker channels are suppressed by this share, or many bursts would add up to grey.
PURITY = 0.6
FAINT_LIGHT = 0.01  # Light below this level fades faster, so that it stays near the bursts.
STRONG_LIGHT = 0.035  # Stronger light levels off, or a red salvo would dye the whole picture.


class Land(NamedTuple):
    """The arrays of the merged layers as the kernels read them, which is [plane, pixel]."""

    color: Bytes
    alpha: Bytes
    albedo: Bytes
    water: Bytes

    @classmethod
    def of(cls, merged: Layer) -> Land:
        planes = (merged.color, merged.alpha, merged.albedo, merged.water)
        return cls(*(array.reshape(-1, merged.alpha.size) for array in planes))


@kernel
def draw_land(
    bands: Indices,
    wanted: TileFlags,
    background: Backdrop,
    land: Land,
    light: CoarseColors,
    out: Bytes,
) -> None:
    """Draw the `wanted` tiles of some bands into `out`. A band is one row of square tiles."""
    tiles = wanted.shape[1]
    width = tiles * TILE
    forget(light.kept)  # The upsampler's cached rows belong to the previous frame.
    for band in bands:
        if not _has_any(wanted, band):
            continue
        for y in range(band * TILE, least(band * TILE + TILE, out.shape[1] // width)):
            light_row = fine_row(light.colors, y, light.weights, light.kept)
            for tile in range(tiles):
                if not wanted[band, tile]:
                    continue
                pixel_index = (0, y * width + tile * TILE)
                level = load_rgb(land.color, pixel_index)
                transparency = 255 - load(land.alpha, pixel_index)
                if transparency > 0:
                    behind = sky_at(background, y)
                    if background.pictured[band, tile]:
                        behind += picture_at(background, y, tile)
                    level += behind * (transparency * (1 / 255))
                albedo = load_rgb(land.albedo, pixel_index)
                if largest(albedo) > 0:
                    level = _lit(level, upsampled(light_row, tile, light.kept), albedo)
                store_rgb(out, pixel_index, least(level + 0.5, 255))


@helper
def _has_any(flags: TileFlags, band: int) -> bool:
    found = False
    for tile in range(flags.shape[1]):
        found |= flags[band, tile]
    return found


@helper
def _lit(level: Color, light: Color, albedo: Color) -> Color:
    """Return the display levels of a pixel after the bursts' light is added to it."""
    strongest = largest(light)
    # This line suppresses both the weaker channels and faint light.
    light *= (strongest * (1 - PURITY) + light * PURITY) / (strongest + FAINT_LIGHT)
    # The division makes strong light level off.
    light *= albedo * (LAND_LIGHT / (1 + strongest * (1 / STRONG_LIGHT)))
    light += level * level
    return rgb(math.sqrt(light.r), math.sqrt(light.g), math.sqrt(light.b))

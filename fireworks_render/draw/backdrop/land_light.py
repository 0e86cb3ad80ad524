"""Land over the background, and the bursts' light on it."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireworks_render.draw.backdrop.background import Backdrop, flattened, picture_at, sky_at
from fireworks_render.grids.layout import TILE, Layout
from fireworks_render.grids.upsample import Upsampler, WideRows, fine_row, forget, upsampled
from fireworks_render.kernels.arrays import Bytes, Floats, Indices
from fireworks_render.kernels.helpers import largest
from fireworks_render.kernels.jit import helper, kernel
from fireworks_render.kernels.lanes import Color, Lanes, least, most, rgb
from fireworks_render.kernels.memory import load, load_rgb, store_rgb
from fireworks_render.scenery.place import PaintedPlace

# Levels are near the root of light, so light is added to their squares.
LAND_LIGHT = 15 * 300 * 300 / 255  # For each step of albedo.
PURITY = 0.6  # How far the strongest colour prevails. Many bursts would add up to grey.
FAINT_LIGHT = 0.01  # Below this it falls off as its square, so that it keeps near the bursts.
STRONG_LIGHT = 0.035  # Above this it levels off, or a red salvo would dye the whole picture.
# A photo's own colours stand for its albedo, up to a level above which they shine by themselves.
PHOTO_LIGHT, PHOTO_LAMPS, PHOTO_BLACK = 80 / 255, 55.0, 9.0


class Land(NamedTuple):
    """Planes of bytes, as `flattened` gives them."""

    color: Bytes  # Premultiplied.
    alpha: Bytes  # How much of the background it hides. A place's water is black land.
    albedo: Bytes
    is_photo: bool  # Then `albedo` is only how much of a pixel is ground.


def land_of_place(place: PaintedPlace, layout: Layout, water_from: int) -> tuple[Land, Bytes]:
    """With how much of each pixel no land covers."""
    shape = (layout.height, layout.width)
    planes, clear = np.zeros((4, *shape), np.uint8), np.full(shape, 255, np.uint8)
    for layer in (place.far, place.near):
        rows = np.s_[layer.top : layer.top + len(layer.alpha)]
        kept = 255 - layer.alpha.astype(np.uint16)
        beneath = (planes[:, rows] * kept + 127) // 255
        planes[:, rows] = np.minimum(
            beneath + np.concatenate([layer.color, layer.albedo[None]]), 255
        )
        clear[rows] = (clear[rows] * kept + 127) // 255
    alpha = 255 - clear
    alpha[water_from:] = 255
    return Land(flattened(planes[:3]), flattened(alpha[None]), flattened(planes[3:]), False), clear


def lit_tiles(land: Land, layout: Layout) -> NDArray[np.bool_]:
    """[band, tile]: those that light can change."""
    rows = land.albedo.reshape(-1, layout.tiles * TILE)
    bands = np.maximum.reduceat(rows, np.arange(0, len(rows), TILE))
    return np.asarray(bands.reshape(layout.bands, layout.tiles, TILE).any(axis=2))


@kernel
def draw_land(
    bands: Indices,
    tiles: NDArray[np.bool_],
    layers: tuple[Backdrop, Land],
    light: tuple[Floats, Upsampler, WideRows],
    out: Bytes,
) -> None:
    """Write those tiles of some bands that are wanted."""
    (backdrop, land), (wide, weights, kept), width = layers, light, tiles.shape[1] * TILE
    forget(kept)
    for band in bands:
        is_wanted = False
        for tile in range(tiles.shape[1]):
            is_wanted |= tiles[band, tile]
        for y in range(band * TILE, least(band * TILE + TILE, out.shape[1] // width) * is_wanted):
            falling = fine_row(wide, y, weights, kept)
            for tile in range(tiles.shape[1]):
                if not tiles[band, tile]:
                    continue
                at = (0, y * width + tile * TILE)
                level = sky_at(backdrop, y)
                if backdrop.pictured[band, tile]:
                    level += picture_at(backdrop, y, tile)
                level *= 1 - load(land.alpha, at) * (1 / 255)
                level += load_rgb(land.color, at)
                albedo = load(land.albedo, at)
                if albedo > 0:  # Water has none.
                    level = _lit(level, upsampled(falling, tile, kept), albedo, land.is_photo)
                store_rgb(out, at, least(level + 0.5, 255))


@helper
def _lit(level: Color, light: Color, albedo: Lanes, is_photo: bool) -> Color:
    strongest = largest(light)
    light *= (strongest * (1 - PURITY) + light * PURITY) / (strongest + FAINT_LIGHT)
    light *= albedo / (1 + strongest * (1 / STRONG_LIGHT))
    if is_photo:
        own = level * (PHOTO_LAMPS / most(largest(level), PHOTO_LAMPS)) + PHOTO_BLACK
        light *= own * own * PHOTO_LIGHT
    else:
        light *= LAND_LIGHT
    light += level * level
    return rgb(math.sqrt(light.r), math.sqrt(light.g), math.sqrt(light.b))

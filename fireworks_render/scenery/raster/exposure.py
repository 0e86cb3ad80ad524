"""What a camera makes of the painted light: bloom, the tone curve and 8 bits."""

from collections.abc import Iterator

import numpy as np

from fireworks_render.kernels.jit import kernel
from fireworks_render.kernels.lanes import WIDTH
from fireworks_render.kernels.memory import load_rgb, store_rgb
from fireworks_render.kernels.tone import SLOPE, TOE, darkness_left
from fireworks_render.scenery.fractal_noise import SIDE, random_table
from fireworks_render.scenery.layers import Layer
from fireworks_render.scenery.profiles import Array
from fireworks_render.scenery.raster.painter import ALBEDO, ALPHA
from fireworks_render.scenery.raster.resampling import blurred, enlarged, shrunk

BAND = 32  # Rows worked on at a time, so that they stay in the processor's cache.
BLOOM_CELL = 3  # Units
# The share of light that the lens and the air spread over 1, 2, 4, 8 and 16 cells.
BLOOM = (0.14, 0.09, 0.05, 0.04, 0.05)
BLOOM_REACH = 45  # Units above the highest thing.
# How strongly lamps light the walls and trees within that many cells.
LAMPLIGHT = (0.0, 0.3, 0.6, 0.45, 0.25)
BRIGHT_FROM = 0.25  # Only light above this spreads: dim land would only turn grey.


def light_of(color: str) -> Array:
    """The linear light that is displayed as a colour such as "#102030"."""
    level = np.frombuffer(bytes.fromhex(color[1:]), np.uint8) / 255
    root = (1 - np.sqrt(1 - level)) / SLOPE + TOE
    return np.asarray(root * root - TOE * TOE)


def displayed(light: Array) -> Array:
    """Linear light, as [channel, ...], to levels from 0 to 255."""
    count = light[0].size
    levels = np.zeros((3, count + -count % WIDTH), np.float32)
    levels[:, :count] = light.reshape(3, count)
    _tone(levels)
    return levels[:, :count].reshape(light.shape)


def bands(height: int) -> Iterator[tuple[range, slice]]:
    for first in range(0, height, BAND):
        yield range(first, min(first + BAND, height)), slice(first, first + BAND)


def dither(height: int, width: int) -> Array:
    """Numbers from 0 to 1. Added before rounding down, they keep a gradient from banding."""
    return np.tile(random_table(), (-(-height // SIDE), -(-width // SIDE)))[:height, :width]


def expose(planes: Array, top: int, pixels_per_unit: float, behind: Array) -> Layer:
    """Edges and bloom are exact over the light `behind`, and near enough over any other."""
    _, height, width = planes.shape
    cell = max(round(BLOOM_CELL * pixels_per_unit), 1)
    spread = _spread(shrunk(planes[:3], cell))
    if top:  # Bloom must have died where the layer begins.
        down = np.arange(spread.shape[1], dtype=np.float32) * np.float32(BLOOM_CELL / BLOOM_REACH)
        spread *= np.minimum(down, 1)[:, None]
    behind = behind.astype(np.float32)[:, None, None]
    behind_levels, noise = displayed(behind), dither(height, width)
    levels = np.empty(planes.shape, np.uint8)
    for rows, band in bands(height):
        part, soft = planes[:, band], enlarged(spread, cell, rows, width)
        clear = 1 - part[ALPHA]
        light = part[:3] + soft[:3] + soft[3:] * part[ALBEDO] + clear * behind
        color = displayed(light) - clear * behind_levels
        levels[:3, band] = np.clip(color + noise[band] * (color > 0.05), 0, 255)
        levels[3:, band] = np.minimum(part[3:], part[ALPHA]) * 255 + 0.5
    used = np.flatnonzero(levels.any(axis=(0, 2)))
    first, last = (int(used[0]), int(used[-1]) + 1) if len(used) else (0, 0)
    kept = levels[:, first:last]
    return Layer(
        top=top + first,
        color=kept[:3],
        alpha=kept[ALPHA],
        albedo=kept[[ALBEDO, ALBEDO, ALBEDO]],  # Drawn land gives back every colour alike.
        water=np.zeros(kept.shape[1:], np.uint8),
    )


def _spread(grid: Array) -> Array:
    """Bloom in three channels, then lamplight in three."""
    brightest = grid.max(axis=0)
    pyramid = [blurred(grid * (brightest / (brightest + np.float32(BRIGHT_FROM))))]
    for _ in BLOOM[1:]:
        pyramid.append(blurred(shrunk(pyramid[-1], 2)))
    total = np.zeros((6, 1, 1), np.float32)
    for level, bloom, lamplight in list(zip(pyramid, BLOOM, LAMPLIGHT, strict=True))[::-1]:
        total = enlarged(total, 2, range(level.shape[1]), level.shape[2])
        total[:3] += level * np.float32(bloom)
        total[3:] += level * np.float32(lamplight)
    return total


@kernel
def _tone(light: Array) -> None:
    for first in range(0, light.shape[1], WIDTH):
        store_rgb(light, (0, first), (1 - darkness_left(load_rgb(light, (0, first)))) * 255)

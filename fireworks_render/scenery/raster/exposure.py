"""What a camera makes of the painted light: bloom, the tone curve and 8 bits."""

from collections.abc import Iterator

import numpy as np

from fireworks_render.colors import from_hex
from fireworks_render.grids.resampling import blurred, cell_count, enlarged, shrunk
from fireworks_render.kernels.jit import kernel
from fireworks_render.kernels.lanes import WIDTH
from fireworks_render.kernels.memory import load_rgb, store_rgb
from fireworks_render.kernels.tone import SLOPE, TOE, darkness_left
from fireworks_render.scenery.fractal_noise import SIDE, random_table
from fireworks_render.scenery.layers import Layer
from fireworks_render.scenery.profiles import Array
from fireworks_render.scenery.raster.painter import ALBEDO, ALPHA

ROWS_AT_ONCE = 32  # This many rows fit in the processor's cache.
BLOOM_CELL = 3  # Units.
# The share of light that the lens and the air spread over 1, 2, 4, 8 and 16 cells.
BLOOM = (0.14, 0.09, 0.05, 0.04, 0.05)
# How strongly lamps light the walls and trees at the same five distances.
LAMPLIGHT = (0.0, 0.3, 0.6, 0.45, 0.25)
BLOOM_REACH = 45  # Units. Bloom has died out this far above the highest shape.
BLOOM_THRESHOLD = 0.25  # Only brighter light spreads, since dim land would only turn grey.
FAINTEST_LEVEL = 0.05  # A darker pixel is not dithered, so that clear pixels stay clear.


def light_of(color: str) -> Array:
    """Return the linear light that is displayed as a colour such as "#102030"."""
    level = np.array(from_hex(color)[:3])
    # These two lines invert the tone curve.
    root = (1 - np.sqrt(1 - level)) / SLOPE + TOE
    return np.asarray(root * root - TOE * TOE)


def displayed(light: Array) -> Array:
    """Convert linear light, whose first axis is the channel, to levels from 0 to 255."""
    count = light[0].size
    levels = np.zeros((3, cell_count(count, WIDTH) * WIDTH), np.float32)
    levels[:, :count] = light.reshape(3, count)
    _tone_map(levels)
    return levels[:, :count].reshape(light.shape)


def bands(height: int) -> Iterator[tuple[range, slice]]:
    """Divide a picture's rows into bands, and yield each band as both a range and a slice."""
    for first in range(0, height, ROWS_AT_ONCE):
        end = min(first + ROWS_AT_ONCE, height)
        yield range(first, end), slice(first, end)


def dither(height: int, width: int) -> Array:
    """Return noise from 0 to 1. Added before rounding down, it keeps a gradient from banding."""
    repeats = cell_count(height, SIDE), cell_count(width, SIDE)
    return np.tile(random_table(), repeats)[:height, :width]


def expose(planes: Array, top: int, pixels_per_unit: float, behind: Array) -> Layer:
    """Turn painted planes, which begin at the frame's row `top`, into a layer.

    The layer's edges and bloom are exact if the linear light behind it is `behind`. Over any other
    background they are a close approximation.
    """
    _, height, width = planes.shape
    cell = max(round(BLOOM_CELL * pixels_per_unit), 1)
    spread = _spread_light(shrunk(planes[:3], cell))
    if top:  # The bloom must fade to nothing where the layer begins.
        fade_in = np.arange(spread.shape[1], dtype=np.float32) * np.float32(
            BLOOM_CELL / BLOOM_REACH
        )
        spread *= np.minimum(fade_in, 1)[:, None]
    behind = behind.astype(np.float32)[:, None, None]
    behind_levels = displayed(behind)
    noise = dither(height, width)
    levels = np.empty(planes.shape, np.uint8)
    for rows, band in bands(height):
        part = planes[:, band]
        bloom, lamplight = np.split(enlarged(spread, cell, rows, width), 2)
        transparency = 1 - part[ALPHA]
        light = part[:3] + bloom + lamplight * part[ALBEDO] + transparency * behind
        color = displayed(light) - transparency * behind_levels
        noisy = np.where(color > FAINTEST_LEVEL, color + noise[band], color)
        levels[:3, band] = np.clip(noisy, 0, 255)
        # The last two planes are albedo and alpha. Premultiplied albedo cannot exceed alpha.
        levels[ALBEDO:, band] = np.minimum(part[ALBEDO:], part[ALPHA]) * 255 + 0.5
    return _trimmed_layer(levels, top)


def _trimmed_layer(levels: Array, top: int) -> Layer:
    """Make a layer of the rows from the first to the last that is not empty."""
    used = np.flatnonzero(levels.any(axis=(0, 2)))
    first, end = (int(used[0]), int(used[-1]) + 1) if len(used) else (0, 0)
    kept = levels[:, first:end]
    return Layer(
        top=top + first,
        color=kept[:3],
        alpha=kept[ALPHA],
        albedo=kept[[ALBEDO, ALBEDO, ALBEDO]],  # Drawn land gives back every colour alike.
        water=np.zeros(kept.shape[1:], np.uint8),
    )


def _spread_light(grid: Array) -> Array:
    """Return six channels: three of bloom, and then three of the light that lamps cast."""
    brightest = grid.max(axis=0)
    pyramid = [blurred(grid * (brightest / (brightest + np.float32(BLOOM_THRESHOLD))))]
    for _ in BLOOM[1:]:
        pyramid.append(blurred(shrunk(pyramid[-1], 2)))
    total = np.zeros((6, 1, 1), np.float32)
    for index in reversed(range(len(pyramid))):  # From the widest blur to the narrowest.
        level = pyramid[index]
        total = enlarged(total, 2, range(level.shape[1]), level.shape[2])
        total[:3] += level * np.float32(BLOOM[index])
        total[3:] += level * np.float32(LAMPLIGHT[index])
    return total


@kernel
def _tone_map(light: Array) -> None:
    for first in range(0, light.shape[1], WIDTH):
        store_rgb(light, (0, first), (1 - darkness_left(load_rgb(light, (0, first)))) * 255)

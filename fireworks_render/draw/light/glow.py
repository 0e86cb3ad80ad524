"""Glow, lit smoke and sky flash, on a coarse grid that is fixed in units.

Marks deposit their light on the grid directly, so the glow needs no pass over the pixels and is the
same at every resolution. The grid is blurred with ever wider steps, and the glow is a weighted sum
of the results: a tight halo from the first, a wide one from the last.
"""

import math
from itertools import cycle

import numpy as np

from fireworks_render.draw.fading import Fading, faded, flushed
from fireworks_render.draw.light.glow_deposit import (
    CELL,
    CHANNELS,
    FLASH,
    LASTING,
    LIGHT,
    MARGIN,
    PADDING,
    SHARES,
    SMOKE,
    SPARE,
    deposit,
)
from fireworks_render.draw.marks.records import Marks
from fireworks_render.kernels.arrays import Floats, aligned_zeros
from fireworks_render.kernels.helpers import largest
from fireworks_render.kernels.jit import helper, kernel
from fireworks_render.kernels.lanes import WIDTH, rgb
from fireworks_render.kernels.memory import load, load_rgb, store, store_rgb
from fireworks_render.kernels.tone import darkness_left
from fireworks_render.scene import Look
from fireworks_render.show.sky import Sky

# The share of light that each blur adds. Their deviations are 11, 26, 55 and 110 units.
BLUR_WEIGHTS = (0.13, 0.045, 0.024, 0.036)
# A cell gives at most this much glow, or every break would be a white blob.
CELL_LIMIT = 2.5
# All flashes together add less light than this. WCAG 2.3.1 counts a flash from 0.1.
FLASH_LIMIT = 0.02
FLASH_LIGHT = 0.012
SMOKE_DENSITY = 0.12  # Of one puff at its centre.
SMOKE_LIGHT = 0.85  # What thick smoke gives back of the light round it.
SMOKE_GREY = 0.2  # Smoke mixes the colours that reach it.
FAINTEST_GLOW = 1e-7


class Glow:
    """The glow of one moment after another. Only the latest `depth` results stay valid."""

    def __init__(self, sky: Sky, look: Look, fading: Fading, depth: int) -> None:
        rows, columns = (math.ceil(side / CELL) + 2 * MARGIN for side in (sky.height, sky.width))
        columns = math.ceil(columns / WIDTH) * WIDTH
        self.geometry = CELL, MARGIN, columns
        padded = (rows + 2 * PADDING, CHANNELS, columns + 2 * PADDING)
        self._cells = aligned_zeros(padded, np.float32)
        self._results = cycle([aligned_zeros((rows, 3, columns), np.float32) for _ in range(depth)])
        self._shares, self._fading = aligned_zeros((WIDTH,), SHARES), fading
        self._strengths = float(look.glow), float(look.sky_flash), float(look.smoke)

    def of(self, marks: Marks) -> Floats:
        """Display brightness: [row, channel, column]."""
        out, (glow, _, smoke) = next(self._results), self._strengths
        deposit(marks.records, self._cells, glow + smoke > 0, self._shares)
        scatter(self._cells, self._strengths, self._fading, out if marks.visible else out[:0])
        return out

    def forget_trails(self) -> None:
        self._cells[:] = 0


@kernel
def scatter(
    cells: Floats, strengths: tuple[float, float, float], fading: Fading, out: Floats
) -> None:
    """Write the glow of what was deposited, unless `out` has no rows, and clear the deposits."""
    glow, sky_flash, smoke = strengths
    _age(cells, fading, len(out) > 0)
    if len(out):
        for level in range(len(BLUR_WEIGHTS)):
            _blur(cells, 1 << level, BLUR_WEIGHTS[level] * glow, out)
        _light_the_air(cells, sky_flash, smoke, out)


@helper
def _age(cells: Floats, fading: Fading, is_visible: bool) -> None:
    """Add the lasting light to this frame's, limit the sum, and fade the former for the next."""
    for row in range(PADDING, cells.shape[0] - PADDING):
        for column in range(PADDING, cells.shape[2] - PADDING, WIDTH):
            lasting = load_rgb(cells, (row, LASTING, column))
            store_rgb(cells, (row, LASTING, column), faded(lasting, fading))
            if is_visible:
                light = lasting + load_rgb(cells, (row, LIGHT, column))
                light *= CELL_LIMIT / (light.r + light.g + light.b + CELL_LIMIT)
                # Dropping the very faintest keeps the blurs' products from going denormal.
                store_rgb(cells, (row, LIGHT, column), flushed(light, FAINTEST_GLOW))


@helper
def _blur(cells: Floats, step: int, weight: float, out: Floats) -> None:
    """Blur the light with binomial taps `step` cells apart, and add a share of it to the glow."""
    # The first blur has three taps, to keep the halo tight, and the others five.
    middle, near_weight, far_weight = (0.5, 0.25, 0.0) if step == 1 else (0.375, 0.25, 0.0625)
    for is_vertical in range(2):
        source, target = (SPARE, LIGHT) if is_vertical else (LIGHT, SPARE)
        down, across = (step, 0) if is_vertical else (0, step)
        for row in range(PADDING, cells.shape[0] - PADDING):
            for column in range(PADDING, cells.shape[2] - PADDING, WIDTH):
                near = load_rgb(cells, (row - down, source, column - across))
                near += load_rgb(cells, (row + down, source, column + across))
                far = load_rgb(cells, (row - 2 * down, source, column - 2 * across))
                far += load_rgb(cells, (row + 2 * down, source, column + 2 * across))
                blurred = load_rgb(cells, (row, source, column)) * middle
                blurred += near * near_weight + far * far_weight
                store_rgb(cells, (row, target, column), blurred)
                if is_vertical:
                    at = (row - PADDING, 0, column - PADDING)
                    before = load_rgb(out, at) if step > 1 else rgb(0, 0, 0)
                    store_rgb(out, at, before + blurred * weight)


@helper
def _light_the_air(cells: Floats, sky_flash: float, smoke: float, out: Floats) -> None:
    """Add the flash, and the smoke as lit by it and by the widest blur, then tone-map the sum."""
    for row in range(PADDING, cells.shape[0] - PADDING):
        for column in range(PADDING, cells.shape[2] - PADDING, WIDTH):
            flash, wide = (
                load_rgb(cells, (row, FLASH, column)),
                load_rgb(cells, (row, LIGHT, column)),
            )
            flash *= sky_flash * FLASH_LIGHT / (largest(flash) * (FLASH_LIGHT / FLASH_LIMIT) + 1)
            mixed = (wide.r + wide.g + wide.b) * (SMOKE_GREY / 3)
            around = wide * (1 - SMOKE_GREY) + mixed + (flash + flash)
            density = load(cells, (row, SMOKE, column)) * (SMOKE_DENSITY * smoke)
            at = (row - PADDING, 0, column - PADDING)
            light = load_rgb(out, at) + flash + around * (density / (density + 1) * SMOKE_LIGHT)
            store_rgb(out, at, 1 - darkness_left(light))
            store_rgb(cells, (row, FLASH, column), rgb(0, 0, 0))
            store_rgb(cells, (row, LIGHT, column), rgb(0, 0, 0))
            store(cells, (row, SMOKE, column), 0)

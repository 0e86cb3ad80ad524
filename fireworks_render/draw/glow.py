"""Glow, lit smoke and sky flash, on a coarse grid that is fixed in units.

Marks drop their light on the grid directly, so the glow needs no pass over the pixels and is the
same at every resolution. The grid is blurred with ever wider steps, and the glow is a weighted sum
of the results: a tight halo from the first, a wide one from the last.
"""

from typing import NamedTuple

import numpy as np

from fireworks_render.draw import records as drawn
from fireworks_render.draw.blocks import grey, largest, minus, plus, times
from fireworks_render.draw.drops import SPLASH, drop_discs, drop_light
from fireworks_render.draw.fading import Fading, faded, flush
from fireworks_render.draw.grid import (
    CHANNELS,
    FLASH,
    LASTING,
    LIGHT,
    PADDING,
    SMOKE,
    SPARE,
    read_grid,
    write_grid,
)
from fireworks_render.draw.records import Floats
from fireworks_render.draw.tone import darkness_left
from fireworks_render.kernels.arrays import aligned_zeros
from fireworks_render.kernels.jit import helper, kernel
from fireworks_render.kernels.lanes import WIDTH, Mask, splat
from fireworks_render.kernels.moves import load, store
from fireworks_render.kernels.packs import Together
from fireworks_render.scene import Look
from fireworks_render.simulate import records
from fireworks_render.simulate.records import Records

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


class Air(NamedTuple):
    """The working grid, room to work in, and the strengths of the scene's look."""

    cells: Floats
    splashes: Records
    glow: float
    sky_flash: float
    smoke: float


def clear_air(glow_shape: tuple[int, int, int], look: Look) -> Air:
    rows, _, columns = glow_shape
    cells = aligned_zeros((rows + 2 * PADDING, CHANNELS, columns + 2 * PADDING), np.float32)
    return Air(
        cells,
        aligned_zeros((WIDTH,), SPLASH),
        float(look.glow),
        float(look.sky_flash),
        float(look.smoke),
    )


@helper
def take_in(air: Air, mark: Together, wanted: Mask) -> None:
    is_disc = wanted & (mark.kind >= drawn.PUFF)
    if is_disc:
        drop_discs(air.cells, mark, is_disc)
    is_light = (wanted ^ is_disc) & (mark.blend == records.ADD) & (air.glow + air.smoke > 0)
    if is_light:
        drop_light(air.cells, mark, is_light, air.splashes)


@kernel
def scatter(air: Air, fading: Fading, out: Floats) -> None:
    """Write the glow of the marks that were taken in, unless `out` has no rows, and clear them."""
    cells = air.cells
    _age(cells, fading, len(out) > 0)
    if len(out):
        for level in range(len(BLUR_WEIGHTS)):
            _blur(cells, 1 << level, BLUR_WEIGHTS[level] * air.glow, out)
        _light_the_air(air, out)


@helper
def _age(cells: Floats, fading: Fading, is_visible: bool) -> None:
    """Add the lasting light to this frame's, limit the sum, and fade the former for the next."""
    for row in range(PADDING, cells.shape[0] - PADDING):
        for column in range(PADDING, cells.shape[2] - PADDING, WIDTH):
            lasting = read_grid(cells, row, LASTING, column)
            write_grid(cells, row, LASTING, column, faded(lasting, fading))
            if is_visible:
                red, green, blue = plus(lasting, read_grid(cells, row, LIGHT, column))
                gain = CELL_LIMIT / (red + green + blue + CELL_LIMIT)
                # Dropping the very faintest keeps the blurs' products from going denormal.
                red, green = flush(red * gain, FAINTEST_GLOW), flush(green * gain, FAINTEST_GLOW)
                write_grid(
                    cells, row, LIGHT, column, (red, green, flush(blue * gain, FAINTEST_GLOW))
                )


@helper
def _blur(cells: Floats, step: int, weight: float, out: Floats) -> None:
    """Blur the light with binomial taps `step` cells apart, and add a share of it to the glow."""
    # The first blur has three taps, to keep the halo tight, and the others five.
    middle, near_weight, far_weight = (0.5, 0.25, 0.0) if step == 1 else (0.375, 0.25, 0.0625)
    for is_vertical in range(2):
        source, target = (SPARE, LIGHT) if is_vertical else (LIGHT, SPARE)
        down, across = (step, 0) if is_vertical else (0, step)
        for row in range(PADDING, cells.shape[0] - PADDING):
            for offset in range(3):
                channel = source + offset
                for column in range(PADDING, cells.shape[2] - PADDING, WIDTH):
                    near = load(cells, (row - down, channel, column - across))
                    near += load(cells, (row + down, channel, column + across))
                    far = load(cells, (row - 2 * down, channel, column - 2 * across))
                    far += load(cells, (row + 2 * down, channel, column + 2 * across))
                    blurred = load(cells, (row, channel, column)) * middle
                    blurred += near * near_weight + far * far_weight
                    store(cells, (row, target + offset, column), blurred)
                    if is_vertical:
                        at = (row - PADDING, offset, column - PADDING)
                        before = load(out, at) if step > 1 else splat(0)
                        store(out, at, before + blurred * weight)


@helper
def _light_the_air(air: Air, out: Floats) -> None:
    """Add the flash, and the smoke as lit by it and by the widest blur, then tone-map the sum."""
    cells, nothing = air.cells, grey(splat(0))
    for row in range(PADDING, cells.shape[0] - PADDING):
        for column in range(PADDING, cells.shape[2] - PADDING, WIDTH):
            flash, wide = read_grid(cells, row, FLASH, column), read_grid(cells, row, LIGHT, column)
            saturation = largest(flash) * (FLASH_LIGHT / FLASH_LIMIT) + 1
            flash = times(flash, grey(air.sky_flash * FLASH_LIGHT / saturation))
            mixed = grey((wide[0] + wide[1] + wide[2]) * (SMOKE_GREY / 3))
            around = plus(plus(times(wide, grey(splat(1 - SMOKE_GREY))), mixed), plus(flash, flash))
            density = load(cells, (row, SMOKE, column)) * (SMOKE_DENSITY * air.smoke)
            smoke = times(around, grey(density / (density + 1) * SMOKE_LIGHT))

            light = plus(read_grid(out, row - PADDING, 0, column - PADDING), plus(flash, smoke))
            write_grid(
                out, row - PADDING, 0, column - PADDING, minus(grey(splat(1)), darkness_left(light))
            )
            write_grid(cells, row, FLASH, column, nothing)
            write_grid(cells, row, LIGHT, column, nothing)
            store(cells, (row, SMOKE, column), splat(0))

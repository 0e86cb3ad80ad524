"""Glow, lit smoke and sky flash, on a coarse grid that is fixed in units.

Marks drop their light on the grid directly, so the glow needs no pass over the pixels and is the
same at every resolution. The grid is blurred with ever wider steps, and the glow is a weighted sum
of the results: a tight halo from the first, a wide one from the last.
"""

import math
from typing import NamedTuple

import numpy as np

from fireworks_render.draw import records as drawn
from fireworks_render.draw.blocks import Rgb, grey, largest, minus, plus, times
from fireworks_render.draw.fading import Fading, faded, flush
from fireworks_render.draw.records import Floats
from fireworks_render.draw.tone import darkness_left
from fireworks_render.kernels.jit import helper, kernel
from fireworks_render.kernels.lanes import WIDTH, most, ramp, splat
from fireworks_render.kernels.moves import add_pair, load, store
from fireworks_render.kernels.numbers import clamp
from fireworks_render.scene import Look
from fireworks_render.simulate import records
from fireworks_render.simulate.records import Record, Records

CELL = 12.0  # Units.
MARGIN = 3  # Cells outside the frame, so that a spark's glow arrives before it does.
# The share of light that each blur adds. Their deviations are 11, 26, 55 and 110 units.
BLUR_WEIGHTS = (0.13, 0.045, 0.024, 0.036)
PADDING = 1 << len(BLUR_WEIGHTS)  # Empty cells round the grid, for the widest blur to read.

# Groups of three channels in the working grid, and the smoke's one.
LASTING, LIGHT, SPARE, FLASH, SMOKE, CHANNELS = 0, 3, 6, 9, 12, 13

DROPS_PER_CELL, MOST_DROPS = 0.7, 255.0  # Along a long mark: enough for the first blur to join.
# A cell gives at most this much glow, or every break would be a white blob.
CELL_LIMIT = 2.5
# A brush this wide, in units, is its own halo, and gives half the usual glow.
SOFT_RADIUS = 30.0
# All flashes together add less light than this. WCAG 2.3.1 counts a flash from 0.1.
FLASH_LIMIT = 0.02
FLASH_LIGHT = 0.012
SMOKE_DENSITY = 0.12  # Of one puff at its centre.
SMOKE_LIGHT = 0.85  # What thick smoke gives back of the light round it.
SMOKE_GREY = 0.2  # Smoke mixes the colours that reach it.
FAINTEST_GLOW = 1e-7


class Air(NamedTuple):
    """The working grid, [row, channel, column], and the strengths of the scene's look."""

    cells: Floats
    glow: float
    sky_flash: float
    smoke: float


def clear_air(glow_shape: tuple[int, int, int], look: Look) -> Air:
    rows, _, columns = glow_shape
    cells = np.zeros((rows + 2 * PADDING, CHANNELS, columns + 2 * PADDING), np.float32)
    return Air(cells, float(look.glow), float(look.sky_flash), float(look.smoke))


@kernel
def scatter(marks: Records, air: Air, fading: Fading, out: Floats) -> None:
    """Take in one moment's marks and write its glow, unless `out` has no rows."""
    cells = air.cells
    for index in range(len(marks)):
        mark = marks[index]
        if mark.kind == drawn.PUFF or mark.kind == drawn.FLARE:
            _drop_disc(cells, mark)
        elif mark.blend == records.ADD and air.glow + air.smoke > 0:
            _drop_light(cells, mark)
    _age(cells, fading, len(out) > 0)
    if len(out):
        for level in range(len(BLUR_WEIGHTS)):
            _blur(cells, 1 << level, BLUR_WEIGHTS[level] * air.glow, out)
        _light_the_air(air, out)


@helper
def _in_cells(units: float) -> float:
    """The index, with its fraction, of the cell that is centred on a coordinate."""
    return units * (1 / CELL) + (PADDING + MARGIN - 0.5)


@helper
def _drop_light(cells: Floats, mark: Record) -> None:
    """Share a mark's light among the cells along it."""
    channel = LASTING if mark.kind == drawn.STREAK else LIGHT
    x, y = _in_cells(mark.x1), _in_cells(mark.y1)
    across, down = _in_cells(mark.x0) - x, _in_cells(mark.y0) - y
    if mark.kind == drawn.STAMPED:
        across, down = 0.0, 0.0
    drops = 1 + int(clamp(most(abs(across), abs(down)) * DROPS_PER_CELL, 0.0, MOST_DROPS))
    disc = mark.radius / (2 * drawn.BRUSH_RADIUS * CELL)
    softness = mark.radius * (1 / SOFT_RADIUS)
    light = (
        math.pi * disc * disc * (mark.tail + mark.head) / (2 * drops * (1 + softness * softness))
    )
    across, down = across / drops, down / drops
    last_row, last_column = cells.shape[0] - PADDING - 1, cells.shape[2] - PADDING - 1
    for drop in range(drops):
        at_x, at_y = x + across * (drop + 0.5), y + down * (drop + 0.5)
        if not (PADDING <= at_x < last_column and PADDING <= at_y < last_row):
            continue
        column, row = int(at_x), int(at_y)
        right, lower = at_x - column, light * (at_y - row)
        _drop_in_row(cells, (row, channel, column), mark, light - lower, right)
        _drop_in_row(cells, (row + 1, channel, column), mark, lower, right)


@helper
def _drop_in_row(
    cells: Floats, at: tuple[int, int, int], mark: Record, light: float, right_share: float
) -> None:
    row, channel, column = at
    right = np.float32(light * right_share)
    left = np.float32(light) - right
    add_pair(cells, (row, channel, column), (left * mark.r, right * mark.r))
    add_pair(cells, (row, channel + 1, column), (left * mark.g, right * mark.g))
    add_pair(cells, (row, channel + 2, column), (left * mark.b, right * mark.b))


@helper
def _drop_disc(cells: Floats, mark: Record) -> None:
    """Add a soft disc of smoke or of flash."""
    x, y, radius = _in_cells(mark.x1), _in_cells(mark.y1), most(mark.radius / CELL, 1.5)
    bottom, right = float(cells.shape[0] - PADDING), float(cells.shape[2] - PADDING)
    first_column = int(clamp(x - radius, PADDING, right)) & -WIDTH
    end_column = int(clamp(x + radius + 1, PADDING, right))
    for row in range(
        int(clamp(y - radius + 1, PADDING, bottom)), int(clamp(y + radius + 1, PADDING, bottom))
    ):
        down = (row - y) / radius
        for column in range(first_column, end_column, WIDTH):
            across = (ramp() + (column - x)) * (1 / radius)
            weight = most((1 - down * down) - across * across, 0)
            weight *= weight
            if mark.kind == drawn.PUFF:
                at = (row, SMOKE, column)
                store(cells, at, load(cells, at) + weight * mark.r)
                continue
            weight *= weight * weight
            flash = (weight * mark.r, weight * mark.g, weight * mark.b)
            write_grid(cells, row, FLASH, column, plus(read_grid(cells, row, FLASH, column), flash))


@helper
def read_grid(grid: Floats, row: int, channel: int, column: int) -> Rgb:
    red, green = load(grid, (row, channel, column)), load(grid, (row, channel + 1, column))
    return red, green, load(grid, (row, channel + 2, column))


@helper
def write_grid(grid: Floats, row: int, channel: int, column: int, color: Rgb) -> None:
    store(grid, (row, channel, column), color[0])
    store(grid, (row, channel + 1, column), color[1])
    store(grid, (row, channel + 2, column), color[2])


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

"""What marks leave on the glow grid: light along their length, or a soft disc of smoke or flash.

The grid is [row, channel, column].
"""

import math

from fireworks_render.draw.marks import records as drawn
from fireworks_render.kernels.arrays import Floats
from fireworks_render.kernels.helpers import clamp
from fireworks_render.kernels.jit import helper, kernel
from fireworks_render.kernels.lanes import (
    WIDTH,
    Lanes,
    Mask,
    as_index,
    count_of,
    least,
    most,
    pick,
    ramp,
    rgb,
    splat,
    where,
)
from fireworks_render.kernels.memory import add_pair, load, load_rgb, prefetch, store, store_rgb
from fireworks_render.kernels.packs import Together, append, blank_for, fetch, member, padded
from fireworks_render.simulate.records import ADD, Records, record_type

CELL = 12.0  # Units.
MARGIN = 3  # Cells outside the frame, so that a spark's glow arrives before it does.
PADDING = 16  # Empty cells round the working grid, for the widest blur to read.

# Groups of three channels in the working grid, and the smoke's one.
LASTING, LIGHT, SPARE, FLASH, SMOKE, CHANNELS = 0, 3, 6, 9, 12, 13

SAMPLES_PER_CELL, MOST_SAMPLES = 0.7, 255.0  # Along a long mark: enough for the first blur to join.
# A brush this wide, in units, is its own halo, and gives half the usual glow.
SOFT_RADIUS = 30.0
SMALLEST_DISC = 1.5  # A radius, in cells.

# What one sample adds to the four cells round it. `cell` is the first element of a.   a b
#                                                                                    c d
SHARES = padded(
    record_type(
        f4="red_a red_b green_a green_b blue_a blue_b red_c red_d green_c green_d blue_c blue_d",
        i4="cell",
    )
)


@kernel
def deposit(marks: Records, cells: Floats, has_glow: bool, scratch: Records) -> None:
    """`scratch` is room for sixteen SHARES."""
    for first in range(0, len(marks), WIDTH):
        indices = ramp() + first
        mark, present = fetch(marks, least(indices, len(marks) - 1)), indices < len(marks)
        for ahead in range(2 * WIDTH, 3 * WIDTH):
            prefetch(marks, (first + ahead,))
        is_disc = present & (mark.kind >= drawn.PUFF)
        if is_disc:
            _deposit_discs(cells, mark, is_disc)
        is_light = (present ^ is_disc) & (mark.blend == ADD) & has_glow
        if is_light:
            _deposit_light(cells, mark, is_light, scratch)


@helper
def _in_cells(units: Lanes) -> Lanes:
    """The index, with its fraction, of the cell that is centred on a coordinate."""
    return units * (1 / CELL) + (PADDING + MARGIN - 0.5)


@helper
def _deposit_light(cells: Floats, mark: Together, wanted: Mask, scratch: Records) -> None:
    """Share marks' light among the cells along them."""
    rows, channels, columns = cells.shape
    first_cell = where(mark.kind == drawn.STREAK, LASTING * columns, LIGHT * columns)
    x, y = _in_cells(mark.x1), _in_cells(mark.y1)
    across = where(mark.kind == drawn.STAMPED, 0.0, _in_cells(mark.x0) - x)
    down = where(mark.kind == drawn.STAMPED, 0.0, _in_cells(mark.y0) - y)
    samples = 1 + as_index(
        clamp(most(abs(across), abs(down)) * SAMPLES_PER_CELL, 0.0, MOST_SAMPLES)
    )
    disc = mark.radius * (1 / (2 * drawn.BRUSH_RADIUS * CELL))
    softness, share = mark.radius * (1 / SOFT_RADIUS), 1 / samples
    light = (
        (math.pi / 2) * disc * disc * (mark.tail + mark.head) * share / (1 + softness * softness)
    )
    sample, shares = 0, blank_for(scratch)
    while wanted:
        along = share * (sample + 0.5)
        at_x, at_y = x + across * along, y + down * along
        inside = wanted & (at_x >= PADDING) & (at_x < columns - PADDING - 1)
        inside &= (at_y >= PADDING) & (at_y < rows - PADDING - 1)
        column, row = as_index(at_x), as_index(at_y)
        right, lower = at_x - column, light * (at_y - row)
        shares.cell = first_cell + row * (channels * columns) + column
        _share_out(shares, mark, (light - lower, lower), right)
        append(scratch, 0, shares, inside)
        for index in range(count_of(inside)):
            cell = scratch[index].cell
            for pair in range(3):
                add_pair(cells, (0, 0, cell + pair * columns), scratch[index], pair)
                add_pair(
                    cells, (0, 0, cell + (pair + channels) * columns), scratch[index], pair + 3
                )
        sample += 1
        wanted &= samples > sample


@helper
def _share_out(shares: Together, mark: Together, rows: tuple[Lanes, Lanes], right: Lanes) -> None:
    upper, lower = rows
    b, d = upper * right, lower * right
    a, c = upper - b, lower - d
    shares.red_a, shares.green_a, shares.blue_a = a * mark.r, a * mark.g, a * mark.b
    shares.red_b, shares.green_b, shares.blue_b = b * mark.r, b * mark.g, b * mark.b
    shares.red_c, shares.green_c, shares.blue_c = c * mark.r, c * mark.g, c * mark.b
    shares.red_d, shares.green_d, shares.blue_d = d * mark.r, d * mark.g, d * mark.b


@helper
def _deposit_discs(cells: Floats, mark: Together, wanted: Mask) -> None:
    x, y = _in_cells(mark.x1), _in_cells(mark.y1)
    radius = most(mark.radius * (1 / CELL), SMALLEST_DISC)
    lefts, rights = _cells_within(x, radius, cells.shape[2])
    tops, bottoms = _cells_within(y, radius, cells.shape[0])
    per_radii = 1 / radius
    for lane in wanted:
        disc, per_radius = member(mark, lane), splat(pick(per_radii, lane))
        is_smoke, red, top = disc.kind == drawn.PUFF, splat(disc.r), pick(tops, lane)
        for column in range(pick(lefts, lane), pick(rights, lane), WIDTH):
            across = (ramp() + column - splat(pick(x, lane))) * per_radius
            down, room = (top - splat(pick(y, lane))) * per_radius, 1 - across * across
            for row in range(top, pick(bottoms, lane)):
                weight = most(room - down * down, 0)
                weight, down = weight * weight, down + per_radius
                if is_smoke:
                    at = (row, SMOKE, column)
                    store(cells, at, load(cells, at) + weight * red)
                    continue
                weight *= weight * weight
                flash = load_rgb(cells, (row, FLASH, column)) + rgb(red, disc.g, disc.b) * weight
                store_rgb(cells, (row, FLASH, column), flash)


@helper
def _cells_within(middle: Lanes, radius: Lanes, side: int) -> tuple[Lanes, Lanes]:
    first = as_index(clamp(middle - radius + 1, PADDING, side - PADDING))
    return first, as_index(clamp(middle + radius + 1, PADDING, side - PADDING))

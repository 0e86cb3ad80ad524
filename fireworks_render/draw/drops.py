"""What marks leave on the glow grid: light along their length, or a soft disc of smoke or flash."""

import math

from fireworks_render.draw import records as drawn
from fireworks_render.draw.blocks import plus
from fireworks_render.draw.grid import (
    CELL,
    FLASH,
    LASTING,
    LIGHT,
    MARGIN,
    PADDING,
    SMOKE,
    read_grid,
    write_grid,
)
from fireworks_render.draw.records import Floats
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import (
    WIDTH,
    Lanes,
    Mask,
    as_index,
    count_of,
    most,
    pick,
    ramp,
    splat,
    where,
)
from fireworks_render.kernels.moves import add_pair, load, store
from fireworks_render.kernels.numbers import clamp
from fireworks_render.kernels.packs import Together, append, blank_for, member, padded
from fireworks_render.simulate.records import Records, record_type

DROPS_PER_CELL, MOST_DROPS = 0.7, 255.0  # Along a long mark: enough for the first blur to join.
# A brush this wide, in units, is its own halo, and gives half the usual glow.
SOFT_RADIUS = 30.0
SMALLEST_DISC = 1.5  # A radius, in cells.

# What one drop adds to the four cells round it. `cell` is the first element of a.   a b
#                                                                                    c d
SPLASH = padded(
    record_type(
        f4="red_a red_b green_a green_b blue_a blue_b red_c red_d green_c green_d blue_c blue_d",
        i4="cell",
    )
)


@helper
def _in_cells(units: Lanes) -> Lanes:
    """The index, with its fraction, of the cell that is centred on a coordinate."""
    return units * (1 / CELL) + (PADDING + MARGIN - 0.5)


@helper
def drop_light(cells: Floats, mark: Together, wanted: Mask, splashes: Records) -> None:
    """Share marks' light among the cells along them. `splashes` is room for sixteen."""
    rows, channels, columns = cells.shape
    first_cell = where(mark.kind == drawn.STREAK, LASTING * columns, LIGHT * columns)
    x, y = _in_cells(mark.x1), _in_cells(mark.y1)
    across = where(mark.kind == drawn.STAMPED, 0.0, _in_cells(mark.x0) - x)
    down = where(mark.kind == drawn.STAMPED, 0.0, _in_cells(mark.y0) - y)
    drops = 1 + as_index(clamp(most(abs(across), abs(down)) * DROPS_PER_CELL, 0.0, MOST_DROPS))
    disc = mark.radius * (1 / (2 * drawn.BRUSH_RADIUS * CELL))
    softness, share = mark.radius * (1 / SOFT_RADIUS), 1 / drops
    light = (
        (math.pi / 2) * disc * disc * (mark.tail + mark.head) * share / (1 + softness * softness)
    )
    drop, splash = 0, blank_for(splashes)
    while wanted:
        along = share * (drop + 0.5)
        at_x, at_y = x + across * along, y + down * along
        inside = wanted & (at_x >= PADDING) & (at_x < columns - PADDING - 1)
        inside &= (at_y >= PADDING) & (at_y < rows - PADDING - 1)
        column, row = as_index(at_x), as_index(at_y)
        right, lower = at_x - column, light * (at_y - row)
        splash.cell = first_cell + row * (channels * columns) + column
        _share_out(splash, mark, (light - lower, lower), right)
        append(splashes, 0, splash, inside)
        for index in range(count_of(inside)):
            cell = splashes[index].cell
            for pair in range(3):
                add_pair(cells, cell + pair * columns, splashes, (index, pair))
                add_pair(cells, cell + (pair + channels) * columns, splashes, (index, pair + 3))
        drop += 1
        wanted &= drops > drop


@helper
def _share_out(splash: Together, mark: Together, rows: tuple[Lanes, Lanes], right: Lanes) -> None:
    upper, lower = rows
    b, d = upper * right, lower * right
    a, c = upper - b, lower - d
    splash.red_a, splash.green_a, splash.blue_a = a * mark.r, a * mark.g, a * mark.b
    splash.red_b, splash.green_b, splash.blue_b = b * mark.r, b * mark.g, b * mark.b
    splash.red_c, splash.green_c, splash.blue_c = c * mark.r, c * mark.g, c * mark.b
    splash.red_d, splash.green_d, splash.blue_d = d * mark.r, d * mark.g, d * mark.b


@helper
def drop_discs(cells: Floats, mark: Together, wanted: Mask) -> None:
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
                flash = plus(
                    read_grid(cells, row, FLASH, column),
                    (weight * red, weight * disc.g, weight * disc.b),
                )
                write_grid(cells, row, FLASH, column, flash)


@helper
def _cells_within(middle: Lanes, radius: Lanes, side: int) -> tuple[Lanes, Lanes]:
    first = as_index(clamp(middle - radius + 1, PADDING, side - PADDING))
    return first, as_index(clamp(middle + radius + 1, PADDING, side - PADDING))

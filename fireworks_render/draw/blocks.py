"""Pixel buffers: flat arrays of cells, each sixteen pixels of red, green and blue.

A cell is a *block* of 4 x 4 pixels, which fits a spark more closely than a row does. A band is a
run of columns, each four blocks high, and four columns make a tile:

    cells of a band:   0  4  8 12 | 16 ...
                       1  5  9 13 | 17
                       2  6 10 14 | 18
                       3  7 11 15 | 19

So `>> 2` steps from pixels to blocks and from blocks to bands, and a column's first cell has the
number of its first pixel. A column holds all its red, then its green, then its blue. So any four
rows of it are lanes, even if they straddle two blocks.
"""

from fireworks_render.draw.records import TILE, Floats
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import WIDTH, Lanes, Numbers, as_index, most, ramp, splat
from fireworks_render.kernels.moves import load, store
from fireworks_render.kernels.numbers import clamp

Rgb = tuple[Lanes, Lanes, Lanes]

BLOCK = 4  # Pixels on a side.
CELL_FLOATS = 3 * WIDTH
CHANNEL_FLOATS = TILE * BLOCK  # In a column.
TILE_FLOATS = TILE * CELL_FLOATS


@helper
def pixels_between(low: Numbers, high: Numbers, side: int) -> tuple[Numbers, Numbers]:
    """The range of pixels whose centres lie between two coordinates."""
    return as_index(clamp(low + 0.5, 0.0, side)), as_index(clamp(high + 0.5, 0.0, side))


@helper
def pixels_of_block(left: int, top: int) -> tuple[Lanes, Lanes]:
    """The x and y of their centres."""
    return ((ramp() & 3) + 0.5) + left, ((ramp() >> 2) + 0.5) + top


@helper
def place_of(column: int, row: int) -> int:
    """Where in a buffer the red of a column's pixel row starts."""
    return column * (3 * CHANNEL_FLOATS) + row * BLOCK


@helper
def place_of_cell(cell: int) -> int:
    return place_of(cell >> 2, (cell & 3) * BLOCK)


@helper
def read(buffer: Floats, place: int) -> Rgb:
    red, green = load(buffer, (place,)), load(buffer, (place + CHANNEL_FLOATS,))
    return red, green, load(buffer, (place + 2 * CHANNEL_FLOATS,))


@helper
def write(buffer: Floats, place: int, color: Rgb) -> None:
    store(buffer, (place,), color[0])
    store(buffer, (place + CHANNEL_FLOATS,), color[1])
    store(buffer, (place + 2 * CHANNEL_FLOATS,), color[2])


@helper
def grey(level: Lanes) -> Rgb:
    return splat(level), splat(level), splat(level)


@helper
def plus(first: Rgb, second: Rgb) -> Rgb:
    return first[0] + second[0], first[1] + second[1], first[2] + second[2]


@helper
def minus(first: Rgb, second: Rgb) -> Rgb:
    return first[0] - second[0], first[1] - second[1], first[2] - second[2]


@helper
def times(first: Rgb, second: Rgb) -> Rgb:
    return first[0] * second[0], first[1] * second[1], first[2] * second[2]


@helper
def largest(color: Rgb) -> Lanes:
    return most(most(color[0], color[1]), color[2])

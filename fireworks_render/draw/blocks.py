"""Pixel buffers: flat arrays of cells, each sixteen pixels of red, then green, then blue.

A cell is a *block* of 4 x 4 pixels, which fits a spark more closely than a row does. A band is a
run of columns, each four blocks high, and four columns make a tile:

    cells of a band:   0  4  8 12 | 16 ...
                       1  5  9 13 | 17
                       2  6 10 14 | 18
                       3  7 11 15 | 19

So `>> 2` steps from pixels to blocks and from blocks to bands, and a column's first cell has the
number of its first pixel.
"""

from fireworks_render.draw.records import Bytes, Floats
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import WIDTH, Lanes, Numbers, as_index, most, ramp, splat
from fireworks_render.kernels.moves import load, store
from fireworks_render.kernels.numbers import clamp

Rgb = tuple[Lanes, Lanes, Lanes]

BLOCK = 4  # Pixels on a side.
CELL_FLOATS = 3 * WIDTH


@helper
def blocks_between(low: Numbers, high: Numbers, side: int) -> tuple[Numbers, Numbers]:
    """The range of blocks that hold the pixels whose centres lie between two coordinates."""
    first = as_index(clamp(low + 0.5, 0.0, side + BLOCK))
    end = as_index(clamp(high + 0.5, 0.0, side))
    return first >> 2, (end + 3) >> 2


@helper
def pixels_of_block(left: int, top: int) -> tuple[Lanes, Lanes]:
    """The x and y of their centres."""
    return ((ramp() & 3) + 0.5) + left, ((ramp() >> 2) + 0.5) + top


@helper
def read(buffer: Floats | Bytes, cell: int) -> Rgb:
    at = cell * CELL_FLOATS
    return load(buffer, (at,)), load(buffer, (at + WIDTH,)), load(buffer, (at + 2 * WIDTH,))


@helper
def write(buffer: Floats, cell: int, color: Rgb) -> None:
    at = cell * CELL_FLOATS
    store(buffer, (at,), color[0])
    store(buffer, (at + WIDTH,), color[1])
    store(buffer, (at + 2 * WIDTH,), color[2])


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

"""The coarse grid that holds the glow. It is fixed in units, and is [row, channel, column]."""

from fireworks_render.draw.blocks import Rgb
from fireworks_render.draw.records import Floats
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.moves import load, store

CELL = 12.0  # Units.
MARGIN = 3  # Cells outside the frame, so that a spark's glow arrives before it does.
PADDING = 16  # Empty cells round the working grid, for the widest blur to read.

# Groups of three channels in the working grid, and the smoke's one.
LASTING, LIGHT, SPARE, FLASH, SMOKE, CHANNELS = 0, 3, 6, 9, 12, 13


@helper
def read_grid(grid: Floats, row: int, channel: int, column: int) -> Rgb:
    red, green = load(grid, (row, channel, column)), load(grid, (row, channel + 1, column))
    return red, green, load(grid, (row, channel + 2, column))


@helper
def write_grid(grid: Floats, row: int, channel: int, column: int, color: Rgb) -> None:
    store(grid, (row, channel, column), color[0])
    store(grid, (row, channel + 1, column), color[1])
    store(grid, (row, channel + 2, column), color[2])

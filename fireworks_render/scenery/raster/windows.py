"""The windows of a wall, worked out for one pixel at a time.

A wall is a grid of cells with a pane in the middle of each. Random numbers decide which panes are
lit. They come from one row of the shared table for each floor.
"""

from typing import Any

from fireworks_render.kernels.jit import helper
from fireworks_render.scenery.fractal_noise import WRAP
from fireworks_render.scenery.profiles import Array

LARGEST_HALF_SIZE = 2.0  # A pixel is averaged over at most this many cells to each side.
# These are offsets into a floor's random numbers, so that the decisions are independent.
OCCUPANCY_OFFSET = -1
BRIGHTNESS_OFFSET = 80
TINT_OFFSET = 160
# A run of windows shares one light switch. On each floor, the runs shift by this many columns.
RUN_STAGGER = 3

DIMMEST_OFFICE = 0.2
# Most homes are dim and a few are bright, since the random number is raised to the power 4.
DIMMEST_HOME = 0.08
HOME_BRIGHTNESS_RANGE = 2.6
# Most homes have warm bulbs and a few have a screen's blue light. Here the power is 5.
WARMEST_HOME = 0.8
HOME_WARMTH_RANGE = 3.2


@helper
def windows_at(
    wall: Any, table: Array, x: float, y: float, pixel_width: float
) -> tuple[float, float, float]:
    """Return a pixel's share of glass, the light from that glass, and the warmth of that light.

    `wall` is a quad's `SHAPE` record, in pixels. Warmth is how much of the light's blue is missing.
    """
    columns, floors = wall.grid[0], wall.grid[1]
    width = wall.x[1] - wall.x[0]
    across = (x - wall.x[0]) / width
    top = wall.y[0] + (wall.y[1] - wall.y[0]) * across
    foot = wall.y[3] + (wall.y[2] - wall.y[3]) * across

    # The pixel's centre and half of its size, in cells.
    cell_x = across * columns
    cell_y = (y - top) / (foot - top) * floors
    half_width = min(pixel_width / 2 * columns / abs(width), LARGEST_HALF_SIZE)
    half_height = min(pixel_width / 2 * floors / abs(foot - top), LARGEST_HALF_SIZE)
    first_column = max(int(cell_x - half_width), 0)
    end_column = min(int(cell_x + half_width) + 1, int(columns))
    first_floor = max(int(cell_y - half_height), 0)
    end_floor = min(int(cell_y + half_height) + 1, int(floors))

    is_office = wall.run > 1
    # The key's low 8 bits choose a row of the table, and its other bits a start within that row.
    start = wall.key >> 8
    glass = light = warmth = 0.0
    for floor in range(first_floor, end_floor):
        numbers = table[(wall.key + floor) & WRAP]
        lit_share = wall.lit * _occupancy(numbers[(start + OCCUPANCY_OFFSET) & WRAP], is_office)
        height_share = _share_on_pane(cell_y - floor, half_height, wall.pane[1])
        for column in range(first_column, end_column):
            area = height_share * _share_on_pane(cell_x - column, half_width, wall.pane[0])
            glass += area
            switch = (column + floor * RUN_STAGGER) // wall.run
            if numbers[(start + switch) & WRAP] >= lit_share:
                continue
            brightness = numbers[(start + BRIGHTNESS_OFFSET + column) & WRAP]
            if is_office:
                light += area * (DIMMEST_OFFICE + brightness)
            else:
                home_light = area * (DIMMEST_HOME + HOME_BRIGHTNESS_RANGE * brightness**4)
                tint = numbers[(start + TINT_OFFSET + column) & WRAP]
                light += home_light
                warmth += home_light * (WARMEST_HOME - HOME_WARMTH_RANGE * tint**5)
    return glass, light, warmth


@helper
def _occupancy(number: float, is_office: bool) -> float:
    """Turn a random number into a factor on a floor's share of lit windows. Its mean is 1.

    Offices are lit on a few whole floors. Homes differ little from floor to floor.
    """
    # The mean of number**3 is a quarter, and the mean of number is a half.
    return 4 * number**3 if is_office else 0.5 + number


@helper
def _share_on_pane(center: float, half_size: float, pane_size: float) -> float:
    """Return the share of a pixel that lies on the pane of the cell from 0 to 1, along one axis."""
    start = max(center - half_size, (1 - pane_size) / 2)
    end = min(center + half_size, (1 + pane_size) / 2)
    return max(end - start, 0.0) / (2 * half_size)

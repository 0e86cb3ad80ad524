"""The light of the *marks* (the shapes that are drawn), gathered on a coarse grid.

A stroke deposits light at points along its length, and a flash deposits a wide disc.
"""

import math

import numpy as np

from fireworks_render.draw.fading import Fading, faded, flushed
from fireworks_render.draw.marks.records import BRUSH_RADIUS, FLARE, STAMPED, STREAK, Marks
from fireworks_render.grids.upsample import Grid
from fireworks_render.kernels.arrays import Floats, aligned_zeros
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
    ramp,
    rgb,
    where,
)
from fireworks_render.kernels.memory import add_pair, load_rgb, prefetch, store_rgb
from fireworks_render.kernels.packs import (
    Member,
    Together,
    append,
    blank_for,
    fetch,
    member,
    padded,
)
from fireworks_render.simulate.records import ADD, Records, record_type

# The grid has three groups of red, green and blue. These are the first channels of the groups.
LASTING = 0  # The light of fade trails, which decays from moment to moment.
FRESH = 3  # The light of everything that is drawn anew at each moment.
FLASH = 6  # The light of the flashes of bursts.
SAMPLE_UNITS = 17.0  # At this spacing, the first blur joins the samples along a mark.
MOST_SAMPLES = 255.0  # A mark has at most this many samples after its first.
# A brush with this radius in units already looks soft, so it gives only half the usual glow.
SOFT_RADIUS = 30.0
FAINTEST = 1e-7  # Fainter light is dropped, or the blurs would make slow, denormal floats.
SMALLEST_FLASH_CELLS = 1.5

# This is the light that one sample adds to the four cells around it: `a` and `b` in the upper row,
# and `c` and `d` below them. `cell` is the flat index of the red of `a`.
SHARES = padded(
    record_type(
        f4="red_a red_b green_a green_b blue_a blue_b red_c red_d green_c green_d blue_c blue_d",
        i4="cell",
    )
)


class Deposits:
    """The grid of deposited light. `collect` limits each cell's light to `limit`."""

    def __init__(self, grid: Grid, fading: Fading, *, limit: float, has_flash: bool) -> None:
        channels = FLASH + 3 if has_flash else FLASH
        self.cells = aligned_zeros((grid.rows, channels, grid.columns), np.float32)
        self._grid = grid
        self._fading = fading
        self._limit = limit
        self._shares = aligned_zeros((WIDTH,), SHARES)

    def collect(self, marks: Marks, out: Floats, first_column: int) -> None:
        """Write the light of some marks and of earlier trails to `out`, from `first_column` on.

        The light of flashes is left in `cells`, for the caller to read and clear.
        """
        deposit(marks.records, self._grid, self.cells, self._shares)
        collect_and_fade(self.cells, self._fading, self._limit, out, first_column)

    def forget_trails(self) -> None:
        self.cells.fill(0)


@kernel
def deposit(marks: Records, grid: Grid, cells: Floats, scratch: Records) -> None:
    """Add the light of all marks to the cells, taking sixteen marks at a time."""
    for first in range(0, len(marks), WIDTH):
        indices = ramp() + first
        mark = fetch(marks, least(indices, len(marks) - 1))
        present = indices < len(marks)
        for ahead in range(2 * WIDTH, 3 * WIDTH):  # These marks are needed two iterations later.
            prefetch(marks, (first + ahead,))
        has_flash = cells.shape[1] > FLASH
        for lane in present & (mark.kind == FLARE) & has_flash:
            _deposit_flash(member(mark, lane), grid, cells)
        is_light = (mark.kind < FLARE) & (mark.blend == ADD)
        _deposit_light(mark, present & is_light, grid, cells, scratch)


@kernel
def collect_and_fade(
    cells: Floats, fading: Fading, limit: float, out: Floats, first_column: int
) -> None:
    """Write the limited light to `out`. Then fade the lasting light, and clear the fresh light."""
    for row in range(len(cells)):
        for column in range(0, cells.shape[2], WIDTH):
            lasting = load_rgb(cells, (row, LASTING, column))
            light = lasting + load_rgb(cells, (row, FRESH, column))
            store_rgb(cells, (row, LASTING, column), faded(lasting, fading))
            store_rgb(cells, (row, FRESH, column), rgb(0, 0, 0))
            # The sum of the channels approaches the limit smoothly.
            light *= limit / (light.r + light.g + light.b + limit)
            store_rgb(out, (row, 0, first_column + column), flushed(light, FAINTEST))


@helper
def _deposit_light(
    mark: Together, wanted: Mask, grid: Grid, cells: Floats, scratch: Records
) -> None:
    """Distribute each mark's light over the cells along it. `scratch` holds sixteen SHARES."""
    rows, channels, columns = cells.shape
    columns_per_unit = 1 / grid.cell_width
    rows_per_unit = 1 / grid.cell_height
    group_offset = where(mark.kind == STREAK, LASTING * columns, FRESH * columns)
    x = mark.x1 * columns_per_unit + (grid.margin - 0.5)
    y = mark.y1 * rows_per_unit + (grid.margin - 0.5)
    # A stamped shape is sampled only at its centre. Other marks are sampled from head to tail.
    across = where(mark.kind == STAMPED, 0.0, mark.x0 - mark.x1)
    down = where(mark.kind == STAMPED, 0.0, mark.y0 - mark.y1)
    extent = most(abs(across), abs(down))
    sample_count = 1 + as_index(clamp(extent * (1 / SAMPLE_UNITS), 0.0, MOST_SAMPLES))
    # The particle's diameter is radius / BRUSH_RADIUS, and its area is pi / 4 * diameter^2.
    area_factor = math.pi / (4 * BRUSH_RADIUS * BRUSH_RADIUS) * columns_per_unit * rows_per_unit
    area_in_cells = mark.radius * mark.radius * area_factor
    softness = mark.radius * (1 / SOFT_RADIUS)
    per_sample = 1 / sample_count
    total_light = area_in_cells * (mark.tail + mark.head) * 0.5
    light = total_light * per_sample / (1 + softness * softness)
    sample = 0
    shares = blank_for(scratch)
    while wanted:
        along = per_sample * (sample + 0.5)
        at_x, at_y = x + across * columns_per_unit * along, y + down * rows_per_unit * along
        inside = wanted & (at_x >= 0) & (at_x < columns - 1) & (at_y >= 0) & (at_y < rows - 1)
        column, row = as_index(at_x), as_index(at_y)
        right_share = at_x - column
        lower_light = light * (at_y - row)
        shares.cell = group_offset + row * (channels * columns) + column
        _share_out(shares, mark, light - lower_light, lower_light, right_share)
        append(scratch, 0, shares, inside)
        for index in range(count_of(inside)):
            record = scratch[index]
            for channel in range(3):  # The record has three pairs for each of the two rows.
                add_pair(cells, (0, channel, record.cell), record, channel)
                add_pair(cells, (1, channel, record.cell), record, channel + 3)
        sample += 1
        wanted &= sample_count > sample


@helper
def _share_out(
    shares: Together, mark: Together, upper: Lanes, lower: Lanes, right_share: Lanes
) -> None:
    """Split the light of the upper row, and that of the lower row, between two columns."""
    b = upper * right_share
    d = lower * right_share
    a = upper - b
    c = lower - d
    shares.red_a, shares.green_a, shares.blue_a = a * mark.r, a * mark.g, a * mark.b
    shares.red_b, shares.green_b, shares.blue_b = b * mark.r, b * mark.g, b * mark.b
    shares.red_c, shares.green_c, shares.blue_c = c * mark.r, c * mark.g, c * mark.b
    shares.red_d, shares.green_d, shares.blue_d = d * mark.r, d * mark.g, d * mark.b


@helper
def _deposit_flash(mark: Member, grid: Grid, cells: Floats) -> None:
    """Add a disc of light that is brightest in its middle and falls smoothly to 0."""
    per_radius = 1 / most(mark.radius, SMALLEST_FLASH_CELLS * grid.cell_width)
    color = rgb(mark.r, mark.g, mark.b)
    for row in range(grid.rows):
        down = ((row + 0.5 - grid.margin) * grid.cell_height - mark.y1) * per_radius
        if not abs(down) < 1:
            continue
        for column in range(0, grid.columns, WIDTH):
            x = (ramp() + (column + 0.5 - grid.margin)) * grid.cell_width
            across = (x - mark.x1) * per_radius
            bell = most((1 - down * down) - across * across, 0)
            cubed = bell * (bell * bell)
            at = (row, FLASH, column)
            store_rgb(cells, at, load_rgb(cells, at) + color * (cubed * cubed))

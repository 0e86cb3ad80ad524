"""Light that spreads from the sparks: glow, sky flash, and the light on smoke, haze and land.

Light is deposited on a coarse grid, so it needs no pass over the pixels and is the same at every
resolution. The grid is blurred with ever wider steps, and each kind of spread light is a weighted
sum of the results. *Near* light falls on smoke, and *wide* light falls on land and haze.
"""

from __future__ import annotations

import math
from itertools import cycle
from typing import NamedTuple

import numpy as np

from fireworks_render.draw.fading import Fading
from fireworks_render.draw.light.deposits import FLASH, Deposits
from fireworks_render.draw.marks.records import Marks
from fireworks_render.grids.upsample import Grid
from fireworks_render.kernels.arithmetic import decay
from fireworks_render.kernels.arrays import Floats, aligned_zeros
from fireworks_render.kernels.helpers import clamp, largest, smooth
from fireworks_render.kernels.jit import helper, kernel
from fireworks_render.kernels.lanes import WIDTH, Color, least, most, rgb
from fireworks_render.kernels.memory import load_rgb, store_rgb
from fireworks_render.scene import Scene
from fireworks_render.show.sky import Sky

GLOW_CELL = 12.0  # Units.
MARGIN = 3  # The grid has this many cells outside the frame, so a spark's glow enters first.

# The light is blurred six times, with standard deviations of 11, 26, 55, 110, 220 and 440 units.
# Each kind of spread light has a weight for each blur.
GLOW_WEIGHTS = (0.07, 0.025, 0.009, 0.008, 0.007, 0.0)
NEAR_WEIGHTS = (0.03, 0.17, 0.3, 0.42, 0.6, 0.4)
WIDE_WEIGHTS = (0.0, 0.0, 0.0, 0.05, 0.3, 0.9)
DIRECTION_LEVEL = 3  # The slope of this blur tells smoke where its light comes from.
EVEN_SLOPE = 0.05  # Light that changes by much less than this share across a cell has no direction.
PADDING = 2 << (len(GLOW_WEIGHTS) - 1)  # The widest blur reads this many empty cells on each side.

# Glow is suppressed where it is weaker than this share of the near light. So a lone star keeps its
# halo, and the sky stays dark between the stars of a dense burst.
VEIL = 0.1
# Glow is multiplied by 1 + GLARE times its own strength, so the brightest light overexposes.
GLARE = 14.0
# Each cell's light is limited to this value. Otherwise every burst would be a white blob.
CELL_LIMIT = 4.0

FLASH_LIGHT = 0.012  # The light that one shell's flash adds to the sky.
# All flashes together add less light than this. The accessibility guideline WCAG 2.3.1 counts a
# change of 0.1 or more as a flash.
FLASH_LIMIT = 0.02
# A flash is this many times as bright on smoke and on land as it is in the sky.
FLASH_ON_SMOKE = 3.0
FLASH_ON_LAND = 1.5

# Coloured stars are flames, which light their surroundings far more than pale, glowing sparks do.
PALE_STRENGTH = 0.55
VIVID_STRENGTH = 1.9
# Vividness falls from VIVIDNESS_AT_PURE as a colour's middle channel nears its strongest one.
VIVIDNESS_AT_PURE = 1.3
VIVIDNESS_SLOPE = 3.2
DEEPENING = 0.45  # Weak channels lose up to this share, or mixed colours would turn brown.
MOST_INCIDENT_LIGHT = 0.8  # The light on a surface approaches this limit smoothly.

# The light on smoke is divided by 1 + this factor times the wide light, as when a camera stops
# down its aperture. So a lone burst lights the smoke, and a barrage does not turn it into fog.
OPEN_SKY_STOPPING_DOWN = 80.0
SCENERY_STOPPING_DOWN = 6.0

# In a scene with scenery, haze scatters these shares of the wide light, high up and at the horizon.
HIGH_HAZE = 0.035
LOW_HAZE = 0.075
HAZE_HEIGHT = 170.0  # The haze thins over this many units above the horizon.
HAZE_DEPTH = 20.0  # It ends over this many units below the horizon.
LARGEST_EXPONENT = 30  # This limits the exponent of the haze's decay, to avoid denormal floats.

# These are the weights of a blur's middle tap, its two near taps and its two far taps.
THREE_TAPS = (0.5, 0.25, 0.0)
FIVE_TAPS = (0.375, 0.25, 0.0625)


class LookStrengths(NamedTuple):
    glow: float
    sky_flash: float
    stopping_down: float


class SpreadLight(NamedTuple):
    """Linear light on the grid."""

    glow: Floats  # The glow that the camera sees, with the flash and the haze.
    near: Floats  # The light that falls on smoke.
    source: Floats  # The direction toward the near light. Red holds x, and green holds y.
    wide: Floats  # The light that falls on land.


class Glow:
    """Spreads light on the grid. Each array of wide light is reused in turn."""

    def __init__(self, scene: Scene, sky: Sky, fading: Fading, moments_in_flight: int) -> None:
        grid = Grid.covering((sky.width, sky.height), (GLOW_CELL, GLOW_CELL), MARGIN)
        self.grid = grid
        self.deposits = Deposits(grid, fading, limit=CELL_LIMIT, has_flash=True)
        # The last row stays empty, and stands for all the rows outside the grid.
        shape = (grid.rows + 1, 3, grid.columns + 2 * PADDING)
        self._blurs = aligned_zeros(shape, np.float32), aligned_zeros(shape, np.float32)
        # Only the wide light is read by later stages, so the results share their other arrays.
        glow, near, source = (grid.colors() for _ in range(3))
        self._results = cycle(
            [SpreadLight(glow, near, source, grid.colors()) for _ in range(moments_in_flight)]
        )
        stopping_down = SCENERY_STOPPING_DOWN if scene.scenery else OPEN_SKY_STOPPING_DOWN
        self._strengths = LookStrengths(
            float(scene.look.glow), float(scene.look.sky_flash), stopping_down
        )
        _, row_centers = grid.centers()
        haze = [_haze(sky.horizon - y) if scene.scenery else 0 for y in row_centers]
        self._haze = np.array(haze, np.float32)

    def light_of(self, marks: Marks) -> SpreadLight:
        out = next(self._results)
        self.deposits.collect(marks, self._blurs[0], PADDING)
        if marks.visible:
            spread(self._blurs, self.deposits.cells, self._strengths, self._haze, out)
        return out


def _haze(height: float) -> float:
    """Return the share of wide light that the air scatters, at a height above the horizon."""
    if height < 0:
        return LOW_HAZE * decay(min(-height / HAZE_DEPTH, LARGEST_EXPONENT))
    return HIGH_HAZE + (LOW_HAZE - HIGH_HAZE) * decay(height / HAZE_HEIGHT)


@kernel
def spread(
    blurs: tuple[Floats, Floats],
    deposits: Floats,
    strengths: LookStrengths,
    haze: Floats,
    out: SpreadLight,
) -> None:
    """Fill `out` from the marks' light, which is in `blurs[0]`, and clear the deposits' flash."""
    glow, sky_flash, stopping_down = strengths
    rows, _, columns = out.glow.shape
    for level in range(len(GLOW_WEIGHTS)):
        for axis in range(2):  # The light is blurred across into `blurs[1]`, then down and back.
            _blur(blurs[axis], blurs[1 - axis], 1 << level, axis == 1)
        for row in range(rows):
            for column in range(0, columns, WIDTH):
                at = (row, 0, column)
                light = load_rgb(blurs[0], (row, 0, column + PADDING))
                _add(out.glow, at, light * (GLOW_WEIGHTS[level] * glow), level)
                _add(out.near, at, light * NEAR_WEIGHTS[level], level)
                _add(out.wide, at, light * WIDE_WEIGHTS[level], level)
                if level == DIRECTION_LEVEL:
                    store_rgb(out.source, at, _uphill(blurs[0], row, column + PADDING))
    for row in range(rows):
        for column in range(0, columns, WIDTH):
            at = (row, 0, column)
            flash = load_rgb(deposits, (row, FLASH, column))
            store_rgb(deposits, (row, FLASH, column), rgb(0, 0, 0))
            flash *= sky_flash * FLASH_LIGHT / (largest(flash) * (FLASH_LIGHT / FLASH_LIMIT) + 1)
            wide = _incident(load_rgb(out.wide, at)) + flash * FLASH_ON_LAND
            store_rgb(out.wide, at, wide)
            near = load_rgb(out.near, at)
            halo = load_rgb(out.glow, at)
            halo *= largest(halo) / (largest(halo) + largest(near) * VEIL + 1e-9)
            halo *= 1 + largest(halo) * GLARE
            near = _incident(near) + flash * FLASH_ON_SMOKE
            store_rgb(out.near, at, near / (1 + largest(wide) * stopping_down))
            store_rgb(out.glow, at, halo + flash + wide * haze[row])


@helper
def _blur(source: Floats, target: Floats, step: int, is_vertical: bool) -> None:
    """Blur along one axis, with taps `step` cells apart. The first blur is kept narrow."""
    middle_weight, near_weight, far_weight = THREE_TAPS if step == 1 else FIVE_TAPS
    down = step if is_vertical else 0
    across = step - down
    # The last row is empty, and stands for all rows outside the grid. `%` maps the index -1 to it.
    empty_row = len(source) - 1
    for row in range(empty_row):
        above = most(row - down, -1) % len(source)
        below = least(row + down, empty_row)
        far_above = most(row - 2 * down, -1) % len(source)
        far_below = least(row + 2 * down, empty_row)
        for column in range(PADDING, source.shape[2] - PADDING, WIDTH):
            near = load_rgb(source, (above, 0, column - across))
            near += load_rgb(source, (below, 0, column + across))
            far = load_rgb(source, (far_above, 0, column - 2 * across))
            far += load_rgb(source, (far_below, 0, column + 2 * across))
            blurred = load_rgb(source, (row, 0, column)) * middle_weight
            store_rgb(target, (row, 0, column), blurred + near * near_weight + far * far_weight)


@helper
def _add(grid: Floats, at: tuple[int, int, int], light: Color, level: int) -> None:
    """Add one blur's light to a grid. The first blur replaces what the grid held before."""
    if level > 0:
        light = light + load_rgb(grid, at)
    store_rgb(grid, at, light)


@helper
def _uphill(light: Floats, row: int, column: int) -> Color:
    """Return the direction in which light grows. It is shorter than 1 in nearly even light."""
    across = load_rgb(light, (row, 0, column + 1)) - load_rgb(light, (row, 0, column - 1))
    down = load_rgb(light, (row + 1, 0, column)) - load_rgb(light, (most(row - 1, 0), 0, column))
    x, y = across.r + across.g + across.b, down.r + down.g + down.b
    least_slope = largest(load_rgb(light, (row, 0, column))) * EVEN_SLOPE + 1e-6
    return rgb(x, y, 0) / (math.sqrt(x * x + y * y + least_slope * least_slope))


@helper
def _incident(light: Color) -> Color:
    """Return the light that a surface shows. Vivid light counts more, and its colour deepens."""
    strongest = largest(light)
    weakest = least(least(light.r, light.g), light.b)
    middle = light.r + light.g + light.b - strongest - weakest
    vividness = smooth(
        clamp(VIVIDNESS_AT_PURE - VIVIDNESS_SLOPE * middle / (strongest + 1e-9), 0.0, 1.0)
    )
    strength = PALE_STRENGTH + (VIVID_STRENGTH - PALE_STRENGTH) * vividness
    light *= light * (DEEPENING / (strongest + 1e-9)) + (1 - DEEPENING)
    return light * (strength / (1 + strongest * strength * (1 / MOST_INCIDENT_LIGHT)))

"""The marks' light as it spreads: glow, sky flash, and what falls on smoke, haze and land.

Light is deposited on a coarse grid, so it needs no pass over the pixels and is the same at every
resolution. The grid is blurred with ever wider steps, and each kind of spread light is a weighted
sum of the results.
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

CELL = 12.0  # Units.
MARGIN = 3  # Cells outside the frame, so that a spark's glow arrives before it does.
# What each blur adds. Their deviations are 11, 26, 55, 110, 220 and 440 units.
GLOW_WEIGHTS = (0.07, 0.03, 0.015, 0.012, 0.008, 0.0)
NEAR_WEIGHTS = (0.03, 0.17, 0.3, 0.42, 0.6, 0.4)
WIDE_WEIGHTS = (0.0, 0.0, 0.0, 0.05, 0.3, 0.9)
SOURCE_LEVEL = 3  # The blur whose slope tells smoke where its light comes from.
PADDING = 2 << (len(GLOW_WEIGHTS) - 1)  # Empty cells on each side, for the widest blur to read.
# Glow is held back by this share of the near light. A lone star keeps its halo, and the sky stays
# black between those of a dense burst.
VEIL = 0.1
# The brightest glow is multiplied by 1 + this times itself, so that a break blows out.
FLARE = 14.0
# A cell gives at most this much light, or every break would be a white blob.
CELL_LIMIT = 4.0
# All flashes together add less light than this. WCAG 2.3.1 counts a flash from 0.1.
FLASH_LIMIT, FLASH_LIGHT = 0.02, 0.012
FLASH_ON_SMOKE, FLASH_ON_LAND = 3.0, 1.5
# Coloured stars are flames and light their surroundings far more than gold sparks, which only glow.
PALE_STRENGTH, VIVID_STRENGTH = 0.55, 1.9
DEEPENING = 0.45
BRIGHTEST_FALL = 0.8  # The most light that falls on anything.
# Like a camera's exposure, smoke's light is divided by 1 + this times the wide light, so that a
# lone burst lights it and a barrage does not turn it to fog. An open sky is kept the blacker.
OPEN_STOPPING_DOWN, PLACE_STOPPING_DOWN = 24.0, 6.0
# The share of wide light that a place's air gives back, high up and on the horizon.
HIGH_HAZE, LOW_HAZE, HAZE_HEIGHT, HAZE_DEPTH = 0.035, 0.075, 170.0, 20.0


class SpreadLight(NamedTuple):
    """Linear light on the grid."""

    glow: Floats  # What the camera sees of it, with flash and haze.
    near: Floats  # What falls on smoke.
    source: Floats  # The direction that that comes from: x and y, as red and green.
    wide: Floats  # What falls on land.


class Glow:
    """Only the latest `depth` results stay valid."""

    def __init__(self, scene: Scene, sky: Sky, fading: Fading, depth: int) -> None:
        self.grid = grid = Grid.covering((sky.width, sky.height), (CELL, CELL), MARGIN)
        self.deposits = Deposits(grid, fading, limit=CELL_LIMIT, has_flash=True)
        # The last row stays empty, and stands for all those outside.
        shape = (grid.rows + 1, 3, grid.columns + 2 * PADDING)
        self._blurs = aligned_zeros(shape, np.float32), aligned_zeros(shape, np.float32)
        glow, near, source = (grid.colors() for _ in range(3))
        self._results = cycle(
            [SpreadLight(glow, near, source, grid.colors()) for _ in range(depth)]
        )
        stopping_down = PLACE_STOPPING_DOWN if scene.scenery else OPEN_STOPPING_DOWN
        self._strengths = float(scene.look.glow), float(scene.look.sky_flash), stopping_down
        haze = [_haze(sky.horizon - y) if scene.scenery else 0 for y in grid.centers()[1]]
        self._haze = np.array(haze, np.float32)

    def of(self, marks: Marks) -> SpreadLight:
        out = next(self._results)
        self.deposits.take(marks, self._blurs[0], PADDING)
        if marks.visible:
            spread(self._blurs, self.deposits.cells, self._strengths, self._haze, out)
        return out


def _haze(height: float) -> float:
    if height < 0:
        return LOW_HAZE * decay(min(-height / HAZE_DEPTH, 30))
    return HIGH_HAZE + (LOW_HAZE - HIGH_HAZE) * decay(height / HAZE_HEIGHT)


@kernel
def spread(
    blurs: tuple[Floats, Floats],
    deposits: Floats,
    strengths: tuple[float, float, float],
    haze: Floats,
    out: SpreadLight,
) -> None:
    """The first of `blurs` comes with the marks' light. The deposits' flash is used up."""
    (glow, sky_flash, stopping_down), (rows, _, columns) = strengths, out.glow.shape
    for level in range(len(GLOW_WEIGHTS)):
        for is_vertical in range(2):
            _blur(blurs[is_vertical], blurs[1 - is_vertical], 1 << level, is_vertical)
        for row in range(rows):
            for column in range(0, columns, WIDTH):
                at, light = (row, 0, column), load_rgb(blurs[0], (row, 0, column + PADDING))
                _add(out.glow, at, light * (GLOW_WEIGHTS[level] * glow), level)
                _add(out.near, at, light * NEAR_WEIGHTS[level], level)
                _add(out.wide, at, light * WIDE_WEIGHTS[level], level)
                if level == SOURCE_LEVEL:
                    store_rgb(out.source, at, _uphill(blurs[0], row, column + PADDING))
    for row in range(rows):
        for column in range(0, columns, WIDTH):
            at, flash = (row, 0, column), load_rgb(deposits, (row, FLASH, column))
            store_rgb(deposits, (row, FLASH, column), rgb(0, 0, 0))
            flash *= sky_flash * FLASH_LIGHT / (largest(flash) * (FLASH_LIGHT / FLASH_LIMIT) + 1)
            wide = _falling(load_rgb(out.wide, at)) + flash * FLASH_ON_LAND
            store_rgb(out.wide, at, wide)
            near, halo = load_rgb(out.near, at), load_rgb(out.glow, at)
            halo *= largest(halo) / (largest(halo) + largest(near) * VEIL + 1e-9)
            halo *= 1 + largest(halo) * FLARE
            near = _falling(near) + flash * FLASH_ON_SMOKE
            store_rgb(out.near, at, near / (1 + largest(wide) * stopping_down))
            store_rgb(out.glow, at, halo + flash + wide * haze[row])


@helper
def _blur(source: Floats, target: Floats, step: int, is_vertical: int) -> None:
    """Binomial taps, `step` cells apart. The first blur has three, to keep the halo tight."""
    middle, near_weight, far_weight = (0.5, 0.25, 0.0) if step == 1 else (0.375, 0.25, 0.0625)
    down, across, outside = step * is_vertical, step * (1 - is_vertical), len(source) - 1
    for row in range(outside):
        above, below = most(row - down, -1) % len(source), least(row + down, outside)
        top, bottom = most(row - 2 * down, -1) % len(source), least(row + 2 * down, outside)
        for column in range(PADDING, source.shape[2] - PADDING, WIDTH):
            near = load_rgb(source, (above, 0, column - across))
            near += load_rgb(source, (below, 0, column + across))
            far = load_rgb(source, (top, 0, column - 2 * across))
            far += load_rgb(source, (bottom, 0, column + 2 * across))
            blurred = load_rgb(source, (row, 0, column)) * middle
            store_rgb(target, (row, 0, column), blurred + near * near_weight + far * far_weight)


@helper
def _add(grid: Floats, at: tuple[int, int, int], light: Color, level: int) -> None:
    store_rgb(grid, at, light + load_rgb(grid, at) if level else light)


@helper
def _uphill(light: Floats, row: int, column: int) -> Color:
    """The direction in which light grows. It is shorter than 1 where the light is nearly even."""
    across = load_rgb(light, (row, 0, column + 1)) - load_rgb(light, (row, 0, column - 1))
    down = load_rgb(light, (row + 1, 0, column)) - load_rgb(light, (most(row - 1, 0), 0, column))
    x, y = across.r + across.g + across.b, down.r + down.g + down.b
    even = largest(load_rgb(light, (row, 0, column))) * 0.05 + 1e-6
    return rgb(x, y, 0) / (math.sqrt(x * x + y * y + even * even))


@helper
def _falling(light: Color) -> Color:
    """What spread light does to a surface."""
    strongest, weakest = largest(light), least(least(light.r, light.g), light.b)
    middle = light.r + light.g + light.b - strongest - weakest
    vividness = smooth(clamp(1.3 - 3.2 * middle / (strongest + 1e-9), 0.0, 1.0))
    strength = PALE_STRENGTH + (VIVID_STRENGTH - PALE_STRENGTH) * vividness
    # Mixed colours would make brown mud. A camera deepens the one that leads.
    light *= light * (DEEPENING / (strongest + 1e-9)) + (1 - DEEPENING)
    return light * (strength / (1 + strongest * strength * (1 / BRIGHTEST_FALL)))

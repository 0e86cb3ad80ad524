"""The density of smoke on a grid: billowing puffs, and the thin tracks of stars."""

from __future__ import annotations

import math
from functools import cache

import numpy as np

from fireworks_render.draw.marks.smoke_marks import TEXTURE_SIDE
from fireworks_render.grids.upsample import Grid
from fireworks_render.kernels.arrays import Bytes, Floats
from fireworks_render.kernels.helpers import clamp
from fireworks_render.kernels.jit import helper, kernel
from fireworks_render.kernels.lanes import WIDTH, Lanes, as_index, least, most, ramp, splat
from fireworks_render.kernels.memory import gather, load, store
from fireworks_render.randomness import Rng
from fireworks_render.scenery.fractal_noise import noise
from fireworks_render.simulate.records import Record, Records

BORDER = 2  # Empty cells round the density, for its slope to be read. Rows have a lane more.
BILLOW_TEXELS = 32.0  # The size of the texture's largest features.
THINNEST = 1.1  # A radius, in cells. Thinner smoke is drawn this wide, and fainter.
FILL = 0.84  # At 1 a puff's middle would have no holes. Toward its rim only the highest lumps show.


@cache
def billows() -> Bytes:
    """A texture of rounded lumps. Each texel comes with those to its right, below, and both."""
    places, rng = np.arange(TEXTURE_SIDE + 1) / BILLOW_TEXELS, Rng().of("smoke")
    x, y = places, places[:, None]
    x, y = (at + 0.16 * noise(x * 0.8, y * 0.8, rng.of(n), 3) for n, at in enumerate((x, y)))
    lumps = 0.62 - noise(x, y, rng.of("lumps"), 5, gain=0.62, ridged=True)
    levels = 0.36 + 0.85 * lumps + 0.3 * noise(x * 0.6, y * 0.6, rng.of("patches"), 5, gain=0.6)
    texels = (levels.clip(0, 1) * 255).astype(np.uint8)
    return np.stack([texels[:-1, :-1], texels[:-1, 1:], texels[1:, :-1], texels[1:, 1:]], axis=2)


@kernel
def add_smoke(smoke: Records, grid: Grid, texture: Bytes, density: Floats) -> None:
    """`density` is [row, column], with a BORDER."""
    per_unit, start = 1 / grid.cell_width, grid.margin + BORDER - 0.5
    for index in range(len(smoke)):
        mark = smoke[index]
        x, y = mark.x * per_unit + start, mark.y * per_unit + start
        true_radius = mark.radius * per_unit
        radius = math.sqrt(true_radius * true_radius + THINNEST * THINNEST)
        if mark.texels:
            strength = mark.density * (true_radius / radius) * (true_radius / radius)
            _add_puff(mark, (x, y, radius), strength, texture, density)
        else:
            half = mark.across * per_unit, mark.down * per_unit
            _add_track((x, y, radius), half, mark.density * true_radius / radius, density)


@helper
def _cells_within(middle: float, reach: float, side: int) -> tuple[int, int]:
    first = as_index(clamp(middle - reach + 1, BORDER, side - BORDER))
    return first, as_index(clamp(middle + reach + 1, BORDER, side - BORDER))


@helper
def _add_puff(
    mark: Record, disc: tuple[float, float, float], strength: float, texture: Bytes, density: Floats
) -> None:
    (x, y, radius), (rows, columns), width = disc, density.shape, disc[2] * mark.stretch
    per_width, cosine, sine = splat(1 / width), mark.across * mark.texels, mark.down * mark.texels
    top, bottom = _cells_within(y, radius, rows)
    for row in range(top, bottom):
        v = (row - y) / radius
        middle = x - v * (width - radius)  # Its top has been blown further.
        left, right = _cells_within(middle, width * math.sqrt(most(1 - v * v, 0)), columns - WIDTH)
        for column in range(left, right, WIDTH):
            u = (ramp() + (column - middle)) * per_width
            lump = _texel(
                texture, u * cosine + (v * sine + mark.u), (v * cosine + mark.v) - u * sine
            )
            depth = most((1 - v * v) - u * u, 0)
            body = most(lump + depth * FILL - 1, 0) * least(depth * 4, 1)
            # Young smoke has a sharp edge, which thins into wisps.
            body *= body * 4.4 + mark.crispness * 1.6
            store(density, (row, column), load(density, (row, column)) + body * strength)


@helper
def _texel(texture: Bytes, u: Lanes, v: Lanes) -> Lanes:
    u, v = clamp(u, 0.0, TEXTURE_SIDE - 1), clamp(v, 0.0, TEXTURE_SIDE - 1)
    column, row = as_index(u), as_index(v)
    corners, right = gather(texture, (0, 0, 0), row * TEXTURE_SIDE + column), u - column
    upper = (corners & 255) + ((corners >> 8 & 255) - (corners & 255)) * right
    lower = (corners >> 16 & 255) + ((corners >> 24) - (corners >> 16 & 255)) * right
    return (upper + (lower - upper) * (v - row)) * (1 / 255)


@helper
def _add_track(
    disc: tuple[float, float, float], half: tuple[float, float], strength: float, density: Floats
) -> None:
    """A piece of a track. It fades out past each end as far as its neighbour fades in."""
    (x, y, radius), (across, down), (rows, columns) = disc, half, density.shape
    length = math.sqrt(across * across + down * down) + 1e-6
    cosine, sine = splat((across + 1e-6) / (length * radius)), splat(down / (length * radius))
    ends = splat(length / radius * 0.5 + 0.5)
    left, right = _cells_within(x, abs(across) + 1.5 * radius, columns - WIDTH)
    top, bottom = _cells_within(y, abs(down) + 1.5 * radius, rows)
    most_weight = splat(least(length / radius, 1))
    for column in range(left, right, WIDTH):
        u = ramp() + (column - x)
        for row in range(top, bottom):
            v = splat(row - y)
            along, aside = u * cosine + v * sine, v * cosine - u * sine
            bell = most(1 - aside * aside, 0)
            weight = bell * bell * clamp(ends - abs(along) * 0.5, 0.0, most_weight)
            store(density, (row, column), load(density, (row, column)) + weight * strength)

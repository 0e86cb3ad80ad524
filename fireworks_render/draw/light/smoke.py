"""The density of smoke on a grid: billowing puffs, and the thin tracks of stars."""

from __future__ import annotations

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from fireworks_render.draw.marks.smoke_marks import TEXTURE_SIDE
from fireworks_render.grids.upsample import Grid
from fireworks_render.kernels.arrays import Bytes, Floats, aligned_zeros
from fireworks_render.kernels.helpers import clamp
from fireworks_render.kernels.jit import helper, kernel
from fireworks_render.kernels.lanes import (
    WIDTH,
    Lanes,
    as_index,
    interleaved,
    least,
    most,
    ramp,
    splat,
)
from fireworks_render.kernels.memory import gather, load, store
from fireworks_render.randomness import Rng
from fireworks_render.scenery.fractal_noise import noise
from fireworks_render.simulate.records import Record, Records

# The density has this many empty cells on each side, so that its slope can be read at the edges.
# Each row also has sixteen spare cells at its end.
BORDER = 2
# Smoke is drawn with a radius of at least this many cells. Thinner smoke is drawn fainter.
THINNEST = 1.1
TRACK_REACH = 1.5  # A piece of track touches cells within this many radii of its ends.

# A few wide, faint puffs cover most of the smoke's area. They are drawn on a second grid, whose
# cells are twice as wide. A puff qualifies if its radius is at least BROAD_RADIUS cells, and its
# density times its texels per cell is below FAINT_DETAIL.
BROAD_RADIUS = 16.0
FAINT_DETAIL = 0.15

# The next constants shape a puff. At a FILL of 1, a puff's middle would have no holes. Toward its
# rim, only the highest lumps of the texture show.
FILL = 0.9
RIM_STEEPNESS = 4  # A larger value makes the puff fade out closer to its rim.
SOFT_GAIN = 4.4  # This multiplies the square of a lump's height, which gives soft wisps.
CRISP_GAIN = 1.6  # This multiplies the height itself, which gives young smoke a sharp edge.

# The texture is rounded lumps on broad patches, warped by more noise. Frequencies are relative to
# the largest lumps. A roughness is the strength of each octave of noise, relative to the last.
BILLOW_TEXELS = 32.0  # The size of the largest lumps.
WARP_STRENGTH = 0.16
WARP_FREQUENCY = 0.8
WARP_OCTAVES = 3
OCTAVES = 5  # The lumps and the patches each have this many octaves of noise.
LUMP_TOP = 0.62  # Ridged noise is subtracted from this, which turns its ridges into creases.
LUMP_ROUGHNESS = 0.62
LUMP_STRENGTH = 0.85
PATCH_FREQUENCY = 0.6
PATCH_ROUGHNESS = 0.6
PATCH_STRENGTH = 0.3
BASE_LEVEL = 0.36


class Disc(NamedTuple):
    """A smoke mark's centre and radius, in cells of the density."""

    x: float
    y: float
    radius: float


class Densities(NamedTuple):
    """Two grids of smoke. Each has the shape [row, column], a BORDER and 16 spare columns."""

    fine: Floats
    broad: Floats  # Counting from inside the borders, its cell n lies on the fine cell 2 * n.


def densities_for(grid: Grid) -> Densities:
    def zeros(rows: int, columns: int) -> Floats:
        return aligned_zeros((rows + 2 * BORDER, columns + 2 * BORDER + WIDTH), np.float32)

    return Densities(
        fine=zeros(grid.rows, grid.columns),
        broad=zeros(grid.rows // 2 + 1, grid.columns // 2 + 1),
    )


@cache
def billows() -> Bytes:
    """Return the smoke texture, indexed by [row, column, corner].

    Each texel is stored with its neighbours to the right, below, and diagonally below, so that one
    read of four bytes is enough to interpolate.
    """
    rng = Rng().of("smoke")
    positions = np.arange(TEXTURE_SIDE + 1) / BILLOW_TEXELS
    x, y = positions, positions[:, None]
    warp_x = noise(x * WARP_FREQUENCY, y * WARP_FREQUENCY, rng.of(0), WARP_OCTAVES)
    warp_y = noise(x * WARP_FREQUENCY, y * WARP_FREQUENCY, rng.of(1), WARP_OCTAVES)
    x, y = x + WARP_STRENGTH * warp_x, y + WARP_STRENGTH * warp_y
    lumps = LUMP_TOP - noise(x, y, rng.of("lumps"), OCTAVES, gain=LUMP_ROUGHNESS, ridged=True)
    patches = noise(
        x * PATCH_FREQUENCY, y * PATCH_FREQUENCY, rng.of("patches"), OCTAVES, gain=PATCH_ROUGHNESS
    )
    levels = BASE_LEVEL + LUMP_STRENGTH * lumps + PATCH_STRENGTH * patches
    texels = (levels.clip(0, 1) * 255).astype(np.uint8)
    return np.stack([texels[:-1, :-1], texels[:-1, 1:], texels[1:, :-1], texels[1:, 1:]], axis=2)


@kernel
def add_smoke(smoke: Records, grid: Grid, texture: Bytes, densities: Densities) -> None:
    """Add puffs and tracks to the fine density. The broad density must start at zero."""
    per_unit = 1 / grid.cell_width
    origin = grid.margin + BORDER - 0.5  # The frame's corner has this position in cells.
    for index in range(len(smoke)):
        mark = smoke[index]
        x, y = mark.x * per_unit + origin, mark.y * per_unit + origin
        true_radius = mark.radius * per_unit
        radius = math.sqrt(true_radius * true_radius + THINNEST * THINNEST)
        disc = Disc(x, y, radius)
        density = densities.fine
        is_puff = mark.texels != 0
        if is_puff:
            strength = mark.density * (true_radius / radius) * (true_radius / radius)
            is_faint = mark.density * mark.texels < FAINT_DETAIL * radius
            if is_faint and radius >= BROAD_RADIUS:
                disc = Disc((x + BORDER) / 2, (y + BORDER) / 2, radius / 2)
                density = densities.broad
            _add_puff(mark, disc, strength, texture, density)
        else:
            to_end = mark.across * per_unit, mark.down * per_unit
            _add_track(disc, to_end, mark.density * true_radius / radius, density)
    _add_enlarged(densities, grid)


@helper
def _add_enlarged(densities: Densities, grid: Grid) -> None:
    """Add the broad density to the fine one, by bilinear interpolation."""
    fine, broad = densities
    for row in range(grid.rows):
        # An even row lies on a broad row, so both of these are that row.
        above = BORDER + row // 2
        below = BORDER + (row + 1) // 2
        for column in range(0, grid.columns, WIDTH):
            left = BORDER + column // 2
            on_cells = load(broad, (above, left)) + load(broad, (below, left))
            to_right = load(broad, (above, left + 1)) + load(broad, (below, left + 1))
            enlarged = interleaved(on_cells * 0.5, (on_cells + to_right) * 0.25)
            at = (BORDER + row, BORDER + column)
            store(fine, at, load(fine, at) + enlarged)


@helper
def _cells_within(middle: float, reach: float, cell_count: int) -> tuple[int, int]:
    """Return the range of cells near `middle` along one axis, without the border."""
    first = as_index(clamp(middle - reach + 1, BORDER, cell_count - BORDER))
    return first, as_index(clamp(middle + reach + 1, BORDER, cell_count - BORDER))


@helper
def _add_puff(mark: Record, disc: Disc, strength: float, texture: Bytes, density: Floats) -> None:
    x, y, radius = disc
    rows, columns = density.shape
    half_width = radius * mark.stretch
    per_half_width = splat(1 / half_width)
    cosine = mark.across * mark.texels
    sine = mark.down * mark.texels
    top, bottom = _cells_within(y, radius, rows)
    for row in range(top, bottom):
        v = (row - y) / radius
        middle = x - v * (half_width - radius)  # The wind has carried the puff's top further.
        half_chord = half_width * math.sqrt(most(1 - v * v, 0))
        left, right = _cells_within(middle, half_chord, columns - WIDTH)
        for column in range(left, right, WIDTH):
            u = (ramp() + (column - middle)) * per_half_width
            texture_x = u * cosine + (v * sine + mark.u)
            texture_y = (v * cosine + mark.v) - u * sine
            lump = _texel(texture, texture_x, texture_y)
            depth = most((1 - v * v) - u * u, 0)  # This is 1 in the middle and 0 at the rim.
            body = most(lump + depth * FILL - 1, 0) * least(depth * RIM_STEEPNESS, 1)
            body *= body * SOFT_GAIN + mark.crispness * CRISP_GAIN
            store(density, (row, column), load(density, (row, column)) + body * strength)


@helper
def _texel(texture: Bytes, u: Lanes, v: Lanes) -> Lanes:
    """Sample the texture with bilinear interpolation. The result is from 0 to 1."""
    u, v = clamp(u, 0.0, TEXTURE_SIDE - 1), clamp(v, 0.0, TEXTURE_SIDE - 1)
    column, row = as_index(u), as_index(v)
    corners = gather(texture, (0, 0, 0), row * TEXTURE_SIDE + column)
    upper_left = corners & 255
    upper_right = (corners >> 8) & 255
    lower_left = (corners >> 16) & 255
    lower_right = corners >> 24
    upper = upper_left + (upper_right - upper_left) * (u - column)
    lower = lower_left + (lower_right - lower_left) * (u - column)
    return (upper + (lower - upper) * (v - row)) * (1 / 255)


@helper
def _add_track(disc: Disc, to_end: tuple[float, float], strength: float, density: Floats) -> None:
    """Add a piece of a track, whose ends are at its centre plus and minus `to_end`.

    It fades out past each end as much as the next piece fades in.
    """
    x, y, radius = disc
    across, down = to_end
    rows, columns = density.shape
    half_length = math.sqrt(across * across + down * down) + 1e-6
    cosine = splat((across + 1e-6) / (half_length * radius))
    sine = splat(down / (half_length * radius))
    # The weight falls by 0.5 for each radius along the track, and is 0.5 at each end.
    middle_weight = splat(half_length / radius * 0.5 + 0.5)
    left, right = _cells_within(x, abs(across) + TRACK_REACH * radius, columns - WIDTH)
    top, bottom = _cells_within(y, abs(down) + TRACK_REACH * radius, rows)
    peak_weight = splat(least(half_length / radius, 1))
    for column in range(left, right, WIDTH):
        u = ramp() + (column - x)
        for row in range(top, bottom):
            v = splat(row - y)
            along = u * cosine + v * sine
            aside = v * cosine - u * sine
            bell = most(1 - aside * aside, 0)
            weight = bell * bell * clamp(middle_weight - abs(along) * 0.5, 0.0, peak_weight)
            store(density, (row, column), load(density, (row, column)) + weight * strength)

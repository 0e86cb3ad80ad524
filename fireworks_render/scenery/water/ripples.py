"""The water's surface: where the wind ruffles it, and its slope at each pixel.

Waves come in a few bands of wavelength. All the waves of a band have one frequency, so the band's
slope is A cos(wt) + B sin(wt), where A and B are pictures that are made once.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from fireworks_render.grids.layout import TILE, Layout
from fireworks_render.grids.upsample import Coordinates
from fireworks_render.kernels import arithmetic
from fireworks_render.kernels.arrays import Bytes, Floats
from fireworks_render.kernels.helpers import clamp, direction, mix
from fireworks_render.kernels.jit import kernel
from fireworks_render.kernels.lanes import Lanes, ramp, splat
from fireworks_render.kernels.memory import store
from fireworks_render.randomness import Rng
from fireworks_render.scenery.fractal_noise import noise


class WaveBand(NamedTuple):
    length: float  # A wave of length 1 is about 16 units wide and 4 high at the reference depth.
    slope: float
    hertz: float


# Slow waves look like a long exposure, and take far fewer bytes in a video than quick ones.
WAVE_BANDS = (
    WaveBand(length=1.7, slope=0.5, hertz=0.42),
    WaveBand(length=4.0, slope=0.55, hertz=0.31),
    WaveBand(length=11.0, slope=0.5, hertz=0.19),
)
BAND_COUNT = len(WAVE_BANDS)
WAVES_PER_BAND = 20  # With fewer waves, the eye finds their pattern.
# A wave's length is its band's length, multiplied by the square of a random number in this range.
LENGTH_SCATTER = (0.7, 1.3)
# A wave heads toward the camera, turned by two random angles with these limits in degrees. The sum
# of two angles is more often small than a single angle would be.
HEADING_TURN_LIMITS = 30.0, 25.0

FAR_SHORE = 40.0  # Units from the true horizon down to the shore, where the water begins.
REFERENCE_DEPTH = 294.0  # Units below the true horizon.
# A wave of length 1 makes this many cycles over the reference depth, in each direction.
CYCLES_ACROSS = 13.0
CYCLES_DOWN = 135.0
ALIASING_DEGREES = 150.0  # A wave fades out if its phase changes by more in one pixel row.

# The wind leaves calm and ruffled patches, which perspective flattens into long streaks.
PATCH_WIDTH = 800.0  # Units, at the reference depth.
PATCH_ROWS = 4.5  # This many rows of patches lie between the reference distance and four times it.
PATCH_CONTRAST = 1.3
CALM_SLOPE = 0.3  # The share of a wave's slope that is left in a calm patch.

# The pictures store a slope in a byte, as LEVEL_WATER + STEPS_PER_SLOPE * slope.
LEVEL_WATER = 128
STEPS_PER_SLOPE = 64.0

WAVE = np.dtype([(name, np.float64) for name in ("across", "down", "phase", "slope")])


class Wind(NamedTuple):
    """The seeded pattern of calm and ruffled water."""

    frame_width: float
    rng: Rng

    def ruffling(self, x: Coordinates, depths: Coordinates) -> Floats:
        """Return [depth, x], from 0 where the water is calm to 1 where it is ruffled."""
        distances = REFERENCE_DEPTH / (np.maximum(depths, 0)[:, None] + FAR_SHORE)
        across = (x - self.frame_width / 2) * distances / PATCH_WIDTH
        gusts = noise(across, np.sqrt(distances) * PATCH_ROWS, self.rng, octaves=3)
        share = np.clip(0.5 + PATCH_CONTRAST * gusts, 0, 1)
        return np.asarray(arithmetic.smooth(share), np.float32)


def ripple_pictures(layout: Layout, first_row: int, wind: Wind) -> Bytes:
    """Return [row, A and B of each band, column], for the pixel rows from `first_row` down."""
    waves = [
        [_wave(band, wind.rng.of(band.length, number)) for number in range(WAVES_PER_BAND)]
        for band in WAVE_BANDS
    ]
    depths = layout.centers()[1][first_row : layout.height] - layout.sky.horizon
    pixel_size = 1 / layout.pixels_per_unit
    tile_edges = np.arange(layout.tiles + 1, dtype=np.float64) * TILE * pixel_size
    strengths = CALM_SLOPE + (1 - CALM_SLOPE) * wind.ruffling(tile_edges, depths)
    pictures = np.empty((len(depths), 2 * BAND_COUNT, layout.tiles * TILE), np.uint8)
    middle_x = layout.sky.width / 2
    _sum_waves(np.array(waves, WAVE), depths + FAR_SHORE, strengths, pixel_size, middle_x, pictures)
    return pictures


def phases_at(time: float, period: float) -> Floats:
    """Return each band's cosine and sine. In a loop, each band makes whole cycles."""
    phases = []
    for band in WAVE_BANDS:
        hertz = band.hertz
        if period:  # This is the loop's length in seconds, or 0 if the clip does not loop.
            hertz = max(round(hertz * period), 1) / period
        phases.append(arithmetic.direction(360 * hertz * time))
    return np.array(phases, np.float32) / np.float32(STEPS_PER_SLOPE)


def _wave(band: WaveBand, rng: Rng) -> tuple[float, ...]:
    """Return the fields of a `WAVE`. All but its slope are in degrees."""
    scatter = rng.between(*LENGTH_SCATTER, "length")
    degrees_per_length = 360 / (band.length * scatter * scatter)
    turn = sum(rng.between(-limit, limit, ("heading", limit)) for limit in HEADING_TURN_LIMITS)
    heading = 90 + turn
    across, down = arithmetic.direction(heading)
    return (
        across * degrees_per_length * CYCLES_ACROSS,
        down * degrees_per_length * CYCLES_DOWN,
        rng.between(0, 360, "phase"),
        band.slope * math.sqrt(2 / WAVES_PER_BAND),  # The sum's RMS slope is then the band's.
    )


@kernel
def _sum_waves(
    waves: Floats,
    depths: Coordinates,
    strengths: Floats,
    pixel_size: float,
    middle_x: float,
    out: Bytes,
) -> None:
    """Write the pictures A and B of each band into `out`.

    `strengths` is the wind at the edges of each row's tiles. `pixel_size` is the side of a pixel,
    and `middle_x` is the x of the frame's centre. Both are in units.
    """
    for row in range(len(depths)):
        depth = depths[row]
        # Waves are spaced by the square root of the distance, which softens the perspective.
        root_distance = math.sqrt(REFERENCE_DEPTH / depth)
        # This is how fast that root changes from row to row. The 0.5 comes from its derivative.
        change_per_row = root_distance * 0.5 / depth * pixel_size
        for band in range(len(waves)):
            for column in range(0, out.shape[2], TILE):
                bearing: Lanes = ((ramp() + (column + 0.5)) * pixel_size - middle_x) * (1 / depth)
                a = b = splat(0)
                for number in range(WAVES_PER_BAND):
                    wave = waves[band, number]
                    aliasing = abs(wave.down) * change_per_row * (1 / ALIASING_DEGREES)
                    slope = wave.slope / math.sqrt(1 + aliasing * aliasing * aliasing)
                    phase = (wave.down * root_distance + wave.phase) % 360
                    cosine, sine = direction(bearing * wave.across + phase)
                    a += cosine * slope
                    b += sine * slope
                tile = column // TILE
                strength = mix(strengths[row, tile], strengths[row, tile + 1], ramp() * (1 / TILE))
                steps = strength * STEPS_PER_SLOPE
                level = LEVEL_WATER + 0.5
                store(out, (row, 2 * band, column), clamp(a * steps + level, 0.0, 255.0))
                store(out, (row, 2 * band + 1, column), clamp(b * steps + level, 0.0, 255.0))

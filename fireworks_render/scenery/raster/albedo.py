"""Where the bursts' light can fall. It is known only by the frame, so the rest is painted in."""

import numpy as np

from fireworks_render.kernels.arithmetic import decay
from fireworks_render.randomness import Rng
from fireworks_render.scenery.fractal_noise import noise
from fireworks_render.scenery.profiles import Array, ease
from fireworks_render.scenery.raster.painter import ALBEDO, ALPHA
from fireworks_render.scenery.raster.resampling import enlarged

REACH = 120.0  # Units below the horizon, over which the light on the ground falls by e.
# Units across and down, of the shadows of smoke and of folds in the land.
SHADOW_SIZE = (170.0, 45.0)
BACKLIT = 0.1  # The share of light that we see on what stands between us and the bursts.
RIM, RIM_ALBEDO = 2.5, 0.09  # Its upper edge, so many units deep, catches more.


def light_from_afar(
    planes: Array, top: int, horizon: float, pixels_per_unit: float, rng: Rng
) -> None:
    (_, height, width), cell = planes.shape, max(round(8 * pixels_per_unit), 1)
    x, y = ((np.arange(-(-side // cell)) + 0.5) * cell for side in (width, height))
    x, y = x / pixels_per_unit, (y[:, None] + top - horizon) / pixels_per_unit
    clear = ease(-0.7, 0.7, noise(x / SHADOW_SIZE[0], y / SHADOW_SIZE[1], rng.of("shadows"), 3))
    share = (0.35 + 0.85 * clear) * decay(np.clip(y / REACH, 0, 3))
    planes[ALBEDO] *= enlarged(share[None].astype(np.float32), cell, range(height), width)[0]


def light_from_behind(planes: Array, pixels_per_unit: float) -> None:
    rows = max(round(RIM * pixels_per_unit), 1)
    strength = RIM_ALBEDO * RIM * pixels_per_unit / rows
    rim = np.maximum(planes[ALPHA, rows:] - planes[ALPHA, :-rows], 0)
    planes[ALBEDO] *= np.float32(BACKLIT)
    planes[ALBEDO, rows:] += rim * rim * np.float32(strength)

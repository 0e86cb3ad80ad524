"""Shading a place's albedo, which says how much of the bursts' light each pixel gives back.

A frame knows only how bright the sky is above each pixel. So shadows, distance and the direction
of the light are painted into the albedo.
"""

import numpy as np

from fireworks_render.grids.resampling import cell_count, enlarged
from fireworks_render.kernels.arithmetic import decay
from fireworks_render.randomness import Rng
from fireworks_render.scenery.fractal_noise import noise
from fireworks_render.scenery.profiles import Array, ease
from fireworks_render.scenery.raster.painter import ALBEDO, ALPHA

# Below the horizon, the light on the ground falls by a factor of e in each span of this many units.
FALLOFF_DISTANCE = 120.0
MOST_FALLOFFS = 3  # The light stops falling after this many spans.
# Smoke and folds in the land cast soft shadows, which are made from noise.
SHADOW_WIDTH = 170.0  # Units.
SHADOW_HEIGHT = 45.0
SHADOW_CELL = 8
SHADOW_EDGE = 0.7  # Noise of -0.7 gives full shadow, and noise of 0.7 gives full light.
LIGHT_IN_SHADOW = 0.35
LIGHT_GAINED_OUTSIDE = 0.85
# Near land stands between the camera and the bursts. It shows little light, except on its rim.
BACKLIT_SHARE = 0.1
RIM_DEPTH = 2.5  # Units.
RIM_ALBEDO = 0.09


def light_from_afar(
    planes: Array, top: int, horizon: float, pixels_per_unit: float, rng: Rng
) -> None:
    """Shade far land. `top` and `horizon` are pixel rows of the frame."""
    _, height, width = planes.shape
    cell = max(round(SHADOW_CELL * pixels_per_unit), 1)
    x = (np.arange(cell_count(width, cell)) + 0.5) * cell / pixels_per_unit
    rows = (np.arange(cell_count(height, cell)) + 0.5) * cell
    depths = (rows[:, None] + top - horizon) / pixels_per_unit
    shadows = noise(x / SHADOW_WIDTH, depths / SHADOW_HEIGHT, rng.of("shadows"), octaves=3)
    share = LIGHT_IN_SHADOW + LIGHT_GAINED_OUTSIDE * ease(-SHADOW_EDGE, SHADOW_EDGE, shadows)
    share = share * decay(np.clip(depths / FALLOFF_DISTANCE, 0, MOST_FALLOFFS))
    planes[ALBEDO] *= enlarged(share[None].astype(np.float32), cell, range(height), width)[0]


def light_from_behind(planes: Array, pixels_per_unit: float) -> None:
    """Shade near land, and give it a bright rim along its upper edges."""
    rim_rows = max(round(RIM_DEPTH * pixels_per_unit), 1)
    strength = RIM_ALBEDO * RIM_DEPTH * pixels_per_unit / rim_rows  # This offsets the rounding.
    # The rim is where a pixel is more opaque than the pixel `rim_rows` above it.
    rim = np.maximum(planes[ALPHA, rim_rows:] - planes[ALPHA, :-rim_rows], 0)
    planes[ALBEDO] *= np.float32(BACKLIT_SHARE)
    planes[ALBEDO, rim_rows:] += rim * rim * np.float32(strength)

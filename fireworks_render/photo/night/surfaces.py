"""Estimating each surface's own colour, by removing daylight, shade and haze.

A *level* is a displayed value from 0 to 1, and *light* is its square.
"""

from __future__ import annotations

import numpy as np

from fireworks_render.photo.filters import (
    Planes,
    blurred,
    dilated,
    filled,
    guided,
    luminance,
    mix,
    quantile,
    smoothstep,
)
from fireworks_render.photo.night.view import View

# The land's level at BRIGHT_QUANTILE is assumed to have BRIGHT_REFLECTANCE. That level is clipped
# to BRIGHT_LEVELS, so that a dark forest is not made as bright as a white wall.
BRIGHT_QUANTILE = 0.85
BRIGHT_REFLECTANCE = 0.55
BRIGHT_LEVELS = (0.4, 0.85)
# The darkest of the land is taken to be black, and this share of its light is removed as haze.
HAZE_QUANTILE = 0.01
HAZE_REMOVED = 0.8
# Changes of brightness over more than this many units are taken for sun and shade.
SHADING_RADIUS = 40
SHADING_FLATNESS = 0.01
DEEPEST_SHADE = 0.25
# A night exposure loses the shadows: surfaces with a lower reflectance than this sink into black.
SHADOW_TOE = 0.13
HIGHLIGHT_COMPRESSION = 0.46
# The old sky's light reaches this many pixels of the mask into the land.
EDGE_WIDTH = 1.5
# Each ramp is a pair of values: a weight is 0 at the first, and rises smoothly to 1 at the second.
INLAND_RAMP = (0.3, 0.02)  # This applies to the largest share of sky nearby.
EDGE_RAMP = (5, 75)  # This applies to the same share, out of 255.


class Surfaces:
    def __init__(self, view: View, grid: View) -> None:
        """`grid` is a small view of the same frame, on which smooth values are computed."""
        self._view = view
        reach = max(round(EDGE_WIDTH * max(view.mask_pixel, view.pixels_per_unit)), 1)
        self._nearby_sky = dilated((view.sky * 255).astype(np.uint8), reach)

        colors = grid.colors()
        grid_reach = max(round(EDGE_WIDTH * grid.mask_pixel), 1)
        inland = smoothstep(*INLAND_RAMP, dilated(grid.sky, grid_reach))
        self._inland_colors = filled(colors, inland, 3 * grid_reach)

        is_land = inland > 0.5
        haze = quantile(colors.min(axis=0)[is_land], HAZE_QUANTILE)
        self._haze_light = HAZE_REMOVED * haze * haze
        brightness = luminance(mix(self._inland_colors, colors, inland))
        brightness = np.sqrt(np.maximum(brightness * brightness - self._haze_light, 0))
        bright_level = quantile(brightness[is_land], BRIGHT_QUANTILE)
        bright_level = min(max(bright_level, BRIGHT_LEVELS[0]), BRIGHT_LEVELS[1])
        radius = SHADING_RADIUS * grid.pixels_per_unit
        shading = guided(brightness, brightness, radius, SHADING_FLATNESS) / bright_level
        exposure = BRIGHT_REFLECTANCE / (bright_level * bright_level)
        gain = exposure / np.sqrt(np.maximum(shading, DEEPEST_SHADE))
        self._gain = blurred(gain, 1)

    def reflectance(self, rows: slice, colors: Planes) -> Planes:
        """Return the reflectance in some rows, given the photo's levels (`colors`) there."""
        view = self._view
        if self._nearby_sky[rows].any():
            # A pixel at the land's edge may be no brighter than the land further in.
            is_edge = smoothstep(*EDGE_RAMP, self._nearby_sky[rows].astype(np.float32))
            excess = np.maximum(colors - view.sampled(self._inland_colors, rows), 0)
            colors = colors - excess * is_edge
        light = np.maximum(colors * colors - self._haze_light, 0)
        gain = view.sampled(self._gain, rows)
        value = luminance(light) * gain
        # This tone curve darkens the shadows and compresses the highlights.
        curve = value / (value + SHADOW_TOE) / (1 + HIGHLIGHT_COMPRESSION * value)
        return np.asarray(light * (gain * curve))

"""Lighting the people in a photo, as if by a warm lamp beside the camera."""

from __future__ import annotations

import math

import numpy as np

from fireworks_render.photo.filters import (
    Planes,
    blurred,
    dilated,
    filled,
    luminance,
    mix,
    rgb,
    smoothstep,
)
from fireworks_render.photo.mask import Material
from fireworks_render.photo.night.view import View

PORTRAIT_LIGHT = rgb(0.98, 0.76, 0.56)
# The greater this is, the more bright skin and clothes are dimmed. Dark skin keeps its level.
COMPRESSION = 1.5
# The shares of that light that reach passers-by in the distance, and bodies far from any face.
ON_DISTANT_PEOPLE = 0.25
ON_BODIES = 0.4
FRINGE = 0.05  # The depth of the doubtful outline, as a share of the size of the heads.


class PortraitLight:
    def __init__(self, view: View, grid: View) -> None:
        """Radii are in the pixels of `grid`, which is a small view of the same frame."""
        self._view = view
        solid = grid.share_of(Material.BODY, Material.HEAD) * smoothstep(0.5, 0, grid.sky)
        heads = grid.share_of(Material.HEAD)
        # A blur keeps its strength only inside a person who is large in the frame.
        nearness = smoothstep(0.3, 0.7, dilated(blurred(solid, 9), 16))
        near_head = np.maximum(np.minimum(4 * blurred(heads, 40), 1), blurred(dilated(heads, 6), 8))
        inside = smoothstep(0.25, 0.9, blurred(solid, 1.2))
        self._strength = mix(ON_DISTANT_PEOPLE, 1, nearness) * mix(ON_BODIES, 1, near_head) * inside

        # Nothing near the outline may be brighter than what is further in. So neither a mistake in
        # the mask nor the old sky between strands of hair leaves a halo.
        fringe = min(max(FRINGE * math.sqrt(np.count_nonzero(heads > 0.5)), 1.5), 10)
        core = smoothstep(0.8, 0.98, blurred(solid, fringe))
        further_in = filled(luminance(grid.colors()), core + 0.001 * solid, 6)
        self._brightest = mix(further_in, 1, core) + 0.01

    def added_to(self, light: Planes, rows: slice, colors: Planes) -> Planes:
        """Return the night's `light` in some rows, with the people lit. `colors` is the photo."""
        excess = luminance(colors) / self._view.sampled(self._brightest, rows)
        daylight = np.square(colors / np.maximum(excess * np.sqrt(excess), 1))
        portrait = daylight * PORTRAIT_LIGHT / (1 + COMPRESSION * luminance(daylight))
        # The lamp replaces the sky's light, which would turn pale skin blue.
        return mix(light, portrait, self._view.sampled(self._strength, rows))

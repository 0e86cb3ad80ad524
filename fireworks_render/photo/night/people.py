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
# These shares of the portrait light reach distant people, and bodies far from any face.
ON_DISTANT_PEOPLE = 0.25
ON_BODIES = 0.4
FRINGE = 0.05  # The mask's outline is unreliable over this share of the heads' size.
LEAST_FRINGE = 1.5  # In the grid's pixels.
WIDEST_FRINGE = 10


class PortraitLight:
    def __init__(self, view: View, grid: View) -> None:
        """Radii are in the pixels of `grid`, which is a small view of the same frame."""
        self._view = view
        people = grid.share_of(Material.BODY, Material.HEAD) * smoothstep(0.5, 0, grid.sky)
        heads = grid.share_of(Material.HEAD)
        # A blur keeps its strength only inside a person who is large in the frame.
        nearness = smoothstep(0.3, 0.7, dilated(blurred(people, 9), 16))
        # The wide blur reaches the body under a large head. The narrow one covers a small head.
        around_large_head = np.minimum(4 * blurred(heads, 40), 1)
        around_any_head = blurred(dilated(heads, 6), 8)
        near_head = np.maximum(around_large_head, around_any_head)
        inside = smoothstep(0.25, 0.9, blurred(people, 1.2))
        self._strength = mix(ON_DISTANT_PEOPLE, 1, nearness) * mix(ON_BODIES, 1, near_head) * inside

        # Nothing near the outline may be brighter than what is further in. So neither a mistake in
        # the mask nor the old sky between strands of hair leaves a halo.
        head_size = math.sqrt(np.count_nonzero(heads > 0.5))
        fringe = min(max(FRINGE * head_size, LEAST_FRINGE), WIDEST_FRINGE)
        core = smoothstep(0.8, 0.98, blurred(people, fringe))
        inner_brightness = filled(luminance(grid.colors()), core + 0.001 * people, 6)
        self._brightness_limit = mix(inner_brightness, 1, core) + 0.01

    def added_to(self, light: Planes, rows: slice, colors: Planes) -> Planes:
        """Return the night's `light` in some rows, with the people lit. `colors` is the photo."""
        excess = luminance(colors) / self._view.sampled(self._brightness_limit, rows)
        daylight = np.square(colors / np.maximum(excess * np.sqrt(excess), 1))
        portrait = daylight * PORTRAIT_LIGHT / (1 + COMPRESSION * luminance(daylight))
        # The lamp replaces the sky's light, which would turn pale skin blue.
        return mix(light, portrait, self._view.sampled(self._strength, rows))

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

# These lengths are in the grid's pixels.
LEAST_FRINGE = 1.5
WIDEST_FRINGE = 10
NEARNESS_BLUR = 9  # Only a person who is large in the frame keeps full strength in this blur.
NEARNESS_REACH = 16
LARGE_HEAD_BLUR = 40  # This reaches the body under a large head.
SMALL_HEAD_REACH = 6
SMALL_HEAD_BLUR = 8
OUTLINE_BLUR = 1.2
BRIGHTNESS_CELL = 6

LARGE_HEAD_GAIN = 4  # This restores the strength that the wide blur takes away.
# Each pair holds the blurred shares of people at which a weight starts to rise, and reaches 1.
NEAR_SHARES = (0.3, 0.7)
INSIDE_SHARES = (0.25, 0.9)
CORE_SHARES = (0.8, 0.98)
FRINGE_WEIGHT = 0.001  # A person who is too thin to have a core still gets a brightness.
LEAST_BRIGHTNESS_LIMIT = 0.01  # The photo's brightness is divided by the limit.


class PortraitLight:
    def __init__(self, view: View, grid: View) -> None:
        """Radii are in the pixels of `grid`, which is a small view of the same frame."""
        self._view = view
        people = grid.share_of(Material.BODY, Material.HEAD) * smoothstep(0.5, 0, grid.sky)
        heads = grid.share_of(Material.HEAD)
        bulk = dilated(blurred(people, NEARNESS_BLUR), NEARNESS_REACH)
        nearness = smoothstep(*NEAR_SHARES, bulk)
        around_large_head = np.minimum(LARGE_HEAD_GAIN * blurred(heads, LARGE_HEAD_BLUR), 1)
        around_any_head = blurred(dilated(heads, SMALL_HEAD_REACH), SMALL_HEAD_BLUR)
        near_head = np.maximum(around_large_head, around_any_head)
        inside = smoothstep(*INSIDE_SHARES, blurred(people, OUTLINE_BLUR))
        self._strength = mix(ON_DISTANT_PEOPLE, 1, nearness) * mix(ON_BODIES, 1, near_head) * inside

        # Nothing near the outline may be brighter than what is further in. So neither a mistake in
        # the mask nor the old sky between strands of hair leaves a halo.
        head_size = math.sqrt(np.count_nonzero(heads > 0.5))
        fringe = min(max(FRINGE * head_size, LEAST_FRINGE), WIDEST_FRINGE)
        core = smoothstep(*CORE_SHARES, blurred(people, fringe))
        trust = core + FRINGE_WEIGHT * people
        inner_brightness = filled(luminance(grid.colors()), trust, BRIGHTNESS_CELL)
        self._brightness_limit = mix(inner_brightness, 1, core) + LEAST_BRIGHTNESS_LIMIT

    def added_to(self, light: Planes, rows: slice, colors: Planes) -> Planes:
        """Return the night's `light` in some rows, with the people lit. `colors` is the photo."""
        excess = luminance(colors) / self._view.sampled(self._brightness_limit, rows)
        daylight = np.square(colors / np.maximum(excess * np.sqrt(excess), 1))
        portrait = daylight * PORTRAIT_LIGHT / (1 + COMPRESSION * luminance(daylight))
        # The lamp replaces the sky's light, which would turn pale skin blue.
        return mix(light, portrait, self._view.sampled(self._strength, rows))

"""The edge of the sky at the photo's full size, where twigs and hair cover parts of pixels."""

from __future__ import annotations

import numpy as np

from fireworks_render.photo.filters import (
    Planes,
    blurred,
    dilated,
    distance,
    dot,
    eroded,
    filled,
    luminance,
    mix,
    resized,
    smoothstep,
)
from fireworks_render.photo.mask import Material
from fireworks_render.photo.model.encoder import PATCH_SIDE

# Colour begins to decide a pixel when the sky and the land differ by the first distance, and
# decides it alone from the second.
DISTINCT_COLORS = (0.055, 0.14)
# On the way from the land's colour to the sky's, a pixel is all land until the first share, and all
# sky from the second. The margins absorb noise.
ALL_LAND = 0.2
ALL_SKY = 0.9


def fine_sky(colors: Planes, small: Planes, sky: Planes, coarse: Planes) -> Planes:
    """The share of sky in each pixel: where its colour lies between the sky's and the land's."""
    shape = colors.shape[1:]
    sure_sky = eroded(smoothstep(0.7, 0.95, sky))
    if not sure_sky.any():
        return np.zeros(shape, np.float32)
    # Twigs only darken the sky, so its brightest pixels are the purest.
    brightness = luminance(small)
    purity = smoothstep(0.06, 0, dilated(brightness * sure_sky, 2) - brightness)
    sky_color = filled(small, sure_sky * (purity + 0.01), 2)
    contrast = distance(small, sky_color)
    # Likewise, the land's purest pixels are those that differ most from the sky.
    is_land = smoothstep(0.4, 0.1, sky)
    land_purity = np.square(np.square(contrast / (dilated(contrast * is_land, 2) + 0.01)))
    land_color = filled(small, is_land * land_purity, 2)

    span = sky_color - land_color
    slope = span / (dot(span, span) + 1e-5)
    position = dot(colors, resized(slope, shape)) - resized(dot(land_color, slope), shape)
    by_color = np.clip((position - ALL_LAND) / (ALL_SKY - ALL_LAND), 0, 1)
    by_shape = smoothstep(0.3, 0.7, resized(blurred(sky, 1), shape))
    is_distinct = smoothstep(*DISTINCT_COLORS, distance(sky_color, land_color))
    share = mix(by_shape, by_color, resized(is_distinct, shape))

    # Far from any edge, the colours of clouds and of walls must not count.
    foliage = smoothstep(0.02, 0.15, blurred(coarse[Material.OTHER], PATCH_SIDE / 2))
    near_land = np.maximum(dilated(smoothstep(0.7, 0.4, sky), 2), foliage)
    gaps = _gaps_in_trees(brightness, contrast, sky, coarse)
    near_sky = dilated(np.maximum(smoothstep(0.2, 0.5, sky), gaps), 2)
    share = np.maximum(share, resized(1 - near_land, shape))
    return np.asarray(np.minimum(share, resized(near_sky, shape)))


def _gaps_in_trees(brightness: Planes, contrast: Planes, sky: Planes, coarse: Planes) -> Planes:
    """The network overlooks small gaps. `contrast` is the distance from the sky's colour."""
    has_sky_color = smoothstep(0.12, 0.06, contrast)
    is_brightest = smoothstep(0.14, 0.06, dilated(brightness, 5) - brightness)
    is_among_leaves = smoothstep(0.2, 0.4, eroded(dilated(contrast, 5), 3))
    is_in_tree = smoothstep(0.6, 0.9, coarse[Material.OTHER] + coarse[Material.SKY])
    is_near_sky = smoothstep(0.02, 0.08, blurred(sky, 2.5 * PATCH_SIDE))
    is_possible = smoothstep(0.001, 0.005, coarse[Material.SKY])
    looks_like_gap = has_sky_color * is_brightest * is_among_leaves
    return np.asarray(looks_like_gap * is_in_tree * is_near_sky * is_possible)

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

# If the colours of sky and land are closer than the first distance, only the outline is used.
# If they are further apart than the second, only the pixel's colour is used.
DISTINCT_COLORS = (0.055, 0.14)
# On a scale from the land's colour (0) to the sky's (1), a pixel is all land below ALL_LAND, and
# all sky above ALL_SKY. The margins absorb noise.
ALL_LAND = 0.2
ALL_SKY = 0.9

# Each ramp is a pair of values: a weight is 0 at the first, and rises smoothly to 1 at the second.
# These ramps apply to the probability of sky.
SURE_SKY_RAMP = (0.7, 0.95)
SURE_LAND_RAMP = (0.4, 0.1)
OUTLINE_RAMP = (0.3, 0.7)
POSSIBLE_LAND_RAMP = (0.7, 0.4)
POSSIBLE_SKY_RAMP = (0.2, 0.5)
PURITY_RAMP = (0.06, 0)  # This applies to how much darker a pixel is than the brightest sky nearby.
FOLIAGE_RAMP = (0.02, 0.15)  # This applies to the probability of Material.OTHER nearby.
NEARBY_PX = 2
SMALL_WEIGHT = 0.01  # This is added to keep a weight or a divisor above 0.
LEAST_SQUARED_DISTANCE = 1e-5


def fine_sky(colors: Planes, small: Planes, sky: Planes, coarse: Planes) -> Planes:
    """Return each pixel's share of sky, by where its colour lies between land and sky.

    `colors` is the photo, and `small` is a reduced copy. `sky` is the probability of sky in that
    copy, and `coarse` is the network's probability of each material.
    """
    shape = colors.shape[1:]
    sure_sky = eroded(smoothstep(*SURE_SKY_RAMP, sky))
    if not sure_sky.any():
        return np.zeros(shape, np.float32)
    # Twigs only darken the sky, so its brightest pixels are the purest.
    brightness = luminance(small)
    purity = smoothstep(*PURITY_RAMP, dilated(brightness * sure_sky, NEARBY_PX) - brightness)
    sky_color = filled(small, sure_sky * (purity + SMALL_WEIGHT), NEARBY_PX)
    contrast = distance(small, sky_color)
    # Likewise, the land's purest pixels are those that differ most from the sky.
    is_land = smoothstep(*SURE_LAND_RAMP, sky)
    strongest_contrast = dilated(contrast * is_land, NEARBY_PX) + SMALL_WEIGHT
    land_purity = np.square(np.square(contrast / strongest_contrast))
    land_color = filled(small, is_land * land_purity, NEARBY_PX)

    # Project each colour onto the line from the land's colour (0) to the sky's colour (1).
    span = sky_color - land_color
    slope = span / (dot(span, span) + LEAST_SQUARED_DISTANCE)
    position = dot(colors, resized(slope, shape)) - resized(dot(land_color, slope), shape)
    by_color = np.clip((position - ALL_LAND) / (ALL_SKY - ALL_LAND), 0, 1)
    by_shape = smoothstep(*OUTLINE_RAMP, resized(blurred(sky, 1), shape))
    is_distinct = smoothstep(*DISTINCT_COLORS, distance(sky_color, land_color))
    share = mix(by_shape, by_color, resized(is_distinct, shape))

    # Far from any edge, the colours of clouds and of walls must not count.
    foliage = smoothstep(*FOLIAGE_RAMP, blurred(coarse[Material.OTHER], PATCH_SIDE / 2))
    near_land = np.maximum(dilated(smoothstep(*POSSIBLE_LAND_RAMP, sky), NEARBY_PX), foliage)
    gaps = _gaps_in_trees(brightness, contrast, sky, coarse)
    near_sky = dilated(np.maximum(smoothstep(*POSSIBLE_SKY_RAMP, sky), gaps), NEARBY_PX)
    share = np.maximum(share, resized(1 - near_land, shape))
    return np.asarray(np.minimum(share, resized(near_sky, shape)))


def _gaps_in_trees(brightness: Planes, contrast: Planes, sky: Planes, coarse: Planes) -> Planes:
    """Find small gaps of sky among leaves, which the network overlooks.

    `contrast` is the distance from the sky's colour. Each test below gives a weight from 0 to 1,
    which rises between its two thresholds.
    """
    has_sky_color = smoothstep(0.12, 0.06, contrast)
    is_brightest = smoothstep(0.14, 0.06, dilated(brightness, 5) - brightness)
    is_among_leaves = smoothstep(0.2, 0.4, eroded(dilated(contrast, 5), 3))
    is_in_tree = smoothstep(0.6, 0.9, coarse[Material.OTHER] + coarse[Material.SKY])
    is_near_sky = smoothstep(0.02, 0.08, blurred(sky, 2.5 * PATCH_SIDE))
    is_possible = smoothstep(0.001, 0.005, coarse[Material.SKY])
    looks_like_gap = has_sky_color * is_brightest * is_among_leaves
    return np.asarray(looks_like_gap * is_in_tree * is_near_sky * is_possible)

"""The sky of a place: glows along the horizon, clouds that they light, and stars."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from fireworks_render.grids.resampling import enlarged
from fireworks_render.kernels.arithmetic import decay
from fireworks_render.randomness import Rng
from fireworks_render.scenery.fractal_noise import noise
from fireworks_render.scenery.profiles import Array, along, ease
from fireworks_render.scenery.randoms import Randoms
from fireworks_render.scenery.raster.exposure import bands, displayed, dither, light_of
from fireworks_render.scenery.stars import SkyStars, add_stars
from fireworks_render.scenery.viewport import USUAL_SKY, Canvas, Viewport

CELL = 4  # Units between the points at which the sky is worked out.
STARS_FADE_IN = (40, 420)  # Units above the horizon. Thick air hides the lowest stars.
# A glow's profile is smoothed by averaging it over these shifts, or its corners would show as rays.
PROFILE_SHIFTS = [step / 50 for step in range(-4, 5)]

CLOUD_HORIZON = 70  # Units. The clouds' vanishing line lies this far below the land's horizon.
CLOUD_ALTITUDE = 400  # Units
CLOUD_SLANT = 0.25  # The seed tilts the streaks by up to this gradient.
CLOUD_ROUGHNESS = 0.64
# A cloud is lit from below. It is brighter where it is denser than the cloud that lies
# CLOUD_LIGHT_OFFSET further away, and CLOUD_RELIEF scales that difference.
CLOUD_LIGHT_OFFSET = 0.1
CLOUD_RELIEF = 0.9
CLOUD_LIGHT_RANGE = (0.4, 2)

STAR_RADIUS = 1.5  # Units
STAR_LEVEL = 16  # The display levels that a typical star adds.
STAR_BRIGHTNESS_SPREAD = 0.65  # The standard deviation of a random factor.


class NightSky(NamedTuple):
    """The sky on a coarse grid."""

    light: Array  # Linear light, as [channel, row, column].
    clear: Array  # The share of a star's light that shows.
    cell: int  # The side of a cell, in pixels.


def light_the_sky(recipe: Mapping[str, Any], view: Viewport, canvas: Canvas, rng: Rng) -> NightSky:
    cell = max(round(CELL * canvas.pixels_per_unit), 1)

    def cell_centers(pixels: int) -> Array:
        return (np.arange(math.ceil(pixels / cell)) + 0.5) * cell / canvas.pixels_per_unit

    x = cell_centers(canvas.width)
    y = cell_centers(canvas.height)
    across = view.turned(x / view.sky.width)
    # A tall frame's glow climbs higher, or most of its sky would be blank.
    stretch = math.sqrt(view.sky.horizon / USUAL_SKY)
    height = np.maximum(view.sky.horizon - y, 0)[:, None] / stretch
    light = _glows(recipe["glows"], across, height)
    clear = ease(*STARS_FADE_IN, height) * np.ones(len(x))
    for index, deck in enumerate(recipe.get("clouds", ())):
        cover, light_factor = _cloud(deck, x - view.sky.width / 2, height, rng.of("cloud", index))
        light += (_glows(deck["glows"], across, height) * light_factor - light) * cover
        clear *= np.maximum(1 - 2 * cover, 0)  # Half cover is enough to hide the stars.
    return NightSky(light.astype(np.float32), clear, cell)


def sky_levels(sky: NightSky, stars: int, canvas: Canvas, rng: Rng) -> Array:
    width, height, pixels_per_unit = canvas
    grid = displayed(sky.light)
    dither_noise = dither(height, width)
    levels = np.empty((3, height, width), np.uint8)
    for rows, band in bands(height):
        levels[:, band] = enlarged(grid, sky.cell, rows, width) + dither_noise[band]
    _add_stars(levels, sky, Randoms(rng.of("stars"), stars), pixels_per_unit)
    return levels


def _glows(glows: list[Mapping[str, Any]], across: Array, height: Array) -> Array:
    """Add up glows. Each has its `color` on the horizon, times its `profile` across the frame.

    A glow falls by a factor of e at the height `reach`. If it has the key `above`, it also fades
    out below that height, as blue does in thick air.
    """
    light = np.zeros((3, len(height), len(across)), np.float32)
    for glow in glows:
        copies = [along(glow.get("profile", 1), across + shift) for shift in PROFILE_SHIFTS]
        profile = sum(copies) / len(copies)
        fading = decay(height / glow["reach"])
        if "above" in glow:
            fading *= 1 - decay(height / glow["above"])
        strength = (fading * profile).astype(np.float32)
        light += light_of(glow["color"]).astype(np.float32)[:, None, None] * strength
    return light


def _cloud(deck: Mapping[str, Any], x: Array, height: Array, rng: Rng) -> tuple[Array, Array]:
    """Return how much of the sky a flat deck of cloud covers, and a factor on the deck's light."""
    # The square root softens the perspective, which would make the far clouds too fine.
    distance = np.sqrt(CLOUD_ALTITUDE / (height + CLOUD_HORIZON))
    deck_x = x * distance / deck["size"]
    slant = rng.between(-CLOUD_SLANT, CLOUD_SLANT, "slant")
    deck_y = distance * deck["streaks"] + deck_x * slant
    density = noise(deck_x, deck_y, rng, octaves=7, gain=CLOUD_ROUGHNESS)
    threshold = 1 - 2 * deck["cover"]  # Cloud shows where the noise, from -1 to 1, exceeds this.
    cover = ease(threshold, threshold + deck["soft"], density) * np.float32(deck["opacity"])

    # Half the resolution is enough for the shading.
    further_y = deck_y[::2, ::2] + CLOUD_LIGHT_OFFSET
    coarse = noise(deck_x[::2, ::2], further_y, rng, octaves=4, gain=CLOUD_ROUGHNESS)
    rows, columns = density.shape
    further = enlarged(coarse[None], 2, range(rows), columns)[0]
    return cover, np.clip(1 + CLOUD_RELIEF * (density - further), *CLOUD_LIGHT_RANGE)


def _add_stars(levels: Array, sky: NightSky, randoms: Randoms, pixels_per_unit: float) -> None:
    _, height, width = levels.shape
    x = randoms.between(0, width, "x")
    y = randoms.between(0, height, "y")
    # A star is drawn at least a pixel wide, and is made fainter to make up for it.
    true_radius = STAR_RADIUS * pixels_per_unit
    radius = max(true_radius, 1)
    peak = STAR_LEVEL * randoms.factor(STAR_BRIGHTNESS_SPREAD, "level") * true_radius / radius
    peak *= sky.clear[(y / sky.cell).astype(int), (x / sky.cell).astype(int)]
    add_stars(levels, SkyStars(x, y, np.full(len(x), radius), peak))

"""The sky of a place: glows along the horizon, clouds that they light, and stars."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from fireworks_render.kernels.arithmetic import decay
from fireworks_render.randomness import Rng
from fireworks_render.scenery.fractal_noise import noise
from fireworks_render.scenery.profiles import Array, along, ease
from fireworks_render.scenery.randoms import Randoms
from fireworks_render.scenery.raster.exposure import bands, displayed, dither, light_of
from fireworks_render.scenery.raster.resampling import enlarged
from fireworks_render.scenery.viewport import USUAL_SKY, Canvas, Viewport

CELL = 4  # Units between the points at which the sky is worked out.
CLOUD_HORIZON = 70  # Units. The cloud deck's own horizon lies this far below ours.
STAR_RADIUS = 1.5  # Units


class NightSky(NamedTuple):
    light: Array  # Linear, on a grid.
    clear: Array  # How much of a star shows, on the same grid.
    cell: int  # Pixels


def light_the_sky(recipe: Mapping[str, Any], view: Viewport, canvas: Canvas, rng: Rng) -> NightSky:
    *size, pixels_per_unit = canvas
    cell = max(round(CELL * pixels_per_unit), 1)
    x, y = ((np.arange(-(-side // cell)) + 0.5) * cell / pixels_per_unit for side in size)
    across = view.turned(x / view.sky.width)
    # A tall frame's glow climbs higher, or most of its sky would be blank.
    stretch = math.sqrt(view.sky.horizon / USUAL_SKY)
    height = np.maximum(view.sky.horizon - y, 0)[:, None] / stretch
    light = _glows(recipe["glows"], across, height)
    clear = ease(40, 420, height) * np.ones(len(x))
    for index, deck in enumerate(recipe.get("clouds", ())):
        cover, lit = _cloud(deck, x - view.sky.width / 2, height, rng.of("cloud", index))
        light += (_glows(deck["glows"], across, height) * lit - light) * cover
        clear *= np.maximum(1 - 2 * cover, 0)
    return NightSky(light.astype(np.float32), clear, cell)


def sky_levels(sky: NightSky, stars: int, canvas: Canvas, rng: Rng) -> Array:
    width, height, pixels_per_unit = canvas
    grid, noise = displayed(sky.light), dither(height, width)
    levels = np.empty((3, height, width), np.uint8)
    for rows, band in bands(height):
        levels[:, band] = enlarged(grid, sky.cell, rows, width) + noise[band]
    _add_stars(levels, sky, Randoms(rng.of("stars"), stars), pixels_per_unit)
    return levels


def _glows(glows: list[Mapping[str, Any]], across: Array, height: Array) -> Array:
    """Each is `color` on the horizon, times its `profile` across, and fades by e at `reach`.

    One that is `above` a height dies away below it, as blue does in thick air.
    """
    light = np.zeros((3, len(height), len(across)), np.float32)
    for glow in glows:
        # Averaging shifted copies rounds the profile's corners, which would show as rays.
        profile = sum(along(glow.get("profile", 1), across + shift / 50) for shift in range(-4, 5))
        fading = decay(height / glow["reach"])
        if "above" in glow:
            fading *= 1 - decay(height / glow["above"])
        strength = (fading * (profile / 9)).astype(np.float32)
        light += light_of(glow["color"]).astype(np.float32)[:, None, None] * strength
    return light


def _cloud(deck: Mapping[str, Any], x: Array, height: Array, rng: Rng) -> tuple[Array, Array]:
    """The cover of a flat deck in perspective, and a factor on its light, which is from below."""
    distance = 400 / (height + CLOUD_HORIZON)
    u, v = x * np.sqrt(distance) / deck["size"], np.sqrt(distance) * deck["streaks"]
    v = v + u * rng.between(-0.25, 0.25, "slant")
    density = noise(u, v, rng, 7, gain=0.64)
    start = 1 - 2 * deck["cover"]
    cover = ease(start, start + deck["soft"], density) * np.float32(deck["opacity"])
    coarse = noise(u[::2, ::2], v[::2, ::2] + 0.1, rng, 4, gain=0.64)
    below = enlarged(coarse[None], 2, range(len(u)), u.shape[1])[0]
    return cover, np.clip(1 + 0.9 * (density - below), 0.4, 2)


def _add_stars(levels: Array, sky: NightSky, randoms: Randoms, pixels_per_unit: float) -> None:
    _, height, width = levels.shape
    x, y = randoms.between(0, width, "x"), randoms.between(0, height, "y")
    radius = max(STAR_RADIUS * pixels_per_unit, 1)
    peak = 16 * randoms.factor(0.65, "level") * STAR_RADIUS * pixels_per_unit / radius
    peak *= sky.clear[(y / sky.cell).astype(int), (x / sky.cell).astype(int)]
    reach = math.ceil(radius)
    for step_y, step_x in np.ndindex(2 * reach + 1, 2 * reach + 1):
        column, row = x.astype(int) + step_x - reach, y.astype(int) + step_y - reach
        off_x, off_y = (column + 0.5 - x) / radius, (row + 0.5 - y) / radius
        level = peak * np.maximum(1 - off_x * off_x - off_y * off_y, 0)
        shown = (column >= 0) & (column < width) & (row >= 0) & (row < height)
        at = (slice(None), row[shown], column[shown])
        levels[at] = np.minimum(levels[at] + level[shown], 255)

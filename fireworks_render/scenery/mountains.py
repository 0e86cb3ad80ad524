"""Ranges of mountains: ridged heights with snow, rock and forest, lit from one side."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from fireworks_render.kernels.arithmetic import decay
from fireworks_render.scenery.fractal_noise import noise
from fireworks_render.scenery.populate import chosen
from fireworks_render.scenery.profiles import Array, along, ease
from fireworks_render.scenery.raster.exposure import light_of
from fireworks_render.scenery.raster.relief import Relief
from fireworks_render.scenery.shapes import Atmosphere
from fireworks_render.scenery.viewport import Viewport
from fireworks_render.show.rng import Rng

CELL = 1.8  # Units between columns.
WIDEST = 4000  # Units. A wider frame has wider cells, to bound the memory.
STEP = 4.2  # Units between steps away from the camera.
RUN = 2.0  # A range's depth, in heights.
MOON = (0.86, 0.22, 0.46)  # The way to it: sideways, toward the camera, and up.
CRAGS = 0.45  # The height of each finer octave of ridges, as a share of the last.
FOOTHILLS = 45  # Units of ridges that even the lowest part of a range has.
ROCK, FOREST = 0.11, 0.02  # Their shades, where snow is 1.


def raise_ranges(
    ranges: Sequence[Mapping[str, Any]], view: Viewport, air: Atmosphere, rng: Rng
) -> Relief:
    """The ranges are listed from far to near."""
    cell = CELL * max(view.sky.width / WIDEST, 1)
    parts = [_range(view, air, cell, own, **recipe) for recipe, own in chosen(ranges, rng)]
    heights, paints = zip(*reversed(parts), strict=True)
    return Relief(view.sky.horizon - np.concatenate(heights), np.concatenate(paints, 1), cell)


def _range(
    view: Viewport,
    air: Atmosphere,
    cell: float,
    rng: Rng,
    *,
    profile: list[float],
    size: float,
    haze: float,
    moon: str,
    snow_line: float,
) -> tuple[Array, Array]:
    """`profile` gives its heights across the frame, and `size` is the distance between peaks."""
    tallest = max(profile) * view.zoom()
    x = np.arange(view.sky.width / cell + 2, dtype=np.float32) * cell
    z = np.arange(0, RUN * tallest, STEP, dtype=np.float32)[:, None]
    u, v = x / (size * view.zoom()), z / (size * view.zoom())
    crests = noise(u, 0.8 * v, rng, 7, gain=CRAGS, ridged=True)
    skyline = along(profile, view.turned(x / view.sky.width)) * view.zoom()
    rise = z / z[-1]
    rise = np.minimum(1.2 * rise, 2.6 - 1.85 * rise)  # The crest comes before the grid's end.
    height = skyline.astype(np.float32) * rise * (0.5 + 0.72 * crests)
    height += FOOTHILLS * rise * (crests - 0.3)

    away, sideways = np.gradient(height, STEP, cell)
    upward = 1 / np.sqrt(1 + away * away + sideways * sideways)
    side = 1 if view.flipped else -1
    facing = np.maximum((MOON[2] - side * MOON[0] * sideways + MOON[1] * away) * upward, 0)
    moonlight = facing * _unshaded(height[:, ::side], MOON[2] / MOON[0] * cell)[:, ::side]

    patches = noise(x / 16, z / 40, rng.of("patches"), 3, gain=0.95)
    snow = ease(0.55, 0.78, upward + 0.12 * patches + 0.1 * height / tallest)
    trees = noise(x / 2.6, z / 9, rng.of("trees"), 1)
    bare = ease(
        -0.1, 0.14, height / tallest - snow_line + 0.13 * (patches + trees) - 0.45 * (crests - 0.5)
    )
    shade = FOREST + (ROCK + (1 - ROCK) * snow - FOREST) * bare

    veil = haze + (1 - haze) * 0.5 * haze * decay(height * (4 / tallest))
    shade *= 1 - veil
    paint = np.empty((4, *height.shape), np.float32)
    for channel, (direct, ambient, mist) in enumerate(
        zip(light_of(moon).tolist(), air.ambient.tolist(), air.haze.tolist(), strict=True)
    ):
        paint[channel] = shade * (direct * moonlight + ambient * upward) + mist * veil
    paint[3] = 0.45 * shade * (0.3 + np.clip(away * upward, 0, 1))  # They are far from the bursts.
    return height, paint


def _unshaded(height: Array, drop: float) -> Array:
    """0 in the shadow of what lies further along a row. A ray falls by `drop` in each cell."""
    above_ray = height - np.arange(height.shape[1], dtype=np.float32) * drop
    shadow = np.maximum.accumulate(above_ray[:, ::-1], axis=1)[:, ::-1]
    return np.asarray(1 - ease(0, 5, shadow - above_ray))

"""Ranges of mountains: ridged heights with snow, rock and forest, lit from one side."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from fireworks_render.kernels.arithmetic import decay
from fireworks_render.randomness import Rng
from fireworks_render.scenery.fractal_noise import noise
from fireworks_render.scenery.populate import chosen
from fireworks_render.scenery.profiles import Array, along, ease
from fireworks_render.scenery.raster.relief import Relief
from fireworks_render.scenery.shapes import Atmosphere
from fireworks_render.scenery.viewport import Viewport

CELL = 1.8  # Units between columns.
WIDEST = 4000  # Units. A wider frame has wider cells, to bound the memory.
NARROWEST = 1450  # Units across a profile.
STEP = 3.0  # Units between steps away from the camera.
RUN = 2.0  # A range's depth, in heights.
MOON = (0.86, 0.22, 0.46)  # The way to it: sideways, toward the camera, and up.
CRAGS = 0.45  # The height of each finer octave of ridges, as a share of the last.
FOOTHILLS = 45  # Units of ridges that even the lowest part of a range has.
SPUR_WIDTH, SPUR_LENGTH, SPUR_HEIGHT = 120, 420, 0.13  # Units, and a share of the skyline.
ROCK, FOREST, FROSTED = 0.12, 0.025, 0.09  # Shades, where snow is 1. The last is of snowy trees.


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
    moon: float,
    snow_line: float,
) -> tuple[Array, Array]:
    """`profile` gives its heights across the frame, and `size` is the distance between peaks."""
    tallest = max(profile) * view.zoom()
    x = np.arange(view.sky.width / cell + 2, dtype=np.float32) * cell
    z = np.arange(0, RUN * tallest, STEP, dtype=np.float32)[:, None]
    u, v = x / (size * view.zoom()), z / (size * view.zoom())
    crests = noise(u, 0.8 * v, rng, 7, gain=CRAGS, ridged=True)
    # A narrow frame shows the middle of the profile, since all of it would be too steep.
    share = 0.5 + (x - view.sky.width / 2) / max(view.sky.width, NARROWEST)
    skyline = along(profile, view.turned(share)) * view.zoom()
    rise = z / z[-1]
    rise = np.minimum(1.2 * rise, 2.6 - 1.85 * rise)  # The crest comes before the grid's end.
    # Spurs and gullies run down toward us, and fan out from each crest.
    across = (x + 1.6 * SPUR_WIDTH * crests) / (SPUR_WIDTH * view.zoom())
    spurs = noise(across, z / (SPUR_LENGTH * view.zoom()), rng.of("spurs"), 5, ridged=True) - 0.5
    height = skyline.astype(np.float32) * rise * (0.5 + 0.72 * crests + SPUR_HEIGHT * spurs)
    height += FOOTHILLS * rise * (crests - 0.3)

    away, sideways = np.gradient(height, STEP, cell)
    upward = 1 / np.sqrt(1 + away * away + sideways * sideways)
    side = 1 if view.flipped else -1
    facing = np.maximum((MOON[2] - side * MOON[0] * sideways + MOON[1] * away) * upward, 0)
    moonlight = facing * _unshaded(height[:, ::side], MOON[2] / MOON[0] * cell)[:, ::side]
    clouds = noise(x / 520, height / 210, rng.of("cloud shadows"), 3)
    moonlight *= 0.25 + 0.75 * ease(-0.6, 0.5, clouds)

    # Rock shows in tilted beds, on what is steep. Snow fills the gullies, far down into the forest.
    beds = noise(x / 17, (height + 0.4 * x) / 9, rng.of("beds"), 3, gain=0.9)
    snow = ease(0.62, 0.76, upward + 0.13 * beds + 0.03 * height / tallest - 0.22 * spurs)
    trees = noise(x / 2.1, z / 3.7, rng.of("trees"), 1)
    above_trees = height / tallest - snow_line - 0.3 * spurs - 0.35 * (crests - 0.5)
    bare = ease(-0.09, 0.09, above_trees + 0.045 * beds + 0.06 * trees)
    wooded = FOREST + FROSTED * ease(-0.2, 1, trees + 0.3 * beds - 0.8 * spurs)
    shade = wooded + (ROCK + (1 - ROCK) * snow - wooded) * bare

    veil = haze + (1 - haze) * 0.5 * haze * decay(height * (4 / tallest))
    shade *= 1 - veil
    paint = np.empty((4, *height.shape), np.float32)
    for channel, (direct, ambient, mist) in enumerate(
        zip((moon * air.moon).tolist(), air.ambient.tolist(), air.haze.tolist(), strict=True)
    ):
        paint[channel] = shade * (direct * moonlight + ambient * upward) + mist * veil
    paint[3] = 0.2 * shade * (0.3 + np.clip(away * upward, 0, 1))  # They are far from the bursts.
    return height, paint


def _unshaded(height: Array, drop: float) -> Array:
    """0 in the shadow of what lies further along a row. A ray falls by `drop` in each cell."""
    above_ray = height - np.arange(height.shape[1], dtype=np.float32) * drop
    shadow = np.maximum.accumulate(above_ray[:, ::-1], axis=1)[:, ::-1]
    return np.asarray(1 - ease(0, 5, shadow - above_ray))

"""Ranges of mountains: ridged heights with snow, rock and forest, lit by the moon from one side.

A range is a grid of heights, as [step away from the camera, column]. Lengths are in units.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from fireworks_render.kernels.arithmetic import decay
from fireworks_render.randomness import Rng
from fireworks_render.scenery.fractal_noise import noise
from fireworks_render.scenery.populate import chosen
from fireworks_render.scenery.profiles import Array, along, ease
from fireworks_render.scenery.raster.relief import Relief
from fireworks_render.scenery.shapes import ALBEDO, Atmosphere
from fireworks_render.scenery.viewport import Viewport

COLUMN_WIDTH = 1.8
WIDEST_FRAME = 4000  # A wider frame has wider columns, which limits the memory.
STEP_LENGTH = 3.0
NARROWEST_PROFILE = 1450  # A narrower frame shows only the middle, or it would be too steep.


class Slope:
    """The shape of a range. Heights are shares of the height that its `profile` gives."""

    DEPTH = 2.0  # The grid's depth is this many times the range's height.
    # The ground rises and then falls behind the crest. With `distance` from 0 to 1, its height is
    # the lesser of RISE * distance and FALL_INTERCEPT - FALL * distance.
    RISE = 1.2
    FALL = 1.85
    FALL_INTERCEPT = 2.6
    BASE = 0.5  # The height between crests.
    CREST_HEIGHT = 0.72
    CREST_DEPTH_FREQUENCY = 0.8  # Crests are longer toward the camera than across the frame.
    CREST_ROUGHNESS = (
        0.45  # Each finer octave of crests has this share of the last octave's height.
    )
    FOOTHILL_HEIGHT = 45  # Units. Even the lowest part of a range has ridges.
    FOOTHILL_BASE = 0.3


class Spur:
    """Spurs and gullies run down toward the camera, and fan out from each crest."""

    WIDTH = 120
    LENGTH = 420
    HEIGHT = 0.13  # A share of the profile's height.
    FAN = 1.6  # A crest pushes the spurs sideways by this many spur widths.


class Moon:
    # These three are the components of the direction to the moon.
    SIDEWAYS = 0.86
    TOWARD_CAMERA = 0.22
    UP = 0.46
    SHADOW_EDGE = 5  # A shadow fades in over this height.
    CLOUD_WIDTH = 520
    CLOUD_HEIGHT = 210
    CLOUD_EDGE = (-0.6, 0.5)  # The values of noise under a cloud and in the clear.
    THROUGH_CLOUD = 0.25  # The share of moonlight that a cloud lets through.


class Rockface:
    """Rock shows where the ground is steep, in tilted layers that are called beds."""

    SHADE = 0.12  # The shade of snow is 1.
    BED_WIDTH = 17
    BED_HEIGHT = 9
    BED_TILT = 0.4
    BED_ROUGHNESS = 0.9
    # Snow goes from none to full over this range of levelness, where 0 is a wall and 1 is flat.
    SNOW_EDGE = (0.62, 0.76)
    # These add to the levelness, so that more snow lies on beds, at altitude and in gullies.
    SNOW_ON_BEDS = 0.13
    SNOW_BY_ALTITUDE = 0.03
    SNOW_IN_GULLIES = 0.22


class Forest:
    SHADE = 0.025
    FROST_SHADE = 0.09  # This is added where the trees carry snow.
    FROST_EDGE = (-0.2, 1)
    FROST_ON_BEDS = 0.3
    FROST_IN_GULLIES = 0.8
    TREE_WIDTH = 2.1
    TREE_DEPTH = 3.7
    # The tree line's edge, and how far each feature moves it, in shares of the range's height.
    EDGE = 0.09
    LINE_BY_SPURS = 0.3
    LINE_BY_CRESTS = 0.35
    LINE_BY_BEDS = 0.045
    LINE_BY_TREES = 0.06


VALLEY_HAZE = 0.5  # Valleys have up to this much more haze than peaks.
VALLEY_HAZE_FALLOFF = 4  # The extra haze is exp(-4 * altitude), with the peak at altitude 1.
BURST_ALBEDO = 0.2  # Mountains are far from the bursts.
LEAST_BURST_LIGHT = 0.3  # Even a slope that faces away gets some of the bursts' light.


class MountainRange(NamedTuple):
    """An entry under a place's `ranges`."""

    profile: list[float]  # Its heights across the frame.
    size: float  # The distance between its peaks.
    haze: float
    moon: float  # A factor on the moon's light.
    snow_line: float  # Trees grow up to this share of its height.


class Terrain(NamedTuple):
    x: Array  # One value for each column.
    z: Array  # One value for each step away from the camera.
    height: Array
    tallest: float
    crests: Array  # From 0 in a valley to 1 on a crest.
    spurs: Array  # From -0.5 in a gully to 0.5 on a spur.


class Normals(NamedTuple):
    """The ground's gradient in two directions, and the upward part of its unit normal."""

    away: Array
    sideways: Array
    upward: Array


def raise_ranges(
    ranges: Sequence[Mapping[str, Any]], view: Viewport, air: Atmosphere, rng: Rng
) -> Relief:
    """Build and light the mountain ranges, which are listed from far to near."""
    column_width = COLUMN_WIDTH * max(view.sky.width / WIDEST_FRAME, 1)
    heights: list[Array] = []
    paints: list[Array] = []
    for keys, range_rng in chosen(ranges, rng):
        mountains = MountainRange(**keys)
        terrain = _terrain(mountains, view, column_width, range_rng)
        away, sideways = np.gradient(terrain.height, STEP_LENGTH, column_width)
        normals = Normals(away, sideways, 1 / np.sqrt(1 + away * away + sideways * sideways))
        moonlight = _moonlight(terrain, normals, view.flipped, column_width, range_rng)
        shade = _shade(terrain, normals, mountains.snow_line, range_rng)
        # A relief runs from near to far.
        heights.insert(0, terrain.height)
        paints.insert(0, _paint(mountains, terrain, normals, shade, moonlight, air))
    y = view.sky.horizon - np.concatenate(heights)
    return Relief(y, np.concatenate(paints, axis=1), column_width)


def _terrain(mountains: MountainRange, view: Viewport, column_width: float, rng: Rng) -> Terrain:
    zoom = view.zoom()
    tallest = max(mountains.profile) * zoom
    x = np.arange(view.sky.width / column_width + 2, dtype=np.float32) * column_width
    z = np.arange(0, Slope.DEPTH * tallest, STEP_LENGTH, dtype=np.float32)[:, None]

    peak_spacing = mountains.size * zoom
    crest_z = Slope.CREST_DEPTH_FREQUENCY * (z / peak_spacing)
    crests = noise(
        x / peak_spacing, crest_z, rng, octaves=7, gain=Slope.CREST_ROUGHNESS, ridged=True
    )
    spur_x = (x + Spur.FAN * Spur.WIDTH * crests) / (Spur.WIDTH * zoom)
    spur_z = z / (Spur.LENGTH * zoom)
    spurs = noise(spur_x, spur_z, rng.of("spurs"), octaves=5, ridged=True) - 0.5

    across = 0.5 + (x - view.sky.width / 2) / max(view.sky.width, NARROWEST_PROFILE)
    profile = (along(mountains.profile, view.turned(across)) * zoom).astype(np.float32)
    distance = z / z[-1]
    rise = np.minimum(Slope.RISE * distance, Slope.FALL_INTERCEPT - Slope.FALL * distance)
    height = profile * rise * (Slope.BASE + Slope.CREST_HEIGHT * crests + Spur.HEIGHT * spurs)
    height += Slope.FOOTHILL_HEIGHT * rise * (crests - Slope.FOOTHILL_BASE)
    return Terrain(x, z, height, tallest, crests, spurs)


def _moonlight(
    terrain: Terrain, normals: Normals, flipped: bool, column_width: float, rng: Rng
) -> Array:
    """Return the share of the moon's light that falls on each point."""
    side = 1 if flipped else -1  # 1 puts the moon on the right, and -1 on the left.
    toward_moon = (
        Moon.UP - side * Moon.SIDEWAYS * normals.sideways + Moon.TOWARD_CAMERA * normals.away
    )
    facing = np.maximum(toward_moon * normals.upward, 0)
    ray_slope = Moon.UP / Moon.SIDEWAYS * column_width
    # If the moon is on the left, the columns are reversed for this step.
    unshaded = _out_of_shadow(terrain.height[:, ::side], ray_slope)[:, ::side]

    cloud_x = terrain.x / Moon.CLOUD_WIDTH
    cloud_y = terrain.height / Moon.CLOUD_HEIGHT
    clear = ease(*Moon.CLOUD_EDGE, noise(cloud_x, cloud_y, rng.of("cloud shadows"), octaves=3))
    return np.asarray(facing * unshaded * (Moon.THROUGH_CLOUD + (1 - Moon.THROUGH_CLOUD) * clear))


def _out_of_shadow(height: Array, ray_slope: float) -> Array:
    """Return 0 where higher ground to the right casts a shadow, and 1 in the light.

    A ray toward the moon rises by `ray_slope` in each column.
    """
    above_ray = height - np.arange(height.shape[1], dtype=np.float32) * ray_slope
    highest_to_right = np.maximum.accumulate(above_ray[:, ::-1], axis=1)[:, ::-1]
    return np.asarray(1 - ease(0, Moon.SHADOW_EDGE, highest_to_right - above_ray))


def _shade(terrain: Terrain, normals: Normals, snow_line: float, rng: Rng) -> Array:
    """Return how much light each point reflects, as forest, rock or snow."""
    x, z, height, tallest, crests, spurs = terrain
    altitude = height / tallest
    bed_y = (height + Rockface.BED_TILT * x) / Rockface.BED_HEIGHT
    beds = noise(
        x / Rockface.BED_WIDTH, bed_y, rng.of("beds"), octaves=3, gain=Rockface.BED_ROUGHNESS
    )
    levelness = normals.upward + Rockface.SNOW_ON_BEDS * beds
    levelness += Rockface.SNOW_BY_ALTITUDE * altitude
    levelness -= Rockface.SNOW_IN_GULLIES * spurs
    snow = ease(*Rockface.SNOW_EDGE, levelness)
    bare_shade = Rockface.SHADE + (1 - Rockface.SHADE) * snow

    trees = noise(x / Forest.TREE_WIDTH, z / Forest.TREE_DEPTH, rng.of("trees"), octaves=1)
    frost = trees + Forest.FROST_ON_BEDS * beds - Forest.FROST_IN_GULLIES * spurs
    forest_shade = Forest.SHADE + Forest.FROST_SHADE * ease(*Forest.FROST_EDGE, frost)

    tree_line = snow_line + Forest.LINE_BY_SPURS * spurs
    tree_line += Forest.LINE_BY_CRESTS * (crests - 0.5)
    tree_line -= Forest.LINE_BY_BEDS * beds + Forest.LINE_BY_TREES * trees
    treeless_share = ease(-Forest.EDGE, Forest.EDGE, altitude - tree_line)
    return np.asarray(forest_shade + (bare_shade - forest_shade) * treeless_share)


def _paint(
    mountains: MountainRange,
    terrain: Terrain,
    normals: Normals,
    shade: Array,
    moonlight: Array,
    air: Atmosphere,
) -> Array:
    """Return the red, green, blue and albedo of each point, as seen through the haze."""
    in_valley = decay(terrain.height * (VALLEY_HAZE_FALLOFF / terrain.tallest))
    haze = mountains.haze + (1 - mountains.haze) * VALLEY_HAZE * mountains.haze * in_valley
    shade = shade * (1 - haze)
    paint = np.empty((4, *shade.shape), np.float32)
    for channel in range(3):
        from_moon = float(mountains.moon * air.moon[channel]) * moonlight
        from_sky = float(air.ambient[channel]) * normals.upward
        paint[channel] = shade * (from_moon + from_sky) + float(air.haze[channel]) * haze
    facing_camera = np.clip(normals.away * normals.upward, 0, 1)
    paint[ALBEDO] = BURST_ALBEDO * shade * (LEAST_BURST_LIGHT + facing_camera)
    return paint

"""Colour grading a photo: turning its land to night, or keeping the light of a night photo.

A *level* is a displayed value from 0 to 1. *Light* is its square, which can be added and scaled.
`view` is the photo at the frame's size, and `grid` is a copy of fixed size (see view.py).
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireworks_render.photo.filters import (
    Planes,
    blurred,
    eroded,
    filled,
    luminance,
    mix,
    quantile,
    smoothstep,
)
from fireworks_render.photo.mask import Material
from fireworks_render.photo.night.relighting import (
    NIGHT_SATURATION,
    Lighting,
    NightLight,
    saturated,
)
from fireworks_render.photo.night.surfaces import Surfaces
from fireworks_render.photo.night.view import GRID_SIDE, PhotoSource, View

# The frame is graded this many rows at a time, which needs little memory and is quicker.
BAND_ROWS = 64

# A photo is night already if its sky's level is under this.
NIGHT_SKY = 0.22
# A photo of dusk counts as night too, if its sky and its land are under these levels and its lamps
# are this many times as bright as its sky.
DUSK_SKY = 0.45
DARK_LAND = 0.21
LAMPS_OVER_SKY = 1.8
# A night photo's sky is dimmed to this level, so that the fireworks stand out.
KEPT_SKY_LEVEL = 0.1
# Where sky is added above a photo that keeps its own, the two are blended over this many units.
SEAM_HEIGHT = 120
ADDED_SKY_AT_TOP = 0.6  # The added sky darkens upward to this share.

# An albedo is how much of the bursts' light a surface returns. These are for white surfaces.
BUILDING_ALBEDO = 30
LAND_ALBEDO = 26
HEAD_ALBEDO = 20
# Bursts are behind the land, so they light its rim most. Even a black rim glints.
RIM_ALBEDO = 260
BLACK_RIM_ALBEDO = 40
RIM_WIDTH = 3  # In units.
# The glare of a burst spills this many units over the skyline, and acts like this albedo.
GLARE_WIDTH = 45
GLARE_ALBEDO = 5

LAND_SKY_SHARE = 0.02  # A pixel with less sky than this is measured as land.
LAMP_QUANTILE = 0.995  # The brightness of the lamps is this quantile of the land's red channel.
LEAST_SKY_LEVEL = 1e-3  # This prevents a division by zero.
# Each ramp is a pair of values: a weight is 0 at the first, and rises smoothly to 1 at the second.
PURE_SKY_RAMP = (0.9, 1)  # This applies to a pixel's share of sky.
UNLIT_WATER_RAMP = (0.9, 0.4)  # This applies to the water's level.


class Graded(NamedTuple):
    """Colours are [channel, row, column], and the rest [row, column]. All are premultiplied."""

    color: NDArray[np.uint8]
    alpha: NDArray[np.uint8]
    albedo: NDArray[np.uint8]
    water: NDArray[np.uint8]
    kept_sky: NDArray[np.uint8]  # It is empty unless the photo keeps its sky.


def graded_photo(source: PhotoSource, dither: Planes, lighting: Lighting) -> Graded:
    """Grade a photo. `dither` has the frame's shape, and holds noise that prevents banding."""
    height, width = dither.shape
    view = View(source, width, height)
    scale = GRID_SIDE / min(width, height)
    grid = View(source, round(width * scale), round(height * scale))
    surfaces = Surfaces(view, grid)
    buildings = blurred(grid.share_of(Material.WALL, Material.TOWN), 2)
    rim = blurred(grid.sky, RIM_WIDTH * grid.pixels_per_unit)
    glare = blurred(grid.sky, GLARE_WIDTH * grid.pixels_per_unit)
    black_albedo = BLACK_RIM_ALBEDO * rim + GLARE_ALBEDO * glare
    heads = blurred(grid.share_of(Material.HEAD), 2)
    white_albedo = mix(LAND_ALBEDO, BUILDING_ALBEDO, buildings)
    white_albedo = mix(white_albedo, HEAD_ALBEDO, heads) + RIM_ALBEDO * rim

    is_automatic = lighting.night is None
    is_relit = lighting.night or (is_automatic and not _is_night(grid))
    night = NightLight(view, grid, lighting) if is_relit else None
    kept = None if is_relit else _KeptLight(view, grid, is_dimmed=is_automatic)
    graded = Graded(
        color=np.zeros((3, height, width), np.uint8),
        alpha=_as_bytes((1 - view.sky) * 255 + 0.5),
        albedo=np.zeros((3, height, width), np.uint8),
        water=np.zeros((height, width), np.uint8),
        kept_sky=np.zeros((3, height, width) if kept else 0, np.uint8),
    )
    for first_row in range(0, height, BAND_ROWS):
        rows = slice(first_row, first_row + BAND_ROWS)
        if night and not graded.alpha[rows].any():
            continue
        colors = view.colors(rows)
        reflectance = surfaces.reflectance(rows, colors)
        land_share = (1 - view.sky[rows]) * view.foot_fade[rows]
        water = view.share_of(Material.WATER, rows=rows) * land_share
        if night:
            color = night.levels(rows, colors, reflectance) * land_share
        elif kept:
            color, sky = kept.land_and_sky(rows, colors, water)
            graded.kept_sky[:, rows] = _as_bytes(sky * 255 + dither[rows])
        albedo = saturated(reflectance, NIGHT_SATURATION) * view.sampled(white_albedo, rows)
        albedo += view.sampled(black_albedo, rows)
        graded.color[:, rows] = _as_bytes(color * 255 + dither[rows])
        graded.albedo[:, rows] = _as_bytes(albedo * (land_share - water) + dither[rows])
        graded.water[rows] = _as_bytes(water * 255 + 0.5)
    return graded


def _as_bytes(values: Planes) -> NDArray[np.uint8]:
    return np.asarray(np.clip(values, 0, 255), np.uint8)


def _sky_level(grid: View) -> float:
    photo_rows = slice(grid.rows_above, None)
    is_sky = grid.sky[photo_rows] > 0.5
    return quantile(luminance(grid.colors())[photo_rows][is_sky], 0.5)


def _is_night(grid: View) -> bool:
    sky = _sky_level(grid)
    is_land = grid.sky < LAND_SKY_SHARE
    land = quantile(luminance(grid.colors())[is_land], 0.5)
    lamps = quantile(grid.colors()[0][is_land], LAMP_QUANTILE)
    has_lamps = sky < DUSK_SKY and lamps > LAMPS_OVER_SKY * sky
    return sky < NIGHT_SKY or (land < DARK_LAND and has_lamps)


class _KeptLight:
    """Separates the land from the sky in a photo that keeps its own light."""

    def __init__(self, view: View, grid: View, is_dimmed: bool) -> None:
        self._view = view
        self._dimming = (
            min(KEPT_SKY_LEVEL / (_sky_level(grid) + LEAST_SKY_LEVEL), 1) if is_dimmed else 1
        )
        self._pure_sky = eroded(smoothstep(*PURE_SKY_RAMP, view.sky), 2)
        # The sky is continued behind the land, and more smoothly above the photo.
        self._sky_behind_land = filled(
            grid.colors(), eroded(smoothstep(*PURE_SKY_RAMP, grid.sky), 2), 3
        )
        self._added_sky = blurred(self._sky_behind_land, 2 * SEAM_HEIGHT * grid.pixels_per_unit)

    def land_and_sky(self, rows: slice, colors: Planes, water: Planes) -> tuple[Planes, Planes]:
        """Return the levels of the land, premultiplied, and of the sky."""
        view = self._view
        sky = mix(view.sampled(self._sky_behind_land, rows), colors, self._pure_sky[rows])
        land = np.clip(colors - sky * view.sky[rows], 0, 1 - view.sky[rows]) * view.foot_fade[rows]
        # Water shows the sky, so it is dimmed with it, but not where it shows lamps.
        land *= mix(1, self._dimming, water * smoothstep(*UNLIT_WATER_RAMP, land.max(axis=0)))
        if view.rows_above:
            down = np.arange(view.shape[0], dtype=np.float32)[rows, None]
            darkening = mix(ADDED_SKY_AT_TOP, 1, smoothstep(0, view.rows_above, down))
            seam_end = view.rows_above + SEAM_HEIGHT * view.pixels_per_unit
            photo_share = smoothstep(view.rows_above, seam_end, down)
            sky = mix(view.sampled(self._added_sky, rows) * darkening, sky, photo_share)
        return land, sky * self._dimming

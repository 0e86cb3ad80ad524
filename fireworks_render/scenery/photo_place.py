"""The user's own photo as a landscape: a sky behind the fireworks, and its ground in front."""

from __future__ import annotations

import io
import math
from fractions import Fraction
from pathlib import Path

import numpy as np

from fireworks_render import catalog, photo
from fireworks_render.colors import from_hex
from fireworks_render.kernels.arithmetic import linear
from fireworks_render.kernels.arrays import Bytes
from fireworks_render.photo.cache import CacheEntry
from fireworks_render.photo.filters import quantile, smoothstep
from fireworks_render.photo.framing import FramedPhoto
from fireworks_render.photo.night.grade import Graded, graded_photo
from fireworks_render.photo.night.relighting import Lighting
from fireworks_render.photo.night.view import PhotoSource
from fireworks_render.randomness import Rng
from fireworks_render.scene import Scenery
from fireworks_render.scenery.layers import MIRROR_DEPTH, Landscape, Layer, opaque_layer
from fireworks_render.scenery.night_sky import light_the_sky, sky_levels
from fireworks_render.scenery.populate import Recipe
from fireworks_render.scenery.raster.exposure import dither
from fireworks_render.scenery.viewport import Canvas, Viewport
from fireworks_render.show.sky import Sky
from fireworks_render.source_digest import source_digest

# These hours have skies that are bright enough to show roofs and trees as silhouettes.
HOURS = ("afterglow", "blue")
# The sky is brightest at the bottom of the skyline. This quantile ignores a few deep gaps.
SKYLINE_BOTTOM_QUANTILE = 0.93
HIGHEST_GLOW = 0.3  # This is a y, as a share of the frame.
# Water that a scene adds to a dry photo fades in over this share of the frame's height.
SHORE_SOFTNESS = 0.01


def photo_landscape(framed: FramedPhoto, scenery: Scenery, width: int, height: int) -> Landscape:
    """Paint a plan's `scenery`, which has a photo and its mask."""
    rng = Rng().of(scenery.seed, "photo")
    hour = catalog.read_data("hours.yaml")[rng.pick(HOURS, "hour")]
    red, green, blue, _ = from_hex(hour["ambient"])
    lighting = Lighting(scenery.night, (red, green, blue), scenery.lights, rng)
    ground = _cached_ground(framed, scenery, width, height, lighting)

    sky = None
    if scenery.has_own_sky and ground.kept_sky.size:
        sky = ground.kept_sky
    elif scenery.has_own_sky:
        sky = _night_sky(hour, framed, width, height, rng)
    front = Layer(0, ground.color, ground.alpha, ground.albedo, ground.water)
    if scenery.water is not None and not framed.has_water:
        front = _flooded(front, scenery.horizon)
    landscape = Landscape(behind=() if sky is None else (opaque_layer(sky),), in_front=(front,))
    if scenery.water is None:
        return landscape
    return _with_mirror(landscape, front, sky, round(scenery.horizon * height))


def _cached_ground(
    framed: FramedPhoto, scenery: Scenery, width: int, height: int, lighting: Lighting
) -> Graded:
    def grade() -> bytes:
        assert scenery.photo and scenery.mask
        source = PhotoSource.read(scenery.photo, scenery.mask, framed.crop)
        ground = graded_photo(source, dither(height, width), lighting)
        stored = io.BytesIO()
        for array in ground:
            np.save(stored, array)
        return stored.getvalue()

    method = source_digest(Path(photo.__file__).parent)
    inputs = (framed.digest, framed.crop, width, height, lighting, method)
    with CacheEntry("grounds", ".npy", *inputs).find_or_make(grade).open("rb") as file:
        return Graded(*(np.load(file) for _ in Graded._fields))


def _night_sky(hour: Recipe, framed: FramedPhoto, width: int, height: int, rng: Rng) -> Bytes:
    glow_y = max(quantile(np.array(framed.skyline), SKYLINE_BOTTOM_QUANTILE), HIGHEST_GLOW)
    sky = Sky.shaped(Fraction(width, height), glow_y)
    # An hour's glow is strongest on the right. It is turned to where more sky is open.
    half = len(framed.skyline) // 2
    is_flipped = math.fsum(framed.skyline[:half]) > math.fsum(framed.skyline[half:])
    canvas = Canvas(width, height, height / sky.height)
    night = light_the_sky(hour["sky"], Viewport(sky, is_flipped, nearness=1), canvas, rng)
    return sky_levels(night, hour["sky"].get("stars", 0), canvas, rng)


def _flooded(ground: Layer, horizon: float) -> Layer:
    """Make water of all the ground below the horizon."""
    height = len(ground.alpha)
    down = (np.arange(height, dtype=np.float32)[:, None] + 0.5) / height
    share = smoothstep(horizon, horizon + SHORE_SOFTNESS, down)
    return ground._replace(water=(ground.alpha * share).astype(np.uint8))


def _with_mirror(landscape: Landscape, ground: Layer, sky: Bytes | None, horizon: int) -> Landscape:
    """Add what flat water would show: all that is above the horizon's row, upside down."""
    rows = math.ceil((len(ground.alpha) - horizon) * MIRROR_DEPTH)
    above = np.maximum(horizon - 1 - np.arange(rows), 0)
    open_sky = (255 - ground.alpha[above]).astype(np.float32) / np.float32(255)
    levels = ground.color[:, above].astype(np.float32)
    if sky is None:
        return landscape._replace(mirror=linear(levels / 255), mirror_sky=open_sky)
    return landscape._replace(mirror=linear((levels + sky[:, above] * open_sky) / 255))

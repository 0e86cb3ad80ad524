"""Deciding how a background picture or video, and a foreground, are cropped and dimmed."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from fireworks_render.errors import Problem, SceneError
from fireworks_render.geometry import CENTER, Box, Point, crop_start
from fireworks_render.media.file_cache import cached_by_file
from fireworks_render.scene import Background, Scene
from fireworks_render.scene.model.scenery import HIGHEST_HORIZON
from fireworks_render.show.sky import Sky
from fireworks_render.show.systems.particle_system import ParticleSystem, all_emissions

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# An upright picture has its sky at the top, so by default a crop is centred this far down it.
UPRIGHT_FOCUS = 0.3
ROUNDING_SLACK = 1e-9
USUAL_HORIZON = 0.75  # A crop puts a known horizon this far down the frame.
ASPECT_TOLERANCE = 0.01  # Two aspect ratios that differ by less than this share are taken as equal.

# `dim: auto` darkens the sky to this level out of 255. A red star then keeps 3/4 of its saturation.
BRIGHTEST_SKY = 60
SKY_SHARE = 0.6  # If no horizon is given, this upper share of the frame is taken for sky.
SKY_PERCENTILE = 80  # The sky is measured at this percentile, to ignore lamps and the moon.
SAMPLE_WIDTH = 48  # Pixels.
VIDEO_SAMPLES = 5
VIDEO_SAMPLE_FPS = Fraction(1, 2)
COVER_CELL = 6  # Units. A foreground is sampled this finely to find the words that it hides.


class Foreground(NamedTuple):
    path: Path
    focus: Point
    dim: float = 0.0


def framed(scene: Scene, aspect: Fraction, picture_size: tuple[int, int] | None) -> Scene:
    """Choose the background's focus, and convert a horizon in the picture to one in the frame."""
    if not picture_size:
        return scene
    background = scene.background
    scenery = scene.scenery
    horizon = scenery.horizon if scenery and scenery.follows_picture else None
    # This is the picture's height in frame heights, when the picture is as wide as the frame.
    relative_height = float(aspect / Fraction(*picture_size))
    # `cover` scales a short picture up to the frame, and `contain` scales a tall one down.
    relative_height = (
        max(relative_height, 1) if background.fit == "cover" else min(relative_height, 1)
    )
    focus = background.focus or _default_focus(picture_size, relative_height, horizon)
    scene = replace(scene, background=replace(background, focus=focus))
    if scenery is None or horizon is None:
        return scene

    if relative_height > 1:
        horizon = (horizon - crop_start(focus[1], 1 / relative_height)) * relative_height
    else:
        horizon = 0.5 + (horizon - 0.5) * relative_height
    if horizon < HIGHEST_HORIZON - ROUNDING_SLACK:
        message = (
            "a frame of this shape crops away the picture's sky; use a taller `size`, "
            "or give the background a higher `focus` or `fit: contain`"
        )
        raise SceneError(Problem(message, scene.location_of("scenery")))
    return replace(
        scene, scenery=replace(scenery, horizon=min(horizon, 1.0), follows_picture=False)
    )


def _default_focus(size: tuple[int, int], relative_height: float, horizon: float | None) -> Point:
    width, height = size
    if height <= width:
        return CENTER
    if horizon is None:
        return 0.5, UPRIGHT_FOCUS
    return 0.5, max(horizon - (USUAL_HORIZON - 0.5) / relative_height, 0.0)


def dimming_of(scene: Scene, aspect: Fraction, systems: Sequence[ParticleSystem]) -> float:
    """Return the background's `dim`, measuring it if it is `auto`. Call `framed` first."""
    background = scene.background
    if background.dim is not None:
        return background.dim
    path = background.image or background.video
    emissions = all_emissions(*systems)
    if not (path and any(emission.emitter.blend == "add" for emission in emissions)):
        return 0.0
    size = SAMPLE_WIDTH, max(round(SAMPLE_WIDTH / aspect), 1)
    sky_share = scene.scenery.horizon if scene.scenery else SKY_SHARE
    level = _sky_level(path, background, size, sky_share)
    return round(1 - BRIGHTEST_SKY / max(level, BRIGHTEST_SKY), 2)


@cached_by_file  # Every row of a batch needs the same measurement.
def _sky_level(path: Path, background: Background, size: tuple[int, int], share: float) -> float:
    """Measure the upper `share` of the frame. A video is judged by its brightest sample."""
    import numpy as np

    levels = []
    for planes in _samples(path, background, size):
        sky = planes[:, : max(round(share * size[1]), 1)].astype(np.int32)
        # The level is the mean of two channels. Green measures brightness, and the strongest
        # channel counts too, because a deep blue sky turns a red star pink.
        green = sky[1]
        levels.append(np.percentile(sky.max(axis=0) + green, SKY_PERCENTILE, method="lower") / 2)
    return float(max(levels))


def _samples(path: Path, background: Background, size: tuple[int, int]) -> list[NDArray[np.uint8]]:
    """Return small copies of the background as the frame shows it, as [channel, row, column]."""
    from fireworks_render.media.pictures import fit_picture  # These load NumPy and Pillow.
    from fireworks_render.media.video import Framing, video_frames

    focus = background.focus or CENTER
    if background.video:
        framing = Framing(*size, background.fit, focus=focus)
        with closing(video_frames(path, framing, VIDEO_SAMPLE_FPS, 0, repeat=False)) as frames:
            return list(islice(frames, VIDEO_SAMPLES))
    planes = fit_picture(path, *size, background.fit, focus).transpose(2, 0, 1)
    return [(planes[:3] * (planes[3] / 255)).astype("uint8")]


def foreground_of(scene: Scene, background_size: tuple[int, int] | None) -> Foreground | None:
    """Return the foreground and its focus. Call `framed` first.

    A foreground with the background's shape was probably cut from it, so both are cropped alike.
    """
    if not scene.foreground:
        return None
    from fireworks_render.media.pictures import picture_size  # It loads Pillow.

    if background_size and scene.background.focus:
        ratio = Fraction(*picture_size(scene.foreground)) / Fraction(*background_size)
        if abs(ratio - 1) < ASPECT_TOLERANCE:
            return Foreground(scene.foreground, scene.background.focus)
    return Foreground(scene.foreground, CENTER)


def hidden_share(foreground: Foreground, box: Box, sky: Sky) -> float:
    """Return how much of a box, which is in units, the foreground covers."""
    size = round(sky.width / COVER_CELL), round(sky.height / COVER_CELL)
    alpha = _alpha_of(foreground.path, size, foreground.focus)
    left, top, right, bottom = (max(round(side / COVER_CELL), 0) for side in box)
    part = alpha[top:bottom, left:right]
    return float(part.mean()) / 255 if part.size else 0.0


@cached_by_file
def _alpha_of(path: Path, size: tuple[int, int], focus: Point) -> NDArray[np.uint8]:
    from fireworks_render.media.pictures import fit_picture  # It loads Pillow.

    return fit_picture(path, *size, "cover", focus)[..., 3]

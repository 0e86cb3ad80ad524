"""Planning over the user's own photo: its mask, its crop, its horizon and its water."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from fireworks_render.errors import MediaError, Problem, SceneError, blaming, log
from fireworks_render.scene import Scene
from fireworks_render.scene.model.scenery import USUAL_ROUGHNESS

if TYPE_CHECKING:
    from fireworks_render.photo.framing import FramedPhoto

# Smoke and glow make the fireworks look like part of a photo, so their defaults are higher there.
PHOTO_SMOKE = 1.7
PHOTO_GLOW = 1.2

NOT_ANALYSED = (
    "%s was not analysed, because `check` does not look for the sky in a new photo. "
    "To find out whether it has enough sky, run `fwrender mask` on it, or render the scene"
)
GIVEN_MASK_REMEDY = "In the mask, the sky must be pure blue"
FOUND_MASK_REMEDY = (
    "If the photo has sky that was not found, `fwrender mask` writes a mask that you can correct"
)

_may_run_model = ContextVar("may_run_model", default=True)


@contextmanager
def without_model() -> Iterator[None]:
    """Turn off the model that finds the sky. A photo with no mask then gets a flat horizon."""
    token = _may_run_model.set(False)
    try:
        yield
    finally:
        _may_run_model.reset(token)


def with_framed_photo(scene: Scene, aspect: Fraction) -> tuple[Scene, FramedPhoto | None]:
    """Return the scene with its photo's mask, horizon and water filled in, and the cropped photo.

    The returned scene names its mask file, so the workers of a cluster do not need the model.
    """
    scenery = scene.scenery
    if not (scenery and scenery.photo):
        return scene, None
    # These load NumPy.
    from fireworks_render.photo.analysis import analysed_mask, cached_mask, check_mask
    from fireworks_render.photo.framing import TooLittleSkyError, UnreadableMaskError, frame_photo

    mask = scenery.mask
    if mask:
        with blaming(scenery.mask_location):
            check_mask(mask, scenery.photo)
    with blaming(scenery.photo_location):
        find_mask = analysed_mask if _may_run_model.get() else cached_mask
        mask = mask or find_mask(scenery.photo)
        if not mask:
            log.warning(NOT_ANALYSED, scenery.photo.name)
            return scene, None
        try:
            framed = frame_photo(scenery.photo, mask, aspect, scenery.focus)
        except UnreadableMaskError as error:
            raise SceneError(Problem(str(error), scenery.mask_location)) from None
        except TooLittleSkyError as error:
            remedy = GIVEN_MASK_REMEDY if scenery.mask else FOUND_MASK_REMEDY
            raise MediaError(f"{error}. {remedy}") from None

    scenery = replace(scenery, mask=mask)
    if not scenery.is_written("horizon"):
        scenery = replace(scenery, horizon=framed.horizon)
    if framed.has_water and not scenery.is_written("water"):
        scenery = replace(scenery, water=USUAL_ROUGHNESS)
    look = scene.look
    if not look.is_written("smoke"):
        look = replace(look, smoke=PHOTO_SMOKE)
    if not look.is_written("glow"):
        look = replace(look, glow=PHOTO_GLOW)
    return replace(scene, scenery=scenery, look=look), framed

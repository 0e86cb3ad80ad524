"""The second step of a render: planning the scene once for each size that is asked for."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from fireworks_render.errors import gather, log
from fireworks_render.pipeline.destinations import Destination
from fireworks_render.pipeline.request import Request
from fireworks_render.scene import EffectCue, PixelSize, Scene, ShowCue
from fireworks_render.show.plan import Plan, plan


def plan_each_size(scene: Scene, request: Request) -> tuple[Plan, ...]:
    """Plan the scene in each size, or raise SceneError with the problems of all the sizes."""
    return gather(plan, in_each_size(scene, request))


def in_each_size(scene: Scene, request: Request) -> list[Scene]:
    """Return the scene in each size of `--size`, or in the size that the destination requires."""
    scenes = [replace(scene, size=size) for size in request.sizes] or [scene]
    return [_sized_for(request.destination, sized) for sized in scenes]


def warn_about_words(plans: Iterable[Plan]) -> None:
    """Log a warning for words that will be hard to read."""
    for planned in plans:
        if _may_have_words(planned.scene):
            from fireworks_render.show.word_warnings import word_warnings  # It loads fonts.

            for warning in word_warnings(planned.cues):
                log.warning(warning)


def _may_have_words(scene: Scene) -> bool:
    """Effects and shows have no words, unless their `path` traces a text."""
    return any(cue.path or not isinstance(cue, EffectCue | ShowCue) for cue in scene.timeline)


def _sized_for(destination: Destination, scene: Scene) -> Scene:
    if destination.size is None:
        return scene
    size = PixelSize(*destination.size)
    if isinstance(scene.size, PixelSize) and scene.size != size:
        log.warning(
            "%s takes %dx%d, so the size %dx%d is not used", destination.name, *size, *scene.size
        )
    return scene.changed(size=size)

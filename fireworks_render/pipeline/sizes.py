"""One scene in several sizes, and `{size}` in the names of its outputs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from fireworks_render.errors import refusal
from fireworks_render.pipeline import framing
from fireworks_render.pipeline.outputs import read_output
from fireworks_render.pipeline.request import Request
from fireworks_render.scene import Pixels, Scene

# An output's name, given the text for its `{size}`.
Pattern = Callable[[str], str]


class Version(NamedTuple):
    """A scene in one size, and the names of its outputs."""

    scene: Scene
    names: list[str]


def in_each_size(scene: Scene, patterns: Sequence[Pattern], request: Request) -> list[Version]:
    """Raises SceneError if the names would not tell the sizes apart."""
    place = request.destination
    if len(request.sizes) > 1 and place.size:
        raise refusal("--size", f"{place.name} takes only one size; leave out --size or --for")

    def name(pattern: Pattern, sized: Scene) -> str:
        if (unfilled := pattern("{size}")) == pattern(""):
            if len(request.sizes) > 1:
                raise refusal(unfilled, "with several sizes a name needs {size}: card-{size}.mp4")
            return unfilled
        format = read_output(unfilled).format
        pixels = Pixels(*place.size) if place.size else framing.scene_pixels(sized, format)
        return pattern(f"{pixels.width}x{pixels.height}")

    scenes = [replace(scene, size=size) for size in request.sizes] or [scene]
    return [Version(sized, [name(pattern, sized) for pattern in patterns]) for sized in scenes]

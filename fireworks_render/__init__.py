"""Render fireworks from a short YAML scene.

import fireworks_render as fw

scene = fw.load("scene.yaml", vars={"name": "Ada"})
fw.render(scene, "out.mp4")
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fireworks_render.errors import Place, Problem, RenderError, SceneError
    from fireworks_render.pipeline.arrays import frames, still
    from fireworks_render.pipeline.render import render
    from fireworks_render.pipeline.results import Result
    from fireworks_render.pipeline.shooting import Progress
    from fireworks_render.scene import Scene, load

__all__ = [
    "Place",
    "Problem",
    "Progress",
    "RenderError",
    "Result",
    "Scene",
    "SceneError",
    "frames",
    "load",
    "render",
    "still",
]

# Each name's module is imported when the name is first used, so that `--help` loads none of them.
_MODULES = {
    "Place": "errors",
    "Problem": "errors",
    "Progress": "pipeline.shooting",
    "RenderError": "errors",
    "Result": "pipeline.results",
    "Scene": "scene",
    "SceneError": "errors",
    "frames": "pipeline.arrays",
    "load": "scene",
    "render": "pipeline.render",
    "still": "pipeline.arrays",
}

if not TYPE_CHECKING:  # A type checker that saw this would accept any misspelled name.

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})

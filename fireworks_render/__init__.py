"""Render fireworks from a short YAML scene.

import fireworks_render as fw

scene = fw.load("scene.yaml", vars={"name": "Ada"})
fw.render(scene, "out.mp4")
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fireworks_render.batches.run import BatchError, BatchResult, batch
    from fireworks_render.batches.state.manifest import RowResult
    from fireworks_render.errors import Location, Problem, RenderError, SceneError
    from fireworks_render.pipeline.frame_arrays import frames, still
    from fireworks_render.pipeline.passes import Progress
    from fireworks_render.pipeline.render import Result, render
    from fireworks_render.scene import Scene, load

__all__ = [
    "BatchError",
    "BatchResult",
    "Location",
    "Problem",
    "Progress",
    "RenderError",
    "Result",
    "RowResult",
    "Scene",
    "SceneError",
    "batch",
    "frames",
    "load",
    "render",
    "still",
]

# Each name's module is imported when the name is first used, so that `--help` loads none of them.
_MODULES = {
    "BatchError": "batches.run",
    "BatchResult": "batches.run",
    "Location": "errors",
    "Problem": "errors",
    "Progress": "pipeline.passes",
    "RenderError": "errors",
    "Result": "pipeline.render",
    "RowResult": "batches.state.manifest",
    "Scene": "scene",
    "SceneError": "errors",
    "batch": "batches.run",
    "frames": "pipeline.frame_arrays",
    "load": "scene",
    "render": "pipeline.render",
    "still": "pipeline.frame_arrays",
}

if not TYPE_CHECKING:  # A type checker that saw this would accept any misspelled name.

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})

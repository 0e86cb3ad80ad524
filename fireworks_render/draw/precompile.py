"""Compiling the drawing kernels on a second core.

With a cold cache, compiling takes longer than a short render, and Numba does it on one thread. So
a child process compiles the lighting and painting kernels into the cache, while the main process
compiles the simulation. If the child process fails, the main process compiles the rest as usual.
"""

from __future__ import annotations

import gc
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from fractions import Fraction
from typing import cast

import numpy as np

from fireworks_render.cache_folder import cache_folder
from fireworks_render.draw.fading import Fading
from fireworks_render.draw.lighting import FrameLighting
from fireworks_render.draw.marks.records import MARK, SHEET, SMOKE, STAMP, Marks
from fireworks_render.draw.output.composite import draw_bands
from fireworks_render.draw.output.frame_buffers import FrameFormat
from fireworks_render.draw.output.painters import Painters
from fireworks_render.grids.dimming import DIMMED_BOX
from fireworks_render.grids.layout import Layout
from fireworks_render.kernels.jit import Kernel, announce_compiling
from fireworks_render.scene import load
from fireworks_render.scenery.background import BackgroundFrames
from fireworks_render.show.plan import plan


@contextmanager
def compiling_in_background(threads: int) -> Iterator[Callable[[], object]]:
    """Start the child process if that saves time, and yield a function that waits for its end."""
    can_help = threads > 1 and sys.executable and cache_folder()
    if not can_help or cast(Kernel, draw_bands).is_compiled:
        yield lambda: None
        return
    announce_compiling(is_cached=True)
    nowhere = subprocess.DEVNULL
    command = [sys.executable, "-P", "-m", __name__]
    with subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere) as process:
        try:
            yield process.wait
        finally:
            process.kill()


def draw_nothing() -> None:
    """Draw a tiny empty frame, which compiles the kernels for the types that a render uses."""
    planned = plan(load({"size": "2x2", "timeline": [{"at": 0, "effect": {"burst": 1}}]}))
    frame_format = FrameFormat(2, 2, Fraction(1), yuv=True, rgba=True)
    layout = Layout(2, 2, planned.sky)
    no_marks = Marks(
        records=np.empty(0, MARK),
        stamps=np.empty(0, STAMP),
        smoke=np.empty(0, SMOKE),
        dimmed_boxes=np.empty(0, DIMMED_BOX),
        sheets=np.empty(0, SHEET),
        texels=np.empty(0, np.uint8),
        time=0.0,
        visible=True,
    )
    background = BackgroundFrames(planned.scene, layout, frame_format.fps).at(0)
    with (
        closing(FrameLighting(planned, layout, Fading(0.0), threads=1)) as lighting,
        closing(Painters(planned, frame_format, lighting, Fading(0.0), threads=1)) as painters,
    ):
        painters.start(no_marks, lighting.start(no_marks, background))
        list(painters.finished(still_running=0))


if __name__ == "__main__":
    gc.disable()  # Compiling makes many objects, and this process is about to end.
    draw_nothing()
    gc.freeze()  # This skips the garbage collection at exit, which the main process would wait for.

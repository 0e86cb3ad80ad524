"""Compiling the drawing kernels on a second core.

With a cold cache, compiling takes longer than a short render, and Numba does it on one thread. So
another process compiles the later stages into the cache while this one does the first. If the
other process fails, this one compiles the rest as usual.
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
from fireworks_render.draw.lighting import Lighting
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
def compiling_aside(threads: int) -> Iterator[Callable[[], object]]:
    """Start the other process if it can help. Yields a function that waits for it."""
    can_help = threads > 1 and sys.executable and cache_folder()
    if not can_help or cast(Kernel, draw_bands).is_compiled:
        yield lambda: None
        return
    announce_compiling(is_kept=True)
    nowhere = subprocess.DEVNULL
    command = [sys.executable, "-P", "-m", __name__]
    with subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere) as process:
        try:
            yield process.wait
        finally:
            process.kill()


def draw_nothing() -> None:
    """Call the kernels with the types that a render gives them."""
    planned = plan(load({"size": "2x2", "timeline": [{"at": 0, "effect": {"burst": 1}}]}))
    form = FrameFormat(2, 2, Fraction(1), yuv=True, rgba=True)
    layout = Layout(2, 2, planned.sky)
    arrays = [np.empty(0, kind) for kind in (MARK, STAMP, SMOKE, DIMMED_BOX, SHEET, np.uint8)]
    no_marks = Marks._make([*arrays, 0.0, True])
    background = BackgroundFrames(planned.scene, layout, form.fps).at(0)
    with (
        closing(Lighting(planned, layout, Fading(0.0), threads=1)) as lighting,
        closing(Painters(planned, form, lighting, Fading(0.0), threads=1)) as painters,
    ):
        painters.start(no_marks, lighting.start(no_marks, background))
        list(painters.finished(leaving=0))


if __name__ == "__main__":
    gc.disable()  # Compiling makes many objects, and this process is about to end.
    draw_nothing()
    gc.freeze()  # Python would collect garbage as it exits, while the first process waits.

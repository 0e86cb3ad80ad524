"""Compiling the drawing kernels on other cores.

With a cold cache, compiling takes longer than a short render, and Numba does it on one thread. So
other processes compile the later stages into the cache while this one does the first. Whatever
they fail at is compiled here as usual.
"""

from __future__ import annotations

import gc
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from fractions import Fraction
from typing import cast

import numpy as np

from fireworks_render.draw.backdrop.background import Backdrops
from fireworks_render.draw.fading import Fading
from fireworks_render.draw.layout import Layout
from fireworks_render.draw.marks.records import MARK, SHEET, STAMP, Marks
from fireworks_render.draw.output.composite import draw_bands
from fireworks_render.draw.output.painters import FrameFormat, Painters
from fireworks_render.kernels.cache import cache_folder
from fireworks_render.kernels.jit import Kernel, announce_compiling
from fireworks_render.scene import load
from fireworks_render.show.plan import plan


@contextmanager
def compiling_aside(threads: int) -> Iterator[Callable[[], object]]:
    """Start the other process if it can help. Gives a function that waits for it."""
    is_needed = not cast(Kernel, draw_bands).is_compiled and cache_folder()
    with ExitStack() as stack:
        processes = []
        if is_needed and threads > 1 and sys.executable:
            announce_compiling(is_kept=True)
            nowhere = subprocess.DEVNULL
            command = [sys.executable, "-P", "-m", __name__]
            process = subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere)
            stack.enter_context(process)
            stack.callback(process.kill)
            processes.append(process)
        yield lambda: [process.wait() for process in processes]


def _draw_nothing() -> None:
    planned = plan(load({"size": "2x2", "duration": 1}))
    form, layout = FrameFormat(2, 2, Fraction(1), True, True), Layout(2, 2, planned.sky)
    arrays = (np.empty(0, kind) for kind in (MARK, STAMP, SHEET, np.uint8))
    with closing(Painters(planned.scene, form, layout, Fading(0.0), 1)) as painters:
        painters.start(Marks(*arrays, 0.0, False), Backdrops(planned.scene, layout, form.fps).at(0))
        list(painters.finished(leaving=0))


if __name__ == "__main__":
    gc.disable()  # Compiling makes many objects, and this process is about to end.
    _draw_nothing()
    gc.freeze()  # The first process is waiting, and Python would collect as it exits.

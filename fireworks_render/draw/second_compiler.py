"""Compiling the drawing kernels on a second core.

With a cold cache, compiling takes longer than a short render, and Numba does it on one thread. So
another process compiles about half of the kernels into the cache while this one does the rest. If
it fails, they are compiled here as usual.
"""

from __future__ import annotations

import gc
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from fractions import Fraction

from fireworks_render.draw.backdrop import still_backdrop
from fireworks_render.draw.bands import draw_bands
from fireworks_render.draw.fading import Fading
from fireworks_render.draw.glow import clear_air, scatter
from fireworks_render.draw.layout import Layout
from fireworks_render.draw.sketch import Pad
from fireworks_render.draw.sorting import sweep_marks
from fireworks_render.draw.studio import Film, Studio
from fireworks_render.kernels.cache import is_writable
from fireworks_render.kernels.jit import is_compiled
from fireworks_render.scene import Background, Look
from fireworks_render.show.rng import Rng
from fireworks_render.show.sky import Sky


@contextmanager
def compiling_aside(threads: int) -> Iterator[Callable[[], object]]:
    """Start the other process if it can help. Gives a function that waits for it."""
    if threads < 2 or not sys.executable or is_compiled(draw_bands) or not is_writable():
        yield lambda: None
        return
    nowhere = subprocess.DEVNULL
    command = [sys.executable, "-P", "-m", __name__]
    with subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere) as process:
        try:
            yield process.wait
        finally:
            process.kill()


def _draw_nothing() -> None:
    """Call the kernels in the order in which the first process will want them."""
    film, background = Film(2, 2, Fraction(1), True, True, 1), Background()
    layout = Layout(film.width, film.height, Sky.shaped(Fraction(1)))
    sketch, fading = Pad(layout).blank(), Fading(0.0)
    air = clear_air(layout.glow_shape, Look())
    sweep_marks(
        sketch.drawing.inks, sketch.drawing, (film.width, film.height), sketch.drawing.by_band, air
    )
    scatter(air, fading, sketch.glow_grid)
    with closing(Studio(film, layout, fading, background)) as studio:
        studio.paint(sketch, still_backdrop(background, layout, Rng()), visible=False)
        list(studio.finished(leaving=0))


if __name__ == "__main__":
    gc.disable()  # Compiling makes many objects, and this process is about to end.
    _draw_nothing()
    gc.freeze()  # The first process is waiting, and Python would collect as it exits.

"""One way to write every format: a context manager that gives a function to call with frames."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from fireworks_render.encode.formats import APNG, GIF, WEBP, Y4M, Encoding
from fireworks_render.encode.video import video_writer
from fireworks_render.encode.workers import in_order
from fireworks_render.encode.y4m import y4m_writer

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from fireworks_render.encode.gif import GifSettings

Pixels: TypeAlias = "NDArray[np.uint8]"  # I420 if `Encoding.takes_yuv`, or else RGBA.
Write: TypeAlias = "Callable[[Pixels], None]"

GIF_RUNGS = {"high": 0, "standard": 1, "draft": 2}


def clip_writer(
    path: Path, encoding: Encoding, threads: int, samples: Callable[[int], Iterable[Pixels]]
) -> AbstractContextManager[Write]:
    """The writer of a moving picture. `samples(n)` draws n frames from across the clip."""
    if encoding.format == Y4M:
        return y4m_writer(path, encoding)
    if encoding.format == GIF:
        return _gif_writer(path, encoding, threads, samples)
    if encoding.format == WEBP:
        from fireworks_render.encode.webp import webp_writer

        return webp_writer(path, encoding, threads)
    if encoding.format == APNG:
        from fireworks_render.encode.png import apng_writer

        return apng_writer(path, encoding, threads)
    return video_writer(path, encoding, threads)


def gif_settings(encoding: Encoding) -> GifSettings:
    """The quality's rung of the ladder, or with loss a point between lower rungs."""
    from fireworks_render.encode.gif import GIF_LADDER, GifSettings

    first, last = GIF_RUNGS[encoding.quality], len(GIF_LADDER) - 1
    position = first + (last - first) * encoding.loss
    rung = min(int(position), last - 1)
    above, below, share = GIF_LADDER[rung], GIF_LADDER[rung + 1], position - rung
    return GifSettings(
        round(above.colors + (below.colors - above.colors) * share),
        above.tolerance + (below.tolerance - above.tolerance) * share,
    )


@contextmanager
def _gif_writer(
    path: Path, encoding: Encoding, threads: int, samples: Callable[[int], Iterable[Pixels]]
) -> Iterator[Write]:
    from fireworks_render.encode.gif import SAMPLE_FRAMES, GifWriter, choose_palette

    settings = gif_settings(encoding)
    palette = choose_palette(samples(SAMPLE_FRAMES), settings, encoding.transparent)
    size = encoding.width, encoding.height
    # Its threads wait for one another twice a frame, and drawing the next frame fills those gaps.
    with (
        GifWriter(path, *size, encoding.fps, palette, settings, threads) as gif,
        in_order(gif.write, 1, keep=lambda nothing: None) as write,
    ):
        yield write

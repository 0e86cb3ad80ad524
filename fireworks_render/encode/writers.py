"""One way to write every format: a context manager that gives a function to call with frames."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from pathlib import Path

from fireworks_render.encode.ffmpeg_writer import video_writer
from fireworks_render.encode.formats import APNG, GIF, WEBP, Y4M, Encoding, FramePixels, Write
from fireworks_render.encode.y4m import y4m_writer


def clip_writer(
    path: Path, encoding: Encoding, threads: int, samples: Callable[[int], Iterable[FramePixels]]
) -> AbstractContextManager[Write]:
    """Return the writer for a clip. `samples(n)` draws n frames from across the clip."""
    if encoding.format == Y4M:
        return y4m_writer(path, encoding)
    # These three writers load NumPy, and the GIF writer loads Numba too.
    if encoding.format == GIF:
        from fireworks_render.encode.gif.writer import gif_writer

        return gif_writer(path, encoding, threads, samples)
    if encoding.format == WEBP:
        from fireworks_render.encode.webp import webp_writer

        return webp_writer(path, encoding, threads)
    if encoding.format == APNG:
        from fireworks_render.encode.png import apng_writer

        return apng_writer(path, encoding, threads)
    return video_writer(path, encoding, threads)

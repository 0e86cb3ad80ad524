"""Frames compressed one by one: PNG and JPEG files, and the frames of a WebP."""

from __future__ import annotations

import io
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PIL import Image

from fireworks_render.encode.codecs import ZLIB_LEVELS
from fireworks_render.encode.formats import JPEG, PNG, Encoding, Quality

if TYPE_CHECKING:
    from fireworks_render.encode.writers import Pixels, Write

JPEG_QUALITY: Mapping[Quality, int] = {"draft": 80, "standard": 92, "high": 98}
JPEG_COARSEST = 30
WEBP_QUALITY: Mapping[Quality, int] = {"draft": 70, "standard": 85, "high": 95}
WEBP_COARSEST = 20
WEBP_EFFORT: Mapping[Quality, int] = {"draft": 0, "standard": 2, "high": 4}


def compress(rgba: Pixels, encoding: Encoding) -> bytes:
    """One frame as a whole PNG, JPEG or WebP file."""
    picture = Image.fromarray(rgba)
    file = io.BytesIO()
    (picture if encoding.transparent else picture.convert("RGB")).save(file, **_settings(encoding))
    return file.getvalue()


@contextmanager
def compressing(encoding: Encoding, threads: int, keep: Callable[[bytes], Any]) -> Iterator[Write]:
    """Compress a few frames at once, and hand each to `keep` in order."""
    waiting: deque[Future[bytes]] = deque()
    with ThreadPoolExecutor(threads, "compress") as pool:

        def write(rgba: Pixels) -> None:
            waiting.append(pool.submit(compress, rgba, encoding))
            if len(waiting) > threads:
                keep(waiting.popleft().result())

        yield write
        for future in waiting:
            keep(future.result())


@contextmanager
def picture_writer(paths: Iterator[Path], encoding: Encoding, threads: int) -> Iterator[Write]:
    """Write each frame to the next path."""
    with compressing(encoding, threads, lambda data: next(paths).write_bytes(data)) as write:
        yield write


def _settings(encoding: Encoding) -> dict[str, Any]:
    quality = encoding.quality
    if encoding.format == PNG:
        return {"format": "PNG", "compress_level": ZLIB_LEVELS[quality]}
    if encoding.format == JPEG:
        # Colour at full resolution: a spark is often one pixel wide.
        level = encoding.level(JPEG_QUALITY[quality], JPEG_COARSEST)
        return {"format": "JPEG", "quality": level, "subsampling": "4:4:4"}
    level = encoding.level(WEBP_QUALITY[quality], WEBP_COARSEST)
    return {"format": "WEBP", "quality": level, "method": WEBP_EFFORT[quality]}

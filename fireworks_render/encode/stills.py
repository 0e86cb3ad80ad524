"""Frames compressed one by one: PNG and JPEG files, and the frames of a WebP."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import Any

from fireworks_render.encode.formats import JPEG, PNG, Encoding, FramePixels, Quality, Write
from fireworks_render.encode.frame_queue import in_order
from fireworks_render.encode.png import png_file
from fireworks_render.encode.signature import SIGNATURE

JPEG_QUALITY: Mapping[Quality, int] = {"draft": 80, "standard": 92, "high": 98}
JPEG_COARSEST = 30
WEBP_QUALITY: Mapping[Quality, int] = {"draft": 70, "standard": 85, "high": 95}
WEBP_COARSEST = 20
WEBP_EFFORT: Mapping[Quality, int] = {"draft": 0, "standard": 2, "high": 4}


def compress(rgba: FramePixels, encoding: Encoding) -> bytes:
    """Return one frame as a whole PNG, JPEG or WebP file."""
    if encoding.format == PNG:
        return png_file(rgba, encoding)
    from PIL import Image  # A PNG does not need Pillow.

    picture = Image.fromarray(rgba)
    if not encoding.transparent:
        picture = picture.convert("RGB")
    file = io.BytesIO()
    picture.save(file, **_settings(encoding))
    return file.getvalue()


def compressing(
    encoding: Encoding, threads: int, keep: Callable[[bytes], object]
) -> AbstractContextManager[Write]:
    """Compress a few frames at once, and hand each to `keep` in order."""
    return in_order(partial(compress, encoding=encoding), threads, keep)


def picture_writer(
    paths: Iterator[Path], encoding: Encoding, threads: int
) -> AbstractContextManager[Write]:
    """Write each frame to the next path."""
    return compressing(encoding, threads, lambda data: next(paths).write_bytes(data))


def _settings(encoding: Encoding) -> dict[str, Any]:
    quality = encoding.quality
    if encoding.format == JPEG:
        # Colour is kept at full resolution, because a spark is often one pixel wide.
        level = encoding.level(JPEG_QUALITY[quality], JPEG_COARSEST)
        return {"format": "JPEG", "quality": level, "subsampling": "4:4:4", "comment": SIGNATURE}
    level = encoding.level(WEBP_QUALITY[quality], WEBP_COARSEST)
    return {"format": "WEBP", "quality": level, "method": WEBP_EFFORT[quality]}

"""PNG, still and animated.

Pillow tries five filters on every row and deflates with zlib. For sparks on a smooth sky, one
filter and ISA-L give an equally small file in a tenth of the time.
"""

from __future__ import annotations

import struct
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from isal import isal_zlib

from fireworks_render.encode.formats import Encoding, FramePixels, Quality, Write
from fireworks_render.encode.frame_queue import in_order
from fireworks_render.encode.signature import SIGNATURE
from fireworks_render.geometry import PixelBox, mask_bounds

DEFLATE: Mapping[Quality, Callable[[Any], bytes]] = {
    "draft": partial(isal_zlib.compress, level=0),
    "standard": partial(isal_zlib.compress, level=2),
    "high": partial(zlib.compress, level=9),
}

FILE_START = b"\x89PNG\r\n\x1a\n"
BITS_PER_CHANNEL = 8
RGB_COLOR_TYPE = 2
RGBA_COLOR_TYPE = 6
SUB_FILTER = 1  # This filter stores each byte's difference from the pixel to its left.
# A frame replaces the pixels in its box, and stays as the background of the next frame.
KEEP_AND_REPLACE = bytes(2)
LARGEST_DELAY_TERM = 0xFFFF
PLAY_FOREVER = 0  # As the number of plays, zero means an endless loop.


class _FrameToPack(NamedTuple):
    number: int
    before: FramePixels | None  # The previous frame.
    rgba: FramePixels


def png_file(rgba: FramePixels, encoding: Encoding) -> bytes:
    height, width, _ = rgba.shape
    header = _header(width, height, encoding)
    return header + _chunk(b"IDAT", _deflated(rgba, encoding)) + _chunk(b"IEND", b"")


@contextmanager
def apng_writer(path: Path, encoding: Encoding, threads: int) -> Iterator[Write]:
    """Write frames into a looping APNG. Each holds only the box in which something changed."""
    header = _header(encoding.width, encoding.height, encoding)
    frame_count = 0
    before = None

    def write(rgba: FramePixels) -> None:
        nonlocal frame_count, before
        submit(_FrameToPack(frame_count, before, rgba))
        frame_count += 1
        before = rgba

    with path.open("wb") as file:
        file.write(header + _animation_control(0))
        with in_order(partial(_packed, encoding=encoding), threads, file.write) as submit:
            yield write
        file.write(_chunk(b"IEND", b""))
        file.seek(len(header))
        file.write(_animation_control(frame_count))


def _packed(frame: _FrameToPack, encoding: Encoding) -> bytes:
    """Return a frame's control chunk and data chunk.

    All these chunks are numbered in one sequence, except for the first frame's data chunk.
    """
    number, before, rgba = frame
    left, top, width, height = _changed_box(before, rgba)
    data = _deflated(rgba[top : top + height, left : left + width], encoding)
    control_number = max(2 * number - 1, 0)
    data_number = 2 * number
    box = struct.pack(">5I", control_number, width, height, left, top)
    control = _chunk(b"fcTL", box + _delay(encoding.fps) + KEEP_AND_REPLACE)
    if before is None:
        return control + _chunk(b"IDAT", data)
    return control + _chunk(b"fdAT", struct.pack(">I", data_number) + data)


def _changed_box(before: FramePixels | None, rgba: FramePixels) -> PixelBox:
    height, width, _ = rgba.shape
    if before is None:
        return PixelBox(0, 0, width, height)
    changed = (before.view(np.uint32) != rgba.view(np.uint32))[..., 0]
    return mask_bounds(changed)


def _delay(fps: Fraction) -> bytes:
    """Return a frame's length as the nearest fraction whose two terms each fit in 16 bits."""
    # If a frame lasts more than a second, the numerator is the larger term and sets the limit.
    largest_denominator = max(int(LARGEST_DELAY_TERM * min(fps, Fraction(1))), 1)
    seconds = (1 / fps).limit_denominator(largest_denominator)
    return struct.pack(">2H", min(seconds.numerator, LARGEST_DELAY_TERM), seconds.denominator)


def _deflated(rgba: FramePixels, encoding: Encoding) -> bytes:
    height, width, _ = rgba.shape
    channels = 4 if encoding.transparent else 3
    # Each row holds the filter's number, its first pixel unchanged, and then the differences.
    rows = np.empty((height, 1 + width * channels), np.uint8)
    rows[:, 0] = SUB_FILTER
    rows[:, 1 : 1 + channels] = rgba[:, 0, :channels]
    for channel in range(channels):
        out = rows[:, 1 + channels + channel :: channels]
        np.subtract(rgba[:, 1:, channel], rgba[:, :-1, channel], out=out)
    return DEFLATE[encoding.quality](rows)


def _header(width: int, height: int, encoding: Encoding) -> bytes:
    color_type = RGBA_COLOR_TYPE if encoding.transparent else RGB_COLOR_TYPE
    # The three zeros choose the standard compression, the standard filters and no interlacing.
    fields = struct.pack(">2I5B", width, height, BITS_PER_CHANNEL, color_type, 0, 0, 0)
    software = _chunk(b"tEXt", b"Software\0" + SIGNATURE.encode())
    return FILE_START + _chunk(b"IHDR", fields) + software


def _animation_control(frame_count: int) -> bytes:
    return _chunk(b"acTL", struct.pack(">2I", frame_count, PLAY_FOREVER))


def _chunk(name: bytes, payload: bytes) -> bytes:
    checksum = isal_zlib.crc32(payload, isal_zlib.crc32(name))
    return b"".join((struct.pack(">I", len(payload)), name, payload, struct.pack(">I", checksum)))

"""Animated WebP, streamed.

libwebp's own animation encoder, which ffmpeg and Pillow use, keeps the whole file in memory and
runs on one thread. An animation is only a list of stills in a RIFF container, so we write it here.
"""

from __future__ import annotations

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count, pairwise
from pathlib import Path

from fireworks_render.encode.formats import Encoding, Write
from fireworks_render.encode.signature import XMP_PACKET
from fireworks_render.encode.stills import compressing
from fireworks_render.errors import RenderError

# The flags of the file's header.
ANIMATED = 0x02
HAS_XMP = 0x04
HAS_ALPHA = 0x10
# A frame replaces what is beneath it. With blending, transparent frames would pile up.
REPLACE = b"\x02"
CLEAR_AND_LOOP_FOREVER = bytes(6)
FILE_HEADER_BYTES = 12
VP8X_CHUNK_BYTES = 18
LARGEST_RIFF_BYTES = 2**32 - 2


@contextmanager
def webp_writer(path: Path, encoding: Encoding, threads: int) -> Iterator[Write]:
    """Write frames into a looping WebP."""
    size = _uint24(encoding.width - 1, encoding.height - 1)
    flags = struct.pack("<I", ANIMATED | HAS_XMP | (HAS_ALPHA if encoding.transparent else 0))
    times_ms = pairwise(round(frame * 1000 / encoding.fps) for frame in count())
    with path.open("wb") as file:

        def keep(still: bytes) -> None:
            start_ms, end_ms = next(times_ms)
            top_left = _uint24(0, 0)
            header = top_left + size + _uint24(end_ms - start_ms) + REPLACE
            file.write(_chunk(b"ANMF", header + _picture_chunks(still)))
            if file.tell() > LARGEST_RIFF_BYTES:
                raise RenderError(
                    "a WebP file cannot be larger than 4 GB; use .webm, or a smaller --size"
                )

        file.write(_chunk(b"RIFF", b"WEBP") + _chunk(b"VP8X", flags + size))
        file.write(_chunk(b"ANIM", CLEAR_AND_LOOP_FOREVER))
        with compressing(encoding, threads, keep) as write:
            yield write
        file.write(_chunk(b"XMP ", XMP_PACKET))
        # The length in the header leaves out the four-letter name and the length itself.
        riff_bytes = file.tell() - 8
        file.seek(4)
        file.write(struct.pack("<I", riff_bytes))


def _picture_chunks(still: bytes) -> bytes:
    """Return a still without its file header, and without the VP8X chunk that announces alpha."""
    chunks = still[FILE_HEADER_BYTES:]
    return chunks[VP8X_CHUNK_BYTES:] if chunks.startswith(b"VP8X") else chunks


def _chunk(name: bytes, payload: bytes) -> bytes:
    padding = bytes(len(payload) % 2)  # Each chunk starts at an even position.
    return name + struct.pack("<I", len(payload)) + payload + padding


def _uint24(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)

"""YUV4MPEG2: raw frames with a line of text before each, for other programs to read."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fireworks_render.encode.formats import Encoding, FramePixels, Write
from fireworks_render.encode.signature import Y4M_TAG


@contextmanager
def y4m_writer(path: Path | None, encoding: Encoding) -> Iterator[Write]:
    """Write to a file, or to stdout if there is no path."""
    rate = f"{encoding.fps.numerator}:{encoding.fps.denominator}"
    header = f"YUV4MPEG2 W{encoding.width} H{encoding.height} F{rate} Ip A1:1 C420jpeg"
    # The file is unbuffered, so an interrupted render has nothing to flush into a stalled pipe.
    with open(path or sys.stdout.fileno(), "wb", buffering=0, closefd=bool(path)) as file:

        def send(data: bytes | memoryview) -> None:
            while data:
                data = data[file.write(data) :]

        def write(yuv: FramePixels) -> None:
            send(b"FRAME\n")
            send(yuv.data)

        send(f"{header} XCOLORRANGE=LIMITED {Y4M_TAG}\n".encode())
        yield write

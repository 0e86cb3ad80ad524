"""The GIF file: its blocks and its timing."""

from __future__ import annotations

import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction
from pathlib import Path
from types import TracebackType
from typing import Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from fireworks_render.encode.gif.changes import blank_screen, find_changes
from fireworks_render.encode.gif.palette import Palette
from fireworks_render.encode.gif.settings import GifSettings
from fireworks_render.errors import RenderError

# Browsers show a frame with a shorter delay for 10 cs.
SHORTEST_DELAY_CS = 2
LOOP_FOREVER = b"\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
TRAILER = b"\x3b"
# What a player does with a frame before it paints the next.
KEEP, ERASE = 1, 2


class GifWriter:
    """Streams RGBA frames into a looping GIF. Use it as a context manager."""

    def __init__(
        self,
        path: Path,
        width: int,
        height: int,
        fps: Fraction,
        palette: Palette,
        settings: GifSettings,
    ) -> None:
        self._path = path
        self._palette = palette
        self._screen = blank_screen(width, height, palette, settings.tolerance)
        self._indices = np.empty((height, width), np.uint8)
        self._frame_cs = 100 / Fraction(fps)
        self._frames_given = 0
        self._frames_written = 0

    def __enter__(self) -> Self:
        height, width = self._indices.shape
        table = self._palette.colors.tobytes().ljust(768, b"\0")
        clear = len(self._palette.colors)
        with self._reporting():
            self._file = self._path.open("wb")
            self._file.write(b"GIF89a" + struct.pack("<HHBBB", width, height, 0xF7, clear, 0))
            self._file.write(table + LOOP_FOREVER)
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        if kind is None:
            with self._reporting(), self._file:
                self._file.write(TRAILER)
        else:
            with suppress(OSError):
                self._file.close()

    def write(self, rgba: NDArray[np.uint8]) -> None:
        """Add a (height, width, 4) frame. The caller may reuse the array afterwards."""
        delay_cs = self._next_delay_cs()
        if not delay_cs:
            return
        clear = len(self._palette.colors)
        find_changes(self._screen, np.ascontiguousarray(rgba).view("<u4")[..., 0], self._indices)
        painted = self._indices != clear
        rows, columns = np.flatnonzero(painted.any(axis=1)), np.flatnonzero(painted.any(axis=0))
        top, bottom = (rows[0], rows[-1] + 1) if len(rows) else (0, 1)
        left, right = (columns[0], columns[-1] + 1) if len(rows) else (0, 1)
        disposal = ERASE if self._palette.transparent else KEEP
        control = struct.pack("<3sBHBx", b"\x21\xf9\x04", disposal << 2 | 1, delay_cs, clear)
        place = struct.pack("<cHHHHxB", b",", left, top, right - left, bottom - top, 8)
        data = Image.fromarray(self._indices[top:bottom, left:right]).tobytes("gif", "L")
        with self._reporting():
            self._file.write(control + place + data + b"\0")

    def _next_delay_cs(self) -> int:
        """How long to show the next frame; 0 to drop it, as some must be above 50 fps."""
        self._frames_given += 1
        slot_cs = max(self._frame_cs, SHORTEST_DELAY_CS)
        start_cs = self._frames_written * slot_cs
        if self._frames_written and self._frames_given * self._frame_cs <= start_cs + slot_cs / 2:
            return 0
        self._frames_written += 1
        return round(start_cs + slot_cs) - round(start_cs)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise RenderError(f"cannot write the GIF: {error.strerror}") from error

"""The GIF file: its blocks and its timing."""

from __future__ import annotations

import math
import struct
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from fireworks_render.encode.formats import Encoding, FramePixels, Write
from fireworks_render.encode.frame_queue import in_order
from fireworks_render.encode.gif.changes import blank_screen, find_changes
from fireworks_render.encode.gif.lzw import Compressor
from fireworks_render.encode.gif.palette import SAMPLE_FRAMES, GifPalette, choose_palette
from fireworks_render.encode.gif.quality import GifSettings, gif_settings
from fireworks_render.encode.signature import SIGNATURE
from fireworks_render.errors import RenderError
from fireworks_render.geometry import PixelBox, marked_bounds

LONGEST_DELAY_CS = 0xFFFF  # A GIF counts time in centiseconds.
LOOP_FOREVER = b"\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
COMMENT = b"\x21\xfe"
FRAME_CONTROL = b"\x21\xf9\x04"
IMAGE = b"\x2c"
TRAILER = b"\x3b"
# These disposal methods say what a player does with a frame before it paints the next.
KEEP = 1
ERASE = 2
DISPOSAL_SHIFT = 2  # The position of the disposal method in a frame's flags.
HAS_TRANSPARENT_ENTRY = 0x01
# This flag announces a global colour table of 8-bit channels. The low bits hold its size.
HAS_TABLE = 0xF0
LONGEST_CHUNK = 255
BANDS_PER_THREAD = 2  # Some bands of the sky take much longer than others.


@contextmanager
def gif_writer(
    path: Path, encoding: Encoding, threads: int, samples: Callable[[int], Iterable[FramePixels]]
) -> Iterator[Write]:
    """Write frames into a looping GIF. `samples(n)` draws n frames to choose its palette from."""
    settings = gif_settings(encoding)
    palette = choose_palette(samples(SAMPLE_FRAMES), settings, encoding.transparent)
    size = encoding.width, encoding.height
    # The writer's threads wait for one another twice in each frame. So the writer runs in the
    # background, and the caller draws the next frame during those waits.
    with (
        GifWriter(path, *size, encoding.fps, palette, settings, threads) as gif,
        in_order(gif.write, 1, keep=lambda nothing: None) as write,
    ):
        yield write


class GifWriter:
    """Streams RGBA frames into a looping GIF. Use it as a context manager."""

    def __init__(
        self,
        path: Path,
        width: int,
        height: int,
        fps: Fraction,
        palette: GifPalette,
        settings: GifSettings,
        threads: int = 1,
    ) -> None:
        self._pool = ThreadPoolExecutor(threads, "gif")
        rows = math.ceil(height / (BANDS_PER_THREAD * threads))
        self._bands = [slice(top, top + rows) for top in range(0, height, rows)]
        self._path = path
        self._palette = palette
        self._screen = blank_screen(width, height, palette, settings.tolerance)
        self._compressor = Compressor(self._screen)
        self._frame_cs = 100 / Fraction(fps)
        if self._frame_cs >= LONGEST_DELAY_CS:
            raise RenderError("a GIF cannot hold a frame for more than 655 s; use a higher fps")
        self._frames_written = 0

    def __enter__(self) -> Self:
        self._file = self._path.open("wb")
        self._file.write(self._header())
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self._pool.shutdown(cancel_futures=True)
        with self._file:
            if kind is None:
                self._file.write(TRAILER)

    def write(self, rgba: NDArray[np.uint8]) -> None:
        """Add a (height, width, 4) frame. The caller may reuse the array afterwards."""
        changes_per_row, is_column_changed = self._find_changes(rgba)
        box = marked_bounds(changes_per_row, is_column_changed)
        counts_in_box = changes_per_row[box.top : box.top + box.height]
        data = self._compressor.compress(self._screen, box, counts_in_box, self._pool.map)
        self._file.write(self._frame_header(box, self._next_delay_cs()) + _in_chunks(data))

    def _find_changes(self, rgba: NDArray[np.uint8]) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
        """Return the number of pixels to paint in each row, and whether each column has any."""
        before = self._screen.source
        screen = self._screen._replace(source=rgba.copy().view("<u4")[..., 0])
        self._screen = screen

        def find(rows: slice) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
            find_changes(screen, before, rows)
            is_painted = screen.wanted[rows] != screen.shown[rows]
            return is_painted.sum(axis=1, dtype=np.uint16), is_painted.any(axis=0)

        rows, columns = zip(*self._pool.map(find, self._bands), strict=True)
        return np.concatenate(rows, dtype=np.intp), np.any(columns, axis=0)

    def _header(self) -> bytes:
        height, width = self._screen.shown.shape
        bits = self._compressor.entry_bits
        background = self._screen.table.transparent_entry
        screen = struct.pack("<HHBBx", width, height, HAS_TABLE | (bits - 1), background)
        table_bytes = 3 << bits  # The table has 2 ** bits entries of three bytes each.
        table = self._palette.colors.tobytes().ljust(table_bytes, b"\0")
        comment = COMMENT + _in_chunks(SIGNATURE.encode())
        return b"GIF89a" + screen + table + LOOP_FOREVER + comment

    def _frame_header(self, box: PixelBox, delay_cs: int) -> bytes:
        # A transparent pixel shows the previous frame through it. So in a transparent GIF, the
        # player must erase each frame before it paints the next.
        disposal = ERASE if self._palette.transparent else KEEP
        flags = disposal << DISPOSAL_SHIFT | HAS_TRANSPARENT_ENTRY
        control = struct.pack("<BHBx", flags, delay_cs, self._screen.table.transparent_entry)
        image = struct.pack("<HHHHxB", *box, self._compressor.entry_bits)
        return FRAME_CONTROL + control + IMAGE + image

    def _next_delay_cs(self) -> int:
        """Return how long to show the next frame. Both ends are rounded, so no error adds up."""
        start_cs = self._frames_written * self._frame_cs
        self._frames_written += 1
        return round(start_cs + self._frame_cs) - round(start_cs)


def _in_chunks(data: bytes) -> bytes:
    """Split data into GIF chunks. Each starts with its length, and an empty chunk ends them."""
    chunks = [data[start : start + LONGEST_CHUNK] for start in range(0, len(data), LONGEST_CHUNK)]
    return b"".join(bytes([len(chunk)]) + chunk for chunk in [*chunks, b""])

"""The GIF file: its blocks and its timing."""

from __future__ import annotations

import math
import struct
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from fractions import Fraction
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from fireworks_render.encode.animation import in_order
from fireworks_render.encode.formats import Encoding, Pixels, Write
from fireworks_render.encode.gif.changes import blank_screen, find_changes
from fireworks_render.encode.gif.lzw import Compressor
from fireworks_render.encode.gif.palette import SAMPLE_FRAMES, Palette, choose_palette
from fireworks_render.encode.gif.quality import GifSettings, gif_settings
from fireworks_render.encode.signature import SIGNATURE
from fireworks_render.errors import RenderError
from fireworks_render.geometry import PixelBox, marked_bounds

# Browsers show a frame with a shorter delay for 10 cs.
SHORTEST_DELAY_CS = 2
LONGEST_DELAY_CS = 0xFFFF
LOOP_FOREVER = b"\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
COMMENT = b"\x21\xfe"
FRAME_CONTROL = b"\x21\xf9\x04"
IMAGE = b"\x2c"
TRAILER = b"\x3b"
# What a player does with a frame before it paints the next.
KEEP, ERASE = 1, 2
HAS_CLEAR_ENTRY = 0x01
# A global table follows, of 8-bit channels. Its size goes in the low bits.
HAS_TABLE = 0xF0
LONGEST_CHUNK = 255
BANDS_PER_THREAD = 2  # The sky is seldom evenly busy.


@contextmanager
def gif_writer(
    path: Path, encoding: Encoding, threads: int, samples: Callable[[int], Iterable[Pixels]]
) -> Iterator[Write]:
    """Write frames into a looping GIF. `samples(n)` draws n frames to choose its palette from."""
    settings = gif_settings(encoding)
    palette = choose_palette(samples(SAMPLE_FRAMES), settings, encoding.transparent)
    size = encoding.width, encoding.height
    # Its threads wait for one another twice a frame, and drawing the next frame fills those gaps.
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
        palette: Palette,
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
        self._frames_given = 0
        self._frames_written = 0

    def __enter__(self) -> Self:
        with self._reporting():
            self._file = self._path.open("wb")
            self._file.write(self._header())
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self._pool.shutdown(cancel_futures=True)
        if kind is None:
            with self._reporting(), self._file:
                self._file.write(TRAILER)
        else:
            with suppress(OSError):
                self._file.close()

    def write(self, rgba: NDArray[np.uint8]) -> None:
        """Add a (height, width, 4) frame. The caller may reuse the array afterwards."""
        if rgba.shape != (*self._screen.shown.shape, 4) or rgba.dtype != np.uint8:
            raise ValueError(f"this GIF cannot take a {rgba.dtype} frame of shape {rgba.shape}")
        if delay_cs := self._next_delay_cs():
            changed_rows, changed_columns = self._find_changes(rgba)
            box = marked_bounds(changed_rows, changed_columns)
            changes = changed_rows[box.top : box.top + box.height]
            data = self._compressor.compress(self._screen, box, changes, self._pool.map)
            with self._reporting():
                self._file.write(self._frame_header(box, delay_cs) + _in_chunks(data))

    def _find_changes(self, rgba: NDArray[np.uint8]) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
        """Returns how many pixels are to be painted in each row, and whether any in each column."""
        before = self._screen.source
        screen = self._screen = self._screen._replace(source=rgba.copy().view("<u4")[..., 0])

        def find(rows: slice) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
            find_changes(screen, before, rows)
            is_painted = screen.wanted[rows] != screen.shown[rows]
            return is_painted.sum(axis=1, dtype=np.uint16), is_painted.any(axis=0)

        rows, columns = zip(*self._pool.map(find, self._bands), strict=True)
        return np.concatenate(rows, dtype=np.intp), np.any(columns, axis=0)

    def _header(self) -> bytes:
        height, width = self._screen.shown.shape
        bits, clear = self._compressor.entry_bits, self._screen.table.clear
        screen = struct.pack("<HHBBx", width, height, HAS_TABLE | bits - 1, clear)
        table = self._palette.colors.tobytes().ljust(3 << bits, b"\0")
        comment = COMMENT + _in_chunks(SIGNATURE.encode())
        return b"GIF89a" + screen + table + LOOP_FOREVER + comment

    def _frame_header(self, box: PixelBox, delay_cs: int) -> bytes:
        # No entry can make a pixel see-through again, so a transparent frame is erased whole.
        flags = (ERASE if self._palette.transparent else KEEP) << 2 | HAS_CLEAR_ENTRY
        control = struct.pack("<BHBx", flags, delay_cs, self._screen.table.clear)
        image = struct.pack("<HHHHxB", *box, self._compressor.entry_bits)
        return FRAME_CONTROL + control + IMAGE + image

    def _next_delay_cs(self) -> int:
        """How long to show the next frame; 0 to drop it, as some must be above 50 fps."""
        self._frames_given += 1
        slot_cs = max(self._frame_cs, Fraction(SHORTEST_DELAY_CS))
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


def _in_chunks(data: bytes) -> bytes:
    """Data as a GIF holds it: in chunks that start with their length, the last one empty."""
    chunks = [data[start : start + LONGEST_CHUNK] for start in range(0, len(data), LONGEST_CHUNK)]
    return b"".join(bytes([len(chunk)]) + chunk for chunk in [*chunks, b""])

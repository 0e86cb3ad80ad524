"""GIF's LZW compression, using the slack that each pixel is allowed.

LZW writes one code for the longest run of pixels that it has seen before. Where a run would end,
this one carries on if any known run continues with a colour that is close enough. The output is
ordinary LZW; it only describes a slightly different picture. Each pixel makes up for the drift of
those before it, so that the difference is a fine grain and not streaks.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireworks_render.encode.gif.changes import EXACT, Screen
from fireworks_render.encode.gif.color_table import ENTRIES, Color, channels, error
from fireworks_render.geometry import PixelBox
from fireworks_render.kernels.jit import helper, kernel

LONGEST_CODE_BITS = 12
CODES = 1 << LONGEST_CODE_BITS
# LZW starts afresh whenever its codes run out, so a busy frame loses little by being compressed in
# strips, at the same time. Their number is a power of two, for threads to share evenly.
CHANGES_PER_STRIP, MOST_STRIPS = 12_000, 8

Map = Callable[..., Iterable[Any]]  # `map`, or a thread pool's.


class Runs(NamedTuple):
    """The runs seen so far, as a tree: each code is its parent's run and one more entry.

    Code 0 is a single entry and nobody's child, so it also means "none".
    """

    child: NDArray[np.uint16]  # (entry, code)
    first_child: NDArray[np.uint16]
    next_sibling: NDArray[np.uint16]
    parent: NDArray[np.uint16]
    last_entry: NDArray[np.uint16]


class Compressor:
    """Compresses frames, and records on the screen what a player will make of them."""

    def __init__(self, screen: Screen) -> None:
        self.entry_bits = max(2, screen.table.clear.bit_length())  # The format's least is 2.
        self._runs = [
            Runs(np.zeros((ENTRIES, CODES), np.uint16), *np.zeros((4, CODES), np.uint16))
            for _ in range(MOST_STRIPS)
        ]

    def compress(
        self, screen: Screen, box: PixelBox, changes: NDArray[np.intp], each: Map
    ) -> bytes:
        """Carry out the orders inside a box. `changes` counts the painted pixels of its rows."""

        def compress_strip(runs: Runs, strip: PixelBox) -> tuple[int, int]:
            # At worst a code for each pixel, and a few of LZW's own.
            out = np.empty(2 * strip.width * strip.height + 16, np.uint8)
            is_last = strip.top + strip.height == box.top + box.height
            bits = _compress(screen, runs, strip, (self.entry_bits, int(is_last)), out)
            return int.from_bytes(out[: (bits + 7) // 8].data, "little"), bits

        stream, length = 1 << self.entry_bits, self.entry_bits + 1  # The restart code.
        for codes, bits in each(compress_strip, self._runs, _strips(box, changes)):
            stream, length = stream | codes << length, length + bits
        return stream.to_bytes((length + 7) // 8, "little")


def _strips(box: PixelBox, changes: NDArray[np.intp]) -> list[PixelBox]:
    """Parts of a box with about as much to paint in each. They do not depend on the threads."""
    so_far = changes.cumsum()
    count = MOST_STRIPS
    while count > 1 and count * CHANGES_PER_STRIP > so_far[-1]:
        count //= 2
    cuts = so_far.searchsorted(so_far[-1] * np.arange(1, count) // count)
    edges = sorted({0, *cuts.tolist(), box.height})
    return [box._replace(top=box.top + top, height=end - top) for top, end in pairwise(edges)]


@kernel
def _compress(
    screen: Screen, runs: Runs, box: PixelBox, coding: tuple[int, int], out: NDArray[np.uint8]
) -> int:
    """Write the codes that follow a restart, and then the next restart, or if last the end code.

    `coding` is the bits of an entry, and 1 if this is the last strip. Returns the bits written.
    """
    entry_bits, is_last = coding
    restart_code = 1 << entry_bits
    end_code = restart_code + 1
    newest_code, code_bits = end_code, entry_bits + 1
    _forget(runs)
    out[0] = written = 0

    code, drift = -1, (0, 0, 0)
    for y in range(box.top, box.top + box.height):
        for x in range(box.left, box.left + box.width):
            entry = _as_ordered(screen, y, x)
            longer = _continue_run(screen, runs, code, y, x, drift) if code >= 0 else 0
            if longer:
                code, entry = longer, runs.last_entry[longer]
            elif code < 0:
                code = entry
            else:
                written = _put(out, written, code, code_bits)
                newest_code += 1
                if newest_code < CODES:
                    _remember(runs, newest_code, code, entry)
                    code_bits += newest_code >> code_bits
                else:
                    written = _put(out, written, restart_code, code_bits)
                    newest_code, code_bits = end_code, entry_bits + 1
                    _forget(runs)
                code = entry
            screen.shown[y, x] = screen.shown[y, x] if entry == screen.table.clear else entry
            drift = _drifted(screen, y, x, drift)

    written = _put(out, written, code, code_bits)
    # A decoder defines one more code on reading the last, and that may widen what follows.
    code_bits = min(code_bits + (newest_code + 1 >> code_bits), LONGEST_CODE_BITS)
    return _put(out, written, end_code if is_last else restart_code, code_bits)


@helper
def _as_ordered(screen: Screen, y: int, x: int) -> int:
    """The entry to write for a pixel: the clear one, if it already shows what is wanted."""
    wanted = int(screen.wanted[y, x])
    return screen.table.clear if wanted == screen.shown[y, x] else wanted


@helper
def _continue_run(screen: Screen, runs: Runs, code: int, y: int, x: int, drift: Color) -> int:
    """The child of `code` that would show this pixel best, or 0 if none is within its orders."""
    as_wanted = runs.child[_as_ordered(screen, y, x), code]
    if as_wanted:
        return int(as_wanted)
    clear, shown, most_error = screen.table.clear, screen.shown[y, x], screen.most_error[y, x]
    if most_error == EXACT:
        # Painting a pixel with the entry that it has is the same as leaving it.
        return int(runs.child[shown, code]) if screen.wanted[y, x] == shown else 0
    red, green, blue = channels(screen.aim[y, x])
    aim = red - (drift[0] >> 2), green - (drift[1] >> 2), blue - (drift[2] >> 2)
    best, child = 0, int(runs.first_child[code])
    while child:
        entry = runs.last_entry[child]
        child_error = error(screen.table, shown if entry == clear else entry, aim)
        if child_error <= most_error:
            best, most_error = child, child_error
        child = runs.next_sibling[child]
    return best


@helper
def _drifted(screen: Screen, y: int, x: int, drift: Color) -> Color:
    """The last few pixels' summed errors, in quarter levels. Each step forgets a quarter."""
    rgb, shown, wanted = screen.table.rgb, screen.shown[y, x], screen.wanted[y, x]
    return (
        drift[0] * 3 // 4 + 3 * (rgb[shown, 0] - rgb[wanted, 0]),
        drift[1] * 3 // 4 + 3 * (rgb[shown, 1] - rgb[wanted, 1]),
        drift[2] * 3 // 4 + 3 * (rgb[shown, 2] - rgb[wanted, 2]),
    )


@helper
def _remember(runs: Runs, code: int, parent: int, entry: int) -> None:
    runs.child[entry, parent] = code
    runs.parent[code], runs.last_entry[code] = parent, entry
    runs.next_sibling[code], runs.first_child[parent] = runs.first_child[parent], code


@helper
def _forget(runs: Runs) -> None:
    for code in range(CODES):
        runs.child[runs.last_entry[code], runs.parent[code]] = 0
        runs.first_child[code] = 0


@helper
def _put(out: NDArray[np.uint8], position: int, code: int, bits: int) -> int:
    """Write a code at a bit position, low bits first. Returns the position after it."""
    byte, shifted = position >> 3, code << (position & 7)
    out[byte] |= shifted & 0xFF
    out[byte + 1] = shifted >> 8 & 0xFF
    out[byte + 2] = shifted >> 16
    return position + bits

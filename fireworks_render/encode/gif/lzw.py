"""Lossy LZW compression for GIF, which uses the error that each pixel is allowed.

Each pixel is an *entry*, which is an index into the palette. LZW writes one code for the longest
run of entries that it has seen before. Where a run would end, this encoder carries on if any known
run continues with a colour that is close enough. The output is ordinary LZW that describes a
slightly different picture. Each pixel makes up for the *drift*, which is the summed error of the
pixels before it, so that the difference is a fine grain and not streaks.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireworks_render.encode.gif.changes import EXACT, Screen
from fireworks_render.encode.gif.color_table import ENTRIES, Levels, channels, error
from fireworks_render.geometry import PixelBox
from fireworks_render.kernels.jit import helper, kernel

FEWEST_ENTRY_BITS = 2  # The GIF format allows no smaller code size.
LONGEST_CODE_BITS = 12
CODES = 1 << LONGEST_CODE_BITS
# LZW starts afresh whenever its codes run out, so a busy frame loses little by being compressed in
# parallel strips. The number of strips is a power of two, so that threads can share them evenly.
MOST_STRIPS = 8
CHANGES_PER_STRIP = 12_000

Map = Callable[..., Iterable[Any]]  # This is the built-in `map`, or the `map` of a thread pool.


class RunTree(NamedTuple):
    """The runs seen so far, as a tree: each code is its parent's run and one more entry.

    Code 0 stands for a single entry and is never a child, so 0 also means "none".
    """

    child: NDArray[np.uint16]  # (entry, code)
    first_child: NDArray[np.uint16]
    next_sibling: NDArray[np.uint16]
    parent: NDArray[np.uint16]
    last_entry: NDArray[np.uint16]


class Compressor:
    """Compresses frames, and records in the `Screen` what a player will then show."""

    def __init__(self, screen: Screen) -> None:
        self.entry_bits = max(FEWEST_ENTRY_BITS, screen.table.transparent_entry.bit_length())
        self._runs = [
            RunTree(np.zeros((ENTRIES, CODES), np.uint16), *np.zeros((4, CODES), np.uint16))
            for _ in range(MOST_STRIPS)
        ]

    def compress(
        self, screen: Screen, box: PixelBox, changes_per_row: NDArray[np.intp], map_strips: Map
    ) -> bytes:
        """Compress the pixels in a box. `changes_per_row` counts the pixels that need painting."""

        def compress_strip(runs: RunTree, strip: PixelBox) -> tuple[int, int]:
            # At worst there is a code for each pixel, and a few control codes.
            out = np.empty(2 * strip.width * strip.height + 16, np.uint8)
            is_last = strip.top + strip.height == box.top + box.height
            bits = _compress(screen, runs, strip, self.entry_bits, is_last, out)
            return int.from_bytes(out[: (bits + 7) // 8].data, "little"), bits

        # The stream is one long integer, which starts with the restart code in its lowest bits.
        stream = 1 << self.entry_bits
        length = self.entry_bits + 1
        for codes, bits in map_strips(compress_strip, self._runs, _strips(box, changes_per_row)):
            stream |= codes << length
            length += bits
        return stream.to_bytes((length + 7) // 8, "little")


def _strips(box: PixelBox, changes_per_row: NDArray[np.intp]) -> list[PixelBox]:
    """Cut a box into strips with about equal work. The cuts do not depend on the thread count."""
    cumulative_changes = changes_per_row.cumsum()
    count = MOST_STRIPS
    while count > 1 and count * CHANGES_PER_STRIP > cumulative_changes[-1]:
        count //= 2
    cuts = cumulative_changes.searchsorted(cumulative_changes[-1] * np.arange(1, count) // count)
    edges = sorted({0, *cuts.tolist(), box.height})
    return [box._replace(top=box.top + top, height=end - top) for top, end in pairwise(edges)]


@kernel
def _compress(
    screen: Screen,
    runs: RunTree,
    box: PixelBox,
    entry_bits: int,
    is_last: bool,
    out: NDArray[np.uint8],
) -> int:
    """Write the codes of one strip, and return the number of bits written.

    The last strip ends with the end code, and every other strip with a restart code.
    """
    restart_code = 1 << entry_bits
    end_code = restart_code + 1
    newest_code = end_code
    code_bits = entry_bits + 1
    _clear_runs(runs)
    out[0] = 0
    bits_written = 0

    code = -1  # The code of the run so far. There is none before the first pixel.
    drift = (0, 0, 0)
    for y in range(box.top, box.top + box.height):
        for x in range(box.left, box.left + box.width):
            entry = _entry_to_write(screen, y, x)
            longer_code = _continue_run(screen, runs, code, y, x, drift) if code >= 0 else 0
            if longer_code:
                code = longer_code
                entry = runs.last_entry[longer_code]
            elif code < 0:
                code = entry
            else:
                bits_written = _write_code(out, bits_written, code, code_bits)
                newest_code += 1
                if newest_code < CODES:
                    _add_run(runs, newest_code, code, entry)
                    if newest_code >= 1 << code_bits:
                        code_bits += 1
                else:
                    bits_written = _write_code(out, bits_written, restart_code, code_bits)
                    newest_code = end_code
                    code_bits = entry_bits + 1
                    _clear_runs(runs)
                code = entry
            before = screen.shown[y, x]
            screen.shown[y, x] = before if entry == screen.table.transparent_entry else entry
            drift = _drifted(screen, y, x, drift)

    bits_written = _write_code(out, bits_written, code, code_bits)
    # A decoder defines one more code when it reads the last one, so the final code may be wider.
    if newest_code + 1 >= 1 << code_bits:
        code_bits = min(code_bits + 1, LONGEST_CODE_BITS)
    return _write_code(out, bits_written, end_code if is_last else restart_code, code_bits)


@helper
def _entry_to_write(screen: Screen, y: int, x: int) -> int:
    """Return the entry to write for a pixel: transparent, if the pixel is already right."""
    wanted = int(screen.wanted[y, x])
    return screen.table.transparent_entry if wanted == screen.shown[y, x] else wanted


@helper
def _continue_run(screen: Screen, runs: RunTree, code: int, y: int, x: int, drift: Levels) -> int:
    """Return the child of `code` that shows this pixel best, or 0 if none is close enough."""
    as_wanted = runs.child[_entry_to_write(screen, y, x), code]
    if as_wanted:
        return int(as_wanted)
    transparent = screen.table.transparent_entry
    shown = screen.shown[y, x]
    most_error = screen.most_error[y, x]
    if most_error == EXACT:
        # Painting a pixel with the entry that it has is the same as leaving it.
        return int(runs.child[shown, code]) if screen.wanted[y, x] == shown else 0
    red, green, blue = channels(screen.aim[y, x])
    # The drift is in quarter levels, so `>> 2` converts it to levels.
    aim = red - (drift[0] >> 2), green - (drift[1] >> 2), blue - (drift[2] >> 2)
    best = 0
    child = int(runs.first_child[code])
    while child:
        entry = runs.last_entry[child]
        child_error = error(screen.table, shown if entry == transparent else entry, aim)
        if child_error <= most_error:
            best = child
            most_error = child_error
        child = runs.next_sibling[child]
    return best


@helper
def _drifted(screen: Screen, y: int, x: int, drift: Levels) -> Levels:
    """Return 3/4 * (drift + the pixel's error). The drift is in quarters of a colour level."""
    rgb = screen.table.rgb
    shown = screen.shown[y, x]
    wanted = screen.wanted[y, x]
    return (
        drift[0] * 3 // 4 + 3 * (rgb[shown, 0] - rgb[wanted, 0]),
        drift[1] * 3 // 4 + 3 * (rgb[shown, 1] - rgb[wanted, 1]),
        drift[2] * 3 // 4 + 3 * (rgb[shown, 2] - rgb[wanted, 2]),
    )


@helper
def _add_run(runs: RunTree, code: int, parent: int, entry: int) -> None:
    runs.child[entry, parent] = code
    runs.parent[code] = parent
    runs.last_entry[code] = entry
    runs.next_sibling[code] = runs.first_child[parent]
    runs.first_child[parent] = code


@helper
def _clear_runs(runs: RunTree) -> None:
    for code in range(CODES):
        runs.child[runs.last_entry[code], runs.parent[code]] = 0
        runs.first_child[code] = 0


@helper
def _write_code(out: NDArray[np.uint8], position: int, code: int, bits: int) -> int:
    """Write a code at a bit position, low bits first. Returns the position after it."""
    byte = position >> 3
    shifted = code << (position & 7)
    out[byte] |= shifted & 0xFF
    out[byte + 1] = shifted >> 8 & 0xFF
    out[byte + 2] = shifted >> 16
    return position + bits

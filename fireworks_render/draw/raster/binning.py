"""Turning marks into strokes, and listing the strokes that touch each band.

A *mark* is a shape to draw, in the scene's units, and a *stroke* is the same shape in pixels.
A *band* is sixteen rows of pixels.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from fireworks_render.draw.marks.records import FLARE, PICTURE, SPARK, STAMPED, STREAK, Marks
from fireworks_render.draw.raster.blocks import pixels_between
from fireworks_render.draw.raster.brush import FRESH_LIGHT, LASTING_LIGHT, STROKE, set_stroke_shape
from fireworks_render.draw.raster.stamps import stamp_reach
from fireworks_render.grids.layout import Layout
from fireworks_render.kernels.arrays import Indices, aligned_zeros, with_room
from fireworks_render.kernels.jit import helper, kernel
from fireworks_render.kernels.lanes import WIDTH, Lanes, count_of, least, most, pick, ramp, where
from fireworks_render.kernels.memory import prefetch
from fireworks_render.kernels.packs import Together, append, blank_for, fetch
from fireworks_render.simulate import records
from fireworks_render.simulate.records import Records

# A stroke's *span* packs two numbers into one integer. The low 16 bits hold its first band, and the
# higher bits hold the number of further bands.
SPAN_STEP = 1 << 16


class Bins(NamedTuple):
    """Band n draws `strokes[by_band[band_starts[n] : band_starts[n + 1]]]`."""

    strokes: Records
    band_starts: Indices
    by_band: Indices
    first_in_front: int  # The index of the first stroke that has a layer above 0.
    pixels_per_unit: float


class RasterSize(NamedTuple):
    width: int
    height: int
    pixels_per_unit: float


class Binner:
    """Sorts marks into bands. Each call of `bin` overwrites the arrays of the last result."""

    def __init__(self, layout: Layout) -> None:
        self._size = RasterSize(layout.width, layout.height, layout.pixels_per_unit)
        self._strokes = aligned_zeros((WIDTH,), STROKE)
        self._band_starts = np.zeros(layout.bands + 1, np.int32)
        self._spans = np.empty(0, np.int32)
        self._by_band = np.empty(0, np.int32)

    def bin(self, marks: Marks) -> Bins:
        self._strokes = with_room(self._strokes, len(marks.records) + WIDTH)
        self._spans = with_room(self._spans, len(marks.records))
        # `_band_starts` holds the end of each band's list until `list_by_band` has run.
        count, behind_count, list_length = make_strokes(
            marks, self._size, self._strokes, self._spans, self._band_starts
        )
        self._by_band = with_room(self._by_band, list_length)
        list_by_band(self._spans[:count], self._band_starts, self._by_band)
        return Bins(
            strokes=self._strokes,
            band_starts=self._band_starts,
            by_band=self._by_band,
            first_in_front=behind_count,
            pixels_per_unit=self._size.pixels_per_unit,
        )


@kernel
def make_strokes(
    marks: Marks, size: RasterSize, strokes: Records, spans: Indices, band_ends: Indices
) -> tuple[int, int, int]:
    """Make a stroke of each mark that touches the frame, and find where each band's list ends.

    Return the number of strokes, how many of them have a layer of 0 or less, and the total
    length of the lists.
    """
    mark_count = len(marks.records)
    for band in range(len(band_ends)):
        band_ends[band] = 0
    count = behind_count = 0
    stroke = blank_for(strokes)
    for first in range(0, mark_count, WIDTH):
        indices = ramp() + first
        mark = fetch(marks.records, least(indices, mark_count - 1))
        for ahead in range(2 * WIDTH, 3 * WIDTH):  # These marks are needed two iterations later.
            prefetch(marks.records, (first + ahead,))
        radius = set_stroke_shape(stroke, mark, size.pixels_per_unit)
        _find_bounds(stroke, mark, radius, marks.stamps, size)
        uses_brush = mark.kind <= SPARK  # The kinds STREAK, STROKE and SPARK come first.
        is_light = uses_brush & (mark.blend == records.ADD)
        light_code = where(mark.kind == STREAK, LASTING_LIGHT, FRESH_LIGHT)
        stroke.ink = where(is_light, light_code, indices)
        shown = (indices < mark_count) & (mark.kind < FLARE)  # A flare has no pixels of its own.
        shown &= (stroke.left < stroke.right) & (stroke.top < stroke.bottom)
        append(strokes, count, stroke, shown)
        behind_count += count_of(shown & (mark.layer <= 0))
        first_bands = stroke.top >> 4  # The shift divides by a band's sixteen rows.
        last_bands = (stroke.bottom - 1) >> 4
        for lane in shown:
            first_band, last_band = pick(first_bands, lane), pick(last_bands, lane)
            spans[count] = first_band + (last_band - first_band) * SPAN_STEP
            band_ends[first_band] += 1
            band_ends[last_band + 1] -= 1
            count += 1
    # So far, `band_ends` holds how the number of strokes changes from each band to the next. Its
    # running sum is the number in each band, and the running sum of that is where each list ends.
    in_band = total = 0
    for band in range(len(band_ends)):
        in_band += band_ends[band]
        total += in_band
        band_ends[band] = total
    return count, behind_count, total


@helper
def _find_bounds(
    stroke: Together, mark: Together, radius: Lanes, stamps: Records, size: RasterSize
) -> None:
    """Record which pixels each stroke can touch. A picture's corners are already in pixels."""
    is_picture = mark.kind == PICTURE
    is_stamped = mark.kind == STAMPED
    scale = where(is_picture, 1.0, size.pixels_per_unit)
    reach = where(is_picture, 0.0, radius)
    x, y = mark.x1 * scale, mark.y1 * scale
    from_x, from_y = mark.x0 * scale, mark.y0 * scale
    if is_stamped:
        stamp = fetch(stamps, where(is_stamped, mark.slot, 0))
        reach = where(is_stamped, stamp_reach(mark, stamp, size.pixels_per_unit), reach)
        from_x, from_y = where(is_stamped, x, from_x), where(is_stamped, y, from_y)
    left, right = least(x, from_x) - reach, most(x, from_x) + reach
    top, bottom = least(y, from_y) - reach, most(y, from_y) + reach
    stroke.left, stroke.right = pixels_between(left, right, size.width)
    stroke.top, stroke.bottom = pixels_between(top, bottom, size.height)


@kernel
def list_by_band(spans: Indices, band_starts: Indices, by_band: Indices) -> None:
    """List each band's strokes in order.

    On entry, `band_starts` holds the end of each list. The lists are filled backward, so it then
    holds their starts.
    """
    for index in range(len(spans) - 1, -1, -1):
        span = spans[index]
        first = span & (SPAN_STEP - 1)
        last = first + span // SPAN_STEP
        # A stroke may touch one band or two, and a branch on that would often be mispredicted.
        # With one band, `first` equals `last`, and these lines write the same values twice.
        first_band_slot = band_starts[first] - 1
        last_band_slot = band_starts[last] - 1
        band_starts[first] = first_band_slot
        band_starts[last] = last_band_slot
        by_band[first_band_slot] = index
        by_band[last_band_slot] = index
        if span >= 2 * SPAN_STEP:  # There are bands between the first and the last.
            for band in range(first + 1, last):
                band_starts[band] -= 1
                by_band[band_starts[band]] = index

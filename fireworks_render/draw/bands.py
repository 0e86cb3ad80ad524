"""Drawing a frame, a band at a time. A pixel's marks always come in one order, on one thread."""

import math

from fireworks_render.draw import records as drawn
from fireworks_render.draw.blocks import BLOCK, grey, plus, read, times, write
from fireworks_render.draw.brush import brush_axes, brush_radius, coverage, span_in_band, sweep_of
from fireworks_render.draw.develop import develop
from fireworks_render.draw.records import TILE, Backdrop, Drawing, Easel, Fade, Glow, Indices, Print
from fireworks_render.draw.stamps import lay_down, picture_ink, stamp_ink, stamp_reach
from fireworks_render.kernels.jit import helper, kernel
from fireworks_render.kernels.lanes import least, prefetch, splat
from fireworks_render.kernels.scalars import clamp
from fireworks_render.simulate import records
from fireworks_render.simulate.records import Record

# Four pixels make a block and four blocks a band or a tile, so `>> 2` steps from each to the next.

PREFETCH = 6  # Marks. They were written by another core, and are read out of order.


@kernel
def sort_into_bands(drawing: Drawing, size: tuple[int, int]) -> int:
    """Find each mark's blocks, and list each band's marks in order.

    Returns the room that `by_band` needs. If it has less, call again with more.
    """
    marks, starts = drawing.marks, drawing.band_starts
    for band in range(len(starts)):
        starts[band] = 0
    for mark in marks:
        _find_blocks(mark, drawing, size)
        starts[mark.top >> 2] += 1
        starts[(mark.bottom + 3) >> 2] -= 1
    # The first running sum is each band's count, and the second is where its list ends.
    count, total = 0, 0
    for band in range(len(starts)):
        count += starts[band]
        total += count
        starts[band] = total
    if total <= len(drawing.by_band):
        for index in range(len(marks) - 1, -1, -1):
            mark = marks[index]
            for band in range(mark.top >> 2, (mark.bottom + 3) >> 2):
                starts[band] -= 1
                drawing.by_band[starts[band]] = index
    return total


@helper
def _find_blocks(mark: Record, drawing: Drawing, size: tuple[int, int]) -> None:
    scale = 1.0 if mark.kind == drawn.PICTURE else drawing.pixels_per_unit
    x, y, from_x, from_y = mark.x1 * scale, mark.y1 * scale, mark.x0 * scale, mark.y0 * scale
    reach = 0.0
    if mark.kind == drawn.STAMPED:
        from_x, from_y, reach = x, y, stamp_reach(mark, drawing)
    elif mark.kind <= drawn.SPARK:
        reach = brush_radius(mark, scale)
    mark.left, mark.right = _blocks(min(x, from_x) - reach, max(x, from_x) + reach, size[0])
    mark.top, mark.bottom = _blocks(min(y, from_y) - reach, max(y, from_y) + reach, size[1])
    if mark.kind >= drawn.PUFF or mark.left >= mark.right or mark.top >= mark.bottom:
        mark.top, mark.bottom = 0, 0


@helper
def _blocks(low: float, high: float, side: int) -> tuple[int, int]:
    """The range of blocks that hold the pixels whose centres lie between two coordinates."""
    first = int(clamp(low + 0.5, 0.0, side + BLOCK))
    end = math.ceil(clamp(high - 0.5, 0.0, side))
    return first >> 2, (end + 3) >> 2


@kernel
def draw_bands(
    bands: Indices,
    drawing: Drawing,
    easel: Easel,
    fade: Fade,
    scenery: tuple[Glow, Backdrop],
    out: Print,
) -> None:
    """Draw some bands' marks and develop them into finished pixels."""
    for turn, band in enumerate(bands):
        for position in range(drawing.band_starts[band], drawing.band_starts[band + 1]):
            upcoming = drawing.by_band[min(position + PREFETCH, drawing.band_starts[-1] - 1)]
            prefetch(drawing.marks, (upcoming,))
            mark = drawing.marks[drawing.by_band[position]]
            if mark.kind <= drawn.SPARK and mark.blend == records.ADD:
                _draw_light(mark, drawing.pixels_per_unit, band, easel, fade)
            else:
                _draw_ink(mark, drawing, band, easel, fade)
        develop((band, bands[min(turn + 1, len(bands) - 1)]), easel, fade, scenery, out)


@helper
def _draw_light(mark: Record, scale: float, band: int, easel: Easel, fade: Fade) -> None:
    """A stroke of light: nearly every mark is one, and this is where drawing spends its time."""
    sweep, color = sweep_of(mark, scale), (splat(mark.r), splat(mark.g), splat(mark.b))
    left, right = int(mark.left), int(mark.right)
    if abs(mark.y1 - mark.y0) * scale > TILE:
        low, high = span_in_band(mark, scale, band * TILE)
        left, right = _blocks(low, high, right * BLOCK)
    light, first_cell, contents = easel.fresh, 0, drawn.HAS_FRESH
    if mark.kind == drawn.STREAK:
        light, first_cell = fade.light, band * fade.contents.shape[1] * TILE
        contents = drawn.HAS_FADE
    top, bottom = max(mark.top, band * BLOCK), min(mark.bottom, band * BLOCK + BLOCK)
    top_along, top_across = brush_axes(sweep, left * BLOCK, top * BLOCK)
    cosine, sine = splat(BLOCK * sweep.cosine), splat(BLOCK * sweep.sine)
    for column in range(max(left, 0), right):
        fade.contents[band, column >> 2] |= contents
        along, across = top_along, top_across
        top_cell = first_cell + column * BLOCK + (top & 3)
        for cell in range(top_cell, top_cell + bottom - top):
            weight = grey(coverage(sweep, along, across))
            write(light, cell, plus(read(light, cell), times(weight, color)))
            along, across = along + sine, across + cosine
        top_along, top_across = top_along + cosine, top_across - sine


@helper
def _draw_ink(mark: Record, drawing: Drawing, band: int, easel: Easel, fade: Fade) -> None:
    """A shape, a sprite, a picture or a stroke of paint."""
    sweep = sweep_of(mark, drawing.pixels_per_unit)
    contents = drawn.HAS_FRESH | (0 if mark.blend == records.ADD else drawn.HAS_PAINT)
    for column in range(mark.left, mark.right):
        fade.contents[band, column >> 2] |= contents
        for row in range(max(mark.top, band * BLOCK), min(mark.bottom, band * BLOCK + BLOCK)):
            if mark.kind <= drawn.SPARK:
                along, across = brush_axes(sweep, column * BLOCK, row * BLOCK)
                alpha = least(coverage(sweep, along, across), 1)
                ink = (alpha * mark.r, alpha * mark.g, alpha * mark.b, alpha)
            elif mark.kind == drawn.STAMPED:
                ink = stamp_ink(mark, drawing, column * BLOCK, row * BLOCK)
            else:
                ink = picture_ink(mark, drawing, column * BLOCK, row * BLOCK)
            lay_down(easel, column * BLOCK + (row & 3), mark, ink)

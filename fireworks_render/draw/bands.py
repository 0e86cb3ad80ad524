"""Drawing a frame, a band at a time. A pixel's marks always come in one order, on one thread."""

import math

from fireworks_render.draw import records as drawn
from fireworks_render.draw.brush import add_light, brush_radius, coverage, span_in_band, sweep_of
from fireworks_render.draw.develop import develop
from fireworks_render.draw.records import (
    TILE,
    Backdrop,
    Drawing,
    Easel,
    Fade,
    Glow,
    Indices,
    Print,
)
from fireworks_render.draw.stamps import lay_down, picture_ink, stamp_ink, stamp_reach
from fireworks_render.kernels.jit import helper, kernel
from fireworks_render.kernels.lanes import least
from fireworks_render.kernels.scalars import clamp
from fireworks_render.simulate import records
from fireworks_render.simulate.records import Record


@kernel
def sort_into_bands(drawing: Drawing, order: Indices, size: tuple[int, int]) -> int:
    """List each band's marks, in the order given. Returns the room that `by_band` needs."""
    starts = drawing.band_starts
    for band in range(len(starts)):
        starts[band] = 0
    # Count each band's marks, sum the counts to where each band ends, then fill backward.
    for is_filling in range(2):
        for position in range(len(order) - 1, -1, -1):
            mark = drawing.marks[order[position]]
            left, top, right, bottom = _bounds(mark, drawing)
            if mark.kind >= drawn.PUFF or right < 0 or left > size[0]:
                continue
            first, end = _pixels(top, bottom, 0, size[1])
            for band in range(first // TILE, (end + TILE - 1) // TILE if end > first else 0):
                starts[band] += -1 if is_filling else 1
                if is_filling:
                    drawing.by_band[starts[band]] = order[position]
        if not is_filling:
            for band in range(1, len(starts)):
                starts[band] += starts[band - 1]
            if starts[-1] > len(drawing.by_band):
                break
    return int(starts[-1])


@helper
def _bounds(mark: Record, drawing: Drawing) -> tuple[float, float, float, float]:
    """The left, top, right and bottom of a mark, in pixels."""
    if mark.kind == drawn.PICTURE:
        return float(mark.x0), float(mark.y0), float(mark.x1), float(mark.y1)
    scale = drawing.pixels_per_unit
    x, y = mark.x1 * scale, mark.y1 * scale
    if mark.kind == drawn.STAMPED:
        from_x, from_y, reach = x, y, stamp_reach(mark, drawing)
    else:
        from_x, from_y, reach = mark.x0 * scale, mark.y0 * scale, brush_radius(mark, scale)
    return (
        min(x, from_x) - reach,
        min(y, from_y) - reach,
        max(x, from_x) + reach,
        max(y, from_y) + reach,
    )


@helper
def _pixels(low: float, high: float, first: int, end: int) -> tuple[int, int]:
    """The range of pixels, within another, whose centres lie between two coordinates."""
    return (
        math.ceil(clamp(low - 0.5, float(first), float(end))),
        math.ceil(clamp(high - 0.5, float(first), float(end))),
    )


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
    for band in bands:
        for position in range(drawing.band_starts[band], drawing.band_starts[band + 1]):
            _draw_mark(drawing.marks[drawing.by_band[position]], drawing, band, easel, fade)
        develop(band, easel, fade, scenery, out)


@helper
def _draw_mark(mark: Record, drawing: Drawing, band: int, easel: Easel, fade: Fade) -> None:
    top, scale = band * TILE, drawing.pixels_per_unit
    left, upper, right, lower = _bounds(mark, drawing)
    sweep = sweep_of(mark, scale)
    is_stroke = mark.kind <= drawn.STROKE
    if is_stroke:
        left, right = span_in_band(mark, sweep.radius, scale, top)
    first_row, end_row = _pixels(upper, lower, top, top + TILE)
    first_column, end_column = _pixels(left, right, 0, len(easel.fresh) * TILE)

    light, contents = easel.fresh, drawn.HAS_FRESH
    if mark.kind == drawn.STREAK:
        light, contents = fade.light[band], drawn.HAS_FADE
    elif mark.blend != records.ADD:
        contents = drawn.HAS_FRESH | drawn.HAS_PAINT
    red, green, blue = mark.r, mark.g, mark.b
    for tile in range(first_column >> 4, (end_column + TILE - 1) >> 4):
        fade.contents[band, tile] |= contents
        if is_stroke and mark.blend == records.ADD:
            for row in range(first_row, end_row):
                weight = coverage(sweep, tile * TILE, row)
                add_light(light, tile, row - top, (weight * red, weight * green, weight * blue))
            continue
        for row in range(first_row, end_row):
            if is_stroke:
                alpha = least(coverage(sweep, tile * TILE, row), 1)
                ink = (alpha * red, alpha * green, alpha * blue, alpha)
            elif mark.kind == drawn.STAMPED:
                ink = stamp_ink(mark, drawing, tile * TILE, row)
            else:
                ink = picture_ink(mark, drawing, tile * TILE, row)
            lay_down(easel, tile, row - top, mark, ink)

"""Drawing a frame, a band at a time. A pixel's marks always come in one order, on one thread."""

from typing import NamedTuple

from fireworks_render.draw import records as drawn
from fireworks_render.draw.blocks import (
    BLOCK,
    Rgb,
    grey,
    pixels_between,
    pixels_of_block,
    place_of,
    plus,
    read,
    times,
    write,
)
from fireworks_render.draw.brush import brush_axes, coverage, profile_of, span_of_rows
from fireworks_render.draw.develop import develop
from fireworks_render.draw.records import (
    TILE,
    Backdrop,
    Blocks,
    Drawing,
    Easel,
    Fade,
    Floats,
    Glow,
    Indices,
    Print,
)
from fireworks_render.draw.stamps import lay_down, picture_ink, stamp_ink
from fireworks_render.kernels.jit import helper, kernel
from fireworks_render.kernels.lanes import Lanes, Numbers, least, most, splat, where
from fireworks_render.kernels.moves import prefetch
from fireworks_render.simulate.records import Record

PREFETCH = 12  # Sweeps. They were written by another core, and are read out of order.
SLANTING = 10  # Pixels. A stroke that is wider and higher misses most of those that bound it.


class Canvas(NamedTuple):
    """Where a band's strokes of one kind go."""

    light: Floats
    first_column: int
    lit: Blocks
    lit_row: int


@kernel
def draw_bands(
    bands: Indices,
    drawing: Drawing,
    easel: Easel,
    fade: Fade,
    scenery: tuple[Glow, Backdrop],
    out: Print,
) -> None:
    """Draw some bands' sweeps and develop them into finished pixels."""
    last_position = drawing.band_starts[len(drawing.band_starts) - 1] - 1
    for turn, band in enumerate(bands):
        for position in range(drawing.band_starts[band], drawing.band_starts[band + 1]):
            prefetch(drawing.sweeps, (drawing.by_band[least(position + PREFETCH, last_position)],))
            sweep: Record = drawing.sweeps[drawing.by_band[position]]
            if sweep.ink < 0:
                _draw_light(sweep, band, easel, fade)
            else:  # The next few are likely to be ink too.
                soon = drawing.by_band[least(position + PREFETCH // 2, last_position)]
                later: Record = drawing.sweeps[soon]
                prefetch(drawing.inks, (later.ink,))
                _draw_ink(sweep, drawing, band, easel)
        next_turn: int = least(turn + 1, len(bands) - 1)
        develop(
            (bands[turn - 1] if turn else -1, band, bands[next_turn]), easel, fade, scenery, out
        )


@helper
def _draw_light(sweep: Record, band: int, easel: Easel, fade: Fade) -> None:
    """A stroke of light: nearly every mark is one, and this is where drawing spends its time."""
    canvas = Canvas(easel.fresh, 0, easel.lit, drawn.FRESH)
    if sweep.ink == drawn.LASTING_LIGHT:
        canvas = Canvas(fade.light, band * fade.lit.shape[1] * BLOCK, fade.lit, band)
    profile, color = profile_of(sweep), (splat(sweep.r), splat(sweep.g), splat(sweep.b))
    top, bottom = most(sweep.top - band * TILE, 0), least(sweep.bottom - band * TILE, TILE)
    if most(sweep.right - sweep.left, bottom - top) <= BLOCK:
        # Most sparks fit in 4 x 4 pixels. Those past the end of a column wrap round to its start.
        left, top = _first_of_fours(sweep.left, sweep.right), _first_of_fours(top, bottom)
        x, y = pixels_of_block(left & -BLOCK, band * TILE + top)
        wraps = x < left
        along, across = brush_axes(sweep, (x + where(wraps, BLOCK, 0.0), y))
        weight = coverage(profile, along, across)
        _add(canvas, left >> 2, top, where(wraps, 0.0, weight), color)
        _add(canvas, (left + 3) >> 2, top, where(wraps, weight, 0.0), color)
        return
    cosine, sine = splat(sweep.cosine) * BLOCK, splat(sweep.sine) * BLOCK
    for row in range(_first_of_fours(top, bottom), bottom, BLOCK):
        first, end = _columns(sweep, band * TILE + row)
        along, across = brush_axes(sweep, pixels_of_block(first * BLOCK, band * TILE + row))
        for column in range(first, end):
            _add(canvas, column, row, coverage(profile, along, across), color)
            along, across = along + cosine, across - sine


@helper
def _first_of_fours(first: int, end: int) -> Numbers:
    """Where to start, to cover a range of pixels in the fewest fours and the fewest blocks."""
    return most(first & -BLOCK, first - ((first - end) & 3))


@helper
def _add(canvas: Canvas, column: int, row: int, weight: Lanes, color: Rgb) -> None:
    """Add light to four pixel rows of a column."""
    blocks = (2 << ((row + 3) >> 2)) - (1 << (row >> 2))
    canvas.lit[canvas.lit_row, column >> 2] |= blocks << (column & 3) * BLOCK
    at = place_of(canvas.first_column + column, row)
    write(canvas.light, at, plus(read(canvas.light, at), times(grey(weight), color)))


@helper
def _columns(sweep: Record, top: int) -> tuple[int, int]:
    """The range of columns that a stroke can touch in four pixel rows."""
    left, right = sweep.left, sweep.right
    width, height = right - left, sweep.bottom - sweep.top
    if least(width, height) > SLANTING and abs(sweep.sine) * width >= 1:
        low, high = span_of_rows(sweep, top, top + BLOCK)
        left, right = pixels_between(most(low, left), high, right)
    return left >> 2, (right + 3) >> 2


@helper
def _draw_ink(sweep: Record, drawing: Drawing, band: int, easel: Easel) -> None:
    """A shape, a sprite, a picture or a stroke of paint."""
    mark, profile = drawing.inks[sweep.ink], profile_of(sweep)
    kind, style = mark.kind, (mark.blend, mark.layer)
    color = splat(sweep.r), splat(sweep.g), splat(sweep.b)
    cosine, sine = splat(sweep.cosine) * BLOCK, splat(sweep.sine) * BLOCK
    top, bottom = most(sweep.top & -BLOCK, band * TILE), least(sweep.bottom, band * TILE + TILE)
    for y in range(top, bottom, BLOCK):
        left, right = sweep.left >> 2, (sweep.right + 3) >> 2
        if kind <= drawn.SPARK:
            left, right = _columns(sweep, y)
        along, across = brush_axes(sweep, pixels_of_block(left * BLOCK, y))
        for x in range(left * BLOCK, right * BLOCK, BLOCK):
            if kind <= drawn.SPARK:
                alpha = least(coverage(profile, along, across), 1)
                ink = (alpha * color[0], alpha * color[1], alpha * color[2], alpha)
                along, across = along + cosine, across - sine
            else:
                if kind == drawn.STAMPED:
                    ink = stamp_ink(mark, drawing, x, y)
                else:
                    ink = picture_ink(mark, drawing, x, y)
                if not ink[0] + ink[1] + ink[2] + ink[3] > 0:
                    continue
            lay_down(easel, x + (y >> 2 & 3), style, ink)

"""Drawing a frame, a band at a time. A pixel's marks always come in one order, on one thread."""

from typing import NamedTuple

from fireworks_render.draw import records as drawn
from fireworks_render.draw.blocks import BLOCK, Rgb, blocks_between, grey, plus, read, times, write
from fireworks_render.draw.brush import Profile, brush_axes, coverage, profile_of, span_of_rows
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
from fireworks_render.kernels.lanes import Lanes, least, most, splat
from fireworks_render.kernels.moves import prefetch
from fireworks_render.simulate.records import Record

PREFETCH = 12  # Sweeps. They were written by another core, and are read out of order.
SLANTING = 3  # Blocks. A stroke that is wider and higher misses most of those that bound it.

Axes = tuple[Lanes, Lanes]


class Canvas(NamedTuple):
    """Where a band's strokes of one kind go."""

    light: Floats
    first_cell: int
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
    """A stroke of light: nearly every mark is one, and this is where drawing spends its time.

    Blocks are drawn in pairs, one over the other. Most strokes are sparks that fit in two pairs.
    Drawing both, even if one is empty, costs less than a loop whose length cannot be guessed.
    """
    tiles = fade.lit.shape[1]
    canvas = Canvas(easel.fresh, 0, easel.lit, drawn.FRESH)
    if sweep.ink == drawn.LASTING_LIGHT:
        canvas = Canvas(fade.light, band * tiles * TILE, fade.lit, band)
    profile, color = profile_of(sweep), (splat(sweep.r), splat(sweep.g), splat(sweep.b))
    step = cosine, sine = splat(sweep.cosine) * BLOCK, splat(sweep.sine) * BLOCK
    top, bottom = most(sweep.top - band * BLOCK, 0), least(sweep.bottom - band * BLOCK, BLOCK)
    if most(sweep.right - sweep.left, bottom - top) <= 2:
        row, column = least(top, BLOCK - 2), least(sweep.left, tiles * BLOCK - 2)
        along, across = brush_axes(sweep, column * BLOCK, band * TILE + row * BLOCK)
        cell = column * BLOCK + row
        _add_pair(canvas, cell, profile, color, (along, across), step)
        _add_pair(canvas, cell + BLOCK, profile, color, (along + cosine, across - sine), step)
        return
    for row in range(least(top, BLOCK - ((bottom - top + 1) & 6)), bottom, 2):
        y = band * TILE + row * BLOCK
        left, right = _columns(sweep, y, y + 2 * BLOCK)
        along, across = brush_axes(sweep, left * BLOCK, y)
        for cell in range(left * BLOCK + row, right * BLOCK, BLOCK):
            _add_pair(canvas, cell, profile, color, (along, across), step)
            along, across = along + cosine, across - sine


@helper
def _add_pair(
    canvas: Canvas, cell: int, profile: Profile, color: Rgb, axes: Axes, step: Axes
) -> None:
    (along, across), (cosine, sine), light = axes, step, canvas.light
    canvas.lit[canvas.lit_row, cell >> 4] |= 3 << (cell & 15)
    upper = grey(coverage(profile, along, across))
    lower = grey(coverage(profile, along + sine, across + cosine))
    cell += canvas.first_cell
    write(light, cell, plus(read(light, cell), times(upper, color)))
    write(light, cell + 1, plus(read(light, cell + 1), times(lower, color)))


@helper
def _columns(sweep: Record, top: int, bottom: int) -> tuple[int, int]:
    """The range of blocks that a stroke can touch between two pixel rows."""
    width, height = sweep.right - sweep.left, sweep.bottom - sweep.top
    if least(width, height) <= SLANTING or abs(sweep.sine) * width * BLOCK < 1:
        return sweep.left, sweep.right
    low, high = span_of_rows(sweep, top, bottom)
    left, right = blocks_between(most(low, sweep.left * BLOCK), high, sweep.right * BLOCK)
    return left, right


@helper
def _draw_ink(sweep: Record, drawing: Drawing, band: int, easel: Easel) -> None:
    """A shape, a sprite, a picture or a stroke of paint."""
    mark, profile = drawing.inks[sweep.ink], profile_of(sweep)
    kind, style = mark.kind, (mark.blend, mark.layer)
    color = splat(sweep.r), splat(sweep.g), splat(sweep.b)
    cosine, sine = splat(sweep.cosine) * BLOCK, splat(sweep.sine) * BLOCK
    for row in range(most(sweep.top, band * BLOCK), least(sweep.bottom, band * BLOCK + BLOCK)):
        left, right, y = sweep.left, sweep.right, row * BLOCK
        if kind <= drawn.SPARK:
            left, right = _columns(sweep, y, y + BLOCK)
        along, across = brush_axes(sweep, left * BLOCK, y)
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
            lay_down(easel, x + (row & 3), style, ink)

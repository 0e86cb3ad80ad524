"""Drawing a frame, a band at a time. A pixel's marks always come in one order, on one thread."""

from fireworks_render.draw import records as drawn
from fireworks_render.draw.blocks import BLOCK, blocks_between, grey, plus, read, times, write
from fireworks_render.draw.brush import brush_axes, coverage, profile_of, span_of_rows
from fireworks_render.draw.develop import develop
from fireworks_render.draw.records import TILE, Backdrop, Drawing, Easel, Fade, Glow, Indices, Print
from fireworks_render.draw.stamps import lay_down, picture_ink, stamp_ink
from fireworks_render.kernels.jit import helper, kernel
from fireworks_render.kernels.lanes import least, most, splat
from fireworks_render.kernels.moves import prefetch
from fireworks_render.simulate import records
from fireworks_render.simulate.records import Record

PREFETCH = 8  # Sweeps. They were written by another core, and are read out of order.
SLANTING = 3  # Blocks. A stroke that is wider and higher misses most of those that bound it.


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
    last_position = drawing.band_starts[-1] - 1
    for turn, band in enumerate(bands):
        for position in range(drawing.band_starts[band], drawing.band_starts[band + 1]):
            prefetch(drawing.sweeps, (drawing.by_band[least(position + PREFETCH, last_position)],))
            sweep = drawing.sweeps[drawing.by_band[position]]
            if sweep.ink < 0:
                _draw_light(sweep, band, easel, fade)
            else:
                _draw_ink(sweep, drawing, band, easel)
        develop((band, bands[least(turn + 1, len(bands) - 1)]), easel, fade, scenery, out)


@helper
def _draw_light(sweep: Record, band: int, easel: Easel, fade: Fade) -> None:
    """A stroke of light: nearly every mark is one, and this is where drawing spends its time.

    Most are sparks, of one or two blocks each way. All those are drawn as two by two, since a loop
    of a length that the processor cannot guess costs more than the empty blocks do.
    """
    tiles = fade.lit.shape[1]
    light, lit, first_cell, lit_row = easel.fresh, easel.lit, 0, drawn.FRESH
    if sweep.ink == drawn.LASTING_LIGHT:
        light, lit, first_cell, lit_row = fade.light, fade.lit, band * tiles * TILE, band
    profile, color = profile_of(sweep), (splat(sweep.r), splat(sweep.g), splat(sweep.b))
    cosine, sine = splat(sweep.cosine) * BLOCK, splat(sweep.sine) * BLOCK
    top, bottom = most(sweep.top - band * BLOCK, 0), least(sweep.bottom - band * BLOCK, BLOCK)
    for row in range(least(top, BLOCK - ((bottom - top + 1) & 6)), bottom, 2):
        y = band * TILE + row * BLOCK
        left, right = _columns(sweep, y, y + 2 * BLOCK)
        left = least(left, tiles * BLOCK - 2)
        along, across = brush_axes(sweep, left * BLOCK, y)
        for column in range(left, most(right, left + 2)):
            cell = column * BLOCK + row
            lit[lit_row, cell >> 4] |= 3 << (cell & 15)
            upper = grey(coverage(profile, along, across))
            lower = grey(coverage(profile, along + sine, across + cosine))
            cell += first_cell
            write(light, cell, plus(read(light, cell), times(upper, color)))
            write(light, cell + 1, plus(read(light, cell + 1), times(lower, color)))
            along, across = along + cosine, across - sine


@helper
def _columns(sweep: Record, top: int, bottom: int) -> tuple[int, int]:
    """The range of blocks that a stroke can touch between two pixel rows."""
    width, height = sweep.right - sweep.left, sweep.bottom - sweep.top
    if least(width, height) <= SLANTING or abs(sweep.sine) * width * BLOCK < 1:
        return int(sweep.left), int(sweep.right)
    low, high = span_of_rows(sweep, top, bottom)
    left, right = blocks_between(most(low, sweep.left * BLOCK), high, sweep.right * BLOCK)
    return left, right


@helper
def _draw_ink(sweep: Record, drawing: Drawing, band: int, easel: Easel) -> None:
    """A shape, a sprite, a picture or a stroke of paint."""
    mark, profile = drawing.marks[sweep.ink], profile_of(sweep)
    for row in range(most(sweep.top, band * BLOCK), least(sweep.bottom, band * BLOCK + BLOCK)):
        left, right = int(sweep.left), int(sweep.right)
        if mark.kind <= drawn.SPARK:
            left, right = _columns(sweep, row * BLOCK, row * BLOCK + BLOCK)
        for column in range(left, right):
            if mark.kind <= drawn.SPARK:
                along, across = brush_axes(sweep, column * BLOCK, row * BLOCK)
                alpha = least(coverage(profile, along, across), 1)
                ink = (alpha * mark.r, alpha * mark.g, alpha * mark.b, alpha)
            elif mark.kind == drawn.STAMPED:
                ink = stamp_ink(mark, drawing, column * BLOCK, row * BLOCK)
            else:
                ink = picture_ink(mark, drawing, column * BLOCK, row * BLOCK)
            cell = column * BLOCK + (row & 3)
            lay_down(easel, cell, mark, ink)
            kind = drawn.FRESH if mark.blend == records.ADD else drawn.PAINTED
            easel.lit[kind, cell >> 4] |= 1 << (cell & 15)

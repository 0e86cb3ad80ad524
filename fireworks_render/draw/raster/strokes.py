"""Drawing a band's strokes. Each pixel gets its strokes in one fixed order, on one thread."""

from typing import NamedTuple

from fireworks_render.draw.marks.records import SPARK, STAMPED, Marks
from fireworks_render.draw.raster.binning import Bins
from fireworks_render.draw.raster.blocks import (
    BLOCK,
    COLUMN_FLOATS,
    LIT,
    BandBuffers,
    BlockBits,
    FadeBuffer,
    pixels_between,
    pixels_of_block,
)
from fireworks_render.draw.raster.brush import (
    LASTING_LIGHT,
    brush_axes,
    coverage,
    profile_of,
    span_of_rows,
)
from fireworks_render.draw.raster.cover import Cover, hide_behind
from fireworks_render.draw.raster.stamps import blend_in, picture_ink, stamp_ink
from fireworks_render.grids.layout import TILE
from fireworks_render.kernels.arrays import Floats
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import Color, Numbers, least, most, rgb, splat, where
from fireworks_render.kernels.memory import load_rgb, prefetch, store_rgb
from fireworks_render.simulate.records import Record

# Strokes are fetched this far ahead, since another core wrote them and they are read out of order.
PREFETCH = 12
# A stroke that is both wider and higher than this many pixels misses most of its bounding box.
SLANTING = 10


class LightBuffer(NamedTuple):
    """The buffer that a stroke of light goes to: this frame's light, or the fade buffer."""

    light: Floats
    first_column: int
    lit: BlockBits
    lit_row: int  # The row of `lit` that belongs to the band.


@helper
def draw_strokes(
    band: int, marks: Marks, bins: Bins, cover: Cover, out: BandBuffers, fade: FadeBuffer
) -> None:
    """Draw the strokes that are behind the cover, hide them, and then draw those in front."""
    start = bins.band_starts[band]
    end = split = bins.band_starts[band + 1]
    while split > start and bins.by_band[split - 1] >= bins.first_in_front:
        split -= 1
    for side in range(2):  # With one call in a loop, the drawing code is compiled only once.
        is_behind = side == 0
        positions = (start, split) if is_behind else (split, end)
        _draw_listed(positions, band, marks, bins, out, fade)
        if is_behind:
            hide_behind(cover, band, out)


@helper
def _draw_listed(
    positions: tuple[int, int],
    band: int,
    marks: Marks,
    bins: Bins,
    out: BandBuffers,
    fade: FadeBuffer,
) -> None:
    """Draw the strokes at a range of positions in `bins.by_band`."""
    last_position = bins.band_starts[len(bins.band_starts) - 1] - 1
    for position in range(positions[0], positions[1]):
        prefetch(bins.strokes, (bins.by_band[least(position + PREFETCH, last_position)],))
        stroke: Record = bins.strokes[bins.by_band[position]]
        if stroke.ink < 0:
            buffer = LightBuffer(out.light, 0, out.used, LIT)
            if stroke.ink == LASTING_LIGHT:
                buffer = LightBuffer(fade.light, band * fade.lit.shape[1] * BLOCK, fade.lit, band)
            _draw_light(stroke, band, buffer)
        else:
            # The next few strokes are likely to be ink too, and so to need their marks.
            soon = bins.by_band[least(position + PREFETCH // 2, last_position)]
            prefetch(marks.records, (bins.strokes[soon].ink,))
            _draw_ink(stroke, marks, bins.pixels_per_unit, band, out)


@helper
def _draw_light(stroke: Record, band: int, buffer: LightBuffer) -> None:
    """Draw a stroke of light. Nearly every mark is one, so drawing spends its time here."""
    profile = profile_of(stroke)
    color = rgb(stroke.r, stroke.g, stroke.b)
    top, bottom = most(stroke.top - band * TILE, 0), least(stroke.bottom - band * TILE, TILE)
    if most(stroke.right - stroke.left, bottom - top) <= BLOCK:
        # Most sparks fit in 4 x 4 pixels, which may straddle two columns of blocks. The lanes to
        # the left of the spark are moved into the next column, so one evaluation serves both.
        left, top = _first_of_fours(stroke.left, stroke.right), _first_of_fours(top, bottom)
        x, y = pixels_of_block(left & -BLOCK, band * TILE + top)
        wraps = x < left
        along, across = brush_axes(stroke, (x + where(wraps, BLOCK, 0.0), y))
        weight = coverage(profile, along, across)
        _add(buffer, left >> 2, top, color * where(wraps, 0.0, weight))
        _add(buffer, (left + 3) >> 2, top, color * where(wraps, weight, 0.0))
        return
    cosine, sine = splat(stroke.cosine) * BLOCK, splat(stroke.sine) * BLOCK
    for row in range(_first_of_fours(top, bottom), bottom, BLOCK):
        first, end = _columns(stroke, band * TILE + row)
        along, across = brush_axes(stroke, pixels_of_block(first * BLOCK, band * TILE + row))
        for column in range(first, end):
            _add(buffer, column, row, color * coverage(profile, along, across))
            along, across = along + cosine, across - sine


@helper
def _first_of_fours(first: int, end: int) -> Numbers:
    """Return where to start, to cover a range of pixels in the fewest steps of four and blocks."""
    return most(first & -BLOCK, first - ((first - end) & 3))


@helper
def _add(buffer: LightBuffer, column: int, row: int, light: Color) -> None:
    """Add light to four pixel rows of a column."""
    blocks = (2 << ((row + 3) >> 2)) - (1 << (row >> 2))  # The bits of the one or two blocks.
    buffer.lit[buffer.lit_row, column >> 2] |= blocks << (column & 3) * BLOCK
    at = (0, (buffer.first_column + column) * COLUMN_FLOATS + row * BLOCK)
    store_rgb(buffer.light, at, load_rgb(buffer.light, at) + light)


@helper
def _columns(stroke: Record, top: int) -> tuple[int, int]:
    """Return the range of columns of blocks that a stroke can touch in four pixel rows."""
    left, right = stroke.left, stroke.right
    width, height = right - left, stroke.bottom - stroke.top
    if least(width, height) > SLANTING and abs(stroke.sine) * width >= 1:
        low, high = span_of_rows(stroke, top, top + BLOCK)
        left, right = pixels_between(most(low, left), high, right)
    return left >> 2, (right + 3) >> 2


@helper
def _draw_ink(stroke: Record, marks: Marks, scale: float, band: int, out: BandBuffers) -> None:
    """Draw a shape, a sprite, a picture or a stroke of paint."""
    mark = marks.records[stroke.ink]
    profile = profile_of(stroke)
    kind, blend, layer = mark.kind, mark.blend, mark.layer
    cosine, sine = splat(stroke.cosine) * BLOCK, splat(stroke.sine) * BLOCK
    top, bottom = most(stroke.top & -BLOCK, band * TILE), least(stroke.bottom, band * TILE + TILE)
    for y in range(top, bottom, BLOCK):
        left, right = stroke.left >> 2, (stroke.right + 3) >> 2
        if kind <= SPARK:
            left, right = _columns(stroke, y)
        along, across = brush_axes(stroke, pixels_of_block(left * BLOCK, y))
        for x in range(left * BLOCK, right * BLOCK, BLOCK):
            if kind <= SPARK:
                alpha = least(coverage(profile, along, across), 1)
                color = rgb(stroke.r, stroke.g, stroke.b) * alpha
                along, across = along + cosine, across - sine
            else:
                if kind == STAMPED:
                    color, alpha = stamp_ink(mark, marks, scale, x, y)
                else:
                    color, alpha = picture_ink(mark, marks, x, y)
                if not color.r + color.g + color.b + alpha > 0:
                    continue
            block = x + (y >> 2 & 3)  # See the numbering in `blocks.py`.
            blend_in(out, block, blend, layer, color, alpha)

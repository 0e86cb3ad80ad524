"""Drawing the strokes of one *band*, which is sixteen rows of pixels.

A *stroke* is any shape to draw. Most are brush strokes of *light*, which are simply added up. All
others are called *ink*. Each pixel gets its strokes in one fixed order, on one thread. `blocks.py`
explains the blocks and columns of the buffers.
"""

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

# This many strokes ahead are prefetched, since another core wrote them and they are scattered.
PREFETCH = 12
# A stroke that is both wider and higher than this many pixels misses most of its bounding box.
LARGE_SLANT_PIXELS = 10
BLOCK_START = -BLOCK  # `x & BLOCK_START` rounds a pixel down to the start of its block.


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
    """Draw the strokes behind the near scenery, erase what it covers, and then draw the rest."""
    start = bins.band_starts[band]
    end = bins.band_starts[band + 1]
    split = end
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
        is_light = stroke.ink < 0  # FRESH_LIGHT and LASTING_LIGHT are negative.
        if is_light:
            buffer = LightBuffer(out.light, 0, out.used, LIT)
            if stroke.ink == LASTING_LIGHT:
                buffer = LightBuffer(fade.light, band * fade.lit.shape[1] * BLOCK, fade.lit, band)
            _draw_light(stroke, band, buffer)
        else:
            # The next few strokes are likely to be ink too, and so to need their marks.
            upcoming = bins.by_band[least(position + PREFETCH // 2, last_position)]
            prefetch(marks.records, (bins.strokes[upcoming].ink,))
            _draw_ink(stroke, marks, bins.pixels_per_unit, band, out)


@helper
def _draw_light(stroke: Record, band: int, buffer: LightBuffer) -> None:
    """Draw a stroke of light. Nearly all strokes are light, so most time is spent here."""
    profile = profile_of(stroke)
    color = rgb(stroke.r, stroke.g, stroke.b)
    top = most(stroke.top - band * TILE, 0)
    bottom = least(stroke.bottom - band * TILE, TILE)
    if most(stroke.right - stroke.left, bottom - top) <= BLOCK:
        # Most sparks fit in 4 x 4 pixels, which may straddle two columns of blocks. The lanes to
        # the left of the spark are moved into the next column, so one evaluation serves both.
        left = _aligned_start(stroke.left, stroke.right)
        top = _aligned_start(top, bottom)
        x, y = pixels_of_block(left & BLOCK_START, band * TILE + top)
        in_next_column = x < left
        along, across = brush_axes(stroke, (x + where(in_next_column, BLOCK, 0.0), y))
        weight = coverage(profile, along, across)
        _add(buffer, left >> 2, top, color * where(in_next_column, 0.0, weight))
        _add(buffer, (left + 3) >> 2, top, color * where(in_next_column, weight, 0.0))
        return
    cosine, sine = splat(stroke.cosine) * BLOCK, splat(stroke.sine) * BLOCK
    for row in range(_aligned_start(top, bottom), bottom, BLOCK):
        first, end = _columns(stroke, band * TILE + row)
        along, across = brush_axes(stroke, pixels_of_block(first * BLOCK, band * TILE + row))
        for column in range(first, end):
            _add(buffer, column, row, color * coverage(profile, along, across))
            along, across = along + cosine, across - sine


@helper
def _aligned_start(first: int, end: int) -> Numbers:
    """Return the pixel at which to start covering a range in steps of four pixels.

    The start moves back toward the edge of a block, but not so far that another step is needed.
    """
    spare_pixels = (first - end) & 3
    return most(first & BLOCK_START, first - spare_pixels)


@helper
def _add(buffer: LightBuffer, column: int, row: int, light: Color) -> None:
    """Add light to four pixel rows of a column."""
    # The four rows touch one block or two. Each tile has a bit for each of its blocks.
    first_block = row >> 2
    last_block = (row + 3) >> 2
    bits_in_column = (2 << last_block) - (1 << first_block)  # The bits from first to last are set.
    tile = column >> 2
    buffer.lit[buffer.lit_row, tile] |= bits_in_column << ((column & 3) * BLOCK)
    at = (0, (buffer.first_column + column) * COLUMN_FLOATS + row * BLOCK)
    store_rgb(buffer.light, at, load_rgb(buffer.light, at) + light)


@helper
def _columns(stroke: Record, top: int) -> tuple[int, int]:
    """Return the range of columns of blocks that a stroke can touch in four pixel rows."""
    left, right = stroke.left, stroke.right
    width, height = right - left, stroke.bottom - stroke.top
    # `stroke.sine` is divided by the radius, so the second test asks whether the stroke rises by
    # at least one radius across its width.
    if least(width, height) > LARGE_SLANT_PIXELS and abs(stroke.sine) * width >= 1:
        low, high = span_of_rows(stroke, top, top + BLOCK)
        left, right = pixels_between(most(low, left), high, right)
    return left >> 2, (right + 3) >> 2


@helper
def _draw_ink(stroke: Record, marks: Marks, scale: float, band: int, out: BandBuffers) -> None:
    """Draw a shape, a sprite, a picture or a stroke of paint."""
    mark = marks.records[stroke.ink]
    profile = profile_of(stroke)
    kind = mark.kind
    blend = mark.blend
    layer = mark.layer
    uses_brush = kind <= SPARK  # The kinds STREAK, STROKE and SPARK come first.
    cosine, sine = splat(stroke.cosine) * BLOCK, splat(stroke.sine) * BLOCK
    top = most(stroke.top & BLOCK_START, band * TILE)
    bottom = least(stroke.bottom, band * TILE + TILE)
    for y in range(top, bottom, BLOCK):
        left, right = stroke.left >> 2, (stroke.right + 3) >> 2
        if uses_brush:
            left, right = _columns(stroke, y)
        along, across = brush_axes(stroke, pixels_of_block(left * BLOCK, y))
        for x in range(left * BLOCK, right * BLOCK, BLOCK):
            if uses_brush:
                alpha = least(coverage(profile, along, across), 1)
                color = rgb(stroke.r, stroke.g, stroke.b) * alpha
                along, across = along + cosine, across - sine
            else:
                if kind == STAMPED:
                    color, alpha = stamp_ink(mark, marks, scale, x, y)
                else:
                    color, alpha = picture_ink(mark, marks, x, y)
                has_ink = color.r + color.g + color.b + alpha > 0
                if not has_ink:
                    continue
            block = x + ((y >> 2) & 3)  # See the numbering in `blocks.py`.
            blend_in(out, block, blend, layer, color, alpha)

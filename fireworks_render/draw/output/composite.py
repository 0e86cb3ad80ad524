"""The compositor, which lays paint, air and sharp light over the backdrop, in that order.

*Paint* covers what is behind it. The *air* is glow and smoke, and *sharp light* is the sparks and
their trails. Both are tone-mapped, and then blended in the screen mode. That mode multiplies
*darkness*, which is 255 minus a pixel's value, so pixels are held as darkness until they are
packed. A pixel that no light reaches keeps its exact colour.

A *band* is 16 rows of pixels, a *tile* is 16 columns of a band, and a *block* is 4 x 4 pixels.
"""

from typing import NamedTuple

from fireworks_render.draw.fading import faded
from fireworks_render.draw.marks.records import Marks
from fireworks_render.draw.output.packing import (
    OutputPlanes,
    PackedRows,
    TileRow,
    copy_out,
    pack_rgba,
    pack_yuv,
)
from fireworks_render.draw.raster.binning import Bins
from fireworks_render.draw.raster.blocks import (
    BLOCK,
    COLUMN_FLOATS,
    LIT,
    PAINTED,
    TILE_FLOATS,
    BandBuffers,
    FadeBuffer,
    block_offset,
)
from fireworks_render.draw.raster.cover import Cover, uncovered_share, uncovered_share_of_row
from fireworks_render.draw.raster.strokes import draw_strokes
from fireworks_render.grids.backdrop import Backdrop, picture_at, sky_at
from fireworks_render.grids.layout import TILE
from fireworks_render.grids.upsample import Upsampler, WideRows, fine_row, forget, upsampled
from fireworks_render.kernels.arrays import Floats, Indices
from fireworks_render.kernels.helpers import largest
from fireworks_render.kernels.jit import helper, kernel
from fireworks_render.kernels.lanes import Color, Lanes, least, most, ones_in, rgb, splat
from fireworks_render.kernels.memory import load_quads, load_rgb, prefetch, store_rgb
from fireworks_render.kernels.tone import darkness_left

TOP_BLOCKS = 0x1111  # The bits of the four blocks along the top of a tile.


class Ingredients(NamedTuple):
    """Everything that is drawn at one time."""

    backdrop: Backdrop
    cover: Cover
    air: Floats  # The display brightness of glow and smoke, on a grid.
    air_upsampler: Upsampler
    marks: Marks
    bins: Bins
    fade: FadeBuffer


class Scratch(NamedTuple):
    """One thread's buffers."""

    blocks: BandBuffers
    air: WideRows
    packed: PackedRows


@kernel
def draw_bands(bands: Indices, moment: Ingredients, scratch: Scratch, out: OutputPlanes) -> None:
    """Draw and composite some bands, each while it is in the CPU's cache, and fade their trails."""
    forget(scratch.air)
    for index in range(len(bands)):
        band = bands[index]
        next_band = bands[least(index + 1, len(bands) - 1)]
        draw_strokes(band, moment.marks, moment.bins, moment.cover, scratch.blocks, moment.fade)
        _tone_map(band, next_band, moment, scratch.blocks)
        if moment.marks.visible:
            height = most(len(out.luma), len(out.rgba))  # An unused format has no rows.
            end = least(band * TILE + TILE, height)
            for y in range(band * TILE, end, 2):
                _composite_rows(y, moment, scratch, out)
            _clear(scratch.blocks)


@helper
def _tone_map(band: int, next_band: int, moment: Ingredients, blocks: BandBuffers) -> None:
    """Turn a band's light and its visible trails into display brightness, and fade the trails."""
    fade = moment.fade
    tiles = fade.lit.shape[1]
    for tile in range(tiles):
        # The next band's trails are too scattered for the processor to prefetch by itself.
        for block in ones_in(fade.lit[next_band, tile]):
            for channel in range(3):
                offset = (next_band * tiles + tile) * TILE_FLOATS + block_offset(block)
                prefetch(fade.light, (channel, offset))
        # The next loop handles the blocks that have trails, and perhaps also new light.
        still_lit = 0  # It has a bit for each block whose trails have not yet faded away.
        for block in ones_in(fade.lit[band, tile]):
            in_band = tile * TILE_FLOATS + block_offset(block)
            at = (0, in_band)
            in_frame = (0, band * tiles * TILE_FLOATS + in_band)
            light = load_rgb(fade.light, in_frame)
            dimmed = faded(light, fade.fading)
            store_rgb(fade.light, in_frame, dimmed)
            has_light = bool(dimmed.r + dimmed.g + dimmed.b > 0)
            still_lit |= has_light << block
            if not moment.marks.visible:
                continue
            if moment.cover.covered[band, tile]:
                uncovered = uncovered_share(moment.cover, band, tile, block)
                light *= uncovered * uncovered
            if blocks.used[PAINTED, tile]:
                light *= 1 - load_rgb(blocks.shade, at)
            light += load_rgb(blocks.light, at)
            store_rgb(blocks.light, at, 1 - darkness_left(light))
        # The next loop handles the blocks that have new light, but no trails.
        for block in ones_in(blocks.used[LIT, tile] & ~fade.lit[band, tile]):
            at = (0, tile * TILE_FLOATS + block_offset(block))
            store_rgb(blocks.light, at, 1 - darkness_left(load_rgb(blocks.light, at)))
        if moment.marks.visible:
            blocks.used[LIT, tile] |= fade.lit[band, tile]
        fade.lit[band, tile] = still_lit


@helper
def _composite_rows(y: int, moment: Ingredients, scratch: Scratch, out: OutputPlanes) -> None:
    """Composite two pixel rows together, since they share their chroma."""
    blocks = scratch.blocks
    backdrop = moment.backdrop
    band = y >> 4  # A band has 16 rows.
    row = y & (TILE - 1)
    upper_air_row = fine_row(moment.air, y, moment.air_upsampler, scratch.air)
    lower_air_row = fine_row(moment.air, y + 1, moment.air_upsampler, scratch.air)
    upper_sky, lower_sky = 255 - sky_at(backdrop, y), 255 - sky_at(backdrop, y + 1)
    lit_blocks, painted_blocks = blocks.used[LIT], blocks.used[PAINTED]
    has_picture = backdrop.pictured[band]
    has_cover = moment.cover.covered[band]
    blocks_of_rows = TOP_BLOCKS << (row >> 2)  # These bits are the blocks that hold the two rows.
    nothing = splat(0)
    for tile in range(len(lit_blocks)):
        upper_air = upsampled(upper_air_row, tile, scratch.air)
        lower_air = upsampled(lower_air_row, tile, scratch.air)
        upper_dark, lower_dark = upper_sky, lower_sky
        if has_picture[tile]:
            upper_dark -= picture_at(backdrop, y, tile)
            lower_dark -= picture_at(backdrop, y + 1, tile)
        if has_cover[tile]:
            upper_air *= _share_of_air(moment.cover, y, tile)
            lower_air *= _share_of_air(moment.cover, y + 1, tile)
        if (lit_blocks[tile] | painted_blocks[tile]) & blocks_of_rows:
            upper = _with_marks(upper_dark, upper_air, tile, row, blocks)
            lower = _with_marks(lower_dark, lower_air, tile, row + 1, blocks)
        else:  # Most of the frame has no spark and no paint.
            upper = TileRow(upper_dark - upper_dark * upper_air, nothing, nothing)
            lower = TileRow(lower_dark - lower_dark * lower_air, nothing, nothing)
        if len(out.luma):
            pack_yuv(upper, lower, tile, row, scratch.packed, out)
        if len(out.rgba):
            if out.transparent and has_cover[tile]:
                upper = _with_opaque_cover(upper, moment.cover, y, tile)
                lower = _with_opaque_cover(lower, moment.cover, y + 1, tile)
            pack_rgba(upper, tile, row, scratch.packed, out)
            pack_rgba(lower, tile, row + 1, scratch.packed, out)
    copy_out(scratch.packed, y, out)


@helper
def _share_of_air(cover: Cover, y: int, tile: int) -> Lanes:
    """Return the share of the air's light that the land in front lets through."""
    uncovered = uncovered_share_of_row(cover, y, tile)
    return uncovered * uncovered


@helper
def _with_opaque_cover(pixels: TileRow, cover: Cover, y: int, tile: int) -> TileRow:
    """Count the land in front as paint, so that it is opaque in a transparent frame."""
    painted = 1 - (1 - pixels.painted) * uncovered_share_of_row(cover, y, tile)
    return TileRow(pixels.dark, painted, pixels.spark)


@helper
def _with_marks(dark: Color, air: Color, tile: int, row: int, blocks: BandBuffers) -> TileRow:
    """Lay paint, air and sharp light over the backdrop's darkness, in one row of a tile."""
    at = (0, tile * TILE_FLOATS + row * BLOCK)
    painted = splat(0)
    if blocks.used[PAINTED, tile]:
        hidden = load_quads(blocks.hidden, at, COLUMN_FLOATS)
        dark += hidden * (255 - dark)
        dark = most(dark - load_quads(blocks.paint, at, COLUMN_FLOATS) * 255, 0)
        air *= 1 - load_quads(blocks.shade, at, COLUMN_FLOATS)
        painted = largest(hidden)
    dark -= dark * air
    light = load_quads(blocks.light, at, COLUMN_FLOATS)
    return TileRow(dark - dark * light, painted, largest(light))


@helper
def _clear(blocks: BandBuffers) -> None:
    nothing = rgb(0, 0, 0)
    for tile in range(blocks.used.shape[1]):
        for block in ones_in(blocks.used[LIT, tile]):
            store_rgb(blocks.light, (0, tile * TILE_FLOATS + block_offset(block)), nothing)
        for block in ones_in(blocks.used[PAINTED, tile]):
            for buffer in (blocks.paint, blocks.hidden, blocks.shade):
                store_rgb(buffer, (0, tile * TILE_FLOATS + block_offset(block)), nothing)
        blocks.used[LIT, tile] = blocks.used[PAINTED, tile] = 0

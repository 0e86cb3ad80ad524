"""The compositor: backdrop, paint, air and sharp light to finished pixels, in that order.

The air (glow and smoke) and sharp light are each tone-mapped and screened over what is behind.
Screening multiplies *darkness*, 255 minus the level, so that is what is worked with until it is
packed. A pixel that no light reaches keeps its exact colour.
"""

from typing import NamedTuple

from fireworks_render.draw.backdrop.background import Backdrop, picture_at, sky_at
from fireworks_render.draw.fading import faded
from fireworks_render.draw.marks.records import Marks
from fireworks_render.draw.output.packing import (
    OutputPlanes,
    PackedRows,
    Pixels,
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
    place_of,
)
from fireworks_render.draw.raster.strokes import draw_strokes
from fireworks_render.grids.layout import TILE
from fireworks_render.grids.upsample import Upsampler, WideRows, fine_row, forget, upsampled
from fireworks_render.kernels.arrays import Floats, Indices
from fireworks_render.kernels.helpers import largest
from fireworks_render.kernels.jit import helper, kernel
from fireworks_render.kernels.lanes import Color, least, most, ones_in, rgb, splat
from fireworks_render.kernels.memory import load_quads, load_rgb, prefetch, store_rgb
from fireworks_render.kernels.tone import darkness_left

TOP_BLOCKS = 0x1111  # Of a tile's bits.


class Layers(NamedTuple):
    """What a moment is made of."""

    backdrop: Backdrop
    air: Floats  # Glow and smoke: display brightness on a grid.
    upsampler: Upsampler
    marks: Marks
    bins: Bins
    fade: FadeBuffer


class Scratch(NamedTuple):
    """One thread's buffers."""

    blocks: BandBuffers
    air: WideRows
    packed: PackedRows


@kernel
def draw_bands(bands: Indices, layers: Layers, scratch: Scratch, out: OutputPlanes) -> None:
    """Draw and composite some bands, each while it is in the cache, and fade their trails."""
    forget(scratch.air)
    for turn in range(len(bands)):
        band, next_band = bands[turn], bands[least(turn + 1, len(bands) - 1)]
        draw_strokes(band, layers.marks, layers.bins, scratch.blocks, layers.fade)
        _tone_map(band, next_band, layers.fade, scratch.blocks, layers.marks.visible)
        if layers.marks.visible:
            end = least(band * TILE + TILE, most(len(out.luma), len(out.rgba)))
            for y in range(band * TILE, end, 2):
                _composite_rows(y, layers, scratch, out)
            _clear(scratch.blocks)


@helper
def _tone_map(
    band: int, next_band: int, fade: FadeBuffer, blocks: BandBuffers, is_visible: bool
) -> None:
    """Turn a band's light, with the trails that paint lets show, into display brightness, and
    fade the trails."""
    tiles = fade.lit.shape[1]
    for tile in range(tiles):
        # The next band's trails are too scattered for the processor to foresee.
        for block in ones_in(fade.lit[next_band, tile]):
            for channel in range(3):
                place = (next_band * tiles + tile) * TILE_FLOATS + place_of(block)
                prefetch(fade.light, (channel, place))
        still_lit = 0
        for block in ones_in(fade.lit[band, tile]):
            at = (0, tile * TILE_FLOATS + place_of(block))
            in_frame = (0, band * tiles * TILE_FLOATS + at[1])
            light = load_rgb(fade.light, in_frame)
            dimmed = faded(light, fade.fading)
            store_rgb(fade.light, in_frame, dimmed)
            still_lit |= bool(dimmed.r + dimmed.g + dimmed.b > 0) << block
            if blocks.used[PAINTED, tile]:
                light *= 1 - load_rgb(blocks.shade, at)
            if is_visible:
                light += load_rgb(blocks.light, at)
                store_rgb(blocks.light, at, 1 - darkness_left(light))
        for block in ones_in(blocks.used[LIT, tile] & ~fade.lit[band, tile]):
            at = (0, tile * TILE_FLOATS + place_of(block))
            store_rgb(blocks.light, at, 1 - darkness_left(load_rgb(blocks.light, at)))
        blocks.used[LIT, tile] |= fade.lit[band, tile] * is_visible
        fade.lit[band, tile] = still_lit


@helper
def _composite_rows(y: int, layers: Layers, scratch: Scratch, out: OutputPlanes) -> None:
    """Two rows, which share their chroma."""
    first = fine_row(layers.air, y, layers.upsampler, scratch.air)
    second = fine_row(layers.air, y + 1, layers.upsampler, scratch.air)
    row, blocks, backdrop = y & (TILE - 1), scratch.blocks, layers.backdrop
    upper_sky, lower_sky = 255 - sky_at(backdrop, y), 255 - sky_at(backdrop, y + 1)
    lit, painted, pictured = blocks.used[LIT], blocks.used[PAINTED], backdrop.pictured[y >> 4]
    strip, nothing = TOP_BLOCKS << (row >> 2), splat(0)
    for tile in range(len(lit)):
        upper_air, lower_air = (
            upsampled(first, tile, scratch.air),
            upsampled(second, tile, scratch.air),
        )
        upper, lower = upper_sky, lower_sky
        if pictured[tile]:
            upper -= picture_at(backdrop, y, tile)
            lower -= picture_at(backdrop, y + 1, tile)
        if (lit[tile] | painted[tile]) & strip:
            above = _marked(upper, upper_air, (tile, row), blocks)
            below = _marked(lower, lower_air, (tile, row + 1), blocks)
        else:  # Most of the frame has no mark.
            above = Pixels(upper - upper * upper_air, nothing, nothing)
            below = Pixels(lower - lower * lower_air, nothing, nothing)
        if len(out.luma):
            pack_yuv(above, below, (tile, row), scratch.packed, out)
        if len(out.rgba):
            pack_rgba(above, (tile, row), scratch.packed, out)
            pack_rgba(below, (tile, row + 1), scratch.packed, out)
    copy_out(scratch.packed, y, out)


@helper
def _marked(dark: Color, air: Color, where: tuple[int, int], blocks: BandBuffers) -> Pixels:
    """The backdrop's darkness under paint, air and sharp light, at a tile and a row of it."""
    (tile, row), painted = where, splat(0)
    at = (0, tile * TILE_FLOATS + row * BLOCK)
    if blocks.used[PAINTED, tile]:
        hidden = load_quads(blocks.hidden, at, COLUMN_FLOATS)
        dark += hidden * (255 - dark)
        dark = most(dark - load_quads(blocks.paint, at, COLUMN_FLOATS) * 255, 0)
        air *= 1 - load_quads(blocks.shade, at, COLUMN_FLOATS)
        painted = largest(hidden)
    dark -= dark * air
    light = load_quads(blocks.light, at, COLUMN_FLOATS)
    return Pixels(dark - dark * light, painted, largest(light))


@helper
def _clear(blocks: BandBuffers) -> None:
    nothing = rgb(0, 0, 0)
    for tile in range(blocks.used.shape[1]):
        for block in ones_in(blocks.used[LIT, tile]):
            store_rgb(blocks.light, (0, tile * TILE_FLOATS + place_of(block)), nothing)
        for block in ones_in(blocks.used[PAINTED, tile]):
            for buffer in (blocks.paint, blocks.hidden, blocks.shade):
                store_rgb(buffer, (0, tile * TILE_FLOATS + place_of(block)), nothing)
        blocks.used[LIT, tile] = blocks.used[PAINTED, tile] = 0

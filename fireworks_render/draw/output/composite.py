"""The compositor: backdrop, paint, air and sharp light to finished pixels, in that order.

The air (glow and smoke) and sharp light are each tone-mapped and screened over what is behind.
Screening multiplies *darkness*, 255 minus the level, so that is what is worked with until it is
packed. A pixel that no light reaches keeps its exact colour.
"""

from typing import NamedTuple

from fireworks_render.draw.backdrop.background import Backdrop, background_at
from fireworks_render.draw.fading import faded
from fireworks_render.draw.layout import TILE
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
from fireworks_render.draw.upsample import Upsampler, WideRows, fine_row, forget, upsampled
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
        _take_trails(band, next_band, layers.fade, scratch.blocks, layers.marks.visible)
        if layers.marks.visible:
            _tone_map(scratch.blocks)
            end = least(band * TILE + TILE, most(len(out.luma), len(out.rgba)))
            for y in range(band * TILE, end, 2):
                _composite_rows(y, layers, scratch, out)
            _clear(scratch.blocks)


@helper
def _take_trails(
    band: int, next_band: int, fade: FadeBuffer, blocks: BandBuffers, is_visible: bool
) -> None:
    """Add a band's lasting light to this frame's, as far as paint lets it show, and fade it."""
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
                store_rgb(blocks.light, at, light + load_rgb(blocks.light, at))
        blocks.used[LIT, tile] |= fade.lit[band, tile] * is_visible
        fade.lit[band, tile] = still_lit


@helper
def _tone_map(blocks: BandBuffers) -> None:
    """Turn a band's light into display brightness."""
    for tile in range(blocks.used.shape[1]):
        for block in ones_in(blocks.used[LIT, tile]):
            at = (0, tile * TILE_FLOATS + place_of(block))
            store_rgb(blocks.light, at, 1 - darkness_left(load_rgb(blocks.light, at)))


@helper
def _composite_rows(y: int, layers: Layers, scratch: Scratch, out: OutputPlanes) -> None:
    """Two rows, which share their chroma."""
    first = fine_row(layers.air, y, layers.upsampler, scratch.air)
    second = fine_row(layers.air, y + 1, layers.upsampler, scratch.air)
    row, blocks, backdrop = y & (TILE - 1), scratch.blocks, layers.backdrop
    for tile in range(blocks.used.shape[1]):
        upper = _pixels(y, tile, backdrop, upsampled(first, tile, scratch.air), blocks)
        lower = _pixels(y + 1, tile, backdrop, upsampled(second, tile, scratch.air), blocks)
        if len(out.luma):
            pack_yuv(upper, lower, (tile, row), scratch.packed, out)
        if len(out.rgba):
            pack_rgba(upper, (tile, row), scratch.packed, out)
            pack_rgba(lower, (tile, row + 1), scratch.packed, out)
    copy_out(scratch.packed, y, out)


@helper
def _pixels(y: int, tile: int, backdrop: Backdrop, air: Color, blocks: BandBuffers) -> Pixels:
    dark, painted, spark = 255 - background_at(backdrop, y, tile), splat(0), splat(0)
    at, strip = (0, tile * TILE_FLOATS + (y & (TILE - 1)) * BLOCK), TOP_BLOCKS << (y >> 2 & 3)
    if blocks.used[PAINTED, tile] & strip:
        hidden = load_quads(blocks.hidden, at, COLUMN_FLOATS)
        dark += hidden * (255 - dark)
        dark = most(dark - load_quads(blocks.paint, at, COLUMN_FLOATS) * 255, 0)
        air *= 1 - load_quads(blocks.shade, at, COLUMN_FLOATS)
        painted = largest(hidden)
    dark -= dark * air
    if blocks.used[LIT, tile] & strip:
        light = load_quads(blocks.light, at, COLUMN_FLOATS)
        dark, spark = dark - dark * light, largest(light)
    return Pixels(dark, painted, spark)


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

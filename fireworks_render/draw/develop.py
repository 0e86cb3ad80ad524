"""Light to finished pixels, a block at a time.

Glow, and then sharp light, are tone-mapped and screened over the backdrop and its paint. Screening
multiplies *darkness*, 255 minus the level, so that is what is worked with until it is packed. A
pixel that no light reaches keeps its exact colour.
"""

from fireworks_render.draw import records as drawn
from fireworks_render.draw.blocks import (
    BLOCK,
    CELL_FLOATS,
    Rgb,
    grey,
    minus,
    plus,
    read,
    times,
    write,
)
from fireworks_render.draw.fading import faded, flush
from fireworks_render.draw.packing import copy_out, pack_rgba, pack_yuv
from fireworks_render.draw.records import TILE, Backdrop, Easel, Fade, Glow, Print
from fireworks_render.draw.stretch import stretch_across, stretch_down
from fireworks_render.draw.tone import darkness_left
from fireworks_render.draw.wash import wash
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import WIDTH, from_bits, splat
from fireworks_render.kernels.moves import load_block, prefetch

EVERY_BLOCK = (1 << TILE) - 1


@helper
def develop(
    bands: tuple[int, int], easel: Easel, fade: Fade, scenery: tuple[Glow, Backdrop], out: Print
) -> None:
    """Print the first of two bands, if the frame is wanted, fade its trails and clear the easel.

    Meanwhile the trails of the second, which is next, are fetched from memory.
    """
    (band, next_band), (glow, backdrop) = bands, scenery
    tiles, as_yuv, as_rgba = fade.lit.shape[1], len(out.luma) > 0, len(out.rgba) > 0
    if as_yuv | as_rgba:
        stretch_across(glow, band, easel.across)
    if as_yuv and backdrop.is_washable:
        wash(band, easel, glow, backdrop, out)
    never_washed = EVERY_BLOCK if as_yuv and not backdrop.is_washable else 0
    for tile in range(tiles):
        for block in from_bits(fade.lit[next_band, tile]):
            at = ((next_band * tiles + tile) * TILE + block) * CELL_FLOATS
            prefetch(fade.light, (at,))
            prefetch(fade.light, (at + WIDTH,))
            prefetch(fade.light, (at + 2 * WIDTH,))
        lasting, painted = fade.lit[band, tile], easel.lit[drawn.PAINTED, tile]
        lit, pictured = lasting | easel.lit[drawn.FRESH, tile], backdrop.pictured[band, tile]
        unwashed, still_lit = lit | painted | pictured | never_washed, 0
        if not (unwashed or as_rgba):
            continue
        for block in from_bits(EVERY_BLOCK if as_rgba else unwashed):
            cell = tile * TILE + block
            frame_cell, light = band * tiles * TILE + cell, grey(splat(0))
            if lasting:
                light = read(fade.light, frame_cell)
                red, green, blue = dimmed = faded(light, fade.fading)
                write(fade.light, frame_cell, dimmed)
                still_lit |= bool(red + green + blue > 0) << block
            if not (as_yuv | as_rgba):
                continue
            dark, hidden = _sky_darkness(backdrop, band, block), grey(splat(0))
            glowing = stretch_down(easel.across, glow, band, cell)
            if pictured >> block & 1:
                dark = minus(dark, _picture_at(backdrop, band, cell))
            if painted:
                dark, hidden, clear = _take_paint(dark, easel, cell)
                light, glowing = times(light, clear), times(glowing, clear)
            dark = minus(dark, times(dark, glowing))
            if lit:
                dark = times(dark, darkness_left(plus(light, read(easel.fresh, cell))))
                write(easel.fresh, cell, grey(splat(0)))
            # A wash may round otherwise, and YUV must not depend on whether RGBA is wanted too.
            if as_yuv & (unwashed >> block):
                pack_yuv(dark, cell, easel, out)
            if as_rgba:
                pack_rgba(dark, hidden, cell, easel, out)
        fade.lit[band, tile] = still_lit
        easel.lit[drawn.FRESH, tile] = easel.lit[drawn.PAINTED, tile] = 0
    copy_out(easel, band * TILE, out)


@helper
def _sky_darkness(backdrop: Backdrop, band: int, block: int) -> Rgb:
    return read(backdrop.sky_blocks, band * BLOCK + (block & 3))


@helper
def _picture_at(backdrop: Backdrop, band: int, cell: int) -> Rgb:
    picture, top, left = backdrop.picture, band * TILE + (cell & 3) * BLOCK, cell & -BLOCK
    red, green = load_block(picture, (0, top, left)), load_block(picture, (1, top, left))
    return red, green, load_block(picture, (2, top, left))


@helper
def _take_paint(behind: Rgb, easel: Easel, cell: int) -> tuple[Rgb, Rgb, Rgb]:
    """Lay a block's paint over what is behind it, and clear it from the easel.

    Also returns the share of that which is hidden, and the share of trails and glow that shows.
    """
    full, nothing, hidden = grey(splat(255)), grey(splat(0)), read(easel.hidden, cell)
    dark = plus(behind, times(hidden, minus(full, behind)))
    red, green, blue = minus(dark, times(read(easel.paint, cell), full))
    clear = minus(grey(splat(1)), read(easel.shade, cell))
    write(easel.paint, cell, nothing)
    write(easel.hidden, cell, nothing)
    write(easel.shade, cell, nothing)
    return (flush(red, 0.0), flush(green, 0.0), flush(blue, 0.0)), hidden, clear

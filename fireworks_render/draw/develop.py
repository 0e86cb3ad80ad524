"""Light to finished pixels, a block at a time.

Glow, and then sharp light, are tone-mapped and screened over the backdrop and its paint. Screening
multiplies *darkness*, 255 minus the level, so that is what is worked with until it is packed. A
pixel that no light reaches keeps its exact colour.
"""

from fireworks_render.draw import records as drawn
from fireworks_render.draw.blocks import (
    BLOCK,
    CHANNEL_FLOATS,
    TILE_FLOATS,
    Rgb,
    grey,
    minus,
    place_of,
    place_of_cell,
    plus,
    read,
    times,
    write,
)
from fireworks_render.draw.fading import faded, flush
from fireworks_render.draw.packing import copy_out, pack_rgba, pack_yuv
from fireworks_render.draw.records import TILE, Backdrop, Easel, Fade, Glow, Print
from fireworks_render.draw.stretch import rows_end, stretch_across, stretch_down
from fireworks_render.draw.tone import darkness_left
from fireworks_render.draw.wash import mix_wash, wash
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import most, ones_in, splat
from fireworks_render.kernels.moves import load_block, prefetch

EVERY_BLOCK = (1 << TILE) - 1


@helper
def develop(
    bands: tuple[int, int, int],
    easel: Easel,
    fade: Fade,
    scenery: tuple[Glow, Backdrop],
    out: Print,
) -> None:
    """Print a band, if the frame is wanted, fade its trails and clear the easel.

    `bands` has it between the easel's band before, or -1, and its next, which is meanwhile
    fetched from memory.
    """
    (last_band, band, next_band), (glow, backdrop) = bands, scenery
    tiles, as_yuv, as_rgba = fade.lit.shape[1], len(out.luma) > 0, len(out.rgba) > 0
    is_wanted, is_washed = as_yuv | as_rgba, as_yuv and backdrop.is_washable
    if is_wanted:
        at_hand = rows_end(glow, last_band) if last_band >= 0 else 0
        for row in range(most(glow.rows_above[band, 0], at_hand), rows_end(glow, band)):
            stretch_across(glow, row, easel.across)
            if is_washed:
                mix_wash(row, easel, glow, backdrop)
    if is_washed:
        wash(band, easel, glow, backdrop, out)
    never_washed = EVERY_BLOCK if as_yuv and not is_washed else 0
    for tile in range(tiles):
        _prefetch(next_band, tile, fade, backdrop)
        painted, fresh = easel.lit[drawn.PAINTED, tile], easel.lit[drawn.FRESH, tile]
        lasting = fade.lit[band, tile]
        unwashed = lasting | fresh | painted | backdrop.pictured[band, tile] | never_washed
        if not (unwashed or as_rgba):
            continue
        # In one loop, a block's long chain of arithmetic would keep the processor from the next.
        blocks = ones_in(EVERY_BLOCK if as_rgba else unwashed if as_yuv else 0)
        for block in blocks:
            behind = _behind_the_light((band, tile, block), easel, scenery)
            write(easel.dark, place_of_cell(block), behind)
        _take_trails(band, tile, fade, easel, is_wanted)
        for block in ones_in(fresh & ~lasting):
            _screen(tile, block, grey(splat(0)), easel)
        for block in blocks:
            cell, at = tile * TILE + block, place_of_cell(block)
            dark, hidden = read(easel.dark, at), grey(splat(0))
            if painted:
                hidden = read(easel.hidden, tile * TILE_FLOATS + at)
                write(easel.hidden, tile * TILE_FLOATS + at, grey(splat(0)))
                write(easel.shade, tile * TILE_FLOATS + at, grey(splat(0)))
            # A wash may round otherwise, and YUV must not depend on whether RGBA is wanted too.
            if as_yuv & (unwashed >> block):
                pack_yuv(dark, cell, easel, out)
            if as_rgba:
                pack_rgba(dark, hidden, cell, easel, out)
        easel.lit[drawn.FRESH, tile] = easel.lit[drawn.PAINTED, tile] = 0
    copy_out(easel, band * TILE, out)


@helper
def _prefetch(band: int, tile: int, fade: Fade, backdrop: Backdrop) -> None:
    """A tile's trails and stars are too scattered for the processor to foresee."""
    for block in ones_in(fade.lit[band, tile]):
        at = (band * fade.lit.shape[1] + tile) * TILE_FLOATS + place_of_cell(block)
        prefetch(fade.light, (at,))
        prefetch(fade.light, (at + CHANNEL_FLOATS,))
        prefetch(fade.light, (at + 2 * CHANNEL_FLOATS,))
    for block in ones_in(backdrop.pictured[band, tile] * backdrop.is_washable):
        for line in range(3 * BLOCK):
            row = band * TILE + (block & 3) * BLOCK + (line & 3)
            prefetch(backdrop.picture, (line >> 2, row, tile * TILE))


@helper
def _take_trails(band: int, tile: int, fade: Fade, easel: Easel, is_wanted: bool) -> None:
    """Screen a tile's blocks of lasting light, as far as paint lets it show, and fade them."""
    still_lit, painted = 0, easel.lit[drawn.PAINTED, tile]
    for block in ones_in(fade.lit[band, tile]):
        at = tile * TILE_FLOATS + place_of_cell(block)
        in_frame = band * fade.lit.shape[1] * TILE_FLOATS + at
        light = read(fade.light, in_frame)
        red, green, blue = dimmed = faded(light, fade.fading)
        write(fade.light, in_frame, dimmed)
        still_lit |= bool(red + green + blue > 0) << block
        if painted:
            light = times(light, minus(grey(splat(1)), read(easel.shade, at)))
        if is_wanted:
            _screen(tile, block, light, easel)
    fade.lit[band, tile] = still_lit


@helper
def _screen(tile: int, block: int, trails: Rgb, easel: Easel) -> None:
    """Screen a block's sharp light over what is behind it, and clear the light from the easel."""
    at = place_of_cell(block)
    left = darkness_left(plus(trails, read(easel.fresh, tile * TILE_FLOATS + at)))
    write(easel.dark, at, times(read(easel.dark, at), left))
    write(easel.fresh, tile * TILE_FLOATS + at, grey(splat(0)))


@helper
def _behind_the_light(
    which: tuple[int, int, int], easel: Easel, scenery: tuple[Glow, Backdrop]
) -> Rgb:
    """The darkness of a block's sky, picture, paint and glow."""
    (glow, backdrop), (band, tile, block) = scenery, which
    cell = tile * TILE + block
    dark = read(backdrop.sky_blocks, place_of(band, (block & 3) * BLOCK))
    glowing = stretch_down(easel.across, glow, band, cell)
    if backdrop.pictured[band, tile] >> block & 1:
        dark = minus(dark, _picture_at(backdrop, band, cell))
    if easel.lit[drawn.PAINTED, tile]:
        dark, glowing = _take_paint(dark, glowing, easel, tile * TILE_FLOATS + place_of_cell(block))
    return minus(dark, times(dark, glowing))


@helper
def _picture_at(backdrop: Backdrop, band: int, cell: int) -> Rgb:
    picture, top, left = backdrop.picture, band * TILE + (cell & 3) * BLOCK, cell & -BLOCK
    red, green = load_block(picture, (0, top, left)), load_block(picture, (1, top, left))
    return red, green, load_block(picture, (2, top, left))


@helper
def _take_paint(behind: Rgb, glowing: Rgb, easel: Easel, at: int) -> tuple[Rgb, Rgb]:
    """Lay a block's paint over what is behind it and over the glow, and clear it from the easel."""
    full, nothing = grey(splat(255)), grey(splat(0))
    dark = plus(behind, times(read(easel.hidden, at), minus(full, behind)))
    red, green, blue = minus(dark, times(read(easel.paint, at), full))
    glowing = times(glowing, minus(grey(splat(1)), read(easel.shade, at)))
    write(easel.paint, at, nothing)
    return (flush(red, 0.0), flush(green, 0.0), flush(blue, 0.0)), glowing

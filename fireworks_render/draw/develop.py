"""Light to finished pixels, a tile at a time.

Glow, and then sharp light, are tone-mapped and screened over the backdrop and its paint. Screening
multiplies *darkness*, 255 minus the level, so that is what a tile holds until it is packed. A pixel
that no light reaches keeps its exact colour.
"""

from fireworks_render.draw import records as drawn
from fireworks_render.draw.blocks import blocks_to_rows, grey, minus, plus, read, times, write
from fireworks_render.draw.fading import faded, flush
from fireworks_render.draw.packing import pack_rgba, pack_yuv
from fireworks_render.draw.records import TILE, Backdrop, Easel, Fade, Floats, Glow, Print
from fireworks_render.draw.tone import darkness_left
from fireworks_render.draw.wash import sky_darkness, stretched, wash
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import WIDTH, from_bits, splat
from fireworks_render.kernels.moves import prefetch, splat_at


@helper
def develop(
    bands: tuple[int, int], easel: Easel, fade: Fade, scenery: tuple[Glow, Backdrop], out: Print
) -> None:
    """Print the first of two bands, if the frame is wanted, fade its trails and clear the easel.

    Meanwhile the trails of the second, which is next, are fetched from memory.
    """
    band, next_band = bands
    glow, backdrop = scenery
    top, tiles = band * TILE, fade.lit.shape[1]
    for row in range(TILE):
        write(easel.sky, row, sky_darkness(backdrop, top + row))
    if len(out.luma) and not backdrop.is_covered:
        wash(band, easel, glow, backdrop, out)
    for tile in range(tiles):
        first_cell, is_painted = (band * tiles + tile) * TILE, easel.lit[drawn.PAINTED, tile]
        for block in from_bits(fade.lit[next_band, tile]):
            for channel in range(3):
                cell = (next_band * tiles + tile) * TILE + block
                prefetch(fade.light, ((cell * 3 + channel) * WIDTH,))
        is_lit = fade.lit[band, tile] | easel.lit[drawn.FRESH, tile]
        needs_yuv = len(out.luma) > 0 and (is_lit | is_painted | backdrop.pictured[band, tile]) > 0
        if needs_yuv or len(out.rgba):
            behind = easel.sky
            if backdrop.pictured[band, tile]:
                _add_picture(behind, backdrop, first_cell, easel.behind)
                behind = easel.behind
            if is_painted:
                _add_paint(behind, easel, tile * TILE)
                behind = easel.behind
            _add_glow(behind, glow, band, tile, easel.dark)
            if is_painted:
                _shade_glow(easel, tile * TILE)
            if is_lit:
                _add_light(easel, fade, band, tile)
            if needs_yuv:
                pack_yuv(easel.dark, out, tile * TILE, top)
            if len(out.rgba):
                pack_rgba(easel.dark, easel.hidden_rows, out, tile * TILE, top)
        if is_painted:
            _clear_paint(easel, tile * TILE)
        easel.lit[drawn.FRESH, tile] = easel.lit[drawn.PAINTED, tile] = 0
        fade.lit[band, tile] = _fade(fade, fade.lit[band, tile], first_cell)


@helper
def _add_picture(sky: Floats, backdrop: Backdrop, first_cell: int, behind: Floats) -> None:
    for row in range(TILE):
        write(behind, row, minus(read(sky, row), read(backdrop.picture, first_cell + row)))


@helper
def _add_paint(behind: Floats, easel: Easel, first_cell: int) -> None:
    """What is behind the light becomes paint + (1 - hidden) * backdrop."""
    blocks_to_rows(easel.paint, first_cell, easel.spare)
    blocks_to_rows(easel.hidden, first_cell, easel.hidden_rows)
    full = grey(splat(255))
    for row in range(TILE):
        dark, hidden = read(behind, row), read(easel.hidden_rows, row)
        dark = plus(dark, times(hidden, minus(full, dark)))
        red, green, blue = minus(dark, times(read(easel.spare, row), full))
        write(easel.behind, row, (flush(red, 0), flush(green, 0), flush(blue, 0)))


@helper
def _add_glow(behind: Floats, glow: Glow, band: int, tile: int, out: Floats) -> None:
    """Stretch the grid across the tile, then down it, and screen it over what is behind."""
    below, lower = -2, grey(splat(0))
    upper = change = lower
    for row in range(TILE):
        while below < glow.rows_below[band, row]:
            below += 1
            upper, lower = (
                lower,
                stretched(glow.grid, glow.first_rows[band] + below + 1, glow, tile),
            )
            change = minus(lower, upper)
        lit = plus(upper, times(change, grey(splat_at(glow.row_shares, (band, row)))))
        dark = read(behind, row)
        write(out, row, minus(dark, times(dark, lit)))


@helper
def _shade_glow(easel: Easel, first_cell: int) -> None:
    """Paint in front of layer 0 shades the glow too."""
    blocks_to_rows(easel.shade, first_cell, easel.spare)
    for row in range(TILE):
        dark = read(easel.dark, row)
        glow = minus(read(easel.behind, row), dark)
        write(easel.dark, row, plus(dark, times(glow, read(easel.spare, row))))


@helper
def _add_light(easel: Easel, fade: Fade, band: int, tile: int) -> None:
    """Screen the tile's trails and this frame's light over it, and clear the latter."""
    first_fresh, first_faded = tile * TILE, (band * fade.lit.shape[1] + tile) * TILE
    for block in range(TILE):
        write(easel.light, block, grey(splat(1)))
    lasting, nothing = fade.lit[band, tile], grey(splat(0))
    for block in from_bits(lasting | easel.lit[drawn.FRESH, tile]):
        light = read(fade.light, first_faded + block) if lasting else nothing
        if easel.lit[drawn.PAINTED, tile]:
            light = minus(light, times(light, read(easel.shade, first_fresh + block)))
        light = plus(light, read(easel.fresh, first_fresh + block))
        write(easel.fresh, first_fresh + block, nothing)
        write(easel.light, block, darkness_left(light))
    blocks_to_rows(easel.light, 0, easel.spare)
    for row in range(TILE):
        write(easel.dark, row, times(read(easel.dark, row), read(easel.spare, row)))


@helper
def _clear_paint(easel: Easel, first_cell: int) -> None:
    nothing = grey(splat(0))
    for cell in range(TILE):
        write(easel.paint, first_cell + cell, nothing)
        write(easel.hidden, first_cell + cell, nothing)
        write(easel.shade, first_cell + cell, nothing)
        write(easel.hidden_rows, cell, nothing)


@helper
def _fade(fade: Fade, lit: int, first_cell: int) -> int:
    """Dim the lit blocks of a tile's trails for the next moment. Returns those still lit."""
    still_lit = 0
    for block in from_bits(lit):
        light = faded(read(fade.light, first_cell + block), fade.fading)
        write(fade.light, first_cell + block, light)
        still_lit |= bool(light[0] + light[1] + light[2] > 0) << block
    return still_lit

"""Light to finished pixels, a tile at a time.

Glow, and then sharp light, are tone-mapped and screened over the backdrop and its paint. Screening
multiplies *darkness*, 255 minus the level, so that is what a tile holds until it is packed. A pixel
that no light reaches keeps its exact colour, and a tile with no marks skips most of the work.
"""

from fireworks_render.draw import records as drawn
from fireworks_render.draw.blocks import blocks_to_rows, grey, minus, plus, read, times, write
from fireworks_render.draw.fading import faded
from fireworks_render.draw.packing import pack_rgba, pack_yuv
from fireworks_render.draw.records import TILE, Backdrop, Easel, Fade, Floats, Glow, Print
from fireworks_render.draw.tone import darkness_left
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import (
    WIDTH,
    any_positive,
    flush,
    load,
    prefetch,
    splat,
    splat_at,
)


@helper
def develop(
    bands: tuple[int, int], easel: Easel, fade: Fade, scenery: tuple[Glow, Backdrop], out: Print
) -> None:
    """Print the first of two bands, if the frame is wanted, fade its trails and clear the easel.

    Meanwhile the trails of the second, which is next, are fetched from memory.
    """
    band, next_band = bands
    glow, backdrop = scenery
    top, tiles = band * TILE, fade.contents.shape[1]
    for row in range(TILE):
        red, green, blue = backdrop.sky[top + row]
        write(easel.sky, row, (splat(255 - red), splat(255 - green), splat(255 - blue)))
    for tile in range(tiles):
        contents = fade.contents[band, tile]
        first_cell = (band * tiles + tile) * TILE
        if fade.contents[next_band, tile]:
            for line in range(TILE * 3):
                prefetch(fade.light, (((next_band * tiles + tile) * TILE * 3 + line) * WIDTH,))
        if len(out.luma) or len(out.rgba):
            behind = easel.sky
            if backdrop.pictured[band, tile]:
                _add_picture(behind, backdrop, first_cell, easel.behind)
                behind = easel.behind
            if contents & drawn.HAS_PAINT:
                _add_paint(behind, easel, tile * TILE)
                behind = easel.behind
            _add_glow(behind, glow, band, tile, easel.dark)
            if contents:
                _add_light(easel, fade, contents, tile * TILE, first_cell)
            if len(out.luma):
                pack_yuv(easel.dark, out, tile * TILE, top)
            if len(out.rgba):
                pack_rgba(easel.dark, easel.hidden_rows, out, tile * TILE, top)
        if contents & drawn.HAS_PAINT:
            _clear_paint(easel, tile * TILE)
        is_lit = contents & drawn.HAS_FADE != 0 and _fade(fade, first_cell)
        fade.contents[band, tile] = drawn.HAS_FADE if is_lit else 0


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
    row, upper = 0, grey(splat(0))
    grid_row, first_column = glow.first_rows[band], glow.first_columns[tile]
    for end_row in glow.row_ends[band]:
        lower = grey(splat(0))
        for tap in range(glow.column_weights.shape[1]):
            cell = (
                splat_at(glow.grid, (grid_row, 0, first_column + tap)),
                splat_at(glow.grid, (grid_row, 1, first_column + tap)),
                splat_at(glow.grid, (grid_row, 2, first_column + tap)),
            )
            lower = plus(lower, times(cell, grey(load(glow.column_weights, (tile, tap, 0)))))
        change = minus(lower, upper)
        while row < end_row:
            lit = plus(upper, times(change, grey(splat_at(glow.row_shares, (band, row)))))
            dark = read(behind, row)
            write(out, row, minus(dark, times(dark, lit)))
            row += 1
        if row == TILE:
            break
        grid_row, upper = grid_row + 1, lower


@helper
def _add_light(easel: Easel, fade: Fade, contents: int, first_fresh: int, first_faded: int) -> None:
    """Screen the tile's trails and this frame's light over it, and clear the latter."""
    nothing = grey(splat(0))
    for block in range(TILE):
        light = read(fade.light, first_faded + block) if contents & drawn.HAS_FADE else nothing
        if contents & drawn.HAS_PAINT:
            light = minus(light, times(light, read(easel.shade, first_fresh + block)))
        if contents & drawn.HAS_FRESH:
            light = plus(light, read(easel.fresh, first_fresh + block))
            write(easel.fresh, first_fresh + block, nothing)
        write(easel.light, block, darkness_left(light))
    if contents & drawn.HAS_PAINT:  # Paint in front of layer 0 shades the glow too.
        blocks_to_rows(easel.shade, first_fresh, easel.spare)
        for row in range(TILE):
            dark = read(easel.dark, row)
            glow = minus(read(easel.behind, row), dark)
            write(easel.dark, row, plus(dark, times(glow, read(easel.spare, row))))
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
def _fade(fade: Fade, first_cell: int) -> bool:
    """Dim a tile's trails for the next moment. Returns whether any light is left."""
    left = splat(0)
    for cell in range(first_cell, first_cell + TILE):
        light = faded(read(fade.light, cell), fade.fading)
        write(fade.light, cell, light)
        left += light[0] + light[1] + light[2]
    return bool(any_positive(left))

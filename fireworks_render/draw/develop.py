"""Light to finished pixels, a tile at a time.

Glow, and then sharp light, are tone-mapped and screened over the backdrop and its paint. Screening
multiplies *darkness*, 255 minus the level, so that is what a tile holds until it is packed. A pixel
that no light reaches keeps its exact colour.
"""

from fireworks_render.draw import records as drawn
from fireworks_render.draw.blocks import blocks_to_rows, grey, minus, plus, read, times, write
from fireworks_render.draw.fading import faded, flush
from fireworks_render.draw.packing import print_rgba, print_yuv, yuv_of
from fireworks_render.draw.records import TILE, Backdrop, Easel, Fade, Floats, Glow, Print
from fireworks_render.draw.stretch import stretch_glow
from fireworks_render.draw.tone import darkness_left
from fireworks_render.draw.wash import sky_darkness, wash
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import WIDTH, from_bits, least, splat
from fireworks_render.kernels.moves import prefetch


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
        for block in from_bits(fade.lit[next_band, tile]):
            cell = (next_band * tiles + tile) * TILE + block
            for channel in range(3):
                prefetch(fade.light, ((cell * 3 + channel) * WIDTH,))
        marked = fade.lit[band, tile] | easel.lit[drawn.FRESH, tile]
        marked |= easel.lit[drawn.PAINTED, tile]
        if marked:
            _take_light(easel, fade, band, tile)
        if len(out.rgba) or (len(out.luma) and marked | backdrop.pictured[band, tile]):
            _print((band, tile), easel, scenery, out, marked)
        if easel.lit[drawn.PAINTED, tile]:
            _clear_paint(easel, tile * TILE)
        easel.lit[drawn.FRESH, tile] = easel.lit[drawn.PAINTED, tile] = 0


@helper
def _print(
    place: tuple[int, int], easel: Easel, scenery: tuple[Glow, Backdrop], out: Print, marked: int
) -> None:
    (band, tile), (glow, backdrop) = place, scenery
    # A wash can differ by a rounding, and must not depend on whether RGBA is wanted too.
    as_yuv = (len(out.luma) > 0) & (marked | backdrop.pictured[band, tile] > 0)
    left, top, behind = tile * TILE, band * TILE, easel.sky
    if backdrop.pictured[band, tile]:
        _add_picture(behind, backdrop, band * len(glow.first_columns) * TILE + left, easel.behind)
        behind = easel.behind
    is_painted = easel.lit[drawn.PAINTED, tile]
    if is_painted:
        _add_paint(behind, easel, left)
        blocks_to_rows(easel.shade, left, easel.spare)
        behind = easel.behind
    stretch_glow(glow, band, tile, easel.glow)
    upper = grey(splat(0))
    for row in range(least(TILE, out.height - top)):
        dark, glowing = read(behind, row), read(easel.glow, row)
        if is_painted:  # Paint in front of layer 0 shades the glow too.
            glowing = minus(glowing, times(glowing, read(easel.spare, row)))
        dark = minus(dark, times(dark, glowing))
        if marked:
            dark = times(dark, read(easel.light_rows, row))
        if len(out.rgba):
            print_rgba(dark, read(easel.hidden_rows, row), out, (left, top), row)
        if row & 1 and as_yuv:
            print_yuv(yuv_of(upper, dark, out, row - 1), out, left, top + row - 1)
        upper = dark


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
def _take_light(easel: Easel, fade: Fade, band: int, tile: int) -> None:
    """Tone-map a tile's trails and fresh light into `light_rows`. Dim the one, clear the other."""
    first_fresh, first_faded = tile * TILE, (band * fade.lit.shape[1] + tile) * TILE
    for block in range(TILE):
        write(easel.light, block, grey(splat(1)))
    lasting, still_lit, nothing = fade.lit[band, tile], 0, grey(splat(0))
    for block in from_bits(lasting | easel.lit[drawn.FRESH, tile]):
        light = nothing
        if lasting:
            light = read(fade.light, first_faded + block)
            red, green, blue = dimmed = faded(light, fade.fading)
            write(fade.light, first_faded + block, dimmed)
            still_lit |= bool(red + green + blue > 0) << block
        if easel.lit[drawn.PAINTED, tile]:
            light = minus(light, times(light, read(easel.shade, first_fresh + block)))
        light = plus(light, read(easel.fresh, first_fresh + block))
        write(easel.fresh, first_fresh + block, nothing)
        write(easel.light, block, darkness_left(light))
    fade.lit[band, tile] = still_lit
    blocks_to_rows(easel.light, 0, easel.light_rows)


@helper
def _clear_paint(easel: Easel, first_cell: int) -> None:
    nothing = grey(splat(0))
    for cell in range(TILE):
        write(easel.paint, first_cell + cell, nothing)
        write(easel.hidden, first_cell + cell, nothing)
        write(easel.shade, first_cell + cell, nothing)
        write(easel.hidden_rows, cell, nothing)

"""Light to finished pixels, in one pass over a band.

Light is summed, tone-mapped to a display value E and screened over what lies behind it:
E + (1 - E) * behind. So a pixel that no light reaches keeps its exact colour.
"""

from fireworks_render.draw import records as drawn
from fireworks_render.draw.records import TILE, Backdrop, Easel, Fade, Fading, Floats, Glow, Print
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import (
    Lanes,
    any_positive,
    flush,
    least,
    load,
    most,
    pair_sums,
    splat,
    sqrt,
    store,
    store_bytes,
    store_half_bytes,
    store_rgba,
    whole,
)

Rgb = tuple[Lanes, Lanes, Lanes]

# The display curve is 1 - (1 - SLOPE * (sqrt(light + TOE^2) - TOE))^2. It follows sRGB through the
# shadows and reaches white at 2.7. Both numbers are exact in binary, so no light gives exactly 0.
TOE = 1 / 32
SLOPE = 0.625
# Past this sum of channels, a share of the light spills into all three: cores burn white.
WHITE_FROM = 1.6
WHITE_SPILL = 0.11

FAINTEST = 2e-5  # A tenth of a level. Below it light is dropped, long before floats go denormal.
BRIGHTEST = 1e4  # Two trail lengths take this below FAINTEST, which bounds a part's warm-up.

# Limited-range BT.709 from levels of 0 to 255. Chroma is taken from the sum of four pixels.
LUMA_R, LUMA_G, LUMA_B = (weight * 219 / 255 for weight in (0.2126, 0.7152, 0.0722))
BLUE_R, BLUE_G, BLUE_B = (weight * 56 / 255 for weight in (-0.114572, -0.385428, 0.5))
RED_R, RED_G, RED_B = (weight * 56 / 255 for weight in (0.5, -0.454153, -0.045847))


@helper
def develop(
    band: int, easel: Easel, fade: Fade, scenery: tuple[Glow, Backdrop], out: Print
) -> None:
    """Print one band, if the frame is wanted, then fade its trails and clear the easel."""
    for tile in range(len(easel.fresh)):
        contents = fade.contents[band, tile]
        if len(out.luma) or len(out.rgba):
            _print_tile(band, tile, easel, fade, scenery, out)
        if contents & drawn.HAS_FRESH:
            _clear(easel.fresh, tile)
        if contents & drawn.HAS_PAINT:
            _clear(easel.paint, tile)
        is_lit = contents & drawn.HAS_FADE != 0 and _fade(fade.light[band], tile, fade.fading)
        fade.contents[band, tile] = drawn.HAS_FADE if is_lit else 0


@helper
def _print_tile(
    band: int, tile: int, easel: Easel, fade: Fade, scenery: tuple[Glow, Backdrop], out: Print
) -> None:
    glow, backdrop = scenery
    top, left = band * TILE, tile * TILE
    contents, faded = fade.contents[band, tile], fade.light[band]
    is_pictured, picture = backdrop.pictured[band, tile], backdrop.picture[band]
    first_glow_row = glow.rows[top]
    _stretch_glow(glow, tile, first_glow_row, glow.rows[top + TILE - 1] + 2, easel.glow_rows)
    above = (splat(0), splat(0), splat(0))
    for row in range(min(TILE, out.height - top)):
        y = top + row
        light = _glow_at(easel.glow_rows, glow.rows[y] - first_glow_row, glow.row_shares[y])
        if contents & drawn.HAS_FADE:
            light = _sum(light, _load(faded, tile, row, 0))
        behind = (splat(backdrop.sky[y, 0]), splat(backdrop.sky[y, 1]), splat(backdrop.sky[y, 2]))
        if is_pictured:
            behind = _sum(behind, _times(_load(picture, tile, row, 0), splat(backdrop.gain)))
        cover = splat(0)
        if contents & drawn.HAS_PAINT:
            light = _times(light, 1 - load(easel.paint, (tile, row, drawn.SHADE, 0)))
            behind, cover = _painted(behind, easel.paint, tile, row)
        if contents & drawn.HAS_FRESH:
            light = _sum(light, _load(easel.fresh, tile, row, 0))

        unlit = _unlit_share(light)
        color = (
            255 - unlit[0] * (255 - behind[0]),
            255 - unlit[1] * (255 - behind[1]),
            255 - unlit[2] * (255 - behind[2]),
        )
        # Dither eases in with the light, so a plain sky is one exact colour.
        grain = least((255 + backdrop.grain) - 255 * unlit[1], 1)
        rounding = load(backdrop.dither, (row, 0)) * grain + 0.5
        if len(out.luma):
            _store_yuv(color, above, rounding, out, left, y)
            above = color
        if len(out.rgba):
            pixels = (color[0] + rounding, color[1] + rounding, color[2] + rounding, splat(255))
            if backdrop.transparent:
                pixels = _straight_alpha(
                    whole(pixels[0]), whole(pixels[1]), whole(pixels[2]), cover
                )
            store_rgba(out.rgba, (y, left, 0), pixels, out.width - left)


@helper
def _stretch_glow(glow: Glow, tile: int, first_row: int, end_row: int, rows: Floats) -> None:
    first_column = glow.first_columns[tile]
    for row in range(first_row, end_row):
        red, green, blue = splat(0), splat(0), splat(0)
        for tap in range(glow.column_weights.shape[1]):
            weights = load(glow.column_weights, (tile, tap, 0))
            column = max(first_column + tap, 0)
            red += weights * glow.grid[max(row, 0), 0, column]
            green += weights * glow.grid[max(row, 0), 1, column]
            blue += weights * glow.grid[max(row, 0), 2, column]
        store(rows, (row - first_row, 0, 0), red)
        store(rows, (row - first_row, 1, 0), green)
        store(rows, (row - first_row, 2, 0), blue)


@helper
def _glow_at(rows: Floats, row: int, share: float) -> Rgb:
    upper = (load(rows, (row, 0, 0)), load(rows, (row, 1, 0)), load(rows, (row, 2, 0)))
    lower = (load(rows, (row + 1, 0, 0)), load(rows, (row + 1, 1, 0)), load(rows, (row + 1, 2, 0)))
    return _sum(_times(upper, 1 - splat(share)), _times(lower, splat(share)))


@helper
def _painted(behind: Rgb, paint: Floats, tile: int, row: int) -> tuple[Rgb, Lanes]:
    """The backdrop with paint over it, and how much of it the paint covers."""
    color, hidden = _load(paint, tile, row, 0), _load(paint, tile, row, drawn.HIDDEN)
    painted = (
        least(color[0] * 255 + (1 - hidden[0]) * behind[0], 255),
        least(color[1] * 255 + (1 - hidden[1]) * behind[1], 255),
        least(color[2] * 255 + (1 - hidden[2]) * behind[2], 255),
    )
    return painted, most(most(hidden[0], hidden[1]), hidden[2])


@helper
def _unlit_share(light: Rgb) -> Rgb:
    """1 - E for each channel."""
    spill = most((light[0] + light[1] + light[2] - WHITE_FROM) * WHITE_SPILL, 0) + TOE * TOE
    red = most((1 + TOE * SLOPE) - sqrt(light[0] + spill) * SLOPE, 0)
    green = most((1 + TOE * SLOPE) - sqrt(light[1] + spill) * SLOPE, 0)
    blue = most((1 + TOE * SLOPE) - sqrt(light[2] + spill) * SLOPE, 0)
    return red * red, green * green, blue * blue


@helper
def _store_yuv(color: Rgb, above: Rgb, rounding: Lanes, out: Print, x: int, y: int) -> None:
    luma = color[0] * LUMA_R + color[1] * LUMA_G + color[2] * LUMA_B + (rounding + 16)
    store_bytes(out.luma, (y, x), luma, out.width - x)
    if y & 1:
        red, green, blue = _sum(color, above)
        blueness = pair_sums(red * BLUE_R + green * BLUE_G + blue * BLUE_B)
        redness = pair_sums(red * RED_R + green * RED_G + blue * RED_B)
        middle, room = pair_sums(rounding) * 0.5 + 128, (out.width - x) >> 1
        store_half_bytes(out.chroma, (0, y >> 1, x >> 1), blueness + middle, room)
        store_half_bytes(out.chroma, (1, y >> 1, x >> 1), redness + middle, room)


@helper
def _straight_alpha(
    red: Lanes, green: Lanes, blue: Lanes, cover: Lanes
) -> tuple[Lanes, Lanes, Lanes, Lanes]:
    """The most transparent pixel that gives these whole levels over black."""
    alpha = most(most(red, green), most(blue, whole(cover * 255 + 0.5)))
    gain = 255 / most(alpha, 1)
    return red * gain + 0.5, green * gain + 0.5, blue * gain + 0.5, alpha


@helper
def _fade(light: Floats, tile: int, fading: Fading) -> bool:
    """Dim a tile's trails for the next frame. Returns whether any light is left."""
    left = splat(0)
    for row in range(TILE):
        red, green, blue = _load(light, tile, row, 0)
        total = least(red + green + blue, BRIGHTEST)
        red = flush(least(red, BRIGHTEST) * fading.keep + total * fading.tint[0], FAINTEST)
        green = flush(least(green, BRIGHTEST) * fading.keep + total * fading.tint[1], FAINTEST)
        blue = flush(least(blue, BRIGHTEST) * fading.keep + total * fading.tint[2], FAINTEST)
        store(light, (tile, row, 0, 0), red)
        store(light, (tile, row, 1, 0), green)
        store(light, (tile, row, 2, 0), blue)
        left += red + green + blue
    return bool(any_positive(left))


@helper
def _clear(buffer: Floats, tile: int) -> None:
    for row in range(TILE):
        for channel in range(buffer.shape[2]):
            store(buffer, (tile, row, channel, 0), splat(0))


@helper
def _load(buffer: Floats, tile: int, row: int, channel: int) -> Rgb:
    return (
        load(buffer, (tile, row, channel, 0)),
        load(buffer, (tile, row, channel + 1, 0)),
        load(buffer, (tile, row, channel + 2, 0)),
    )


@helper
def _sum(first: Rgb, second: Rgb) -> Rgb:
    return first[0] + second[0], first[1] + second[1], first[2] + second[2]


@helper
def _times(color: Rgb, factor: Lanes) -> Rgb:
    return color[0] * factor, color[1] * factor, color[2] * factor

"""Solid shapes, sprites and pictures, and the blend modes that lay them down."""

import math

from fireworks_render.draw import records as drawn
from fireworks_render.draw.blocks import (
    BLOCK,
    Rgb,
    grey,
    minus,
    pixels_of_block,
    place_of_cell,
    plus,
    read,
    times,
    write,
)
from fireworks_render.draw.records import Drawing, Easel, Floats
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import (
    WIDTH,
    Lanes,
    Numbers,
    as_index,
    least,
    most,
    splat,
)
from fireworks_render.kernels.moves import gather, load
from fireworks_render.kernels.numbers import clamp
from fireworks_render.kernels.packs import Together
from fireworks_render.simulate import records
from fireworks_render.simulate.records import Record

# Red, green and blue, each already multiplied by the alpha that follows them.
Ink = tuple[Lanes, Lanes, Lanes, Lanes]

SMALLEST_HALF_SIZE = 0.6  # Pixels. A smaller shape is drawn this size, and fainter.
DIAGONAL = 1.42  # Of a square, in sides.
SHEET_BORDER = 1  # Clear texels round each cell, which give a sprite a smooth edge.


@helper
def half_size(radius: Numbers, pixels_per_unit: float) -> Numbers:
    return radius * (pixels_per_unit / (2 * drawn.BRUSH_RADIUS))


@helper
def stamp_reach(mark: Together, stamp: Together, scale: float) -> Lanes:
    """How many pixels stamps can reach from their centres, however they are turned."""
    return DIAGONAL * (half_size(mark.radius, scale) + stamp.outline_width * scale) + 2


@helper
def stamp_ink(mark: Record, drawing: Drawing, left: int, top: int) -> Ink:
    """A shape or sprite at the pixels of a block."""
    stamp, scale = drawing.stamps[mark.seat], drawing.pixels_per_unit
    true_half = half_size(mark.radius, scale)
    half = most(true_half, SMALLEST_HALF_SIZE)
    opacity = mark.head * (true_half / half) * (true_half / half)
    x, y = pixels_of_block(left, top)
    x, y = x - mark.x1 * scale, y - mark.y1 * scale
    u = x * stamp.cosine + y * stamp.sine
    v = (y * stamp.cosine - x * stamp.sine) * (1 / stamp.squash)
    if stamp.sprite == records.SHEET:
        red, green, blue, alpha = _texels(drawing, stamp, u * (0.5 / half), v * (0.5 / half))
        if mark.blend == records.ADD:  # Squaring is near enough to linear light.
            red, green, blue = red * red, green * green, blue * blue
        red, green, blue = red * mark.r, green * mark.g, blue * mark.b
        return red * opacity, green * opacity, blue * opacity, alpha * opacity

    if stamp.sprite == records.DOT:
        outside = (math.sqrt(u * u + v * v) - half) * (0.5 + 0.5 * stamp.squash)
    elif stamp.sprite == records.SQUARE:
        outside = most(abs(u) - half, (abs(v) - half) * stamp.squash)
    else:
        outside = (abs(u) + abs(v) - half) * (0.35 + 0.35 * stamp.squash)
    body = least(most(0.5 - outside, 0), 1)
    halo = least(most(1 - (outside - 0.5) * (1 / (stamp.outline_width * scale + 1e-6)), 0), 1)
    halo = halo * (1 - body) * (stamp.outline_a * opacity)
    body = body * opacity
    x, y = x + (mark.x1 - mark.x0) * scale, y + (mark.y1 - mark.y0) * scale
    rim = least(math.sqrt(x * x + y * y) * (1 / half), 1)
    face = body * (0.45 + 0.55 * stamp.squash)  # A tumbling shape darkens as it turns edge on.
    return (
        (rim * (mark.r - stamp.core_r) + stamp.core_r) * face + halo * stamp.outline_r,
        (rim * (mark.g - stamp.core_g) + stamp.core_g) * face + halo * stamp.outline_g,
        (rim * (mark.b - stamp.core_b) + stamp.core_b) * face + halo * stamp.outline_b,
        body + halo,
    )


@helper
def _texels(drawing: Drawing, stamp: Record, u: Lanes, v: Lanes) -> Ink:
    """A sprite's colour at (u, v), where its longer side runs from -0.5 to 0.5."""
    sheet = drawing.sheets[stamp.sheet]
    width, height = sheet.width, sheet.height
    side = most(width, height) - 2 * SHEET_BORDER
    x, y = u * side + (width - 1) / 2, v * side + (height - 1) / 2
    red = green = blue = alpha = splat(0)
    if not (x > 0) & (x < width - 1) & (y > 0) & (y < height - 1):
        return red, green, blue, alpha
    x, y = clamp(x, 0.0, width - 1.001), clamp(y, 0.0, height - 1.001)
    column, row = as_index(x), as_index(y)
    right, down, corner = x - column, y - row, row * width + column
    start = sheet.offset + stamp.cell * 4 * width * height
    for neighbour in range(4):
        weight = (right if neighbour & 1 else 1 - right) * (down if neighbour & 2 else 1 - down)
        texel = gather(drawing.atlas, (start,), corner + (neighbour & 1) + (neighbour >> 1) * width)
        weight *= 1 / 255
        red, green = red + (texel & 255) * weight, green + (texel >> 8 & 255) * weight
        blue, alpha = blue + (texel >> 16 & 255) * weight, alpha + (texel >> 24) * weight
    return red, green, blue, alpha


@helper
def picture_ink(mark: Record, drawing: Drawing, left: int, top: int) -> Ink:
    """A block of a caption or foreground, which is stored as [row, column, channel] of blocks."""
    sheet, opacity = drawing.sheets[drawing.stamps[mark.seat].sheet], mark.head / 255
    block = ((top - as_index(mark.y0)) * sheet.width // BLOCK + left - as_index(mark.x0)) // BLOCK
    start = sheet.offset + block * 4 * WIDTH
    return (
        load(drawing.atlas, (start,)) * opacity,
        load(drawing.atlas, (start + WIDTH,)) * opacity,
        load(drawing.atlas, (start + 2 * WIDTH,)) * opacity,
        load(drawing.atlas, (start + 3 * WIDTH,)) * opacity,
    )


@helper
def lay_down(easel: Easel, cell: int, style: tuple[int, int], ink: Ink) -> None:
    """Blend ink into a block. `style` is its blend and its layer.

    Every mode but `add` turns what is beneath into ink + beneath * keep. The backdrop is not at
    hand yet, so the share of it that is hidden is kept for developing.
    """
    color, whole_share = (ink[0], ink[1], ink[2]), grey(splat(1))
    (blend, layer), tile, bit = style, cell >> 4, 1 << (cell & 15)
    at = place_of_cell(cell)
    if blend == records.ADD:
        easel.lit[drawn.FRESH, tile] |= bit
        write(easel.fresh, at, plus(read(easel.fresh, at), color))
        return
    easel.lit[drawn.PAINTED, tile] |= bit
    keep = grey(1 - ink[3])
    if blend == records.MULTIPLY:
        keep, color = plus(keep, color), grey(splat(0))
    elif blend == records.SCREEN:
        keep = minus(whole_share, color)
    write(easel.paint, at, plus(color, times(read(easel.paint, at), keep)))
    _cover(easel.hidden, at, keep)
    # Light is screened over the paint, so screening need not dim it. The other modes dim it as
    # much on the display as they dim the backdrop.
    if blend != records.SCREEN:
        if easel.lit[drawn.FRESH, tile] & bit:
            write(easel.fresh, at, times(read(easel.fresh, at), times(keep, keep)))
        if layer > 0:  # The fade buffer and the glow lie on top of layer 0.
            _cover(easel.shade, at, times(keep, keep))


@helper
def _cover(covered: Floats, at: int, keep: Rgb) -> None:
    whole_share = grey(splat(1))
    write(covered, at, minus(whole_share, times(minus(whole_share, read(covered, at)), keep)))

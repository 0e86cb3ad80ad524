"""Solid shapes, sprites and pictures, and the blend modes that lay them down."""

import math

from fireworks_render.draw.marks.records import BRUSH_RADIUS, SHEET_BORDER, Marks
from fireworks_render.draw.raster.blocks import (
    BLOCK,
    LIT,
    PAINTED,
    BandBuffers,
    pixels_of_block,
    place_of,
)
from fireworks_render.draw.raster.flame import flame_ink
from fireworks_render.kernels.arrays import Floats
from fireworks_render.kernels.helpers import clamp
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import (
    WIDTH,
    Color,
    Lanes,
    Numbers,
    as_index,
    least,
    most,
    rgb,
    splat,
    where,
)
from fireworks_render.kernels.memory import gather, load, load_rgb, store_rgb
from fireworks_render.kernels.packs import Together
from fireworks_render.simulate import records
from fireworks_render.simulate.records import Record

Ink = tuple[Color, Lanes]  # A colour, already multiplied by the alpha that follows it.

SMALLEST_HALF_SIZE = 0.6  # Pixels. A smaller shape is drawn this size, and fainter.
DIAGONAL = 1.42  # Of a square, in sides.


@helper
def half_size(radius: Numbers, pixels_per_unit: float) -> Numbers:
    return radius * (pixels_per_unit / (2 * BRUSH_RADIUS))


@helper
def stamp_reach(mark: Together, stamp: Together, scale: float) -> Lanes:
    """How many pixels stamps can reach from their centres, however they are turned."""
    is_round = (stamp.sprite == records.FLAME) | (stamp.sprite == records.DOT) & (stamp.squash == 1)
    corner = where(is_round, 1.0, DIAGONAL)
    corner = where(stamp.sprite == records.SHEET, abs(stamp.cosine) + abs(stamp.sine), corner)
    return corner * (half_size(mark.radius, scale) + stamp.outline_width * scale) + 2


@helper
def stamp_ink(mark: Record, marks: Marks, scale: float, left: int, top: int) -> Ink:
    """A shape or sprite at the pixels of a block."""
    stamp, own = marks.stamps[mark.slot], rgb(mark.r, mark.g, mark.b)
    true_half = half_size(mark.radius, scale)
    half = most(true_half, SMALLEST_HALF_SIZE)
    opacity = mark.head * (true_half / half) * (true_half / half)
    x, y = pixels_of_block(left, top)
    x, y = x - mark.x1 * scale, y - mark.y1 * scale
    u = x * stamp.cosine + y * stamp.sine
    v = (y * stamp.cosine - x * stamp.sine) * (1 / stamp.squash)
    if stamp.sprite == records.SHEET:
        color, alpha = _texels(marks, stamp, u * (0.5 / half), v * (0.5 / half))
        if mark.blend == records.ADD:  # Squaring is near enough to linear light.
            color *= color
        return color * own * opacity, alpha * opacity

    if stamp.sprite == records.FLAME:
        place = x * (1 / scale) + mark.x1, y * (1 / scale) + mark.y1
        return flame_ink(mark, stamp, place, (u * (1 / half), v * (1 / half)), opacity)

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
    core = rgb(stamp.core_r, stamp.core_g, stamp.core_b)
    outline = rgb(stamp.outline_r, stamp.outline_g, stamp.outline_b)
    return ((own - core) * rim + core) * face + outline * halo, body + halo


@helper
def _texels(marks: Marks, stamp: Record, u: Lanes, v: Lanes) -> Ink:
    """A sprite's colour at (u, v), where its longer side runs from -0.5 to 0.5."""
    sheet = marks.sheets[stamp.sheet]
    width, height = sheet.width, sheet.height
    side = most(width, height) - 2 * SHEET_BORDER
    x, y = u * side + (width - 1) / 2, v * side + (height - 1) / 2
    color, alpha = rgb(0, 0, 0), splat(0)
    if not (x > 0) & (x < width - 1) & (y > 0) & (y < height - 1):
        return color, alpha
    x, y = clamp(x, 0.0, width - 1.001), clamp(y, 0.0, height - 1.001)
    column, row = as_index(x), as_index(y)
    right, down, corner = x - column, y - row, row * width + column
    start = sheet.offset + stamp.cell * 4 * width * height
    for neighbour in range(4):
        weight = (right if neighbour & 1 else 1 - right) * (down if neighbour & 2 else 1 - down)
        # With the same offsets for all four, each is taken out of its lane only once.
        first = start + 4 * ((neighbour & 1) + (neighbour >> 1) * width)
        texel = gather(marks.texels, (first,), corner)
        weight *= 1 / 255
        color += rgb(texel & 255, texel >> 8 & 255, texel >> 16 & 255) * weight
        alpha += (texel >> 24) * weight
    return color, alpha


@helper
def picture_ink(mark: Record, marks: Marks, left: int, top: int) -> Ink:
    """A block of a caption, which is stored as [row, column, channel] of blocks."""
    sheet, opacity = marks.sheets[marks.stamps[mark.slot].sheet], mark.head / 255
    block = ((top - as_index(mark.y0)) * sheet.width // BLOCK + left - as_index(mark.x0)) // BLOCK
    start = sheet.offset + block * 4 * WIDTH
    red, green = load(marks.texels, (start,)), load(marks.texels, (start + WIDTH,))
    color = rgb(red, green, load(marks.texels, (start + 2 * WIDTH,)))
    return color * opacity, load(marks.texels, (start + 3 * WIDTH,)) * opacity


@helper
def blend_in(
    out: BandBuffers, block: int, style: tuple[int, int], color: Color, alpha: Lanes
) -> None:
    """Blend ink into a block. `style` is its blend and its layer.

    Every mode but `add` turns what is beneath into ink + beneath * keep. The backdrop is not at
    hand yet, so the share of it that is hidden is kept for the compositor.
    """
    (blend, layer), tile, bit = style, block >> 4, 1 << (block & 15)
    at = (0, place_of(block))
    if blend == records.ADD:
        out.used[LIT, tile] |= bit
        store_rgb(out.light, at, load_rgb(out.light, at) + color)
        return
    out.used[PAINTED, tile] |= bit
    keep = 1 - rgb(alpha, alpha, alpha)
    if blend == records.MULTIPLY:
        keep, color = keep + color, rgb(0, 0, 0)
    elif blend == records.SCREEN:
        keep = 1 - color
    store_rgb(out.paint, at, color + load_rgb(out.paint, at) * keep)
    _cover(out.hidden, at, keep)
    # Light is screened over the paint, so screening need not dim it. The other modes dim it as
    # much on the display as they dim the backdrop.
    if blend != records.SCREEN:
        if out.used[LIT, tile] & bit:
            store_rgb(out.light, at, load_rgb(out.light, at) * (keep * keep))
        # The fade buffer and the glow lie on top of layer 0.
        if layer > 0:
            _cover(out.shade, at, keep * keep)


@helper
def _cover(covered: Floats, at: tuple[int, int], keep: Color) -> None:
    store_rgb(covered, at, 1 - (1 - load_rgb(covered, at)) * keep)

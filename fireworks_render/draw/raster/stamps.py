"""Drawing solid shapes, sprites and pictures, in each of the blend modes.

Each has a *mark*, which gives its position, size and colour, and a *stamp*, which gives the further
details. They are drawn one *block* of 4 x 4 pixels at a time.
"""

import math

from fireworks_render.draw.marks.records import BRUSH_RADIUS, SHEET_BORDER, Marks
from fireworks_render.draw.raster.blocks import (
    BLOCK,
    LIT,
    PAINTED,
    BandBuffers,
    block_offset,
    pixels_of_block,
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

Ink = tuple[Color, Lanes]  # A premultiplied colour and its alpha.

SMALLEST_HALF_SIZE = 0.6  # Pixels. A smaller shape is drawn at this size, and fainter.
TEXEL_BYTES = 4  # A texel has one byte each for red, green, blue and alpha.
DIAGONAL = 1.42  # A square's diagonal divided by its side, rounded up.
EDGE_PIXELS = 2  # This leaves room for the soft edge of a stamp.
# The distance to a diamond's edge is about (|u| + |v| - half_side) * DIAMOND_EDGE * (1 + squash).
# For a diamond that faces the camera, squash is 1 and the factor is close to 1 / sqrt(2).
DIAMOND_EDGE = 0.35
EDGE_ON_BRIGHTNESS = 0.45  # A tumbling shape darkens to this share as it turns edge on.
FACE_ON_GAIN = 1 - EDGE_ON_BRIGHTNESS
TINY = 1e-6  # This keeps a division by a width of zero finite.


@helper
def half_size(radius: Numbers, pixels_per_unit: float) -> Numbers:
    """Convert a mark's brush radius, in units, to half of its particle's size, in pixels."""
    return radius * (pixels_per_unit / (2 * BRUSH_RADIUS))


@helper
def stamp_reach(mark: Together, stamp: Together, scale: float) -> Lanes:
    """Return how many pixels some stamps can reach from their centres, however they are turned."""
    is_circle = (stamp.sprite == records.DOT) & (stamp.squash == 1)
    reach_factor = where(is_circle | (stamp.sprite == records.FLAME), 1.0, DIAGONAL)
    reach_factor = where(
        stamp.sprite == records.SHEET, abs(stamp.cosine) + abs(stamp.sine), reach_factor
    )
    return (
        reach_factor * (half_size(mark.radius, scale) + stamp.outline_width * scale) + EDGE_PIXELS
    )


@helper
def stamp_ink(mark: Record, marks: Marks, scale: float, left: int, top: int) -> Ink:
    """Return a shape or a sprite at the pixels of a block. `scale` is pixels per unit."""
    stamp = marks.stamps[mark.slot]
    base = rgb(mark.r, mark.g, mark.b)
    true_half_side = half_size(mark.radius, scale)
    half_side = most(true_half_side, SMALLEST_HALF_SIZE)
    opacity = mark.head * (true_half_side / half_side) * (true_half_side / half_side)
    # (x, y) is measured from the stamp's centre, and (u, v) along its own turned axes.
    pixel_x, pixel_y = pixels_of_block(left, top)
    x, y = pixel_x - mark.x1 * scale, pixel_y - mark.y1 * scale
    u = x * stamp.cosine + y * stamp.sine
    v = (y * stamp.cosine - x * stamp.sine) * (1 / stamp.squash)
    if stamp.sprite == records.SHEET:
        color, alpha = _texels(marks, stamp, u * (0.5 / half_side), v * (0.5 / half_side))
        if mark.blend == records.ADD:  # The square of an sRGB value is close to its linear light.
            color *= color
        return color * base * opacity, alpha * opacity

    if stamp.sprite == records.FLAME:
        position = x * (1 / scale) + mark.x1, y * (1 / scale) + mark.y1
        return flame_ink(mark, stamp, position, (u * (1 / half_side), v * (1 / half_side)), opacity)

    outside = _pixels_outside(stamp, u, v, half_side)
    body_alpha = least(most(0.5 - outside, 0), 1)
    outline_pixels = stamp.outline_width * scale + TINY
    outline_alpha = least(most(1 - (outside - 0.5) * (1 / outline_pixels), 0), 1)
    outline_alpha = outline_alpha * (1 - body_alpha) * (stamp.outline_a * opacity)
    body_alpha = body_alpha * opacity
    # The colour changes from `core`, at the centre of the core, to `base` at the rim.
    from_core_x = x + (mark.x1 - mark.x0) * scale
    from_core_y = y + (mark.y1 - mark.y0) * scale
    core_distance = math.sqrt(from_core_x * from_core_x + from_core_y * from_core_y)
    toward_rim = least(core_distance * (1 / half_side), 1)
    face_weight = body_alpha * (EDGE_ON_BRIGHTNESS + FACE_ON_GAIN * stamp.squash)
    core = rgb(stamp.core_r, stamp.core_g, stamp.core_b)
    outline = rgb(stamp.outline_r, stamp.outline_g, stamp.outline_b)
    color = ((base - core) * toward_rim + core) * face_weight + outline * outline_alpha
    return color, body_alpha + outline_alpha


@helper
def _pixels_outside(stamp: Record, u: Lanes, v: Lanes, half_side: float) -> Lanes:
    """Return roughly how far some points are outside a circle, a square or a diamond."""
    if stamp.sprite == records.DOT:
        return (math.sqrt(u * u + v * v) - half_side) * (0.5 + 0.5 * stamp.squash)
    if stamp.sprite == records.SQUARE:
        return most(abs(u) - half_side, (abs(v) - half_side) * stamp.squash)
    return (abs(u) + abs(v) - half_side) * (DIAMOND_EDGE + DIAMOND_EDGE * stamp.squash)


@helper
def _texels(marks: Marks, stamp: Record, u: Lanes, v: Lanes) -> Ink:
    """Interpolate a sprite at (u, v), where its longer side runs from -0.5 to 0.5."""
    sheet = marks.sheets[stamp.sheet]
    width, height = sheet.width, sheet.height
    side = most(width, height) - 2 * SHEET_BORDER
    x, y = u * side + (width - 1) / 2, v * side + (height - 1) / 2
    color = rgb(0, 0, 0)
    alpha = splat(0)
    inside = (x > 0) & (x < width - 1) & (y > 0) & (y < height - 1)
    if not inside:  # A mask is false only if all of its pixels are.
        return color, alpha
    # A point stays just short of the last row and column, so that it has four neighbours.
    x, y = clamp(x, 0.0, width - 1.001), clamp(y, 0.0, height - 1.001)
    column, row = as_index(x), as_index(y)
    right_share, lower_share = x - column, y - row
    upper_left_texel = row * width + column
    cell_start = sheet.offset + stamp.cell * TEXEL_BYTES * width * height
    for neighbour in range(4):
        is_right, is_lower = neighbour & 1, neighbour >> 1
        column_weight = right_share if is_right else 1 - right_share
        row_weight = lower_share if is_lower else 1 - lower_share
        weight = column_weight * row_weight
        # Moving the start lets all four reads use the same vector of indices, which is quicker.
        neighbour_bytes = TEXEL_BYTES * (is_right + is_lower * width)
        texel = gather(marks.texels, (cell_start + neighbour_bytes,), upper_left_texel)
        texel_color, texel_alpha = texel_ink(texel, weight * (1 / 255))
        color += texel_color
        alpha += texel_alpha
    return color, alpha


@helper
def texel_ink(texel: Lanes, weight: Lanes) -> Ink:
    """Unpack the four bytes of some texels, and multiply them by a weight."""
    color = rgb(texel & 255, (texel >> 8) & 255, (texel >> 16) & 255)
    return color * weight, (texel >> 24) * weight


@helper
def picture_ink(mark: Record, marks: Marks, left: int, top: int) -> Ink:
    """Return a block of a caption, whose blocks are stored by row, column and channel."""
    sheet = marks.sheets[marks.stamps[mark.slot].sheet]
    x = left - as_index(mark.x0)
    y = top - as_index(mark.y0)
    # x, y and the width are multiples of BLOCK, so the index of the block is
    # (y / BLOCK) * (width / BLOCK) + x / BLOCK.
    row_start = y * sheet.width // BLOCK
    block = (row_start + x) // BLOCK
    start = sheet.offset + block * TEXEL_BYTES * WIDTH  # A block has WIDTH texels.
    red = load(marks.texels, (start,))
    green = load(marks.texels, (start + WIDTH,))
    blue = load(marks.texels, (start + 2 * WIDTH,))
    alpha = load(marks.texels, (start + 3 * WIDTH,))
    opacity = mark.head / 255
    return rgb(red, green, blue) * opacity, alpha * opacity


@helper
def blend_in(
    out: BandBuffers, block: int, blend: int, layer: int, color: Color, alpha: Lanes
) -> None:
    """Blend ink into a block.

    Every mode except `add` computes ink + beneath * keep, where `keep` is the share that shows
    through. The backdrop is added later, so its hidden share is stored for the compositor.
    """
    tile = block >> 4  # A tile has sixteen blocks.
    bit = 1 << (block & 15)
    at = (0, block_offset(block))
    if blend == records.ADD:
        out.used[LIT, tile] |= bit
        store_rgb(out.light, at, load_rgb(out.light, at) + color)
        return
    out.used[PAINTED, tile] |= bit
    keep = 1 - rgb(alpha, alpha, alpha)
    if blend == records.MULTIPLY:
        keep = keep + color
        color = rgb(0, 0, 0)
    elif blend == records.SCREEN:
        keep = 1 - color
    store_rgb(out.paint, at, color + load_rgb(out.paint, at) * keep)
    _cover(out.hidden, at, keep)
    # The compositor screens light over paint, which is already right for the `screen` mode. Other
    # modes must dim the light beneath them. That light is linear, so `keep` is squared.
    if blend != records.SCREEN:
        if out.used[LIT, tile] & bit:
            store_rgb(out.light, at, load_rgb(out.light, at) * (keep * keep))
        # Trails and glow lie on top of layer 0, so only higher layers hide them.
        if layer > 0:
            _cover(out.shade, at, keep * keep)


@helper
def _cover(covered: Floats, at: tuple[int, int], keep: Color) -> None:
    """Raise a covered share, so that the uncovered share is multiplied by `keep`."""
    store_rgb(covered, at, 1 - (1 - load_rgb(covered, at)) * keep)

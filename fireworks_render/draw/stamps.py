"""Solid shapes, sprites and pictures, and the blend modes that lay them down."""

from fireworks_render.draw import records as drawn
from fireworks_render.draw.brush import add_light
from fireworks_render.draw.records import Bytes, Drawing, Easel
from fireworks_render.kernels.jit import helper
from fireworks_render.kernels.lanes import (
    Lanes,
    gather,
    least,
    load,
    magnitude,
    most,
    ramp,
    splat,
    sqrt,
    store,
    whole,
)
from fireworks_render.simulate import records
from fireworks_render.simulate.records import Record

# Red, green and blue, each already multiplied by the alpha that follows them.
Ink = tuple[Lanes, Lanes, Lanes, Lanes]

SMALLEST_HALF_SIZE = 0.6  # Pixels. A smaller shape is drawn this size, and fainter.
SHEET_BORDER = 1  # Clear texels round each cell, which give a sprite a smooth edge.


@helper
def half_size(mark: Record, pixels_per_unit: float) -> float:
    return float(mark.radius * pixels_per_unit / (2 * drawn.BRUSH_RADIUS))


@helper
def stamp_reach(mark: Record, drawing: Drawing) -> float:
    """How many pixels a stamp can reach from its centre, however it is turned."""
    outline = drawing.stamps[mark.stamp].outline_width * drawing.pixels_per_unit
    return float(1.42 * (half_size(mark, drawing.pixels_per_unit) + outline) + 2)


@helper
def stamp_ink(mark: Record, drawing: Drawing, left: int, row: int) -> Ink:
    """A shape or sprite at sixteen pixels of one row."""
    stamp, scale = drawing.stamps[mark.stamp], drawing.pixels_per_unit
    true_half = half_size(mark, scale)
    half = max(true_half, SMALLEST_HALF_SIZE)
    opacity = mark.head * (true_half / half) * (true_half / half)
    x, y = ramp() + (left + 0.5 - mark.x1 * scale), row + 0.5 - mark.y1 * scale
    u = x * stamp.cosine + y * stamp.sine
    v = (y * stamp.cosine - x * stamp.sine) * (1 / stamp.squash)
    if stamp.sprite == records.SHEET:
        red, green, blue, alpha = _texels(drawing, stamp, u * (0.5 / half), v * (0.5 / half))
        if mark.blend == records.ADD:  # Squaring is near enough to linear light.
            red, green, blue = red * red, green * green, blue * blue
        red, green, blue = red * mark.r, green * mark.g, blue * mark.b
        return red * opacity, green * opacity, blue * opacity, alpha * opacity

    if stamp.sprite == records.DOT:
        outside = (sqrt(u * u + v * v) - half) * (0.5 + 0.5 * stamp.squash)
    elif stamp.sprite == records.SQUARE:
        outside = most(magnitude(u) - half, (magnitude(v) - half) * stamp.squash)
    else:
        outside = (magnitude(u) + magnitude(v) - half) * (0.35 + 0.35 * stamp.squash)
    body = least(most(0.5 - outside, 0), 1)
    halo = least(most(1 - (outside - 0.5) * (1 / (stamp.outline_width * scale + 1e-6)), 0), 1)
    halo = halo * (1 - body) * (stamp.outline_a * opacity)
    body = body * opacity
    x, y = x + (mark.x1 - mark.x0) * scale, y + (mark.y1 - mark.y0) * scale
    rim = least(sqrt(x * x + y * y) * (1 / half), 1)
    return (
        (rim * (mark.r - stamp.core_r) + stamp.core_r) * body + halo * stamp.outline_r,
        (rim * (mark.g - stamp.core_g) + stamp.core_g) * body + halo * stamp.outline_g,
        (rim * (mark.b - stamp.core_b) + stamp.core_b) * body + halo * stamp.outline_b,
        body + halo,
    )


@helper
def _texels(drawing: Drawing, stamp: Record, u: Lanes, v: Lanes) -> Ink:
    """A sprite's colour at (u, v), where its longer side runs from -0.5 to 0.5."""
    sheet = drawing.sheets[stamp.sheet]
    width, height = sheet.width, sheet.height
    side = max(width, height) - 2 * SHEET_BORDER
    x = least(most(u * side + (width - 1) / 2, 0), width - 1.001)
    y = least(most(v * side + (height - 1) / 2, 0), height - 1.001)
    corner = whole(y) * width + whole(x)
    place = (corner, x - whole(x), y - whole(y))
    plane = width * height
    start = sheet.offset + stamp.cell * 4 * plane
    return (
        _bilinear(drawing.atlas, start, width, place),
        _bilinear(drawing.atlas, start + plane, width, place),
        _bilinear(drawing.atlas, start + 2 * plane, width, place),
        _bilinear(drawing.atlas, start + 3 * plane, width, place),
    )


@helper
def _bilinear(atlas: Bytes, start: int, width: int, place: tuple[Lanes, Lanes, Lanes]) -> Lanes:
    corner, right, down = place
    total = splat(0)
    for neighbour in range(4):
        weight = (right if neighbour & 1 else 1 - right) * (down if neighbour & 2 else 1 - down)
        total += (
            gather(atlas, (start + (neighbour & 1) + (neighbour >> 1) * width,), corner) * weight
        )
    return total * (1 / 255)


@helper
def picture_ink(mark: Record, drawing: Drawing, left: int, row: int) -> Ink:
    """A caption or foreground, which is stored pixel for pixel and a whole number of tiles wide."""
    sheet = drawing.sheets[drawing.stamps[mark.stamp].sheet]
    plane, opacity = sheet.width * sheet.height, mark.head / 255
    start = sheet.offset + (row - int(mark.y0)) * sheet.width + left - int(mark.x0)
    return (
        load(drawing.atlas, (start,)) * opacity,
        load(drawing.atlas, (start + plane,)) * opacity,
        load(drawing.atlas, (start + 2 * plane,)) * opacity,
        load(drawing.atlas, (start + 3 * plane,)) * opacity,
    )


@helper
def lay_down(easel: Easel, tile: int, row: int, mark: Record, ink: Ink) -> None:
    """Blend ink into a row of a tile.

    Every mode but `add` turns what is beneath into ink + beneath * keep. The backdrop is not at
    hand yet, so the share of it that is hidden is kept for developing.
    """
    red, green, blue, alpha = ink
    if mark.blend == records.ADD:
        add_light(easel.fresh, tile, row, (red, green, blue))
        return
    paint, clear = easel.paint, splat(0)
    for channel in range(3):
        color = red if channel == 0 else green if channel == 1 else blue
        keep = 1 - alpha
        if mark.blend == records.MULTIPLY:
            keep, color = keep + color, splat(0)
        elif mark.blend == records.SCREEN:
            keep = 1 - color
        # Light is screened over the paint, so screening need not dim it. Other modes dim it as
        # much on the display as they dim the backdrop.
        light_keep = splat(1) if mark.blend == records.SCREEN else keep * keep
        clear += light_keep * (1 / 3)
        at, hidden_at = (tile, row, channel, 0), (tile, row, drawn.HIDDEN + channel, 0)
        store(paint, at, least(color + load(paint, at) * keep, 1))
        store(paint, hidden_at, 1 - (1 - load(paint, hidden_at)) * keep)
        store(easel.fresh, at, load(easel.fresh, at) * light_keep)
    if mark.layer > 0:  # The fade buffer and the glow lie on top of layer 0.
        shade_at = (tile, row, drawn.SHADE, 0)
        store(paint, shade_at, 1 - (1 - load(paint, shade_at)) * least(clear, 1))

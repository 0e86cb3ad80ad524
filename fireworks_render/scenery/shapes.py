"""The list of shapes that builders add to. Lengths are in units, and light is linear.

A *paint* is four numbers: the red, green and blue of a surface, and its albedo. A *shade* is the
share of light that a surface reflects, from 0 for black to 1 for white.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fireworks_render.scenery.profiles import Array, Values
from fireworks_render.scenery.randoms import Randoms

Vertices = tuple[Values, Values]  # The x and the y of one corner of many shapes.

ALBEDO = 3  # This is the albedo's index in a paint.

# A quad's corners are its top left, top right, bottom right and bottom left.
QUAD = 0
# A stroke runs from its first corner to its second, and has a radius at each.
STROKE = 1
# A lamp is a point of light at its first corner.
LAMP = 2

KEY_LIMIT = 1 << 24
SHAPE = np.dtype(
    [
        ("kind", "i4"),
        ("key", "i4"),  # The seed of its windows and texture, or 0 for a random seed.
        ("x", "f4", 4),
        ("y", "f4", 4),
        ("radius", "f4", 2),
        ("waterline", "f4"),  # The shape is cut off at this y, and mirrored about it.
        ("top", "f4", 4),  # The paint at its top, which blends into the paint at its foot.
        ("foot", "f4", 4),
        ("opacity", "f4"),
        ("soft", "f4"),  # The width of its blurred edge.
        ("grain", "f4", 2),  # The width and height of its texture's features, or 0 for none.
        ("ragged", "f4"),  # How far the texture moves a stroke's edge, in radii.
        ("mottle", "f4"),  # How much the texture changes its brightness.
        ("grid", "f4", 2),  # A quad's columns and floors of windows, or 0 for none.
        ("pane", "f4", 2),  # The glass's share of a cell's width and height.
        ("lit", "f4"),  # The share of windows that are lit.
        ("run", "i4"),  # How many windows in a row share a light switch.
        ("window", "f4", 3),  # The colour of a lit window.
    ]
)

HAZE_AT_FOOT = 1.3  # Haze is this much brighter near the ground, where it is thicker.
HAZE_ON_LAMPS = 0.75  # Haze dims lamps less than it dims walls.
SHADOW_SOFTNESS = 5  # Units
SHADOW_OPACITY = 0.7


class Spots(NamedTuple):
    """Where things stand. Each array has one value for each thing."""

    x: Array
    y: Array
    waterline: Array
    order: Array  # A thing with a greater order is nearer.
    scale: Array  # Units per metre.
    size: Array  # A factor on the thing's height, from the site's profile.
    haze: Array  # The share of the thing's colour that haze replaces.

    def only(self, chosen: Array) -> Spots:
        """Select spots by a mask, or by indices, which may repeat."""
        return Spots(*(field[chosen] for field in self))

    def repeated(self, times: int) -> Spots:
        return Spots(*(field.repeat(times) for field in self))

    def in_units(self, height: float) -> Array:
        """Convert a usual height in metres to the height of each thing in units."""
        return np.asarray(height * self.size * self.scale)

    def scaled(self, metres: tuple[float, float]) -> tuple[Array, Array]:
        """Convert a pair of lengths from metres to units, at each spot."""
        first, second = metres
        return first * self.scale, second * self.scale


class Atmosphere(NamedTuple):
    """The light and the air that all the things of one place share."""

    ambient: Array  # The sky's light on a white wall.
    street: Array  # The colour of the light from below.
    haze: Array
    moon: Array  # The light on snow that faces the moon.
    lights: float  # A factor on all artificial light.
    lamps: float  # A further factor on lamps and windows. It does not affect floodlit walls.
    vanishing_point: tuple[float, float]


class Drawing:
    """Each method adds one shape for each spot. Its keyword arguments are fields of `SHAPE`."""

    def __init__(self, air: Atmosphere, randoms: Randoms) -> None:
        self.air = air
        self._randoms = randoms
        self._shapes = [np.zeros(0, SHAPE)]
        self._orders = [np.zeros(0)]

    def paint(self, shade: Values, glow: Values = 0) -> Array:
        """Return the paint of a surface that is lit by the sky and by lamps of colour `glow`."""
        shade = np.asarray(shade)[..., None]
        color = shade * (self.air.ambient + glow * self.air.lights)
        albedo = np.broadcast_to(shade, (*color.shape[:-1], 1))
        return np.concatenate([color, albedo], axis=-1)

    def quads(
        self, spots: Spots, corners: Sequence[Vertices], top: Array, **fields: Values
    ) -> None:
        self._add(spots, _shapes_of(QUAD, spots, corners, top=top, **fields))

    def strokes(self, spots: Spots, ends: Sequence[Vertices], top: Array, **fields: Values) -> None:
        self._add(spots, _shapes_of(STROKE, spots, ends, top=top, **fields))

    def lamps(self, spots: Spots, position: Vertices, light: Array, **fields: Values) -> None:
        """Add lamps. `light` is a lamp's brightness times its area in square units."""
        shapes = _shapes_of(LAMP, spots, [position], **fields)
        shapes["top"][:, :ALBEDO] = light
        self._add(spots, shapes)

    def far_to_near(self) -> Array:
        # NumPy copies plain bytes much faster than it copies records.
        as_bytes = np.concatenate([part.view(f"V{SHAPE.itemsize}") for part in self._shapes])
        order = np.argsort(np.concatenate(self._orders), kind="stable")
        return as_bytes[order].view(SHAPE)

    def _add(self, spots: Spots, shapes: Array) -> None:
        """Store the visible shapes, each with its spot's waterline, haze and drawing order."""
        shapes["waterline"] = spots.waterline
        is_shown = shapes["opacity"] > 0
        shapes = shapes[is_shown]
        keys = self._randoms.of(len(self._shapes), len(shapes)).between(0, KEY_LIMIT, "key")
        shapes["key"] = np.where(shapes["key"], shapes["key"], keys)
        self._add_haze(shapes, spots.haze[is_shown, None])
        self._shapes.append(shapes)
        self._orders.append(spots.order[is_shown])

    def _add_haze(self, shapes: Array, haze: Array) -> None:
        is_lamp = shapes["kind"][:, None] == LAMP
        is_quad = shapes["kind"][:, None] == QUAD
        lamp_factor = (1 - HAZE_ON_LAMPS * haze) * self.air.lights * self.air.lamps
        haze_paint = haze * np.append(self.air.haze, 0)
        top = shapes["top"]
        shapes["top"] = np.where(is_lamp, top * lamp_factor, top * (1 - haze) + haze_paint)
        foot_haze = haze_paint * np.where(is_quad, HAZE_AT_FOOT, 1)
        shapes["foot"] = shapes["foot"] * (1 - haze) + foot_haze
        shapes["window"] *= lamp_factor


def shadows_of(shapes: Array) -> Array:
    """Return soft, black copies of the shapes, which dim the fireworks' reflection in water."""
    shadows: Array = shapes[shapes["kind"] != LAMP]
    for field in ("top", "foot", "window", "grid"):
        shadows[field] = 0
    shadows["soft"] += SHADOW_SOFTNESS
    shadows["opacity"] *= SHADOW_OPACITY
    return shadows


def _shapes_of(kind: int, spots: Spots, corners: Sequence[Vertices], **fields: Values) -> Array:
    """Make one shape for each spot. A tuple gives a separate value for each element of a field."""
    corners = list(corners)
    while len(corners) < 4:
        corners.append(corners[-1])
    x, y = zip(*corners, strict=True)
    defaults = {"kind": kind, "x": x, "y": y, "opacity": 1, "foot": fields.get("top", 0)}
    shapes = np.zeros(len(spots.x), SHAPE)
    for name, value in (defaults | fields).items():
        if isinstance(value, tuple):
            for index, column in enumerate(value):
                shapes[name][:, index] = column
        else:
            shapes[name] = value
    return shapes

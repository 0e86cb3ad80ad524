"""The list of shapes that builders add to. Lengths are in units, and light is linear."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fireworks_render.scenery.profiles import Array, Values
from fireworks_render.scenery.randoms import Randoms

Point = tuple[Values, Values]

# A quad's corners run top left, top right, bottom right, bottom left. A stroke runs from its first
# corner to its second, with a radius at each. A lamp is a point of light at its first.
QUAD, STROKE, LAMP = range(3)

SHAPE = np.dtype(
    [
        ("kind", "i4"),
        ("key", "i4"),  # Decides its windows and its texture. Left at 0, it is drawn at random.
        ("x", "f4", 4),
        ("y", "f4", 4),
        ("radius", "f4", 2),
        ("waterline", "f4"),  # It is cut off there, and mirrored about it.
        ("top", "f4", 4),  # Red, green, blue and albedo, blending into `foot`.
        ("foot", "f4", 4),
        ("opacity", "f4"),
        ("soft", "f4"),  # The width of its edge.
        ("grain", "f4", 2),  # The width and height of its texture's features; 0 for none.
        ("ragged", "f4"),  # How far the texture moves a stroke's edge, in radii.
        ("mottle", "f4"),  # How much the texture changes its brightness.
        ("grid", "f4", 2),  # A quad's columns and floors of windows; 0 for none.
        ("pane", "f4", 2),  # The glass's share of a cell's width and height.
        ("lit", "f4"),  # The share of windows that are lit.
        ("run", "i4"),  # How many in a row share a switch.
        ("window", "f4", 3),
    ]
)

HAZE_AT_FOOT = 1.3  # Haze lies thicker, and is lit more, near the ground.
HAZE_ON_LAMPS = 0.75  # Lamps pierce haze better than walls do.


class Spots(NamedTuple):
    """Where things stand, one to an index."""

    x: Array
    y: Array
    waterline: Array
    order: Array  # The greater is the nearer.
    scale: Array  # Units per metre.
    size: Array  # A factor on its height, from the site's profile.
    haze: Array

    def only(self, chosen: Array) -> Spots:
        """By a mask, or by indices, which may repeat."""
        return Spots(*(field[chosen] for field in self))

    def each(self, times: int) -> Spots:
        return Spots(*(field.repeat(times) for field in self))


class Atmosphere(NamedTuple):
    """What all the things of one place share."""

    ambient: Array  # The light on a white wall.
    street: Array  # The colour of the light from below.
    haze: Array
    moon: Array  # The light on snow that faces the moon.
    lights: float  # A factor on all artificial light.
    lamps: float  # A further factor on lamps and windows, but not on the walls that they light.
    vanishing_point: tuple[float, float]


class Drawing:
    def __init__(self, air: Atmosphere, randoms: Randoms) -> None:
        self.air, self._randoms = air, randoms
        self._shapes = [np.zeros(0, SHAPE)]
        self._orders = [np.zeros(0)]

    def paint(self, shade: Values, glow: Values = 0.0) -> Array:
        """A surface that gives back `shade` of the light, and is floodlit by the colour `glow`."""
        shade = np.asarray(shade)[..., None]
        light = shade * (self.air.ambient + glow * self.air.lights)
        return np.concatenate([light, np.broadcast_to(shade, (*light.shape[:-1], 1))], axis=-1)

    def quads(self, spots: Spots, corners: Sequence[Point], top: Array, **fields: Values) -> None:
        self.add(spots, _shapes_of(QUAD, spots, corners, top=top, **fields))

    def strokes(self, spots: Spots, ends: Sequence[Point], top: Array, **fields: Values) -> None:
        self.add(spots, _shapes_of(STROKE, spots, ends, top=top, **fields))

    def lamps(self, spots: Spots, place: Point, light: Array, **fields: Values) -> None:
        """`light` is the whole of it, as if on one square unit."""
        shapes = _shapes_of(LAMP, spots, [place], **fields)
        shapes["top"][:, :3] = light
        self.add(spots, shapes)

    def add(self, spots: Spots, shapes: Array) -> None:
        """Put each shape at its spot's distance. An opacity of 0 leaves it out."""
        shapes["waterline"] = spots.waterline
        shown = shapes["opacity"] > 0
        self._shapes.append(self._hazed(shapes[shown], spots.haze[shown, None]))
        self._orders.append(spots.order[shown])

    def far_to_near(self) -> Array:
        shapes = np.concatenate([part.view(f"V{SHAPE.itemsize}") for part in self._shapes])
        ordered = shapes[np.argsort(np.concatenate(self._orders), kind="stable")]
        return ordered.view(SHAPE)

    def _hazed(self, shapes: Array, haze: Array) -> Array:
        keys = self._randoms.of(len(self._shapes), len(shapes)).between(0, 1 << 24, "key")
        shapes["key"] = np.where(shapes["key"], shapes["key"], keys)
        piercing = (1 - HAZE_ON_LAMPS * haze) * self.air.lights * self.air.lamps
        veil = haze * np.append(self.air.haze, 0)
        is_lamp, is_quad = (shapes["kind"][:, None] == kind for kind in (LAMP, QUAD))
        top = shapes["top"]
        shapes["top"] = np.where(is_lamp, top * piercing, top * (1 - haze) + veil)
        shapes["foot"] = shapes["foot"] * (1 - haze) + veil * np.where(is_quad, HAZE_AT_FOOT, 1)
        shapes["window"] *= piercing
        return shapes


def shadows_of(shapes: Array) -> Array:
    """Black and soft. Mirrored on water, they hide some of the fireworks' reflection."""
    shadows: Array = shapes[shapes["kind"] != LAMP]
    shadows["top"] = shadows["foot"] = shadows["window"] = shadows["grid"] = 0
    shadows["soft"] += 5
    shadows["opacity"] *= 0.7
    return shadows


def _shapes_of(kind: int, spots: Spots, corners: Sequence[Point], **fields: Values) -> Array:
    """A tuple gives the parts of a field one by one."""
    shapes = np.zeros(len(spots.x), SHAPE)
    padded = [*corners, *[corners[-1]] * (4 - len(corners))]
    x, y = zip(*padded, strict=True)
    given = {"kind": kind, "x": x, "y": y, "opacity": 1, "foot": fields.get("top", 0)} | fields
    for name, value in given.items():
        if isinstance(value, tuple):
            for index, part in enumerate(value):
                shapes[name][:, index] = part
        else:
            shapes[name] = value
    return shapes

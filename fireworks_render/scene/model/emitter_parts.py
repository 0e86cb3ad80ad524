"""The small mappings inside an emitter.

The arguments of each `key` are its kind, its default, its description and an example.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from fireworks_render.errors import blaming, gather
from fireworks_render.scene import limits
from fireworks_render.scene.kinds import colors, numeric, strings, times
from fireworks_render.scene.kinds.context import Context
from fireworks_render.scene.kinds.kind import Kind, any_of
from fireworks_render.scene.kinds.mappings import REQUIRED, Model, key
from fireworks_render.scene.syntax.nodes import Node, Series
from fireworks_render.scene.values import HORIZON, ZERO, Range, Rgba, Stroke, TrailMode, exactly

BurstPattern = str | tuple[tuple[float, float], ...]  # SVG path data, or a list of points.
SoundName = Literal["lift", "whistle", "burst", "salute", "pop", "crackle", "hiss", "torch"]
SUSTAINED_SOUNDS = ("whistle", "crackle", "hiss", "torch")  # The others are short bangs.
# These keys apply only to history trails.
HISTORY_KEYS = ("stroke", "width", "points", "min_distance", "taper")

_LENGTH_OR_SPEED = numeric.number(0, limits.UNITS)
_COORDINATE = numeric.number(-limits.UNITS, limits.UNITS)
_CELL_COUNT = numeric.count(1, 256)


class Orbit(Model):
    """Makes the emitter circle around its position, as if it were on the rim of a wheel."""

    radius: Range = key(
        numeric.SIGNED_LENGTH,
        ZERO,
        "The radius of the circle, in units. With a negative radius, the emitter starts on the "
        "opposite side.",
        "60",
    )
    speed: Range = key(
        numeric.TURN_RATE,
        exactly(360),
        "How fast the emitter turns, in degrees per second anticlockwise.",
        "-720",
    )


class Noise(Model):
    """A swirling flow (curl noise) that neither bunches particles together nor leaves holes."""

    strength: float = key(
        _LENGTH_OR_SPEED, 50.0, "The highest speed of the flow, in units/s.", "80"
    )
    frequency: float = key(
        numeric.number(0.0001, 1),
        0.01,
        "The number of swirls per unit. Use about 0.005 for smoke and 0.03 for sparks.",
        "0.005",
    )
    scroll: float = key(
        numeric.number(-1000, 1000),
        0.0,
        "How fast the flow drifts upward, in swirls per second. At 0 it stays still.",
        "0.5",
    )
    octaves: int = key(
        numeric.count(1, 4), 1, "The number of layers of swirls, each finer than the last.", "2"
    )


class Floor(Model):
    """A level surface that particles bounce on. It needs `space: world`, which is the default."""

    y: float = key(
        numeric.LEVEL,
        HORIZON,
        "The height of the floor, as a fraction of the frame from the top.",
        "0.95",
        unset="`horizon`",
    )
    bounce: float = key(
        numeric.SHARE,
        0.5,
        "The fraction of its vertical speed that a particle keeps at each bounce.",
        "0.3",
    )
    friction: float = key(
        numeric.SHARE,
        0.0,
        "The fraction of its horizontal speed that a particle loses at each bounce.",
        "0.2",
    )
    life_loss: float = key(
        numeric.SHARE, 0.0, "The fraction of its life that a particle loses at each bounce.", "0.25"
    )


class SpriteSheet(Model):
    """A picture for each particle, or a grid of pictures that are played in turn.

    The pictures glow like sparks. To keep their own colours, give the effect `blend: normal`.
    """

    image: Path = key(strings.PICTURE, REQUIRED, "The picture file.", "sheet.png")
    columns: int = key(_CELL_COUNT, 1, "The number of cells across the picture.", "4")
    rows: int = key(_CELL_COUNT, 1, "The number of cells down the picture.", "2")
    fps: float = key(
        numeric.number(0, limits.FPS), 12.0, "The number of cells that are shown per second.", "24"
    )
    loop: bool = key(
        strings.FLAG,
        True,
        "Whether to start again after the last cell. Otherwise the last cell stays.",
        "false",
    )


class Outline(Model):
    """A halo around a solid sprite."""

    width: float = key(numeric.number(0, 1000), 2.0, "The width of the halo, in units.", "3")
    color: Rgba = key(colors.COLOR, Rgba(1.0, 1.0, 1.0), "The colour of the halo.", "orange")


class EffectTrails(Model):
    """The trails of one effect. A key that you leave out follows the scene's `trails`."""

    mode: TrailMode | None = key(
        strings.one_of(TrailMode),
        None,
        "How the trail is made.",
        "history",
        unset="the scene's mode; `history` instead of `fade` if you set a key that only history "
        "trails have",
    )
    length: float | None = key(
        times.TRAIL, None, "How long a trail lasts.", "1.5", unset="the scene's"
    )
    default_length: float | None = key(
        times.TRAIL,
        None,
        "How long a trail lasts if neither the effect nor the scene sets a `length`.",
        "1.5",
        unset="the scene's",
    )
    stroke: Stroke | None = key(
        strings.one_of(Stroke), None, "How a history trail is drawn.", "ribbon", unset="the scene's"
    )
    tint: Rgba | None = key(
        colors.COLOR,
        None,
        "The colour that a trail changes toward as it fades.",
        "orangered",
        unset="the scene's",
    )
    width: float | None = key(
        numeric.number(0, 1000),
        None,
        "The width of a history trail at its head, in units.",
        "6",
        unset="the particle's size",
    )
    taper: float | None = key(
        times.LENGTH,
        None,
        "Makes a history trail start as a point, and reach its full width this long behind its "
        "head. The particle itself is then not drawn.",
        "0.2",
        unset="`0`",
    )
    points: int | None = key(
        numeric.count(2, 1024),
        None,
        "The number of past points that each particle keeps for a history trail.",
        "24",
        unset="32 for each second of `length`, from 6 to 128",
    )
    min_distance: float | None = key(
        _LENGTH_OR_SPEED,
        None,
        "How far a particle moves before it keeps another point, in units.",
        "4",
        unset="`3`",
    )


class Sound(Model):
    """A synthesised sound that an effect makes."""

    name: SoundName = key(strings.one_of(SoundName), REQUIRED, "The name of the sound.", "crackle")
    delay: float = key(times.LENGTH, 0.0, "The wait between the firing and the sound.", "1.2")
    duration: float | None = key(
        times.PERIOD,
        None,
        "How long a whistle, crackle, hiss or torch lasts.",
        "0.8",
        unset="as long as the emission, or the mean `life` of a burst",
    )
    volume: float = key(numeric.VOLUME, 1.0, "The loudness of the sound; 1 is normal.", "0.5")

    def conflicts(self) -> Iterator[tuple[str, str]]:
        if self.duration and self.name not in SUSTAINED_SOUNDS:
            yield "duration", f"`{self.name}` is a short sound, so it has no `duration`; remove it"


def _read_pattern(node: Node, context: Context) -> BurstPattern:
    if isinstance(node, Series):
        points = gather(lambda point: numeric.read_pair(point, context, _COORDINATE), node.items)
        if not points:
            raise node.refusal("this pattern is empty; list its points, as in [[0, -1], [1, 1]]")
        return tuple((x, y) for x, y in points)
    path_data = strings.LABEL.read(node, context)
    # The SVG parser is slow to import, and the tests have already checked the catalogue's paths.
    if not context.in_catalog:
        from fireworks_render.media.outlines import check_path

        with blaming(node.location):
            check_path(path_data)
    return path_data


PATTERN = Kind(
    "SVG path data or a list of `[x, y]`",
    any_of(
        {"type": "string"},
        {"type": "array", "items": numeric.pair_schema(numeric.NUMERIC), "minItems": 1},
    ),
    _read_pattern,
)

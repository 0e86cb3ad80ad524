"""The small mappings inside an emitter."""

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

BurstPattern = str | tuple[tuple[float, float], ...]
SoundName = Literal["lift", "whistle", "burst", "salute", "pop", "crackle", "hiss", "torch"]
SUSTAINED_SOUNDS = ("whistle", "crackle", "hiss", "torch")  # The others are struck once.
# A fade trail has no use for these.
HISTORY_KEYS = ("stroke", "width", "points", "min_distance", "taper")

_UNITS = numeric.number(0, limits.UNITS)
_POINT = numeric.number(-limits.UNITS, limits.UNITS)
_CELLS = numeric.count(1, 256)


class Orbit(Model):
    """The emitter circles its position, as on the rim of a wheel."""

    radius: Range = key(
        numeric.SIGNED_LENGTH,
        ZERO,
        "The circle's radius in units; a negative one starts on the far side.",
        "60",
    )
    speed: Range = key(
        numeric.TURN_RATE, exactly(360), "Degrees per second, anticlockwise.", "-720"
    )


class Noise(Model):
    """Curl noise: a swirling flow that neither bunches particles nor leaves holes."""

    strength: float = key(_UNITS, 50.0, "The most that the flow's speed can be, in units/s.", "80")
    frequency: float = key(
        numeric.number(0.0001, 1),
        0.01,
        "Swirls per unit: about 0.005 for smoke and 0.03 for sparks.",
        "0.005",
    )
    scroll: float = key(
        numeric.number(-1000, 1000),
        0.0,
        "Swirls per second by which the flow drifts upward; 0 holds it still.",
        "0.5",
    )
    octaves: int = key(numeric.count(1, 4), 1, "Layers of ever finer swirls.", "2")


class Floor(Model):
    """A level that world-space particles bounce on."""

    y: float = key(
        numeric.LEVEL,
        HORIZON,
        "Its level, as a fraction of the frame from the top.",
        "0.95",
        unset="`horizon`",
    )
    bounce: float = key(
        numeric.SHARE, 0.5, "The share of vertical speed that a bounce keeps.", "0.3"
    )
    friction: float = key(
        numeric.SHARE, 0.0, "The share of horizontal speed that a bounce takes.", "0.2"
    )
    life_loss: float = key(numeric.SHARE, 0.0, "The share of life that a bounce burns.", "0.25")


class SpriteSheet(Model):
    """A picture for each particle, or a grid of pictures played in turn."""

    image: Path = key(strings.PICTURE, REQUIRED, "The picture.", "sheet.png")
    columns: int = key(_CELLS, 1, "Cells across the picture.", "4")
    rows: int = key(_CELLS, 1, "Cells down the picture.", "2")
    fps: float = key(numeric.number(0, limits.FPS), 12.0, "Cells per second.", "24")
    loop: bool = key(
        strings.FLAG, True, "Whether to start again after the last cell, or to hold it.", "false"
    )


class Outline(Model):
    """A halo round a solid sprite."""

    width: float = key(numeric.number(0, 1000), 2.0, "Its width, in units.", "3")
    color: Rgba = key(colors.COLOR, Rgba(1.0, 1.0, 1.0), "Its colour.", "orange")


class EffectTrails(Model):
    """Trails for one effect. A key that is left out follows the scene's `trails`."""

    mode: TrailMode | None = key(
        strings.one_of(TrailMode),
        None,
        "How the trail is made.",
        "history",
        unset="the scene's; `history` in place of `fade` if a key of history trails is set",
    )
    length: float | None = key(
        times.TRAIL, None, "How long a trail lasts.", "1.5", unset="the scene's"
    )
    stroke: Stroke | None = key(
        strings.one_of(Stroke), None, "How a history trail is drawn.", "ribbon", unset="the scene's"
    )
    tint: Rgba | None = key(
        colors.COLOR,
        None,
        "The colour that a tail drifts toward.",
        "orangered",
        unset="the scene's",
    )
    width: float | None = key(
        numeric.number(0, 1000),
        None,
        "A history trail's width at its head, in units.",
        "6",
        unset="the particle's size",
    )
    taper: float | None = key(
        times.LENGTH,
        None,
        "The time behind its head over which a history trail swells from a point. The particle "
        "itself is then not drawn.",
        "0.2",
        unset="`0`",
    )
    points: int | None = key(
        numeric.count(2, 1024),
        None,
        "Past points that each particle keeps.",
        "24",
        unset="32 for each second of `length`, from 6 to 128",
    )
    min_distance: float | None = key(
        _UNITS, None, "Units that a particle moves before it keeps another point.", "4", unset="`3`"
    )


class Sound(Model):
    """A synthesised sound that an effect makes."""

    name: SoundName = key(strings.one_of(SoundName), REQUIRED, "Which sound.", "crackle")
    delay: float = key(times.LENGTH, 0.0, "The wait after the emitter fires.", "1.2")
    duration: float | None = key(
        times.PERIOD,
        None,
        "How long a whistle, crackle, hiss or torch lasts.",
        "0.8",
        unset="as long as emission, or a burst's mean `life`",
    )
    volume: float = key(numeric.VOLUME, 1.0, "Its loudness; 1 is normal.", "0.5")

    def conflicts(self) -> Iterator[tuple[str, str]]:
        if self.duration and self.name not in SUSTAINED_SOUNDS:
            yield "duration", f"`{self.name}` is struck once, so it has no `duration`; remove it"


def _read_pattern(node: Node, context: Context) -> BurstPattern:
    if isinstance(node, Series):
        points = gather(lambda point: numeric.read_pair(point, context, _POINT), node.items)
        if not points:
            raise node.refusal("this pattern is empty; list its points, as in [[0, -1], [1, 1]]")
        return tuple((x, y) for x, y in points)
    data = strings.LABEL.read(node, context)
    if not context.in_catalog:  # The catalogue is tested, and the SVG parser slow to import.
        from fireworks_render.media.outlines import check_path

        with blaming(node.location):
            check_path(data)
    return data


PATTERN = Kind(
    "SVG path data or a list of `[x, y]`",
    any_of(
        {"type": "string"},
        {"type": "array", "items": numeric.pair_schema(numeric.NUMERIC), "minItems": 1},
    ),
    _read_pattern,
)

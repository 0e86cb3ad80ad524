"""The small mappings inside a cue, and the keys that several kinds of cue share."""

from collections.abc import Iterator
from pathlib import Path

from fireworks_render.scene import limits
from fireworks_render.scene.kinds import numeric, strings, times
from fireworks_render.scene.kinds.context import Context
from fireworks_render.scene.kinds.kind import Kind, any_of, list_of, or_words
from fireworks_render.scene.kinds.mappings import REQUIRED, Model, key, mapping
from fireworks_render.scene.syntax.nodes import Node, Series
from fireworks_render.scene.values import ZERO, Position, Range

_HEIGHT = numeric.Bounded(4, 10_000, why="; a height is in units, 1,080 to the shorter side")
_MAX_WIDTH = numeric.Bounded(0.01, 4, why="; it is a share of the frame's width, such as 0.8").one()
_MAX_HEIGHT = numeric.Bounded(
    0.01, 1, why="; it is a share of the frame's height, such as 0.3"
).one()
_SPACING = numeric.Bounded(-0.1, 2, why="; it is a share of `height`, such as 0.1").one()
_LINE_HEIGHT = numeric.Bounded(0.5, 5, why="; it is a multiple of `height`, such as 1.2").one()
_FONTS = list_of(strings.FONT)


class Lettering(Model):
    """The keys of everything that sets text."""

    font: tuple[str | Path, ...] = key(
        _FONTS,
        (),
        "`sans`, `serif`, `script`, `matrix`, a font file or a family; in a list, later ones "
        "supply missing characters.",
        "serif",
        unset="`sans`",
    )
    lang: str | None = key(
        strings.LANGUAGE,
        None,
        "The text's language, which picks among forms of a letter.",
        "ja",
        unset="from its script",
    )
    weight: int | None = key(
        or_words(
            numeric.count(100, 900),
            {"light": 300, "regular": 400, "normal": 400, "bold": 700},
            "`light`, `regular`, `bold`",
        ),
        None,
        "How heavy the letters are, or the line of a trace.",
        "400",
        unset="700; 600 for `serif`; 400 for a trace",
    )
    spacing: float = key(
        _SPACING, 0.0, "Room added between letters, as a share of `height`.", "0.1"
    )
    line_height: float = key(
        _LINE_HEIGHT, 1.0, "From one line to the next, as a multiple of `height`.", "1.2"
    )

    def conflicts(self) -> Iterator[tuple[str, str]]:
        yield from super().conflicts()
        if self.weight and self.font == ("matrix",):
            yield "weight", "the dot font has one weight; remove `weight`"


class Sized(Model):
    """The keys of everything that is fitted into the frame."""

    height: Range | None = key(
        _HEIGHT.range(),
        None,
        "The height of a line or picture, in units. It shrinks to fit the frame.",
        "160",
        unset="text 260, a countdown of one or two characters 620, an image 560, a trace 420; as "
        "a caption, text 76 and a picture 150; a name in credits 64; a slideshow 0.62 of the frame",
    )
    max_width: float = key(
        _MAX_WIDTH, 0.86, "The most that it may take of the frame's width.", "0.6"
    )
    max_height: float = key(
        _MAX_HEIGHT, 0.8, "The most that it may take of the frame's height.", "0.3"
    )


class Waypoint(Model):
    """A place that a moving emitter passes."""

    at: float = key(times.LENGTH, REQUIRED, "When, counted from the cue's `at`.", "2")
    position: Position = key(numeric.POSITION, REQUIRED, "Where.", "[0.8, 0.5]")


class Trace(Sized, Lettering):
    """Words or a drawing that an emitter traces, lifting the pen between strokes."""

    text: str | None = key(strings.TEXT, None, "The words to write.", "Ada")
    svg: Path | None = key(strings.PICTURE, None, "The drawing to follow.", "heart.svg")
    duration: float = key(times.PERIOD, REQUIRED, "How long the tracing takes.", "3")

    def conflicts(self) -> Iterator[tuple[str, str]]:
        if len(self.says("text", "svg")) != 1:
            yield "svg", "a traced path takes exactly one of `text` and `svg`"
        elif self.svg:
            for name in self.says(*Lettering.keys):
                yield name, f"`{name}` is for tracing `text`; remove it"


class Repeat(Model):
    """Many shots from one cue: a chain, a sweep, a cake or a volley."""

    count: int = key(
        numeric.count(1, limits.SHOTS),
        1,
        "How many shots.",
        "5",
        unset="one for each entry of a `text` list; else required",
    )
    every: Range = key(
        times.LENGTHS, ZERO, "The time between shots.", "0.3", unset="1 s for a `text` list; else 0"
    )
    to: Position | None = key(
        numeric.POSITION,
        None,
        "The last shot's position; the others are spaced evenly up to it. A `path` or `layout` "
        "moves with them.",
        "[0.8, 0.3]",
    )
    fan: float = key(
        numeric.number(-360, 360),
        0.0,
        "Degrees over which the shots are fanned, from left to right: their headings turn, and so"
        " do their rockets, round one mortar.",
        "60",
    )
    times: tuple[float, ...] = ()  # Of each shot, if `every` follows the song's own beats.


_WAYPOINTS, _TRACE = list_of(mapping(Waypoint)), mapping(Trace)


def _read_path(node: Node, context: Context) -> tuple[Waypoint, ...] | Trace:
    if not isinstance(node, Series):
        return _TRACE.read(node, context)
    waypoints = _WAYPOINTS.read(node, context)
    if not waypoints:
        raise node.refusal("this path is empty; list its points, as {at: 0, position: [0.2, 0.5]}")
    return tuple(sorted(waypoints, key=lambda waypoint: waypoint.at))


PATH = Kind(
    "list of [waypoints](#waypoint), or a [trace](#trace)",
    any_of(_WAYPOINTS.schema, _TRACE.schema),
    _read_path,
)

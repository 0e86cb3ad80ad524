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

_HEIGHT = numeric.Bounded(
    4, 10_000, hint="; a height is in units, and the frame's shorter side is 1,080 units"
)
_MAX_WIDTH = numeric.Bounded(
    0.01, 4, hint="; it is a fraction of the frame's width, such as 0.8"
).single_kind()
_MAX_HEIGHT = numeric.Bounded(
    0.01, 1, hint="; it is a fraction of the frame's height, such as 0.3"
).single_kind()
_SPACING = numeric.Bounded(
    -0.1, 2, hint="; it is a fraction of `height`, such as 0.1"
).single_kind()
_LINE_HEIGHT = numeric.Bounded(
    0.5, 5, hint="; it is a multiple of `height`, such as 1.2"
).single_kind()
_FONTS = list_of(strings.FONT)


class Lettering(Model):
    """The keys of every cue that shows text."""

    font: tuple[str | Path, ...] = key(
        _FONTS,
        (),
        "`sans`, `serif`, `script`, `matrix`, a font file, or the name of an installed font "
        "family. In a list, later fonts supply the characters that earlier ones lack.",
        "serif",
        unset="`sans`",
    )
    lang: str | None = key(
        strings.LANGUAGE,
        None,
        "The language of the text. Some letters have different forms in different languages.",
        "ja",
        unset="chosen from the text's script",
    )
    weight: int | None = key(
        or_words(
            numeric.count(100, 900),
            {"light": 300, "regular": 400, "normal": 400, "bold": 700},
            "`light`, `regular`, `bold`",
        ),
        None,
        "How heavy the letters are. For a trace, it is the weight of the line.",
        "400",
        unset="700; 600 for `serif`; 400 for a trace",
    )
    spacing: float = key(
        _SPACING, 0.0, "Extra space between letters, as a fraction of `height`.", "0.1"
    )
    line_height: float = key(
        _LINE_HEIGHT,
        1.0,
        "The distance from one line to the next, as a multiple of `height`.",
        "1.2",
    )

    def conflicts(self) -> Iterator[tuple[str, str]]:
        yield from super().conflicts()
        if self.weight and self.font == ("matrix",):
            yield "weight", "the dot font has one weight; remove `weight`"


class Sized(Model):
    """The keys of everything that is fitted into the frame."""

    height: Range | None = key(
        _HEIGHT.range_kind(),
        None,
        "The height of a line of text or of a picture, in units. It is reduced if the result would "
        "not fit.",
        "160",
        unset="text 260, a countdown of one or two characters 620, an image 560, a trace 420; as "
        "a caption, text 76 and a picture 150; a name in credits 64; a slideshow 0.62 of the frame",
    )
    max_width: float = key(
        _MAX_WIDTH,
        0.86,
        "The largest fraction of the frame's width that the words or picture may take.",
        "0.6",
    )
    max_height: float = key(
        _MAX_HEIGHT,
        0.8,
        "The largest fraction of the frame's height that the words or picture may take.",
        "0.3",
    )


class Waypoint(Model):
    """A point on a cue's `path`, which the emitter passes at a given time."""

    at: float = key(
        times.LENGTH,
        REQUIRED,
        "When the emitter passes this point, counted from the cue's `at`.",
        "2",
    )
    position: Position = key(numeric.POSITION, REQUIRED, "The position of the point.", "[0.8, 0.5]")


class Trace(Sized, Lettering):
    """A `path` that writes words or follows a drawing. The emitter pauses between strokes."""

    text: str | None = key(strings.TEXT, None, "The words to write.", "Ada")
    svg: Path | None = key(strings.PICTURE, None, "The SVG drawing to follow.", "heart.svg")
    duration: float = key(times.PERIOD, REQUIRED, "How long the tracing takes.", "3")

    def conflicts(self) -> Iterator[tuple[str, str]]:
        if len(self.written_among("text", "svg")) != 1:
            yield "svg", "a traced path takes exactly one of `text` and `svg`"
        elif self.svg:
            for name in self.written_among(*Lettering.keys):
                yield name, f"`{name}` is for tracing `text`; remove it"


class Repeat(Model):
    """Fires many shots from one cue, for example in a row, in a fan, or all at once."""

    count: int = key(
        numeric.count(1, limits.SHOTS),
        1,
        "The number of shots.",
        "5",
        unset="required, except that a `text` list has one shot for each entry",
    )
    every: Range = key(
        times.LENGTHS,
        ZERO,
        "The time from one shot to the next.",
        "0.3",
        unset="1 s for a `text` list; otherwise 0",
    )
    to: Position | None = key(
        numeric.POSITION,
        None,
        "The position of the last shot. The others are spaced evenly between the cue's `position` "
        "and this one. A `path` or `layout` moves with them.",
        "[0.8, 0.3]",
    )
    fan: float = key(
        numeric.number(-360, 360),
        0.0,
        "The angle in degrees over which the shots spread, from left to right. Each shot is "
        "turned, and all their rockets leave from one point.",
        "60",
    )
    # If `every` counts a song's beats, which are unevenly spaced, this holds the time of each shot.
    times: tuple[float, ...] = ()


_WAYPOINTS = list_of(mapping(Waypoint))
_TRACE = mapping(Trace)


def _read_path(node: Node, context: Context) -> tuple[Waypoint, ...] | Trace:
    if not isinstance(node, Series):
        return _TRACE.read(node, context)
    waypoints = _WAYPOINTS.read(node, context)
    if not waypoints:
        raise node.refusal(
            "this path is empty; list its points, as in {at: 0, position: [0.2, 0.5]}"
        )
    return tuple(sorted(waypoints, key=lambda waypoint: waypoint.at))


PATH = Kind(
    "list of [waypoints](#waypoint), or a [trace](#trace)",
    any_of(_WAYPOINTS.schema, _TRACE.schema),
    _read_path,
)

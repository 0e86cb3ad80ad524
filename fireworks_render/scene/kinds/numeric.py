"""Numbers, ranges, positions, vectors and curves."""

import re
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import TypeVar

from fireworks_render.errors import SceneError, gather
from fireworks_render.geometry import Point
from fireworks_render.scene import limits
from fireworks_render.scene.kinds.context import Context
from fireworks_render.scene.kinds.kind import VARIABLE, Kind, Schema, any_of
from fireworks_render.scene.syntax.nodes import (
    Entry,
    Node,
    Scalar,
    Series,
    Table,
    excerpt,
    unexpected,
)
from fireworks_render.scene.uses import Use
from fireworks_render.scene.values import HORIZON, ZERO, Position, Range, Vector

T = TypeVar("T")

# The number of digits is limited, since a number such as 1e999999999 is costly to evaluate.
DECIMAL = r"[-+]?(?:[0-9]{1,30}(?:\.[0-9]{0,30})?|\.[0-9]{1,30})(?:[eE][-+]?[0-9]{1,3})?"
NUMBER = re.compile(rf"(?P<digits>{DECIMAL})(?: ?(?P<percent>%)| ?/ ?(?P<denominator>{DECIMAL}))?")
NUMERIC: Schema = {"type": ["number", "string"]}

# A position may lie this many frame widths or heights outside the frame. A position that is further
# out was surely written in pixels by mistake.
MOST_OFF_FRAME = 2
LARGEST_NUMBER = 2**64  # It is far above every limit, and can still be converted to a float.


def parse_number(text: str) -> Fraction | None:
    """Read `1.5`, `1e3`, `010` (ten), `1/120` or `40%` exactly. Anything else gives None."""
    match = NUMBER.fullmatch(text.strip().replace("\N{MINUS SIGN}", "-"))
    if not match:
        return None
    value = Fraction(match["digits"])
    if match["percent"]:
        return value / 100
    if match["denominator"]:
        divisor = Fraction(match["denominator"])
        return value / divisor if divisor else None
    return value


def spell_number(number: float) -> str:
    return f"{number:,.0f}" if number == round(number) else f"{number:g}"


def not_a_number(expected: str, text: str, node: Node) -> SceneError:
    """Build the error for text that is not a number or a time, with the likeliest remedy."""
    hint = ""
    if re.search("[0-9],[0-9]", text):
        hint = "; use a point for decimals (1.5) and no separator for thousands (1000)"
    elif re.search(r"[0-9] ?(-|–|to) ?[0-9]", text):
        hint = "; a range is written 1..2"
    elif ".." in text:
        hint = "; this key does not take a range"
    return node.refusal(f"expected {expected}, not {excerpt(text)}{hint}")


class Bounded:
    """Reads numbers between two bounds. `single_kind` and `range_kind` wrap it for use in a key."""

    noun = "number"
    use = Use.NUMBER

    def __init__(self, low: float, high: float, *, whole: bool = False, hint: str = "") -> None:
        """`hint` is added to the message for a number that is out of bounds."""
        self.low = low
        self.high = high
        self.whole = whole
        self.hint = hint

    @property
    def bounds(self) -> str:
        return f"{spell_number(self.low)} to {spell_number(self.high)}"

    def kind_name(self, form: str) -> str:
        """How the reference page describes a value of this form."""
        return f"{form}, {self.bounds}"

    def evaluate(self, text: str, node: Node, context: Context) -> Fraction:
        """The value of the text, whether or not it is within the bounds."""
        number = parse_number(text)
        if number is None or (self.whole and number.denominator != 1):
            raise not_a_number("a whole number" if self.whole else "a number", text, node)
        return number

    def parse(self, text: str, node: Node, context: Context) -> Fraction:
        """The value of the text, which must be within the bounds."""
        number = self.evaluate(text, node, context)
        # Compare it as a float, like the bounds. Otherwise 0.001 could fail a bound of 0.001.
        if abs(number) > LARGEST_NUMBER or not self.low <= float(number) <= self.high:
            raise node.refusal(f"{excerpt(text)} is outside the limits, {self.bounds}{self.hint}")
        return number

    def exact(self, node: Node, context: Context) -> Fraction:
        """The exact value of a node."""
        return self.parse(context.text(node, f"a {self.noun}", self.use), node, context)

    def to_float(self, text: str, node: Node, context: Context) -> float:
        return float(self.parse(text, node, context))

    def ends(self, text: str) -> list[str]:
        """Split a range into its two ends. A single number has only one."""
        return text.split("..", 1)

    def read_range(self, node: Node, context: Context) -> Range:
        if isinstance(node, Table) and list(node.entries) == ["per_shot"]:
            inner = self.read_range(node.entries["per_shot"].value, context)
            return inner._replace(per_shot=True)
        text = context.text(
            node, f"a {self.noun}, a range such as 1..2, or {{per_shot: 1..2}}", self.use
        )
        if "..." in text:  # 1...2 could end at 2 or at 0.2.
            raise node.refusal(f"{excerpt(text)} has three dots; write a range as 1..2 or 0..0.5")
        ends = [self.to_float(end, node, context) for end in self.ends(text)]
        return Range(min(ends), max(ends))

    def read_single(self, node: Node, context: Context) -> float:
        return self.to_float(context.text(node, f"a {self.noun}", self.use), node, context)

    def single_kind(self) -> Kind[float]:
        """The kind of a single number."""
        return Kind(self.kind_name(self.noun), NUMERIC, self.read_single)

    def range_kind(self) -> Kind[Range]:
        """The kind of a number or a range."""
        per_shot = {
            "type": "object",
            "properties": {"per_shot": NUMERIC},
            "required": ["per_shot"],
            "additionalProperties": False,
        }
        return Kind(
            self.kind_name(f"{self.noun} or range"), any_of(NUMERIC, per_shot), self.read_range
        )


def number(low: float, high: float) -> Kind[float]:
    """The kind of a single number between these bounds."""
    return Bounded(low, high).single_kind()


def span(low: float, high: float) -> Kind[Range]:
    """The kind of a number or a range between these bounds."""
    return Bounded(low, high).range_kind()


def count(low: int, high: int) -> Kind[int]:
    """The kind of a whole number between these bounds."""
    whole = Bounded(low, high, whole=True)
    return Kind(
        f"whole number, {whole.bounds}",
        {"type": ["integer", "string"]},
        lambda node, context: int(whole.exact(node, context)),
    )


def pair_of(node: Node, context: Context) -> tuple[Node, ...] | None:
    """Return the two items of `[x, y]`, or None for any other value. It may be a list or text."""
    if isinstance(node, Series):
        return node.items if len(node.items) == 2 else None
    if isinstance(node, Scalar):
        match = re.fullmatch(
            r"\[([^,]*),([^,]*)\]", context.text(node, "[x, y]", Use.POSITION).strip()
        )
        if match:
            return tuple(replace(node, text=half, literal=True) for half in match.groups())
    return None


def read_pair(
    node: Node, context: Context, kind: Kind[T], y_kind: Kind[T] | None = None
) -> tuple[T, ...]:
    """Read `[x, y]`. Both items have the same kind, unless `y_kind` is given."""
    halves = pair_of(node, context)
    if halves is None and isinstance(node, Series):
        hint = "; write decimals with a point, not a comma" if len(node.items) > 2 else ""
        raise node.refusal(f"expected two values, [x, y], not {len(node.items)}{hint}")
    if halves is None:
        raise unexpected(node, "[x, y]")
    kinds = (kind, y_kind or kind)
    return gather(lambda index: kinds[index].read(halves[index], context), range(2))


def pair_schema(item: Schema) -> Schema:
    return any_of({"type": "array", "items": item, "minItems": 2, "maxItems": 2}, VARIABLE)


def vector(low: float, from_single: Callable[[Range], Vector]) -> Kind[Vector]:
    """The kind of a vector: `[x, y]`, or one number that `from_single` turns into a vector."""
    component = span(low, limits.UNITS)

    def read(node: Node, context: Context) -> Vector:
        if isinstance(node, Series) or pair_of(node, context):
            return Vector(*read_pair(node, context, component))
        return from_single(component.read(node, context))

    return Kind("vector", any_of(pair_schema(component.schema), component.schema), read)


def over_life(name: str, value_kind: Kind[T]) -> Kind[tuple[tuple[float, T], ...]]:
    """The kind of a value that changes over a particle's life, such as a curve or a gradient.

    It is a mapping from fractions of the life to values, or a list of evenly spaced values.
    """

    def read_stop(entry: Entry, context: Context) -> tuple[float, T]:
        return SHARE.read(entry.key, context), value_kind.read(entry.value, context)

    def read(node: Node, context: Context) -> tuple[tuple[float, T], ...]:
        if isinstance(node, Series) and len(node.items) > 1:
            values = gather(lambda item: value_kind.read(item, context), node.items)
            return tuple((index / (len(values) - 1), value) for index, value in enumerate(values))
        if not isinstance(node, Table) or not node.entries:
            raise unexpected(
                node,
                "fractions of the particle's life with their values, as in {0: a, 0.2: b, 1: c}",
            )
        stops = gather(lambda entry: read_stop(entry, context), node.entries.values())
        if len(dict(stops)) < len(stops):
            raise node.refusal("the same fraction of the particle's life is here twice; keep one")
        return tuple(sorted(stops, key=lambda stop: stop[0]))

    as_mapping = {"type": "object", "additionalProperties": value_kind.schema, "minProperties": 1}
    as_list = {"type": "array", "items": value_kind.schema, "minItems": 2}
    return Kind(name, any_of(as_mapping, as_list), read)


def curve(high: float) -> Kind[tuple[tuple[float, float], ...]]:
    return over_life(f"curve, 0 to {spell_number(high)}", number(0, high))


SHARE = number(0, 1)
STRENGTH = number(0, 10)
VOLUME = number(0, 10)
LENGTH = span(0, limits.UNITS)
SIGNED_LENGTH = span(-limits.UNITS, limits.UNITS)
DEGREES = span(-3600, 3600)
TURN_RATE = span(-36_000, 36_000)
FREQUENCY = span(0, limits.FPS)
LAYER = count(-100, 100)
# These three vectors differ in what a single number means.
DOWNWARD = vector(-limits.UNITS, lambda y: Vector(ZERO, y))
SIDEWAYS = vector(-limits.UNITS, lambda x: Vector(x, ZERO))
EXTENT = vector(0, lambda side: Vector(side, side))


class _VerticalPosition(Bounded):
    """Reads the y of a position: a fraction of the frame, or the word `horizon`."""

    def to_float(self, text: str, node: Node, context: Context) -> float:
        is_horizon = text.strip().lower() == "horizon"
        return HORIZON if is_horizon else super().to_float(text, node, context)


_FRAME_HINT = "; positions are fractions of the frame: its centre is 0.5"
_X_RANGE = Bounded(-MOST_OFF_FRAME, 1 + MOST_OFF_FRAME, hint=_FRAME_HINT).range_kind()
_Y_READER = _VerticalPosition(-MOST_OFF_FRAME, 1 + MOST_OFF_FRAME, hint=_FRAME_HINT)
LEVEL = replace(_Y_READER.single_kind(), name=f"number, {_Y_READER.bounds}, or `horizon`")
POSITION = Kind(
    "position",
    pair_schema(_X_RANGE.schema),
    lambda node, context: Position(*read_pair(node, context, _X_RANGE, _Y_READER.range_kind())),
)

_IN_PICTURE = Bounded(
    0, 1, hint="; a focus is in fractions of the picture: its centre is 0.5"
).single_kind()


def _read_focus(node: Node, context: Context) -> Point | None:
    """Read a point of a picture. `auto` or an empty value gives None, so the program chooses."""
    if isinstance(node, Scalar):
        text = context.text(node, "[x, y]", Use.POSITION).strip()
        if text.lower() in ("", "auto"):
            return None
        # A command line or a spreadsheet's cell may leave out the brackets.
        node = replace(node, text=f"[{text.strip('[]')}]", literal=True)
    x, y = read_pair(node, context, _IN_PICTURE)
    return x, y


FOCUS = Kind(
    "`[x, y]` in fractions of the picture, or `auto`",
    any_of(pair_schema(_IN_PICTURE.schema), {"enum": ["auto"]}),
    _read_focus,
)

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
from fireworks_render.scene.syntax.nodes import Node, Scalar, Series, Table, excerpt, unexpected
from fireworks_render.scene.uses import Use
from fireworks_render.scene.values import HORIZON, ZERO, Position, Range, Vector

T = TypeVar("T")

# The number of digits is limited, since a number such as 1e999999999 is costly to evaluate.
DECIMAL = r"[-+]?(?:[0-9]{1,30}(?:\.[0-9]{0,30})?|\.[0-9]{1,30})(?:[eE][-+]?[0-9]{1,3})?"
NUMBER = re.compile(rf"({DECIMAL})(?: ?(%)| ?/ ?({DECIMAL}))?")
NUMERIC: Schema = {"type": ["number", "string"]}

# A position may lie this many frames outside the picture. Anything further is surely in pixels.
OFF_FRAME = 2
LARGEST_NUMBER = 2**64  # It is far above every limit, and can still be converted to a float.


def parse_number(text: str) -> Fraction | None:
    """The exact value of `1.5`, `1e3`, `010` (ten), `1/120` or `40%`. Anything else gives None."""
    match = NUMBER.fullmatch(text.strip().replace("\N{MINUS SIGN}", "-"))
    if not match:
        return None
    digits, percent, denominator = match.groups()
    if not (percent or denominator):
        return Fraction(digits)
    divisor = Fraction(denominator or 100)
    return Fraction(digits) / divisor if divisor else None


def spell_number(number: float) -> str:
    return f"{number:,.0f}" if number == round(number) else f"{number:g}"


def not_a_number(expected: str, text: str, node: Node) -> SceneError:
    """The error for text that is not a number or a time, with the likeliest remedy."""
    hint = ""
    if re.search("[0-9],[0-9]", text):
        hint = "; use a point for decimals (1.5) and no separator for thousands (1000)"
    elif re.search(r"[0-9] ?(-|–|to) ?[0-9]", text):
        hint = "; a range is written 1..2"
    elif ".." in text:
        hint = "; this key does not take a range"
    return node.refusal(f"expected {expected}, not {excerpt(text)}{hint}")


class Bounded:
    """Reads numbers between two bounds. `one` and `range` give the kinds that keys use."""

    noun = "number"
    use = Use.NUMBER

    def __init__(self, low: float, high: float, *, whole: bool = False, why: str = "") -> None:
        """`why` is added to the message for a number that is out of bounds."""
        self.low = low
        self.high = high
        self.whole = whole
        self.why = why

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
        # Bounds are floats, so 0.001 must be compared as the float that it becomes.
        if abs(number) > LARGEST_NUMBER or not self.low <= float(number) <= self.high:
            raise node.refusal(f"{excerpt(text)} is outside the limits, {self.bounds}{self.why}")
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
            return self.read_range(node.entries["per_shot"][1], context)._replace(per_shot=True)
        text = context.text(
            node, f"a {self.noun}, a range such as 1..2, or {{per_shot: 1..2}}", self.use
        )
        if "..." in text:  # 1...2 could end at 2 or at 0.2.
            raise node.refusal(f"{excerpt(text)} has three dots; write a range as 1..2 or 0..0.5")
        ends = [self.to_float(end, node, context) for end in self.ends(text)]
        return Range(min(ends), max(ends))

    def one(self) -> Kind[float]:
        """The kind of a single number."""
        return Kind(
            self.kind_name(self.noun),
            NUMERIC,
            lambda node, context: self.to_float(
                context.text(node, f"a {self.noun}", self.use), node, context
            ),
        )

    def range(self) -> Kind[Range]:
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
    return Bounded(low, high).one()


def span(low: float, high: float) -> Kind[Range]:
    """The kind of a number or a range between these bounds."""
    return Bounded(low, high).range()


def count(low: int, high: int) -> Kind[int]:
    """The kind of a whole number between these bounds."""
    whole = Bounded(low, high, whole=True)
    return Kind(
        f"whole number, {whole.bounds}",
        {"type": ["integer", "string"]},
        lambda node, context: int(whole.exact(node, context)),
    )


def pair_of(node: Node, context: Context) -> tuple[Node, ...] | None:
    """The two items of `[x, y]`, written as a list or as a variable's text. Otherwise None."""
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
    node: Node, context: Context, kind: Kind[T], second: Kind[T] | None = None
) -> tuple[T, ...]:
    """Read `[x, y]`. Both are of one kind, unless `second` gives another kind for y."""
    halves = pair_of(node, context)
    if halves is None and isinstance(node, Series):
        hint = "; write decimals with a point, not a comma" if len(node.items) > 2 else ""
        raise node.refusal(f"expected two values, [x, y], not {len(node.items)}{hint}")
    if halves is None:
        raise unexpected(node, "[x, y]")
    kinds = (kind, second or kind)
    return gather(lambda index: kinds[index].read(halves[index], context), range(2))


def pair_schema(item: Schema) -> Schema:
    return any_of({"type": "array", "items": item, "minItems": 2, "maxItems": 2}, VARIABLE)


def vector(low: float, from_one: Callable[[Range], Vector]) -> Kind[Vector]:
    """The kind of a vector: `[x, y]`, or one number that `from_one` turns into a vector."""
    part = span(low, limits.UNITS)

    def read(node: Node, context: Context) -> Vector:
        if isinstance(node, Series) or pair_of(node, context):
            return Vector(*read_pair(node, context, part))
        return from_one(part.read(node, context))

    return Kind("vector", any_of(pair_schema(part.schema), part.schema), read)


def over_life(name: str, value: Kind[T]) -> Kind[tuple[tuple[float, T], ...]]:
    """The kind of a value that changes over a particle's life, such as a curve or a gradient.

    It is a mapping from fractions of the life to values, or a list of evenly spaced values.
    """

    def read(node: Node, context: Context) -> tuple[tuple[float, T], ...]:
        if isinstance(node, Series) and len(node.items) > 1:
            values = gather(lambda item: value.read(item, context), node.items)
            return tuple((i / (len(values) - 1), item) for i, item in enumerate(values))
        if not isinstance(node, Table) or not node.entries:
            raise unexpected(
                node,
                "fractions of the particle's life with their values, as in {0: a, 0.2: b, 1: c}",
            )
        stops = gather(
            lambda entry: (SHARE.read(entry[0], context), value.read(entry[1], context)),
            node.entries.values(),
        )
        if len(dict(stops)) < len(stops):
            raise node.refusal("the same fraction of the particle's life is here twice; keep one")
        return tuple(sorted(stops, key=lambda stop: stop[0]))

    as_mapping = {"type": "object", "additionalProperties": value.schema, "minProperties": 1}
    as_list = {"type": "array", "items": value.schema, "minItems": 2}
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
DOWNWARD = vector(-limits.UNITS, lambda y: Vector(ZERO, y))
SIDEWAYS = vector(-limits.UNITS, lambda x: Vector(x, ZERO))
EXTENT = vector(0, lambda side: Vector(side, side))


class _Height(Bounded):
    """Reads the y of a position: a fraction of the frame, or the word `horizon`."""

    def to_float(self, text: str, node: Node, context: Context) -> float:
        is_horizon = text.strip().lower() == "horizon"
        return HORIZON if is_horizon else super().to_float(text, node, context)


_IN_FRAME = "; positions are fractions of the frame: its centre is 0.5"
_ACROSS = Bounded(-OFF_FRAME, 1 + OFF_FRAME, why=_IN_FRAME).range()
_DOWN = _Height(-OFF_FRAME, 1 + OFF_FRAME, why=_IN_FRAME)
LEVEL = replace(_DOWN.one(), name=f"number, {_DOWN.bounds}, or `horizon`")
POSITION = Kind(
    "position",
    pair_schema(_ACROSS.schema),
    lambda node, context: Position(*read_pair(node, context, _ACROSS, _DOWN.range())),
)

_IN_PICTURE = Bounded(0, 1, why="; a focus is in fractions of the picture: its centre is 0.5").one()


def _read_focus(node: Node, context: Context) -> Point | None:
    """`auto`, or a variable that is empty, leaves the choice to the program."""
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

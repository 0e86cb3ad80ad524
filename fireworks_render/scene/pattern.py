"""The `pattern` key: SVG path data, or points."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fireworks_render.scene import limits
from fireworks_render.scene.keys import Kind, any_of
from fireworks_render.scene.nodes import Node, Series
from fireworks_render.scene.numbers import NUMERIC, number, pair_schema, read_pair
from fireworks_render.scene.problems import blaming, gather
from fireworks_render.scene.words import read_text

if TYPE_CHECKING:
    from fireworks_render.scene.context import Context

Pattern = str | tuple[tuple[float, float], ...]
_COORDINATE = number(-limits.UNITS, limits.UNITS)


def _read_pattern(node: Node, context: Context) -> Pattern:
    if isinstance(node, Series):
        points = gather(lambda point: read_pair(point, context, _COORDINATE), node.items)
        if not points:
            raise node.refusal("this pattern is empty; list its points, as in [[0, -1], [1, 1]]")
        return tuple((x, y) for x, y in points)
    data = read_text(node, context)
    if not context.effects.builtin:  # The catalogue is tested, and the SVG parser slow to import.
        from fireworks_render.media.outlines import check_path

        with blaming(node.place):
            check_path(data)
    return data


PATTERN = Kind(
    "SVG path data or a list of `[x, y]`",
    any_of({"type": "string"}, {"type": "array", "items": pair_schema(NUMERIC), "minItems": 1}),
    _read_pattern,
)

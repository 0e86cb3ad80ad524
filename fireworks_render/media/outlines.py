"""Turning SVG path data and drawings into polylines, and into the points of a burst's pattern."""

from __future__ import annotations

import io
import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fireworks_render.errors import MediaError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Polyline = list[tuple[float, float]]

_STEPS_PER_CURVE = 32  # The error in a half circle is then at most 0.12% of its radius.
# Arcs and rotations use libm, whose last bits vary between machines. Rounding to this many steps
# across the drawing removes those bits, and changes nothing that can be seen.
_SNAP_STEPS = 1 << 16
_NOT_PATH_DATA = re.compile(
    r"[^mzlhvcsqtae0-9+\-.,\s]"  # A character that is in no command and no number.
    r"|(?<!\d)e|e(?![-+]?\d)"  # An "e" that is not the exponent of a number.
    r"|[-+](?![\d.])",  # A sign with no number after it.
    re.IGNORECASE | re.ASCII,
)
_PATH_EXAMPLE = "write SVG path data, such as 'M 0 0 L 10 0 L 5 8 Z'"


def check_path(data: str) -> None:
    """Raise MediaError unless `data` is SVG path data that draws a line."""
    _path_polylines(data)


def pattern_points(
    pattern: str | tuple[tuple[float, float], ...], count: int
) -> NDArray[np.float32]:
    """Return `count` points along a path or from a list, centred and scaled to a radius of 1."""
    import numpy as np  # Checking a scene does not need NumPy.

    if isinstance(pattern, str):
        lines = [np.array(line) for line in _path_polylines(pattern)]
        vertices = np.concatenate(lines)
        points = _spread_along(lines, count)
    else:
        vertices = np.array(pattern, np.float64)
        points = vertices[np.arange(count) % len(vertices)]
    center = (vertices.min(axis=0) + vertices.max(axis=0)) / 2
    offsets = vertices - center
    radius = math.sqrt((offsets * offsets).sum(axis=1).max())
    return np.asarray((points - center) / (radius or 1.0), np.float32)


def _spread_along(lines: list[NDArray[np.float64]], count: int) -> NDArray[np.float64]:
    """Return `count` points at equal distances along the lines."""
    import numpy as np

    starts = np.concatenate([line[:-1] for line in lines])
    segments = np.concatenate([np.diff(line, axis=0) for line in lines])
    lengths = np.sqrt((segments * segments).sum(axis=1))
    end_distances = np.cumsum(lengths)
    distances = (np.arange(count) + 0.5) / max(count, 1) * end_distances[-1]
    indices = np.searchsorted(end_distances, distances)  # The segment that holds each point.
    share_along = 1 - (end_distances[indices] - distances) / lengths[indices]
    return np.asarray(starts[indices] + segments[indices] * share_along[:, None])


def drawing_polylines(path: Path) -> list[Polyline]:
    """Return the outlines of an SVG file's visible shapes, in the file's order and at any scale."""
    import svgelements

    from fireworks_render.media.svg import read_svg

    try:
        drawing = svgelements.SVG.parse(io.StringIO(read_svg(path).source()))
        shapes = [item for item in drawing.elements() if isinstance(item, svgelements.Shape)]
        # In this library, `abs` applies a path's transform to its points.
        outlines = [abs(svgelements.Path(shape)) for shape in shapes if _is_painted(shape)]
        lines = _snap([line for outline in outlines for line in _flatten(outline)])
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError):
        raise MediaError(f"cannot follow the shapes in {path}; save it as plain SVG") from None
    if not lines:
        raise MediaError(f"{path} has no shapes to trace; convert its text and pictures to paths")
    return lines


def _is_painted(shape: Any) -> bool:
    has_paint = any(paint is not None and paint.alpha for paint in (shape.fill, shape.stroke))
    return has_paint and shape.values.get("visibility") != "hidden"


def _path_polylines(data: str) -> list[Polyline]:
    import svgelements

    # The parser stops silently at the first character that it does not know.
    stray = _NOT_PATH_DATA.search(data)
    if stray:
        raise MediaError(f"{stray[0]!r} does not belong in a path; {_PATH_EXAMPLE}")
    if not data.lstrip().startswith(("M", "m")):
        raise MediaError(f"a path must start with M; {_PATH_EXAMPLE}")
    try:
        lines = _snap(list(_flatten(svgelements.Path(data))))
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError):
        raise MediaError(f"a number in the path is missing or wrong; {_PATH_EXAMPLE}") from None
    if not lines:
        raise MediaError(f"the path draws nothing; {_PATH_EXAMPLE}")
    return lines


def _flatten(outline: Any) -> Iterator[Polyline]:
    """Yield each subpath of an outline, with its curves divided into straight segments."""
    import svgelements

    line: Polyline = []
    for segment in outline:
        if isinstance(segment, svgelements.Move):
            yield line
            line = []
        steps = _STEPS_PER_CURVE if isinstance(segment, svgelements.Curve) else 1
        points = [*(segment.point(step / steps) for step in range(1, steps)), segment.end]
        line += ((float(point.x), float(point.y)) for point in points)
    yield line


def _snap(lines: list[Polyline]) -> list[Polyline]:
    """Drop the lines that have no length, and round the others to a fine grid."""
    lines = [line for line in lines if len(set(line)) > 1]
    if not lines:
        return []
    xs, ys = zip(*(point for line in lines for point in line), strict=True)
    left = min(xs)
    top = min(ys)
    step = max(max(xs) - left, max(ys) - top) / _SNAP_STEPS
    return [
        [(round((x - left) / step), round((y - top) / step)) for x, y in line] for line in lines
    ]

"""A formation's figure as targets for its sparks."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fireworks_render.figures.figure import MAX_POINTS
from fireworks_render.geometry import Point
from fireworks_render.kernels.arithmetic import direction
from fireworks_render.show.shots import Formation, PenLine
from fireworks_render.simulate.records import TARGET, Records

# A dot of the matrix font is a round core and four embers, which part from it as it falls: where
# each sits, in dot pitches, and how large it is.
DOT_SPARKS = np.array(
    [(0, 0, 1), (-0.16, -0.04, 0.22), (0.04, -0.14, 0.3), (0.15, 0.09, 0.2), (-0.04, 0.16, 0.27)],
    np.float32,
)
# Each dot's sparks are turned another way, or the letters would look cross-stitched.
DOT_TURNS = np.array([direction(137.5 * turn) for turn in range(13)])
# A letter that bursts on its own starts this far toward its place from the middle of the text.
LETTER_START = 0.9
# A rainbow runs once across the figure, and neighbouring sparks differ by up to this many turns.
HUE_SCATTER = 0.14
MIDDLE_HUE, HUE_SPAN, RAINBOW_SLANT = 0.42, 0.9, 0.3
SPARKS_PER_LINE_WIDTH = 4  # Close enough that even their narrower cores run together.
# Sparks closer than this, in units, shrink less than their gaps, or thin strokes would look dim.
FINE_SPACING = 5.5
SAG_EMS, MOST_SAG = 0.1, 22.0  # The second is in units, and within the margin that words keep.
MOST_PICTURE_SAG = 14.0  # More would bend a logo out of shape.
SPARK_DRIFT, DOT_DRIFT, LINE_DRIFT = 0.1, 0.03, 0.08  # In spacings, dot pitches and line widths.
GOLDEN_RATIO = 0.6180339887  # Its multiples never repeat, and never bunch.


def targets_of(formation: Formation, center: Point) -> Records:
    if formation.line:
        return _line_targets(formation, formation.line, center)
    figure = formation.subject.figure
    points, letters, colors = figure.points, figure.letters, figure.colors
    sizes = figure.sizes * np.float32(figure.spacing)
    is_dotted = formation.subject.lettering.is_dotted
    if is_dotted:
        dots, offsets, shares = _dot_sparks(figure.sizes)
        points = points[dots] + offsets * sizes[dots, None]
        letters, colors, sizes = letters[dots], colors[dots], sizes[dots] * shares
    elif isinstance(formation.subject.content, str):
        sizes = np.sqrt(sizes * np.maximum(sizes, np.float32(FINE_SPACING)))
    if formation.recolored:
        # The picture's shading lives on in the sizes of its sparks.
        shades = colors[:, 0] + colors[:, 1] + colors[:, 2]
        sizes, colors = sizes * shades / shades.max(), np.full_like(colors, np.nan)

    homes = figure.letter_centers[letters]
    if formation.layout:
        starts = np.array(formation.layout)[letters]
        places = starts + (points - homes)
    else:
        starts = center + homes * (LETTER_START if is_dotted or formation.stagger else 0)
        places = center + points

    targets = np.zeros(len(points), TARGET)
    targets["x"], targets["y"] = places.T
    targets["from_x"], targets["from_y"] = starts.T
    targets["r"], targets["g"], targets["b"] = colors.T
    targets["size"] = sizes
    targets["delay"] = letters * formation.stagger
    targets["hold"] = formation.hold
    targets["hue"] = _rainbow(points, figure.width)
    return targets


def unrest_of(formation: Formation) -> tuple[float, float]:
    """How far a held figure sinks in the end, and how far each spark strays from its place."""
    if formation.line:
        return 0.0, LINE_DRIFT * formation.line.width
    subject = formation.subject
    drift = DOT_DRIFT if subject.lettering.is_dotted else SPARK_DRIFT
    most = MOST_SAG if isinstance(subject.content, str) else MOST_PICTURE_SAG
    return min(SAG_EMS * subject.em, most), drift * subject.figure.spacing


def _line_targets(formation: Formation, line: PenLine, center: Point) -> Records:
    """Sparks evenly along a pen's strokes, each lit as the pen passes."""
    route = np.array(line.route, np.float64)  # Time, x, y and whether the pen is down.
    steps = np.diff(route[:, :3], axis=0)
    lengths = np.sqrt(steps[:, 1] * steps[:, 1] + steps[:, 2] * steps[:, 2]) * route[:-1, 3]
    ends, total = np.cumsum(lengths), math.fsum(lengths)
    count = min(math.floor(total / line.width * SPARKS_PER_LINE_WIDTH), MAX_POINTS)
    distances = (np.arange(count) + 0.5) * (total / max(count, 1))
    step = np.searchsorted(ends, distances)
    passed = route[step + 1, :3] - steps[step] * ((ends[step] - distances) / lengths[step])[:, None]

    targets = np.zeros(count, TARGET)
    targets["delay"], targets["x"], targets["y"] = passed.T
    targets["from_x"], targets["from_y"] = passed.T[1:]
    targets["hold"] = np.clip(formation.hold - passed[:, 0], 0, line.lasts)
    targets["size"], targets["r"] = line.width, np.nan
    targets["hue"] = _rainbow(passed[:, 1:] - center, formation.subject.size[0])
    return targets


def _dot_sparks(dot_sizes: NDArray[np.float32]) -> tuple[NDArray[Any], ...]:
    """For each spark of a dotted figure: its dot, and its offset and size in dot pitches."""
    # Finely dotted characters would blur with more than the middle spark.
    dots, sparks = np.nonzero((dot_sizes[:, None] >= 1) | (np.arange(len(DOT_SPARKS)) == 0))
    across, down, sizes = DOT_SPARKS[sparks].T
    cosine, sine = DOT_TURNS[dots % len(DOT_TURNS)].T
    offsets = np.stack([across * cosine - down * sine, across * sine + down * cosine], axis=1)
    return dots, offsets, sizes


def _rainbow(points: NDArray[Any], width: float) -> NDArray[np.float64]:
    """Hues in turns, from red at the left to violet, in slanting bands."""
    scatter = np.arange(len(points)) * GOLDEN_RATIO % 1
    across = (points[:, 0] + RAINBOW_SLANT * points[:, 1]) / max(width, 1)
    return np.asarray(MIDDLE_HUE + HUE_SPAN * across + HUE_SCATTER * (scatter - 0.5))

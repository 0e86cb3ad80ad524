"""The targets that sparks fly to when they form words, a picture or a written line."""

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

# A dot of the matrix font is one round core and four embers, which separate as the dot falls. Each
# row gives a spark's x, y and size, as shares of the distance between dots.
DOT_SPARKS = np.array(
    [(0, 0, 1), (-0.16, -0.04, 0.22), (0.04, -0.14, 0.3), (0.15, 0.09, 0.2), (-0.04, 0.16, 0.27)],
    np.float32,
)
# Each dot's sparks are turned by a different angle, or the letters would look cross-stitched.
DOT_TURN_DEGREES = 137.5  # The multiples of the golden angle spread evenly round a circle.
DOT_TURN_COUNT = 13  # The angles repeat after this many dots, which is too rarely to be seen.
DOT_TURNS = np.array([direction(DOT_TURN_DEGREES * turn) for turn in range(DOT_TURN_COUNT)])
# A letter with its own burst starts at this share of its final distance from the text's centre.
LETTER_START = 0.9

# A rainbow runs once across the figure. Hues are shares of the colour wheel.
MIDDLE_HUE = 0.42
HUE_SPAN = 0.9
HUE_SCATTER = 0.14  # Neighbouring sparks differ by up to this much.
RAINBOW_SLANT = 0.3  # The bands of colour shift sideways by this much for each unit of height.
# The fractional parts of this number's multiples are spread evenly from 0 to 1, and never repeat.
INVERSE_GOLDEN_RATIO = 0.6180339887

SPARKS_PER_LINE_WIDTH = 4  # The sparks of a written line are close enough for their cores to join.
# Below this spacing in units, a spark's size is the geometric mean of its spacing and this value.
# Thin strokes would otherwise look dim.
FINE_SPACING = 5.5

SAG_EMS = 0.1  # Held words sink by this share of their font size.
MOST_SAG = 22.0  # Units. Automatic shows leave a wider margin than this around words.
MOST_PICTURE_SAG = 14.0  # Units. A larger sag would bend a logo out of shape.

# A held spark strays a little from its target. More movement would make the video file much larger.
SPARK_DRIFT = 0.1  # This is a share of the spacing of sparks.
DOT_DRIFT = 0.03  # This is a share of the spacing of dots, in the matrix font.
LINE_DRIFT = 0.08  # This is a share of the width of a written line.


def targets_of(formation: Formation, center: Point) -> Records:
    """Return a TARGET record for each spark of a formation that bursts at `center`."""
    if formation.line:
        return _line_targets(formation, formation.line, center)
    figure = formation.subject.figure
    points = figure.points
    letters = figure.letters
    colors = figure.colors
    sizes = figure.sizes * np.float32(figure.spacing)
    is_dotted = formation.subject.lettering.is_dotted
    if is_dotted:
        dots, offsets, size_shares = _dot_sparks(figure.sizes)
        points = points[dots] + offsets * sizes[dots, None]
        letters = letters[dots]
        colors = colors[dots]
        sizes = sizes[dots] * size_shares
    elif isinstance(formation.subject.content, str):  # The figure is text, not a picture.
        sizes = np.sqrt(sizes * np.maximum(sizes, np.float32(FINE_SPACING)))
    if formation.recolored:
        # The picture loses its colours, so the sizes of its sparks show its shading.
        shades = colors[:, 0] + colors[:, 1] + colors[:, 2]
        sizes = sizes * shades / shades.max()
        colors = np.full_like(colors, np.nan)  # NaN stands for the emitter's colour.

    letter_centers = figure.letter_centers[letters]
    if formation.layout:
        starts = np.array(formation.layout)[letters]
        positions = starts + (points - letter_centers)
    else:
        letters_burst_apart = is_dotted or formation.stagger
        start_share = LETTER_START if letters_burst_apart else 0
        starts = center + letter_centers * start_share
        positions = center + points

    targets = np.zeros(len(points), TARGET)
    targets["x"], targets["y"] = positions.T
    targets["from_x"], targets["from_y"] = starts.T
    targets["r"], targets["g"], targets["b"] = colors.T
    targets["size"] = sizes
    targets["delay"] = letters * formation.stagger
    targets["hold"] = formation.hold
    targets["hue"] = _rainbow(points, figure.width)
    return targets


def sag_and_drift(formation: Formation) -> tuple[float, float]:
    """Return how far a held figure sinks in the end, and how far each spark strays."""
    if formation.line:
        return 0.0, LINE_DRIFT * formation.line.width
    subject = formation.subject
    drift = DOT_DRIFT if subject.lettering.is_dotted else SPARK_DRIFT
    sag_limit = MOST_SAG if isinstance(subject.content, str) else MOST_PICTURE_SAG
    return min(SAG_EMS * subject.em, sag_limit), drift * subject.figure.spacing


def _line_targets(formation: Formation, line: PenLine, center: Point) -> Records:
    """Return targets that lie evenly along a pen's strokes. Each appears as the pen passes."""
    route = np.array(line.route, np.float64)
    points = route[:, :3]  # The route's columns are time, x, y and pen_down.
    is_pen_down = route[:-1, 3] != 0
    segments = np.diff(points, axis=0)
    _, across, down = segments.T
    lengths = np.where(is_pen_down, np.sqrt(across * across + down * down), 0.0)
    segment_ends = np.cumsum(lengths)
    total_length = math.fsum(lengths)
    count = min(math.floor(total_length / line.width * SPARKS_PER_LINE_WIDTH), MAX_POINTS)
    distances = (np.arange(count) + 0.5) * (total_length / max(count, 1))
    segment_indices = np.searchsorted(segment_ends, distances)
    share_remaining = (segment_ends[segment_indices] - distances) / lengths[segment_indices]
    samples = points[segment_indices + 1] - segments[segment_indices] * share_remaining[:, None]
    times = samples[:, 0]
    positions = samples[:, 1:]

    targets = np.zeros(count, TARGET)
    targets["delay"] = times
    targets["x"], targets["y"] = positions.T
    targets["from_x"], targets["from_y"] = positions.T
    targets["hold"] = np.clip(formation.hold - times, 0, line.lasts)
    targets["size"] = line.width
    targets["r"] = np.nan  # NaN stands for the emitter's colour.
    targets["hue"] = _rainbow(positions - center, formation.subject.size[0])
    return targets


def _dot_sparks(dot_sizes: NDArray[np.float32]) -> tuple[NDArray[Any], ...]:
    """For each spark of a figure in the matrix font, return its dot's index, offset and size."""
    # A small dot gets only its core, since embers would blur a finely dotted character.
    is_full_size = dot_sizes[:, None] >= 1
    is_core = np.arange(len(DOT_SPARKS)) == 0
    dots, sparks = np.nonzero(is_full_size | is_core)
    across, down, sizes = DOT_SPARKS[sparks].T
    cosine, sine = DOT_TURNS[dots % len(DOT_TURNS)].T
    offsets = np.stack([across * cosine - down * sine, across * sine + down * cosine], axis=1)
    return dots, offsets, sizes


def _rainbow(points: NDArray[Any], width: float) -> NDArray[np.float64]:
    """Return a hue for each point, in slanting bands from red at the left to violet."""
    scatter = np.arange(len(points)) * INVERSE_GOLDEN_RATIO % 1
    across = (points[:, 0] + RAINBOW_SLANT * points[:, 1]) / max(width, 1)
    return np.asarray(MIDDLE_HUE + HUE_SPAN * across + HUE_SCATTER * (scatter - 0.5))

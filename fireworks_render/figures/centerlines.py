"""Turning a filled letter into pen strokes, by thinning it and then walking along the lines.

A *depth* is the distance from a pixel to the edge of the ink, so on a line it is half a stroke.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from fireworks_render.figures.masks import Bitmap, depths
from fireworks_render.kernels.arithmetic import direction

PixelPosition = tuple[int, int]  # The x and y of a pixel.
Walk = list[PixelPosition]

_AROUND = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))  # Clockwise.
_HEADING_PX = 10  # The pen's direction is taken over this many pixels, to cross junctions straight.
_SMOOTHING_PASSES = 12  # Enough to iron out pixel steps, and too few to round real corners.
# Thinning leaves short false branches, or whiskers, in corners. They are at most this many depths.
_WHISKER_DEPTHS = 1.5
_END_DEPTHS = 0.6  # How far a free end is extended. The width of the pen's line covers the rest.
_ACCENT_SHARE = 0.25  # A separate stroke with less of its letter than this is an accent.
_DOT_DEPTHS = 1.5  # A separate stroke that is shorter than this is a dot.
# The pen goes twice round a dot, so that it shows whatever draws it.
_DOT_LOOP = np.array([direction(degrees) for degrees in range(0, 2 * 360 + 1, 45)])
_DOT_RADIUS_DEPTHS = 0.5


def thin(mask: Bitmap) -> Bitmap:
    """The mask worn down to lines one pixel wide, by Guo and Hall's algorithm."""
    wide = np.pad(mask, 1)
    pixels = wide.reshape(-1)
    offsets = [down * wide.shape[1] + across for across, down in _AROUND]
    while True:
        before = pixels.sum()
        for removable in _removable():
            places = np.flatnonzero(pixels)
            codes = sum(pixels[places + offset] * (1 << bit) for bit, offset in enumerate(offsets))
            pixels[places[removable[codes]]] = False
        if pixels.sum() == before:
            return wide[1:-1, 1:-1]


@cache
def _removable() -> tuple[Bitmap, Bitmap]:
    """For each of the two passes, a table of which pixels to remove.

    A table's index has one bit for each of a pixel's eight neighbours, named here by the compass.
    """
    n, ne, e, se, s, sw, w, nw = ((np.arange(256) >> bit) & 1 for bit in range(8))
    pieces = (~n & (ne | e)) + (~e & (se | s)) + (~s & (sw | w)) + (~w & (nw | n))
    pairs = np.minimum(
        (nw | n) + (ne | e) + (se | s) + (sw | w), (n | ne) + (e | se) + (s | sw) + (w | nw)
    )
    simple = (pieces == 1) & (pairs >= 2) & (pairs <= 3)
    return simple & ((s | sw | ~nw) & w == 0), simple & ((n | ne | ~se) & e == 0)


def centerlines(
    ink: Bitmap, letters: NDArray[np.int32], from_right: Sequence[bool]
) -> list[NDArray[np.float64]]:
    """Smooth strokes through the ink, letter by letter. Letters that touch stay joined.

    `letters` says which letter each pixel is part of, and `from_right` how each is written.
    """
    depth = depths(ink)
    rows, columns = np.nonzero(thin(ink))
    lines = _without_whiskers(set(zip(columns.tolist(), rows.tolist(), strict=True)), depth)
    by_letter = defaultdict[int, set[PixelPosition]](set)
    for x, y in lines:
        by_letter[letters.item(y, x)].add((x, y))
    return [
        _stroke(walk, depth, lines)
        for letter, pixels in sorted(by_letter.items())
        for walk in _walks(pixels, lines, from_right[letter])
    ]


def _without_whiskers(lines: set[PixelPosition], depth: NDArray[np.int32]) -> set[PixelPosition]:
    whiskers: set[PixelPosition] = set()
    for end in (pixel for pixel in lines if len(_neighbors(pixel, lines)) == 1):
        branch = [end]
        onward = _neighbors(end, lines)
        while len(onward) == 1:  # Follow the branch to a junction or to another free end.
            branch += onward
            onward = [pixel for pixel in _neighbors(branch[-1], lines) if pixel not in branch[-2:]]
        length = len(branch) - 1 + _depth_at(depth, end)
        if onward and length <= _WHISKER_DEPTHS * _depth_at(depth, branch[-1]):
            whiskers.update(branch[:-1])
    return lines - whiskers


def _depth_at(depth: NDArray[np.int32], pixel: PixelPosition) -> int:
    x, y = pixel
    return depth.item(y, x)


def _walks(
    pixels: set[PixelPosition], lines: set[PixelPosition], from_right: bool
) -> Iterator[Walk]:
    """The walks that cover one letter's pixels. Accents come last."""
    remaining = set(pixels)
    accents = []
    while remaining:
        walk = _walk(_start(remaining, from_right), remaining)
        # Each end runs on to the line that it meets: another stroke, or its own start.
        before = [p for p in _neighbors(walk[0], lines) if p not in remaining and p not in walk]
        after = [p for p in _neighbors(walk[-1], lines) if p not in remaining]
        after = [p for p in after if p not in walk[-3:] + before[:1]]
        is_stray_pixel = len(walk) == 1 and before and not after  # It lies beside a junction.
        if not (before or after) and len(walk) < _ACCENT_SHARE * len(pixels):
            accents.append(walk)
        elif not is_stray_pixel:
            yield before[:1] + walk + after[:1]
    yield from accents


def _stroke(walk: Walk, depth: NDArray[np.int32], lines: set[PixelPosition]) -> NDArray[np.float64]:
    """A walk as a smooth line, or as a small loop if it is a dot."""
    points = np.array(walk) + 0.5
    deepest = max(_depth_at(depth, pixel) for pixel in walk)
    is_free = [len(_neighbors(end, lines)) <= 1 for end in (walk[0], walk[-1])]
    if all(is_free) and len(walk) <= _DOT_DEPTHS * deepest + 1:
        return np.asarray(points.mean(axis=0) + _DOT_LOOP * (_DOT_RADIUS_DEPTHS * deepest))
    for _ in range(_SMOOTHING_PASSES):
        points[1:-1] = (points[:-2] + 2 * points[1:-1] + points[2:]) / 4
    # Thinning shortens the ends too, and would make a short bar, as on Đ, too short to see.
    for line, end, free in zip((points, points[::-1]), (walk[0], walk[-1]), is_free, strict=True):
        heading = line[0] - line[:_HEADING_PX][-1]
        length = math.sqrt(heading[0] * heading[0] + heading[1] * heading[1])
        if free and length:
            line[0] += heading * (_END_DEPTHS * _depth_at(depth, end) / length)
    return np.asarray(points)


def _neighbors(pixel: PixelPosition, among: set[PixelPosition]) -> list[PixelPosition]:
    around = ((pixel[0] + across, pixel[1] + down) for across, down in _AROUND)
    return [neighbor for neighbor in around if neighbor in among]


def _start(remaining: set[PixelPosition], from_right: bool) -> PixelPosition:
    """The free end that is nearest to the top corner from which the letter is written."""
    ends = [pixel for pixel in remaining if len(_neighbors(pixel, remaining)) <= 1]
    side = -1 if from_right else 1
    return min(ends or remaining, key=lambda pixel: (side * pixel[0] + pixel[1], pixel))


def _walk(start: PixelPosition, remaining: set[PixelPosition]) -> Walk:
    """Follow a line to its end, going straight at junctions. This removes it from `remaining`."""
    walk = [start]
    remaining.remove(start)
    while choices := _neighbors(walk[-1], remaining):
        if len(choices) > 1:
            choices.sort(key=lambda choice: -_straightness(walk, choice, remaining - set(choices)))
        walk.append(choices[0])
        remaining.remove(choices[0])
    return walk


def _straightness(walk: Walk, choice: PixelPosition, beyond: set[PixelPosition]) -> float:
    """How far the branch that begins at `choice` carries the pen along its present heading."""
    reached = {choice}
    front = [choice]
    for _ in range(_HEADING_PX):
        front = [new for old in front for new in _neighbors(old, beyond) if new not in reached]
        front = sorted(set(front))
        reached.update(front)
    x, y = walk[-1]
    from_x, from_y = walk[-_HEADING_PX:][0]
    # A loop has no heading at its start, and is written anticlockwise.
    across, down = (x - from_x, y - from_y) if len(walk) > 1 else (-1, 1)
    progress = max((to_x - x) * across + (to_y - y) * down for to_x, to_y in reached)
    return progress if front else -math.inf  # A branch that ends so soon is a whisker.

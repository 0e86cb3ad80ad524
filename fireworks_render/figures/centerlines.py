"""From a filled letter to the strokes that a pen would make: thin it, then walk what is left."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from fireworks_render.figures.masks import Bitmap, depths
from fireworks_render.kernels.arithmetic import direction

Pixel = tuple[int, int]  # x, y
Walk = list[Pixel]

_AROUND = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))  # Clockwise.
_HEADING_PX = 10  # The pen's direction is taken over this many pixels, to cross junctions straight.
_SMOOTHING_PASSES = 12  # Enough to iron out pixel steps, and too few to round real corners.
# Thinning leaves whiskers in corners. Their ink reaches at most this many half widths of a stroke.
_WHISKER_DEPTHS = 1.5
_END_SHARE = 0.6  # Of a half width; the pen's own line makes up the rest.
_MARK_SHARE = 0.25  # A lone stroke with less of its letter than this is an accent, written last.
_DOT_DEPTHS = 1.5  # A stroke on its own that is shorter than this is a dot.
# The pen goes twice round a dot, so that it shows whatever draws it.
_DOT_LOOP = np.array([direction(45 * step) for step in range(17)])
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
    """For each of the two passes, whether a pixel goes, by the bits of its eight neighbours."""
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
    by_letter = defaultdict[int, set[Pixel]](set)
    for x, y in lines:
        by_letter[letters.item(y, x)].add((x, y))
    return [
        _stroke(walk, depth, lines)
        for letter, pixels in sorted(by_letter.items())
        for walk in _walks(pixels, lines, from_right[letter])
    ]


def _without_whiskers(lines: set[Pixel], depth: NDArray[np.int32]) -> set[Pixel]:
    whiskers: set[Pixel] = set()
    for end in (pixel for pixel in lines if len(_neighbors(pixel, lines)) == 1):
        branch = [end]
        while (
            len(onward := [p for p in _neighbors(branch[-1], lines) if p not in branch[-2:]]) == 1
        ):
            branch += onward
        reach = len(branch) - 1 + depth[end[::-1]]
        if onward and reach <= _WHISKER_DEPTHS * depth[branch[-1][::-1]]:
            whiskers.update(branch[:-1])
    return lines - whiskers


def _walks(pixels: set[Pixel], lines: set[Pixel], from_right: bool) -> Iterator[Walk]:
    """Over one letter's pixels, each begun at the free end nearest the top corner."""
    remaining, marks = set(pixels), []
    while remaining:
        walk = _walk(_start(remaining, from_right), remaining)
        # Each end runs on to the line that it meets: another stroke, or its own start.
        before = [p for p in _neighbors(walk[0], lines) if p not in remaining and p not in walk]
        after = [p for p in _neighbors(walk[-1], lines) if p not in remaining]
        after = [p for p in after if p not in walk[-3:] + before[:1]]
        if not (before or after) and len(walk) < _MARK_SHARE * len(pixels):
            marks.append(walk)
        elif len(walk) > 1 or after or not before:  # Else a stray pixel beside a junction.
            yield before[:1] + walk + after[:1]
    yield from marks


def _stroke(walk: Walk, depth: NDArray[np.int32], lines: set[Pixel]) -> NDArray[np.float64]:
    points = np.array(walk) + 0.5
    deepest = max(depth.item(y, x) for x, y in walk)
    is_free = [len(_neighbors(end, lines)) <= 1 for end in (walk[0], walk[-1])]
    if all(is_free) and len(walk) <= _DOT_DEPTHS * deepest + 1:
        return np.asarray(points.mean(axis=0) + _DOT_LOOP * (_DOT_RADIUS_DEPTHS * deepest))
    for _ in range(_SMOOTHING_PASSES):
        points[1:-1] = (points[:-2] + 2 * points[1:-1] + points[2:]) / 4
    # Thinning wears the ends back too, and would leave a short bar, as on Đ, too short to see.
    for line, end, free in zip((points, points[::-1]), (walk[0], walk[-1]), is_free, strict=True):
        across, down = heading = line[0] - line[:_HEADING_PX][-1]
        if free and (length := math.sqrt(across * across + down * down)):
            line[0] += heading * (_END_SHARE * depth[end[::-1]] / length)
    return np.asarray(points)


def _neighbors(pixel: Pixel, among: set[Pixel]) -> list[Pixel]:
    around = ((pixel[0] + across, pixel[1] + down) for across, down in _AROUND)
    return [neighbor for neighbor in around if neighbor in among]


def _start(remaining: set[Pixel], from_right: bool) -> Pixel:
    ends = [pixel for pixel in remaining if len(_neighbors(pixel, remaining)) <= 1]
    side = -1 if from_right else 1
    return min(ends or remaining, key=lambda pixel: (side * pixel[0] + pixel[1], pixel))


def _walk(start: Pixel, remaining: set[Pixel]) -> Walk:
    """As far as the line goes, straight on at junctions. What is walked leaves `remaining`."""
    walk = [start]
    remaining.remove(start)
    while choices := _neighbors(walk[-1], remaining):
        if len(choices) > 1:
            choices.sort(key=lambda choice: -_straightness(walk, choice, remaining - set(choices)))
        walk.append(choices[0])
        remaining.remove(choices[0])
    return walk


def _straightness(walk: Walk, choice: Pixel, beyond: set[Pixel]) -> float:
    """How far the branch that begins at `choice` carries the pen along its present heading."""
    reached, front = {choice}, [choice]
    for _ in range(_HEADING_PX):
        front = [new for old in front for new in _neighbors(old, beyond) if new not in reached]
        front = sorted(set(front))
        reached.update(front)
    (x, y), (from_x, from_y) = walk[-1], walk[-_HEADING_PX:][0]
    # A loop has no heading at its start, and is written anticlockwise.
    across, down = (x - from_x, y - from_y) if len(walk) > 1 else (-1, 1)
    progress = max((to_x - x) * across + (to_y - y) * down for to_x, to_y in reached)
    return progress if front else -math.inf  # A branch that ends so soon is a whisker.

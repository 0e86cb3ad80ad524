"""Turning a filled letter into pen strokes, by thinning it and then walking along its middle.

The *skeleton* is what thinning leaves: lines one pixel wide along the middle of the ink. A *free
end* is an end of such a line that meets no other line. A pixel's *depth* is its distance from the
edge of the ink, so on the skeleton it is half the thickness of the letter's stroke.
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
Walk = list[PixelPosition]  # A path of adjacent skeleton pixels, in the order of writing.

# These are the offsets of a pixel's eight neighbours, clockwise from north.
_NEIGHBOR_OFFSETS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
_HEADING_PX = 10  # The pen's direction is measured over this many pixels.
_SMOOTHING_PASSES = 12  # This many passes smooth pixel steps, but do not round real corners.
_ACCENT_SHARE = 0.25  # A separate stroke with a smaller share of its letter's pixels is an accent.

# The next four lengths are multiples of the depth.
_WHISKER_DEPTHS = 1.5  # A shorter branch is a whisker: a false line that thinning left in a corner.
_END_DEPTHS = 0.6  # A free end is extended this far. The width of the pen's line covers the rest.
_DOT_DEPTHS = 1.5  # A separate stroke that is shorter than this is a dot.
_DOT_RADIUS_DEPTHS = 0.5

# The pen circles a dot twice, so that even a sparse trail of sparks shows it.
_DOT_LOOP = np.array([direction(degrees) for degrees in range(0, 2 * 360 + 1, 45)])


def thin(mask: Bitmap) -> Bitmap:
    """Thin a mask to lines that are one pixel wide, by Guo and Hall's algorithm."""
    padded = np.pad(mask, 1)
    pixels = padded.reshape(-1)  # This is a view, so clearing a pixel changes `padded`.
    offsets = [down * padded.shape[1] + across for across, down in _NEIGHBOR_OFFSETS]
    while True:
        count_before = pixels.sum()
        for is_removable in _removal_tables():
            indices = np.flatnonzero(pixels)
            neighbor_bits = sum(
                pixels[indices + offset] * (1 << bit) for bit, offset in enumerate(offsets)
            )
            pixels[indices[is_removable[neighbor_bits]]] = False
        if pixels.sum() == count_before:
            return padded[1:-1, 1:-1]


@cache
def _removal_tables() -> tuple[Bitmap, Bitmap]:
    """Return a table for each of the two passes, which says whether to remove a pixel.

    A table's index has one bit for each of a pixel's eight neighbours, named here by the compass.
    """
    n, ne, e, se, s, sw, w, nw = ((np.arange(256) >> bit) & 1 for bit in range(8))
    neighbor_groups = (~n & (ne | e)) + (~e & (se | s)) + (~s & (sw | w)) + (~w & (nw | n))
    # The neighbours can be paired in two ways. Count the pairs that hold ink in each way.
    inked_pairs = np.minimum(
        (nw | n) + (ne | e) + (se | s) + (sw | w), (n | ne) + (e | se) + (s | sw) + (w | nw)
    )
    keeps_connection = neighbor_groups == 1
    is_line_end = inked_pairs < 2
    is_interior = inked_pairs > 3
    is_redundant = keeps_connection & ~is_line_end & ~is_interior
    # The two passes remove pixels from opposite sides, which keeps the line in the middle.
    is_on_first_side = ((s | sw | ~nw) & w) == 0
    is_on_second_side = ((n | ne | ~se) & e) == 0
    return is_redundant & is_on_first_side, is_redundant & is_on_second_side


def centerlines(
    ink: Bitmap, letters: NDArray[np.int32], from_right: Sequence[bool]
) -> list[NDArray[np.float64]]:
    """Return the pen strokes through the ink, letter by letter. Letters that touch stay joined.

    `letters` holds the number of the letter that each pixel is part of. `from_right` says, for
    each letter, whether it is written from right to left.
    """
    depth = depths(ink)
    rows, columns = np.nonzero(thin(ink))
    skeleton = _without_whiskers(set(zip(columns.tolist(), rows.tolist(), strict=True)), depth)
    by_letter = defaultdict[int, set[PixelPosition]](set)
    for x, y in skeleton:
        by_letter[letters.item(y, x)].add((x, y))
    return [
        _stroke(walk, depth, skeleton)
        for letter, pixels in sorted(by_letter.items())
        for walk in _walks(pixels, skeleton, from_right[letter])
    ]


def _without_whiskers(skeleton: set[PixelPosition], depth: NDArray[np.int32]) -> set[PixelPosition]:
    whiskers: set[PixelPosition] = set()
    for end in (pixel for pixel in skeleton if len(_neighbors(pixel, skeleton)) == 1):
        branch = [end]
        next_pixels = _neighbors(end, skeleton)
        while len(next_pixels) == 1:  # Follow the branch to a junction or to another free end.
            branch += next_pixels
            next_pixels = [
                pixel for pixel in _neighbors(branch[-1], skeleton) if pixel not in branch[-2:]
            ]
        length = len(branch) - 1 + _depth_at(depth, end)
        if next_pixels and length <= _WHISKER_DEPTHS * _depth_at(depth, branch[-1]):
            whiskers.update(branch[:-1])
    return skeleton - whiskers


def _depth_at(depth: NDArray[np.int32], pixel: PixelPosition) -> int:
    x, y = pixel
    return depth.item(y, x)


def _walks(
    pixels: set[PixelPosition], skeleton: set[PixelPosition], from_right: bool
) -> Iterator[Walk]:
    """Yield the walks that cover one letter's pixels. Accents come last."""
    remaining = set(pixels)

    def walked_neighbors(pixel: PixelPosition) -> list[PixelPosition]:
        return [neighbor for neighbor in _neighbors(pixel, skeleton) if neighbor not in remaining]

    accents = []
    while remaining:
        walk = _walk(_starting_pixel(remaining, from_right), remaining)
        # Each end is joined to the line that it meets: another stroke, or this walk's own start.
        start_joins = [pixel for pixel in walked_neighbors(walk[0]) if pixel not in walk]
        # The end always touches the two pixels before it, so those do not count as a join.
        already_joined = walk[-3:] + start_joins[:1]
        end_joins = [pixel for pixel in walked_neighbors(walk[-1]) if pixel not in already_joined]
        is_separate = not start_joins and not end_joins
        is_stray_pixel = len(walk) == 1 and start_joins and not end_joins  # It adjoins a junction.
        if is_separate and len(walk) < _ACCENT_SHARE * len(pixels):
            accents.append(walk)
        elif not is_stray_pixel:
            yield start_joins[:1] + walk + end_joins[:1]
    yield from accents


def _stroke(
    walk: Walk, depth: NDArray[np.int32], skeleton: set[PixelPosition]
) -> NDArray[np.float64]:
    """Turn a walk into a smooth line, or into a small loop if it is a dot."""
    points = np.array(walk) + 0.5
    deepest = max(_depth_at(depth, pixel) for pixel in walk)
    starts_free = _is_free_end(walk[0], skeleton)
    ends_free = _is_free_end(walk[-1], skeleton)
    if starts_free and ends_free and len(walk) <= _DOT_DEPTHS * deepest + 1:
        return np.asarray(points.mean(axis=0) + _DOT_LOOP * (_DOT_RADIUS_DEPTHS * deepest))
    for _ in range(_SMOOTHING_PASSES):
        points[1:-1] = (points[:-2] + 2 * points[1:-1] + points[2:]) / 4
    # Thinning shortens the ends too, and would make a short bar, as on Đ, too short to see.
    if starts_free:
        _extend_start(points, _END_DEPTHS * _depth_at(depth, walk[0]))
    if ends_free:
        _extend_start(points[::-1], _END_DEPTHS * _depth_at(depth, walk[-1]))
    return np.asarray(points)


def _extend_start(points: NDArray[np.float64], distance: float) -> None:
    """Move the first point outwards along the line, in place."""
    inner_point = points[:_HEADING_PX][-1]
    heading = points[0] - inner_point
    length = math.sqrt(heading[0] * heading[0] + heading[1] * heading[1])
    if length:
        points[0] += heading * (distance / length)


def _is_free_end(pixel: PixelPosition, among: set[PixelPosition]) -> bool:
    return len(_neighbors(pixel, among)) <= 1


def _neighbors(pixel: PixelPosition, among: set[PixelPosition]) -> list[PixelPosition]:
    around = ((pixel[0] + across, pixel[1] + down) for across, down in _NEIGHBOR_OFFSETS)
    return [neighbor for neighbor in around if neighbor in among]


def _starting_pixel(remaining: set[PixelPosition], from_right: bool) -> PixelPosition:
    """Return the free end nearest to the top corner from which the letter is written."""
    ends = [pixel for pixel in remaining if _is_free_end(pixel, remaining)]
    side = -1 if from_right else 1
    # A closed loop has no ends, so any of its pixels can be the start.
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
    """Measure how far the branch at `choice` continues in the pen's present direction."""
    reached = {choice}
    frontier = [choice]
    for _ in range(_HEADING_PX):
        neighbors = {neighbor for pixel in frontier for neighbor in _neighbors(pixel, beyond)}
        frontier = sorted(neighbors - reached)
        reached.update(frontier)
    x, y = walk[-1]
    from_x, from_y = walk[-_HEADING_PX:][0]
    # A loop has no heading at its start. Heading down and left writes it anticlockwise.
    across, down = (x - from_x, y - from_y) if len(walk) > 1 else (-1, 1)
    progress = max((to_x - x) * across + (to_y - y) * down for to_x, to_y in reached)
    return progress if frontier else -math.inf  # A branch that has already ended is taken last.

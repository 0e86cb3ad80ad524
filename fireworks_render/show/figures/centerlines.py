"""From a filled letter to the strokes that a pen would make: thin it, then walk what is left."""

from __future__ import annotations

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray

from fireworks_render.show.figures.masks import Mask

Pixel = tuple[int, int]  # x, y
Walk = list[Pixel]

_AROUND = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))  # Clockwise.
_HEADING_PX = 10  # The pen's direction is taken over this many pixels, to cross junctions straight.
_SMOOTHING_PASSES = 8  # Enough to iron out pixel steps, and too few to round real corners.


def thin(mask: Mask) -> Mask:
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
def _removable() -> tuple[Mask, Mask]:
    """For each of the two passes, whether a pixel goes, by the bits of its eight neighbours."""
    n, ne, e, se, s, sw, w, nw = ((np.arange(256) >> bit) & 1 for bit in range(8))
    pieces = (~n & (ne | e)) + (~e & (se | s)) + (~s & (sw | w)) + (~w & (nw | n))
    pairs = np.minimum(
        (nw | n) + (ne | e) + (se | s) + (sw | w), (n | ne) + (e | se) + (s | sw) + (w | nw)
    )
    simple = (pieces == 1) & (pairs >= 2) & (pairs <= 3)
    return simple & ((s | sw | ~nw) & w == 0), simple & ((n | ne | ~se) & e == 0)


def follow(lines: Mask, shortest_branch_px: float, from_right: bool) -> list[NDArray[np.float64]]:
    """Smooth strokes over thin lines, each begun at the free end nearest the top corner."""
    rows, columns = np.nonzero(lines)
    everything = set(zip(columns.tolist(), rows.tolist(), strict=True))
    remaining = set(everything)
    strokes = []
    while remaining:
        walk = _walk(_start(remaining, from_right), remaining)
        # Each end runs on to the line that it meets: another stroke, or its own start.
        before = _neighbors(walk[0], everything - remaining - set(walk))[:1]
        after = _neighbors(walk[-1], everything - remaining - set(walk[-3:]))[:1]
        # Thinning leaves a whisker at every corner. A short stroke on its own is a dot or accent.
        if len(walk) >= shortest_branch_px or not (before or after):
            strokes.append(_smooth(before + walk + after))
    return strokes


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


def _smooth(walk: Walk) -> NDArray[np.float64]:
    points = np.array(walk if len(walk) > 1 else [walk[0], (walk[0][0], walk[0][1] + 1)]) + 0.5
    for _ in range(_SMOOTHING_PASSES):
        points[1:-1] = (points[:-2] + 2 * points[1:-1] + points[2:]) / 4
    return np.asarray(points)

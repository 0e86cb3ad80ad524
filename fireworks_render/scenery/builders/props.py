"""Boats, people, bridges and other things that `catalog/props.yaml` draws part by part."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

import numpy as np

from fireworks_render import catalog
from fireworks_render.kernels.arithmetic import direction
from fireworks_render.scenery.builders.lamps import Mix, colors_of
from fireworks_render.scenery.profiles import Array
from fireworks_render.scenery.randoms import Randoms
from fireworks_render.scenery.shapes import Drawing, Point, Spots

Part = Mapping[str, Any]
ALBEDO_SHARE = 0.3  # They stand between us and the bursts, so they are mostly silhouettes.
CABIN_WINDOWS = {"pane": (0.7, 0.45), "run": 2, "lit": 3}
ACCENT: Mix = {"warm": 5, "white": 2, "cool": 3, "violet": 2, "blue": 2, "pink": 0.5}


def props(
    drawing: Drawing,
    spots: Spots,
    randoms: Randoms,
    *,
    kinds: Mapping[str, float],
    turned: float = 0.0,
    spread: float = 0.08,
    lift: float = 0.0,
    power: float = 1.0,
    accent: Mix = ACCENT,
) -> None:
    """One of the `kinds`, by their weights, `lift` metres above each spot.

    `turned` is the most that one is narrowed by facing away, `spread` varies their sizes, and
    `power` is a factor on their lamps. Each takes one colour from `accent`.
    """
    spots = spots._replace(y=spots.y - lift * spots.scale)
    chosen = randoms.pick([*kinds.values()], "kind")
    for index, name in enumerate(kinds):
        own = spots.only(chosen == index)
        if not len(own.x):
            continue
        each = randoms.of(name, len(own.x))
        tall = own.scale * own.size * each.factor(spread, "size")
        wide = tall * each.between(1 - turned, 1, "turn") * np.where(each.chance(0.5, "way"), 1, -1)
        colors = colors_of(accent, each)
        for number, part in enumerate(catalog.read_data("props.yaml")[name]):
            _add_part(drawing, own, each.of(number), part, (wide, tall), colors, power)


def _add_part(
    drawing: Drawing,
    spots: Spots,
    randoms: Randoms,
    part: Part,
    scales: tuple[Array, Array],
    accents: Array,
    power: float,
) -> None:
    pieces = np.array(list(_pieces(part)), float)  # [piece, corner, x or y], in metres.
    count, color = len(pieces), part.get("color", "accent")
    colors = (accents if color == "accent" else colors_of(color, randoms)).repeat(count, axis=0)
    shown = randoms.chance(part.get("chance", 1), "shown").repeat(count)
    spots, each = spots.each(count), randoms.of("pieces", randoms.count * count)
    wide, tall = (scale.repeat(count) for scale in scales)
    corners: list[Point] = [
        (spots.x + np.tile(x, randoms.count) * wide, spots.y - np.tile(y, randoms.count) * tall)
        for x, y in pieces.transpose(1, 2, 0)
    ]
    if "lamps" in part:
        light = colors * (power * part["power"] * each.factor(0.5, "power") * tall)[:, None]
        drawing.lamps(spots, corners[0], light, opacity=shown, radius=(0.1 * tall, 0))
        return
    shade = part.get("shade", 0.05)
    top, foot = (drawing.paint(shade, colors * glow * power) for glow in part.get("glow", (0, 0)))
    top[:, 3] *= ALBEDO_SHARE
    foot[:, 3] *= ALBEDO_SHARE
    if "line" in part:
        start, end = np.broadcast_to(part["width"], 2) / 2
        drawing.strokes(
            spots,
            corners,
            top,
            foot=foot,
            radius=(start * tall, end * tall),
            soft=part.get("soft", 0) * tall,
            opacity=shown,
        )
        return
    fields = {"grain": (2 * tall, tall), "mottle": 0.4, "opacity": shown}
    if "windows" in part:
        fields |= {name: part.get(name, usual) for name, usual in CABIN_WINDOWS.items()}
        fields["grid"] = part["windows"]
        fields["window"] = (
            colors * (power * part["power"] * randoms.factor(0.5, "lit").repeat(count))[:, None]
        )
    drawing.quads(spots, corners, top, foot=foot, **fields)


def _pieces(part: Part) -> Iterator[list[tuple[float, float]]]:
    """The corners of each shape in a part."""
    times, step_x, step_y = part.get("repeat", (1, 0, 0))
    for turn in range(times):
        for piece in _outline(part):
            yield [(x + turn * step_x, y + turn * step_y) for x, y in piece]


def _outline(part: Part) -> list[list[tuple[float, float]]]:
    if "box" in part:
        left, foot, right, top = part["box"]
        return [[(left, top), (right, top), (right, foot), (left, foot)]]
    numbers = part.get("quad") or part.get("line") or part["lamps"]
    points = list(zip(numbers[::2], numbers[1::2], strict=True))
    if "quad" in part:
        return [points]
    if "steps" in part:
        points = _divided(points, part)
    if "lamps" in part:
        return [[point] for point in points]
    if "to" in part:  # Stays to one point, or hangers down to one height.
        to = part["to"]
        return [[(x, y), (to[0], to[1]) if isinstance(to, list) else (x, to)] for x, y in points]
    return [list(ends) for ends in pairwise(points)]


def _divided(points: list[tuple[float, float]], part: Part) -> list[tuple[float, float]]:
    """Points round a `circle` about the first, or along a cable between two that may `sag`."""
    shares = [step / part["steps"] for step in range(part["steps"] + 1)]
    (x, y), (to_x, to_y) = points[0], points[-1]
    if radius := part.get("circle"):
        return [(x + radius * a, y + radius * b) for a, b in (direction(360 * s) for s in shares)]
    sag = 4 * part.get("sag", 0)
    return [(x + (to_x - x) * s, y + (to_y - y) * s - sag * s * (1 - s)) for s in shares]

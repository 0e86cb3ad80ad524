"""Boats, people, bridges and other things that `catalog/props.yaml` describes part by part.

A *part* is one entry in that file. It makes one or more *pieces*, each of which is one shape.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from fireworks_render import catalog
from fireworks_render.kernels.arithmetic import direction
from fireworks_render.scenery.builders.lamps import LampMix, lamp_colors
from fireworks_render.scenery.profiles import Array
from fireworks_render.scenery.randoms import Randoms
from fireworks_render.scenery.shapes import ALBEDO, Drawing, Spots

PropPart = Mapping[str, Any]
Corners = list[tuple[float, float]]  # Metres to the right of a prop's spot, and above it.

DEFAULT_ACCENT: LampMix = {"warm": 5, "white": 2, "cool": 3, "violet": 2, "blue": 2, "pink": 0.5}
DEFAULT_SHADE = 0.05
DEFAULT_WINDOWS = {"pane": (0.7, 0.45), "run": 2, "lit": 3}
ALBEDO_SHARE = 0.3  # Props stand between the camera and the bursts, so they stay dark.
LAMP_RADIUS = 0.1  # Metres
POWER_SPREAD = 0.5  # The standard deviation of a random factor on lamps and windows.
MOTTLE = 0.4


class Props(NamedTuple):
    """Some props of one kind."""

    spots: Spots
    x_scale: Array  # Units per metre. It is negative for a prop that faces left.
    y_scale: Array
    accent: Array  # The linear colour of the parts that name no colour.
    power: float  # A factor on its lamps.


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
    accent: LampMix = DEFAULT_ACCENT,
) -> None:
    """Put one of the `kinds`, chosen by their weights, `lift` metres above each spot.

    A prop that faces away looks narrower, by a share of at most `turned`. `spread` varies the
    sizes, and `power` is a factor on the lamps. Each prop takes one colour from `accent`.
    """
    spots = spots._replace(y=spots.y - lift * spots.scale)
    kind_indices = randoms.pick([*kinds.values()], "kind")
    for index, kind in enumerate(kinds):
        kind_spots = spots.only(kind_indices == index)
        if not len(kind_spots.x):
            continue
        prop_randoms = randoms.of(kind, len(kind_spots.x))
        y_scale = kind_spots.in_units(1) * prop_randoms.factor(spread, "size")
        x_scale = y_scale * prop_randoms.between(1 - turned, 1, "turn") * prop_randoms.sign("way")
        group = Props(kind_spots, x_scale, y_scale, lamp_colors(accent, prop_randoms), power)
        for number, part in enumerate(catalog.read_data("props.yaml")[kind]):
            _add_part(drawing, group, prop_randoms.of(number), part)


def _add_part(drawing: Drawing, group: Props, randoms: Randoms, part: PropPart) -> None:
    pieces = np.array(list(_pieces(part)), float)  # [piece, corner, x or y]
    piece_count = len(pieces)

    # These arrays have one value for each piece of each prop.
    spots = group.spots.repeated(piece_count)
    x_scale = group.x_scale.repeat(piece_count)
    scale = group.y_scale.repeat(piece_count)
    prop_colors = lamp_colors(part["color"], randoms) if "color" in part else group.accent
    colors = prop_colors.repeat(piece_count, axis=0)
    shown = randoms.chance(part.get("chance", 1), "shown").repeat(piece_count)
    corners = []
    for corner_x, corner_y in pieces.transpose(1, 2, 0):  # This gives one corner of all pieces.
        x = spots.x + np.tile(corner_x, randoms.count) * x_scale
        y = spots.y - np.tile(corner_y, randoms.count) * scale
        corners.append((x, y))

    if "lamps" in part:
        variation = randoms.of("pieces", len(spots.x)).factor(POWER_SPREAD, "power")
        light = colors * (group.power * part["power"] * variation * scale)[:, None]
        drawing.lamps(spots, corners[0], light, opacity=shown, radius=(LAMP_RADIUS * scale, 0))
        return

    def paint(glow: float) -> Array:
        surface = drawing.paint(part.get("shade", DEFAULT_SHADE), colors * glow * group.power)
        surface[:, ALBEDO] *= ALBEDO_SHARE
        return surface

    top_glow, foot_glow = part.get("glow", (0, 0))
    top = paint(top_glow)
    foot = paint(foot_glow)
    if "line" in part:
        # The width is one number, or one for each end.
        start_radius, end_radius = np.broadcast_to(part["width"], 2) / 2
        drawing.strokes(
            spots,
            corners,
            top,
            foot=foot,
            radius=(start_radius * scale, end_radius * scale),
            soft=part.get("soft", 0) * scale,
            opacity=shown,
        )
        return

    fields = {"grain": (2 * scale, scale), "mottle": MOTTLE, "opacity": shown}
    if "windows" in part:
        variation = randoms.factor(POWER_SPREAD, "lit").repeat(piece_count)
        fields |= {name: part.get(name, default) for name, default in DEFAULT_WINDOWS.items()}
        fields["grid"] = part["windows"]
        fields["window"] = colors * (group.power * part["power"] * variation)[:, None]
    drawing.quads(spots, corners, top, foot=foot, **fields)


def _pieces(part: PropPart) -> Iterator[Corners]:
    """Yield the corners of each piece of a part, with its repeats."""
    copy_count, step_x, step_y = part.get("repeat", (1, 0, 0))
    for copy in range(copy_count):
        for piece in _unrepeated_pieces(part):
            yield [(x + copy * step_x, y + copy * step_y) for x, y in piece]


def _unrepeated_pieces(part: PropPart) -> list[Corners]:
    if "box" in part:
        left, foot, right, top = part["box"]
        return [[(left, top), (right, top), (right, foot), (left, foot)]]
    # The coordinates are one flat list: x, y, x, y and so on.
    numbers = part.get("quad") or part.get("line") or part["lamps"]
    points = list(zip(numbers[::2], numbers[1::2], strict=True))
    if "quad" in part:
        return [points]
    if "circle" in part:
        points = _around_circle(points[0], part["circle"], part["steps"])
    elif "steps" in part:
        points = _along_cable(points[0], points[-1], part.get("sag", 0), part["steps"])
    if "lamps" in part:
        return [[point] for point in points]
    target = part.get("to")
    if isinstance(target, list):  # The cables of a stayed bridge meet at one point.
        return [[point, (target[0], target[1])] for point in points]
    if target is not None:  # The hangers of a suspension bridge go down to one height.
        return [[(x, y), (x, target)] for x, y in points]
    return [list(ends) for ends in pairwise(points)]


def _around_circle(center: tuple[float, float], radius: float, steps: int) -> Corners:
    center_x, center_y = center
    directions = (direction(360 * (step / steps)) for step in range(steps + 1))
    return [(center_x + radius * x, center_y + radius * y) for x, y in directions]


def _along_cable(
    start: tuple[float, float], end: tuple[float, float], sag: float, steps: int
) -> Corners:
    """Return points on a parabola whose middle hangs `sag` metres below the straight line."""
    start_x, start_y = start
    end_x, end_y = end
    points = []
    for step in range(steps + 1):
        share = step / steps
        x = start_x + (end_x - start_x) * share
        drop = 4 * sag * share * (1 - share)  # This equals `sag` where the share is a half.
        y = start_y + (end_y - start_y) * share - drop
        points.append((x, y))
    return points

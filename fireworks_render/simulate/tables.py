"""Rigs to table rows. An effect is only ever parameters; no kernel knows one by name."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from fireworks_render.scene import Emitter, Range, Scene, SpriteSheet
from fireworks_render.scene.values import ZERO, exactly
from fireworks_render.show.rigs import Rig, Train
from fireworks_render.show.sky import Sky
from fireworks_render.simulate import records
from fireworks_render.simulate.curves import look_table, sampled, stop_channels
from fireworks_render.simulate.records import Records

Row = dict[str, Any]

PATTERN_SAMPLES = 512  # Points of a pattern that a stream, or a burst of any size, picks from.


class Growing:
    """An array that rows are appended to."""

    def __init__(self, dtype: np.dtype[Any], *row_shape: int) -> None:
        self.array: Records = np.zeros((16, *row_shape), dtype)
        self.count = 0

    def take(self, rows: int) -> int:
        """Make room for more rows, zeroed, and return the index of the first."""
        first, self.count = self.count, self.count + rows
        if self.count > len(self.array):
            larger = np.zeros((2 * self.count, *self.array.shape[1:]), self.array.dtype)
            larger[:first] = self.array[:first]
            self.array = larger
        return first

    def extend(self, rows: Any) -> int:
        first = self.take(len(rows))
        self.array[first : self.count] = rows
        return first


class EmitterTables:
    """The rows of every rig that has been fired so far."""

    def __init__(self, scene: Scene, sky: Sky) -> None:
        self._scene, self._sky = scene, sky
        self._rows_of: dict[Rig, range] = {}
        self.emitters = Growing(records.EMITTER)
        self.looks = Growing(records.LOOK, records.CURVE_STEPS + 1)
        self.links = Growing(records.LINK)
        self.colors = Growing(records.COLOR)
        self.pattern_points = Growing(records.OFFSET)
        # Each sprite with its largest size in units, and whether it is already premultiplied.
        self.sheets: list[tuple[SpriteSheet, float, bool]] = []
        self.most_trail_points = 0
        self.most_firings = 0
        self.has_paint = False  # Whether any particle blends in a way that depends on order.

    def rows(self, rig: Rig, *, aimed: bool = False) -> range:
        """The emitter rows of a rig's trains. The first of an aimed rig flies to targets."""
        if rig not in self._rows_of:
            first = self.emitters.take(len(rig.trains))
            self.looks.take(len(rig.trains))
            self._rows_of[rig] = range(first, first + len(rig.trains))
            for part, train in enumerate(rig.trains):
                self._write(first + part, train, {"part": part, "aimed": aimed and part == 0})
        return self._rows_of[rig]

    def _write(self, index: int, train: Train, row: Row) -> None:
        effect = train.emitter
        row |= _emission(train) | self._birth(train) | self._motion(effect)
        row |= self._appearance(train) | _trail(train) | self._links(train)
        if row["aimed"]:
            row["reach"] = math.inf  # It is held for as long as its shot says.
        fields = records.EMITTER.names or ()
        self.emitters.array[index] = tuple(_cell(name, row.get(name)) for name in fields)
        is_lit = effect.blend == "add" and train.role == "particle"
        self.looks.array[index] = look_table(effect, self._scene.look.exposure if is_lit else 1)
        self.most_trail_points = max(self.most_trail_points, row.get("trail_points", 0))
        self.most_firings = max(self.most_firings, row["most_firings"])
        self.has_paint |= effect.blend != "add"

    def _birth(self, train: Train) -> Row:
        effect = train.emitter
        row: Row = {
            "shape": records.SHAPES.index(effect.shape),
            "spread": records.SPREADS.index("pattern" if effect.pattern else effect.spread),
            "has_angle": effect.angle is not None,
            "angle": effect.angle or exactly(90),
            "tilt": effect.tilt or ZERO,
            "box_x": effect.box.x,
            "box_y": effect.box.y,
            "velocity_x": effect.velocity.x,
            "velocity_y": effect.velocity.y,
        }
        if effect.pattern:
            from fireworks_render.media.outlines import pattern_points

            is_fixed = train.count.low == train.count.high > 1
            count = round(train.count.high) if is_fixed else PATTERN_SAMPLES
            points = pattern_points(effect.pattern, count).view(records.OFFSET)[:, 0]
            row |= {"first_point": self.pattern_points.extend(points), "point_count": count}
        return row | _same(effect, "radius cone_angle speed speed_jitter life")

    def _motion(self, effect: Emitter) -> Row:
        row = _same(effect, "drag thrust wander rotation spin flutter")
        row |= {"gravity_x": effect.gravity.x, "gravity_y": effect.gravity.y}
        row["local"] = effect.space == "local"
        if effect.noise and effect.noise.strength:
            row |= _same(effect.noise, "strength frequency scroll octaves", prefix="noise_")
        if effect.floor:
            row |= _same(effect.floor, "bounce friction life_loss")
            row |= {"has_floor": True, "floor_y": effect.floor.y * self._sky.height}
        return row

    def _appearance(self, train: Train) -> Row:
        effect, color = train.emitter, train.color
        row = _same(effect, "size brightness hue_jitter twinkle strobe strobe_from")
        row |= {
            "end_size": effect.end_size,
            "color_mode": records.COLOR_MODES.index(color.mode if color else "inherit"),
            "blend": records.BLENDS.index(effect.blend),
            "layer": train.layer,
            "core_at_birth": effect.core_at == "birth",
            "sheet_cells": 1,
        }
        if color and color.colors:
            first = self.colors.extend([tuple(shade) for shade in color.colors])
            row |= {"first_color": first, "color_count": len(color.colors)}
        if effect.core_color:
            core = zip(["r", "g", "b", "own"], stop_channels(effect.core_color), strict=False)
            row |= {f"core_{name}": value for name, value in core} | {"has_core": True}
        if effect.outline:
            row |= _same(effect.outline.color, "r g b a", prefix="outline_")
            row["outline_width"] = effect.outline.width
        if isinstance(sheet := effect.sprite, SpriteSheet):
            growth = max(value for _, value in effect.size_curve or ((0, 1),))
            largest = max(effect.size.high * growth, (effect.end_size or ZERO).high)
            self.sheets.append((sheet, largest, effect.blend == "premultiplied"))
            row |= _same(sheet, "fps loop", prefix="sheet_")
            row |= {"sheet": len(self.sheets) - 1, "sheet_cells": sheet.columns * sheet.rows}
        sprite = "sheet" if isinstance(effect.sprite, SpriteSheet) else effect.sprite
        row["sprite"] = records.SPRITES.index(sprite if train.role == "particle" else train.role)
        return row

    def _links(self, train: Train) -> Row:
        links, most_firings = [], 0
        for purpose, link in enumerate(train.links):
            child, in_flight = link.child, link.share is None
            share = records.IN_FLIGHT if in_flight else link.share
            settings = (share, child.rate or 1, child.chance, child.inherit_velocity)
            for row in self.rows(link.rig):
                links.append((*settings, row, purpose, sampled(child.rate_curve)))
                most_firings += math.ceil(child.rate * self._scene.dt) + 1 if in_flight else 1
        first = self.links.extend(links) if links else 0
        return {"first_link": first, "end_link": first + len(links), "most_firings": most_firings}


def _emission(train: Train) -> Row:
    row = _same(train, "count rate delay emit_for restart reach")
    row["lasts"] = train.delay.high + train.emit_for
    if orbit := train.emitter.orbit:
        row |= _same(orbit, "radius speed", prefix="orbit_") | {"orbits": True}
    return row


def _trail(train: Train) -> Row:
    row = _same(train, "fade_length lingers")
    if history := train.history:
        row |= _same(history, "length points width", prefix="trail_")
        row |= {"trail": records.STROKES.index(history.stroke), "trail_gap": history.min_distance}
        if history.tint:
            row |= _same(history.tint, "r g b", prefix="tint_") | {"has_tint": True}
    return row


def _same(model: object, names: str, prefix: str = "") -> Row:
    """The fields that a row takes from a model as they are."""
    return {prefix + name: getattr(model, name) for name in names.split()}


_RANGE_PURPOSES = {name: purpose for purpose, name in enumerate(records.RANGE_NAMES.split())}


def _cell(name: str, value: Any) -> Any:
    if name not in _RANGE_PURPOSES:
        return value or 0
    span: Range = value or ZERO
    return span.low, span.high - span.low, _RANGE_PURPOSES[name], span.per_shot

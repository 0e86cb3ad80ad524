"""Rigs to table rows. An effect is only ever parameters; no kernel knows one by name."""

from __future__ import annotations

import math
from typing import Any

from fireworks_render.scene import Emitter, Range, Scene, SpriteSheet
from fireworks_render.scene.values import ZERO, exactly
from fireworks_render.show.rigs import Rig, Train
from fireworks_render.show.sky import Sky
from fireworks_render.simulate import records
from fireworks_render.simulate.curves import look_table, sampled, stop_channels
from fireworks_render.simulate.rows import Growing, as_record

Row = dict[str, Any]

PATTERN_SAMPLES = 512  # Points of a path that a stream, or a burst of any size, picks from.
UPWARD = exactly(90)


class EmitterTables:
    """The rows of every rig that has been fired so far."""

    def __init__(self, scene: Scene, sky: Sky) -> None:
        self._scene, self._sky = scene, sky
        self._rows_of: dict[tuple[Rig, bool], range] = {}
        self.emitters = Growing(records.EMITTER)
        self.looks = Growing(records.LOOK, records.CURVE_STEPS + 1)
        self.links = Growing(records.LINK)
        self.colors = Growing(records.COLOR)
        self.pattern_points = Growing(records.OFFSET)
        # Each sprite with its largest size in units, and whether it is already premultiplied.
        self.sheets: list[tuple[SpriteSheet, float, bool]] = []
        self.most_firings = 0
        self.has_paint = False  # Whether any particle blends in a way that depends on order.

    def rows(self, rig: Rig, *, aimed: bool = False) -> range:
        """The emitter rows of a rig's trains. The first of an aimed rig flies to targets."""
        if (rig, aimed) not in self._rows_of:
            first = self.emitters.take(len(rig.trains))
            self.looks.take(len(rig.trains))
            self._rows_of[rig, aimed] = range(first, first + len(rig.trains))
            for part, train in enumerate(rig.trains):
                self._write(first + part, train, {"part": part, "aimed": aimed and part == 0})
        return self._rows_of[rig, aimed]

    def _write(self, index: int, train: Train, row: Row) -> None:
        effect = train.emitter
        row |= _emission(train) | _birth(effect) | self._pattern(train)
        row |= _motion(effect, self._sky) | _appearance(train) | self._color(train)
        row |= self._sheet(effect) | _trail(train) | self._links(train)
        if row["aimed"]:
            row["reach"] = math.inf  # It is held for as long as its shot says.
        for purpose, name in enumerate(records.RANGE_NAMES.split()):
            span: Range = row.get(name) or ZERO
            row[name] = (span.low, span.high - span.low, purpose, span.per_shot)
        self.emitters.array[index] = as_record(records.EMITTER, **row)
        self.looks.array[index] = look_table(effect, _gain(train, self._scene.look.exposure))
        self.most_firings = max(self.most_firings, row["most_firings"])
        self.has_paint |= effect.blend != "add"

    def _pattern(self, train: Train) -> Row:
        pattern = train.emitter.pattern
        if not pattern:
            return {}
        from fireworks_render.media.outlines import pattern_points  # It loads an SVG parser.

        if not isinstance(pattern, str):
            count = len(pattern)
        elif train.count.low == train.count.high > 1:
            count = round(train.count.high)
        else:
            count = PATTERN_SAMPLES
        points = pattern_points(pattern, count).view(records.OFFSET)[:, 0]
        return {"first_point": self.pattern_points.extend(points), "point_count": count}

    def _color(self, train: Train) -> Row:
        if not train.color:
            return {"color_mode": records.INHERIT}
        colors = [tuple(color) for color in train.color.colors]
        return {
            "color_mode": records.COLOR_MODES.index(train.color.mode),
            "first_color": self.colors.extend(colors),
            "color_count": len(colors),
        }

    def _sheet(self, effect: Emitter) -> Row:
        if not isinstance(sprite := effect.sprite, SpriteSheet):
            return {"sheet_cells": 1}
        growth = max(value for _, value in effect.size_curve or ((0, 1),))
        largest = max(effect.size.high * growth, (effect.end_size or ZERO).high)
        sheet = (sprite, largest, effect.blend == "premultiplied")
        if sheet not in self.sheets:  # Each colour of an effect is a rig, with the same picture.
            self.sheets.append(sheet)
        return {
            "sheet": self.sheets.index(sheet),
            "sheet_cells": sprite.columns * sprite.rows,
            "sheet_fps": sprite.fps,
            "sheet_loop": sprite.loop,
        }

    def _links(self, train: Train) -> Row:
        """A link's record fires one train, so a child with several has a record for each."""
        links, most_firings = [], 0
        for purpose, link in enumerate(train.links):
            in_flight = link.share is None
            for emitter in self.rows(link.rig):
                record = as_record(
                    records.LINK,
                    share=records.IN_FLIGHT if in_flight else link.share,
                    rate=link.rate or 1,
                    rate_curve=sampled(link.rate_curve),
                    chance=link.chance,
                    inherit=link.inherit_velocity,
                    emitter=emitter,
                    purpose=purpose,
                )
                links.append(record)
                most_firings += math.ceil(link.rate * self._scene.dt) + 1
        first = self.links.extend(links)
        return {"first_link": first, "end_link": first + len(links), "most_firings": most_firings}


def _gain(train: Train, exposure: float) -> float:
    """Exposure scales light and leaves paint alone."""
    if train.role == "smoke":
        return 1.0
    # Screened colours are display values, which go as the root of light.
    return {"add": exposure, "screen": math.sqrt(exposure)}.get(train.emitter.blend, 1.0)


def _emission(train: Train) -> Row:
    row: Row = {
        "count": train.count,
        "rate": train.rate,
        "delay": train.delay,
        "emit_for": train.emit_for,
        "restart": train.restart,
        "reach": train.reach,
        "lasts": train.delay.high + train.emit_for,
    }
    if orbit := train.emitter.orbit:
        row |= {"orbits": True, "orbit_radius": orbit.radius, "orbit_speed": orbit.speed}
    return row


def _birth(effect: Emitter) -> Row:
    return {
        "shape": records.SHAPES.index(effect.shape),
        "radius": effect.radius,
        "box_x": effect.box.x,
        "box_y": effect.box.y,
        "cone_angle": effect.cone_angle,
        "has_angle": effect.angle is not None,
        "angle": effect.angle or UPWARD,
        "spread": records.SPREADS.index("pattern" if effect.pattern else effect.spread),
        "tilt": effect.tilt,
        "speed": effect.speed,
        "speed_jitter": effect.speed_jitter,
        "velocity_x": effect.velocity.x,
        "velocity_y": effect.velocity.y,
        "life": effect.life,
    }


def _motion(effect: Emitter, sky: Sky) -> Row:
    row: Row = {
        "gravity_x": effect.gravity.x,
        "gravity_y": effect.gravity.y,
        "drag": effect.drag,
        "thrust": effect.thrust,
        "wander": effect.wander,
        "local": effect.space == "local",
        "rotation": effect.rotation,
        "spin": effect.spin,
        "flutter": effect.flutter,
    }
    if (noise := effect.noise) and noise.strength:
        row |= {"noise_strength": noise.strength, "noise_frequency": noise.frequency}
        row |= {"noise_scroll": noise.scroll, "noise_octaves": noise.octaves}
    if floor := effect.floor:
        row |= {"has_floor": True, "floor_y": floor.y * sky.height, "bounce": floor.bounce}
        row |= {"friction": floor.friction, "life_loss": floor.life_loss}
    return row


def _appearance(train: Train) -> Row:
    effect = train.emitter
    sprite = "sheet" if isinstance(effect.sprite, SpriteSheet) else effect.sprite
    row: Row = {
        "sprite": records.SPRITES.index(sprite if train.role == "particle" else train.role),
        "blend": records.BLENDS.index(effect.blend),
        "layer": train.layer,
        "size": effect.size,
        "end_size": effect.end_size,
        "brightness": effect.brightness,
        "hue_jitter": effect.hue_jitter,
        "twinkle": effect.twinkle,
        "strobe": effect.strobe,
        "strobe_from": effect.strobe_from,
        "core_at_birth": effect.core_at == "birth",
    }
    if effect.core_color:
        red, green, blue, own, _ = stop_channels(effect.core_color)
        row |= {"has_core": True, "core_r": red, "core_g": green, "core_b": blue, "core_own": own}
    if outline := effect.outline:
        red, green, blue, alpha = outline.color
        row |= {"outline_r": red, "outline_g": green, "outline_b": blue, "outline_a": alpha}
        row["outline_width"] = outline.width
    return row


def _trail(train: Train) -> Row:
    row: Row = {"fade_length": train.fade_length, "lingers": train.lingers}
    if history := train.history:
        row |= {
            "trail": records.STROKES.index(history.stroke),
            "trail_length": history.length,
            "trail_points": history.points,
            "trail_width": history.width,
            "trail_gap": history.min_distance,
        }
        if tint := history.tint:
            row |= {"has_tint": True, "tint_r": tint.r, "tint_g": tint.g, "tint_b": tint.b}
    return row

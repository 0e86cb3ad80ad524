"""The tables of numbers that describe effects to the kernels. No kernel knows an effect by name."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

from fireworks_render.scene import Emitter, Range, Scene, SpriteSheet
from fireworks_render.scene.values import ZERO, exactly
from fireworks_render.show.sky import Sky
from fireworks_render.show.systems.particle_system import Emission, ParticleSystem
from fireworks_render.simulate import records
from fireworks_render.simulate.curves import CONSTANT_ONE, look_table, sampled, stop_channels
from fireworks_render.simulate.random_purposes import RANGES
from fireworks_render.simulate.record_arrays import GrowingArray, as_record

EmitterFields = dict[str, Any]  # Some fields of a `records.EMITTER`, by name.

PATTERN_SAMPLES = 512  # A pattern gets this many points if the number of stars varies.
UPWARD = exactly(90)


class SpriteUse(NamedTuple):
    """A picture that an effect uses as its sprite."""

    sheet: SpriteSheet
    largest_size: float  # Units.
    is_premultiplied: bool


class EmitterTables:
    """The table rows of every particle system that has been fired so far.

    A system is what one effect emits. It has one row of `emitters` for each of its emissions.
    """

    def __init__(self, scene: Scene, sky: Sky) -> None:
        self._scene = scene
        self._sky = sky
        self._rows_of: dict[tuple[ParticleSystem, bool], range] = {}
        self.emitters = GrowingArray(records.EMITTER)
        self.looks = GrowingArray(records.LOOK, records.CURVE_STEPS + 1)
        self.links = GrowingArray(records.LINK)
        self.colors = GrowingArray(records.COLOR)
        self.pattern_points = GrowingArray(records.OFFSET)
        self.sheets: list[SpriteUse] = []
        self.most_firings = 0  # No particle can fire more children than this in one step.
        self.has_smoke = False
        self.has_paint = False  # Paint is any blend except `add`, and must be drawn in order.

    def rows(self, system: ParticleSystem, *, aimed: bool = False) -> range:
        """Return the emitter rows of a system, and write them if they are new.

        If the system is `aimed`, the particles of its first emission fly to a figure's targets.
        """
        if (system, aimed) not in self._rows_of:
            first = self.emitters.add_blank(len(system.emissions))
            self.looks.add_blank(len(system.emissions))
            self._rows_of[system, aimed] = range(first, first + len(system.emissions))
            for part, emission in enumerate(system.emissions):
                self._write(first + part, emission, part=part, aimed=aimed and part == 0)
        return self._rows_of[system, aimed]

    def _write(self, index: int, emission: Emission, *, part: int, aimed: bool) -> None:
        effect = emission.emitter
        row: EmitterFields = {"part": part, "aimed": aimed}
        row |= _timing(emission) | _birth(effect) | self._pattern(emission)
        row |= _motion(effect, self._sky) | _appearance(emission) | self._color(emission)
        row |= self._sheet(effect) | _trail(emission) | self._links(emission)
        if aimed:
            row["reach"] = math.inf  # Only the shot knows how long these particles are held.
        for name, purpose in RANGES.items():
            bounds: Range = row.get(name) or ZERO
            row[name] = (bounds.low, bounds.high - bounds.low, purpose, bounds.per_shot)
        self.emitters.array[index] = as_record(records.EMITTER, **row)
        self.looks.array[index] = look_table(effect, _gain(emission, self._scene.look.exposure))
        self.most_firings = max(self.most_firings, row["most_firings"])
        self.has_smoke |= emission.is_smoke
        self.has_paint |= effect.blend != "add"

    def _pattern(self, emission: Emission) -> EmitterFields:
        pattern = emission.emitter.pattern
        if not pattern:
            return {}
        from fireworks_render.media.outlines import pattern_points  # It loads an SVG parser.

        if not isinstance(pattern, str):  # The pattern is a list of points.
            count = len(pattern)
        elif emission.count.low == emission.count.high > 1:  # Each star gets its own point.
            count = round(emission.count.high)
        else:
            count = PATTERN_SAMPLES
        points = pattern_points(pattern, count).view(records.OFFSET)[:, 0]
        return {"first_point": self.pattern_points.extend(points), "point_count": count}

    def _color(self, emission: Emission) -> EmitterFields:
        if not emission.color:
            return {"color_mode": records.INHERIT}
        colors = [tuple(color) for color in emission.color.colors]
        return {
            "color_mode": records.COLOR_MODES.index(emission.color.mode),
            "first_color": self.colors.extend(colors),
            "color_count": len(colors),
        }

    def _sheet(self, effect: Emitter) -> EmitterFields:
        sprite = effect.picture
        if not sprite:
            return {"sheet_cells": 1}
        peak_size_factor = max(value for _, value in effect.size_curve or CONSTANT_ONE)
        largest_size = max(effect.size.high * peak_size_factor, (effect.end_size or ZERO).high)
        sheet = SpriteUse(sprite, largest_size, is_premultiplied=effect.blend == "premultiplied")
        if sheet not in self.sheets:  # Variants of an effect in other colours share one picture.
            self.sheets.append(sheet)
        return {
            "sheet": self.sheets.index(sheet),
            "sheet_cells": sprite.columns * sprite.rows,
            "sheet_fps": sprite.fps,
            "sheet_loop": sprite.loop,
        }

    def _links(self, emission: Emission) -> EmitterFields:
        """Write the links to an emission's children. Each emission of a child needs one link."""
        links = []
        most_firings = 0
        # A link's index is also its `purpose`, which gives it its own random numbers.
        for purpose, link in enumerate(emission.links):
            in_flight = link.life_share is None
            for emitter in self.rows(link.system):
                record = as_record(
                    records.LINK,
                    life_share=records.IN_FLIGHT if in_flight else link.life_share,
                    rate=link.rate or 1,  # Kernels divide by this, even if the link fires once.
                    rate_curve=sampled(link.rate_curve),
                    chance=link.chance,
                    parent_share=link.parent_share,
                    inherit_velocity=link.inherit_velocity,
                    emitter=emitter,
                    purpose=purpose,
                )
                links.append(record)
                most_firings += math.ceil(link.rate * self._scene.dt) + 1
        first = self.links.extend(links)
        return {"first_link": first, "end_link": first + len(links), "most_firings": most_firings}


def _gain(emission: Emission, exposure: float) -> float:
    """Return the factor on brightness. Exposure changes light, but not paint or smoke."""
    if emission.is_smoke:
        return 1.0
    if emission.emitter.blend == "add":
        return exposure
    if emission.emitter.blend == "screen":
        # Screened colours are display values, which grow as the square root of light.
        return math.sqrt(exposure)
    return 1.0


def _timing(emission: Emission) -> EmitterFields:
    row: EmitterFields = {
        "count": emission.count,
        "rate": emission.rate,
        "delay": emission.delay,
        "emit_for": emission.emit_for,
        "restart": emission.restart,
        "reach": emission.reach,
        "lasts": emission.delay.high + emission.emit_for,
    }
    if orbit := emission.emitter.orbit:
        row |= {"orbits": True, "orbit_radius": orbit.radius, "orbit_speed": orbit.speed}
    return row


def _birth(effect: Emitter) -> EmitterFields:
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
        "thin_below": effect.thin_below,
        "speed_jitter": effect.speed_jitter,
        "lopsided": ZERO if effect.pattern else effect.lopsided,
        "missing": ZERO if effect.pattern else effect.missing,
        "velocity_x": effect.velocity.x,
        "velocity_y": effect.velocity.y,
        "life": effect.life,
    }


def _motion(effect: Emitter, sky: Sky) -> EmitterFields:
    row: EmitterFields = {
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
    noise = effect.noise
    if noise and noise.strength:
        row |= {"noise_strength": noise.strength, "noise_frequency": noise.frequency}
        row |= {"noise_scroll": noise.scroll, "noise_octaves": noise.octaves}
    if floor := effect.floor:
        row |= {"has_floor": True, "floor_y": sky.y(floor.y), "bounce": floor.bounce}
        row |= {"friction": floor.friction, "life_loss": floor.life_loss}
    return row


def _appearance(emission: Emission) -> EmitterFields:
    effect = emission.emitter
    if emission.role != "particle":  # A flash and the two kinds of smoke have their own sprites.
        sprite: str = emission.role
    elif effect.picture:
        sprite = "sheet"
    else:
        sprite = str(effect.sprite)
    row: EmitterFields = {
        "sprite": records.SPRITES.index(sprite),
        "blend": records.BLENDS.index(effect.blend),
        "layer": emission.layer,
        "size": effect.size,
        "end_size": effect.end_size,
        "brightness": effect.brightness,
        "size_jitter": effect.size_jitter,
        "halo": effect.halo,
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


def _trail(emission: Emission) -> EmitterFields:
    row: EmitterFields = {"fade_length": emission.fade_length, "lingers": emission.lingers}
    if history := emission.history:
        row |= {
            "trail": records.STROKES.index(history.stroke),
            "trail_length": history.length,
            "trail_points": history.points,
            "trail_width": history.width,
            "trail_taper": history.taper,
            "trail_gap": history.min_distance,
        }
        if tint := history.tint:
            row |= {"has_tint": True, "tint_r": tint.r, "tint_g": tint.g, "tint_b": tint.b}
    return row

"""The smoke that an effect leaves, made of the catalogue's `haze` and `smoke-*` parts."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace

from fireworks_render.scene import Emitter, Range, builtin_effect
from fireworks_render.scene.values import ZERO
from fireworks_render.show.systems.particle_system import ONCE, Emission, Link, ParticleSystem, Role

TRACK_RATE = 9.0  # Pieces a second.
FADING_SECONDS = 0.6  # Smoke fades for this long before its shot ends.
HAZE_RATE = 1.0  # Puffs a second.
# At `smoke: 1`, the shares of particles that leave a track and that leave haze. A small burst has
# larger shares, so that it still has so many tracks.
TRACKED_SHARE, HAZY_SHARE, FEWEST_TRACKS = 0.2, 0.025, 6
MOST_STARS = 400  # A larger burst leaves no more, which would only be a slow, even fog.
USUAL_STARS, USUAL_REACH = 200, 360.0  # The shell for which the parts' sizes are written; units.
PLUME_SIZE = 2.0  # A mortar's plume is for a charge far smaller than a shell.
SMALLEST_CLOUD = 40  # Stars' worth of smoke.


def smoke_in_flight(effect: Emitter, layer: int) -> Iterator[Link]:
    """What its particles leave behind them."""
    amount = effect.smoke * MOST_STARS / max(effect.burst.high, MOST_STARS)
    tracked = max(TRACKED_SHARE, FEWEST_TRACKS / effect.burst.high if effect.burst.high else 0)
    kinds: tuple[tuple[str, Role, float, float, float], ...] = (
        ("smoke-track", "track", TRACK_RATE, tracked * amount, 1.0),
        ("haze", "puff", HAZE_RATE, HAZY_SHARE * amount, 0.04),
    )
    for name, role, rate, share, inherited in kinds:
        # Once every particle leaves some, more smoke is thicker smoke.
        part = _part(name, density=math.sqrt(max(share, 1)))
        system = ParticleSystem(part, (_emission(part, layer, role),))
        yield Link(system, None, rate, inherit_velocity=inherited, parents=min(share, 1))


def smoke_of_burst(burst: Emission) -> Iterator[Emission]:
    """A plume, or a puff at the break and for a shell a thin cloud as wide as it is."""
    effect = burst.emitter
    stars = burst.count.high * effect.smoke
    size = math.sqrt(math.sqrt(min(stars / USUAL_STARS, 16)))
    parts = [_part("smoke-puff", size=size)]
    if effect.angle is not None or effect.shape == "cone":  # It is fired from a tube.
        parts = [_part("smoke-plume", size=size * PLUME_SIZE)]
    elif stars >= SMALLEST_CLOUD:
        reach = effect.speed.magnitude * min(effect.life.high, 1 / max(effect.drag.high, 1e-9))
        density = math.sqrt(min(stars / USUAL_STARS, 4))
        parts.append(_part("smoke-cloud", size=min(reach / USUAL_REACH, 2), density=density))
    for part in parts:
        smoke = _emission(part, burst.layer)
        yield replace(smoke, rate=burst.rate, emit_for=burst.emit_for, delay=burst.delay)


def launch_plume(layer: int) -> Emission:
    return _emission(builtin_effect("smoke-plume"), layer)


def _emission(part: Emitter, layer: int, role: Role = "puff") -> Emission:
    return Emission(part, part.burst, ZERO, ONCE, ZERO, part.color, layer, role=role)


def _part(name: str, *, size: float = 1.0, density: float = 1.0) -> Emitter:
    part = builtin_effect(name)
    return part.changed(
        size=_scaled(part.size, size),
        speed=_scaled(part.speed, size),
        brightness=_scaled(part.brightness, density),
    )


def _scaled(span: Range, factor: float) -> Range:
    return span._replace(low=span.low * factor, high=span.high * factor)

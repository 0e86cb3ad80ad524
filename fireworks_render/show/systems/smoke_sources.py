"""The smoke that an effect leaves, made of the catalogue's `haze` and `smoke-*` parts."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace

from fireworks_render.scene import Emitter, Range, builtin_effect
from fireworks_render.scene.values import ZERO
from fireworks_render.show.systems.particle_system import (
    ONCE,
    Emission,
    EmissionRole,
    Link,
    ParticleSystem,
)

TRACK_RATE = 9.0  # Pieces of a smoke track that a star leaves in a second.
HAZE_RATE = 1.0  # Puffs of haze that a star leaves in a second.
HAZE_INHERITED_VELOCITY = 0.04  # The share of its star's velocity that a puff of haze keeps.
FADING_SECONDS = 0.6  # Smoke fades for this long before its shot ends.

TRACKED_SHARE = 0.2  # The share of the particles that leave a track, at `smoke: 1`.
HAZY_SHARE = 0.025  # The share that leave haze.
FEWEST_TRACKS = 6  # A small burst has a larger share, so that it leaves this many tracks.
MOST_STARS = 400  # A larger burst leaves no more smoke, which would only be a slow, even fog.

# The catalogue's sizes are written for a shell with this many stars, and this radius in units.
USUAL_STARS = 200
USUAL_RADIUS = 360.0
PLUME_SIZE = 2.0  # A ground effect's plume is this many times the plume of a rocket's launch.
LEAST_DRAG = 1e-9  # This prevents a division by zero.
FEWEST_CLOUD_STARS = 40  # A burst with fewer stars than this leaves no cloud.
LARGEST_SCALE = 2  # No puff or cloud is more than this many times its usual size or density.


def smoke_in_flight(effect: Emitter, layer: int) -> Iterator[Link]:
    """Yield the tracks and the haze that an effect's particles leave behind them."""
    stars = effect.burst.high
    amount = effect.smoke * MOST_STARS / max(stars, MOST_STARS)
    tracked_share = max(TRACKED_SHARE, FEWEST_TRACKS / stars) if stars else TRACKED_SHARE
    track = _link_in_flight("smoke-track", "track", layer, tracked_share * amount)
    yield track._replace(rate=TRACK_RATE, inherit_velocity=1.0)
    haze = _link_in_flight("haze", "puff", layer, HAZY_SHARE * amount)
    yield haze._replace(rate=HAZE_RATE, inherit_velocity=HAZE_INHERITED_VELOCITY)


def _link_in_flight(name: str, role: EmissionRole, layer: int, share: float) -> Link:
    """Make `share` of the particles leave smoke. A share above 1 makes the smoke thicker."""
    part = _part(name, density=math.sqrt(max(share, 1)))
    system = ParticleSystem(part, (_emission(part, layer, role),))
    return Link(system, life_share=None, parent_share=min(share, 1))


def smoke_of_burst(burst: Emission) -> Iterator[Emission]:
    """Yield the smoke at a burst. A tube leaves a plume, and a shell leaves a puff and a cloud."""
    effect = burst.emitter
    stars = burst.count.high * effect.smoke
    # The size grows with the fourth root of the number of stars.
    size = min(math.sqrt(math.sqrt(stars / USUAL_STARS)), LARGEST_SCALE)
    parts = [_part("smoke-puff", size=size)]
    if effect.angle is not None or effect.shape == "cone":  # It is fired from a tube.
        parts = [_part("smoke-plume", size=size * PLUME_SIZE)]
    elif stars >= FEWEST_CLOUD_STARS:
        # Drag stops a star after the distance that it would fly in 1 / drag seconds.
        flight_seconds = min(effect.life.high, 1 / max(effect.drag.high, LEAST_DRAG))
        radius = effect.speed.magnitude * flight_seconds
        density = min(math.sqrt(stars / USUAL_STARS), LARGEST_SCALE)
        cloud_size = min(radius / USUAL_RADIUS, LARGEST_SCALE)
        parts.append(_part("smoke-cloud", size=cloud_size, density=density))
    for part in parts:
        smoke = _emission(part, burst.layer)
        yield replace(smoke, rate=burst.rate, emit_for=burst.emit_for, delay=burst.delay)


def launch_plume(layer: int) -> Emission:
    return _emission(builtin_effect("smoke-plume"), layer)


def _emission(part: Emitter, layer: int, role: EmissionRole = "puff") -> Emission:
    return Emission(
        part,
        count=part.burst,
        rate=ZERO,
        emit_for=ONCE,
        delay=ZERO,
        color=part.color,
        layer=layer,
        role=role,
    )


def _part(name: str, *, size: float = 1.0, density: float = 1.0) -> Emitter:
    part = builtin_effect(name)
    return part.changed(
        size=_scaled(part.size, size),
        speed=_scaled(part.speed, size),
        brightness=_scaled(part.brightness, density),
    )


def _scaled(span: Range, factor: float) -> Range:
    return span._replace(low=span.low * factor, high=span.high * factor)

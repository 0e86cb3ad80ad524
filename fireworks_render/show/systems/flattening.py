"""Turning effects into particle systems."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from fireworks_render.scene import (
    Child,
    ColorChoice,
    Emitter,
    Look,
    Orbit,
    Range,
    Rgba,
    Trails,
    builtin_effect,
)
from fireworks_render.scene.values import ONE, ZERO, exactly
from fireworks_render.show.systems.particle_system import ONCE, Emission, Link, ParticleSystem
from fireworks_render.show.systems.smoke_sources import (
    launch_plume,
    smoke_in_flight,
    smoke_of_burst,
)
from fireworks_render.show.systems.trail_modes import fade_length, trails_of

CHILD_EMIT_SECONDS = 1.0  # The default `emit_for` of a child. Nothing else would stop its stream.
CHILD_RATE = 30.0  # The default firings a second in flight, which is enough for an unbroken tail.
# The simulator rounds lives and rates to float32. This factor keeps the result under a cap.
ROUNDING_ROOM = 1 + 1e-6
FLOOR_SLACK = 1e-9  # This keeps a product such as 2.9999999999 from being rounded down to 2.
LIFE_SHARES = {"birth": 0.0, "death": 1.0, "flight": None}
WHITE = ColorChoice("one_of", (Rgba(1, 1, 1),))


class _Inherited(NamedTuple):
    """What a part or a child takes from the effect that contains it."""

    color: ColorChoice | None = None
    layer: int = 0
    delay: Range = ZERO
    is_child: bool = False


class Flattener:
    """Flattens effects for one scene's trails and look. Each effect is flattened once."""

    def __init__(self, trails: Trails, look: Look) -> None:
        self._trails = trails
        self._look = look
        self._systems: dict[tuple[Emitter, _Inherited], ParticleSystem] = {}
        self._rockets: dict[ParticleSystem, ParticleSystem] = {}
        self.fade_length = fade_length(trails.mode, trails.length)

    def flatten(
        self, effect: Emitter, color: ColorChoice | None = None, layer: int | None = None
    ) -> ParticleSystem:
        """Return an effect as a shot fires it, in another colour or layer if one is given."""
        if color is not None:
            effect = _changed(effect, color=color)
        if layer is not None:
            effect = _changed(effect, layer=layer)
        return self._system(effect, _Inherited())

    def flatten_rocket(self, tail: Emitter, layer: int | None) -> ParticleSystem:
        """Return the system of a rocket: its tail, and the plume of smoke from its launch."""
        system = self.flatten(tail, layer=layer)
        if system not in self._rockets:
            plume = (launch_plume(layer or 0),) if tail.smoke and self._look.smoke else ()
            self._rockets[system] = replace(system, emissions=system.emissions + plume)
        return self._rockets[system]

    def _system(self, effect: Emitter, inherited: _Inherited) -> ParticleSystem:
        if (effect, inherited) not in self._systems:
            # An emission's index seeds its sparks. Smoke comes last, so that it changes no index.
            emissions = sorted(
                self._emissions(effect, inherited), key=lambda emission: emission.is_smoke
            )
            self._systems[effect, inherited] = ParticleSystem(effect, tuple(emissions))
        return self._systems[effect, inherited]

    def _emissions(self, effect: Emitter, inherited: _Inherited) -> Iterator[Emission]:
        base_emission = _single_particle(effect, inherited)
        is_child = inherited.is_child
        own_emissions = _capped(_own_emissions(base_emission, is_child), effect.max_particles)
        if own_emissions:
            fade, history = trails_of(effect, self._trails, base_emission.layer, is_child=is_child)
            links = tuple(self._links(effect, base_emission.layer))
            for emission in own_emissions:
                yield replace(emission, fade_length=fade, history=history, links=links)
        elif effect.sound:
            yield replace(
                base_emission, count=ZERO
            )  # A sound needs an emission, even an empty one.
        if effect.flash and self._look.sky_flash:
            bursts_repeat = own_emissions and effect.burst_every and effect.burst.high
            timing = own_emissions[0] if bursts_repeat else base_emission  # Each burst has a flash.
            flash = _flash(effect.flash)
            yield replace(timing, emitter=flash, count=ONE, restart=False, role="flash")
        is_burst = own_emissions and effect.burst.high and not effect.restart
        if effect.smoke and self._look.smoke and is_burst:
            yield from smoke_of_burst(own_emissions[0])
        # Parts inherit a delay that is random for each shot, but not one for each particle.
        shared_delay = (
            base_emission.delay
            if base_emission.delay.per_shot
            else exactly(base_emission.delay.low)
        )
        passed_on = _Inherited(base_emission.color, base_emission.layer, shared_delay, is_child)
        for part in effect.parts:
            yield from self._emissions(_with_orbit(part, effect.orbit), passed_on)

    def _links(self, effect: Emitter, layer: int) -> Iterator[Link]:
        for child in effect.children:
            life_share = _share_of_life(child)
            child_effect, rate = _effect_and_rate(child)
            if life_share is not None or rate:
                system = self._system(child_effect, _Inherited(layer=layer, is_child=True))
                yield Link(
                    system, life_share, rate, child.rate_curve, child.chance, child.inherit_velocity
                )
        if effect.smoke and self._look.smoke:
            yield from smoke_in_flight(effect, layer)


@lru_cache(maxsize=1024)  # An emitter computes its hash once, so reusing a copy saves time.
def _changed(effect: Emitter, **changes: object) -> Emitter:
    return effect.changed(**changes)


def _with_orbit(part: Emitter, orbit: Orbit | None) -> Emitter:
    """Return the part with its effect's orbit, unless it has an orbit of its own."""
    return _changed(part, orbit=orbit) if orbit and not part.orbit else part


def _single_particle(effect: Emitter, inherited: _Inherited) -> Emission:
    """Return the simplest emission of an effect, with all that it inherits."""
    color = effect.color or inherited.color
    if color is None and not inherited.is_child:
        color = WHITE if effect.picture else ColorChoice("random")
    layer = inherited.layer if effect.layer is None else effect.layer
    inner = effect.delay
    outer = inherited.delay
    if inner.per_shot or inner.low == inner.high:
        # One random number for the whole shot serves both ranges, so they can be added.
        per_shot = inner.per_shot or outer.per_shot
        delay = Range(inner.low + outer.low, inner.high + outer.high, per_shot)
    else:
        # Each particle has a random delay, so only the fixed part of the outer delay is added.
        delay = Range(inner.low + outer.low, inner.high + outer.low)
    return Emission(
        effect, count=ONE, rate=ZERO, emit_for=ONCE, delay=delay, color=color, layer=layer
    )


def _share_of_life(child: Child) -> float | None:
    """Return the share of its parent's life at which a child fires, or None if it is continuous."""
    if isinstance(child.on, str):
        return LIFE_SHARES[child.on]
    return child.on


def _effect_and_rate(child: Child) -> tuple[Emitter, float]:
    """Return the effect that a child fires, and its firings a second if it fires in flight."""
    effect = child.effect
    if child.on != "flight":
        return effect, 0.0
    is_endless_stream = effect.rate.high and effect.emit_for is None
    if not is_endless_stream:
        return effect, CHILD_RATE if child.rate is None else child.rate
    # A stream follows its parent by firing one particle at a time.
    rate = (effect.rate.low + effect.rate.high) / 2 if child.rate is None else child.rate
    if effect.max_particles:
        most_firings = max(effect.max_particles // max(effect.burst.high, 1), 1)
        stay = effect.life.high + effect.delay.high - effect.delay.low
        rate = min(rate, most_firings / (stay * ROUNDING_ROOM))
    burst = effect.burst if effect.burst.high or effect.parts else ONE
    return _changed(effect, rate=ZERO, burst=burst), rate


def _flash(strength: float) -> Emitter:
    """Return the effect of a flash. A stronger flash is both brighter and wider."""
    flash = builtin_effect("flash")
    root = math.sqrt(strength)
    return _changed(flash, brightness=exactly(root), size=exactly(flash.size.low * root))


def _own_emissions(base_emission: Emission, is_child: bool) -> list[Emission]:
    """Return an effect's emissions, without its parts: one for bursts and one for a stream."""
    effect = base_emission.emitter
    emit_for = effect.emit_for
    if emit_for is None:
        emit_for = CHILD_EMIT_SECONDS if is_child else math.inf
    emissions = []
    if effect.burst.high:
        burst = replace(base_emission, count=effect.burst)
        if effect.restart:
            burst = replace(burst, restart=True, emit_for=emit_for)
        elif effect.burst_every:
            burst = replace(burst, rate=exactly(1 / effect.burst_every), emit_for=emit_for)
        emissions.append(burst)
    if effect.rate.high:
        emissions.append(replace(base_emission, rate=effect.rate, emit_for=emit_for))
    return emissions


def _capped(emissions: list[Emission], cap: int | None) -> list[Emission]:
    """Thin the emissions in proportion, so that at most `cap` particles are alive together."""
    if cap is None or not emissions:
        return emissions
    demands = [
        emission.count.high * emission.most_ticks(_seconds_counted(emission))
        for emission in emissions
    ]
    share = min(cap / sum(demands), 1)
    quotas = [math.floor(demand * share + FLOOR_SLACK) for demand in demands]
    if not any(quotas):
        quotas[0] = 1
    return [
        _thinned(emission, quota)
        for emission, quota in zip(emissions, quotas, strict=True)
        if quota
    ]


def _seconds_counted(emission: Emission) -> float:
    """Return the longest time for which a particle counts against a cap, in seconds."""
    return (emission.emitter.life.high + emission.scatter) * ROUNDING_ROOM


def _thinned(emission: Emission, quota: int) -> Emission:
    """Limit an emission to `quota` live particles, by lowering its count and then its rate."""
    ticks = emission.most_ticks(_seconds_counted(emission))
    count = max(quota // ticks, 1)
    rate = quota / _seconds_counted(emission) if ticks > quota else emission.rate.high
    return replace(
        emission, count=_at_most(emission.count, count), rate=_at_most(emission.rate, rate)
    )


def _at_most(span: Range, most: float) -> Range:
    return span._replace(low=min(span.low, most), high=min(span.high, most))

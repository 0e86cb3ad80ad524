"""Bounds on how many particles are alive, found before any is made."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cache

from fireworks_render.show.systems.particle_system import ONCE, Emission, Link, ParticleSystem

# However short its life, a particle takes up room until the next frame has been drawn.
SHORTEST_STAY = 0.05


def trail_points(emission: Emission) -> float:
    return emission.history.points if emission.history else 0


def most_alive(
    system: ParticleSystem,
    burns: float = math.inf,
    weight: Callable[[Emission], float] = lambda emission: 1.0,
) -> float:
    """A bound on the live particles of one firing, which is stopped after `burns` seconds.

    Each counts as its `weight`.
    """
    # The caches are local, and keep an effect that is used in many places from being walked again.

    @cache
    def at_once(emission: Emission) -> float:
        life, reach = emission.emitter.life, max(emission.reach, SHORTEST_STAY)
        family = weight(emission) + sum(
            _firings(link, life.high, max(link.system.reach, SHORTEST_STAY))
            * sum(map(at_once, link.system.emissions))
            for link in emission.links
        )
        ticks = 1 + reach / life.low if emission.restart else emission.most_ticks(reach)
        bound = emission.count.high * ticks * family
        if emission.emit_for == ONCE:
            return bound
        # A steady emission settles at its rate of births times the lives that follow from each.
        return min(bound, (_tick_rate(emission) + 1 / reach) * lives(emission))

    @cache
    def lives(emission: Emission) -> float:
        """The particle-seconds that follow from one tick."""
        life = emission.emitter.life.high
        descendants = sum(
            _firings(link, life, life) * lives(fired) * (1 + _tick_rate(fired) * fired.emit_for)
            for link in emission.links
            for fired in link.system.emissions
        )
        stay = max(emission.scatter + life + emission.lingers, SHORTEST_STAY)
        return emission.count.high * (stay * weight(emission) + descendants)

    return sum(
        at_once(replace(emission, emit_for=min(emission.emit_for, burns)))
        for emission in system.emissions
    )


def _tick_rate(emission: Emission) -> float:
    return 1 / emission.emitter.life.low if emission.restart else emission.rate.high


def _firings(link: Link, life: float, seconds: float) -> float:
    """How often one particle fires a link in so many seconds of its life."""
    if link.share is not None:
        return link.chance
    return link.parents * link.chance * link.rate * min(seconds, life * link.mean_rate_share)

"""Upper bounds on how many particles are alive, found before any particle is made."""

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
    """An upper bound on the live particles of one firing that stops after `burns` seconds.

    Each particle counts as the `weight` of its emission.
    """
    # The caches spare walking an effect again when many other effects use it.

    @cache
    def at_once(emission: Emission) -> float:
        """The most particles of an emission and of its descendants that are alive together."""
        life = emission.emitter.life
        reach = max(emission.reach, SHORTEST_STAY)
        family = weight(emission) + sum(
            _firings(link, life.high, max(link.system.reach, SHORTEST_STAY))
            * sum(map(at_once, link.system.emissions))
            for link in emission.links
        )
        ticks = 1 + reach / life.low if emission.restart else emission.most_ticks(reach)
        bound = emission.count.high * ticks * family
        if emission.emit_for == ONCE:
            return bound
        # In a steady emission, the number alive is the rate of births times the length of a life.
        return min(bound, (_tick_rate(emission) + 1 / reach) * lives(emission))

    @cache
    def lives(emission: Emission) -> float:
        """The sum of the lifetimes of all the particles that one tick leads to, in seconds."""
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
    """How many times one particle fires a link in this many seconds of its life."""
    if link.share is not None:
        return link.chance
    return link.parents * link.chance * link.rate * min(seconds, life * link.mean_rate_share)

"""Effects, flattened for firing.

An effect may burst, stream, flash and have parts, and its particles may have children. A particle
system lists all of that as *emissions*, with every inherited value filled in. An emission gives
birth to particles at regular moments, its *ticks*. The planner reads bounds from the emissions,
and the simulator turns each one into a table row.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from fireworks_render.scene import ColorChoice, Curve, Emitter, Range
from fireworks_render.show.systems.trail_modes import History

EmissionRole = Literal["particle", "flash", "puff", "track"]

ONCE = 1e-9  # The `emit_for` of an emission with a single tick.
# If a particle has faded to black when it dies, its fade trail lasts for this share of its length.
DARK_TRAIL_SHARE = 0.65
# The simulator samples curves in steps. This share of a life is a little more than one step.
CURVE_SLACK = 0.02
ROUNDING_SLACK = 1e-9  # This keeps a rounding error from adding a tick.


class Link(NamedTuple):
    """How a particle fires another system."""

    system: ParticleSystem
    # It fires at this share of the parent's life. With None, it fires throughout the flight.
    life_share: float | None
    rate: float = 0.0  # Firings a second, in flight.
    rate_curve: Curve | None = None
    chance: float = 1.0
    inherit_velocity: float = 0.0
    parent_share: float = 1.0  # In flight, the share of the particles that fire it at all.

    @property
    def mean_rate_share(self) -> float:
        """The mean of `rate_curve` over life, or a little more."""
        if not self.rate_curve:
            return 1.0
        _, first_rate = self.rate_curve[0]
        _, last_rate = self.rate_curve[-1]
        stops = [(0.0, first_rate), *self.rate_curve, (1.0, last_rate)]
        area = sum(
            (end - start) * (start_rate + end_rate) / 2
            for (start, start_rate), (end, end_rate) in pairwise(stops)
        )
        return min(area + CURVE_SLACK, 1.0)

    @property
    def last_share(self) -> float:
        """The latest share of the parent's life at which the link can fire."""
        if self.rate_curve:
            last_stop, last_rate = self.rate_curve[-1]
            if last_rate == 0:
                return min(last_stop + CURVE_SLACK, 1.0)
        return 1.0 if self.life_share is None else self.life_share


@dataclass(frozen=True, eq=False)
class Emission:
    """A series of ticks, each of which gives birth to `count` particles.

    The ticks start after `delay`, and come `rate` times a second for `emit_for` seconds.
    """

    emitter: Emitter
    count: Range
    rate: Range
    emit_for: float
    delay: Range
    color: ColorChoice | None  # None means the colour of the parent particle.
    layer: int
    restart: bool = False
    role: EmissionRole = "particle"
    fade_length: float = 0.0  # The length of its trail in the fade buffer, or 0 if it has none.
    history: History | None = None
    links: tuple[Link, ...] = ()

    @property
    def is_smoke(self) -> bool:
        return self.role in ("puff", "track")

    @property
    def scatter(self) -> float:
        """The seconds over which a random `delay` spreads the births of one tick."""
        return self.delay.high - self.delay.low

    @property
    def lingers(self) -> float:
        """Seconds for which a history trail outlasts its particle."""
        curve = self.emitter.brightness_curve
        if not self.history:
            return 0.0
        dies_dark = curve and curve[-1][1] == 0  # The curve holds (age, brightness) pairs.
        if not dies_dark:
            return self.history.length
        # Only a fade stroke remembers past light. The others use the particle's present light.
        return self.history.length * DARK_TRAIL_SHARE if self.history.stroke == "fade" else 0.0

    def most_ticks(self, seconds: float) -> int:
        """Return the most ticks in a span of this many seconds. Rebirths are not counted."""
        ticks = self.rate.high * min(seconds, self.emit_for)
        return max(math.ceil(ticks - ROUNDING_SLACK), 1)

    @cached_property
    def reach(self) -> float:
        """The most seconds from a tick until its particles, their trails and children are gone."""
        return self._span(lambda system: system.reach, self.lingers)

    @cached_property
    def light_reach(self) -> float:
        """The same as `reach`, but without smoke, which cannot be seen in the dark."""
        if self.is_smoke:
            return 0.0
        trail = max(self.lingers, self.fade_length)
        return self._span(lambda system: system.light_reach, trail)

    def _span(self, reach_of: Callable[[ParticleSystem], float], trail: float) -> float:
        if not self.count.high:
            return 0.0
        life = self.emitter.life.high
        spans = [life * link.last_share + reach_of(link.system) for link in self.links]
        return self.scatter + max([life + trail, *spans])


@dataclass(frozen=True, eq=False)
class ParticleSystem:
    """The emissions that one firing of an effect starts. Batches compare systems by `repr`."""

    effect: Emitter
    emissions: tuple[Emission, ...]

    # These properties are not cached. Python 3.11 has one lock for each cached property, and this
    # class and Emission call each other, so two threads could deadlock.
    @property
    def reach(self) -> float:
        return self.reach_when_stopped(math.inf)

    @property
    def light_reach(self) -> float:
        return self.reach_when_stopped(math.inf, light_only=True)

    def reach_when_stopped(self, stop: float, *, light_only: bool = False) -> float:
        """Return the seconds until all particles are gone, if emission lasts for `stop` seconds."""
        ends = (
            min(emission.delay.low + emission.emit_for, stop)
            + (emission.light_reach if light_only else emission.reach)
            for emission in self.emissions
        )
        return max(ends, default=0.0)

    def __repr__(self) -> str:
        return f"ParticleSystem({self.effect!r}, {len(self.emissions)} emissions)"


def all_emissions(*systems: ParticleSystem) -> Iterator[Emission]:
    """Yield the emissions of some systems and of all their descendants, each once."""
    seen = dict.fromkeys(systems)
    waiting = list(seen)
    while waiting:
        for emission in waiting.pop().emissions:
            yield emission
            for link in emission.links:
                if link.system not in seen:
                    seen[link.system] = None
                    waiting.append(link.system)

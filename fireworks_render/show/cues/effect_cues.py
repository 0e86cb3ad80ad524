"""Planning `effect` cues."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace

from fireworks_render.randomness import Rng
from fireworks_render.scene import EffectCue, Emitter, Position
from fireworks_render.scene.values import exactly
from fireworks_render.show.cues.planned import PlanContext
from fireworks_render.show.cues.repeats import Firing, RepeatedCue
from fireworks_render.show.cues.routes import route_through
from fireworks_render.show.over_photos import is_left_out
from fireworks_render.show.shots import Route, RoutePoint, Shot
from fireworks_render.show.sky import Sky
from fireworks_render.show.systems.bounds import most_alive, trail_points

DEFAULT_POSITION = Position(exactly(0.5), exactly(0.4))
GROUND_LEVEL = 0.65  # An effect whose default y is at least this stands on the ground.


class PlannedEffect(RepeatedCue[EffectCue]):
    def __init__(self, cue: EffectCue, rng: Rng, context: PlanContext) -> None:
        waypoints = cue.path if isinstance(cue.path, tuple) else ()
        position = waypoints[0].position if waypoints else _position_of(cue.effect, context.sky)
        super().__init__(cue, rng, context, position)
        self._system = context.flattener.flatten(cue.effect)
        self._burn_seconds = self._natural_burn_seconds()
        # The first shot burns longest before the cue stops, and the last one burns shortest.
        longest_burn = min(self.stop - self.first, self._burn_seconds)
        shortest_burn = min(self.stop - self.last, self._burn_seconds)
        reach = self._system.reach_when_stopped(longest_burn)
        if math.isfinite(reach):
            light_reach = self._system.reach_when_stopped(longest_burn, light_only=True)
            self.smoke_lingers = reach - light_reach
        self.set_bounds(
            self._system,
            reach=reach,
            light_reach=self._system.reach_when_stopped(shortest_burn, light_only=True),
            alive_each=most_alive(self._system, max(longest_burn, 0)),
        )
        if waypoints and math.isinf(self.light_ends):
            self.light_ends = self.last + waypoints[-1].at

    def _natural_burn_seconds(self) -> float:
        """Return the seconds after which a shot stops emitting by itself."""
        if self.cue.until is not None:
            return math.inf
        if self.context.scene.loop and math.isinf(self._system.reach):
            return self.context.closing_time  # The loop's next turn then starts it again.
        return math.inf

    def trail_points_each(self) -> float:
        """Return the mean trail points per particle, since one long trail costs little memory."""
        burn_seconds = max(min(self.stop - self.first, self._burn_seconds), 0)
        # The systems are the effect's and then, if there is a rocket, the rocket's.
        return max(
            most_alive(system, seconds, trail_points) / (most_alive(system, seconds) or 1)
            for system, seconds in zip(self.systems, (burn_seconds, self.lead), strict=False)
        )

    def check(self) -> None:
        self.check_sprites("effect")

    def fire_one(self, firing: Firing) -> Iterator[Shot]:
        if is_left_out(self.cue, firing, self.context.scene, self.context.sky):
            return iter(())
        stop = min(self.stop, firing.at + self._burn_seconds)
        shot = self.shot(self._system, firing.rng, firing.at, firing.place, stop)
        shot = replace(shot, route=self._route(firing), scale=firing.scale, turn=firing.turn)
        return self.launched(shot, firing.launch)

    def _route(self, firing: Firing) -> Route:
        path = self.cue.path
        here = RoutePoint(0.0, *firing.place)
        if not isinstance(path, tuple):
            return (here,)
        route = route_through(path, firing.shift, self.context.sky, firing.rng)
        return (here, *route) if self.cue.position else route


def _position_of(effect: Emitter, sky: Sky) -> Position:
    """Return an effect's position. A built-in default position is moved into the open sky."""
    if effect.position and not effect.has_default_position:
        return effect.position
    x, y = effect.position or DEFAULT_POSITION
    if sky.horizon == sky.height:
        return Position(x, y)
    horizon = sky.horizon / sky.height

    def above_horizon(default_y: float) -> float:
        return horizon if default_y >= GROUND_LEVEL else horizon * default_y

    top = above_horizon(y.low)
    bottom = above_horizon(y.high)
    if sky.skyline:
        left = sky.toward_open_sky(x.low * sky.width)
        right = sky.toward_open_sky(x.high * sky.width)
        x = x._replace(low=left / sky.width, high=right / sky.width)
        is_in_the_air = bottom < horizon
        if is_in_the_air:
            highest_roof = min(*sky.skyline_between(left, right), sky.horizon)
            open_share = highest_roof / sky.horizon
            top *= open_share
            bottom *= open_share
    return Position(x, y._replace(low=top, high=bottom))

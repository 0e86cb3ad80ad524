"""The particles of a plan at any time, going forward."""

from __future__ import annotations

import math
from collections.abc import Iterable
from itertools import count
from typing import Any

import numpy as np

from fireworks_render.show.dice import Dice
from fireworks_render.show.plan import Plan
from fireworks_render.show.shots import Caption, Shot
from fireworks_render.simulate import records
from fireworks_render.simulate.birth import emit
from fireworks_render.simulate.motion import move, reap
from fireworks_render.simulate.records import Records, Tables, Weather
from fireworks_render.simulate.tables import EmitterTables, Growing
from fireworks_render.simulate.targets import targets_of

LOOKAHEAD_SECONDS = 4.0  # Shots are asked for in stretches of this length.
FIRINGS_AT_ONCE = 8192  # Few enough to stay in cache until they are emitted.


class Simulator:
    """Starts at any time, as if it had run from the beginning.

    Call `advance` and read the pool, then `settle` before advancing again.
    """

    def __init__(self, plan: Plan, start: float) -> None:
        self._plan, self._weather = plan, _weather(plan)
        self.dt = self._weather.dt
        self.effects = EmitterTables(plan.scene, plan.sky)
        self.captions: list[Caption] = []  # Those that have started and not ended.
        self.shots: dict[int, Shot] = {}  # The same, by their row in the table of shots.
        self._shot_rows = Growing(records.SHOT)
        self._waypoints: dict[int, Records] = {}
        self._targets: dict[int, Records] = {}
        self.tables = self._gather_tables()

        self._particles = np.empty(4096, records.PARTICLE)
        self._history = np.empty((4096, 0), records.PAST_POINT)
        self._count = 0
        self._sources = np.empty(0, records.SOURCE)
        self._fired = np.empty(FIRINGS_AT_ONCE, records.SOURCE)

        self._planned_until, self._emitted_until, self._horizon = start, -math.inf, start
        self._waiting = _by_start(plan.shots(start, start))
        self.advance(start)
        self.settle(start)

    @property
    def pool(self) -> tuple[Records, Records]:
        """The particles, and each one's ring of past points."""
        return self._particles[: self._count], self._history[: self._count]

    def advance(self, time: float) -> None:
        """Take every step up to the first that is not before a time."""
        last_step = math.floor(time / self.dt + 1e-6) + 1
        end = last_step * self.dt
        self._admit(end)
        self._emit(self._sources, self._emitted_until, end)
        self._sources, self._emitted_until = self._unfinished(self._sources, end), end
        moved = 0
        while moved < self._count:  # Children join the end of the pool, and are moved in turn.
            moved, fired = move(
                self.pool, self.tables, self._weather, (moved, last_step), self._fired
            )
            if fired:
                self._emit(self._fired[:fired], -math.inf, end)
                if len(lasting := self._unfinished(self._fired[:fired], end)):
                    self._sources = np.concatenate([self._sources, lasting])

    def settle(self, time: float) -> None:
        """Let go of all that shows no more after a time that has been drawn."""
        self._count = reap(self.pool, self.tables, time, self.dt)
        self._horizon = time
        self.captions = [caption for caption in self.captions if caption.end > time]
        for row in [row for row, shot in self.shots.items() if shot.end + self.dt < time]:
            del self.shots[row], self._waypoints[row], self._targets[row]
            self._sources = self._sources[self._sources["shot"] != row]

    def _emit(self, sources: Records, begin: float, end: float) -> None:
        window = (begin, end, self._horizon, self.dt)
        while (born := emit(sources, self.tables, window, self._particles, self._count)) >= len(
            self._particles
        ):
            self._resize_pool(born + born // 2, self._history.shape[1])
        self._count = born

    def _unfinished(self, sources: Records, time: float) -> Records:
        ends = sources["start"] + self.tables.emitters["lasts"][sources["emitter"]]
        return sources[np.minimum(ends, sources["stop"]) >= time]

    def _resize_pool(self, capacity: int, trail_points: int) -> None:
        particles, history = self.pool
        self._particles = np.empty(capacity, records.PARTICLE)
        self._history = np.empty((capacity, trail_points), records.PAST_POINT)
        self._particles[: self._count] = particles
        self._history[: self._count, : history.shape[1]] = history

    def _admit(self, time: float) -> None:
        """Start the shots that are due by a time."""
        if time > self._planned_until:
            after, self._planned_until = self._planned_until, time + LOOKAHEAD_SECONDS
            self._waiting[:0] = _by_start(self._plan.shots_starting(after, self._planned_until))
        sources = []
        while self._waiting and self._waiting[-1].start <= time:
            shot = self._waiting.pop()
            if isinstance(shot, Caption):
                self.captions.append(shot)
            else:
                sources += self._start(shot)
        if not sources:
            return
        self._sources = np.concatenate([self._sources, np.array(sources, records.SOURCE)])
        self.tables = self._gather_tables()
        if self.effects.most_trail_points > self._history.shape[1]:
            self._resize_pool(len(self._particles), self.effects.most_trail_points)
        if self.effects.most_firings > len(self._fired):
            self._fired = np.empty(2 * self.effects.most_firings, records.SOURCE)

    def _start(self, shot: Shot) -> list[tuple[object, ...]]:
        """Give a shot a row, and return its sources."""
        row = next(row for row in count() if row not in self.shots)
        if row == self._shot_rows.count:
            self._shot_rows.take(1)
        formation, origin = shot.formation, shot.route[0]
        phases = (formation.form, formation.hold, formation.fall) if formation else (1, 0, 0)
        timing = (shot.start, shot.stop, shot.cut, shot.key)
        self._shot_rows.array[row] = (
            *timing,
            shot.scale,
            shot.turn,
            *phases,
            0,
            0,
            0,
            0,
            shot.yields,
        )
        self.shots[row] = shot
        self._waypoints[row] = np.array([tuple(point) for point in shot.route], records.WAYPOINT)
        self._targets[row] = (
            targets_of(formation, (origin.x, origin.y)) if formation else _NO_TARGETS
        )

        state = (origin.x, origin.y, *shot.velocity, 1, 1, 1, 1, 1)
        return [
            (
                shot.start,
                shot.stop,
                Dice(shot.key).of(part).key,
                shot.key,
                *state,
                emitter,
                row,
                True,
            )
            for part, emitter in enumerate(self.effects.rows(shot.rig, aimed=bool(formation)))
        ]

    def _gather_tables(self) -> Tables:
        effects, shots = self.effects, self._shot_rows.array
        return Tables(
            emitters=effects.emitters.array,
            looks=effects.looks.array,
            links=effects.links.array,
            colors=effects.colors.array,
            pattern_points=effects.pattern_points.array,
            shots=shots,
            waypoints=_joined(self._waypoints, records.WAYPOINT, shots, "waypoint"),
            targets=_joined(self._targets, records.TARGET, shots, "target"),
        )


_NO_TARGETS = np.empty(0, records.TARGET)


def _by_start(shots: Iterable[Shot | Caption]) -> list[Shot | Caption]:
    """The latest first, so that the next is popped from the end."""
    return sorted(shots, key=lambda shot: (shot.start, shot.key), reverse=True)


def _joined(parts: dict[int, Records], dtype: np.dtype[Any], shots: Records, name: str) -> Records:
    """Each shot's own records in one array. The table of shots is told where they are."""
    rows, lengths = list(parts), np.array([len(part) for part in parts.values()], np.int32)
    shots[f"{name}_count"][rows] = lengths
    shots[f"first_{name}"][rows] = lengths.cumsum() - lengths
    # Joining bytes is many times quicker than joining record arrays, whose types NumPy compares.
    return np.frombuffer(bytearray().join(parts.values()), dtype)


def _weather(plan: Plan) -> Weather:
    scene = plan.scene
    dice = Dice().of(scene.seed)
    forces = [
        (
            force.at,
            math.inf if force.until is None else force.until,
            force.strength,
            *plan.sky.point(force.position, dice.of("force", index)),
            force.angle,
            force.radius,
            records.FORCES.index(force.type),
            force.falloff,
        )
        for index, force in enumerate(scene.forces)
    ]
    return Weather(
        dt=float(scene.dt),
        wind_x=dice.draw(scene.wind.x, "wind x"),
        wind_y=dice.draw(scene.wind.y, "wind y"),
        period=float(plan.duration) if scene.loop else 0.0,
        forces=np.array(forces, records.FORCE),
    )

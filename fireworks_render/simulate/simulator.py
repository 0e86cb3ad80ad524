"""The particles of a plan at any time, going forward."""

from __future__ import annotations

import math
from collections.abc import Iterable

import numpy as np

from fireworks_render.kernels.arrays import with_room
from fireworks_render.kernels.lanes import WIDTH
from fireworks_render.randomness import Rng
from fireworks_render.show.plan import Plan
from fireworks_render.show.shots import Caption, Shot
from fireworks_render.simulate import records
from fireworks_render.simulate.active_shots import ActiveShots
from fireworks_render.simulate.birth import emit, keep_unfinished
from fireworks_render.simulate.motion import move
from fireworks_render.simulate.pool import Pool, reap
from fireworks_render.simulate.record_arrays import as_record, as_wholes
from fireworks_render.simulate.records import Records, Tables, Window
from fireworks_render.simulate.tables import EmitterTables
from fireworks_render.simulate.weather import weather_of

LOOKAHEAD_SECONDS = 4.0  # Shots are asked for in stretches of this length.
FIRINGS_AT_ONCE = 8192  # Few enough to stay in cache until they are emitted.
USUAL_NEWBORNS = 16384
# Trails are swept more often than this, so what died longer before a frame need never be made.
LONGEST_SWEEP = 0.25
# From anywhere in the frame, a held spark reaches its place within this many times its `form`.
SETTLING_FORMS = 3


class Simulator:
    """Starts at any time, as if it had run from the beginning.

    Call `advance` and read the pool, then `settle` before advancing again. Starting calls every
    kernel, even on an empty pool, so a cold cache is filled while the second compiler works.
    """

    def __init__(self, plan: Plan, start: float) -> None:
        self._plan, self.weather = plan, weather_of(plan)
        self.dt = self.weather.dt
        self.effects = EmitterTables(plan.scene, plan.sky)
        self.captions: list[Caption] = []  # Those that have started and not ended.
        self._active = ActiveShots()
        self.shots = self._active.shots  # The same, by their row in the table of shots.
        self.tables = self._gather_tables()

        self.pool = Pool.empty()
        self._newborns = np.empty(USUAL_NEWBORNS, records.PARTICLE)
        self._sources = np.empty(0, records.SOURCE)
        self._fired = np.empty(FIRINGS_AT_ONCE, records.SOURCE)

        self._planned_until, self._emitted_until, self._horizon = start, -math.inf, start
        self._waiting = _by_start(plan.shots(start, start))
        self.advance(start)
        self.settle(start)

    def advance(self, time: float) -> None:
        """Take every step up to the first that ends after a time."""
        last_step = math.floor(time / self.dt + 1e-6) + 1
        end = last_step * self.dt
        self._horizon = max(self._horizon, time - LONGEST_SWEEP)
        is_first = self._emitted_until == -math.inf
        self._start_shots(end)
        self._emit(self._sources, self._emitted_until, end)
        self._sources, self._emitted_until = self._unfinished(self._sources, end), end
        if is_first:
            self._skip_holds(time)
        while self._move_all(last_step):  # Children are moved in turn.
            pass

    def settle(self, time: float) -> None:
        """Let go of all that shows no more after a time that has been drawn."""
        if reap(self.pool, self.tables, float(time), self.dt):
            self.pool = self.pool.without_gaps(self.tables.emitters)
        self._horizon = time
        self.captions = [caption for caption in self.captions if caption.end > time]
        if rows := self._active.retire(time - self.dt):
            self._sources = self._sources.compress(
                ~np.isin(self._sources["shot"], rows, kind="table")
            )

    def _skip_holds(self, time: float) -> None:
        """Let sparks that hold a figure skip the steps that leave no trace at a time.

        A held spark's place depends only on its age, once its spring has settled. So it needs only
        the steps in which it settles, and those whose children are still alive.
        """
        packs = self.pool.packs_in_use
        particles = self.pool.particles[: len(packs)]
        is_alive = (packs["alive"][:, None] >> np.arange(WIDTH) & 1).astype(bool)
        forms = self.tables.shots["form"][packs["shot"]][:, None]
        child_reach = self.tables.emitters["reach"][self.tables.links["emitter"]]
        replayed = SETTLING_FORMS * forms + child_reach[np.isfinite(child_reach)].max(initial=0)
        releases = np.where(is_alive, particles["release"], -math.inf)
        first_step = np.floor((np.minimum(releases, time - LONGEST_SWEEP) - replayed) / self.dt)
        np.copyto(particles["step"], first_step, where=is_alive & (first_step > particles["step"]))

    def _move_all(self, last_step: int) -> bool:
        """Go through the pool once. Returns whether any particle fired."""
        moved, has_fired, end = 0, False, last_step * self.dt
        while True:
            moved, count = move(
                self.pool, self.tables, self.weather, (moved, last_step), self._fired
            )
            if count:
                has_fired, fired = True, self._fired[:count]
                self._emit(fired, -math.inf, end)
                if len(lasting := self._unfinished(fired, end)):
                    self._add_sources(lasting)
            if moved == len(self.pool.packs_in_use):
                return has_fired

    def _emit(self, sources: Records, begin: float, end: float) -> None:
        window, newborns = Window(begin, end, float(self._horizon), self.dt), self._newborns
        while (count := emit(sources, self.tables, window, newborns)) >= len(newborns):
            newborns = np.empty(count + 1, records.PARTICLE)  # Seldom needed, so not kept.
        self.pool = self.pool.admitting(newborns[:count], self.tables.emitters)

    def _add_sources(self, sources: Records) -> None:
        joined = np.concatenate([as_wholes(self._sources), as_wholes(sources)])
        self._sources = joined.view(records.SOURCE)

    def _unfinished(self, sources: Records, time: float) -> Records:
        return sources[: keep_unfinished(sources, self.tables.emitters, time)]

    def _start_shots(self, time: float) -> None:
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
        self._add_sources(np.array(sources, records.SOURCE))
        self.tables = self._gather_tables()
        self._fired = with_room(self._fired, WIDTH * self.effects.most_firings)

    def _start(self, shot: Shot) -> list[tuple[object, ...]]:
        """Give a shot a row, and return its sources."""
        row, origin = self._active.enter(shot), shot.route[0]
        return [
            as_record(
                records.SOURCE,
                is_root=True,
                shot=row,
                emitter=emitter,
                start=shot.start,
                stop=shot.stop,
                key=Rng(shot.key).of(part).key,
                shot_key=shot.key,
                x=origin.x,
                y=origin.y,
                vx=shot.velocity[0],
                vy=shot.velocity[1],
                nearness=1,
                a=1,
            )
            for part, emitter in enumerate(
                self.effects.rows(shot.system, aimed=bool(shot.formation))
            )
        ]

    def _gather_tables(self) -> Tables:
        effects = self.effects
        shots, waypoints, targets = self._active.tables()
        return Tables(
            emitters=effects.emitters.array,
            looks=effects.looks.array,
            links=effects.links.array,
            colors=effects.colors.array,
            pattern_points=effects.pattern_points.array,
            shots=shots,
            waypoints=waypoints,
            targets=targets,
        )


def _by_start(shots: Iterable[Shot | Caption]) -> list[Shot | Caption]:
    """The latest first, so that the next is popped from the end."""
    return sorted(shots, key=lambda shot: (shot.start, shot.key), reverse=True)

"""The simulator, which turns the shots of a plan into moving particles."""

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
from fireworks_render.simulate.pool import Pool, drop_dead
from fireworks_render.simulate.record_arrays import as_opaque, as_record
from fireworks_render.simulate.records import EmissionWindow, Records, Tables
from fireworks_render.simulate.tables import EmitterTables
from fireworks_render.simulate.weather import weather_of

LOOKAHEAD_SECONDS = 4.0  # The plan is asked for this many seconds of shots at a time.
# Children are fired in batches of this size, which are small enough for the processor's cache.
FIRINGS_AT_ONCE = 8192
USUAL_NEWBORNS = 16384  # The array for new particles has room for this many.
# At most this many seconds pass between two updates of the trails. A particle that would have died
# earlier than that cannot add light to the trails, so it is never created.
LONGEST_UPDATE_GAP = 0.25
# A word's spark settles on its target within SETTLING_FACTOR * the word's `form` time.
SETTLING_FACTOR = 3
STEP_TOLERANCE = 1e-6  # A time that is this close before a step, in steps, belongs to that step.


class Simulator:
    """A simulation that can start at any time, as if it had run from the beginning.

    For each frame, call `advance`, read the pool, and then call `settle`. The constructor calls
    every kernel, even on an empty pool, so that they compile while another process compiles the
    drawing kernels.
    """

    def __init__(self, plan: Plan, start: float) -> None:
        self._plan = plan
        self.weather = weather_of(plan)
        self.dt = self.weather.dt
        self.effects = EmitterTables(plan.scene, plan.sky)
        self.captions: list[Caption] = []  # The captions that have started and not yet ended.
        self._active = ActiveShots()
        self.shots = self._active.shots  # The shots that are under way, by their table row.
        self.tables = self._gather_tables()

        self.pool = Pool.empty()
        self._newborns = np.empty(USUAL_NEWBORNS, records.PARTICLE)
        self._sources = np.empty(0, records.SOURCE)
        self._fired = np.empty(FIRINGS_AT_ONCE, records.SOURCE)

        self._planned_until = start
        self._emitted_until = -math.inf
        self._oldest_needed = start  # Light that ended before this time is never drawn.
        self._waiting = _latest_first(plan.shots(start, start))
        self.advance(start)
        self.settle(start)

    def advance(self, time: float) -> None:
        """Simulate until the end of the step in which `time` lies."""
        last_step = math.floor(time / self.dt + STEP_TOLERANCE) + 1
        end = last_step * self.dt
        self._oldest_needed = max(self._oldest_needed, time - LONGEST_UPDATE_GAP)
        is_first_call = self._emitted_until == -math.inf
        self._start_shots(end)
        self._emit(self._sources, self._emitted_until, end)
        self._sources = self._unfinished(self._sources, end)
        self._emitted_until = end
        if is_first_call:
            self._skip_holds(time)
        has_new_particles = True
        while has_new_particles:  # Particles fire children, which must then be moved too.
            has_new_particles = self._move_all(last_step)

    def settle(self, time: float) -> None:
        """Drop the particles, captions and shots that have ended. Call it after drawing `time`."""
        if drop_dead(self.pool, self.tables, float(time), self.dt):
            self.pool = self.pool.without_gaps(self.tables.emitters)
        self._oldest_needed = time
        self.captions = [caption for caption in self.captions if caption.end > time]
        ended_rows = self._active.retire(time - self.dt)
        if ended_rows:
            has_ended = np.isin(self._sources["shot"], ended_rows, kind="table")
            self._sources = self._sources.compress(~has_ended)

    def _skip_holds(self, time: float) -> None:
        """Fast-forward the sparks of words that had already formed before the simulation began.

        Once its spring has settled, a held spark's position depends only on its age. So it needs
        only enough steps to settle, and the steps that fire children which are still alive.
        """
        packs = self.pool.packs_in_use
        particles = self.pool.particles[: len(packs)]
        alive_bits = packs["alive"][:, None] >> np.arange(WIDTH)
        is_alive = (alive_bits & 1) == 1
        form_seconds = self.tables.shots["form"][packs["shot"]][:, None]
        child_seconds = self.tables.emitters["reach"][self.tables.links["emitter"]]
        longest_child_seconds = child_seconds[np.isfinite(child_seconds)].max(initial=0)
        replayed_seconds = SETTLING_FACTOR * form_seconds + longest_child_seconds
        releases = np.where(is_alive, particles["release"], -math.inf)
        settled_by = np.minimum(releases, time - LONGEST_UPDATE_GAP)
        first_step = np.floor((settled_by - replayed_seconds) / self.dt)
        np.copyto(particles["step"], first_step, where=is_alive & (first_step > particles["step"]))

    def _move_all(self, last_step: int) -> bool:
        """Move every pack once. Return whether any particle fired a child."""
        end = last_step * self.dt
        next_pack = 0
        has_fired = False
        while True:
            next_pack, count = move(
                self.pool, self.tables, self.weather, next_pack, last_step, self._fired
            )
            if count:
                has_fired = True
                fired = self._fired[:count]
                self._emit(fired, -math.inf, end)
                unfinished = self._unfinished(fired, end)
                if len(unfinished):
                    self._add_sources(unfinished)
            if next_pack == len(self.pool.packs_in_use):
                return has_fired

    def _emit(self, sources: Records, begin: float, end: float) -> None:
        """Add the particles that some sources emit between two times to the pool."""
        window = EmissionWindow(begin, end, float(self._oldest_needed), self.dt)
        newborns = self._newborns
        count = emit(sources, self.tables, window, newborns)
        if count >= len(newborns):  # This is rare, so the larger array is not kept.
            newborns = np.empty(count + 1, records.PARTICLE)
            emit(sources, self.tables, window, newborns)
        self.pool = self.pool.admitting(newborns[:count], self.tables.emitters)

    def _add_sources(self, sources: Records) -> None:
        joined = np.concatenate([as_opaque(self._sources), as_opaque(sources)])
        self._sources = joined.view(records.SOURCE)

    def _unfinished(self, sources: Records, time: float) -> Records:
        """Return the sources that may still emit after a time. This overwrites `sources`."""
        return sources[: keep_unfinished(sources, self.tables.emitters, time)]

    def _start_shots(self, time: float) -> None:
        """Start the shots that are due by a time."""
        if time > self._planned_until:
            until = time + LOOKAHEAD_SECONDS
            later = _latest_first(self._plan.shots_starting(self._planned_until, until))
            self._waiting = later + self._waiting
            self._planned_until = until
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
        row = self._active.enter(shot)
        origin = shot.route[0]
        emitters = self.effects.rows(shot.system, aimed=bool(shot.formation))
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
                prominence=1,
                a=1,
            )
            for part, emitter in enumerate(emitters)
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


def _latest_first(shots: Iterable[Shot | Caption]) -> list[Shot | Caption]:
    """Sort shots so that the next one to start can be popped from the end of the list."""
    return sorted(shots, key=lambda shot: (shot.start, shot.key), reverse=True)

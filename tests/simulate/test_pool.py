"""Packs of particles, as the dead leave gaps and the living close them."""

import numpy as np
import pytest
from stage import particles_in, staged

from fireworks_render.kernels.lanes import WIDTH
from fireworks_render.simulate import records
from fireworks_render.simulate.pool import Pool
from fireworks_render.simulate.simulator import Simulator

STREAMS = [
    f"effect: dot, burst: 0, rate: {rate}, life: 0.05..1.5, speed: 300, until: 5, trails: {trails}"
    for rate, trails in ((700, "{points: 7}"), (3, "{points: 40}"), (200, "false"))
]


def run(planned, start, end, fps=30):
    simulator = Simulator(planned, start)
    for frame in range(round(start * fps) + 1, round(end * fps) + 1):
        simulator.advance(frame / fps)
        simulator.settle(frame / fps)
    return simulator


def trails_by_key(simulator):
    history = simulator.pool.history
    return {
        particle["key"]: history[particle["ring"] :][: particle["points_kept"]].tolist()
        for particle in particles_in(simulator)
    }


def test_particles_keep_their_own_trails_when_gaps_close():
    planned = staged(*STREAMS, top="trails: {mode: history, length: 0.4}")
    long_run = trails_by_key(run(planned, 0, 4))
    assert sum(map(len, long_run.values())) > 3000
    assert long_run == trails_by_key(Simulator(planned, 4))


@pytest.mark.parametrize("end", [2, 4, 6])
def test_packs_stay_mostly_full(end):
    simulator = run(staged(*STREAMS), 0, end)
    packs = len(simulator.pool.packs_in_use)
    assert len(particles_in(simulator)) >= 0.75 * WIDTH * (packs - len(STREAMS)) > 0


def test_a_pack_holds_one_emitter_of_one_shot():
    volley = "effect: dot, burst: 5, children: [{effect: {life: 1}, on: flight, rate: 20}]"
    pool = run(staged(f"{volley}, repeat: {{count: 600, every: 0.001}}"), 0, 1).pool
    packs = pool.packs_in_use
    filled = np.arange(WIDTH) < packs["filled"][:, None]
    assert len(set(packs["shot"])) == 600
    for field in ("shot", "emitter"):
        assert (pool.particles[field][: len(packs)] == packs[field][:, None])[filled].all()


def test_a_lone_particle_takes_one_ring():
    planned = staged(
        "effect: dot, trails: {points: 500}, repeat: {count: 20}", top="trails: history"
    )
    _, points = Simulator(planned, 0.1).pool.used
    assert points == 20 * 500


def test_a_pool_that_grows_in_steps_keeps_every_particle():
    pool, emitters = Pool.empty(), np.zeros(1, records.EMITTER)
    newborns = np.zeros(10_000, records.PARTICLE)
    for step in range(50):  # Its arrays outgrow their room at different steps.
        newborns["key"] = np.arange(len(newborns)) + step * len(newborns)
        pool = pool.admitting(newborns, emitters)
    keys = pool.particles["key"][: len(pool.packs_in_use)]
    assert np.array_equal(keys.ravel(), np.arange(500_000))

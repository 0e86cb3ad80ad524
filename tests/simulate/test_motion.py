"""Flight, noise, floors, wind and forces."""

import math

import numpy as np
import pytest
from stage import alive, dot, near, place, speeds

STEP = 1 / 120


@pytest.mark.parametrize(("dt", "within"), [("1/120", 3), ("1/1200", 0.3)])
def test_flight_follows_the_closed_form(dt, within):
    planned = dot("velocity: [300, -400], gravity: 260, drag: 0.9, life: 3", top=f"dt: {dt}")
    for time in (0.304, 1, 2.5):
        travel = (1 - math.exp(-0.9 * time)) / 0.9
        expected = (300 * travel, -400 * travel + 260 * (time - travel) / 0.9)
        assert place(planned, time) == near(expected, within)


def test_thrust_pushes_along_the_heading():
    assert place(dot("velocity: [3, -4], thrust: 100"), 1) == near((33, -44), 0.5)


def test_wander_is_a_bounded_random_acceleration():
    particles = alive(dot("burst: 1000, wander: 1200"))
    for velocity in (particles.vx, particles.vy):
        assert np.abs(velocity).max() / STEP == near(1150, 50)
        assert velocity.mean() / STEP == near(0, 60)


def flow(noise, offset=(0, 0), time=0):
    """The noise's velocity at some fixed places, which are the same in every call."""
    x, y = (0.5 + units / 1080 for units in offset)
    planned = dot(
        f"burst: 500, shape: rectangle, box: 900, position: [{x}, {y}], delay: {time}, "
        f"noise: {{{noise}}}",
        top="dt: 1/1000",
    )
    born, moved = alive(planned, time), alive(planned, time + 0.001)
    return np.array([moved.x - born.x, moved.y - born.y]) * 1000


@pytest.mark.parametrize("octaves", [1, 3])
def test_noise_has_no_divergence_and_keeps_under_its_strength(octaves):
    noise = f"strength: 1000, frequency: 0.004, octaves: {octaves}"
    (u_x, v_x), (u_y, v_y) = (flow(noise, (x, y)) - flow(noise, (-x, -y)) for x, y in np.eye(2))
    assert np.abs(u_x + v_y).mean() < 0.03 * np.abs(v_x - u_y).mean()
    assert 400 < np.hypot(*flow(noise)).max() <= 1000


def test_noise_has_a_grain_and_drifts_upward():
    def roughness(noise):
        return np.abs(flow(noise, (2, 0)) - flow(noise)).mean() / np.abs(flow(noise)).mean()

    coarse = "strength: 1000, frequency: 0.005"
    assert roughness("strength: 1000, frequency: 0.02") / roughness(coarse) == near(4, 0.8)
    assert roughness(f"{coarse}, octaves: 3") > 1.2 * roughness(coarse)
    assert flow(coarse, time=1) == near(flow(coarse), 1)
    assert flow(f"{coarse}, scroll: 0.5", (0, -100), time=1) == near(flow(coarse), 2)


def test_local_particles_ride_with_their_emitter_and_feel_no_weather():
    path = "path: [{at: 0, position: [0.5, 0.5]}, {at: 1, position: [1, 0.5]}], drag: 5"
    weather = "wind: 500, forces: {type: directional, strength: 900}"
    assert place(dot(path), 0.5) == (0, 0)
    assert place(dot(f"{path}, space: local", top=weather), 0.5) == near((270, 0), 0.01)


def test_a_bounce_keeps_the_stated_shares():
    floor = "{y: 0.75, bounce: 0.4, friction: 0.25, life_loss: 0.2}"
    (particle,) = alive(dot(f"velocity: [100, 540], floor: {floor}"), 1)
    assert (particle.vx, particle.vy, particle.death) == near((75, -216, 1.6), 0.001)
    assert particle.y == near(270 - 108, 0.01)


def test_nothing_sinks_through_the_floor():
    falling = "burst: 200, speed: 0..900, gravity: 2000, life: 9, floor: {y: 0.75, bounce: 0.3}"
    assert alive(dot(falling), 8).y == near(270, 0.5)


def test_drag_brings_particles_to_the_speed_of_the_wind():
    (particle,) = alive(dot("drag: 10", top="wind: [30, -20]"), 1.5)
    assert (particle.vx, particle.vy) == near((30, -20), 0.01)


def pushed(force, time=0.0):
    """The velocity that a force gives a particle that is 270 units right of the middle."""
    (particle,) = alive(dot("position: [0.75, 0.5]", top=f"forces: {{{force}}}"), time)
    return particle.vx, particle.vy


@pytest.mark.parametrize(
    ("force", "expected"),
    [
        ("type: directional, angle: 90", (0, -10)),
        ("type: point", (-10, 0)),
        ("type: point, position: [0.75, 1]", (0, 10)),
        ("type: vortex", (0, -10)),
        ("type: point, radius: 260", (0, 0)),
        ("type: point, radius: 280", (-10, 0)),
        ("type: point, radius: 360, falloff: true", (-2.5, 0)),
    ],
)
def test_one_step_of_a_force(force, expected):
    assert pushed(f"{force}, strength: 1200") == near(expected, 0.001)
    assert pushed(f"{force}, strength: -1200") == near(tuple(-v for v in expected), 0.001)


def test_a_drag_force_damps():
    particles = alive(dot("speed: 100", top="forces: {type: drag, strength: 2}"), 1 - STEP)
    assert speeds(particles) == near(100 * math.exp(-2), 0.01)


def test_a_force_acts_only_in_its_time():
    force = "type: directional, strength: 100, at: 0.5, until: 1"
    assert [pushed(force, time)[0] for time in (0.4, 1.5)] == near([0, 50], 1)

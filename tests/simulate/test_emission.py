"""When particles are born, where, and with what velocity."""

import numpy as np
import pytest
from stage import alive, alive_in, dot, headings, near, place, speeds, staged

from fireworks_render.simulate.simulator import Simulator


def counts(planned, times):
    simulator = Simulator(planned, 0)
    for time in times:
        simulator.advance(time)
        simulator.settle(time)
        yield len(alive_in(simulator, time))


def is_even(values, low, high, within=0.03):
    """The Kolmogorov-Smirnov distance from an even spread is small."""
    shares = (np.sort(values) - low) / (high - low)
    return np.abs(shares - np.linspace(0, 1, len(shares))).max() < within


def test_a_burst_is_born_at_once_and_lives_as_long_as_it_says():
    planned = dot("at: 1, burst: 4000, life: 1..3")
    assert [len(alive(planned, time)) for time in (0.99, 1, 4)] == [0, 4000, 0]
    assert is_even(alive(planned, 1).death, 2, 4)


def test_a_stream_is_born_evenly_and_between_steps():
    born = alive(dot("burst: 0, rate: 1000, emit_for: 0.5"), 1).birth
    assert born == near(np.arange(500) / 1000, 1e-6)


@pytest.mark.parametrize("every", [0.31, 0.35, 0.37])  # Their rates round up in float32.
@pytest.mark.parametrize("ending", ["emit_for", "until"])
def test_no_burst_comes_just_as_emission_ends(every, ending):
    born = alive(
        dot(f"burst: 2, life: 20, burst_every: {every}, {ending}: {every * 10:.2f}"), 10
    ).birth
    assert born == near(np.arange(10).repeat(2) * every, 1e-6)


@pytest.mark.parametrize("delay", ["0", "0..0.2"])
def test_restarted_particles_keep_their_number(delay):
    planned = dot(f"burst: 8, restart: true, life: 0.1..0.3, delay: {delay}")
    assert set(counts(planned, np.arange(0.21, 2, 0.02))) == {8}
    assert alive(planned, 2).birth.min() > 1.7


@pytest.mark.parametrize(
    "emission",
    [
        "burst: 100",
        "burst: 0, rate: 100, life: 0.3",
        "burst: 0, rate: 5000, life: 0.1..0.9, delay: 0..0.2",
        "burst: 20, burst_every: 0.1, life: 0.3",
        "burst: 50, rate: 200, life: 0.5",
        "burst: 50, restart: true, life: 0.2",
    ],
)
def test_max_particles_is_a_hard_cap(emission):
    assert 15 <= max(counts(dot(f"{emission}, max_particles: 30"), np.arange(90) / 60)) <= 30


def test_max_particles_caps_a_stream_that_follows_its_parent():
    child = "{effect: {rate: 500, life: 0.3, max_particles: 30}, on: flight}"
    assert 25 <= max(counts(dot(f"children: [{child}]"), np.arange(60) / 60)) - 1 <= 30


def test_a_delay_puts_off_an_effect_and_its_parts():
    assert alive(dot("delay: 0.5, parts: {burst: 1, delay: 0.25}"), 1).birth == near([0.5, 0.75], 0)
    assert is_even(alive(dot("burst: 4000, delay: 0.5..1"), 1).birth, 0.5, 1)
    shared = alive(dot("burst: 5, delay: {per_shot: 0.2..1}, parts: {burst: 5}"), 1).birth
    assert len(shared) == 10
    assert len(set(shared)) == 1
    assert shared[0] > 0.2


def test_an_orbit_carries_and_turns_the_emitter():
    planned = dot("burst: 0, rate: 4, angle: 0, speed: 0.01, orbit: {radius: 100, speed: 360}")
    particles = alive(planned, 0.6)
    assert np.column_stack([particles.x, particles.y]) == near(
        np.array([(100, 0), (0, -100), (-100, 0)]), 0.1
    )
    assert headings(particles)[1:] == near([90, 180], 0.01)


def test_parts_ride_an_orbit_unless_they_have_their_own():
    parts = "[{burst: 1, size: 5, parts: {burst: 1, size: 6}}, {burst: 1, orbit: {radius: 30}}]"
    particles = alive(dot(f"size: 7, orbit: {{radius: 100}}, parts: {parts}"), 0.1)
    assert particles.x[np.argsort(particles["size"])] == near([30, 100, 100, 100], 0.1)


def test_a_circle_is_filled_evenly_and_flies_outward():
    particles = alive(dot("burst: 4000, shape: circle, radius: 100, speed: 50"))
    assert is_even(particles.x**2 + particles.y**2, 0, 100**2)
    assert particles.x * particles.vy == near(particles.y * particles.vx, 0.1)
    assert (particles.x * particles.vx + particles.y * particles.vy).min() > 0


def test_a_rectangle_is_filled_evenly():
    particles = alive(dot("burst: 4000, shape: rectangle, box: [400, 100]"))
    assert is_even(particles.x, -200, 200)
    assert is_even(particles.y, -50, 50)


def test_a_cone_points_up_and_an_angle_narrows_any_shape():
    assert is_even(
        headings(alive(dot("burst: 4000, speed: 9, shape: cone, cone_angle: 20"))), 70, 110
    )
    assert is_even(headings(alive(dot("burst: 4000, speed: 9, angle: 180..200"))), 180, 200)


def test_speed_jitter_and_velocity():
    assert is_even(speeds(alive(dot("burst: 4000, speed: 100, speed_jitter: 0.2"))), 80, 120)
    assert np.ptp(speeds(alive(dot("burst: 50, speed: {per_shot: 100..200}")))) < 0.01
    assert place(dot("speed: 100, angle: 0, velocity: [10, -30]"), 1) == near((110, -30), 0.01)


def test_a_disc_and_a_sphere_are_covered_evenly():
    disc, sphere = (alive(dot(f"burst: 4000, speed: 1, spread: {s}")) for s in ("disc", "sphere"))
    assert is_even(speeds(disc) ** 2, 0, 1)
    # By Archimedes, a sphere's area is spread evenly along any axis.
    for along in (sphere.vx, sphere.vy, (sphere.vx + sphere.vy) / np.sqrt(2)):
        assert is_even(along, -1, 1, within=0.01)
    assert is_even(headings(disc), 0, 360)
    assert is_even(headings(sphere), 0, 360)
    assert np.corrcoef(sphere["size"], sphere.brightness)[0, 1] > 0.99


def test_a_ring_is_evenly_spaced_and_tilts_into_an_ellipse():
    ring = "burst: 360, speed: 100, spread: ring"
    assert np.diff(np.sort(headings(alive(dot(ring))))) == near(1, 0.01)
    tilted = speeds(alive(dot(f"{ring}, tilt: 60")))
    assert (tilted.min(), tilted.max()) == near((50, 100), 0.1)


@pytest.mark.parametrize("burst", ["128", "127..128"])
def test_each_point_of_a_pattern_gets_its_share(burst):
    pattern = "[[0, -2], [2, 0], [0, 2], [-2, 0]]"
    particles = alive(dot(f"burst: {burst}, speed: 100, pattern: {pattern}"))
    assert np.bincount(np.rint(headings(particles) / 90).astype(int) % 4) == near([32] * 4, 1)
    assert speeds(particles) == near(100, 0.01)


def test_a_path_as_a_pattern():
    particles = alive(dot("burst: 50, speed: 100, pattern: M 0 0 L 10 0"))
    assert is_even(particles.vx, -100, 100)
    assert particles.vy == near(0, 0.01)


def test_an_effect_has_a_position_of_its_own():
    assert place(staged("effect: {burst: 1, position: [0.25, 1]}")) == (-270, 540)
    assert place(staged("effect: {burst: 1}")) == near((0, -108), 0.01)


def test_parts_fire_once_and_inherit_colour_and_scale():
    particles = alive(dot("burst: 3, color: lime, scale: 2, parts: [{burst: 2, speed: 10}]"))
    assert sorted(speeds(particles)) == near([0, 0, 0, 20, 20], 0.01)
    assert set(zip(particles.r, particles.g, particles.b, strict=True)) == {(0, 1, 0)}


@pytest.mark.parametrize(("on", "time"), [("birth", 0), ("0.25", 0.25), ("death", 1)])
def test_a_child_fires_where_its_parent_is(on, time):
    child = f"{{effect: {{life: 5}}, on: {on}, inherit_velocity: 0.5}}"
    (born,) = alive(dot(f"life: 1, velocity: [100, 0], color: red, children: [{child}]"), 2)
    assert (born.birth, born.x) == near((time, 100 * time + 50 * (2 - time)), 0.01)
    assert (born.r, born.g) == (1, 0)


def test_a_part_that_is_only_a_sound_gives_a_child_no_particle():
    child = "{effect: {burst: 5, life: 5, parts: [{sound: pop, life: 5}]}}"
    assert len(alive(dot(f"life: 1, children: [{child}]"), 1.5)) == 5


def test_no_life_loses_its_children_to_rounding():
    lives = np.arange(1, 60) / 20
    cues = [f"effect: dot, life: {life}, children: {{effect: {{life: 9}}}}" for life in lives]
    assert alive(staged(*cues), 4).birth == near(lives, 1e-6)


def test_children_in_flight():
    def births(child):
        return alive(dot(f"burst: 100, life: 1, children: [{{on: flight, {child}}}]"), 1.01).birth

    assert len(births("effect: {life: 5}")) == 3000
    assert len(births("effect: {life: 5}, rate: 10")) == 1000
    assert len(births("effect: {life: 5, rate: 20}")) == 2000
    assert len(births("effect: {life: 5}, chance: 0.25")) == near(750, 70)
    assert is_even(births("effect: {life: 5}, rate: 90, rate_curve: [0, 1]") ** 2, 0, 1)


def test_a_child_that_streams_stops_after_a_second():
    assert len(alive(dot("life: 0.1, children: {effect: {rate: 50, life: 9}}"), 5)) == 50


def test_the_sparks_of_words_can_also_be_fired_as_an_effect():
    alone = alive(staged("text: A, launch: false"), 1)
    beside = alive(staged("at: -0.1, effect: words", "text: A, launch: false"), 1)
    assert set(alone.key) <= set(beside.key)


def test_sounds_are_heard_even_after_the_last_light():
    planned = dot("life: 0.5, sound: [pop, {name: hiss, delay: 3, duration: 2, volume: 0.5}]")

    def heard(start, end):
        return [(s.name, s.at, s.duration, s.volume) for s in planned.sounds(start, end)]

    assert heard(0, 9) == [("pop", 0, 0, 1), ("hiss", 3, 2, 0.5)]
    assert heard(4, 5) == [("hiss", 3, 2, 0.5)]


@pytest.mark.parametrize("effect", ["{parts: {sound: pop}}", "{sound: pop, parts: {burst: 1}}"])
def test_an_effect_with_no_particles_of_its_own_is_heard(effect):
    assert [sound.name for sound in staged(f"effect: {effect}").sounds(0, 1)] == ["pop"]


def test_an_effect_that_is_stopped_before_it_starts_is_silent():
    assert not list(dot("delay: 2, until: 1, sound: pop").sounds(0, 9))

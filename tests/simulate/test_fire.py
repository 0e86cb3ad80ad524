"""What keeps fire from looking drawn: uneven bursts, uneven stars, and flames."""

import numpy as np
import pytest
from stage import (
    alive,
    dot,
    headings,
    light,
    lit_box,
    lit_size,
    near,
    picture,
    reel,
    refusal,
    speeds,
    staged,
)

RING = "burst: 360, spread: ring, speed: 100"
FLAME = "sprite: flame, size: 800, life: 100, color: '#ff7814', blend: screen"


def test_a_lopsided_burst_is_smoothly_out_of_round_and_unlike_the_next():
    shapes = []
    for seed in range(4):
        stars = alive(dot(f"{RING}, lopsided: 0.12", top=f"seed: {seed}"))
        radii = speeds(stars)[np.argsort(headings(stars))]
        assert 2 < radii.std() < 12
        assert abs(np.diff(radii)).max() < 1
        shapes.append(radii)
    assert np.std(shapes, axis=0).mean() > 2


def test_the_missing_stars_are_all_in_one_sector():
    stars = alive(dot(f"{RING}, missing: 0.25"))
    assert len(stars) == near(270, 12)
    angles = np.sort(headings(stars))
    assert np.diff(angles, append=angles[0] + 360).max() > 45


@pytest.mark.parametrize(("share", "left"), [(-0.5, 360), (0, 360), (1, 0)])
def test_none_or_all_can_be_missing(share, left):
    assert len(alive(dot(f"{RING}, missing: {share}"))) == left


def test_a_pattern_stays_whole():
    square = "pattern: M -1 -1 H 1 V 1 H -1 Z"
    assert "together with `pattern`" in refusal(f"effect: dot, {square}, missing: 0.1")
    bare = "launch: false, parts: false, children: false, burst: 40"
    for seed in range(8):
        assert len(alive(staged(f"effect: peony, {square}, {bare}", top=f"seed: {seed}"))) == 40


def test_a_larger_star_is_brighter_and_so_are_its_sparks():
    child = "children: [{effect: {size: 1, life: 1}, on: birth}]"
    particles = alive(dot(f"burst: 300, size: 100, size_jitter: 0.4, {child}"), 0.1)
    stars, sparks = particles[particles["size"] > 10], particles[particles["size"] < 10]
    assert (stars["size"].min(), stars["size"].max()) == near((60, 140), 2)
    assert stars.brightness == near(stars["size"] / 100, 1e-4)
    assert np.sort(sparks.brightness) == near(np.sort(stars.brightness), 1e-4)


def test_a_halo_adds_its_share_of_light_twice_as_wide():
    plain, haloed = (picture(dot(f"size: 150, brightness: 0.2, halo: {halo}")) for halo in (0, 1))
    assert light(haloed).sum() / light(plain).sum() == near(2, 0.25)
    assert lit_size(haloed, 2)[0] / lit_size(plain, 2)[0] == near(2, 0.3)


def test_a_halo_streams_behind():
    frame = picture(dot("size: 40, velocity: [3000, 0], halo: 3"))
    left, _, right, _ = lit_box(frame, 10)
    assert left < -150
    assert right < 80


@pytest.mark.parametrize(
    ("scale", "count", "boost"), [(4, 400, 1), (2, 400, 1), (0.5, 100, 4**0.375)]
)
@pytest.mark.parametrize(
    "source",
    [
        "burst: 400, thin_below: 2",
        "burst: 0, rate: 400, emit_for: 1, thin_below: 2",
        "life: 1, children: [{effect: {life: 5, thin_below: 2}, on: flight, rate: 400}]",
        "life: 1, children: [{effect: {life: 5, burst: 40, thin_below: 2}, on: flight, rate: 10}]",
    ],
)
def test_a_small_shot_has_fewer_and_brighter_particles(source, scale, count, boost):
    sparks = alive(dot(f"scale: {scale}, {source}"), 1.5)
    assert len(sparks) == near(count, 1)
    assert sparks.brightness == near(boost, 1e-4)


def test_a_flame_points_along_its_flight():
    width, height = lit_size(picture(dot(FLAME), 0.1))
    assert height > 2 * width
    width, height = lit_size(picture(dot(f"{FLAME}, velocity: [2000, 0]"), 0))
    assert width > height


def test_a_flame_burns_away_without_dimming():
    young, old = (picture(dot(FLAME.replace("100", "1")), time)[..., 0] for time in (0.1, 0.7))
    assert (old > 40).sum() < 0.7 * (young > 40).sum()
    assert old.max() > 200


def test_a_torch_is_bright_sheets_and_not_a_blur():
    planned = staged("effect: torch, scale: 2", top="size: 270x270")
    red = reel(planned, range(30, 90, 10))[..., 0]
    assert ((red > 40) & (red < 150)).sum() < 0.3 * (red > 40).sum()


def test_a_carried_torch_keeps_its_handle_and_leaves_its_flames_behind():
    path = "path: [{at: 0, position: [0.1, 0.5]}, {at: 2, position: [0.9, 0.5]}]"
    frame = picture(staged(f"effect: hand-torch, {path}", top="size: 216x216"), 1)
    shaft, flame = np.nonzero(frame[130, :, 0] > 25)[0], np.nonzero(frame[..., 0] > 150)[1]
    assert (shaft.min(), shaft.max()) == near((106, 109), 2)
    assert flame.mean() < 100


@pytest.mark.parametrize("top", ["", "loop: true, duration: 1"])
def test_a_lamp_has_its_bowl_in_every_frame(top):
    frames = reel(staged("effect: lamp, position: [0.5, 0.5], scale: 3", top=top), range(30))
    assert (frames[:, 66, 54, 0] > 40).all()


def test_a_torch_leans_with_the_wind():
    frames = reel(staged("effect: torch", top="wind: [600, 0]"), [30, 40, 50])
    assert np.nonzero(frames[..., 0] > 150)[2].mean() > 57

"""Trails, and the light that is left where there are none."""

import numpy as np
import pytest
from PIL import Image
from stage import (
    dot,
    dressed,
    light,
    lit_box,
    lit_size,
    middle,
    near,
    particles_in,
    picture,
    reel,
    staged,
)

from fireworks_render.simulate.simulator import Simulator

pytestmark = pytest.mark.usefixtures("among_props")

# After 1 s it is 400 units right of the middle, having come 800.
RUNNER = "position: [0.12963, 0.5], velocity: [800, 0], size: 60"


def trailing(scene, own=""):
    return picture(dot(f"{RUNNER}, {own}", top=f"trails: {{{scene}}}"), 1)


@pytest.mark.parametrize("fps", [10, 30, 60])
@pytest.mark.parametrize("length", [0.6, 1.2])
def test_a_fade_falls_to_a_hundredth_in_its_length(length, fps):
    planned = dot("size: 300, life: 0.5, brightness: 0.1", top=f"trails: {{length: {length}}}")
    numbers = [round((0.6 + share * length) * fps) for share in (0, 1 / 6, 1)]
    start, later, end = reel(planned, numbers, fps)[:, 54, 54, 0]
    assert (light(later) / light(start)) ** (1 / 2.2) == near(0.01 ** (1 / 6), 0.04)
    assert end <= 0.01 * start + 1


def test_a_fade_is_unbroken_and_keeps_its_hue():
    red, green, blue = trailing("length: 2", "color: '#ff8000', brightness: 0.3")[54, 45:88].T
    assert (np.diff(red) >= -1).all()
    assert green / red == near(0.45, 0.08)
    assert not blue.any()


@pytest.mark.parametrize(
    ("scene", "own", "length"),
    [
        ("mode: none", "", 0),
        ("mode: fade", "trails: false", 0),
        ("mode: history", "trails: none", 0),
        ("mode: history, length: 0.5, stroke: ribbon", "", 400),
        ("mode: hybrid, length: 0.75, stroke: ribbon", "", 600),
        ("mode: none", "trails: {mode: history, length: 0.25, stroke: ribbon}", 200),
    ],
)
def test_how_far_a_trail_reaches(scene, own, length):
    assert 400 - lit_box(trailing(scene, own), 4)[0] == near(length, 55)


def test_a_fade_of_an_effects_own_matches_the_scenes():
    assert trailing("length: 0.2", "trails: {length: 1}") == near(trailing("length: 1"), 10)


def test_in_hybrid_children_have_only_the_short_fade():
    def child(mode):
        parent = "size: 0, children: {on: birth, effect: {velocity: [400, 0], size: 60, life: 2}}"
        return picture(dot(parent, top=f"trails: {{{mode}}}"), 1)

    assert child("mode: hybrid, length: 2") == near(child("length: 0.33"), 1)


@pytest.mark.parametrize("mode", ["fade", "history"])
def test_a_tail_drifts_to_its_tint(mode):
    scene = f"mode: {mode}, length: 1.5"
    own = trailing(scene, "color: blue, trails: {tint: red}")
    for frame in (trailing(f"{scene}, tint: red", "color: blue"), own):
        assert frame[54, 94].argmax() == 2
        assert frame[54, 45].argmax() == 0


def test_a_fade_stroke_keeps_the_colour_that_its_particle_had_in_each_place():
    turning = "life: 1.02, gradient: {0.7: red, 0.75: blue}"
    exposed, redrawn = (
        trailing("length: 6", f"{turning}, trails: {{stroke: {stroke}}}")[54, 44]
        for stroke in ("fade", "gradient")
    )
    assert exposed[0] > 2 * exposed[2]
    assert redrawn[2] > 2 * redrawn[0]


@pytest.mark.parametrize("stroke", ["fade", "gradient"])
def test_a_tapered_trail_is_brightest_behind_its_head(stroke):
    blunt, tapered = (
        trailing("length: 3", f"trails: {{stroke: {stroke}, taper: {taper}}}")[54, :, 0]
        for taper in (0, 0.4)
    )
    assert tapered[blunt.argmax()] < 0.2 * blunt.max()
    assert tapered[:55] == near(blunt[:55], 1)


def test_the_fade_of_a_burnt_out_star_ends_without_a_jump():
    star = "life: 0.5, brightness: 300, brightness_curve: [1, 0], trails: {stroke: fade}"
    planned = dot(f"{RUNNER}, {star}", top="trails: {length: 3}")
    levels = reel(planned, range(15, 90))[..., :3].max(axis=(1, 2, 3))
    assert (levels[0], levels[-1]) == (255, 0)
    assert levels[levels > 0][-1] < 12


def test_strokes_and_their_width():
    def across(stroke, column):
        frame = trailing("length: 1", f"trails: {{stroke: {stroke}, width: 200}}")
        return lit_size(frame[:, column : column + 1], 2)[1], frame[54, column, 0]

    (thin, dim), (wide, bright) = across("ribbon", 34), across("ribbon", 74)
    assert wide / thin == near(3, 0.6)
    assert 150 < wide < 260
    assert dim == near(bright, 25)
    assert across("segments", 44)[1] < across("gradient", 44)[1] < across("ribbon", 44)[1]
    own = trailing("length: 1", "trails: {stroke: segments}")
    assert (trailing("mode: history, length: 1, stroke: segments") == own).all()


@pytest.mark.parametrize(
    ("keys", "gap"), [("points: 5", 100), ("points: 11", 40), ("min_distance: 150", 150)]
)
def test_the_spacing_of_past_points(keys, gap):
    planned = dot(f"velocity: [400, 0], trails: {{{keys}}}", top="trails: {length: 1}")
    simulator = Simulator(planned, 1)
    (particle,), past = particles_in(simulator), simulator.pool.history
    assert np.diff(np.sort(past["x"][: particle["points_kept"]])) == near(gap, 3.5)


@pytest.mark.parametrize("mode", ["fade", "history", "hybrid"])
def test_a_particle_at_rest_stays_visible(mode):
    assert min(middle(dot("size: 100", top=f"trails: {mode}"), 1.5)) > 150


def test_light_is_conserved_at_any_speed_and_place():
    def total(keys):
        frame = picture(dot(f"size: 60, brightness: 0.1, {keys}", top="trails: {length: 0.5}"), 1)
        return light(frame).sum()

    still = total("position: [0.5, 0.5]")
    assert total("position: [0.503, 0.507]") / still == near(1, 0.05)
    assert total("position: [0.2, 0.2], velocity: [400, 300]") / still == near(1, 0.15)


@pytest.mark.parametrize("sky", ["'#123456'", "{gradient: [navy, '#402010'], stars: 400}"])
@pytest.mark.parametrize("mode", ["fade", "hybrid"])
def test_the_sky_returns_exactly_to_itself(sky, mode):
    top = f"background: {sky}, trails: {mode}, look: {{glow: 3}}"
    frames = reel(
        staged("at: 0.1, effect: salute, launch: false, brightness: 99", top=top), range(45), 10
    )
    assert (frames[2] != frames[0]).mean() > 0.3
    assert (frames[-1] == frames[0]).all()
    if "stars" in sky:
        assert np.median(frames[0, [0, -1], :, :3], axis=1) == near(
            np.array([(0, 0, 128), (64, 32, 16)]), 1
        )
        assert 10 < (frames[0, :50, :, 1] > 17).sum() < 800
    else:
        assert (frames[0] == (0x12, 0x34, 0x56, 255)).all()


def test_a_photo_is_untouched_where_no_light_falls():
    photo = np.array(Image.open("photo.png"))
    lit = picture(dot("size: 100", top="background: {image: photo.png, dim: 0}, look: {glow: 0}"))
    assert (lit >= photo).all()
    assert (lit != photo).any()
    assert (lit[:40] == photo[:40]).all()
    dimmed = picture(dot("size: 0", "background: {image: photo.png, dim: 0.5}"))
    assert dimmed.max(axis=2) == near(photo.max(axis=2) / 2, 0.5)


@pytest.mark.parametrize("source", ["image: photo.png", "video: clip.y4m"])
def test_the_bars_beside_a_contained_picture_have_the_skys_colour(source):
    def corner(fit):
        top = f"size: 216x108, background: {{{source}, fit: {fit}, color: '#123456', dim: 0.5}}"
        return tuple(picture(dot(top=top))[5, 5])

    assert corner("contain") == (0x12, 0x34, 0x56) != corner("cover")


def test_a_foreground_hides_light():
    frame = picture(
        dot("size: 600", top="foreground: skyline.png, trails: fade, look: {glow: 1}"), 1
    )
    assert frame[50, 54].min() > 200
    assert (frame[56:] == 9).all()


def test_a_caption_is_in_front_of_the_foreground():
    frame = picture(staged("caption: I, height: 300, fade: 0", top="foreground: skyline.png"), 1)
    assert frame[56:].max() == 255


@pytest.mark.parametrize("effect", ["peony", "dahlia"])
def test_shells_without_tails_follow_the_scenes_trail_length(effect):
    cue = f"at: 0, effect: {effect}, launch: false"
    short, long = (picture(dressed(cue, top=f"trails: {{length: {s}}}"), 0.8) for s in (0.1, 2))
    assert (long > 60).sum() > 1.3 * (short > 60).sum()

"""The `scenery` key, and where it puts the horizon."""

import pytest
from stage import MIDDLE, alive, dot, keys, place, refusal

from fireworks_render.errors import SceneError
from fireworks_render.scene import load

pytestmark = pytest.mark.usefixtures("among_props")

CUE = "effect: dot"


def scenery(top, **options):
    return load(keys(f"{top}, timeline: [{{at: 0, effect: peony}}]"), **options).scenery


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Harbour", ("harbour", 0.74, 1)),
        ("{place: lake, water: true}", ("lake", 0.73, 0.45)),
        ("{place: lake, water: 0, horizon: 80%}", ("lake", 0.8, 0)),
        ("{place: harbour, water: false}", ("harbour", 0.74, None)),
        ("city", ("city", 0.82, None)),
        ("{place: city, water: true}", ("city", 0.82, 0.6)),
        ("{horizon: 0.6}", (None, 0.6, None)),
    ],
)
def test_what_is_not_written_is_the_places_own(written, meant):
    read = scenery(f"scenery: {written}")
    assert (read.place, read.horizon, read.water) == meant


@pytest.mark.parametrize(("top", "y"), [("", 1080), ("scenery: {horizon: 0.75}", 810)])
def test_the_word_horizon_stands_for_a_y(top, y):
    assert place(dot("position: [0.25, horizon]", top)) == pytest.approx((-270, y - MIDDLE))
    assert place(dot("position: [0.5, 0.9]", top)) == pytest.approx((0, 432))
    assert 0.7 * 1080 < place(dot("position: [0.5, 0.7..horizon]", top))[1] + MIDDLE < y
    for floor in ("{bounce: 0}", "{y: horizon, bounce: 0}"):
        landed = dot(f"velocity: [0, 900], floor: {floor}", top)
        assert place(landed, 1.5)[1] == pytest.approx(y - MIDDLE, abs=1)


@pytest.mark.parametrize(
    ("keys", "scenery", "survives"),
    [
        ("position: [0.5, 0.5]", "harbour", False),
        ("position: [0.5, 0.5]", "{horizon: 0.74}", False),
        ("position: [0.5, 0.5], blend: normal", "harbour", True),
        ("position: [0.5, -0.01]", "harbour", True),
        ("position: [0.5, horizon], velocity: [0, -300]", "harbour", False),
        ("position: [0.5, 0.8], velocity: [0, -700]", "harbour", True),
    ],
)
def test_fire_from_the_sky_goes_out_on_the_ground(keys, scenery, survives):
    planned = dot(f"gravity: 1000, {keys}", f"scenery: {scenery}")
    assert len(alive(planned, 0.5)) == 1
    assert len(alive(planned, 1.8)) == survives


@pytest.mark.parametrize(
    ("background", "size", "share"),
    [
        ("image: photo.png", "100x100", 0.7),
        ("image: photo.png", "200x100", 0.9),  # Twice the frame's height.
        ("image: photo.png", "400x100", 1),  # Its horizon is below the frame.
        ("image: photo.png", "100x200", 0.7),
        ("image: photo.png, fit: contain", "200x100", 0.7),
        ("image: photo.png, fit: contain", "100x200", 0.6),  # Half the frame's height.
        ("video: clip.y4m", "200x100", 0.9),
        ("color: navy", "200x100", 0.7),
    ],
)
def test_a_horizon_stays_where_it_is_in_the_picture(background, size, share):
    top = f"size: {size}, background: {{{background}}}, scenery: {{horizon: 0.7}}"
    sky = dot(top=top).sky
    assert sky.horizon / sky.height == pytest.approx(share)


def test_a_places_own_horizon_is_not_that_of_a_picture_behind_it():
    sky = dot(top="size: 200x100, background: photo.png, scenery: harbour").sky
    assert sky.horizon / sky.height == pytest.approx(0.74)


@pytest.mark.parametrize(
    ("options", "name"),
    [
        ({"scenery": "city"}, "city"),
        ({"scenery": "none"}, None),
        ({"background": "navy"}, "lake"),
        ({"background": "photo.png"}, None),
        ({"background": "clip.y4m"}, None),
        ({"background": "transparent"}, None),
        ({"background": "photo.png", "scenery": "city"}, "city"),
    ],
)
def test_options_replace_or_remove_the_scenery(options, name):
    read = scenery("scenery: {place: lake, lights: 2}", **options)
    assert (read and read.place) == name
    assert not read or read.lights == (2 if name == "lake" else 1)


@pytest.mark.parametrize(
    ("top", "words"),
    [
        ("scenery: harbor", "did you mean 'harbour'"),
        ("scenery: {place: lake, watter: 1}", "did you mean 'water'"),
        ("scenery: {water: true}", "`horizon: 0.7`"),
        ("scenery: {horizon: 700}", "a fraction of the height"),
        ("scenery: {horizon: 0.7, lights: 2}", "`lights` is for a `place`"),
        ("scenery: {horizon: 0.7, seed: 2}", "`seed` is for a `place`"),
        ("scenery: {place: lake, water: 2}", "0 to 1"),
        ("scenery: lake, background: transparent", "transparent background"),
        ("size: 300x100, background: photo.png, scenery: {horizon: 0.3}", "crops away"),
    ],
)
def test_impossible_scenery_is_refused(top, words):
    assert words in refusal(CUE, top=top)


def test_the_horizon_is_no_x_and_options_cannot_make_a_place_transparent():
    assert "not 'horizon'" in refusal(f"{CUE}, position: [horizon, 0.5]")
    with pytest.raises(SceneError, match="transparent background"):
        scenery("seed: 1", scenery="lake", background="transparent")


def test_stars_burn_out_at_different_heights_in_the_last_of_their_fall():
    planned = dot("burst: 200, position: [0.5, 0.24], velocity: [0, 540]", "scenery: harbour")
    # They fall the 545 units to the foreshore in about a second.
    before, amid, after = (len(alive(planned, time)) for time in (0.68, 0.86, 1.04))
    assert (before, after) == (200, 0)
    assert 75 < amid < 125

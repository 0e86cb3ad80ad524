"""The still parts of a place, and the painter that makes them."""

import numpy as np
import pytest
from stage import dressed

from fireworks_render.randomness import Rng
from fireworks_render.scenery.place import build_place
from fireworks_render.scenery.randoms import Randoms
from fireworks_render.scenery.raster.exposure import displayed, light_of
from fireworks_render.scenery.raster.painter import ALPHA, PLANES, paint_shapes
from fireworks_render.scenery.shapes import Atmosphere, Drawing, Spots

PLACES = ["harbour", "lake", "city", "mountains"]
WHITE = np.ones(4)


def built(scenery, width=192, height=108, top=""):
    planned = dressed("at: 0, effect: peony", top=f"scenery: {scenery}, {top}")
    return build_place(planned.scene.scenery, width, height)


def sky_of(place):
    return place.behind[0].color


def flattened(place):
    """Its layers over its sky, and how much of each pixel they cover."""
    levels, cover = sky_of(place).astype(float), np.zeros(sky_of(place).shape[1:])
    for layer in (place.behind[-1], *place.in_front):
        rows, alpha = slice(layer.top, layer.top + len(layer.alpha)), layer.alpha / 255
        levels[:, rows] = levels[:, rows] * (1 - alpha) + layer.color
        cover[rows] += (1 - cover[rows]) * alpha
    return levels, cover


def painted(draw, pixels_per_unit=1.0, mirrored=False):
    """The planes of a canvas 40 units square, where the waterline is at 20."""
    drawing = Drawing(
        Atmosphere(np.ones(3), *np.zeros((3, 3)), 1.0, 1.0, (0, 0)), Randoms(Rng(), 0)
    )
    draw(drawing, Spots(*np.array([[0.0], [20], [20], [0], [1], [1], [0]])))
    side = round(40 * pixels_per_unit)
    planes = np.zeros((PLANES, side, side), np.float32)
    paint_shapes(drawing.far_to_near(), planes, 0, pixels_per_unit, mirrored=mirrored)
    return planes


@pytest.mark.parametrize("pixels_per_unit", [0.5, 1, 2])
@pytest.mark.parametrize("width", [0.2, 7.3])
def test_a_shape_covers_its_true_area_however_thin(pixels_per_unit, width):
    corners = [(10.3, 4), (10.3 + width, 4), (15.3 + width, 16), (15.3, 16)]
    quad = painted(lambda drawing, spots: drawing.quads(spots, corners, WHITE), pixels_per_unit)
    assert quad[ALPHA].sum() / pixels_per_unit**2 == pytest.approx(12 * width, rel=0.08)


def test_a_lamp_is_mirrored_about_its_own_waterline_in_its_own_colour():
    def lamp(drawing, spots):
        drawing.lamps(spots, (12.5, 14.5), np.array([9, 3, 0]), radius=(3, 0))

    upright, mirrored = painted(lamp), painted(lamp, mirrored=True)
    assert np.unravel_index(upright[0].argmax(), (40, 40)) == (14, 12)
    assert np.unravel_index(mirrored[0].argmax(), (40, 40)) == (25, 12)
    assert upright.sum(axis=(1, 2)) == pytest.approx([9, 3, 0, 0, 0], rel=0.02)
    gain = mirrored.max() / upright.max()
    assert gain >= 1
    assert mirrored[:, ::-1] == pytest.approx(gain * upright, abs=1e-4)


def test_the_nearer_shape_hides_the_further_and_the_water_cuts_off_both():
    def two(drawing, spots):
        corners = [(0, 0), (40, 0), (40, 40), (0, 40)]
        drawing.quads(spots._replace(order=np.ones(1)), corners, np.array([1, 0, 0, 0.5]))
        drawing.quads(spots, corners, WHITE)

    planes = painted(two)
    assert planes[:, 19, 20].tolist() == [1, 0, 0, 0.5, 1]
    assert not planes[:, 20:].any()


def test_a_colour_in_a_recipe_is_the_colour_on_screen():
    assert displayed(light_of("#0c2880")).round().tolist() == [0x0C, 0x28, 0x80]


@pytest.mark.parametrize("name", PLACES)
def test_a_place_is_the_same_at_every_size(name):
    small, large = (flattened(built(name, 16 * n, 9 * n)) for n in (20, 40))

    def shrunk(array, by):
        return array.reshape(-1, 36, by, 64, by).mean(axis=(2, 4))

    assert np.abs(shrunk(small[0], 5) - shrunk(large[0], 10)).mean() < 1
    assert np.abs(shrunk(small[1], 5) - shrunk(large[1], 10)).mean() < 0.01


@pytest.mark.parametrize("size", [(192, 108), (108, 108), (108, 192)])
@pytest.mark.parametrize("name", PLACES)
def test_dry_ground_has_no_holes_and_the_sky_is_left_to_the_fireworks(name, size):
    place = built(f"{{place: {name}, water: false, horizon: 0.75}}", *size)
    _, cover = flattened(place)
    height = size[1]
    assert place.mirror is None
    assert cover[round(0.8 * height) :].min() > 0.98
    assert not cover[: round(0.3 * height)].any()
    assert all((layer.albedo <= layer.alpha).all() for layer in (place.behind[-1], *place.in_front))


@pytest.mark.parametrize("name", PLACES)
def test_flat_water_shows_the_sky_upside_down(name):
    place = built(f"{{place: {name}, water: 0, horizon: 0.5}}", 216, 216)
    assert place.mirror.shape == (3, 135, 216)
    scenery = f"{{place: {name}, water: 0, horizon: 0.5}}"
    is_open = built(scenery, 216, 216, top="background: navy").mirror_sky[:108] == 1
    difference = displayed(place.mirror[:, :108]) - sky_of(place)[:, 107::-1]
    assert 0.3 < is_open.mean() < 1
    assert np.percentile(np.abs(difference[:, is_open]), 95) <= 1


@pytest.mark.parametrize("name", PLACES)
def test_whatever_a_seed_picks_nothing_near_stands_where_words_go(name):
    for seed in range(12):
        near = built(f"{{place: {name}, seed: {seed}}}", 96, 54).in_front[0]
        assert not near.alpha[: max(27 - near.top, 0), 10:86].any()


def test_the_seed_of_a_place_is_the_scenes_unless_it_has_its_own():
    def looks(scenery, top):
        return flattened(built(scenery, top=top))[0]

    seventh = looks("harbour", "seed: 7")
    assert np.array_equal(looks("{place: harbour, seed: 7}", "seed: 8"), seventh)
    assert np.abs(looks("harbour", "seed: 8") - seventh).max() > 50


@pytest.mark.parametrize("name", PLACES)
def test_seeds_give_skies_of_different_colours(name):
    skies = (sky_of(built(f"{{place: {name}, seed: {seed}}}", 32, 18)) for seed in range(12))
    colors = np.array([sky[:, 8:13].mean(axis=(1, 2)) for sky in skies])
    assert len(np.unique((colors // 8), axis=0)) >= 4


def test_lights_change_the_lamps_and_not_the_land():
    dark, usual, bright = (
        flattened(built(f"{{place: city, lights: {lights}}}", 384, 216)) for lights in (0, 1, 3)
    )
    is_land = dark[1] == 1
    assert dark[0][:, is_land].max() < 90 < usual[0][:, is_land].max()
    assert dark[0].sum() < usual[0].sum() < bright[0].sum()
    assert np.array_equal(dark[1], bright[1])


def test_a_background_takes_the_place_of_the_sky_in_the_water_too():
    own, replaced = built("lake"), built("lake", top="background: navy")
    assert len(replaced.behind) == len(own.behind) - 1
    assert np.array_equal(replaced.behind[-1].color, own.behind[-1].color)
    assert np.median(replaced.mirror[2, replaced.mirror_sky == 1]) == 0
    assert np.median(own.mirror[2, replaced.mirror_sky == 1]) > 0


@pytest.mark.parametrize("horizon", [0.1, 1])
@pytest.mark.parametrize("size", [(2, 2), (64, 3), (3, 65)])
def test_the_most_awkward_frames_get_layers_that_fit(size, horizon):
    place = built(f"{{place: lake, horizon: {horizon}}}", *size)
    assert flattened(place)[0].shape == (3, size[1], size[0])
    assert np.isfinite(place.mirror).all()

"""How a photo looks at night, with no firework in the sky."""

import numpy as np
import pytest
from streets import DAYLIGHT, GROUND, STREET, street

import fireworks_render as fw
from fireworks_render.photo.mask import Material

# It touches the top edge, so that no sky is added and the frame shows the whole photo.
MAST = (Material.OTHER, (0.9, 0, 0.95, 0.7))
SKY = (0.65, 0.3)
LAWN = (0.7, 0.8)
GLASS = (0.18, 0.57)
NIGHT_COLORS = {
    Material.SKY: (8, 10, 24),
    Material.OTHER: (10, 30, 20),
    Material.WALL: (60, 20, 70),
}


def still(scenery, size="320x180", **keys):
    late_cue = {"at": 5, "effect": "peony"}
    scene = fw.load({"size": size, "scenery": scenery, "timeline": [late_cue], **keys})
    return next(iter(fw.frames(scene)))[..., :3].astype(int)


def at(picture, point):
    return picture[int(point[1] * picture.shape[0]), int(point[0] * picture.shape[1])]


def test_day_becomes_night_with_a_lit_window():
    picture = still(street((*STREET, MAST)))
    assert at(picture, SKY).max() < 90
    assert at(picture, LAWN).max() < 30
    red, green, blue = at(picture, GLASS)
    assert red > 150 and red > green > blue


def test_lights_0_leaves_the_house_dark():
    picture = still(street((*STREET, MAST)) | {"lights": 0})
    assert picture[90:140, 36:124, 0].max() < 50


def test_a_distant_town_gets_many_small_lights():
    town = street((GROUND, (Material.TOWN, (0.1, 0.5, 0.8, 0.7)), MAST))
    added = still(town, "640x360") - still(town | {"lights": 0}, "640x360")
    assert 0.01 < (added[185:245, 70:500, 0] > 50).mean() < 0.4
    assert added[:130].max() <= 3


def test_the_old_sky_leaves_no_halo_along_an_edge():
    dark = still(street((GROUND, MAST), size=(203, 114)), background="black")
    assert dark.max() <= dark[140:150, 100:200].max() + 3


def test_a_night_photo_keeps_its_colours_unless_night_is_asked_for():
    scenery = street((*STREET, MAST), colors=NIGHT_COLORS)
    picture = still(scenery)
    assert at(picture, (0.3, 0.7)) == pytest.approx(NIGHT_COLORS[Material.WALL], abs=1)
    assert at(picture, SKY) == pytest.approx(NIGHT_COLORS[Material.SKY], abs=1)
    assert at(still(scenery | {"night": True}), GLASS)[0] > 150


def test_night_false_keeps_the_day():
    picture = still(street((*STREET, MAST)) | {"night": False})
    assert at(picture, SKY) == pytest.approx(DAYLIGHT[Material.SKY], abs=1)
    assert at(picture, LAWN) == pytest.approx(DAYLIGHT[Material.OTHER], abs=1)


@pytest.mark.parametrize("skin", [(245, 205, 180), (190, 135, 95), (120, 75, 50), (60, 38, 28)])
def test_a_face_of_any_skin_tone_stays_visible_and_warm(skin):
    person = [(Material.HEAD, (0.45, 0.4, 0.55, 0.62)), (Material.BODY, (0.4, 0.62, 0.6, 1))]
    face = at(still(street((GROUND, MAST, *person), colors={Material.HEAD: skin})), (0.5, 0.52))
    assert face[0] > face[1] > face[2]
    assert min(0.75 * skin[0], 130) < face[0] < skin[0]


def test_the_size_changes_only_the_sampling_and_the_seed_changes_the_night():
    scenery = street((*STREET, MAST))
    small = still(scenery)
    large = still(scenery, "640x360").reshape(180, 2, 320, 2, 3).mean(axis=(1, 3))
    assert np.abs(small - large).mean() < 1.5
    assert np.abs(small - still(scenery | {"seed": 5})).mean() > 2


def test_a_cached_night_equals_a_fresh_one(folder):
    from fireworks_render.scenery import still as still_scenery

    scenery = street()
    fresh = still(scenery)
    still_scenery._cached_scenery.cache_clear()
    assert len(list(folder.glob("cache/photos/grounds/*.npy"))) == 1
    assert (still(scenery) == fresh).all()

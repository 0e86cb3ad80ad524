"""The crop of a photo, and what the planner is told about it."""

import pytest
from streets import GROUND, LAKE, STREET, street

from fireworks_render.errors import SceneError
from fireworks_render.photo.mask import Material
from fireworks_render.scene import load
from fireworks_render.show.plan import plan


def planned(scenery, **keys):
    return plan(load({"scenery": scenery, "timeline": [{"at": 0, "effect": "peony"}], **keys}))


def person(left, top, side=0.1):
    head = (Material.HEAD, (left, top, left + side, top + side))
    return head, (Material.BODY, (left, top + side, left + side, 1))


@pytest.mark.parametrize(
    ("size", "aspect"),
    [((122, 100), 16 / 9), ((120, 100), 1), ((100, 120), 1), ((100, 122), 9 / 16)],
)
def test_the_frame_takes_its_shape_from_the_photo(size, aspect):
    assert planned(street(size=size)).aspect == pytest.approx(aspect)


def test_a_written_size_is_kept():
    assert planned(street(size=(90, 160)), size="landscape").aspect == pytest.approx(16 / 9)


def test_the_skyline_follows_the_roofs_and_ignores_a_thin_pole():
    pole = (Material.OTHER, (0.7, 0, 0.703, 0.7))
    framed = planned(street((*STREET, pole), size=(640, 360))).photo
    assert (framed.crop.left, framed.crop.right) == (0, 1)
    roof = 0.45 - framed.crop.top
    ground = 0.7 - framed.crop.top
    assert framed.skyline[24] == pytest.approx(roof, abs=0.015)
    assert framed.skyline[45:] == pytest.approx([ground] * 51, abs=0.015)
    assert framed.horizon == pytest.approx(ground, abs=0.015)


def test_water_is_found_and_its_far_edge_is_the_horizon():
    result = planned(street((*STREET, LAKE)))
    crop = result.photo.crop
    assert result.scene.scenery.water == 0.6
    assert result.scene.scenery.horizon == pytest.approx((0.75 - crop.top) / crop.height, abs=0.015)
    assert planned(street()).scene.scenery.water is None


def test_a_written_horizon_and_water_are_kept():
    scenery = planned(street((*STREET, LAKE)) | {"horizon": 0.9, "water": False}).scene.scenery
    assert (scenery.horizon, scenery.water) == (0.9, None)


def test_sky_is_added_only_above_a_top_edge_that_is_all_sky():
    high_ground = (Material.OTHER, (0, 0.2, 1, 1))
    tower = (Material.WALL, (0.4, 0, 0.6, 0.2))
    assert planned(street([high_ground])).photo.crop.top < -0.2
    assert planned(street([high_ground, tower])).photo.crop.top == 0


@pytest.mark.parametrize("size", ["landscape", "square", "portrait"])
@pytest.mark.parametrize("top", [0.05, 0.5, 0.88])
def test_no_crop_cuts_a_head(size, top):
    parts = (GROUND, *person(0.02, top), *person(0.45, top), *person(0.85, top))
    heads = planned(street(parts, size=(240, 240)), size=size).photo.heads
    assert heads
    for head in heads:
        assert min(head) >= -1e-6 and max(head) <= 1 + 1e-6


def test_a_head_that_fits_no_frame_of_this_shape_is_an_error():
    close_up = street((GROUND, (Material.HEAD, (0.1, 0.2, 0.9, 0.8))), size=(180, 320))
    assert planned(close_up).photo.heads
    with pytest.raises(SceneError, match="would cut through a head"):
        planned(close_up, size="landscape")


@pytest.mark.parametrize("x", [0.05, 0.95])
def test_the_crop_keeps_the_focus(x):
    crop = planned(street(size=(480, 120)) | {"focus": [x, 0.9]}, size="square").photo.crop
    assert crop.left <= x <= crop.right
    assert crop.bottom >= 0.9
    assert crop.width < 0.7


def test_too_little_sky_is_an_error_that_suggests_a_portrait():
    wall = [(Material.WALL, (0, 0, 0.9, 1)), (Material.WALL, (0, 0.2, 1, 1))]
    with pytest.raises(
        SceneError, match=r"scenery\.photo: street\.png shows too little .* must be pure blue"
    ):
        planned(street(wall))


def test_sky_that_shows_only_between_leaves_is_too_little():
    leaves = [(Material.OTHER, (step / 20, 0, step / 20 + 0.035, 1)) for step in range(20)]
    with pytest.raises(SceneError, match="too little sky"):
        planned(street([GROUND, *leaves], size=(640, 360)))


def test_smoke_is_thicker_over_a_photo_unless_it_is_written():
    assert planned(street()).scene.look.smoke > 1
    assert planned(street(), look={"smoke": 1}).scene.look.smoke == 1


@pytest.mark.parametrize(("fit_to_photo", "shots"), [(True, 0), (False, 1)])
def test_a_card_that_is_fitted_to_a_photo_has_no_confetti(fit_to_photo, shots):
    confetti = {"at": 0, "effect": "confetti", "position": [0, 1], "layer": 1}
    result = planned(street(), timeline=[confetti], fit_to_photo=fit_to_photo)
    assert len(list(result.shots(0, 1))) == shots

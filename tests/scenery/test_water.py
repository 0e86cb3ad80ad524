"""What the fireworks do to a place or a photo: reflections, light on land, and hiding."""

import numpy as np
import pytest
from PIL import Image
from stage import dressed, picture, reel, staged

from fireworks_render.scenery.place import build_place

pytestmark = pytest.mark.usefixtures("among_props")

RED_LAMP = "effect: dot, color: red, size: 30, position: [0.25, 0.4]"
WATER = "scenery: {horizon: 0.5, water: true}"
SIZE = "size: 216x216"


def over_water(*cues, roughness=0):
    return staged(*cues, top=f"{SIZE}, scenery: {{horizon: 0.5, water: {roughness}}}")


def middle_of(levels):
    """The row and column of the centre of some light."""
    levels = np.where(levels > 15, levels, 0)  # Less is haze.
    rows, columns = np.indices(levels.shape) + 0.5
    return np.average(rows, weights=levels), np.average(columns, weights=levels)


@pytest.mark.parametrize(("color", "channel"), [("red", 0), ("lime", 1), ("blue", 2)])
def test_a_mirror_shows_a_light_as_far_below_the_horizon_in_its_own_colour(color, channel):
    water = picture(over_water(RED_LAMP.replace("red", color)))[108:]
    assert middle_of(water[..., channel]) == pytest.approx((21.6, 54), abs=0.6)
    assert water[..., channel].max() > 100
    assert np.delete(water, channel, axis=2).max() < 8


def test_rough_water_draws_a_light_out_into_a_column_that_moves():
    calm, rough = (reel(over_water(RED_LAMP, roughness=r), [0, 9])[:, 108:, :, 0] for r in (0, 1))
    rows, columns = np.nonzero(rough[0] > 20)
    assert np.ptp(rows) > 2.5 * np.ptp(columns)
    assert middle_of(rough[0])[1] == pytest.approx(54, abs=0.6)
    assert np.abs(calm[0] - calm[1]).max() <= 1
    assert np.abs(rough[0] - rough[1]).max() > 10


def test_water_changes_gently_from_one_frame_to_the_next():
    planned = staged("at: 9, effect: dot", top="size: 384x216, scenery: harbour")
    now, next_frame, later = reel(planned, [0, 1, 30])[:, 165:, :, :3]
    assert np.abs(next_frame - now).mean() < 0.2 * np.abs(later - now).mean()


def test_the_wind_leaves_calm_and_ruffled_patches_under_an_even_sky():
    planned = staged("at: 9, effect: dot", top=f"{SIZE}, scenery: harbour, background: gray")
    water = picture(planned)[190:, 70:150, 2]
    assert np.ptp(np.median(water, axis=1)) > 8


def test_a_places_water_shows_the_background_that_replaces_its_sky():
    for color, channel in (("maroon", 0), ("green", 1)):  # One place is built, and serves both.
        frame = picture(staged("at: 1, effect: dot", top=f"scenery: lake, background: {color}"))
        water = np.median(frame[88:96, 44:64], axis=(0, 1))
        assert water[channel] > 50
        assert np.delete(water, channel).max() < 20


def test_dry_ground_and_captions_have_no_reflection():
    assert picture(staged(RED_LAMP, top="scenery: {horizon: 0.5}"))[54:].max() < 12
    frame = picture(over_water("caption: A, font: matrix, fade: 0, position: [0.5, 0.35]"), 0.5)
    assert frame[:108].max() > 200
    assert not frame[108:].any()


def test_a_reflection_dims_round_a_caption_on_the_water():
    caption = "caption: I   I, font: matrix, shadow: false, fade: 0, position: [0.25, 0.6]"
    faint = f"{RED_LAMP}, brightness: 0.3"
    alone, beside = (
        picture(over_water(faint, *cues), 0.5)[126:134, 50:58, 0] for cues in ([], [caption])
    )
    assert 0 < beside.max() < 0.6 * alone.max()


@pytest.mark.parametrize("water", ["false", "true"])
def test_a_photo_stays_as_it_is_until_it_is_lit(water):
    top = f"background: {{image: photo.png, dim: 0}}, scenery: {{horizon: 0.6, water: {water}}}"
    planned = staged("at: 1, effect: dot", top=top)
    assert np.array_equal(picture(planned), Image.open("photo.png"))


@pytest.mark.parametrize(
    "top",
    [
        "scenery: {place: mountains, water: false, horizon: 0.83}",
        "background: '#303030', scenery: {horizon: 0.83}",
    ],
)
def test_land_takes_the_colour_of_the_burst_and_most_below_it(top):
    planned = staged(
        "at: 1, effect: dot, color: red, size: 20, burst: 200, shape: circle, radius: 120, "
        "position: [0.25, 0.5]",
        top=top,
    )
    gain = (picture(planned, 1.5) - picture(planned))[90:94]
    below, aside = gain[:, 15:40].mean(axis=(0, 1)), gain[:, 83:].mean(axis=(0, 1))
    assert below[0] > 10
    assert below[0] > 1.5 * aside[0]
    assert below[1:].max() < 1


def test_a_photos_skyline_is_lit_and_the_sky_beside_it_is_not():
    photo = np.full((108, 108, 3), 60, np.uint8)
    photo[90:], photo[80:, :27] = 20, 20  # Ground, and a hill on the left of the burst.
    Image.fromarray(photo).save("hill.png")
    planned = staged(
        "at: 1, effect: dot, color: red, size: 20, burst: 200, shape: circle, radius: 120, "
        "position: [0.25, 0.5]",
        top="background: hill.png, scenery: {horizon: 0.833}",
    )
    gain = (picture(planned, 1.5) - photo)[84:87, :, 0]
    assert gain[:, 14:23].min() > 2 * gain[:, 32:41].max()  # The sky has only the haze's light.


def test_near_land_hides_fireworks_and_far_land_does_not():
    curtain = "burst: 3000, size: 90, shape: rectangle, box: [1080, 1080]"
    planned = staged(f"effect: dot, {curtain}", top="scenery: city")
    frame, near = (
        picture(planned).min(axis=2),
        build_place(planned.scene.scenery, 108, 108).in_front[0],
    )
    rows = frame[near.top : near.top + len(near.alpha)]
    assert np.median(rows[near.alpha == 255]) < 40
    assert np.median(rows[near.alpha == 0]) > 240


def test_a_transparent_reflection_over_black_equals_the_one_on_black():
    clear, black = (
        reel(dressed("at: 0, effect: peony", top=f"background: {sky}, {WATER}"), [20])
        for sky in ("transparent", "black")
    )
    assert black[0, 60:, :, :3].max() > 60
    assert np.array_equal(np.rint(clear[..., :3] * (clear[..., 3:] / 255)), black[..., :3])


@pytest.mark.parametrize("duration", [0.7, 3])
def test_the_water_of_a_loop_runs_into_its_own_start(duration):
    planned = dressed(
        "at: 0.3, effect: peony", top=f"scenery: harbour, loop: true, duration: {duration}"
    )
    turn = round(duration * 20)
    first, before, last, following = reel(planned, [0, turn - 2, turn - 1, turn], fps=20)[:, 82:]
    assert np.abs(following - first).max() <= 1
    assert np.abs(first - last).sum() / np.abs(last - before).sum() == pytest.approx(1, abs=0.4)


@pytest.mark.parametrize("horizon", [0.1, 0.995, 1])
@pytest.mark.parametrize("size", ["2x2", "17x33", "130x7"])
def test_any_frame_is_drawn_alike_by_any_number_of_threads(size, horizon):
    top = f"size: {size}, scenery: {{place: harbour, horizon: {horizon}}}"
    planned = dressed("at: 0, effect: peony", top=top)
    assert np.array_equal(reel(planned, [9, 10]), reel(planned, [9, 10], threads=5))

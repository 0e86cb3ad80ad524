"""A mask's colours, its regions, and the edges that the model's guesses are fitted to."""

import numpy as np
import pytest
from streets import DAYLIGHT, STREET, painted

from fireworks_render.geometry import PixelBox
from fireworks_render.photo.filters import planes_of, reduced
from fireworks_render.photo.mask import MASK_COLORS, Material, PhotoMask
from fireworks_render.photo.model.edges import refined_mask
from fireworks_render.photo.model.encoder import PATCH_SIDE
from fireworks_render.photo.regions import find_regions

SIZE = (40 * PATCH_SIDE, 24 * PATCH_SIDE)


@pytest.mark.parametrize("material", [it for it in Material if it != Material.SKY])
def test_a_pixel_that_is_partly_sky_keeps_its_material(material):
    sky = np.array([[0, 0.2, 0.6, 0.9]], np.float32)
    written = PhotoMask(sky, np.full(sky.shape, material, np.uint8))
    read = PhotoMask.from_colors(written.colors())
    assert read.sky == pytest.approx(sky, abs=1 / 255)
    assert (read.land == material).all()


def test_sky_is_pure_blue_and_water_is_pure_green():
    mask = PhotoMask.from_colors(np.array([[(0, 0, 255), (0, 255, 0), (255, 255, 255)]], np.uint8))
    assert mask.sky.tolist() == [[1, 0, 0]]
    assert mask.share_of(Material.WATER).tolist() == [[0, 1, 0]]


def test_regions_join_at_sides_and_not_at_corners():
    regions = find_regions(np.array([[1, 0, 1, 0, 1], [1, 1, 1, 0, 0], [0, 0, 0, 1, 1]], bool))
    assert regions.numbers.tolist() == [[1, 0, 1, 0, 2], [1, 1, 1, 0, 0], [0, 0, 0, 3, 3]]
    assert regions.boxes == [PixelBox(0, 0, 3, 2), PixelBox(4, 0, 1, 1), PixelBox(3, 2, 2, 1)]
    assert find_regions(np.zeros((2, 2), bool)).boxes == []


def refined(parts):
    """The true mask, and the one that is recovered from the share of each material in a patch."""
    true = PhotoMask.from_colors(np.asarray(painted(parts, MASK_COLORS, SIZE)))
    shares = [true.sky if it == Material.SKY else true.share_of(it) for it in Material]
    colors = planes_of(np.asarray(painted(parts, DAYLIGHT, SIZE)))
    return true, refined_mask(colors, reduced(np.stack(shares), PATCH_SIDE))


def test_edges_are_found_to_the_pixel_from_coarse_patches():
    chimney = (Material.OTHER, (0.71, 0.3, 0.74, 0.7))
    true, found = refined((*STREET, chimney))
    assert (np.abs(found.sky - true.sky) > 0.3).sum() < 10


def test_a_window_gets_straight_sides_and_corners():
    true, found = refined(STREET)
    assert ((found.land == Material.WINDOW) == (true.land == Material.WINDOW)).all()

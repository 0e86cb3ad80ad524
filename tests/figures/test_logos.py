import colorsys

import numpy as np
import pytest
from PIL import Image, ImageColor, ImageDraw

from fireworks_render.errors import MediaError
from fireworks_render.figures.logos import image_figure
from fireworks_render.figures.styles import PictureLimits


def disc(tmp_path, color, ground=(0, 0, 0, 0), center=None, name="logo.png"):
    """A disc of 200 pixels, off centre in a wide margin."""
    image = Image.new("RGBA" if name.endswith("png") else "RGB", (400, 300), ground)
    ImageDraw.Draw(image).ellipse((20, 40, 219, 239), color)
    if center:
        ImageDraw.Draw(image).ellipse((70, 90, 169, 189), center)
    image.save(tmp_path / name)
    return tmp_path / name


def figure_of(path):
    figure = image_figure(path, PictureLimits(200, 1000, 1000))
    return figure, np.linalg.norm(figure.points, axis=1)


@pytest.mark.parametrize(("name", "ground"), [("logo.png", (0, 0, 0, 0)), ("logo.jpg", "white")])
def test_a_logo_is_cut_from_its_ground_with_no_fringe(tmp_path, name, ground):
    figure, radii = figure_of(disc(tmp_path, "#f02010", ground, name=name))
    assert (figure.width, figure.height) == pytest.approx((200, 200), abs=2)
    assert 97 < radii.max() < 101
    assert np.median(figure.colors, axis=0) * 255 == pytest.approx([240, 32, 16], abs=2)
    assert figure.colors[:, 1:].max() < 0.4


def test_dark_logos_are_lifted_in_their_own_hue(tmp_path):
    assert figure_of(disc(tmp_path, "black"))[0].colors.min() > 0.8
    hue, _, brightness = colorsys.rgb_to_hsv(*figure_of(disc(tmp_path, "#001f5b"))[0].colors[0])
    assert hue == pytest.approx(colorsys.rgb_to_hsv(0, 0x1F, 0x5B)[0], abs=0.01)
    assert brightness > 0.8


def test_lifting_keeps_the_contrast_inside_a_logo(tmp_path):
    figure, radii = figure_of(disc(tmp_path, "black", center="white"))
    assert figure.colors[radii < 45].min() == 1
    assert 0.3 < figure.colors[radii > 55].min() <= figure.colors[radii > 55].max() < 0.5


def test_a_photo_keeps_its_tones_and_its_black_is_sky(tmp_path):
    Image.linear_gradient("L").save(tmp_path / "photo.png")
    figure, _ = figure_of(tmp_path / "photo.png")
    assert figure.colors[:, 0] == pytest.approx(figure.points[:, 1] / 200 + 0.5, abs=0.01)
    assert -85 < figure.points[:, 1].min() < -75


def test_a_picture_with_nothing_to_show_is_refused(tmp_path):
    with pytest.raises(MediaError, match="transparent"):
        figure_of(disc(tmp_path, (0, 0, 0, 0)))
    with pytest.raises(MediaError, match="too dark"):
        figure_of(disc(tmp_path, "black", "black"))


@pytest.mark.parametrize("tile", ["#ff6a00", "#0a66c2", "#ffe600"])
def test_a_coloured_tile_is_part_of_its_logo(tmp_path, tile):
    figure, _ = figure_of(disc(tmp_path, "white", tile))
    assert (figure.width, figure.height) == pytest.approx((267, 200), abs=2)
    hue = colorsys.rgb_to_hsv(*np.median(figure.colors, axis=0))[0]
    assert hue == pytest.approx(colorsys.rgb_to_hsv(*ImageColor.getrgb(tile))[0], abs=0.01)


@pytest.mark.parametrize("paper", ["#fdf6e3", "#e0e0e0", "#101010"])
def test_any_paper_is_removed(tmp_path, paper):
    assert figure_of(disc(tmp_path, "#f02010", paper))[1].max() < 101

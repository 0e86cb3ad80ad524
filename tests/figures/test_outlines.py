import numpy as np
import pytest

from fireworks_render.errors import MediaError
from fireworks_render.figures.styles import PictureLimits
from fireworks_render.figures.tracing import trace_svg
from fireworks_render.media.outlines import check_path, pattern_points


def test_points_are_even_along_a_circle():
    points = pattern_points("M 5 0 A 5 5 0 0 1 -5 0 A 5 5 0 0 1 5 0 Z", 40)
    assert np.linalg.norm(points, axis=1) == pytest.approx(1, abs=0.002)
    steps = np.linalg.norm(points - np.roll(points, 1, axis=0), axis=1)
    assert steps == pytest.approx(2 * np.pi / 40, rel=0.01)


def test_subpaths_share_points_by_length_and_the_jump_gets_none():
    points = pattern_points("M0 0 h6 M0 8 h2", 4)
    expected = [[-0.4, -0.8], [0, -0.8], [0.4, -0.8], [-0.4, 0.8]]
    assert points == pytest.approx(np.array(expected), abs=1e-4)


def test_a_list_of_points_is_cycled():
    assert pattern_points(((2, 1), (6, 1)), 3).tolist() == [[-1, 0], [1, 0], [-1, 0]]
    assert pattern_points(((2, 1),), 1).tolist() == [[0, 0]]


@pytest.mark.parametrize(
    "data",
    ["", "heart", "L 1 1", "M 0 0", "M 0 0 L 1", "M 0 0 L 5 5 L", "M 0 0 L 5 5 x",
     "M 0 0 L 1e999 1", "M 0 0 C 1 1 2 2", "M 0 0 L 5 5 7", "M 0 0 L 5 5 e L 9 0"],
)  # fmt: skip
def test_bad_path_data_is_refused(data):
    with pytest.raises(MediaError, match="write SVG path data"):
        check_path(data)


def test_a_drawing_is_traced_in_order_with_its_transforms(tmp_path):
    path = tmp_path / "drawing.svg"
    path.write_text("""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 50 50">
        <rect width="50" height="50" fill="none"/>
        <defs><path id="bar" d="M0 0 H10" stroke="red"/></defs>
        <use href="#bar"/>
        <g transform="translate(10) rotate(90)"><line x2="20" stroke="red"/></g></svg>""")
    first, second = trace_svg(path, PictureLimits(200, 1000, 1000))
    assert first.tolist() == [[-50, -100], [50, -100]]
    assert second.tolist() == [[50, -100], [50, 100]]


def test_a_drawing_without_shapes_is_refused(tmp_path):
    (tmp_path / "words.svg").write_text('<svg viewBox="0 0 9 9"><g/></svg>')
    with pytest.raises(MediaError, match="no shapes to trace"):
        trace_svg(tmp_path / "words.svg", PictureLimits(200, 1000, 1000))


def test_a_drawings_text_is_traced_and_what_is_clipped_is_not(tmp_path):
    (path := tmp_path / "drawing.svg").write_text("""<svg viewBox="0 0 100 40">
        <clipPath id="left"><rect width="20" height="40"/></clipPath>
        <rect width="60" height="40" clip-path="url(#left)"/>
        <text x="80" y="30" font-size="28">H</text></svg>""")
    across = np.concatenate(trace_svg(path, PictureLimits(40, 1000, 1000)))[:, 0]
    across -= across.min()
    assert across[across < 70].max() == pytest.approx(20, abs=1)
    assert across.max() == pytest.approx(98, abs=2)

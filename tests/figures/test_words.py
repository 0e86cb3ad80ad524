import string
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from fireworks_render.errors import MediaError
from fireworks_render.figures.captions import caption_text
from fireworks_render.figures.lettering import TextStyle, check_text, text_size
from fireworks_render.figures.text_points import text_figure
from fireworks_render.figures.tracing import trace_text
from fireworks_render.media.text.characters import count_letters

SANS = TextStyle((), None, 200, 1800, 900)
MATRIX = TextStyle(("matrix",), None, 200, 1800, 900)


def letters_per_line(text, lettering):
    across = text_figure(text, lettering).letter_centers[:, 0]
    starts = np.flatnonzero(np.diff(across) < 0) + 1
    return np.diff([0, *starts, len(across)]).tolist()


def nearest_distances(points):
    distances = np.linalg.norm(points[:, None] - points, axis=2)
    return np.sort(distances, axis=1)[:, 1]


@pytest.mark.parametrize("lettering", [SANS, MATRIX], ids=["sans", "matrix"])
def test_a_figure_is_centred_by_its_ink(lettering):
    figure = text_figure("Ågjy", lettering)
    half = np.array(text_size("Ågjy", lettering)) / 2
    assert figure.points.max(axis=0) == pytest.approx(half, abs=figure.spacing)
    assert figure.points.min(axis=0) == pytest.approx(-half, abs=figure.spacing)


@pytest.mark.parametrize(
    ("text", "max_width", "lines"),
    [
        ("Wolfeschlegelsteinhausenbergerdorffwelch", 900, [40]),
        ("Happy New Year", 1200, [12]),
        ("Happy New Year", 900, [5, 7]),
        ("no no no no no no", 1150, [6, 6]),
        ("one\r\ntwo three", 1800, [3, 8]),
        ("新年快乐万事如意", 900, [4, 4]),
        ("新年快，万事", 600, [4, 2]),
        ("おめでとうございます", 700, [5, 5]),
        ("あけましておめでとうございます", 900, [5, 5, 5]),
        ("我们明天去北京大学参观", 700, [4, 3, 4]),
        ("刘丽娜", 200, [3]),
        ("สวัสดีปีใหม่", 400, [4, 4]),
    ],
)
def test_line_breaks(text, max_width, lines):
    lettering = replace(SANS, max_width=max_width)
    assert letters_per_line(text, lettering) == lines
    assert text_size(text, lettering)[0] <= max_width + 1e-6


@pytest.mark.parametrize(("align", "side"), [("left", -1), ("center", 0), ("right", 1)])
def test_alignment(align, side):
    figure = text_figure("H\nHHH", replace(MATRIX, align=align))
    assert figure.letter_centers[0, 0] == pytest.approx(
        side * figure.letter_centers[3, 0], abs=1e-3
    )


def test_points_neither_clump_nor_leave_holes():
    figure = text_figure("B", SANS)
    assert 150 <= len(figure.points) <= 400
    gaps = nearest_distances(figure.points) / (figure.spacing * figure.sizes)
    assert gaps.min() > 0.85
    assert gaps.max() < 1.5
    alpha = caption_text("B", SANS, (1, 1, 1, 1), 1)[..., 3]
    ink = np.argwhere(alpha == 255)[:, ::-1] + 0.5 - np.array(alpha.shape[::-1]) / 2
    distances = np.linalg.norm(ink[:, None] - figure.points, axis=2)
    assert distances.min(axis=1).max() < 1.3 * figure.spacing
    assert distances.min(axis=0).max() < 1.5


def test_thin_strokes_get_closer_points():
    figure = text_figure("H鬱", SANS)
    latin, chinese = (figure.sizes[figure.letters == letter].mean() for letter in (0, 1))
    assert chinese < 0.8 * latin


def test_a_wall_of_text_has_a_bounded_number_of_points():
    assert 20_000 < len(text_figure("新年快乐" * 150, SANS).points) <= 40_000
    assert 20_000 < len(text_figure("新年快乐" * 150, MATRIX).points) <= 40_000


def test_the_dot_font_has_distinct_characters_of_separate_dots():
    alphabet = string.ascii_uppercase + string.digits + ".,:;!?'\"-+=*/()&#@%$♥ÉÑÜÇØƯỢ"
    figures = [text_figure(letter, MATRIX) for letter in alphabet]
    assert len({figure.points.tobytes() for figure in figures}) == len(alphabet)
    for figure in figures:
        assert (figure.sizes == 1).all()
        assert nearest_distances(figure.points).min() >= 0.99 * figure.spacing
    assert np.array_equal(text_figure("é", MATRIX).points, text_figure("É", MATRIX).points)


def test_a_scene_adds_and_replaces_dot_characters():
    lettering = replace(MATRIX, glyphs={"A": ["#.", ".#"], "☃": ["###"]})
    assert text_figure("a", lettering).points.tolist() == [[-10, -10], [10, 10]]
    assert text_figure("☃\ufe0f", lettering).points.round(3).tolist() == [[-20, 0], [0, 0], [20, 0]]


@pytest.mark.parametrize("lettering", [SANS, MATRIX], ids=["sans", "matrix"])
def test_a_caption_has_straight_alpha_and_the_same_ink_at_any_resolution(lettering):
    small, large = (caption_text("Ågjy", lettering, (1, 0.2, 0, 0.5), scale) for scale in (0.5, 2))
    assert (small[..., :3] == (255, 51, 0)).all()
    assert large[..., 3].max() == 128
    assert large[..., 3].sum() / 16 == pytest.approx(small[..., 3].sum(), rel=0.03)
    assert np.array(large.shape[1::-1]) / 2 == pytest.approx(text_size("Ågjy", lettering), abs=3)


def test_a_pen_writes_centre_lines_in_reading_order():
    stem, ring = trace_text("l o", SANS)
    assert np.ptp(stem[:, 0]) < 3
    assert stem[-1, 1] - stem[0, 1] > 100
    assert stem[:, 0].max() < ring[:, 0].min()
    assert np.linalg.norm(ring[0] - ring[-1]) < 5
    hebrew = trace_text("שלום", SANS)
    assert hebrew[0][:, 0].min() > 0 > hebrew[-1][:, 0].max()


def test_a_pen_dots_its_i_and_outlines_a_heart():
    assert len(trace_text("i", SANS)) == 2
    [heart] = trace_text("❤️", SANS)
    assert np.ptp(heart, axis=0) == pytest.approx(text_size("❤️", SANS), abs=8)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    st.text("Ag.i \n\t\u00a0\u3000\u200b\u200d\u200f\u202e\u0301\ufe0f(7سلاשि्क新，❤🎉", max_size=8),
    st.sampled_from([SANS, MATRIX]),
    st.sampled_from([2, 100]),
)
def test_any_text_fits_its_space(text, lettering, height):
    lettering = replace(lettering, height=height, max_width=300, max_height=150)
    try:
        check_text(text, lettering)
    except MediaError:
        reject()  # A mark on a letter of another script.
    figure = text_figure(text, lettering)
    assert len(figure.letter_centers) == count_letters(text) > figure.letters.max(initial=-1)
    for points in (figure.points, *trace_text(text, lettering)):
        assert (np.abs(points) <= (152, 77)).all()
    assert caption_text(text, lettering, (1, 1, 1, 1), 0.3).shape[1] <= 92


@pytest.mark.parametrize("sign", ["🎉", "★", "伟"])
def test_spaces_are_equal_beside_any_font(sign):
    def width(text):
        return text_size(text, SANS)[0]

    space = width("H H") - width("HH")
    assert width(f"{sign} H") - width(f"{sign}H") == pytest.approx(space)
    assert width(f"H {sign}") - width(f"H{sign}") == pytest.approx(space)


@pytest.mark.parametrize(
    ("text", "language", "capitals"),
    [
        ("Çiğdem", "tr", "ÇİĞDEM"),
        ("Ali Işık", "tr-TR", "ALİ IŞIK"),
        ("Əli", "az", "ƏLİ"),
        ("Hi Çiğdem", None, "HI ÇİĞDEM"),
    ],
)
def test_the_dot_font_keeps_the_turkish_dot(text, language, capitals):
    dots = text_figure(text, replace(MATRIX, lang=language)).points
    assert np.array_equal(dots, text_figure(capitals, MATRIX).points)

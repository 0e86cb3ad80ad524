"""A sparkler spells what it is given, whatever its speed, and the words stay."""

from dataclasses import replace

import numpy as np
import pytest
from stage import alive, picture, staged

from fireworks_render.figures.lettering import TextStyle, set_text
from fireworks_render.figures.masks import dilate, flood
from fireworks_render.figures.tracing import trace_text
from fireworks_render.media.text.raster import draw_glyphs

NAMES = [
    "Đặng Thị Hường", "Łukasz Żółć Çiğdem", "Фёдор Йорданов", "Ϊωάννης", "عبد الرحمن الشيخ",
    "张伟 & 刘丽娜", "प्रियंका", "אֲבִיגַיִל", "สมศักดิ์",
]  # fmt: skip


def written(text, keys="", duration=0.5, top="size: 540x540"):
    path = f"{{text: {text}, duration: {duration}, height: 200}}"
    return staged(f"effect: sparkler, path: {path}, {keys}", top=top)


def piece_sizes(mask):
    sizes = []
    while mask.any():
        seed = np.zeros_like(mask)
        seed.flat[mask.argmax()] = True
        sizes.append((piece := flood(seed, mask)).sum())
        mask = mask & ~piece
    return np.array(sizes)


@pytest.mark.parametrize(("text", "dots"), [("Mia Zoë Jürgen", 5), ("نبيل و زينب", 9)])
def test_every_dot_is_written(text, dots):
    frame = picture(written(text, "color: white"), 1.2)
    sizes = piece_sizes(frame.min(axis=2) > 200)
    assert np.count_nonzero((sizes >= 4) & (sizes < 40)) == dots


@pytest.mark.parametrize("text", NAMES)
def test_the_pen_passes_all_of_the_ink_and_nothing_else(text):
    lettering = TextStyle((), None, 60, 1800, 900)  # An em is 50 units.
    block, _ = set_text(text, replace(lettering, is_traced=True))
    ink = draw_glyphs(block.glyphs, block.box, 50)
    inked = np.argwhere(ink.coverage > 127)[:, ::-1] + 0.5 + ink.origin
    pen = np.concatenate(trace_text(text, lettering)) + np.multiply(block.box.center, 50)
    distances = np.linalg.norm(inked[:, None] - pen, axis=2)
    assert distances.min(axis=1).max() < 4.5  # The tip of a sharp corner, as on Z.
    assert distances.min(axis=0).max() < 2


def test_a_short_bar_is_not_taken_for_a_whisker():
    pen = np.concatenate(trace_text("Đ", TextStyle((), None, 120, 1800, 900)))
    stem = pen[np.abs(pen[:, 1]) > 15, 0].min()
    assert pen[:, 0].min() < stem - 5


def test_the_letters_do_not_depend_on_the_pens_speed_or_the_frame_rate():
    name = "Sarah Johnson & 刘丽娜"
    slow = picture(written(name, duration=3), 4, fps=60).min(axis=2) > 200
    fast = picture(written(name, duration=0.1), 1, fps=10).min(axis=2) > 200
    assert slow.sum() > 1000
    assert ((slow & ~dilate(fast)) | (fast & ~dilate(slow))).sum() < 0.02 * slow.sum()


def test_the_line_follows_the_pen():
    half, whole = (alive(written("I I I I", "parts: false", 2), time).x for time in (1, 2.1))
    assert np.median(half) < -50 < 50 < whole.max()


@pytest.mark.parametrize(
    ("keys", "stays", "gone"),
    [
        ("", 19.9, None),
        ("until: 4", 3.9, 6.5),
        ("trails: {length: 2}", 1.9, 5),
        ("trails: false", None, 1.5),
    ],
)
def test_how_long_the_words_stay(keys, stays, gone):
    planned = written("Mia", keys, top="size: 270x270, duration: 20")
    assert not stays or np.count_nonzero(picture(planned, stays).max(axis=2) > 128) > 150
    assert not gone or picture(planned, gone).max() == 0


def test_an_automatic_duration_leaves_time_to_read():
    assert written("Mia", duration=3).duration == 5


def test_the_dot_fonts_accents_stand_clear_of_their_letters():
    *body, left, right = trace_text("Ë", TextStyle(("matrix",), None, 100, 1800, 900))
    assert max(left[:, 1].max(), right[:, 1].max()) < np.concatenate(body)[:, 1].min() - 10

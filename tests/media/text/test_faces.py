"""The packaged faces, and the keys that set type."""

from dataclasses import replace

import numpy as np
import pytest
from stage import refusal, staged

from fireworks_render.figures.captions import caption_text
from fireworks_render.figures.lettering import TextStyle, set_text, text_size
from fireworks_render.figures.masks import flood
from fireworks_render.figures.tracing import trace_text

ACCENTED = "ÀÅÆÇÐÑØÞßãéïøüÿĄĆČĎĐĘĚĞİıŁłŃŐŒŘŚŞŠȘȚŮŰŹŻŽƯơẶễộỳ"


def using(face, **keys):
    return TextStyle((face,), None, 120, 1e5, 900, **keys)


def thickness(text, lettering):
    alpha = caption_text(text, lettering, (1, 1, 1, 1), 2)[..., 3] / 255
    return alpha.sum() / np.hypot(*np.gradient(np.pad(alpha, 2))).sum()


@pytest.mark.parametrize(
    ("face", "family"), [("serif", "EB Garamond"), ("script", "Dancing Script")]
)
def test_a_face_has_accented_latin_of_its_own(face, family):
    glyphs = set_text(ACCENTED, using(face))[0].glyphs
    assert {glyph.shape.typeface.font.face.get_name(1) for glyph in glyphs} == {family}


@pytest.mark.parametrize("face", ["sans", "serif", "script"])
@pytest.mark.parametrize("weight", [None, 400])
def test_a_line_of_many_scripts_is_of_one_weight(face, weight):
    lettering = using(face, weight=weight)
    latin = thickness("Johanna", lettering)
    for word in ("Наталья", "小川", "سارة", "שרה", "सारा"):
        assert 0.72 < thickness(word, lettering) / latin < 1.45, word


@pytest.mark.parametrize("face", ["sans", "serif", "script"])
def test_every_weight_is_heavier_than_the_last(face):
    strokes = [thickness("Ho", using(face, weight=weight)) for weight in range(100, 901, 200)]
    assert (np.diff(strokes) > 0).all()


def test_a_static_font_is_left_alone_unless_a_weight_is_asked_for(make_font):
    font = make_font("I", 100)
    assert text_size("I", using(font))[0] == pytest.approx(10)
    assert text_size("I", using(font, weight=700))[0] == pytest.approx(14.8, abs=0.2)


def test_spacing_parts_letters_but_not_their_marks_or_joins():
    def growth(text):
        return np.subtract(
            text_size(text, using("sans", spacing=0.25)), text_size(text, using("sans"))
        )

    assert growth("HHH") == pytest.approx((60, 0))
    assert growth("שָׁל") == pytest.approx((30, 0))
    assert growth("سلم") == pytest.approx((0, 0))


def test_a_pen_joins_the_letters_of_the_script():
    def joined_width(lettering):
        x, y = np.concatenate(trace_text("mille", lettering)).T
        ink = np.zeros((200, 400), bool)
        for across, down in np.ndindex(3, 3):
            ink[(y + 100 + down).astype(int), (x + 200 + across).astype(int)] = True
        first = ink & (np.arange(400) == ink.any(axis=0).argmax())
        return flood(first, ink).any(axis=0).sum() / np.ptp(x)

    assert joined_width(using("script")) > 0.95
    assert joined_width(replace(using("script"), font=())) < 0.5


@pytest.mark.parametrize("size", ["1920x1080", "1080x1920", "1080x1080"])
@pytest.mark.parametrize("face", ["sans", "serif", "script", "matrix"])
def test_words_keep_a_margin(size, face):
    for name in ("Jo", "W" * 40, "Đặng Thị Hường Fitzgerald-Jørgensen III.", "欧阳慧敏" * 10):
        cues = [
            f"text: {name}, font: {face}, height: 900, position: [0.3, 0.2]",
            f"caption: {name}, font: {face}",
        ]
        planned = staged(*cues, top=f"size: {size}, duration: 2")
        for shown in (shown for cue in planned.cues for shown in cue.shown(0, 2)):
            shares = np.divide(shown.subject.boxes(shown.center, None), planned.sky[:2] * 2)
            assert 0.0499 < shares.min() < shares.max() < 0.9501


@pytest.mark.parametrize(
    ("cue", "message"),
    [
        ("text: A, font: seriff", "did you mean 'serif'"),
        ("text: A, weight: 1000", "100 to 900"),
        ("text: A, weight: 400, font: matrix", "one weight"),
        ("text: A, spacing: 12", "a fraction of `height`"),
        ("text: A, line_height: 120", "a multiple of `height`"),
        ("text: A, max_height: 400", "a fraction of the frame's height"),
        ("caption: A, shadow: 9", "0 to 3"),
        ("text: A, shadow: true", "shadow"),
    ],
)
def test_bad_values_are_located(cue, message):
    assert message in refusal(cue)


@pytest.mark.parametrize("face", ["serif", "script"])
@pytest.mark.parametrize("emoji", ["🇬🇧", "🇧🇷", "🏴󠁧󠁢󠁳󠁣󠁴󠁿", "1️⃣"])
def test_a_flag_or_a_keycap_is_one_emoji_in_every_face(face, emoji):
    block, _ = set_text(emoji, TextStyle((face,), None, 100, 1000, 1000))
    (glyph,) = block.glyphs
    assert glyph.shape.typeface.is_for_emoji

"""Every promised script is drawn from the packaged fonts: shaped, ordered and never as boxes."""

import numpy as np
import pytest

from fireworks_render.errors import MediaError
from fireworks_render.figures.captions import caption_text
from fireworks_render.figures.lettering import TextStyle, check_text, set_text
from fireworks_render.figures.masks import flood
from fireworks_render.figures.text_points import text_figure
from fireworks_render.media.text.characters import count_letters

SANS = TextStyle((), None, 200, 1800, 900)
MATRIX = TextStyle(("matrix",), None, 200, 1800, 900)
WHITE = (1, 1, 1, 1)
SAMPLES = {
    "Nguyễn": 6, "e\u0301": 1, "Γειά": 4, "Привет": 6, "新年快乐": 4, "おめでとう": 5, "새해": 2,
    "سنة سعيدة 2027": 12, "שלום": 4, "Hi दिवाली": 5, "শুভ": 2, "தமிழ்": 3, "ที่นี่": 2,
    "❤️🎉👨‍👩‍👧🫶": 4,
}  # fmt: skip


def glyphs(text, lettering=SANS):
    return set_text(text, lettering)[0].glyphs


def glyph_ids(text, lettering=SANS):
    return [glyph.shape.glyph_id for glyph in glyphs(text, lettering)]


def left_to_right(text, lettering=SANS):
    return np.argsort(text_figure(text, lettering).letter_centers[:, 0]).tolist()


def count_pieces(mask):
    pieces = 0
    while mask.any():
        seed = np.zeros_like(mask)
        seed.flat[mask.argmax()] = True
        mask, pieces = mask & ~flood(seed, mask), pieces + 1
    return pieces


@pytest.mark.parametrize("text", SAMPLES)
def test_no_glyph_is_the_missing_box(text):
    assert min(glyph_ids(text)) > 0


@pytest.mark.parametrize("lettering", [SANS, MATRIX], ids=["sans", "matrix"])
@pytest.mark.parametrize(("text", "letters"), SAMPLES.items())
def test_every_letter_gets_points(text, letters, lettering):
    figure = text_figure(text, lettering)
    assert count_letters(text) == len(figure.letter_centers) == letters
    assert np.bincount(figure.letters, minlength=letters).min() >= 10


def test_arabic_letters_join_as_pixels_and_as_dots():
    assert count_pieces(caption_text("سلم", SANS, WHITE, 0.5)[..., 3] > 127) == 1
    assert count_pieces(caption_text("س\u200cل\u200cم", SANS, WHITE, 0.5)[..., 3] > 127) == 3
    figure = text_figure("سلم", MATRIX)
    cells = (figure.points - figure.points.min(axis=0)) / (figure.spacing * figure.sizes[0])
    columns, rows = np.rint(cells).astype(int).T
    grid = np.zeros((rows.max() + 1, columns.max() + 1), bool)
    grid[rows, columns] = True
    assert count_pieces(grid) == 1


@pytest.mark.parametrize(
    ("before", "syllable"), [("", "दि"), ("Hi ", "दि"), ("", "কি"), ("", "கெ")]
)
def test_a_vowel_sign_moves_before_its_consonant(before, syllable):
    vowel, consonant = glyph_ids(before + syllable)[-2:]
    assert [consonant] == glyph_ids(syllable[0]) != [vowel]


def test_a_conjunct_and_a_family_are_one_glyph_each():
    assert len(glyphs("क्ष")) == len(glyphs("👨‍👩‍👧")) == 1


def test_thai_marks_stack():
    consonant, vowel, tone = (glyph.box for glyph in glyphs("ที่"))
    assert tone.bottom <= vowel.top < vowel.bottom <= consonant.top


@pytest.mark.parametrize("lettering", [SANS, MATRIX], ids=["sans", "matrix"])
def test_mixed_directions(lettering):
    assert left_to_right("שלום 27", lettering) == [4, 5, 3, 2, 1, 0]
    assert left_to_right("Hi של 🫶!", lettering) == [0, 1, 3, 2, 4, 5]


def test_a_decomposed_accent_equals_the_composed_one():
    for lettering in (SANS, MATRIX):
        first, second = (text_figure(text, lettering).points for text in ("é", "e\u0301"))
        assert np.array_equal(first, second)


def test_language_picks_the_regional_form():
    def form(language):
        return glyph_ids("直", TextStyle((), language, 200, 1800, 900))[0]

    assert form(None) == form("zh-Hans") != form("ja") == glyph_ids("直す")[0]
    assert glyph_ids("陳骨")[1] != glyph_ids("陈骨")[1]
    assert glyph_ids("広直")[1] == form("ja")


@pytest.mark.parametrize("lettering", [SANS, MATRIX], ids=["sans", "matrix"])
@pytest.mark.parametrize(
    ("character", "name"),
    [("𓀀", r"U\+13000 \(EGYPTIAN HIEROGLYPH A001\)"), ("\x07", r"U\+0007"), ("\ud83c", r"U\+D83C")],
    ids=["hieroglyph", "control", "surrogate"],
)
def test_a_character_that_no_font_has_is_named(character, name, lettering):
    for use in (check_text, text_figure):
        with pytest.raises(MediaError, match=name):
            use(f"Ada {character}", lettering)


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("א 12:30", [1, 2, 3, 4, 5, 0]),  # A time keeps its order.
        ("א a(b)", [1, 2, 3, 4, 0]),  # Brackets go with what they enclose.
        ("a \u2068אב!\u2069 b", [0, 3, 2, 1, 4]),  # Chat apps isolate names so.
    ],
)
def test_numbers_brackets_and_isolates_among_right_to_left_letters(text, order):
    assert left_to_right(text) == order

import io
import subprocess
import sys

import numpy as np
import pytest
from fontTools.ttLib import TTFont, newTable
from fontTools.ttLib.tables.sbixGlyph import Glyph
from fontTools.ttLib.tables.sbixStrike import Strike
from fontTools.ttLib.tables.TupleVariation import TupleVariation
from PIL import Image

from fireworks_render.errors import MediaError
from fireworks_render.figures.captions import caption_text
from fireworks_render.figures.lettering import TextStyle, check_text, text_size
from fireworks_render.figures.text_points import text_figure


def using(*fonts):
    return TextStyle(fonts, None, 120, 1800, 900)  # An em is 100 units.


def test_a_scene_font_comes_first_and_the_packaged_ones_fill_in(make_font):
    lettering = using(make_font("A"))
    assert text_size("A", lettering) == pytest.approx((40, 80))
    assert text_size("B", lettering) == pytest.approx(text_size("B", using()), abs=4)


def test_an_edited_font_is_read_again(make_font):
    assert text_size("A", using(make_font("A", width=400)))[0] == pytest.approx(40)
    assert text_size("A", using(make_font("ABCXYZ", width=600)))[0] == pytest.approx(60)


def test_a_variable_font_whose_default_is_thin_is_set_bold(make_font):
    def vary(builder):
        builder.setupFvar([("wght", 100, 100, 700, "Weight")], [])
        deltas = [(0, 0), (0, 0), (200, 0), (200, 0)] + [(0, 0)] * 4
        builder.setupGvar({"bar": [TupleVariation({"wght": (0, 1, 1)}, deltas)]})

    assert text_size("A", using(make_font("A", 20, vary)))[0] == pytest.approx(22)


def red_layer(builder):
    builder.setupCOLR({"bar": [("layer", 0)]})
    builder.setupCPAL([[(1.0, 0.0, 0.0, 1.0)]])


def red_bitmap(builder):
    Image.new("RGBA", (32, 32), "red").save(png := io.BytesIO(), "PNG")
    strike = Strike(ppem=32)
    strike.glyphs["bar"] = Glyph(glyphName="bar", graphicType="png ", imageData=png.getvalue())
    builder.font["sbix"] = newTable("sbix")
    builder.font["sbix"].strikes[32] = strike


@pytest.mark.parametrize("colorize", [red_layer, red_bitmap])
def test_color_emoji_keep_their_colors(make_font, colorize):
    lettering = using(make_font("🎉", customize=colorize))
    figure = text_figure("H🎉", lettering)
    assert np.isnan(figure.colors[figure.letters == 0]).all()
    assert np.unique(figure.colors[figure.letters == 1], axis=0).tolist() == [[1, 0, 0]]
    caption = caption_text("H🎉", lettering, (0, 0, 1, 1), 1)
    solid = np.unique(caption[caption[..., 3] == 255], axis=0)
    assert solid.tolist() == [[0, 0, 255, 255], [255, 0, 0, 255]]


def test_a_system_font_is_the_last_resort_and_is_reported_once(make_font, system_fonts, caplog):
    system_fonts(make_font("A𓀀").parent)
    check_text("A", using())
    assert not caplog.records
    assert text_size("𓀀", using()) == text_size("A", using("test bars")) == pytest.approx((40, 80))
    assert ["Test Bars" in record.getMessage() for record in caplog.records] == [True]


def test_bad_fonts_are_explained(tmp_path):
    (tmp_path / "web.woff2").write_bytes(b"wOF2" + bytes(64))
    (tmp_path / "empty.ttf").touch()
    for font, message in [
        ("Noto Snas", "did you mean 'Noto Sans'"),
        ("matirx", "did you mean 'matrix'"),
        (tmp_path / "absent.ttf", "cannot read the font"),
        (tmp_path / "web.woff2", "is damaged; download it again"),
        (tmp_path / "empty.ttf", "not a TrueType or OpenType font"),
    ]:
        with pytest.raises(MediaError, match=message):
            check_text("A", using(font))


def test_the_dot_font_loads_no_font_or_picture_library():
    script = """
import sys
from fireworks_render.figures.lettering import TextStyle, check_text
lettering = TextStyle(("matrix",), None, 200, 1800, 900)
check_text("Happy 2027, Zo\\u00eb \\u2665", lettering)
assert "numpy" not in sys.modules
from fireworks_render.figures.text_points import text_figure
text_figure("Happy 2027, Zo\\u00eb \\u2665", lettering)
assert not {"uharfbuzz", "PIL", "bidi", "svgelements", "numba"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("flavor", ["woff", "woff2"])
def test_a_web_font_equals_the_font_that_it_packs(make_font, tmp_path, flavor):
    font = TTFont(plain := make_font("A"))
    font.flavor = flavor
    font.save(packed := tmp_path / f"bars.{flavor}")
    assert text_size("AA", using(packed)) == text_size("AA", using(plain)) == (140, 80)


@pytest.mark.parametrize("stem", ["Ӏ", "丨", "ا", "ן"], ids=["Cyrl", "Hani", "Arab", "Hebr"])
@pytest.mark.parametrize("width", [45, 90, 150])
def test_a_stand_in_is_as_thick_as_the_scenes_font(make_font, stem, width):
    alpha = caption_text(stem, using(make_font("H", width)), (1, 1, 1, 1), 4)[..., 3]
    thickness = alpha[len(alpha) // 2].sum() / 255 / 4
    assert thickness == pytest.approx(width / 10, abs=2.5)


def test_an_emoji_font_lends_neither_its_space_nor_its_digits(make_font):
    assert text_size("2 7", using(make_font("🎉 27"))) == text_size("2 7", using())

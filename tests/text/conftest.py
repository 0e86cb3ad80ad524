import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from fireworks_render.media.text import fallback, font_files


@pytest.fixture(autouse=True)
def system_fonts(monkeypatch):
    """The system's fonts, which are none unless a test adds a folder of them."""
    installed = []
    monkeypatch.setattr(font_files, "system_fonts", lambda: tuple(installed))
    yield lambda folder: installed.extend(font_files._scan(folder))
    fallback._stand_ins.cache_clear()
    fallback._open_family.cache_clear()


@pytest.fixture
def make_font(tmp_path):
    """Builds the family "Test Bars", whose every character is a bar 0.8 em high."""

    def make(characters, width=400, customize=None):
        pen = TTGlyphPen(None)
        pen.moveTo((0, 0))
        for corner in ((0, 800), (width, 800), (width, 0)):
            pen.lineTo(corner)
        pen.closePath()
        glyph, names = pen.glyph(), [".notdef", "bar", "layer"]
        builder = FontBuilder(1000)
        builder.setupGlyphOrder(names)
        builder.setupCharacterMap({ord(character): "bar" for character in characters})
        builder.setupGlyf(dict.fromkeys(names, glyph))
        builder.setupHorizontalMetrics(dict.fromkeys(names, (1000, 0)))
        builder.setupHorizontalHeader()
        builder.setupNameTable({"familyName": "Test Bars", "styleName": "Regular"})
        builder.setupPost()
        if customize:
            customize(builder)
        builder.save(path := tmp_path / "bärs 花.ttf")
        return path

    return make

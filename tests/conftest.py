import subprocess
from typing import NamedTuple

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from imageio_ffmpeg import get_ffmpeg_exe
from PIL import Image

from fireworks_render.cli.app import run
from fireworks_render.media.text import fallback, font_files

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">%s</svg>'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Each test works in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def fwrender(capsys):
    """Run a command line in this process. Give a list if an argument holds a space."""

    def call(line):
        with pytest.raises(SystemExit) as ended:
            run(line.split() if isinstance(line, str) else line)
        return Ran(ended.value.code or 0, *capsys.readouterr())

    return call


@pytest.fixture(scope="session")
def props(tmp_path_factory):
    """A folder of the files that the tests' scenes name."""
    folder = tmp_path_factory.mktemp("props")

    def save(name, pixels, zoom=1):
        pixels = np.array(pixels, np.uint8).repeat(zoom, axis=0).repeat(zoom, axis=1)
        Image.fromarray(pixels).save(folder / name)

    red, green, blue, white = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255,) * 4
    save("sheet.png", [[red, green], [blue, white]], 8)
    save("logo.png", np.pad([[red, blue]], ((1, 1), (1, 1), (0, 0))), 20)
    save("veil.png", [[(100, 60, 20, 128)]], 8)
    save("skyline.png", [[(0, 0, 0, 0)] * 2, [(9, 9, 9, 255)] * 2], 54)
    save("blank.png", [[(0, 0, 0, 0)]], 8)
    save("black.png", [[(0, 0, 0)]], 8)
    save("photo.png", np.random.default_rng(1).integers(0, 256, (108, 108, 3)))
    (folder / "broken.png").write_bytes((folder / "photo.png").read_bytes()[:200])
    (folder / "line.svg").write_text(SVG % '<path d="M 0 0 L 100 100" stroke="red"/>')
    (folder / "empty.svg").write_text(SVG % "")
    source = ["-f", "lavfi", "-i", "testsrc2=s=64x64:r=10:d=1", "-loglevel", "error"]
    subprocess.run([get_ffmpeg_exe(), *source, folder / "clip.y4m"], check=True)
    return folder


@pytest.fixture
def among_props(folder, props, monkeypatch):
    """Work in the folder of props."""
    monkeypatch.chdir(props)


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

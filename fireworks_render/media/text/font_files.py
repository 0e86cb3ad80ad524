"""Finding and opening fonts: a scene's files, the packaged ones and the system's.

A font file holds one or more *faces*, such as the regular and the bold of a *family*.
"""

from __future__ import annotations

import io
import os
import threading
from collections.abc import Hashable, Iterator
from difflib import get_close_matches
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb

from fireworks_render.errors import MediaError, log
from fireworks_render.media.file_cache import KEPT_FILES, file_stamp
from fireworks_render.media.text.faces import FACES, FaceFont
from fireworks_render.media.text.typeface import Typeface, is_drawable, weight_range

SANS_FAMILY = "Noto Sans"
EMOJI_FAMILY = "Noto Emoji"
_CJK_FAMILY = "Noto Sans CJK JP"
_CJK_WEIGHT_RANGE = 200  # A larger change of weight makes dense characters lose strokes or fill in.
_SYMBOL_FAMILIES = (EMOJI_FAMILY, "Noto Sans Symbols")
_FONT_PACKAGES = ("manimgx_fonts", "noto_cjk_sans_jp_bold", "noto_cjk_sans_jp_regular")
_WEB_FONT_SIGNATURES = (b"wOFF", b"wOF2")
_FONT_SUFFIXES = frozenset({".ttf", ".otf", ".ttc", ".otc"})
# These families hold a few symbols that other fonts draw better, so they are tried last.
_LAST_FAMILIES = (_CJK_FAMILY, *_SYMBOL_FAMILIES)
_PLACEHOLDER_FAMILY = "lastresort"  # This macOS font has every character, but only as a box.
_SLANT_COST = 1000  # This is more than any difference in weight, so an upright face always wins.


class FontFile(NamedTuple):
    """One face in a font file, with the names and weights that the file states."""

    path: Path
    face_index: int
    family: str
    full_name: str
    lightest: float
    boldest: float
    is_italic: bool

    def shortfall(self, weight: int) -> float:
        """Return the wanted weight minus the nearest weight that this face has."""
        return weight - min(max(weight, self.lightest), self.boldest)

    def distance(self, weight: int) -> float:
        """Return how much this face differs from an upright font of the wanted weight."""
        slant_cost = _SLANT_COST if self.is_italic else 0
        return abs(self.shortfall(weight)) + slant_cost


@cache
def packaged_fonts() -> tuple[FontFile, ...]:
    """Return the upright fonts installed with this package, in the order of fallback."""
    fonts = [font for name in _FONT_PACKAGES for font in _in_package(name) if not font.is_italic]
    return tuple(sorted(fonts, key=lambda font: (font.family in _LAST_FAMILIES, font.family)))


def _in_package(name: str) -> Iterator[FontFile]:
    spec = find_spec(name)
    if spec and spec.origin:
        yield from _scan(Path(spec.origin).parent)


@lru_cache(maxsize=64)
def open_face_font(wanted: FaceFont, weight: int) -> Typeface:
    font = next(font for font in _in_package(wanted.package) if font.is_italic == wanted.is_italic)
    face = hb.Face(hb.Blob.from_file_path(font.path))
    return Typeface(face, weight + wanted.weight_shift, scale=wanted.scale)


@cache
def packaged_families(weight: int) -> tuple[FontFile, ...]:
    """Return the face nearest to a weight from each packaged family, in fallback order."""
    families = groupby(packaged_fonts(), key=lambda font: font.family)
    return tuple(min(fonts, key=lambda font: font.distance(weight)) for _, fonts in families)


@cache
def system_fonts() -> tuple[FontFile, ...]:
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 (Path.home raises if there is none)
    folders = [
        home / ".fonts",
        Path(os.environ.get("XDG_DATA_HOME") or home / ".local/share") / "fonts",
        Path("/usr/local/share/fonts"),
        Path("/usr/share/fonts"),
        home / "Library/Fonts",
        Path("/Library/Fonts"),
        Path("/System/Library/Fonts"),
        home / "AppData/Local/Microsoft/Windows/Fonts",
        Path(os.environ.get("WINDIR", "C:/Windows")) / "Fonts",
    ]
    fonts = (font for folder in folders for font in _scan(folder))
    return tuple(font for font in fonts if _PLACEHOLDER_FAMILY not in _comparable(font.family))


def _scan(folder: Path) -> Iterator[FontFile]:
    for path in sorted(folder.rglob("*")):
        if path.suffix.lower() not in _FONT_SUFFIXES:
            continue
        try:
            blob = hb.Blob.from_file_path(path)
        except hb.HarfBuzzError:
            continue  # A dangling link or an unreadable file is not this scene's problem.
        for index in range(hb.Face(blob).count):
            face = hb.Face(blob, index)
            if is_drawable(face):
                yield _describe(path, face)


def _describe(path: Path, face: hb.Face) -> FontFile:
    names = hb.OTNameIdPredefined
    font = hb.Font(face)
    family = face.get_name(names.TYPOGRAPHIC_FAMILY) or face.get_name(names.FONT_FAMILY)
    lightest, boldest = weight_range(face)
    return FontFile(
        path=path,
        face_index=face.index,
        family=family or path.stem,
        full_name=face.get_name(names.FULL_NAME) or path.stem,
        lightest=lightest,
        boldest=boldest,
        is_italic=bool(font.get_style_value(hb.StyleTag.ITALIC)),
    )


def _comparable(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


_OPENING_LOCK = threading.Lock()


def open_installed(font: FontFile, weight: int) -> Typeface:
    """Open a packaged or system font.

    The lock makes every thread get the same object. Two objects would count as different fonts,
    and a word that used both would be shaped in pieces.
    """
    with _OPENING_LOCK:
        return _open_installed(font, weight)


@cache
def _open_installed(font: FontFile, weight: int) -> Typeface:
    face = hb.Face(hb.Blob.from_file_path(font.path), font.face_index)
    # The packaged text fonts have few weights, so they are thickened or thinned to match a scene's.
    is_packaged_text_font = font in packaged_fonts() and font.family not in _SYMBOL_FAMILIES
    extra_weight = font.shortfall(weight) if is_packaged_text_font else 0
    if font.family == _CJK_FAMILY:
        extra_weight = min(max(extra_weight, -_CJK_WEIGHT_RANGE), _CJK_WEIGHT_RANGE)
    return Typeface(face, weight, extra_weight)


@cache  # The cache makes sure that each font is reported only once.
def report_system_font(font: FontFile) -> None:
    log.warning(
        "using the system font %s (%s); for the same picture on every machine, "
        "copy it beside the scene and name the file in `font`",
        font.family,
        font.path,
    )


def open_family(name: str, weight: int) -> Typeface:
    """Return the face of a packaged or system family that is nearest to the weight."""
    for source in (packaged_fonts, system_fonts):
        members = [font for font in source() if _comparable(font.family) == _comparable(name)]
        members = members or [
            font for font in source() if _comparable(font.full_name) == _comparable(name)
        ]
        if members:
            best = min(members, key=lambda font: (font.distance(weight), len(font.full_name)))
            if source is system_fonts:
                report_system_font(best)
            return open_installed(best, weight)
    families = {font.family for font in packaged_fonts() + system_fonts()}
    close_names = get_close_matches(name, ["matrix", *FACES, *sorted(families)], n=1)
    hint = f"did you mean {close_names[0]!r}? Otherwise " if close_names else ""
    raise MediaError(
        f"no font family is named {name!r}; {hint}give the path of a .ttf or .otf file"
    )


def open_file(path: Path, weight: int) -> Typeface:
    """Open a font file that a scene names. It is read again when the file changes."""
    try:
        return _read_file(path, file_stamp(path), weight)
    except OSError as error:
        raise MediaError(f"cannot read the font {path}: {error.strerror}; check its path") from None


@lru_cache(maxsize=KEPT_FILES)
def _read_file(path: Path, _stamp: Hashable, weight: int) -> Typeface:
    data = path.read_bytes()
    face = hb.Face(_unpacked(data, path) if data.startswith(_WEB_FONT_SIGNATURES) else data)
    if not is_drawable(face):
        raise MediaError(
            f"{path} is not a TrueType or OpenType font; use a .ttf, .otf, .ttc, .woff "
            "or .woff2 file"
        )
    return Typeface(face, weight)


def _unpacked(web_font: bytes, path: Path) -> bytes:
    from fontTools.ttLib import woff2

    plain = io.BytesIO()
    try:
        woff2.decompress(io.BytesIO(web_font), plain)  # It reads WOFF 1 too.
    except Exception:  # A damaged font can raise almost any kind of error.
        raise MediaError(f"the web font {path} is damaged; download it again") from None
    return plain.getvalue()

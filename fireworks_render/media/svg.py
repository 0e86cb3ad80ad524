"""SVG files: read safely, measured, and drawn by resvg with the packaged fonts."""

from __future__ import annotations

import base64
import copy
import gzip
import io
import re
import zlib
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree

from fireworks_render.errors import MediaError
from fireworks_render.media.file_cache import cached_by_file

_NAMESPACE = "http://www.w3.org/2000/svg"
_PIXELS_PER_INCH = 96
_UNITS_PER_INCH = {"": 96, "px": 96, "pt": 72, "pc": 6, "mm": 25.4, "cm": 2.54, "in": 1, "em": 6}
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,2})?"
# This finds the encoding in an XML declaration. It skips UTF, which the first bytes identify.
_DECLARED_ENCODING = re.compile(rb"\s*<\?xml[^>]*encoding\s*=\s*[\"'](?!(?i:utf))(?P<name>[\w-]+)")
_EMBEDDED_SVG = re.compile(r"data:image/svg[^,]*?(?P<base64>;base64)?,(?P<content>.*)", re.DOTALL)
_ELEMENTS_THAT_LOAD = frozenset({"image", "feImage", "use"})
_MAX_ELEMENTS = 1_000_000  # This is resvg's limit, counted with every <use> expanded.
_MAX_UNZIPPED_BYTES = 256_000_000
_GZIP_SIGNATURE = b"\x1f\x8b\x08"
_FLOWED_TEXT = ("flowRoot", "textArea", "foreignObject")


@dataclass(frozen=True)
class Svg:
    """A drawing that refers to nothing outside itself."""

    path: Path
    root: ElementTree.Element

    def source(self) -> str:
        return ElementTree.tostring(self.root, encoding="unicode")

    def size(self) -> tuple[float, float]:
        """Return the width and height in CSS pixels."""
        width = _length(self.root.get("width"))
        height = _length(self.root.get("height"))
        if width and height:
            return width, height
        view_box = [float(number) for number in re.findall(_NUMBER, self.root.get("viewBox", ""))]
        if len(view_box) != 4 or min(view_box[2:]) <= 0:
            raise MediaError(f"{self.path} has no size; give its <svg> element a viewBox")
        _, _, view_width, view_height = view_box
        if width:
            scale = width / view_width
        elif height:
            scale = height / view_height
        else:
            scale = 1.0
        return view_width * scale, view_height * scale

    def draw(self, width: int, height: int) -> bytes:
        """Return the drawing as a PNG file of this size, centred if its shape differs."""
        import resvg_py

        root = copy.copy(self.root)
        view_box = root.get("viewBox") or "0 0 {} {}".format(*self.size())
        root.attrib = root.attrib | {
            "viewBox": view_box,
            "width": str(width),
            "height": str(height),
        }
        font_files, default_family = self._fonts()
        try:
            return resvg_py.svg_to_bytes(
                svg_string=Svg(self.path, root).source(),
                dpi=_PIXELS_PER_INCH,
                skip_system_fonts=True,
                font_files=font_files,
                font_family=default_family,
                serif_family=default_family,
                sans_serif_family=default_family,
                cursive_family=default_family,
                fantasy_family=default_family,
                monospace_family=default_family,
            )
        except ValueError as error:
            raise MediaError(f"cannot draw {self.path}: {error}; save it as plain SVG") from None

    def _fonts(self) -> tuple[list[str], str | None]:
        """The font files for the drawing's text, and the family that replaces any unknown font."""
        spaced_texts = ("".join(item.itertext()) for item in self.root.iterfind(".//{*}text"))
        texts = ["".join(text.split()) for text in spaced_texts]  # Spaces need no glyph.
        if not any(texts):
            return [], None
        from fireworks_render.media.text import characters, fallback, font_files

        files = font_files.packaged_fonts()
        fonts = [font_files.open_installed(file, fallback.REGULAR) for file in files]
        for character in sorted(set("".join(texts))):
            if not any(font.covers(character) for font in fonts):
                raise MediaError(
                    f"no packaged font has the character {characters.describe(character)} "
                    f"in {self.path}; convert its text to paths"
                )
        for text in texts:  # If one line needs two fonts, resvg draws missing-glyph boxes.
            if not any(all(map(font.covers, text)) for font in fonts):
                raise MediaError(
                    f"{text[:40]!r} in {self.path} mixes scripts; convert its text to paths"
                )
        return [str(file.path) for file in files], font_files.SANS_FAMILY


def is_svg(path: Path) -> bool:
    return path.suffix.lower() in (".svg", ".svgz")


@cached_by_file
def read_svg(path: Path) -> Svg:
    try:
        root = _parse(path, path.read_bytes())
        _refuse_outside_links(path, root)
    except (ElementTree.ParseError, ValueError, LookupError, EOFError, zlib.error) as error:
        raise MediaError(f"{path} is not valid SVG ({error}); export it again") from None
    except RecursionError:
        raise MediaError(f"{path} contains itself or nests too deeply; simplify it") from None
    return Svg(path, root)


def _parse(path: Path, data: bytes) -> ElementTree.Element:
    """Parse a drawing and any embedded drawings, and simplify their styles for resvg."""
    import webencodings

    from fireworks_render.media.css import resolve_styles

    if data.startswith(_GZIP_SIGNATURE):
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(_MAX_UNZIPPED_BYTES)
    declared = _DECLARED_ENCODING.match(data)
    text, _ = webencodings.decode(data, declared["name"].decode() if declared else "utf-8")
    root = ElementTree.fromstring(text.lstrip())
    if root.tag == "svg":
        root.set("xmlns", _NAMESPACE)  # Drawings copied from web pages leave it out.
    if _without_namespace(root.tag) != "svg":
        raise MediaError(f"{path} is XML but not SVG; export the drawing as SVG")
    _refuse_endless_reuse(path, root)
    try:
        root = resolve_styles(root)
    except ValueError as error:
        raise MediaError(
            f"cannot read the colour in `{error}` in {path}; write it as hex, such as #e10098"
        ) from None
    _refuse_undrawable(path, root)
    for image in root.iterfind(".//{*}image"):
        for key, link in image.items():
            embedded = _EMBEDDED_SVG.match(link)
            if embedded:
                is_base64, content = embedded.groups()
                data = base64.b64decode(content) if is_base64 else unquote_to_bytes(content)
                simplified = ElementTree.tostring(_parse(path, data))
                source = base64.b64encode(simplified).decode()
                image.set(key, f"data:image/svg+xml;base64,{source}")
    return root


def _refuse_undrawable(path: Path, element: ElementTree.Element) -> None:
    """Raise MediaError for a visible element that resvg would silently leave out."""
    name = _without_namespace(element.tag)
    style = element.get("style", "")
    is_hidden = element.get("display") == "none" or "display:none" in style
    if is_hidden or name == "switch":  # A <switch> offers a fallback, which resvg draws.
        return
    if name in _FLOWED_TEXT and "".join(element.itertext()).strip():
        raise MediaError(
            f"{path} has flowed text, which cannot be drawn; convert it to paths "
            "(in Inkscape: Path, Object to Path)"
        )
    if name.lower() == "meshgradient" or "conic-gradient" in style:
        raise MediaError(f"{path} has a mesh or conic gradient, which cannot be drawn; use a PNG")
    for child in element:
        _refuse_undrawable(path, child)


def _without_namespace(tag: str) -> str:
    return tag.rpartition("}")[2]


def _links(element: ElementTree.Element) -> list[str]:
    if _without_namespace(element.tag) not in _ELEMENTS_THAT_LOAD:
        return []
    return [value for key, value in element.attrib.items() if _without_namespace(key) == "href"]


def _refuse_outside_links(path: Path, root: ElementTree.Element) -> None:
    ids = {f"#{element.get('id')}" for element in root.iter()}
    for element in root.iter():
        for link in _links(element):
            tag = _without_namespace(element.tag)
            is_local_use = tag == "use" and link.startswith("#")
            is_local_filter_image = tag == "feImage" and link in ids
            is_inside = is_local_use or is_local_filter_image
            # resvg treats any other link as a file name, unless it is a well-formed data URL.
            if not is_inside and not re.match(r"data:[^,#]*,", link):
                raise MediaError(
                    f"{path} refers to {link[:80]!r}, but an SVG may not load other files or "
                    "URLs; embed the picture in it"
                )


def _refuse_endless_reuse(path: Path, root: ElementTree.Element) -> None:
    element_by_link = {f"#{element.get('id')}": element for element in root.iter()}
    element_counts: dict[ElementTree.Element, int] = {}

    def expanded_count(element: ElementTree.Element) -> int:
        if element not in element_counts:
            parts = [
                *element,
                *(element_by_link[link] for link in _links(element) if link in element_by_link),
            ]
            element_counts[element] = 1 + sum(map(expanded_count, parts))
        return element_counts[element]

    if expanded_count(root) > _MAX_ELEMENTS:
        raise MediaError(
            f"{path} has more than {_MAX_ELEMENTS:,} elements, which is the limit; simplify it"
        )


def _length(text: str | None) -> float:
    """Return a length in pixels, or 0 for one that is absent or relative."""
    match = re.fullmatch(rf"\s*({_NUMBER})([a-z]*)\s*", text or "")
    if not match:
        return 0.0
    number, unit = match.groups()
    if unit not in _UNITS_PER_INCH:
        return 0.0
    return max(float(number) * _PIXELS_PER_INCH / _UNITS_PER_INCH[unit], 0.0)

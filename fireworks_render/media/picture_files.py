"""Opening and decoding bitmap files, with errors that say what to do.

`PIL.Image.open` is not used. Its size limit is too low, and it reads HEIC only with a plugin. Both
settings are global, so changing them would affect any program that imports this package. The reader
class of each format is called directly instead.
"""

from __future__ import annotations

import re
import struct
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from importlib import import_module
from pathlib import Path

from PIL import ExifTags, Image

from fireworks_render.errors import MediaError
from fireworks_render.media.file_cache import file_stamp
from fireworks_render.media.picture_colors import to_srgb
from fireworks_render.media.svg import is_svg, read_svg

MAX_PIXELS = 256_000_000

_HEADER_BYTES = 16
# This many checks are cached, since every row of a batch checks the same slideshow.
_CHECKED_FILES = 10_000
# Each entry holds the pattern of a format's first bytes, and the module and class that read it.
_READERS = (
    (rb"\x89PNG", "PIL.PngImagePlugin", "PngImageFile"),
    (rb"\xff\xd8\xff", "PIL.JpegImagePlugin", "JpegImageFile"),
    (rb"GIF8", "PIL.GifImagePlugin", "GifImageFile"),
    (rb"BM", "PIL.BmpImagePlugin", "BmpImageFile"),
    (rb"RIFF....WEBP", "PIL.WebPImagePlugin", "WebPImageFile"),
    (rb"II|MM", "PIL.TiffImagePlugin", "TiffImageFile"),
    (rb"....ftyp(avif|avis|mif1|msf1)", "PIL.AvifImagePlugin", "AvifImageFile"),
    (rb"....ftyp(hei|hev|mif1|msf1)", "pillow_heif", "HeifImageFile"),
)
_EXPORT_ADVICE = "open it in Inkscape or Illustrator, and export it as SVG or PNG"
# These files are often mistaken for pictures. The keys are their first bytes.
_OTHER_FORMATS = {
    (b"%PDF",): f"a PDF or Illustrator file; {_EXPORT_ADVICE}",
    (b"%!", b"\xc5\xd0\xd3\xc6"): f"an EPS file; {_EXPORT_ADVICE}",
    (b"8BPS",): "a Photoshop file; export it as PNG",
    (b"II*", b"MM\0*"): "a kind of TIFF that cannot be read; save it with 8 or 16 bits, or as PNG",
    (b"#EXTM3U", b"ffconcat"): "a playlist; name the video itself",
    (b"<svg", b"<?xml"): "not a bitmap; if it is an SVG, end its name with .svg",
}
_ANIMATED_FORMATS = ("GIF", "PNG", "WEBP", "AVIF")  # Other formats use extra frames for pages.
_DECODING_ERRORS = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error)

# Each EXIF orientation maps to the turn or flip that makes the picture upright.
_TO_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_SIDEWAYS_ORIENTATIONS = (5, 6, 7, 8)


def bitmap_size(path: Path) -> tuple[int, int]:
    """Return the width and height of the upright picture, read from the file's header."""
    with _opened(path) as image:
        return _swap_if_sideways(image.size, _orientation(image))


def is_animated(path: Path) -> bool:
    """Return whether a picture is meant to play. A file that cannot be read gives False."""
    with suppress(MediaError), _opened(path) as image:
        return image.format in _ANIMATED_FORMATS and getattr(image, "is_animated", False)
    return False


def decode_bitmap(path: Path, least_size: tuple[int, int] | None) -> Image.Image:
    """Return the upright picture in RGB or RGBA. A JPEG may be reduced as far as `least_size`."""
    with _opened(path) as image:
        orientation = _orientation(image)
        if least_size:
            image.draft(None, _swap_if_sideways(least_size, orientation))
        image.load()
        picture = to_srgb(image, path)
    return picture.transpose(_TO_UPRIGHT[orientation]) if orientation in _TO_UPRIGHT else picture


def check_decodes(path: Path) -> None:
    """Raise MediaError unless the whole picture can be read. A valid header does not prove it."""
    _check_version(path, file_stamp(path))


@lru_cache(maxsize=_CHECKED_FILES)
def _check_version(path: Path, _stamp: Hashable) -> None:
    if is_svg(path):
        read_svg(path).draw(1, 1)
        return
    with _opened(path) as image:
        image.draft(None, (1, 1))  # A JPEG is then decoded at its smallest size, which is fast.
        image.load()


def check_pixel_count(path: Path, size: tuple[int, int]) -> None:
    if size[0] * size[1] > MAX_PIXELS:
        raise MediaError(f"{path} is over the limit of {MAX_PIXELS // 10**6} megapixels; shrink it")


@contextmanager
def _opened(path: Path) -> Iterator[Image.Image]:
    """Open the file without decoding it. Any error in reading it becomes a MediaError."""
    try:
        with _identify(path) as image:
            check_pixel_count(path, image.size)
            yield image
    except Image.DecompressionBombError:
        # The readers of TIFF, GIF and WebP apply Pillow's own limit themselves.
        raise MediaError(f"{path} is too large for its format; shrink it, or use JPEG") from None
    except _DECODING_ERRORS as error:
        if isinstance(error, OSError) and error.strerror:
            raise MediaError(f"cannot read {path}: {error.strerror}; check its path") from None
        raise MediaError(f"the picture {path} is damaged ({error}); export it again") from None


def _identify(path: Path) -> Image.Image:
    with path.open("rb") as file:
        header = file.read(_HEADER_BYTES)
    for signature, module, reader in _READERS:
        if re.match(signature, header, re.DOTALL):
            with suppress(SyntaxError):  # This is how a reader says that the file is not for it.
                image: Image.Image = getattr(import_module(module), reader)(path)
                return image
    for signatures, advice in _OTHER_FORMATS.items():
        if header.lstrip().startswith(signatures):
            raise MediaError(f"{path} is {advice}")
    raise MediaError(f"{path} is not a picture; use PNG, JPEG, HEIC, WebP or SVG")


def _orientation(image: Image.Image) -> int | None:
    """Return the EXIF orientation in the file's header, or None if Pillow already applies it."""
    if image.format == "TIFF":
        return None
    # Asking a PNG for its EXIF data would decode all its pixels, to look for data after them.
    header_only = Image.new("1", (1, 1))
    header_only.info = image.info
    return header_only.getexif().get(ExifTags.Base.Orientation)


def _swap_if_sideways(size: tuple[int, int], orientation: int | None) -> tuple[int, int]:
    return (size[1], size[0]) if orientation in _SIDEWAYS_ORIENTATIONS else size

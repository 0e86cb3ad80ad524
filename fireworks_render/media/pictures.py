"""Pictures as a photo viewer shows them: upright, 8-bit sRGB, with straight alpha."""

from __future__ import annotations

import io
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from fireworks_render.errors import MediaError
from fireworks_render.media.picture_colors import to_srgb
from fireworks_render.media.svg import is_svg, read_svg

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Size = tuple[int, int]

MAX_PIXELS = 256_000_000
# Pillow knows more, among them PostScript, for which it would start another program.
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "AVIF")
_EXPORT = "open it in Inkscape or Illustrator, and export it as SVG or PNG"
_OTHER_KINDS = {
    (b"%PDF",): f"a PDF or Illustrator file; {_EXPORT}",
    (b"%!", b"\xc5\xd0\xd3\xc6"): f"an EPS file; {_EXPORT}",
    (b"8BPS",): "a Photoshop file; export it as PNG",
    (b"II*", b"MM\0*"): "a kind of TIFF that cannot be read; save it with 8 or 16 bits, or as PNG",
    (b"#EXTM3U", b"ffconcat"): "a playlist; name the video itself",
    (b"<svg", b"<?xml"): "not a bitmap; if it is an SVG, end its name with .svg",
}
_ANIMATED_FORMATS = ("GIF", "PNG", "WEBP", "AVIF")  # In others, further frames are pages or depth.
_DECODING_ERRORS = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error)
_SIDEWAYS_ORIENTATIONS = (5, 6, 7, 8)
# Its weights are polynomials; Lanczos's come from libm's sine, which varies by machine.
_FILTER = Image.Resampling.BICUBIC
_REDUCING_GAP = 3.0  # Whole-pixel averaging down to this many times the size, then the filter.


def picture_size(path: Path) -> Size:
    """The width and height, upright, from the file's header."""
    if is_svg(path):
        return _within_limit(path, scaled_size(read_svg(path).size()))
    with _opened(path) as image:
        return _turned(image, image.size)


def scaled_size(size: tuple[float, float], scale: float = 1) -> Size:
    """In whole pixels, and never none."""
    return max(round(size[0] * scale), 1), max(round(size[1] * scale), 1)


def is_animated(path: Path) -> bool:
    """Whether a picture is meant to play. One that cannot be read is not."""
    with suppress(MediaError), _opened(path) as image:
        return image.format in _ANIMATED_FORMATS and getattr(image, "is_animated", False)
    return False


def read_picture(path: Path, size: Size | None = None) -> NDArray[np.uint8]:
    """The picture as (height, width, 4), stretched to `size` if one is given."""
    image = _load(path, size)
    return _pixels(_resize(image, size or image.size))


def resize_pixels(pixels: NDArray[np.uint8], size: Size) -> NDArray[np.uint8]:
    return _pixels(_resize(Image.fromarray(pixels), size))


def scale_pixels(pixels: NDArray[np.uint8], scale: float) -> NDArray[np.uint8]:
    return resize_pixels(pixels, scaled_size((pixels.shape[1], pixels.shape[0]), scale))


def fit_picture(
    path: Path, width: int, height: int, fit: Literal["cover", "contain"]
) -> NDArray[np.uint8]:
    """The picture centred in a frame: cropped to cover it, or whole with transparency around."""
    own_width, own_height = picture_size(path)
    scale = (max if fit == "cover" else min)(width / own_width, height / own_height)
    scaled = scaled_size((own_width, own_height), scale)
    image = _load(path, scaled)
    shown = min(scaled[0], width), min(scaled[1], height)
    across, down = image.width * shown[0] / scaled[0], image.height * shown[1] / scaled[1]
    left, top = (image.width - across) / 2, (image.height - down) / 2
    if image.size == scaled:
        left, top = left // 1, top // 1  # Half a pixel would blur what needs only cropping.
    part = _resize(image, shown, (left, top, left + across, top + down))
    frame = Image.new("RGBA", (width, height))
    frame.paste(part, ((width - shown[0]) // 2, (height - shown[1]) // 2))
    return _pixels(frame)


def read_sprite_sheet(
    path: Path, columns: int, rows: int, longest_side_px: int
) -> NDArray[np.uint8]:
    """The cells in reading order, as (cells, height, width, 4). A bitmap is never enlarged."""
    import numpy as np

    width, height = picture_size(path)
    if columns > width or rows > height:
        raise MediaError(
            f"{path} is {width}x{height} pixels, too small for {columns} columns and {rows} rows; "
            "check `columns` and `rows`"
        )
    scale = longest_side_px / max(width / columns, height / rows)
    if is_svg(path):
        width, height = (
            count * max(round(side / count * scale), 1)
            for side, count in ((width, columns), (height, rows))
        )
        scale = 1.0
    sheet = _load(path, (width, height))
    across, down = width // columns, height // rows
    size = scaled_size((across, down), min(scale, 1))
    corners = [
        (x * width // columns, y * height // rows) for y in range(rows) for x in range(columns)
    ]
    cells = (sheet.crop((left, top, left + across, top + down)) for left, top in corners)
    return np.stack([_pixels(_resize(cell, size)) for cell in cells])


def _pixels(image: Image.Image) -> NDArray[np.uint8]:
    import numpy as np  # Checking a scene needs only sizes.

    return np.array(image.convert("RGBA"))


def _within_limit(path: Path, size: Size) -> Size:
    if size[0] * size[1] > MAX_PIXELS:
        raise _too_large(path)
    return size


def _too_large(path: Path) -> MediaError:
    return MediaError(f"{path} is over the limit of {MAX_PIXELS // 10**6} megapixels; shrink it")


def _unreadable(path: Path) -> MediaError:
    with path.open("rb") as file:
        head = file.read(16).lstrip()
    for starts, advice in _OTHER_KINDS.items():
        if head.startswith(starts):
            return MediaError(f"{path} is {advice}")
    return MediaError(f"{path} is not a picture; use PNG, JPEG, HEIC, WebP or SVG")


@contextmanager
def _opened(path: Path) -> Iterator[Image.Image]:
    """The file, not yet decoded. Whatever goes wrong with it becomes a MediaError."""
    if Image.MAX_IMAGE_PIXELS is not None:  # Pillow's own limit is lower, and is only a global.
        Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS, MAX_PIXELS)
    try:
        with _identify(path) as image:
            _within_limit(path, image.size)
            yield image
    except Image.DecompressionBombError:
        raise _too_large(path) from None
    except UnidentifiedImageError:
        raise _unreadable(path) from None
    except _DECODING_ERRORS as error:
        if isinstance(error, OSError) and error.strerror:
            raise MediaError(f"cannot read {path}: {error.strerror}; check its path") from None
        raise MediaError(f"the picture {path} is damaged ({error}); export it again") from None


def _identify(path: Path) -> Image.Image:
    quietly = warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning)
    with quietly:
        with suppress(UnidentifiedImageError):
            return Image.open(path, formats=_FORMATS)
        import pillow_heif  # Slow to import, so only when nothing else fits.

        pillow_heif.register_heif_opener()
        return Image.open(path, formats=["HEIF"])


def _turned(image: Image.Image, size: Size) -> Size:
    """The size with its sides swapped if the picture is stored on its side."""
    if image.format == "TIFF":
        return size  # Pillow reports these upright already.
    # PNG's own `getexif` would decode all the pixels, to look for data after them.
    orientation = Image.Image.getexif(image).get(ExifTags.Base.Orientation)
    return (size[1], size[0]) if orientation in _SIDEWAYS_ORIENTATIONS else size


def _load(path: Path, size: Size | None) -> Image.Image:
    """The picture in RGB or RGBA; at less than its own size where that is quicker and enough."""
    if is_svg(path):
        png = read_svg(path).draw(*_within_limit(path, size or picture_size(path)))
        return Image.open(io.BytesIO(png), formats=["PNG"])
    with _opened(path) as image:
        stored_size = _turned(image, size or image.size)  # Also fixes which EXIF data counts.
        if size:
            image.draft(None, stored_size)
        image.load()
        ImageOps.exif_transpose(image, in_place=True)
        return to_srgb(image, path)


def _resize(
    image: Image.Image, size: Size, box: tuple[float, float, float, float] | None = None
) -> Image.Image:
    box = box or (0, 0, image.width, image.height)
    if (box[2] - box[0], box[3] - box[1]) == size:
        return image.crop(box)
    if image.mode == "RGB":
        return image.resize(size, _FILTER, box, _REDUCING_GAP)
    import numpy as np

    # Colour is weighted by alpha in floats: Pillow's 8 bits would lose it where alpha is faint.
    def resized(plane: NDArray[np.float32]) -> NDArray[np.float32]:
        return np.asarray(Image.fromarray(plane).resize(size, _FILTER, box, _REDUCING_GAP))

    *colors, alpha = (np.asarray(band) for band in image.split())
    weights = alpha.astype(np.float32)
    coverage = resized(weights)
    planes = [resized(color * weights) / np.maximum(coverage, 1e-3) for color in colors]
    return Image.fromarray(np.rint(np.dstack([*planes, coverage])).clip(0, 255).astype(np.uint8))

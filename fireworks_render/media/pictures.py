"""Pictures as a photo viewer shows them: upright, in 8-bit sRGB, with straight alpha."""

from __future__ import annotations

import io
import math
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeAlias

from PIL import Image
from PIL.PngImagePlugin import PngImageFile

from fireworks_render.errors import MediaError
from fireworks_render.geometry import CENTER, Point, crop_start
from fireworks_render.media.file_cache import cached_by_file
from fireworks_render.media.picture_files import bitmap_size, check_pixel_count, decode_bitmap
from fireworks_render.media.svg import is_svg, read_svg

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Pixels: TypeAlias = "NDArray[np.uint8]"  # Indexed by row, column and RGBA channel.

# The bicubic filter gives the same pixels on every machine. Lanczos uses sines, which can differ.
_FILTER = Image.Resampling.BICUBIC
# For speed, a large picture is first shrunk by simple averaging to this many times the wanted size.
_REDUCING_GAP = 3.0
_CROP_DECIMALS = 6  # Rounding removes the float error that could push a crop outside the picture.
_LEAST_COVERAGE = 1e-3  # This prevents a division by zero in transparent pixels.


def picture_size(path: Path) -> tuple[int, int]:
    """Return the width and height, upright, from the file's header."""
    if not is_svg(path):
        return bitmap_size(path)
    size = scaled_size(read_svg(path).size())
    check_pixel_count(path, size)
    return size


def scaled_size(size: tuple[float, float], scale: float = 1) -> tuple[int, int]:
    """Return a size multiplied by a scale, in whole pixels. Each side is at least 1."""
    return max(round(size[0] * scale), 1), max(round(size[1] * scale), 1)


def read_picture(path: Path, size: tuple[int, int] | None = None) -> NDArray[np.uint8]:
    """Return the picture as (height, width, 4), stretched to `size` if one is given."""
    image = _load(path, size)
    return _pixels(_resize(image, size or image.size))


def resize_pixels(pixels: NDArray[np.uint8], size: tuple[int, int]) -> NDArray[np.uint8]:
    return _pixels(_resize(Image.fromarray(pixels), size))


def scale_pixels(pixels: NDArray[np.uint8], scale: float) -> NDArray[np.uint8]:
    return resize_pixels(pixels, scaled_size((pixels.shape[1], pixels.shape[0]), scale))


def fit_picture(
    path: Path, width: int, height: int, fit: Literal["cover", "contain"], focus: Point = CENTER
) -> NDArray[np.uint8]:
    """Fit a picture into a frame. "cover" crops around the focus, and "contain" adds margins."""
    source_width, source_height = picture_size(path)
    scales = width / source_width, height / source_height
    scale = max(scales) if fit == "cover" else min(scales)
    scaled_width, scaled_height = scaled_size((source_width, source_height), scale)
    shown_width = min(scaled_width, width)
    shown_height = min(scaled_height, height)
    # The crop is measured in the loaded picture, which may be larger than the scaled size.
    image = _load(path, (scaled_width, scaled_height))
    crop_width = image.width * shown_width / scaled_width
    crop_height = image.height * shown_height / scaled_height
    left = round(crop_start(focus[0], crop_width / image.width) * image.width, _CROP_DECIMALS)
    top = round(crop_start(focus[1], crop_height / image.height) * image.height, _CROP_DECIMALS)
    if image.size == (scaled_width, scaled_height):
        # A picture that needs no scaling is cropped at whole pixels, so that it stays sharp.
        left = math.floor(left)
        top = math.floor(top)
    crop = (left, top, left + crop_width, top + crop_height)
    part = _resize(image, (shown_width, shown_height), crop)
    frame = Image.new("RGBA", (width, height))
    frame.paste(part, ((width - shown_width) // 2, (height - shown_height) // 2))
    return _pixels(frame)


def read_sprite_sheet(
    path: Path, columns: int, rows: int, longest_side_px: int
) -> NDArray[np.uint8]:
    """Return the cells in reading order, as (cells, height, width, 4).

    A bitmap is never enlarged.
    """
    import numpy as np

    width, height = picture_size(path)
    if columns > width or rows > height:
        raise MediaError(
            f"{path} is {width}x{height} pixels, too small for {columns} columns and {rows} rows; "
            "check `columns` and `rows`"
        )
    scale = longest_side_px / max(width / columns, height / rows)
    if is_svg(path):  # It is drawn at the wanted size, with a whole number of pixels in each cell.
        width = columns * max(round(width / columns * scale), 1)
        height = rows * max(round(height / rows * scale), 1)
        scale = 1.0
    sheet = _load(path, (width, height))
    cell_width = width // columns
    cell_height = height // rows
    size = scaled_size((cell_width, cell_height), min(scale, 1))
    corners = [
        (column * width // columns, row * height // rows)
        for row in range(rows)
        for column in range(columns)
    ]
    cells = (sheet.crop((left, top, left + cell_width, top + cell_height)) for left, top in corners)
    return np.stack([_pixels(_resize(cell, size)) for cell in cells])


def _pixels(image: Image.Image) -> NDArray[np.uint8]:
    import numpy as np  # Checking a scene does not need NumPy.

    return np.array(image.convert("RGBA"))


def _load(path: Path, size: tuple[int, int] | None) -> Image.Image:
    """Return the picture in RGB or RGBA.

    For speed it may be reduced, but not to less than `size`.
    """
    if not is_svg(path):
        return decode_bitmap(path, size)
    size = size or picture_size(path)
    check_pixel_count(path, size)
    return PngImageFile(io.BytesIO(_svg_as_png(path, size)))


@cached_by_file  # Every row of a batch draws the same logo and sprites.
def _svg_as_png(path: Path, size: tuple[int, int]) -> bytes:
    return read_svg(path).draw(*size)


def _resize(
    image: Image.Image, size: tuple[int, int], box: tuple[float, float, float, float] | None = None
) -> Image.Image:
    if box is None and image.size == size:
        return image
    box = box or (0, 0, image.width, image.height)
    left, top, right, bottom = box
    if (right - left, bottom - top) == size:
        return image.crop(box)
    if image.mode == "RGB":
        return image.resize(size, _FILTER, box, _REDUCING_GAP)
    import numpy as np

    # Colours are premultiplied in floating point, since 8 bits lose them where alpha is low.
    def resized(plane: NDArray[np.float32]) -> NDArray[np.float32]:
        return np.asarray(Image.fromarray(plane).resize(size, _FILTER, box, _REDUCING_GAP))

    *colors, alpha = (np.asarray(band) for band in image.split())
    weights = alpha.astype(np.float32)
    coverage = resized(weights)
    planes = [resized(color * weights) / np.maximum(coverage, _LEAST_COVERAGE) for color in colors]
    return Image.fromarray(np.rint(np.dstack([*planes, coverage])).clip(0, 255).astype(np.uint8))

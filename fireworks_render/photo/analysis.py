"""A photo's mask as a file: made by the model, kept in the cache, and read again."""

from __future__ import annotations

import io
import threading
from pathlib import Path

from PIL import Image

from fireworks_render.errors import MediaError
from fireworks_render.media.pictures import picture_size, read_picture, scaled_size
from fireworks_render.photo.cache import CacheEntry, content_digest
from fireworks_render.source_digest import source_digest

# The longer side of a mask that the model makes is at most this many pixels.
MASK_SIDE = 1920
# The aspect ratios of a mask and its photo may differ by this share.
PROPORTION_TOLERANCE = 0.02

# An analysis takes much memory, so the rows of a batch take turns.
_analysing = threading.Lock()


def cached_mask(photo: Path) -> Path | None:
    return _entry(photo).find()


def analysed_mask(photo: Path) -> Path:
    """Return the photo's mask, running the model if it is not cached. May raise MediaError."""
    return _entry(photo).find_or_make(lambda: _analyse(photo))


def check_mask(mask: Path, photo: Path) -> None:
    """Raise MediaError unless the mask can be read and has the photo's proportions."""
    mask_width, mask_height = picture_size(mask)
    width, height = picture_size(photo)
    if abs(mask_width * height / (mask_height * width) - 1) > PROPORTION_TOLERANCE:
        raise MediaError(
            f"the mask is {mask_width}x{mask_height} pixels, which is not the shape of the photo "
            f"({width}x{height}); start from the mask that `fwrender mask {photo.name}` writes"
        )


def _entry(photo: Path) -> CacheEntry:
    model_digest = source_digest(Path(__file__).with_name("model"), (".py", ".safetensors"))
    return CacheEntry("masks", ".png", content_digest(photo), model_digest)


def _analyse(photo: Path) -> bytes:
    from fireworks_render.photo.model.find_mask import find_mask  # It loads NumPy.

    size = picture_size(photo)
    with _analysing:
        pixels = read_picture(photo, scaled_size(size, min(MASK_SIDE / max(size), 1)))
        colors = find_mask(pixels).colors()
    encoded = io.BytesIO()
    Image.fromarray(colors).save(encoded, "PNG", compress_level=1)
    return encoded.getvalue()

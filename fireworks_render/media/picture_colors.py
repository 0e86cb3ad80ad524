"""Converting a decoded picture to 8-bit sRGB, by its colour profile or its colour tags."""

from __future__ import annotations

import io
import re
from functools import lru_cache
from pathlib import Path

from PIL import ExifTags, Image, ImageFilter

from fireworks_render.media import color_tags
from fireworks_render.media.ffmpeg import Ffmpeg, describe, input_file

ADOBE_RGB_CHROMATICITY = (0.3127, 0.329, 0.64, 0.33, 0.21, 0.71, 0.15, 0.06)
ADOBE_RGB_POWER = 2.2
SRGB_LIKE_POWERS = (2.1, 2.3)  # A PNG's plain gamma in this range stands for sRGB's curve.
SRGB_LIKE_DISTANCE = 0.005  # Primaries this near to sRGB's, in x and y, stand for sRGB's.
HALD_LEVEL = 8  # This gives a table of 64 x 64 x 64 colours, the largest that Pillow accepts.
# A 32-bit grey picture does not say which value is white. We take the first that is above its mean.
WHITES = (1, 255, 65535, 2**31)


def to_srgb(image: Image.Image, path: Path) -> Image.Image:
    """The picture in RGB or RGBA."""
    filters = _filters(image, path)
    profile = image.info.get("icc_profile")
    if image.mode.startswith(("I", "F")):
        image = _to_eight_bits(image)
    shown = image.convert("RGBA" if image.has_transparency_data else "RGB")
    if filters:
        return shown.filter(_lookup_table(",".join(filters)))
    if not profile:
        return shown
    from PIL import ImageCms

    is_grey = image.mode in ("L", "LA")
    colors = image if image.mode == "CMYK" else shown.convert("L" if is_grey else "RGB")
    try:
        srgb = ImageCms.createProfile("sRGB")
        converted = ImageCms.profileToProfile(colors, io.BytesIO(profile), srgb, outputMode="RGB")
    except ImageCms.PyCMSError:
        return shown  # Viewers, too, ignore a profile that is broken or does not fit.
    assert converted is not None
    if shown.mode == "RGBA":
        converted.putalpha(shown.getchannel("A"))
    return converted


def _filters(image: Image.Image, path: Path) -> list[str]:
    """The ffmpeg filters that the file's colour tags need. It is empty if a profile applies."""
    info = image.info
    if image.format == "PNG":  # Pillow skips the cICP chunk, which comes before the pixels.
        head = path.read_bytes().partition(b"IDAT")[0]
        cicp = re.search(rb"\0\0\0\x04cICP(..)", head, re.DOTALL)
        if cicp:
            return color_tags.filters_to_srgb(color_tags.numbered_tags(*cicp[1]))
    if info.get("icc_profile") or "srgb" in info:
        return []
    nclx = info.get("nclx_profile")
    if nclx:
        numbers = nclx["color_primaries"], nclx["transfer_characteristics"]
        return color_tags.filters_to_srgb(color_tags.numbered_tags(*numbers))
    if image.format == "AVIF":  # Pillow does not pass on its tags.
        log = describe([*input_file(path), "-map", "0:v:0", "-vf", "showinfo", "-frames:v", "1"])
        return color_tags.filters_to_srgb(color_tags.tags_in(log)._replace(matrix="gbr"))
    if image.format == "JPEG" and _interop_index(image) == "R03":  # A camera's tag for Adobe RGB.
        return color_tags.filters_from_chromaticity(ADOBE_RGB_CHROMATICITY, ADOBE_RGB_POWER)
    return _png_filters(info.get("chromaticity"), info.get("gamma"))


def _interop_index(image: Image.Image) -> object:
    exif = image.getexif()
    has_index = ExifTags.IFD.Interop in exif.get_ifd(ExifTags.IFD.Exif)
    return has_index and exif.get_ifd(ExifTags.IFD.Interop).get(ExifTags.Interop.InteropIndex)


def _png_filters(chromaticity: tuple[float, ...] | None, gamma: float | None) -> list[str]:
    srgb = color_tags.SRGB_CHROMATICITY
    if not chromaticity or len(set(chromaticity)) < len(srgb) // 2:  # Some programs write zeros.
        chromaticity = srgb
    power = 1 / gamma if gamma else None
    if power and SRGB_LIKE_POWERS[0] <= power <= SRGB_LIKE_POWERS[1]:
        power = None
    distance = max(abs(own - usual) for own, usual in zip(chromaticity, srgb, strict=True))
    if not power and distance <= SRGB_LIKE_DISTANCE:
        return []
    return color_tags.filters_from_chromaticity(chromaticity, power)


@lru_cache(4)
def _lookup_table(filters: str) -> ImageFilter.Color3DLUT:
    """A table of colours converted by ffmpeg, which Pillow can apply to any picture."""
    import numpy as np

    graph = f"haldclutsrc={HALD_LEVEL},format=gbrp16le,{filters},format=gbrpf32le"
    with Ffmpeg(["-filter_complex", graph, "-frames:v", "1", "-f", "rawvideo", "pipe:1"]) as ffmpeg:
        green, blue, red = np.frombuffer(ffmpeg.read(), "<f4").reshape(3, -1)
    return ImageFilter.Color3DLUT(HALD_LEVEL**2, np.column_stack([red, green, blue]))


def _to_eight_bits(image: Image.Image) -> Image.Image:
    """Scale a grey picture with more than 8 bits. Pillow's own conversion would clip it."""
    import numpy as np

    levels = np.nan_to_num(np.asarray(image, np.float32), posinf=0, neginf=0)
    if image.mode.startswith("I;16"):
        white = 2 ** getattr(image, "tag_v2", {}).get(ExifTags.Base.BitsPerSample, (16,))[0] - 1
    else:
        white = next((white for white in WHITES if levels.mean() <= white), WHITES[-1])
    grey = Image.fromarray(np.rint(levels * (255 / white)).clip(0, 255).astype(np.uint8))
    if "transparency" in image.info:
        grey.putalpha(Image.fromarray(levels != image.info["transparency"]))
    return grey

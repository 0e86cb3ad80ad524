"""Converting a decoded picture to 8-bit sRGB, by its colour profile or its colour tags."""

from __future__ import annotations

import io
import re
from functools import lru_cache
from pathlib import Path

from PIL import ExifTags, Image, ImageFilter

from fireworks_render.media import color_tags
from fireworks_render.media.ffmpeg import Ffmpeg, describe, input_file

# These are the x and y of white, red, green and blue.
ADOBE_RGB_CHROMATICITY = (0.3127, 0.329, 0.64, 0.33, 0.21, 0.71, 0.15, 0.06)
ADOBE_RGB_POWER = 2.2  # A "power" is the exponent of a transfer curve.
SRGB_LIKE_POWERS = (2.1, 2.3)  # A PNG whose power is in this range is treated as sRGB.
SRGB_LIKE_DISTANCE = 0.005  # Primaries within this x and y of sRGB's are treated as sRGB's.
HALD_LEVEL = 8  # This gives a table of 64 x 64 x 64 colours, the largest that Pillow accepts.
# A 32-bit grey picture does not say which value is white. White is taken to be the first of these
# values that is not below the picture's mean.
WHITE_LEVELS = (1, 255, 65535, 2**31)


def to_srgb(image: Image.Image, path: Path) -> Image.Image:
    """Return the picture in RGB or RGBA."""
    filters = _filters(image, path)
    profile = image.info.get("icc_profile")
    if image.mode.startswith(("I", "F")):  # These modes have 16 or 32 bits of grey.
        image = _to_eight_bits(image)
    rgb_image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    if filters:
        return rgb_image.filter(_lookup_table(",".join(filters)))
    if not profile:
        return rgb_image
    from PIL import ImageCms

    # The profile describes the colour model of the file, so it must be applied in that model.
    if image.mode == "CMYK":
        colors = image
    elif image.mode in ("L", "LA"):
        colors = rgb_image.convert("L")
    else:
        colors = rgb_image.convert("RGB")
    try:
        srgb = ImageCms.createProfile("sRGB")
        converted = ImageCms.profileToProfile(colors, io.BytesIO(profile), srgb, outputMode="RGB")
    except ImageCms.PyCMSError:
        return rgb_image  # Viewers, too, ignore a profile that is broken or does not fit.
    assert converted is not None
    if rgb_image.mode == "RGBA":
        converted.putalpha(rgb_image.getchannel("A"))
    return converted


def _filters(image: Image.Image, path: Path) -> list[str]:
    """Return the ffmpeg filters for the file's colour tags, or none if a profile applies."""
    info = image.info
    if image.format == "PNG":
        # Pillow skips the cICP chunk, which holds the tags and comes before the pixels (IDAT).
        head = path.read_bytes().partition(b"IDAT")[0]
        cicp = re.search(rb"\0\0\0\x04cICP(..)", head, re.DOTALL)
        if cicp:
            primaries, transfer = cicp[1]
            return color_tags.filters_to_srgb(color_tags.numbered_tags(primaries, transfer))
    if info.get("icc_profile") or "srgb" in info:
        return []
    nclx = info.get("nclx_profile")  # A HEIC file has its tags here.
    if nclx:
        numbers = nclx["color_primaries"], nclx["transfer_characteristics"]
        return color_tags.filters_to_srgb(color_tags.numbered_tags(*numbers))
    if image.format == "AVIF":  # Pillow does not pass on its tags.
        log = describe([*input_file(path), "-map", "0:v:0", "-vf", "showinfo", "-frames:v", "1"])
        return color_tags.filters_to_srgb(color_tags.tags_in(log)._replace(matrix="gbr"))
    if image.format == "JPEG" and _is_tagged_adobe_rgb(image):
        return color_tags.filters_from_chromaticity(ADOBE_RGB_CHROMATICITY, ADOBE_RGB_POWER)
    return _png_filters(info.get("chromaticity"), info.get("gamma"))


def _is_tagged_adobe_rgb(image: Image.Image) -> bool:
    """Check for the EXIF index "R03", with which cameras mark Adobe RGB instead of a profile."""
    exif = image.getexif()
    if ExifTags.IFD.Interop not in exif.get_ifd(ExifTags.IFD.Exif):
        return False
    return bool(exif.get_ifd(ExifTags.IFD.Interop).get(ExifTags.Interop.InteropIndex) == "R03")


def _png_filters(chromaticity: tuple[float, ...] | None, gamma: float | None) -> list[str]:
    srgb = color_tags.SRGB_CHROMATICITY
    # Some programs fill the chromaticity with zeros. Eight real coordinates rarely repeat, so
    # fewer than four distinct values mean that the tag is invalid.
    if not chromaticity or len(set(chromaticity)) < len(srgb) // 2:
        chromaticity = srgb
    power = 1 / gamma if gamma else None
    if power and SRGB_LIKE_POWERS[0] <= power <= SRGB_LIKE_POWERS[1]:
        power = None
    distance = max(abs(stated - usual) for stated, usual in zip(chromaticity, srgb, strict=True))
    if not power and distance <= SRGB_LIKE_DISTANCE:
        return []
    return color_tags.filters_from_chromaticity(chromaticity, power)


@lru_cache(4)
def _lookup_table(filters: str) -> ImageFilter.Color3DLUT:
    """Return a table of colours converted by ffmpeg, which Pillow can apply to any picture."""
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
        tiff_tags = getattr(image, "tag_v2", {})  # A TIFF may use only 10 or 12 of its 16 bits.
        bits = tiff_tags.get(ExifTags.Base.BitsPerSample, (16,))[0]
        white = 2**bits - 1
    else:
        white = next((level for level in WHITE_LEVELS if levels.mean() <= level), WHITE_LEVELS[-1])
    grey = Image.fromarray(np.rint(levels * (255 / white)).clip(0, 255).astype(np.uint8))
    if "transparency" in image.info:
        grey.putalpha(Image.fromarray(levels != image.info["transparency"]))
    return grey

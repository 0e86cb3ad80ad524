import base64
import struct
import subprocess
import sys
import zlib
from contextlib import closing

import numpy as np
import pillow_heif
import pytest
from decoding import ffmpeg
from PIL import ExifTags, Image, ImageCms, PngImagePlugin

from fireworks_render.errors import MediaError
from fireworks_render.media.pictures import (
    fit_picture,
    picture_size,
    read_picture,
    read_sprite_sheet,
)
from fireworks_render.media.video import Framing, video_frames

RED, BLUE = [255, 0, 0, 255], [0, 0, 255, 255]


def saved(path, image, **options):
    image.save(path, **options)
    return path


def red_then_blue(width=64, height=32):
    image = Image.new("RGB", (width, height), "blue")
    image.paste("red", (0, 0, width // 2, height))
    return image


def svg(tmp_path, body, attributes='viewBox="0 0 20 10"'):
    path = tmp_path / "drawing.SVG"
    path.write_text(f"<svg {attributes}>{body}</svg>", encoding="utf-8")
    return path


def display_p3():
    """The sRGB profile with the primaries of Display P3."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    primaries = {
        b"rXYZ": (0.5151, 0.2412, -0.0011),
        b"gXYZ": (0.2920, 0.6922, 0.0419),
        b"bXYZ": (0.1571, 0.0666, 0.7841),
    }
    for tag, xyz in primaries.items():
        [offset] = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, offset + 8, *(round(value * 65536) for value in xyz))
    return bytes(profile)


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "tiff", "heic", "avif"])
def test_a_photo_taken_sideways_is_upright(tmp_path, suffix):
    pillow_heif.register_heif_opener()
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    path = saved(tmp_path / f"photo.{suffix}", red_then_blue(), exif=exif.tobytes())
    assert picture_size(path) == (32, 64)
    for pixels in (read_picture(path), fit_picture(path, 8, 16, "contain")):
        assert pixels[1, -1].tolist() == pytest.approx(RED, abs=12)
        assert pixels[-2, 0].tolist() == pytest.approx(BLUE, abs=12)


def test_size_and_pixels_agree_when_a_png_has_exif_after_its_pixels(tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    chunk = b"eXIf" + exif.tobytes()[6:]
    chunk = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    path = saved(tmp_path / "late.png", red_then_blue())
    path.write_bytes(path.read_bytes()[:-12] + chunk + path.read_bytes()[-12:])
    assert read_picture(path).shape[1::-1] == picture_size(path)


def test_sixteen_bit_grey_is_scaled_not_clipped(tmp_path):
    image = Image.fromarray(np.array([[0, 257 * 100, 65535]], np.uint16))
    pixels = read_picture(saved(tmp_path / "grey.png", image, transparency=0))
    assert pixels.tolist() == [[[0, 0, 0, 0], [100, 100, 100, 255], [255, 255, 255, 255]]]


def test_a_palette_keeps_its_transparency(tmp_path):
    image = Image.frombytes("P", (2, 1), b"\0\1")
    image.putpalette([255, 0, 0, 0, 0, 255])
    pixels = read_picture(saved(tmp_path / "palette.png", image, transparency=b"\xff\x40"))
    assert pixels.tolist() == [[RED, [0, 0, 255, 64]]]


def test_cmyk(tmp_path):
    path = saved(tmp_path / "print.jpg", Image.new("CMYK", (8, 8), (0, 255, 255, 0)))
    assert read_picture(path)[0, 0].tolist() == pytest.approx(RED, abs=2)


def test_display_p3_is_converted_and_a_broken_profile_is_ignored(tmp_path):
    image = Image.new("RGBA", (2, 2), (234, 51, 35, 77))  # sRGB's red, in Display P3.
    wide = read_picture(saved(tmp_path / "p3.png", image, icc_profile=display_p3()))
    assert wide[0, 0].tolist() == pytest.approx([255, 0, 0, 77], abs=3)
    broken = read_picture(saved(tmp_path / "broken.png", image, icc_profile=b"junk"))
    assert broken[0, 0].tolist() == [234, 51, 35, 77]


def test_fitting_keeps_exact_pixels_where_it_need_not_scale(tmp_path):
    noise = np.random.default_rng(1).integers(0, 256, (6, 9, 4), np.uint8)
    path = saved(tmp_path / "noise.png", Image.fromarray(noise))
    assert np.array_equal(fit_picture(path, 9, 6, "cover"), noise)
    assert np.array_equal(fit_picture(path, 4, 6, "cover"), noise[:, 2:6])
    assert np.array_equal(
        fit_picture(path, 9, 10, "contain"), np.pad(noise, ((2, 2), (0, 0), (0, 0)))
    )


def test_cover_scales_and_crops_about_the_centre(tmp_path):
    pixels = fit_picture(saved(tmp_path / "wide.jpg", red_then_blue(640, 320)), 20, 20, "cover")
    assert (pixels[..., 3] == 255).all()
    assert (pixels[10, :, 0] > 127).tolist() == [True] * 10 + [False] * 10


def test_sprite_cells_shrink_apart_and_keep_faint_color(tmp_path):
    sheet = Image.new("RGBA", (64, 32), (200, 100, 50, 2))
    sheet.paste("blue", (32, 0, 64, 32))
    path = saved(tmp_path / "sheet.png", sheet)
    faint, blue = read_sprite_sheet(path, 2, 1, 8)
    assert faint.shape == (8, 8, 4)
    assert (faint == (200, 100, 50, 2)).all()
    assert (blue == BLUE).all()
    assert read_sprite_sheet(path, 4, 2, 100).shape == (8, 16, 16, 4)
    with pytest.raises(MediaError, match="too small for 65 columns"):
        read_sprite_sheet(path, 65, 1, 8)


def test_bad_files_are_explained(tmp_path):
    whole = saved(tmp_path / "whole.png", Image.effect_noise((64, 64), 50)).read_bytes()
    for name, content, message in [
        ("notes.png", b"hello", "not a picture"),
        ("cut.png", whole[:500], "damaged"),
        ("cut.svg", b"<svg><g>", "not valid SVG"),
        ("page.svg", b"<html/>", "not SVG"),
        ("bare.svg", b"<svg/>", "no size"),
    ]:
        (tmp_path / name).write_bytes(content)
        with pytest.raises(MediaError, match=message):
            read_picture(tmp_path / name)
    with pytest.raises(MediaError, match="cannot read"):
        picture_size(tmp_path / "absent.png")


@pytest.mark.filterwarnings("error")
def test_the_size_limit_is_checked_from_the_header(tmp_path):
    def claiming(side):
        data = bytearray(saved(tmp_path / "huge.png", red_then_blue()).read_bytes())
        struct.pack_into(">II", data, 16, side, side)
        struct.pack_into(">I", data, 29, zlib.crc32(data[12:29]))
        (tmp_path / "huge.png").write_bytes(data)
        return tmp_path / "huge.png"

    assert picture_size(claiming(16_000)) == (16_000, 16_000)
    for side in (16_001, 60_000):
        with pytest.raises(MediaError, match="256 megapixels"):
            picture_size(claiming(side))


def test_an_svg_is_drawn_at_the_size_asked_for(tmp_path):
    path = svg(tmp_path, '<rect width="48" height="48" fill="red"/>', 'width="1in" height="36pt"')
    assert picture_size(path) == (96, 48)
    assert read_picture(path, (960, 480))[240, 479:481].tolist() == [RED, [0, 0, 0, 0]]


def test_a_changed_svg_is_drawn_again(tmp_path):
    path = svg(tmp_path, '<rect width="100%" height="100%" fill="#00f"/>')
    assert read_picture(path, (8, 4))[2, 4].tolist() == [0, 0, 255, 255]
    assert read_picture(path, (16, 8)).shape == (8, 16, 4)
    path.write_text(path.read_text().replace("#00f", "red"))
    assert read_picture(path, (8, 4))[2, 4].tolist() == RED


def test_svg_text_uses_the_packaged_fonts(tmp_path):
    def drawn(family, text="Hi"):
        path = svg(tmp_path, f'<text y="9" font-size="10" font-family="{family}">{text}</text>')
        return read_picture(path, (80, 40))

    assert drawn("Noto Sans")[..., 3].max() == 255
    assert np.array_equal(drawn("DejaVu Serif"), drawn("Noto Sans"))
    with pytest.raises(MediaError, match=r"U\+13000"):
        drawn("Noto Sans", "𓀀")
    with pytest.raises(MediaError, match="mixes scripts; convert its text to paths"):
        drawn("Noto Sans", "张 سارة")


def test_an_svg_shows_embedded_pictures_but_loads_no_other_file(tmp_path):
    other = saved(tmp_path / "other.png", red_then_blue())

    def image(link):
        return f'<image width="20" height="10" href="{link}"/>'

    def embedded(kind, data):
        return image(f"data:image/{kind};base64,{base64.b64encode(data).decode()}")

    assert read_picture(svg(tmp_path, embedded("png", other.read_bytes())))[5, 2].tolist() == RED
    for body in (
        image(other),
        image("other.png"),
        image(other.as_uri()),
        f'<feImage href="{other}"/>',
    ):
        with pytest.raises(MediaError, match="may not load other files"):
            read_picture(svg(tmp_path, body))
    inner = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 10">{image(other)}</svg>'
    assert not read_picture(svg(tmp_path, embedded("svg+xml", inner.encode()))).any()


def test_an_svg_that_multiplies_itself_is_refused(tmp_path):
    doubling = "".join(
        f'<g id="g{n}"><use href="#g{n + 1}"/><use href="#g{n + 1}"/></g>' for n in range(40)
    )
    with pytest.raises(MediaError, match="1,000,000 elements"):
        picture_size(svg(tmp_path, doubling))
    with pytest.raises(MediaError, match="contains itself"):
        picture_size(svg(tmp_path, '<g id="a"><use href="#a"/></g>'))


@pytest.mark.parametrize(
    ("head", "advice"),
    [(b"%PDF-1.7", "PDF.*export it as SVG"), (b"%!PS-Adobe-3.0 EPSF", "EPS.*export it as SVG")],
)
def test_a_print_file_is_refused_with_how_to_export_it(tmp_path, head, advice):
    (tmp_path / "logo.ai").write_bytes(head + bytes(64))
    with pytest.raises(MediaError, match=advice):
        picture_size(tmp_path / "logo.ai")


@pytest.mark.parametrize("level", [np.float32(0.5), np.float32(128), np.int32(32896)])
def test_deep_grey_is_mid_grey_on_any_scale(tmp_path, level):
    path = saved(tmp_path / "grey.tif", Image.fromarray(np.full((2, 2), level)))
    assert read_picture(path)[0, 0].tolist() == [128, 128, 128, 255]


def chunk(name, payload):
    info = PngImagePlugin.PngInfo()
    info.add(name, payload)
    return {"pnginfo": info}


def adobe_rgb():
    exif = Image.Exif()
    exif[ExifTags.IFD.Exif] = {ExifTags.IFD.Interop: {ExifTags.Interop.InteropIndex: "R03"}}
    return {"exif": exif, "quality": 100}


P3_POINTS = struct.pack(">8I", 31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000)
P3_NCLX = {"color_primaries": 12, "transfer_characteristics": 13, "quality": -1}


@pytest.mark.parametrize(
    ("name", "stored", "options"),
    [
        ("cicp.png", (185, 71, 50), chunk(b"cICP", bytes([12, 13, 0, 1]))),
        ("chromaticity.png", (185, 71, 50), chunk(b"cHRM", P3_POINTS)),
        ("linear.png", (147, 12, 5), chunk(b"gAMA", struct.pack(">I", 100_000))),
        ("plain.png", (200, 60, 40), chunk(b"gAMA", struct.pack(">I", 45_455))),
        ("p3.heic", (185, 71, 50), P3_NCLX),
        ("camera.jpg", (173, 62, 46), adobe_rgb()),
    ],
)
def test_colour_tags_count_without_a_profile(tmp_path, name, stored, options):
    pillow_heif.register_heif_opener()
    image = Image.new("RGB", (64, 64), stored)
    if is_png := name.endswith("png"):
        image.putalpha(77)
    shown = read_picture(saved(tmp_path / name, image, **options))[0, 0].tolist()
    assert shown == pytest.approx([200, 60, 40, 77 if is_png else 255], abs=3)


@pytest.mark.parametrize("curve", ["smpte2084", "arib-std-b67"])
def test_an_hdr_picture_looks_like_the_same_video(tmp_path, curve):
    source = "color=0xb04030:s=64x64:d=0.1,format=gbrp,setparams=color_primaries=bt709:color_trc=1"
    to_hdr = f"zscale=p=bt2020:t={curve}:m=bt2020nc:r=tv:npl=203,format=yuv420p10le"
    ffmpeg("-f", "lavfi", "-i", f"{source},{to_hdr}", "-c:v", "ffv1", tmp_path / "a.mkv")
    ffmpeg("-i", tmp_path / "a.mkv", "-frames:v", "1", "-crf", "0", tmp_path / "a.avif")
    with closing(video_frames(tmp_path / "a.mkv", Framing(8, 8, "cover"), 30, 0)) as frames:
        expected = next(frames)[:, 4, 4].tolist()
    assert read_picture(tmp_path / "a.avif")[4, 4, :3].tolist() == pytest.approx(expected, abs=5)
    assert expected == pytest.approx([0xB0, 0x40, 0x30], abs=12)


def test_reading_pictures_changes_nothing_in_pillow(tmp_path):
    pillow_heif.from_pillow(red_then_blue()).save(tmp_path / "photo.heic")
    red_then_blue().save(tmp_path / "photo.png")
    script = """
import warnings
from pathlib import Path
from PIL import Image
from fireworks_render.media.pictures import read_picture
import numpy

limit, filters = Image.MAX_IMAGE_PIXELS, list(warnings.filters)
assert read_picture(Path("photo.heic")).shape == read_picture(Path("photo.png")).shape
assert (Image.MAX_IMAGE_PIXELS, warnings.filters) == (limit, filters)
assert ".heic" not in Image.registered_extensions()
"""
    subprocess.run([sys.executable, "-c", script], check=True)

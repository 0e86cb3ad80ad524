"""Pictures as captions, and dimmed backgrounds, in whole frames."""

import colorsys

import numpy as np
import pytest
from decoding import ffmpeg
from PIL import Image, ImageColor, ImageDraw, ImageOps

import fireworks_render as fw

pytestmark = pytest.mark.usefixtures("among_props")

RED, BLUE, LIME = [255, 0, 0, 255], [0, 0, 255, 255], [0, 255, 0, 255]


@pytest.fixture(autouse=True)
def among_props(tmp_path, monkeypatch):
    """These tests draw their own."""
    monkeypatch.chdir(tmp_path)


def shown(image, background="transparent", cue=(), **picture):
    """A frame of 216 pixels with the caption in its middle 100."""
    image.save("picture.png")
    caption = {"image": "picture.png", **picture}
    cue = {"at": -1, "caption": caption, "position": [0.5, 0.5], "height": 500, **dict(cue)}
    frame = fw.still({"size": "216x216", "background": background, "timeline": [cue]}, 0)
    return frame[58:158, 58:158]


def upright_photo():
    """Red where a head would be, and blue below."""
    photo = Image.new("RGB", (90, 160), "blue")
    photo.paste("red", (0, 0, 90, 64))
    return photo


def logo(ground):
    """A wide black bar beside a blue tile that has a white hole."""
    image = Image.new("RGBA", (500, 300), ground)
    pen = ImageDraw.Draw(image)
    pen.rectangle((50, 50, 249, 249), "blue")
    pen.rectangle((120, 120, 179, 179), "white")
    pen.rectangle((300, 50, 449, 249), "black")
    return image


@pytest.mark.parametrize(
    ("crop", "area"), [("circle", 7854), ("square", 10_000), ("rounded", 9780)]
)
def test_a_photo_is_cut_to_its_shape_above_its_middle(crop, area):
    frame = shown(upright_photo(), crop=crop)
    assert frame[..., 3].sum() / 255 == pytest.approx(area, rel=0.003)
    assert (frame[46, 50].tolist(), frame[54, 50].tolist()) == (RED, BLUE)
    assert (len(np.unique(frame[..., 3])) > 10) == (crop != "square")  # Curves are smooth.


def photo_with_face(size, x, y):
    """A blue photo with a small red face."""
    photo = Image.new("RGB", size, "blue")
    ImageDraw.Draw(photo).circle((x * size[0], y * size[1]), 10, "red")
    return photo


def red_area(frame):
    return np.count_nonzero((frame[..., 0] > 128) & (frame[..., 3] > 128))


@pytest.mark.parametrize("crop", ["circle", "square"])
@pytest.mark.parametrize("focus", [[0.1, 0.2], "0.9, 0.5", "[10%, 80%]"])
def test_a_crop_keeps_the_whole_face_at_its_focus(crop, focus):
    x, y = {"[": (0.1, 0.8), "0": (0.9, 0.5)}.get(focus[0], focus)
    photo = photo_with_face((200, 100), x, y)
    assert red_area(shown(photo, crop=crop)) == 0
    assert red_area(shown(photo, crop=crop, focus=focus)) >= 300


def test_crop_auto_is_a_circle_unless_the_photo_is_wide():
    for photo in (upright_photo(), photo_with_face((105, 100), 0.5, 0.5)):
        assert (shown(photo, crop="auto", focus="") == shown(photo, crop="circle")).all()
    frame = shown(photo_with_face((200, 100), 0.08, 0.2), cue={"height": 250}, crop="auto")
    assert frame[..., 3].sum() / 255 == pytest.approx(100 * 50 - 0.86 * 5 * 5, abs=5)
    assert red_area(frame) == pytest.approx(314 / 4, abs=12)


def test_a_focus_needs_a_crop():
    with pytest.raises(fw.SceneError, match="add one, such as `crop: circle`"):
        shown(upright_photo(), focus=[0.5, 0.5])


@pytest.mark.parametrize("edge", ["white", "black", "ivory"])
@pytest.mark.parametrize("has_white_sky", [False, True])
def test_a_print_with_an_edge_fills_its_shape(edge, has_white_sky):
    photo = upright_photo()
    if has_white_sky:
        photo = Image.fromarray(np.random.default_rng(1).integers(60, 200, (160, 90, 3), np.uint8))
        photo.paste("white", (10, 0, 80, 12))
    frame = shown(ImageOps.expand(photo, 9, edge), crop="circle").astype(int)
    is_edge = np.abs(frame[..., :3] - ImageColor.getrgb(edge)).max(axis=2) < 20
    assert not is_edge[frame[..., 3] == 255].any()


def test_a_border_rings_the_picture_inside_its_height():
    frame = shown(upright_photo(), crop="circle", border="lime")
    assert [frame[y, 50].tolist() for y in (1, 4, 95, 98)] == [LIME, RED, BLUE, LIME]
    assert frame[0, 0, 3] == 0


@pytest.mark.parametrize("ground", [(0, 0, 0, 0), "white"])
def test_a_logo_is_set_whole_inside_a_crop(ground):
    frame = shown(logo(ground), crop="circle")
    rows, columns = np.nonzero((frame[..., 3] > 128) & (frame[..., 0] < 128))
    assert np.ptp(columns) / np.ptp(rows) == pytest.approx(2, abs=0.1)
    assert np.hypot(rows - 49.5, columns - 49.5).max() == pytest.approx(40, abs=1.5)
    assert frame[5, 50, 3] == (255 if ground == "white" else 0)


@pytest.mark.parametrize("ground", [(0, 0, 0, 0), "white"])
def test_a_one_colour_logo_loses_its_paper_and_keeps_its_holes(ground):
    frame = shown(logo(ground), cue={"color": "lime", "height": 250})
    tile, hole, gap, bar = (frame[50, x].tolist() for x in (8, 25, 56, 80))
    assert (tile, hole[3], gap[3], bar) == (LIME, 0, 0, LIME)


@pytest.mark.parametrize(("sky", "bar"), [("black", 255), ("silver", 0), ("transparent", 0)])
def test_black_lettering_turns_white_only_on_a_dark_sky(sky, bar):
    frame = shown(logo((0, 0, 0, 0)), sky, cue={"height": 250})
    assert (frame[50, 8, :3].tolist(), frame[50, 80, :3].tolist()) == (BLUE[:3], [bar] * 3)


@pytest.mark.parametrize(
    ("keys", "message"), [("crop: oval", "1:54.*circle"), ("border: 12", "1:56.*colour")]
)
def test_a_bad_crop_or_border_is_located(tmp_path, keys, message):
    upright_photo().save(tmp_path / "photo.png")
    (tmp_path / "a.yaml").write_text(
        f"timeline: [{{at: 0, caption: {{image: photo.png, {keys}}}}}]"
    )
    with pytest.raises(fw.SceneError, match=message):
        fw.load(tmp_path / "a.yaml")


@pytest.mark.parametrize("kind", ["image", "video"])
def test_dim_keeps_a_hue_and_most_of_its_colour_and_spares_the_bars(kind):
    violet = (170, 140, 200)
    Image.new("RGB", (32, 32), violet).save("image.png")
    ffmpeg("-loop", "1", "-i", "image.png", "-t", "0.2", "-c:v", "png", "video.mov")
    file = {"image": "image.png", "video": "video.mov"}[kind]
    background = {kind: file, "dim": 0.6, "fit": "contain", "color": "#302040"}
    scene = {"size": "64x32", "background": background, "timeline": [{"at": 5, "effect": "pop"}]}
    frame = fw.still(scene, 0)[..., :3].astype(int)
    hue, saturation, value = colorsys.rgb_to_hsv(*frame[16, 32])
    assert (hue, value) == pytest.approx((colorsys.rgb_to_hsv(*violet)[0], 80), abs=0.01)
    assert saturation * value > 0.6 * np.ptp(violet)
    assert frame[16, 2].tolist() == [0x30, 0x20, 0x40]


@pytest.mark.parametrize("suffix", ["gif", "png", "webp"])
def test_an_animated_background_plays(suffix):
    red, blue = (Image.new("RGB", (32, 18), color) for color in ("red", "blue"))
    red.save(f"party.{suffix}", save_all=True, append_images=[blue], duration=500, lossless=True)
    scene = {"size": "32x18", "timeline": [{"at": 5, "effect": "pop"}]}
    playing = {**scene, "background": f"party.{suffix}"}
    assert [fw.still(playing, at)[9, 9, 0] for at in (0.2, 0.7, 1.2)] == [255, 0, 255]
    assert fw.still({**scene, "background": {"image": f"party.{suffix}"}}, 0.7)[9, 9, 0] == 255

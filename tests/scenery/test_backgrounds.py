"""The user's own background and foreground: cropping, dimming, hiding and light."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from stage import dot, dressed, middle, picture, reel, staged

from fireworks_render.show.word_warnings import word_warnings

pytestmark = pytest.mark.usefixtures("folder")

RED_STAR = "color: red, size: 200"
LATE = "at: 9, effect: dot"
BURST = "at: 1, effect: dot, color: red, size: 20, burst: 200, shape: circle, radius: 120"


def save_clip(name, frames):
    """Write grey frames as a video of one frame a second."""
    height, width = frames[0].shape
    with Path(name).open("wb") as file:
        file.write(f"YUV4MPEG2 W{width} H{height} F1:1 Cmono XCOLORRANGE=FULL\n".encode())
        for frame in frames:
            file.write(b"FRAME\n" + frame.astype(np.uint8).tobytes())


def save_lower_half(name, color, size=(108, 108)):
    image = Image.new("RGBA", size)
    image.paste(color, (0, size[1] // 2, *size))
    image.save(name)


@pytest.mark.parametrize("color", ["white", "skyblue", "#3080ff", "peachpuff"])
def test_a_red_star_stays_red_over_a_bright_picture(color):
    Image.new("RGB", (20, 20), color).save("day.png")
    red, green, blue = middle(dot(RED_STAR, top="background: day.png"))
    assert max(green, blue) < 0.4 * red
    assert min(middle(dot(RED_STAR, top="background: {image: day.png, dim: 0}"))[1:]) > 120


def test_a_dark_picture_or_a_scene_without_light_is_not_dimmed():
    night = Image.new("RGB", (20, 20), (20, 30, 60))
    night.paste("white", (0, 14, 20, 20))  # A lit street.
    night.paste("white", (3, 3, 6, 6))  # The moon.
    night.save("night.png")
    Image.new("RGB", (20, 20), "white").save("day.png")
    assert dot(top="background: night.png").scene.background.dim == 0
    assert dressed("at: 0, effect: confetti", top="background: day.png").scene.background.dim == 0


def test_a_video_is_dimmed_by_one_value_even_if_it_starts_in_black():
    save_clip("dawn.y4m", [np.full((8, 8), level) for level in (0, 100, 200, 200, 200)])
    frames = reel(staged(LATE, top="background: dawn.y4m"), [1, 2], fps=1)
    assert frames[:, 50, 50, 1] == pytest.approx([30, 60], abs=2)


@pytest.mark.parametrize(("dim", "level"), [("auto", 60), ("0.7", 200)])
def test_only_an_automatic_dim_darkens_the_foreground(dim, level):
    Image.new("RGB", (20, 20), (200, 200, 200)).save("day.png")
    save_lower_half("wall.png", (200, 200, 200, 255))
    top = f"background: {{image: day.png, dim: {dim}}}, foreground: wall.png"
    frame = picture(staged(LATE, top=top))
    assert (frame[10, 50, 0], frame[100, 50, 0]) == (60, level)


@pytest.mark.parametrize("source", ["image: tall.png", "video: tall.y4m"])
@pytest.mark.parametrize(
    ("focus", "middle_row"), [("auto", 60), ("[0.5, 0.7]", 140), ("[0, 0]", 25), ("[1, 1]", 175)]
)
def test_a_crop_keeps_the_focus_and_by_default_the_upper_part(source, focus, middle_row):
    rows = np.arange(200, dtype=np.uint8)[:, None].repeat(100, axis=1)
    Image.fromarray(rows).save("tall.png")
    save_clip("tall.y4m", [rows, rows])
    top = f"size: 100x50, background: {{{source}, dim: 0, focus: {focus}}}"
    assert middle(staged(LATE, top=top))[0] == pytest.approx(middle_row, abs=2)


@pytest.mark.parametrize(("focus", "share"), [("auto", 0.75), ("[0.5, 0.5]", 0.5)])
def test_the_horizon_and_a_cut_out_foreground_follow_the_crop(focus, share):
    Image.new("RGB", (100, 200), "navy").save("tall.png")
    save_lower_half("roofs.png", "black", size=(100, 200))
    background = f"background: {{image: tall.png, focus: {focus}}}"
    planned = staged(
        LATE, top=f"size: 200x100, {background}, scenery: {{horizon: 0.5}}, foreground: roofs.png"
    )
    assert planned.sky.horizon / planned.sky.height == pytest.approx(share)
    assert (picture(planned)[:, 0, 2] > 30).mean() == pytest.approx(share, abs=0.02)


@pytest.mark.parametrize(("layer", "shows"), [(-1, False), (0, False), (1, True), (100, True)])
@pytest.mark.parametrize("blend", ["add", "normal"])
def test_only_a_layer_above_zero_is_in_front_of_the_foreground(layer, shows, blend):
    save_lower_half("wall.png", "black")
    frame = picture(dot(f"size: 400, blend: {blend}, layer: {layer}", top="foreground: wall.png"))
    assert frame[50, 54, 0] > 150
    assert (frame[57, 54, 0] > 150) if shows else not frame[54:].any()


def test_the_foreground_hides_trails_and_glow_and_is_opaque_in_an_overlay():
    save_lower_half("wall.png", "black")
    top = "size: 108x108, background: transparent, foreground: wall.png"
    (frame,) = reel(dressed("at: 0, effect: peony, position: [0.5, 0.5]", top=top), [20])
    assert frame[:54, :, 3].max() > 150
    assert (frame[54:] == (0, 0, 0, 255)).all()


@pytest.mark.parametrize(
    ("cue", "is_hidden"),
    [
        ("text: Hi, position: [0.5, 0.7]", True),
        ("text: Hi, position: [0.5, 0.7], layer: 1", False),
        ("text: Hi, position: [0.5, 0.2]", False),
        ("caption: Hi, position: [0.5, 0.7]", False),
        ("caption: Hi, position: [0.5, 0.7], layer: 0", True),
    ],
)
def test_words_behind_the_foreground_get_a_warning(cue, is_hidden):
    save_lower_half("wall.png", "black")
    warnings = word_warnings(staged(f"{cue}, font: matrix", top="foreground: wall.png").cues)
    assert any("the foreground hides" in warning.message for warning in warnings) == is_hidden


def test_bursts_light_the_foreground_of_a_scenery():
    save_lower_half("wall.png", (60, 60, 60, 255))
    planned = staged(
        f"{BURST}, position: [0.5, 0.3]", top="scenery: {horizon: 0.5}, foreground: wall.png"
    )
    red, green, blue = (picture(planned, 1.5) - picture(planned))[60, 54]
    assert red > 5
    assert green == blue == 0


def test_water_does_not_reflect_a_burst_that_the_foreground_hides():
    hill = Image.new("RGBA", (108, 108))
    hill.paste("black", (0, 20, 54, 54))
    hill.save("hill.png")
    planned = staged(
        *(f"effect: dot, size: 40, position: [{x}, 0.4]" for x in (0.25, 0.75)),
        top="scenery: {horizon: 0.5, water: 0.3}, foreground: hill.png",
    )
    water = picture(planned)[54:]
    assert water[:, 54:].max() > 60
    assert water[:, :54].max() < 8


def test_faint_light_in_an_overlay_keeps_its_hue():
    planned = dot(
        "size: 60, color: '#ff8020'", top="background: transparent, look: {glow: 1, smoke: 0}"
    )
    (frame,) = reel(planned, [0])
    faint = frame[(frame[..., 3] > 0) & (frame[..., 3] < 4)]
    assert len(faint) > 30
    assert faint[:, 1].std() < 20

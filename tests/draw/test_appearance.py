"""What a particle looks like, measured on pixels."""

import colorsys
from fractions import Fraction

import numpy as np
import pytest
from stage import (
    alive,
    dot,
    light,
    lit_box,
    lit_size,
    middle,
    near,
    picture,
    reel,
    staged,
)

from fireworks_render.draw.frames import FrameFormat, draw_frames

pytestmark = pytest.mark.usefixtures("among_props")

DISC = "sprite: circle, blend: normal, size: 400"
SQUARE = "sprite: square, blend: normal, size: 400"
RED, LIME, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)


@pytest.mark.parametrize(
    ("change", "size"),
    [
        ("", 400),
        ("end_size: 720", 480),
        ("end_size: 720, size_easing: in", 420),
        ("end_size: 720, size_easing: out", 540),
        ("end_size: 720, size_easing: in_out", 450),
        ("size_curve: {0: 1, 0.5: 0}", 200),
    ],
)
def test_size_a_quarter_through_life(change, size):
    frame = picture(dot(f"{DISC}, {change}"), 0.5)
    assert np.sqrt(frame[..., 0].sum() / 255 / np.pi) * 20 == near(size, 3)


@pytest.mark.parametrize(
    ("change", "color"),
    [
        ("", RED),
        ("end_color: blue", (191, 0, 64)),
        ("end_color: blue, color_easing: in", (239, 0, 16)),
        ("end_color: color 0%", (191, 0, 0)),
        ("gradient: {0: lime, 0.5: color}", (128, 128, 0)),
    ],
)
def test_colour_a_quarter_through_life(change, color):
    assert middle(dot(f"{DISC}, color: red, {change}"), 0.5) == near(color, 1)


def hues(particles):
    colors = zip(particles.r, particles.g, particles.b, strict=True)
    return np.array([round(colorsys.rgb_to_hsv(*color)[0] * 360) for color in colors])


@pytest.mark.parametrize(
    ("color", "in_a_shot", "in_all"),
    [("[red, blue]", 1, 2), ("{mix: [red, blue]}", 2, 2), ("random", 1, 18), ("rainbow", 15, 200)],
)
def test_a_colour_is_drawn_for_each_shot_or_for_each_particle(color, in_a_shot, in_all):
    particles = alive(dot(f"burst: 20, repeat: 20, color: {color}"))
    variety = [len(set(hues(particles[particles.shot == shot]))) for shot in range(20)]
    assert min(variety) >= in_a_shot
    assert (max(variety) == 1) == (in_a_shot == 1)
    assert len(set(hues(particles))) >= in_all


def test_hue_jitter():
    jittered = hues(alive(dot("burst: 500, color: lime, hue_jitter: 20")))
    assert (jittered.min(), jittered.max()) == (100, 140)


def test_a_core_moves_with_its_particle_or_stays_where_it_was_born():
    moving = f"{DISC}, color: red, core_color: lime, velocity: [150, 0]"
    assert picture(dot(moving), 1)[54, 69] == near(LIME, 12)
    assert picture(dot(f"{moving}, core_at: birth"), 1)[54, 54] == near(LIME, 12)
    glow = picture(dot("size: 400, color: red, core_color: lime"))
    assert glow[54, 54, 1] > 100
    assert glow[54, 72, 1] == 0 < glow[54, 72, 0]


def test_brightness_its_curve_and_exposure_multiply():
    def level(keys, exposure=1):
        return middle(dot(f"size: 300, {keys}", top=f"look: {{glow: 0, exposure: {exposure}}}"), 1)

    half = level("brightness: 0.1")
    assert level("brightness: 0.2, brightness_curve: [1, 0]") == near(half, 1)
    assert level("brightness: 0.2", exposure=0.5) == near(half, 1)
    assert light(level("brightness: 0.2"))[0] / light(half)[0] == near(2, 0.2)
    assert level("blend: screen", exposure=0) == (0, 0, 0)


def test_twinkle_flickers_about_the_same_mean():
    def levels(twinkle):
        planned = dot(f"size: 300, brightness: 0.05, life: 60, twinkle: {twinkle}")
        return light(reel(planned, range(100), fps=4)[:, 54, 54, 0])

    steady, twinkling = levels(0), levels(0.8)
    assert np.ptp(steady) == 0
    assert twinkling.std() > 0.5 * steady[0]
    assert twinkling.mean() / steady[0] == near(1, 0.2)


def test_a_strobe_blinks_from_its_share_of_life():
    is_lit = reel(dot("size: 300, strobe: 5, strobe_from: 0.5"), range(100), 50)[:, 54, 54, 0] > 0
    assert is_lit[:50].all()
    assert is_lit[50:].mean() == 0.3
    assert (is_lit[50:-10] == is_lit[60:]).all()


@pytest.mark.parametrize(
    ("sprite", "area"), [("circle", np.pi / 4), ("square", 1), ("diamond", 0.5)]
)
def test_a_solid_sprite_has_its_area(sprite, area):
    frame = picture(dot(f"sprite: {sprite}, blend: normal, size: 400"))
    assert frame[..., 0].sum() / 255 / 40**2 == near(area, 0.01)


def test_a_sheet_plays_in_reading_order_then_loops_or_holds():
    def played(loop):
        sheet = f"{{image: sheet.png, columns: 2, rows: 2, fps: 4, loop: {loop}}}"
        planned = dot(f"sprite: {sheet}, blend: normal, size: 400")
        return [tuple(color) for color in reel(planned, range(1, 12, 2), 8)[:, 54, 54, :3]]

    assert played(True) == [RED, LIME, BLUE, WHITE, RED, LIME]
    assert played(False) == [RED, LIME, BLUE, WHITE, WHITE, WHITE]


@pytest.mark.parametrize(
    ("own", "scene"), [("", "fade"), ("", "hybrid"), (", trails: {length: 2}", "fade")]
)
def test_a_still_picture_keeps_its_colours_under_any_trail(own, scene):
    sprite = f"sprite: {{image: sheet.png}}, size: 400{own}"
    trailed = picture(dot(sprite, top=f"trails: {scene}"), 1.5)
    assert trailed == near(picture(dot("sprite: {image: sheet.png}, size: 400"), 1.5), 1)


@pytest.mark.parametrize("turn", ["rotation: 90", "spin: 90", "rotation: 120, spin: -30"])
def test_sprites_turn_anticlockwise(turn):
    frame = picture(dot(f"sprite: {{image: sheet.png}}, blend: normal, size: 400, {turn}"), 1)
    assert tuple(frame[44, 44]) == LIME


def test_flutter_tumbles_a_sprite():
    frames = reel(dot(f"{SQUARE}, flutter: 1"), range(30))
    widths, heights = np.transpose([lit_size(frame[..., :3], 128) for frame in frames])
    assert set(widths) == {400}
    assert heights.min() < 70 < 380 < heights.max()
    assert heights[:15] == near(heights[15:], 0)


def test_an_outline_fades_away_over_its_width():
    row = picture(dot(f"{SQUARE}, outline: {{width: 100, color: red}}"))[54]
    assert [tuple(row[73]), tuple(row[85])] == [WHITE, (0, 0, 0)]
    assert row[79] == near((128, 0, 0), 15)


@pytest.mark.parametrize(
    ("blend", "formula"),
    [
        ("normal", lambda ink, alpha, ground: ink * alpha + ground * (1 - alpha)),
        ("premultiplied", lambda ink, alpha, ground: ink + ground * (1 - alpha)),
        ("multiply", lambda ink, alpha, ground: ground * (ink * alpha + 1 - alpha)),
        ("screen", lambda ink, alpha, ground: 1 - (1 - ground) * (1 - ink * alpha)),
    ],
)
def test_each_blend_equals_its_formula(blend, formula):
    planned = dot(
        f"sprite: {{image: veil.png}}, size: 400, blend: {blend}", "background: '#4080c0'"
    )
    ink, ground = np.array([100, 60, 20]) / 255, np.array([0x40, 0x80, 0xC0]) / 255
    assert middle(planned) == near(255 * formula(ink, 128 / 255, ground), 1.5)


def test_added_light_sums():
    assert middle(dot("size: 300, brightness: 0.1, burst: 3")) == near(
        middle(dot("size: 300, brightness: 0.3")), 1
    )


def test_a_higher_layer_is_in_front_and_otherwise_a_later_shot():
    early, late = f"effect: dot, {DISC}, color: red", f"at: 0.1, effect: dot, {DISC}, color: blue"
    assert middle(staged(late, early), 1) == BLUE
    assert middle(staged(late, f"{early}, layer: 1"), 1) == RED
    assert (
        middle(dot(f"{DISC}, layer: 1, parts: {{burst: 1, {DISC}, color: red, layer: 0}}")) == WHITE
    )
    assert middle(staged(f"{early}, layer: 1", "effect: dot, size: 300")) == RED


def test_a_flash_lights_the_sky_briefly():
    def sky(flash, strength=1, time=0.0):
        planned = dot(f"flash: {flash}, size: 0", top=f"look: {{sky_flash: {strength}}}")
        return picture(planned, time).sum()

    assert 0 == sky(0) == sky(1, strength=0) == sky(1, time=0.5)
    assert 0 < sky(1) < min(sky(3), sky(1, strength=2))


@pytest.mark.parametrize("background", ["'#c86432'", "transparent"])
def test_a_fade_takes_the_whole_picture_from_and_to_nothing(background):
    top = f"duration: 4.1, fade_in: 1, fade_out: 2, background: {background}"
    planned = dot("life: 9, size: 500, sprite: square, blend: normal, color: '#2080f0'", top)
    first, rising, full, falling, last = reel(planned, [0, 5, 15, 30, 40], fps=10)
    fading = np.s_[..., 3] if background == "transparent" else np.s_[..., :3]
    assert full[54, 54].tolist() == [0x20, 0x80, 0xF0, 255]
    assert first[fading].max() == last[fading].max() == 0
    for halfway in (rising, falling):
        assert np.abs(halfway[fading] - full[fading] / 2).max() <= 1
    (frame,) = draw_frames(planned, FrameFormat(108, 108, Fraction(10), True, False), [40], 1)
    assert set(frame.yuv) == {16, 128}


def test_glow_spreads_light_in_a_round_halo():
    plain, glowing = (
        picture(dot("size: 30, brightness: 9", f"look: {{glow: {g}}}")) for g in (0, 1)
    )
    assert lit_box(plain, 0)[2] <= 40 < 60 <= lit_box(glowing, 0)[2]
    assert glowing[54, 54 + 7] == near(glowing[54 + 5, 54 + 5], 4)


@pytest.mark.parametrize("size", [4, 18, 60, 140])
def test_a_spark_is_the_same_across_blocks_bands_and_the_frames_edges(size):
    def spark_at(column, row):
        position = [(column + 0.3) / 108, (row + 0.6) / 108]
        return picture(dot(f"size: {size}, brightness: 3, position: {position}"))

    centred = np.pad(spark_at(54, 54), ((54, 54), (54, 54), (0, 0)))
    assert centred.max() > 50
    for column, row in [(0, 107), (107, 0), *((13 + step, 29 + step * 3 % 5) for step in range(5))]:
        expected = centred[108 - row : 216 - row, 108 - column : 216 - column]
        assert np.abs(spark_at(column, row) - expected).max() <= 1

import math
from fractions import Fraction

import pytest

from fireworks_render.errors import SceneError
from fireworks_render.scene import (
    AspectRatio,
    ColorChoice,
    OwnColor,
    PixelSize,
    Position,
    Range,
    Rgba,
    Vector,
    builtin_palette,
    read_time,
)
from fireworks_render.scene.kinds.colors import builtin_palettes, parse_color

RED, BLUE, WHITE = Rgba(1, 0, 0), Rgba(0, 0, 1), Rgba(1, 1, 1)
ZERO = Range(0, 0)


@pytest.mark.parametrize(
    ("written", "low", "high"),
    [
        ("1.5", 1.5, 1.5),
        ("1.5s", 1.5, 1.5),
        ("500 ms", 0.5, 0.5),
        ("1:30", 90, 90),
        ("0:30", 30, 30),
        ("0:04.5", 4.5, 4.5),
        ("1:02:03", 3723, 3723),
        ("-0:02", -2, -2),
        ("010", 10, 10),
        ("1e3", 1000, 1000),
        ("2..1", 1, 2),
        ("-2..-1", -2, -1),
        ("200..500ms", 0.2, 0.5),
        ("500ms..1", 0.5, 1),
    ],
)
def test_times(desk, written, low, high):
    assert desk.cue(f"at: {written}, effect: peony").at == Range(low, high)


def test_beats_follow_the_song_even_when_it_is_switched_off(desk):
    desk.write("song.mp3")
    text = (
        "music: {file: song.mp3, bpm: 120, first_beat: 10.25, start: 10, fade_in: 2 beats}\n"
        "duration: beat 33\n"
        "timeline: [{at: beat 5, text: Hi, hold: 2..4 beats}]"
    )
    scene = desk.scene(text)
    assert (scene.timeline[0].at, scene.timeline[0].hold) == (Range(2.25, 2.25), Range(1, 2))
    assert (scene.duration, scene.music.fade_in) == (Fraction(65, 4), 1)
    assert read_time("beat 5", "--at", scene) == Fraction(9, 4)
    silent = desk.scene(text, music="false")
    assert (silent.music, silent.timeline) == (None, scene.timeline)


def test_a_time_given_to_an_option_is_exact_and_its_error_names_the_option(desk):
    scene = desk.scene("")
    assert read_time(4.1, "--at", scene) == read_time("0:04.1", "--at", scene) == Fraction(41, 10)
    with pytest.raises(SceneError, match=r"^--at: expected a time"):
        read_time("soon", "--at", scene)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("size: 1920×1080", PixelSize(1920, 1080)),
        ("size: 1280 X 720", PixelSize(1280, 720)),
        ("size: [640, 360]", PixelSize(640, 360)),
        ("size: 480p", PixelSize(854, 480)),
        ("size: 4K", PixelSize(3840, 2160)),
        ("size: 16:9", AspectRatio(Fraction(16, 9))),
        ("size: 2.39:1", AspectRatio(Fraction(239, 100))),
        ("size: Portrait", AspectRatio(Fraction(9, 16))),
        ("fps: 29.97", Fraction(30000, 1001)),
        ("fps: 23.976", Fraction(24000, 1001)),
        ("fps: 60000/1001", Fraction(60000, 1001)),
        ("fps: 12.5", Fraction(25, 2)),
        ("duration: 4.1", Fraction(41, 10)),
        ("duration: auto", None),
        ("dt: 1/10000", Fraction(1, 10000)),
        ("seed: 010", "10"),
        ("seed: 1e3", "1000"),
        ("seed: 2027-02-30", "2027-02-30"),
        ("loop: Yes", True),
        ("sound: false", 0),
        ("sound: 50%", 0.5),
        ("wind: 30", Vector(Range(30, 30), ZERO)),
    ],
)
def test_top_level_values(desk, line, expected):
    assert getattr(desk.scene(line), line.partition(":")[0]) == expected


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Red", RED),
        ("#F00", RED),
        ("#ff000033", Rgba(1, 0, 0, 0.2)),
        ("rgb(255, 0, 0)", RED),
        ("rgb(300, 0%, 0)", RED),
        ("hwb(240 0% 0%)", BLUE),
        ("oklch(100% 0 0) 50%", Rgba(1, 1, 1, 0.5)),
        ("rgba(255, 0, 0, 1)", RED),
        ("rgb(100% 0% 0% / 50%)", Rgba(1, 0, 0, 0.5)),
        ("hsl(-120deg, 100%, 50%)", BLUE),
        ("light blue", Rgba(173 / 255, 216 / 255, 230 / 255)),
        ("red 40%", Rgba(1, 0, 0, 0.4)),
    ],
)
def test_colors(written, expected):
    assert parse_color(written) == pytest.approx(expected)


@pytest.mark.parametrize("written", ["#ff000", "oklch(red)", "rgb(1, 2)", "red 140%", ""])
def test_what_is_no_color(written):
    assert parse_color(written) is None


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("speed: {per_shot: 150..280}", Range(150, 280, per_shot=True)),
        ("gravity: 260", Vector(ZERO, Range(260, 260))),
        ("box: 5, shape: rectangle", Vector(Range(5, 5), Range(5, 5))),
        ("position: [30%, 0.2..0.4]", Position(Range(0.3, 0.3), Range(0.2, 0.4))),
        ("color: [red, blue]", ColorChoice("one_of", (RED, BLUE))),
        ("end_color: transparent", (0, 0, 0, 0)),
        ("color: Rainbow", ColorChoice("rainbow")),
        ("color: {mix: [gold, red]}", ColorChoice("mix", (BLUE, WHITE, RED))),
        ("end_color: color 40%", OwnColor(0.4)),
        ("gradient: {1: red, 20%: color}", ((0.2, OwnColor(1)), (1, RED))),
        ("size_curve: [0, 2, 1]", ((0, 0), (0.5, 2), (1, 1))),
        ("size_easing: In-Out, end_size: 0", "in_out"),
        ("pattern: [[0, -1], [1, 1]]", ((0, -1), (1, 1))),
        ("trails: false", False),
    ],
)
def test_emitter_values(desk, written, expected):
    emitter = desk.emitter(written, before="palettes: {gold: [blue, white]}")
    assert getattr(emitter, written.partition(":")[0]) == expected


def test_builtin_palettes_yield_to_css_colors(desk):
    for name in builtin_palettes():
        css = parse_color(name)
        assert desk.emitter(f"color: {name}").color.colors == (
            (css,) if css else builtin_palette(name)
        )


def test_sounds_and_trails_have_short_forms(desk):
    emitter = desk.emitter("sound: [burst, {name: crackle, delay: 1}], trails: history")
    assert [(sound.name, sound.delay) for sound in emitter.sound] == [("burst", 0), ("crackle", 1)]
    assert (emitter.trails.mode, emitter.trails.length) == ("history", None)


def test_until_end_is_infinite(desk):
    assert desk.cue("at: 0, effect: torch, until: end").until == math.inf


def test_a_lone_background_is_a_color_a_picture_or_a_video(desk):
    picture, video = desk.write("a b.JPG"), desk.write("clips/a.mp4")
    assert desk.scene("background: rgb(0, 0, 100.0% / 1.0)").background.color == BLUE
    assert desk.scene("background: transparent").background.transparent
    assert desk.scene("background: [red, blue]").background.gradient == (RED, BLUE)
    assert desk.scene("background: a b.JPG").background.image == picture
    assert desk.scene("background: clips/a.mp4").background.video == video


def test_glyphs(desk):
    scene = desk.scene('glyphs:\n  "❤️": ["#.#", ".#."]\n  é: |\n    ##\n    #.\n')
    assert dict(scene.glyphs) == {"❤": ("#.#", ".#."), "é": ("##", "#.")}

"""Scenes that would do nothing, or too much, are refused before anything is drawn."""

import re
import shutil

import pytest
from PIL import Image
from stage import dot, dressed, keys, middle, picture, refusal, staged

from fireworks_render.errors import SceneError
from fireworks_render.media.text.font_files import packaged_fonts
from fireworks_render.scene import load
from fireworks_render.show.plan import plan

pytestmark = pytest.mark.usefixtures("among_props")

IDLE = {
    "radius: 9": "shape: circle",
    "box: 9": "shape: rectangle",
    "cone_angle: 9": "shape: cone",
    "emit_for: 2": "single burst",
    "burst: 0, rate: 9, restart: true": "without a `burst`",
    "restart: true, burst_every: 1": "together with `restart`",
    "spread: ring, pattern: [[0, 1]]": "together with `pattern`",
    "space: local, floor: 1": "space: local",
    "end_size: 1, size_curve: [1, 2]": "together with `size_curve`",
    "end_color: red, gradient: [red, blue]": "together with `gradient`",
    "size_easing: in": "without `end_size`",
    "color_easing: in": "without `end_color`",
    "strobe_from: 0.5": "without `strobe`",
    "spin: 90": "round glow",
    "outline: {width: 3}": "sprite: circle",
    "sprite: square, core_at: birth": "core_color",
    "sprite: {image: sheet.png}, core_color: red": "picture",
    "trails: {mode: fade, min_distance: 9}": "mode: history",
    "sound: {name: pop, duration: 1}": "short sound",
    "parts: {burst: 1, position: [0, 0]}": "cue of its own",
    "parts: {burst: 1, launch: true}": "cue of its own",
    "children: {effect: {position: [0, 0]}}": "cue of its own",
    "children: {effect: {launch: true}}": "cue of its own",
    "launch: {tail: {rate: 9, position: [0, 0]}}": "cue of its own",
}


@pytest.mark.parametrize("idle", IDLE)
def test_an_emitter_key_that_would_do_nothing(idle):
    assert IDLE[idle] in refusal(f"effect: dot, {idle}")
    assert IDLE[idle] in refusal(f"effect: {{like: dot, {idle}}}")


def test_such_keys_may_be_inherited():
    assert staged(
        "effect: fountain, rate: 9, shape: point, parts: [ring, {like: peony}], children: peony"
    )


REFUSED = {
    "caption: {image: logo.png}, align: left": "caption of text",
    "caption: A, launch: true": "no rocket",
    "caption: A, until: 1, clear: true": "fade: 0",
    "text: ' '": "empty",
    'text: "\\u200b"': "invisible",
    'caption: "\\u200d\\u2060"': "invisible",
    'effect: dot, path: {text: "\\u200b", duration: 1}': "invisible",
    "text: A, launch: false, repeat: {count: 2, fan: 9}": "rockets",
    "image: blank.png": "transparent",
    "image: black.png": "too dark",
    "image: empty.svg": "transparent",
    "caption: {image: blank.png}": "transparent",
    "effect: dot, path: {svg: empty.svg, duration: 1}": "no shapes",
    "effect: dot, position: [0, 0], path: [{at: 0, position: [1, 1]}]": "first position",
    "show: calm, shells: {burst: 9, position: [0, 0]}": "`area`",
    "effect: dot, sprite: {image: missing.png}": "no file",
    "effect: dot, sprite: {image: sheet.png, columns: 99}": "too small",
    "effect: dot, children: {effect: {sprite: {image: broken.png}}}": "damaged",
    "show: calm, shells: {burst: 1, sprite: {image: broken.png}}": "damaged",
    "text: A, launch: {tail: {rate: 9, sprite: {image: broken.png}}}": "damaged",
    "effect: dot, burst: 1000001": "1,000,000",
    "effect: dot, burst: 1000000, repeat: 21": "20,000,000",
    "effect: dot, burst: 5000, children: {effect: {burst: 5000}}": "20,000,000",
    "effect: dot, burst: 1000000, burst_every: 1ms, life: 1ms": "20,000,000",
    "effect: dot, rate: 1000000, life: 1ms, trails: {mode: history, length: 60}": "20,000,000",
    "effect: dot, burst: 1000000, trails: {mode: history, points: 1024}": "trails.points",
    "effect: willow, repeat: {count: 1000000, every: 1ms}": "20,000,000",
    "effect: dot, repeat: 1000001": "1,000,000",
    "show: finale, rate: 1000": "20,000,000",
    "at: 24h, effect: dot": "24 hours",
}


@pytest.mark.parametrize("cue", REFUSED)
def test_a_cue_that_cannot_be_shown(cue):
    assert REFUSED[cue] in refusal(cue)


@pytest.mark.parametrize(
    "scene",
    [
        {"timeline": [{"at": 2, "effect": "willow", "repeat": 100}]},
        {"timeline": [{"at": 2, "effect": "willow", "repeat": {"count": 900, "every": 0.03}}]},
        {"timeline": [{"at": n * 0.04, "effect": "willow"} for n in range(350)]},
        {"loop": True, "duration": 2, "timeline": [{"at": 0, "effect": "willow", "repeat": 20}]},
    ],
)
def test_a_wall_of_shells_is_allowed_however_long_its_smoke_hangs(scene):
    assert plan(load(scene)).duration > 0


def test_runaway_generations():
    effect = "{burst: 9}"
    for _ in range(8):
        effect = f"{{burst: 9, children: {{effect: {effect}, on: flight}}}}"
    assert "20,000,000" in refusal(f"effect: {effect}")


def test_a_loop_counts_the_turns_that_are_in_the_air():
    assert "20,000,000" in refusal(
        "effect: dot, burst: 30000, life: 99", top="loop: true, duration: 0.1"
    )


@pytest.mark.parametrize(
    ("cue", "top", "cause"),
    [
        ("burst: 100", "loop: true, duration: 1", "earlier turns of the loop"),
        ("burst: 1", "loop: true, duration: 0.01", "earlier turns of the loop"),
        ("burst: 0, rate: 100", "loop: true, duration: 1", "earlier turns of the loop"),
        ("burst: 100000, at: -3000", "", "before 0 s"),
    ],
)
def test_particles_so_old_that_the_first_frame_would_never_come(cue, top, cause):
    message = refusal(f"effect: dot, life: 3600, {cue}", top=top)
    assert cause in message
    assert "`life`" in message


LONG_TRAIL = "burst: 1, life: 1, trails: {mode: history, points: 1024}"


@pytest.mark.parametrize(
    "cues",
    [
        ["effect: {burst: 250000, life: 1}", f"at: 15, effect: {{{LONG_TRAIL}}}"],
        ["effect: {burst: 250000, life: 1}", f"effect: {{{LONG_TRAIL}}}"],
        [f"effect: {{burst: 250000, life: 1, parts: {{{LONG_TRAIL}}}}}"],
        [f"at: {at}, effect: {{{LONG_TRAIL}}}, burst: 200000" for at in (0, 15)],
    ],
)
def test_trail_points_are_counted_only_for_their_own_particles_while_they_live(cues):
    assert staged(*cues)


@pytest.mark.parametrize(
    ("cue", "pixels", "advice"),
    [
        (
            f"effect: {{{LONG_TRAIL}}}, burst: 240000",
            1920 * 1080,
            "245,760,000 points.*cue 2.*trails.points",
        ),
        ("effect: dot, burst: 1000000, repeat: 4", 1920 * 1080, "4,000,000 particles.*`burst`"),
        ("effect: peony", 8000 * 8000, "--size"),
    ],
)
def test_advice_on_memory_names_what_fills_it(cue, pixels, advice):
    assert re.search(advice, staged("at: 30, effect: pop", cue).memory_advice(pixels))


def test_a_force_with_a_place_but_no_reach():
    assert "radius" in refusal(
        "effect: dot", top="forces: {type: drag, strength: 1, position: [0, 0]}"
    )


def test_a_cue_after_the_end_is_refused_unless_an_option_cut_the_scene_short(tmp_path):
    path = tmp_path / "late.yaml"
    path.write_text("duration: 5\ntimeline:\n  - {at: 1, effect: pop}\n  - {at: 5, effect: pop}\n")
    with pytest.raises(SceneError, match=r"late.yaml:4:10: .*too late"):
        load(path)
    assert plan(load(path, duration="2")).duration == 2


@pytest.mark.parametrize(
    ("cue", "top"),
    [
        ("effect: peony, burst: 500000, children: false, smoke: 0", ""),
        ("effect: {rate: 250000, life: 2}", "trails: history"),
        ("effect: {rate: 500000, life: 60}, until: 1", ""),
        ("effect: pop, repeat: {count: 1000000, every: 0.05}", ""),
        ("show: finale, until: 10min", ""),
        ("show: finale", "loop: true, duration: 2"),
        ("effect: snow", "loop: true, duration: 1"),
        ("effect: {burst: 100, life: 300}", "loop: true, duration: 1"),
    ],
)
def test_large_scenes_are_accepted(cue, top):
    assert next(dressed(f"at: 0, {cue}", top=top).shots(0, 1))


def test_many_shots_at_once():
    assert min(middle(dot("repeat: 5000, size: 50, brightness: 0.001"))) > 200


@pytest.mark.parametrize(
    "scene",
    [
        "timeline: [{at: -1, image: changing.png}]",
        "timeline: [{at: -1, caption: {image: changing.png}}]",
        "timeline: [{at: 0, effect: {burst: 1, size: 400, sprite: {image: changing.png}}}]",
        "background: changing.png, timeline: [{at: 0, effect: pop}]",
        "foreground: changing.png, timeline: [{at: 0, effect: pop}]",
        "timeline: [{at: -1, caption: '❤', height: 500, font: changing.ttf}]",
    ],
)
def test_a_changed_file_is_read_again(scene):
    def drawn(color, font):
        Image.new("RGB", (9, 9), color).save("changing.png")
        shutil.copy(font.path, "changing.ttf")
        loaded = load(keys(f"size: 108x108, {scene}"))
        assert loaded.files
        return picture(plan(loaded))

    sans, emoji = (
        next(font for font in packaged_fonts() if font.family == family)
        for family in ("Noto Sans", "Noto Emoji")
    )
    assert (drawn("red", sans) != drawn("blue", emoji)).any()


def test_a_show_in_a_very_short_loop_counts_a_shell_for_each_turn():
    assert staged("show: calm", top="loop: true, duration: 1")
    assert "alive at once" in refusal("show: calm", top="loop: true, duration: 1ms")

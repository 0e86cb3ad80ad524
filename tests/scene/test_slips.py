"""Ordinary slips in a scene, which must give the intended result or a clear error."""

import unicodedata

import pytest
import yaml

from fireworks_render.errors import SceneError
from fireworks_render.scene import load
from fireworks_render.show.plan import plan


def test_until_inside_the_range_of_at_is_refused(desk):
    problem = desk.problem("timeline: [{at: 1..9, until: 2, effect: peony}]")
    assert "inside the range of `at`" in problem.message
    assert problem.place.column == 30
    assert desk.cue("at: 1..9, until: 9, effect: peony").until == 9


@pytest.mark.parametrize("key", ["size: 4", "life: 3", "speed: 90", "gravity: 5", "sprite: square"])
@pytest.mark.parametrize(
    "scene",
    [
        "timeline: [{at: 0, effect: {parts: [peony], %s}}]",
        "effects: {pair: {parts: [peony]}}\ntimeline: [{at: 0, effect: pair, %s}]",
    ],
)
def test_particle_keys_on_an_effect_with_only_parts_are_refused(desk, scene, key):
    assert "has only `parts`" in desk.problem(scene % key).message


def test_such_an_effect_still_takes_what_its_parts_inherit(desk):
    cue = desk.cue("at: 0, effect: {parts: [peony], color: red, delay: 1, children: false}")
    assert cue.effect.delay.low == 1


@pytest.mark.parametrize(
    ("scene", "overrides"),
    [
        ("duration: 6\nfade_out: 500", {}),
        ("fade_in: 500", {}),
        ("fade_out: 500", {"duration": 6}),
        ("duration: 9\nfade_out: 500", {"duration": 6}),
        ("timeline: [{at: 0, caption: Hi, fade: 500}]", {}),
    ],
)
def test_a_fade_longer_than_the_clip_is_refused(desk, scene, overrides):
    with pytest.raises(SceneError, match=r"scene.yaml:\d+:\d+: `fade\w*` is 500 s"):
        plan(desk.scene(scene, **overrides))


@pytest.mark.parametrize("scene", ["duration: 6\nfade_out: 2", "fade_out: 2"])
def test_an_option_may_cut_the_clip_shorter_than_its_fade(desk, scene):
    assert plan(desk.scene(scene, duration=1.5)).duration == 1.5


@pytest.mark.parametrize(
    ("cue", "line", "advice"),
    [
        ("{at: 1, effect: peony, color: #e4ecff}", 2, '"#e4ecff"'),
        ("{at: 1, effect: peony,\n     color: #fff}", 3, '"#fff"'),
        ('{at: 1, effect: peony, color: ["#000", #e4ecff]}', 2, '"#e4ecff"'),
        ("{at: 1, text: We are #1}", 2, "put quotes"),
    ],
)
def test_an_unquoted_hash_is_blamed_on_its_own_line(desk, cue, line, advice):
    problem = desk.problem(f"timeline:\n  - {cue}\n\n  - {{at: 2, effect: peony}}\n")
    assert advice in problem.message
    assert problem.place.line == line
    assert problem.place.source_line[problem.place.column - 1] == "#"


def test_a_scene_that_pyyaml_has_read_is_the_same_scene(desk):
    text = """\
vars: {lang: "no", word: {by: $lang, no: Hei, else: Hello}}
timeline:
  - {at: 0, effect: {burst: 1, children: [{effect: spark, on: flight}]}}
  - {at: 0, text: $word}
"""
    assert load(yaml.safe_load(text)).timeline == desk.scene(text).timeline


@pytest.mark.parametrize(("stored", "typed"), [("NFD", "NFC"), ("NFC", "NFD")])
def test_a_file_is_found_however_its_accents_are_stored(desk, stored, typed):
    picture = desk.write(unicodedata.normalize(stored, "Été/Zoë.jpg"))
    name = unicodedata.normalize(typed, "Été/Zoë.jpg")
    assert desk.cue(f"at: 0, image: {name}").image.samefile(picture)


def test_a_template_is_refused_beside_an_edited_file_of_its_name(desk, monkeypatch):
    monkeypatch.chdir(desk.folder)
    desk.write("birthday.yaml", "timeline: [{at: 1, effect: peony}]")
    with pytest.raises(SceneError, match=r"for your own scene, give birthday\.yaml"):
        load("birthday")

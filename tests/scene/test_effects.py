import os
import pickle
import subprocess
import sys

import pytest

from fireworks_render import catalog
from fireworks_render.scene import Range, builtin_effect

ONE = Range(1, 1)
OWN = """effects:
  dot: {burst: 1, description: A dot}
  shell: {burst: 9, launch: {rise: 2, tail: dot}, noise: {strength: 5, octaves: 3}}
"""


@pytest.mark.parametrize("name", catalog.effect_files())
def test_every_builtin_is_valid_as_a_scenes_own_effect(desk, name):
    source = "".join(f"    {line}\n" for line in catalog.effect_source(name).splitlines())
    cue = desk.cue("at: 0, effect: copy, burst: 7", before=f"effects:\n  copy:\n{source}")
    assert cue.effect == builtin_effect(name).changed(burst=Range(7.0, 7.0))


def test_like_and_overrides_change_only_what_they_name(desk):
    effect = desk.cue(
        "at: 0, effect: big, noise: {scroll: 1}, life: 3", OWN + "  big: {like: shell, burst: 50}"
    ).effect
    assert (effect.burst.low, effect.life.low, effect.launch.rise.low) == (50, 3, 2)
    assert (effect.noise.strength, effect.noise.octaves, effect.noise.scroll) == (5, 3, 1)
    assert desk.cue("at: 0, effect: shell, noise: false", OWN).effect.noise is None
    assert desk.cue("at: 0, effect: {like: dot}", OWN).effect.description == ""


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ("gradient: [red, blue]", "end_color: red"),
        ("size_curve: [1, 0]", "end_size: 1"),
        ("pattern: [[0, 1]]", "spread: ring"),
    ],
)
def test_the_newer_key_wins(desk, older, newer):
    effect = desk.emitter(f"like: a, {newer}", f"effects: {{a: {{{older}}}}}")
    assert getattr(effect, older.partition(":")[0]) is None


def test_shadowing_a_builtin_leaves_other_builtins_alone(desk):
    before = "effects: {peony: {like: peony, life: 9}, rocket: {rate: 1}}"
    effect = desk.cue("at: 0, effect: peony", before).effect
    assert (effect.life.low, effect.burst) == (9, builtin_effect("peony").burst)
    assert desk.cue("at: 0, text: a", before).launch.tail == builtin_effect("rocket")


def test_launches(desk):
    def launch(keys):
        return desk.cue(f"at: 0, {keys}", OWN).launch

    assert launch("effect: dot") is None
    assert launch("effect: dot, launch: true").tail == builtin_effect("rocket")
    assert launch("effect: shell, launch: false") is launch("text: a, launch: false") is False
    assert launch("effect: shell, launch: true") == launch("effect: shell")
    merged = launch("effect: shell, launch: {from: [1, 1]}")
    assert (merged.origin, merged.rise.low, merged.tail.description) == ((ONE, ONE), 2, "A dot")


def test_shows(desk):
    listed = catalog.read_data("shows.yaml")["finale"]
    default = desk.cue("at: 0, show: finale")
    assert [name for name, _ in default.shells] == listed["shells"]
    assert [name for name, _ in default.ground] == listed["ground"]
    own = desk.cue("at: 0, show: calm, shells: [Shell], launch: false", OWN)
    assert [(name, shell.launch) for name, shell in own.shells] == [("shell", None)]
    assert own.ground == ()


def test_a_list_of_texts_is_a_countdown(desk):
    cue = desk.cue("at: 0, text: [3, 2, 1], font: Matrix")
    assert (cue.text, cue.repeat.count, cue.repeat.every) == (("3", "2", "1"), 3, ONE)
    assert cue.sparks == builtin_effect("words-matrix")
    assert desk.cue("at: 0, text: [a, b], repeat: {every: 2}").repeat.every.low == 2


def test_only_a_child_may_say_nothing_of_how_many(desk):
    (child,) = desk.emitter("children: [{effect: {life: 2}, on: 0.5}]").children
    assert (child.on, child.effect.burst) == (0.5, ONE)
    assert "emits nothing" in desk.problem("timeline: [{at: 0, effect: {life: 2}}]").message


def test_includes_name_files_from_their_own_folder_and_yield_to_the_scene(desk):
    sheet = desk.write("kit/sheet.png")
    inner = desk.write("kit/inner.yaml", "effects: {a: {burst: 1, sprite: {image: sheet.png}}}")
    outer = desk.write("kit/outer.yaml", "include: inner.yaml\npalettes: {p: [red]}")
    scene = desk.scene(
        "include: [kit/outer.yaml, kit/inner.yaml]\npalettes: {p: [blue]}\n"
        "timeline: [{at: 0, effect: a, color: p}]"
    )
    assert scene.timeline[0].color.colors == ((0, 0, 1, 1),)
    assert scene.files == (desk.folder / "scene.yaml", outer, inner, sheet)


def test_places_are_kept_but_are_no_part_of_a_cue(desk):
    text = "timeline:\n  - at: 1\n    text: Hi\n"
    scene, moved = desk.scene(text), desk.scene("\n\n" + text + "    align: center\n")
    assert (scene, hash(scene), repr(scene)) == (moved, hash(moved), repr(moved))
    cue = pickle.loads(pickle.dumps(moved)).timeline[0]
    assert cue == scene.timeline[0]
    assert (cue.location.line, cue.location_of("text").line, cue.location_of("font").line) == (
        4,
        5,
        4,
    )


def test_a_changed_copy_is_another_emitter():
    peony = builtin_effect("peony")
    assert len({peony, peony.changed(), peony.changed(flash=9.0)}) == 2


def test_another_process_gives_the_same_repr_without_heavy_imports(desk):
    scene = desk.scene(
        "timeline: [{at: 0, show: finale}, {at: 1, effect: heart, life: 1, drag: 2}]"
    )
    script = (
        "import sys; from fireworks_render.scene import load; print(ascii(load(sys.argv[1])));"
        "assert not {'numpy', 'numba', 'svgelements'} & set(sys.modules)"
    )
    command = [sys.executable, "-c", script, scene.files[0]]
    output = subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": "7"}, text=True)
    assert output.strip() == ascii(scene)

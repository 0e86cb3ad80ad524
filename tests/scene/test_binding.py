"""Variables and overrides."""

import pickle

import pytest

from fireworks_render.scene import PixelSize, read

CARD = """vars: {name: World, spot: "[0.5, 0.5]", unused: 007, needed: }
timeline:
  - {at: 1, text: "$$5 for ${First Name} $name", position: $spot}
"""


def test_variables_are_listed_with_their_defaults(desk):
    variables = read(desk.write("card.yaml", CARD)).variables
    assert variables == {
        "name": "World",
        "spot": "[0.5, 0.5]",
        "unused": "007",
        "needed": None,
        "First Name": None,
    }


@pytest.mark.parametrize("value", ["007", "A: #1", "$name", "${", "$$", "<b>", "null", "a\\nb"])
def test_a_value_is_literal_text(desk, value):
    (cue,) = desk.scene(CARD, {"First Name": value, "spot": "[0.25, 1]"}).timeline
    assert cue.text == (f"$5 for {value} World",)
    assert (cue.position.x.low, cue.position.y.low) == (0.25, 1)


def test_unknown_and_unset_variables(desk):
    unknown, unset = desk.problems(CARD, {"nmae": "Ada"})
    assert str(unknown) == "--var: the scene has no variable 'nmae'; did you mean 'name'?"
    assert ("'First Name' has no value" in unset.message, unset.place.line) == (True, 3)


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("timeline: [{at: 1, image: logo.png}, {at: 2, image: $v}]", "a.png", "b.png"),
        ("palettes: {p: [$v]}\ntimeline: [{at: 1, effect: peony, color: p}]", "red", "blue"),
        ("effects: {e: {burst: $v}}\ntimeline: [{at: 1, effect: e}]", "1", "2"),
        ("music: {file: a.png, bpm: $v}\ntimeline: [{at: beat 3, effect: peony}]", "60", "90"),
        ("include: $v.yaml\ntimeline: [{at: 1, effect: e}]", "one", "two"),
    ],
)
def test_an_earlier_binding_leaves_no_trace_in_a_later_one(desk, text, first, second):
    for name in ("logo.png", "a.png", "b.png"):
        desk.write(name)
    desk.write("one.yaml", "effects: {e: {burst: 1}}")
    desk.write("two.yaml", "effects: {e: {burst: 2}}")
    document = read(desk.write("scene.yaml", text))
    earlier, later = document.bind({"v": first}), document.bind({"v": second})
    assert earlier.timeline != later.timeline
    assert later == desk.scene(text, {"v": second})
    assert later == pickle.loads(pickle.dumps(document)).bind({"v": second})


def test_overrides(desk, monkeypatch):
    picture, song = desk.write("here/$sky.png"), desk.write("here/other.mp3")
    desk.write("song.mp3")
    monkeypatch.chdir(picture.parent)
    scene = desk.scene(
        "size: 4k\nfps: 24\ntrails: {mode: fade, length: 2}\nmusic: {file: song.mp3, volume: 2}",
        size="640x360",
        fps=None,
        seed=7,
        trails="history",
        background="$sky.png",
        sound=False,
        music="other.mp3",
    )
    assert (scene.size, scene.fps, scene.seed, scene.sound) == (PixelSize(640, 360), 24, "7", 0)
    assert (scene.trails.mode, scene.trails.length) == ("history", 2)
    assert (scene.background.image, scene.music.file, scene.music.volume) == (picture, song, 2)
    kept = desk.scene("trails: {length: 2}", trails="none").trails
    assert (kept.mode, kept.length) == ("none", 2)


def test_an_overrides_problem_names_the_option(desk):
    problems = desk.problems("", fps="fast", trails="histroy")
    assert [problem.place.file for problem in problems] == ["--fps", "--trails"]
    assert "did you mean 'size'?" in desk.problem("", sise="4k").message

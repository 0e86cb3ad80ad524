"""Samples, which stand in for values until the user gives any, and how variables are used."""

import pytest

from fireworks_render import catalog
from fireworks_render.errors import SceneError
from fireworks_render.scene import CaptionCue, TextCue, Trace, Use, read

SCENE = """\
vars:
  name: {sample: Sam}
  date: {sample: 1 May}
  wish: Hello
  line: {by: $date, "": Soon, else: "On $date"}
  letter: {by: $wish, Hello: "Dear $name", else: Hi}
timeline:
  - {at: 0, caption: $line}
  - {at: 0, if: $date, caption: $date}
  - {at: 0, %s}
"""


def words(scene):
    """Everything that the scene draws as text."""
    found = []
    for cue in scene.timeline:
        if isinstance(cue, TextCue):
            found += cue.text
        elif isinstance(cue, CaptionCue):
            found.append(cue.text)
        elif isinstance(cue.path, Trace):
            found.append(cue.path.text)
    return [text for text in found if text]


def test_samples_are_used_while_nothing_is_set(desk):
    assert words(desk.scene(SCENE % "text: $name", {"wish": None})) == ["On 1 May", "1 May", "Sam"]


def test_after_that_a_sample_is_empty_for_if_and_by(desk):
    assert words(desk.scene(SCENE % "text: $name", {"name": "Ada"})) == ["Soon", "Ada"]


@pytest.mark.parametrize("keys", ["text: $name", "caption: Hi $name", "text: $letter"])
def test_any_other_use_is_one_error_that_names_the_variable(desk, keys):
    problem = desk.problem(SCENE % keys + "  - {at: 1, text: $name}", {"wish": "Hello"})
    assert "--var name=" in problem.message
    assert problem.place.line == 2


def test_a_choice_made_of_a_sample_can_be_left_out_with_it(desk):
    assert words(desk.scene(SCENE % "if: $name, text: $letter", {"wish": "Hello"})) == ["Soon"]


def test_data_ends_the_samples_even_if_a_row_sets_nothing(desk):
    document = read(desk.write("scene.yaml", SCENE % "text: $name"))
    with pytest.raises(SceneError, match="'name' is not set"):
        document.without_samples().bind()
    assert document.values()["name"] == "Sam"
    assert "name" not in document.without_samples().values()


@pytest.mark.parametrize("template", sorted(catalog.templates()))
def test_no_template_shows_a_sample_once_anything_is_set(template):
    document = read(template)
    worded = [name for name, uses in document.uses.items() if Use.WORDS in uses]
    personal = {"name", "names", "date", "project", "version"}
    assert not any(document.variables.get(name) for name in personal)
    settings = [{}, *({name: "Xyz"} for name in worded)]
    for given in settings:
        try:
            shown = " ".join(words(document.without_samples().bind(given)))
        except SceneError as error:
            assert all("is only a sample" in problem.message for problem in error.problems)
        else:
            assert not any(sample in shown for sample in document.samples.values())
            assert not given or shown == " ".join(words(document.bind(given)))


def test_the_use_of_each_variable_is_known_without_its_value(desk):
    scene = """\
vars:
  line: {by: $lang, de: "Hallo $name", else: Hello}
palettes: {brand: [$ink, white]}
effects: {big: {like: peony, burst: $stars}}
background: $sky
music: $song
seed: $seed
timeline:
  - {at: $when, if: $won, text: $line, font: $face, position: $where, id: $label}
  - {at: 0, if: $photo, caption: {image: $photo}}
  - {at: 0, effect: $shell}
"""
    assert read(desk.write("scene.yaml", scene)).uses == {
        "line": {Use.WORDS},
        "name": {Use.WORDS},
        "lang": {Use.CHOICE},
        "ink": {Use.COLOR},
        "stars": {Use.NUMBER},
        "sky": {Use.BACKGROUND},
        "song": {Use.SONG},
        "seed": {Use.OTHER},
        "when": {Use.TIME},
        "won": {Use.SWITCH},
        "face": {Use.FONT},
        "where": {Use.POSITION},
        "label": {Use.OTHER},
        "photo": {Use.SWITCH, Use.PICTURE},
        "shell": {Use.OTHER},
    }


def test_only_words_read_a_cell_as_it_is_shown(desk):
    scene = "vars: {size: {by: $n, 1000: big, else: small}}\n"
    scene += "timeline: [{at: 0, caption: $n is $size, height: $n}]"
    document = read(desk.write("scene.yaml", scene))
    (cue,) = document.bind({"n": "$1,000.00"}, plain={"n": "1000"}).timeline
    assert (cue.text, cue.height.low) == ("$1,000.00 is big", 1000)

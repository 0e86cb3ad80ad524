"""`if` on a cue, and `by` under `vars`."""

import pytest

from fireworks_render.errors import SceneError
from fireworks_render.scene import read
from fireworks_render.scene.kinds.switches import yes_or_no

GREETING = """\
vars:
  name: Ada
  lang: en
  word: {by: $lang, de: Hallo $name, NO: Hei, BY: Vitaju, "": Hi, else: Hello $name}
timeline: [{at: 0, text: $word}]
"""
OPTIONAL = "vars: {x: ''}\ntimeline:\n  - {at: 1, effect: peony}\n  - {at: 2, if: $x, %s}\n"


@pytest.mark.parametrize(
    ("given", "word"),
    [
        ({}, "Hello Ada"),
        ({"lang": " DE", "name": "$lang"}, "Hallo $lang"),
        ({"lang": "no"}, "Hei"),
        ({"lang": "by"}, "Vitaju"),
        ({"lang": ""}, "Hi"),
        ({"lang": "de", "word": "Moin"}, "Moin"),
    ],
)
def test_a_value_is_chosen_by_another(desk, given, word):
    assert desk.scene(GREETING, given).timeline[0].text == (word,)


@pytest.mark.parametrize(
    ("choice", "message", "column"),
    [
        ("{by: $x, de: a, fr: b}", "'v' has no value for 'en', only for 'de, fr'", 11),
        ("{by: x, de: a}", "needs a dollar sign: $x", 11),
        ("{de: a}", "a mapping here is a choice", 6),
        ("{by: $x, else: a}", "nothing to choose from", 6),
        ("{by: $x, en: a, EN: b}", "here twice", 26),
        ("{by: $x, en: a, de: $y}", "the variable 'y' has no value", 26),
        ("{by: $x, en: $v}", "'v' is itself a choice", 19),
        ("{by: $x, en: [a]}", "expected text, not a list", 19),
        ("{by: $x, en: Hi, you}", "a comma ends the value", 19),
    ],
)
def test_a_wrong_choice_is_told_once_in_its_place(desk, choice, message, column):
    problem = desk.problem(f"vars:\n  x: en\n  v: {choice}\ntimeline: [{{at: 0, text: $v}}]")
    assert message in problem.message
    assert (problem.place.line, problem.place.column) == (3, column)


@pytest.mark.parametrize("value", ["", " ", "0", "0.00", "false", "FALSE", "N/A", "-", False, 0])
@pytest.mark.parametrize(
    "keys", ["image: $x", "text: $x", "effect: peony, color: $x", "effect: $x"]
)
def test_a_cue_is_left_out(desk, value, keys):
    assert len(desk.scene(OPTIONAL % keys, {"x": value}).timeline) == 1


@pytest.mark.parametrize(
    "value",
    ["No", "N", "f", "FALSCH", "FAUX", "ЛОЖЬ", "YANLIŞ", "#N/A", "0%", "-0", "0,00 €", "$0.00"],
)
def test_a_no_as_spreadsheets_write_it_leaves_a_cue_out(desk, value):
    assert yes_or_no(value) is False
    assert len(desk.scene(OPTIONAL % "text: You won", {"x": value}).timeline) == 1


def test_a_word_that_is_neither_yes_nor_no_is_known_as_such():
    answers = [yes_or_no(word) for word in ("Y", "WAHR", "10%", "pending", "maybe")]
    assert answers == [True, True, True, None, None]


def test_a_cue_that_shows_a_name_through_a_choice_keeps_it(desk):
    scene = GREETING.replace("{at: 0,", "{at: 0, if: $name,")
    assert desk.scene(scene, {"name": "No"}).timeline[0].text == ("Hello No",)


@pytest.mark.parametrize(
    ("tag", "word"),
    [
        ("de-DE", "de"),
        ("de_AT.UTF-8", "de"),
        ("pt_BR", "br"),
        ("pt-PT", "pt"),
        ("zh-Hant-TW", "hant"),
        ("es-419", "other"),
        ("de-luxe", "other"),
    ],
)
def test_a_language_tag_falls_back_to_its_language(desk, tag, word):
    choice = "{by: $x, de: de, pt: pt, pt-BR: br, zh_Hant: hant, else: other}"
    document = read(desk.write("a.yaml", f"vars: {{v: {choice}}}\ntimeline: [{{at: 0, text: $v}}]"))
    assert document.bind({"x": tag}).timeline[0].text == (word,)
    assert document.unmatched({"x": tag}) == ({"v": tag} if word == "other" else {})


@pytest.mark.parametrize("value", ["1", "true", "Nobody", "No", "Faux", "007", "0.5"])
def test_a_cue_is_kept(desk, value):
    assert desk.scene(OPTIONAL % "text: $x", {"x": value}).timeline[1].text == (value,)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("image: $x, hieght: 9", "did you mean 'height'"),
        ("image: $x, height: tall", "expected a number"),
        ("image: $y", "'y' has no value"),
        ("effect: peonny", "unknown effect"),
    ],
)
def test_the_keys_of_a_cue_that_is_left_out_are_checked(desk, keys, message):
    assert message in desk.problem(OPTIONAL % keys).message


def test_its_files_are_looked_for_only_when_it_is_kept(desk):
    keys = "effect: {burst: 1, sprite: {image: gone.png}}"
    document = read(desk.write("scene.yaml", OPTIONAL % keys))
    assert [file.name for file in document.bind().files] == ["scene.yaml"]
    with pytest.raises(SceneError, match="there is no file"):
        document.bind({"x": 1})


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("$x == de", "to compare one"),
        ("not $x", "to compare one"),
        ("photo", "such as $photo"),
        ("[a]", "not a list"),
    ],
)
def test_a_condition_that_would_always_hold_is_refused(desk, condition, message):
    problem = desk.problem(f"vars: {{x: a}}\ntimeline: [{{if: {condition}, at: 0, text: a}}]")
    assert message in problem.message
    assert (problem.place.line, problem.place.column) == (2, 17)


def test_some_cue_must_remain(desk):
    assert "every cue" in desk.problem("timeline: [{at: 0, if: 0, text: a}]").message


@pytest.mark.parametrize("key", ["fade_in", "fade_out"])
def test_a_fade_is_a_length_of_time(desk, key):
    assert getattr(desk.scene(f"{key}: 500ms"), key) == 0.5
    assert desk.problem(f"{key}: -1").place.column == len(key) + 3

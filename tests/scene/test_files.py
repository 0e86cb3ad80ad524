"""Scenes as people really type and save them."""

import json

import pytest

from fireworks_render.errors import Location, SceneError
from fireworks_render.scene import load

CLEAN = """size: 640x360
timeline:
  - {at: 1, effect: peony}
  - at: 2
    text: |
      é
      🎉
"""
DATA = {"size": "640x360", "timeline": [{"at": 1, "effect": "peony"}, {"at": 2, "text": "é\n🎉"}]}


def meaning(scene):
    return scene.changed(files=(), name="")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("bom.yaml", CLEAN.encode("utf-8-sig")),
        ("utf16.yaml", CLEAN.encode("utf-16")),
        ("utf16be.yaml", ("\ufeff" + CLEAN).encode("utf-16-be")),
        ("crlf.yaml", CLEAN.replace("\n", "\r\n")),
        ("case.yaml", CLEAN.replace("peony", "Peony")),
        ("markers.yaml", f"---\n{CLEAN}---\n"),
        ("tabs.JSON", json.dumps(DATA, indent="\t")),
        ("json.yaml", json.dumps(DATA, ensure_ascii=False, separators=(",", ":"))),
    ],
)
def test_the_same_as_the_clean_file(desk, name, content):
    assert (
        meaning(load(desk.write(name, content)))
        == meaning(load(DATA))
        == meaning(desk.scene(CLEAN))
    )


@pytest.mark.parametrize(
    "text", ["NO", "007", "1.10", "2027-02-30", "Marry me?", "12:30", "C#", "$100", "1e3"]
)
def test_text_is_exactly_as_spelled(desk, text):
    assert desk.cue(f"at: 1, text: {text}").text == (text,)


def test_real_comments_are_comments(desk):
    scene = desk.scene("timeline:\n  - at: 1 #soon\n    text: Hi # a greeting\n")
    assert scene.timeline[0].text == ("Hi",)


def test_merges_and_aliases(desk):
    first, second = desk.scene(
        "timeline:\n  - &a {at: 1, text: &t Hi, hold: 2}\n  - {at: 5, <<: *a, id: *t}"
    ).timeline
    assert (second.at.low, second.text, second.hold, second.id) == (5, ("Hi",), first.hold, "Hi")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("color: #ff0000", 'quotes around it: "#ff0000"'),
        ("color:", "a value is missing"),
        ("color: null", "null is not a value"),
        ("color: ff0000", "starts with #"),
        ("color: [rgb(255, 0, 0), red]", "needs quotes"),
        ("color: [red, #ff0000,\n      blue]", "quotes"),
        ("color: [red, #ff0000]", "quotes"),
        ("color: glod", "did you mean 'gold'?"),
        ("colour: red", "did you mean 'color'?"),
        ("duration: 3", "did you mean 'hold'?"),
        ("at: 2", "duplicate key 'at': it is also on line 2"),
        ("id: We are #1", "'#1' is lost"),
        ("id: !Hola", "quotes"),
        ("id: &Co x", "quotes"),
        ("id: *wow", "quotes"),
        ("id: *wow*", "quotes"),
        ("id: @ada", "quotes"),
        ("id: {name}", "quotes"),
        ("id: Next: 2028", "quotes around a value with a colon"),
        ("id: a\\nb", "double quotes"),
        ('id: "never closed', "quote is closed"),
        ("id: $nmae", "did you mean 'name'?"),
        ("id: $name新年", '"${name}"'),
        ("id: ${name", "closing }"),
        ("repeat: {count: 2, every: 1,5}", "point for decimals"),
        ("repeat: {count:2}", "space after the colon"),
        ("repeat: {count: ${A B}}", "quotes"),
        ("hold: 1,5", "point for decimals"),
        ("hold: 1-2", "1..2"),
        ("hold: 1...2", "three dots"),
        ("hold: .nan", "expected a time"),
        ("hold: .inf", "expected a time"),
        ("hold: 1e999", "outside the limits"),
        ("hold: -1", "outside the limits"),
        ("hold: 2 beats", "need a song"),
        ("position: [640, 0.5]", "fractions of the frame"),
        ("position: [0,5, 0,5]", "not a comma"),
        ("height: 0.2", "in units"),
        ('font: "C:\\new\\font.ttf"', "backslash"),
        ('font: "C:\\Users\\a.ttf"', "backslash"),
        ("font: https://example.com/a.ttf", "is a URL"),
        ("font: missing.ttf", "there is no file"),
        ("path: {text: Hi, duration: 1}", "only an `effect`"),
        ("until: 0.5", "later than `at`"),
        ("clear: true", "add `until`"),
        ("show: calm", "exactly one of"),
    ],
)
def test_a_mistake_is_located_and_its_cause_named(desk, line, cause):
    text = f"timeline:\n  - at: 1\n    text: Hi\n    {line}\nvars: {{name: Ada}}\n"
    problem = desk.problems(text)[0]
    assert cause in problem.message
    assert (problem.place.line, problem.place.source_line) == (4, "    " + line.split("\n")[0])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("timeline: [{at: 1, text: Hello, World}]", "put quotes"),
        ("timeline: [{at: 1, effect: peony, color: rgb(255, 0, 0)}]", "put quotes"),
        ("timeline: [{at: 1, text: We are #1}]", "# starts a comment"),
        ("timeline:\n\t- {at: 1, effect: peony}", "tab"),
        ("timeline:\n  - at: 1\n\teffect: peony", "tab"),
        ("timeline: [{at: 1, efect: peony}]", "did you mean 'effect'?"),
        ("timeline: [{att: 1, effect: peony}]", "did you mean 'at'?"),
        ("timeline: [{effect: peony}]", "`at` is missing"),
        ("timeline: [{at: 1, effect: peonny}]", "did you mean 'peony'?"),
        ("timeline: [{at: 1, effect: peony, life: -1}]", "outside the limits"),
        ("timeline: [{at: 1, effect: peony, pattern: hello}]", "path"),
        ("timeline: [{at: 1, caption: Hi, launch: true}]", "no rocket"),
        ("timeline: [{at: 1, show: calm, position: [0, 0]}]", "`area`"),
        ("timeline: [{at: 1, text: [3, 2, 1], repeat: {count: 2}}]", "has 3 entries"),
        ("timeline: [{at: 1, effect: peony, repeat: {every: 1}}]", "`count` is missing"),
        ("timeline: {at: 1, effect: peony}", "dash"),
        ("timeline: []", "empty"),
        ("```yaml\nseed: 1", "remove the ```"),
        ("seed:\xa01\nfps: 30", "no-break space"),
        ("# timeline", "empty"),
        ("seed: 1\n---\nseed: 2", "second document"),
        ("vars: {c: 1}\nsize: background", "picture or a video"),
        ("background: {color: red, dim: 0.5}", "`image` or `video`"),
        ('background: "#0008"', "opaque"),
        ("forces: [{type: drag, strength: -1}]", "negative drag"),
        ("glyphs:\n  x:\n    - #.#\n", "quotes"),
        ('glyphs: {x: ["#.", "#"]}', "differ in length"),
        ("vars:\n  c: #f00\ntimeline: [{at: 1, text: a, color: $c}]", "quotes"),
        ("include: nowhere.yaml\ntimeline: [{at: 1, effect: mine-own}]", "there is no file"),
    ],
)
def test_one_mistake_gives_one_problem(desk, text, cause):
    assert cause in desk.problem(text).message


def test_all_problems_are_told_at_once_from_the_top_down(desk):
    problems = desk.problems(
        "timeline:\n  - {at: x, effect: bad, sped: 1}\n  - {at: 1, effect: bad}\n"
        "fps: 0\neffects: {bad: {burst: 1, life: no}, unused: {drag: -1}}\n"
    )
    places = [(problem.place.line, problem.place.column) for problem in problems]
    assert places == [(2, 10), (2, 26), (4, 6), (5, 33), (5, 53)]


def test_problems_in_json_are_located(desk):
    path = desk.write("a.json", '{\n\t"timeline": [{"at": 1, "text": "a"}],\n\t"fps": null\n}')
    with pytest.raises(SceneError) as caught:
        load(path)
    assert caught.value.problems[0].place == Location(str(path), 3, 9, '\t"fps": null')
    with pytest.raises(SceneError, match=r"a\.json:1:\d+: this is not valid JSON"):
        load(desk.write("a.json", '{"fps": 1,}'))


def test_problems_in_a_mapping_name_the_key():
    with pytest.raises(SceneError, match=r"^scene\.timeline\[0\]\.at: expected a time"):
        load({"timeline": [{"at": float("nan"), "effect": "peony"}]})


def test_files_that_cannot_be_read(desk):
    with pytest.raises(SceneError, match=r":2: .*save the file as UTF-8"):
        load(desk.write("latin.yaml", "seed: 1\nid: é".encode("cp1252")))
    with pytest.raises(SceneError, match=r"did you mean 'latin\.yaml'"):
        load(desk.folder / "latin.yml")
    with pytest.raises(SceneError, match="cannot read"):
        load(desk.folder)

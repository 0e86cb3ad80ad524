import json
from pathlib import Path

import pytest
from decoding import rgba_frames, streams

import fireworks_render as fw
from fireworks_render import catalog
from fireworks_render.cli.messages import printable, problem_text
from fireworks_render.cli.progress import Meter


def test_the_default_output_is_named_after_the_scene(fwrender):
    status, out, err = fwrender("card.yaml")
    assert (status, out) == (0, "")
    assert "Wrote card.mp4: 10 frames of 64x36, sound" in err
    assert streams(Path("card.mp4")).keys() == {"Video", "Audio"}


def test_overrides_and_json(fwrender):
    status, out, err = fwrender(
        "--size 32x32 --fps 5 card.yaml --duration 600ms --no-audio -o -a.mp4 -o a.gif --json -q"
    )
    assert (status, err) == (0, "")
    video, gif = json.loads(out)["outputs"]
    assert video == {
        "path": "-a.mp4",
        "format": "mp4",
        "width": 32,
        "height": 32,
        "fps": 5,
        "frames": 3,
        "sound": False,
        "bytes": Path("-a.mp4").stat().st_size,
        "reduced": [],
        "highlight": None,
    }
    assert gif["format"] == "gif"


@pytest.mark.parametrize(
    "option", ["--var hue=blue", "--seed 2", "--trails none", "--background navy", "--at 0.9"]
)
def test_an_option_changes_the_picture(fwrender, option):
    fwrender("card.yaml --at 0.6 -o plain.png")
    assert fwrender(f"card.yaml --at 0.6 {option}").status == 0
    assert (rgba_frames(Path("card.png")) != rgba_frames(Path("plain.png"))).any()


def test_quality_trades_size(fwrender):
    for quality in ("draft", "high"):
        fwrender(f"card.yaml --at 0.6 --quality {quality} -o {quality}.jpg")
    assert Path("draft.jpg").stat().st_size < Path("high.jpg").stat().st_size


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("cards.yaml", 2, "did you mean 'card.yaml'"),
        ("chek card.yaml", 2, "did you mean 'check'"),
        ("card.yaml --var hue", 2, "NAME=VALUE"),
        ("card.yaml --fps fast", 2, "--fps"),
        ("card.yaml --speed 2", 2, "--speed"),
        ("card.yaml -o - --json", 2, "cannot share stdout"),
        ("card.yaml -o card.yaml/a.mp4", 2, "is a file"),
        ("card.yaml --max-size 10B", 1, "smallest size reached"),
        ("card.yaml --at 0.1 -o a.png --at 0.2 -o b.png", 2, "--at is given 2 times"),
        ("card.yaml --var hue=red -o a.png --var hue=blue -o b.png", 2, "--var hue is given 2"),
        ("batch card.yaml --data a.csv --data b.csv", 2, "--data is given 2 times"),
        ("effects peonny", 2, "did you mean 'peony'"),
        ("new birthdy", 2, "no template"),
    ],
)
def test_exit_statuses(fwrender, folder, line, status, message):
    ran = fwrender(line)
    assert ran.status == status
    assert message in ran.err
    assert [path.name for path in folder.iterdir()] == ["card.yaml"]


def test_check_points_at_every_problem_in_every_file(fwrender):
    Path("a.yaml").write_text("timeline:\n  - {at: 1, effect: peonny}\n")
    Path("b.yaml").write_text("fps: -3\ntimeline: [{at: 1, effect: peony}]\n")
    status, out, err = fwrender("check a.yaml card.yaml b.yaml --json")
    assert status == 2
    assert "card.yaml: ok, 1 s" in err
    assert "\n      - {at: 1, effect: peonny}\n" + " " * 24 + "^\n" in err
    places = [(p["file"], p["line"], p["column"]) for p in json.loads(out)["problems"]]
    assert places == [("a.yaml", 2, 21), ("b.yaml", 1, 6)]


def test_the_caret_allows_for_wide_characters_and_long_lines():
    wide = problem_text(fw.Problem("no", fw.Location("a", 1, 5, "新年: x")))
    assert wide.splitlines()[2] == "    " + " " * 6 + "^"
    _, line, caret = problem_text(
        fw.Problem("no", fw.Location("a", 1, 501, "a" * 500 + "X" * 500))
    ).split("\n")
    assert len(line) < 160
    assert line.index("X") == caret.index("^")


def test_users_text_cannot_steer_the_terminal():
    assert printable("a\x1b[2J\tb\n") == "a?[2J b\n"


def test_plain_progress_gives_the_time_left(capsys):
    now = 0
    meter = Meter(lambda: now)
    for now in range(7):
        meter.show("a.mp4", now, 100)
    assert capsys.readouterr().err == "a.mp4: 5%, 5/100 frames, 1:35 left\n"


@pytest.mark.parametrize("template", sorted(t.stem for t in catalog.TEMPLATES.glob("*.yaml")))
def test_a_template_works_where_it_is_written(fwrender, template):
    assert fwrender(f"new {template} -o cards/mine.yaml").status == 0
    assert "$schema=fwrender.schema.json" in Path("cards/mine.yaml").read_text(encoding="utf-8")
    assert "timeline" in json.loads(Path("cards/fwrender.schema.json").read_text())["properties"]
    assert fw.load("cards/mine.yaml").timeline


def test_new_replaces_nothing(fwrender):
    Path("company-card-logo.svg").write_text("mine")
    assert fwrender("new company-card").status == 0
    assert Path("company-card-logo.svg").read_text() == "mine"
    Path("scene.yaml").write_text("edited")
    assert "exists" in fwrender("new").err
    assert Path("scene.yaml").read_text() == "edited"


def test_templates_are_listed_and_the_schema_is_json(fwrender):
    rows = dict(line.split(maxsplit=1) for line in fwrender("new --list").out.splitlines())
    assert "$schema" not in rows["new-year"]
    assert "timeline" in json.loads(fwrender("schema").out)["properties"]


def test_effects(fwrender):
    rows = [line.split(maxsplit=1) for line in fwrender("effects").out.splitlines()]
    assert [name for name, _description in rows] == catalog.effect_names()
    assert fwrender("effects Peony").out == catalog.effect_source("peony")


def test_the_manual_has_every_option(fwrender):
    manual = (Path(fw.__file__).parents[1] / "docs" / "cli.md").read_text(encoding="utf-8")
    words = fwrender("--help").out.replace(",", " ").split()
    options = {word.rstrip(":") for word in words if word.startswith("--")}
    assert len(options) > 15
    assert {option for option in options if f"`{option}" not in manual} == set()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("card.yaml --sise 720p", "--size"),
        ("card.yaml --threads many", "--threads"),
        ("beats", "SONG"),
        ("bacth card.yaml", "'batch'"),
    ],
)
def test_a_command_line_that_cannot_be_parsed_still_gives_json(fwrender, line, cause):
    ran = fwrender(f"{line} --json")
    result = json.loads(ran.out)
    assert ran.status == result["status"] == 2
    assert cause in result["problems"][0]["message"]
    assert cause in ran.err


def test_running_out_of_memory_is_explained(fwrender, monkeypatch):
    def exhaust(*arguments, **options):
        raise MemoryError

    monkeypatch.setattr("fireworks_render.cli.render_command._render", exhaust)
    ran = fwrender("card.yaml")
    assert (ran.status, ran.err.partition(";")[0]) == (1, "error: out of memory")


@pytest.mark.parametrize("where", ["pipeline.passes.draw", "cli.render_command.Watcher"])
def test_an_unforeseen_exception_is_one_line_and_a_result(fwrender, folder, monkeypatch, where):
    def broken(*arguments):
        raise OverflowError("too\nmuch")

    monkeypatch.setattr(f"fireworks_render.{where}", broken)
    ran = fwrender("card.yaml --json")
    (line,) = ran.err.splitlines()
    assert line.startswith("error: OverflowError: too much at ")
    assert ran.status == json.loads(ran.out)["status"] == 1
    assert [path.name for path in folder.iterdir()] == ["card.yaml"]


def test_words_that_overlap_are_warned_of_once_and_by_row(fwrender):
    cues = [
        {"at": 0, "caption": text, "position": [x, 0.5]} for text, x in (("$n", 0.5), ("Hi", 0.7))
    ]
    Path("a.json").write_text(json.dumps({"size": "64x36", "duration": 1, "timeline": cues}))
    long = "W" * 20
    Path("a.csv").write_text("\n".join(["n", "I", *(long + str(n) for n in range(4)), "J"]))

    def warnings(line):
        return [
            w for w in json.loads(fwrender(f"{line} --json").out)["warnings"] if "overlaps" in w
        ]

    for command in "check a.json", "batch a.json --at 0.5":
        told = warnings(f"{command} --data a.csv")
        assert [warning.split(": ")[1] for warning in told] == [f"row {n}" for n in range(2, 6)]
    for command in "check a.json", "a.json --at 0.5":
        assert [len(warnings(f"{command} --var n={n}")) for n in ("I", long)] == [0, 1]

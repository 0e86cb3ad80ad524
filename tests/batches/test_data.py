"""Data as people really save it, and what is refused before anything renders."""

import json
import zipfile
from pathlib import Path

import pytest
from batches.cards import checked, named, saved, texts
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pathvalidate import is_valid_filename
from PIL import Image

import fireworks_render as fw
from fireworks_render.batches.name_patterns import NamePattern
from fireworks_render.cli.app import run


def workbook(**sheets):
    """The least that makes an .xlsx."""

    def cell(value):
        if isinstance(value, str) and not value.startswith("#"):
            return f'<c t="inlineStr"><is><t>{value}</t></is></c>'
        return f'<c t="{"e" if isinstance(value, str) else "n"}"><v>{value}</v></c>'

    office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = f'<Relationship Id="{{}}" Type="{office}/{{}}" Target="{{}}"/>'.format
    with zipfile.ZipFile("people.xlsx", "w") as book:
        for name, rows in sheets.items():
            grid = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
            book.writestr(f"xl/{name}.xml", f"<worksheet><sheetData>{grid}</sheetData></worksheet>")
        tabs = "".join(f'<sheet name="{name}" r:id="{name}"/>' for name in sheets)
        tabs = f'<workbook xmlns:r="{office}"><sheets>{tabs}</sheets></workbook>'
        book.writestr("xl/workbook.xml", tabs)
        for path, links in {
            "_rels/.rels": link("book", "officeDocument", "xl/workbook.xml"),
            "xl/_rels/workbook.xml.rels": "".join(link(n, "worksheet", f"{n}.xml") for n in sheets),
        }.items():
            book.writestr(path, f"<Relationships>{links}</Relationships>")
    return "people.xlsx"


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("a.csv", "name\nZoë\n007"),
        ("a.csv", "name\r\nZoë\r\n007\r\n".encode("utf-8-sig")),
        ("a.txt", "id\tname\n1\tZoë\n2\t007\n".encode("utf-16")),
        ("a.csv", "sep=;\nid;Name \n1,5;Zoë\n2,5;007\n"),
        ("a.csv", 'Guests, 2027\n\nid, NAME\n,\n1, "Zoë"\n\n2, 007,,\n'),
        ("a.csv", "Name,\nid,name\n1,Zoë\nid,name\n2,007\n"),
        ("a.csv", "```csv\nname\nZoë\n007\n```\n"),
        ("a.csv", 'name\n="Zoë"\n"=""007"""\n'),
        ("a.tsv", "note\tname\na, b\tZoë\n\t007\n"),
        ("a.json", '[{"Name": "Zo\\u00eb", "tags": [1]}, {"name": "007"}]'),
        ("a.jsonl", '{"name": "Zoë"}\n\n{"name": "007"}\n'),
    ],
)
def test_files_as_people_save_them(file, content):
    assert texts(saved(file, content)) == ["Zoë", "007"]


def test_cells_are_literal_text():
    cells = ["NA", "A: #1", "$name", "${x}", "<b>", "{row}", "1.10", "NO"]
    assert texts(saved("a.csv", "\n".join(["name", *cells]))) == cells
    assert texts(saved("a.json", '[{"name": 1.10}, {"name": true}]')) == ["1.10", "true"]


def test_a_workbook_shows_numbers_as_a_spreadsheet_does():
    book = workbook(
        Notes=[["Read me"]], People=[["Guests"], ["Name"], [2027], [0.1 + 0.2], ["007"]]
    )
    assert texts(book) == ["2027", "0.3", "007"]


def test_a_worksheet_is_never_guessed():
    book = workbook(Old=[["name"], ["Ann"]], New=[["name"], ["Bob"]], Bad=[["name"], ["#N/A"]])
    assert texts(book, worksheet="new") == ["Bob"]
    for name, cause in ((None, "--worksheet"), ("Nwe", "'New'"), ("Bad", "the error #N/A")):
        with pytest.raises(fw.SceneError, match=cause):
            checked(book, worksheet=name)


def test_another_encoding_must_be_named():
    file = saved("a.csv", "name\n李雷\n".encode("gbk"))
    with pytest.raises(fw.SceneError, match=r"a.csv:2: .*--encoding"):
        checked(file)
    assert texts(file, encoding="gbk") == ["李雷"]


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("a.csv", "Ann\nBob\n", "The headings are 'Ann'.*--column name="),
        ("a.csv", "nmae\nAnn\n", "--column name=nmae"),
        ("a.csv", "name\n", "no rows"),
        ("a.csv", "name\nAnn\nLee, Bo\n", "a.csv:3: 'Bo' is past the header's last column"),
        ("a.csv", 'name\nAnn\n"Bob\nCy\n', 'a.csv:3: a "quoted" value'),
        ("a.csv", "name,Name\nAnn,Bob\n", "two columns give 'name'"),
        ("a.csv", "name\nAnn\n".encode("utf-16le"), "--encoding"),
        ("a.csv", "name\nAnn\n\nBob\U0010fffd\n", r"a.csv:4: row 2: .*U\+10FFFD.*card.yaml:8"),
        ("a.json", '[{"name": "Ann", "name": "Bob"}]', "two columns"),
        ("a.json", '[{"name": ["Ann"]}]', "row 1: 'name' holds a list"),
        ("a.json", '["Ann"]', "map names to values"),
        # From Python 3.13 the place is the comma, and before it the bracket.
        ("a.json", '[{"name": "Ann"},\n]', "a.json:(2:1|1:17): this is not valid JSON"),
        ("a.xlsx", "name\nAnn\n", "damaged"),
    ],
)
def test_wrong_data_stops_the_batch_before_it_starts(file, content, message):
    with pytest.raises(fw.SceneError, match=message):
        fw.batch("card.yaml", saved(file, content), "out/{name}.mp4")
    assert not Path("out").exists()


@pytest.mark.parametrize(
    ("output", "options", "message"),
    [
        ("{nmae}.mp4", {}, "did you mean 'name'"),
        ("{name.mp4", {}, "no partner"),
        ("-", {}, "writes files"),
        ("{row}.avi", {}, "extension"),
        ("{row}.mp4", {"seeds": "1..2"}, r"add \{seed\}"),
        ("{row}.mp4", {"seeds": "5..1"}, "--seeds"),
        ("{row}.mp4", {"seeds": "1..99999999999"}, "1,048,576"),
        ("{row}.mp4", {"shard": "0/8"}, "--shard"),
        ("{row}.mp4", {"jobs": 0}, "--jobs"),
        ("{row}.mp4", {"worksheet": "A"}, "not a workbook"),
        ("{row}.mp4", {"vars": {"nam": "A"}}, "did you mean 'name'"),
        ("{row}.png", {"at": 7}, "past the end"),
    ],
)
def test_wrong_options(output, options, message, folder):
    with pytest.raises(fw.SceneError, match=message):
        fw.batch("card.yaml", named("Ann", "Bob"), output, **options)
    assert [path.name for path in folder.iterdir()] == ["card.yaml"]


def test_every_wrong_row_is_told_at_once():
    Image.new("RGB", (8, 8), "red").save("good.png")
    Path("bad.png").write_text("not a picture")
    cues = [{"at": 1, "image": "$logo", "color": "$hue"}, {"at": 1, "caption": "$name"}]
    good = {"logo": "good.png", "hue": "red", "name": "Ann"}
    changes = [{}, {"logo": "bad.png"}, {"logo": "no.png"}, {"hue": "rde"}, {"name": ""}]
    rows = [good | change for change in [*changes, {"name": "An\U0010fffd"}, {}]]
    with pytest.raises(fw.SceneError) as raised:
        checked(rows, scene={"timeline": cues})
    assert [p.message[:6] for p in raised.value.problems] == [f"row {n}:" for n in range(2, 7)]


def test_a_mistake_in_the_scene_is_told_once():
    Path("card.yaml").write_text("timeline: [{at: 1, text: $name, colour: rde}]")
    with pytest.raises(fw.SceneError) as raised:
        checked(named(*map(str, range(500))))
    assert [problem.place.file for problem in raised.value.problems] == ["card.yaml"]


def test_an_empty_cell_takes_the_default_and_is_reported(caplog):
    rows = [{"name": "Ann", "id": 1}, {"name": " ", "id": 2}, {"id": 3}]
    assert texts(rows) == ["Ann", "World", "World"]
    assert "'name' is empty in rows 2, 3, so it takes the default 'World'" in caplog.text
    assert texts(rows, vars={"name": "Friend"}) == ["Ann", "Friend", "Friend"]


@pytest.mark.parametrize("pair", [("Ann", "Ann"), ("Ann", "ann"), ("é", "e\u0301"), ("A/B", "A:B")])
def test_names_that_collide(pair):
    with pytest.raises(fw.SceneError, match=r"row 2: .* of row 1; add \{row\}"):
        checked(named(*pair), "out/{name}.mp4")
    assert len(checked(named(*pair), "out/{row}-{name}.mp4").rows) == 2


def test_no_output_replaces_a_file_that_another_row_uses():
    for name in ("a.png", "b.png"):
        Image.new("RGB", (8, 8)).save(name)
    scene = {"background": "$photo", "timeline": [{"at": 1, "effect": "pop"}]}
    rows = [{"photo": "a.png", "id": "b"}, {"photo": "b.png", "id": "c"}]
    with pytest.raises(fw.SceneError, match=r"row 1: its output would replace b\.png"):
        checked(rows, "{id}.png", scene)


def test_fields():
    rows = [{"Name": "CON", "Staff ID": "../7", "seed": "gold"}]
    batch = checked(rows, "{{x}}/{row:03}-{Name}-{staff_id}-{seed}.mp4")
    (row,) = batch.rows
    assert batch.bind(row).request.outputs[0].text == "{x}/001-CON_-__7-gold.mp4"
    assert batch.folder == Path("{x}").resolve()


@settings(derandomize=True, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(max_size=200) | st.sampled_from(["..", ".", "~", "NUL.a", "a\\b", "C:", "%04d"]))
def test_any_value_makes_one_safe_name(value):
    (name,) = NamePattern("{name}").fill({"name": value})
    assert is_valid_filename(name, platform="universal")
    assert name[0] not in ".~"
    assert "%04d" not in name


def test_check_reads_the_data_and_writes_nothing(capsys, folder):
    def check(*more):
        with pytest.raises(SystemExit) as ended:
            run(["check", "card.yaml", "--data", saved("a.csv", "name\nAnn\nann\n"), *more])
        return ended.value.code or 0, json.loads(capsys.readouterr().out)

    assert check("--json")[1]["scenes"] == [{"path": "card.yaml", "rows": 2}]
    status, report = check("--json", "-o", "{name}.mp4")
    assert (status, report["problems"][0]["line"]) == (2, 3)
    assert len(list(folder.iterdir())) == 2

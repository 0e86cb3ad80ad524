"""Trying a few rows first, and the sheet for a mail merge."""

from pathlib import Path

import openpyxl
import pytest
from batches.cards import named, saved, statuses

import fireworks_render as fw
from fireworks_render.cli.app import run

PEOPLE = """\
First Name,E-mail,Note,Note
Ada,ada@example.com,=1+1,007
Bob,bob@example.com,,#N/A
Cy,cy@example.com,@SUM(A1),+44 20
"""


def sheet(name="mailing.xlsx"):
    rows = list(openpyxl.load_workbook(name).active.iter_rows())
    assert {cell.data_type for row in rows for cell in row if cell.value} == {"s"}
    return [[cell.value or "" for cell in row] for row in rows]


def mail(*more):
    words = ["batch", "card.yaml", "--data", saved("people.csv", PEOPLE), "--at", "5", "-q"]
    words += ["--column", "name=First Name", "-o", "out/{row}.png", "-o", "out/{row}.jpg"]
    with pytest.raises(SystemExit) as ended:
        run([*words, *more])
    return ended.value.code or 0


def test_the_sheet_lists_the_data_and_files_of_finished_rows():
    assert mail("--rows", "1,3", "--merge", "mailing.xlsx") == 0
    assert statuses() == ["done", "pending", "done"]
    headings, ada, cy = sheet()
    assert headings[:4] == ["First Name", "E-mail", "Note", "Note"]
    assert headings[4:] == ["PNG path", "PNG file", "JPG path", "JPG file"]
    assert ada[:4] == ["Ada", "ada@example.com", "=1+1", "007"]
    assert cy[2:6] == ["@SUM(A1)", "+44 20", str(Path("out/3.png").resolve()), "3.png"]

    assert mail("--merge", "mailing.xlsx") == 0
    assert sheet()[2][:4] == ["Bob", "bob@example.com", "", "#N/A"]


def test_addresses_are_written_nowhere_unless_the_sheet_is_asked_for(folder):
    assert mail() == 0
    files = [path for path in folder.rglob("*") if path.is_file()]
    assert [path.name for path in files if b"example.com" in path.read_bytes()] == ["people.csv"]
    assert not list(folder.rglob("*.xlsx"))


def test_the_sheet_has_every_key_and_the_seed():
    rows = [{"name": "Ada"}, {"name": "Bob", "PNG path": "mine"}]
    fw.batch("card.yaml", rows, "{row}-{seed}.png", at=5, seeds=[7], merge="new/m.xlsx")
    headings, _, bob = sheet("new/m.xlsx")
    assert headings == ["name", "PNG path", "seed", "PNG 2 path", "PNG 2 file"]
    assert bob[:3] == ["Bob", "mine", "7"]


@pytest.mark.parametrize("only_rows", ["2..3", [2, 3], range(2, 4)])
def test_only_rows(only_rows):
    done = fw.batch("card.yaml", named(*"ABCD"), "out/{row}.png", at=5, only_rows=only_rows)
    assert sorted(path.name for path in Path("out").glob("*.png")) == ["2.png", "3.png"]
    assert (done.rendered, done.up_to_date) == (2, 0)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"only_rows": "1..2"}, "--rows: there is no row 2"),
        ({"only_rows": "0"}, "--rows: there is no row 0"),
        ({"only_rows": "1-4"}, "--rows: expected a range"),
        ({"merge": "mailing.csv"}, "--merge: expected a name such as mailing.xlsx"),
        ({"merge": "./people.xlsx"}, "--merge: this would replace the data"),
    ],
)
def test_wrong_options(options, message):
    book = openpyxl.Workbook()
    book.active.append(["name"])
    book.active.append(["Ada"])
    book.save("people.xlsx")
    with pytest.raises(fw.SceneError, match=message):
        fw.batch("card.yaml", "people.xlsx", "out/{row}.mp4", **options)
    assert not Path("out").exists()


def add_column(book):
    book.active["K1"] = "Sent"


def correct_address(book):
    book.active["B2"] = "ada@example.org"


def add_sheet(book):
    book.create_sheet("Budget")["A1"] = 0


def save_as_someone(book):
    book.properties.lastModifiedBy = "Ada"


@pytest.mark.parametrize("edit", [add_column, correct_address, add_sheet, save_as_someone])
def test_a_sheet_that_was_edited_is_not_replaced(edit, capsys):
    assert mail("--rows", "1", "--merge", "mailing.xlsx") == 0
    book = openpyxl.load_workbook("mailing.xlsx")
    edit(book)
    book.save("mailing.xlsx")
    edited = Path("mailing.xlsx").read_bytes()
    assert mail("--merge", "mailing.xlsx") == 2
    assert "choose another name, or delete that file" in capsys.readouterr().err
    assert Path("mailing.xlsx").read_bytes() == edited
    assert not Path("out/2.png").exists()


def test_a_file_that_is_no_workbook_is_not_replaced():
    Path("notes.xlsx").write_text("My notes")
    assert mail("--merge", "notes.xlsx") == 2
    assert Path("notes.xlsx").read_text() == "My notes"


@pytest.mark.parametrize(
    "note", ["a\r\nb\x01", "a_x000D_b_x005F_", "<&>\u00a0é", pytest.param("x" * 40_000, id="long")]
)
def test_a_sheet_with_unusual_text_is_still_known_as_ours(note):
    rows = [{"name": "Ada", "note": note}, {"name": "Bob"}]
    fw.batch("card.yaml", rows, "{row}.png", at=5, merge="m.xlsx", only_rows=1)
    fw.batch("card.yaml", rows, "{row}.png", at=5, merge="m.xlsx")
    assert len(sheet("m.xlsx")) == 3

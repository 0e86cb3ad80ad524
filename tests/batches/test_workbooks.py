"""A batch has the rows that the person who saved the table sees, in every format."""

import openpyxl
import pytest
import xlsxwriter
from batches.workbooks import Formatted, csv, ods, xls, xlsb, xlsm, xlsx

import fireworks_render as fw
from fireworks_render.batches.batch_request import read_batch

SCENE = {"vars": {"name": "", "team": ""}, "timeline": [{"at": 0, "caption": "$name $team"}]}
WORKBOOKS = [xlsx, xlsm, xls, ods, xlsb]


def column(file, name="name"):
    return [row.values[name] for row in read_batch(SCENE, file, [], {}).rows]


@pytest.mark.parametrize("write", WORKBOOKS)
def test_hidden_rows_are_skipped_with_a_note(write, caplog):
    rows = [["name"], ["Ann"], ["Bob"], ["Cy"], ["#N/A"]]
    assert column(write(rows, hidden={2, 4})) == ["Ann", "Cy"]
    assert "skipped lines 3, 5: hidden" in caplog.text


@pytest.mark.parametrize("write", WORKBOOKS)
def test_a_merged_cell_holds_for_each_row_even_from_a_hidden_one(write):
    rows = [
        ["name", "team"],
        ["Ann", "Art"],
        ["Bob", None],
        [None, None],
        ["Cy", None],
        ["Di", "Law"],
    ]
    assert column(write(rows, hidden={1}, merged=(1, 4, 1)), "team") == ["Art", "Art", "Law"]


@pytest.mark.parametrize("write", [xlsx, xls, ods])
@pytest.mark.parametrize("formula", ["=B2", '=B2&"!"'])
def test_a_formula_that_was_never_calculated(write, formula):
    with pytest.raises(fw.SceneError, match=r":3: row 2: 'name' .* never calculated"):
        column(write([["name", "team"], ["Ann", "Art"], [formula]]))
    assert column(write([["name", "unused"], ["Ann", formula], [None, formula]])) == ["Ann"]


def test_a_formula_with_no_value_at_all():
    book = openpyxl.Workbook()
    for row in ["name"], ["Ann"], ["=A2"]:
        book.active.append(row)
    book.save("a.xlsx")
    with pytest.raises(fw.SceneError, match="never calculated"):
        column("a.xlsx")


@pytest.mark.parametrize(("formula", "is_stale"), [("=B2-B2", False), ('=B2&" "', True)])
def test_a_zero_is_believed_once_saved_unless_the_formula_gives_text(formula, is_stale):
    with xlsxwriter.Workbook("a.xlsx") as book:
        book.calc_on_load = False
        book.add_worksheet().write_column(0, 0, ["name", formula])
    if is_stale:
        with pytest.raises(fw.SceneError, match="never calculated"):
            column("a.xlsx")
    else:
        assert column("a.xlsx") == ["0"]


def test_the_totals_of_a_table_whatever_their_label():
    with xlsxwriter.Workbook("a.xlsx") as book:
        columns = [{"header": "name", "total_string": "Everyone"}, {"total_function": "max"}]
        table = {"data": [["Ann", 3], ["Bob", 4]], "total_row": True, "columns": columns}
        book.add_worksheet().add_table("A1:B4", table)
    assert column("a.xlsx") == ["Ann", "Bob"]


@pytest.mark.parametrize("write", [*WORKBOOKS, csv])
def test_lines_that_add_up_the_others(write, caplog):
    rows = [["name", "years"], ["Ann", 3], ["Bob", 4], ["Art Total", 7], ["Total", 5], ["Cy", 1.5]]
    rows += [["Law Total", 6.5], ["Grand Total", 13.5]]
    assert column(write(rows)) == ["Ann", "Bob", "Total", "Cy"]
    assert "skipped lines 4, 7, 8: totals" in caplog.text


def test_totals_as_they_are_exported():
    rows = [["name", "pay"], ["Ann", "1.200,50 €"], ["Bob", "800,00 €"], ["Summe:", "2.000,50 €"]]
    assert column(csv(rows)) == ["Ann", "Bob"]
    with pytest.raises(fw.SceneError, match="'Total' may be a line of totals"):
        column(csv([*rows[:3], ["Total", 9]]))


@pytest.mark.parametrize("write", [csv, xlsx, ods])
@pytest.mark.parametrize("error", ["#N/A", "#REF!", "#NAME?", "#NV", "#¡VALOR!", "Err:502"])
def test_a_formula_s_error_as_text(write, error):
    with pytest.raises(fw.SceneError, match="row 2: 'name' holds the error"):
        column(write([["name"], ["Ann"], [error]]))
    assert column(write([["name", "unused"], ["#WIN!", error]])) == ["#WIN!"]


@pytest.mark.parametrize("write", [xlsx, xls, ods])
def test_percentages_and_leading_zeros_read_as_they_show(write):
    cells = [
        Formatted(0.15, "0%", "15%"),
        Formatted(0.125, "0.0%", "12.5%"),
        Formatted(7, "000", "007"),
    ]
    assert column(write([["name"], *([cell] for cell in cells)])) == ["15%", "12.5%", "007"]

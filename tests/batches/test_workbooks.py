"""A batch has the rows that the person who saved the table sees, in every format."""

import openpyxl
import pytest
import xlsxwriter
from batches.workbooks import Formatted, csv, ods, ods_of_xml, xls, xlsb, xlsm, xlsx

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
def test_a_customer_is_never_dropped_as_a_line_of_totals(write):
    rows = [["id", "name"], [1, "Ada"], [2, "Bob"], [3, "Total Wine"], [6, "Total"], [4, "Cleo"]]
    assert column(write(rows)) == ["Ada", "Bob", "Total Wine", "Total", "Cleo"]
    assert column(write(rows[:4])) == ["Ada", "Bob", "Total Wine"]


@pytest.mark.parametrize(
    ("label", "line"),
    [("Total", 4), ("Summe:", 4), ("合計", 4), ("Grand Total", 4), ("Subtotal", 3)],
)
def test_a_line_with_the_label_of_totals_is_an_error(label, line):
    rows = [["name", "pay"], ["Ann", "1.200,50 €"], ["Bob", "800,00 €"]]
    rows.insert(line - 1, [label, "2.000,50 €"])
    with pytest.raises(fw.SceneError, match=f"people.csv:{line}: .* looks like a line of totals"):
        column(csv(rows))


@pytest.mark.parametrize("write", [csv, xlsx, ods])
@pytest.mark.parametrize("error", ["#N/A", "#REF!", "#NAME?", "#NV", "#¡VALOR!", "Err:502"])
def test_a_formula_s_error_as_text(write, error):
    with pytest.raises(fw.SceneError, match="row 2: 'name' holds the error"):
        column(write([["name"], ["Ann"], [error]]))
    assert column(write([["name", "unused"], ["#WIN!", error]])) == ["#WIN!"]


@pytest.mark.parametrize("write", WORKBOOKS)
def test_percentages_and_leading_zeros_read_as_they_show(write):
    cells = [
        Formatted(0.15, "0%", "15%"),
        Formatted(0.125, "0.0%", "12.5%"),
        Formatted(7, "000", "007"),
    ]
    assert column(write([["name"], *([cell] for cell in cells)])) == ["15%", "12.5%", "007"]


@pytest.mark.parametrize("write", WORKBOOKS)
def test_words_look_as_in_the_sheet_but_keys_and_file_names_use_the_value(write):
    scene = {
        "vars": {"prize": {"by": "$amount", "1234.5": "top", "else": "other"}},
        "timeline": [{"at": 0, "caption": "$amount, $prize"}],
    }
    file = write([["amount"], [Formatted(1234.5, '"$"#,##0.00', "$1,234.50")]])
    done = fw.batch(scene | {"size": "32x18", "duration": 1}, file, "{amount}.png", at=0)
    assert done.rows[0].outputs == ("1234.5.png",)
    batch = read_batch(scene, file, [], {})
    assert batch.scene_for(batch.rows[0]).timeline[0].text == "$1,234.50, top"


@pytest.mark.parametrize(
    ("value", "text"), [(1 / 3, "0.333333333"), (1000 / 3, "333.3333333"), (2.5, "2.5")]
)
def test_a_number_with_no_format_has_as_many_digits_as_in_the_sheet(value, text):
    batch = read_batch(SCENE, xlsx([["name"], [value]]), [], {})
    assert batch.scene_for(batch.rows[0]).timeline[0].text.strip() == text


@pytest.mark.parametrize("write", [xlsx, xls, xlsb])
def test_a_date_keeps_its_format_unless_that_follows_the_reader_s_locale(write):
    codes = ["d mmmm yyyy", "[$-F800]dddd, mmmm dd, yyyy"]
    batch = read_batch(
        SCENE, write([["name"], *([Formatted(46552, c, "")] for c in codes)]), [], {}
    )
    captions = [batch.scene_for(row).timeline[0].text.strip() for row in batch.rows]
    assert captions == ["14 June 2027", "2027-06-14"]


@pytest.mark.parametrize("days", [46552, 46552.6])
def test_the_built_in_short_date_stays_iso_and_hides_its_time(days):
    with xlsxwriter.Workbook("a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["name", "team"])
        sheet.write(1, 0, days, book.add_format({"num_format": 14}))
        sheet.write(1, 1, 46552, book.add_format({"num_format": "mmm yyyy"}))
    batch = read_batch(SCENE, "a.xlsx", [], {})
    assert batch.scene_for(batch.rows[0]).timeline[0].text == "2027-06-14 Jun 2027"


def test_an_ods_date_keeps_its_text_unless_its_order_follows_the_locale():
    def row(attributes, text):
        cell = f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"
        return f"<table:table-row>{cell}</table:table-row>"

    styles = (
        '<number:date-style style:name="N1" number:automatic-order="true"><number:month/>'
        '</number:date-style><style:style style:name="local" style:data-style-name="N1"/>'
    )
    date = 'office:value-type="date" office:date-value="2027-06-14"'
    body = '<table:table-column table:default-cell-style-name="local"/>'
    body += row('office:value-type="string"', "name")
    body += row(date, "06/14/27")
    body += row(f'{date} table:style-name="long"', "14. Juni 2027")
    batch = read_batch(SCENE, ods_of_xml(body, styles), [], {})
    captions = [batch.scene_for(one).timeline[0].text.strip() for one in batch.rows]
    assert captions == ["2027-06-14", "14. Juni 2027"]


def test_a_format_that_cannot_be_displayed_is_an_error_only_in_words():
    half = Formatted(0.5, "# ?/?", "1/2")
    with pytest.raises(fw.SceneError, match=r"row 1: 'name' has the format '# \?/\?'"):
        column(xlsx([["name"], [half]]))
    assert column(xlsx([["name", "seed"], ["Ann", half]]), "seed") == ["0.5"]

"""The expected texts are those of a spreadsheet in English."""

from datetime import date, datetime, time, timedelta

import pytest

from fireworks_render.batches.data.number_formats import UnsupportedFormatError, display

ACCOUNTING = '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)'


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (1000 / 3, '"$"#,##0.00', "$333.33"),
        (-1234.5, '"$"#,##0.00', "-$1,234.50"),
        (1234567.891, "#,##0.00\\ [$€-407]", "1,234,567.89 €"),
        (2.5, "0", "3"),
        (1.005, "0.00", "1.01"),
        (-0.001, "0.00", "0.00"),
        (0.5, "#.0#", ".5"),
        (12.5, ".00", "12.50"),
        (0, "#,##0", "0"),
        (0.125, "0.0%", "12.5%"),
        (7, "000", "007"),
        (5551234, "(000) 000-0000", "(000) 555-1234"),
        (12345678, "00-00", "123456-78"),
        (1500000, '0.0,,"M"', "1.5M"),
        (5, '0 "years"', "5 years"),
        (5.25, 'General" pts"', "5.25 pts"),
        (-5, "0;[Red](0)", "(5)"),
        (1234.5, ACCOUNTING, "$1,234.50"),
        (0, ACCOUNTING, "$-"),
        ("Ada", ACCOUNTING, "Ada"),
        ("Lee", '"Dr. "@', "Dr. Lee"),
        (date(2027, 6, 14), "d mmmm yyyy", "14 June 2027"),
        (date(2027, 6, 4), "[$-409]dddd\\,\\ mmm\\ d;@", "Friday, Jun 4"),
        (date(2027, 6, 4), "[$-407]DD.MM.YY", "04.06.27"),
        (date(2027, 6, 4), 'yyyy"年"m"月"d"日"', "2027年6月4日"),
        (datetime(2027, 6, 4, 0, 5), "m/d h:mm AM/PM", "6/4 12:05 AM"),
        (time(18, 29, 59, 999000), "hh:mm:ss", "18:30:00"),
        (datetime(2027, 6, 4, 15, 5), "[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy", "2027-06-04"),
        (1 / 3, "General", None),
    ],
)
def test_display(value, code, text):
    assert display(value, code) == text


@pytest.mark.parametrize(
    ("value", "code"),
    [
        (0.5, "# ?/?"),
        (12345, "0.00E+00"),
        (5, '[>3]"many";0'),
        (date(2027, 6, 4), "[$-407]d. mmmm yyyy"),
        (date(2027, 6, 4), '[$-411]ggge"年"'),
        (timedelta(hours=30), "[h]:mm"),
    ],
)
def test_formats_that_cannot_be_displayed(value, code):
    with pytest.raises(UnsupportedFormatError):
        display(value, code)

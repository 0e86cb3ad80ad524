"""Displaying a workbook's value as its format code says, such as `"$"#,##0.00` or `d mmmm yyyy`.

The codes are those of ECMA-376, part 1, section 18.8.31. This module covers numbers, money,
percentages, dates and times as a spreadsheet in English shows them. It refuses all other codes.
"""

from __future__ import annotations

import datetime
import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache
from typing import NamedTuple

SPREADSHEET_DIGITS = 15  # A spreadsheet keeps this many significant digits, so 0.1 + 0.2 is 0.3.
GENERAL = "General"
GENERAL_DIGITS = 10  # The format General rounds a fraction to this many digits in all.
# The built-in short date, and the same with a time, follow the settings of the reader's computer.
# Both are displayed in ISO form here. The short date omits the time of day, as it does in Excel.
ISO_DATE = "yyyy-mm-dd"
LOCAL_DATE_CODES = {14: ISO_DATE, 22: GENERAL}  # The keys are the numbers of built-in formats.
LOCAL_DATE_LOCALES = ("f800", "x-sysdate")
LOCAL_TIME_LOCALES = ("f400", "x-systime")
ENGLISH_LOCALE = re.compile(
    r"0?"  # The code names no locale.
    r"|1?0?[0-9a-f]{0,3}09"  # Windows numbers its English locales with a final hexadecimal 09.
    r"|en(-.*)?"  # A language tag, such as en-GB.
)

MONTHS = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
]
WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]

TOKEN = re.compile(
    r"""
      "(?P<quoted>[^"]*)"
    | \\(?P<escaped>.)
    | (?P<padding>[_*].)                                    # Space that only aligns a column.
    | \[\$(?P<currency>[^\]-]*)-?(?P<locale>[^\]]*)\]       # Such as [$€-407] or [$-409].
    | (?P<color>\[(?:black|blue|cyan|green|magenta|red|white|yellow|color\ ?[0-9]+)\])
    | (?P<symbol>general|am/pm|a/p|y+|m+|d+|h+|s+|[0\#?.,%@;])
    | (?P<unsupported>\[|e[+-]?|g+|b[12]?|a{3,}|n{2,})      # Conditions, exponents and eras.
    | (?P<plain>.)
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
# This matches each place in a number that has a multiple of three digits after it.
THOUSANDS_GAP = re.compile(r"(?<=[0-9])(?=([0-9]{3})+$)")
DIGIT_PLACEHOLDERS = ("0", "#", "?")


class UnsupportedFormatError(ValueError):
    """It is not certain how the spreadsheet displays this value."""


class FormatToken(NamedTuple):
    text: str
    is_literal: bool


class FormatCode(NamedTuple):
    sections: list[list[FormatToken]]  # For positive numbers, negative numbers, zero and text.
    locale: str


def display(value: object, code: str) -> str | None:
    """The text in the cell, or None if the plain value should be used.

    Raises UnsupportedFormatError.
    """
    is_plain_text = isinstance(value, str) and "@" not in code
    if code.lower() in ("", GENERAL.lower(), "@") or isinstance(value, bool) or is_plain_text:
        return None
    if isinstance(value, str):
        return _display_text(value, code)
    parsed = _parse(code)
    if parsed.locale in LOCAL_TIME_LOCALES:
        return None
    if parsed.locale in LOCAL_DATE_LOCALES:
        parsed = _parse(ISO_DATE)
    if isinstance(value, int | float):
        return _display_number(value, parsed.sections).strip()
    if isinstance(value, datetime.date | datetime.time):
        return _display_date(value, parsed).strip()
    raise UnsupportedFormatError(code)


def general_number(value: float) -> str:
    """Display a number that has no format, such as 0.333333333 for a third."""
    whole_digits = len(str(int(abs(value))))
    rounded = round(value, max(GENERAL_DIGITS - whole_digits, 0))
    return plain_number(rounded or value)  # A tiny number is not displayed as 0.


def plain_number(value: float) -> str:
    return str(int(value)) if value == int(value) else f"{value:.{SPREADSHEET_DIGITS}g}"


@lru_cache(maxsize=256)
def _parse(code: str) -> FormatCode:
    sections: list[list[FormatToken]] = [[]]
    locale = ""
    for match in TOKEN.finditer(code):
        if match["unsupported"]:
            raise UnsupportedFormatError(code)
        if match["symbol"] == ";":
            sections.append([])
        elif match["symbol"]:
            sections[-1].append(FormatToken(match["symbol"].lower(), is_literal=False))
        else:
            literal = match["quoted"] or match["escaped"] or match["currency"] or match["plain"]
            sections[-1].append(FormatToken(literal or "", is_literal=True))
            locale = (match["locale"] or locale).lower()
    return FormatCode(sections, locale)


def _symbols(tokens: Sequence[FormatToken]) -> list[str]:
    return [token.text for token in tokens if not token.is_literal]


def _display_text(text: str, code: str) -> str | None:
    try:
        section = _parse(code).sections[-1]
    except UnsupportedFormatError:
        return None  # The unsupported part of the code is for numbers.
    if _symbols(section) != ["@"]:
        return None
    return "".join(token.text if token.is_literal else text for token in section).strip()


def _display_number(value: float, sections: Sequence[list[FormatToken]]) -> str:
    sections = [section for section in sections if "@" not in _symbols(section)]
    if not sections:
        return plain_number(value)
    if value < 0 and len(sections) > 1:
        return _fill_section(-value, sections[1])  # This section shows the sign in its own way.
    if value == 0 and len(sections) > 2:
        return _fill_section(0, sections[2])
    text = _fill_section(abs(value), sections[0])
    # A negative number that rounds to zero is shown without its sign.
    needs_sign = value < 0 and text != _fill_section(0, sections[0])
    return f"-{text}" if needs_sign else text


def _fill_section(value: float, section: Sequence[FormatToken]) -> str:
    """Put a number that is not negative into one section of a format."""
    symbols = _symbols(section)
    if symbols == [GENERAL.lower()]:
        return "".join(
            token.text if token.is_literal else general_number(value) for token in section
        )
    is_fraction = FormatToken("/", is_literal=True) in section and "?" in symbols
    if is_fraction or any(symbol.isalpha() for symbol in symbols) or symbols.count(".") > 1:
        raise UnsupportedFormatError
    whole_pattern, point, decimal_pattern = "".join(symbols).replace("%", "").partition(".")

    # A comma between digits separates thousands. Each comma after the digits divides by 1,000.
    scaling_commas = sum(
        len(pattern) - len(pattern.rstrip(",")) for pattern in (whole_pattern, decimal_pattern)
    )
    power_of_ten = 2 * symbols.count("%") - 3 * scaling_commas  # Each % multiplies by 100.
    number = Decimal(plain_number(value)).scaleb(power_of_ten)
    is_grouped = "," in whole_pattern.strip(",")
    whole_pattern = whole_pattern.replace(",", "")
    decimal_pattern = decimal_pattern.replace(",", "")
    whole, decimals = _rounded_digits(number, whole_pattern, decimal_pattern)
    if is_grouped:
        whole = THOUSANDS_GAP.sub(",", whole)

    digits = iter([*_spread_over(whole, len(whole_pattern)), *decimals])
    # A format such as `.00` has no placeholder for the whole digits, so they go before the point.
    point_text = point if whole_pattern else whole + point
    replacements = {".": point_text, ",": "", "%": "%"}
    pieces = []
    for token in section:
        if token.is_literal:
            pieces.append(token.text)
        elif token.text in DIGIT_PLACEHOLDERS:
            pieces.append(next(digits, ""))
        else:
            pieces.append(replacements[token.text])
    return "".join(pieces)


def _spread_over(whole: str, placeholder_count: int) -> list[str]:
    """Give each placeholder one character, from the right. The first also gets any left over."""
    if not placeholder_count:
        return []
    characters = [""] * (placeholder_count - len(whole)) + list(whole)
    first_length = len(characters) - placeholder_count + 1
    return ["".join(characters[:first_length]), *characters[first_length:]]


def _rounded_digits(number: Decimal, whole_pattern: str, decimal_pattern: str) -> tuple[str, str]:
    """The digits before and after the point. Only a `0` in the pattern keeps a needless zero."""
    places = len(decimal_pattern)
    scaled = int(number.scaleb(places).to_integral_value(ROUND_HALF_UP))
    whole, fraction = divmod(scaled, 10**places)
    least_whole_digits = len(whole_pattern.lstrip("#?"))
    whole_digits = str(whole).lstrip("0").zfill(least_whole_digits)
    decimal_digits = str(fraction).zfill(places).rstrip("0")
    least_decimals = len(decimal_pattern.rstrip("#?"))
    return whole_digits, decimal_digits.ljust(least_decimals, "0")


def _display_date(value: datetime.date | datetime.time, code: FormatCode) -> str:
    section = code.sections[0]
    moment = _to_nearest_second(value)
    fields = [symbol for symbol in _symbols(section) if symbol[0].isalpha()]
    # Month names, weekday names and AM/PM depend on the language.
    has_names = any(field.startswith(("mmm", "ddd", "a")) for field in fields)
    if has_names and not ENGLISH_LOCALE.fullmatch(code.locale):
        raise UnsupportedFormatError
    field_texts = iter([_date_field(moment, fields, index) for index in range(len(fields))])
    pieces = []
    for token in section:
        if token.is_literal or token.text in (".", ","):
            pieces.append(token.text)
        elif token.text[0].isalpha():
            pieces.append(next(field_texts))
        else:
            raise UnsupportedFormatError  # Such as fractions of a second.
    return "".join(pieces)


def _to_nearest_second(value: datetime.date | datetime.time) -> datetime.datetime:
    if isinstance(value, datetime.time):
        moment = datetime.datetime.combine(datetime.date.min, value)
    elif isinstance(value, datetime.datetime):
        moment = value
    else:
        moment = datetime.datetime.combine(value, datetime.time())
    return (moment + datetime.timedelta(seconds=0.5)).replace(microsecond=0)


def _date_field(moment: datetime.datetime, fields: Sequence[str], index: int) -> str:
    """The text of one field, such as `mmm`. Its neighbours decide whether `mm` means minutes."""
    field = fields[index]
    letter = field[0]
    width = len(field)
    if letter == "a":
        half = "AM" if moment.hour < 12 else "PM"
        return half if field == "am/pm" else half[0]
    if letter == "y":
        return str(moment.year) if width > 2 else f"{moment.year % 100:02}"
    if letter in "md" and width > 2:
        name = MONTHS[moment.month - 1] if letter == "m" else WEEKDAYS[moment.weekday()]
        shortened = {"mmm": name[:3], "ddd": name[:3], "mmmmm": name[0]}
        return shortened.get(field, name)
    follows_hours = index > 0 and fields[index - 1][0] == "h"
    precedes_seconds = index + 1 < len(fields) and fields[index + 1][0] == "s"
    uses_12_hour_clock = any(other[0] == "a" for other in fields)
    numbers = {
        "d": moment.day,
        "m": moment.minute if follows_hours or precedes_seconds else moment.month,
        "h": (moment.hour % 12 or 12) if uses_12_hour_clock else moment.hour,
        "s": moment.second,
    }
    if letter not in numbers:
        raise UnsupportedFormatError
    return str(numbers[letter]).zfill(min(width, 2))

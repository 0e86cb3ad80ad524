"""What Unicode says about text: its letters, their kinds and their language.

A *letter* is what a reader takes for one character (a grapheme cluster): `é`, `कि` or a flag.
"""

from __future__ import annotations

import unicodedata
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import regex

KANA = r"[\p{Hiragana}\p{Katakana}]"
CHINESE_OR_JAPANESE = r"[\p{Han}\p{Hiragana}\p{Katakana}\u3001-\u303f\uff01-\uff60]"
# Each language is paired with its older encoding, which holds only its everyday characters. Text
# that fits such an encoding is probably in that language.
_LEGACY_ENCODINGS = (("zh-Hans", "gb2312"), ("zh-Hant", "big5"), ("ja", "shift_jis"))


@cache
def pattern(source: str) -> regex.Pattern[str]:
    import regex  # This module is slow to import, and ASCII text never needs it.

    return regex.compile(source)


def split_paragraphs(text: str) -> list[list[str]]:
    """Split each line of the text into its letters and spaces, in Unicode's NFC form."""
    lines = unicodedata.normalize("NFC", text).replace("\t", " ").strip().splitlines()
    return [_split_letters(line.strip()) for line in lines]


def _split_letters(line: str) -> list[str]:
    return list(line) if line.isascii() else pattern(r"\X").findall(line)


def drawn_characters(letter: str) -> str:
    """Return the letter without joiners, direction marks and selectors, which need no glyph."""
    if letter.isascii():
        return letter
    return pattern(r"\p{Default_Ignorable_Code_Point}").sub("", letter)


@lru_cache(maxsize=4096)
def is_visible(letter: str) -> bool:
    return bool(drawn_characters(letter).strip())


def visible_letters(text: str) -> list[str]:
    return [letter for line in split_paragraphs(text) for letter in line if is_visible(letter)]


def count_letters(text: str) -> int:
    return len(visible_letters(text))


def is_emoji(letter: str) -> bool:
    """Whether Unicode says that the letter is drawn as an emoji, and not as a plain symbol."""
    return not letter.isascii() and bool(pattern(r"[\p{Emoji_Presentation}\ufe0f]").search(letter))


def is_pictograph(letter: str) -> bool:
    """Return whether the letter is a picture, such as a heart or a star, and not writing."""
    return unicodedata.category(letter[0]) == "So" or is_emoji(letter)  # "So" is "Symbol, other".


def describe(character: str) -> str:
    return f"U+{ord(character):04X} ({unicodedata.name(character, 'unnamed')})"


def infer_language(text: str) -> str:
    """Guess which language's forms of Chinese characters to use. "und" means undetermined."""
    if text.isascii():
        return "und"
    if pattern(KANA).search(text):
        return "ja"
    if pattern(r"\p{Hangul}").search(text):
        return "ko"
    if not pattern(CHINESE_OR_JAPANESE).search(text):
        return "und"
    han = "".join(pattern(r"\p{Han}").findall(text))
    for language, encoding in _LEGACY_ENCODINGS:
        fits_encoding = han.encode(encoding, "ignore").decode(encoding) == han
        if fits_encoding:
            return language
    return "zh-Hans"

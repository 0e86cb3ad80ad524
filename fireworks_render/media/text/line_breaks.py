"""Where a line may end: after spaces, and between phrases in scripts without spaces."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

from fireworks_render.media.text.characters import CHINESE_OR_JAPANESE, KANA, pattern

if TYPE_CHECKING:
    import budoux

# `lb` is Unicode's line-breaking class of a character, as defined in UAX #14.
_BREAKING_SPACE = r"[\p{lb=SP}\p{lb=ZW}\u2000-\u2006\u2008-\u200a\u3000]"
_WIDE_STOP = "[、。，！？；]"  # These marks include their own space, so a line may end after one.
# Closing brackets and quotes, stops, commas and small kana never start a line.
_NEVER_STARTS_LINE = r"[\p{lb=CL}\p{lb=CP}\p{lb=EX}\p{lb=IS}\p{lb=NS}\p{lb=CJ}\p{Pf}]"
# Opening brackets and quotes, and no-break spaces, never end a line.
_NEVER_ENDS_LINE = r"[\p{lb=OP}\p{Pi}\p{lb=GL}]"
_THAI = r"\p{Thai}"
# Up to three Chinese characters on their own are one word, and most often a name.
_SHORT_NAME = rf"(?<!\p{{Han}}|{KANA})\p{{Han}}{{2,3}}(?!\p{{Han}}|{KANA})"
# The phrase models were trained on news and prose, and they split the commonest greetings wrongly.
# The patterns match "happy ...", "may all go well", "wishing you wealth" and "congratulations".
_GREETING = r"\p{Han}{2}快[乐樂]|[万萬]事如意|恭喜[发發][财財]|おめでとう"
_TRADITIONAL_SUBTAGS = frozenset({"hant", "tw", "hk", "mo"})
_SQUARE_GREETING_LENGTH = 4  # A greeting of this length on its own may be set as two rows of two.


def line_breaks(letters: Sequence[str], language: str) -> list[int]:
    """Return the indices of the letters that may start a new line."""
    text = "".join(letters)
    indexed_pairs = enumerate(pairwise(letters), start=1)
    if text.isascii():
        return [
            index
            for index, (before, after) in indexed_pairs
            if before == " " and after not in " !?:;"
        ]
    phrase_starts = _phrase_starts(text, language)
    offsets = list(accumulate(map(len, letters), initial=0))
    return [
        index for index, pair in indexed_pairs if _may_break(*pair, offsets[index] in phrase_starts)
    ]


def _may_break(before: str, after: str, starts_phrase: bool) -> bool:
    if pattern(f"{_BREAKING_SPACE}|{_NEVER_STARTS_LINE}").match(after):
        return False
    if pattern(f"{_BREAKING_SPACE}|{_WIDE_STOP}").match(before):
        return True
    return starts_phrase and not pattern(_NEVER_ENDS_LINE).match(before)


def _phrase_starts(text: str, language: str) -> set[int]:
    """Return the offsets at which phrases start. Each BudouX model splits only its script."""
    starts: set[int] = set()
    for script, model in ((CHINESE_OR_JAPANESE, _han_model(text, language)), (_THAI, "th")):
        in_script = pattern(script)
        if in_script.search(text):
            ends = accumulate(map(len, _parser(model).parse(text)))
            starts.update(end for end in ends if in_script.search(text[end - 1 : end + 1]))
    for word in pattern(f"{_GREETING}|{_SHORT_NAME}").finditer(text):
        is_square_greeting = word[0] == text and len(text) == _SQUARE_GREETING_LENGTH
        if not is_square_greeting:  # Allow a break around the word, but not inside it.
            starts.difference_update(range(word.start() + 1, word.end()))
            starts.update(word.span())
    return starts


def _han_model(text: str, language: str) -> str:
    subtags = language.lower().split("-")
    if subtags[0] == "ja" or pattern(KANA).search(text):
        return "ja"
    return "zh-Hans" if _TRADITIONAL_SUBTAGS.isdisjoint(subtags) else "zh-Hant"


@cache
def _parser(model: str) -> budoux.Parser:
    import budoux

    return {
        "ja": budoux.load_default_japanese_parser,
        "zh-Hans": budoux.load_default_simplified_chinese_parser,
        "zh-Hant": budoux.load_default_traditional_chinese_parser,
        "th": budoux.load_default_thai_parser,
    }[model]()

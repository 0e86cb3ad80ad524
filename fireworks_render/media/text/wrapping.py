"""Choosing line breaks, so that text is as large as possible and its lines are equally long."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

# A layout's score is its scale divided by 1 + 0.25 * extra lines. So text shrinks by up to a
# fifth before it takes another line.
_EXTRA_LINE_COST = 0.25
_NARROWING = 0.97  # Each trial width is this share of the previous trial width.
_BALANCING_STEPS = 16  # After this many halvings, the width is right to within one letter.


class Word(NamedTuple):
    """The letters from `start` to `stop`, which stay on one line, and the space after them."""

    start: int
    stop: int
    width: float
    gap: float  # The width of the space after the word.


Words = list[Word]


def wrap(paragraphs: Sequence[Words], max_width: float, max_lines: float) -> list[list[Words]]:
    """Break each paragraph into lines. If they still exceed the limits, the caller shrinks them."""
    wrap_width = _best_width(paragraphs, max_width, max_lines)
    return [_balance(words, wrap_width) for words in paragraphs]


def _best_width(paragraphs: Sequence[Words], max_width: float, max_lines: float) -> float:
    """Return the wrapping width that makes the text largest, with a cost for each extra line."""
    longest_word = max((word.width for words in paragraphs for word in words), default=0.0)
    wrap_width = float("inf")
    best_width = wrap_width
    best_score = 0.0
    while True:
        lines = [line for words in paragraphs for line in _fill(words, wrap_width)]
        widest = max(map(_width, lines), default=0.0)
        if widest <= 0:
            return best_width
        scale_for_width = max_width / widest
        scale_for_height = min(1.0, max_lines / len(lines))
        extra_lines = len(lines) - len(paragraphs)
        score = min(scale_for_width, scale_for_height) / (1 + _EXTRA_LINE_COST * extra_lines)
        if score > best_score:
            best_score = score
            best_width = wrap_width
        # Narrower lines help only while the width is what limits the size.
        if scale_for_width >= scale_for_height or widest <= longest_word:
            return best_width
        wrap_width = max(min(widest, wrap_width) * _NARROWING, longest_word)


def _balance(words: Words, wrap_width: float) -> list[Words]:
    """Use the fewest lines that `wrap_width` allows, and make the longest as short as possible."""
    lines = _fill(words, wrap_width)
    if len(lines) == 1:
        return lines
    too_narrow = 0.0
    for _ in range(_BALANCING_STEPS):
        middle = (too_narrow + wrap_width) / 2
        trial = _fill(words, middle)
        if len(trial) <= len(lines):
            wrap_width = middle
            lines = trial
        else:
            too_narrow = middle
    return lines


def _fill(words: Words, wrap_width: float) -> list[Words]:
    """Put as many words on each line as fit within `wrap_width`."""
    lines: list[Words] = [[]]
    line_width = 0.0
    for word in words:
        if lines[-1] and line_width + word.width > wrap_width:
            lines.append([])
            line_width = 0.0
        lines[-1].append(word)
        line_width += word.width + word.gap
    return lines


def _width(line: Words) -> float:
    if not line:
        return 0.0
    return sum(word.width + word.gap for word in line[:-1]) + line[-1].width

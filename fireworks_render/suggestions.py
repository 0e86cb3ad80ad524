"""Suggesting the correct name for a misspelled name."""

import os
import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from pathlib import Path

LONGEST_NAME = 100  # Longer text is not a misspelling, and comparing it would take a long time.

# Similarity is the share of two names' letters that match, from 0 to 1.
TYPO_SIMILARITY = 0.8
VARIANT_SIMILARITY = 0.55  # A variant is another form of a name, such as `rotate` for `rotation`.
LETTERS_PER_TYPO = 4  # A typo may add or drop one letter in this many.
SHORTEST_MISTYPED_NAME = 3  # In a shorter name, one wrong letter makes a different name.
# Two forms of one word start with the same stem, which has at least this many letters and is at
# least this share of the shorter name.
SHORTEST_STEM = 4
STEM_SHARE = 0.7


def near_match(name: str, known: Iterable[str]) -> str:
    """Return the ending "; did you mean ...?" for a message, or "" if no known name is close."""
    written = name.casefold()[:LONGEST_NAME]
    similarities = {}
    for candidate in sorted(known):
        meant = candidate.casefold()
        similarity = SequenceMatcher(None, meant, written).ratio()
        is_variant = similarity >= VARIANT_SIMILARITY and _is_variant(written, meant)
        if is_variant or _is_typo(written, meant, similarity):
            similarities[candidate] = similarity
    if not similarities:
        return ""
    best = max(similarities, key=lambda candidate: similarities[candidate])
    return f"; did you mean {best!r}?"


def near_file(path: Path) -> str:
    """Like `near_match`, for a missing file and the other files in its folder."""
    try:
        return near_match(path.name, [neighbour.name for neighbour in path.parent.iterdir()])
    except (OSError, ValueError):
        return ""


def _is_typo(written: str, meant: str, similarity: float) -> bool:
    """Whether letters were swapped, missed, added or mistyped.

    People seldom mistype the first letter: `weight` is not a typo for `height`, but another word.
    """
    starts_with_first_or_second_letter = written[:1] in (meant[:1], meant[1:2])
    has_extra_first_letter = written[1:] == meant
    if not (starts_with_first_or_second_letter or has_extra_first_letter):
        return False
    if sorted(written) == sorted(meant):
        return True
    if len(written) == len(meant) and len(meant) >= SHORTEST_MISTYPED_NAME:
        wrong_letters = sum(one != other for one, other in zip(written, meant, strict=True))
        if wrong_letters == 1:
            return True
    most_extra_letters = max(len(meant) // LETTERS_PER_TYPO, 1)
    return abs(len(written) - len(meant)) <= most_extra_letters and similarity >= TYPO_SIMILARITY


def _is_variant(written: str, meant: str) -> bool:
    """Whether the names differ only in their endings, or by whole words (`font_size`, `size`)."""
    stem = os.path.commonprefix([written, meant])  # noqa: RUF071
    if len(stem) >= max(SHORTEST_STEM, STEM_SHARE * min(len(written), len(meant))):
        return True
    written_words = set(re.split(r"[\W_]+", written))
    meant_words = set(re.split(r"[\W_]+", meant))
    return written_words <= meant_words or meant_words <= written_words

"""The order of letters in a line that mixes left-to-right and right-to-left writing."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

_RIGHT_TO_LEFT_CLASSES = frozenset({"R", "AL", "AN", "RLE", "RLO", "RLI"})
# Unicode has an invisible "tag" character for each ASCII character. The bidirectional algorithm
# keeps a tag with the character before it, so tags can label the letters.
_TO_TAGS = {code: 0xE0000 + code for code in range(0x20, 0x7F)}
_FROM_TAGS = {tag: code for code, tag in _TO_TAGS.items()}
_DELETE_TAGS = dict.fromkeys(_FROM_TAGS)


class Slot(NamedTuple):
    """Where a letter is shown in its paragraph. Line breaks do not change the order of slots."""

    from_left: int  # The letter's index when the paragraph is read from left to right.
    right_to_left: bool


def visual_slots(letters: Sequence[str]) -> list[Slot]:
    """Return the slot of each letter of a paragraph."""
    if _RIGHT_TO_LEFT_CLASSES.isdisjoint(map(unicodedata.bidirectional, "".join(letters))):
        return [Slot(index, right_to_left=False) for index in range(len(letters))]
    from bidi import get_display

    # The library returns a reordered string and no positions, so each letter is followed by a
    # label in tag characters: <0>, <1> and so on. A right-to-left letter's label comes back
    # reversed, so <12> becomes >21<.
    # A letter's first character gives its direction. Any tag in the text itself is removed.
    text = "".join(
        letter[0].translate(_DELETE_TAGS) + f"<{index}>".translate(_TO_TAGS)
        for index, letter in enumerate(letters)
    )
    # The "!" stops the last label from being moved as if it were trailing space.
    shown = get_display(text + "!")
    labels = "".join(chr(_FROM_TAGS[code]) for code in map(ord, shown) if code in _FROM_TAGS)
    slots = {}
    for position, (forward, backward) in enumerate(re.findall(r"<(\d+)>|>(\d+)<", labels)):
        index = int(forward) if forward else int(backward[::-1])
        slots[index] = Slot(position, right_to_left=bool(backward))
    return [slots[index] for index in range(len(letters))]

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
_NO_TAGS = dict.fromkeys(_FROM_TAGS)


class Slot(NamedTuple):
    """A letter's position in its paragraph. The order stays the same when lines are broken."""

    from_left: int
    right_to_left: bool


def visual_slots(letters: Sequence[str]) -> list[Slot]:
    """The slot of each letter of a paragraph."""
    if _RIGHT_TO_LEFT_CLASSES.isdisjoint(map(unicodedata.bidirectional, "".join(letters))):
        return [Slot(index, False) for index in range(len(letters))]
    from bidi import get_display

    # The library reorders a string, so each letter is labelled <0>, <1> and so on. A label comes
    # back reversed if its letter runs right to left.
    text = "".join(
        letter[0].translate(_NO_TAGS) + f"<{index}>".translate(_TO_TAGS)
        for index, letter in enumerate(letters)
    )
    # The "!" stops the last label from being moved as if it were trailing space.
    shown = get_display(text + "!")
    labels = "".join(chr(_FROM_TAGS[code]) for code in map(ord, shown) if code in _FROM_TAGS)
    slots = {
        int(forward or backward[::-1]): Slot(place, bool(backward))
        for place, (forward, backward) in enumerate(re.findall(r"<(\d+)>|>(\d+)<", labels))
    }
    return [slots[index] for index in range(len(letters))]

"""Short lists of names and numbers, for messages."""

from __future__ import annotations

from collections.abc import Sequence

from fireworks_render.scene.syntax.nodes import excerpt

MOST_LISTED = 8


def quoted_list(names: Sequence[str]) -> str:
    """Return a list such as `'Ann', 'Bob' and 12 more`."""
    return _shortened([excerpt(name) for name in names[:MOST_LISTED]], len(names))


def numbered_list(noun: str, numbers: Sequence[int]) -> str:
    """Return text such as `row 2` or `rows 2, 3`."""
    label = noun if len(numbers) == 1 else f"{noun}s"
    return f"{label} {_shortened([str(number) for number in numbers[:MOST_LISTED]], len(numbers))}"


def _shortened(first_items: Sequence[str], total: int) -> str:
    text = ", ".join(first_items)
    if total > len(first_items):
        text += f" and {total - len(first_items):,} more"
    return text

"""Keeping a thousand rows from saying the same thing a thousand times."""

from __future__ import annotations

import logging
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

NOTES_OF_A_KIND = 3


@contextmanager
def few_notes() -> Iterator[None]:
    """Let through only the first few different warnings with each wording."""
    said = defaultdict[object, set[str]](set)

    def is_news(record: logging.LogRecord) -> bool:
        kind, note = said[record.msg], record.getMessage()
        if note in kind or len(kind) >= NOTES_OF_A_KIND:
            return False
        kind.add(note)
        return True

    log = logging.getLogger("fireworks_render")
    log.addFilter(is_news)
    try:
        yield
    finally:
        log.removeFilter(is_news)

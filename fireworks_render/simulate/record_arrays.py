"""Helpers that fill NumPy record arrays from Python."""

from __future__ import annotations

from typing import Any

import numpy as np

from fireworks_render.kernels.arrays import with_room
from fireworks_render.simulate.records import Records

FIRST_CAPACITY = 16  # Rows.


def as_record(dtype: np.dtype[Any], /, **fields: object) -> tuple[object, ...]:
    """Return named values as a tuple, in the order of a record type. Missing fields are 0."""
    record = tuple(fields.pop(name, 0) for name in dtype.names or ())
    if fields:
        raise TypeError(f"the record has no {', '.join(fields)}")
    return record


def as_opaque(records: Records) -> Records:
    """Return a view of records as plain blocks of bytes, which NumPy copies far more quickly."""
    return records.view(f"V{records.itemsize}")


class GrowingArray:
    """An array that grows as rows are appended. Only its first `count` rows are in use."""

    def __init__(self, dtype: np.dtype[Any], *row_shape: int) -> None:
        self.array: Records = np.zeros((FIRST_CAPACITY, *row_shape), dtype)
        self.count = 0

    def add_blank(self, row_count: int) -> int:
        """Append a number of rows of zeros, and return the index of the first."""
        first = self.count
        self.count += row_count
        self.array = with_room(self.array, self.count, keeping=first)
        return first

    def extend(self, rows: Any) -> int:
        """Append rows, and return the index of the first."""
        first = self.add_blank(len(rows))
        self.array[first : self.count] = rows
        return first

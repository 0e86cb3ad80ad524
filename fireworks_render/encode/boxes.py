"""The part of the screen that an animation's frame repaints."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int


def box_around(in_rows: NDArray[Any], in_columns: NDArray[Any]) -> Box:
    """The smallest box around the rows and columns that change. With none, it is still a pixel."""
    rows = np.flatnonzero(in_rows).tolist() or [0]
    columns = np.flatnonzero(in_columns).tolist() or [0]
    return Box(columns[0], rows[0], columns[-1] - columns[0] + 1, rows[-1] - rows[0] + 1)

"""Arrays for kernels to fill."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

CACHE_LINE_BYTES = 64


def aligned_zeros(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """Zeros that start on a cache line, so that no vector straddles two."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    spare = np.zeros(size + CACHE_LINE_BYTES, np.uint8)
    start = -spare.ctypes.data % CACHE_LINE_BYTES
    return spare[start : start + size].view(dtype).reshape(shape)


def with_room(array: NDArray[Any], length: int, *, keeping: int = 0) -> NDArray[Any]:
    """The array if it is long enough, or else a roomier one that starts with the same few.

    Room that is never written takes no memory, so there can be plenty.
    """
    if len(array) >= length:
        return array
    larger = aligned_zeros((2 * length,), array.dtype)
    larger[:keeping].view(np.uint8)[:] = array[:keeping].view(np.uint8)
    return larger

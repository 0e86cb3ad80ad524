"""Arrays for kernels to fill."""

from __future__ import annotations

import math
import mmap
import sys
import weakref
from collections import deque
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Floats = NDArray[np.float32]
Bytes = NDArray[np.uint8]
Indices = NDArray[np.int32]

CACHE_LINE_BYTES = 64
HUGE_PAGE_BYTES = 1 << 21
# A large array grows to this size at once. It is enough for a usual show, and each further
# growth would have to clear new memory.
AMPLE_BYTES = 1 << 25
# A recycler keeps at most this many unused arrays, for as long as any of its arrays is in use.
MOST_SPARE_ARRAYS = 3


def aligned_zeros(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """Zeros that start on a cache line, so that no vector crosses one, or on a huge page."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    unit = CACHE_LINE_BYTES if size < HUGE_PAGE_BYTES else HUGE_PAGE_BYTES
    spare = _zero_bytes((size // unit + 2) * unit)
    start = -spare.ctypes.data % unit
    return spare[start : start + size].view(dtype).reshape(shape)


def _is_mapped(size: int) -> bool:
    """Large arrays use mmap on Linux, where the allocator would keep their memory once freed."""
    return sys.platform == "linux" and size >= HUGE_PAGE_BYTES


def _zero_bytes(size: int) -> NDArray[np.uint8]:
    if not _is_mapped(size):
        return np.zeros(size, np.uint8)
    try:
        memory = mmap.mmap(-1, size, mmap.MAP_PRIVATE)
    except OSError as error:
        raise MemoryError from error
    with suppress(OSError):  # Not every Linux system has huge pages.
        memory.madvise(mmap.MADV_HUGEPAGE)
    return np.frombuffer(memory, np.uint8)


def with_room(array: NDArray[Any], length: int, *, keeping: int = 0) -> NDArray[Any]:
    """The array itself if it has `length` rows, or else a larger one.

    The larger array has a copy of the first `keeping` rows, and then zeros. Rows that are never
    written take no memory, so it can have many more than are needed.
    """
    if len(array) >= length:
        return array
    row_bytes = array.itemsize * math.prod(array.shape[1:])
    ample = AMPLE_BYTES // row_bytes if _is_mapped(2 * length * row_bytes) else 0
    rows = max(2 * length, ample)
    larger = aligned_zeros((rows, *array.shape[1:]), array.dtype)
    larger[:keeping].view(np.uint8)[:] = array[:keeping].view(np.uint8)
    return larger


class Recycler:
    """Gives out arrays of bytes, and uses one's memory again once nothing refers to it.

    Fresh memory for every frame would cost about as much as drawing an empty sky does.
    """

    def __init__(self, length: int) -> None:
        self._length = length
        self._free: deque[memoryview] = deque(maxlen=MOST_SPARE_ARRAYS)

    def take(self) -> NDArray[np.uint8]:
        memory = self._free.pop() if self._free else aligned_zeros((self._length,), np.uint8).data
        # All views of this array keep it alive, so it is finalized only when none is left.
        array = np.frombuffer(memory, np.uint8)
        weakref.finalize(array, self._free.append, memory)
        return array

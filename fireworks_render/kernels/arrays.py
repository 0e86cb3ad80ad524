"""Allocating the arrays that kernels fill, since kernels cannot allocate memory themselves."""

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
# A memory-mapped array grows straight to this size, which is enough for a typical show. Growing in
# several steps would clear new memory at each step.
AMPLE_BYTES = 1 << 25
# A `Recycler` keeps the memory of at most this many unused arrays.
MOST_SPARE_ARRAYS = 3


def aligned_zeros(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """Return zeros that start on a cache line, so that no vector is split between two lines.

    A large array starts on a huge page.
    """
    size = math.prod(shape) * np.dtype(dtype).itemsize
    alignment = CACHE_LINE_BYTES if size < HUGE_PAGE_BYTES else HUGE_PAGE_BYTES
    # One extra block rounds the size up, and the other leaves room to move the start.
    memory = _zero_bytes((size // alignment + 2) * alignment)
    start = -memory.ctypes.data % alignment
    return memory[start : start + size].view(dtype).reshape(shape)


def _is_mapped(size: int) -> bool:
    """Return whether to use mmap. Linux's usual allocator would not give freed memory back."""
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
    """Return the array itself if it has at least `length` rows, or else a larger array.

    The larger array has a copy of the first `keeping` rows, and then zeros. Rows that are never
    written take no memory, so spare rows cost nothing.
    """
    if len(array) >= length:
        return array
    row_bytes = array.itemsize * math.prod(array.shape[1:])
    rows = 2 * length
    if _is_mapped(rows * row_bytes):
        rows = max(rows, AMPLE_BYTES // row_bytes)
    larger = aligned_zeros((rows, *array.shape[1:]), array.dtype)
    # NumPy copies plain bytes far more quickly than records.
    larger[:keeping].view(np.uint8)[:] = array[:keeping].view(np.uint8)
    return larger


class Recycler:
    """Gives out arrays of bytes, and reuses the memory of each array that is no longer in use.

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

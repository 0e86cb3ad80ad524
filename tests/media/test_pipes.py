"""Frames that are lent to a pipe, in memory that is used again."""

import os
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from fireworks_render.kernels.arrays import Recycler
from fireworks_render.media.pipes import PIPE_BYTES, Lender, widen


def test_memory_is_used_again_only_when_no_view_of_it_is_left():
    recycler = Recycler(64)
    corner = recycler.take().reshape(8, 8)[:2, :2]
    address = corner.ctypes.data
    other = recycler.take()
    assert other.ctypes.data != address
    del corner
    assert recycler.take().ctypes.data == address


def test_keeping_one_array_does_not_keep_the_rest():
    recycler = Recycler(100_000)
    tracemalloc.start()
    kept, *rest = (recycler.take() for _ in range(100))
    del rest
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 6 * kept.nbytes


@pytest.mark.parametrize("size", [1000, PIPE_BYTES, 3 * PIPE_BYTES + 5])
@pytest.mark.parametrize("is_refused", [False, True])
def test_a_slow_reader_gets_each_frame_as_it_was_sent(size, is_refused):
    def read_slowly(pipe):
        with os.fdopen(pipe, "rb", buffering=0) as file:
            chunks = iter(lambda: time.sleep(0.001) or file.read(200_000), b"")
            return np.frombuffer(b"".join(chunks), np.uint8)

    source, sink = os.pipe()
    recycler = Recycler(size)
    with ThreadPoolExecutor(1) as pool:
        received = pool.submit(read_slowly, source)
        with os.fdopen(sink, "wb") as pipe:
            widen(pipe)
            lender = Lender(pipe)
            if is_refused:
                lender._vmsplice = lambda *arguments: -1
            for level in range(6):
                frame = recycler.take()
                frame[:] = level
                lender.send(frame)
                del frame
        assert np.array_equal(received.result(), np.arange(6).repeat(size))

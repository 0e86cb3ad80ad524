"""Arrays whose memory is used again."""

import tracemalloc

from fireworks_render.kernels.arrays import Recycler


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

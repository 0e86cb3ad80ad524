"""The kernel cache saves work when it can, and is never a reason to fail."""

import platformdirs
import pytest

from fireworks_render.kernels.cache import is_writable
from fireworks_render.kernels.jit import is_compiled, kernel


def double(number):
    return 2 * number


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("FWRENDER_CACHE", str(tmp_path))
    return tmp_path


def hits_of_a_fresh_kernel():
    fresh = kernel(double)
    assert fresh(21) == 42
    return sum(fresh.stats.cache_hits.values())


def test_a_kernel_is_compiled_once(folder):
    assert not is_compiled(kernel(double))
    assert [hits_of_a_fresh_kernel() for _ in range(2)] == [0, 1]
    assert is_compiled(kernel(double))


def test_a_damaged_file_is_replaced(folder):
    hits_of_a_fresh_kernel()
    (file,) = folder.iterdir()
    file.write_bytes(file.read_bytes()[:-100] + bytes(100))
    assert [hits_of_a_fresh_kernel() for _ in range(2)] == [0, 1]


def test_a_user_with_no_home_needs_no_cache(monkeypatch):
    def no_home(name):
        raise RuntimeError("could not determine the home directory")

    monkeypatch.delenv("FWRENDER_CACHE", raising=False)
    monkeypatch.setattr(platformdirs, "user_cache_dir", no_home)
    assert not is_writable()
    assert not is_compiled(kernel(double))
    assert hits_of_a_fresh_kernel() == 0

"""Kernels are compiled once, and then run without Numba. The cache is never a reason to fail."""

import math
import subprocess
import sys

import numpy as np
import platformdirs
import pytest

from fireworks_render.kernels import compiler
from fireworks_render.kernels.cache import is_writable
from fireworks_render.kernels.jit import is_compiled, kernel
from fireworks_render.kernels.lanes import ramp


def double(number):
    return 2 * number


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("FWRENDER_CACHE", str(tmp_path))
    return tmp_path


def a_fresh_kernel_is_compiled():
    compile_kernel, calls = compiler.compile_kernel, []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(compiler, "compile_kernel", lambda *a: calls.append(a) or compile_kernel(*a))
        assert kernel(double)(21) == 42
    return bool(calls)


def test_a_kernel_is_compiled_once(folder):
    assert not is_compiled(kernel(double))
    assert [a_fresh_kernel_is_compiled() for _ in range(2)] == [True, False]
    assert is_compiled(kernel(double))


def test_a_damaged_file_is_replaced(folder):
    a_fresh_kernel_is_compiled()
    (file,) = folder.iterdir()
    file.write_bytes(file.read_bytes()[:-100] + bytes(100))
    assert [a_fresh_kernel_is_compiled() for _ in range(2)] == [True, False]


def test_a_user_with_no_home_needs_no_cache(monkeypatch):
    def no_home(name):
        raise RuntimeError("could not determine the home directory")

    monkeypatch.delenv("FWRENDER_CACHE", raising=False)
    monkeypatch.setattr(platformdirs, "user_cache_dir", no_home)
    assert not is_writable()
    assert not is_compiled(kernel(double))
    assert a_fresh_kernel_is_compiled()


def test_a_second_render_does_not_import_numba(tmp_path):
    program = """
import sys, fireworks_render as fw
scene = {"size": "64x36", "duration": 1, "timeline": [{"at": 0, "effect": "crossette"}]}
fw.render(scene, "a.mp4", "a.gif")
print("numba" in sys.modules)
"""
    runs = [subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path) for _ in (1, 2)]
    assert runs[1].strip() == b"False"


@kernel
def _scale(grid, setting):
    factor, (row, wanted) = setting
    for column in range(grid.shape[1] * wanted):
        grid[row, column] *= factor
    return row, grid.size


GRID = np.arange(6, dtype=np.float32).reshape(2, 3)


def test_arrays_numbers_and_tuples_go_in_and_whole_numbers_come_out():
    grid = GRID.copy()
    assert _scale(grid, (0.5, (1, True))) == _scale(grid, (9, (1, False))) == (1, 6)
    assert grid.tolist() == [[0, 1, 2], [1.5, 2, 2.5]]


@pytest.mark.parametrize(
    ("grid", "setting"),
    [
        (GRID.astype(np.float64), (0.5, (1, True))),
        (GRID.ravel(), (0.5, (1, True))),
        (GRID[:, ::2], (0.5, (1, True))),
        (GRID.tolist(), (0.5, (1, True))),
        (GRID, (0.5, (1.5, True))),
        (GRID, (0.5, (1,))),
        (GRID, (0.5, 1)),
    ],
)
def test_arguments_of_other_types_are_refused_untouched(grid, setting):
    _scale(GRID.copy(), (0.5, (1, True)))
    before = np.array(grid)
    with pytest.raises((TypeError, ValueError, SystemError)):
        _scale(grid, setting)
    assert np.array_equal(grid, before)


def test_code_that_needs_numba_to_run_is_refused(folder):
    def needs_numba(number):
        return int(math.gamma(number))

    with pytest.raises(TypeError, match="numba_gamma"):
        kernel(needs_numba)(4.0)


def test_a_negative_index_is_refused(folder):
    def last(numbers):
        return numbers[-1]

    with pytest.raises(TypeError, match="negative index"):
        kernel(last)(np.arange(3))


def test_a_primitive_says_that_it_is_not_for_python():
    with pytest.raises(TypeError, match="only by kernels"):
        ramp()

"""Kernels are compiled once. The cache is never a reason to fail."""

import logging
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numba
import numpy as np
import platformdirs
import pytest

import fireworks_render as fw
from fireworks_render.draw import precompile
from fireworks_render.draw.output.composite import draw_bands
from fireworks_render.kernels import cache
from fireworks_render.kernels.jit import announce_compiling, kernel
from fireworks_render.source_digest import source_digest


def double(number):
    return 2 * number


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("FWRENDER_CACHE", str(tmp_path))
    return tmp_path


def a_fresh_kernel_is_compiled(*numbers):
    with numba.core.event.install_recorder("numba:compile") as recorder:
        fresh = kernel(double)
        assert [fresh(number) for number in (21, *numbers)] == [42, *map(double, numbers)]
    return bool(recorder.buffer)


def test_a_kernel_is_compiled_once_and_says_so(folder, caplog):
    announce_compiling.cache_clear()
    caplog.set_level(logging.INFO)
    assert not kernel(double).is_compiled
    assert [a_fresh_kernel_is_compiled() for _ in range(2)] == [True, False]
    assert kernel(double).is_compiled
    assert caplog.messages == [
        "Compiling the drawing code for this computer. "
        "This happens only the first time that you use a feature."
    ]


def test_other_types_are_compiled_once_too(folder):
    assert [a_fresh_kernel_is_compiled(0.25) for _ in range(2)] == [True, False]


@pytest.mark.parametrize("kind", ["nbc", "nbi"])
def test_a_damaged_file_is_replaced(folder, kind):
    a_fresh_kernel_is_compiled()
    (file,) = folder.rglob(f"*.{kind}")
    stored = file.read_bytes()
    file.write_bytes(stored[:100] + bytes(100) + stored[200:])
    assert [a_fresh_kernel_is_compiled() for _ in range(2)] == [True, False]


def test_an_edit_to_any_file_of_a_package_is_another_build(tmp_path):
    builds = set()
    for limit in (1, 2, 2):
        (tmp_path / "constants.py").write_text(f"LIMIT = {limit}")
        source_digest.cache_clear()
        builds.add(cache._build_digest.__wrapped__(tmp_path))
    assert len(builds) == 2


def test_kernels_unused_for_a_month_are_deleted(folder):
    for name in ("old.kernel", "recent.kernel", "old notes"):
        (folder / name).mkdir()
        if "old" in name:
            os.utime(folder / name, (0, 0))
    a_fresh_kernel_is_compiled()
    left = {path.name for path in folder.iterdir() if not path.name.startswith("double")}
    assert left == {"recent.kernel", "old notes"}


def test_a_user_with_no_home_needs_no_cache(monkeypatch):
    def no_home(name):
        raise RuntimeError("could not determine the home directory")

    monkeypatch.delenv("FWRENDER_CACHE", raising=False)
    monkeypatch.setattr(platformdirs, "user_cache_dir", no_home)
    assert [a_fresh_kernel_is_compiled() for _ in range(2)] == [True, True]
    assert not list(Path(__file__).parent.rglob("*.nbi"))


def test_processes_can_start_cold_at_once(folder):
    command = [sys.executable, "-c", "from kernels.test_kernels import *; kernel(double)(1)"]
    with ThreadPoolExecutor() as pool:
        list(
            pool.map(lambda _: subprocess.check_call(command, cwd=Path(__file__).parents[1]), "abc")
        )
    assert not a_fresh_kernel_is_compiled()


def test_the_second_core_compiles_what_a_render_needs():
    """Its errors are not shown, and a render would only be slower for them."""
    precompile.draw_nothing()
    fw.still({"size": "64x64", "timeline": [{"at": 0, "effect": "peony"}]}, 0.5)
    assert len(draw_bands._compiled.signatures) == 1


def test_the_process_keeps_its_own_numba_cache(folder):
    before = numba.config.CACHE_DIR
    a_fresh_kernel_is_compiled()
    assert before == numba.config.CACHE_DIR


def test_a_read_only_array_is_not_written(folder):
    def clear(numbers):
        numbers[0] = 0

    numbers = np.frombuffer(b"ab", np.uint8)
    with pytest.raises(numba.TypingError):
        kernel(clear)(numbers)


def test_a_cache_that_cannot_be_written_is_used_and_left_unchanged(folder, monkeypatch):
    def contents():
        return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}

    a_fresh_kernel_is_compiled()
    before = contents()
    monkeypatch.setattr(cache, "cache_folder", lambda: None)
    assert not a_fresh_kernel_is_compiled()
    assert a_fresh_kernel_is_compiled(0.25)
    assert contents() == before


def test_compiling_is_announced_when_numba_rejects_an_intact_cache(folder, caplog):
    a_fresh_kernel_is_compiled()
    (index,) = folder.rglob("*.nbi")
    index.write_bytes(pickle.dumps("another version of Numba"))
    kernel(double).cache.seal()
    announce_compiling.cache_clear()
    caplog.set_level(logging.INFO)
    assert a_fresh_kernel_is_compiled()
    assert "Compiling" in caplog.text


def test_a_full_disk_does_not_stop_a_kernel(folder, monkeypatch):
    def full(*paths):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "replace", full)
    assert [a_fresh_kernel_is_compiled() for _ in range(2)] == [True, True]

"""From a Python function to an object file. Only this package imports Numba."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

import numba
from numba.core.compiler_lock import global_compiler_lock

from fireworks_render.kernels.compiler import lanes, moves, packs  # noqa: F401 (they register)
from fireworks_render.kernels.compiler.entry import entry_module
from fireworks_render.kernels.compiler.linking import object_code
from fireworks_render.kernels.compiler.pipeline import compile_function, register_helper

STACK_SLOTS = 1 << 16  # Blocks are powers of two, so about as many again are left free.

Function = Callable[..., Any]


def compile_kernel(
    function: Function, arguments: tuple[Any, ...], helpers: Iterable[Function]
) -> bytes:
    """Machine code for such arguments, which `loader.load` can make callable."""

    def work() -> bytes:
        for helper in helpers:
            register_helper(helper)
        compiled = compile_function(function, tuple(map(numba.typeof, arguments)))
        return object_code(entry_module(compiled), compiled.library)

    # Python's stack comes in blocks of 16 kB, each mapped and unmapped as calls cross its edge.
    # Compiling is deep, and would do that a hundred thousand times. One large frame gets a large
    # block.
    work.__code__ = work.__code__.replace(co_stacksize=STACK_SLOTS)
    with global_compiler_lock:
        return work()

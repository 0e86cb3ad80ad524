"""The project's Numba decorators.

Kernels release the GIL, never use fastmath (it would make pixels depend on the CPU) and run
without Numba's allocator: the caller owns every array. That spares the reference counting, and a
good part of the time to compile and to load.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from fireworks_render.kernels.cache import KernelCache
from fireworks_render.kernels.compiler import KernelCompiler, register_helper

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, on first use, and keep the machine code on disk."""
    dispatcher = numba.njit(nogil=True, pipeline_class=KernelCompiler, **_OPTIONS)(function)
    dispatcher._cache = KernelCache(function)
    return cast(Function, dispatcher)


def helper(function: Function) -> Function:
    """Let kernels call a function, which is inlined into them. It cannot raise.

    Its float32 arguments arrive as float64. To Python it remains the function that it was.
    """
    register_helper(function, _OPTIONS)
    return function


def is_compiled(kernel: Any) -> bool:
    """Whether a kernel's machine code is in memory or on disk."""
    return bool(kernel.overloads or kernel._cache.holds_any(kernel.targetctx))

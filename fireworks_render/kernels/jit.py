"""The decorators for compiled code.

Kernels release the GIL, never use fastmath (it would make pixels depend on the CPU) and allocate
nothing: the caller owns every array. So their machine code stands alone, and Numba, which takes
longer to import than a short render takes to draw, is imported only when one must be compiled.
"""

from __future__ import annotations

import functools
import threading
from collections.abc import Callable
from typing import Any, NoReturn, TypeVar, cast

from fireworks_render.kernels import cache
from fireworks_render.kernels.loader import Entry, load

Function = TypeVar("Function", bound=Callable[..., Any])

_helpers: list[Callable[..., Any]] = []
_loading = threading.Lock()


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, on first use, and keep the machine code on disk.

    It takes numbers, contiguous arrays and tuples of those, of the same types in every call. It
    returns nothing, a whole number or a tuple of them.
    """
    return cast(Function, _Kernel(function))


def helper(function: Function) -> Function:
    """Let kernels call a function, which is inlined into them. It cannot raise.

    Its float32 arguments arrive as float64. To Python it remains the function that it was.
    """
    _helpers.append(function)
    return function


def primitive(declaration: Function) -> Function:
    """Declare an operation that `compiler/` writes in LLVM, in the module of the same name."""

    @functools.wraps(declaration)
    def refuse(*arguments: object) -> NoReturn:
        raise TypeError(f"{declaration.__name__} can be called only by kernels")

    return cast(Function, refuse)


def is_compiled(kernel: Any) -> bool:
    """Whether a kernel's machine code is in memory or on disk."""
    return kernel.entry is not None or cache.holds_any(kernel.function)


class _Kernel:
    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self.entry: Entry | None = None

    def __call__(self, *arguments: Any) -> Any:
        if self.entry is None:
            with _loading:
                self.entry = self.entry or load(self._machine_code(arguments))
        return self.entry(arguments)

    def _machine_code(self, arguments: tuple[Any, ...]) -> bytes:
        code = cache.read(self.function, arguments)
        if code is None:
            from fireworks_render.kernels.compiler import compile_kernel

            code = compile_kernel(self.function, arguments, _helpers)
            cache.write(self.function, arguments, code)
        return code

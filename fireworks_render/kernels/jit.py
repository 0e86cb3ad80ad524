"""The decorators for compiled code.

Kernels release the GIL, never use fastmath (it would make pixels depend on the CPU) and allocate
nothing: the caller owns every array.
"""

from __future__ import annotations

import functools
import threading
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba import types
from numba.extending import lower_builtin, type_callable

from fireworks_render.errors import log
from fireworks_render.kernels.cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])

# With no runtime, passing an array to a helper counts no references.
_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True, "no_rewrites": True}
_loading = threading.Lock()


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, on first use, and keep the machine code on disk."""
    return cast(Function, Kernel(function))


def helper(function: Function) -> Function:
    """Let kernels call a function, which is inlined into them. Python can still call it.

    Unlike `register_jitable`, this widens single numbers to 64 bits, so that a helper is compiled
    once and not for each literal and width that it is given.
    """

    @functools.cache
    def compiled() -> Any:
        return numba.njit(function, forceinline=True, no_cpython_wrapper=True, **_OPTIONS)

    @type_callable(function)
    def infer(context: Any) -> Any:
        @functools.wraps(function)
        def signature(*arguments: Any) -> Any:
            widened = tuple(map(_widened, arguments))
            return context.resolve_function_type(numba.typeof(compiled()), widened, {})

        return signature

    @lower_builtin(function, types.VarArg(types.Any))
    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return context.get_function(numba.typeof(compiled()), signature)(builder, arguments)

    return function


def _widened(kind: Any) -> Any:
    if isinstance(kind, types.Float):
        return types.float64
    if isinstance(kind, types.Integer) and kind != types.uint64:
        return types.int64
    if isinstance(kind, types.Tuple | types.UniTuple):
        return types.Tuple([_widened(item) for item in kind])
    return types.unliteral(kind)


class Kernel:
    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self._compiled: Any = None
        self._signature_count = 0

    @functools.cached_property
    def cache(self) -> KernelCache:
        return KernelCache(self.function)

    @property
    def is_compiled(self) -> bool:
        """Whether its machine code is in memory or on disk."""
        return self._compiled is not None or self.cache.is_intact()

    def __call__(self, *arguments: Any) -> Any:
        if self._compiled is None:
            with _loading:
                self._compiled = self._compiled or self._load(arguments)
        result = self._compiled(*arguments)
        if len(self._compiled.overloads) > self._signature_count:  # Numba has cached another.
            self._signature_count = len(self._compiled.overloads)
            self.cache.seal()
        return result

    def _load(self, arguments: tuple[Any, ...]) -> Any:
        with self.cache.opened() as (folder, is_intact):
            if not (folder and is_intact):
                announce_compiling(is_kept=bool(folder))
            # Numba reads this as it decorates. The process may have other code that it caches.
            usual_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, folder
            try:
                compiled = numba.njit(self.function, cache=bool(folder), nogil=True, **_OPTIONS)
            finally:
                numba.config.CACHE_DIR = usual_folder
            _compile(compiled, tuple(map(numba.typeof, arguments)))
            if compiled.stats.cache_misses:
                self.cache.seal()
        self._signature_count = 1
        return compiled


def _compile(dispatcher: Any, signature: tuple[Any, ...]) -> None:
    try:
        dispatcher.compile(signature)
    except OSError:  # The disk is full. Numba has the code in memory all the same.
        dispatcher.compile(signature)


# Python's stack comes in blocks of 16 kB, each mapped and unmapped as calls cross its edge.
# Compiling is deep, and would spend a fifth of its time on that. A large frame gets a large block.
_compile.__code__ = _compile.__code__.replace(co_stacksize=1 << 16)


@functools.cache
def announce_compiling(*, is_kept: bool) -> None:
    how_often = (
        "once for each feature"
        if is_kept
        else "in every run until FWRENDER_CACHE is a writable folder"
    )
    log.info("Compiling kernels for this processor. This happens %s.", how_often)

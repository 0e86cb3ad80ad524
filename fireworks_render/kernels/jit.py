"""The decorators for compiled code.

A *kernel* is a compiled function that Python calls, and a *helper* is a function that kernels call.
Kernels release the GIL, and they allocate nothing: the caller owns every array. They never use
fastmath, which would make pixels depend on the CPU.
"""

from __future__ import annotations

import functools
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba import types
from numba.core import event
from numba.extending import lower_builtin, type_callable

from fireworks_render.errors import log
from fireworks_render.kernels.cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])

# Numba documents only the first of these options. The others change no pixel, but without them
# drawing takes about a third longer, and compiling takes over 50% longer.
OPTIONS = {
    "error_model": "numpy",  # Division by zero gives infinity, so that it needs no check.
    "_nrt": False,  # Without Numba's runtime, arrays need no reference counting.
    "no_cfunc_wrapper": True,  # No C code calls a kernel, so that entry point is not compiled.
    "no_rewrites": True,  # Numba's rewrite passes optimise array expressions, which we never use.
}
KERNEL_OPTIONS = OPTIONS | {"nogil": True}
# Python calls the plain function, so a helper needs no compiled entry point for Python.
HELPER_OPTIONS = OPTIONS | {"forceinline": True, "no_cpython_wrapper": True}

_loading = threading.Lock()


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, on first use, and keep the machine code on disk."""
    return cast(Function, Kernel(function))


def helper(function: Function) -> Function:
    """Let kernels call a function, which is inlined into them. Python can still call it.

    Unlike Numba's `register_jitable`, this widens single numbers to 64 bits. A helper is then
    compiled once, and not again for each literal and each width that it is given.
    """

    @functools.cache
    def compiled() -> Any:
        return numba.njit(function, **HELPER_OPTIONS)

    @type_callable(function)
    def infer_types(context: Any) -> Any:
        @functools.wraps(function)
        def signature_for(*argument_types: Any) -> Any:
            widened = tuple(map(_widened, argument_types))
            return context.resolve_function_type(numba.typeof(compiled()), widened, {})

        return signature_for

    @lower_builtin(function, types.VarArg(types.Any))
    def emit_call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return context.get_function(numba.typeof(compiled()), signature)(builder, arguments)

    return function


def _widened(numba_type: Any) -> Any:
    if isinstance(numba_type, types.Float):
        return types.float64
    if isinstance(numba_type, types.Integer) and numba_type != types.uint64:  # Keys stay unsigned.
        return types.int64
    if isinstance(numba_type, types.Tuple | types.UniTuple):
        return types.Tuple([_widened(item) for item in numba_type])
    return types.unliteral(numba_type)


class Kernel:
    """A function that is loaded from the cache, or compiled, when it is first called."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self._compiled: Any = None
        # Numba compiles a version for each set of argument types. This is the number of versions
        # that existed when the cache's checksum was last written.
        self._sealed_versions = 0

    @functools.cached_property
    def cache(self) -> KernelCache:
        return KernelCache(self.function)

    @property
    def is_compiled(self) -> bool:
        """Whether the kernel's machine code is in memory or on disk."""
        return self._compiled is not None or self.cache.is_intact()

    def __call__(self, *arguments: Any) -> Any:
        if self._compiled is None:
            with _loading:
                if self._compiled is None:
                    self._compiled = self._load(arguments)
        result = self._compiled(*arguments)
        if len(self._compiled.overloads) > self._sealed_versions:
            self._sealed_versions = len(self._compiled.overloads)
            self.cache.seal()
        return result

    def _load(self, arguments: tuple[Any, ...]) -> Any:
        argument_types = tuple(map(numba.typeof, arguments))
        with self.cache.opened() as folder:
            is_cached = folder is not None
            with _numba_caching_in(folder):
                compiled = numba.njit(self.function, cache=is_cached, **KERNEL_OPTIONS)
            with event.install_listener("numba:compile", _Announcer(is_cached)):
                _compile(compiled, argument_types)
            if compiled.stats.cache_misses:
                self.cache.seal()
        self._sealed_versions = 1
        return compiled


@contextmanager
def _numba_caching_in(folder: Path | None) -> Iterator[None]:
    """Set Numba's cache folder while a function is decorated, and then restore the old value."""
    usual_folder = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(folder or "")
    try:
        yield
    finally:
        numba.config.CACHE_DIR = usual_folder


def _compile(compiled: Any, argument_types: tuple[Any, ...]) -> None:
    try:
        compiled.compile(argument_types)
    except OSError:
        # Numba keeps the machine code in memory before it saves it, so a full disk does no harm.
        if argument_types not in compiled.signatures:
            raise


class _Announcer(event.Listener):  # type: ignore[misc]
    """Tells the user whenever Numba starts to compile instead of loading from the cache."""

    def __init__(self, is_cached: bool) -> None:
        self._is_cached = is_cached

    def on_start(self, compiling: Any) -> None:
        announce_compiling(is_cached=self._is_cached)

    def on_end(self, compiling: Any) -> None:
        pass


@functools.cache  # The message is given only once.
def announce_compiling(*, is_cached: bool) -> None:
    how_often = "only the first time that you use a feature"
    if not is_cached:
        how_often = "in every run until FWRENDER_CACHE is a writable folder"
    log.info("Compiling the drawing code for this computer. This happens %s.", how_often)

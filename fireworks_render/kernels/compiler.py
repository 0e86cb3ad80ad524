"""Numba's compiler, with its repeated work taken out.

A fresh CI machine compiles on every run, so this time is part of the product's speed. Left alone,
Numba optimises each helper three times and turns it into machine code that nothing calls, then
does so again for every function above it. Here helpers stay unoptimised LLVM, and each kernel is
optimised once, whole. Passes that no kernel needs are left out, and typing has a memory.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

import llvmlite.binding as llvm
from numba import types
from numba.core import compiler, typed_passes, untyped_passes
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_machinery import PassManager, register_pass
from numba.core.imputils import lower_builtin
from numba.core.lowering import Lower
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global

STACK_SLOTS = 1 << 16  # Blocks are powers of two, so about as many again are left free.


class _Library(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self.codegen._data_layout


class _HelperLibrary(_Library):
    """Code that is only ever linked into kernels."""

    def finalize(self) -> None:
        self._finalized = True


class _KernelLibrary(_Library):
    def add_linking_library(self, library: Any) -> None:
        if library not in self._linking_libraries:
            super().add_linking_library(library)
            for inner in library._linking_libraries if isinstance(library, _HelperLibrary) else ():
                self.add_linking_library(inner)

    def _optimize_final_module(self) -> None:
        # Kernels state their own vectors; see `lanes`.
        tuning = llvm.create_pipeline_tuning_options(speed_level=2)
        tuning.loop_vectorization = tuning.slp_vectorization = tuning.loop_interleaving = False
        tuning.loop_unrolling = False
        builder = llvm.create_pass_builder(self.codegen._tm, tuning)
        builder.getModulePassManager().run(self._final_module, builder)


class _Typing:
    """Numba's typing context, with a memory. Numba asks about every `+` several times over."""

    def __init__(self, context: Any) -> None:
        self._context = context
        self._signatures: dict[tuple[Any, ...], Any] = {}

    def __getattr__(self, name: str) -> Any:
        return getattr(self._context, name)

    def resolve_function_type(self, function: Any, args: Any, keywords: Any) -> Any:
        call = (function, *args, *dict(keywords).items())
        if self._signatures.get(call) is None:
            self._signatures[call] = self._context.resolve_function_type(function, args, keywords)
        return self._signatures[call]


_typing = functools.cache(_Typing)


class _Lower(Lower):  # type: ignore[misc]
    def lower_binop(self, result_type: Any, expression: Any, operator: Any) -> Any:
        """As Numba does it, but with the memory."""
        typing, signature = _typing(self.context.typing_context), self.fndesc.calltypes[expression]
        function = typing.resolve_value_type(operator)
        exact = typing.resolve_function_type(function, signature.args, {})
        operands = map(self._cast_var, (expression.lhs, expression.rhs), signature.args)
        result = self.context.get_function(function, exact)(self.builder, tuple(operands))
        return self.context.cast(self.builder, result, signature.return_type, result_type)


@register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(typed_passes.NativeLowering):  # type: ignore[misc]
    _name, lowering_class = "fwrender_lowering", _Lower


class _PlainCompiler(compiler.CompilerBase):  # type: ignore[misc]
    """Only the passes that plain functions need: no closures, `with`, `raise` or array algebra."""

    def define_pipelines(self) -> list[Any]:
        self.state.typingctx = _typing(self.state.typingctx)
        passes = PassManager("plain")
        for step in (
            untyped_passes.TranslateByteCode,
            untyped_passes.FixupArgs,
            untyped_passes.IRProcessing,
            untyped_passes.ReconstructSSA,
            typed_passes.NopythonTypeInference,
            typed_passes.PreLowerStripPhis,
            typed_passes.AnnotateTypes,
            _Lowering,
            typed_passes.NoPythonBackend,
        ):
            passes.add_pass(step)
        passes.finalize()
        return [passes]


class KernelCompiler(_PlainCompiler):
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        self.state.library = _KernelLibrary(self.state.targetctx.codegen(), function.__name__)
        self.state.library.enable_object_caching()
        return _with_deep_stack(super().compile_extra, function)


def _with_deep_stack(function: Callable[[Any], Any], argument: Any) -> Any:
    """Make a call from a frame so large that Python takes a large block for its stack.

    The usual blocks are 16 kB, and each is mapped and unmapped as calls cross its edge. Compiling
    is deep, and would do that a hundred thousand times.
    """

    def call() -> Any:
        return function(argument)

    call.__code__ = call.__code__.replace(co_stacksize=STACK_SLOTS)
    return call()


def register_helper(function: Callable[..., Any], options: dict[str, Any]) -> None:
    """Teach Numba to type and to call a function."""
    compiled: dict[tuple[Any, ...], Any] = {}

    class Template(AbstractTemplate):  # type: ignore[misc]
        key = staticmethod(function)

        def generic(self, argument_types: tuple[Any, ...], keywords: Any) -> Any:
            widened = tuple(map(_widened, argument_types))
            if widened not in compiled:
                compiled[widened] = _compile_helper(function, widened, options)
            return compiled[widened].signature

    infer_global(function, types.Function(Template))

    @lower_builtin(function, types.VarArg(types.Any))
    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        result = compiled[signature.args]
        context.add_linking_libs([result.library])
        return context.call_internal_no_propagate(builder, result.fndesc, signature, arguments)[1]


def _widened(argument: Any) -> Any:
    """One type for each kind of number, so that a helper is compiled once and not for each."""
    if isinstance(argument, types.Float):
        return types.float64
    if isinstance(argument, types.Integer) and argument != types.uint64:
        return types.int64
    if isinstance(argument, types.Tuple | types.UniTuple):
        return types.Tuple([_widened(item) for item in argument])
    return types.unliteral(argument)


def _compile_helper(
    function: Callable[..., Any], argument_types: tuple[Any, ...], options: dict[str, Any]
) -> Any:
    flags = compiler.Flags()
    only_inlined = {"nopython": True, "no_cpython_wrapper": True, "forceinline": True}
    cpu_target.options.parse_as_flags(flags, options | only_inlined)
    flags.no_compile = flags.no_rewrites = True
    typing, target = cpu_target.typing_context, cpu_target.target_context
    library = _HelperLibrary(target.codegen(), function.__name__)
    return compiler.compile_extra(
        typing, target, function, argument_types, None, flags, {}, library, _PlainCompiler
    )

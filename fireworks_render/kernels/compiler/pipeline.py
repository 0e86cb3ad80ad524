"""Numba's compiler, with its repeated work taken out.

A fresh CI machine compiles on every run, so this time is part of the product's speed. Passes that
no kernel needs are left out, typing has a memory, and optimising is left to `linking`.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

from numba import types
from numba.core import compiler, typed_passes, untyped_passes
from numba.core.compiler_machinery import PassManager, register_pass
from numba.core.imputils import lower_builtin
from numba.core.lowering import Lower
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global

from fireworks_render.kernels.compiler.linking import Part

_OPTIONS = {
    "nopython": True,
    "forceinline": True,
    "error_model": "numpy",
    "_nrt": False,
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
}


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

    def lower_getitem(self, result: Any, expression: Any, *operands: Any) -> Any:
        value, index, signature = operands
        return super().lower_getitem(
            result, expression, value, index, self._unsigned(index, signature)
        )

    def lower_setitem(self, target: Any, index: Any, value: Any, signature: Any) -> Any:
        return super().lower_setitem(target, index, value, self._unsigned(index, signature))

    def _unsigned(self, index: Any, signature: Any) -> Any:
        """An array's indices never count from its end, so the test for that is left out."""
        array, given, *rest = signature.args
        kinds = tuple(given) if isinstance(given, types.BaseTuple) else (given,)
        if not (
            isinstance(array, types.Array) and all(isinstance(k, types.Integer) for k in kinds)
        ):
            return signature
        if getattr(self.typeof(index.name), "literal_value", 0) < 0:
            raise TypeError("a kernel cannot use a negative index")
        unsigned = types.UniTuple(types.uintp, len(kinds)) if given not in kinds else types.uintp
        return signature.replace(args=(array, unsigned, *rest))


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


@functools.cache
def compile_function(function: Callable[..., Any], argument_types: tuple[Any, ...]) -> Any:
    """Numba's result for a function, as unoptimised LLVM."""
    flags = compiler.Flags()
    cpu_target.options.parse_as_flags(flags, _OPTIONS)
    flags.no_compile = flags.no_rewrites = True
    typing, target = cpu_target.typing_context, cpu_target.target_context
    library = Part(target.codegen(), function.__name__)
    return compiler.compile_extra(
        typing, target, function, argument_types, None, flags, {}, library, _PlainCompiler
    )


@functools.cache
def register_helper(function: Callable[..., Any]) -> None:
    """Teach Numba to type and to call a function."""

    class Template(AbstractTemplate):  # type: ignore[misc]
        key = staticmethod(function)

        def generic(self, argument_types: tuple[Any, ...], keywords: Any) -> Any:
            return compile_function(function, tuple(map(_widened, argument_types))).signature

    infer_global(function, types.Function(Template))

    @lower_builtin(function, types.VarArg(types.Any))
    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        result = compile_function(function, signature.args)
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

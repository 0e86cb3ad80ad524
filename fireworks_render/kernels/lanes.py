"""Sixteen numbers, or sixteen truths, as one Numba value.

Loops here are short and ragged, which LLVM's loop vectoriser handles badly and slowly. With
`Lanes`, a kernel states the vector itself and reads like scalar code: operators, `abs`,
`math.floor` and `math.sqrt` work, and a number stands for sixteen copies of itself. A comparison
gives a `Mask`. It is true if any lane is, and iterating over it gives the numbers of those lanes.

As in NumPy, a result is as wide as the widest lanes that went into it, and a single number never
widens them. Every operation is exact IEEE arithmetic, so the result is the same whether the CPU
has 512-bit registers or none.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from fireworks_render.kernels import lane_types
from fireworks_render.kernels.lane_types import (
    BITS,
    FLOATS,
    MASK,
    LanesType,
    common_lanes,
    compare,
    element_of,
    has_lanes,
)

WIDTH = lane_types.WIDTH

# For annotations: these types exist only in compiled code.
Lanes = Any
Mask = Any
Numbers = Any  # One number, or lanes of them.


def _operation(result: Any, operands: tuple[Any, ...], emit: Callable[..., Any]) -> tuple[Any, Any]:
    """An intrinsic's signature and code. `emit` takes LLVM's builder and the operands."""
    return result(*operands), lambda context, builder, signature, args: emit(builder, *args)


def _conversion(element: Any) -> Any:
    @intrinsic
    def convert(typing: Any, value: Any) -> Any:
        result = LanesType(element) if isinstance(value, LanesType) else element

        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return context.cast(builder, args[0], signature.args[0], result)

        return result(value), emit

    return convert


# Each takes one number or lanes. Fractions are dropped.
as_single, as_double = _conversion(types.float32), _conversion(types.float64)
as_index, as_unsigned = _conversion(types.int32), _conversion(types.uint64)


def _choice(relation: str) -> Any:
    @intrinsic
    def choose(typing: Any, first: Any, second: Any) -> Any:
        if has_lanes(first, second):
            kind = common_lanes(first, second)
        else:
            kind = typing.unify_types(element_of(first), element_of(second))

        def emit(builder: Any, *values: Any) -> Any:
            return builder.select(compare(builder, kind, relation, *values), *values)

        return _operation(kind, (kind, kind), emit)

    return choose


# `min` and `max`, for numbers and for lanes. Where the first is NaN, they give the second.
least, most = _choice("<"), _choice(">")


@intrinsic
def where(typing: Any, mask: Any, if_true: Any, if_false: Any) -> Any:
    kind = common_lanes(mask, if_true, if_false)
    return _operation(kind, (MASK, kind, kind), ir.IRBuilder.select)


@intrinsic
def splat(typing: Any, number: Any) -> Any:
    """A float32 in every lane."""
    return _operation(FLOATS, (FLOATS,), lambda builder, lanes: lanes)


@intrinsic
def ramp(typing: Any) -> Any:
    """0, 1, ... 15."""
    numbers = ir.VectorType(lane_types.INDEX, WIDTH)(list(range(WIDTH)))
    return _operation(LanesType(types.int32), (), lambda builder: numbers)


@intrinsic
def pick(typing: Any, lanes: Any, lane: Any) -> Any:
    """The number in one lane."""
    return _operation(lanes.element, (lanes, types.intp), ir.IRBuilder.extract_element)


@intrinsic
def to_bits(typing: Any, mask: Any) -> Any:
    """A mask as a number, in which lane 0 is the lowest bit."""
    return _operation(types.uint16, (MASK,), lambda builder, truths: builder.bitcast(truths, BITS))


@intrinsic
def from_bits(typing: Any, bits: Any) -> Any:
    truths = ir.VectorType(ir.IntType(1), WIDTH)
    return _operation(MASK, (types.uint16,), lambda builder, word: builder.bitcast(word, truths))


@intrinsic
def count_of(typing: Any, mask: Any) -> Any:
    """How many lanes are true."""

    def emit(builder: Any, truths: Any) -> Any:
        return builder.ctpop(builder.bitcast(truths, BITS))

    return _operation(types.uint16, (MASK,), emit)

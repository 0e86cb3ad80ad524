"""The LLVM for the primitives that `kernels/lanes.py` declares."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types

from fireworks_render.kernels import lanes
from fireworks_render.kernels.compiler.lane_types import (
    BITS,
    FLOATS,
    MASK,
    WORDS,
    LanesType,
    call_llvm,
    common_lanes,
    compare,
    element_of,
    has_lanes,
    implements,
)
from fireworks_render.kernels.lanes import WIDTH


def _operation(result: Any, operands: tuple[Any, ...], emit: Callable[..., Any]) -> tuple[Any, Any]:
    """An intrinsic's signature and code. `emit` takes LLVM's builder and the operands."""
    return result(*operands), lambda context, builder, signature, args: emit(builder, *args)


def _conversion(element: Any) -> Any:
    def convert(typing: Any, value: Any) -> Any:
        result = LanesType(element) if isinstance(value, LanesType) else element

        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return context.cast(builder, args[0], signature.args[0], result)

        return result(value), emit

    return convert


implements(lanes.as_single)(_conversion(types.float32))
implements(lanes.as_double)(_conversion(types.float64))
implements(lanes.as_index)(_conversion(types.int32))
implements(lanes.as_short)(_conversion(types.int16))
implements(lanes.as_unsigned)(_conversion(types.uint64))


def _choice(relation: str) -> Any:
    def choose(typing: Any, first: Any, second: Any) -> Any:
        if has_lanes(first, second):
            kind = common_lanes(first, second)
        else:
            kind = typing.unify_types(element_of(first), element_of(second))

        def emit(builder: Any, left: Any, right: Any) -> Any:
            if kind == FLOATS and not isinstance(second, LanesType):
                # Seeing a zero, LLVM would use two instructions on AVX2 where one will do.
                right = call_llvm(builder, "arithmetic.fence", right)
            return builder.select(compare(builder, kind, relation, left, right), left, right)

        return _operation(kind, (kind, kind), emit)

    return choose


implements(lanes.least)(_choice("<"))
implements(lanes.most)(_choice(">"))


@implements(lanes.high_product)
def _high_product(typing: Any, first: Any, second: Any) -> Any:
    shorts = LanesType(types.int16)

    def emit(builder: Any, left: Any, right: Any) -> Any:
        product = builder.mul(builder.sext(left, WORDS), builder.sext(right, WORDS))
        return builder.trunc(builder.lshr(product, WORDS([16] * WIDTH)), left.type)

    return _operation(shorts, (shorts, shorts), emit)


@implements(lanes.where)
def _where(typing: Any, mask: Any, if_true: Any, if_false: Any) -> Any:
    kind = common_lanes(mask, if_true, if_false)
    return _operation(kind, (MASK, kind, kind), ir.IRBuilder.select)


@implements(lanes.splat)
def _splat(typing: Any, number: Any) -> Any:
    return _operation(FLOATS, (FLOATS,), lambda builder, repeated: repeated)


@implements(lanes.ramp)
def _ramp(typing: Any) -> Any:
    numbers = WORDS(list(range(WIDTH)))
    return _operation(LanesType(types.int32), (), lambda builder: numbers)


@implements(lanes.pick)
def _pick(typing: Any, values: Any, lane: Any) -> Any:
    return _operation(values.element, (values, types.intp), ir.IRBuilder.extract_element)


@implements(lanes.to_bits)
def _to_bits(typing: Any, mask: Any) -> Any:
    return _operation(types.uint16, (MASK,), lambda builder, truths: builder.bitcast(truths, BITS))


@implements(lanes.from_bits)
def _from_bits(typing: Any, bits: Any) -> Any:
    def emit(builder: Any, words: Any) -> Any:
        # Without AVX-512, a plain cast would be done bit by bit.
        ones = WORDS([1 << lane for lane in range(WIDTH)])
        return builder.icmp_unsigned("==", builder.and_(words, ones), ones)

    return _operation(MASK, (LanesType(types.int32),), emit)


@implements(lanes.ones_in)
def _ones_in(typing: Any, bits: Any) -> Any:
    truths = ir.VectorType(ir.IntType(1), WIDTH)
    return _operation(MASK, (types.uint16,), lambda builder, word: builder.bitcast(word, truths))


@implements(lanes.count_of)
def _count_of(typing: Any, mask: Any) -> Any:
    def emit(builder: Any, truths: Any) -> Any:
        return builder.ctpop(builder.bitcast(truths, BITS))

    return _operation(types.uint16, (MASK,), emit)

"""Sixteen float32 values as one Numba value.

Pixel loops here are short and ragged, which LLVM's loop vectoriser handles badly and slowly. With
`Lanes`, a kernel states the vector itself and reads like scalar code: `+ - * /` work, and a number
stands for sixteen copies of itself. Every operation is exact IEEE arithmetic, so the result is the
same whether the CPU has 512-bit registers or none. Indices are not checked.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typeconv import Conversion
from numba.extending import (
    intrinsic,
    lower_builtin,
    lower_cast,
    models,
    register_model,
    type_callable,
)

WIDTH = 16

Lanes = Any  # For annotations: the type exists only in compiled code.

_INT = ir.IntType(32)
_FLOATS = ir.VectorType(ir.FloatType(), WIDTH)
_INTS = ir.VectorType(_INT, WIDTH)
_BYTES = ir.VectorType(ir.IntType(8), WIDTH)


class _LanesType(types.Type):  # type: ignore[misc]
    def can_convert_from(self, typing_context: Any, other: Any) -> Any:
        return Conversion.safe if isinstance(other, types.Number) else None


_lanes = _LanesType("lanes")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _FLOATS)


def _shuffle(builder: Any, vector: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_INT, len(order))(order))


@lower_cast(types.Number, _LanesType)
def _repeat_number(context: Any, builder: Any, from_type: Any, to_type: Any, value: Any) -> Any:
    number = context.cast(builder, value, from_type, types.float32)
    return _shuffle(builder, builder.insert_element(_FLOATS(None), number, _INT(0)), [0] * WIDTH)


def _define_operator(function: Callable[[Any, Any], Any], instruction: str) -> None:
    def typer(left: Any, right: Any) -> Any:
        return _lanes(_lanes, _lanes) if _lanes in (left, right) else None

    type_callable(function)(lambda context: typer)
    lower_builtin(function, _LanesType, _LanesType)(
        lambda context, builder, signature, args: getattr(builder, instruction)(*args)
    )


for _plain, _in_place, _instruction in (
    (operator.add, operator.iadd, "fadd"),
    (operator.sub, operator.isub, "fsub"),
    (operator.mul, operator.imul, "fmul"),
    (operator.truediv, operator.itruediv, "fdiv"),
):
    _define_operator(_plain, _instruction)
    _define_operator(_in_place, _instruction)


def _pure(result: Any, arity: int, emit: Callable[..., Any]) -> tuple[Any, Any]:
    """The signature and code of a function whose arguments are all lanes."""
    return result(*[_lanes] * arity), lambda context, builder, signature, args: emit(builder, *args)


def _llvm(builder: Any, name: str, vector: Any) -> Any:
    function_type = ir.FunctionType(_FLOATS, [_FLOATS])
    function = cgutils.get_or_insert_function(builder.module, function_type, f"llvm.{name}.v16f32")
    return builder.call(function, [vector])


def _address(context: Any, builder: Any, signature: Any, args: Any, pointee: Any) -> Any:
    """A pointer to `array[index]`, the first two arguments; the index is a tuple."""
    array_type, index_type = signature.args[:2]
    array = context.make_array(array_type)(context, builder, args[0])
    indices = [
        context.cast(builder, value, value_type, types.intp)
        for value, value_type in zip(
            cgutils.unpack_tuple(builder, args[1]), index_type, strict=True
        )
    ]
    pointer = cgutils.get_item_pointer(context, builder, array_type, array, indices)
    return builder.bitcast(pointer, pointee.as_pointer())


@intrinsic
def splat(typing: Any, number: Any) -> Any:
    """A number in every lane."""
    return _pure(_lanes, 1, lambda builder, vector: vector)


@intrinsic
def ramp(typing: Any) -> Any:
    """0, 1, ... 15."""
    return _pure(_lanes, 0, lambda builder: _FLOATS([float(lane) for lane in range(WIDTH)]))


@intrinsic
def square_ramps(typing: Any) -> Any:
    """The column and the row of each lane, with the lanes laid out as a square of 4 x 4."""
    pair = types.UniTuple(_lanes, 2)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        rows, columns = zip(*(divmod(float(lane), 4) for lane in range(WIDTH)), strict=True)
        return context.make_tuple(builder, pair, [_FLOATS(list(columns)), _FLOATS(list(rows))])

    return pair(), emit


@intrinsic
def transpose_quads(typing: Any, first: Any, second: Any, third: Any, fourth: Any) -> Any:
    """Four vectors, of which the nth is made of the nth four lanes of each of those given."""
    four = types.UniTuple(_lanes, 4)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        def quads(left: Any, right: Any, picks: tuple[int, ...]) -> Any:
            order = [4 * pick + lane for pick in picks for lane in range(4)]
            return builder.shuffle_vector(left, right, _INTS(order))

        vectors = []
        for half in ((0, 1, 4, 5), (2, 3, 6, 7)):
            upper, lower = quads(args[0], args[1], half), quads(args[2], args[3], half)
            vectors += [quads(upper, lower, (0, 2, 4, 6)), quads(upper, lower, (1, 3, 5, 7))]
        return context.make_tuple(builder, four, vectors)

    return four(*[_lanes] * 4), emit


@intrinsic
def sqrt(typing: Any, value: Any) -> Any:
    return _pure(_lanes, 1, lambda builder, vector: _llvm(builder, "sqrt", vector))


@intrinsic
def magnitude(typing: Any, value: Any) -> Any:
    return _pure(_lanes, 1, lambda builder, vector: _llvm(builder, "fabs", vector))


@intrinsic
def whole(typing: Any, value: Any) -> Any:
    """The part before the point."""
    return _pure(_lanes, 1, lambda builder, x: builder.sitofp(builder.fptosi(x, _INTS), _FLOATS))


@intrinsic
def most(typing: Any, first: Any, second: Any) -> Any:
    return _pure(_lanes, 2, lambda b, x, y: b.select(b.fcmp_ordered(">", x, y), x, y))


@intrinsic
def least(typing: Any, first: Any, second: Any) -> Any:
    return _pure(_lanes, 2, lambda b, x, y: b.select(b.fcmp_ordered("<", x, y), x, y))


@intrinsic
def flush(typing: Any, value: Any, threshold: Any) -> Any:
    """Zero the lanes that are not above the threshold."""
    return _pure(_lanes, 2, lambda b, x, y: b.select(b.fcmp_ordered(">", x, y), x, _FLOATS(None)))


@intrinsic
def any_positive(typing: Any, value: Any) -> Any:
    def emit(builder: Any, vector: Any) -> Any:
        bits = builder.bitcast(builder.fcmp_ordered(">", vector, _FLOATS(None)), ir.IntType(WIDTH))
        return builder.icmp_unsigned("!=", bits, bits.type(0))

    return _pure(types.boolean, 1, emit)


@intrinsic
def pair_sums(typing: Any, value: Any) -> Any:
    """The sums of neighbouring lanes, in lanes 0 to 7."""
    evens = [2 * lane % WIDTH for lane in range(WIDTH)]
    odds = [lane + 1 for lane in evens]
    return _pure(_lanes, 1, lambda b, x: b.fadd(_shuffle(b, x, evens), _shuffle(b, x, odds)))


@intrinsic
def load(typing: Any, array: Any, index: Any) -> Any:
    """Sixteen float32 or uint8 elements, from `array[index]` on."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        stored = _BYTES if array.dtype == types.uint8 else _FLOATS
        vector = builder.load(_address(context, builder, signature, args, stored), align=1)
        return builder.uitofp(vector, _FLOATS) if stored is _BYTES else vector

    return _lanes(array, index), emit


@intrinsic
def splat_at(typing: Any, array: Any, index: Any) -> Any:
    """One float32 element in every lane."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        number = builder.load(_address(context, builder, signature, args, _FLOATS.element))
        return context.cast(builder, number, types.float32, _lanes)

    return _lanes(array, index), emit


@intrinsic
def gather(typing: Any, array: Any, index: Any, offsets: Any) -> Any:
    """The uint8 elements that lie `offsets` past `array[index]`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        base = _address(context, builder, signature, args, _BYTES.element)
        steps, vector = builder.fptosi(args[2], _INTS), _BYTES(None)
        for lane in map(_INT, range(WIDTH)):
            byte = builder.load(builder.gep(base, [builder.extract_element(steps, lane)]))
            vector = builder.insert_element(vector, byte, lane)
        return builder.uitofp(vector, _FLOATS)

    return _lanes(array, index, _lanes), emit


@intrinsic
def store(typing: Any, array: Any, index: Any, value: Any) -> Any:
    """Set sixteen float32 elements, from `array[index]` on."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, signature, args, _FLOATS), align=1)

    return types.void(array, index, _lanes), emit


@intrinsic
def add_pair(typing: Any, array: Any, index: Any, values: Any) -> Any:
    """Add two float32 values to `array[index]` and the element after it."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        first = _address(context, builder, signature, args, _FLOATS.element)
        for offset, value in enumerate(cgutils.unpack_tuple(builder, args[2])):
            pointer = builder.gep(first, [_INT(offset)])
            builder.store(builder.fadd(builder.load(pointer), value), pointer)

    return types.void(array, index, types.UniTuple(types.float32, 2)), emit


@intrinsic
def prefetch(typing: Any, array: Any, index: Any) -> Any:
    """Start bringing `array[index]` into the cache."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        pointer = _address(context, builder, signature, args, _BYTES.element)
        function_type = ir.FunctionType(ir.VoidType(), [pointer.type, _INT, _INT, _INT])
        function = cgutils.get_or_insert_function(builder.module, function_type, "llvm.prefetch.p0")
        to_read, to_keep, as_data = _INT(0), _INT(2), _INT(1)
        builder.call(function, [pointer, to_read, to_keep, as_data])

    return types.void(array, index), emit


def _store_first(builder: Any, vector: Any, pointer: Any, count: Any) -> None:
    """Store the first `count` elements: all of them, except at the right edge of a picture."""
    is_whole = builder.icmp_signed(">=", count, count.type(vector.type.count))
    with builder.if_else(is_whole, likely=True) as (whole_vector, part):
        with whole_vector:
            builder.store(vector, builder.bitcast(pointer, vector.type.as_pointer()), align=1)
        with part:
            copy = cgutils.alloca_once_value(builder, vector)
            cgutils.raw_memcpy(builder, pointer, copy, count, vector.type.element.width // 8)


def _byte_store(lanes_used: int) -> Any:
    @intrinsic
    def store_bytes(typing: Any, array: Any, index: Any, value: Any, room: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
            levels = builder.trunc(builder.fptosi(args[2], _INTS), _BYTES)
            pointer = _address(context, builder, signature, args, _BYTES.element)
            _store_first(builder, _shuffle(builder, levels, [*range(lanes_used)]), pointer, args[3])

        return types.void(array, index, _lanes, types.intp), emit

    return store_bytes


# (array, index, value, room): round levels down to bytes and store at most `room` of them.
store_bytes = _byte_store(WIDTH)
store_half_bytes = _byte_store(WIDTH // 2)


@intrinsic
def store_rgba(typing: Any, array: Any, index: Any, channels: Any, room: Any) -> Any:
    """Round four channels down to bytes and store at most `room` interleaved pixels."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        pixels = _INTS(None)
        for byte, channel in enumerate(cgutils.unpack_tuple(builder, args[2])):
            shifted = builder.shl(builder.fptosi(channel, _INTS), _INTS([8 * byte] * WIDTH))
            pixels = builder.or_(pixels, shifted)
        _store_first(builder, pixels, _address(context, builder, signature, args, _INT), args[3])

    return types.void(array, index, channels, types.intp), emit

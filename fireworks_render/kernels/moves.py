"""Moving lanes between arrays, and within themselves. Indices are tuples, and are not checked."""

from __future__ import annotations

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from fireworks_render.kernels.lanes import FLOATS, INDEX, WIDTH, LanesType, shuffle

_FLOATS = ir.VectorType(ir.FloatType(), WIDTH)
_INTS = ir.VectorType(INDEX, WIDTH)
_BYTES = ir.VectorType(ir.IntType(8), WIDTH)


@intrinsic
def transpose_quads(typing: Any, first: Any, second: Any, third: Any, fourth: Any) -> Any:
    """Four vectors, of which the nth is made of the nth four lanes of each of those given."""
    four = types.UniTuple(FLOATS, 4)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        def quads(left: Any, right: Any, picks: tuple[int, ...]) -> Any:
            order = [4 * pick + lane for pick in picks for lane in range(4)]
            return shuffle(builder, left, right, order)

        vectors = []
        for half in ((0, 1, 4, 5), (2, 3, 6, 7)):
            upper, lower = quads(args[0], args[1], half), quads(args[2], args[3], half)
            vectors += [quads(upper, lower, (0, 2, 4, 6)), quads(upper, lower, (1, 3, 5, 7))]
        return context.make_tuple(builder, four, vectors)

    return four(*[FLOATS] * 4), emit


@intrinsic
def pair_sums(typing: Any, first: Any, second: Any) -> Any:
    """The sums of neighbouring lanes: those of the first in lanes 0 to 7, then the second's."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        evens, odds = (
            shuffle(builder, args[0], args[1], [*range(at, 2 * WIDTH, 2)]) for at in (0, 1)
        )
        return builder.fadd(evens, odds)

    return FLOATS(FLOATS, FLOATS), emit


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
def load(typing: Any, array: Any, index: Any) -> Any:
    """Sixteen float32 or uint8 elements, from `array[index]` on."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        stored = _BYTES if array.dtype == types.uint8 else _FLOATS
        vector = builder.load(_address(context, builder, signature, args, stored), align=1)
        return builder.uitofp(vector, _FLOATS) if stored is _BYTES else vector

    return FLOATS(array, index), emit


@intrinsic
def splat_at(typing: Any, array: Any, index: Any) -> Any:
    """One float32 element in every lane."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        number = builder.load(_address(context, builder, signature, args, _FLOATS.element))
        return context.cast(builder, number, types.float32, FLOATS)

    return FLOATS(array, index), emit


@intrinsic
def gather(typing: Any, array: Any, index: Any, offsets: Any) -> Any:
    """The uint8 elements that lie `offsets` past `array[index]`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        base = _address(context, builder, signature, args, _BYTES.element)
        steps, vector = args[2], _BYTES(None)
        for lane in map(INDEX, range(WIDTH)):
            byte = builder.load(builder.gep(base, [builder.extract_element(steps, lane)]))
            vector = builder.insert_element(vector, byte, lane)
        return builder.uitofp(vector, _FLOATS)

    return FLOATS(array, index, LanesType(types.int32)), emit


@intrinsic
def store(typing: Any, array: Any, index: Any, value: Any) -> Any:
    """Set sixteen float32 elements, from `array[index]` on."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, signature, args, _FLOATS), align=1)

    return types.void(array, index, FLOATS), emit


@intrinsic
def add_pair(typing: Any, array: Any, element: Any, records: Any, index: Any) -> Any:
    """Add to two float32 elements, counted through all dimensions, a pair of a record's fields.

    `index` is the record and the number of the pair.
    """
    pair = ir.VectorType(ir.FloatType(), 2)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        data = context.make_array(array)(context, builder, args[0]).data
        target = builder.bitcast(builder.gep(data, [args[1]]), pair.as_pointer())
        record, number = cgutils.unpack_tuple(builder, args[3])
        data = context.make_array(records)(context, builder, args[2]).data
        pairs = builder.bitcast(builder.gep(data, [record]), pair.as_pointer())
        added = builder.load(builder.gep(pairs, [number]), align=4)
        builder.store(builder.fadd(builder.load(target, align=4), added), target, align=4)

    return types.void(array, types.intp, records, types.UniTuple(types.intp, 2)), emit


@intrinsic
def prefetch(typing: Any, array: Any, index: Any) -> Any:
    """Start bringing `array[index]` into the cache."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        pointer = _address(context, builder, signature, args, _BYTES.element)
        function_type = ir.FunctionType(ir.VoidType(), [pointer.type, INDEX, INDEX, INDEX])
        function = cgutils.get_or_insert_function(builder.module, function_type, "llvm.prefetch.p0")
        to_read, to_keep, as_data = INDEX(0), INDEX(2), INDEX(1)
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


def _byte_store(lanes: range) -> Any:
    @intrinsic
    def store_bytes(typing: Any, array: Any, index: Any, value: Any, room: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
            levels = builder.trunc(builder.fptosi(args[2], _INTS), _BYTES)
            pointer = _address(context, builder, signature, args, _BYTES.element)
            _store_first(builder, shuffle(builder, levels, levels, [*lanes]), pointer, args[3])

        return types.void(array, index, FLOATS, types.intp), emit

    return store_bytes


# (array, index, value, room): round levels down to bytes and store at most `room` of them.
store_bytes = _byte_store(range(WIDTH))
store_first_half = _byte_store(range(WIDTH // 2))
store_second_half = _byte_store(range(WIDTH // 2, WIDTH))


@intrinsic
def store_rgba(typing: Any, array: Any, index: Any, channels: Any, room: Any) -> Any:
    """Round four channels down to bytes and store at most `room` interleaved pixels."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        pixels = _INTS(None)
        for byte, channel in enumerate(cgutils.unpack_tuple(builder, args[2])):
            shifted = builder.shl(builder.fptosi(channel, _INTS), _INTS([8 * byte] * WIDTH))
            pixels = builder.or_(pixels, shifted)
        _store_first(builder, pixels, _address(context, builder, signature, args, INDEX), args[3])

    return types.void(array, index, channels, types.intp), emit

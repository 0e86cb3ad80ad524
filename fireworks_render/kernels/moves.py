"""Moving lanes between arrays, and within themselves. Indices are tuples, and are not checked."""

from __future__ import annotations

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from fireworks_render.kernels.lane_types import FLOATS, INDEX, WIDTH, LanesType, shuffle

_FLOATS = ir.VectorType(ir.FloatType(), WIDTH)
_INTS = ir.VectorType(INDEX, WIDTH)
_BYTES = ir.VectorType(ir.IntType(8), WIDTH)


@intrinsic
def pair_sums(typing: Any, first: Any, second: Any) -> Any:
    """The sums of neighbouring lanes: those of the first in lanes 0 to 7, then the second's."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        evens, odds = (
            shuffle(builder, args[0], args[1], [*range(at, 2 * WIDTH, 2)]) for at in (0, 1)
        )
        return builder.fadd(evens, odds)

    return FLOATS(FLOATS, FLOATS), emit


@intrinsic
def row_pair_sums(typing: Any, value: Any) -> Any:
    """Of two squares' `pair_sums`, the sums of neighbouring rows, in lanes 0 to 7.

    They come as the first square's upper two, the second's, and then the lower two of each.
    """
    upper = [0, 1, 8, 9, 4, 5, 12, 13] * 2

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        rows = (shuffle(builder, args[0], args[0], [lane + at for lane in upper]) for at in (0, 2))
        return builder.fadd(*rows)

    return FLOATS(FLOATS), emit


def _address(
    context: Any, builder: Any, signature: Any, args: Any, pointee: Any, at: int = 0
) -> Any:
    """A pointer to `array[index]`, which are two arguments in a row."""
    array_type, index_type = signature.args[at : at + 2]
    array = context.make_array(array_type)(context, builder, args[at])
    indices = [
        context.cast(builder, value, value_type, types.intp)
        for value, value_type in zip(
            cgutils.unpack_tuple(builder, args[at + 1]), index_type, strict=True
        )
    ]
    pointer = cgutils.get_item_pointer(context, builder, array_type, array, indices)
    return builder.bitcast(pointer, pointee.as_pointer())


def _row_length(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """That of the array which is the first argument."""
    kind = signature.args[0]
    shape = context.make_array(kind)(context, builder, args[0]).shape
    return builder.extract_value(shape, kind.ndim - 1)


@intrinsic
def load(typing: Any, array: Any, index: Any) -> Any:
    """Sixteen float32 or uint8 elements, from `array[index]` on."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        stored = _BYTES if array.dtype == types.uint8 else _FLOATS
        vector = builder.load(_address(context, builder, signature, args, stored), align=1)
        return builder.uitofp(vector, _FLOATS) if stored is _BYTES else vector

    return FLOATS(array, index), emit


@intrinsic
def load_block(typing: Any, array: Any, index: Any) -> Any:
    """Four rows of four uint8 elements, from `array[index]` on."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointer = _address(context, builder, signature, args, _BYTES.element)
        rows, step = ir.VectorType(INDEX, 4)(None), _row_length(context, builder, signature, args)
        for row in range(4):
            word = builder.load(builder.bitcast(pointer, INDEX.as_pointer()), align=1)
            rows = builder.insert_element(rows, word, INDEX(row))
            pointer = builder.gep(pointer, [step])
        return builder.uitofp(builder.bitcast(rows, _BYTES), _FLOATS)

    return FLOATS(array, index), emit


@intrinsic
def splat_at(typing: Any, array: Any, index: Any) -> Any:
    """One float32 element in every lane."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        number = builder.load(_address(context, builder, signature, args, _FLOATS.element))
        return context.cast(builder, number, types.float32, FLOATS)

    return FLOATS(array, index), emit


@intrinsic
def quad_at(typing: Any, array: Any, index: Any) -> Any:
    """Four float32 elements, four times over."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointer = _address(context, builder, signature, args, ir.VectorType(ir.FloatType(), 4))
        quad = builder.load(pointer, align=1)
        return shuffle(builder, quad, quad, [0, 1, 2, 3] * 4)

    return FLOATS(array, index), emit


@intrinsic
def gather(typing: Any, array: Any, index: Any, offsets: Any) -> Any:
    """The four-byte words that lie `offsets` words past `array[index]`."""
    words = LanesType(types.int32)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        base, vector = _address(context, builder, signature, args, INDEX), _INTS(None)
        for lane in map(INDEX, range(WIDTH)):
            pointer = builder.gep(base, [builder.extract_element(args[2], lane)])
            vector = builder.insert_element(vector, builder.load(pointer, align=1), lane)
        return vector

    return words(array, index, words), emit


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


@intrinsic
def copy_row(typing: Any, target: Any, target_index: Any, source: Any, source_index: Any) -> Any:
    """Fill a row of bytes from the start of a row that is at least as long."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        rows = (_address(context, builder, signature, args, _BYTES.element, at) for at in (0, 2))
        cgutils.raw_memcpy(builder, *rows, _row_length(context, builder, signature, args), 1)

    return types.void(target, target_index, source, source_index), emit


def _byte_store(rows: int, columns: int) -> Any:
    @intrinsic
    def store_bytes(typing: Any, array: Any, index: Any, levels: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
            pointer = _address(context, builder, signature, args, _BYTES.element)
            step = _row_length(context, builder, signature, args)
            if levels == FLOATS:
                pixels = builder.trunc(builder.fptosi(args[2], _INTS), _BYTES)
            else:
                pixels = _INTS(None)
                for byte, channel in enumerate(cgutils.unpack_tuple(builder, args[2])):
                    shifted = builder.shl(builder.fptosi(channel, _INTS), _INTS([8 * byte] * WIDTH))
                    pixels = builder.or_(pixels, shifted)
            for first in range(0, rows * columns, columns):
                row = shuffle(builder, pixels, pixels, [*range(first, first + columns)])
                builder.store(row, builder.bitcast(pointer, row.type.as_pointer()), align=1)
                pointer = builder.gep(pointer, [step])

        return types.void(array, index, levels), emit

    return store_bytes


# (array, index, levels): round levels down to bytes, and store them as so many rows and columns of
# a 2D array. The levels are lanes, or a tuple of four to be interleaved.
store_bytes = _byte_store(1, WIDTH)
store_halves = _byte_store(2, WIDTH // 2)
store_block = _byte_store(4, 4)
store_half_block = _byte_store(4, 2)

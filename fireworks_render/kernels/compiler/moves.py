"""The LLVM for the primitives that `kernels/moves.py` declares."""

from __future__ import annotations

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from fireworks_render.kernels import moves
from fireworks_render.kernels.arrays import CACHE_LINE_BYTES
from fireworks_render.kernels.compiler.lane_types import (
    FLOATS,
    INDEX,
    WORDS,
    LanesType,
    implements,
    shuffle,
)
from fireworks_render.kernels.lanes import WIDTH

_FLOATS = ir.VectorType(ir.FloatType(), WIDTH)
_BYTES = ir.VectorType(ir.IntType(8), WIDTH)


def _added(builder: Any, first: Any, second: Any, lanes: list[int], step: int) -> Any:
    """Some lanes of two vectors, plus those that lie a step further on."""
    terms = (shuffle(builder, first, second, [lane + at for lane in lanes]) for at in (0, step))
    return builder.fadd(*terms)


@implements(moves.pair_sums)
def _pair_sums(typing: Any, first: Any, second: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _added(builder, args[0], args[1], [*range(0, 2 * WIDTH, 2)], 1)

    return FLOATS(FLOATS, FLOATS), emit


@implements(moves.square_sums)
def _square_sums(typing: Any, first: Any, second: Any) -> Any:
    by_row = [row + at for row in range(0, WIDTH, 4) for at in (0, 2, WIDTH, WIDTH + 2)]

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        rows = _added(builder, args[0], args[1], by_row, 1)
        return _added(builder, rows, rows, [0, 1, 2, 3, 8, 9, 10, 11] * 2, 4)

    return FLOATS(FLOATS, FLOATS), emit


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


@implements(moves.load)
def _load(typing: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        stored = context.get_value_type(LanesType(array.dtype))
        vector = builder.load(_address(context, builder, signature, args, stored), align=1)
        return builder.uitofp(vector, _FLOATS) if stored == _BYTES else vector

    return (FLOATS if array.dtype == types.uint8 else LanesType(array.dtype))(array, index), emit


@implements(moves.load_block)
def _load_block(typing: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointer = _address(context, builder, signature, args, _BYTES.element)
        rows, step = ir.VectorType(INDEX, 4)(None), _row_length(context, builder, signature, args)
        for row in range(4):
            word = builder.load(builder.bitcast(pointer, INDEX.as_pointer()), align=1)
            rows = builder.insert_element(rows, word, INDEX(row))
            pointer = builder.gep(pointer, [step])
        return builder.uitofp(builder.bitcast(rows, _BYTES), _FLOATS)

    return FLOATS(array, index), emit


@implements(moves.splat_at)
def _splat_at(typing: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        number = builder.load(_address(context, builder, signature, args, _FLOATS.element))
        return context.cast(builder, number, types.float32, FLOATS)

    return FLOATS(array, index), emit


@implements(moves.quad_at)
def _quad_at(typing: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointer = _address(context, builder, signature, args, ir.VectorType(ir.FloatType(), 4))
        quad = builder.load(pointer, align=1)
        return shuffle(builder, quad, quad, [0, 1, 2, 3] * 4)

    return FLOATS(array, index), emit


@implements(moves.gather)
def _gather(typing: Any, array: Any, index: Any, offsets: Any) -> Any:
    words = LanesType(types.int32)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        base, vector = _address(context, builder, signature, args, INDEX), WORDS(None)
        for lane in map(INDEX, range(WIDTH)):
            pointer = builder.gep(base, [builder.extract_element(args[2], lane)])
            vector = builder.insert_element(vector, builder.load(pointer, align=1), lane)
        return vector

    return words(array, index, words), emit


@implements(moves.store)
def _store(typing: Any, array: Any, index: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, signature, args, args[2].type), align=1)

    return types.void(array, index, LanesType(array.dtype)), emit


@implements(moves.add_pair)
def _add_pair(typing: Any, array: Any, element: Any, records: Any, index: Any) -> Any:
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


@implements(moves.prefetch)
def _prefetch(typing: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        pointer = _address(context, builder, signature, args, _BYTES.element)
        size = context.get_abi_sizeof(context.get_data_type(array.dtype))
        function_type = ir.FunctionType(ir.VoidType(), [pointer.type, INDEX, INDEX, INDEX])
        function = cgutils.get_or_insert_function(builder.module, function_type, "llvm.prefetch.p0")
        to_read, to_keep, as_data = INDEX(0), INDEX(3), INDEX(1)
        for offset in range(0, size, CACHE_LINE_BYTES):
            line = builder.gep(pointer, [INDEX(offset)])
            builder.call(function, [line, to_read, to_keep, as_data])

    return types.void(array, index), emit


@implements(moves.copy_row)
def _copy_row(typing: Any, target: Any, target_index: Any, source: Any, source_index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        rows = (_address(context, builder, signature, args, _BYTES.element, at) for at in (0, 2))
        cgutils.raw_memcpy(builder, *rows, _row_length(context, builder, signature, args), 1)

    return types.void(target, target_index, source, source_index), emit


def _byte_store(rows: int, columns: int) -> Any:
    def store_bytes(typing: Any, array: Any, index: Any, levels: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
            pointer = _address(context, builder, signature, args, _BYTES.element)
            step = _row_length(context, builder, signature, args)
            if isinstance(levels, LanesType):
                pixels = shuffle(builder, args[2], args[2], [*range(rows * columns)])
                if levels == FLOATS:
                    pixels = builder.fptosi(pixels, ir.VectorType(INDEX, rows * columns))
                pixels = builder.trunc(pixels, ir.VectorType(_BYTES.element, rows * columns))
            else:
                pixels = WORDS(None)
                for byte, channel in enumerate(cgutils.unpack_tuple(builder, args[2])):
                    shifted = builder.shl(builder.fptosi(channel, WORDS), WORDS([8 * byte] * WIDTH))
                    pixels = builder.or_(pixels, shifted)
            for first in range(0, rows * columns, columns):
                row = shuffle(builder, pixels, pixels, [*range(first, first + columns)])
                builder.store(row, builder.bitcast(pointer, row.type.as_pointer()), align=1)
                pointer = builder.gep(pointer, [step])

        return types.void(array, index, levels), emit

    return store_bytes


implements(moves.store_bytes)(_byte_store(1, WIDTH))
implements(moves.store_halves)(_byte_store(2, WIDTH // 2))
implements(moves.store_block)(_byte_store(4, 4))
implements(moves.store_half_block)(_byte_store(4, 2))

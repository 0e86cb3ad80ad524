"""Numba intrinsics that load lanes from contiguous arrays, and store lanes into them.

*Lanes* are a vector of sixteen numbers. An index is a tuple. An access that passes the end of a row
continues in the next row. As in Numba, bounds are checked only if NUMBA_BOUNDSCHECK is set.
Kernels call these functions without the first parameter. An intrinsic's signature is written
`return_type(*argument_types)`.
"""

from __future__ import annotations

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from fireworks_render.kernels.arrays import CACHE_LINE_BYTES
from fireworks_render.kernels.lane_types import (
    FLOATS,
    INDEX,
    INDICES,
    RGB,
    WIDTH,
    WORDS,
    LanesType,
    shuffle,
)

_SIZE = cgutils.intp_t
_BYTE = ir.IntType(8)
_FLOAT = ir.FloatType()


def checked(context: Any, builder: Any, first: Any, count: int, length: Any) -> Any:
    """Return the index `first`. With bounds checking on, verify `first + count <= length`."""
    if context.enable_boundscheck:
        for index in (first, builder.add(first, _SIZE(count - 1))):
            cgutils.do_boundscheck(context, builder, index, length)
    return first


class _Cursor:
    """Emits accesses relative to `array[index]`. These are an intrinsic's first two arguments."""

    def __init__(self, context: Any, builder: Any, signature: Any, args: Any) -> None:
        self._context = context
        self._builder = builder
        kind, index_kinds = signature.args[:2]
        if kind.layout != "C":
            raise TypeError("lanes need a contiguous array")
        self._array = context.make_array(kind)(context, builder, args[0])
        self._element = context.get_data_type(kind.dtype)
        self.element_bytes = context.get_abi_sizeof(self._element)
        self.shape = cgutils.unpack_tuple(builder, self._array.shape)
        indices = cgutils.unpack_tuple(builder, args[1])
        self._flat_index = _SIZE(0)
        for length, index, index_kind in zip(self.shape, indices, index_kinds, strict=True):
            index = context.cast(builder, index, index_kind, types.intp)
            self._flat_index = builder.add(builder.mul(self._flat_index, length), index)

    def pointer(self, pointee: Any, offset: Any = 0, *, is_checked: bool = True) -> Any:
        builder = self._builder
        index = builder.add(self._flat_index, _SIZE(offset) if isinstance(offset, int) else offset)
        if is_checked:
            count = self._context.get_abi_sizeof(pointee) // self.element_bytes
            checked(self._context, builder, index, count, self._array.nitems)
        return builder.bitcast(builder.gep(self._array.data, [index]), pointee.as_pointer())

    def read(self, count: int = WIDTH, offset: Any = 0) -> Any:
        vector = self._builder.load(
            self.pointer(ir.VectorType(self._element, count), offset), align=1
        )
        is_bytes = self._element == _BYTE
        return self._builder.uitofp(vector, ir.VectorType(_FLOAT, count)) if is_bytes else vector

    def write(self, vector: Any, offset: Any = 0) -> None:
        builder = self._builder
        count = vector.type.count
        if self._element == _BYTE and vector.type.element == _FLOAT:
            vector = builder.fptosi(vector, ir.VectorType(INDEX, count))
            vector = builder.trunc(vector, ir.VectorType(_BYTE, count))
        builder.store(vector, self.pointer(vector.type, offset), align=1)

    def channels(self) -> list[Any]:
        """Return the offsets of this row and the next two, which hold red, green and blue."""
        return [self._builder.mul(self.shape[-1], _SIZE(channel)) for channel in range(3)]


def _access(signature: Any, emit: Any) -> tuple[Any, Any]:
    """Return an intrinsic's signature and code. `emit` takes a builder, a cursor and operands."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return emit(builder, _Cursor(context, builder, signature, args), *args[2:])

    return signature, generate


def _lanes_in(array: Any) -> Any:
    """Return the type of the lanes that are loaded from an array, or stored in it."""
    return FLOATS if array.dtype == types.uint8 else LanesType(array.dtype)


@intrinsic
def load(typing: Any, array: Any, index: Any) -> Any:
    """Load sixteen elements, starting at `array[index]`. Bytes are converted to float32."""
    return_type = _lanes_in(array)
    return _access(return_type(array, index), lambda builder, cursor: cursor.read())


@intrinsic
def store(typing: Any, array: Any, index: Any, lanes: Any) -> Any:
    """Store sixteen elements, starting at `array[index]`. A byte array truncates the floats."""
    signature = types.void(array, index, _lanes_in(array))
    return _access(signature, lambda builder, cursor, vector: cursor.write(vector))


@intrinsic
def load_rgb(typing: Any, array: Any, index: Any) -> Any:
    """Load sixteen elements from each of three rows, which hold red, green and blue."""

    def emit(builder: Any, cursor: _Cursor) -> Any:
        return cgutils.pack_array(builder, [cursor.read(WIDTH, row) for row in cursor.channels()])

    return _access(RGB(array, index), emit)


@intrinsic
def store_rgb(typing: Any, array: Any, index: Any, color: Any) -> Any:
    """Set sixteen elements in each of three rows, which hold red, green and blue."""

    def emit(builder: Any, cursor: _Cursor, channels: Any) -> None:
        for vector, row in zip(
            cgutils.unpack_tuple(builder, channels), cursor.channels(), strict=True
        ):
            cursor.write(vector, row)

    return _access(types.void(array, index, RGB), emit)


@intrinsic
def splat_rgb(typing: Any, array: Any, index: Any) -> Any:
    """Load one element from each of three rows, and repeat that colour in every lane."""

    def emit(builder: Any, cursor: _Cursor) -> Any:
        singles = (cursor.read(1, row) for row in cursor.channels())
        repeated = [shuffle(builder, single, single, [0] * WIDTH) for single in singles]
        return cgutils.pack_array(builder, repeated)

    return _access(RGB(array, index), emit)


@intrinsic
def load_quads(typing: Any, array: Any, index: Any, step: Any) -> Any:
    """Load an `Rgb` whose lanes are four runs of four elements. The runs start `step` apart."""

    def emit(builder: Any, cursor: _Cursor, step: Any) -> Any:
        channels = []
        for row in cursor.channels():
            starts = [builder.add(row, builder.mul(step, _SIZE(run))) for run in range(4)]
            runs = [cursor.read(4, start) for start in starts]
            left = shuffle(builder, runs[0], runs[1], [*range(8)])
            right = shuffle(builder, runs[2], runs[3], [*range(8)])
            channels.append(shuffle(builder, left, right, [*range(WIDTH)]))
        return cgutils.pack_array(builder, channels)

    return _access(RGB(array, index, types.intp), emit)


@intrinsic
def store_halves(typing: Any, array: Any, index: Any, lanes: Any) -> Any:
    """Store the first eight lanes at `array[index]`, and the last eight one row lower."""

    def emit(builder: Any, cursor: _Cursor, vector: Any) -> None:
        half = WIDTH // 2
        next_row = cursor.shape[-1]
        cursor.write(shuffle(builder, vector, vector, [*range(half)]))
        cursor.write(shuffle(builder, vector, vector, [*range(half, WIDTH)]), next_row)

    return _access(types.void(array, index, FLOATS), emit)


@intrinsic
def store_pixels(typing: Any, array: Any, index: Any, color: Any, alpha: Any) -> Any:
    """Store sixteen RGBA pixels from values between 0 and 255. Fractions are dropped."""

    def emit(builder: Any, cursor: _Cursor, channels: Any, alphas: Any) -> None:
        pixels = WORDS([0] * WIDTH)
        for byte, levels in enumerate([*cgutils.unpack_tuple(builder, channels), alphas]):
            shifted = builder.shl(builder.fptosi(levels, WORDS), WORDS([8 * byte] * WIDTH))
            pixels = builder.or_(pixels, shifted)
        cursor.write(pixels)

    return _access(types.void(array, index, RGB, FLOATS), emit)


@intrinsic
def gather(typing: Any, array: Any, index: Any, offsets: Any) -> Any:
    """Load one four-byte word into each lane. `offsets` counts words from `array[index]`.

    The words are float32 if the array is, and otherwise int32.
    """
    is_float = array.dtype == types.float32

    def emit(builder: Any, cursor: _Cursor, offsets: Any) -> Any:
        elements_per_word = _SIZE(4 // cursor.element_bytes)
        vector = ir.VectorType(_FLOAT if is_float else INDEX, WIDTH)(None)
        for lane in map(INDEX, range(WIDTH)):
            words = builder.sext(builder.extract_element(offsets, lane), _SIZE)
            pointer = cursor.pointer(vector.type.element, builder.mul(words, elements_per_word))
            vector = builder.insert_element(vector, builder.load(pointer, align=1), lane)
        return vector

    return_type = FLOATS if is_float else INDICES
    return _access(return_type(array, index, INDICES), emit)


@intrinsic
def add_pair(typing: Any, array: Any, index: Any, record: Any, number: Any) -> Any:
    """Add a record's fields `2 * number` and `2 * number + 1` to two float32 elements."""
    pair = ir.VectorType(_FLOAT, 2)

    def emit(builder: Any, cursor: _Cursor, fields: Any, number: Any) -> None:
        pointer = builder.gep(builder.bitcast(fields, pair.as_pointer()), [number])
        cursor.write(builder.fadd(cursor.read(2), builder.load(pointer, align=4)))

    return _access(types.void(array, index, record, types.intp), emit)


@intrinsic
def prefetch(typing: Any, array: Any, index: Any) -> Any:
    """Start bringing all of `array[index]` into the cache. The index may be out of bounds."""

    def emit(builder: Any, cursor: _Cursor) -> None:
        pointer = cursor.pointer(_BYTE, is_checked=False)
        kind = ir.FunctionType(ir.VoidType(), [pointer.type, INDEX, INDEX, INDEX])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        # These are LLVM's codes for a read, for the nearest cache, and for data rather than code.
        for_reading = INDEX(0)
        nearest_cache = INDEX(3)
        as_data = INDEX(1)
        for offset in range(0, cursor.element_bytes, CACHE_LINE_BYTES):
            line = builder.gep(pointer, [INDEX(offset)])
            builder.call(function, [line, for_reading, nearest_cache, as_data])

    return _access(types.void(array, index), emit)


@intrinsic
def copy_row(typing: Any, target: Any, index: Any, source: Any, source_index: Any) -> Any:
    """Fill a row of bytes from the start of a row that is at least as long."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        destination = _Cursor(context, builder, signature, args)
        origin = _Cursor(context, builder, signature.replace(args=signature.args[2:]), args[2:])
        row_bytes = destination.shape[-1]
        for cursor in (destination, origin):
            cursor.pointer(_BYTE, builder.sub(row_bytes, _SIZE(1)))  # This checks the bounds.
        cgutils.raw_memcpy(builder, destination.pointer(_BYTE), origin.pointer(_BYTE), row_bytes, 1)

    return types.void(target, index, source, source_index), generate

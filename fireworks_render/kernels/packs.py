"""Packs, which store sixteen records field by field, so that each field is one vector.

    records:  [x y z] [x y z] [x y z] ...        a pack:  [x x x ...] [y y y ...] [z z z ...]

A kernel sees a pack through a view, whose attributes are the record's fields. A `Together` view
reads all sixteen records, and writes only the records that its mask selects. A `Member` view reads
and writes one record.

`blank_for`, `fetch` and `append` turn plain records into packs and back. Such a record has 3 to 16
fields, each a *word* of 4 bytes, and is `padded`. These packs are on the stack, so they last only
until the function that made them returns.

Each Numba intrinsic returns its signature, written `return_type(*argument_types)`, and a function
that emits its code.
"""

from __future__ import annotations

import zlib
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    infer_getattr,
    intrinsic,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
)

from fireworks_render.kernels.lane_types import (
    BITS,
    INDEX,
    INDICES,
    LONGS,
    MASK,
    WIDTH,
    WORDS,
    lanes_of,
    shuffle,
)
from fireworks_render.kernels.memory import checked

# For annotations: these types exist only in compiled code.
Together = Any
Member = Any

_WORD_BYTES = 4
_LONG = LONGS.element


def packed(record: np.dtype[Any]) -> np.dtype[Any]:
    """Return the type of a pack of sixteen such records."""
    return np.dtype([(name, record[name], WIDTH) for name in record.names or ()])


def padded(record: np.dtype[Any]) -> np.dtype[Any]:
    """Pad a record type's size to a power of two, so that one instruction can copy a record."""
    names = list(record.names or ())
    formats = [record[name] for name in names]
    size = 1 << (record.itemsize - 1).bit_length()
    return np.dtype({"names": names, "formats": formats, "itemsize": size}, align=True)


class _View(types.Type):  # type: ignore[misc]
    """A pack's address, with a selector, which is either a mask or the index of one lane."""

    def __init__(self, fields: dict[str, tuple[Any, int]], selector: Any) -> None:
        self.fields = fields  # The element type and the offset of each field.
        self.selector = selector
        super().__init__(f"pack{zlib.crc32(str(fields).encode())}({selector})")

    def type_of(self, name: str) -> Any:
        element, _ = self.fields[name]
        return lanes_of(element) if self.selector == MASK else element


@register_model(_View)
class _ViewModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, view: _View) -> None:
        super().__init__(manager, view, [("address", types.voidptr), ("selector", view.selector)])


@infer_getattr
class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = _View

    def generic_resolve(self, view: _View, name: str) -> Any:
        return view.type_of(name) if name in view.fields else None


def _pointer(builder: Any, address: Any, offset: Any, pointee: Any) -> Any:
    offset = cgutils.intp_t(offset) if isinstance(offset, int) else offset
    return builder.bitcast(builder.gep(address, [offset]), pointee.as_pointer())


def _field(context: Any, builder: Any, view: _View, value: Any, name: str) -> Any:
    """Return a pointer to a field: to all its lanes, or to one lane if the view is a `Member`."""
    pointee = context.get_value_type(view.type_of(name))
    _, offset = view.fields[name]
    address = builder.extract_value(value, 0)
    pointer = _pointer(builder, address, offset, pointee)
    if view.selector == MASK:
        return pointer
    lane = builder.extract_value(value, 1)
    return builder.gep(pointer, [checked(context, builder, lane, 1, lane.type(WIDTH))])


@lower_getattr_generic(_View)
def _get(context: Any, builder: Any, view: _View, value: Any, name: str) -> Any:
    return builder.load(_field(context, builder, view, value, name), align=_WORD_BYTES)


@lower_setattr_generic(_View)
def _set(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    view, given = signature.args
    pointer = _field(context, builder, view, args[0], name)
    value = context.cast(builder, args[1], given, view.type_of(name))
    if view.selector == MASK:
        # Without `freeze`, LLVM would emit a masked store, which is very slow on AMD's AVX2.
        before = _frozen(builder, builder.load(pointer, align=_WORD_BYTES))
        mask = builder.extract_value(args[0], 1)
        value = builder.select(mask, value, before)
    builder.store(value, pointer, align=_WORD_BYTES)


def _frozen(builder: Any, value: Any) -> Any:
    """Emit LLVM's `freeze` instruction, for which llvmlite has no method."""
    instruction = ir.Instruction(builder.block, value.type, "freeze", [value])
    builder.block.instructions.append(instruction)
    builder.position_at_end(builder.block)
    return instruction


def _view_of_pack(kind: Any, selector: Any) -> _View:
    """Return the type of a view. `kind` is another view, or an element of a `packed` array."""
    if isinstance(kind, _View):
        return _View(kind.fields, selector)
    fields = {name: (field.type.dtype, field.offset) for name, field in kind.fields.items()}
    return _View(fields, selector)


def _pack_view(builder: Any, address: Any, selector: Any) -> Any:
    address = builder.bitcast(address, cgutils.voidptr_t)
    return cgutils.pack_struct(builder, [address, selector])


def _emit_view(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    address = builder.extract_value(args[0], 0) if isinstance(signature.args[0], _View) else args[0]
    return _pack_view(builder, address, args[1])


@intrinsic
def together(typing: Any, pack: Any, mask: Any) -> Any:
    """View all sixteen records. `pack` is an element of a `packed` array, or another view."""
    return_type = _view_of_pack(pack, MASK)
    return return_type(pack, MASK), _emit_view


@intrinsic
def member(typing: Any, pack: Any, lane: Any) -> Any:
    """View one record. `pack` is an element of a `packed` array, or another view."""
    return_type = _view_of_pack(pack, types.intp)
    return return_type(pack, types.intp), _emit_view


@intrinsic
def copy_into(typing: Any, target: Any, source: Any) -> Any:
    """Set all of a member's fields, from another member or from a plain record."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        for name in target.fields:
            value = context.get_getattr(source, name)(context, builder, source, args[1], name)
            builder.store(value, _field(context, builder, target, args[0], name))

    return types.void(target, source), emit


def _view_for_records(records: Any) -> _View:
    fields = records.dtype.fields.items()
    return _View({name: (field.type, field.offset * WIDTH) for name, field in fields}, MASK)


def _words_per_record(records: Any) -> int:
    words = int(records.dtype.size) // _WORD_BYTES
    assert words in (4, 8, 16), "the record must be `padded`"
    return words


def _on_stack(context: Any, builder: Any, columns: list[Any]) -> Any:
    pack = cgutils.alloca_once(builder, WORDS, size=len(columns))
    for index, column in enumerate(columns):
        builder.store(column, builder.gep(pack, [INDEX(index)]))
    return _pack_view(builder, pack, context.get_value_type(MASK)([True] * WIDTH))


def _transposed(builder: Any, vectors: list[Any]) -> list[Any]:
    """Turn vectors of fields into vectors of records, or the reverse.

    With n vectors, vector i holds the records i, i + n and so on.
    Each shuffle here is one instruction, whether registers hold 4, 8 or 16 words.
    """
    vectors = list(vectors)

    def shuffle_pairs(distance: int, low_order: list[int], high_order: list[int]) -> None:
        """Shuffle each vector with the vector whose index differs in the bit `distance`."""
        for low in range(len(vectors)):
            if not low & distance:
                high = low + distance
                pair = vectors[low], vectors[high]
                vectors[low] = shuffle(builder, *pair, low_order)
                vectors[high] = shuffle(builder, *pair, high_order)

    # Interleaving the words in each run of four, twice, transposes each square of 4 x 4 words.
    # A shuffle's list of lanes numbers the first vector from 0, and the second vector from WIDTH.
    first_halves = [run + lane for run in range(0, WIDTH, 4) for lane in (0, WIDTH, 1, WIDTH + 1)]
    second_halves = [lane + 2 for lane in first_halves]
    for distance in (2, 1):
        shuffle_pairs(distance, first_halves, second_halves)
    # Then squares of 4 x 4 words, and after them of 8 x 8, change places across the diagonal.
    for side in (4, 8):
        if side < len(vectors):
            left_squares = [lane + WIDTH - side if lane & side else lane for lane in range(WIDTH)]
            right_squares = [lane + side for lane in left_squares]
            shuffle_pairs(side, left_squares, right_squares)
    return vectors


@intrinsic
def blank_for(typing: Any, records: Any) -> Any:
    """Make a pack of zeros for an array's type of record, to fill and then `append`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        zeros = [WORDS([0] * WIDTH)] * _words_per_record(records)
        return _on_stack(context, builder, zeros)

    return_type = _view_for_records(records)
    return return_type(records), emit


@intrinsic
def fetch(typing: Any, records: Any, indices: Any) -> Any:
    """Copy the records at sixteen indices into a pack. The array is indexed as if flattened."""
    words = _words_per_record(records)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        array = context.make_array(records)(context, builder, args[0])
        parts = []
        for lane in map(INDEX, range(WIDTH)):
            index = builder.sext(builder.extract_element(args[1], lane), _LONG)
            index = checked(context, builder, index, 1, array.nitems)
            pointer = _pointer(builder, array.data, index, ir.VectorType(INDEX, words))
            parts.append(builder.load(pointer, align=_WORD_BYTES))
        # Put the records in the order that `_transposed` expects, and join them into full vectors.
        parts = [part for first in range(words) for part in parts[first::words]]
        while parts[0].type.count < WIDTH:
            length = parts[0].type.count
            pairs = zip(parts[::2], parts[1::2], strict=True)
            parts = [shuffle(builder, *pair, [*range(2 * length)]) for pair in pairs]
        return _on_stack(context, builder, _transposed(builder, parts))

    return_type = _view_for_records(records)
    return return_type(records, INDICES), emit


@intrinsic
def append(typing: Any, records: Any, index: Any, pack: Any, mask: Any) -> Any:
    """Write a pack's selected records to consecutive elements, starting at `records[index]`.

    The array must have room for sixteen records there, however few the mask selects.
    """
    words = _words_per_record(records)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        first = _pointer(builder, builder.extract_value(args[2], 0), 0, WORDS)
        columns = [builder.load(builder.gep(first, [INDEX(word)])) for word in range(words)]
        vectors = _transposed(builder, columns)
        rows = [
            shuffle(builder, vector, vector, [*range(at, at + words)])
            for at in range(0, WIDTH, words)
            for vector in vectors
        ]
        array = context.make_array(records)(context, builder, args[0])
        start = builder.gep(array.data, [checked(context, builder, args[1], WIDTH, array.nitems)])
        bits = builder.zext(builder.bitcast(args[3], BITS), _LONG)
        # Every record is stored, but a record outside the mask is overwritten by the next record.
        for lane, row in enumerate(rows):
            earlier_lanes = _LONG((1 << lane) - 1)
            position = builder.ctpop(builder.and_(bits, earlier_lanes))
            builder.store(row, _pointer(builder, start, position, row.type), align=_WORD_BYTES)

    return types.void(records, types.intp, _view_for_records(records), MASK), emit

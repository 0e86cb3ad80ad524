"""Sixteen records side by side, so that each field is `Lanes`.

    records:  [x y z] [x y z] [x y z] ...        a pack:  [x x x ...] [y y y ...] [z z z ...]

A kernel sees a pack through a view, whose attributes are the record's fields. `Together` reads all
sixteen records, and writes those in its mask. `Member` reads and writes one.

`blank_for`, `fetch` and `append` turn plain records into packs and back. Such a record has 3 to 16
fields of 4 bytes, and is `padded`. The packs are on the stack, so they last only until the function
that made them returns.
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
    """The type of a pack of such records."""
    return np.dtype([(name, record[name], WIDTH) for name in record.names or ()])


def padded(record: np.dtype[Any]) -> np.dtype[Any]:
    """The record type, padded to a power of two bytes so that one instruction can copy it."""
    names = list(record.names or ())
    formats = [record[name] for name in names]
    size = 1 << (record.itemsize - 1).bit_length()
    return np.dtype({"names": names, "formats": formats, "itemsize": size}, align=True)


class _View(types.Type):  # type: ignore[misc]
    """A pack's address, with a mask or the number of a lane."""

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
    pointee = context.get_value_type(view.type_of(name))
    pointer = _pointer(builder, builder.extract_value(value, 0), view.fields[name][1], pointee)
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
        value = builder.select(builder.extract_value(args[0], 1), value, before)
    builder.store(value, pointer, align=_WORD_BYTES)


def _frozen(builder: Any, value: Any) -> Any:
    instruction = ir.Instruction(builder.block, value.type, "freeze", [value])
    builder.block.instructions.append(instruction)
    builder.position_at_end(builder.block)
    return instruction


def _view_of(kind: Any, selector: Any) -> _View:
    """A view of the pack that is behind a view, or an element of a `packed` array."""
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
    """A view of an element of a `packed` array, or of the pack that is behind another view."""
    return _view_of(pack, MASK)(pack, MASK), _emit_view


@intrinsic
def member(typing: Any, pack: Any, lane: Any) -> Any:
    """A view of one record of such a pack."""
    return _view_of(pack, types.intp)(pack, types.intp), _emit_view


@intrinsic
def copy_into(typing: Any, target: Any, source: Any) -> Any:
    """Set all of a member's fields, from another member or from a plain record."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        for name in target.fields:
            value = context.get_getattr(source, name)(context, builder, source, args[1], name)
            builder.store(value, _field(context, builder, target, args[0], name))

    return types.void(target, source), emit


def _view_for(records: Any) -> _View:
    fields = records.dtype.fields.items()
    return _View({name: (field.type, field.offset * WIDTH) for name, field in fields}, MASK)


def _words_in(records: Any) -> int:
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

    def mix(distance: int, *orders: list[int]) -> None:
        for low in range(len(vectors)):
            if not low & distance:
                pair = vectors[low], vectors[low + distance]
                vectors[low], vectors[low + distance] = (shuffle(builder, *pair, o) for o in orders)

    # Interleaving the words in each run of four, twice, transposes each square of 4 x 4 words.
    riffle = [(lane & -4) + (lane >> 1 & 1) + (lane & 1) * WIDTH for lane in range(WIDTH)]
    for distance in (2, 1):
        mix(distance, riffle, [lane + 2 for lane in riffle])
    for side in (4, 8):  # Then squares change places across the diagonal.
        if side < len(vectors):
            swap = [lane + (WIDTH - side if lane & side else 0) for lane in range(WIDTH)]
            mix(side, swap, [lane + side for lane in swap])
    return vectors


@intrinsic
def blank_for(typing: Any, records: Any) -> Any:
    """A pack of an array's kind of record, to fill and `append`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        zeros = [WORDS(None)] * _words_in(records)
        return _on_stack(context, builder, zeros)

    return _view_for(records)(records), emit


@intrinsic
def fetch(typing: Any, records: Any, indices: Any) -> Any:
    """A pack of copies of the records at sixteen indices, which count through all dimensions."""
    words = _words_in(records)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        array = context.make_array(records)(context, builder, args[0])
        parts = []
        for lane in map(INDEX, range(WIDTH)):
            index = builder.sext(builder.extract_element(args[1], lane), _LONG)
            index = checked(context, builder, index, 1, array.nitems)
            pointer = _pointer(builder, array.data, index, ir.VectorType(INDEX, words))
            parts.append(builder.load(pointer, align=_WORD_BYTES))
        parts = [part for first in range(words) for part in parts[first::words]]
        while parts[0].type.count < WIDTH:
            length = parts[0].type.count
            pairs = zip(parts[::2], parts[1::2], strict=True)
            parts = [shuffle(builder, *pair, [*range(2 * length)]) for pair in pairs]
        return _on_stack(context, builder, _transposed(builder, parts))

    return _view_for(records)(records, INDICES), emit


@intrinsic
def append(typing: Any, records: Any, index: Any, pack: Any, mask: Any) -> Any:
    """Write the records in a mask from `records[index]` on. There must be room for sixteen."""
    words = _words_in(records)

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
        # Every record is stored, but the next one overwrites any that is not in the mask.
        for lane, row in enumerate(rows):
            before = builder.ctpop(builder.and_(bits, _LONG((1 << lane) - 1)))
            builder.store(row, _pointer(builder, start, before, row.type), align=_WORD_BYTES)

    return types.void(records, types.intp, _view_for(records), MASK), emit

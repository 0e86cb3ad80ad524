"""The LLVM for the primitives that `kernels/packs.py` declares."""

from __future__ import annotations

import zlib
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import models, register_model

from fireworks_render.kernels import packs
from fireworks_render.kernels.compiler.lane_types import (
    BITS,
    INDEX,
    LONGS,
    MASK,
    WORDS,
    LanesType,
    implements,
    lanes_of,
    shuffle,
)
from fireworks_render.kernels.lanes import WIDTH

_WORD_BYTES = 4
_LONG = LONGS.element


class _View(types.Type):  # type: ignore[misc]
    """A pack's address, with a mask or the number of a lane."""

    def __init__(self, fields: dict[str, tuple[Any, int]], selector: Any) -> None:
        self.fields, self.selector = fields, selector  # A field is its element and its offset.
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
    return builder.gep(pointer, [builder.extract_value(value, 1)])


@lower_getattr_generic(_View)
def _get(context: Any, builder: Any, view: _View, value: Any, name: str) -> Any:
    return builder.load(_field(context, builder, view, value, name), align=_WORD_BYTES)


@lower_setattr_generic(_View)
def _set(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    view, given = signature.args
    pointer = _field(context, builder, view, args[0], name)
    value = context.cast(builder, args[1], given, view.type_of(name))
    if view.selector == MASK:
        # Frozen, or LLVM would make a masked store of this, which is very slow on AMD's AVX2.
        before = _frozen(builder, builder.load(pointer, align=_WORD_BYTES))
        value = builder.select(builder.extract_value(args[0], 1), value, before)
    builder.store(value, pointer, align=_WORD_BYTES)


def _frozen(builder: Any, value: Any) -> Any:
    instruction = ir.Instruction(builder.block, value.type, "freeze", [value])
    builder._insert(instruction)
    return instruction


def _view_of(kind: Any, selector: Any) -> _View:
    """A view of the pack that is behind a view, or an element of a `packed` array."""
    if isinstance(kind, _View):
        return _View(kind.fields, selector)
    fields = {name: (field.type.dtype, field.offset) for name, field in kind.fields.items()}
    return _View(fields, selector)


def _made(context: Any, builder: Any, view: _View, address: Any, selector: Any) -> Any:
    address = builder.bitcast(address, cgutils.voidptr_t)
    return cgutils.pack_struct(builder, [address, selector])


def _viewer(selector: Any) -> Any:
    def view(typing: Any, pack: Any, selected: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            address = builder.extract_value(args[0], 0) if isinstance(pack, _View) else args[0]
            return _made(context, builder, signature.return_type, address, args[1])

        return _view_of(pack, selector)(pack, selector), emit

    return view


implements(packs.together)(_viewer(MASK))
implements(packs.member)(_viewer(types.intp))


@implements(packs.copy_into)
def _copy_into(typing: Any, target: Any, source: Any) -> Any:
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


def _on_stack(context: Any, builder: Any, view: _View, columns: list[Any]) -> Any:
    pack = cgutils.alloca_once(builder, WORDS, size=len(columns))
    for index, column in enumerate(columns):
        builder.store(column, builder.gep(pack, [INDEX(index)]))
    return _made(context, builder, view, pack, context.get_value_type(MASK)([True] * WIDTH))


def _transposed(builder: Any, vectors: list[Any]) -> list[Any]:
    """Fields to records, or back. Of n vectors, the ith has records i, i + n and so on.

    Each shuffle here is one instruction, whether registers hold 4, 8 or 16 words.
    """
    vectors = list(vectors)

    def mix(distance: int, *orders: list[int]) -> None:
        for low in range(len(vectors)):
            if not low & distance:
                pair = vectors[low], vectors[low + distance]
                vectors[low], vectors[low + distance] = (shuffle(builder, *pair, o) for o in orders)

    # Twice riffling the words in each run of four transposes squares of 4 x 4.
    riffle = [(lane & -4) + (lane >> 1 & 1) + (lane & 1) * WIDTH for lane in range(WIDTH)]
    for distance in (2, 1):
        mix(distance, riffle, [lane + 2 for lane in riffle])
    for side in (4, 8):  # Then squares change places across the diagonal.
        if side < len(vectors):
            swap = [lane + (WIDTH - side) * bool(lane & side) for lane in range(WIDTH)]
            mix(side, swap, [lane + side for lane in swap])
    return vectors


def _data(context: Any, builder: Any, kind: Any, records: Any) -> Any:
    data = context.make_array(kind)(context, builder, records).data
    return builder.bitcast(data, cgutils.voidptr_t)


@implements(packs.blank_for)
def _blank_for(typing: Any, records: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        zeros = [WORDS(None)] * _words_in(records)
        return _on_stack(context, builder, signature.return_type, zeros)

    return _view_for(records)(records), emit


@implements(packs.fetch)
def _fetch(typing: Any, records: Any, indices: Any) -> Any:
    words = _words_in(records)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        data = _data(context, builder, records, args[0])
        offsets = builder.mul(builder.sext(args[1], LONGS), LONGS([records.dtype.size] * WIDTH))
        parts = [
            builder.load(
                _pointer(builder, data, at, ir.VectorType(INDEX, words)), align=_WORD_BYTES
            )
            for at in (builder.extract_element(offsets, INDEX(lane)) for lane in range(WIDTH))
        ]
        parts = [part for first in range(words) for part in parts[first::words]]
        while (length := parts[0].type.count) < WIDTH:
            pairs = zip(parts[::2], parts[1::2], strict=True)
            parts = [shuffle(builder, *pair, [*range(2 * length)]) for pair in pairs]
        return _on_stack(context, builder, signature.return_type, _transposed(builder, parts))

    return _view_for(records)(records, LanesType(types.int32)), emit


@implements(packs.append)
def _append(typing: Any, records: Any, index: Any, pack: Any, mask: Any) -> Any:
    words, size = _words_in(records), _LONG(records.dtype.size)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        first = _pointer(builder, builder.extract_value(args[2], 0), 0, WORDS)
        columns = [builder.load(builder.gep(first, [INDEX(word)])) for word in range(words)]
        vectors = _transposed(builder, columns)
        rows = [
            shuffle(builder, vector, vector, [*range(at, at + words)])
            for at in range(0, WIDTH, words)
            for vector in vectors
        ]
        start = builder.gep(_data(context, builder, records, args[0]), [builder.mul(args[1], size)])
        bits = builder.zext(builder.bitcast(args[3], BITS), _LONG)
        for lane, row in enumerate(rows):  # One that is not wanted is written over.
            before = builder.ctpop(builder.and_(bits, _LONG((1 << lane) - 1)))
            pointer = _pointer(builder, start, builder.mul(before, size), row.type)
            builder.store(row, pointer, align=_WORD_BYTES)

    return types.void(records, types.intp, _view_for(records), MASK), emit

"""The Numba types, conversions and operators of *lanes*, which are vectors of sixteen numbers.

Each operation has two parts. A *typer* takes the types of the arguments and returns a signature, in
which `result(a, b)` means that the types `a` and `b` give the type `result`. An `emit` function
then writes the LLVM instructions. A `kind` is a Numba type.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from typing import Any, NamedTuple

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typeconv import Conversion
from numba.extending import (
    lower_builtin,
    lower_cast,
    models,
    register_model,
    type_callable,
)

WIDTH = 16

# These are LLVM types.
INDEX = ir.IntType(32)
BITS = ir.IntType(WIDTH)  # A mask as an integer, with one bit for each lane.
WORDS = ir.VectorType(INDEX, WIDTH)
LONGS = ir.VectorType(ir.IntType(64), WIDTH)
# When this float64 is added to an integer under 2^51, the integer appears unchanged in the low bits
# of the sum. That converts between int64 and float64 in two instructions. Without AVX-512, LLVM
# would convert one lane at a time.
_MAGIC_NUMBER = ir.VectorType(ir.DoubleType(), WIDTH)([1.5 * 2.0**52] * WIDTH)


class LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, element: Any) -> None:
        self.element = element
        super().__init__(f"lanes({element})")

    def can_convert_from(self, typing_context: Any, other: Any) -> Any:
        return Conversion.safe if _is_numeric(other) else None

    def unify(self, typing_context: Any, other: Any) -> Any:
        return common_lanes(self, other) if _is_numeric(other) else None


class _MaskIterator(types.SimpleIteratorType):  # type: ignore[misc]
    pass


class MaskType(LanesType, types.IterableType):  # type: ignore[misc]
    iterator_type = _MaskIterator("mask_iterator", types.intp)


class Rgb(NamedTuple):
    """Three vectors of float32. Any other operand of arithmetic applies to all three channels."""

    r: Any
    g: Any
    b: Any


FLOATS = LanesType(types.float32)
INDICES = LanesType(types.int32)
MASK = MaskType(types.boolean)
RGB = types.NamedUniTuple(FLOATS, 3, Rgb)


def lanes_of(element: Any) -> LanesType:
    return MASK if element == types.boolean else LanesType(element)


@register_model(LanesType)
@register_model(MaskType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes: LanesType) -> None:
        vector = ir.VectorType(manager[lanes.element].get_value_type(), WIDTH)
        super().__init__(manager, lanes, vector)


@register_model(_MaskIterator)
class _MaskIteratorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, iterator: Any) -> None:
        super().__init__(manager, iterator, BITS.as_pointer())


def _is_numeric(kind: Any) -> bool:
    return isinstance(kind, types.Number | types.Boolean | LanesType)


def element_of(kind: Any) -> Any:
    return kind.element if isinstance(kind, LanesType) else types.unliteral(kind)


def common_lanes(*kinds: Any) -> LanesType:
    """Return the type of lanes to which all these types are converted before an operation."""
    elements = [element_of(kind) for kind in kinds]
    if all(element == types.boolean for element in elements):
        return MASK
    # Single numbers and masks have no effect on the width.
    widths = [kind.element.bitwidth for kind in kinds if type(kind) is LanesType]
    bits = max(widths, default=32)
    if any(isinstance(element, types.Float) for element in elements):
        return LanesType(types.Float(f"float{bits}"))
    if types.uint64 in elements:
        return LanesType(types.uint64)
    return LanesType(types.Integer(f"int{bits}"))


def has_lanes(*kinds: Any) -> bool:
    """Return whether all the types are numeric and at least one of them is lanes."""
    return all(map(_is_numeric, kinds)) and any(isinstance(kind, LanesType) for kind in kinds)


def shuffle(builder: Any, first: Any, second: Any, order: list[int]) -> Any:
    """Return the lanes that `order` lists. The lanes of `second` are numbered after `first`."""
    return builder.shuffle_vector(first, second, ir.VectorType(INDEX, len(order))(order))


@lower_cast(types.Boolean, LanesType)
@lower_cast(types.Number, LanesType)
def _repeat(context: Any, builder: Any, from_type: Any, to_type: Any, value: Any) -> Any:
    number = context.cast(builder, value, from_type, to_type.element)
    vector = builder.insert_element(context.get_value_type(to_type)(None), number, INDEX(0))
    return shuffle(builder, vector, vector, [0] * WIDTH)


@lower_cast(LanesType, LanesType)
def _convert(context: Any, builder: Any, from_type: Any, to_type: Any, value: Any) -> Any:
    old = from_type.element
    new = to_type.element
    target = context.get_value_type(to_type)
    if old == types.boolean:
        return builder.select(value, target([1] * WIDTH), target([0] * WIDTH))
    was_float = isinstance(old, types.Float)
    is_float = isinstance(new, types.Float)
    if (old, new) == (types.int64, types.float64):
        return _integer_to_double(builder, value)
    if (old, new) == (types.uint64, types.float64):
        high = _integer_to_double(builder, builder.lshr(value, LONGS([32] * WIDTH)))
        low = _integer_to_double(builder, builder.and_(value, LONGS([0xFFFFFFFF] * WIDTH)))
        return builder.fadd(builder.fmul(high, target([2.0**32] * WIDTH)), low)
    if was_float != is_float:
        instruction = builder.sitofp if is_float else builder.fptosi
    elif new.bitwidth > old.bitwidth:
        instruction = builder.fpext if is_float else builder.sext
    else:
        instruction = builder.fptrunc if is_float else builder.trunc
    return instruction(value, target)


def _integer_to_double(builder: Any, integers: Any) -> Any:
    """Convert int64 lanes to float64, by the method that `_MAGIC_NUMBER` describes."""
    shifted = builder.add(integers, builder.bitcast(_MAGIC_NUMBER, LONGS))
    return builder.fsub(builder.bitcast(shifted, _MAGIC_NUMBER.type), _MAGIC_NUMBER)


def by_channel(context: Any, builder: Any, signature: Any, args: Any, emit: Any) -> Any:
    """Call `emit` with each channel of the arguments, and pack the three results into an Rgb."""
    channels = []
    for value, kind in zip(args, signature.args, strict=True):
        if kind == RGB:
            channels.append(cgutils.unpack_tuple(builder, value))
        else:  # Any other argument is the same in all three channels.
            channels.append([context.cast(builder, value, kind, FLOATS)] * 3)
    return context.make_tuple(builder, RGB, list(map(emit, *channels)))


def call_llvm(builder: Any, name: str, vector: Any) -> Any:
    suffix = f"v{WIDTH}{vector.type.element.intrinsic_name}"
    signature = ir.FunctionType(vector.type, [vector.type])
    function = cgutils.get_or_insert_function(builder.module, signature, f"llvm.{name}.{suffix}")
    return builder.call(function, [vector])


def compare(builder: Any, kind: Any, relation: str, left: Any, right: Any) -> Any:
    if isinstance(element_of(kind), types.Float):
        return builder.fcmp_ordered(relation, left, right)
    return builder.icmp_signed(relation, left, right)


def _define(function: Any, typer: Callable[..., Any], arity: int, emit: Callable[..., Any]) -> None:
    """Let a Python function take lanes. `emit` is given the common type of the arguments."""
    type_callable(function)(lambda context: typer)
    lower_builtin(function, *[LanesType] * arity)(
        lambda context, builder, signature, args: emit(context, builder, signature.args[0], *args)
    )


def _define_arithmetic(name: str, for_floats: str | None, for_integers: str | None) -> None:
    def typer(left: Any, right: Any) -> Any:
        if RGB in (left, right):
            return RGB(left, right)
        if not has_lanes(left, right):
            return None
        if for_integers:
            common = common_lanes(left, right)
        else:  # Division has no integer instruction, so its operands become floats.
            common = common_lanes(left, right, types.float32)
        return common(common, common)

    def emit(context: Any, builder: Any, kind: Any, left: Any, right: Any) -> Any:
        instruction = for_floats if isinstance(kind.element, types.Float) else for_integers
        return getattr(builder, str(instruction))(left, right)

    def emit_rgb(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return by_channel(context, builder, signature, args, getattr(builder, str(for_floats)))

    plain = getattr(operator, f"__{name}__")
    in_place = getattr(operator, f"__i{name}__")
    for function in (plain, in_place):
        _define(function, typer, 2, emit)
        if for_floats:
            for operands in ((RGB, RGB), (RGB, types.Any), (types.Any, RGB)):
                lower_builtin(function, *operands)(emit_rgb)


def _define_comparison(name: str, relation: str) -> None:
    def typer(left: Any, right: Any) -> Any:
        if not has_lanes(left, right):
            return None
        common = common_lanes(left, right)
        return MASK(common, common)

    def emit(context: Any, builder: Any, kind: Any, left: Any, right: Any) -> Any:
        return compare(builder, kind, relation, left, right)

    _define(getattr(operator, name), typer, 2, emit)


def _define_unary(
    function: Any, emit: Callable[[Any, Any], Any], result: Callable[[Any], Any] = lambda kind: kind
) -> None:
    def typer(value: Any) -> Any:
        if not isinstance(value, LanesType):
            return None
        return_type = result(value)
        return return_type(value)

    _define(function, typer, 1, lambda context, builder, kind, value: emit(builder, value))


def _floor(builder: Any, vector: Any) -> Any:
    integers = call_llvm(builder, "floor", vector)
    if vector.type.element == ir.FloatType():
        return builder.fptosi(integers, WORDS)
    shifted = builder.bitcast(builder.fadd(integers, _MAGIC_NUMBER), LONGS)
    return builder.sub(shifted, builder.bitcast(_MAGIC_NUMBER, LONGS))


def _is_any(builder: Any, mask: Any) -> Any:
    return builder.icmp_unsigned("!=", builder.bitcast(mask, BITS), BITS(0))


# Each row has Python's name for an operator, and LLVM's instructions for floats and for integers.
for _arithmetic in (
    ("add", "fadd", "add"),
    ("sub", "fsub", "sub"),
    ("mul", "fmul", "mul"),
    ("truediv", "fdiv", None),
    ("and", None, "and_"),
    ("or", None, "or_"),
    ("xor", None, "xor"),
    ("rshift", None, "lshr"),  # It shifts zeros in, even for a negative number.
):
    _define_arithmetic(*_arithmetic)
for _comparison in (("lt", "<"), ("le", "<="), ("gt", ">"), ("ge", ">="), ("eq", "==")):
    _define_comparison(*_comparison)
_define_unary(operator.neg, lambda builder, vector: builder.fneg(vector))
_define_unary(abs, lambda builder, vector: call_llvm(builder, "fabs", vector))
_define_unary(math.sqrt, lambda builder, vector: call_llvm(builder, "sqrt", vector))
_define_unary(
    math.floor, _floor, lambda kind: LanesType(types.Integer(f"int{kind.element.bitwidth}"))
)
_define_unary(bool, _is_any, lambda kind: types.boolean)


@lower_builtin("getiter", MaskType)
def _iterate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return cgutils.alloca_once_value(builder, builder.bitcast(args[0], BITS))


@lower_builtin("iternext", _MaskIterator)
def _next_lane(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """Remove the lowest true lane from the mask. Return its index, and whether there was one."""
    bits = builder.load(args[0])
    without_lowest = builder.and_(bits, builder.sub(bits, BITS(1)))
    builder.store(without_lowest, args[0])
    lane = builder.zext(builder.cttz(bits, cgutils.false_bit), cgutils.intp_t)
    return cgutils.pack_struct(builder, [lane, builder.icmp_unsigned("!=", bits, BITS(0))])

"""Sixteen numbers, or sixteen booleans, as one value in a kernel.

Our loops are short and of uneven length, which LLVM's loop vectoriser handles badly and slowly.
With `Lanes`, a kernel states the vector itself and reads like scalar code: operators, `abs`,
`math.floor` and `math.sqrt` work, and a number stands for sixteen copies of itself. A comparison
gives a `Mask`. A mask is true if any lane is true, and iterating over it gives the indices of the
true lanes.

As in NumPy, a result has as many bits as the widest lanes that went into it, and a single number
never widens the result. Every operation is exact IEEE arithmetic, so the result is the same on
every CPU, with or without vector registers.

The functions here are Numba intrinsics: kernels call them without the first parameter.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from fireworks_render.kernels.lane_types import (
    BITS,
    FLOATS,
    INDICES,
    MASK,
    RGB,
    WORDS,
    LanesType,
    by_channel,
    call_llvm,
    common_lanes,
    compare,
    element_of,
    has_lanes,
    shuffle,
)
from fireworks_render.kernels.lane_types import WIDTH as WIDTH

# For annotations: these types exist only in compiled code.
Lanes = Any
Mask = Any
Numbers = Any  # One number, or lanes of them.
Color = Any  # An `Rgb`.


def _operation(result: Any, operands: tuple[Any, ...], emit: Callable[..., Any]) -> tuple[Any, Any]:
    """Return an intrinsic's signature and code. `emit` takes LLVM's builder and the operands."""
    return result(*operands), lambda context, builder, signature, args: emit(builder, *args)


def _conversion(element: Any) -> Any:
    """Make an intrinsic that converts a number, or lanes of numbers, to an element type."""

    @intrinsic
    def convert(typing: Any, value: Any) -> Any:
        result = LanesType(element) if isinstance(value, LanesType) else element

        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return context.cast(builder, args[0], value, result)

        return result(value), emit

    return convert


as_single = _conversion(types.float32)
as_double = _conversion(types.float64)
as_index = _conversion(types.int32)  # This conversion truncates toward zero.
as_unsigned = _conversion(types.uint64)


def _choice(relation: str) -> Any:
    """Make an intrinsic that returns `first` if `first <relation> second`, or else `second`."""

    @intrinsic
    def choose(typing: Any, first: Any, second: Any) -> Any:
        if first == RGB:
            kind = FLOATS
        elif has_lanes(first, second):
            kind = common_lanes(first, second)
        else:
            kind = typing.unify_types(element_of(first), element_of(second))

        def emit(builder: Any, left: Any, right: Any) -> Any:
            if kind == FLOATS and isinstance(second, types.Number):
                # If LLVM saw that `right` is zero, it would use two AVX2 instructions, not one.
                # The fence hides the value from the optimiser.
                right = call_llvm(builder, "arithmetic.fence", right)
            return builder.select(compare(builder, kind, relation, left, right), left, right)

        def emit_rgb(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return by_channel(context, builder, signature, args, lambda *pair: emit(builder, *pair))

        if first == RGB:
            return RGB(RGB, second), emit_rgb
        return _operation(kind, (kind, kind), emit)

    return choose


# These are like `min` and `max`, but far quicker to compile. If the first argument is NaN, they
# return the second.
least = _choice("<")
most = _choice(">")


@intrinsic
def where(typing: Any, mask: Any, if_true: Any, if_false: Any) -> Any:
    """Choose between two values in each lane, as `numpy.where` does."""
    kind = common_lanes(mask, if_true, if_false)
    return _operation(kind, (MASK, kind, kind), ir.IRBuilder.select)


@intrinsic
def splat(typing: Any, number: Any) -> Any:
    """Repeat a number in every lane, as a float32."""
    return _operation(FLOATS, (FLOATS,), lambda builder, repeated: repeated)


@intrinsic
def rgb(typing: Any, red: Any, green: Any, blue: Any) -> Any:
    """Make an `Rgb` from lanes or single numbers."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return context.make_tuple(builder, RGB, args)

    return RGB(FLOATS, FLOATS, FLOATS), emit


@intrinsic
def ramp(typing: Any) -> Any:
    """Return the index of each lane: 0, 1, ... 15."""
    return _operation(INDICES, (), lambda builder: WORDS(list(range(WIDTH))))


@intrinsic
def pick(typing: Any, lanes: Any, lane: Any) -> Any:
    """Return the number in one lane."""
    return _operation(lanes.element, (lanes, types.intp), ir.IRBuilder.extract_element)


@intrinsic
def pair_sums(typing: Any, first: Any, second: Any) -> Any:
    """Add neighbouring lanes. The sums from `first` fill lanes 0 to 7, the others 8 to 15."""

    def emit(builder: Any, first: Any, second: Any) -> Any:
        even = shuffle(builder, first, second, [*range(0, 2 * WIDTH, 2)])
        odd = shuffle(builder, first, second, [*range(1, 2 * WIDTH, 2)])
        return builder.fadd(even, odd)

    return _operation(FLOATS, (FLOATS, FLOATS), emit)


@intrinsic
def interleaved(typing: Any, first: Any, second: Any) -> Any:
    """Take lanes 0 to 7 of both vectors in turn, starting with `first`."""
    order = [start + lane for lane in range(WIDTH // 2) for start in (0, WIDTH)]

    def emit(builder: Any, first: Any, second: Any) -> Any:
        return shuffle(builder, first, second, order)

    return _operation(FLOATS, (FLOATS, FLOATS), emit)


@intrinsic
def to_bits(typing: Any, mask: Any) -> Any:
    """Turn a mask into an integer, in which lane 0 is the lowest bit."""
    return _operation(types.uint16, (MASK,), lambda builder, truths: builder.bitcast(truths, BITS))


@intrinsic
def from_bits(typing: Any, bits: Any) -> Any:
    """Turn an integer into a mask, in which lane 0 is the lowest bit."""

    def emit(builder: Any, words: Any) -> Any:
        # Without AVX-512, a plain cast would be done bit by bit.
        lane_bits = WORDS([1 << lane for lane in range(WIDTH)])
        return builder.icmp_unsigned("==", builder.and_(words, lane_bits), lane_bits)

    return _operation(MASK, (INDICES,), emit)


@intrinsic
def ones_in(typing: Any, bits: Any) -> Any:
    """Turn an integer into a mask to loop over. For `where`, `from_bits` is faster."""
    truths = ir.VectorType(ir.IntType(1), WIDTH)
    return _operation(MASK, (types.uint16,), lambda builder, word: builder.bitcast(word, truths))


@intrinsic
def count_of(typing: Any, mask: Any) -> Any:
    """Count the lanes that are true."""

    def emit(builder: Any, truths: Any) -> Any:
        return builder.ctpop(builder.bitcast(truths, BITS))

    return _operation(types.uint16, (MASK,), emit)

"""Sixteen numbers, or sixteen truths, as one value in a kernel.

Loops here are short and ragged, which LLVM's loop vectoriser handles badly and slowly. With
`Lanes`, a kernel states the vector itself and reads like scalar code: operators, `abs`,
`math.floor` and `math.sqrt` work, and a number stands for sixteen copies of itself. A comparison
gives a `Mask`. It is true if any lane is, and iterating over it gives the numbers of those lanes.

As in NumPy, a result is as wide as the widest lanes that went into it, and a single number never
widens them. Every operation is exact IEEE arithmetic, so the result is the same whether the CPU
has 512-bit registers or none.
"""

from typing import Any

from fireworks_render.kernels.jit import primitive

WIDTH = 16

# For annotations: these types exist only in compiled code.
Lanes = Any
Mask = Any
Numbers = Any  # One number, or lanes of them.


@primitive
def as_single(value: Numbers) -> Numbers:
    """As float32."""


@primitive
def as_double(value: Numbers) -> Numbers:
    """As float64."""


@primitive
def as_index(value: Numbers) -> Numbers:
    """As int32. A fraction is dropped."""


@primitive
def as_short(value: Numbers) -> Numbers:
    """As int16. A fraction is dropped."""


@primitive
def as_unsigned(value: Numbers) -> Numbers:
    """As uint64."""


@primitive
def least(first: Numbers, second: Numbers) -> Numbers:
    """Like `min`. Where the first is NaN, it gives the second."""


@primitive
def most(first: Numbers, second: Numbers) -> Numbers:
    """Like `max`. Where the first is NaN, it gives the second."""


@primitive
def high_product(first: Lanes, second: Lanes) -> Lanes:
    """Of two int16, the product over 65536, rounded down."""


@primitive
def where(mask: Mask, if_true: Numbers, if_false: Numbers) -> Lanes:
    """One or the other, lane by lane."""


@primitive
def splat(number: Numbers) -> Lanes:
    """A float32 in every lane."""


@primitive
def ramp() -> Lanes:
    """0, 1, ... 15."""


@primitive
def pick(lanes: Lanes, lane: int) -> Numbers:
    """The number in one lane."""


@primitive
def to_bits(mask: Mask) -> Numbers:
    """A mask as a number, in which lane 0 is the lowest bit."""


@primitive
def from_bits(bits: Numbers) -> Mask:
    """The reverse of `to_bits`."""


@primitive
def ones_in(bits: Numbers) -> Mask:
    """The same mask, in the form that is quick to loop over and slow to choose with."""


@primitive
def count_of(mask: Mask) -> Numbers:
    """How many lanes are true."""

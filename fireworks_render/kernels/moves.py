"""Moving lanes between arrays, and within themselves. Indices are not checked."""

from typing import Any

from numpy.typing import NDArray

from fireworks_render.kernels.jit import primitive
from fireworks_render.kernels.lanes import Lanes, Numbers

Array = NDArray[Any]
Index = tuple[Numbers, ...]
Levels = Lanes  # Or a tuple of four, to be interleaved.


@primitive
def pair_sums(first: Lanes, second: Lanes) -> Lanes:
    """The sums of neighbouring lanes: those of the first in lanes 0 to 7, then the second's."""


@primitive
def square_sums(first: Lanes, second: Lanes) -> Lanes:
    """The sums of the quarters of two squares of 4 x 4, in lanes 0 to 7.

    They come as the first square's upper two, the second's, and then the lower two of each.
    """


@primitive
def load(array: Array, index: Index) -> Lanes:
    """Sixteen elements, from `array[index]` on. Bytes come as float32."""


@primitive
def load_block(array: Array, index: Index) -> Lanes:
    """Four rows of four uint8 elements, from `array[index]` on."""


@primitive
def splat_at(array: Array, index: Index) -> Lanes:
    """One float32 element in every lane."""


@primitive
def quad_at(array: Array, index: Index) -> Lanes:
    """Four float32 elements, four times over."""


@primitive
def gather(array: Array, index: Index, offsets: Lanes) -> Lanes:
    """The four-byte words that lie `offsets` words past `array[index]`."""


@primitive
def store(array: Array, index: Index, value: Lanes) -> None:
    """Set sixteen elements, from `array[index]` on."""


@primitive
def store_bytes(array: Array, index: Index, levels: Levels) -> None:
    """Round levels down to bytes, and store them in a row from `array[index]` on."""


@primitive
def store_halves(array: Array, index: Index, levels: Levels) -> None:
    """The same, as two rows of eight."""


@primitive
def store_block(array: Array, index: Index, levels: Levels) -> None:
    """The same, as four rows of four."""


@primitive
def store_half_block(array: Array, index: Index, levels: Levels) -> None:
    """The same, for the first eight lanes, as four rows of two."""


@primitive
def add_pair(array: Array, element: int, records: Array, index: tuple[int, int]) -> None:
    """Add to two float32 elements, counted through all dimensions, a pair of a record's fields.

    `index` is the record and the number of the pair.
    """


@primitive
def prefetch(array: Array, index: Index) -> None:
    """Start bringing all of `array[index]` into the cache."""


@primitive
def copy_row(target: Array, target_index: Index, source: Array, source_index: Index) -> None:
    """Fill a row of bytes from the start of a row that is at least as long."""

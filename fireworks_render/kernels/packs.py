"""Sixteen records side by side, so that each field is `Lanes`.

    records:  [x y z] [x y z] [x y z] ...        a pack:  [x x x ...] [y y y ...] [z z z ...]

A kernel sees a pack through a view, whose attributes are the record's fields. `Together` reads all
sixteen records, and writes those in its mask. `Member` reads and writes one. Nothing is checked.
"""

from typing import Any

import numpy as np

from fireworks_render.kernels.jit import primitive
from fireworks_render.kernels.lanes import WIDTH, Lanes, Mask
from fireworks_render.kernels.moves import Array

# For annotations: these types exist only in compiled code.
Together = Any
Member = Any


def packed(record: np.dtype[Any]) -> np.dtype[Any]:
    """The type of a pack of such records."""
    return np.dtype([(name, record[name], WIDTH) for name in record.names or ()])


def padded(record: np.dtype[Any]) -> np.dtype[Any]:
    """The type with room to spare, up to a power of two, so that it moves in one piece."""
    names = list(record.names or ())
    formats = [record[name] for name in names]
    size = 1 << (record.itemsize - 1).bit_length()
    return np.dtype({"names": names, "formats": formats, "itemsize": size}, align=True)


@primitive
def together(pack: Any, mask: Mask) -> Together:
    """A view of an element of a `packed` array, or of the pack that is behind another view."""


@primitive
def member(pack: Any, lane: int) -> Member:
    """A view of one record of such a pack."""


@primitive
def copy_into(target: Member, source: Any) -> None:
    """Set all of a member's fields, from another member or from a plain record."""


# The rest turn plain records into packs and back. Such a record has 3 to 16 fields of 4 bytes,
# and is `padded`. The packs are on the stack, so they last only until the function that made
# them returns.


@primitive
def blank_for(records: Array) -> Together:
    """A pack of an array's kind of record, to fill and `append`."""


@primitive
def fetch(records: Array, indices: Lanes) -> Together:
    """A pack of copies of the records at sixteen indices, which count through all dimensions."""


@primitive
def append(records: Array, index: int, pack: Together, mask: Mask) -> None:
    """Write the records in a mask from `records[index]` on. There must be room for sixteen."""

"""Points and boxes. In the whole package, x runs to the right and y runs down."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from numpy.typing import NDArray

Point = tuple[float, float]
CENTER: Point = (0.5, 0.5)  # The middle of a picture, in shares of its width and height.


class Box(NamedTuple):
    """A rectangle whose sides are parallel to those of the frame."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, center: Point, width: float, height: float) -> Box:
        return cls(-width / 2, -height / 2, width / 2, height / 2).moved(*center)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def center(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def moved(self, x: float, y: float) -> Box:
        return Box(self.left + x, self.top + y, self.right + x, self.bottom + y)

    def scaled(self, factor: float) -> Box:
        return Box(*(side * factor for side in self))

    def padded(self, margin: float) -> Box:
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def overlaps(self, other: Box) -> bool:
        overlaps_across = self.left < other.right and other.left < self.right
        overlaps_down = self.top < other.bottom and other.top < self.bottom
        return overlaps_across and overlaps_down

    def contains(self, other: Box) -> bool:
        return enclose((self, other)) == self


EMPTY_BOX = Box(0.0, 0.0, 0.0, 0.0)


def enclose(boxes: Iterable[Box]) -> Box:
    """The smallest box that contains all the boxes."""
    sides = list(zip(*boxes, strict=True))
    if not sides:
        return EMPTY_BOX
    lefts, tops, rights, bottoms = sides
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def crop_start(focus: float, kept: float) -> float:
    """Return where a crop begins if it is as near to centred on the focus as the picture allows.

    The focus, the kept length and the result are shares of the picture's width, or of its height.
    """
    return min(max(focus - kept / 2, 0.0), 1 - kept)


class PixelBox(NamedTuple):
    """A rectangle of whole pixels."""

    left: int
    top: int
    width: int
    height: int

    @classmethod
    def covering(cls, box: Box) -> PixelBox:
        """The pixels that a box touches. There is always at least one."""
        left = math.floor(box.left)
        top = math.floor(box.top)
        width = math.ceil(box.right) - left
        height = math.ceil(box.bottom) - top
        return cls(left, top, max(width, 1), max(height, 1))

    @property
    def slices(self) -> tuple[slice, slice]:
        """The box's rows and columns, for indexing an array."""
        return slice(self.top, self.top + self.height), slice(self.left, self.left + self.width)

    def moved(self, x: int, y: int) -> PixelBox:
        return self._replace(left=self.left + x, top=self.top + y)


def mask_bounds(mask: NDArray[Any]) -> PixelBox:
    """Return the smallest box around the nonzero values. An empty mask gives the top left pixel."""
    return marked_bounds(mask.any(axis=1), mask.any(axis=0))


def marked_bounds(row_marks: Any, column_marks: Any) -> PixelBox:
    """Return the smallest box around the rows and columns whose marks are not zero.

    If nothing is marked, the box is the top left pixel.
    """
    rows = row_marks.nonzero()[0].tolist() or [0]
    columns = column_marks.nonzero()[0].tolist() or [0]
    return PixelBox(columns[0], rows[0], columns[-1] - columns[0] + 1, rows[-1] - rows[0] + 1)

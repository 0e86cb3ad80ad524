"""Choosing the part of a photo that the frame shows, and finding the skyline and heads in it."""

from __future__ import annotations

import json
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireworks_render.errors import MediaError
from fireworks_render.geometry import Box, Point
from fireworks_render.media.pictures import picture_size, read_picture, scaled_size
from fireworks_render.photo.cache import CacheEntry, content_digest
from fireworks_render.photo.filters import Planes, dilated, eroded, quantile, reduced, resized
from fireworks_render.photo.mask import Material, PhotoMask
from fireworks_render.photo.regions import find_regions
from fireworks_render.source_digest import source_digest

# The mask is read at this many pixels along its longer side, and then averaged into cells.
MASK_SIDE = 768
CELL_PIXELS = 3
SKYLINE_COLUMNS = 96
# The horizon is a quantile over the columns, so that a few odd columns do not move it. It is taken
# from the water's far edge if there is water, and otherwise from the skyline.
FAR_SHORE_QUANTILE = 0.15
LOWEST_SKY_QUANTILE = 0.92
# These count the widths, the left edges and the top edges that are tried for the crop.
WIDTH_COUNT = 7
LEFT_COUNT = 13
TOP_COUNT = 33

# These are shares of the frame.
IDEAL_SKY = 0.64
AMPLE_SKY = 0.5  # A crop with less sky than this loses points more quickly.
LEAST_SKY = 0.1
MOST_ADDED_SKY = 0.62
MOST_ADDED_GROUND = 0.4  # Black may be added below a photo, to keep a large head whole.
LEAST_WATER = 0.015
HORIZON_RANGE = (0.3, 0.97)
# These are shares of the photo.
LEAST_PHOTO_SKY = 0.005
LEAST_HEAD_AREA = 0.0002
SUBJECT_HEAD = 0.1  # A head that is taller than this is the photo's main subject.
DOORSTEP_DEPTH = 0.1  # A building looks cut off without this much ground in front of it.
# No crop is narrower than this share of the widest crop that needs no added sky.
CLOSEST_ZOOM = 0.85
# The sky is extended upward only where this share of the photo's top row is sky.
CLEAR_TOP = 0.975
# This share of a head's height is kept as a margin around it.
HEAD_ROOM = 0.12

# A crop gains this many points for keeping all of each feature.
KEEPING_WORTH = {
    "people": 0.8,
    "skyline": 0.6,
    "buildings": 0.9,
    "doorsteps": 0.22,
    "windows": 0.3,
    "water": 0.6,
}
HEADS_WORTH = 3.0
WIDTH_WORTH = 0.4
# A feature with this share of the area, or heads of this total height, earn only half the points.
SLIGHT_SHARE = 0.002
SLIGHT_HEAD_HEIGHT = 0.05
# A crop loses these points, multiplied by the share of the frame by which it misses each aim.
SCARCE_SKY_COST = 1.6
UNIDEAL_SKY_COST = 0.9
ADDED_GROUND_COST = 4.0
OFF_CENTER_COST = 0.15
OFF_FOCUS_COST = 3.0

ROUNDING_SLACK = 1e-9
CLEAR_CELL_SKY = 0.7  # A cell of the top row counts as sky if more than this share of it is sky.
OPEN_CELL_SKY = 0.6  # The same limit, for the open sky in which shells may burst.
SKY_GAP_RADIUS = 3  # In cells. A patch of sky with a smaller radius is only a gap between leaves.


class UnreadableMaskError(MediaError):
    """The mask is at fault, and not the photo."""


class TooLittleSkyError(MediaError):
    """The mask shows too little sky. The photo may have none, or the mask may be wrong."""


class FramedPhoto(NamedTuple):
    """How a photo lies in a frame. Everything except `crop` is in shares of the frame."""

    digest: str  # It changes whenever the content of the photo or the mask does.
    crop: Box  # In shares of the photo. Added sky or ground lies outside the range 0 to 1.
    horizon: float  # Shells rise from here. It is the far edge of any water.
    has_water: bool
    skyline: tuple[float, ...]  # The lowest open sky in each of some equally wide columns.
    heads: tuple[Box, ...]


def frame_photo(photo: Path, mask: Path, aspect: Fraction, focus: Point | None) -> FramedPhoto:
    """Choose the crop. Raise MediaError if every crop lacks sky or cuts through a head."""
    digest = content_digest(photo) + content_digest(mask)

    def choose() -> bytes:
        size = picture_size(photo)
        size = scaled_size(size, MASK_SIDE / max(size))
        read_picture(photo, size)  # A damaged photo is found now, and not while drawing.
        try:
            colors = read_picture(mask, size)
        except MediaError as error:
            raise UnreadableMaskError(*error.args) from None
        cells = _Cells.of(PhotoMask.from_colors(colors))
        crop = _best_crop(cells, float(aspect / Fraction(*size)), focus, photo.name)
        return json.dumps(_measure_frame(cells, crop, digest)._asdict()).encode()

    code_digest = source_digest(Path(__file__).parent)
    entry = CacheEntry("frames", ".json", digest, aspect, focus, code_digest)
    stored = json.loads(entry.find_or_make(choose).read_bytes())
    stored["crop"] = Box(*stored["crop"])
    stored["skyline"] = tuple(stored["skyline"])
    stored["heads"] = tuple(Box(*head) for head in stored["heads"])
    return FramedPhoto(**stored)


class _Totals:
    """The total of a plane within any box, from a summed-area table."""

    def __init__(self, plane: Planes) -> None:
        sums = plane.astype(np.float64).cumsum(axis=0).cumsum(axis=1)
        self._sums = np.pad(sums, ((1, 0), (1, 0)))
        self.total = float(sums[-1, -1])

    def within(self, box: Box) -> float:
        """Sum the plane over a box, which is in shares of it and may extend above or below it."""
        rows, columns = (side - 1 for side in self._sums.shape)
        top = max(round(box.top * rows), 0)
        bottom = min(max(round(box.bottom * rows), 0), rows)
        left = round(box.left * columns)
        right = round(box.right * columns)
        sum_to = self._sums.item
        above_bottom = sum_to(bottom, right) - sum_to(bottom, left)
        above_top = sum_to(top, right) - sum_to(top, left)
        return float(above_bottom - above_top)


class _Cells(NamedTuple):
    """The mask on a coarse grid."""

    sky: Planes
    water: Planes
    sky_totals: _Totals
    worth_keeping: dict[str, _Totals]
    heads: list[Box]  # In shares of the photo.

    @classmethod
    def of(cls, mask: PhotoMask) -> _Cells:
        def cells(*materials: Material) -> Planes:
            return reduced(mask.share_of(*materials), CELL_PIXELS)

        sky = reduced(mask.sky, CELL_PIXELS)
        water = cells(Material.WATER)
        buildings = cells(Material.WALL, Material.WINDOW, Material.TOWN)
        planes = {
            "people": cells(Material.BODY),
            "skyline": np.abs(np.diff(sky, axis=0, prepend=sky[:1])),
            "buildings": buildings,
            "doorsteps": np.maximum(_moved_down(buildings, DOORSTEP_DEPTH) - buildings, 0),
            "windows": cells(Material.WINDOW),
            "water": water,
        }
        totals = {name: _Totals(plane) for name, plane in planes.items()}
        open_sky = _open_sky(sky).astype(np.float32)
        return cls(sky, water, _Totals(open_sky), totals, _head_boxes(cells(Material.HEAD) > 0.5))

    def sky_share(self, crop: Box) -> float:
        in_photo = self.sky_totals.within(crop) / self.sky.size
        added = max(-crop.top, 0) * crop.width
        return (in_photo + added) / (crop.width * crop.height)


def _open_sky(sky: Planes) -> NDArray[np.bool_]:
    """Find the open sky. It includes wires and poles, but not small gaps between leaves."""
    without_wires = eroded(dilated(sky))
    return dilated(eroded(without_wires, SKY_GAP_RADIUS), SKY_GAP_RADIUS) > OPEN_CELL_SKY


def _moved_down(plane: Planes, share: float) -> Planes:
    return np.pad(plane, ((round(share * len(plane)), 0), (0, 0)))[: len(plane)]


def _head_boxes(is_head: NDArray[np.bool_]) -> list[Box]:
    rows, columns = is_head.shape
    regions = find_regions(is_head)
    boxes = []
    for box, area in zip(regions.boxes, regions.sums()[1:].tolist(), strict=True):
        if area >= LEAST_HEAD_AREA * is_head.size:
            room = HEAD_ROOM * box.height
            left = max((box.left - room) / columns, 0)
            top = max((box.top - room) / rows, 0)
            right = min((box.left + box.width + room) / columns, 1)
            bottom = min((box.top + box.height + room) / rows, 1)
            boxes.append(Box(left, top, right, bottom))
    return boxes


def _best_crop(cells: _Cells, relative_aspect: float, focus: Point | None, name: str) -> Box:
    """Pick the best crop. `relative_aspect` is the frame's aspect ratio over the photo's."""
    too_little_sky = TooLittleSkyError(
        f"{name} shows too little sky for fireworks; choose a photo with more sky, or show this "
        f"one as a picture on the card with --var photo={name}"
    )
    if cells.sky_totals.total < LEAST_PHOTO_SKY * cells.sky.size:
        raise too_little_sky
    crops = [crop for crop in _crops(cells, relative_aspect) if not _cuts_a_head(crop, cells.heads)]
    if focus:
        crops = [
            crop for crop in crops if crop.padded(ROUNDING_SLACK).contains(Box(*focus, *focus))
        ]
    elif cells.heads:
        largest = max(cells.heads, key=lambda head: head.height)
        if largest.height >= SUBJECT_HEAD:
            crops = [crop for crop in crops if crop.overlaps(largest)]
    if not crops:
        raise MediaError(
            f"a frame of this shape would cut through a head in {name}; choose a `size` that is "
            f"closer to the photo's shape{', or another `focus`' if focus else ''}"
        )
    crops = [crop for crop in crops if cells.sky_share(crop) >= LEAST_SKY]
    if not crops and focus:
        raise MediaError(f"there is too little sky around this `focus` in {name}; move it up")
    if not crops:
        raise too_little_sky
    return max(crops, key=lambda crop: _score(crop, cells, focus))


def _crops(cells: _Cells, relative_aspect: float) -> Iterator[Box]:
    narrowest = min(relative_aspect, 1) * CLOSEST_ZOOM
    widest = min(relative_aspect / (1 - MOST_ADDED_SKY), 1)
    widths = sorted({*_steps(narrowest, widest, WIDTH_COUNT), min(relative_aspect, 1)})
    columns = cells.sky.shape[1]
    for width in widths:
        height = width / relative_aspect
        for left in _steps(0, 1 - width, LEFT_COUNT):
            top_row = cells.sky[0, int(left * columns) : int((left + width) * columns) + 1]
            is_clear = np.count_nonzero(top_row > CLEAR_CELL_SKY) >= CLEAR_TOP * top_row.size
            highest_top = -MOST_ADDED_SKY * height if is_clear else 0
            lowest_top = 1 - height
            if highest_top <= lowest_top:
                for top in _steps(highest_top, lowest_top, TOP_COUNT):
                    yield Box(left, top, min(left + width, 1), min(top + height, 1))
            # Otherwise the crop is taller than the photo, and black is added below.
            elif highest_top + height <= 1 + MOST_ADDED_GROUND * height:
                yield Box(left, highest_top, min(left + width, 1), highest_top + height)


def _steps(first: float, last: float, count: int) -> list[float]:
    return sorted({first + (last - first) * step / (count - 1) for step in range(count)})


def _cuts_a_head(crop: Box, heads: list[Box]) -> bool:
    return any(
        crop.overlaps(head) and not crop.padded(ROUNDING_SLACK).contains(head) for head in heads
    )


def _score(crop: Box, cells: _Cells, focus: Point | None) -> float:
    sky = cells.sky_share(crop)
    score = WIDTH_WORTH * crop.width
    score -= SCARCE_SKY_COST * max(AMPLE_SKY - sky, 0) + UNIDEAL_SKY_COST * abs(sky - IDEAL_SKY)
    score -= ADDED_GROUND_COST * max(crop.bottom - 1, 0) / crop.height
    for name, totals in cells.worth_keeping.items():
        slight_area = SLIGHT_SHARE * cells.sky.size
        score += KEEPING_WORTH[name] * totals.within(crop) / (totals.total + slight_area)
    if cells.heads:
        kept_height = sum(head.height for head in cells.heads if crop.overlaps(head))
        total_height = sum(head.height for head in cells.heads)
        score += HEADS_WORTH * kept_height / (total_height + SLIGHT_HEAD_HEIGHT)
    if focus:
        return score - OFF_FOCUS_COST * abs(crop.center[0] - focus[0])
    return score - OFF_CENTER_COST * abs(crop.center[0] - 0.5)


def _measure_frame(cells: _Cells, crop: Box, digest: str) -> FramedPhoto:
    sky = _in_frame(cells.sky, crop, above=1)
    is_open = _open_sky(sky)
    rows = len(sky)
    # A column's depth is the y of its lowest open sky, as a share of the frame's height.
    depths = (is_open * np.arange(1, rows + 1)[:, None]).max(axis=0) / rows
    skyline = depths.reshape(SKYLINE_COLUMNS, -1).min(axis=1)

    is_water = _in_frame(cells.water, crop, above=0) > 0.5
    has_water = bool(np.count_nonzero(is_water) >= LEAST_WATER * is_water.size)
    if has_water:
        first_water_rows = is_water.argmax(axis=0)[is_water.any(axis=0)]
        horizon = quantile(first_water_rows, FAR_SHORE_QUANTILE) / rows
    else:
        horizon = quantile(skyline, LOWEST_SKY_QUANTILE)
    horizon = min(max(horizon, HORIZON_RANGE[0]), HORIZON_RANGE[1])
    heads = tuple(_as_share_of(crop, head) for head in cells.heads if crop.overlaps(head))
    return FramedPhoto(digest, crop, horizon, has_water, tuple(skyline.tolist()), heads)


def _in_frame(plane: Planes, crop: Box, above: float) -> Planes:
    """Crop a plane to two cells per skyline column. Rows above the photo get the value `above`."""
    rows, columns = plane.shape
    top = round(crop.top * rows)
    left = min(round(crop.left * columns), columns - 1)
    right = max(round(crop.right * columns), left + 1)
    bottom = max(round(crop.bottom * rows), 1, top + 1)
    part = plane[max(top, 0) : bottom, left:right]
    added = ((max(-top, 0), max(bottom - rows, 0)), (0, 0))
    part = np.pad(part, added, constant_values=((above, 0), (0, 0)))
    width = 2 * SKYLINE_COLUMNS
    return resized(part, (max(round(width * len(part) / part.shape[1]), 1), width))


def _as_share_of(crop: Box, box: Box) -> Box:
    left, top, right, bottom = box.moved(-crop.left, -crop.top)
    return Box(left / crop.width, top / crop.height, right / crop.width, bottom / crop.height)

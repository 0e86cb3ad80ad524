"""The kinds of value that only the top level uses: size, frame rate, duration, step and seed."""

import re
from fractions import Fraction
from typing import Literal

from fireworks_render.scene import limits
from fireworks_render.scene.kinds.context import Context
from fireworks_render.scene.kinds.kind import Kind, any_of, or_words
from fireworks_render.scene.kinds.numeric import (
    DECIMAL,
    NUMERIC,
    Bounded,
    count,
    pair_schema,
    parse_number,
    read_pair,
)
from fireworks_render.scene.kinds.strings import ANY_SCALAR, read_text
from fireworks_render.scene.kinds.timecode import TELEVISION_SLOWDOWN
from fireworks_render.scene.kinds.times import BoundedTime
from fireworks_render.scene.syntax.nodes import Node, Series, excerpt
from fireworks_render.scene.uses import Use
from fireworks_render.scene.values import AspectRatio, PixelSize
from fireworks_render.suggestions import near_match

Size = PixelSize | AspectRatio | Literal["background"]

WIDE = Fraction(16, 9)
SHAPE_SHORT_SIDE = 1080  # A size such as `portrait` has at most this short side, in pixels.
NAMED_SIZES: dict[str, Size] = {
    "landscape": AspectRatio(WIDE),
    "portrait": AspectRatio(1 / WIDE),
    "square": AspectRatio(Fraction(1)),
    "background": "background",
    "4k": PixelSize(3840, 2160),
    "8k": PixelSize(7680, 4320),
}

# Television rates are 1000/1001 of a whole number. People write them rounded, as 23.98 or 23.976,
# so this maps each rounded rate to the exact rate.
_EXACT_RATES = [whole * TELEVISION_SLOWDOWN for whole in (24, 30, 48, 60, 120, 240)]
TELEVISION_RATES = {round(rate, decimals): rate for rate in _EXACT_RATES for decimals in (2, 3)}
# Video files store a rate as a fraction of two 32-bit numbers, which a finer rate could overflow.
LARGEST_DENOMINATOR = 10_000

# These patterns match `1280x720`, `720p` and `4:5`.
WIDTH_BY_HEIGHT = re.compile(r"(?P<width>[0-9]{1,12}) ?[x×*] ?(?P<height>[0-9]{1,12})(?: ?px)?")
HEIGHT_ONLY = re.compile(r"(?P<height>[0-9]{1,12})p")
RATIO = re.compile(f"(?P<width>{DECIMAL}) ?: ?(?P<height>{DECIMAL})")

_SIDE = count(1, limits.SIDE_PIXELS)
_FPS = Bounded(0.1, limits.FPS)
_DURATION = BoundedTime(limits.SHORTEST_SECONDS, limits.SECONDS, beat_forms=("length", "instant"))
_STEP = BoundedTime(1 / 10_000, 1 / 20)


def _parse_size(text: str) -> Size | None:
    if match := WIDTH_BY_HEIGHT.fullmatch(text):
        return PixelSize(int(match["width"]), int(match["height"]))
    if match := HEIGHT_ONLY.fullmatch(text):
        height = int(match["height"])
        even_width = 2 * round(height * WIDE / 2)  # Most video formats need an even width.
        return PixelSize(even_width, height)
    if match := RATIO.fullmatch(text):
        across = Fraction(match["width"])
        down = Fraction(match["height"])
        return AspectRatio(across / down) if across > 0 and down > 0 else None
    return NAMED_SIZES.get(text)


def _size_fault(size: Size) -> str | None:
    """Return the message for a size that breaks a limit, or None for a valid size."""
    if isinstance(size, AspectRatio):
        largest_ratio = limits.SIDE_PIXELS // SHAPE_SHORT_SIDE
        if max(size.ratio, 1 / size.ratio) > largest_ratio:
            return f"an aspect ratio can be at most {largest_ratio}:1; give this size in pixels"
    elif isinstance(size, PixelSize):
        if min(size) < 1 or max(size) > limits.SIDE_PIXELS:
            return f"the width or height is outside the limits, 1 to {limits.SIDE_PIXELS:,} pixels"
        if size.width * size.height > limits.FRAME_PIXELS:
            return f"a frame is over the limit of {limits.FRAME_PIXELS // 10**6} megapixels"
        if max(size) > min(size) * limits.ASPECT_RATIO:
            return f"one side is over {limits.ASPECT_RATIO} times the other, which is the limit"
    return None


def _read_size(node: Node, context: Context) -> Size:
    size: Size | None
    if isinstance(node, Series):
        size = PixelSize(*read_pair(node, context, _SIDE))
    else:
        text = context.text(node, "a size such as 1280x720")
        size = _parse_size(text.strip().lower())
        if size is None:
            hint = near_match(text, NAMED_SIZES)
            expected = "a size such as 1280x720, 720p, portrait or 4:5"
            raise node.refusal(f"expected {expected}, not {excerpt(text)}{hint}")
    if fault := _size_fault(size):
        raise node.refusal(fault)
    return size


def _read_fps(node: Node, context: Context) -> Fraction:
    rate = _FPS.exact(node, context)
    return TELEVISION_RATES.get(rate, rate.limit_denominator(LARGEST_DENOMINATOR))


def _read_seed(node: Node, context: Context) -> str:
    """A seed is text. Whole numbers are normalised, so that 7, 07 and 7.0 are the same seed."""
    text = context.text(node, "a number or text").strip()
    number = parse_number(text) if re.fullmatch(DECIMAL, text) else None
    if number is not None and number.denominator == 1:
        return str(number)
    return read_text(node, context, Use.OTHER).strip()


SIZE = Kind("size", any_of({"type": "string"}, pair_schema(_SIDE.schema)), _read_size)
FPS = Kind(f"number or fraction, {_FPS.bounds}", NUMERIC, _read_fps)
DURATION = or_words(
    Kind("time, up to 24 hours", NUMERIC, _DURATION.exact), {"auto": None}, "`auto`"
)
STEP = Kind("time, 1/10,000 to 1/20 s", NUMERIC, _STEP.exact)
SEED = Kind("number or text", ANY_SCALAR, _read_seed)

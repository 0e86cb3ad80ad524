"""Times that are counted in frames: `frame 100`, `12 frames` and SMPTE timecode."""

import math
import re
from fractions import Fraction
from typing import NamedTuple

from fireworks_render.errors import AlreadyReportedError
from fireworks_render.scene.syntax.nodes import Node, Scalar, excerpt

# A semicolon in place of a colon marks drop-frame timecode.
TIMECODE = re.compile(
    r"(?P<minus>-?)(?P<hours>[0-9]{1,3})[:;](?P<minutes>[0-9]{1,3})"
    r"[:;](?P<seconds>[0-9]{1,3})[:;](?P<frames>[0-9]{1,3})"
)
FRAME_NUMBER = re.compile(r"frames? ?(?P<count>[-+]?[0-9.]{1,12})")
FRAME_COUNT = re.compile(r"(?P<count>[-+]?[0-9.]{1,12}) ?frames?")

TELEVISION_SLOWDOWN = Fraction(1000, 1001)  # 29.97 fps is 30 fps times this.
# Drop-frame timecode skips this many frame numbers at the start of each minute, except for every
# tenth minute. That keeps it close to the time on a clock.
SKIPPED_NUMBERS = {
    30 * TELEVISION_SLOWDOWN: 2,
    60 * TELEVISION_SLOWDOWN: 4,
    120 * TELEVISION_SLOWDOWN: 8,
}


class FrameRates(NamedTuple):
    """The rates in which frames can be counted."""

    written: Fraction | None = None  # The `fps` in the scene's file.
    rendered: Fraction | None = None  # The value of `--fps`, or else the written rate.
    is_wrong: bool = False  # The scene's `fps` could not be read, and that has been reported.

    def rate_for(self, text: str, node: Node) -> Fraction:
        """Return the rate in which this text counts frames.

        Times in the scene ignore `--fps`, so that the option never changes the show. A time in
        another option, such as `--at`, uses `--fps` if the scene has no rate.
        """
        is_option = isinstance(node, Scalar) and node.literal
        rate = self.written or (self.rendered if is_option else None)
        if rate is not None:
            return rate
        if self.is_wrong:
            raise AlreadyReportedError
        remedy = "add its frame rate, as in `fps: 25`"
        if is_option:
            remedy = "give a frame rate, as in --fps 25, or write the time in seconds"
        raise node.refusal(f"{excerpt(text)} counts frames, but the scene has no `fps`; {remedy}")


def counts_frames(text: str) -> bool:
    """Whether the text has the form of a timecode, a frame number or a count of frames."""
    return any(form.fullmatch(text) for form in (TIMECODE, FRAME_NUMBER, FRAME_COUNT))


def seconds_of_frames(text: str, node: Node, rates: FrameRates) -> Fraction:
    """Convert a time in frames to seconds. `counts_frames` must be true for the text."""
    rate = rates.rate_for(text, node)
    if timecode := TIMECODE.fullmatch(text):
        return _frames_in_timecode(timecode, node, rate) / rate
    frame_number = FRAME_NUMBER.fullmatch(text)
    match = frame_number or FRAME_COUNT.fullmatch(text)
    assert match
    if "." in match["count"]:
        raise node.refusal(f"{excerpt(text)} is not a whole frame; remove the decimals")
    count = int(match["count"])
    if frame_number and count < 0:
        raise node.refusal(
            f"frames are numbered from 0; for a time before the start, write `{count} frames`"
        )
    return count / rate


def _frames_in_timecode(timecode: re.Match[str], node: Node, rate: Fraction) -> int:
    shown = excerpt(timecode[0])
    hours, minutes, seconds, frames = map(
        int, timecode.group("hours", "minutes", "seconds", "frames")
    )
    fps = f"{round(float(rate), 3):g} fps"
    numbers_per_second = math.ceil(rate)
    if rate not in (numbers_per_second, numbers_per_second * TELEVISION_SLOWDOWN):
        raise node.refusal(f"there is no timecode at {fps}; write seconds, or `frame 100`")
    if minutes > 59 or seconds > 59:
        raise node.refusal(f"{shown} is impossible, since minutes and seconds run from 00 to 59")
    if frames >= numbers_per_second:
        raise node.refusal(
            f"{shown} is impossible at {fps}, where the frames of each second run from 00 to "
            f"{numbers_per_second - 1:02}; correct it, or the scene's `fps`"
        )

    all_minutes = hours * 60 + minutes
    count = (all_minutes * 60 + seconds) * numbers_per_second + frames
    if ";" in timecode[0]:
        skipped = SKIPPED_NUMBERS.get(rate)
        if skipped is None:
            raise node.refusal(
                f"the semicolon in {shown} means drop-frame timecode, which exists only at 29.97, "
                f"59.94 and 119.88 fps; at {fps}, write a colon"
            )
        if seconds == 0 and frames < skipped and minutes % 10 != 0:
            raise node.refusal(
                f"drop-frame timecode skips {shown}; the first frame of this minute is "
                f"{hours:02}:{minutes:02}:00;{skipped:02}"
            )
        minutes_with_skips = all_minutes - all_minutes // 10
        count -= skipped * minutes_with_skips
    return -count if timecode["minus"] else count

"""Drawing frames for playback, and skipping some if that is needed to keep up with the page."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Generator, Iterator
from typing import NamedTuple

from fireworks_render.encode.formats import FramePixels
from fireworks_render.pipeline import framing
from fireworks_render.pipeline.frame_arrays import drawn_frames
from fireworks_render.preview.views import CardView


class NumberedFrame(NamedTuple):
    number: int
    pixels: FramePixels


def draw_still(
    view: CardView, number: int, threads: int, cancelled: threading.Event | None = None
) -> NumberedFrame:
    """Draw one frame afresh, just as `--at` draws it."""
    (pixels,) = drawn_frames(view.plan, view.encoding, [number], threads, cancelled=cancelled)
    return NumberedFrame(number, pixels)


class FrameSource:
    """Supplies one tab's frames during playback. Only one thread may use it at a time."""

    def __init__(self, threads: int) -> None:
        self._threads = threads
        self._renderer: Generator[FramePixels] | None = None
        self._view: CardView | None = None
        self._started = deque[int]()  # The frames that the renderer has begun and not finished.
        self._last_requested = 0
        self._last_returned = 0
        self._expected_next = 0  # The frame that will probably be due at the next request.

    def playing(self, view: CardView, number: int) -> NumberedFrame:
        """A frame near the one that is due. Frames that would be late are not drawn."""
        if self._view is not view or number <= self._last_requested:
            self.close()
        if self._renderer is None:
            self._view = view
            self._last_requested = number - 1
            self._last_returned = number - 1
            numbers = self._numbers_from(view, number)
            self._renderer = drawn_frames(view.plan, view.encoding, numbers, self._threads)
        # The renderer begins the following frame now, so it must guess which frame will be due.
        # The guess repeats the page's latest step. Frames that our previous guess skipped do not
        # count in that step, or one late frame would make the skipping go on for ever.
        step = number - max(self._last_requested, self._last_returned)
        self._expected_next = number + step
        self._last_requested = number
        pixels = next(self._renderer, None)
        if pixels is None:
            self.close()
            return draw_still(view, number, self._threads)
        self._last_returned = self._started.popleft()
        return NumberedFrame(self._last_returned, pixels)

    def close(self) -> None:
        if self._renderer:
            self._renderer.close()
        self._renderer = None
        self._view = None
        self._started.clear()

    def _numbers_from(self, view: CardView, number: int) -> Iterator[int]:
        last = framing.frame_count(view.plan, view.encoding.fps) - 1
        while number <= last:
            self._started.append(number)
            yield number
            number = max(number + 1, min(self._expected_next, last))

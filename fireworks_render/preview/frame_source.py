"""Frames on request: an exact still, or the next of a run that keeps up with the clock."""

from __future__ import annotations

from collections import deque
from collections.abc import Generator, Iterator

from fireworks_render.encode.formats import Pixels
from fireworks_render.pipeline import framing
from fireworks_render.pipeline.frame_arrays import drawn_frames
from fireworks_render.preview.project import View


class FrameSource:
    """Not for several threads at once."""

    def __init__(self, threads: int) -> None:
        self._threads = threads
        self._run: Generator[Pixels] | None = None
        self._view: View | None = None
        self._started = deque[int]()  # Frames that the renderer has begun, and not handed over.
        self._asked = self._given = self._aim = 0

    def still(self, view: View, number: int) -> Pixels:
        """Drawn afresh, just as `--at` draws it."""
        self.close()
        (pixels,) = drawn_frames(view.plan, view.encoding, [number], self._threads)
        return pixels

    def playing(self, view: View, number: int) -> tuple[int, Pixels]:
        """A frame near the one that is due, and its number. Those that are late are not drawn."""
        if self._view is not view or number <= self._asked:
            self.close()
        if self._run is None:
            self._view, self._asked, self._given = view, number - 1, number - 1
            self._run = drawn_frames(
                view.plan, view.encoding, self._numbers(view, number), self._threads
            )
        # The renderer begins the following frame now, so guess which will be due by then. A gap
        # that the last guess left is no sign of being late, or frames would be dropped for good.
        step = number - max(self._asked, self._given)
        self._aim, self._asked = number + step, number
        if (drawn := next(self._run, None)) is None:
            return number, self.still(view, number)
        self._given = self._started.popleft()
        return self._given, drawn

    def close(self) -> None:
        if self._run:
            self._run.close()
        self._run = self._view = None
        self._started.clear()

    def _numbers(self, view: View, number: int) -> Iterator[int]:
        last = framing.frame_count(view.plan, view.encoding.fps) - 1
        while number <= last:
            self._started.append(number)
            yield number
            number = max(number + 1, min(self._aim, last))

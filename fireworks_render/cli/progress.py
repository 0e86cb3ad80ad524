"""Progress on stderr: a bar on a terminal, and a plain line now and then anywhere else."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable
from contextlib import suppress

from fireworks_render.cli.process import tell
from fireworks_render.clock_text import clock_text

# A log needs only a sign of life. A render that is shorter than this prints no progress.
LINE_EVERY_S = 5.0
BAR_EVERY_S = 0.1


class Meter:
    """Shows how much of a task is done, and how long the rest will take."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._bar = _Bar() if sys.stderr.isatty() else None
        self._shown_at = clock()
        self._first_step_ended_at = 0.0

    def show(self, task: str, done: int, total: int, unit: str = "frames") -> None:
        """Call this at each step. A new task starts with `done` at 0."""
        now = self._clock()
        # The first step also loads and compiles the kernels, so the pace is measured after it.
        if done <= 1:
            self._first_step_ended_at = now
        is_due = now - self._shown_at >= (BAR_EVERY_S if self._bar else LINE_EVERY_S)
        is_bar_empty_or_full = self._bar is not None and done in (0, total)
        if not (is_due or is_bar_empty_or_full):
            return
        self._shown_at = now
        status = f"{done}/{total} {unit}"
        if 1 < done < total:
            seconds_left = (now - self._first_step_ended_at) / (done - 1) * (total - done)
            status += f", {clock_text(seconds_left, decimals=0)} left"
        if self._bar:
            self._bar.draw(task, done / total, status)
        else:
            tell(f"{task}: {done * 100 // total}%, {status}")

    def clear(self) -> None:
        """Take the bar off the screen, so that something else can be printed."""
        if self._bar:
            with suppress(OSError):  # The terminal has been closed.
                self._bar.clear()


class _Bar:
    def __init__(self) -> None:
        from rich.console import Console  # Only a terminal needs Rich, which is slow to import.
        from rich.progress import BarColumn, Progress, TextColumn

        self._display = Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TextColumn("{task.fields[status]}"),
            console=Console(stderr=True),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._task = self._display.add_task("", total=1, status="")

    def draw(self, task: str, share: float, status: str) -> None:
        self._display.update(self._task, description=task, completed=share, status=status)
        self._display.start()
        self._display.refresh()

    def clear(self) -> None:
        if self._display.live.is_started:
            self._display.stop()

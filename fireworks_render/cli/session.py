"""What surrounds every command's work: signals, warnings, errors, JSON and the exit status."""

from __future__ import annotations

import json
import logging
import os
import signal
import sys
import threading
from contextlib import suppress
from dataclasses import asdict
from types import FrameType, TracebackType
from typing import Any, Self

from fireworks_render.cli.messages import printable, problem_text
from fireworks_render.cli.options import ReportFlags
from fireworks_render.cli.process import (
    DONE,
    FAILED,
    INTERRUPTED,
    WRONG_INPUT,
    Watchdog,
    on_stop_signals,
    tell,
)
from fireworks_render.cli.progress import Meter
from fireworks_render.errors import (
    Location,
    MediaError,
    Problem,
    RenderError,
    SceneError,
    log,
    unforeseen,
)

# After a signal, the work gets this many seconds to clean up. The watchdog then forces an exit,
# because a kernel or the compiler may not return for a long time.
CLEAN_UP_S = 1.2


class Session(logging.Handler):
    """A `with` block that reports how its work went, and exits if the work failed.

    It is also the handler of the package's log, so that it can print and collect warnings.
    """

    def __init__(self, flags: ReportFlags | None = None) -> None:
        super().__init__(logging.INFO)
        self.flags = flags or ReportFlags()
        self.facts: dict[str, Any] = {}  # What --json prints.
        self._warnings: list[str] = []
        self._meter: Meter | None = None
        self._is_interrupted = False
        self._is_cleaning_up = False
        # This lock is never released, so only the first thread that takes it prints the report.
        self._report_lock = threading.Lock()

    def __enter__(self) -> Self:
        log.addHandler(self)
        log.setLevel(logging.INFO)
        self._earlier_handlers = on_stop_signals(self._interrupt)
        self._earlier_hook = sys.unraisablehook
        sys.unraisablehook = self._on_unraisable
        self._watchdog = Watchdog(CLEAN_UP_S, self._abandon)
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        self._is_cleaning_up = True
        sys.unraisablehook = self._earlier_hook
        log.removeHandler(self)
        status, problems = self._outcome(error)
        if status != INTERRUPTED:
            for number, handler in self._earlier_handlers.items():
                signal.signal(number, handler)
            self._watchdog.close()
        self._report(status, problems)
        if status != DONE:
            sys.exit(status)

    def _abandon(self) -> None:
        """Delete the temporary files and exit. This runs on the watchdog's thread."""
        from fireworks_render.pipeline.staging import abandon_all

        abandon_all()
        with suppress(OSError):
            self._report(*self._outcome(KeyboardInterrupt()))
        os._exit(INTERRUPTED)

    def _report(self, status: int, problems: tuple[Problem, ...]) -> None:
        if not self._report_lock.acquire(blocking=False):
            return
        if self._meter:
            self._meter.clear()
        for problem in problems:
            self._print(problem_text(problem))
        if self.flags.json:
            report = {"status": status, **self.facts, "warnings": self._warnings}
            report["problems"] = list(map(_problem_facts, problems))
            print(json.dumps(report, default=float), flush=True)

    def say(self, text: str) -> None:
        """Tell the user something on stderr, unless --quiet."""
        if not self.flags.quiet:
            self._print(text)

    def progress(self, task: str, done: int, total: int, unit: str = "frames") -> None:
        """Show how far the work has come."""
        if self._is_interrupted:  # A library swallowed the first KeyboardInterrupt.
            self._is_cleaning_up = True
            raise KeyboardInterrupt
        if not self.flags.quiet:
            self._meter = self._meter or Meter()
            self._meter.show(printable(task), done, total, unit)

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        if record.levelno < logging.WARNING:
            self.say(message)
        elif message not in self._warnings:
            self._warnings.append(message)
            self.say(f"note: {message}")

    def _print(self, text: str) -> None:
        if self._meter:
            self._meter.clear()
        tell(printable(text))

    def _interrupt(self, number: int, frame: FrameType | None) -> None:
        """Raise KeyboardInterrupt only once, so that later signals do not stop the clean-up."""
        self._is_interrupted = True
        if not self._is_cleaning_up:
            self._is_cleaning_up = True
            raise KeyboardInterrupt

    def _on_unraisable(self, lost: sys.UnraisableHookArgs) -> None:
        """Ignore a KeyboardInterrupt that was lost in a callback from C. The watchdog will exit."""
        if not (self._is_interrupted and lost.exc_type is KeyboardInterrupt):
            self._earlier_hook(lost)

    def _outcome(self, error: BaseException | None) -> tuple[int, tuple[Problem, ...]]:
        """Return the exit status, and the problems that explain it."""
        if error is None:
            return DONE, ()
        if isinstance(error, BrokenPipeError):  # As in `fwrender effects | head`.
            return FAILED, ()
        if self._is_interrupted or isinstance(error, KeyboardInterrupt):
            return INTERRUPTED, (Problem("interrupted"),)
        if isinstance(error, SceneError):
            return WRONG_INPUT, error.problems
        if isinstance(error, MemoryError):  # A render explains its own lack of memory.
            return FAILED, (Problem("out of memory; try a smaller scene, picture or table"),)
        if isinstance(error, RenderError | MediaError | OSError):
            return FAILED, (Problem(str(error)),)
        return FAILED, (Problem(unforeseen(error)),)


def _problem_facts(problem: Problem) -> dict[str, Any]:
    place = asdict(problem.place or Location(""))
    where = {name: place[name] or None for name in ("file", "line", "column")}
    return {"message": problem.message, **where}

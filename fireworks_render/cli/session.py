"""What surrounds every command's work: signals, warnings, errors, JSON and the exit status."""

from __future__ import annotations

import json
import logging
import signal
import sys
from dataclasses import asdict
from types import FrameType, TracebackType
from typing import Any, Self

from fireworks_render.cli.messages import printable, problem_text
from fireworks_render.cli.options import ReportFlags
from fireworks_render.cli.progress import Meter
from fireworks_render.errors import Place, Problem, RenderError, SceneError

DONE, FAILED, WRONG_INPUT, INTERRUPTED = 0, 1, 2, 130
STOP_SIGNALS = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]


class Session(logging.Handler):
    """A `with` block that reports how its work went, and exits if it failed."""

    def __init__(self, flags: ReportFlags | None = None) -> None:
        super().__init__(logging.WARNING)
        self.flags = flags or ReportFlags()
        self.facts: dict[str, Any] = {}  # For --json.
        self._warnings: list[str] = []
        self._meter: Meter | None = None
        self._interrupted = False

    def __enter__(self) -> Self:
        logging.getLogger("fireworks_render").addHandler(self)
        # A signal that was ignored, as under nohup, stays ignored.
        heeded = [number for number in STOP_SIGNALS if signal.getsignal(number) != signal.SIG_IGN]
        self._earlier = {number: signal.signal(number, self._interrupt) for number in heeded}
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        logging.getLogger("fireworks_render").removeHandler(self)
        if self._meter:
            self._meter.clear()
        status, problems = self._outcome(error)
        if status != INTERRUPTED:
            for number, handler in self._earlier.items():
                signal.signal(number, handler)
        if status is None:
            return
        for problem in problems:
            self._print(problem_text(problem))
        if self.flags.json:
            report = {"status": status, **self.facts, "warnings": self._warnings}
            report["problems"] = list(map(_problem_facts, problems))
            print(json.dumps(report, default=float), flush=True)
        if status != DONE:
            sys.exit(status)

    def say(self, text: str) -> None:
        """Tell the user something on stderr, unless --quiet."""
        if not self.flags.quiet:
            self._print(text)

    def progress(self, task: str, done: int, total: int, unit: str = "frames") -> None:
        """Show how far the work has come."""
        if self._interrupted:  # The first KeyboardInterrupt landed where Python discards them.
            raise KeyboardInterrupt
        if not self.flags.quiet:
            self._meter = self._meter or Meter()
            self._meter.show(printable(task), done, total, unit)

    def emit(self, record: logging.LogRecord) -> None:
        if (warning := record.getMessage()) not in self._warnings:
            self._warnings.append(warning)
            self.say(f"note: {warning}")

    def _print(self, text: str) -> None:
        if self._meter:
            self._meter.clear()
        print(printable(text), file=sys.stderr)

    def _interrupt(self, number: int, frame: FrameType | None) -> None:
        """Unwind once. Later signals must not cut the cleaning up short."""
        if not self._interrupted:
            self._interrupted = True
            raise KeyboardInterrupt

    def _outcome(self, error: BaseException | None) -> tuple[int | None, tuple[Problem, ...]]:
        """The exit status and its reasons; None for an error that is not ours to explain."""
        if error is None:
            return DONE, ()
        if isinstance(error, BrokenPipeError):  # As in `fwrender effects | head`.
            return FAILED, ()
        if self._interrupted or isinstance(error, KeyboardInterrupt):
            return INTERRUPTED, (Problem("interrupted"),)
        if isinstance(error, SceneError):
            return WRONG_INPUT, error.problems
        if isinstance(error, RenderError | OSError):
            return FAILED, (Problem(str(error)),)
        return None, ()


def _problem_facts(problem: Problem) -> dict[str, Any]:
    place = asdict(problem.place or Place(""))
    return {"message": problem.message} | {k: place[k] or None for k in ("file", "line", "column")}

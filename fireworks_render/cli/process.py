"""The process's signals, streams and exit statuses. It is imported first, so it imports little."""

import io
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from types import FrameType

# The exit statuses.
DONE = 0
FAILED = 1
WRONG_INPUT = 2
INTERRUPTED = 130

STOP_SIGNAL_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # No system has all four.
STOP_SIGNALS = [number for number in signal.Signals if number.name in STOP_SIGNAL_NAMES]

Handler = Callable[[int, FrameType | None], object]


def on_stop_signals(handler: Handler) -> dict[signal.Signals, Handler | int | None]:
    """Set a handler, and return the earlier ones. An ignored signal (nohup) stays ignored."""
    not_ignored = [number for number in STOP_SIGNALS if signal.getsignal(number) != signal.SIG_IGN]
    return {number: signal.signal(number, handler) for number in not_ignored}


def stop_at_once(number: int, frame: FrameType | None) -> None:
    """Exit during start-up. This does not raise KeyboardInterrupt, which an import may swallow."""
    os._exit(INTERRUPTED)


class Watchdog:
    """Calls `action` some time after a stop signal, even if the main thread is stuck in C code."""

    def __init__(self, delay_s: float, action: Callable[[], None]) -> None:
        listening, self._signal_socket = socket.socketpair()
        self._signal_socket.setblocking(False)
        self._earlier_wakeup_fd = signal.set_wakeup_fd(self._signal_socket.fileno())

        def wait() -> None:
            with listening:
                while received := listening.recv(1):  # Each byte is the number of a signal.
                    if received[0] in STOP_SIGNALS:
                        time.sleep(delay_s)
                        action()

        threading.Thread(target=wait, name="watchdog", daemon=True).start()

    def close(self) -> None:
        signal.set_wakeup_fd(self._earlier_wakeup_fd)
        self._signal_socket.close()


def prepare_streams() -> None:
    """Make printing safe in any encoding, and flush each line so that errors show at once."""
    if sys.stderr is None:  # The caller has closed it, and `print` would use stdout instead.
        sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123, SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace", line_buffering=True)


def tell(text: str) -> None:
    """Print on stderr. Write errors, as from a full disk, must not change the exit status."""
    with suppress(OSError):
        print(text, file=sys.stderr)


def drop_unwritable_text() -> None:
    """Discard text that cannot be flushed, or Python would fail at exit with status 120."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())

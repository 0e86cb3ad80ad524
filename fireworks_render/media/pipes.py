"""Moving video through pipes quickly. Linux can do better than a plain write."""

from __future__ import annotations

import ctypes
import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Any, BinaryIO

if TYPE_CHECKING:
    from numpy.typing import NDArray

# Linux's default ceiling for a pipe. The usual 64 kB would wake both sides 48 times a 1080p frame.
PIPE_BYTES = 1 << 20


def widen(pipe: BinaryIO) -> None:
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):  # Over the user's allowance the pipe keeps its size.
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, PIPE_BYTES)


class Lender:
    """Lets a pipe's reader copy large arrays straight from our memory, which spares one copy.

    Keep it until the reader has finished: it holds the array that may still be unread.
    """

    def __init__(self, pipe: BinaryIO) -> None:
        self._pipe = pipe
        self._lent: NDArray[Any] | None = None
        self._vmsplice = ctypes.CDLL(None).vmsplice if sys.platform == "linux" else None

    def send(self, array: NDArray[Any]) -> None:
        """Send a contiguous array that will never change."""
        if self._vmsplice is None or array.nbytes < PIPE_BYTES:
            self._pipe.write(array.data)
            return
        self._pipe.flush()
        address, sent = array.ctypes.data, 0
        while sent < array.nbytes:
            span = (ctypes.c_size_t * 2)(address + sent, array.nbytes - sent)
            count = self._vmsplice(self._pipe.fileno(), span, ctypes.c_size_t(1), 0)
            if count <= 0:  # A sandbox may refuse. Any real error is raised by the write.
                break
            sent += count
        self._pipe.write(array.data.cast("B")[sent:])
        self._pipe.flush()
        self._lent = array  # It has filled the pipe, so the one before has been read.

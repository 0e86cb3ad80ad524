"""Running ffmpeg as a child process whose messages are read and whose exit is checked."""

from __future__ import annotations

import re
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from types import TracebackType
from typing import Any, BinaryIO, Self

from imageio_ffmpeg import get_ffmpeg_exe

from fireworks_render.errors import RenderError

# This is the largest pipe that Linux allows by default. With the usual 64 kB, both processes
# would wake 48 times for each 1080p frame.
PIPE_BYTES = 1 << 20
# ffmpeg's first error messages give the root cause, and the later ones follow from it.
QUOTED_LINES = 3
# This many lines are kept from each end of the log. They are enough to describe any file, while
# a damaged file can cause messages without end.
KEPT_LINES = 2000
# ffmpeg starts a line with the names of its components: "[out#0/mp4 @ 0x55d0] ".
COMPONENT_NAMES = re.compile(r"^(\[[^]]*\] )+")
# Only these container formats may be opened. Playlists and scripts are left out, since they
# would read files that the scene does not name, or wait for ever on a live stream.
CONTAINERS = (
    "mov,matroska,avi,asf,flv,ogg,mpeg,mpegts,mxf,nut,dv,rm,wtv,ivf,yuv4mpegpipe,h264,hevc,m4v,"
    "mpegvideo,obu,mjpeg,gif,apng,webp_anim,jpegxl_anim,image2,png_pipe,jpeg_pipe,webp_pipe,"
    "mp3,aac,loas,ac3,eac3,dts,dtshd,truehd,flac,wav,w64,aiff,caf,au,amr,ape,wv,tta,tak,mpc,mpc8,"
    "dsf,iff,oma,voc,shn,qoa,libopenmpt"
)


class FfmpegError(RenderError):
    """ffmpeg could not start, failed or was killed."""

    log = ""  # Everything that ffmpeg wrote to stderr.


def file_argument(path: Path) -> str:
    """Return a path spelled so that ffmpeg cannot take it for an option or a protocol."""
    return f"file:{path.absolute()}"


def input_file(path: Path) -> list[str]:
    """Return the arguments that open a local file, and forbid it to refer to other files."""
    restrictions = ["-protocol_whitelist", "file", "-format_whitelist", CONTAINERS]
    return [*restrictions, "-i", file_argument(path)]


def describe(arguments: Sequence[str]) -> str:
    """Return everything that ffmpeg logs while it reads an input and writes nothing."""
    verbose = ["-hide_banner", "-nostats", "-loglevel", "info"]
    with Ffmpeg([*arguments, *verbose, "-f", "null", "-"]) as ffmpeg:
        ffmpeg.read()
    return "\n".join(ffmpeg.log)


def executable() -> str:
    """The ffmpeg to run: `IMAGEIO_FFMPEG_EXE`, or else the one that comes with imageio-ffmpeg."""
    return str(get_ffmpeg_exe())


def _enlarge_pipe(pipe: BinaryIO) -> None:
    if sys.platform == "linux":
        import fcntl  # Windows has no such module.

        with suppress(OSError):  # If the system refuses, the pipe keeps its usual size.
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, PIPE_BYTES)


class Ffmpeg:
    """A context manager for one run of ffmpeg. `write` feeds `pipe:0`; `read` drains `pipe:1`.

    Leaving the block normally calls `finish`. Leaving it by an exception, which includes closing
    a generator, kills ffmpeg. To stop reading early without an exception, call `kill` first.

        with Ffmpeg([*input_file(song), "-f", "f32le", "pipe:1"]) as ffmpeg:
            while block := ffmpeg.read(65536):
                ...
    """

    def __init__(self, arguments: Sequence[str]) -> None:
        try:
            self._process = subprocess.Popen(
                [executable(), "-nostdin", "-loglevel", "repeat+error", "-y", *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
            )
        except (OSError, RuntimeError) as error:
            raise FfmpegError(
                f"cannot start ffmpeg: {error}; reinstall imageio-ffmpeg, "
                "or set IMAGEIO_FFMPEG_EXE to an ffmpeg that works"
            ) from error
        # All three pipes are buffered files, but Popen's type hints do not say so.
        pipes: Any = self._process.stdin, self._process.stdout, self._process.stderr
        self._stdin, self._stdout, self._stderr = pipes
        _enlarge_pipe(self._stdin)
        _enlarge_pipe(self._stdout)
        self._killed = False
        self.log: list[str] = []  # The lines of stderr. It is complete once ffmpeg has ended.
        self._log_reader = threading.Thread(
            target=self._read_log, name="ffmpeg-stderr", daemon=True
        )
        self._log_reader.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self,
        error_type: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        try:
            if error_type is None and not self._killed:
                self.finish()
        finally:
            self.kill()

    def write(self, data: Any) -> None:
        """Send bytes or a contiguous array, waiting while ffmpeg is behind."""
        try:
            self._stdin.write(data)
        except OSError as error:
            self.finish()
            raise FfmpegError("ffmpeg stopped before the end of its input") from error

    def read(self, size: int = -1) -> bytes:
        """Read `size` bytes of output, or all of it by default. Only the end gives fewer."""
        return bytes(self._stdout.read(size))

    def read_into(self, buffer: Any) -> int:
        """Fill a contiguous array with output. Returns the number of bytes that were read."""
        return int(self._stdout.readinto(buffer))

    def finish(self) -> None:
        """End the input and wait for as long as ffmpeg needs. Raises FfmpegError if it failed."""
        with suppress(OSError):  # If ffmpeg has gone, its exit status says why.
            self._stdin.close()
        status = self._process.wait()
        self._log_reader.join()
        if status < 0:
            raise FfmpegError(f"ffmpeg was killed by signal {-status}")
        if status > 0:
            distinct_lines = dict.fromkeys(self.log[:QUOTED_LINES])
            cause = "; ".join(distinct_lines) or f"exit status {status}"
            error = FfmpegError(f"ffmpeg failed: {cause}")
            error.log = "\n".join(self.log)
            raise error

    def kill(self) -> None:
        """Stop ffmpeg if it still runs, and release the process and its pipes."""
        self._killed = True
        self._process.kill()
        self._process.wait()
        self._log_reader.join()
        for pipe in (self._stdin, self._stdout, self._stderr):
            with suppress(OSError):
                pipe.close()

    def _read_log(self) -> None:
        for line in self._stderr:
            text = COMPONENT_NAMES.sub("", line.decode(errors="replace").strip())
            if text:
                self.log.append(text)
                del self.log[KEPT_LINES:-KEPT_LINES]  # This drops the middle of a long log.

"""Making whole files. Pictures and sound are encoded at the same time, and then joined."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from fireworks_render.encode.ffmpeg_writer import Segment, encode_sound, join
from fireworks_render.pipeline.passes import Control, stop_if, write_frames
from fireworks_render.pipeline.staging import Stage
from fireworks_render.pipeline.targets import Target


class StagedFile(NamedTuple):
    """The paths of a target's file, or sequence of files, while it is in its temporary folder."""

    target: Target
    stage: Stage

    @property
    def path(self) -> Path:
        """The finished file. For a sequence, the name still holds the pattern for its numbers."""
        assert self.target.output.path
        return self.stage.finished / self.target.output.path.name

    @property
    def pictures(self) -> Path:
        """Where the pictures are written. Without sound, this is the finished file."""
        return self.stage.scratch / "pictures" if self.target.encoding.sound_kbps else self.path

    @property
    def sound(self) -> Path:
        """The sound file. Its name holds the bit rate, so attempts at the same rate share it."""
        return self.stage.scratch / f"sound-{self.target.encoding.sound_kbps}"

    @property
    def size_bytes(self) -> int:
        return sum(file.stat().st_size for file in self.stage.finished.iterdir())


def encode_files(
    files: Sequence[StagedFile], control: Control, task: str, streams: Sequence[Target] = ()
) -> None:
    """Make files that show the same frames. The `streams` are targets that go to stdout."""
    with_sound = [file for file in files if file.target.encoding.sound_kbps]
    pictures = [file.target.moved_to(file.pictures) for file in files]
    abandoned = threading.Event()
    with ThreadPoolExecutor(thread_name_prefix="sound") as pool:
        try:
            sounds = [
                pool.submit(write_sound, file.target, file.sound, abandoned)
                for file in with_sound
                if not file.sound.exists()
            ]
            write_frames([*pictures, *streams], control, task, alongside=sounds)
            for sound in sounds:
                sound.result()
        finally:
            abandoned.set()
    for file in with_sound:
        segment = Segment(file.pictures, len(file.target.frames))
        join(file.path, file.target.encoding, [segment], file.sound)


def write_sound(target: Target, path: Path, cancelled: threading.Event) -> None:
    """Encode the whole sound track of a target."""
    from fireworks_render.sound import soundtrack  # It loads NumPy.

    with closing(soundtrack(target.plan, *target.span)) as blocks:
        until_cancelled = takewhile(lambda _: not cancelled.is_set(), blocks)
        encode_sound(path, target.encoding, until_cancelled)
    stop_if(cancelled)

"""Making whole files on their stages: pictures, sound alongside, then the two joined."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from fireworks_render.encode.ffmpeg_writer import Segment, encode_sound, join
from fireworks_render.pipeline.passes import Control, Sink, stop_if, write_frames
from fireworks_render.pipeline.staging import Stage
from fireworks_render.pipeline.targets import Target


class Job(NamedTuple):
    """A target that is a file or a sequence, and its stage."""

    target: Target
    stage: Stage

    @property
    def path(self) -> Path:
        """The finished file on the stage, or the folder of a finished sequence."""
        if self.target.kind == "sequence":
            return self.stage.finished
        return self.stage.finished / self.target.output.file_name(0)

    @property
    def pictures(self) -> Path:
        """Where the pictures are written: the finished file, unless sound is to be added."""
        return self.stage.scratch / "pictures" if self.target.encoding.sound_kbps else self.path

    @property
    def sound(self) -> Path:
        """Named by its bit rate, so that another try at a size limit can use it again."""
        return self.stage.scratch / f"sound-{self.target.encoding.sound_kbps}"

    @property
    def size_bytes(self) -> int:
        files = self.path.iterdir() if self.target.kind == "sequence" else [self.path]
        return sum(file.stat().st_size for file in files)


def produce(jobs: Sequence[Job], streams: Sequence[Target], control: Control, task: str) -> None:
    """Make files, and streams on stdout, that agree in size, rate and frames from one pass."""
    voiced = [job for job in jobs if job.target.encoding.sound_kbps]
    sinks = [Sink(job.target, job.pictures) for job in jobs] + [Sink(s, None) for s in streams]
    abandoned = threading.Event()
    with ThreadPoolExecutor(thread_name_prefix="sound") as pool:
        try:
            silent = [job for job in voiced if not job.sound.exists()]
            sounds = [pool.submit(write_sound, j.target, j.sound, abandoned) for j in silent]
            write_frames(sinks, control, task, alongside=sounds)
            for sound in sounds:
                sound.result()
        finally:
            abandoned.set()
    for job in voiced:
        pictures = Segment(job.pictures, len(job.target.frames))
        join(job.path, job.target.encoding, [pictures], job.sound)


def write_sound(target: Target, path: Path, cancelled: threading.Event) -> None:
    """Encode a target's whole sound."""
    from fireworks_render.sound import soundtrack

    with closing(soundtrack(target.plan, *target.span)) as blocks:
        encode_sound(path, target.encoding, takewhile(lambda _: not cancelled.is_set(), blocks))
    stop_if(cancelled)

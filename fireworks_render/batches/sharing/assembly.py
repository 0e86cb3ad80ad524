"""One variant's files: MP4s joined from pieces, and anything else rendered whole."""

from __future__ import annotations

import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from fireworks_render.batches.executors.local import Executor
from fireworks_render.batches.executors.tasks import make_segment, make_sound, make_whole
from fireworks_render.batches.sharing.cuts import Span, segment_key, sound_key
from fireworks_render.batches.sharing.segment_cache import SegmentCache, Wanted
from fireworks_render.encode.ffmpeg_writer import Segment, join
from fireworks_render.encode.formats import MP4
from fireworks_render.pipeline.jobs import Job
from fireworks_render.pipeline.passes import OnProgress, Progress
from fireworks_render.pipeline.render import failures_named
from fireworks_render.pipeline.request import Request
from fireworks_render.pipeline.results import Result, result
from fireworks_render.pipeline.size_limit.search import fit
from fireworks_render.pipeline.staging import Stage, new_folder, scratch_folder, staging
from fireworks_render.pipeline.targets import Target


class Published(NamedTuple):
    """An output, and the files that it consists of."""

    result: Result
    files: list[Path]


@dataclass(frozen=True)
class Assembly:
    executor: Executor
    cache: SegmentCache
    scratch: Path
    cut: Callable[[Target], list[Span]]
    on_progress: OnProgress = lambda progress: None

    def make(self, targets: Sequence[Target], request: Request) -> list[Published]:
        """Either all the outputs are published, or no file changes. Raises RenderError."""
        with failures_named(targets), scratch_folder(self.scratch) as folder:
            others = [target for target in targets if target.encoding.format != MP4]
            whole = iter(self._render(others, request, folder))
            made = [
                self._join_segments(target, request, folder)
                if target.encoding.format == MP4
                else next(whole)
                for target in targets
            ]
            return _publish(targets, made)

    def _render(self, targets: Sequence[Target], request: Request, folder: Path) -> list[Published]:
        if not targets:
            return []
        task = partial(make_whole, targets, request)
        results = self.executor.submit(task, targets[0].plan.scene, folder).result()
        return [
            Published(one, sorted((folder / str(n)).iterdir())) for n, one in enumerate(results)
        ]

    def _join_segments(self, target: Target, request: Request, folder: Path) -> Published:
        job = Job(target, Stage(folder, new_folder(folder)))
        job.stage.finished.mkdir()
        self._join(job, target.output.name)
        if request.max_bytes:  # Rows that come to the same settings share those segments too.
            job = fit(job, request.max_bytes, request.destination, self._join)
        return Published(result(job.target, target, job.size_bytes), [job.path])

    def _join(self, job: Job, task: str) -> None:
        target, spans = job.target, self.cut(job.target)
        wanted = [_segment(replace(target, frames=frames), common) for frames, common in spans]
        if is_voiced := bool(target.encoding.sound_kbps):
            wanted.append(Wanted(sound_key(target), partial(make_sound, target)))
        with self.cache.holding(wanted, target.plan.scene) as pieces:
            segments, done = [], 0
            self.on_progress(Progress(task, done, len(target.frames)))
            for piece, (frames, _) in zip(pieces, spans, strict=False):
                piece.made.result()
                segments.append(Segment(piece.path, len(frames)))
                self.on_progress(Progress(task, done := done + len(frames), len(target.frames)))
            if is_voiced:
                pieces[-1].made.result()
                shutil.copyfile(pieces[-1].path, job.sound)
            join(job.path, target.encoding, segments, job.sound if is_voiced else None)


def _segment(segment: Target, is_common: bool) -> Wanted:
    return Wanted(segment_key(segment), partial(make_segment, segment), urgent=is_common)


def _publish(targets: Sequence[Target], made: Sequence[Published]) -> list[Published]:
    published = []
    with staging([t.output.path.parent for t in targets if t.output.path]) as stages:
        for stage, one in zip(stages, made, strict=True):
            for file in one.files:
                shutil.move(file, stage.finished)
            published.append(one._replace(files=[stage.home / file.name for file in one.files]))
    return published

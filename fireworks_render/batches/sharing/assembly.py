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
from fireworks_render.pipeline.files import StagedFile
from fireworks_render.pipeline.passes import OnProgress, Progress
from fireworks_render.pipeline.render import Result, describe_result, failures_named
from fireworks_render.pipeline.size_limit.search import SizeSearch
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

    def make(self, targets: Sequence[Target]) -> list[Published]:
        """Either all the outputs are published, or no file changes. Raises RenderError."""
        with failures_named(targets), scratch_folder(self.scratch) as folder:
            others = [target for target in targets if target.encoding.format != MP4]
            whole = iter(self._render(others, folder))
            made = [
                self._join_segments(target, folder)
                if target.encoding.format == MP4
                else next(whole)
                for target in targets
            ]
            return _publish(targets, made)

    def _render(self, targets: Sequence[Target], folder: Path) -> list[Published]:
        if not targets:
            return []
        task = partial(make_whole, targets)
        results = self.executor.submit(task, targets[0].plan.scene, folder).result()
        return [
            Published(one, sorted((folder / str(n)).iterdir())) for n, one in enumerate(results)
        ]

    def _join_segments(self, target: Target, folder: Path) -> Published:
        file = StagedFile(target, Stage(folder, new_folder(folder)))
        file.stage.finished.mkdir()
        self._join(file, target.output.name)
        search = SizeSearch(file)
        for attempt in search.attempts():  # Rows that reach the same settings share segments too.
            self._join(attempt, search.task)
        file = search.best
        return Published(describe_result(file.target, target, file.size_bytes), [file.path])

    def _join(self, file: StagedFile, task: str) -> None:
        target, spans = file.target, self.cut(file.target)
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
                shutil.copyfile(pieces[-1].path, file.sound)
            join(file.path, target.encoding, segments, file.sound if is_voiced else None)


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

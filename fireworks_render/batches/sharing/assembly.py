"""Making one row's files. An MP4 is joined from segments, and other formats are rendered whole."""

from __future__ import annotations

import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from fireworks_render.batches.executors.local import Executor
from fireworks_render.batches.executors.tasks import make_segment, make_sound, make_whole
from fireworks_render.batches.sharing.cuts import CuttingRule
from fireworks_render.batches.sharing.keys import segment_key, sound_key
from fireworks_render.batches.sharing.segment_cache import PieceRequest, SegmentCache
from fireworks_render.encode.ffmpeg_writer import Segment, join
from fireworks_render.encode.formats import MP4
from fireworks_render.pipeline.files import StagedFile
from fireworks_render.pipeline.outputs import Output
from fireworks_render.pipeline.passes import OnProgress, Progress
from fireworks_render.pipeline.render import Result, describe_result, failures_named
from fireworks_render.pipeline.size_limit.search import SizeSearch
from fireworks_render.pipeline.staging import Stage, new_folder, scratch_folder, staging
from fireworks_render.pipeline.targets import Target


class FinishedOutput(NamedTuple):
    result: Result
    files: list[Path]  # One file, or the frames of a sequence.


@dataclass(frozen=True)
class Assembler:
    """Writes outputs as an ordinary render does, but on an executor and with shared segments."""

    executor: Executor
    cache: SegmentCache
    scratch: Path
    cut: CuttingRule
    on_progress: OnProgress = lambda progress: None

    def write_targets(self, targets: Sequence[Target]) -> list[FinishedOutput]:
        """Write all the outputs, or raise RenderError and leave every file as it was."""
        videos = [target for target in targets if target.encoding.format == MP4]
        others = [target for target in targets if target.encoding.format != MP4]
        with failures_named(targets), scratch_folder(self.scratch) as folder:
            finished = self._render_whole(others, folder) if others else {}
            for target in videos:
                finished[target.output] = self._make_video(target, folder)
            return _move_into_place(targets, finished)

    def _render_whole(
        self, targets: Sequence[Target], folder: Path
    ) -> dict[Output, FinishedOutput]:
        task = partial(make_whole, targets)
        results = self.executor.submit(task, targets[0].plan.scene, folder).result()
        return {
            target.output: FinishedOutput(result, sorted((folder / str(index)).iterdir()))
            for index, (target, result) in enumerate(zip(targets, results, strict=True))
        }

    def _make_video(self, target: Target, folder: Path) -> FinishedOutput:
        file = StagedFile(target, Stage(folder, new_folder(folder)))
        file.stage.finished.mkdir()
        self._join_pieces(file, target.output.name)
        search = SizeSearch(file)
        # A video over its size limit is encoded again with other settings. Rows that try the same
        # settings share those segments too.
        for attempt in search.attempts():
            self._join_pieces(attempt, search.task)
        file = search.best
        return FinishedOutput(describe_result(file.target, target, file.size_bytes), [file.path])

    def _join_pieces(self, file: StagedFile, task_name: str) -> None:
        target = file.target
        cuts = self.cut(target)
        requests = []
        for frames, is_shared in cuts:
            segment = replace(target, frames=frames)
            task = partial(make_segment, segment)
            requests.append(PieceRequest(segment_key(segment), task, is_urgent=is_shared))
        has_sound = bool(target.encoding.sound_kbps)
        if has_sound:
            requests.append(PieceRequest(sound_key(target), partial(make_sound, target)))

        with self.cache.using(requests, target.plan.scene) as pieces:
            segments = []
            frames_done = 0
            self.on_progress(Progress(task_name, frames_done, len(target.frames)))
            # If there is sound, it is the last piece, and it has no cut.
            for cut, piece in zip(cuts, pieces, strict=False):
                segments.append(Segment(piece.wait(), len(cut.frames)))
                frames_done += len(cut.frames)
                self.on_progress(Progress(task_name, frames_done, len(target.frames)))
            if has_sound:
                shutil.copyfile(pieces[-1].wait(), file.sound)
            join(file.path, target.encoding, segments, file.sound if has_sound else None)


def _move_into_place(
    targets: Sequence[Target], finished: Mapping[Output, FinishedOutput]
) -> list[FinishedOutput]:
    folders = [target.output.path.parent for target in targets if target.output.path]
    placed = []
    with staging(folders) as stages:
        for target, stage in zip(targets, stages, strict=True):
            result, files = finished[target.output]
            for file in files:
                shutil.move(file, stage.finished)
            placed.append(FinishedOutput(result, [stage.home / file.name for file in files]))
    return placed

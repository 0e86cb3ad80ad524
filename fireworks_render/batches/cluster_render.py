"""One scene's render, spread over a cluster."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from fireworks_render.batches.executors.cluster import ClusterExecutor
from fireworks_render.batches.sharing.assembly import Assembly
from fireworks_render.batches.sharing.cuts import cut_evenly
from fireworks_render.batches.sharing.segment_cache import SegmentCache
from fireworks_render.encode.formats import MP4
from fireworks_render.errors import log, refusal
from fireworks_render.pipeline.passes import OnProgress
from fireworks_render.pipeline.render import failures_named, read_render, render_with
from fireworks_render.pipeline.request import Options, Request
from fireworks_render.pipeline.results import Result
from fireworks_render.pipeline.staging import scratch_folder
from fireworks_render.pipeline.targets import Names, Target
from fireworks_render.scene import Scene

# About as often as x264 starts afresh anyway, and long beside a segment's lead-in.
SEGMENT_S = 8


def render_on_cluster(
    scene: Scene, outputs: Names, scheduler: str, progress: OnProgress, options: Options
) -> list[Result]:
    """Like `render`, with each segment of an MP4 a task of its own."""

    def make(targets: Sequence[Target], request: Request) -> list[Result]:
        for target in targets:
            if target.output.path is None:
                raise refusal("-o -", "a cluster returns files; name one, such as show.mp4")
            if target.encoding.format != MP4:
                log.warning("%s is made by one worker: only MP4 is split", target.output.name)
        with (
            failures_named(targets),
            scratch_folder(Path(targets[0].output.path or "").parent) as scratch,
            closing(ClusterExecutor(scheduler, None, options.get("threads"))) as executor,
        ):
            cache = SegmentCache(executor, scratch)
            cut = partial(cut_evenly, seconds=SEGMENT_S)
            made = Assembly(executor, cache, scratch, cut, progress).make(targets, request)
        return [one.result for one in made]

    return render_with(make, *read_render(scene, outputs, options))

"""Rendering a single scene on a Dask cluster."""

from __future__ import annotations

from contextlib import closing
from functools import partial
from pathlib import Path

from fireworks_render.batches.executors.cluster import ClusterExecutor
from fireworks_render.batches.sharing.assembly import Assembler
from fireworks_render.batches.sharing.cuts import cut_evenly
from fireworks_render.batches.sharing.segment_cache import SegmentCache
from fireworks_render.encode.formats import MP4
from fireworks_render.errors import log, refusal
from fireworks_render.pipeline.passes import OnProgress
from fireworks_render.pipeline.plans import plan_each_size, warn_about_words
from fireworks_render.pipeline.render import Result, failures_named
from fireworks_render.pipeline.request import GivenOutputs, Options, read_request
from fireworks_render.pipeline.staging import scratch_folder
from fireworks_render.pipeline.targets import choose_targets
from fireworks_render.scene import Scene

# Cutting the video at this interval adds little overhead. x264 writes a key frame about this often
# anyway, and the lead-in that is simulated before each segment is much shorter than the segment.
SEGMENT_S = 8


def render_on_cluster(
    scene: Scene, outputs: GivenOutputs, scheduler: str, progress: OnProgress, options: Options
) -> list[Result]:
    """Like `render`, but each segment of an MP4 is a separate task."""
    request = read_request(scene, outputs, options)
    plans = plan_each_size(scene, request)
    targets = choose_targets(plans, request)
    warn_about_words(plans)
    for target in targets:
        if target.output.path is None:
            raise refusal("-o -", "a cluster returns files; name one, such as show.mp4")
        if target.encoding.format != MP4:
            log.warning("%s is made by one worker: only MP4 is split", target.output.name)
    with (
        failures_named(targets),
        scratch_folder(Path(targets[0].output.path or "").parent) as scratch,
        closing(ClusterExecutor(scheduler, jobs=None, threads=options.get("threads"))) as executor,
    ):
        cache = SegmentCache(executor, scratch)
        cut = partial(cut_evenly, segment_s=SEGMENT_S)
        finished = Assembler(executor, cache, scratch, cut, progress).write_targets(targets)
    return [output.result for output in finished]

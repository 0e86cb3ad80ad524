"""One scene's render, spread over a cluster."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from fireworks_render.batches.executors.cluster import ClusterWorkshop
from fireworks_render.batches.sharing.assembly import Assembly
from fireworks_render.batches.sharing.cuts import cut_evenly
from fireworks_render.batches.sharing.segment_cache import Shelf
from fireworks_render.encode.formats import MP4
from fireworks_render.pipeline.passes import OnProgress
from fireworks_render.pipeline.render import advise
from fireworks_render.pipeline.request import Options, read_options, refusal
from fireworks_render.pipeline.results import Result
from fireworks_render.pipeline.targets import choose_targets, log
from fireworks_render.scene import Scene

# About as often as x264 starts afresh anyway, and long beside a stretch's lead-in.
STRETCH_S = 8


def render_on_cluster(
    scene: Scene,
    outputs: Sequence[str | os.PathLike[str]],
    scheduler: str,
    progress: OnProgress,
    options: Options,
) -> list[Result]:
    """Like `render`, with each stretch of an MP4 a task of its own."""
    request = read_options(options, scene)
    targets = choose_targets(scene, outputs, request)
    for target in targets:
        if target.output.path is None:
            raise refusal("-o -", "a cluster returns files; name one, such as show.mp4")
        if target.encoding.format != MP4:
            log.warning("%s is made by one worker: only MP4 is split", target.output.name)
    with (
        tempfile.TemporaryDirectory(prefix="fwrender-") as scratch,
        closing(ClusterWorkshop(scheduler, None, options.get("threads"))) as workshop,
    ):
        shelf, cut = Shelf(workshop, Path(scratch)), partial(cut_evenly, seconds=STRETCH_S)
        made = Assembly(workshop, shelf, Path(scratch), cut, progress).make(targets, request)
    advise(targets, request)
    return [one.result for one in made]

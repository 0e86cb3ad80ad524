"""A render, from start to finish."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar, Unpack

from fireworks_render.errors import MediaError, RenderError
from fireworks_render.media.ffmpeg import FfmpegError
from fireworks_render.pipeline.advice import advise, warn_about_words
from fireworks_render.pipeline.jobs import Job, produce
from fireworks_render.pipeline.passes import Control, OnProgress, out_of_memory
from fireworks_render.pipeline.request import Options, Request, as_scene, read_options
from fireworks_render.pipeline.results import Result, result
from fireworks_render.pipeline.size_limit import fit
from fireworks_render.pipeline.staging import staging
from fireworks_render.pipeline.targets import Names, Target, choose_targets, default_extension
from fireworks_render.scene import Scene
from fireworks_render.scene.document import Source

T = TypeVar("T")


def render(
    scene: Scene | Source,
    *outputs: str | os.PathLike[str],
    progress: OnProgress | None = None,
    **options: Unpack[Options],
) -> list[Result]:
    """Write the scene to each output, whose extension picks its format.

    Raises SceneError before any work if the scene or an option is wrong, and RenderError if the
    work fails. Either all the outputs are complete, or no file has changed.
    """

    def make_here(targets: Sequence[Target], request: Request) -> list[Result]:
        return make(targets, request, Control(request.threads, progress))

    return render_with(make_here, as_scene(scene), outputs, options)


def render_with(
    maker: Callable[[Sequence[Target], Request], T],
    scene: Scene,
    outputs: Names,
    options: Options,
    *,
    warn: bool = True,
) -> T:
    """The steps of every render, whoever makes its files: this process, a batch or a cluster."""
    request = read_options(options, scene)
    names = outputs or [f"{scene.name}.{default_extension(options)}"]
    targets = choose_targets(scene, names, request)
    if warn:
        warn_about_words(targets[0].plan)
    made = maker(targets, request)
    advise(targets, request)
    return made


def make(targets: Sequence[Target], request: Request, control: Control) -> list[Result]:
    """Draw, encode, fit and publish. Raises RenderError."""
    files = [target for target in targets if target.output.path]
    homes = [target.output.path.parent for target in files if target.output.path]
    with failures_named(targets), staging(homes) as stages:
        jobs = {
            target.output: Job(target, stage) for target, stage in zip(files, stages, strict=True)
        }
        for group in _passes(targets):
            streams = [target for target in group if target.output not in jobs]
            task = ", ".join(target.output.name for target in group)
            produce([jobs[t.output] for t in group if t.output in jobs], streams, control, task)
        if limit := request.max_bytes:

            def remake(job: Job, task: str) -> None:
                produce([job], [], control, task)

            jobs = {
                name: fit(job, limit, request.destination, remake) for name, job in jobs.items()
            }
        return [_result(target, jobs.get(target.output)) for target in targets]


@contextmanager
def failures_named(targets: Sequence[Target]) -> Iterator[None]:
    """Turn what can go wrong on the way into a RenderError that names the outputs."""
    names = ", ".join(target.output.name if target.output.path else "stdout" for target in targets)
    try:
        yield
    except OSError as error:
        raise RenderError(f"cannot write {names}: {error.strerror or error}") from error
    except (FfmpegError, MediaError) as error:
        raise RenderError(f"cannot make {names}: {error}") from error
    except MemoryError as error:
        largest = max(targets, key=lambda it: it.encoding.width * it.encoding.height)
        cause = out_of_memory(largest.plan, largest.encoding)
        raise RenderError(f"cannot make {names}: {cause}") from error


def _passes(targets: Sequence[Target]) -> list[list[Target]]:
    groups: dict[object, list[Target]] = {}
    for target in targets:
        shape = target.encoding.width, target.encoding.height, target.encoding.fps
        groups.setdefault((shape, target.frames), []).append(target)
    return list(groups.values())


def _result(target: Target, job: Job | None) -> Result:
    return result(job.target, target, job.size_bytes) if job else result(target, target, None)

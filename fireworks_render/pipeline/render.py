"""A render, from start to finish."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TypeVar, Unpack

from fireworks_render.errors import MediaError, RenderError
from fireworks_render.media.ffmpeg import FfmpegError
from fireworks_render.pipeline.advice import advise, warn_about_words
from fireworks_render.pipeline.jobs import Job, produce
from fireworks_render.pipeline.outputs import check_clashes
from fireworks_render.pipeline.passes import Control, OnProgress, out_of_memory
from fireworks_render.pipeline.request import Options, Request, as_scene, read_options
from fireworks_render.pipeline.results import Result, result
from fireworks_render.pipeline.size_limit.search import fit
from fireworks_render.pipeline.sizes import Version, in_each_size
from fireworks_render.pipeline.staging import staging
from fireworks_render.pipeline.targets import Names, Target, choose_targets, default_extension
from fireworks_render.scene import Scene
from fireworks_render.scene.document import Source
from fireworks_render.scene.problems import gather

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

    return render_with(make_here, *read_render(as_scene(scene), outputs, options))


def render_with(
    maker: Callable[[Sequence[Target], Request], T],
    versions: Sequence[Version],
    request: Request,
    *,
    warn: bool = True,
) -> T:
    """The steps of every render, whoever makes its files: this process, a batch or a cluster."""
    by_size = gather(lambda version: choose_targets(*version, request), versions)
    targets = [target for group in by_size for target in group]
    check_clashes([target.output for target in targets], ())
    for group in by_size if warn else ():
        warn_about_words(group[0].plan)
    made = maker(targets, request)
    advise(targets, request)
    return made


def read_render(scene: Scene, outputs: Names, options: Options) -> tuple[list[Version], Request]:
    """What one scene's render is asked for. Raises SceneError."""
    request = read_options(options, scene)
    default = f"{scene.name}{'-{size}' * (len(request.sizes) > 1)}.{default_extension(options)}"
    patterns = [partial(os.fspath(name).replace, "{size}") for name in outputs or [default]]
    return in_each_size(scene, patterns, request), request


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
        groups.setdefault((id(target.plan), shape, target.frames), []).append(target)
    return list(groups.values())


def _result(target: Target, job: Job | None) -> Result:
    return result(job.target, target, job.size_bytes) if job else result(target, target, None)

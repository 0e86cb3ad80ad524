"""A render, from start to finish.

`render` calls four public steps. A batch, a cluster and the preview call the same steps.
"""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from typing import Unpack

from fireworks_render.encode.formats import GIF, Encoding
from fireworks_render.encode.gif.quality import gif_settings
from fireworks_render.errors import MediaError, RenderError
from fireworks_render.media.ffmpeg import FfmpegError
from fireworks_render.pipeline.files import StagedFile, encode_files
from fireworks_render.pipeline.passes import Control, OnProgress, out_of_memory
from fireworks_render.pipeline.plans import plan_each_size, warn_about_words
from fireworks_render.pipeline.request import Options, as_scene, read_request
from fireworks_render.pipeline.size_limit.search import SizeSearch
from fireworks_render.pipeline.staging import staging
from fireworks_render.pipeline.targets import Target, choose_targets
from fireworks_render.scene import Scene
from fireworks_render.scene.document import SceneSource


@dataclass(frozen=True)
class Result:
    """A description of one finished output."""

    path: str  # The name as the user wrote it.
    format: str
    width: int  # The size of a frame, or of one tile of a contact sheet.
    height: int
    fps: Fraction
    frames: int
    sound: bool
    bytes: int | None  # For a sequence, the sum of all its files. It is None for stdout.
    reduced: tuple[str, ...] = ()  # The settings that were lowered to meet a size limit.
    # The start and end in seconds, if the file holds only the scene's `highlight`.
    highlight: tuple[float, float] | None = None


def render(
    scene: Scene | SceneSource,
    *outputs: str | os.PathLike[str],
    progress: OnProgress | None = None,
    **options: Unpack[Options],
) -> list[Result]:
    """Write the scene to each output. An output's extension chooses its format.

    Raises SceneError before any work if the scene or an option is wrong, and RenderError if the
    work fails. Either all the outputs are complete, or no file has changed.
    """
    scene = as_scene(scene)
    request = read_request(scene, outputs, options)
    plans = plan_each_size(scene, request)
    targets = choose_targets(plans, request)
    warn_about_words(plans)
    return write_targets(targets, Control(request.threads, progress))


def write_targets(targets: Sequence[Target], control: Control) -> list[Result]:
    """Draw and encode the targets, fit them to their size limits, and move them into place."""
    folders = {target.output: target.output.path.parent for target in targets if target.output.path}
    with failures_named(targets), staging(list(folders.values())) as stages:
        stage_of = dict(zip(folders, stages, strict=True))
        for group in _grouped_by_frames(targets):
            files = [
                StagedFile(target, stage_of[target.output])
                for target in group
                if target.output.path
            ]
            streams = [target for target in group if target.output.path is None]
            task = ", ".join(target.output.name for target in group)
            encode_files(files, control, task, streams)
        results = []
        for target in targets:
            if target.output.path is None:
                results.append(describe_result(target, target, None))
            else:
                file = _fit_to_limit(StagedFile(target, stage_of[target.output]), control)
                results.append(describe_result(file.target, target, file.size_bytes))
        return results


def describe_result(made: Target, wanted: Target, size_bytes: int | None) -> Result:
    """Describe an output. `wanted` is what it would have been without a size limit."""
    encoding = made.encoding
    highlight = made.highlight
    return Result(
        path=made.output.name,
        format=encoding.format.name,
        width=encoding.width,
        height=encoding.height,
        fps=encoding.fps,
        frames=len(made.frames),
        sound=bool(encoding.sound_kbps),
        bytes=size_bytes,
        reduced=tuple(_reductions(encoding, wanted.encoding)),
        highlight=(float(highlight.start), float(highlight.end)) if highlight else None,
    )


@contextmanager
def failures_named(targets: Sequence[Target]) -> Iterator[None]:
    """Turn an error during writing into a RenderError that names the outputs."""
    names = ", ".join(target.output.name if target.output.path else "stdout" for target in targets)
    try:
        yield
    except OSError as error:
        raise RenderError(f"cannot write {names}: {error.strerror or error}") from error
    except (FfmpegError, MediaError) as error:
        raise RenderError(f"cannot make {names}: {error}") from error
    except MemoryError as error:
        largest = max(targets, key=lambda target: target.encoding.pixel_count)
        cause = out_of_memory(largest.plan, largest.encoding)
        raise RenderError(f"cannot make {names}: {cause}") from error


def _grouped_by_frames(targets: Sequence[Target]) -> list[list[Target]]:
    """Group the targets that show the same frames, so that each frame is drawn once."""
    groups: dict[object, list[Target]] = {}
    for target in targets:
        encoding = target.encoding
        key = (id(target.plan), encoding.width, encoding.height, encoding.fps, target.frames)
        groups.setdefault(key, []).append(target)
    return list(groups.values())


def _fit_to_limit(file: StagedFile, control: Control) -> StagedFile:
    search = SizeSearch(file)
    for attempt in search.attempts():
        encode_files([attempt], control, search.task)
    return search.best


def _reductions(made: Encoding, wanted: Encoding) -> Iterator[str]:
    if (made.width, made.height) != (wanted.width, wanted.height):
        yield f"size {made.width}x{made.height}"
    if made.fps != wanted.fps:
        yield f"{float(made.fps):.3g} fps"
    if made.loss:
        yield f"quality {1 - made.loss:.0%}"
    if made.format == GIF and gif_settings(made).colors < gif_settings(wanted).colors:
        yield f"{gif_settings(made).colors} colours"
    if made.sound_kbps != wanted.sound_kbps:
        yield f"sound {made.sound_kbps} kbit/s"

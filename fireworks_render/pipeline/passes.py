"""One pass over a scene's frames, feeding every file that wants them."""

from __future__ import annotations

import threading
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, Future
from contextlib import AbstractContextManager, ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, cast

from fireworks_render.encode.formats import Encoding, Pixels, Write
from fireworks_render.encode.writers import clip_writer
from fireworks_render.encode.y4m import y4m_writer
from fireworks_render.pipeline.framing import spread
from fireworks_render.pipeline.targets import Target

if TYPE_CHECKING:
    from fireworks_render.show.plan import Plan


class Progress(NamedTuple):
    """How far a pass has come. Each pass starts with a report of 0 frames."""

    task: str
    frames_done: int
    frames: int


OnProgress = Callable[[Progress], None]


@dataclass(frozen=True)
class Control:
    """How many threads a render may use, who hears how it is going, and how it is stopped."""

    threads: int
    on_progress: OnProgress | None = None
    cancelled: threading.Event = field(default_factory=threading.Event)


class Sink(NamedTuple):
    """A target and where its pictures go: a file, a sequence's folder, or None for stdout."""

    target: Target
    path: Path | None


def stop_if(cancelled: threading.Event) -> None:
    if cancelled.is_set():
        raise CancelledError


def write_frames(
    sinks: Sequence[Sink], control: Control, task: str, alongside: Sequence[Future[None]] = ()
) -> None:
    """Draw once for sinks that agree in size, rate and frames. Stop if work `alongside` fails."""
    lead = sinks[0].target

    def step(done: int) -> None:
        stop_if(control.cancelled)
        for future in filter(Future.done, alongside):
            future.result()
        if control.on_progress:
            control.on_progress(Progress(task, done, len(lead.frames)))

    step(0)
    with ExitStack() as stack:
        # The encoders start first, and get ready while the kernels are loaded.
        writers = [stack.enter_context(_writer(sink, control.threads)) for sink in sinks]
        encodings = [sink.target.encoding for sink in sinks]
        with closing(draw(lead.plan, encodings, lead.frames, control.threads)) as frames:
            for done, versions in enumerate(frames, 1):
                for write, pixels in zip(writers, versions, strict=True):
                    write(pixels)
                step(done)


def draw(
    plan: Plan, encodings: Sequence[Encoding], frames: Iterable[int], threads: int
) -> Generator[list[Pixels]]:
    """Each frame, in the form that each encoding takes."""
    from fireworks_render.draw.frames import FrameFormat, draw_frames

    first, as_yuv = encodings[0], [encoding.takes_yuv for encoding in encodings]
    form = FrameFormat(first.width, first.height, first.fps, any(as_yuv), not all(as_yuv))
    with closing(draw_frames(plan, form, frames, threads)) as drawn:
        for frame in drawn:
            yield [cast(Pixels, frame.yuv if yuv else frame.rgba) for yuv in as_yuv]


def out_of_memory(plan: Plan, encoding: Encoding) -> str:
    return f"out of memory; {plan.memory_advice(encoding.width * encoding.height)}"


def _writer(sink: Sink, threads: int) -> AbstractContextManager[Write]:
    target, path = sink
    encoding, frames = target.encoding, target.frames

    def samples(count: int) -> Iterator[Pixels]:
        return (rgba for (rgba,) in draw(target.plan, [encoding], spread(frames, count), threads))

    if path is None:
        return y4m_writer(None, encoding)
    if target.kind == "clip":
        return clip_writer(path, encoding, threads, samples)
    if target.kind == "sheet":
        from fireworks_render.encode.contact_sheet import sheet_writer

        return sheet_writer(path, encoding, frames, target.plan.scene.playback)
    from fireworks_render.encode.stills import picture_writer

    if target.kind == "still":
        return picture_writer(iter([path]), encoding, threads)
    return picture_writer((path / target.output.file_name(n) for n in frames), encoding, threads)

"""A pass: drawing a run of frames once, and writing it to every file that shows it."""

from __future__ import annotations

import threading
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, Future
from contextlib import AbstractContextManager, ExitStack, closing
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, cast

from fireworks_render.encode.formats import Encoding, FramePixels, Write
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
    """The threads that a render may use, where it reports progress, and how it is cancelled."""

    threads: int
    on_progress: OnProgress | None = None
    cancelled: threading.Event = field(default_factory=threading.Event)


def stop_if(cancelled: threading.Event) -> None:
    if cancelled.is_set():
        raise CancelledError


def write_frames(
    targets: Sequence[Target], control: Control, task: str, alongside: Sequence[Future[None]] = ()
) -> None:
    """Draw the frames once, and write them to targets that all show the same frames.

    The pass stops early if one of the futures in `alongside` fails.
    """
    first = targets[0]

    def report(done: int) -> None:
        stop_if(control.cancelled)
        for future in filter(Future.done, alongside):
            future.result()
        if control.on_progress:
            control.on_progress(Progress(task, done, len(first.frames)))

    report(0)
    with ExitStack() as stack:
        # The encoders start first, and get ready while the kernels are loaded.
        writers = [stack.enter_context(_writer(target, control.threads)) for target in targets]
        encodings = [target.encoding for target in targets]
        with closing(draw(first.plan, encodings, first.frames, control.threads)) as frames:
            for done, pixels_per_target in enumerate(frames, 1):
                for write, pixels in zip(writers, pixels_per_target, strict=True):
                    write(pixels)
                report(done)


def draw(
    plan: Plan,
    encodings: Sequence[Encoding],
    frames: Iterable[int],
    threads: int,
    cancelled: threading.Event | None = None,
) -> Generator[list[FramePixels]]:
    """Yield a list for each frame, with its pixels as YUV or RGBA for each of the encodings."""
    from fireworks_render.draw.frames import FrameFormat, draw_frames  # It loads Numba.

    first = encodings[0]
    as_yuv = [encoding.takes_yuv for encoding in encodings]
    needs_yuv = any(as_yuv)
    needs_rgba = not all(as_yuv)
    frame_format = FrameFormat(first.width, first.height, first.fps, needs_yuv, needs_rgba)
    with closing(draw_frames(plan, frame_format, frames, threads, cancelled)) as drawn:
        for frame in drawn:
            yield [cast(FramePixels, frame.yuv if yuv else frame.rgba) for yuv in as_yuv]


def out_of_memory(plan: Plan, encoding: Encoding) -> str:
    return f"out of memory; {plan.memory_advice(encoding.pixel_count)}"


def _writer(target: Target, threads: int) -> AbstractContextManager[Write]:
    path = target.output.path
    encoding = target.encoding

    def draw_samples(count: int) -> Iterator[FramePixels]:
        for (rgba,) in draw(target.plan, [encoding], spread(target.frames, count), threads):
            yield rgba

    if path is None:
        return y4m_writer(None, encoding)
    if target.kind == "clip":
        return clip_writer(path, encoding, threads, draw_samples)
    # These writers load NumPy and Pillow.
    if target.kind == "sheet":
        from fireworks_render.encode.contact_sheet import sheet_writer

        return sheet_writer(path, encoding, target.frames, target.plan.scene.playback)
    from fireworks_render.encode.stills import picture_writer

    paths = (path.with_name(target.output.file_name(frame)) for frame in target.frames)
    return picture_writer(paths, encoding, threads)

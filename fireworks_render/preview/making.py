"""Making the file that the user downloads. The page goes on playing meanwhile."""

from __future__ import annotations

import threading
from concurrent.futures import CancelledError
from pathlib import Path
from typing import Literal

from fireworks_render.errors import MediaError, RenderError, SceneError, unforeseen
from fireworks_render.media.ffmpeg import FfmpegError
from fireworks_render.pipeline.passes import Control, Progress
from fireworks_render.pipeline.plans import plan_each_size
from fireworks_render.pipeline.render import Result, write_targets
from fireworks_render.pipeline.targets import choose_targets
from fireworks_render.preview.order import CardOrder
from fireworks_render.scene import Scene


class RenderJob:
    """A render on its own thread. It starts at once."""

    def __init__(self, order: CardOrder, scene: Scene, folder: Path) -> None:
        self.folder = folder
        self.file_name = f"{scene.name}.{order.format(scene).name}"
        self.state: Literal["running", "done", "cancelled", "failed"] = "running"
        self.share_done = 0.0  # This is the finished fraction of the current pass.
        self.pass_number = 0  # Fitting a size limit can take several passes over the frames.
        self.result: Result | None = None
        self.failure: str | None = None
        self._cancelled = threading.Event()
        self._thread = threading.Thread(target=self._run, args=(order, scene), daemon=True)
        self._thread.start()

    def cancel(self) -> None:
        self._cancelled.set()

    def wait(self, seconds: float) -> None:
        self._thread.join(seconds)

    def _run(self, order: CardOrder, scene: Scene) -> None:
        try:
            request = order.request(scene, self.folder)
            targets = choose_targets(plan_each_size(scene, request), request)
            control = Control(request.threads, self._note_progress, self._cancelled)
            (self.result,) = write_targets(targets, control)
            self.state = "done"
        except CancelledError:
            self.state = "cancelled"
        except Exception as error:
            output = order.output(scene, self.folder)
            self.failure = failure_message(error).replace(str(output), self.file_name)
            self.state = "failed"

    def _note_progress(self, progress: Progress) -> None:
        if progress.frames_done == 0:
            self.pass_number += 1
        self.share_done = progress.frames_done / progress.frames


def failure_message(error: Exception) -> str:
    if isinstance(error, SceneError):
        return "; ".join(problem.message for problem in error.problems)
    if isinstance(error, RenderError | MediaError | FfmpegError | OSError):
        return str(error)
    return unforeseen(error)

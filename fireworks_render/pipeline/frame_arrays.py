"""Frames as NumPy arrays, for programs."""

from __future__ import annotations

import threading
from collections.abc import Generator, Hashable, Iterable
from contextlib import closing
from functools import lru_cache

from fireworks_render.encode.formats import PNG, Encoding, FramePixels
from fireworks_render.errors import MediaError, RenderError
from fireworks_render.media.ffmpeg import FfmpegError
from fireworks_render.media.file_cache import file_stamp
from fireworks_render.pipeline import framing
from fireworks_render.pipeline.passes import draw, out_of_memory
from fireworks_render.pipeline.request import GivenTime, Options, as_scene, read_request
from fireworks_render.scene import Scene
from fireworks_render.scene.document import SceneSource
from fireworks_render.show.plan import Plan, plan


def still(scene: Scene | SceneSource, at: GivenTime, *, threads: int | None = None) -> FramePixels:
    """Return the frame that is nearest to a time, as a uint8 array of shape (height, width, 3).

    If the background is transparent, there is a fourth channel, which holds alpha.
    """
    (picture,) = _arrays(as_scene(scene), {"at": at, "threads": threads})
    return picture


def frames(
    scene: Scene | SceneSource,
    start: GivenTime | None = None,
    end: GivenTime | None = None,
    *,
    threads: int | None = None,
) -> Generator[FramePixels]:
    """Yield each frame from `start` up to `end`, as a new array like the result of `still`."""
    return _arrays(as_scene(scene), {"start": start, "end": end, "threads": threads})


def _arrays(scene: Scene, options: Options) -> Generator[FramePixels]:
    """Check the options at once, and return a generator that draws the frames later."""
    request = read_request(scene, [], options)
    planned = _planned(scene, (id(scene), *map(file_stamp, scene.files)))
    fps = framing.scene_fps(scene, PNG)
    if request.at is None:
        frame_numbers = framing.frames_between(*framing.chosen_part(planned, request), fps)
    else:
        frame_numbers = framing.frame_at(planned, request.at, fps)
    encoding = Encoding(PNG, *framing.frame_size(planned, PNG), fps=fps)
    with_alpha = scene.background.transparent
    return drawn_frames(planned, encoding, frame_numbers, request.threads, with_alpha=with_alpha)


@lru_cache(maxsize=4)
def _planned(scene: Scene, _version: Hashable) -> Plan:
    """Plan a scene once for many stills. `_version` renews the cached plan when a file changes."""
    return plan(scene)


def drawn_frames(
    plan: Plan,
    encoding: Encoding,
    frame_numbers: Iterable[int],
    threads: int,
    *,
    with_alpha: bool = True,
    cancelled: threading.Event | None = None,
) -> Generator[FramePixels]:
    """Draw the frames with these numbers. Raises RenderError, or CancelledError if cancelled."""
    try:
        with closing(draw(plan, [encoding], frame_numbers, threads, cancelled)) as drawn:
            for (rgba,) in drawn:
                yield rgba if with_alpha else rgba[..., :3].copy()
    except MemoryError as error:
        raise RenderError(out_of_memory(plan, encoding)) from error
    except (OSError, FfmpegError, MediaError) as error:
        raise RenderError(f"cannot draw the frames: {error}") from error

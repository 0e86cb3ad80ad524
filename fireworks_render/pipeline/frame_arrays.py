"""Frames as NumPy arrays, for programs."""

from __future__ import annotations

from collections.abc import Generator, Hashable, Iterable
from contextlib import closing
from fractions import Fraction
from functools import lru_cache

from fireworks_render.encode.formats import PNG, Encoding, Pixels
from fireworks_render.errors import MediaError, RenderError
from fireworks_render.media.ffmpeg import FfmpegError
from fireworks_render.media.file_cache import file_stamp
from fireworks_render.pipeline import framing
from fireworks_render.pipeline.passes import draw, out_of_memory
from fireworks_render.pipeline.request import GivenTime, Options, as_scene, read_request
from fireworks_render.scene import Scene
from fireworks_render.scene.document import SceneSource
from fireworks_render.show.plan import Plan, plan


def still(scene: Scene | SceneSource, at: GivenTime, *, threads: int | None = None) -> Pixels:
    """The frame nearest to a time: uint8, (height, width, 3), or 4 if the scene is transparent."""
    (picture,) = _arrays(as_scene(scene), {"at": at, "threads": threads})
    return picture


def frames(
    scene: Scene | SceneSource,
    start: GivenTime | None = None,
    end: GivenTime | None = None,
    *,
    threads: int | None = None,
) -> Generator[Pixels]:
    """Each frame from `start` up to `end`, shaped like a still. Each array is yours to keep."""
    return _arrays(as_scene(scene), {"start": start, "end": end, "threads": threads})


def _arrays(scene: Scene, options: Options) -> Generator[Pixels]:
    """Not itself a generator, so that mistakes are raised by the call, not by the first frame."""
    request = read_request(scene, [], options)
    planned = _planned(scene, (id(scene), *map(file_stamp, scene.files)))
    fps = scene.fps or Fraction(PNG.fps)
    if request.at is None:
        numbers = framing.frames_between(*framing.chosen_part(planned, request), fps)
    else:
        numbers = framing.frame_at(planned, request.at, fps)
    encoding = Encoding(PNG, *framing.frame_size(planned, PNG), fps=fps)
    with_alpha = scene.background.transparent
    return drawn_frames(planned, encoding, numbers, request.threads, with_alpha=with_alpha)


@lru_cache(maxsize=4)
def _planned(scene: Scene, _version: Hashable) -> Plan:
    """For programs that take many stills of one scene, while its files stay as they are."""
    return plan(scene)


def drawn_frames(
    plan: Plan, encoding: Encoding, numbers: Iterable[int], threads: int, *, with_alpha: bool = True
) -> Generator[Pixels]:
    """Raises RenderError."""
    try:
        with closing(draw(plan, [encoding], numbers, threads)) as drawn:
            for (rgba,) in drawn:
                yield rgba if with_alpha else rgba[..., :3].copy()
    except MemoryError as error:
        raise RenderError(out_of_memory(plan, encoding)) from error
    except (OSError, FfmpegError, MediaError) as error:
        raise RenderError(f"cannot draw the frames: {error}") from error

"""Checking the files that a scene names outside its timeline."""

from collections.abc import Iterator
from contextlib import contextmanager

from fireworks_render.errors import MediaError, Problem
from fireworks_render.scene import Scene


def check_scenery(scene: Scene, problems: list[Problem]) -> tuple[int, int] | None:
    """Add what is wrong with them to `problems`. Returns the background's own size, if any."""

    @contextmanager
    def blaming(key: str) -> Iterator[None]:
        try:
            yield
        except MediaError as error:
            problems.append(Problem(str(error), scene.place_of(key)))

    # Each reader is imported only for a scene that needs it: together they cost a short render.
    size, background = None, scene.background
    if background.image or scene.foreground:
        from fireworks_render.media.pictures import picture_size

        with blaming("background"):
            size = picture_size(background.image) if background.image else None
        with blaming("foreground"):
            if scene.foreground:
                picture_size(scene.foreground)
    if background.video:
        from fireworks_render.media.video import video_size

        with blaming("background"):
            size = video_size(background.video)
    if scene.music:
        from fireworks_render.media.audio import check_audio

        with blaming("music"):
            check_audio(scene.music.file, scene.music.start)
    return size

"""Checking the files that a scene names outside its timeline."""

from fireworks_render.errors import Report, blaming
from fireworks_render.scene import Scene


def check_input_files(scene: Scene, report: Report) -> tuple[int, int] | None:
    """Add the files' problems to the report. Returns the background's size, if it has one."""
    # Each reader is imported only when it is needed, since they would slow down a short render.
    size = None
    background = scene.background
    if background.image or scene.foreground:
        from fireworks_render.media.pictures import picture_size

        with report, blaming(scene.location_of("background")):
            size = picture_size(background.image) if background.image else None
        with report, blaming(scene.location_of("foreground")):
            if scene.foreground:
                picture_size(scene.foreground)
    if background.video:
        from fireworks_render.media.video import video_size

        with report, blaming(scene.location_of("background")):
            size = video_size(background.video)
    if scene.music:
        from fireworks_render.media.audio import check_audio

        with report, blaming(scene.location_of("music")):
            check_audio(scene.music.file, scene.music.start)
    return size
